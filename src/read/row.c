/* Most of a level is vectors: up to five numbers on one line, spaced as the formatter does. This
 * reads one in a single tight loop, without the bookkeeping that a container may need. Like every
 * shortcut, it accepts only what the general parser would. */
#include "read/shortcut.h"

static VLK_COLD char *undo_row(const vlk__parser *p, const uint32_t *node, const uint32_t *end)
{
    for (node += VLK_CONTAINER_WORDS; node < end; node += VLK_SCALAR_WORDS) {
        char *seal = p->text + node[VLK_WORD_OFFSET] + (*node >> VLK_HEAD_SIZE_SHIFT);
        *seal = (*node & VLK_HEAD_KIND) == VLK_KIND_BARE ? ',' : '\'';
    }
    return NULL;
}

VLK_INLINE char *parse_row_of(const vlk__parser *p, uint32_t *node, char *opener, bool quoted)
{
    const uint32_t kind = quoted ? VLK_KIND_SINGLE_QUOTED : VLK_KIND_BARE;
    const char *text = p->text;
    uint32_t *element = node + VLK_CONTAINER_WORDS;
    char *at = opener + 1;
    for (uint32_t count = 1; count <= VLK_ONE_LINE_WEIGHT; count++) {
        char *start = at + quoted;
        vlk__short_number number = vlk__scan_short_number(start);
        size_t size = number.size;
        if (VLK_UNLIKELY(size == 0 || (quoted && (*at != '\'' || start[size] != '\''))))
            break;
        char *after = start + size + quoted;
        uint32_t head = kind + number.head;
        element[VLK_WORD_OFFSET] = (uint32_t)(start - text);
        if (memcmp(after, ", ", 2) == 0) {
            *element = quoted ? head : head + vlk__seal_bits(',');
            start[size] = '\0';
            element += VLK_SCALAR_WORDS;
            at = after + 2;
        } else if (VLK_LIKELY(*after == ']')) {
            *element = quoted ? head : head + vlk__seal_bits(']');
            start[size] = '\0';
            node[0] |= count << VLK_HEAD_BYTE_SHIFT;
            node[VLK_WORD_COUNT] = count;
            node[VLK_WORD_END] = (uint32_t)(after + 1 - text);
            return after + 1;
        } else {
            break;
        }
    }
    return undo_row(p, node, element);
}

char *vlk__parse_row(const vlk__parser *p, uint32_t *node, char *opener, uint32_t head)
{
    /* The general parser reaches each new depth first, and checks the limit there. */
    if (VLK_UNLIKELY(p->depth >= p->deepest))
        return NULL;
    node[0] = head | VLK_KIND_VALUES;
    node[VLK_WORD_OFFSET] = vlk__offset(p, opener);
    node[VLK_WORD_TABLE] = 0;
    return opener[1] == '\'' ? parse_row_of(p, node, opener, true)
                             : parse_row_of(p, node, opener, false);
}
