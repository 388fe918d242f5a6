/* The keys seen so far in each PairArray that is open during a walk of the tree.
 *
 * Most of these sets are tiny and short-lived, so they share one stack, and take a hash that is
 * already known. With hash/map.h, vlk_check takes 1.35 times as long on the benchmark's scene. */
#ifndef VLK_CHECK_KEY_SET_H
#define VLK_CHECK_KEY_SET_H

#include "base/compiler.h"
#include "base/memory.h"

#include <string.h>

typedef struct vlk__key_slot {
    uint64_t hash;
    uint32_t pair; /* its node; 0 in a free slot */
} vlk__key_slot;

/* An open-addressed table. All the tables are stacked in one buffer, which may move. */
typedef struct vlk__key_set {
    size_t start;
    size_t mask;
} vlk__key_set;

enum {
    VLK_SMALLEST_KEY_SET = 8
};

static inline bool vlk__key_set_push(vlk_buffer *stack, size_t keys, vlk__key_set *set)
{
    size_t slots = VLK_SMALLEST_KEY_SET;
    while (slots < keys + keys / 2)
        slots *= 2;
    if (slots > SIZE_MAX / 2 / sizeof(vlk__key_slot))
        return false;
    size_t size = slots * sizeof(vlk__key_slot);
    if (size >= stack->capacity - stack->size && !vlk__buffer_reserve(stack, size))
        return false;
    *set = (vlk__key_set){stack->size, slots - 1};
    if (slots == VLK_SMALLEST_KEY_SET) /* a constant size needs no call */
        memset(stack->data + stack->size, 0, VLK_SMALLEST_KEY_SET * sizeof(vlk__key_slot));
    else
        memset(stack->data + stack->size, 0, size);
    stack->size += size;
    return true;
}

/* From `*place` on, finds the next slot that is free or has this hash, and steps past it. A search
 * starts with the hash as its place. */
VLK_INLINE vlk__key_slot *vlk__key_set_probe(const vlk_buffer *stack, vlk__key_set set,
                                             uint64_t hash, size_t *place)
{
    vlk__key_slot *slots = (void *)(stack->data + set.start);
    for (;;) {
        vlk__key_slot *slot = &slots[(*place)++ & set.mask];
        if (slot->pair == 0 || slot->hash == hash)
            return slot;
    }
}

#endif
