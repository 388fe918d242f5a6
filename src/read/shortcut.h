/* Shortcuts past the tokenizer for the commonest spellings, in padded text. A shortcut only ever
 * accepts what the tokenizer would; for anything else it declines, and the tokenizer decides. */
#ifndef VLK_READ_SHORTCUT_H
#define VLK_READ_SHORTCUT_H

#include "scan/lanes.h"

#include <stdbool.h>

/* Up to sixteen. */
VLK_INLINE unsigned vlk__leading_spaces(const char *at)
{
    return vlk__lowest_bit(~vlk__lanes_bits(vlk__lanes_equal(vlk__lanes_load(at), ' ')));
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

/* Whether a bare TrueValue may end at this byte, and be sealed over it. */
VLK_INLINE bool vlk__can_seal(char byte)
{
    static const bool sealable[256] = {[' '] = true, ['\t'] = true, ['\r'] = true, ['\n'] = true,
                                       [','] = true, [']'] = true,  ['}'] = true,  ['>'] = true};
    return sealable[(unsigned char)byte];
}

/* The size of a number of the form -?digits(.digits)? within sixteen bytes, or 0. Its sign, length
 * and point are random in real data, so nothing here branches on them. */
VLK_INLINE size_t vlk__short_number_size(const char *at)
{
    vlk__lanes lanes = vlk__lanes_load(at);
    uint32_t run = vlk__lanes_bits(vlk__lanes_within(lanes, '-', '9'));
    uint32_t digits = vlk__lanes_bits(vlk__lanes_within(lanes, '0', '9'));
    uint32_t points = vlk__lanes_bits(vlk__lanes_equal(lanes, '.'));
    size_t size = vlk__lowest_bit(run + 1);

    uint32_t others = (run & ~(run + 1) & ~digits) - (*at == '-');
    uint32_t inner_points = points & digits << 1 & digits >> 1;
    uint32_t faults = (others & ~inner_points) | (others & (others - 1)) | ((digits & 3) == 0);
    if (VLK_UNLIKELY(faults || !vlk__can_seal(at[size])))
        return 0;
    return size;
}

VLK_INLINE uint32_t vlk__string_stop_bits(const char *at, char quote)
{
    vlk__lanes lanes = vlk__lanes_load(at);
    return vlk__lanes_bits(
        vlk__lanes_or(vlk__lanes_or(vlk__lanes_equal(lanes, quote), vlk__lanes_equal(lanes, '\\')),
                      vlk__lanes_within(lanes, 0, 0x1F)));
}

#endif
