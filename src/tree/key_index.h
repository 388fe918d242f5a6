/* The hash index of a large PairArray, in either tier: a power of two of slots, at most half full,
 * probed linearly. A slot holds the id of a key's first Pair, or 0. */
#ifndef VLK_TREE_KEY_INDEX_H
#define VLK_TREE_KEY_INDEX_H

#include "base/hash.h"
#include "tree/doc.h"

enum {
    /* Up to this many Pairs, looking at each is as quick as hashing. */
    VLK_UNINDEXED_PAIRS = 16
};

typedef vlk_text vlk__key_getter(const vlk_doc *doc, uint32_t id);

/* The slot that holds `key`, or else the empty one where it belongs. */
VLK_INLINE size_t vlk__probe(const vlk_doc *doc, const uint32_t *slots, size_t slot_count,
                             vlk_text key, vlk__key_getter *key_of)
{
    size_t slot = (size_t)vlk__hash(doc->seed, key) & (slot_count - 1);
    while (slots[slot] != 0 && !vlk__keys_equal(key_of(doc, slots[slot]), key))
        slot = (slot + 1) & (slot_count - 1);
    return slot;
}

/* The id of the first Pair with this key, or 0. Without an index, `slot_count` is 0. */
VLK_INLINE uint32_t vlk__search_keys(const vlk_doc *doc, const uint32_t *ids, size_t count,
                                     const uint32_t *slots, size_t slot_count, vlk_text key,
                                     vlk__key_getter *key_of)
{
    if (slot_count > 0)
        return slots[vlk__probe(doc, slots, slot_count, key, key_of)];
    for (size_t i = 0; i < count; i++)
        if (vlk__keys_equal(key_of(doc, ids[i]), key))
            return ids[i];
    return 0;
}

/* Returns whether any key came twice. */
VLK_INLINE bool vlk__index_keys(vlk_doc *doc, const uint32_t *ids, size_t count, uint32_t *slots,
                                size_t slot_count, vlk__key_getter *key_of)
{
    bool duplicates = false;
    vlk__doc_seed(doc);
    memset(slots, 0, slot_count * sizeof *slots);
    for (size_t i = 0; i < count; i++) {
        size_t slot = vlk__probe(doc, slots, slot_count, key_of(doc, ids[i]), key_of);
        if (slots[slot] == 0)
            slots[slot] = ids[i];
        else
            duplicates = true;
    }
    return duplicates;
}

#endif
