/* What code for AVX-512 shares. Only functions that are marked for it are compiled for it. */
#ifndef VLK_SCAN_AVX512_H
#define VLK_SCAN_AVX512_H

#include "scan/avx2.h"

#if defined(VLK_AVX512)

#define VLK_AVX512_TARGET                                                                          \
    __attribute__((target(VLK_AVX512_BASE                                                          \
                          ",avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2,bmi,bmi2,"           \
                          "lzcnt,popcnt")))
#define VLK_AVX512_INLINE VLK_AVX512_TARGET VLK_INLINE

/* Every processor with VBMI2 has the rest. The earlier ones slow their clocks for wide vectors. */
static inline bool vlk__has_avx512(void)
{
#if !defined(VLK_FIXED_PROCESSOR)
    return __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("bmi2");
#elif defined(__AVX512VBMI2__) && defined(__AVX512VL__) && defined(__BMI2__)
    return true;
#else
    return false;
#endif
}

VLK_AVX512_INLINE __m512i vlk__avx512_each(char ascii)
{
    return _mm512_loadu_si512(vlk__repeated[(size_t)ascii]);
}

VLK_AVX512_INLINE uint64_t vlk__avx512_equal(__m512i bytes, char byte)
{
    return _mm512_cmpeq_epi8_mask(bytes, vlk__avx512_each(byte));
}

VLK_AVX512_INLINE uint64_t vlk__avx512_below(__m512i bytes, char byte)
{
    return _mm512_cmplt_epu8_mask(bytes, vlk__avx512_each(byte));
}

/* Each `quote`, backslash and byte below 0x20. */
VLK_AVX512_INLINE uint64_t vlk__avx512_string_stops(__m512i bytes, char quote)
{
    return vlk__avx512_equal(bytes, quote) | vlk__avx512_equal(bytes, '\\') |
           vlk__avx512_below(bytes, ' ');
}

#endif

#endif
