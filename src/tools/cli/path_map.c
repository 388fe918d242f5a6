#include "tools/cli/path_map.h"

#include "os/os.h"
#include "tools/cli/output.h"
#include "tools/cli/path.h"

#include <stdlib.h>
#include <string.h>

typedef struct path_slot {
    char *path;
    void *value;
    uint64_t hash;
} path_slot;

static uint64_t hash_path(uint64_t hash, const char *path)
{
    for (; *path; path++) {
        hash = (hash ^ (unsigned char)*path) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return hash;
}

/* The slot that holds the path, or the free one where it belongs. */
static path_slot *find_slot(const path_map *map, const char *path, uint64_t hash)
{
    for (size_t i = (size_t)hash;; i++) {
        path_slot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->path || (slot->hash == hash && strcmp(slot->path, path) == 0))
            return slot;
    }
}

static void grow(path_map *map)
{
    path_map old = *map;
    if (!old.slots)
        map->seed = vlk__os_seed();
    map->capacity = old.capacity ? 2 * old.capacity : 64;
    map->slots = must_have(calloc(map->capacity, sizeof *map->slots));
    for (const path_slot *slot = old.slots; slot && slot < old.slots + old.capacity; slot++)
        if (slot->path)
            *find_slot(map, slot->path, slot->hash) = *slot;
    free(old.slots);
}

void *path_map_get(const path_map *map, const char *path)
{
    return map->slots ? find_slot(map, path, hash_path(map->seed, path))->value : NULL;
}

void path_map_set(path_map *map, const char *path, void *value)
{
    if (2 * map->count >= map->capacity)
        grow(map);
    uint64_t hash = hash_path(map->seed, path);
    path_slot *slot = find_slot(map, path, hash);
    if (!slot->path) {
        *slot = (path_slot){.path = path_copy(path), .hash = hash};
        map->count++;
    }
    slot->value = value;
}

void path_map_free(path_map *map)
{
    for (size_t i = 0; i < map->capacity; i++)
        free(map->slots[i].path);
    free(map->slots);
    *map = (path_map){0};
}
