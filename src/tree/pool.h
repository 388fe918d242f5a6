/* Blocks for edited text and lists. Small ones are cut from shared chunks and reused, so that an
 * edit rarely reaches the allocator, and a whole document is freed without visiting its Values. */
#ifndef VLK_TREE_POOL_H
#define VLK_TREE_POOL_H

#include "base/compiler.h"

#include <valkor/valkor.h>

enum {
    VLK_POOL_SMALLEST = 32,
    VLK_POOL_CLASSES = 10,
    /* This many bytes after any block may be read, though they mean nothing. */
    VLK_POOL_PADDING = 32
};

typedef struct vlk__pool {
    struct vlk__chunk *chunks;
    char *unused;
    size_t unused_size;
    size_t chunk_size;
    void *free_blocks[VLK_POOL_CLASSES];
} vlk__pool;

/* Gives an empty pool its first room, which stays the caller's to free. */
static inline void vlk__pool_lend(vlk__pool *pool, void *room, size_t size)
{
    pool->unused = room;
    pool->unused_size = size - VLK_POOL_PADDING;
    pool->chunk_size = size;
}

void *vlk__pool_take_any(vlk__pool *pool, const vlk_allocator *allocator, size_t size);

/* A block of the smallest class, as most are, if it can be cut from the current chunk. */
VLK_INLINE void *vlk__pool_cut(vlk__pool *pool)
{
    if (pool->free_blocks[0] || pool->unused_size < VLK_POOL_SMALLEST)
        return NULL;
    char *block = pool->unused;
    pool->unused = block + VLK_POOL_SMALLEST;
    pool->unused_size -= VLK_POOL_SMALLEST;
    return block;
}

VLK_INLINE void *vlk__pool_take(vlk__pool *pool, const vlk_allocator *allocator, size_t size)
{
    void *block = size <= VLK_POOL_SMALLEST ? vlk__pool_cut(pool) : NULL;
    return block ? block : vlk__pool_take_any(pool, allocator, size);
}

/* `size` is the one asked for. `block` may be NULL. */
void vlk__pool_give(vlk__pool *pool, const vlk_allocator *allocator, void *block, size_t size);
void vlk__pool_free(vlk__pool *pool, const vlk_allocator *allocator);

#endif
