#include "tree/item.h"

#include "tree/key_tags.h"

enum {
    LONGEST_SLOT_KEY = 11,
    SLOT_SIZE_MASK = 31
};

/* The key index: slots and their tags, after the ids.
 *
 * A slot has all that it takes to compare a key, so that no item has to be fetched first. The low
 * bits of `mark` are the key's size, as far as they go. A short key is itself in `word` and the
 * rest of `mark`. For a longer one they are the address of its text, which stays where it is while
 * the Pair has that key, and part of its hash. */
typedef struct key_slot {
    union {
        uint64_t word;
        const char *text;
    } key;
    uint32_t mark;
    uint32_t id; /* the key's first Pair */
} key_slot;

/* In the index, a slot's id is kept apart from the rest. That table is small enough to be in the
 * cache more often, and the item can be fetched while the key is still on its way. */
typedef struct stored_key {
    char key[sizeof(uint64_t)];
    uint32_t mark;
} stored_key;

typedef struct list_index {
    stored_key *keys;
    uint32_t *ids;
    char *tags;
    size_t slot_count;
} list_index;

VLK_INLINE key_slot slot_for_short_key(vlk_text key)
{
    if (key.size <= 8)
        return (key_slot){{vlk__short_word(key)}, (uint32_t)key.size, 0};
    uint32_t last_three = (uint32_t)vlk__half_word_load(key.data + key.size - 4) & ~0xFFU;
    return (key_slot){{vlk__native64(key.data)}, last_three | (uint32_t)key.size, 0};
}

static key_slot slot_for_long_key(const vlk_doc *doc, vlk_text key)
{
    uint32_t mark = (uint32_t)vlk__hash(doc->seed, key) & ~(uint32_t)SLOT_SIZE_MASK;
    mark |= (uint32_t)(key.size < SLOT_SIZE_MASK ? key.size : SLOT_SIZE_MASK);
    return (key_slot){{.text = key.data}, mark, 0};
}

VLK_INLINE uint64_t slot_hash(const vlk_doc *doc, key_slot slot, bool is_short)
{
    uint64_t word = is_short ? slot.key.word : 0;
    return vlk__hash_words(doc->seed, word, (doc->seed * VLK_GOLDEN) ^ slot.mark);
}

VLK_INLINE size_t home_of_slot(const vlk_doc *doc, list_index index, key_slot slot)
{
    bool is_short = (slot.mark & SLOT_SIZE_MASK) <= LONGEST_SLOT_KEY;
    return vlk__home_slot(slot_hash(doc, slot, is_short), index.slot_count);
}

static size_t list_size(size_t capacity, size_t slot_count)
{
    size_t size = sizeof(vlk__list) + capacity * sizeof(uint32_t);
    if (slot_count == 0)
        return size;
    return size + slot_count * (sizeof(uint32_t) + sizeof(stored_key)) + vlk__tags_size(slot_count);
}

VLK_INLINE list_index index_of_list(vlk__list *list)
{
    uint32_t *ids = list->ids + list->capacity;
    stored_key *keys = (void *)(ids + list->slot_count);
    return (list_index){keys, ids, (char *)(keys + list->slot_count), list->slot_count};
}

VLK_INLINE key_slot slot_at(list_index index, size_t place)
{
    return (key_slot){
        {vlk__native64(index.keys[place].key)}, index.keys[place].mark, index.ids[place]};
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

typedef struct key_probe {
    size_t place;  /* of the slot that holds the key, or else of the empty one where it belongs */
    key_slot slot; /* with an id of 0 in that case */
    char tag;
} key_probe;

VLK_INLINE bool holds_long_key(const vlk_doc *doc, key_slot slot, vlk_text key)
{
    vlk_text held = {slot.key.text, key.size};
    return vlk__keys_equal(key.size < SLOT_SIZE_MASK ? held : vlk__item_key(doc, slot.id), key);
}

VLK_INLINE key_probe probe_slots(const vlk_doc *doc, list_index index, vlk_text key, bool is_short)
{
    key_slot wanted = is_short ? slot_for_short_key(key) : slot_for_long_key(doc, key);
    uint64_t hash = slot_hash(doc, wanted, is_short);
    char tag = vlk__hash_tag(hash);
    size_t count = index.slot_count;
    for (size_t at = vlk__home_slot(hash, count);; at = vlk__wrap_slot(at + VLK_LANES, count)) {
        VLK_PREFETCH(index.ids + at);
        VLK_PREFETCH(index.keys + at);
        vlk__tag_window window = vlk__look_at_tags(index.tags + at, tag);
        for (; window.matches; window.matches &= window.matches - 1) {
            size_t place = vlk__window_slot(at, window.matches, count);
            key_slot slot = slot_at(index, place);
            if (VLK_LIKELY(slot.mark == wanted.mark &&
                           (is_short ? slot.key.word == wanted.key.word
                                     : holds_long_key(doc, slot, key)))) {
                wanted.id = slot.id;
                return (key_probe){place, wanted, tag};
            }
        }
        if (VLK_LIKELY(window.empties))
            return (key_probe){vlk__window_slot(at, window.empties, count), wanted, tag};
    }
}

static VLK_NOINLINE key_probe probe_long_key(const vlk_doc *doc, vlk__list *list, vlk_text key)
{
    return probe_slots(doc, index_of_list(list), key, false);
}

VLK_INLINE key_probe probe_keys(const vlk_doc *doc, vlk__list *list, vlk_text key)
{
    return key.size <= LONGEST_SLOT_KEY ? probe_slots(doc, index_of_list(list), key, true)
                                        : probe_long_key(doc, list, key);
}

VLK_INLINE void put_slot(list_index index, size_t place, key_slot slot, char tag)
{
    memcpy(index.keys[place].key, &slot.key, sizeof slot.key);
    index.keys[place].mark = slot.mark;
    index.ids[place] = slot.id;
    vlk__put_tag(index.tags, index.slot_count, place, tag);
}

void vlk__index_child(const vlk_doc *doc, vlk__list *list, uint32_t child)
{
    if (list->slot_count == 0)
        return;
    key_probe probe = probe_keys(doc, list, vlk__item_key(doc, child));
    uint32_t duplicate = probe.slot.id;
    vlk__item *item = vlk__item_at(doc, child);
    item->has_duplicate = duplicate != 0;
    if (duplicate)
        vlk__item_at(doc, duplicate)->has_duplicate = true;
    probe.slot.id = child;
    if (!duplicate || item->place < vlk__item_at(doc, duplicate)->place)
        put_slot(index_of_list(list), probe.place, probe.slot, probe.tag);
}

/* `list` has just taken over the `count` children of `old`, which may be NULL. */
static void start_index(vlk_doc *doc, vlk__list *list, vlk__list *old, size_t count)
{
    list_index index = index_of_list(list);
    vlk__doc_seed(doc);
    memset(index.tags, 0, vlk__tags_size(index.slot_count));
    if (!old || old->slot_count == 0) {
        for (size_t i = 0; i < count; i++)
            vlk__index_child(doc, list, list->ids[i]);
        return;
    }
    /* Slots are nearly in the order of their hashes, so this goes through both tables in order. */
    list_index from = index_of_list(old);
    for (size_t first = 0; first < from.slot_count; first += VLK_LANES) {
        uint32_t filled = ~vlk__look_at_tags(from.tags + first, 0).empties & 0xFFFF;
        for (; filled; filled &= filled - 1) {
            size_t i = first + vlk__lowest_bit(filled);
            size_t at = home_of_slot(doc, index, slot_at(from, i));
            while (index.tags[at])
                at = vlk__wrap_slot(at + 1, index.slot_count);
            put_slot(index, at, slot_at(from, i), from.tags[i]);
        }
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
    /* A multiple of the window size, and at most two thirds full. */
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
        start_index(doc, list, old, used);
    vlk__list_free(doc, old);
    open->as.open.list = list;
    return true;
}

/* Another Pair with the same key, if the list has one. */
static uint32_t duplicate_of(const vlk_doc *doc, const vlk__item *open, uint32_t child)
{
    vlk_text key = vlk__item_key(doc, child);
    for (uint32_t i = 0; vlk__item_at(doc, child)->has_duplicate && i < open->as.open.count; i++) {
        uint32_t other = vlk__item_child(open, i);
        if (other != child && vlk__keys_equal(vlk__item_key(doc, other), key))
            return other;
    }
    return 0;
}

/* How many steps of a probe lead from one slot to another. */
static size_t slots_between(list_index index, size_t from, size_t to)
{
    return to >= from ? to - from : to + index.slot_count - from;
}

/* Closes the hole with each later entry that had to probe past it. */
static void empty_slot(const vlk_doc *doc, list_index index, size_t hole)
{
    for (size_t at = hole; index.tags[at = vlk__wrap_slot(at + 1, index.slot_count)];) {
        size_t home = home_of_slot(doc, index, slot_at(index, at));
        if (slots_between(index, home, at) >= slots_between(index, hole, at)) {
            put_slot(index, hole, slot_at(index, at), index.tags[at]);
            hole = at;
        }
    }
    vlk__put_tag(index.tags, index.slot_count, hole, 0);
}

static void unindex_child(const vlk_doc *doc, const vlk__item *open, uint32_t child)
{
    vlk__list *list = open->as.open.list;
    if (list->slot_count == 0)
        return;
    key_probe probe = probe_keys(doc, list, vlk__item_key(doc, child));
    if (probe.slot.id != child)
        return;
    empty_slot(doc, index_of_list(list), probe.place);
    uint32_t duplicate = duplicate_of(doc, open, child);
    if (duplicate) {
        vlk__index_child(doc, list, duplicate);
        vlk__item_at(doc, duplicate)->has_duplicate = true;
    }
}

static void shift_children_up(const vlk_doc *doc, vlk__list *list, size_t start, size_t end,
                              size_t distance)
{
    for (size_t place = end; place > start; place--)
        put_child(doc, list, place - 1 + distance, list->ids[place - 1]);
}

/* Shifts whichever side is shorter. If that is the front and it has no room, it gets half of the
 * spare room first. */
void vlk__list_insert(vlk_doc *doc, uint32_t open, size_t index, uint32_t child)
{
    vlk__item *item = vlk__item_at(doc, open);
    vlk__list *list = item->as.open.list;
    VLK_ASSERT(item->storage == VLK_ITEM_LIST && index <= item->as.open.count);
    VLK_ASSERT(list->first + item->as.open.count < list->capacity);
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
    const vlk__item *open = vlk__item_at(doc, vlk__item_at(doc, one)->parent);
    VLK_ASSERT(open->storage == VLK_ITEM_LIST &&
               vlk__item_at(doc, other)->parent == vlk__item_at(doc, one)->parent);
    vlk__list *list = open->as.open.list;
    size_t place = vlk__item_at(doc, one)->place;
    put_child(doc, list, vlk__item_at(doc, other)->place, one);
    put_child(doc, list, place, other);
}

void vlk__list_destroy_key(vlk_doc *doc, uint32_t first_child)
{
    vlk__item *open = vlk__item_at(doc, vlk__item_at(doc, first_child)->parent);
    vlk__list *list = open->as.open.list;
    if (list->slot_count == 0 || vlk__item_at(doc, first_child)->has_duplicate) {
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

void vlk__list_rename(vlk_doc *doc, uint32_t child, vlk__item_extras *extras)
{
    vlk__item *item = vlk__item_at(doc, child);
    const vlk__item *open = vlk__item_at(doc, item->parent);
    unindex_child(doc, open, child);
    vlk__put_extras(doc, item, extras);
    vlk__index_child(doc, open->as.open.list, child);
}

static VLK_NOINLINE uint32_t find_in_index(const vlk_doc *doc, vlk__list *list, vlk_text key)
{
    return probe_keys(doc, list, key).slot.id;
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
    return list->slot_count > 0 ? find_in_index(doc, list, key) : find_in_ids(doc, open, key);
}
