/* The two recursive rules of the grammar in parser.c, for any instruction set.
 *
 * These loops take the commonest spellings themselves, and call parser.c for the rest. `used` is
 * the parser's count of words, which stays in a register in between. */
#ifndef VLK_READ_CONTAINERS_H
#define VLK_READ_CONTAINERS_H

#include "read/shortcut.h"

enum {
    VLK_READ_AHEAD = 1024
};

/* Calls something that may add nodes. */
#define VLK_CALL_OUT(p, count, call) ((p)->used = (count), (call), (count) = (p)->used)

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

/* ---- Values ---- */

/* `size` is what the string kernel found. */
VLK_INLINE vlk__cursor vlk__parse_string(vlk__parser *p, size_t *used, char *open, char quote,
                                         size_t size, uint32_t head, uint32_t container,
                                         const vlk__shortcuts *use)
{
    char *start = open + 1;
    head |= quote == '"' ? VLK_KIND_DOUBLE_QUOTED : VLK_KIND_SINGLE_QUOTED;
    if (VLK_UNLIKELY(start[size] != quote || size > VLK_LONGEST_IN_PLACE)) {
        vlk__cursor after;
        VLK_CALL_OUT(p, *used, after = use->build_string(p, open, start + size, head, container));
        return after;
    }
    uint32_t *node = p->words + *used;
    node[0] = head | (uint32_t)size << VLK_HEAD_SIZE_SHIFT;
    node[VLK_WORD_OFFSET] = vlk__offset(p, start);
    *used += VLK_SCALAR_WORDS;
    start[size] = '\0';
    return vlk__cursor_at(start + size + 1);
}

/* Builds the node of a number that ends where it should. A Pair's becomes a decimal if it can. */
VLK_INLINE void vlk__add_number(const vlk__parser *p, size_t *used, char *start,
                                vlk__short_number number, uint32_t head, const vlk__shortcuts *use)
{
    uint32_t *node = p->words + *used;
    node[0] = head | vlk__number_bits(number);
    node[VLK_WORD_OFFSET] = vlk__offset(p, start);
    if (use->digits && head & VLK_HEAD_KEYED && VLK_LIKELY(number.size <= VLK_HEAD_FIELD)) {
        uint64_t digits = use->digits(start, number.size, number.fraction);
        if (VLK_LIKELY(digits <= UINT32_MAX)) {
            node[0] = head | vlk__decimal_bits(number, *start == '-');
            node[VLK_WORD_DIGITS] = (uint32_t)digits;
        }
    }
    *used += VLK_SCALAR_WORDS;
    start[number.size] = '\0';
}

VLK_INLINE vlk__cursor vlk__parse_bare(vlk__parser *p, size_t *used, char *start, uint32_t head,
                                       const vlk__shortcuts *use)
{
    vlk__short_number number = vlk__scan_short_number(start);
    vlk__cursor after = vlk__cursor_at(start + number.size);
    uint32_t seal = vlk__seal_bits(after.byte);
    if (VLK_LIKELY(number.size > 0 && seal))
        vlk__add_number(p, used, start, number, head | VLK_KIND_BARE | seal, use);
    else
        VLK_CALL_OUT(p, *used, after = vlk__parse_rare_value(p, start, head));
    return after;
}

/* Varkor style quotes numbers too, so a program tries each single-quoted text as one. */
VLK_INLINE bool vlk__may_start_number(const char *at)
{
    return (*at >= '-' && *at <= '9') || memcmp(at, "inf", 3) == 0 || memcmp(at, "nan", 3) == 0;
}

VLK_INLINE vlk__cursor vlk__parse_single_quoted(vlk__parser *p, size_t *used, char *open,
                                                uint32_t head, uint32_t container,
                                                const vlk__shortcuts *use)
{
    char *start = open + 1;
    vlk__short_number number = vlk__scan_short_number(start);
    if (number.size > 0 && start[number.size] == '\'') {
        vlk__add_number(p, used, start, number, head | VLK_KIND_SINGLE_QUOTED, use);
        return vlk__cursor_at(start + number.size + 1);
    }
    return vlk__parse_string(p, used, open, '\'', use->string_size(p, start, 0, '\''), head,
                             container, use);
}

VLK_INLINE vlk__cursor vlk__descend(vlk__parser *p, size_t *used, char *opener, uint32_t head,
                                    vlk__container_rule *rule)
{
    uint32_t *node = p->words + *used;
    node[0] = head;
    node[VLK_WORD_OFFSET] = vlk__offset(p, opener);
    vlk__progress after = rule(p, opener, *used);
    *used = after.used;
    return VLK_LIKELY(after.at) ? vlk__cursor_at(after.at) : VLK_NOWHERE;
}

/* `head` has the flags that the node is to have. */
VLK_INLINE vlk__cursor vlk__parse_value(vlk__parser *p, size_t *used, vlk__cursor c, uint32_t head,
                                        uint32_t container, const vlk__shortcuts *use)
{
    if (c.byte == '{')
        return vlk__descend(p, used, c.at, head | VLK_PAIRS_HEAD, use->grammar.pair_array);
    if (c.byte == '[') {
        size_t id = *used;
        vlk__cursor after = vlk__descend(p, used, c.at, head | VLK_KIND_VALUES, use->row);
        if (VLK_LIKELY(after.at))
            return after;
        *used = id;
        return vlk__descend(p, used, c.at, head | VLK_KIND_VALUES, use->grammar.value_array);
    }
    if (c.byte == '"')
        return vlk__parse_string(p, used, c.at, '"', use->string_size(p, c.at + 1, 0, '"'), head,
                                 container, use);
    if (c.byte == '\'')
        return vlk__parse_single_quoted(p, used, c.at, head, container, use);
    return vlk__parse_bare(p, used, c.at, head, use);
}

VLK_INLINE vlk__cursor vlk__parse_string_pair(vlk__parser *p, size_t *used, char *key,
                                              size_t key_size, char quote, uint32_t head,
                                              uint32_t container, const vlk__shortcuts *use)
{
    /* The key's seal comes second, as loading over it would wait for it to reach the cache. */
    size_t size = use->string_size(p, key, key_size + 3, quote);
    key[key_size] = '\0';
    return vlk__parse_string(p, used, key + key_size + 2, quote, size, head | VLK_HEAD_KEYED,
                             container, use);
}

/* A Pair whose key is plain, and has one space after it. */
VLK_INLINE vlk__cursor vlk__parse_usual_pair(vlk__parser *p, size_t *used, char *key, size_t size,
                                             uint32_t container, const vlk__shortcuts *use)
{
    *used += VLK_KEY_WORDS;
    uint32_t *node = p->words + *used;
    node[VLK_WORD_KEY_SIZE] = (uint32_t)size;
    node[VLK_WORD_KEY] = vlk__offset(p, key);
    vlk__cursor value = vlk__cursor_at(key + size + 2);
    if (value.byte == '"')
        return vlk__parse_string_pair(p, used, key, size, '"', 0, container, use);
    if (value.byte == '\'' && !vlk__may_start_number(value.at + 1))
        return vlk__parse_string_pair(p, used, key, size, '\'', VLK_HEAD_NO_NUMBER, container, use);
    key[size] = '\0';
    return vlk__parse_value(p, used, value, VLK_HEAD_KEYED, container, use);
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

/* Whether there is room for an item's first words, and for its id. */
VLK_INLINE bool vlk__has_room(const vlk__parser *p, size_t used)
{
    return VLK_LIKELY(used < p->roomy_until) && VLK_LIKELY(p->id_top < p->id_limit);
}

VLK_INLINE vlk__progress vlk__parse_value_array_with(vlk__parser *p, char *opener, size_t id,
                                                     const vlk__shortcuts *use)
{
    const vlk__margin *margins = vlk__open_container(p, opener);
    size_t used = id + VLK_CONTAINER_WORDS;
    size_t count = 0;
    vlk__cursor c = margins ? vlk__cursor_at(opener + 1) : VLK_NOWHERE;
    while (c.at && (c = vlk__next_token(p, c, margins, ']', (uint32_t)id, use)).byte != ']') {
        VLK_PREFETCH_BEYOND(c.at, VLK_READ_AHEAD);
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

/* The size of a plain key that has one space after it, or 0. */
VLK_INLINE size_t vlk__usual_key_size(vlk__cursor c, const vlk__shortcuts *use)
{
    if (VLK_UNLIKELY(c.byte != ':' || c.at[1] == '"'))
        return 0;
    size_t size = use->key_size(c.at + 1);
    return VLK_LIKELY(memcmp(c.at + 1 + size, ": ", 2) == 0) ? size : 0;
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
        VLK_PREFETCH_BEYOND(c.at, VLK_READ_AHEAD);
        size_t size = vlk__usual_key_size(c, use);
        size_t value = used + VLK_KEY_WORDS;
        vlk__cursor key = c;
        c = VLK_LIKELY(size > 0) && vlk__has_room(p, used)
                ? vlk__parse_usual_pair(p, &used, c.at + 1, size, (uint32_t)id, use)
                : VLK_NOWHERE;
        if (VLK_UNLIKELY(!c.at)) {
            VLK_CALL_OUT(p, used,
                         c = used != value - VLK_KEY_WORDS
                                 ? vlk__parse_late_value(p, value, (uint32_t)id)
                                 : vlk__parse_rare_pair(p, key, (uint32_t)id));
            value = p->rare.id;
            if (c.at && value == used)
                c = vlk__descend(p, &used, c.at, p->rare.head, p->rare.rule);
            if (!c.at)
                return VLK_STOPPED;
            if (!value)
                continue;
        }
        *p->id_top++ = (uint32_t)value;
        count++;
    }

    if (VLK_UNLIKELY(count - 1 >= VLK_UNINDEXED_PAIRS || used >= p->roomy_until)) {
        p->used = used;
        return vlk__close_pair_array(p, id, count, c.at);
    }
    /* One at a time, as they were just stored: a wider load would have to wait for them. */
    const volatile uint32_t *ids = p->id_top -= count;
    uint32_t *table = p->words + used;
    for (size_t i = 0; i < count; i++)
        table[i] = ids[i];
    p->depth--;
    return (vlk__progress){vlk__end_container(p, id, count, used, c.at), used + count};
}

#endif
