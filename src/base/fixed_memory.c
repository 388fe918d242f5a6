/* An allocator inside a caller's buffer: segregated free lists with boundary tags, so that every
 * operation but copying takes constant time.
 *
 * The buffer is an array of 64-bit words, and sizes and places are counted in words:
 *
 *     bin count | first free block of each bin | blocks | a header that ends the blocks
 *
 *     a used block:  header | contents
 *     a free block:  header | next in bin | previous in bin | ... | size
 *
 * Two free blocks are never neighbours. Place 0 means none. Every block starts at an odd place and
 * has an even size, so that its contents are aligned as malloc aligns them. */
#include "base/memory.h"

enum {
    FIXED_WORD = 8,
    FIXED_ALIGNMENT = 2 * FIXED_WORD,
    FIXED_SMALLEST_BLOCK = 4,
    /* A header is the block's size above these two flags. */
    FIXED_IS_FREE = 1,
    FIXED_FOLLOWS_FREE = 2,
    FIXED_FLAG_BITS = 2,
    FIXED_NEXT = 1,
    FIXED_PREVIOUS = 2,
    /* A request's own bin also holds blocks that are too small. Trying all would be quadratic. */
    FIXED_TRIES_IN_BIN = 8
};

#if !defined(_MSC_VER) /* which has no max_align_t, and aligns to 16 at most */
_Static_assert(_Alignof(max_align_t) <= FIXED_ALIGNMENT, "blocks are aligned for any type");
#endif

/* Words go through memcpy, because the caller's buffer may have been declared with any type. */
static size_t fixed_load(const char *heap, size_t place)
{
    size_t word;
    memcpy(&word, heap + place * FIXED_WORD, sizeof word);
    return word;
}

static void fixed_store(char *heap, size_t place, size_t word)
{
    memcpy(heap + place * FIXED_WORD, &word, sizeof word);
}

static size_t fixed_size_of(const char *heap, size_t block)
{
    return fixed_load(heap, block) >> FIXED_FLAG_BITS;
}

/* These give the size of the free neighbour, or 0. */
static size_t fixed_free_before(const char *heap, size_t block)
{
    return fixed_load(heap, block) & FIXED_FOLLOWS_FREE ? fixed_load(heap, block - 1) : 0;
}

static size_t fixed_free_after(const char *heap, size_t block)
{
    size_t next = block + fixed_size_of(heap, block);
    return fixed_load(heap, next) & FIXED_IS_FREE ? fixed_size_of(heap, next) : 0;
}

/* The place of the bin for a size. There are four to each doubling, from place 1. */
static size_t fixed_bin_of(size_t size)
{
    size_t bin = 1;
    for (; size >= 2 * (size_t)FIXED_SMALLEST_BLOCK; size /= 2)
        bin += FIXED_SMALLEST_BLOCK;
    return bin + size - FIXED_SMALLEST_BLOCK;
}

static void fixed_add_free(char *heap, size_t block, size_t size)
{
    size_t bin = fixed_bin_of(size);
    size_t next = fixed_load(heap, bin);
    fixed_store(heap, block, size << FIXED_FLAG_BITS | FIXED_IS_FREE);
    fixed_store(heap, block + FIXED_NEXT, next);
    fixed_store(heap, block + FIXED_PREVIOUS, 0);
    fixed_store(heap, block + size - 1, size);
    fixed_store(heap, block + size, fixed_load(heap, block + size) | FIXED_FOLLOWS_FREE);
    if (next)
        fixed_store(heap, next + FIXED_PREVIOUS, block);
    fixed_store(heap, bin, block);
}

static void fixed_take_from_bin(char *heap, size_t block)
{
    size_t next = fixed_load(heap, block + FIXED_NEXT);
    size_t previous = fixed_load(heap, block + FIXED_PREVIOUS);
    if (next)
        fixed_store(heap, next + FIXED_PREVIOUS, previous);
    if (previous)
        fixed_store(heap, previous + FIXED_NEXT, next);
    else
        fixed_store(heap, fixed_bin_of(fixed_size_of(heap, block)), next);
}

/* Makes a used block of `size` out of `span` words that are in no bin, and frees the rest. */
static char *fixed_carve(char *heap, size_t block, size_t span, size_t size)
{
    if (span - size < FIXED_SMALLEST_BLOCK) {
        size = span;
        fixed_store(heap, block + span,
                    fixed_load(heap, block + span) & ~(size_t)FIXED_FOLLOWS_FREE);
    } else {
        fixed_add_free(heap, block + size, span - size);
    }
    size_t flags = fixed_load(heap, block) & FIXED_FOLLOWS_FREE;
    fixed_store(heap, block, size << FIXED_FLAG_BITS | flags);
    return heap + (block + 1) * FIXED_WORD;
}

static char *fixed_allocate(char *heap, size_t size)
{
    for (size_t bin = fixed_bin_of(size); bin <= fixed_load(heap, 0); bin++) {
        size_t block = fixed_load(heap, bin);
        for (int tries = 0; block && tries < FIXED_TRIES_IN_BIN; tries++) {
            size_t span = fixed_size_of(heap, block);
            if (span >= size) {
                fixed_take_from_bin(heap, block);
                return fixed_carve(heap, block, span, size);
            }
            block = fixed_load(heap, block + FIXED_NEXT);
        }
    }
    return NULL;
}

static void fixed_release(char *heap, size_t block)
{
    size_t size = fixed_size_of(heap, block);
    size_t before = fixed_free_before(heap, block);
    size_t after = fixed_free_after(heap, block);
    if (before)
        fixed_take_from_bin(heap, block - before);
    if (after)
        fixed_take_from_bin(heap, block + size);
    fixed_add_free(heap, block - before, before + size + after);
}

/* Stays in place if it can, else slides down into a free neighbour, else moves. */
static char *fixed_reallocate(char *heap, size_t block, size_t size)
{
    char *contents = heap + (block + 1) * FIXED_WORD;
    size_t old_size = fixed_size_of(heap, block);
    size_t bytes = (old_size - 1) * FIXED_WORD;
    size_t after = fixed_free_after(heap, block);
    size_t before = old_size + after < size ? fixed_free_before(heap, block) : 0;
    size_t span = before + old_size + after;
    if (span < size) {
        char *moved = fixed_allocate(heap, size);
        if (moved) {
            memcpy(moved, contents, bytes);
            fixed_release(heap, block);
        }
        return moved;
    }
    if (after)
        fixed_take_from_bin(heap, block + old_size);
    if (before) {
        fixed_take_from_bin(heap, block - before);
        memmove(contents - before * FIXED_WORD, contents, bytes);
    }
    return fixed_carve(heap, block - before, span, size);
}

static void *fixed_resize(void *context, void *contents, size_t old_size, size_t new_size)
{
    (void)old_size;
    char *heap = context;
    if (!heap)
        return NULL;
    size_t size = 1 + new_size / FIXED_WORD + (new_size % FIXED_WORD != 0);
    size += size % 2;
    if (size < FIXED_SMALLEST_BLOCK)
        size = FIXED_SMALLEST_BLOCK;
    if (!contents)
        return new_size > 0 ? fixed_allocate(heap, size) : NULL;
    size_t block = (size_t)((char *)contents - heap) / FIXED_WORD - 1;
    if (new_size > 0)
        return fixed_reallocate(heap, block, size);
    fixed_release(heap, block);
    return NULL;
}

vlk_allocator vlk_fixed_allocator(void *memory, size_t size)
{
    /* A buffer too small to use gives an allocator that always fails. A zeroed one would not do:
     * it means malloc. */
    vlk_allocator allocator = {fixed_resize, NULL};
    size_t padding = (FIXED_ALIGNMENT - (uintptr_t)memory % FIXED_ALIGNMENT) % FIXED_ALIGNMENT;
    size_t words = memory && size > padding ? (size - padding) / FIXED_WORD : 0;
    if (words < FIXED_SMALLEST_BLOCK)
        return allocator;
    size_t bins = fixed_bin_of(words);
    size_t first = (1 + bins) | 1;
    size_t end = words - 1 - words % 2;
    if (first + FIXED_SMALLEST_BLOCK > end)
        return allocator;

    char *heap = (char *)memory + padding;
    memset(heap, 0, first * FIXED_WORD);
    fixed_store(heap, 0, bins);
    fixed_store(heap, end, 0);
    fixed_add_free(heap, first, end - first);
    allocator.context = heap;
    return allocator;
}
