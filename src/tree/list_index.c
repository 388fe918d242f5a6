/* The index of a large edited PairArray, which maps a key to its first Pair. It follows the ids in
 * the list's own block, with room for as many keys as they have, so adding a key cannot fail.
 *
 * It is not the general hash table, whose slots are twice as large and point to their keys. Among
 * 100,000 keys, a lookup there misses the cache so often that it takes several times as long. */
#include "tree/item.h"

#include "tree/key_tags.h"

enum {
    LONGEST_SLOT_KEY = 11,
    SLOT_SIZE_MASK = 31
};

/* A slot has all that it takes to compare a key, so that no item has to be fetched first. The low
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

/* In the index, a slot's id is kept apart from the rest. The table of ids is small enough to be in
 * the cache more often, and the item can be fetched at the same time as the key. */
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

size_t vlk__list_index_size(size_t slot_count)
{
    return slot_count * (sizeof(uint32_t) + sizeof(stored_key)) + vlk__tags_size(slot_count);
}

VLK_INLINE list_index index_of_list(vlk__list *list)
{
    VLK_ASSERT(list->slot_count > 0);
    uint32_t *ids = list->ids + list->capacity;
    stored_key *keys = (void *)(ids + list->slot_count);
    return (list_index){keys, ids, (char *)(keys + list->slot_count), list->slot_count};
}

VLK_INLINE key_slot slot_at(list_index index, size_t place)
{
    return (key_slot){
        {vlk__native64(index.keys[place].key)}, index.keys[place].mark, index.ids[place]};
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

void vlk__start_list_index(vlk_doc *doc, vlk__list *list, vlk__list *old, size_t count)
{
    list_index index = index_of_list(list);
    vlk__doc_seed(doc);
    memset(index.tags, 0, vlk__tags_size(index.slot_count));
    if (!old || old->slot_count == 0) {
        for (size_t i = 0; i < count; i++)
            vlk__index_child(doc, list, list->ids[list->first + i]);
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

void vlk__list_reindex(vlk_doc *doc, const vlk__item *open)
{
    if (open->as.open.list->slot_count > 0)
        vlk__start_list_index(doc, open->as.open.list, NULL, open->as.open.count);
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

void vlk__unindex_child(const vlk_doc *doc, const vlk__item *open, uint32_t child)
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

uint32_t vlk__find_in_list_index(const vlk_doc *doc, vlk__list *list, vlk_text key)
{
    return probe_keys(doc, list, key).slot.id;
}

uint32_t vlk__find_key_or_slot(const vlk_doc *doc, vlk__list *list, vlk_text key,
                               vlk__vacant_slot *slot)
{
    key_probe probe = probe_keys(doc, list, key);
    *slot = (vlk__vacant_slot){probe.slot.key.word, probe.place, probe.slot.mark, probe.tag};
    return probe.slot.id;
}

void vlk__fill_vacant_slot(vlk__list *list, const vlk__vacant_slot *slot, uint32_t child,
                           const vlk__item_extras *key)
{
    key_slot filled = {{slot->word}, slot->mark, child};
    if (key->key_size > LONGEST_SLOT_KEY)
        filled.key.text = key->key;
    put_slot(index_of_list(list), slot->place, filled, slot->tag);
}
