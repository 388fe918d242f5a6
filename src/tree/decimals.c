/* Whole arrays of short decimals, as floats or doubles: the bulk of most levels and meshes. The
 * parser has vouched for each of them, so none can fail, and they go straight to the output. */
#include "tree/typed.h"

static const uint32_t *decimal_elements(const vlk_doc *doc, uint64_t ref, size_t count)
{
    uint32_t head = vlk_inline_head(doc, ref);
    if ((head & (VLK_HEAD_PROMOTED | VLK_HEAD_KIND)) != VLK_KIND_VALUES)
        return NULL;
    const uint32_t *node = doc->words + ref;
    if (node[VLK_WORD_COUNT] != count || node[VLK_WORD_TABLE] != 0)
        return NULL;
    const uint32_t *elements = node + VLK_CONTAINER_WORDS;
    for (size_t i = 0; i < count; i++)
        if (!vlk__head_fraction(elements[VLK_SCALAR_WORDS * i]))
            return NULL;
    return elements;
}

VLK_INLINE vlk_text decimal_text(const char *text, const uint32_t *node)
{
    return (vlk_text){text + node[VLK_WORD_OFFSET], *node >> VLK_HEAD_SIZE_SHIFT};
}

VLK_INLINE double decimal_value(const char *text, const uint32_t *node)
{
    vlk_text digits = decimal_text(text, node);
    double number = 0;
    vlk__known_double(digits.data, digits.size, vlk__head_fraction(*node) - 1, &number);
    return number;
}

static VLK_NOINLINE void read_float_decimals(const char *text, const uint32_t *node, float *out,
                                             size_t count)
{
    for (size_t i = 0; i < count; i++, node += VLK_SCALAR_WORDS)
        if (!vlk__narrow_short(decimal_value(text, node), out + i))
            vlk__read_float(decimal_text(text, node), out + i);
}

bool vlk__read_decimals(const vlk_doc *doc, uint64_t ref, vlk_type type, void *out, size_t count)
{
    if ((type != VLK_DOUBLE && type != VLK_FLOAT) || !out)
        return false;
    const uint32_t *node = decimal_elements(doc, ref, count);
    if (!node)
        return false;
    const char *text = doc->text;
    VLK_PREFETCH_BEYOND(text + node[VLK_WORD_OFFSET - VLK_CONTAINER_WORDS], 1024);
    if (type == VLK_FLOAT) {
        read_float_decimals(text, node, out, count);
        return true;
    }
    for (double *next = out; count > 0; count--, node += VLK_SCALAR_WORDS)
        *next++ = decimal_value(text, node);
    return true;
}
