/* The order that a patch gives to the children of containers. Inserting or removing in the middle
 * of a container shifts its children, so doing it step by step would take quadratic time. New
 * children are therefore added at the end, and the wanted order is kept here until it is settled.
 *
 * The functions that return a bool fail when memory runs out. */
#ifndef VLK_PATCH_NEW_ORDER_H
#define VLK_PATCH_NEW_ORDER_H

#include "hash/map.h"

/* Start from one that is zeroed but for its document. */
typedef struct vlk__new_orders {
    vlk_doc *doc;
    vlk__map places; /* from the ref of a container to its index in `orders` */
    vlk_buffer orders;
    bool has_removals;
} vlk__new_orders;

/* Puts a child next to its sibling `anchor`, or at the end if that is an invalid handle. */
bool vlk__place_later(vlk__new_orders *orders, vlk_value child, vlk_value anchor, bool is_after);
bool vlk__remove_later(vlk__new_orders *orders, vlk_value child);

bool vlk__has_new_order(const vlk__new_orders *orders, vlk_value container);
/* Whether the Value is gone, or will go with itself or a container around it. */
bool vlk__is_as_good_as_gone(const vlk__new_orders *orders, vlk_value value);

/* Makes all those edits, in linear time. */
bool vlk__settle_orders(vlk__new_orders *orders);
void vlk__drop_orders(vlk__new_orders *orders);

#endif
