/* vlk__known_long_double for x86 processors with AVX2, where one vector holds all of the digits. */
#ifndef VLK_NUMBER_LONG_DECIMAL_AVX2_H
#define VLK_NUMBER_LONG_DECIMAL_AVX2_H

#include "number/long_decimal.h"
#include "scan/avx2.h"

#if defined(VLK_AVX2)

/* Thirty-two bytes, of which the last `count` are all ones and the others 0. */
VLK_AVX2_INLINE __m256i vlk__avx2_last_bytes(size_t count)
{
    _Alignas(VLK_BLOCK) static const uint64_t masks[] = {
        0, 0, 0, 0, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    return vlk__avx2_load((const char *)masks + count);
}

VLK_AVX2_INLINE uint64_t vlk__avx2_low_half(__m128i vector)
{
    uint64_t half;
    memcpy(&half, &vector, sizeof half);
    return half;
}

/* `size` is at most 32, and the text has 33 readable bytes before its end. */
VLK_AVX2_INLINE bool vlk__avx2_known_long_double(const char *text, size_t size, size_t point,
                                                 double *out)
{
    const char *start = text + size - VLK_AVX2_WIDTH;
    size_t decimals = size - 1 - point;
    VLK_ASSUME(decimals < VLK_AVX2_WIDTH);
    /* The digits before the point move up over it, and a minus sign becomes a leading zero. */
    __m256i kept = vlk__avx2_last_bytes(decimals);
    __m256i closed = _mm256_or_si256(_mm256_and_si256(kept, vlk__avx2_load(start)),
                                     _mm256_andnot_si256(kept, vlk__avx2_load(start - 1)));
    __m256i values = _mm256_and_si256(_mm256_subs_epu8(closed, vlk__avx2_each('0')),
                                      vlk__avx2_last_bytes(size - 1));
    __m256i twos = _mm256_maddubs_epi16(values, vlk__avx2_vector(VLK_AVX2_TENS));
    __m256i fours = _mm256_madd_epi16(twos, vlk__avx2_vector(VLK_AVX2_HUNDREDS));
    __m128i eights = _mm_madd_epi16(
        _mm_packs_epi32(_mm256_extracti128_si256(fours, 1), _mm256_castsi256_si128(fours)),
        vlk__lanes_load(vlk__avx2_constants[VLK_AVX2_MYRIADS]));
    uint64_t low = vlk__avx2_low_half(eights);
    uint64_t high = vlk__avx2_low_half(_mm_unpackhi_epi64(eights, eights));
    /* The first sixteen digits may have only three that are significant. */
    high = high << 32 | high >> 32;
    if (VLK_UNLIKELY(high >= 1000))
        return false;
    uint64_t digits =
        high * UINT64_C(10000000000000000) + (low & UINT32_MAX) * 100000000 + (low >> 32);
    uint64_t bits = 0;
    if (VLK_UNLIKELY(digits == 0 || !vlk__estimate_real(VLK_IEEE_DOUBLE, digits, -(int64_t)decimals,
                                                        VLK_PRODUCT_SLACK, &bits)))
        return false;
    bits |= vlk__ieee_sign(VLK_IEEE_DOUBLE) * (text[0] == '-');
    memcpy(out, &bits, sizeof *out);
    return true;
}

#endif

#endif
