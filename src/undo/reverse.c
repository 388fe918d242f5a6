/* Reversing and discarding each type of change. A list never shrinks while the document has a
 * journal, so it has room for any child that returns. */
#include "undo/reverse.h"

#include "tree/hide.h"

static void reverse_extras(vlk_doc *doc, vlk__change *change)
{
    vlk__item *item = vlk__item_at(doc, change->item);
    const vlk__item *parent = item->parent ? vlk__item_at(doc, item->parent) : NULL;
    bool is_listed = parent && parent->storage == VLK_ITEM_LIST;
    if (is_listed)
        vlk__unindex_child(doc, parent, change->item);
    vlk__item_extras *extras = item->extras;
    item->extras = change->as.extras;
    change->as.extras = extras;
    if (is_listed)
        vlk__index_child(doc, parent->as.open.list, change->item);
}

/* Takes the item out of its list, and keeps its place in the change. */
static void take_from_place(vlk_doc *doc, vlk__change *change)
{
    vlk__record_place(doc, change);
    vlk__list_remove(doc, change->item);
}

static void put_in_place(vlk_doc *doc, const vlk__change *change)
{
    vlk__item_at(doc, change->item)->keyed = change->keyed;
    vlk__list_insert(doc, change->as.place.parent, change->as.place.index, change->item);
}

static void reverse_presence(vlk_doc *doc, vlk__change *change)
{
    bool leaves = change->as.place.parent == 0;
    if (leaves) {
        take_from_place(doc, change);
    } else {
        put_in_place(doc, change);
        change->as.place.parent = 0;
    }
    vlk__set_hidden(doc, change->item, leaves);
}

static void reverse_change(vlk_doc *doc, vlk__change *change)
{
    vlk__change before = *change;
    switch ((vlk__change_type)change->type) {
    case VLK_CHANGE_CONTENTS:
        vlk__exchange_contents(doc, change);
        break;
    case VLK_CHANGE_EXTRAS:
        reverse_extras(doc, change);
        break;
    case VLK_CHANGE_PRESENCE:
        reverse_presence(doc, change);
        break;
    case VLK_CHANGE_PLACE:
        take_from_place(doc, change);
        put_in_place(doc, &before);
        break;
    case VLK_CHANGE_SWAP:
        vlk__list_swap(doc, change->item, change->as.sibling);
        break;
    case VLK_CHANGE_CUSTOM:
        change->as.custom.functions->reverse(doc, change->as.custom.context);
        break;
    }
}

/* The parent of a swap that may put two Pairs with one key in another order, or else 0. */
static uint32_t parent_of_swapped_duplicate(const vlk_doc *doc, const vlk__change *change)
{
    if (change->type != VLK_CHANGE_SWAP)
        return 0;
    const vlk__item *item = vlk__item_at(doc, change->item);
    return item->has_duplicate || vlk__item_at(doc, change->as.sibling)->has_duplicate
               ? item->parent
               : 0;
}

vlk__change *vlk__reverse_changes(vlk_doc *doc, vlk__change *first, const vlk__change *end)
{
    vlk__change *reversed = NULL;
    /* A swap leaves the key index as it is. That is rebuilt once for a whole run of swaps. */
    uint32_t stale = 0;
    for (vlk__change *change = first, *next = NULL; change != end; change = next) {
        uint32_t parent = parent_of_swapped_duplicate(doc, change);
        if (stale && (parent ? parent != stale : change->item == stale)) {
            vlk__list_reindex(doc, vlk__item_at(doc, stale));
            stale = 0;
        }
        stale = parent ? parent : stale;
        reverse_change(doc, change);
        next = change->next;
        change->next = reversed;
        reversed = change;
    }
    if (stale)
        vlk__list_reindex(doc, vlk__item_at(doc, stale));
    return reversed;
}

static void discard_contents(vlk_doc *doc, const vlk__change *change)
{
    vlk__item held = {.storage = change->storage, .as = change->as.contents};
    for (uint32_t child; (child = vlk__take_item_child(doc, &held)) != 0;)
        vlk__destroy_item(doc, child);
    /* What was read has nothing to free, and is marked as removed already. */
    if (held.storage != VLK_ITEM_ORIGIN)
        vlk__drop_contents(doc, &held);
}

static void discard_change(vlk_doc *doc, const vlk__change *change)
{
    switch ((vlk__change_type)change->type) {
    case VLK_CHANGE_CONTENTS:
        discard_contents(doc, change);
        break;
    case VLK_CHANGE_EXTRAS:
        vlk__free_extras(doc, change->as.extras);
        break;
    case VLK_CHANGE_PRESENCE:
        if (change->as.place.parent)
            vlk__destroy_item(doc, change->item);
        break;
    case VLK_CHANGE_CUSTOM:
        change->as.custom.functions->discard(doc, change->as.custom.context);
        break;
    case VLK_CHANGE_PLACE:
    case VLK_CHANGE_SWAP:
        break;
    }
}

void vlk__discard_changes(vlk_doc *doc, vlk__change *first)
{
    for (vlk__change *next = NULL; first; first = next) {
        next = first->next;
        discard_change(doc, first);
        vlk__pool_give(&doc->pool, &doc->allocator, first, sizeof *first);
    }
}
