/* The scanner for every x86 processor with SSE2. */
#include "scan/prescan.h"
#include "scan/runs.h"

#if defined(VLK_SSE2)

typedef struct sse2_summary {
    vlk__block block;
    __m128i lowest; /* of the bytes that are not allowed blanks */
    __m128i all;
} sse2_summary;

VLK_INLINE void sse2_copy_lanes(sse2_summary *sum, const char *from, char *to, int offset,
                                bool allow_cr)
{
    __m128i bytes = vlk__lanes_load(from + offset);
    _mm_storeu_si128((__m128i *)(void *)(to + offset), bytes);
    __m128i newlines = vlk__lanes_equal(bytes, '\n');
    __m128i blanks = _mm_or_si128(newlines, vlk__lanes_equal(bytes, '\t'));
    sum->block.newlines |= (uint64_t)vlk__lanes_bits(newlines) << offset;
    if (allow_cr) {
        __m128i returns = vlk__lanes_equal(bytes, '\r');
        sum->block.returns |= (uint64_t)vlk__lanes_bits(returns) << offset;
        blanks = _mm_or_si128(blanks, returns);
    }
    sum->lowest = _mm_min_epu8(sum->lowest, _mm_or_si128(bytes, blanks));
    sum->all = _mm_or_si128(sum->all, bytes);
}

VLK_KERNEL vlk__block sse2_copy(const char *from, char *to, bool allow_cr)
{
    sse2_summary sum = {.lowest = _mm_set1_epi8(-1), .all = _mm_setzero_si128()};
    sse2_copy_lanes(&sum, from, to, 0, allow_cr);
    sse2_copy_lanes(&sum, from, to, VLK_LANES, allow_cr);
    sse2_copy_lanes(&sum, from, to, 2 * VLK_LANES, allow_cr);
    sse2_copy_lanes(&sum, from, to, 3 * VLK_LANES, allow_cr);
    sum.block.newline_count = vlk__count_bits(sum.block.newlines);
    sum.block.controls = vlk__lanes_bits(vlk__lanes_within(sum.lowest, 0, 0x1F));
    sum.block.non_ascii = (uint32_t)_mm_movemask_epi8(sum.all);
    return sum.block;
}

/* Not 0 for each byte that is above `byte`. */
VLK_INLINE __m128i sse2_above(__m128i bytes, uint8_t byte)
{
    return _mm_subs_epu8(bytes, _mm_set1_epi8((char)byte));
}

/* Marks the bytes from 0x80 to just under `limit`. */
VLK_INLINE __m128i sse2_high_below(__m128i bytes, uint8_t limit)
{
    return _mm_cmpgt_epi8(_mm_set1_epi8((char)limit), bytes);
}

/* Not 0 for each byte that follows a lead with which it would spell an overlong form, a surrogate,
 * or a code past U+10FFFF. */
VLK_INLINE __m128i sse2_out_of_range(__m128i before, __m128i bytes)
{
    __m128i never =
        _mm_or_si128(sse2_above(before, 0xF4),
                     vlk__lanes_equal(_mm_or_si128(before, _mm_set1_epi8(1)), (char)0xC1));
    /* The lead must not be E0 below A0 nor ED from there on; not F0 below 90, nor F4 from there. */
    __m128i of_three = _mm_xor_si128(
        before, _mm_andnot_si128(sse2_high_below(bytes, 0xA0), _mm_set1_epi8(0xE0 ^ 0xED)));
    __m128i of_four = _mm_xor_si128(
        before, _mm_andnot_si128(sse2_high_below(bytes, 0x90), _mm_set1_epi8(0xF0 ^ 0xF4)));
    return _mm_or_si128(never, _mm_or_si128(vlk__lanes_equal(of_three, (char)0xE0),
                                            vlk__lanes_equal(of_four, (char)0xF0)));
}

/* SSE2 cannot look bytes up in a vector, so this makes the rules' comparisons one by one. */
VLK_KERNEL vlk__utf8_block sse2_utf8(const char *block)
{
    const __m128i zero = _mm_setzero_si128();
    __m128i faults = zero;
    __m128i counts = zero;
    for (const char *at = block; at < block + VLK_BLOCK; at += VLK_LANES) {
        __m128i bytes = vlk__lanes_load(at);
        __m128i before = vlk__lanes_load(at - 1);
        __m128i continues = sse2_high_below(bytes, 0xC0);
        __m128i called_for = _mm_or_si128(sse2_above(before, 0xBF),
                                          _mm_or_si128(sse2_above(vlk__lanes_load(at - 2), 0xDF),
                                                       sse2_above(vlk__lanes_load(at - 3), 0xEF)));
        faults = _mm_or_si128(faults, _mm_xor_si128(continues, _mm_cmpgt_epi8(called_for, zero)));
        faults = _mm_or_si128(faults, sse2_out_of_range(before, bytes));
        counts = _mm_sub_epi8(counts, continues);
    }
    __m128i halves = _mm_sad_epu8(counts, zero);
    return (vlk__utf8_block){vlk__lanes_bits(_mm_cmpeq_epi8(faults, zero)) ^ 0xFFFF,
                             (uint32_t)(_mm_cvtsi128_si32(halves) + _mm_extract_epi16(halves, 4))};
}

VLK_KERNEL uint64_t sse2_stops(const char *at, char quote)
{
    return vlk__stops_in_lanes(at, quote) | vlk__stops_in_lanes(at + VLK_LANES, quote) << VLK_LANES;
}

static void sse2_prescan(vlk__prescan *prescan, size_t most)
{
    vlk__prescan_with(prescan, most, sse2_copy, sse2_utf8);
}

static const char *sse2_find_string_stop(const char *at, char quote)
{
    return vlk__find_string_stop_with(at, quote, sse2_stops, (size_t)2 * VLK_LANES);
}

static size_t sse2_find_escape(const char *text, size_t size, char quote)
{
    return vlk__find_escape_by_lanes(text, size, quote);
}

static bool sse2_is_utf8(const char *text, size_t size)
{
    return vlk__is_utf8_with(text, size, sse2_utf8);
}

const vlk__scanner *vlk__sse2_scanner(void)
{
    static const vlk__scanner scanner = {"sse2",           VLK_VECTORS_BASIC,
                                         sse2_prescan,     sse2_find_string_stop,
                                         sse2_find_escape, sse2_is_utf8};
    return &scanner;
}

#else

const vlk__scanner *vlk__sse2_scanner(void)
{
    return NULL;
}

#endif
