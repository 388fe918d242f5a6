/* Each array is a block of its own from the allocator, chained to the one taken before it. */
#include "match/scratch.h"

#include "base/memory.h"

#include <string.h>

struct vlk__scratch_block {
    vlk__scratch_block *below;
    size_t size;
    uint64_t contents[];
};

void *vlk__scratch_take(vlk__scratch *scratch, size_t count, size_t size)
{
    vlk__scratch_block *block = NULL;
    if (!scratch->failed && count < SIZE_MAX / 2 / size)
        block = vlk__allocate(&scratch->allocator, sizeof *block + count * size);
    if (!block) {
        scratch->failed = true;
        return NULL;
    }
    block->below = scratch->top;
    block->size = sizeof *block + count * size;
    scratch->top = block;
    return memset(block->contents, 0, count * size);
}

void vlk__scratch_rewind(vlk__scratch *scratch, const vlk__scratch_block *mark)
{
    while (scratch->top != mark) {
        vlk__scratch_block *block = scratch->top;
        scratch->top = block->below;
        vlk__release(&scratch->allocator, block, block->size);
    }
}
