/* The second pass of applying a patch: makes the edit of each step, in order. */
#include "patch/assign.h"
#include "patch/patcher.h"
#include "patch/walk.h"
#include "tree/edit.h"
#include "tree/style.h"
#include "tree/trivia.h"

/* Turns the failure that the document remembers into one at the step. */
static bool check_tree_edit(const vlk__patcher *p, bool succeeded)
{
    const vlk_error *failure = &p->doc->failure;
    if (succeeded)
        return true;
    if (failure->code == VLK_OK || failure->code == VLK_ERROR_MEMORY)
        return vlk__patcher_lacks_memory(p);
    const char *reason = strstr(failure->message, "error: {}");
    return vlk__fail_in_patch(p->error, failure->code, p->step.path, (vlk_value){NULL, 0},
                              failure->code == VLK_ERROR_STYLE
                                  ? "to store it all the same, write :Style: \"standard\""
                                  : NULL,
                              "%s", reason ? reason + strlen("error: ") : failure->message);
}

static bool settle_patch_orders(vlk__patcher *p)
{
    return check_tree_edit(p, vlk__settle_orders(&p->orders));
}

static bool refuse_gone(const vlk__patcher *p, vlk_value path)
{
    return vlk__fail_in_patch(p->error, VLK_ERROR_MISSING, path, (vlk_value){NULL, 0},
                              "every path names what was there before the patch",
                              "an earlier step removed, replaced or moved what '%s' names",
                              vlk__snippet(vlk_get_text(path)).string);
}

/* An item knows its parent, where a parsed node would search for it at every level. */
static bool check_still_there(const vlk__patcher *p, vlk_value value, vlk_value path)
{
    if (vlk_valid(value) && !vlk__promote_alone(p->doc, value.ref))
        return vlk__patcher_lacks_memory(p);
    return !vlk__is_as_good_as_gone(&p->orders, value) || refuse_gone(p, path);
}

static bool check_anchor(const vlk__patcher *p, const vlk__patch_target *target)
{
    return !target->anchor.ref || vlk_same(vlk_parent(target->anchor), target->container) ||
           refuse_gone(p, p->step.anchor);
}

static bool check_container_form(const vlk__patcher *p, vlk_value container, bool has_key,
                                 const char *hint_for_object)
{
    vlk_form form = vlk_form_of(container);
    if (form == VLK_NO_FORM || form == (has_key ? VLK_PAIR_ARRAY : VLK_VALUE_ARRAY))
        return true;
    if (form == VLK_TRUE_VALUE)
        return vlk__fail_in_patch(p->error, VLK_ERROR_FORM, p->step.path, container, NULL,
                                  "is a single value, which holds no others");
    return vlk__fail_in_patch(p->error, VLK_ERROR_FORM, p->step.path, container,
                              has_key ? NULL : hint_for_object, "is %s",
                              has_key ? "a list, whose elements have no keys"
                                      : "an object, whose items need keys");
}

static bool check_key_style(const vlk__patcher *p, vlk_value container, vlk_text key)
{
    const char *style_error = key.data ? vlk__key_style_error(p->doc->style, key) : NULL;
    return !style_error || check_tree_edit(p, vlk__edit_breaks_style(container, style_error));
}

/* Whether a Value stands in the way of a new one with its key or id. */
static bool is_in_the_way(const vlk__patcher *p, vlk_value existing)
{
    return !p->step.allows_duplicate && !vlk__is_as_good_as_gone(&p->orders, existing);
}

static bool place_by_anchor(vlk__patcher *p, vlk_value value, vlk_value anchor)
{
    return vlk__place_later(&p->orders, value, anchor, p->step.at[VLK_PATCH_AFTER].ref != 0) ||
           vlk__patcher_lacks_memory(p);
}

/* ---- The actions ---- */

static bool set_from_patch(vlk__patcher *p, vlk_value value, vlk_value from)
{
    if (!vlk__warn_of_overlaps(p, value, from))
        return false;
    bool needs_order = vlk__assigns_by_update(value, from) || vlk__has_new_order(&p->orders, value);
    return (!needs_order || settle_patch_orders(p)) &&
           check_tree_edit(p, vlk__assign_exactly(value, from)) &&
           vlk__record_supplied(p, value, from);
}

/* What an earlier layer added, a later one may add again, and then it wins. */
static bool add_over_existing(vlk__patcher *p, const vlk__patch_target *target, vlk_value existing)
{
    if (p->is_layer && vlk__find_record(p->doc, VLK_RECORD_KEY, vlk__current_ref(existing)))
        return set_from_patch(p, existing, p->step.at[VLK_PATCH_VALUE]);
    return vlk__fail_in_patch(p->error, VLK_ERROR_DUPLICATE_KEY, p->step.path, target->container,
                              vlk_form_of(existing) == VLK_VALUE_ARRAY
                                  ? "to add to that list, end the path in [+]"
                                  : "to change it, use :Set:",
                              "has %s already", vlk__snippet(target->key).string);
}

static bool add_from_patch(vlk__patcher *p, const vlk__patch_target *target)
{
    vlk_value container = target->container;
    vlk_value from = p->step.at[VLK_PATCH_VALUE];
    vlk__path_reader reader = {target->key.data, target->key.data + target->key.size, true};
    vlk__patch_selector last = vlk__next_patch_selector(&reader);
    vlk_text key = {NULL, 0};
    if (vlk__is_key_selector(&last.plain) &&
        !vlk__selector_word(&last.plain, &p->finder.word, &key))
        return vlk__patcher_lacks_memory(p);
    if (!check_still_there(p, container, p->step.path) || !check_anchor(p, target) ||
        !check_container_form(p, container, key.data, "end the path in the new key") ||
        !check_key_style(p, container, key))
        return false;
    vlk_value existing = key.data ? vlk_find_text(container, key) : target->value;
    if (vlk_same(vlk_parent(existing), container) && is_in_the_way(p, existing))
        return add_over_existing(p, target, existing);
    uint32_t id = vlk__add_child(p->doc, vlk__current_ref(container), vlk_size(container), key);
    if (!id)
        return vlk__patcher_lacks_memory(p);
    vlk_value added = {p->doc, vlk__item_ref(p->doc, id)};
    return check_tree_edit(p, vlk_copy(added, from)) &&
           (!target->anchor.ref || place_by_anchor(p, added, target->anchor)) &&
           vlk__record_key(p, added, p->step.path) && vlk__record_supplied(p, added, from);
}

static bool remove_from_doc(vlk__patcher *p, vlk_value value)
{
    return vlk__warn_of_overlaps(p, value, (vlk_value){NULL, 0}) &&
           (vlk__remove_later(&p->orders, value) || vlk__patcher_lacks_memory(p));
}

static bool rename_in_doc(vlk__patcher *p, vlk_value value, vlk_value name)
{
    vlk_value container = vlk_parent(value);
    vlk_text key = vlk_get_text(name);
    vlk_value existing = vlk_find_text(container, key);
    if (!check_container_form(p, container, true, NULL) || !check_key_style(p, container, key))
        return false;
    if (vlk__text_equal(key, vlk_name(value)))
        return true;
    if (is_in_the_way(p, existing))
        return vlk__fail_in_patch(p->error, VLK_ERROR_DUPLICATE_KEY, name, container,
                                  "remove or rename that first", "has :%s: already",
                                  vlk__snippet(key).string);
    uint32_t id = vlk__promote(p->doc, value.ref);
    if (!id || !vlk__rename_item(p->doc, id, key))
        return vlk__patcher_lacks_memory(p);
    return vlk__record_key(p, value, name);
}

static bool move_within_container(vlk__patcher *p, const vlk__patch_target *target)
{
    if (!vlk_same(vlk_parent(target->value), target->container))
        return refuse_gone(p, p->step.path);
    uint32_t id = vlk__promote(p->doc, target->value.ref);
    if (!id || !vlk__leave_place(p->doc, id))
        return vlk__patcher_lacks_memory(p);
    return place_by_anchor(p, target->value, target->anchor);
}

static bool move_between_containers(vlk__patcher *p, const vlk__patch_target *target)
{
    vlk_value value = target->value;
    vlk_value container = target->container;
    vlk_value name = p->step.at[VLK_PATCH_AS];
    vlk_value into = p->step.at[VLK_PATCH_INTO];
    vlk_text key = vlk_get_text(name);
    if (!check_still_there(p, container, into.ref ? into : p->step.path) ||
        !settle_patch_orders(p) || !check_anchor(p, target))
        return false;
    if (vlk__text_has(key, '\0'))
        return vlk__fail_in_patch(p->error, VLK_ERROR_CONTENT, name, (vlk_value){NULL, 0},
                                  "use :Rename: for that", ":As: cannot hold \\u0000");
    bool has_key = name.ref || (vlk__is_keyed(p->doc, vlk__current_ref(value)) &&
                                vlk_form_of(container) != VLK_VALUE_ARRAY);
    if (!check_container_form(p, container, has_key, "give it one with :As:"))
        return false;
    size_t end = vlk_size(container) - vlk_same(vlk_parent(value), container);
    return check_tree_edit(p, vlk_move(value, container, end, name.ref ? key.data : NULL)) &&
           (!target->anchor.ref || place_by_anchor(p, value, target->anchor)) &&
           (!name.ref || vlk__record_key(p, value, name));
}

static bool move_in_doc(vlk__patcher *p, const vlk__patch_target *target)
{
    if (vlk_same(target->value, target->anchor))
        return vlk__fail_in_patch(p->error, VLK_ERROR_CONTENT, p->step.anchor, target->value, NULL,
                                  "is asked to move next to itself");
    if (p->step.at[VLK_PATCH_INTO].ref || p->step.at[VLK_PATCH_AS].ref)
        return move_between_containers(p, target);
    return check_anchor(p, target) && move_within_container(p, target);
}

static bool edit_target(vlk__patcher *p, const vlk__patch_target *target)
{
    const vlk__patch_step *step = &p->step;
    if (step->action == VLK_PATCH_ADD)
        return add_from_patch(p, target);
    if (!check_still_there(p, target->value, step->path))
        return false;
    if (step->action == VLK_PATCH_SET)
        return set_from_patch(p, target->value, step->at[VLK_PATCH_TO]);
    if (step->action == VLK_PATCH_REMOVE)
        return remove_from_doc(p, target->value);
    if (step->action == VLK_PATCH_RENAME)
        return rename_in_doc(p, target->value, step->at[VLK_PATCH_TO]);
    return move_in_doc(p, target);
}

bool vlk__edit_targets(vlk__patcher *p)
{
    const vlk__patch_target *targets = (const void *)p->targets.data;
    vlk_style style = p->doc->style;
    bool done = true;
    for (size_t i = 0; done && i < p->targets.size / sizeof *targets; i++) {
        if (i == 0 || targets[i].step != targets[i - 1].step)
            done = vlk__read_patch_step(vlk_at(p->steps, targets[i].step), &p->step, p->error);
        p->doc->style = p->step.at[VLK_PATCH_STYLE].ref ? VLK_STYLE_STANDARD : style;
        done = done && edit_target(p, &targets[i]);
    }
    p->doc->style = style;
    return done && settle_patch_orders(p);
}
