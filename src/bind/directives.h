/* Directives: lists of keys that a map in an instance may have beside its entries. */
#ifndef VLK_BIND_DIRECTIVES_H
#define VLK_BIND_DIRECTIVES_H

#define VLK_ORDER_KEY "$order" /* the entries that come first, in this order */
#define VLK_NULL_KEY "$null"   /* the entries that null sets to NULL, and does not remove */

#endif
