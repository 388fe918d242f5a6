/* The containers' loops, for x86 processors with AVX-512. */
#include "read/avx2_shortcuts.h"
#include "read/containers.h"
#include "scan/avx512.h"

#if defined(VLK_AVX512)

/* Two blocks at once, as a wrong guess at a string's length costs more than looking at both. */
VLK_AVX512_TARGET VLK_KERNEL size_t avx512_string_size(const vlk__parser *p, const char *from,
                                                       size_t skip, char quote)
{
    vlk__fetch_ahead(p, from + VLK_BLOCK, 3 * (size_t)VLK_BLOCK);
    uint64_t first = vlk__avx512_string_stops(_mm512_loadu_si512(from), quote) & UINT64_MAX << skip;
    uint64_t second = vlk__avx512_string_stops(_mm512_loadu_si512(from + VLK_BLOCK), quote);
    if (VLK_LIKELY(first | second))
        return _tzcnt_u64(first) - skip + (_tzcnt_u64(second) & (0 - (uint64_t)(first == 0)));
    return (size_t)(p->doc->scanner->find_string_stop(from + 2 * (size_t)VLK_BLOCK, quote) - from) -
           skip;
}

VLK_AVX512_TARGET static vlk__container_rule avx512_pair_array, avx512_value_array;

static const vlk__shortcuts with_avx512 = {
    vlk__avx2_alike,
    vlk__avx2_key_size,
    avx512_string_size,
    vlk__avx512_build_string,
    vlk__avx2_digits,
    vlk__avx512_row,
    {avx512_pair_array, avx512_value_array, vlk__avx512_finish_rows}};

VLK_AVX512_TARGET static vlk__progress avx512_pair_array(vlk__parser *p, char *opener, size_t id)
{
    return vlk__parse_pair_array_with(p, opener, id, '}', &with_avx512);
}

VLK_AVX512_TARGET static vlk__progress avx512_value_array(vlk__parser *p, char *opener, size_t id)
{
    return vlk__parse_value_array_with(p, opener, id, &with_avx512);
}

const vlk__grammar *vlk__avx512_grammar(void)
{
    return &with_avx512.grammar;
}

#endif
