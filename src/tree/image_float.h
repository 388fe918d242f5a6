/* Reading a stored float as a double. It must give the double that its shortest text does: 0.1f
 * gives 0.1, not 0.100000001490116. Most floats need not be printed for that.
 *
 * They are rounded to a decimal grid so coarse that at most one of its points reads as the float.
 * If the nearest does, it is the shortest text, and one division of exact doubles reads it. */
#ifndef VLK_TREE_IMAGE_FLOAT_H
#define VLK_TREE_IMAGE_FLOAT_H

#include "number/ieee.h"
#include "scan/lanes.h"
#include "tree/image_format.h"

/* The points of the grid in one unit, by the float's top byte. The grid is as fine as it may be for
 * the two exponents that share the byte, which is always enough for six digits. */
VLK_INLINE double vlk__decimal_grid(const uint8_t *at)
{
/* Every finite float rounds to 0 on this one, which is right for none but 0 itself. */
#define NO_GRID_2 1e-60, 1e-60
#define NO_GRID_12 NO_GRID_2, NO_GRID_2, NO_GRID_2, NO_GRID_2, NO_GRID_2, NO_GRID_2
#define GRIDS_OF_ONE_SIGN                                                                          \
    NO_GRID_12, NO_GRID_12, NO_GRID_12, NO_GRID_2, 1e21, 1e21, 1e20, 1e20, 1e19, 1e18, 1e18, 1e17, \
        1e17, 1e16, 1e15, 1e15, 1e14, 1e14, 1e13, 1e12, 1e12, 1e11, 1e11, 1e10, 1e9, 1e9, 1e8,     \
        1e8, 1e7, 1e6, 1e6, 1e5, 1e5, 1e4, 1e3, 1e3, 1e2, 1e2, 1e1, 1e0, 1e0, NO_GRID_12,          \
        NO_GRID_12, NO_GRID_12, NO_GRID_12, NO_GRID_2, NO_GRID_2, 1e-60
    static const double grids[] = {GRIDS_OF_ONE_SIGN, GRIDS_OF_ONE_SIGN};
    _Static_assert(VLK_COUNT_OF(grids) == UINT8_MAX + 1, "one for each top byte");
    return grids[at[3]];
}

/* Flags such as -ffast-math and -fassociative-math let a compiler cancel or reorder the steps
 * below, and some of them set no macro. So each step's result passes through this, after which the
 * compiler knows nothing about it. MSVC's /fp:fast does set a macro, and turns the steps off. */
#if defined(__GNUC__) && defined(__SSE2_MATH__)
#define VLK_HIDE_VALUE(variable) __asm__("" : "+x"(variable))
#elif defined(__GNUC__) && defined(__aarch64__)
#define VLK_HIDE_VALUE(variable) __asm__("" : "+w"(variable))
#elif defined(__GNUC__)
#define VLK_HIDE_VALUE(variable) ((variable) = *(volatile __typeof__(variable) *)&(variable))
#else
#define VLK_HIDE_VALUE(variable) ((void)0)
#endif

_Static_assert(sizeof 1.0 == sizeof(double),
               "Valkor cannot be built with -fsingle-precision-constant");

/* Adding this and subtracting it again rounds to an integer. */
#define VLK_DROPS_FRACTION 0x1.8p52

VLK_INLINE float vlk__stored_float(const uint8_t *at)
{
    float number;
    memcpy(&number, &(uint32_t){vlk__le32(at)}, sizeof number);
    return number;
}

/* Returns whether the grid had the answer. */
VLK_INLINE bool vlk__widen_on_grid(const uint8_t *at, double *wide)
{
    double grid = vlk__decimal_grid(at);
    double number = vlk__stored_float(at) * grid + VLK_DROPS_FRACTION;
    VLK_HIDE_VALUE(number);
    number -= VLK_DROPS_FRACTION;
    VLK_HIDE_VALUE(number);
    VLK_HIDE_VALUE(grid);
    number /= grid;
    VLK_HIDE_VALUE(number);
    *wide = number;
    uint32_t bits;
    memcpy(&bits, &(float){(float)*wide}, sizeof bits);
    return VLK_EXACT_DOUBLES && bits == vlk__le32(at);
}

#if defined(VLK_SSE2) && VLK_EXACT_DOUBLES
VLK_INLINE __m128d vlk__round_two_to_grid(const uint8_t *at, __m128 floats)
{
    __m128d grids = _mm_set_pd(vlk__decimal_grid(at + 4), vlk__decimal_grid(at));
    __m128d shift = _mm_set1_pd(VLK_DROPS_FRACTION);
    __m128d numbers = _mm_add_pd(_mm_mul_pd(_mm_cvtps_pd(floats), grids), shift);
    VLK_HIDE_VALUE(numbers);
    numbers = _mm_sub_pd(numbers, shift);
    VLK_HIDE_VALUE(numbers);
    VLK_HIDE_VALUE(grids);
    numbers = _mm_div_pd(numbers, grids);
    VLK_HIDE_VALUE(numbers);
    return numbers;
}

/* The same for two to four floats, as the first two and the last two. */
VLK_INLINE bool vlk__widen_few_on_grid(const uint8_t *at, size_t count, double *out)
{
    const uint8_t *end = at + 4 * count - 8;
    __m128 head = _mm_castsi128_ps(_mm_loadl_epi64((const void *)at));
    __m128 tail = _mm_castsi128_ps(_mm_loadl_epi64((const void *)end));
    __m128d first = vlk__round_two_to_grid(at, head);
    __m128d last = vlk__round_two_to_grid(end, tail);
    _mm_storeu_pd(out, first);
    _mm_storeu_pd(out + count - 2, last);
    __m128 again = _mm_movelh_ps(_mm_cvtpd_ps(first), _mm_cvtpd_ps(last));
    __m128i same =
        _mm_cmpeq_epi32(_mm_castps_si128(again), _mm_castps_si128(_mm_movelh_ps(head, tail)));
    return _mm_movemask_epi8(same) == 0xFFFF;
}
#else
VLK_INLINE bool vlk__widen_few_on_grid(const uint8_t *at, size_t count, double *out)
{
    bool all = true;
    for (size_t i = 0; i < count; i++)
        all &= vlk__widen_on_grid(at + 4 * i, out + i);
    return all;
}
#endif

#endif
