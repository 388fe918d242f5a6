/* A look behind the public interface, at the memory that a document keeps for later edits. */
#ifndef VLK_PROPERTIES_SPARES_H
#define VLK_PROPERTIES_SPARES_H

#include <valkor/valkor.h>

/* Wastes all but this many spare items and bytes, and returns how many items that took. */
size_t waste_spares(vlk_doc *doc, size_t items, size_t bytes);
size_t items_in_use(const vlk_doc *doc);

#endif
