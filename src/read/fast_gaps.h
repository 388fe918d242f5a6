/* The spaces, line breaks and indentation between tokens, as the fast path skips them.
 *
 * Each token's place depends on the last one's, and so the processor cannot overlap their work.
 * These guesses let it run ahead to the next line: a guess is checked by a branch, which it need
 * not wait for. They never change the result. */
#ifndef VLK_READ_FAST_GAPS_H
#define VLK_READ_FAST_GAPS_H

#include "read/fast_tokens.h"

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

/* Guesses from the prescan's bits, which reach at least 57 bytes into the line. */
VLK_INLINE void vlk__guess_line_end(vlk__builder *b, char *line, const vlk__token_kernels *use)
{
    uintptr_t address = (uintptr_t)line;
    uint64_t newlines = vlk__word_load((const char *)(b->p->newline_base + address / 8));
    b->line_end = line + use->first_of(newlines >> address % 8);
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
VLK_INLINE bool vlk__fast_line(vlk__builder *b, bool in_pairs, const vlk__token_kernels *use)
{
    vlk__parser *p = b->p;
    char *line = vlk__guessed_line_end(b) + 1;
    char *token = line + p->indent;
    vlk__guess_line_end(b, line, use);
    if (VLK_LIKELY(!(~use->blanks(b->constants, line) & p->indent_bits)) &&
        VLK_LIKELY(in_pairs ? *token == ':' : (unsigned char)*token > ' ')) {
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
VLK_INLINE bool vlk__fast_gap(vlk__builder *b, bool in_pairs, const vlk__token_kernels *use)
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
    return vlk__fast_line(b, in_pairs, use);
}

#endif
