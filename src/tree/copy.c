/* Deep copy. The copy is built apart from the tree, and put in place only once it is complete. */
#include "base/memory.h"
#include "tree/copied_headings.h"
#include "tree/edit.h"
#include "tree/style.h"
#include "tree/trivia.h"

typedef struct copier {
    vlk_value to;
    const vlk_doc *source;
    bool keeps_quotes;
    vlk_buffer levels; /* of copy_level: a stack, since the source can have any depth */
} copier;

typedef struct copy_level {
    uint64_t from;
    uint32_t to;
} copy_level;

static bool copy_trivia(const copier *c, copy_level level, vlk__location guess, bool is_top)
{
    vlk_doc *doc = c->to.doc;
    for (int place = 0; c->source->has_trivia && place < VLK_COMMENT_PLACES; place++) {
        vlk__trivia trivia = vlk__trivia_at(c->source, level.from, (vlk_comment_place)place, guess);
        /* A heading is part of the container, which is not being copied. */
        if (is_top && place == VLK_COMMENT_ABOVE && level.from != c->source->root)
            trivia.first = vlk__below_heading(trivia.first);
        vlk_text rest = trivia.first;
        bool has_comment = vlk__trivia_has_comment(trivia);
        if (!has_comment && (is_top || !vlk__next_comment(&rest).after_blank_line))
            continue;
        if (has_comment && doc->style == VLK_STYLE_VARKOR)
            return vlk__edit_breaks_style(c->to, "a comment");
        if (!vlk__put_trivia(doc, vlk__item_at(doc, level.to), (vlk_comment_place)place, trivia))
            return vlk__edit_lacks_memory(c->to);
    }
    return true;
}

/* Copies a TrueValue, or leaves a container on the stack for its children to follow. */
static bool copy_contents(copier *c, copy_level level)
{
    vlk_doc *doc = c->to.doc;
    vlk__kind kind = vlk__kind_of(c->source, level.from);
    if (!vlk__is_scalar(kind)) {
        vlk__item *item = vlk__item_at(doc, level.to);
        item->kind = kind & VLK_HEAD_KIND;
        return (vlk__list_reserve(doc, item, kind, vlk__count(c->source, level.from)) &&
                vlk__buffer_append(&c->levels, &level, sizeof level)) ||
               vlk__edit_lacks_memory(c->to);
    }
    char digits[VLK_PLAIN_DIGITS_ROOM];
    char room[VLK_NUMBER_ROOM];
    vlk__scalar scalar = {kind, vlk__text_in(c->source, level.from, room)};
    if (vlk__text_failed(c->source, level.from, scalar.text))
        return vlk__edit_lacks_memory(c->to);
    const char *unsupported =
        c->keeps_quotes ? NULL : vlk__convert_scalar(doc->style, &scalar, digits);
    if (unsupported)
        return vlk__edit_breaks_style(c->to, unsupported);
    return vlk__put_text(doc, vlk__item_at(doc, level.to), scalar.kind, scalar.text) ||
           vlk__edit_lacks_memory(c->to);
}

static bool copy_child(copier *c, copy_level parent, size_t index)
{
    vlk_doc *doc = c->to.doc;
    copy_level level = {vlk__child(c->source, parent.from, index), 0};
    vlk_text key = {NULL, 0};
    if (vlk__is_keyed(c->source, level.from)) {
        key = vlk__key_of(c->source, level.from);
        const char *unsupported = vlk__key_style_error(doc->style, key);
        if (unsupported)
            return vlk__edit_breaks_style(c->to, unsupported);
    }
    level.to = vlk__add_child(doc, vlk__item_ref(doc, parent.to), index, key);
    if (!level.to)
        return vlk__edit_lacks_memory(c->to);
    return copy_trivia(c, level, vlk__guess_location(c->source, parent.from, index), false) &&
           copy_contents(c, level);
}

static bool copy_tree(copier *c, copy_level top)
{
    if (!copy_trivia(c, top, (vlk__location){0}, true) || !copy_contents(c, top))
        return false;
    while (c->levels.size > 0) {
        copy_level level;
        memcpy(&level, c->levels.data + c->levels.size - sizeof level, sizeof level);
        size_t copied = vlk__item_at(c->to.doc, level.to)->as.open.count;
        if (copied == vlk__count(c->source, level.from))
            c->levels.size -= sizeof level;
        else if (!copy_child(c, level, copied))
            return false;
    }
    return true;
}

/* Only a root has a place below it, so elsewhere those comments join the ones inside. */
static bool fold_below_inside(vlk_doc *doc, uint32_t copy)
{
    vlk__item *item = vlk__item_at(doc, copy);
    if (!vlk__has_own_trivia(item, VLK_COMMENT_BELOW))
        return true;
    uint64_t ref = vlk__item_ref(doc, copy);
    vlk__trivia joined = vlk__trivia_at(doc, ref, VLK_COMMENT_INSIDE, (vlk__location){0});
    vlk_text below = vlk__trivia_at(doc, ref, VLK_COMMENT_BELOW, (vlk__location){0}).first;
    vlk_buffer text = {.allocator = doc->allocator};
    bool done = vlk__buffer_append(&text, joined.first.data, joined.first.size) &&
                vlk__buffer_append(&text, "\n", 1) &&
                vlk__buffer_append(&text, below.data, below.size);
    joined.first = (vlk_text){text.data, text.size};
    done = done && vlk__put_trivia(doc, item, VLK_COMMENT_INSIDE, joined);
    vlk_buffer_free(&text);
    return done;
}

/* Swaps trivia with the copy, so that the replaced trivia are freed along with the copy. */
static bool take_trivia(vlk_doc *doc, uint32_t id, uint32_t copy)
{
    vlk__item *item = vlk__item_at(doc, id);
    const vlk__item *source = vlk__item_at(doc, copy);
    if (!source->extras)
        return true;
    bool is_root = item->parent == 0;
    if ((!is_root && !(fold_below_inside(doc, copy) && vlk__keep_heading(doc, id, copy))) ||
        !vlk__record_extras(doc, id) || !vlk__reserve_trivia(doc, item))
        return false;
    vlk__own_trivia replaced = *item->extras->trivia;
    for (int place = 0; place < VLK_COMMENT_PLACES; place++) {
        if ((is_root || place != VLK_COMMENT_BELOW) &&
            vlk__has_own_trivia(source, (vlk_comment_place)place)) {
            item->extras->trivia->at[place] = source->extras->trivia->at[place];
            source->extras->trivia->at[place] = replaced.at[place];
        }
    }
    return true;
}

static bool reads_the_same(vlk_value to, uint64_t copy)
{
    vlk_value made = {to.doc, copy};
    return vlk_form_of(to) == VLK_TRUE_VALUE && vlk_equal(to, made) &&
           vlk_is_quoted(to) == vlk_is_quoted(made);
}

static bool copy_over(vlk_value to, vlk_value from, bool keeps_quotes)
{
    if (!vlk__edit_begin(&to))
        return false;
    vlk_doc *doc = to.doc;
    if (!vlk_valid(from))
        return vlk__edit_failed(to, VLK_ERROR_ARGUMENT, "the Value to copy is an invalid handle");
    if (vlk_same(to, from))
        return true;
    uint32_t id = vlk__promote_alone(doc, to.ref);
    if (!id || !vlk__reserve_items(doc, 1))
        return vlk__edit_lacks_memory(to);

    copier c = {to, from.doc, keeps_quotes, {.allocator = doc->allocator}};
    uint32_t copy = vlk__take_item(doc);
    vlk__doc_journal *journal = vlk__suspend_journal(doc);
    bool done = copy_tree(&c, (copy_level){vlk__resolve(from.doc, from.ref), copy});
    vlk__resume_journal(doc, journal);
    done = done && ((vlk__reserve_changes(doc, 1) && take_trivia(doc, id, copy)) ||
                    vlk__edit_lacks_memory(to));
    vlk_buffer_free(&c.levels);
    if (done && !reads_the_same(to, vlk__item_ref(doc, copy)))
        vlk__replace_contents(doc, id, copy);
    else
        vlk__destroy_item(doc, copy);
    return done;
}

bool vlk_copy(vlk_value to, vlk_value from)
{
    return copy_over(to, from, false);
}

bool vlk__copy_with_quotes(vlk_value to, vlk_value from)
{
    return copy_over(to, from, true);
}
