/* The containers' loops, for x86 processors with AVX2. */
#include "read/avx2_shortcuts.h"
#include "read/containers.h"

#if defined(VLK_AVX2)

VLK_AVX2_KERNEL size_t avx2_string_size(const vlk__parser *p, const char *from, size_t skip,
                                        char quote)
{
    uint64_t stops = (vlk__avx2_string_stops(from, quote) |
                      vlk__avx2_string_stops(from + VLK_AVX2_WIDTH, quote) << VLK_AVX2_WIDTH) >>
                     skip;
    return stops
               ? vlk__lowest_bit64(stops)
               : (size_t)(p->doc->scanner->find_string_stop(from + VLK_BLOCK, quote) - from) - skip;
}

VLK_AVX2_TARGET static vlk__container_rule avx2_pair_array, avx2_value_array;

static const vlk__shortcuts with_avx2 = {
    vlk__avx2_alike,
    vlk__avx2_key_size,
    avx2_string_size,
    vlk__build_string,
    vlk__avx2_digits,
    vlk__avx2_row,
    {avx2_pair_array, avx2_value_array, vlk__avx2_finish_rows}};

VLK_AVX2_TARGET static vlk__progress avx2_pair_array(vlk__parser *p, char *opener, size_t id)
{
    return vlk__parse_pair_array_with(p, opener, id, '}', &with_avx2);
}

VLK_AVX2_TARGET static vlk__progress avx2_value_array(vlk__parser *p, char *opener, size_t id)
{
    return vlk__parse_value_array_with(p, opener, id, &with_avx2);
}

const vlk__grammar *vlk__avx2_grammar(void)
{
    return &with_avx2.grammar;
}

#endif
