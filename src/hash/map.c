/* Open addressing with linear probing, in a table that is at most two thirds full. */
#include "hash/map.h"

#include "base/memory.h"
#include "hash/hash.h"
#include "os/os.h"

enum {
    MAP_FIRST_CAPACITY = 16
};

VLK_INLINE size_t map_home(const vlk__map *map, uint64_t scope, vlk_text name)
{
    return (size_t)vlk__hash(map->seed ^ scope, name) & (map->capacity - 1);
}

/* The slot that holds the key, or the free one where it belongs. */
VLK_INLINE vlk__map_entry *map_probe(const vlk__map *map, uint64_t scope, vlk_text name)
{
    for (size_t at = map_home(map, scope, name);; at = (at + 1) & (map->capacity - 1)) {
        vlk__map_entry *entry = &map->entries[at];
        if (!entry->name.data || (entry->scope == scope && vlk__keys_equal(entry->name, name)))
            return entry;
    }
}

/* Fills an empty map that has the room. */
static void map_add_all(vlk__map *map, const vlk__map *from)
{
    for (size_t i = 0; i < from->capacity; i++) {
        const vlk__map_entry *entry = &from->entries[i];
        if (entry->name.data)
            *map_probe(map, entry->scope, entry->name) = *entry;
    }
    map->count = from->count;
}

bool vlk__map_reserve(vlk__map *map, const vlk_allocator *allocator, size_t count)
{
    if (count <= map->capacity / 3 * 2)
        return true;
    if (count > SIZE_MAX / 4 / sizeof *map->entries)
        return false;
    vlk__map grown = {.capacity = MAP_FIRST_CAPACITY,
                      .seed = map->capacity ? map->seed : vlk__os_seed()};
    while (count > grown.capacity / 3 * 2)
        grown.capacity *= 2;
    grown.entries = vlk__allocate(allocator, grown.capacity * sizeof *grown.entries);
    if (!grown.entries)
        return false;
    memset(grown.entries, 0, grown.capacity * sizeof *grown.entries);
    map_add_all(&grown, map);
    vlk__map_free(map, allocator);
    *map = grown;
    return true;
}

vlk__map_entry *vlk__map_find(const vlk__map *map, uint64_t scope, vlk_text name)
{
    vlk__map_entry *entry = map->count > 0 ? map_probe(map, scope, name) : NULL;
    return entry && entry->name.data ? entry : NULL;
}

vlk__map_entry *vlk__map_insert(vlk__map *map, const vlk_allocator *allocator, uint64_t scope,
                                vlk_text name)
{
    if (!vlk__map_reserve(map, allocator, map->count + 1))
        return NULL;
    vlk__map_entry *entry = map_probe(map, scope, name);
    if (!entry->name.data) {
        entry->scope = scope;
        entry->name = (vlk_text){name.data ? name.data : "", name.size};
        map->count++;
    }
    return entry;
}

/* Later entries of the run move back into the hole, since a search stops at a free slot. */
void vlk__map_remove(vlk__map *map, uint64_t scope, vlk_text name)
{
    const vlk__map_entry *removed = vlk__map_find(map, scope, name);
    if (!removed)
        return;
    size_t mask = map->capacity - 1;
    size_t hole = (size_t)(removed - map->entries);
    for (size_t at = (hole + 1) & mask; map->entries[at].name.data; at = (at + 1) & mask) {
        size_t home = map_home(map, map->entries[at].scope, map->entries[at].name);
        if (((at - home) & mask) >= ((at - hole) & mask)) {
            map->entries[hole] = map->entries[at];
            hole = at;
        }
    }
    memset(&map->entries[hole], 0, sizeof *map->entries);
    map->count--;
}

void vlk__map_free(vlk__map *map, const vlk_allocator *allocator)
{
    vlk__release(allocator, map->entries, map->capacity * sizeof *map->entries);
    *map = (vlk__map){0};
}
