/* The first edit to a document that was read from a .vlkb file turns all of it into items. The
 * image stays, for the sake of the text that was handed out, and so do the handles into it. */
#include "base/memory.h"
#include "tree/edit.h"

/* In the order of vlk__image_order. */
typedef struct thawed_value {
    uint64_t order;
    uint32_t item;
} thawed_value;

static VLK_NOINLINE bool thaw_scalar(vlk_doc *doc, uint64_t ref, uint32_t item)
{
    char room[VLK_NUMBER_ROOM];
    vlk_text text = vlk__image_text(doc, ref, room);
    return !vlk__text_failed(doc, ref, text) &&
           vlk__replace_text(doc, item, vlk__image_kind(doc, ref), text);
}

static VLK_NOINLINE uint32_t add_thawed_child(vlk_doc *doc, uint32_t parent, size_t index,
                                              uint64_t child)
{
    vlk_text key =
        vlk__image_is_keyed(doc, child) ? vlk__image_key(doc, child) : (vlk_text){NULL, 0};
    return vlk__add_child(doc, vlk__item_ref(doc, parent), index, key);
}

static bool thaw_value(vlk_doc *doc, vlk_buffer *thawed, uint64_t ref, uint32_t item)
{
    if (!vlk__buffer_append(thawed, &(thawed_value){vlk__image_order(ref), item},
                            sizeof(thawed_value)))
        return false;
    vlk__kind kind = vlk__image_kind(doc, ref);
    if (vlk__is_scalar(kind))
        return thaw_scalar(doc, ref, item);
    size_t count = vlk__image_count(doc, ref);
    vlk__item_at(doc, item)->kind = kind & VLK_HEAD_KIND;
    if (!vlk__list_reserve(doc, vlk__item_at(doc, item), kind, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        uint64_t child = vlk__image_child(doc, ref, i);
        uint32_t added = add_thawed_child(doc, item, i, child);
        if (!added || !thaw_value(doc, thawed, child, added))
            return false;
    }
    return true;
}

bool vlk__promote_image(vlk_value *value)
{
    vlk_doc *doc = value->doc;
    if (!doc->image.block)
        return vlk__edit_failed(
            *value, VLK_ERROR_ARGUMENT,
            "a document that was opened in place cannot be edited; use vlk_read");
    vlk_buffer thawed = {.allocator = doc->allocator};
    uint32_t root = vlk__reserve_items(doc, 1) ? vlk__take_item(doc) : 0;
    if (!root || !thaw_value(doc, &thawed, doc->root, root)) {
        vlk_buffer_free(&thawed);
        vlk__destroy_item(doc, root);
        /* No handle has seen these items, so the next try can start them at generation 1 again. */
        doc->item_count = doc->page_count > 0;
        doc->free_item = doc->free_count = 0;
        return vlk__edit_lacks_memory(*value);
    }
    doc->inline_image = NULL;
    doc->image.thawed = thawed.data;
    doc->image.thawed_count = thawed.size / sizeof(thawed_value);
    doc->image.thawed_capacity = thawed.capacity;
    doc->root = vlk__item_ref(doc, root);
    value->ref = vlk__promoted_image_ref(doc, value->ref);
    return true;
}

uint64_t vlk__promoted_image_ref(const vlk_doc *doc, uint64_t ref)
{
    const thawed_value *values = doc->image.thawed;
    uint64_t order = vlk__image_order(ref);
    size_t low = 0;
    for (size_t high = doc->image.thawed_count - 1; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (values[middle].order < order)
            low = middle + 1;
        else
            high = middle;
    }
    uint32_t item = values[low].item;
    return vlk__generation(vlk__item_at(doc, item)) == 1 ? vlk__item_ref(doc, item) : 0;
}

void vlk__free_image(vlk_doc *doc)
{
    vlk__free_cached_texts(doc);
    vlk__release(&doc->allocator, doc->image.thawed, doc->image.thawed_capacity);
    vlk__release(&doc->allocator, doc->image.block, doc->image.block_size);
}
