/* Allocation and growing buffers. */
#include "base/memory.h"
#include "support/allocator.h"

#include <criterion/criterion.h>
#include <string.h>

Test(memory, a_zeroed_allocator_means_malloc)
{
    const vlk_allocator allocator = {0};
    char *block = memcpy(vlk__allocate(&allocator, 4), "abc", 4);
    block = vlk__reallocate(&allocator, block, 4, 100000);
    cr_expect_str_eq(block, "abc");
    vlk__release(&allocator, block, 100000);
}

Test(memory, a_given_allocator_sees_every_size)
{
    test_heap heap = {0};
    vlk_allocator allocator = heap_allocator(&heap);
    void *block = vlk__reallocate(&allocator, vlk__allocate(&allocator, 10), 10, 30);
    cr_expect_eq(heap.live, 30);
    vlk__release(&allocator, block, 30);
    vlk__release(&allocator, NULL, 30);
    cr_expect_eq(heap.live, 0);
}

Test(memory, a_buffer_grows_geometrically_and_ends_in_a_nul)
{
    test_heap heap = {0};
    vlk_buffer buffer = {.allocator = heap_allocator(&heap)};
    cr_assert(vlk__buffer_append(&buffer, NULL, 0));
    cr_expect_str_eq(buffer.data, "");
    bool terminated = true;
    for (size_t size = 1; size <= 100000; size++)
        terminated &= vlk__buffer_append(&buffer, "x", 1) && buffer.data[size] == '\0';
    cr_expect(terminated);
    cr_expect_eq(strspn(buffer.data, "x"), 100000);
    cr_expect_lt(heap.requests, 25);
    vlk_buffer_free(&buffer);
    cr_expect_eq(heap.live, 0);
}

Test(memory, a_buffer_that_cannot_grow_stays_as_it_was)
{
    test_heap heap = {.fail_from = 2};
    vlk_buffer buffer = {.allocator = heap_allocator(&heap)};
    static const char more[1000];
    cr_assert(vlk__buffer_append(&buffer, "abc", 3));
    cr_expect_not(vlk__buffer_append(&buffer, more, sizeof more));
    cr_expect_not(vlk__buffer_reserve(&buffer, SIZE_MAX));
    cr_expect_not(vlk__buffer_reserve(&buffer, SIZE_MAX - 3));
    cr_expect_eq(heap.requests, 2, "a size that overflows is never asked for");
    cr_expect_eq(buffer.size, 3);
    cr_expect_str_eq(buffer.data, "abc");
    vlk_buffer_free(&buffer);
}

Test(memory, a_freed_buffer_is_as_new)
{
    vlk_buffer buffer = {0};
    cr_assert(vlk__buffer_append(&buffer, "abc", 3));
    vlk_buffer_free(&buffer);
    cr_expect(!buffer.data && buffer.size == 0 && buffer.capacity == 0);
    vlk_buffer_free(&buffer);
    vlk_buffer_free(NULL);
}
