/* Shortcuts past the tokenizer for the commonest spellings, in padded text. A shortcut only ever
 * accepts what the tokenizer would; for anything else it declines, and the tokenizer decides. */
#ifndef VLK_READ_SHORTCUT_H
#define VLK_READ_SHORTCUT_H

#include "read/parser.h"
#include "scan/runs.h"

/* ---- What an instruction set provides ---- */

/* A bit for each of VLK_MARGIN bytes at which two texts agree. */
typedef uint32_t vlk__alike_kernel(const char *a, const char *b);

/* The offset of the first colon or LF. It may give up early, with the offset of some other byte. */
typedef size_t vlk__key_kernel(const char *at);

/* How far the first `quote`, backslash or control character is after `from + skip`. Loading from
 * the start of a Pair, less than a block earlier, need not wait for the size of its key. */
typedef size_t vlk__string_kernel(const vlk__parser *p, const char *from, size_t skip, char quote);

/* The digits of a number of up to 15 bytes. Its point and what follows have `fraction` bytes. */
typedef uint64_t vlk__digits_kernel(const char *at, size_t size, size_t fraction);

typedef struct vlk__shortcuts {
    vlk__alike_kernel *alike;
    vlk__key_kernel *key_size;
    vlk__string_kernel *string_size;
    vlk__string_builder *build_string;
    vlk__digits_kernel *digits; /* NULL where numbers are left as text */
    vlk__container_rule *row;   /* see row.h; stops, with nothing changed, at any other array */
    vlk__grammar grammar;
} vlk__shortcuts;

/* ---- The same on any processor ---- */

VLK_INLINE unsigned vlk__leading_blanks(const char *at)
{
    vlk__lanes lanes = vlk__lanes_load(at);
    return vlk__lowest_bit(~vlk__lanes_bits(
        vlk__lanes_or(vlk__lanes_equal(lanes, ' '), vlk__lanes_equal(lanes, '\t'))));
}

VLK_INLINE bool vlk__starts_token(ptrdiff_t byte)
{
    return (unsigned char)byte > ' ' && byte != '/';
}

/* The head bits for a bare TrueValue that is sealed over this byte, or 0 if it cannot end there. */
VLK_INLINE uint32_t vlk__seal_bits(ptrdiff_t byte)
{
    static const uint8_t sealed[256] = {
        [' '] = VLK_TERMINATOR_SPACE, ['\t'] = VLK_TERMINATOR_TAB,  ['\r'] = VLK_TERMINATOR_CR,
        ['\n'] = VLK_TERMINATOR_LF,   [','] = VLK_TERMINATOR_COMMA, [']'] = VLK_TERMINATOR_BRACKET,
        ['}'] = VLK_TERMINATOR_BRACE, ['>'] = VLK_TERMINATOR_ANGLE};
    return (uint32_t)sealed[(unsigned char)byte] << VLK_HEAD_TERMINATOR_SHIFT;
}

typedef struct vlk__short_number {
    uint32_t size;     /* 0 if there is none */
    uint32_t fraction; /* the size of its point and what follows */
} vlk__short_number;

/* What starts like a number of the form -?digits(.digits)?, given a bit for each digit and point.
 * Its sign, length and point are random in real data, so nothing here branches on them. */
VLK_INLINE vlk__short_number vlk__measure_number(uint64_t digits, uint64_t points, bool negative)
{
    /* A bit added at the start of a run of digits is carried to just after it. */
    uint64_t after_whole = digits + 1 + negative;
    uint64_t after_all = after_whole + (after_whole & points);
    if (VLK_UNLIKELY((after_whole | after_all) & ~(digits | digits << 1)))
        return (vlk__short_number){0, 0};
    uint32_t size = vlk__lowest_bit64(after_all);
    VLK_ASSUME(size > 0);
    return (vlk__short_number){size, size - vlk__lowest_bit64(after_whole)};
}

VLK_INLINE uint64_t vlk__digit_bits(const char *at)
{
    return vlk__lanes_bits(vlk__lanes_within(vlk__lanes_load(at), '0', '9'));
}

VLK_INLINE uint64_t vlk__point_bits(const char *at)
{
    return vlk__lanes_bits(vlk__lanes_equal(vlk__lanes_load(at), '.'));
}

/* Such a number, as far as sixteen bytes. */
VLK_INLINE vlk__short_number vlk__scan_short_number(const char *at)
{
    return vlk__measure_number(vlk__digit_bits(at), vlk__point_bits(at), *at == '-');
}

/* Its size as far as 32 bytes, which a double printed in full needs; or 0. */
VLK_INLINE uint32_t vlk__long_number_size(const char *at)
{
    uint64_t digits = vlk__digit_bits(at) | vlk__digit_bits(at + VLK_LANES) << VLK_LANES;
    uint64_t points = vlk__point_bits(at) | vlk__point_bits(at + VLK_LANES) << VLK_LANES;
    return vlk__measure_number(digits, points, *at == '-').size;
}

/* The longest fraction wraps to 0, and is simply looked at again when it is read. */
VLK_INLINE uint32_t vlk__number_bits(vlk__short_number number)
{
    return number.size << VLK_HEAD_SIZE_SHIFT | ((1 + number.fraction) & VLK_HEAD_FIELD)
                                                    << VLK_HEAD_FRACTION_SHIFT;
}

/* For a Pair's number, which needs no distance. */
VLK_INLINE uint32_t vlk__decimal_bits(vlk__short_number number, bool negative)
{
    return VLK_HEAD_DECIMAL | number.size << VLK_DECIMAL_SIZE_SHIFT |
           (1 + number.fraction) << VLK_HEAD_FRACTION_SHIFT |
           (uint32_t)negative * VLK_DECIMAL_NEGATIVE;
}

/* Only a long string is worth a call. */
VLK_KERNEL size_t vlk__string_size_by_lanes(const vlk__parser *p, const char *from, size_t skip,
                                            char quote)
{
    const char *at = from + skip;
    uint64_t stops = vlk__stops_in_lanes(at, quote) | vlk__stops_in_lanes(at + VLK_LANES, quote)
                                                          << VLK_LANES;
    return stops ? vlk__lowest_bit64(stops)
                 : (size_t)(p->doc->scanner->find_string_stop(at + 2 * (size_t)VLK_LANES, quote) -
                            at);
}

#endif
