/* Parsed numbers as floats or doubles, one by one and as whole arrays: the bulk of most levels and
 * meshes. What the parser saw of a number (see parsed.h) spares looking at all of it again. */
#include "number/long_decimal_avx2.h"
#include "tree/typed.h"

const double *vlk__decimal_divisors(void)
{
    /* A fraction field of 1 is no point at all, and 3 is a point and one digit. */
    static const double divisors[2 * (VLK_HEAD_FIELD + 1)] = {
        1e0,  1e0,  1e0,  1e1,  1e2,  1e3,  1e4,   1e5,   1e6,   1e7,  1e8,
        1e9,  1e10, 1e11, 1e12, 1e13, -1e0, -1e0,  -1e0,  -1e1,  -1e2, -1e3,
        -1e4, -1e5, -1e6, -1e7, -1e8, -1e9, -1e10, -1e11, -1e12, -1e13};
    return divisors;
}

static VLK_NOINLINE vlk_inline_number any_decimal(const char *text, uint32_t head)
{
    double number = 0;
    bool is_read =
        (head & VLK_INLINE_FRACTION) != VLK_HEAD_NO_NUMBER &&
        vlk__read_padded_double((vlk_text){text, head >> VLK_HEAD_SIZE_SHIFT}, &number) == VLK_OK;
    return (vlk_inline_number){number, is_read};
}

static VLK_NOINLINE vlk_inline_number long_decimal(const char *text, uint32_t head)
{
    double number = 0;
    if (VLK_LIKELY(vlk__known_long_double(text, head >> VLK_HEAD_SIZE_SHIFT,
                                          vlk__head_fraction(head) - VLK_POINT_BIAS, &number)))
        return (vlk_inline_number){number, true};
    return any_decimal(text, head);
}

#if defined(VLK_AVX2)
VLK_AVX2_TARGET static vlk_inline_number avx2_long_decimal(const char *text, uint32_t head)
{
    double number = 0;
    if (VLK_LIKELY(vlk__avx2_known_long_double(text, head >> VLK_HEAD_SIZE_SHIFT,
                                               vlk__head_fraction(head) - VLK_POINT_BIAS, &number)))
        return (vlk_inline_number){number, true};
    return any_decimal(text, head);
}
#endif

vlk_inline_number vlk_inline_decimal(const char *text, uint32_t head)
{
    size_t size = head >> VLK_HEAD_SIZE_SHIFT;
    if (size > VLK_SHORT_NUMBER_SIZE && VLK_LIKELY(vlk__is_known_number(head))) {
#if defined(VLK_AVX2)
        if (VLK_LIKELY(vlk__has_avx2()))
            return avx2_long_decimal(text, head);
#endif
        return long_decimal(text, head);
    }
    if ((head & VLK_INLINE_FRACTION) == VLK_HEAD_SMALL_INTEGER)
        return (vlk_inline_number){vlk__small_integer(text, size), true};
    double number = 0;
    return vlk__in_place_double(text, head, &number) ? (vlk_inline_number){number, true}
                                                     : any_decimal(text, head);
}

static const uint32_t *plain_elements(const vlk_doc *doc, uint64_t ref, size_t count)
{
    uint32_t head = vlk_inline_head(doc, ref);
    if ((head & (VLK_HEAD_PROMOTED | VLK_HEAD_KIND)) != VLK_KIND_VALUES)
        return NULL;
    const uint32_t *node = doc->words + ref;
    if (node[VLK_WORD_COUNT] != count || node[VLK_WORD_TABLE] != 0)
        return NULL;
    return node + VLK_CONTAINER_WORDS;
}

/* Any of these may turn out to be no number, so they are staged. */
static VLK_NOINLINE bool read_unchecked_numbers(const vlk_doc *doc, const uint32_t *node,
                                                vlk_type type, char *out, size_t count)
{
    double wide[16];
    float narrow[VLK_COUNT_OF(wide)];
    if (count > VLK_COUNT_OF(wide))
        return false;
    for (size_t i = 0; i < count; i++, node += VLK_SCALAR_WORDS) {
        void *staged = type == VLK_DOUBLE ? (void *)&wide[i] : &narrow[i];
        if (vlk__read_in_place_real(doc, node, type, staged) != VLK_OK)
            return false;
    }
    if (type == VLK_DOUBLE)
        memcpy(out, wide, count * sizeof *wide);
    else
        memcpy(out, narrow, count * sizeof *narrow);
    return true;
}

VLK_INLINE double decimal_value(const vlk_doc *doc, const uint32_t *node)
{
    double number = 0;
    if (!(*node & VLK_HEAD_DECIMAL))
        return vlk_inline_decimal(doc->text + node[VLK_WORD_OFFSET], *node).value;
    if (!vlk__parsed_double(doc, node, &number))
        vlk__read_double(vlk__in_place_text(doc->text, node), &number);
    return number;
}

static VLK_NOINLINE void read_float_decimals(const vlk_doc *doc, const uint32_t *node, float *out,
                                             size_t count)
{
    for (size_t i = 0; i < count; i++, node += VLK_SCALAR_WORDS)
        if (!vlk__narrow_short(decimal_value(doc, node), out + i))
            vlk__read_float(vlk__in_place_text(doc->text, node), out + i);
}

bool vlk__read_decimals(const vlk_doc *doc, uint64_t ref, vlk_type type, void *out, size_t count)
{
    if ((type != VLK_DOUBLE && type != VLK_FLOAT) || !out)
        return false;
    const uint32_t *node = plain_elements(doc, ref, count);
    if (!node)
        return false;
    for (size_t i = 0; i < count; i++)
        if (!vlk__is_known_number(node[VLK_SCALAR_WORDS * i]))
            return read_unchecked_numbers(doc, node, type, out, count);
    if (type == VLK_FLOAT) {
        read_float_decimals(doc, node, out, count);
        return true;
    }
    for (double *next = out; count > 0; count--, node += VLK_SCALAR_WORDS)
        *next++ = decimal_value(doc, node);
    return true;
}
