/* Using up a document's spare memory, so that the next edit has to allocate. */
#include "properties/spares.h"

#include "tree/item.h"

#include <string.h>

size_t waste_spares(vlk_doc *doc, size_t items, size_t bytes)
{
    memset(doc->pool.free_blocks, 0, sizeof doc->pool.free_blocks);
    if (doc->pool.unused_size > bytes)
        doc->pool.unused_size = bytes;
    size_t spare = (size_t)doc->page_count * VLK_PAGE_ITEMS - doc->item_count + doc->free_count;
    size_t wasted = 0;
    for (; wasted + items < spare; wasted++)
        vlk__take_item(doc);
    return wasted;
}

size_t items_in_use(const vlk_doc *doc)
{
    return doc->item_count > 0 ? doc->item_count - 1 - doc->free_count : 0;
}
