/* The fast path with the sixteen-byte vectors that every processor of the target has. */
#include "read/fast_path.h"
#include "scan/runs.h"

typedef vlk__lanes lanes_test(vlk__lanes lanes);

VLK_INLINE uint32_t window_mask(const char *at, lanes_test *test)
{
    return vlk__lanes_bits(test(vlk__lanes_load(at))) |
           vlk__lanes_bits(test(vlk__lanes_load(at + VLK_LANES))) << VLK_LANES;
}

VLK_KERNEL vlk__lanes blank_lanes(vlk__lanes lanes)
{
    return vlk__lanes_or(vlk__lanes_equal(lanes, ' '), vlk__lanes_equal(lanes, '\t'));
}

VLK_KERNEL vlk__lanes key_end_lanes(vlk__lanes lanes)
{
    return vlk__lanes_or(vlk__lanes_equal(lanes, ':'), vlk__lanes_equal(lanes, '\n'));
}

VLK_KERNEL vlk__lanes digit_lanes(vlk__lanes lanes)
{
    return vlk__lanes_within(lanes, '0', '9');
}

VLK_KERNEL size_t basic_first_of(uint64_t mask)
{
    return vlk__lowest_bit64(mask | UINT64_C(1) << 63);
}

VLK_KERNEL uint32_t basic_blanks(const void *constants, const char *at)
{
    (void)constants;
    return window_mask(at, blank_lanes);
}

VLK_KERNEL uint32_t basic_non_digits(const void *constants, const char *at)
{
    (void)constants;
    return ~window_mask(at, digit_lanes);
}

VLK_KERNEL size_t basic_find_colon(const void *constants, const char *at)
{
    (void)constants;
    uint32_t ends = vlk__lanes_bits(key_end_lanes(vlk__lanes_load(at)));
    return VLK_LIKELY(ends)
               ? vlk__lowest_bit(ends)
               : vlk__lowest_bit64(window_mask(at, key_end_lanes) | UINT64_C(1) << VLK_WINDOW);
}

VLK_KERNEL uint64_t basic_string_stops(const void *constants, const char *at, size_t skip,
                                       char quote)
{
    (void)constants;
    uint64_t stops = vlk__stops_in_two_lanes(at + skip, quote);
    return stops ? stops : vlk__stops_in_two_lanes(at + skip + VLK_WINDOW, quote) << VLK_WINDOW;
}

vlk__place vlk__basic_fast_path(vlk__parser *p, vlk__place c)
{
    static const vlk__token_kernels kernels = {
        basic_blanks, basic_non_digits, basic_find_colon, basic_string_stops, basic_first_of, NULL,
        NULL};
    return vlk__fast_path_with(p, c, &kernels, NULL);
}
