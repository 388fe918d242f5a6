#include "tree/trivia.h"

#include "token/tokenizer.h"

vlk__comment vlk__next_comment(vlk_text *rest)
{
    vlk__comment note = {{rest->data, 0}, false, NULL};
    const char *at = rest->data;
    const char *end = at + rest->size;
    for (bool line_is_blank = false; at < end && *at != '/'; at++) {
        /* A stretch starts with a seal only where that replaced an LF. */
        if (*at == '\n' || *at == '\0') {
            note.after_blank_line |= line_is_blank;
            line_is_blank = true;
        } else if (*at == ',') {
            note.comma = at;
            line_is_blank = false;
        }
    }
    if (at < end) {
        note.comment = vlk__text_between(at, vlk__comment_end(at, end));
        at += note.comment.size;
    }
    *rest = vlk__text_between(at, end);
    return note;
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

vlk__gap vlk__gap_before(const vlk_doc *doc, vlk__location seat)
{
    vlk__span inside = {doc->has_bom ? 3 : 0, doc->text_size};
    uint32_t earlier = seat.index > 0 ? doc->parsed_root : 0;
    uint32_t later = seat.index == 0 ? doc->parsed_root : 0;
    if (seat.parent) {
        inside = vlk__value_span(doc, seat.parent);
        inside = (vlk__span){inside.start + 1, inside.end - 1};
        bool is_last = seat.index == vlk__parsed_count(doc, seat.parent);
        earlier = seat.index > 0 ? vlk__parsed_child(doc, seat.parent, seat.index - 1) : 0;
        later = is_last ? 0 : vlk__parsed_child(doc, seat.parent, seat.index);
    }
    vlk__gap gap = {inside.start, inside.start, inside.end};
    if (later)
        gap.end = doc->words[later] & VLK_HEAD_KEYED ? vlk__key_span(doc, later).start
                                                     : vlk__value_span(doc, later).start;
    if (!earlier)
        return gap;
    gap.start = vlk__value_span(doc, earlier).end;
    /* The gap's first byte may lie under a bare TrueValue's seal. */
    int sealed = vlk__parsed_kind(doc, earlier) == VLK_KIND_BARE
                     ? vlk__terminator_byte(doc->words[earlier])
                     : 0;
    if (gap.start == gap.end || sealed == '\r')
        gap.split = gap.start;
    else
        gap.split = tail_end(doc, gap.start + (sealed == ','), gap.end);
    return gap;
}

static vlk_text gap_text(const vlk_doc *doc, uint32_t start, uint32_t end)
{
    if (start < end && doc->text[start] == '\0' && !vlk__was_newline(doc, start))
        start++;
    return vlk__text_between(doc->text + start, doc->text + end);
}

static vlk__trivia parsed_notes(const vlk_doc *doc, uint32_t node, vlk_comment_place place,
                                vlk__location guess)
{
    vlk__trivia notes = {VLK_LITERAL(""), VLK_LITERAL("")};
    vlk__location seat = {0, 1};
    if (place == VLK_COMMENT_INSIDE) {
        if (vlk__is_scalar(vlk__parsed_kind(doc, node)))
            return notes;
        seat = (vlk__location){node, vlk__parsed_count(doc, node)};
    } else if (place != VLK_COMMENT_BELOW) {
        seat = vlk__location_of(doc, node, guess);
        seat.index += place == VLK_COMMENT_AFTER;
    } else if (node != doc->parsed_root) {
        return notes;
    }
    if (seat.parent && !(doc->words[seat.parent] & VLK_HEAD_TRIVIA))
        return notes;

    vlk__gap gap = vlk__gap_before(doc, seat);
    notes.first = place == VLK_COMMENT_AFTER ? gap_text(doc, gap.start, gap.split)
                                             : gap_text(doc, gap.split, gap.end);
    if (place == VLK_COMMENT_ABOVE && doc->words[node] & VLK_HEAD_KEYED)
        notes.second =
            gap_text(doc, vlk__key_span(doc, node).end, vlk__value_span(doc, node).start);
    return notes;
}

vlk__trivia vlk__trivia_at(const vlk_doc *doc, uint64_t ref, vlk_comment_place place,
                           vlk__location guess)
{
    vlk__trivia notes = {VLK_LITERAL(""), VLK_LITERAL("")};
    if (!doc->has_trivia)
        return notes;
    if (vlk__is_item(ref) && vlk__has_own_trivia(vlk__item_of(doc, ref), place)) {
        const vlk__own_trivia *own = vlk__item_of(doc, ref)->label->notes;
        notes.first = (vlk_text){own->at[place].data, own->at[place].size};
        return notes;
    }
    uint32_t node = vlk__origin(doc, ref);
    return node ? parsed_notes(doc, node, place, guess) : notes;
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
    if (!item->label)
        item->label = vlk__new_label(doc, (vlk_text){NULL, 0});
    if (!item->label)
        return false;
    if (!item->label->notes) {
        item->label->notes = vlk__pool_take(&doc->pool, &doc->allocator, sizeof(vlk__own_trivia));
        if (!item->label->notes)
            return false;
        *item->label->notes = (vlk__own_trivia){0};
    }
    return true;
}

bool vlk__put_trivia(vlk_doc *doc, vlk__item *item, vlk_comment_place place, vlk__trivia notes)
{
    /* Blank lines count for nothing between a Key and its Value, so those around comments go. */
    vlk_text second = notes.second;
    const char *start = vlk__next_comment(&second).comment.data;
    const char *end = vlk__has_comment(notes.second) ? second.data : start;
    while (vlk__next_comment(&second).comment.size > 0)
        end = second.data;

    size_t size = notes.first.size + (size_t)(end - start);
    char *data =
        vlk__reserve_trivia(doc, item) ? vlk__pool_take(&doc->pool, &doc->allocator, size) : NULL;
    if (!data)
        return false;
    memcpy(data, notes.first.data, notes.first.size);
    memcpy(data + notes.first.size, start, (size_t)(end - start));
    vlk__own_trivia *own = item->label->notes;
    vlk__pool_give(&doc->pool, &doc->allocator, own->at[place].data, own->at[place].size);
    own->at[place].data = data;
    own->at[place].size = size;
    doc->has_trivia = true;
    return true;
}
