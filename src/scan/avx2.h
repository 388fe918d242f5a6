/* What code for AVX2 shares. Only functions that are marked for it are compiled for it. */
#ifndef VLK_SCAN_AVX2_H
#define VLK_SCAN_AVX2_H

#include "scan/kernels.h"

#if defined(VLK_AVX2)
#include <immintrin.h>

/* The runtime of zig cc lacks what __builtin_cpu_supports reads, and asking the processor for each
 * document would be slow. So there the processor that is compiled for decides. No macro tells zig
 * cc from Clang, but it has zig.h beside its folder of headers. */
#if defined(__clang__)
#if __has_include(<../zig.h>)
#define VLK_FIXED_PROCESSOR 1
#endif
#endif

#if defined(__GNUC__)
#define VLK_AVX2_TARGET __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt")))
/* Hides where a vector came from, so that the compiler keeps it and does not load it again. */
#define VLK_VECTOR_BARRIER(vector) __asm__("" : "+x"(vector))
#else
#define VLK_AVX2_TARGET
#define VLK_VECTOR_BARRIER(vector) ((void)0)
#endif
#define VLK_AVX2_INLINE VLK_AVX2_TARGET VLK_INLINE
#define VLK_AVX2_KERNEL VLK_AVX2_TARGET VLK_KERNEL

#if defined(__GNUC__)
/* Reads what the compiler's runtime found at start-up. Before that it says no, which is safe.
 * Every processor with these two has the rest. */
static inline bool vlk__has_avx2(void)
{
#if defined(__AVX2__) && defined(__BMI2__)
    return true;
#elif defined(VLK_FIXED_PROCESSOR)
    return false;
#else
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#endif
}
#else
__declspec(dllimport) int __stdcall IsProcessorFeaturePresent(unsigned long feature);

static inline bool vlk__has_avx2(void)
{
    const unsigned long avx2_instructions_available = 40;
    return IsProcessorFeaturePresent(avx2_instructions_available) != 0;
}
#endif

enum {
    VLK_AVX2_WIDTH = 32
};

/* A block full of each ASCII byte. Compilers build such a vector again after every call, or keep
 * it in a recursive frame; from a table that they cannot see into, it is a free operand. */
VLK_HIDDEN extern const char vlk__repeated[128][VLK_BLOCK];

/* Other vectors, for the same reason. */
typedef enum vlk__avx2_constant {
    /* Sets of bytes, each at the index of its low nibble. */
    VLK_AVX2_BLANKS,
    VLK_AVX2_DOUBLE_QUOTED_STOPS,
    VLK_AVX2_SINGLE_QUOTED_STOPS,
    /* Weights that join digits into twos, fours and eights. */
    VLK_AVX2_TENS,
    VLK_AVX2_HUNDREDS,
    VLK_AVX2_MYRIADS,
    VLK_AVX2_CONSTANTS
} vlk__avx2_constant;

VLK_HIDDEN extern const char vlk__avx2_constants[VLK_AVX2_CONSTANTS][VLK_AVX2_WIDTH];

VLK_AVX2_INLINE __m256i vlk__avx2_load(const char *at)
{
    return _mm256_loadu_si256((const __m256i *)(const void *)at);
}

VLK_AVX2_INLINE __m256i vlk__avx2_each(char ascii)
{
    return vlk__avx2_load(vlk__repeated[(size_t)ascii]);
}

VLK_AVX2_INLINE __m256i vlk__avx2_vector(vlk__avx2_constant name)
{
    return vlk__avx2_load(vlk__avx2_constants[name]);
}

VLK_AVX2_INLINE uint32_t vlk__avx2_top_bits(__m256i bytes)
{
    return (uint32_t)_mm256_movemask_epi8(bytes);
}

VLK_AVX2_INLINE __m256i vlk__avx2_equal(__m256i bytes, char byte)
{
    return _mm256_cmpeq_epi8(bytes, vlk__avx2_each(byte));
}

/* Each `quote`, backslash and byte below 0x20. */
VLK_AVX2_KERNEL uint64_t vlk__avx2_string_stops(const char *at, char quote)
{
    __m256i bytes = vlk__avx2_load(at);
    __m256i controls = _mm256_cmpeq_epi8(_mm256_min_epu8(bytes, vlk__avx2_each(0x1F)), bytes);
    return vlk__avx2_top_bits(_mm256_or_si256(
        controls, _mm256_or_si256(vlk__avx2_equal(bytes, quote), vlk__avx2_equal(bytes, '\\'))));
}

#endif

#endif
