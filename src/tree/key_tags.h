/* What the key indexes of parsed and edited objects share: a table that is probed linearly, and
 * beside it a row of tags, each a byte of the hash of the key in that slot, or 0 for an empty one.
 *
 * The tags are small enough to stay in a cache, and are compared sixteen at a time. So a search
 * seldom reads a slot that is not the one it wants, and seldom takes a branch that the processor
 * did not expect, which leaves that free to start on the next search during this one's misses. */
#ifndef VLK_TREE_KEY_TAGS_H
#define VLK_TREE_KEY_TAGS_H

#include "hash/hash.h"
#include "scan/lanes.h"

/* The first VLK_LANES tags are repeated after the last, so that a window need not wrap. There must
 * be at least that many slots, and always an empty one. */
VLK_INLINE size_t vlk__tags_size(size_t slot_count)
{
    return slot_count + VLK_LANES;
}

VLK_INLINE void vlk__put_tag(char *tags, size_t slot_count, size_t slot, char tag)
{
    tags[slot] = tag;
    if (VLK_UNLIKELY(slot < VLK_LANES))
        tags[slot_count + slot] = tag;
}

VLK_INLINE char vlk__hash_tag(uint64_t hash)
{
    return (char)((uint8_t)hash + ((uint8_t)hash == 0));
}

/* Depends on the upper half of the hash alone. */
VLK_INLINE size_t vlk__home_slot(uint64_t hash, size_t slot_count)
{
    return (size_t)((hash >> 32) * slot_count >> 32);
}

VLK_INLINE size_t vlk__wrap_slot(size_t slot, size_t slot_count)
{
    return VLK_LIKELY(slot < slot_count) ? slot : slot - slot_count;
}

/* Sixteen slots, as bits. */
typedef struct vlk__tag_window {
    uint32_t matches; /* those with the tag, before any empty one */
    uint32_t empties;
} vlk__tag_window;

VLK_INLINE vlk__tag_window vlk__look_at_tags(const char *first, char tag)
{
    vlk__lanes tags = vlk__lanes_load(first);
    uint32_t empties = vlk__lanes_bits(vlk__lanes_equal(tags, 0));
    return (vlk__tag_window){
        vlk__lanes_bits(vlk__lanes_equal(tags, tag)) & (empties ^ (empties - 1)), empties};
}

/* The slot that the lowest of `bits` stands for, in the window that starts at `first`. */
VLK_INLINE size_t vlk__window_slot(size_t first, uint32_t bits, size_t slot_count)
{
    return vlk__wrap_slot(first + vlk__lowest_bit(bits), slot_count);
}

#endif
