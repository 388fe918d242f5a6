/* The fast path: a loop over the items that are spelled and spaced as the formatter writes them,
 * packed or not, with any indentation and line ending. Each instruction set compiles its own.
 *
 * It calls nothing, so that its state stays in registers. At anything else (a comment, an escape, a
 * fault, the end of a chunk or of the room for nodes) it stops and says what it expected. parser.c
 * then takes one step by the full grammar, and starts it again. */
#ifndef VLK_READ_FAST_PATH_H
#define VLK_READ_FAST_PATH_H

#include "read/fast_tokens.h"

/* What comes next. The loop goes on with the first three, and stops for the rest. */
typedef enum vlk__next {
    VLK_NEXT_PAIR,
    VLK_NEXT_ELEMENT,
    VLK_NEXT_COMMA,
    VLK_STOP_AT_ITEM,
    VLK_STOP_AT_VALUE,
    VLK_STOP_AT_COMMA
} vlk__next;

typedef struct vlk__fast_state {
    vlk__builder b;
    const uint32_t *item_limit; /* while the next word is below this, an item's words and ids fit */
    const uint32_t *table_limit; /* what a table must stay below */
    size_t levels_left;          /* before the deepest so far, where parser.c checks the limit */
    size_t indent;               /* of the last line */
    uint32_t indent_bits;        /* a bit for each byte of that */
} vlk__fast_state;

/* ---- Gaps ---- */

/* Moves from a line break to the next line's first token, if it has one. */
VLK_INLINE bool vlk__fast_line(vlk__fast_state *s, bool in_pairs, const vlk__token_kernels *use)
{
    /* Going on by the last line's indentation, and only checking it, lets the processor start on
     * the token before it has looked at the blanks. */
    char *line = s->b.at + 1;
    uint32_t others = ~use->blanks(line);
    char *token = line + s->indent;
    if (!(others & s->indent_bits) &&
        VLK_LIKELY(in_pairs ? *token == ':' : (unsigned char)*token > ' ')) {
        vlk__move_to(&s->b, token);
        return true;
    }
    if (VLK_LIKELY(others)) {
        s->indent = vlk__lowest_bit(others);
        s->indent_bits = ~others & (others - 1);
    }
    for (; VLK_UNLIKELY(!others); others = ~use->blanks(line))
        line += VLK_WINDOW;
    token = line + vlk__lowest_bit(others);
    if (VLK_UNLIKELY((unsigned char)*token <= ' '))
        return false;
    vlk__move_to(&s->b, token);
    return true;
}

/* Moves past one space, or one line break and the indentation after it. Returns false at a line
 * break that a blank line or the end of a chunk follows. */
VLK_INLINE bool vlk__fast_gap(vlk__fast_state *s, bool in_pairs, const vlk__token_kernels *use)
{
    vlk__builder *b = &s->b;
    if (b->byte != '\n') {
        if (b->byte == ' ') {
            vlk__move_to(b, b->at + 1);
            return true;
        }
        if (VLK_LIKELY(b->byte != '\r'))
            return true;
        b->at++;
        b->byte = '\n';
    }
    return vlk__fast_line(s, in_pairs, use);
}

/* ---- Arrays of numbers ---- */

/* Reads the numbers that ", " parts, as far as one look at the text reaches. Those that start an
 * array become decimals, and their ids are left to the caller. Returns what comes next. */
VLK_INLINE vlk__next vlk__fast_numbers(vlk__builder *b, bool starts_array, bool quoted,
                                       const vlk__token_kernels *use)
{
    uint64_t others = use->non_digits(b->at) | (uint64_t)use->non_digits(b->at + VLK_WINDOW)
                                                   << VLK_WINDOW;
    vlk__number_place place = {0, starts_array ? vlk__element_bits(0, 1 + quoted) : 0, quoted};
    for (size_t count = 1;; count++) {
        const char *start = b->at;
        if (starts_array)
            VLK_ASSUME(place.decimal != 0);
        if (VLK_UNLIKELY(quoted && b->byte != '\'') ||
            !(vlk__fast_small_integer(b, place, others >> quoted, use) ||
              VLK_LIKELY(vlk__fast_number(b, place, others >> quoted, use))))
            return VLK_NEXT_ELEMENT;
        if (!starts_array)
            vlk__push_id(b, b->next - VLK_SCALAR_WORDS);
        if (b->byte != ',' || b->at[1] != ' ' || (starts_array && count == VLK_DECIMALS_IN_ARRAY))
            return VLK_NEXT_COMMA;
        vlk__move_to(b, b->at + 2);
        others >>= b->at - start;
        if (starts_array)
            place.decimal += vlk__element_bits(1, (size_t)(b->at - start)) - VLK_HEAD_DECIMAL;
    }
}

/* ---- Containers ---- */

/* Most arrays are vectors such as [1.0, 0.5, 12]. Those, and empty ones, are finished here without
 * being entered, and the result is `after`. */
VLK_INLINE vlk__next vlk__fast_open_values(vlk__fast_state *s, uint32_t head, vlk__next after,
                                           const vlk__token_kernels *use)
{
    vlk__builder *b = &s->b;
    uint32_t *node = vlk__start_container(b, head);
    const uint32_t *child = b->next;
    vlk__next next = VLK_NEXT_ELEMENT;
    if (vlk__may_start_digits(b->byte))
        next = vlk__fast_numbers(b, true, false, use);
    else if (VLK_UNLIKELY(b->byte == '\''))
        next = vlk__fast_numbers(b, true, true, use);
    if (b->byte == ']') {
        size_t count = (size_t)(b->next - child) / VLK_SCALAR_WORDS;
        *node = head + ((uint32_t)count << VLK_HEAD_BYTE_SHIFT);
        vlk__end_container(b, node, count, 0);
        return after;
    }
    s->levels_left--;
    vlk__enter_container(b, node);
    for (; child < b->next; child += VLK_SCALAR_WORDS) {
        VLK_OPAQUE(child); /* too short a loop to vectorise */
        vlk__push_id(b, child);
    }
    return next;
}

/* Closes the innermost container, and returns what comes next in its parent. */
VLK_INLINE vlk__next vlk__fast_close(vlk__fast_state *s, bool pairs)
{
    vlk__builder *b = &s->b;
    uint32_t *node = vlk__innermost(b);
    uint32_t head = *node;
    size_t more = pairs ? vlk__words_to_close_pairs(b) : vlk__open_count(b);
    if (VLK_UNLIKELY(head & VLK_HEAD_GUARDED || (ptrdiff_t)more >= s->table_limit - b->next))
        return VLK_STOP_AT_ITEM;
    if (pairs)
        vlk__close_pairs(b, node);
    else
        vlk__close_values(b, node);
    s->levels_left++;
    return head & VLK_HEAD_KEYED ? VLK_NEXT_PAIR : VLK_NEXT_COMMA;
}

/* ---- Items ---- */

/* Reads a TrueValue or a vector, or enters a container. Where there is no key, it also takes the
 * numbers that follow a number, and the closer. */
VLK_INLINE vlk__next vlk__fast_value(vlk__fast_state *s, bool keyed, const char *window,
                                     const vlk__token_kernels *use)
{
    vlk__builder *b = &s->b;
    const uint32_t head = keyed ? VLK_HEAD_KEYED : 0;
    const vlk__next after = keyed ? VLK_NEXT_PAIR : VLK_NEXT_COMMA;
    const vlk__next stop = keyed ? VLK_STOP_AT_VALUE : VLK_STOP_AT_ITEM;
    const uint32_t *node = b->next;
    bool is_read = false;
    if (b->byte == '"') {
        is_read = vlk__fast_string(b, head + VLK_KIND_DOUBLE_QUOTED, window, '"', use);
    } else if (vlk__may_start_digits(b->byte)) {
        if (!keyed) {
            vlk__next next = vlk__fast_numbers(b, false, false, use);
            return VLK_LIKELY(b->next != node) ? next : stop;
        }
        is_read = vlk__fast_keyed_number(b, window, false, use);
    } else if (b->byte == '[') {
        return VLK_LIKELY(s->levels_left > 0)
                   ? vlk__fast_open_values(s, head + VLK_KIND_VALUES, after, use)
                   : stop;
    } else if (b->byte == '{') {
        if (VLK_UNLIKELY(s->levels_left == 0))
            return stop;
        s->levels_left--;
        vlk__enter_container(b, vlk__start_container(b, head + VLK_PAIRS_HEAD));
        return VLK_NEXT_PAIR;
    } else if (!keyed && b->byte == ']') {
        return vlk__fast_close(s, false);
    } else if (b->byte == '\'') {
        if (vlk__may_start_digits((unsigned char)b->at[1])) {
            vlk__next next = keyed ? stop : vlk__fast_numbers(b, false, true, use);
            if (!keyed && b->next != node)
                return next;
            is_read = keyed && vlk__fast_keyed_number(b, window, true, use);
        }
        is_read = is_read ||
                  vlk__fast_string(b, head + vlk__single_quoted_bits(b->at + 1), window, '\'', use);
    } else {
        is_read = vlk__fast_word(b, head);
    }
    if (VLK_UNLIKELY(!is_read))
        return stop;
    vlk__push_id(b, node);
    return after;
}

VLK_INLINE vlk__next vlk__fast_pair(vlk__fast_state *s, const vlk__token_kernels *use)
{
    vlk__builder *b = &s->b;
    const char *window = NULL;
    if (VLK_UNLIKELY(!vlk__fast_gap(s, true, use)))
        return VLK_STOP_AT_ITEM;
    if (b->byte != ':')
        return VLK_LIKELY(b->byte == '}') ? vlk__fast_close(s, true) : VLK_STOP_AT_ITEM;
    if (VLK_UNLIKELY(b->next >= s->item_limit || !vlk__fast_key(b, &window, use)))
        return VLK_STOP_AT_ITEM;
    char *colon = b->at - 2;
    vlk__next next = vlk__fast_value(s, true, window, use);
    *colon = '\0';
    return next;
}

VLK_INLINE vlk__next vlk__fast_element(vlk__fast_state *s, const vlk__token_kernels *use)
{
    if (VLK_UNLIKELY(!vlk__fast_gap(s, false, use) || s->b.next >= s->item_limit))
        return VLK_STOP_AT_ITEM;
    return vlk__fast_value(s, false, s->b.at + 1, use);
}

VLK_INLINE vlk__next vlk__fast_comma(vlk__fast_state *s, const vlk__token_kernels *use)
{
    if (VLK_LIKELY(s->b.byte == ',')) {
        vlk__move_to(&s->b, s->b.at + 1);
        return VLK_NEXT_ELEMENT;
    }
    return vlk__fast_gap(s, false, use) && s->b.byte == ']' ? VLK_NEXT_ELEMENT : VLK_STOP_AT_COMMA;
}

/* ---- The loop ---- */

VLK_INLINE vlk__cursor vlk__fast_path_with(vlk__parser *p, vlk__cursor c,
                                           const vlk__token_kernels *use)
{
    vlk__fast_state s = {.b = vlk__builder_at(p, c),
                         .item_limit = p->words + vlk__item_limit(p),
                         .table_limit = p->words + p->roomy_until,
                         .levels_left = p->deepest - p->depth};
    vlk__next next = p->expected == VLK_EXPECT_COMMA ? VLK_NEXT_COMMA
                     : vlk__in_pairs(p)              ? VLK_NEXT_PAIR
                                                     : VLK_NEXT_ELEMENT;
    do {
        while (next == VLK_NEXT_PAIR)
            next = vlk__fast_pair(&s, use);
        if (next == VLK_NEXT_COMMA)
            next = vlk__fast_comma(&s, use);
        if (next == VLK_NEXT_ELEMENT)
            next = vlk__fast_element(&s, use);
    } while (next < VLK_STOP_AT_ITEM);
    p->expected = next == VLK_STOP_AT_ITEM    ? VLK_EXPECT_ITEM
                  : next == VLK_STOP_AT_VALUE ? VLK_EXPECT_VALUE
                                              : VLK_EXPECT_COMMA;
    p->depth = p->deepest - s.levels_left;
    return vlk__keep_builder(p, &s.b);
}

#endif
