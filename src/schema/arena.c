/* Hands out memory from blocks that grow geometrically. */
#include "schema/arena.h"

#include "base/memory.h"
#include "base/text.h"

enum {
    SCHEMA_ARENA_FIRST_BLOCK = 2048,
    SCHEMA_ARENA_LARGEST_STEP = 1 << 20
};

struct vlk__schema_arena_block {
    struct vlk__schema_arena_block *next;
    size_t size;
    uint64_t words[];
};

static bool schema_arena_add_block(vlk__schema_arena *arena, size_t least)
{
    size_t size = arena->blocks ? arena->blocks->size : SCHEMA_ARENA_FIRST_BLOCK / 2;
    size = size < SCHEMA_ARENA_LARGEST_STEP ? 2 * size : SCHEMA_ARENA_LARGEST_STEP;
    if (size < least)
        size = least;
    struct vlk__schema_arena_block *block = vlk__allocate(&arena->allocator, sizeof *block + size);
    if (!block)
        return false;
    block->next = arena->blocks;
    block->size = size;
    arena->blocks = block;
    arena->unused = size;
    return true;
}

void *vlk__schema_allocate(vlk__schema_arena *arena, size_t count, size_t size)
{
    bool possible = count <= SIZE_MAX / 2 / size;
    /* An empty array gets an address of its own too, since it may serve as a scope in the map. */
    size_t bytes = count == 0 ? 8 : (count * size + 7) / 8 * 8;
    if (!possible || (bytes > arena->unused && !schema_arena_add_block(arena, bytes))) {
        arena->out_of_memory = true;
        return NULL;
    }
    arena->unused -= bytes;
    return memset(arena->blocks->words + arena->unused / 8, 0, bytes);
}

vlk_text vlk__schema_copy_text(vlk__schema_arena *arena, vlk_text text)
{
    char *copy = text.size > 0 ? vlk__schema_allocate(arena, text.size + 1, 1) : NULL;
    return copy ? (vlk_text){memcpy(copy, text.data, text.size), text.size} : VLK_LITERAL("");
}

vlk__map_entry *vlk__schema_arena_insert(vlk__schema_arena *arena, const void *scope, vlk_text name)
{
    vlk__map_entry *entry = vlk__map_insert(&arena->map, &arena->allocator, (uintptr_t)scope, name);
    arena->out_of_memory |= !entry;
    return entry;
}

void vlk__schema_arena_free(vlk__schema_arena *arena)
{
    while (arena->blocks) {
        struct vlk__schema_arena_block *block = arena->blocks;
        arena->blocks = block->next;
        vlk__release(&arena->allocator, block, sizeof *block + block->size);
    }
    vlk__map_free(&arena->map, &arena->allocator);
}
