/* Shortcuts past the tokenizer for the commonest spellings, in padded text. A shortcut only ever
 * accepts what the tokenizer would; for anything else it declines, and the tokenizer decides. */
#ifndef VLK_READ_SHORTCUT_H
#define VLK_READ_SHORTCUT_H

#include "read/parser.h"
#include "scan/lanes.h"

/* The bit of the first byte that is not a space, or bit 16. */
VLK_INLINE uint32_t vlk__first_non_space(const char *at)
{
    uint32_t spaces = vlk__lanes_bits(vlk__lanes_equal(vlk__lanes_load(at), ' '));
    return (spaces + 1) & ~spaces;
}

VLK_INLINE unsigned vlk__leading_blanks(const char *at)
{
    vlk__lanes lanes = vlk__lanes_load(at);
    return vlk__lowest_bit(~vlk__lanes_bits(
        vlk__lanes_or(vlk__lanes_equal(lanes, ' '), vlk__lanes_equal(lanes, '\t'))));
}

/* The size of a short plain key that starts after the colon at `at`, or 0. */
VLK_INLINE size_t vlk__short_key_size(const char *at)
{
    vlk__lanes lanes = vlk__lanes_load(at + 1);
    vlk__lanes stops = vlk__lanes_or(vlk__lanes_equal(lanes, ':'), vlk__lanes_equal(lanes, '\n'));
    size_t size = vlk__lowest_bit(vlk__lanes_bits(stops) | 1U << VLK_LANES);
    if (VLK_UNLIKELY(at[1 + size] != ':' || at[1] == '"'))
        return 0;
    return size;
}

/* The head bits for a bare TrueValue that is sealed over this byte, or 0 if it cannot end there. */
VLK_INLINE uint32_t vlk__seal_bits(char byte)
{
    static const uint8_t sealed[256] = {
        [' '] = VLK_SEALED_SPACE, ['\t'] = VLK_SEALED_TAB,  ['\r'] = VLK_SEALED_CR,
        ['\n'] = VLK_SEALED_LF,   [','] = VLK_SEALED_COMMA, [']'] = VLK_SEALED_BRACKET,
        ['}'] = VLK_SEALED_BRACE, ['>'] = VLK_SEALED_ANGLE};
    return (uint32_t)sealed[(unsigned char)byte] << VLK_HEAD_SEALED_SHIFT;
}

typedef struct vlk__short_number {
    size_t size;   /* 0 if there is none */
    uint32_t head; /* its size and fraction, as bits of its node's head */
} vlk__short_number;

/* What starts like a number of the form -?digits(.digits)?, up to sixteen bytes.
 * Its sign, length and point are random in real data, so nothing here branches on them. */
VLK_INLINE vlk__short_number vlk__scan_short_number(const char *at)
{
    vlk__lanes lanes = vlk__lanes_load(at);
    uint32_t digits = vlk__lanes_bits(vlk__lanes_within(lanes, '0', '9'));
    uint32_t points = vlk__lanes_bits(vlk__lanes_equal(lanes, '.'));
    /* A bit added at the start of a run of digits is carried to just after it. */
    uint32_t after_whole = digits + 1 + (*at == '-');
    uint32_t after_all = after_whole + (after_whole & points);
    if (VLK_UNLIKELY((after_whole | after_all) & ~(digits | digits << 1)))
        return (vlk__short_number){0, 0};
    uint32_t size = vlk__lowest_bit(after_all);
    VLK_ASSUME(size > 0);
    /* The longest fraction wraps to 0, and is simply looked at again when it is read. */
    uint32_t fraction = (1 + size - vlk__lowest_bit(after_whole)) & VLK_HEAD_FIELD;
    return (vlk__short_number){size,
                               size << VLK_HEAD_SIZE_SHIFT | fraction << VLK_HEAD_FRACTION_SHIFT};
}

/* The size of such a number of up to 32 bytes, as a double printed in full is; or 0. */
VLK_INLINE size_t vlk__long_number_size(const char *at)
{
    uint64_t digits = 0;
    uint64_t points = 0;
    for (size_t half = 0; half < 2; half++) {
        vlk__lanes lanes = vlk__lanes_load(at + half * VLK_LANES);
        digits |= (uint64_t)vlk__lanes_bits(vlk__lanes_within(lanes, '0', '9')) << half * VLK_LANES;
        points |= (uint64_t)vlk__lanes_bits(vlk__lanes_equal(lanes, '.')) << half * VLK_LANES;
    }
    uint64_t after_whole = digits + 1 + (*at == '-');
    uint64_t after_all = after_whole + (after_whole & points);
    if ((after_whole | after_all) & ~(digits | digits << 1))
        return 0;
    size_t size = vlk__lowest_bit64(after_all);
    return vlk__seal_bits(at[size]) ? size : 0;
}

VLK_INLINE uint32_t vlk__string_stop_bits(const char *at, char quote)
{
    vlk__lanes lanes = vlk__lanes_load(at);
    return vlk__lanes_bits(
        vlk__lanes_or(vlk__lanes_or(vlk__lanes_equal(lanes, quote), vlk__lanes_equal(lanes, '\\')),
                      vlk__lanes_within(lanes, 0, 0x1F)));
}

/* The first quote, backslash or control character. Only a long string is worth a call. */
VLK_INLINE const char *vlk__next_string_stop(const vlk__parser *p, const char *at, char quote)
{
    uint32_t stops = vlk__string_stop_bits(at, quote);
    stops |= vlk__string_stop_bits(at + VLK_LANES, quote) << VLK_LANES;
    return stops ? at + vlk__lowest_bit(stops)
                 : p->doc->scanner->find_string_stop(at + 2 * (size_t)VLK_LANES, quote);
}

#endif
