/* Finding what has become of a Value in an edited .vlkb document. See image_promote.h. */
#include "tree/node.h"

/* False for most Values that no edit has touched, which then need no search. */
static bool may_be_edited(const vlk_doc *doc, uint64_t ref)
{
    size_t grain = vlk__image_position(ref) / VLK_EDITED_GRAIN;
    return doc->image.edited[grain / 8] >> grain % 8 & 1;
}

vlk__promotion vlk__find_promotion(const vlk_doc *doc, uint64_t ref)
{
    const vlk__map_entry *entry = vlk__map_find(&doc->image.promoted, ref, (vlk_text){0});
    vlk__promotion promotion = {0, 0};
    if (entry)
        memcpy(&promotion, &entry->value, sizeof promotion);
    return promotion;
}

vlk__promoted_value vlk__nearest_promoted(const vlk_doc *doc, uint64_t ref)
{
    uint64_t at = doc->image.root;
    vlk__promotion promotion = vlk__find_promotion(doc, at);
    while (at != ref) {
        size_t index = vlk__image_index_towards(doc, at, ref);
        uint64_t child = vlk__image_child(doc, at, index);
        vlk__promotion next = vlk__find_promotion(doc, child);
        if (!next.item && promotion.first_child)
            next.item = promotion.first_child + (uint32_t)index;
        if (!next.item)
            break;
        at = child;
        promotion = next;
    }
    bool is_live = vlk__generation(vlk__item_at(doc, promotion.item)) == 1;
    return (vlk__promoted_value){at, is_live ? vlk__item_ref(doc, promotion.item) : 0};
}

uint64_t vlk__resolve_image(const vlk_doc *doc, uint64_t ref)
{
    if (!may_be_edited(doc, ref))
        return ref;
    vlk__promoted_value nearest = vlk__nearest_promoted(doc, ref);
    if (nearest.in_image == ref || !nearest.item)
        return nearest.item;
    return vlk__item_of(doc, nearest.item)->storage == VLK_ITEM_ORIGIN ? ref : 0;
}

uint64_t vlk__resolve_sparse_child(const vlk_doc *doc, uint64_t child)
{
    uint32_t id = may_be_edited(doc, child) ? vlk__find_promotion(doc, child).item : 0;
    return id ? vlk__item_ref(doc, id) : child;
}
