/* Whole arrays of numbers, as floats or doubles: the bulk of most levels and meshes. The parser has
 * vouched for the short ones, so none of those can fail, and they go straight to the output. */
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
static VLK_NOINLINE bool read_long_decimals(const vlk_doc *doc, const uint32_t *node, vlk_type type,
                                            char *out, size_t count)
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
    if (VLK_UNLIKELY(!vlk__parsed_double(doc, node, &number)))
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
        if (!vlk__has_short_number(node[VLK_SCALAR_WORDS * i]))
            return read_long_decimals(doc, node, type, out, count);
    if (type == VLK_FLOAT) {
        read_float_decimals(doc, node, out, count);
        return true;
    }
    for (double *next = out; count > 0; count--, node += VLK_SCALAR_WORDS)
        *next++ = decimal_value(doc, node);
    return true;
}
