/* The fast path: a loop over the items that are spelled and spaced as the formatter writes them,
 * packed or not, with any indentation and line ending. Each instruction set compiles its own.
 *
 * It calls nothing, so that its state stays in registers. At anything else (a comment, a rare
 * escape, a fault, the end of a chunk or of the room for nodes) it stops and says what it expected.
 * parser.c then takes one step by the full grammar, and starts it again. */
#ifndef VLK_READ_FAST_PATH_H
#define VLK_READ_FAST_PATH_H

#include "read/fast_gaps.h"
#include "read/fast_vectors.h"

/* What comes next. The loop goes on with the first four, and stops for the rest. */
typedef enum vlk__next {
    VLK_NEXT_PAIR,
    VLK_NEXT_ELEMENT,
    VLK_NEXT_COMMA,
    VLK_NEXT_CLOSER,
    VLK_STOP_AT_ITEM,
    VLK_STOP_AT_VALUE,
    VLK_STOP_AT_COMMA
} vlk__next;

/* ---- Containers ---- */

/* Counts a new deepest level, unless it is past the limit, which is for the grammar to report. */
VLK_INLINE bool vlk__may_open(const vlk__builder *b)
{
    vlk__parser *p = b->p;
    if (VLK_LIKELY(p->depth < p->deepest))
        return true;
    p->deepest += p->depth < p->max_depth;
    return p->depth < p->deepest;
}

/* Most arrays are vectors such as [1.0, 0.5, 12], or tuples. Those, and empty ones, are finished
 * here without being entered. This also terminates the array's Key, if it has one. */
VLK_INLINE vlk__next vlk__fast_open_values(vlk__builder *b, bool keyed, vlk__value_window window,
                                           const vlk__token_kernels *use)
{
    const uint32_t head = VLK_KIND_VALUES + (keyed ? VLK_HEAD_KEYED : 0);
    char *opener = b->at;
    vlk__array_start vector = {.opener = opener};
    if (!keyed)
        vlk__fetch_ahead(b, opener);
    vlk__start_container(b, head);
    if (vlk__may_start_digits(b->byte)) {
        vector.others = vlk__non_digits_of_block(b, window.start, use) >> window.value;
        if (keyed)
            vlk__terminate_key(opener);
        /* Unless the first is a small integer, the others are seldom worth trying as such. */
        if (!vlk__fast_vector(b, &vector, false, VLK_TRY_SMALL_INTEGER, VLK_TRY_BOTH, use))
            vlk__fast_vector(b, &vector, false, VLK_TRY_ANY, VLK_TRY_ANY, use);
    } else if (b->byte == '"') {
        vector.others = vlk__non_digits_of_block(b, window.start, use) >> window.value;
        uint64_t stops = use->string_stops(b->constants, window.start, window.value + 2, '"');
        if (keyed)
            vlk__terminate_key(opener);
        vlk__fast_tuple(b, &vector, stops, use);
    } else {
        if (keyed)
            vlk__terminate_key(opener);
        if (VLK_UNLIKELY(b->byte == '\'')) {
            vector.others = vlk__non_digits_of_block(b, opener, use);
            vlk__fast_vector(b, &vector, true, VLK_TRY_ANY, VLK_TRY_ANY, use);
        }
    }
    uint32_t *child = b->next - VLK_SCALAR_WORDS * vector.count;
    uint32_t *node = child - VLK_CONTAINER_WORDS;
    if (VLK_LIKELY(b->byte == ']')) {
        *node = head + ((uint32_t)vector.count << VLK_HEAD_BYTE_SHIFT);
        vlk__end_container(b, node, vector.count, 0);
        return keyed ? VLK_NEXT_PAIR : VLK_NEXT_COMMA;
    }
    vlk__enter_container(b, node);
    for (; child < b->next; child += VLK_SCALAR_WORDS) {
        VLK_BARRIER(child); /* too short a loop to vectorise */
        vlk__push_id(b, child);
    }
    return vector.count > 0 ? VLK_NEXT_COMMA : VLK_NEXT_ELEMENT;
}

VLK_INLINE vlk__next vlk__fast_open_pairs(vlk__builder *b, uint32_t head)
{
    vlk__fetch_ahead(b, b->at);
    vlk__enter_container(b, vlk__start_container(b, head));
    return VLK_NEXT_PAIR;
}

/* Closes the innermost container, and returns what comes next in its parent. */
VLK_INLINE vlk__next vlk__fast_close(vlk__builder *b, bool pairs)
{
    uint32_t *node = vlk__innermost(b);
    uint32_t head = *node;
    size_t more = pairs ? vlk__words_to_close_pairs(b) : vlk__open_count(b);
    if (VLK_UNLIKELY(head & VLK_HEAD_GUARDED || (ptrdiff_t)more >= b->p->item_limit - b->next))
        return VLK_STOP_AT_ITEM;
    if (pairs)
        vlk__close_pairs(b, node);
    else
        vlk__close_values(b, node);
    return head & VLK_HEAD_KEYED ? VLK_NEXT_PAIR : VLK_NEXT_COMMA;
}

/* ---- Items ---- */

/* Adds the TrueValue that was just read, if one was, to its container. */
VLK_INLINE vlk__next vlk__fast_child(vlk__builder *b, bool is_read, bool keyed)
{
    if (VLK_UNLIKELY(!is_read))
        return keyed ? VLK_STOP_AT_VALUE : VLK_STOP_AT_ITEM;
    vlk__push_id(b, b->next - VLK_SCALAR_WORDS);
    return keyed ? VLK_NEXT_PAIR : VLK_NEXT_COMMA;
}

/* `size` is how far the string's first stop is. */
VLK_INLINE vlk__next vlk__fast_string_child(vlk__builder *b, uint32_t head, size_t size, char quote,
                                            bool keyed, const vlk__token_kernels *use)
{
    bool is_plain = vlk__fast_string(b, head, size, quote);
    if (VLK_UNLIKELY(!is_plain) && quote == '"' && b->at[1 + size] == '\\' &&
        vlk__fast_escaped_string(b, head, use))
        return keyed ? VLK_NEXT_PAIR : VLK_NEXT_COMMA;
    return vlk__fast_child(b, is_plain, keyed);
}

VLK_INLINE vlk__next vlk__fast_keyed_string(vlk__builder *b, uint32_t head,
                                            vlk__value_window window, char quote,
                                            const vlk__token_kernels *use)
{
    size_t size = vlk__fast_string_size(b, window.start, window.value + 1, quote, use);
    vlk__terminate_key(b->at);
    return vlk__fast_string_child(b, VLK_HEAD_KEYED + head, size, quote, true, use);
}

VLK_INLINE vlk__next vlk__fast_pair_value(vlk__builder *b, vlk__value_window window,
                                          const vlk__token_kernels *use)
{
    if (b->byte == '"')
        return vlk__fast_keyed_string(b, VLK_KIND_DOUBLE_QUOTED, window, '"', use);
    if (vlk__may_start_digits(b->byte))
        return vlk__fast_child(b, vlk__fast_keyed_number(b, window, false, use), true);
    if (VLK_UNLIKELY(b->byte == '\'')) {
        if (vlk__may_start_digits((unsigned char)b->at[1]) &&
            vlk__fast_keyed_number(b, window, true, use))
            return vlk__fast_child(b, true, true);
        return vlk__fast_keyed_string(b, vlk__single_quoted_bits(b->at + 1), window, '\'', use);
    }
    if (b->byte == '[' && vlk__may_open(b))
        return vlk__fast_open_values(b, true, window, use);
    vlk__terminate_key(b->at);
    if (b->byte == '{' && vlk__may_open(b))
        return vlk__fast_open_pairs(b, VLK_HEAD_KEYED + VLK_PAIRS_HEAD);
    return vlk__fast_child(b, vlk__fast_word(b, VLK_HEAD_KEYED), true);
}

/* The Value after a Key that was copied. No decimal can find its text from such a Key. */
VLK_INLINE vlk__next vlk__fast_value_of_copied_key(vlk__builder *b, const vlk__token_kernels *use)
{
    const uint32_t head = VLK_HEAD_KEYED + VLK_HEAD_KEY_COPIED;
    if (b->byte == '"')
        return vlk__fast_string_child(b, head + VLK_KIND_DOUBLE_QUOTED,
                                      vlk__fast_string_size(b, b->at + 1, 0, '"', use), '"', true,
                                      use);
    if (b->byte == '{' && vlk__may_open(b))
        return vlk__fast_open_pairs(b, head + VLK_PAIRS_HEAD);
    if (b->byte == '[' && vlk__may_open(b)) {
        vlk__enter_container(b, vlk__start_container(b, head + VLK_KIND_VALUES));
        return VLK_NEXT_ELEMENT;
    }
    return vlk__fast_child(b,
                           vlk__may_start_digits(b->byte)
                               ? vlk__fast_number(b, (vlk__number_place){.head = head},
                                                  use->non_digits(b->constants, b->at), use)
                               : vlk__fast_word(b, head),
                           true);
}

/* The grammar cannot go on from a Key that was copied, so such a Pair is read whole or not at all.
 */
VLK_INLINE vlk__next vlk__fast_quoted_pair(vlk__builder *b, const vlk__token_kernels *use)
{
    char *colon = b->at;
    uint32_t *first_word = b->next;
    if (colon[1] != '"' || !vlk__fast_quoted_key(b, use))
        return VLK_STOP_AT_ITEM;
    vlk__next next = vlk__fast_value_of_copied_key(b, use);
    if (VLK_LIKELY(next != VLK_STOP_AT_VALUE))
        return next;
    b->next = first_word;
    vlk__move_to(b, colon);
    return VLK_STOP_AT_ITEM;
}

VLK_INLINE vlk__next vlk__fast_pair(vlk__builder *b, const vlk__token_kernels *use)
{
    vlk__value_window window;
    if (VLK_UNLIKELY(!vlk__fast_gap(b, true, use)))
        return VLK_STOP_AT_ITEM;
    if (b->byte != ':')
        return VLK_LIKELY(b->byte == '}') ? vlk__fast_close(b, true) : VLK_STOP_AT_ITEM;
    if (VLK_UNLIKELY(b->next >= b->p->item_limit))
        return VLK_STOP_AT_ITEM;
    if (VLK_UNLIKELY(!vlk__fast_key(b, &window, use)))
        return vlk__fast_quoted_pair(b, use);
    return vlk__fast_pair_value(b, window, use);
}

/* Reads the numbers on this line, as far as one look at the text reaches. */
VLK_INLINE vlk__next vlk__fast_numbers(vlk__builder *b, bool quoted, const vlk__token_kernels *use)
{
    const char *block = b->at;
    uint64_t others = vlk__non_digits_of_block(b, block, use);
    for (;;) {
        if (!vlk__fast_element_number(b, (vlk__number_place){.quoted = quoted},
                                      others >> (b->at - block), VLK_TRY_BOTH, use))
            return b->at == block ? VLK_STOP_AT_ITEM : VLK_NEXT_ELEMENT;
        vlk__push_id(b, b->next - VLK_SCALAR_WORDS);
        if (!vlk__fast_separator(b) && !vlk__fast_tight_separator(b))
            return VLK_NEXT_COMMA;
        if (b->at - block > VLK_LAST_NUMBER_START)
            return VLK_NEXT_ELEMENT;
    }
}

VLK_INLINE vlk__next vlk__fast_element_string(vlk__builder *b, uint32_t head, char quote,
                                              const vlk__token_kernels *use)
{
    size_t size = vlk__fast_string_size(b, b->at + 1, 0, quote, use);
    return vlk__fast_string_child(b, head, size, quote, false, use);
}

/* A list of strings mostly goes on with another. */
VLK_INLINE vlk__next vlk__fast_strings(vlk__builder *b, const vlk__token_kernels *use)
{
    do {
        vlk__next next = vlk__fast_element_string(b, VLK_KIND_DOUBLE_QUOTED, '"', use);
        if (next != VLK_NEXT_COMMA || VLK_UNLIKELY(b->byte != ','))
            return next;
        vlk__move_to(b, b->at + 1);
        if (VLK_UNLIKELY(!vlk__fast_gap(b, false, use)))
            return VLK_STOP_AT_ITEM;
    } while (VLK_LIKELY(b->byte == '"') && VLK_LIKELY(b->next < b->p->item_limit));
    return VLK_NEXT_ELEMENT;
}

VLK_INLINE vlk__next vlk__fast_element(vlk__builder *b, const vlk__token_kernels *use)
{
    if (VLK_UNLIKELY(b->next >= b->p->item_limit))
        return VLK_STOP_AT_ITEM;
    if (b->byte == '{' && vlk__may_open(b))
        return vlk__fast_open_pairs(b, VLK_PAIRS_HEAD);
    if (b->byte == '[' && vlk__may_open(b))
        return vlk__fast_open_values(b, false, (vlk__value_window){b->at, 0}, use);
    if (b->byte == ']')
        return VLK_NEXT_CLOSER;
    if (vlk__may_start_digits(b->byte))
        return vlk__fast_numbers(b, false, use);
    if (b->byte == '"')
        return vlk__fast_strings(b, use);
    if (VLK_UNLIKELY(b->byte == '\'')) {
        vlk__next next = vlk__fast_numbers(b, true, use);
        return next != VLK_STOP_AT_ITEM
                   ? next
                   : vlk__fast_element_string(b, vlk__single_quoted_bits(b->at + 1), '\'', use);
    }
    return vlk__fast_child(b, vlk__fast_word(b, 0), false);
}

VLK_INLINE vlk__next vlk__fast_comma(vlk__builder *b, const vlk__token_kernels *use)
{
    if (b->byte == ',') {
        vlk__move_to(b, b->at + 1);
        return VLK_NEXT_ELEMENT;
    }
    return b->byte == ']' || (vlk__fast_gap(b, false, use) && b->byte == ']') ? VLK_NEXT_CLOSER
                                                                              : VLK_STOP_AT_COMMA;
}

/* ---- The loop ---- */

/* While the next word is below this, both the words and the ids of an item fit, since each id that
 * is pushed comes with a node. */
VLK_INLINE const uint32_t *vlk__item_limit(const vlk__parser *p)
{
    size_t spare = (size_t)(p->id_limit - p->id_top);
    size_t kept = VLK_NUMBERS_AT_ONCE + VLK_ID_BLOCK;
    size_t limit = p->used + (spare > kept ? (spare - kept) * VLK_SCALAR_WORDS : 0);
    return p->words + (limit < p->roomy_until ? limit : p->roomy_until);
}

/* With labels, compilers turn each state that a step returns into a direct jump. */
VLK_INLINE vlk__place vlk__fast_path_with(vlk__parser *p, vlk__place c,
                                          const vlk__token_kernels *use, const void *constants)
{
    p->item_limit = vlk__item_limit(p);
    vlk__builder b = vlk__builder_at(p, c);
    b.constants = constants;
    vlk__next next = VLK_NEXT_COMMA;
    if (p->expected == VLK_EXPECT_COMMA)
        goto comma;
    if (!vlk__in_pairs(p))
        goto element;
pair:
    next = vlk__fast_pair(&b, use);
    if (VLK_LIKELY(next == VLK_NEXT_PAIR))
        goto pair;
    if (next == VLK_NEXT_ELEMENT)
        goto element;
    if (VLK_UNLIKELY(next != VLK_NEXT_COMMA))
        goto stop;
comma:
    next = vlk__fast_comma(&b, use);
    if (next == VLK_NEXT_CLOSER)
        goto closer;
    if (VLK_UNLIKELY(next != VLK_NEXT_ELEMENT))
        goto stop;
element:
    next = vlk__fast_gap(&b, false, use) ? vlk__fast_element(&b, use) : VLK_STOP_AT_ITEM;
    if (next == VLK_NEXT_COMMA)
        goto comma;
    if (next == VLK_NEXT_PAIR)
        goto pair;
    if (next == VLK_NEXT_ELEMENT)
        goto element;
    if (VLK_UNLIKELY(next != VLK_NEXT_CLOSER))
        goto stop;
closer:
    next = vlk__fast_close(&b, false);
    if (next == VLK_NEXT_COMMA)
        goto comma;
    if (VLK_LIKELY(next == VLK_NEXT_PAIR))
        goto pair;
stop:
    p->expected = next == VLK_STOP_AT_ITEM    ? VLK_EXPECT_ITEM
                  : next == VLK_STOP_AT_VALUE ? VLK_EXPECT_VALUE
                                              : VLK_EXPECT_COMMA;
    return vlk__leave_builder(&b);
}

#endif
