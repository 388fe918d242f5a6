#include "support/allocator.h"

#include <criterion/criterion.h>
#include <signal.h>

Test(test_heap, counts_live_and_peak_bytes)
{
    test_heap heap = {0};
    void *block = heap_resize(&heap, NULL, 0, 100);
    block = heap_resize(&heap, block, 100, 40);
    cr_expect_eq(heap.live, 40);
    heap_resize(&heap, block, 40, 0);
    cr_expect_eq(heap.live, 0);
    cr_expect_eq(heap.peak, 100);
}

Test(test_heap, refuses_the_chosen_requests)
{
    test_heap heap = {.fail_at = 2, .fail_from = 4};
    for (size_t request = 1; request <= 5; request++) {
        void *block = heap_resize(&heap, NULL, 0, 8);
        cr_expect_eq(block != NULL, request == 1 || request == 3);
        heap_resize(&heap, block, block ? 8 : 0, 0);
    }
    cr_expect_eq(heap.failures, 3);
}

Test(test_heap, aborts_on_a_wrong_old_size, .signal = SIGABRT)
{
    test_heap heap = {0};
    heap_resize(&heap, heap_resize(&heap, NULL, 0, 8), 9, 0);
}
