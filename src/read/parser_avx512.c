/* The containers' loops, for x86 processors with AVX-512, where a whole row is one vector. */
#include "read/avx2_shortcuts.h"
#include "read/containers.h"
#include "read/row.h"
#include "scan/avx512.h"

#if defined(VLK_AVX512)

/* Two blocks at once, as a wrong guess at a string's length costs more than looking at both. */
VLK_AVX512_TARGET VLK_KERNEL size_t avx512_string_size(const vlk__parser *p, const char *from,
                                                       size_t skip, char quote)
{
    for (size_t i = 1; i < 4; i++)
        VLK_PREFETCH_BEYOND(from, VLK_READ_AHEAD + i * VLK_BLOCK);
    uint64_t first = vlk__avx512_string_stops(_mm512_loadu_si512(from), quote) & UINT64_MAX << skip;
    uint64_t second = vlk__avx512_string_stops(_mm512_loadu_si512(from + VLK_BLOCK), quote);
    if (VLK_LIKELY(first | second))
        return _tzcnt_u64(first) - skip + (_tzcnt_u64(second) & (0 - (uint64_t)(first == 0)));
    return (size_t)(p->doc->scanner->find_string_stop(from + 2 * (size_t)VLK_BLOCK, quote) - from) -
           skip;
}

/* ---- Rows ---- */

/* A bit for each number's first byte, for the byte after its whole part, and after all of it. */
typedef struct row_marks {
    uint64_t starts, whole_ends, ends;
    size_t closer;
} row_marks;

/* Checks the spelling of every number at once, in the way of vlk__measure_number. */
VLK_AVX512_INLINE bool mark_row(__m512i bytes, bool quoted, row_marks *marks)
{
    uint64_t closers = vlk__avx512_equal(bytes, ']');
    uint64_t commas = vlk__avx512_equal(bytes, ',') & (closers - 1) & ~closers;
    uint64_t digits = vlk__avx512_below(_mm512_sub_epi8(bytes, vlk__avx512_each('0')), 10);
    uint64_t points = vlk__avx512_equal(bytes, '.');
    marks->closer = _tzcnt_u64(closers);
    marks->starts = (commas << 2 | 2) << quoted;
    marks->ends = (commas | _blsi_u64(closers)) >> quoted;

    uint64_t wholes = marks->starts + (marks->starts & vlk__avx512_equal(bytes, '-'));
    marks->whole_ends = (digits + wholes) & ~digits;
    uint64_t fractions = (marks->whole_ends & points) << 1;
    uint64_t ends = ((digits + fractions) & ~digits) | (marks->whole_ends & ~points);
    uint64_t faults = ((wholes | fractions) & ~digits) | (ends ^ marks->ends) |
                      (commas << 1 & ~vlk__avx512_equal(bytes, ' '));
    if (quoted)
        faults |= (marks->starts >> 1 | marks->ends) & ~vlk__avx512_equal(bytes, '\'');
    return closers && !faults;
}

/* The offsets of the first eight marks, in 64 bits each. */
VLK_AVX512_INLINE __m512i offsets_of(uint64_t marks)
{
    const __m512i ramp = _mm512_set_epi64(
        0x3F3E3D3C3B3A3938, 0x3736353433323130, 0x2F2E2D2C2B2A2928, 0x2726252423222120,
        0x1F1E1D1C1B1A1918, 0x1716151413121110, 0x0F0E0D0C0B0A0908, 0x0706050403020100);
    return _mm512_cvtepu8_epi64(
        _mm512_castsi512_si128(_mm512_mask_compress_epi8(ramp, marks, ramp)));
}

/* Builds the elements of the row at `node`, and returns their number; or 0. */
VLK_AVX512_INLINE size_t build_row(uint32_t *node, char *opener, bool quoted, char **closer)
{
    row_marks marks;
    if (VLK_UNLIKELY(!mark_row(_mm512_loadu_si512(opener), quoted, &marks)))
        return 0;
    size_t count = (size_t)__builtin_popcountll(marks.ends);
    __m512i starts = offsets_of(marks.starts);
    __m512i ends = offsets_of(marks.ends);
    __m512i sizes = ends - starts;
    if (VLK_UNLIKELY(count > VLK_ONE_LINE_WEIGHT ||
                     _mm512_cmpgt_epi64_mask(sizes, _mm512_set1_epi64(VLK_HEAD_FIELD))))
        return 0;

    __m512i elements = (starts + node[VLK_WORD_OFFSET]) << 32 | sizes << VLK_HEAD_SIZE_SHIFT |
                       (ends - offsets_of(marks.whole_ends)) << VLK_HEAD_FRACTION_SHIFT;
    elements += (quoted ? VLK_KIND_SINGLE_QUOTED : VLK_KIND_BARE | vlk__seal_bits(',')) +
                vlk__number_bits((vlk__short_number){0, 0});
    if (!quoted)
        elements =
            _mm512_mask_add_epi64(elements, (__mmask8)(1U << count >> 1), elements,
                                  _mm512_set1_epi64(vlk__seal_bits(']') - vlk__seal_bits(',')));
    _mm512_storeu_si512(node + VLK_CONTAINER_WORDS, elements);

    /* The store ends with the row, or loading the text after it would have to wait. */
    *closer = opener + marks.closer;
    _mm512_mask_storeu_epi8(*closer + 1 - VLK_BLOCK, marks.ends << (VLK_BLOCK - 1 - marks.closer),
                            _mm512_setzero_si512());
    return count;
}

/* ---- The rules ---- */

VLK_AVX512_TARGET static vlk__container_rule avx512_pair_array, avx512_value_array, avx512_row;

static const vlk__shortcuts with_avx512 = {
    vlk__avx2_alike,
    vlk__avx2_key_size,
    avx512_string_size,
    vlk__avx512_build_string,
    vlk__avx2_digits,
    avx512_row,
    {avx512_pair_array, avx512_value_array, vlk__avx2_read_digits}};

VLK_AVX512_TARGET static vlk__progress avx512_pair_array(vlk__parser *p, char *opener, size_t id)
{
    return vlk__parse_pair_array_with(p, opener, id, '}', &with_avx512);
}

VLK_AVX512_TARGET VLK_NOINLINE static vlk__progress avx512_value_array(vlk__parser *p, char *opener,
                                                                       size_t id)
{
    return vlk__parse_value_array_with(p, opener, id, &with_avx512);
}

VLK_AVX512_TARGET VLK_NOINLINE static vlk__progress avx512_long_row(vlk__parser *p, char *opener,
                                                                    size_t id)
{
    return vlk__parse_row_with(p, opener, id, &with_avx512.grammar);
}

VLK_AVX512_TARGET VLK_NOINLINE static vlk__progress avx512_row(vlk__parser *p, char *opener,
                                                               size_t id)
{
    if (!vlk__may_be_row(p))
        return avx512_value_array(p, opener, id);
    uint32_t *node = p->words + id;
    char *closer = NULL;
    size_t count = opener[1] == '\'' ? build_row(node, opener, true, &closer)
                                     : build_row(node, opener, false, &closer);
    return VLK_LIKELY(count) ? vlk__end_row(p, id, count, closer, &with_avx512.grammar)
                             : avx512_long_row(p, opener, id);
}

const vlk__grammar *vlk__avx512_grammar(void)
{
    return &with_avx512.grammar;
}

#endif
