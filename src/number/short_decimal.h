/* The quick way to read the numbers that fill most files: -?digits(.digits)? in at most sixteen
 * characters after the sign. Sign, size and point cannot be predicted, so nothing branches on them.
 *
 * vlk__short_double and vlk__short_int64 take any text that has 32 readable bytes on each side.
 * When they return true, `out` is what vlk__read_* gives. When they return false, `out` is
 * untouched, and the caller asks vlk__read_*. */
#ifndef VLK_NUMBER_SHORT_DECIMAL_H
#define VLK_NUMBER_SHORT_DECIMAL_H

#include "number/digit_words.h"
#include "number/ieee.h"
#include "number/number.h"
#include "scan/lanes.h"

enum {
    VLK_SHORT_NUMBER_SIZE = 16
};

/* A window is the sixteen bytes that end where the number ends, each with '0' taken off.
 *
 * vlk__window_load    the window, with all but its last `count` bytes cleared
 * vlk__window_keep    the same of a window that is loaded already
 * vlk__window_points  a bit for each '.', the first byte lowest
 * vlk__window_blend   the last `count` bytes of one window, and the rest of another
 * vlk__window_close   keeps the last `count` bytes, and moves those before them up over one byte
 * vlk__window_strays  not 0 if any byte is not a digit
 * vlk__window_value   the sixteen digits as an integer
 * vlk__window_real    the same as the nearest double */

/* Sixteen bytes, of which the last `count` are all ones and the others 0. A `count` of up to 24
 * goes on into the eight bytes before them. */
VLK_INLINE const char *vlk__window_mask(size_t count)
{
    static const uint64_t masks[] = {0, 0, 0, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    return (const char *)masks + 8 + count;
}

#if defined(VLK_SSE2)

typedef __m128i vlk__window;

VLK_INLINE vlk__window vlk__window_keep(vlk__window window, size_t count)
{
    return _mm_and_si128(window, vlk__lanes_load(vlk__window_mask(count)));
}

VLK_INLINE vlk__window vlk__window_load(const char *end, size_t count)
{
    return vlk__window_keep(_mm_xor_si128(vlk__lanes_load(end - 16), _mm_set1_epi8('0')), count);
}

VLK_INLINE uint32_t vlk__window_points(vlk__window window)
{
    return vlk__lanes_bits(vlk__lanes_equal(window, '.' ^ '0'));
}

VLK_INLINE vlk__window vlk__window_blend(vlk__window last, vlk__window rest, size_t count)
{
    __m128i kept = vlk__lanes_load(vlk__window_mask(count));
    return _mm_or_si128(_mm_and_si128(kept, last), _mm_andnot_si128(kept, rest));
}

VLK_INLINE vlk__window vlk__window_close(vlk__window window, size_t count)
{
    return vlk__window_blend(window, _mm_slli_si128(window, 1), count);
}

VLK_INLINE uint32_t vlk__window_strays(vlk__window window)
{
    return vlk__lanes_bits(_mm_adds_epu8(window, _mm_set1_epi8(0x80 - 10)));
}

/* The first eight digits and the last eight, as two 32-bit lanes. */
VLK_INLINE __m128i vlk__window_halves(vlk__window window)
{
    __m128i tens = _mm_set1_epi16(1 + (10 << 8));
#if defined(__GNUC__) && !defined(__clang__)
    __asm__("" : "+x"(tens)); /* or GCC turns one multiplication into four shifts and sums */
#endif
    __m128i twos = _mm_srli_epi16(_mm_mullo_epi16(window, tens), 8);
    __m128i fours = _mm_madd_epi16(twos, _mm_set1_epi32(100 + (1 << 16)));
    return _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(10000 + (1 << 16)));
}

VLK_INLINE int64_t vlk__window_value(vlk__window window)
{
    __m128i lanes = vlk__window_halves(window);
    uint64_t halves;
    memcpy(&halves, &lanes, sizeof halves);
    return (int64_t)((halves & UINT32_MAX) * 100000000 + (halves >> 32));
}

VLK_INLINE double vlk__window_real(vlk__window window)
{
    /* The product is exact: 10^8 has only 19 bits that are not trailing zeros. */
    __m128d halves = _mm_cvtepi32_pd(vlk__window_halves(window));
    return _mm_cvtsd_f64(halves) * 1e8 + _mm_cvtsd_f64(_mm_unpackhi_pd(halves, halves));
}

#else

typedef struct vlk__window {
    uint64_t first, second;
} vlk__window;

VLK_INLINE vlk__window vlk__window_kept(size_t count)
{
    const char *mask = vlk__window_mask(count);
    return (vlk__window){vlk__word_load(mask), vlk__word_load(mask + 8)};
}

VLK_INLINE vlk__window vlk__window_keep(vlk__window window, size_t count)
{
    vlk__window kept = vlk__window_kept(count);
    return (vlk__window){window.first & kept.first, window.second & kept.second};
}

VLK_INLINE vlk__window vlk__window_load(const char *end, size_t count)
{
    return vlk__window_keep((vlk__window){vlk__load_digits(end - 16), vlk__load_digits(end - 8)},
                            count);
}

VLK_INLINE uint32_t vlk__window_points(vlk__window window)
{
    return vlk__word_bits(vlk__word_equal(window.first, '.' ^ '0')) |
           vlk__word_bits(vlk__word_equal(window.second, '.' ^ '0')) << 8;
}

VLK_INLINE vlk__window vlk__window_blend(vlk__window last, vlk__window rest, size_t count)
{
    vlk__window kept = vlk__window_kept(count);
    return (vlk__window){(last.first & kept.first) | (rest.first & ~kept.first),
                         (last.second & kept.second) | (rest.second & ~kept.second)};
}

VLK_INLINE vlk__window vlk__window_close(vlk__window window, size_t count)
{
    vlk__window moved = {window.first << 8, window.second << 8 | window.first >> 56};
    return vlk__window_blend(window, moved, count);
}

VLK_INLINE uint32_t vlk__window_strays(vlk__window window)
{
    return !(vlk__all_digits(window.first) && vlk__all_digits(window.second));
}

VLK_INLINE int64_t vlk__window_value(vlk__window window)
{
    return (int64_t)vlk__join_digits(window.first) * 100000000 + vlk__join_digits(window.second);
}

VLK_INLINE double vlk__window_real(vlk__window window)
{
    return (double)vlk__window_value(window);
}

#endif

/* For text that is known to be one to eight digits. */
VLK_INLINE int32_t vlk__small_integer(const char *text, size_t size)
{
    if (VLK_LIKELY(size <= 4))
        return (int32_t)vlk__join_four_digits((uint32_t)vlk__load_digits(text) << (32 - 8 * size));
    return (int32_t)vlk__join_digits(vlk__load_digits(text) << (64 - 8 * size));
}

VLK_INLINE bool vlk__short_int64(const char *text, size_t size, int64_t *out)
{
    size_t negative = text[0] == '-';
    size_t count = size - negative;
    if (VLK_UNLIKELY(count - 1 >= VLK_SHORT_NUMBER_SIZE))
        return false;
    vlk__window window = vlk__window_load(text + size, count);
    if (VLK_UNLIKELY(vlk__window_strays(window)))
        return false;
    *out = (vlk__window_value(window) ^ -(int64_t)negative) + (int64_t)negative;
    return true;
}

/* With a point there are at most fifteen digits, which convert exactly, and only the division
 * rounds. Without one, only the conversion does. */
VLK_INLINE bool vlk__window_double(vlk__window closed, size_t decimals, size_t negative,
                                   vlk_text text, double *out)
{
#if VLK_EXACT_DOUBLES
    /* By the number of digits after the point, with 16 for no point, and then by the sign. */
    static const double divisors[17][2] = {
        {1e0, -1e0},   {1e1, -1e1},   {1e2, -1e2},   {1e3, -1e3},   {1e4, -1e4},   {1e5, -1e5},
        {1e6, -1e6},   {1e7, -1e7},   {1e8, -1e8},   {1e9, -1e9},   {1e10, -1e10}, {1e11, -1e11},
        {1e12, -1e12}, {1e13, -1e13}, {1e14, -1e14}, {1e15, -1e15}, {1e0, -1e0}};

    (void)text;
    *out = vlk__divide(vlk__window_real(closed), divisors[decimals][negative]);
    return true;
#else
    (void)closed, (void)decimals, (void)negative;
    return vlk__read_double(text, out) == VLK_OK;
#endif
}

/* For text that is known to be such a number, and to end in a point and digits of this size. */
VLK_INLINE bool vlk__known_double(const char *text, size_t size, size_t fraction, double *out)
{
    static const uint8_t decimals_of[16] = {16, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14};
    size_t negative = text[0] == '-';
    size_t decimals = decimals_of[fraction];
    vlk__window window =
        vlk__window_close(vlk__window_load(text + size, size - negative), decimals);
    return vlk__window_double(window, decimals, negative, (vlk_text){text, size}, out);
}

VLK_INLINE bool vlk__short_double(const char *text, size_t size, double *out)
{
    size_t negative = text[0] == '-';
    size_t count = size - negative;
    if (VLK_UNLIKELY(count - 1 >= VLK_SHORT_NUMBER_SIZE))
        return false;
    vlk__window window = vlk__window_load(text + size, count);
    size_t decimals = vlk__lowest_bit(vlk__window_points(window) | UINT32_C(1) << 31) ^ 15;
    window = vlk__window_close(window, decimals);
    /* A second point is still there, as a stray. The first needs a digit on each side. */
    if (VLK_UNLIKELY(vlk__window_strays(window)))
        return false;
    if (VLK_UNLIKELY(decimals * (decimals - (count - 1)) == 0))
        return false;
    return vlk__window_double(window, decimals, negative, (vlk_text){text, size}, out);
}

/* Rounding twice goes wrong only if the double lands exactly halfway between two floats. */
VLK_INLINE bool vlk__narrow_short(double number, float *out)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    const uint32_t half = UINT32_C(1) << (DBL_MANT_DIG - FLT_MANT_DIG - 1);
    if (VLK_UNLIKELY((bits & (2 * half - 1)) == half))
        return false;
    *out = (float)number;
    return true;
}

#endif
