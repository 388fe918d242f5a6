/* Strings with the everyday escapes, \" and \n and their like, decoded a block at a time. */
#include "read/parser.h"
#include "scan/avx512.h"

#if defined(VLK_AVX512)

/* Returns the closing quote, with the text decoded into the record that would follow a node; or
 * NULL for a string that has any other escape, a fault, or more text than there is room for. */
VLK_AVX512_INLINE const char *unescape_blocks(const vlk__parser *p, const char *from, char quote,
                                              size_t *size)
{
    static const char in_double[128] = {['"'] = '"',  ['/'] = '/',  ['b'] = '\b', ['f'] = '\f',
                                        ['n'] = '\n', ['r'] = '\r', ['t'] = '\t'};
    static const char in_single[128] = {['\''] = '\''};
    const char *meanings = quote == '"' ? in_double : in_single;
    size_t first = p->used + VLK_SCALAR_WORDS + VLK_COPY_WORDS;
    while (first + (*size + VLK_BLOCK) / sizeof *p->words < p->roomy_until) {
        __m512i bytes = _mm512_loadu_si512(from);
        __m512i meant = _mm512_permutex2var_epi8(_mm512_loadu_si512(meanings), bytes,
                                                 _mm512_loadu_si512(meanings + VLK_BLOCK));
        uint64_t backslashes = vlk__avx512_equal(bytes, '\\');
        uint64_t escaped = backslashes << 1;
        uint64_t ends =
            (vlk__avx512_equal(bytes, quote) & ~escaped) | vlk__avx512_below(bytes, ' ');
        uint64_t strange = vlk__avx512_equal(meant, 0) | _mm512_movepi8_mask(bytes);
        if (escaped & strange & _blsmsk_u64(ends))
            return NULL;
        uint64_t kept = ~backslashes & ~ends & _blsmsk_u64(ends);
        bytes = _mm512_mask_blend_epi8(escaped, bytes, meant);
        _mm512_storeu_si512((char *)(p->words + first) + *size,
                            _mm512_mask_compress_epi8(bytes, kept, bytes));
        *size += (size_t)__builtin_popcountll(kept);
        if (ends)
            return from[_tzcnt_u64(ends)] == quote ? from + _tzcnt_u64(ends) : NULL;
        /* A backslash in the last lane starts the next block. */
        from += VLK_BLOCK - (backslashes >> (VLK_BLOCK - 1));
    }
    return NULL;
}

VLK_AVX512_TARGET vlk__cursor vlk__avx512_build_string(vlk__parser *p, char *open, const char *stop,
                                                       uint32_t head, uint32_t container)
{
    size_t size = 0;
    const char *close = unescape_blocks(p, open + 1, *open, &size);
    if (VLK_UNLIKELY(!close))
        return vlk__build_string(p, open, stop, head, container);
    uint32_t *node = p->words + p->used;
    p->used += VLK_SCALAR_WORDS;
    node[0] = head | vlk__decoded_bits(size);
    node[VLK_WORD_OFFSET] = vlk__finish_aside(p, size, open, close + 1);
    return vlk__cursor_to(p, close + 1);
}

#endif
