/* The shortcuts that need no more than AVX2, and that the parser for AVX-512 uses too. */
#ifndef VLK_READ_AVX2_SHORTCUTS_H
#define VLK_READ_AVX2_SHORTCUTS_H

#include "read/shortcut.h"
#include "scan/avx2.h"

#if defined(VLK_AVX2)

VLK_AVX2_KERNEL uint32_t vlk__avx2_alike(const char *a, const char *b)
{
    return vlk__avx2_top_bits(_mm256_cmpeq_epi8(vlk__avx2_load(a), vlk__avx2_load(b)));
}

VLK_AVX2_KERNEL size_t vlk__avx2_key_size(const char *at)
{
    /* All that follows waits for the colon, so nothing else is on its way. */
    __m256i bytes = vlk__avx2_load(at);
    uint32_t colons = vlk__avx2_top_bits(vlk__avx2_equal(bytes, ':'));
    uint32_t newlines = vlk__avx2_top_bits(vlk__avx2_equal(bytes, '\n'));
    if (VLK_UNLIKELY(_blsmsk_u32(colons) & newlines))
        return 0;
    return _tzcnt_u32(colons);
}

VLK_AVX2_KERNEL uint64_t vlk__avx2_digits(const char *at, size_t size, size_t fraction)
{
    /* From `size` on, the picks that line the text up with the last lane, a byte too early. */
    static const int8_t ramp[32] = {-17, -16, -15, -14, -13, -12, -11, -10, -9, -8, -7,
                                    -6,  -5,  -4,  -3,  -2,  -1,  0,   1,   2,  3,  4,
                                    5,   6,   7,   8,   9,   10,  11,  12,  13, 14};
    /* From the number of digits after the point on, a 1 for each of those; from 31 on, for all. */
    static const uint64_t after_point[6] = {
        0, 0, VLK_EACH_BYTE(1), VLK_EACH_BYTE(1), VLK_EACH_BYTE(1), VLK_EACH_BYTE(1)};
    __m128i picks = _mm_add_epi8(vlk__lanes_load((const char *)ramp + size),
                                 vlk__lanes_load((const char *)after_point + (fraction - 1) % 32));
    /* A minus sign becomes a leading zero. */
    __m128i digits = _mm_shuffle_epi8(
        _mm_subs_epu8(vlk__lanes_load(at), vlk__lanes_load(vlk__repeated['0'])), picks);
    __m128i twos = _mm_maddubs_epi16(digits, _mm_set1_epi16(10 + (1 << 8)));
    __m128i fours = _mm_madd_epi16(twos, _mm_set1_epi32(100 + (1 << 16)));
    __m128i eights =
        _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(10000 + (1 << 16)));
    uint64_t halves;
    memcpy(&halves, &eights, sizeof halves);
    return (halves & UINT32_MAX) * 100000000 + (halves >> 32);
}

#endif

#endif
