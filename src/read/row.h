/* Most of a level is vectors: up to five numbers on one line, spaced as the formatter does. This
 * reads one in a single tight loop, without the bookkeeping that a container may need. */
#ifndef VLK_READ_ROW_H
#define VLK_READ_ROW_H

#include "read/shortcut.h"

/* The general rule reaches each new depth first, and checks the limit there. */
VLK_INLINE bool vlk__may_be_row(const vlk__parser *p)
{
    return VLK_LIKELY(p->depth < p->deepest);
}

VLK_INLINE vlk__progress vlk__end_row(vlk__parser *p, size_t id, size_t count, char *closer,
                                      const vlk__grammar *grammar)
{
    p->words[id] |= (uint32_t)count << VLK_HEAD_BYTE_SHIFT;
    vlk__progress after = {vlk__end_container(p, id, count, 0, closer),
                           id + VLK_CONTAINER_WORDS + VLK_SCALAR_WORDS * count};
    if (!grammar->read_digits)
        return after;
    p->rows[p->row_count++] = (uint32_t)id;
    return VLK_LIKELY(p->row_count < VLK_ROW_BATCH) ? after : grammar->read_digits(p, after);
}

VLK_INLINE vlk__progress vlk__parse_row_of(vlk__parser *p, char *opener, size_t id, bool quoted,
                                           const vlk__grammar *grammar)
{
    const uint32_t kind = quoted ? VLK_KIND_SINGLE_QUOTED : VLK_KIND_BARE;
    uint32_t *elements = p->words + id + VLK_CONTAINER_WORDS;
    char *at = opener + 1;
    uint32_t count = 0;
    for (; count < VLK_ONE_LINE_WEIGHT; count++) {
        char *start = at + quoted;
        vlk__short_number number = vlk__scan_short_number(start);
        size_t size = number.size;
        if (VLK_UNLIKELY(size == 0 || (quoted && (*at != '\'' || start[size] != '\''))))
            break;
        char *after = start + size + quoted;
        uint32_t *node = elements + VLK_SCALAR_WORDS * (size_t)count;
        node[0] = (quoted ? kind : kind | vlk__seal_bits(',')) + vlk__number_bits(number);
        node[VLK_WORD_OFFSET] = vlk__offset(p, start);
        if (memcmp(after, ", ", 2) != 0) {
            if (VLK_UNLIKELY(*after != ']'))
                break;
            *node += quoted ? 0 : vlk__seal_bits(']') - vlk__seal_bits(',');
            start[size] = '\0';
            return vlk__end_row(p, id, count + 1, after, grammar);
        }
        start[size] = '\0';
        at = after + 2;
    }
    if (count > 0)
        vlk__unseal_row(p, elements, count);
    return grammar->value_array(p, opener, id);
}

/* Leaves an array of any other kind to the general rule. */
VLK_INLINE vlk__progress vlk__parse_row_with(vlk__parser *p, char *opener, size_t id,
                                             const vlk__grammar *grammar)
{
    if (!vlk__may_be_row(p))
        return grammar->value_array(p, opener, id);
    return opener[1] == '\'' ? vlk__parse_row_of(p, opener, id, true, grammar)
                             : vlk__parse_row_of(p, opener, id, false, grammar);
}

#endif
