/* The two recursive rules of the grammar in parser.c, for any instruction set.
 *
 * These loops take the commonest spellings themselves, and call parser.c for the rest. */
#ifndef VLK_READ_CONTAINERS_H
#define VLK_READ_CONTAINERS_H

#include "read/items.h"

/* ---- Gaps ---- */

/* Most gaps are nothing, one space, or a line break and the margin that the last line at this depth
 * had. Checking for those, rather than counting, lets the processor run ahead to the next token
 * without waiting for the count. */
VLK_INLINE vlk__cursor vlk__next_token(vlk__parser *p, vlk__cursor c, const vlk__margin *margins,
                                       char closer, uint32_t container, const vlk__shortcuts *use)
{
    if (VLK_LIKELY(c.byte == p->line_break)) {
        uint32_t alike = use->alike(c.at + 1, p->blanks);
        char *inner = c.at + margins[1].step;
        if (VLK_LIKELY(!(margins[1].bits & ~alike))) {
            if (closer == ']' ? vlk__starts_token(*inner) : *inner == ':')
                return vlk__cursor_at(inner);
        }
        char *outer = c.at + margins[0].step;
        if (VLK_LIKELY(!(margins[0].bits & ~alike))) {
            if (VLK_LIKELY(*outer == closer))
                return vlk__cursor_at(outer);
        }
    } else if (c.byte == ' ' && vlk__starts_token(c.at[1])) {
        return vlk__cursor_at(c.at + 1);
    } else if (vlk__starts_token(c.byte)) {
        return c;
    }
    return vlk__learn_gap(p, c, container);
}

/* ---- Containers ---- */

/* Returns the margins outside and inside the container, or NULL if it is too deep. */
VLK_INLINE const vlk__margin *vlk__open_container(vlk__parser *p, const char *opener)
{
    size_t depth = ++p->depth;
    if (VLK_UNLIKELY(depth > p->deepest) && !vlk__go_deeper(p, opener))
        return NULL;
    return p->margins + depth % VLK_MARGIN_DEPTHS;
}

VLK_INLINE vlk__progress vlk__parse_value_array_with(vlk__parser *p, char *opener, size_t id,
                                                     const vlk__shortcuts *use)
{
    const vlk__margin *margins = vlk__open_container(p, opener);
    size_t used = id + VLK_CONTAINER_WORDS;
    size_t count = 0;
    vlk__cursor c = margins ? vlk__cursor_at(opener + 1) : VLK_NOWHERE;
    while (c.at && (c = vlk__next_token(p, c, margins, ']', (uint32_t)id, use)).byte != ']') {
        vlk__fetch_ahead(p, c.at, 1);
        if (!vlk__has_room(p, used) && !vlk__grow_for_item(p, used, c.at))
            break;
        size_t element = used;
        vlk__cursor after = vlk__parse_value(p, &used, c, 0, (uint32_t)id, use);
        if (VLK_UNLIKELY(!after.at)) {
            VLK_CALL_OUT(p, used, c = vlk__recover_element(p, c, (uint32_t)id));
            continue;
        }
        *p->id_top++ = (uint32_t)element;
        count++;
        if (VLK_LIKELY(after.byte == ','))
            c = vlk__cursor_at(after.at + 1);
        else if (after.byte == ']')
            c = after;
        else
            VLK_CALL_OUT(p, used, c = vlk__parse_late_comma(p, after, (uint32_t)id));
    }
    p->used = used;
    return vlk__close_value_array(p, id, count, c.at);
}

VLK_INLINE vlk__progress vlk__parse_pair_array_with(vlk__parser *p, char *opener, size_t id,
                                                    char closer, const vlk__shortcuts *use)
{
    const vlk__margin *margins = vlk__open_container(p, opener);
    if (VLK_UNLIKELY(!margins))
        return VLK_STOPPED;
    size_t used = id + VLK_CONTAINER_WORDS;
    size_t count = 0;
    vlk__cursor c = vlk__cursor_at(opener + 1);
    while ((c = vlk__next_token(p, c, margins, closer, (uint32_t)id, use)).byte != closer) {
        vlk__fetch_ahead(p, c.at, 1);
        size_t value = 0;
        c = vlk__parse_pair(p, &used, c, &value, (uint32_t)id, use);
        if (VLK_UNLIKELY(!c.at))
            return VLK_STOPPED;
        if (VLK_UNLIKELY(!value))
            continue;
        *p->id_top++ = (uint32_t)value;
        if (VLK_UNLIKELY(++count % VLK_KEY_BATCH == 0))
            vlk__digest_batch(p, id, count, c.at);
    }

    if (VLK_UNLIKELY(count - 1 >= VLK_UNINDEXED_PAIRS || used >= p->roomy_until)) {
        p->used = used;
        return vlk__close_pair_array(p, id, count, c.at);
    }
    _Static_assert((int)VLK_UNINDEXED_PAIRS <= (int)VLK_ITEM_WORDS,
                   "the table fits in an item's room");
    /* One at a time, as they were just stored: a wider load would have to wait for them. */
    const volatile uint32_t *ids = p->id_top -= count;
    uint32_t *table = p->words + used;
    for (size_t i = 0; i < count; i++)
        table[i] = ids[i];
    p->depth--;
    return (vlk__progress){vlk__end_container(p, id, count, used, c.at), used + count};
}

#endif
