/* TrueValues as C values. */
#ifndef VLK_TREE_TYPED_H
#define VLK_TREE_TYPED_H

#include "number/short_decimal.h"
#include "tree/node.h"

/* Reads the text of a parsed TrueValue that is in place and no decimal, if it is a short number. */
VLK_INLINE bool vlk__in_place_double(const char *text, uint32_t head, double *out)
{
    size_t size = head >> VLK_HEAD_SIZE_SHIFT;
    size_t field = vlk__head_fraction(head);
    if (field == 1) {
        *out = vlk__small_integer(text, size);
        return true;
    }
    if (VLK_UNLIKELY(field <= VLK_POINT_BIAS))
        return field == 0 && vlk__short_double(text, size, out);
    return size <= VLK_SHORT_NUMBER_SIZE &&
           vlk__known_double(text, size, size - (field - VLK_POINT_BIAS), out);
}

/* What to divide a decimal's digits by, for each fraction and sign that its head can have. */
const double *vlk__decimal_divisors(void);

/* Reads a parsed TrueValue that is a decimal or a short number. */
VLK_INLINE bool vlk__parsed_double(const vlk_doc *doc, const uint32_t *node, double *out)
{
    if (!(*node & VLK_HEAD_DECIMAL))
        return !(*node & VLK_HEAD_COPIED) &&
               vlk__in_place_double(doc->text + node[VLK_WORD_OFFSET], *node, out);
    if (VLK_EXACT_DOUBLES)
        *out = vlk__divide(node[VLK_WORD_DIGITS],
                           doc->divisors[(*node >> VLK_HEAD_FRACTION_SHIFT) % VLK_INLINE_DIVISORS]);
    return VLK_EXACT_DOUBLES;
}

/* The same for one that is an integer. */
VLK_INLINE bool vlk__parsed_int64(const vlk_doc *doc, const uint32_t *node, int64_t *out)
{
    if (!(*node & VLK_HEAD_DECIMAL))
        return !(*node & VLK_HEAD_COPIED) &&
               vlk__short_int64(doc->text + node[VLK_WORD_OFFSET], vlk__in_place_size(*node), out);
    if (vlk__head_fraction(*node) != 1)
        return false;
    int64_t digits = node[VLK_WORD_DIGITS];
    *out = *node & VLK_DECIMAL_NEGATIVE ? -digits : digits;
    return true;
}

/* Reads any parsed TrueValue that is in place, as a double or a float. */
VLK_INLINE vlk_code vlk__read_in_place_real(const vlk_doc *doc, const uint32_t *node, vlk_type type,
                                            void *out)
{
    vlk_text text = vlk__in_place_text(doc->text, node);
    return type == VLK_DOUBLE ? vlk__read_padded_double(text, out)
                              : vlk__read_padded_float(text, out);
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
 * with `out` untouched, for anything but a parsed array of `count` numbers, which are few
 * or else all known to the parser. */
bool vlk__read_decimals(const vlk_doc *doc, uint64_t ref, vlk_type type, void *out, size_t count);

/* Whether the Value reads as exactly this C value. Any NaN counts as any other. */
bool vlk__reads_as(const vlk_doc *doc, uint64_t ref, vlk_type type, const void *from);

/* The bare spelling of a C value. Returns its size. */
size_t vlk__print_value(vlk_type type, const void *from, char out[VLK_NUMBER_ROOM]);

#endif
