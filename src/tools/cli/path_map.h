/* A hash table from paths to pointers. A zeroed one is empty. */
#ifndef VLK_TOOLS_CLI_PATH_MAP_H
#define VLK_TOOLS_CLI_PATH_MAP_H

#include <valkor/valkor.h>

typedef struct path_map {
    struct path_slot *slots;
    size_t capacity;
    size_t count;
    uint64_t seed;
} path_map;

/* Values are never NULL: that is the answer for a path that is not in the map. */
void *path_map_get(const path_map *map, const char *path);
/* The path is copied. */
void path_map_set(path_map *map, const char *path, void *value);
void path_map_free(path_map *map);

#endif
