/* Most of a level is vectors: up to five numbers on one line, spaced as the formatter does. This
 * reads one in a single tight loop, without the bookkeeping that a container may need.
 *
 * With wide vectors, a row's numbers also become decimals. That is one long chain of steps, which
 * would hold the parser up. So rows wait, and are finished in batches, where the chains overlap and
 * the text is still in the cache. A batch goes backwards, as one row's vector may reach into the
 * next, and a load must wait for a store that it overlaps. */
#ifndef VLK_READ_ROW_H
#define VLK_READ_ROW_H

#include "read/shortcut.h"

/* Whether a row here is within the limit on depth. */
VLK_INLINE bool vlk__reach_row(vlk__parser *p)
{
    if (VLK_LIKELY(p->depth < p->deepest))
        return true;
    p->deepest += p->depth < p->max_depth;
    return p->depth < p->deepest;
}

VLK_INLINE vlk__progress vlk__end_row(const vlk__parser *p, size_t id, size_t count, char *closer)
{
    p->words[id] |= (uint32_t)count << VLK_HEAD_BYTE_SHIFT;
    return (vlk__progress){vlk__end_container(p, id, count, 0, closer),
                           id + VLK_CONTAINER_WORDS + VLK_SCALAR_WORDS * count};
}

/* Adds the row after the last to those that wait. */
VLK_INLINE vlk__progress vlk__count_row(vlk__parser *p, vlk__progress after,
                                        vlk__row_finisher *finish)
{
    return VLK_LIKELY(++p->row_count < VLK_ROW_BATCH) ? after : finish(p, after);
}

VLK_INLINE vlk__progress vlk__parse_row_of(vlk__parser *p, char *opener, size_t id, bool quoted,
                                           bool takes_long, vlk__row_finisher *finish)
{
    const uint32_t kind = quoted ? VLK_KIND_SINGLE_QUOTED : VLK_KIND_BARE;
    uint32_t *elements = p->words + id + VLK_CONTAINER_WORDS;
    char *at = opener + 1;
    uint32_t count = 0;
    for (; count < VLK_ONE_LINE_WEIGHT; count++) {
        char *start = at + quoted;
        vlk__short_number number = vlk__scan_short_number(start);
        uint32_t size = number.size;
        uint32_t bits = vlk__number_bits(number);
        if (takes_long && size == VLK_LANES) {
            size = vlk__long_number_size(start);
            bits = size << VLK_HEAD_SIZE_SHIFT;
        }
        if (VLK_UNLIKELY(size == 0 || (quoted && (*at != '\'' || start[size] != '\''))))
            break;
        char *after = start + size + quoted;
        uint32_t *node = elements + VLK_SCALAR_WORDS * (size_t)count;
        node[0] = (quoted ? kind : kind | vlk__seal_bits(',')) + bits;
        node[VLK_WORD_OFFSET] = vlk__offset(p, start);
        if (memcmp(after, ", ", 2) != 0) {
            if (VLK_UNLIKELY(*after != ']'))
                break;
            *node += quoted ? 0 : vlk__seal_bits(']') - vlk__seal_bits(',');
            start[size] = '\0';
            vlk__progress progress = vlk__end_row(p, id, count + 1, after);
            if (!finish)
                return progress;
            p->rows[p->row_count].id = id;
            return vlk__count_row(p, progress, finish);
        }
        start[size] = '\0';
        at = after + 2;
    }
    if (count > 0)
        vlk__unseal_row(p, elements, count);
    return takes_long ? VLK_STOPPED : vlk__parse_long_row(p, opener, id);
}

/* Numbers of more than sixteen bytes slow the loop, so they get one of their own. Without `finish`,
 * numbers are left as text. */
VLK_INLINE vlk__progress vlk__parse_row_with(vlk__parser *p, char *opener, size_t id,
                                             bool takes_long, vlk__row_finisher *finish)
{
    if (!vlk__reach_row(p))
        return VLK_STOPPED;
    return opener[1] == '\'' ? vlk__parse_row_of(p, opener, id, true, takes_long, finish)
                             : vlk__parse_row_of(p, opener, id, false, takes_long, finish);
}

#endif
