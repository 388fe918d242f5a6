/* Writes the Pairs of a step. A patch is in the standard style, and applying it converts its Values
 * to that of the target. Where this would not give back the same text, the step is adjusted. */
#include "patch/step_writer.h"

#include "patch/assign.h"
#include "patch/walk.h"
#include "tree/edit.h"
#include "tree/style.h"
#include "tree/trivia.h"

#include <valkor/patch.h>

vlk__step_writer vlk__start_patch(const vlk_allocator *allocator, vlk_style target_style)
{
    vlk_doc *patch = vlk_doc_new(&(vlk_options){.allocator = *allocator});
    vlk_set_uint(vlk_pair(vlk_root(patch), "Patch"), VLK_PATCH_VERSION);
    vlk_value steps = vlk_pair(vlk_root(patch), "Steps");
    vlk_resize(steps, 0);
    return (vlk__step_writer){.patch = patch, .steps = steps, .target_style = target_style};
}

static vlk_value pair_of_step(const vlk__step_writer *out, vlk__patch_key key)
{
    return vlk_pair(out->step, vlk__patch_key_name(key));
}

void vlk__start_step(vlk__step_writer *out, size_t label, vlk__patch_key action, vlk_text path)
{
    out->step = vlk_push(out->steps);
    if (label > 0)
        vlk__write_step_label(out, VLK_PATCH_IN, label);
    vlk__write_step_text(out, action, path);
}

void vlk__write_step_text(vlk__step_writer *out, vlk__patch_key key, vlk_text text)
{
    vlk_set_text(pair_of_step(out, key), text);
}

void vlk__write_step_label(vlk__step_writer *out, vlk__patch_key key, size_t label)
{
    vlk_set_uint(pair_of_step(out, key), label);
}

void vlk__write_step_flag(vlk__step_writer *out, vlk__patch_key key)
{
    vlk_set_bool(pair_of_step(out, key), true);
}

static void ask_for_standard_style(vlk__step_writer *out)
{
    vlk__write_step_text(out, VLK_PATCH_STYLE, VLK_LITERAL("standard"));
}

void vlk__allow_key_in_step(vlk__step_writer *out, vlk_text key)
{
    if (vlk__key_style_error(out->target_style, key))
        ask_for_standard_style(out);
}

/* `value` is in the patch, and so an item. Anything but null can go in quotes, to keep its text. */
static bool is_beyond_varkor(vlk_value value)
{
    const vlk_doc *doc = value.doc;
    for (int place = 0; place < VLK_COMMENT_PLACES; place++)
        if (vlk__trivia_has_comment(
                vlk__trivia_at(doc, value.ref, (vlk_comment_place)place, (vlk__location){0})))
            return true;
    char digits[VLK_PLAIN_DIGITS_ROOM];
    vlk__scalar quoted = {VLK_KIND_DOUBLE_QUOTED, vlk_get_text(value)};
    return vlk_is_null(value) || vlk__convert_scalar(VLK_STYLE_VARKOR, &quoted, digits) ||
           (vlk__is_keyed(doc, value.ref) &&
            vlk__key_style_error(VLK_STYLE_VARKOR, vlk_name(value)));
}

/* The Varkor style would turn true into '1', and 1e+06 into '1000000'. */
static void quote_if_respelled(vlk_value value)
{
    char digits[VLK_PLAIN_DIGITS_ROOM];
    vlk_text text = vlk_get_text(value);
    vlk__scalar scalar = {vlk__kind_of(value.doc, value.ref), text};
    if (scalar.kind == VLK_KIND_BARE &&
        (vlk__convert_scalar(VLK_STYLE_VARKOR, &scalar, digits) ||
         !vlk__text_equal(scalar.text, text)) &&
        !vlk__replace_text(value.doc, (uint32_t)value.ref, VLK_KIND_DOUBLE_QUOTED, text))
        vlk__edit_lacks_memory(value);
}

static void adjust_for_varkor(vlk__step_writer *out, vlk_value value)
{
    const vlk_value none = {NULL, 0};
    vlk__walk walk = vlk__start_walk(value, none);
    bool is_beyond = vlk_valid(vlk_find(out->step, vlk__patch_key_name(VLK_PATCH_STYLE)));
    do
        is_beyond = is_beyond || is_beyond_varkor(walk.at);
    while (!is_beyond && vlk__walk_on(&walk, true));
    bool had_memory = vlk__end_walk(&walk);
    if (is_beyond) {
        ask_for_standard_style(out);
        return;
    }
    walk = vlk__start_walk(value, none);
    do
        quote_if_respelled(walk.at);
    while (vlk__walk_on(&walk, true));
    if (!vlk__end_walk(&walk) || !had_memory)
        vlk__edit_lacks_memory(value);
}

/* A new item brings the comments around it. One that is only set keeps those that it has. */
void vlk__write_step_value(vlk__step_writer *out, vlk__patch_key key, vlk_value value)
{
    vlk_value copy = pair_of_step(out, key);
    bool is_copied = key == VLK_PATCH_VALUE ? vlk_copy(copy, value)
                                            : vlk_valid(copy) && vlk__assign_exactly(copy, value) &&
                                                  vlk_set_comment(copy, VLK_COMMENT_ABOVE, NULL) &&
                                                  vlk_set_comment(copy, VLK_COMMENT_AFTER, NULL);
    if (is_copied && out->target_style == VLK_STYLE_VARKOR)
        adjust_for_varkor(out, copy);
}
