/* A pool with a free list for each size class. */
#include "tree/pool.h"

#include "base/memory.h"

#include <string.h>

enum {
    POOL_LARGEST_BLOCK = 1024,
    POOL_LARGEST_CHUNK = 64 * 1024
};

/* A large block is a chunk of its own. */
typedef struct vlk__chunk {
    struct vlk__chunk *previous, *next;
    size_t size;
    uint64_t contents[];
} pool_chunk;

static const uint16_t pool_class_sizes[VLK_POOL_CLASSES] = {32,  64,  96,  128, 192,
                                                            256, 384, 512, 768, POOL_LARGEST_BLOCK};

/* A table, since the sizes of strings are too mixed for the processor to guess a loop's end. */
static unsigned pool_class(size_t size)
{
    static const uint8_t classes[POOL_LARGEST_BLOCK / VLK_POOL_SMALLEST + 1] = {
        0, 0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7,
        8, 8, 8, 8, 8, 8, 8, 8, 9, 9, 9, 9, 9, 9, 9, 9};
    return classes[(size + VLK_POOL_SMALLEST - 1) / VLK_POOL_SMALLEST];
}

static void *add_chunk(vlk__pool *pool, const vlk_allocator *allocator, size_t size)
{
    if (size > SIZE_MAX / 2)
        return NULL;
    size += sizeof(pool_chunk) + VLK_POOL_PADDING;
    pool_chunk *chunk = vlk__allocate(allocator, size);
    if (!chunk)
        return NULL;
    chunk->previous = NULL;
    chunk->next = pool->chunks;
    chunk->size = size;
    if (pool->chunks)
        pool->chunks->previous = chunk;
    pool->chunks = chunk;
    return chunk->contents;
}

void *vlk__pool_take_any(vlk__pool *pool, const vlk_allocator *allocator, size_t size)
{
    if (size > POOL_LARGEST_BLOCK)
        return add_chunk(pool, allocator, size);
    unsigned size_class = pool_class(size);
    void *block = pool->free_blocks[size_class];
    if (block) {
        memcpy(&pool->free_blocks[size_class], block, sizeof block);
        return block;
    }
    size = pool_class_sizes[size_class];
    if (pool->unused_size < size) {
        size_t chunk_size = pool->chunk_size ? pool->chunk_size : POOL_LARGEST_BLOCK;
        char *contents = add_chunk(pool, allocator, chunk_size);
        if (!contents)
            return NULL;
        pool->unused = contents;
        pool->unused_size = chunk_size;
        pool->chunk_size = chunk_size < POOL_LARGEST_CHUNK ? 2 * chunk_size : chunk_size;
    }
    block = pool->unused;
    pool->unused += size;
    pool->unused_size -= size;
    return block;
}

void vlk__pool_give(vlk__pool *pool, const vlk_allocator *allocator, void *block, size_t size)
{
    if (!block)
        return;
    if (size <= POOL_LARGEST_BLOCK) {
        void **first = &pool->free_blocks[pool_class(size)];
        memcpy(block, first, sizeof block);
        *first = block;
        return;
    }
    pool_chunk *chunk = (void *)((char *)block - offsetof(pool_chunk, contents));
    *(chunk->previous ? &chunk->previous->next : &pool->chunks) = chunk->next;
    if (chunk->next)
        chunk->next->previous = chunk->previous;
    vlk__release(allocator, chunk, chunk->size);
}

void vlk__pool_free(vlk__pool *pool, const vlk_allocator *allocator)
{
    while (pool->chunks) {
        pool_chunk *chunk = pool->chunks;
        pool->chunks = chunk->next;
        vlk__release(allocator, chunk, chunk->size);
    }
}
