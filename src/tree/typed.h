/* TrueValues as C values. */
#ifndef VLK_TREE_TYPED_H
#define VLK_TREE_TYPED_H

#include "number/short_decimal.h"
#include "tree/node.h"

/* Reads the text of a parsed TrueValue that is sealed in place, if it is a short decimal. */
VLK_INLINE bool vlk__parsed_double(const char *text, uint32_t head, double *out)
{
    size_t size = head >> VLK_HEAD_SIZE_SHIFT;
    size_t fraction = vlk__head_fraction(head);
    return VLK_LIKELY(fraction) ? vlk__known_double(text, size, fraction - 1, out)
                                : vlk__short_double(text, size, out);
}

/* 0 for what is not a vlk_type. */
size_t vlk__type_size(vlk_type type);
const char *vlk__type_name(vlk_type type);

/* These take a Value of any form and a valid type, and leave `out` untouched on failure. For an
 * array, `culprit` receives the Value at fault: the array itself, or an element. */
vlk_code vlk__read_value(const vlk_doc *doc, uint64_t ref, vlk_type type, void *out);
vlk_code vlk__read_array(const vlk_doc *doc, uint64_t ref, vlk_type type, void *out, size_t count,
                         uint64_t *culprit);

/* vlk_get_array without its shortcuts. */
vlk_code vlk__get_any_array(vlk_value array, vlk_type type, void *out, size_t count);

/* A shortcut for vlk__read_array, which takes any handle's ref and any arguments. Returns false,
 * with `out` untouched, for anything but a parsed array of `count` short decimals. */
bool vlk__read_decimals(const vlk_doc *doc, uint64_t ref, vlk_type type, void *out, size_t count);

/* Whether the Value reads as exactly this C value. Any NaN counts as any other. */
bool vlk__reads_as(const vlk_doc *doc, uint64_t ref, vlk_type type, const void *from);

/* The bare spelling of a C value. Returns its size. */
size_t vlk__print_value(vlk_type type, const void *from, char out[VLK_NUMBER_ROOM]);

#endif
