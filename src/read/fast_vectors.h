/* The elements of a ValueArray that the fast path reads from one look at the text: the numbers of a
 * vector, and the strings and integers of a tuple. */
#ifndef VLK_READ_FAST_VECTORS_H
#define VLK_READ_FAST_VECTORS_H

#include "read/fast_tokens.h"

VLK_INLINE uint64_t vlk__non_digits_of_block(const vlk__builder *b, const char *at,
                                             const vlk__token_kernels *use)
{
    return use->non_digits(b->constants, at) |
           (uint64_t)use->non_digits(b->constants, at + VLK_WINDOW) << VLK_WINDOW;
}

/* Which spellings of a number are tried. */
typedef enum vlk__number_try {
    VLK_TRY_SMALL_INTEGER = 1,
    VLK_TRY_ANY = 2,
    VLK_TRY_BOTH = VLK_TRY_SMALL_INTEGER | VLK_TRY_ANY
} vlk__number_try;

/* Reads an element that is a number. `others` has the bytes that are no digits, from here on. */
VLK_INLINE bool vlk__fast_element_number(vlk__builder *b, vlk__number_place place, uint64_t others,
                                         vlk__number_try tries, const vlk__token_kernels *use)
{
    const bool quoted = place.quoted;
    return VLK_LIKELY(!quoted || b->byte == '\'') &&
           ((tries & VLK_TRY_SMALL_INTEGER &&
             vlk__fast_small_integer(b, place, others >> quoted, use)) ||
            (tries & VLK_TRY_ANY && VLK_LIKELY(vlk__fast_number(b, place, others >> quoted, use))));
}

/* Moves past ", ". */
VLK_INLINE bool vlk__fast_separator(vlk__builder *b)
{
    if (b->byte != ',' || VLK_UNLIKELY(b->at[1] != ' '))
        return false;
    vlk__move_to(b, b->at + 2);
    return true;
}

/* Moves past a comma that a number follows at once, as in the rows of a tile map. */
VLK_INLINE bool vlk__fast_tight_separator(vlk__builder *b)
{
    if (b->byte != ',' || !vlk__may_start_digits((unsigned char)b->at[1]))
        return false;
    vlk__move_to(b, b->at + 1);
    return true;
}

/* The start of a ValueArray, where numbers can be decimals. */
typedef struct vlk__array_start {
    const char *opener;
    uint64_t others; /* the bytes from the opener on that are no digits */
    size_t count;
} vlk__array_start;

VLK_INLINE bool vlk__fast_number_in(vlk__builder *b, const vlk__array_start *array, bool quoted,
                                    vlk__number_try tries, const vlk__token_kernels *use)
{
    size_t distance = array->count == 0 ? 1 : (size_t)(b->at - array->opener);
    const vlk__number_place place = {0, true, vlk__element_bits(array->count, distance + quoted),
                                     quoted};
    return VLK_LIKELY(distance < VLK_BLOCK) &&
           vlk__fast_element_number(b, place, array->others >> distance, tries, use);
}

/* Moves past the separator after an element, if the next may be a decimal. */
VLK_INLINE bool vlk__fast_component_follows(vlk__builder *b, const vlk__array_start *array)
{
    return array->count < VLK_DECIMALS_IN_ARRAY && vlk__fast_separator(b);
}

/* Goes back to the comma before an element that is left to the loop. */
VLK_INLINE void vlk__back_to_comma(vlk__builder *b)
{
    b->at -= 2;
    b->byte = ',';
}

/* Reads a vector whose first number is of one spelling, and the others of another. */
VLK_INLINE bool vlk__fast_vector(vlk__builder *b, vlk__array_start *vector, bool quoted,
                                 vlk__number_try first, vlk__number_try others,
                                 const vlk__token_kernels *use)
{
    if (!vlk__fast_number_in(b, vector, quoted, first, use))
        return false;
    VLK_UNROLL_4
    for (vector->count = 1; vlk__fast_component_follows(b, vector); vector->count++) {
        if (VLK_UNLIKELY(!vlk__fast_number_in(b, vector, quoted, others, use))) {
            vlk__back_to_comma(b);
            break;
        }
    }
    return true;
}

/* Reads a string that ends within a block. `stops` are from the byte after its quote on, and become
 * those of a string that may follow it after a separator. */
VLK_INLINE bool vlk__fast_short_string(vlk__builder *b, uint64_t *stops)
{
    if (!*stops)
        return false;
    size_t size = vlk__lowest_bit64(*stops);
    *stops = *stops >> (sizeof "\", \"" - 1) >> size;
    return vlk__fast_string(b, VLK_KIND_DOUBLE_QUOTED, size, '"');
}

VLK_INLINE bool vlk__fast_tuple_element(vlk__builder *b, const vlk__array_start *tuple,
                                        uint64_t *stops, const vlk__token_kernels *use)
{
    if (b->byte != '"') {
        *stops = 0;
        return vlk__fast_number_in(b, tuple, false, VLK_TRY_SMALL_INTEGER, use);
    }
    if (!*stops)
        *stops = use->string_stops(b->constants, b->at + 1, 0, '"');
    return vlk__fast_short_string(b, stops);
}

/* Reads a string, and the strings and small integers after it, as in ["iron", 2]. */
VLK_INLINE void vlk__fast_tuple(vlk__builder *b, vlk__array_start *tuple, uint64_t stops,
                                const vlk__token_kernels *use)
{
    if (VLK_UNLIKELY(!vlk__fast_short_string(b, &stops)))
        return;
    for (tuple->count = 1; vlk__fast_component_follows(b, tuple); tuple->count++) {
        if (!vlk__fast_tuple_element(b, tuple, &stops, use)) {
            vlk__back_to_comma(b);
            return;
        }
    }
}

#endif
