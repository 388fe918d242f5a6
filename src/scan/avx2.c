/* The scanner for x86 processors with AVX2. Only its own functions are compiled for them. */
#include "scan/avx2.h"

#include "scan/prescan.h"
#include "scan/runs.h"
#include "scan/utf8_tables.h"

#if defined(VLK_AVX2)

#if defined(__GNUC__)
VLK_AVX2_INLINE uint32_t avx2_count(uint64_t bits)
{
    return (uint32_t)__builtin_popcountll(bits);
}
#else
VLK_INLINE uint32_t avx2_count(uint64_t bits)
{
    return (uint32_t)__popcnt64(bits);
}
#endif

/* The entry for each byte's low nibble, or 0 for a byte above 0x7F. */
VLK_AVX2_INLINE __m256i avx2_look_up(const uint8_t *table, __m256i bytes)
{
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(vlk__lanes_load((const char *)table)),
                               bytes);
}

VLK_AVX2_INLINE uint64_t avx2_mask(__m256i first, __m256i second)
{
    return vlk__avx2_top_bits(first) | (uint64_t)vlk__avx2_top_bits(second) << VLK_AVX2_WIDTH;
}

/* Sets the top bit of each byte but the forbidden controls. */
VLK_AVX2_INLINE __m256i avx2_permitted(__m256i bytes, bool allow_cr)
{
    /* Flipping bit 4 puts tab, LF and CR above the other control with the same low nibble, so a
     * threshold for each nibble tells them apart. Each entry lifts its threshold to 0x80. */
    enum {
        SPACE = 0x80 - 0x20,
        BLANK = 0x80 - 0x10
    };
    /* clang-format off */
    static const uint8_t lift[2][16] = {
        {SPACE, SPACE, SPACE, SPACE, SPACE, SPACE, SPACE, SPACE,
         SPACE, BLANK, BLANK, SPACE, SPACE, SPACE, SPACE, SPACE},
        {SPACE, SPACE, SPACE, SPACE, SPACE, SPACE, SPACE, SPACE,
         SPACE, BLANK, BLANK, SPACE, SPACE, BLANK, SPACE, SPACE},
    };
    /* clang-format on */
    return _mm256_add_epi8(_mm256_xor_si256(bytes, _mm256_set1_epi8(0x10)),
                           avx2_look_up(lift[allow_cr], bytes));
}

VLK_AVX2_KERNEL vlk__block avx2_copy(const char *from, char *to, bool allow_cr)
{
    __m256i first = vlk__avx2_load(from);
    __m256i second = vlk__avx2_load(from + VLK_AVX2_WIDTH);
    _mm256_storeu_si256((__m256i *)(void *)to, first);
    _mm256_storeu_si256((__m256i *)(void *)(to + VLK_AVX2_WIDTH), second);

    vlk__block block;
    block.newlines = avx2_mask(vlk__avx2_equal(first, '\n'), vlk__avx2_equal(second, '\n'));
    block.returns =
        allow_cr ? avx2_mask(vlk__avx2_equal(first, '\r'), vlk__avx2_equal(second, '\r')) : 0;
    block.newline_count = avx2_count(block.newlines);
    block.controls = ~vlk__avx2_top_bits(
        _mm256_and_si256(avx2_permitted(first, allow_cr), avx2_permitted(second, allow_cr)));
    block.non_ascii = vlk__avx2_top_bits(_mm256_or_si256(first, second));
    return block;
}

VLK_AVX2_INLINE __m256i avx2_low_nibbles(__m256i bytes)
{
    return _mm256_and_si256(bytes, _mm256_set1_epi8(0x0F));
}

VLK_AVX2_INLINE __m256i avx2_by_high_nibble(const uint8_t *table, __m256i bytes)
{
    return avx2_look_up(table, avx2_low_nibbles(_mm256_srli_epi16(bytes, 4)));
}

/* Not 0 for each byte that is a fault. `as_second` is the bytes' entries as second of a pair, and
 * the rest are the text from one, two and three bytes earlier. */
VLK_AVX2_INLINE __m256i avx2_faults_after(__m256i as_second, __m256i back1, __m256i back2,
                                          __m256i back3)
{
    __m256i as_first =
        _mm256_and_si256(avx2_by_high_nibble(vlk__utf8_by_first_high, back1),
                         avx2_look_up(vlk__utf8_by_first_low, avx2_low_nibbles(back1)));
    __m256i third = _mm256_subs_epu8(back2, _mm256_set1_epi8(0xE0 - 0x80));
    __m256i fourth = _mm256_subs_epu8(back3, _mm256_set1_epi8(0xF0 - 0x80));
    __m256i called_for =
        _mm256_and_si256(_mm256_or_si256(third, fourth), _mm256_set1_epi8(INT8_MIN));
    return _mm256_xor_si256(_mm256_and_si256(as_first, as_second), called_for);
}

VLK_AVX2_INLINE __m256i avx2_utf8_faults(const char *at, __m256i as_second)
{
    return avx2_faults_after(as_second, vlk__avx2_load(at - 1), vlk__avx2_load(at - 2),
                             vlk__avx2_load(at - 3));
}

VLK_AVX2_KERNEL vlk__utf8_block avx2_utf8(const char *at)
{
    __m256i first = avx2_by_high_nibble(vlk__utf8_by_second_high, vlk__avx2_load(at));
    __m256i second =
        avx2_by_high_nibble(vlk__utf8_by_second_high, vlk__avx2_load(at + VLK_AVX2_WIDTH));
    __m256i faults =
        _mm256_or_si256(avx2_utf8_faults(at, first), avx2_utf8_faults(at + VLK_AVX2_WIDTH, second));
    return (vlk__utf8_block){~vlk__avx2_top_bits(vlk__avx2_equal(faults, 0)),
                             avx2_count(avx2_mask(first, second))};
}

VLK_AVX2_KERNEL uint64_t avx2_stops_in_block(const char *at, char quote)
{
    return vlk__avx2_string_stops(at, quote) | vlk__avx2_string_stops(at + VLK_AVX2_WIDTH, quote)
                                                   << VLK_AVX2_WIDTH;
}

VLK_AVX2_TARGET static void avx2_prescan(vlk__prescan *prescan, size_t most)
{
    vlk__prescan_with(prescan, most, avx2_copy, avx2_utf8);
}

/* Two blocks to a step: most strings end in the first step, so the loop's end is rarely a surprise.
 */
VLK_AVX2_TARGET static const char *avx2_find_string_stop(const char *at, char quote)
{
    for (;; at += 2 * (size_t)VLK_BLOCK) {
        uint64_t first = avx2_stops_in_block(at, quote);
        uint64_t skips_first = 0 - (uint64_t)(first == 0);
        uint64_t stops = first | (avx2_stops_in_block(at + VLK_BLOCK, quote) & skips_first);
        if (stops)
            return at + (VLK_BLOCK & skips_first) + vlk__lowest_bit64(stops);
    }
}

VLK_AVX2_TARGET static size_t avx2_find_escape(const char *text, size_t size, char quote)
{
    if (size < VLK_AVX2_WIDTH)
        return vlk__find_escape_by_lanes(text, size, quote);
    return vlk__find_escape_with(text, size, quote, vlk__avx2_string_stops, VLK_AVX2_WIDTH);
}

VLK_AVX2_INLINE __m256i avx2_faults_at(const char *at)
{
    return avx2_utf8_faults(at, avx2_by_high_nibble(vlk__utf8_by_second_high, vlk__avx2_load(at)));
}

/* Nothing before the text may be read, so zeros are shifted in. */
VLK_AVX2_INLINE __m256i avx2_first_faults(__m256i bytes)
{
    __m256i lane_back = _mm256_permute2x128_si256(bytes, bytes, 0x08);
    return avx2_faults_after(avx2_by_high_nibble(vlk__utf8_by_second_high, bytes),
                             _mm256_alignr_epi8(bytes, lane_back, VLK_LANES - 1),
                             _mm256_alignr_epi8(bytes, lane_back, VLK_LANES - 2),
                             _mm256_alignr_epi8(bytes, lane_back, VLK_LANES - 3));
}

VLK_AVX2_TARGET static VLK_NOINLINE bool avx2_is_utf8_by_blocks(const char *text, size_t size)
{
    return vlk__is_utf8_with(text, size, avx2_utf8);
}

/* Validating a vector costs less than a wrong guess at whether it is ASCII, so each one is. The
 * last overlaps the one before. */
VLK_AVX2_TARGET static bool avx2_is_utf8(const char *text, size_t size)
{
    enum {
        SHORTEST_ALIGNED = 4 * VLK_BLOCK
    };
    if (size < VLK_AVX2_WIDTH + VLK_LOOKBEHIND)
        return vlk__is_ascii(text, size) || avx2_is_utf8_by_blocks(text, size);
    size_t last = size - VLK_AVX2_WIDTH;
    size_t at = VLK_AVX2_WIDTH;
    __m256i faults =
        _mm256_or_si256(avx2_first_faults(vlk__avx2_load(text)), avx2_faults_at(text + last));
    if (size >= SHORTEST_ALIGNED) {
        /* The second vector overlaps the third, so that it and the rest are aligned. */
        faults = _mm256_or_si256(faults, avx2_faults_at(text + at));
        at += VLK_AVX2_WIDTH - (uintptr_t)text % VLK_AVX2_WIDTH;
        for (; at + VLK_AVX2_WIDTH < last; at += VLK_BLOCK) {
            faults = _mm256_or_si256(faults, avx2_faults_at(text + at));
            faults = _mm256_or_si256(faults, avx2_faults_at(text + at + VLK_AVX2_WIDTH));
        }
    }
    for (; at < last; at += VLK_AVX2_WIDTH)
        faults = _mm256_or_si256(faults, avx2_faults_at(text + at));
    return _mm256_testz_si256(faults, faults) && !vlk__ends_mid_character(text + size);
}

const vlk__scanner *vlk__avx2_scanner(void)
{
    static const vlk__scanner scanner = {"avx2",           VLK_VECTORS_AVX2,
                                         avx2_prescan,     avx2_find_string_stop,
                                         avx2_find_escape, avx2_is_utf8};
    return vlk__has_avx2() ? &scanner : NULL;
}

#else

const vlk__scanner *vlk__avx2_scanner(void)
{
    return NULL;
}

#endif
