/* The scanner for every x86 processor with SSE2. */
#include "scan/runs.h"
#include "scan/survey.h"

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

VLK_KERNEL uint64_t sse2_stops(const char *at, char quote)
{
    return vlk__stops_in_lanes(at, quote) | vlk__stops_in_lanes(at + VLK_LANES, quote) << VLK_LANES;
}

static bool sse2_survey(const char *from, char *to, size_t size, uint64_t *newlines,
                        vlk__mark *marks)
{
    return vlk__survey_with(from, to, size, newlines, marks, sse2_copy, vlk__plain_utf8);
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
    return vlk__is_utf8_with(text, size, vlk__plain_utf8);
}

const vlk__scanner *vlk__sse2_scanner(void)
{
    static const vlk__scanner scanner = {"sse2", sse2_survey, sse2_find_string_stop,
                                         sse2_find_escape, sse2_is_utf8};
    return &scanner;
}

#else

const vlk__scanner *vlk__sse2_scanner(void)
{
    return NULL;
}

#endif
