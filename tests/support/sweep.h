/* Runs a job with its Nth request for memory refused, and with all from the Nth on, for every N:
 *
 *     static void job(test_heap *heap, void *context)
 *     {
 *         vlk_doc *doc = vlk_read(..., &(vlk_options){.allocator = heap_allocator(heap)}, &error);
 *         cr_assert(doc || ran_out_of_memory(heap, &error));
 *         vlk_doc_free(doc);
 *     }
 *     cr_assert_gt(sweep_allocations(job, NULL), 0);
 */
#ifndef VLK_SUPPORT_SWEEP_H
#define VLK_SUPPORT_SWEEP_H

#include "support/allocator.h"

#include <string.h>

typedef void sweep_job(test_heap *heap, void *context);

static inline size_t sweep_once(sweep_job *job, void *context, test_heap heap)
{
    job(&heap, context);
    if (heap.live > 0) {
        fprintf(stderr, "%zu bytes leaked with fail_at %zu and fail_from %zu\n", heap.live,
                heap.fail_at, heap.fail_from);
        abort();
    }
    return heap.requests;
}

/* Aborts at a leak. The first run refuses nothing, and the result is how many requests it made. */
static inline size_t sweep_allocations(sweep_job *job, void *context)
{
    size_t requests = sweep_once(job, context, (test_heap){0});
    for (size_t n = 1; n <= requests; n++) {
        sweep_once(job, context, (test_heap){.fail_at = n});
        sweep_once(job, context, (test_heap){.fail_from = n});
    }
    return requests;
}

/* Whether a request was refused, and the error says so. */
static inline bool ran_out_of_memory(const test_heap *heap, const vlk_error *error)
{
    return heap->failures > 0 && error && error->code == VLK_ERROR_MEMORY &&
           strstr(error->message, "memory");
}

/* Between these two, as when a job sets up or checks its result, the heap neither refuses requests
 * nor counts them. */
static inline test_heap heap_pause(test_heap *heap)
{
    test_heap paused = *heap;
    heap->fail_at = heap->fail_from = 0;
    return paused;
}

static inline void heap_resume(test_heap *heap, test_heap paused)
{
    paused.live = heap->live;
    paused.peak = heap->peak;
    *heap = paused;
}

#endif
