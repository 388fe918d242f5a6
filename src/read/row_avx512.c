/* Rows of up to four numbers on x86 processors with AVX-512, where a whole row is one vector.
 *
 * Reading one only checks its spelling and marks its numbers. Their nodes are filled in later, for
 * a batch of rows: see row.h. */
#include "read/row.h"
#include "scan/avx512.h"

#if defined(VLK_AVX512)

enum {
    /* Each number gets sixteen lanes for its digits. */
    WIDEST_ROW = 4
};

/* ---- Reading ---- */

/* The compiler would do the sums on these in the masks' own registers, which are slow to reach. */
VLK_AVX512_INLINE uint64_t as_integer(uint64_t mask)
{
    __asm__("" : "+r"(mask));
    return mask;
}

VLK_AVX512_INLINE uint64_t lanes_of(__m512i bytes, char byte)
{
    return as_integer(vlk__avx512_equal(bytes, byte));
}

/* Checks the spelling of every number at once, in the way of vlk__measure_number. Returns the
 * offset of the closer, or 0. */
VLK_AVX512_INLINE size_t mark_row(const char *opener, bool quoted, vlk__waiting_row *row)
{
    __m512i bytes = _mm512_loadu_si512(opener);
    uint64_t closers = lanes_of(bytes, ']');
    uint64_t commas = lanes_of(bytes, ',') & _blsmsk_u64(closers);
    uint64_t digits =
        as_integer(vlk__avx512_below(_mm512_sub_epi8(bytes, vlk__avx512_each('0')), 10));
    uint64_t points = lanes_of(bytes, '.');
    row->starts = (commas << 2 | 2) << quoted;
    row->ends = (commas | _blsi_u64(closers)) >> quoted;

    uint64_t wholes = row->starts + (row->starts & lanes_of(bytes, '-'));
    row->whole_ends = (digits + wholes) & ~digits;
    uint64_t fractions = (row->whole_ends & points) << 1;
    uint64_t ends = ((digits + fractions) & ~digits) | (row->whole_ends & ~points);
    uint64_t faults = ((wholes | fractions) & ~digits) | (ends ^ row->ends) |
                      (commas << 1 & ~lanes_of(bytes, ' '));
    if (quoted)
        faults |= (row->starts >> 1 | row->ends) & ~lanes_of(bytes, '\'');
    return faults ? 0 : _tzcnt_u64(closers) % VLK_BLOCK;
}

VLK_AVX512_INLINE vlk__progress parse_marked_row(vlk__parser *p, char *opener, size_t id,
                                                 bool quoted)
{
    vlk__waiting_row row = {.id = id};
    size_t closer = mark_row(opener, quoted, &row);
    size_t count = (size_t)__builtin_popcountll(row.ends);
    if (VLK_UNLIKELY(closer == 0 || count > WIDEST_ROW) || !vlk__reach_row(p))
        return vlk__parse_long_row(p, opener, id);

    uint32_t *elements = p->words + id + VLK_CONTAINER_WORDS;
    uint32_t head = quoted ? VLK_KIND_SINGLE_QUOTED : VLK_KIND_BARE | vlk__seal_bits(',');
    _mm256_storeu_si256((__m256i *)(void *)elements, _mm256_set1_epi64x(head));
    if (!quoted)
        elements[VLK_SCALAR_WORDS * (count - 1)] = VLK_KIND_BARE | vlk__seal_bits(']');
    p->rows[p->row_count] = row;
    vlk__progress after = vlk__end_row(p, id, count, opener + closer);
    /* The seals' store ends with the row, or loading the text after it would have to wait. */
    _mm512_mask_storeu_epi8(after.at - VLK_BLOCK, row.ends << (VLK_BLOCK - 1 - closer),
                            _mm512_setzero_si512());
    return vlk__count_row(p, after, vlk__avx512_finish_rows);
}

VLK_AVX512_TARGET VLK_NOINLINE static vlk__progress parse_quoted_row(vlk__parser *p, char *opener,
                                                                     size_t id)
{
    return parse_marked_row(p, opener, id, true);
}

VLK_AVX512_TARGET vlk__progress vlk__avx512_row(vlk__parser *p, char *opener, size_t id)
{
    return opener[1] == '\'' ? parse_quoted_row(p, opener, id)
                             : parse_marked_row(p, opener, id, false);
}

/* ---- Finishing ---- */

/* The offset of each mark, in the first bytes. */
VLK_AVX512_INLINE __m512i offsets_of(uint64_t marks)
{
    const __m512i ramp = _mm512_set_epi64(
        0x3F3E3D3C3B3A3938, 0x3736353433323130, 0x2F2E2D2C2B2A2928, 0x2726252423222120,
        0x1F1E1D1C1B1A1918, 0x1716151413121110, 0x0F0E0D0C0B0A0908, 0x0706050403020100);
    return _mm512_mask_compress_epi8(ramp, marks, ramp);
}

/* Each of the first four bytes, repeated over sixteen lanes, or widened to 64 bits. */
VLK_AVX512_INLINE __m512i spread_bytes(__m512i bytes)
{
    const int64_t each = VLK_EACH_BYTE(1);
    return _mm512_permutexvar_epi8(
        _mm512_set_epi64(3 * each, 3 * each, 2 * each, 2 * each, each, each, 0, 0), bytes);
}

VLK_AVX512_INLINE __m256i widen_bytes(__m512i bytes)
{
    return _mm256_cvtepu8_epi64(_mm512_castsi512_si128(bytes));
}

/* The last sixteen digits of each number, as an integer. */
VLK_AVX512_INLINE __m256i join_digits(__m512i text, __m512i starts, __m512i whole_ends,
                                      __m512i ends)
{
    const __m512i back =
        _mm512_broadcast_i32x4(_mm_setr_epi8(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0));
    const __m512i one = vlk__avx512_each(1);
    /* The byte after the whole part is left out, whether it is a point or the number's end. */
    __m512i left_out = spread_bytes(whole_ends);
    __m512i picks =
        _mm512_sub_epi8(_mm512_max_epi8(_mm512_sub_epi8(spread_bytes(ends), one), left_out), back);
    picks = _mm512_mask_sub_epi8(picks, _mm512_cmple_epi8_mask(picks, left_out), picks, one);
    /* A minus sign becomes a leading zero. */
    __m512i digits =
        _mm512_maskz_permutexvar_epi8(_mm512_cmpge_epi8_mask(picks, spread_bytes(starts)), picks,
                                      _mm512_subs_epu8(text, vlk__avx512_each('0')));
    __m512i twos = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(10 + (1 << 8)));
    __m512i fours = _mm512_madd_epi16(twos, _mm512_set1_epi32(100 + (1 << 16)));
    __m256i eights =
        _mm256_madd_epi16(_mm512_cvtepi32_epi16(fours), _mm256_set1_epi32(10000 + (1 << 16)));
    return _mm256_mul_epu32(eights, _mm256_set1_epi64x(100000000)) + _mm256_srli_epi64(eights, 32);
}

/* Each 64 bits of the narrower vectors belong to one element. */
VLK_AVX512_INLINE void finish_marked_row(const char *all_text, uint32_t *array,
                                         const vlk__waiting_row *row)
{
    __m512i text = _mm512_loadu_si512(all_text + array[VLK_WORD_OFFSET]);
    __m512i starts = offsets_of(row->starts);
    __m512i whole_ends = offsets_of(row->whole_ends);
    __m512i ends = offsets_of(row->ends);
    __m256i digits = join_digits(text, starts, whole_ends, ends);
    __m256i distances = widen_bytes(starts);
    __m256i sizes = widen_bytes(ends) - distances;
    __m256i fractions = (widen_bytes(ends) - widen_bytes(whole_ends) + 1)
                        << VLK_HEAD_FRACTION_SHIFT;
    __m256i firsts = widen_bytes(_mm512_permutexvar_epi8(starts, text));

    __m256i indexes = _mm256_setr_epi64x(0, 1, 2, 3) << VLK_DECIMAL_INDEX_SHIFT;
    __m256i nodes = indexes | VLK_HEAD_DECIMAL | fractions | sizes << VLK_DECIMAL_SIZE_SHIFT |
                    distances << VLK_DECIMAL_DISTANCE_SHIFT | _mm256_slli_epi64(digits, 32) |
                    ((firsts == '-') & VLK_DECIMAL_NEGATIVE);
    __m256i excess = _mm256_srli_epi64(sizes, 4) | _mm256_srli_epi64(digits, 32);
    __mmask8 too_large = _mm256_test_epi64_mask(excess, excess);
    if (VLK_UNLIKELY(too_large)) {
        __m256i texts = _mm256_slli_epi64(distances + array[VLK_WORD_OFFSET], 32) |
                        sizes << VLK_HEAD_SIZE_SHIFT | (fractions & (sizes <= VLK_HEAD_FIELD));
        nodes = _mm256_mask_blend_epi64(too_large, nodes, texts);
    }
    uint32_t *elements = array + VLK_CONTAINER_WORDS;
    _mm256_mask_storeu_epi64(elements, (__mmask8)_bzhi_u32(UINT32_MAX, array[VLK_WORD_COUNT]),
                             nodes | vlk__avx2_load((const char *)elements));
}

VLK_AVX512_TARGET vlk__progress vlk__avx512_finish_rows(vlk__parser *p, vlk__progress progress)
{
    const char *text = p->text;
    uint32_t *words = p->words;
    for (const vlk__waiting_row *row = p->rows + p->row_count; row > p->rows; row--)
        finish_marked_row(text, words + row[-1].id, row - 1);
    p->row_count = 0;
    return progress;
}

#endif
