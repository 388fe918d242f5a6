#include "tree/item.h"

#include "base/hash.h"

/* The key index is at most half full, and probed linearly. Keeping each key's hash spares a probe,
 * and a move to a larger index, from fetching the keys themselves. */
typedef struct key_slot {
    uint32_t id; /* a key's first Pair, or 0 */
    uint32_t hash;
} key_slot;

static size_t list_size(size_t capacity, size_t slot_count)
{
    return sizeof(vlk__list) + capacity * sizeof(uint32_t) + slot_count * sizeof(key_slot);
}

static key_slot *slots_of(vlk__list *list)
{
    return (key_slot *)(list->ids + list->capacity);
}

void vlk__list_free(vlk_doc *doc, vlk__list *list)
{
    if (list)
        vlk__pool_give(&doc->pool, &doc->allocator, list,
                       list_size(list->capacity, list->slot_count));
}

static void put_child(const vlk_doc *doc, vlk__list *list, size_t place, uint32_t child)
{
    list->ids[place] = child;
    vlk__item_at(doc, child)->place = (uint32_t)place;
}

/* The slot that holds `key`, or else the empty one where it belongs. */
static key_slot *probe_keys(const vlk_doc *doc, vlk__list *list, vlk_text key, uint32_t *hash)
{
    key_slot *slots = slots_of(list);
    size_t mask = list->slot_count - 1;
    *hash = (uint32_t)vlk__hash(doc->seed, key);
    size_t at = *hash & mask;
    while (slots[at].id != 0 &&
           (slots[at].hash != *hash || !vlk__keys_equal(vlk__item_key(doc, slots[at].id), key)))
        at = (at + 1) & mask;
    return slots + at;
}

static void index_child(const vlk_doc *doc, vlk__list *list, uint32_t child)
{
    if (list->slot_count == 0)
        return;
    uint32_t hash = 0;
    key_slot *slot = probe_keys(doc, list, vlk__item_key(doc, child), &hash);
    vlk__item *item = vlk__item_at(doc, child);
    item->twinned = slot->id != 0;
    if (slot->id)
        vlk__item_at(doc, slot->id)->twinned = true;
    if (!slot->id || item->place < vlk__item_at(doc, slot->id)->place)
        *slot = (key_slot){child, hash};
}

/* `list` has just taken over the `count` children of `old`, which may be NULL. */
static void start_index(vlk_doc *doc, vlk__list *list, vlk__list *old, size_t count)
{
    key_slot *slots = slots_of(list);
    size_t mask = list->slot_count - 1;
    vlk__doc_seed(doc);
    memset(slots, 0, list->slot_count * sizeof *slots);
    if (!old || old->slot_count == 0) {
        for (size_t i = 0; i < count; i++)
            index_child(doc, list, list->ids[i]);
        return;
    }
    for (size_t i = 0; i < old->slot_count; i++) {
        key_slot slot = slots_of(old)[i];
        size_t at = slot.hash & mask;
        while (slot.id && slots[at].id)
            at = (at + 1) & mask;
        if (slot.id)
            slots[at] = slot;
    }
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
    size_t capacity = VLK_SMALLEST_LIST;
    while (capacity < count || capacity < used + used / 2)
        capacity *= 2;
    size_t slot_count = kind == VLK_KIND_PAIRS && capacity > VLK_UNINDEXED_PAIRS ? 2 * capacity : 0;
    vlk__list *list = vlk__pool_take(&doc->pool, &doc->allocator, list_size(capacity, slot_count));
    if (!list)
        return false;

    *list = (vlk__list){.capacity = (uint32_t)capacity, .slot_count = (uint32_t)slot_count};
    if (old && old->first == 0)
        memcpy(list->ids, old->ids, used * sizeof *list->ids);
    for (size_t i = 0; old && old->first > 0 && i < used; i++)
        put_child(doc, list, i, old->ids[old->first + i]);
    if (slot_count > 0)
        start_index(doc, list, old, used);
    vlk__list_free(doc, old);
    open->as.open.list = list;
    return true;
}

/* Another Pair with the same key, if the list has one. */
static uint32_t twin_of(const vlk_doc *doc, const vlk__item *open, uint32_t child)
{
    vlk_text key = vlk__item_key(doc, child);
    for (uint32_t i = 0; vlk__item_at(doc, child)->twinned && i < open->as.open.count; i++) {
        uint32_t other = vlk__item_child(open, i);
        if (other != child && vlk__keys_equal(vlk__item_key(doc, other), key))
            return other;
    }
    return 0;
}

static void unindex_child(const vlk_doc *doc, const vlk__item *open, uint32_t child)
{
    vlk__list *list = open->as.open.list;
    if (list->slot_count == 0)
        return;
    key_slot *slots = slots_of(list);
    size_t mask = list->slot_count - 1;
    uint32_t hash = 0;
    size_t hole = (size_t)(probe_keys(doc, list, vlk__item_key(doc, child), &hash) - slots);
    if (slots[hole].id != child)
        return;
    slots[hole].id = twin_of(doc, open, child);
    /* Closes the hole with each later entry that had to probe past it. */
    for (size_t at = (hole + 1) & mask; !slots[hole].id && slots[at].id; at = (at + 1) & mask) {
        if (((at - slots[at].hash) & mask) >= ((at - hole) & mask)) {
            slots[hole] = slots[at];
            slots[at].id = 0;
            hole = at;
        }
    }
}

static void shift_children_up(const vlk_doc *doc, vlk__list *list, size_t start, size_t end,
                              size_t distance)
{
    for (size_t place = end; place > start; place--)
        put_child(doc, list, place - 1 + distance, list->ids[place - 1]);
}

/* The shorter side makes way, and the front is given half of the spare room when it has none. */
void vlk__list_insert(vlk_doc *doc, uint32_t open, size_t index, uint32_t child)
{
    vlk__item *item = vlk__item_at(doc, open);
    vlk__list *list = item->as.open.list;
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
        shift_children_up(doc, list, list->first + index, list->first + count, 1);
    }
    put_child(doc, list, list->first + index, child);
    vlk__item_at(doc, child)->parent = open;
    index_child(doc, list, child);
}

void vlk__list_remove(vlk_doc *doc, uint32_t child)
{
    vlk__item *open = vlk__item_at(doc, vlk__item_at(doc, child)->parent);
    vlk__list *list = open->as.open.list;
    unindex_child(doc, open, child);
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
    vlk__list *list = vlk__item_at(doc, vlk__item_at(doc, one)->parent)->as.open.list;
    size_t place = vlk__item_at(doc, one)->place;
    put_child(doc, list, vlk__item_at(doc, other)->place, one);
    put_child(doc, list, place, other);
}

void vlk__list_destroy_key(vlk_doc *doc, uint32_t first_child)
{
    vlk__item *open = vlk__item_at(doc, vlk__item_at(doc, first_child)->parent);
    vlk__list *list = open->as.open.list;
    if (list->slot_count == 0 || vlk__item_at(doc, first_child)->twinned) {
        vlk_text key = vlk__item_key(doc, first_child);
        size_t end = list->first + (size_t)open->as.open.count;
        size_t kept = vlk__item_at(doc, first_child)->place + (size_t)1;
        for (size_t place = kept; place < end; place++) {
            uint32_t child = list->ids[place];
            if (vlk__keys_equal(vlk__item_key(doc, child), key))
                vlk__destroy_item(doc, child);
            else
                put_child(doc, list, kept++, child);
        }
        open->as.open.count = (uint32_t)(kept - list->first);
    }
    vlk__list_remove(doc, first_child);
    vlk__destroy_item(doc, first_child);
}

void vlk__list_relabel(vlk_doc *doc, uint32_t child, vlk__label *label)
{
    vlk__item *item = vlk__item_at(doc, child);
    const vlk__item *open = vlk__item_at(doc, item->parent);
    unindex_child(doc, open, child);
    vlk__put_label(doc, item, label);
    index_child(doc, open->as.open.list, child);
}

uint32_t vlk__list_find(const vlk_doc *doc, const vlk__item *open, vlk_text key)
{
    vlk__list *list = open->as.open.list;
    uint32_t hash = 0;
    if (list && list->slot_count > 0)
        return probe_keys(doc, list, key, &hash)->id;
    for (uint32_t i = 0; list && i < open->as.open.count; i++)
        if (vlk__keys_equal(vlk__item_key(doc, list->ids[list->first + i]), key))
            return list->ids[list->first + i];
    return 0;
}
