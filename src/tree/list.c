/* The children of an open item: their ids in order, in a block that also holds a large PairArray's
 * key index (see list_index.c). */
#include "tree/item.h"

#include "hash/hash.h"

static size_t list_size(size_t capacity, size_t slot_count)
{
    size_t size = sizeof(vlk__list) + capacity * sizeof(uint32_t);
    return slot_count > 0 ? size + vlk__list_index_size(slot_count) : size;
}

size_t vlk__list_size(const vlk__list *list)
{
    return list_size(list->capacity, list->slot_count);
}

void vlk__list_free(vlk_doc *doc, vlk__list *list)
{
    if (list)
        vlk__pool_give(&doc->pool, &doc->allocator, list, vlk__list_size(list));
}

static void put_child(const vlk_doc *doc, vlk__list *list, size_t place, uint32_t child)
{
    list->ids[place] = child;
    vlk__item_at(doc, child)->place = (uint32_t)place;
}

bool vlk__list_reserve(vlk_doc *doc, vlk__item *open, vlk__kind kind, size_t count)
{
    vlk__list *old = open->as.open.list;
    if (count == 0 || (old && count <= old->capacity - old->first))
        return true;
    if (count > (VLK_LONGEST_LIST < SIZE_MAX / 128 ? VLK_LONGEST_LIST : SIZE_MAX / 128))
        return false;
    /* Half as much again as is in use, or a list used as a queue would be moved at every push. */
    size_t used = open->as.open.count;
    /* An undo must find room for the children that it brings back. */
    size_t capacity = old && doc->journal ? old->capacity : VLK_SMALLEST_LIST;
    while (capacity < count || capacity < used + used / 2)
        capacity *= 2;
    /* A multiple of sixteen, and at most two thirds full. */
    size_t slot_count =
        kind == VLK_KIND_PAIRS && capacity > VLK_UNINDEXED_PAIRS ? capacity + capacity / 2 : 0;
    vlk__list *list = vlk__pool_take(&doc->pool, &doc->allocator, list_size(capacity, slot_count));
    if (!list)
        return false;

    *list = (vlk__list){.capacity = (uint32_t)capacity, .slot_count = (uint32_t)slot_count};
    if (old && old->first == 0)
        memcpy(list->ids, old->ids, used * sizeof *list->ids);
    for (size_t i = 0; old && old->first > 0 && i < used; i++)
        put_child(doc, list, i, old->ids[old->first + i]);
    if (slot_count > 0)
        vlk__start_list_index(doc, list, old, used);
    vlk__list_free(doc, old);
    open->as.open.list = list;
    return true;
}

static void shift_children_up(const vlk_doc *doc, vlk__list *list, size_t start, size_t end,
                              size_t distance)
{
    for (size_t place = end; place > start; place--)
        put_child(doc, list, place - 1 + distance, list->ids[place - 1]);
}

static VLK_NOINLINE void make_room_at_end(const vlk_doc *doc, vlk__list *list, size_t count)
{
    size_t old_first = list->first;
    list->first /= 2;
    for (size_t i = 0; i < count; i++)
        put_child(doc, list, list->first + i, list->ids[old_first + i]);
}

/* Shifts whichever side is shorter. If that side has no room, it gets half of the spare room first.
 * Only an undo or redo finds none at the end. */
void vlk__list_insert(vlk_doc *doc, uint32_t open, size_t index, uint32_t child)
{
    vlk__item *item = vlk__item_at(doc, open);
    vlk__list *list = item->as.open.list;
    VLK_ASSERT(item->storage == VLK_ITEM_LIST && index <= item->as.open.count);
    VLK_ASSERT(item->as.open.count < list->capacity);
    VLK_ASSERT(item->kind == (vlk__item_at(doc, child)->keyed ? VLK_KIND_PAIRS : VLK_KIND_VALUES));
    size_t count = item->as.open.count++;
    if (index < count / 2) {
        if (list->first == 0) {
            list->first = (uint32_t)(list->capacity - count + 1) / 2;
            shift_children_up(doc, list, 0, count, list->first);
        }
        list->first--;
        for (size_t place = list->first; place < list->first + index; place++)
            put_child(doc, list, place, list->ids[place + 1]);
    } else {
        if (VLK_UNLIKELY(list->first + count == list->capacity))
            make_room_at_end(doc, list, count);
        shift_children_up(doc, list, list->first + index, list->first + count, 1);
    }
    put_child(doc, list, list->first + index, child);
    vlk__item_at(doc, child)->parent = open;
    vlk__index_child(doc, list, child);
}

void vlk__list_remove(vlk_doc *doc, uint32_t child)
{
    vlk__item *open = vlk__item_at(doc, vlk__item_at(doc, child)->parent);
    vlk__list *list = open->as.open.list;
    VLK_ASSERT(vlk__item_child(open, vlk__item_index(doc, vlk__item_at(doc, child))) == child);
    vlk__unindex_child(doc, open, child);
    size_t place = vlk__item_at(doc, child)->place;
    size_t last = list->first + (size_t)--open->as.open.count;
    if (place - list->first < last - place) {
        for (; place > list->first; place--)
            put_child(doc, list, place, list->ids[place - 1]);
        list->first++;
    } else {
        for (; place < last; place++)
            put_child(doc, list, place, list->ids[place + 1]);
    }
}

void vlk__list_swap(vlk_doc *doc, uint32_t one, uint32_t other)
{
    const vlk__item *open = vlk__item_at(doc, vlk__item_at(doc, one)->parent);
    VLK_ASSERT(open->storage == VLK_ITEM_LIST &&
               vlk__item_at(doc, other)->parent == vlk__item_at(doc, one)->parent);
    vlk__list *list = open->as.open.list;
    size_t place = vlk__item_at(doc, one)->place;
    put_child(doc, list, vlk__item_at(doc, other)->place, one);
    put_child(doc, list, place, other);
}

static VLK_NOINLINE uint32_t find_in_ids(const vlk_doc *doc, const vlk__item *open, vlk_text key)
{
    for (uint32_t i = 0; i < open->as.open.count; i++)
        if (vlk__keys_equal(vlk__item_key(doc, vlk__item_child(open, i)), key))
            return vlk__item_child(open, i);
    return 0;
}

uint32_t vlk__list_find(const vlk_doc *doc, const vlk__item *open, vlk_text key)
{
    vlk__list *list = open->as.open.list;
    if (!list)
        return 0;
    return list->slot_count > 0 ? vlk__find_in_list_index(doc, list, key)
                                : find_in_ids(doc, open, key);
}
