/* Rows on x86 processors with AVX2, whose numbers become decimals four at a time. */
#include "read/row.h"
#include "scan/avx2.h"

#if defined(VLK_AVX2)

VLK_AVX2_INLINE __m256i two_texts(const char *first, const char *second)
{
    return _mm256_inserti128_si256(_mm256_castsi128_si256(vlk__lanes_load(first)),
                                   vlk__lanes_load(second), 1);
}

VLK_AVX2_INLINE __m256i in_both_halves(const int8_t *bytes)
{
    return _mm256_broadcastsi128_si256(vlk__lanes_load((const char *)bytes));
}

/* The digits of a number in each half of `texts`, joined in fours. `node` picks the byte that has
 * its size, and the one that has the first lane after its point. */
VLK_AVX2_INLINE __m256i join_fours(__m256i texts, __m256i sizes, __m256i points, char node)
{
    static const int8_t lanes[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    static const int8_t from_end[] = {-16, -15, -14, -13, -12, -11, -10, -9,
                                      -8,  -7,  -6,  -5,  -4,  -3,  -2,  -1};
    /* Lines the text up with the last lane, and moves the whole part up over the point. */
    __m256i picks = _mm256_add_epi8(
        _mm256_add_epi8(_mm256_shuffle_epi8(sizes, vlk__avx2_each(node)), in_both_halves(from_end)),
        _mm256_cmpgt_epi8(_mm256_shuffle_epi8(points, vlk__avx2_each(node)),
                          in_both_halves(lanes)));
    /* A minus sign becomes a leading zero. */
    __m256i digits = _mm256_shuffle_epi8(_mm256_subs_epu8(texts, vlk__avx2_each('0')), picks);
    __m256i twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 + (1 << 8)));
    return _mm256_madd_epi16(twos, _mm256_set1_epi32(100 + (1 << 16)));
}

/* Each 64 bits of these vectors belong to one element. A fifth stays as it is. */
VLK_AVX2_INLINE void read_row_digits(const char *text, uint32_t *row)
{
    static const int8_t lane_after_point[] = {0, 0, 0, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3};
    uint32_t *elements = row + VLK_CONTAINER_WORDS;
    __m256i present =
        _mm256_cmpgt_epi64(_mm256_set1_epi64x(row[VLK_WORD_COUNT]), _mm256_setr_epi64x(0, 1, 2, 3));
    __m256i nodes = vlk__avx2_load((const char *)elements);
    __m256i offsets = _mm256_and_si256(_mm256_srli_epi64(nodes, 32), present);
    uint64_t starts[4];
    memcpy(starts, &offsets, sizeof starts);
    __m256i even = two_texts(text + starts[0], text + starts[2]);
    __m256i odd = two_texts(text + starts[1], text + starts[3]);

    __m256i sizes = _mm256_and_si256(_mm256_srli_epi64(nodes, VLK_HEAD_SIZE_SHIFT),
                                     _mm256_set1_epi64x(VLK_LONGEST_IN_PLACE));
    __m256i points =
        _mm256_shuffle_epi8(in_both_halves(lane_after_point),
                            _mm256_and_si256(_mm256_srli_epi64(nodes, VLK_HEAD_FRACTION_SHIFT),
                                             vlk__avx2_each(VLK_HEAD_FIELD)));
    __m256i eights = _mm256_madd_epi16(
        _mm256_packs_epi32(join_fours(even, sizes, points, 0), join_fours(odd, sizes, points, 8)),
        _mm256_set1_epi32(10000 + (1 << 16)));
    __m256i digits = _mm256_add_epi64(_mm256_mul_epu32(eights, _mm256_set1_epi64x(100000000)),
                                      _mm256_srli_epi64(eights, 32));

    __m256i distances = _mm256_sub_epi64(offsets, _mm256_set1_epi64x(row[VLK_WORD_OFFSET]));
    __m256i signs = _mm256_and_si256(
        _mm256_slli_epi64(vlk__avx2_equal(_mm256_unpacklo_epi64(even, odd), '-'), 16),
        _mm256_set1_epi64x(VLK_DECIMAL_NEGATIVE));
    const int64_t first = VLK_HEAD_DECIMAL;
    const int64_t next = 1 << VLK_DECIMAL_INDEX_SHIFT;
    __m256i decimals = _mm256_setr_epi64x(first, first + next, first + 2 * next, first + 3 * next);
    decimals = _mm256_or_si256(decimals, _mm256_and_si256(nodes, _mm256_set1_epi64x(0xFFFF)));
    decimals = _mm256_or_si256(decimals, signs);
    decimals = _mm256_or_si256(decimals, _mm256_slli_epi64(sizes, VLK_DECIMAL_SIZE_SHIFT));
    decimals = _mm256_or_si256(decimals, _mm256_slli_epi64(distances, VLK_DECIMAL_DISTANCE_SHIFT));
    decimals = _mm256_or_si256(decimals, _mm256_slli_epi64(digits, 32));

    /* A size has four bits, and the digits 32. The distance of a fourth number always fits. */
    __m256i excess = _mm256_or_si256(_mm256_srli_epi64(sizes, 4), _mm256_srli_epi64(digits, 32));
    __m256i fits = _mm256_and_si256(_mm256_cmpeq_epi64(excess, _mm256_setzero_si256()), present);
    _mm256_storeu_si256((__m256i *)(void *)elements, _mm256_blendv_epi8(nodes, decimals, fits));
}

VLK_AVX2_TARGET vlk__progress vlk__avx2_finish_rows(vlk__parser *p, vlk__progress progress)
{
    const char *text = p->text;
    uint32_t *words = p->words;
    for (size_t i = p->row_count; i > 0; i--)
        read_row_digits(text, words + p->rows[i - 1].id);
    p->row_count = 0;
    return progress;
}

VLK_AVX2_TARGET vlk__progress vlk__avx2_row(vlk__parser *p, char *opener, size_t id)
{
    return vlk__parse_row_with(p, opener, id, false, vlk__avx2_finish_rows);
}

#endif
