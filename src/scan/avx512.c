/* The scanner for x86 processors with AVX-512, where a block is one vector. */
#include "scan/avx512.h"

#include "scan/prescan.h"
#include "scan/runs.h"
#include "scan/utf8_tables.h"

#if defined(VLK_AVX512)

/* The entry for each byte's low nibble, or 0 for a byte above 0x7F. */
VLK_AVX512_INLINE __m512i avx512_look_up(const uint8_t *table, __m512i bytes)
{
    return _mm512_shuffle_epi8(_mm512_broadcast_i32x4(vlk__lanes_load((const char *)table)), bytes);
}

/* This lookup takes six bits of each byte, and the table repeats, so nothing needs masking. */
VLK_AVX512_INLINE __m512i avx512_by_low_nibble(const uint8_t *table, __m512i bytes)
{
    return _mm512_permutexvar_epi8(bytes,
                                   _mm512_broadcast_i32x4(vlk__lanes_load((const char *)table)));
}

VLK_AVX512_INLINE __m512i avx512_by_high_nibble(const uint8_t *table, __m512i bytes)
{
    return avx512_by_low_nibble(table, _mm512_srli_epi16(bytes, 4));
}

VLK_AVX512_TARGET VLK_KERNEL vlk__block avx512_copy(const char *from, char *to, bool allow_cr)
{
    /* By low nibble, the one control that may have it. */
    static const uint8_t permitted[2][16] = {{' ', ['\t'] = '\t', ['\n'] = '\n'},
                                             {' ', ['\t'] = '\t', ['\n'] = '\n', ['\r'] = '\r'}};
    __m512i bytes = _mm512_loadu_si512(from);
    _mm512_storeu_si512(to, bytes);

    vlk__block block;
    block.newlines = vlk__avx512_equal(bytes, '\n');
    block.returns = allow_cr ? vlk__avx512_equal(bytes, '\r') : 0;
    block.newline_count = (uint32_t)__builtin_popcountll(block.newlines);
    block.controls = _mm512_mask_cmpneq_epi8_mask(vlk__avx512_below(bytes, ' '), bytes,
                                                  avx512_look_up(permitted[allow_cr], bytes)) != 0;
    block.non_ascii = _mm512_movepi8_mask(bytes) != 0;
    return block;
}

/* Not 0 for each byte that is a fault. `back[n]` is the text from n bytes earlier. */
VLK_AVX512_INLINE __m512i avx512_utf8_faults(const __m512i back[VLK_LOOKBEHIND + 1])
{
    __m512i as_first = avx512_by_high_nibble(vlk__utf8_by_first_high, back[1]) &
                       avx512_by_low_nibble(vlk__utf8_by_first_low, back[1]);
    __m512i as_second = avx512_by_high_nibble(vlk__utf8_by_second_high, back[0]);
    __m512i third = _mm512_subs_epu8(back[2], _mm512_set1_epi8(0xE0 - 0x80));
    __m512i fourth = _mm512_subs_epu8(back[3], _mm512_set1_epi8(0xF0 - 0x80));
    return (as_first & as_second) ^ ((third | fourth) & _mm512_set1_epi8(INT8_MIN));
}

VLK_AVX512_TARGET VLK_KERNEL vlk__utf8_block avx512_utf8(const char *at)
{
    const __m512i back[] = {_mm512_loadu_si512(at), _mm512_loadu_si512(at - 1),
                            _mm512_loadu_si512(at - 2), _mm512_loadu_si512(at - 3)};
    __m512i faults = avx512_utf8_faults(back);
    uint64_t continuations = _mm512_cmplt_epi8_mask(back[0], _mm512_set1_epi8((char)0xC0));
    return (vlk__utf8_block){_mm512_test_epi32_mask(faults, faults),
                             (uint32_t)__builtin_popcountll(continuations)};
}

VLK_AVX512_TARGET static void avx512_prescan(vlk__prescan *prescan, size_t most)
{
    vlk__prescan_with(prescan, most, avx512_copy, avx512_utf8);
}

/* Four blocks to a step: most strings end in the first, so the loop's end is rarely a surprise. */
VLK_AVX512_TARGET static const char *avx512_find_string_stop(const char *at, char quote)
{
    for (;; at += 4 * (size_t)VLK_BLOCK) {
        uint64_t any = 0;
        size_t offset = 0;
        for (size_t block = 4; block-- > 0;) {
            const char *from = at + block * VLK_BLOCK;
            VLK_PREFETCH_BEYOND(from, 1024);
            uint64_t stops = vlk__avx512_string_stops(_mm512_loadu_si512(from), quote);
            offset = _tzcnt_u64(stops) + (offset & (0 - (uint64_t)(stops == 0)));
            any |= stops;
        }
        if (any)
            return at + offset;
    }
}

/* The first `size` bytes of a block, and then zeros. Nothing else is read. */
VLK_AVX512_INLINE __m512i avx512_load_some(const char *at, size_t size)
{
    return _mm512_maskz_loadu_epi8(_bzhi_u64(UINT64_MAX, (unsigned)size), at);
}

VLK_AVX512_TARGET static size_t avx512_find_escape(const char *text, size_t size, char quote)
{
    if (size == 0)
        return 0;
    size_t at = 0;
    for (; size - at >= VLK_BLOCK; at += VLK_BLOCK) {
        uint64_t stops = vlk__avx512_string_stops(_mm512_loadu_si512(text + at), quote);
        if (stops)
            return at + _tzcnt_u64(stops);
    }
    /* The zeros after the text are stops too. */
    return at + _tzcnt_u64(vlk__avx512_string_stops(avx512_load_some(text + at, size - at), quote));
}

VLK_AVX512_INLINE __m512i avx512_utf8_faults_after(__m512i previous, __m512i bytes)
{
    __m512i lanes_back = _mm512_alignr_epi64(bytes, previous, 6);
    const __m512i back[] = {bytes, _mm512_alignr_epi8(bytes, lanes_back, VLK_LANES - 1),
                            _mm512_alignr_epi8(bytes, lanes_back, VLK_LANES - 2),
                            _mm512_alignr_epi8(bytes, lanes_back, VLK_LANES - 3)};
    return avx512_utf8_faults(back);
}

/* The same amid a text. Shuffles and unaligned loads are both scarce, so this takes some of each.
 */
VLK_AVX512_INLINE __m512i avx512_utf8_faults_amid(__m512i previous, const char *at)
{
    __m512i bytes = _mm512_loadu_si512(at);
    __m512i lanes_back = _mm512_alignr_epi64(bytes, previous, 6);
    const __m512i back[] = {bytes, _mm512_alignr_epi8(bytes, lanes_back, VLK_LANES - 1),
                            _mm512_loadu_si512(at - 2), _mm512_loadu_si512(at - 3)};
    return avx512_utf8_faults(back);
}

/* Validating a block costs less than a wrong guess at whether it is ASCII, so each one is. */
VLK_AVX512_TARGET static bool avx512_is_utf8(const char *text, size_t size)
{
    if (size == 0)
        return true;
    __m512i previous = _mm512_setzero_si512();
    __m512i faults = previous;
    size_t at = 0;
    if (size >= 2 * (size_t)VLK_BLOCK) {
        /* The first two blocks overlap the third, so that it and the rest are aligned. */
        __m512i first = _mm512_loadu_si512(text);
        faults = avx512_utf8_faults_after(previous, first) |
                 avx512_utf8_faults_amid(first, text + VLK_BLOCK);
        at = 2 * (size_t)VLK_BLOCK - (uintptr_t)text % VLK_BLOCK;
        previous = _mm512_loadu_si512(text + at - VLK_BLOCK);
#pragma GCC unroll 2
        for (; at <= size - VLK_BLOCK; at += VLK_BLOCK) {
            faults |= avx512_utf8_faults_amid(previous, text + at);
            previous = _mm512_loadu_si512(text + at);
        }
    } else if (size >= VLK_BLOCK) {
        faults = avx512_utf8_faults_after(previous, _mm512_loadu_si512(text));
        previous = _mm512_loadu_si512(text);
        at = VLK_BLOCK;
    }
    /* The zeros after the text show up a character that it cuts short. */
    faults |= avx512_utf8_faults_after(previous, avx512_load_some(text + at, size - at));
    return _mm512_test_epi32_mask(faults, faults) == 0;
}

const vlk__scanner *vlk__avx512_scanner(void)
{
    static const vlk__scanner scanner = {"avx512",           VLK_VECTORS_AVX512,
                                         avx512_prescan,     avx512_find_string_stop,
                                         avx512_find_escape, avx512_is_utf8};
    return vlk__has_avx512() ? &scanner : NULL;
}

#else

const vlk__scanner *vlk__avx512_scanner(void)
{
    return NULL;
}

#endif
