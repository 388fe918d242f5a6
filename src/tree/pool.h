/* Blocks for edited text and lists. Small ones are cut from shared chunks and reused, so that an
 * edit rarely reaches the allocator, and a whole document is freed without visiting its Values. */
#ifndef VLK_TREE_POOL_H
#define VLK_TREE_POOL_H

#include <valkor/valkor.h>

enum {
    VLK_POOL_CLASSES = 7 /* 16, 32, ... 1024 bytes */
};

typedef struct vlk__pool {
    struct vlk__chunk *chunks;
    char *unused;
    size_t unused_size;
    size_t chunk_size;
    void *free_blocks[VLK_POOL_CLASSES];
} vlk__pool;

void *vlk__pool_take(vlk__pool *pool, const vlk_allocator *allocator, size_t size);
/* `size` is the one asked for. `block` may be NULL. */
void vlk__pool_give(vlk__pool *pool, const vlk_allocator *allocator, void *block, size_t size);
void vlk__pool_free(vlk__pool *pool, const vlk_allocator *allocator);

#endif
