/* Memory that is freed all at once, with a hash map that has the same lifetime. */
#ifndef VLK_SCHEMA_ARENA_H
#define VLK_SCHEMA_ARENA_H

#include "hash/map.h"

typedef struct vlk__schema_arena {
    vlk_allocator allocator;
    struct vlk__schema_arena_block *blocks;
    size_t unused; /* bytes of the newest block */
    vlk__map map;
    bool out_of_memory; /* stays set, so that a run of allocations needs one check */
} vlk__schema_arena;

/* Zeroed, and aligned to 8 bytes. NULL when memory runs out. */
void *vlk__schema_allocate(vlk__schema_arena *arena, size_t count, size_t size);
/* A copy with a NUL after it; the empty text when memory runs out. */
vlk_text vlk__schema_copy_text(vlk__schema_arena *arena, vlk_text text);

/* As vlk__map_find and vlk__map_insert. The scope is any address that keeps names apart. */
static inline const vlk__map_entry *vlk__schema_arena_find(const vlk__schema_arena *arena,
                                                           const void *scope, vlk_text name)
{
    return vlk__map_find(&arena->map, (uintptr_t)scope, name);
}
vlk__map_entry *vlk__schema_arena_insert(vlk__schema_arena *arena, const void *scope,
                                         vlk_text name);

void vlk__schema_arena_free(vlk__schema_arena *arena);

#endif
