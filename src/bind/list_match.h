/* Which element of a list in the file belongs to which item of the program's list. */
#ifndef VLK_BIND_LIST_MATCH_H
#define VLK_BIND_LIST_MATCH_H

#include "bind/context.h"

typedef struct vlk__item_origin {
    vlk_value element; /* invalid for a new item */
    bool is_unchanged; /* the element loads as the item */
} vlk__item_origin;

/* Fills one origin for each item. An element that may be another item's is given to none if it has
 * a comment or an unknown field. Logs and returns false on failure. */
bool vlk__match_items(vlk__bind_context *context, const vlk__type_info *list, vlk__vector items,
                      vlk_value elements, vlk__item_origin *origins);

#endif
