/* Promoting the Values of a .vlkb file to items. See image_promote.h. */
#include "base/memory.h"
#include "tree/node.h"

enum {
    /* A sparse item's child costs a hash entry too, so it is opened once one in this many is an
     * item. */
    SPARSE_CHILDREN_PER_ITEM = 8
};

static void mark_edited(vlk_doc *doc, uint64_t first, uint64_t last)
{
    for (size_t grain = vlk__image_position(first) / VLK_EDITED_GRAIN;
         grain <= vlk__image_position(last) / VLK_EDITED_GRAIN; grain++)
        doc->image.edited[grain / 8] |= (uint8_t)(1U << grain % 8);
}

void vlk__mark_image_contents(vlk_doc *doc, uint64_t ref)
{
    uint64_t last = ref;
    while (!vlk__is_scalar(vlk__image_kind(doc, last)) && vlk__image_count(doc, last) > 0)
        last = vlk__image_child(doc, last, vlk__image_count(doc, last) - 1);
    mark_edited(doc, ref, last);
}

/* Makes room for `count` items that have never been used, and for one more promotion. */
static bool reserve_promotion(vlk_doc *doc, size_t count)
{
    return vlk__add_pages(doc, count + doc->free_count) &&
           vlk__map_reserve(&doc->image.promoted, &doc->allocator, doc->image.promoted.count + 1);
}

static void record_promotion(vlk_doc *doc, uint64_t ref, vlk__promotion promotion)
{
    vlk__map_entry *entry =
        vlk__map_insert(&doc->image.promoted, &doc->allocator, ref, (vlk_text){0});
    _Static_assert(sizeof promotion <= sizeof entry->value, "it is kept in the entry");
    memcpy(&entry->value, &promotion, sizeof promotion);
}

static uint32_t new_item_for_image(vlk_doc *doc, uint64_t ref)
{
    uint32_t id = doc->item_count++;
    *vlk__item_at(doc, id) = (vlk__item){.generation_low = 1,
                                         .kind = vlk__image_kind(doc, ref) & VLK_HEAD_KIND,
                                         .storage = VLK_ITEM_ORIGIN,
                                         .keyed = vlk__image_is_keyed(doc, ref),
                                         .origin = (uint32_t)ref,
                                         .as.image = {.ref = ref}};
    mark_edited(doc, ref, ref);
    return id;
}

static bool promote_image_root(vlk_doc *doc)
{
    vlk__image *image = &doc->image;
    size_t size = image->shapes / VLK_EDITED_GRAIN / 8 + 1;
    uint8_t *edited =
        reserve_promotion(doc, 1) ? vlk__pool_take(&doc->pool, &doc->allocator, size) : NULL;
    if (!edited)
        return false;
    image->edited = memset(edited, 0, size);
    uint32_t id = new_item_for_image(doc, image->root);
    record_promotion(doc, image->root, (vlk__promotion){id, 0});
    doc->root = vlk__item_ref(doc, id);
    /* The inline functions know nothing of items, so from now on they must call the library. */
    doc->inline_image = NULL;
    return true;
}

bool vlk__open_sparse(vlk_doc *doc, uint32_t id)
{
    vlk__item *item = vlk__item_at(doc, id);
    VLK_ASSERT(vlk__is_sparse(item));
    uint64_t container = item->as.image.ref;
    bool has_item_children = item->as.image.item_children > 0;
    size_t count = vlk__image_count(doc, container);
    vlk__item opened = {0};
    if (!reserve_promotion(doc, count) || !vlk__list_reserve(doc, &opened, item->kind, count))
        return false;
    record_promotion(doc, container, (vlk__promotion){id, doc->item_count});
    item->storage = VLK_ITEM_LIST;
    item->as = opened.as;
    for (size_t i = 0; i < count; i++) {
        uint64_t child = vlk__image_child(doc, container, i);
        uint64_t current = has_item_children ? vlk__resolve_sparse_child(doc, child) : child;
        uint32_t child_id = new_item_for_image(doc, child);
        /* A child that has an item already still uses up its number. */
        if (vlk__is_item(current)) {
            vlk__item_at(doc, child_id)->storage = VLK_ITEM_SMALL;
            vlk__destroy_item(doc, child_id);
            child_id = (uint32_t)current;
        }
        vlk__list_insert(doc, id, i, child_id);
    }
    return true;
}

static uint32_t promote_sparse_child(vlk_doc *doc, uint32_t parent, size_t index)
{
    vlk__item *sparse = vlk__item_at(doc, parent);
    VLK_ASSERT(vlk__is_sparse(sparse));
    uint64_t container = sparse->as.image.ref;
    if (sparse->as.image.item_children >
        vlk__image_count(doc, container) / SPARSE_CHILDREN_PER_ITEM)
        return vlk__open_sparse(doc, parent) ? vlk__item_child(sparse, index) : 0;
    if (!reserve_promotion(doc, 1))
        return 0;
    uint64_t child = vlk__image_child(doc, container, index);
    uint32_t id = new_item_for_image(doc, child);
    record_promotion(doc, child, (vlk__promotion){id, 0});
    vlk__item_at(doc, id)->parent = parent;
    vlk__item_at(doc, id)->place = (uint32_t)index;
    sparse->as.image.item_children++;
    return id;
}

uint32_t vlk__promote_image(vlk_doc *doc, uint64_t ref)
{
    VLK_ASSERT(!doc->image.is_borrowed); /* a document that was opened in place refuses edits */
    if (!doc->image.edited && !promote_image_root(doc))
        return 0;
    vlk__promoted_value nearest = vlk__nearest_promoted(doc, ref);
    VLK_ASSERT(nearest.item);
    uint32_t id = (uint32_t)nearest.item;
    for (uint64_t at = nearest.in_image; id && at != ref;) {
        size_t index = vlk__image_index_towards(doc, at, ref);
        at = vlk__image_child(doc, at, index);
        id = promote_sparse_child(doc, id, index);
    }
    return id;
}

uint32_t vlk__take_sparse_child(const vlk_doc *doc, vlk__item *sparse)
{
    while (sparse->as.image.item_children > 0) {
        uint64_t child = vlk__resolve_sparse_child(
            doc, vlk__image_child(doc, sparse->as.image.ref, sparse->as.image.next_to_clear++));
        if (vlk__is_item(child)) {
            sparse->as.image.item_children--;
            return (uint32_t)child;
        }
    }
    return 0;
}
