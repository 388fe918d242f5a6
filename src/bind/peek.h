/* The questions that a load asks about every Value. The Explorer answers them inline. None of these
 * can log, as each is asked only of a Value whose form allows it. */
#ifndef VLK_BIND_PEEK_H
#define VLK_BIND_PEEK_H

#include "tree/parsed.h"

VLK_INLINE vlk_explorer vlk__peek(vlk_value value)
{
    return (vlk_explorer){value.doc, NULL, value.ref};
}

VLK_INLINE vlk_form vlk__peek_form(vlk_value value)
{
    return vlk_ex_form(vlk__peek(value));
}

VLK_INLINE size_t vlk__peek_size(vlk_value container)
{
    return vlk_ex_size(vlk__peek(container));
}

/* `index` is below the size. */
VLK_INLINE vlk_value vlk__peek_at(vlk_value container, size_t index)
{
    return (vlk_value){container.doc, vlk_ex_at(vlk__peek(container), index).ref};
}

VLK_INLINE vlk_text vlk__peek_name(vlk_value pair)
{
    return vlk_ex_name(vlk__peek(pair));
}

/* Whether it is a PairArray in which nothing was edited since it was parsed. */
VLK_INLINE bool vlk__is_parsed_pairs(vlk_value value)
{
    uint32_t head = vlk_inline_head(value.doc, value.ref);
    return (head & (VLK_HEAD_PROMOTED | VLK_HEAD_KIND)) == VLK_KIND_PAIRS;
}

VLK_INLINE bool vlk__peek_null(vlk_value value)
{
    return vlk__peek_form(value) == VLK_TRUE_VALUE && !vlk_ex_quoted(vlk__peek(value)) &&
           vlk_is_null(value);
}

#endif
