/* A vlk_allocator that counts, fails on request, and aborts when it is misused:
 *
 *     test_heap heap = {.fail_at = 3};
 *     vlk_options options = {.allocator = heap_allocator(&heap)};
 */
#ifndef VLK_SUPPORT_ALLOCATOR_H
#define VLK_SUPPORT_ALLOCATOR_H

#include <stdio.h>
#include <stdlib.h>
#include <valkor/valkor.h>

typedef struct test_heap {
    size_t fail_at;   /* refuse this request, counted from 1; 0 for none */
    size_t fail_from; /* refuse this request and all later ones; 0 for none */
    size_t requests;  /* allocations and resizes so far, the refused ones too */
    size_t failures;
    size_t live; /* bytes */
    size_t peak;
} test_heap;

/* Each block follows its size. This also leaves it with no more than the promised alignment. */
typedef uint64_t heap_header;

static inline void *heap_resize(void *context, void *block, size_t old_size, size_t new_size)
{
    test_heap *heap = (test_heap *)context;
    heap_header *header = block ? (heap_header *)block - 1 : NULL;
    size_t true_size = header ? (size_t)*header : 0;
    if (old_size != true_size) {
        fprintf(stderr, "a block of %zu bytes was passed as one of %zu\n", true_size, old_size);
        abort();
    }
    if (new_size == 0) {
        heap->live -= old_size;
        free(header);
        return NULL;
    }

    heap->requests++;
    bool refused = heap->requests == heap->fail_at ||
                   (heap->fail_from && heap->requests >= heap->fail_from) ||
                   new_size > SIZE_MAX - sizeof *header;
    header = refused ? NULL : (heap_header *)realloc(header, sizeof *header + new_size);
    if (!header) {
        heap->failures++;
        return NULL;
    }
    *header = new_size;
    heap->live = heap->live - old_size + new_size;
    if (heap->live > heap->peak)
        heap->peak = heap->live;
    return header + 1;
}

static inline vlk_allocator heap_allocator(test_heap *heap)
{
    vlk_allocator allocator = {heap_resize, heap};
    return allocator;
}

#endif
