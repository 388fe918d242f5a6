/* Tests on sixteen bytes at once, for scanning one short token without a call. These use the
 * vectors that every processor of the target has, so nothing is chosen at run time. */
#ifndef VLK_SCAN_LANES_H
#define VLK_SCAN_LANES_H

#include "base/compiler.h"

#include <string.h>

enum {
    VLK_LANES = 16
};

/* vlk__lanes_load    sixteen bytes from anywhere
 * vlk__lanes_equal   marks the lanes that hold `byte`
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

#else

typedef struct vlk__lanes {
    uint8_t byte[VLK_LANES];
} vlk__lanes;

VLK_INLINE vlk__lanes vlk__lanes_load(const char *at)
{
    vlk__lanes lanes;
    memcpy(lanes.byte, at, VLK_LANES);
    return lanes;
}

VLK_INLINE vlk__lanes vlk__lanes_within(vlk__lanes lanes, char low, char high)
{
    for (int i = 0; i < VLK_LANES; i++)
        lanes.byte[i] = lanes.byte[i] >= (uint8_t)low && lanes.byte[i] <= (uint8_t)high;
    return lanes;
}

VLK_INLINE vlk__lanes vlk__lanes_equal(vlk__lanes lanes, char byte)
{
    return vlk__lanes_within(lanes, byte, byte);
}

VLK_INLINE vlk__lanes vlk__lanes_or(vlk__lanes a, vlk__lanes b)
{
    for (int i = 0; i < VLK_LANES; i++)
        a.byte[i] |= b.byte[i];
    return a;
}

VLK_INLINE uint32_t vlk__lanes_bits(vlk__lanes marks)
{
    uint32_t bits = 0;
    for (int i = 0; i < VLK_LANES; i++)
        bits |= (uint32_t)marks.byte[i] << i;
    return bits;
}

#endif

#endif
