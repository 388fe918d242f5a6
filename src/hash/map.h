/* The general hash table. A key is a number and a name together, and either may be left empty: the
 * number can be an address that scopes the name, or a key by itself. Names are not copied. */
#ifndef VLK_HASH_MAP_H
#define VLK_HASH_MAP_H

#include <valkor/valkor.h>

typedef struct vlk__map_entry {
    uint64_t scope;
    vlk_text name; /* its data is NULL only in a free slot */
    union {
        void *pointer;
        uint64_t number;
    } value;
} vlk__map_entry;

/* A zeroed one is empty. */
typedef struct vlk__map {
    vlk__map_entry *entries;
    size_t count, capacity;
    uint64_t seed;
} vlk__map;

/* NULL if there is no such entry. */
vlk__map_entry *vlk__map_find(const vlk__map *map, uint64_t scope, vlk_text name);
/* Finds the entry, or adds one whose value is zero. The result is valid until the next entry is
 * added or removed. NULL when memory runs out. */
vlk__map_entry *vlk__map_insert(vlk__map *map, const vlk_allocator *allocator, uint64_t scope,
                                vlk_text name);
void vlk__map_remove(vlk__map *map, uint64_t scope, vlk_text name);
/* Makes room for `count` entries in all. */
bool vlk__map_reserve(vlk__map *map, const vlk_allocator *allocator, size_t count);
void vlk__map_free(vlk__map *map, const vlk_allocator *allocator);

/* The same as finding and inserting, for the common case, where the scope and the value are both
 * pointers. */
static inline void *vlk__map_get(const vlk__map *map, const void *scope, vlk_text name)
{
    const vlk__map_entry *entry = vlk__map_find(map, (uintptr_t)scope, name);
    return entry ? entry->value.pointer : NULL;
}

static inline void **vlk__map_put(vlk__map *map, const vlk_allocator *allocator, const void *scope,
                                  vlk_text name)
{
    vlk__map_entry *entry = vlk__map_insert(map, allocator, (uintptr_t)scope, name);
    return entry ? &entry->value.pointer : NULL;
}

#endif
