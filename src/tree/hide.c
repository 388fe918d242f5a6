/* Hiding, showing and measuring an item with all that lies within it. */
#include "tree/hide.h"

typedef enum visibility {
    VISIBILITY_UNCHANGED,
    VISIBILITY_HIDDEN,
    VISIBILITY_SHOWN
} visibility;

static size_t pool_block_size(size_t size)
{
    return (size_t)vlk__align_up(size, VLK_POOL_SMALLEST);
}

size_t vlk__extras_memory(const vlk__item_extras *extras)
{
    if (!extras)
        return 0;
    size_t size = pool_block_size(vlk__extras_size(extras->key_size));
    for (int place = 0; extras->trivia && place < VLK_COMMENT_PLACES; place++)
        size += pool_block_size(extras->trivia->at[place].size);
    return size + (extras->trivia ? pool_block_size(sizeof *extras->trivia) : 0);
}

size_t vlk__item_memory(const vlk__item *item)
{
    return sizeof *item + vlk__extras_memory(item->extras);
}

/* No handle has the hidden bit in its generation, and a parsed node's handle looks at its head. */
static size_t visit_item(vlk_doc *doc, vlk__item *item, visibility wanted)
{
    if (wanted != VISIBILITY_UNCHANGED) {
        VLK_ASSERT((vlk__generation(item) > VLK_LAST_GENERATION) == (wanted == VISIBILITY_SHOWN));
        item->generation_high ^= VLK_HIDDEN_GENERATION >> 16;
        if (item->origin && !doc->image.bytes)
            doc->words[item->origin] ^= VLK_HEAD_REMOVED;
    }
    return vlk__item_memory(item);
}

/* All of an item's contents but the children that are items. */
static size_t visit_own_contents(vlk_doc *doc, const vlk__item *item, visibility wanted)
{
    switch ((vlk__item_storage)item->storage) {
    case VLK_ITEM_ORIGIN:
        if (wanted != VISIBILITY_UNCHANGED && !vlk__is_sparse(item))
            vlk__mark_parsed_contents(doc, item->origin, wanted == VISIBILITY_HIDDEN);
        else if (wanted == VISIBILITY_HIDDEN)
            vlk__mark_image_contents(doc, item->as.image.ref);
        break;
    case VLK_ITEM_LIST:
        return item->as.open.list ? pool_block_size(vlk__list_size(item->as.open.list)) : 0;
    case VLK_ITEM_BLOCK:
        return pool_block_size(item->as.block.size + (size_t)1);
    case VLK_ITEM_SMALL:
        break;
    }
    return 0;
}

/* The first child from `index` on that is an item, or 0. */
static uint32_t item_child_from(const vlk_doc *doc, const vlk__item *item, size_t index)
{
    if (item->storage == VLK_ITEM_LIST)
        return index < item->as.open.count ? vlk__item_child(item, index) : 0;
    if (!vlk__is_sparse(item) || item->as.image.item_children == 0)
        return 0;
    for (size_t count = vlk__image_count(doc, item->as.image.ref); index < count; index++) {
        uint64_t child =
            vlk__resolve_sparse_child(doc, vlk__image_child(doc, item->as.image.ref, index));
        if (vlk__is_item(child))
            return (uint32_t)child;
    }
    return 0;
}

/* Depth first through the parent links, since a tree built through the API can have any depth. */
static size_t visit_contents(vlk_doc *doc, uint32_t top, visibility wanted)
{
    size_t size = 0;
    size_t index = 0;
    for (uint32_t at = top;;) {
        const vlk__item *item = vlk__item_at(doc, at);
        uint32_t child = item_child_from(doc, item, index);
        if (child) {
            size += visit_item(doc, vlk__item_at(doc, child), wanted);
            at = child;
            index = 0;
            continue;
        }
        size += visit_own_contents(doc, item, wanted);
        if (at == top)
            return size;
        index = vlk__item_index(doc, item) + (size_t)1;
        at = item->parent;
    }
}

size_t vlk__contents_memory(vlk_doc *doc, uint32_t id)
{
    return visit_contents(doc, id, VISIBILITY_UNCHANGED);
}

size_t vlk__set_hidden(vlk_doc *doc, uint32_t id, bool hidden)
{
    visibility wanted = hidden ? VISIBILITY_HIDDEN : VISIBILITY_SHOWN;
    return visit_item(doc, vlk__item_at(doc, id), wanted) + visit_contents(doc, id, wanted);
}

size_t vlk__exchange_contents(vlk_doc *doc, vlk__change *change)
{
    size_t size = visit_contents(doc, change->item, VISIBILITY_HIDDEN);
    vlk__item *item = vlk__item_at(doc, change->item);
    vlk__item old = *item;
    item->kind = change->kind;
    item->storage = change->storage;
    item->cleared = change->cleared;
    item->as = change->as.contents;
    change->kind = old.kind;
    change->storage = old.storage;
    change->cleared = old.cleared;
    change->as.contents = old.as;
    visit_contents(doc, change->item, VISIBILITY_SHOWN);
    return size;
}
