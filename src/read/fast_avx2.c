/* The fast path for x86 processors with AVX2, which also reads the digits of most numbers. */
#include "read/fast_path.h"
#include "scan/avx2.h"

#if defined(VLK_AVX2)

/* The loop is short of turns to load, so its usual vectors stay in registers. */
typedef struct avx2_constants {
    __m256i blanks, stops, zeros, colons, digit_lift;
    __m128i tens, hundreds, myriads;
} avx2_constants;

VLK_INLINE const avx2_constants *avx2_of(const void *constants)
{
    return constants;
}

VLK_AVX2_INLINE __m256i avx2_held(__m256i vector)
{
    VLK_VECTOR_BARRIER(vector);
    return vector;
}

VLK_AVX2_INLINE __m128i avx2_held_half(vlk__avx2_constant name)
{
    return _mm256_castsi256_si128(avx2_held(vlk__avx2_vector(name)));
}

/* Compilers repeat a plain load for each use of the bytes, and this one they leave alone. */
VLK_AVX2_INLINE uint32_t avx2_members(const char *at, __m256i set)
{
    __m256i bytes = _mm256_lddqu_si256((const __m256i *)(const void *)at);
    return vlk__avx2_top_bits(_mm256_cmpeq_epi8(_mm256_shuffle_epi8(set, bytes), bytes));
}

VLK_AVX2_KERNEL size_t avx2_first_of(uint64_t mask)
{
#if defined(__x86_64__) || defined(_M_X64)
    return (size_t)_tzcnt_u64(mask);
#else
    return vlk__lowest_bit64(mask | UINT64_C(1) << 63);
#endif
}

VLK_AVX2_KERNEL uint32_t avx2_blanks(const void *constants, const char *at)
{
    return avx2_members(at, avx2_of(constants)->blanks);
}

/* A colon and an LF differ only in the bits of '0'. So does an asterisk, which stops a Key early.
 */
VLK_AVX2_KERNEL size_t avx2_find_colon(const void *constants, const char *at)
{
    __m256i folded = _mm256_or_si256(vlk__avx2_load(at), avx2_of(constants)->zeros);
    return _tzcnt_u32(vlk__avx2_top_bits(_mm256_cmpeq_epi8(folded, avx2_of(constants)->colons)));
}

VLK_AVX2_KERNEL uint64_t avx2_stops_after(const void *constants, const char *at, size_t skip,
                                          char quote)
{
    __m256i set =
        quote == '"' ? avx2_of(constants)->stops : vlk__avx2_vector(VLK_AVX2_SINGLE_QUOTED_STOPS);
    return (avx2_members(at, set) | (uint64_t)avx2_members(at + VLK_WINDOW, set) << VLK_WINDOW) >>
           skip;
}

VLK_AVX2_KERNEL uint32_t avx2_non_digits(const void *constants, const char *at)
{
    __m256i values = _mm256_xor_si256(vlk__avx2_load(at), avx2_of(constants)->zeros);
    return vlk__avx2_top_bits(_mm256_adds_epu8(values, avx2_of(constants)->digit_lift));
}

/* Sixteen digits as two 32-bit numbers of eight. */
VLK_AVX2_INLINE __m128i avx2_join_digits(const void *constants, __m128i digits)
{
    __m128i twos = _mm_maddubs_epi16(digits, avx2_of(constants)->tens);
    __m128i fours = _mm_madd_epi16(twos, avx2_of(constants)->hundreds);
    return _mm_madd_epi16(_mm_packs_epi32(fours, fours), avx2_of(constants)->myriads);
}

/* From `size` on, the picks that line a text up with the last lane. A negative pick gives 0. */
static const int8_t avx2_ramp[2 * VLK_LANES + 1] = {
    -17, -16, -15, -14, -13, -12, -11, -10, -9, -8, -7, -6, -5, -4, -3, -2, -1,
    0,   1,   2,   3,   4,   5,   6,   7,   8,  9,  10, 11, 12, 13, 14, 15};

VLK_AVX2_KERNEL uint32_t avx2_small_integer(const void *constants, const char *at, size_t size)
{
    __m128i values =
        _mm_xor_si128(vlk__lanes_load(at), _mm256_castsi256_si128(avx2_of(constants)->zeros));
    __m128i picks = vlk__lanes_load((const char *)avx2_ramp + 1 + VLK_SMALL_INTEGER_DIGITS + size);
    return (uint32_t)_mm_cvtsi128_si32(
        avx2_join_digits(constants, _mm_shuffle_epi8(values, picks)));
}

VLK_AVX2_KERNEL uint64_t avx2_digits(const void *constants, const char *at, size_t size,
                                     size_t fraction)
{
    /* The digits before a point are picked a byte early, to close the gap. From the number of
     * digits after the point on, this has a 1 for each of those; from 31 on, for all. */
    static const uint64_t after_point[6] = {
        0, 0, VLK_EACH_BYTE(1), VLK_EACH_BYTE(1), VLK_EACH_BYTE(1), VLK_EACH_BYTE(1)};
    __m128i picks = _mm_add_epi8(vlk__lanes_load((const char *)avx2_ramp + size),
                                 vlk__lanes_load((const char *)after_point + (fraction - 1) % 32));
    /* A minus sign becomes a leading zero. */
    __m128i values =
        _mm_subs_epu8(vlk__lanes_load(at), _mm256_castsi256_si128(avx2_of(constants)->zeros));
    __m128i eights = avx2_join_digits(constants, _mm_shuffle_epi8(values, picks));
    uint64_t halves;
    memcpy(&halves, &eights, sizeof halves);
    return (halves & UINT32_MAX) * 100000000 + (halves >> 32);
}

/* One kernel that is called and not inlined would be enough to put the constants in memory. */
VLK_AVX2_TARGET VLK_INLINES_ALL_CALLS vlk__place vlk__avx2_fast_path(vlk__parser *p, vlk__place c)
{
    static const vlk__token_kernels kernels = {
        avx2_blanks,   avx2_non_digits,    avx2_find_colon, avx2_stops_after,
        avx2_first_of, avx2_small_integer, avx2_digits};
    const avx2_constants constants = {avx2_held(vlk__avx2_vector(VLK_AVX2_BLANKS)),
                                      avx2_held(vlk__avx2_vector(VLK_AVX2_DOUBLE_QUOTED_STOPS)),
                                      avx2_held(vlk__avx2_each('0')),
                                      avx2_held(vlk__avx2_each(':')),
                                      avx2_held(vlk__avx2_each(0x80 - 10)),
                                      avx2_held_half(VLK_AVX2_TENS),
                                      avx2_held_half(VLK_AVX2_HUNDREDS),
                                      avx2_held_half(VLK_AVX2_MYRIADS)};
    return vlk__fast_path_with(p, c, &kernels, &constants);
}

#endif
