/* The fingerprint of an item: a hash of its key and contents, by which a patch knows an item that
 * has no id. Patches store it, so it is the same on every machine and must never change. */
#ifndef VLK_PATCH_FINGERPRINT_H
#define VLK_PATCH_FINGERPRINT_H

#include "hash/map.h"

enum {
    VLK_FINGERPRINT_DIGITS = 10 /* hexadecimal */
};

typedef struct vlk__fingerprints {
    uint64_t full;
    uint64_t outer; /* leaves out the lists of objects within, whose elements have their own */
} vlk__fingerprints;

/* Keeps the hashes of nested containers, so that asking at every level of a deep document takes
 * linear time. Start from a zeroed one. It holds for one document, while that is not changed. */
typedef struct vlk__fingerprint_cache {
    vlk__map full, outer;
    vlk_buffer levels;
} vlk__fingerprint_cache;

/* Returns false when memory runs out. */
bool vlk__fingerprint(vlk__fingerprint_cache *cache, const vlk_allocator *allocator, vlk_value item,
                      vlk__fingerprints *out);
void vlk__free_fingerprint_cache(vlk__fingerprint_cache *cache, const vlk_allocator *allocator);

#endif
