/* One Value or one Pair, as the loops in containers.h read it.
 *
 * Each function starts on its first token and returns the place just after its last. `used` is the
 * parser's count of words, which stays in a register but for a call out. */
#ifndef VLK_READ_ITEMS_H
#define VLK_READ_ITEMS_H

#include "read/shortcut.h"

/* Calls something that may add nodes. */
#define VLK_CALL_OUT(p, count, call) ((p)->used = (count), (call), (count) = (p)->used)

/* Whether there is room for an item's first words, and for its id. */
VLK_INLINE bool vlk__has_room(const vlk__parser *p, size_t used)
{
    return VLK_LIKELY(used < p->roomy_until) && VLK_LIKELY(p->id_top < p->id_limit);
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

/* ---- Pairs ---- */

/* The size of a plain key that has one space after it, or 0. */
VLK_INLINE size_t vlk__usual_key_size(vlk__cursor c, const vlk__shortcuts *use)
{
    if (VLK_UNLIKELY(c.byte != ':' || c.at[1] == '"'))
        return 0;
    size_t size = use->key_size(c.at + 1);
    return VLK_LIKELY(memcmp(c.at + 1 + size, ": ", 2) == 0) ? size : 0;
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

/* Sets `value` to the id of the Pair's Value, or to 0 if there was a fault in place of a Key. */
VLK_INLINE vlk__cursor vlk__parse_pair(vlk__parser *p, size_t *used, vlk__cursor c, size_t *value,
                                       uint32_t container, const vlk__shortcuts *use)
{
    size_t size = vlk__usual_key_size(c, use);
    if (VLK_LIKELY(size > 0) && vlk__has_room(p, *used)) {
        *value = *used + VLK_KEY_WORDS;
        VLK_ASSUME(*value != 0);
        c = vlk__parse_usual_pair(p, used, c.at + 1, size, container, use);
        if (VLK_LIKELY(c.at))
            return c;
        VLK_CALL_OUT(p, *used, c = vlk__parse_late_value(p, *value, container));
    } else {
        VLK_CALL_OUT(p, *used, c = vlk__parse_rare_pair(p, c, container));
    }
    *value = p->rare.id;
    bool stopped_at_container = c.at && *value == *used;
    return stopped_at_container ? vlk__descend(p, used, c.at, p->rare.head, p->rare.rule) : c;
}

#endif
