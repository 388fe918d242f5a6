/* Hiding the Values that a transaction removed. They keep their items and contents, but their
 * handles are invalid until they are shown again. This visits each Value, and needs no memory. */
#ifndef VLK_TREE_HIDE_H
#define VLK_TREE_HIDE_H

#include "tree/change.h"

/* Hides or shows an item and all within it. Returns the bytes that they take. */
size_t vlk__set_hidden(vlk_doc *doc, uint32_t id, bool hidden);

/* Exchanges the contents that a change holds for those of its item, and returns the bytes of the
 * ones that are now hidden. */
size_t vlk__exchange_contents(vlk_doc *doc, vlk__change *change);

/* The bytes that an item takes without its contents, that those take, and that extras take. What
 * was read from a file is never freed, and does not count. */
size_t vlk__item_memory(const vlk__item *item);
size_t vlk__contents_memory(vlk_doc *doc, uint32_t id);
size_t vlk__extras_memory(const vlk__item_extras *extras);

#endif
