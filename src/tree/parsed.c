/* Where a parsed node is: its span in the text, and its place in its parent. */
#include "tree/parsed.h"

#include <string.h>

static vlk__span copied_span(const vlk_doc *doc, uint32_t record)
{
    return (vlk__span){doc->words[record + VLK_COPY_START], doc->words[record + VLK_COPY_END]};
}

vlk__span vlk__value_span(const vlk_doc *doc, uint32_t id)
{
    const uint32_t *node = doc->words + id;
    uint32_t offset = node[VLK_WORD_OFFSET];
    vlk__kind kind = vlk__parsed_kind(doc, id);
    if (!vlk__is_scalar(kind))
        return (vlk__span){offset, node[VLK_WORD_END]};
    if (*node & VLK_HEAD_COPIED)
        return copied_span(doc, offset);
    uint32_t quote = kind != VLK_KIND_BARE;
    offset = vlk__in_place_offset(node);
    return (vlk__span){offset - quote, offset + vlk__in_place_size(*node) + quote};
}

vlk__span vlk__key_span(const vlk_doc *doc, uint32_t keyed)
{
    const uint32_t *node = doc->words + keyed;
    if (*node & VLK_HEAD_KEY_COPIED)
        return copied_span(doc, node[VLK_WORD_KEY]);
    return (vlk__span){node[VLK_WORD_KEY] - 1, node[VLK_WORD_KEY] + node[VLK_WORD_KEY_SIZE] + 1};
}

/* Ids grow in reading order, so this is the last child whose id is not above `id`. */
uint32_t vlk__index_towards(const vlk_doc *doc, uint32_t container, uint32_t id)
{
    uint32_t low = 0;
    for (uint32_t high = vlk__parsed_count(doc, container); high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        if (vlk__parsed_child(doc, container, middle) <= id)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static bool is_located_at(const vlk_doc *doc, uint32_t id, vlk__location location)
{
    return location.index < vlk__parsed_count(doc, location.parent) &&
           vlk__parsed_child(doc, location.parent, location.index) == id;
}

bool vlk__find_location(const vlk_doc *doc, uint32_t id, vlk__location *location)
{
    if (!location->parent)
        return id == doc->parsed_root;
    if (is_located_at(doc, id, *location))
        return true;
    location->index = vlk__index_towards(doc, location->parent, id);
    return is_located_at(doc, id, *location);
}

vlk__location vlk__location_of(const vlk_doc *doc, uint32_t id, vlk__location guess)
{
    if (guess.parent && vlk__find_location(doc, id, &guess))
        return guess;
    vlk__location location = {0, 0};
    for (uint32_t at = doc->parsed_root; at != id; at = vlk__parsed_child(doc, at, location.index))
        location = (vlk__location){at, vlk__index_towards(doc, at, id)};
    return location;
}

static void restore_terminators(const vlk_doc *doc, uint32_t id, char *out)
{
    const uint32_t *node = doc->words + id;
    if ((*node & (VLK_HEAD_KEYED | VLK_HEAD_KEY_COPIED)) == VLK_HEAD_KEYED)
        out[node[VLK_WORD_KEY] + node[VLK_WORD_KEY_SIZE]] = ':';
    vlk__kind kind = vlk__parsed_kind(doc, id);
    if (!vlk__is_scalar(kind)) {
        for (uint32_t i = 0; i < node[VLK_WORD_COUNT]; i++)
            restore_terminators(doc, vlk__parsed_child(doc, id, i), out);
    } else if (!(*node & VLK_HEAD_COPIED)) {
        uint32_t start = vlk__in_place_offset(node);
        uint32_t end = start + vlk__in_place_size(*node);
        if (kind != VLK_KIND_BARE)
            out[end] = out[start - 1];
        else if (end < doc->text_size)
            out[end] = vlk__terminator_byte(*node);
    }
}

void vlk__restore_text(const vlk_doc *doc, char *out)
{
    memcpy(out, doc->text, doc->text_size);
    restore_terminators(doc, doc->parsed_root, out);
}
