/* The spaces, line breaks and indentation between tokens, as the fast path skips them.
 *
 * Each token's place depends on the last one's, and so the processor cannot overlap their work.
 * These guesses let it run ahead to the next line: a guess is checked by a branch, which it need
 * not wait for. They never change the result. */
#ifndef VLK_READ_FAST_GAPS_H
#define VLK_READ_FAST_GAPS_H

#include "read/fast_tokens.h"

/* Where a gap lies. Lines of other elements are mostly rows of numbers or of records, which are too
 * long for their ends to be guessed. */
typedef enum vlk__gap_place {
    VLK_AMONG_PAIRS,
    VLK_AMONG_STRINGS,
    VLK_AMONG_ELEMENTS
} vlk__gap_place;

/* Goes on from the guessed end of the line, if that is where the builder is. */
VLK_INLINE char *vlk__guessed_line_end(const vlk__builder *b)
{
    char *end = b->line_end;
    const char *guess = end;
    VLK_BARRIER(guess);
    if (VLK_UNLIKELY(guess != b->at)) {
        end = b->at;
        VLK_BARRIER(end);
    }
    return end;
}

/* Guesses from the prescan's bits, which reach at least 57 bytes from here. */
VLK_INLINE void vlk__guess_line_end(vlk__builder *b, char *at, const vlk__token_kernels *use)
{
    uintptr_t address = (uintptr_t)at;
    uint64_t newlines = vlk__word_load((const char *)(b->p->newline_base + address / 8));
    b->line_end = at + use->first_of(newlines >> address % 8);
}

/* Counts a line's indentation, which becomes the guess for the next. Returns what follows it. */
VLK_INLINE char *vlk__count_indent(const vlk__builder *b, char *line, const vlk__token_kernels *use)
{
    vlk__parser *p = b->p;
    uint32_t others = ~use->blanks(b->constants, line);
    if (VLK_LIKELY(others)) {
        p->indent = vlk__lowest_bit(others);
        p->indent_bits = ~others & (others - 1);
    }
    for (; VLK_UNLIKELY(!others); others = ~use->blanks(b->constants, line))
        line += VLK_WINDOW;
    return line + vlk__lowest_bit(others);
}

/* Moves from a line break to the next line's first token, if it has one. */
VLK_INLINE bool vlk__fast_line(vlk__builder *b, vlk__gap_place place, const vlk__token_kernels *use)
{
    vlk__parser *p = b->p;
    bool guesses = place != VLK_AMONG_ELEMENTS;
    char *line = (guesses ? vlk__guessed_line_end(b) : b->at) + 1;
    char *token = line + p->indent;
    if (guesses)
        vlk__guess_line_end(b, line, use);
    if (VLK_LIKELY(!(~use->blanks(b->constants, line) & p->indent_bits)) &&
        VLK_LIKELY(place == VLK_AMONG_PAIRS ? *token == ':' : (unsigned char)*token > ' ')) {
        vlk__move_to(b, token);
        return true;
    }
    token = vlk__count_indent(b, line, use);
    if (VLK_UNLIKELY((unsigned char)*token <= ' '))
        return false;
    vlk__move_to(b, token);
    return true;
}

/* Moves past one space, or one line break and the indentation after it. Returns false at a line
 * break that a blank line or the end of a chunk follows. */
VLK_INLINE bool vlk__fast_gap(vlk__builder *b, vlk__gap_place place, const vlk__token_kernels *use)
{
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
    return vlk__fast_line(b, place, use);
}

#endif
