/* Finding comments and blank lines in the text that was read, and storing those that were set. */
#include "tree/trivia.h"

#include "token/tokenizer.h"

vlk__comment vlk__next_comment(vlk_text *rest)
{
    vlk__comment next = {{rest->data, 0}, false, NULL};
    const char *at = rest->data;
    const char *end = at + rest->size;
    for (bool line_is_blank = false; at < end && *at != '/'; at++) {
        /* A NUL here is a terminator that replaced an LF. */
        if (*at == '\n' || *at == '\0') {
            next.after_blank_line |= line_is_blank;
            line_is_blank = true;
        } else if (*at == ',') {
            next.comma = at;
            line_is_blank = false;
        }
    }
    if (at < end) {
        next.comment = vlk__text_between(at, vlk__comment_end(at, end));
        at += next.comment.size;
    }
    *rest = vlk__text_between(at, end);
    return next;
}

bool vlk__has_comment(vlk_text stretch)
{
    return vlk__text_has(stretch, '/');
}

vlk_text vlk__comment_body(vlk_text comment)
{
    const char *start = comment.data + 2;
    const char *end = comment.data + comment.size - (vlk__is_line_comment(comment) ? 0 : 2);
    if (start < end && *start == ' ')
        start++;
    while (start < end && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    return vlk__text_between(start, end);
}

/* The tail ends with its line, or with a comment that runs past that. On a line that goes on to
 * another item, it ends with its last comma or comment. */
static uint32_t tail_end(const vlk_doc *doc, uint32_t start, uint32_t end)
{
    uint32_t split = start;
    for (uint32_t at = start; at < end;) {
        const char *text = doc->text + at;
        if (vlk__was_newline(doc, at))
            return at - (at > start && text[-1] == '\r');
        if (*text == '/') {
            vlk_text comment = vlk__text_between(text, vlk__comment_end(text, doc->text + end));
            split = at += (uint32_t)comment.size;
            if (vlk__text_has(comment, '\n'))
                break;
        } else if (doc->text[at++] == ',') {
            split = at;
        }
    }
    return split;
}

static uint32_t opener_tail_end(const vlk_doc *doc, vlk__gap gap, bool has_item)
{
    vlk_text text = vlk__text_between(doc->text + gap.start, doc->text + gap.end);
    if (has_item && !vlk__text_has(text, '\n'))
        return gap.start;
    uint32_t split = tail_end(doc, gap.start, gap.end);
    text.size = split - gap.start;
    return vlk__has_comment(text) ? split : gap.start;
}

vlk__gap vlk__gap_before(const vlk_doc *doc, vlk__location location)
{
    vlk__span inside = {doc->has_bom ? 3 : 0, doc->text_size};
    uint32_t earlier = location.index > 0 ? doc->parsed_root : 0;
    uint32_t later = location.index == 0 ? doc->parsed_root : 0;
    if (location.parent) {
        inside = vlk__value_span(doc, location.parent);
        inside = (vlk__span){inside.start + 1, inside.end - 1};
        bool is_last = location.index == vlk__parsed_count(doc, location.parent);
        earlier =
            location.index > 0 ? vlk__parsed_child(doc, location.parent, location.index - 1) : 0;
        later = is_last ? 0 : vlk__parsed_child(doc, location.parent, location.index);
    }
    vlk__gap gap = {inside.start, inside.start, inside.end};
    if (later)
        gap.end = doc->words[later] & VLK_HEAD_KEYED ? vlk__key_span(doc, later).start
                                                     : vlk__value_span(doc, later).start;
    if (!earlier) {
        if (location.parent && doc->words[location.parent] & VLK_HEAD_TRIVIA)
            gap.split = opener_tail_end(doc, gap, later != 0);
        return gap;
    }
    gap.start = vlk__value_span(doc, earlier).end;
    /* The gap's first byte may have been replaced by a bare TrueValue's terminator. */
    int replaced = vlk__parsed_kind(doc, earlier) == VLK_KIND_BARE
                       ? vlk__terminator_byte(doc->words[earlier])
                       : 0;
    if (gap.start == gap.end || replaced == '\r')
        gap.split = gap.start;
    else
        gap.split = tail_end(doc, gap.start + (replaced == ','), gap.end);
    return gap;
}

vlk_text vlk__gap_text(const vlk_doc *doc, uint32_t start, uint32_t end)
{
    if (start < end && doc->text[start] == '\0' && !vlk__was_newline(doc, start))
        start++;
    return vlk__text_between(doc->text + start, doc->text + end);
}

static vlk__trivia parsed_trivia(const vlk_doc *doc, uint32_t node, vlk_comment_place place,
                                 vlk__location guess)
{
    vlk__trivia trivia = {VLK_LITERAL(""), VLK_LITERAL("")};
    vlk__location location = {0, 1};
    if (place == VLK_COMMENT_INSIDE || place == VLK_COMMENT_OPENER) {
        if (vlk__is_scalar(vlk__parsed_kind(doc, node)))
            return trivia;
        location =
            (vlk__location){node, place == VLK_COMMENT_INSIDE ? vlk__parsed_count(doc, node) : 0};
    } else if (place != VLK_COMMENT_BELOW) {
        location = vlk__location_of(doc, node, guess);
        location.index += place == VLK_COMMENT_AFTER;
    } else if (node != doc->parsed_root) {
        return trivia;
    }
    if (location.parent && !(doc->words[location.parent] & VLK_HEAD_TRIVIA))
        return trivia;

    vlk__gap gap = vlk__gap_before(doc, location);
    trivia.first = place == VLK_COMMENT_AFTER || place == VLK_COMMENT_OPENER
                       ? vlk__gap_text(doc, gap.start, gap.split)
                       : vlk__gap_text(doc, gap.split, gap.end);
    if (place == VLK_COMMENT_ABOVE && doc->words[node] & VLK_HEAD_KEYED)
        trivia.second =
            vlk__gap_text(doc, vlk__key_span(doc, node).end, vlk__value_span(doc, node).start);
    return trivia;
}

static const vlk__own_trivia *own_trivia_of(const vlk__item *item)
{
    return item->extras ? item->extras->trivia : NULL;
}

static bool was_moved(const vlk__item *item)
{
    return own_trivia_of(item) && own_trivia_of(item)->moved;
}

/* Whether a heading, if the item had one, is detached. The heading at the top of a container also
 * stays there when another item is put first. */
static bool detaches_heading(const vlk_doc *doc, const vlk__item *item)
{
    if (!item->origin || doc->image.bytes || !item->parent ||
        (own_trivia_of(item) && own_trivia_of(item)->replaces_heading))
        return false;
    if (was_moved(item) || vlk__has_own_trivia(item, VLK_COMMENT_ABOVE))
        return true;
    uint32_t container = vlk__item_at(doc, item->parent)->origin;
    return container && vlk__item_index(doc, item) > 0 &&
           vlk__parsed_child(doc, container, 0) == item->origin;
}

vlk__trivia vlk__trivia_at(const vlk_doc *doc, uint64_t ref, vlk_comment_place place,
                           vlk__location guess)
{
    vlk__trivia trivia = {VLK_LITERAL(""), VLK_LITERAL("")};
    if (!doc->has_trivia)
        return trivia;
    if (vlk__is_item(ref) && vlk__has_own_trivia(vlk__item_of(doc, ref), place)) {
        const vlk__own_trivia *own = vlk__item_of(doc, ref)->extras->trivia;
        trivia.first = (vlk_text){own->at[place].data, own->at[place].size};
        return trivia;
    }
    uint32_t node = vlk__origin(doc, ref);
    if (node)
        trivia = parsed_trivia(doc, node, place, guess);
    if (place == VLK_COMMENT_ABOVE && vlk__is_item(ref) &&
        detaches_heading(doc, vlk__item_of(doc, ref)))
        trivia.first = vlk__below_heading(trivia.first);
    return trivia;
}

vlk__location vlk__guess_location(const vlk_doc *doc, uint64_t container, size_t index)
{
    uint32_t node = vlk__origin(doc, container);
    if (node && vlk__is_scalar(vlk__parsed_kind(doc, node)))
        node = 0;
    return (vlk__location){node, (uint32_t)index};
}

bool vlk__reserve_trivia(vlk_doc *doc, vlk__item *item)
{
    if (!item->extras)
        item->extras = vlk__new_extras(doc, (vlk_text){NULL, 0});
    if (!item->extras)
        return false;
    if (!item->extras->trivia) {
        item->extras->trivia = vlk__pool_take(&doc->pool, &doc->allocator, sizeof(vlk__own_trivia));
        if (!item->extras->trivia)
            return false;
        *item->extras->trivia = (vlk__own_trivia){0};
    }
    return true;
}

bool vlk__put_trivia(vlk_doc *doc, vlk__item *item, vlk_comment_place place, vlk__trivia trivia)
{
    /* Blank lines count for nothing between a Key and its Value, so those around comments go. */
    vlk_text second = trivia.second;
    const char *start = vlk__next_comment(&second).comment.data;
    const char *end = vlk__has_comment(trivia.second) ? second.data : start;
    while (vlk__next_comment(&second).comment.size > 0)
        end = second.data;

    size_t size = trivia.first.size + (size_t)(end - start);
    char *data =
        vlk__reserve_trivia(doc, item) ? vlk__pool_take(&doc->pool, &doc->allocator, size) : NULL;
    if (!data)
        return false;
    memcpy(data, trivia.first.data, trivia.first.size);
    memcpy(data + trivia.first.size, start, (size_t)(end - start));
    vlk__own_trivia *own = item->extras->trivia;
    vlk__pool_give(&doc->pool, &doc->allocator, own->at[place].data, own->at[place].size);
    own->at[place].data = data;
    own->at[place].size = size;
    doc->has_trivia = true;
    return true;
}

/* ---- Headings ---- */

size_t vlk__heading_size(vlk_text lead)
{
    size_t size = 0;
    for (vlk_text rest = lead;;) {
        size_t passed = lead.size - rest.size;
        vlk__comment next = vlk__next_comment(&rest);
        if (next.after_blank_line)
            size = passed;
        if (next.comment.size == 0)
            return size;
    }
}

vlk_text vlk__below_heading(vlk_text lead)
{
    size_t start = vlk__heading_size(lead);
    for (size_t at = start; start > 0 && at < lead.size && lead.data[at] != '/'; at++)
        if (lead.data[at] == '\n')
            start = at - (lead.data[at - 1] == '\r');
    return (vlk_text){lead.data + start, lead.size - start};
}

bool vlk__lost_heading(const vlk_doc *doc, uint64_t ref)
{
    if (!vlk__is_item(ref) || !detaches_heading(doc, vlk__item_of(doc, ref)))
        return false;
    uint32_t node = vlk__origin(doc, ref);
    return vlk__heading_size(parsed_trivia(doc, node, VLK_COMMENT_ABOVE, (vlk__location){0}).first);
}

vlk__headings vlk__headings_after(const vlk_doc *doc, uint64_t container, uint64_t before)
{
    static const vlk__headings none = {{0, 0}};
    if (!doc->has_trivia || !vlk__is_item(container))
        return none;
    const vlk__item *open = vlk__item_of(doc, container);
    vlk__location at = vlk__guess_location(doc, container, 0);
    if (!at.parent || open->storage != VLK_ITEM_LIST || open->cleared ||
        !(doc->words[at.parent] & VLK_HEAD_TRIVIA))
        return none;
    if (!before)
        return (vlk__headings){at};
    const vlk__item *item = vlk__item_of(doc, before);
    at.index = vlk__item_index(doc, item);
    if (!item->origin || was_moved(item) || !vlk__find_location(doc, item->origin, &at))
        return none;
    at.index++;
    return (vlk__headings){at};
}

/* Passes the items that left, and stops at the first that is still in its place. */
vlk__span vlk__next_heading(const vlk_doc *doc, vlk__headings *headings)
{
    vlk__location *next = &headings->next;
    while (next->parent && next->index < vlk__parsed_count(doc, next->parent)) {
        vlk__location at = {next->parent, next->index++};
        uint64_t ref = vlk__resolve(doc, vlk__parsed_child(doc, at.parent, at.index));
        if (ref && !was_moved(vlk__item_of(doc, ref)))
            next->parent = 0;
        if (ref && !detaches_heading(doc, vlk__item_of(doc, ref)))
            continue;
        vlk__gap gap = vlk__gap_before(doc, at);
        vlk_text lead = vlk__gap_text(doc, gap.split, gap.end);
        size_t size = vlk__heading_size(lead);
        if (size > 0)
            return (vlk__span){gap.split, gap.end - (uint32_t)(lead.size - size)};
    }
    return (vlk__span){0, 0};
}
