/* Accessors for the loader, which calls them for every Value. They go through the Explorer because
 * its fast paths are inline. They never log, as each is called only for a Value of the right form.
 */
#ifndef VLK_BIND_ACCESSORS_H
#define VLK_BIND_ACCESSORS_H

#include "tree/parsed.h"

VLK_INLINE vlk_explorer vlk__explorer_of(vlk_value value)
{
    return (vlk_explorer){value.doc, NULL, value.ref};
}

VLK_INLINE vlk_form vlk__fast_form(vlk_value value)
{
    return vlk_ex_form(vlk__explorer_of(value));
}

VLK_INLINE size_t vlk__fast_size(vlk_value container)
{
    return vlk_ex_size(vlk__explorer_of(container));
}

/* `index` is below the size. */
VLK_INLINE vlk_value vlk__fast_at(vlk_value container, size_t index)
{
    return (vlk_value){container.doc, vlk_ex_at(vlk__explorer_of(container), index).ref};
}

VLK_INLINE vlk_cursor vlk__items_of(vlk_value container)
{
    return vlk_ex_items(vlk__explorer_of(container));
}

/* Invalid after the last. */
VLK_INLINE vlk_value vlk__next_item(vlk_cursor *cursor)
{
    vlk_explorer item = {0};
    vlk_ex_next(cursor, &item);
    return vlk_ex_value(item);
}

VLK_INLINE vlk_text vlk__fast_name(vlk_value pair)
{
    return vlk_ex_name(vlk__explorer_of(pair));
}

/* Whether it is an object in which nothing was edited since it was parsed. */
VLK_INLINE bool vlk__is_parsed_pairs(vlk_value value)
{
    uint32_t head = vlk_inline_head(value.doc, value.ref);
    return (head & (VLK_HEAD_PROMOTED | VLK_HEAD_KIND)) == VLK_KIND_PAIRS;
}

VLK_INLINE bool vlk__fast_is_null(vlk_value value)
{
    return vlk__fast_form(value) == VLK_TRUE_VALUE && !vlk_ex_quoted(vlk__explorer_of(value)) &&
           vlk_is_null(value);
}

#endif
