/* Tests on sixteen bytes at once, for scanning one short token without a call. These use the
 * vectors that every processor of the target has, so nothing is chosen at run time. */
#ifndef VLK_SCAN_LANES_H
#define VLK_SCAN_LANES_H

#include "base/compiler.h"
#include "scan/words.h"

enum {
    VLK_LANES = 16
};

/* vlk__lanes_load    sixteen bytes from anywhere
 * vlk__lanes_equal   marks the lanes that hold `byte`
 * vlk__lanes_alike   marks those that hold the same in both
 * vlk__lanes_within  marks those from `low` to `high`, both below 0x7F
 * vlk__lanes_or      marks those marked in either
 * vlk__lanes_bits    the marks as bits, the first lane lowest */

#if !defined(VLK_PORTABLE) && (defined(__SSE2__) || defined(_M_X64))
#define VLK_SSE2 1
#include <emmintrin.h>

typedef __m128i vlk__lanes;

VLK_INLINE vlk__lanes vlk__lanes_load(const char *at)
{
    return _mm_loadu_si128((const __m128i *)(const void *)at);
}

VLK_INLINE vlk__lanes vlk__lanes_equal(vlk__lanes lanes, char byte)
{
    return _mm_cmpeq_epi8(lanes, _mm_set1_epi8(byte));
}

VLK_INLINE vlk__lanes vlk__lanes_alike(vlk__lanes a, vlk__lanes b)
{
    return _mm_cmpeq_epi8(a, b);
}

VLK_INLINE vlk__lanes vlk__lanes_within(vlk__lanes lanes, char low, char high)
{
    /* Slides the range to the top of the signed bytes, where one comparison finds it. */
    vlk__lanes slid = _mm_add_epi8(lanes, _mm_set1_epi8((char)(127 - high)));
    return _mm_cmpgt_epi8(slid, _mm_set1_epi8((char)(126 - (high - low))));
}

VLK_INLINE vlk__lanes vlk__lanes_or(vlk__lanes a, vlk__lanes b)
{
    return _mm_or_si128(a, b);
}

VLK_INLINE uint32_t vlk__lanes_bits(vlk__lanes marks)
{
    return (uint32_t)_mm_movemask_epi8(marks);
}

#elif !defined(VLK_PORTABLE) && (defined(__AARCH64EL__) || defined(_M_ARM64))
#define VLK_NEON 1
#include <arm_neon.h>

typedef uint8x16_t vlk__lanes;

VLK_INLINE vlk__lanes vlk__lanes_load(const char *at)
{
    return vld1q_u8((const uint8_t *)at);
}

VLK_INLINE vlk__lanes vlk__lanes_equal(vlk__lanes lanes, char byte)
{
    return vceqq_u8(lanes, vdupq_n_u8((uint8_t)byte));
}

VLK_INLINE vlk__lanes vlk__lanes_alike(vlk__lanes a, vlk__lanes b)
{
    return vceqq_u8(a, b);
}

VLK_INLINE vlk__lanes vlk__lanes_within(vlk__lanes lanes, char low, char high)
{
    return vcleq_u8(vsubq_u8(lanes, vdupq_n_u8((uint8_t)low)), vdupq_n_u8((uint8_t)(high - low)));
}

VLK_INLINE vlk__lanes vlk__lanes_or(vlk__lanes a, vlk__lanes b)
{
    return vorrq_u8(a, b);
}

/* NEON cannot gather a bit from each lane. This leaves each mark the bit it has among eight, so
 * that adding neighbours gathers them. */
VLK_INLINE vlk__lanes vlk__lanes_weigh(vlk__lanes marks)
{
    return vandq_u8(marks, vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201))));
}

VLK_INLINE uint32_t vlk__lanes_bits(vlk__lanes marks)
{
    vlk__lanes sums = vlk__lanes_weigh(marks);
    sums = vpaddq_u8(sums, sums);
    sums = vpaddq_u8(sums, sums);
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u16(vreinterpretq_u16_u8(sums), 0);
}

#else

typedef struct vlk__lanes {
    uint64_t first, second;
} vlk__lanes;

VLK_INLINE vlk__lanes vlk__lanes_load(const char *at)
{
    return (vlk__lanes){vlk__word_load(at), vlk__word_load(at + VLK_WORD)};
}

VLK_INLINE vlk__lanes vlk__lanes_equal(vlk__lanes lanes, char byte)
{
    return (vlk__lanes){vlk__word_equal(lanes.first, byte), vlk__word_equal(lanes.second, byte)};
}

VLK_INLINE vlk__lanes vlk__lanes_alike(vlk__lanes a, vlk__lanes b)
{
    return vlk__lanes_equal((vlk__lanes){a.first ^ b.first, a.second ^ b.second}, 0);
}

VLK_INLINE vlk__lanes vlk__lanes_within(vlk__lanes lanes, char low, char high)
{
    return (vlk__lanes){
        vlk__word_below(lanes.first, high + 1) & ~vlk__word_below(lanes.first, low),
        vlk__word_below(lanes.second, high + 1) & ~vlk__word_below(lanes.second, low),
    };
}

VLK_INLINE vlk__lanes vlk__lanes_or(vlk__lanes a, vlk__lanes b)
{
    return (vlk__lanes){a.first | b.first, a.second | b.second};
}

VLK_INLINE uint32_t vlk__lanes_bits(vlk__lanes marks)
{
    return vlk__word_bits(marks.first) | vlk__word_bits(marks.second) << VLK_WORD;
}

#endif

#endif
