/* The allocator inside a caller's buffer. */
#include "support/random.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <valkor/valkor.h>

static char memory[1 << 16];
static vlk_allocator fixed;

static char *resize(char *block, size_t old_size, size_t new_size)
{
    return fixed.resize(fixed.context, block, old_size, new_size);
}

static void start(void)
{
    fixed = vlk_fixed_allocator(memory, sizeof memory);
}

static size_t largest_block(size_t at_most)
{
    for (size_t size = at_most; size > 0; size--) {
        char *block = resize(NULL, 0, size);
        if (block) {
            resize(block, size, 0);
            return size;
        }
    }
    return 0;
}

static bool is_filled(const char *block, size_t size, char byte)
{
    return size == 0 || (block[0] == byte && memcmp(block, block + 1, size - 1) == 0);
}

TestSuite(fixed_memory, .init = start, .timeout = 120);

Test(fixed_memory, any_size_and_alignment_stays_inside_the_buffer)
{
    for (size_t offset = 8; offset < 24; offset++) {
        for (size_t size = 0; size < 300; size++) {
            memset(memory, '-', 400);
            fixed = vlk_fixed_allocator(memory + offset, size);
            size_t blocks = 0;
            for (char *block; (block = resize(NULL, 0, 17)) != NULL; blocks++) {
                cr_assert((uintptr_t)block % _Alignof(max_align_t) == 0);
                memset(block, 'x', 17);
            }
            cr_assert(is_filled(memory, offset, '-') && is_filled(memory + offset + size, 64, '-'));
            cr_assert(blocks > 0 || size < 160);
        }
    }
}

Test(fixed_memory, no_buffer_means_no_memory_rather_than_malloc)
{
    fixed = vlk_fixed_allocator(NULL, 1000);
    cr_assert(fixed.resize);
    cr_expect_null(resize(NULL, 0, 1));
}

Test(fixed_memory, nearly_all_of_the_buffer_can_be_one_block)
{
    cr_expect_gt(largest_block(sizeof memory), sizeof memory - 500);
}

Test(fixed_memory, a_refusal_leaves_the_block_as_it_was)
{
    char *block = memset(resize(NULL, 0, 100), 'x', 100);
    for (size_t less = 0; less < 20; less++) {
        cr_expect_null(resize(NULL, 0, SIZE_MAX - less));
        cr_expect_null(resize(block, 100, SIZE_MAX - less));
    }
    cr_expect_null(resize(block, 100, sizeof memory));
    cr_expect_null(resize(NULL, 0, 0));
    cr_expect(is_filled(block, 100, 'x'));
}

Test(fixed_memory, a_block_grows_and_shrinks_in_place)
{
    char *block = resize(NULL, 0, 1);
    for (size_t size = 1; size < 60000; size += 100)
        cr_assert_eq(resize(block, size, size + 100), block);
    cr_expect_null(resize(NULL, 0, 50000));
    cr_expect_eq(resize(block, 60001, 100), block);
    cr_expect_not_null(resize(NULL, 0, 50000));
}

Test(fixed_memory, a_block_slides_down_when_there_is_no_room_for_a_copy)
{
    char *first = resize(NULL, 0, 20000);
    char *second = memset(resize(NULL, 0, 40000), 'x', 40000);
    resize(first, 20000, 0);
    cr_assert_eq(resize(second, 40000, 64000), first);
    cr_expect(is_filled(first, 40000, 'x'));
}

Test(fixed_memory, random_use_keeps_every_block_and_gives_all_memory_back)
{
    enum {
        SLOTS = 100
    };
    size_t whole = largest_block(sizeof memory);
    char *blocks[SLOTS] = {0};
    size_t sizes[SLOTS] = {0};
    size_t refusals = 0;
    bool intact = true;
    test_random random = {1};
    for (size_t step = 0; step < 200000 && intact; step++) {
        size_t slot = random_below(&random, SLOTS);
        size_t most = (size_t)8 << random_below(&random, 12);
        size_t size = random_chance(&random, 30) ? 0 : 1 + random_below(&random, most);
        intact = is_filled(blocks[slot], sizes[slot], (char)slot);
        char *block = resize(blocks[slot], sizes[slot], size);
        if (size > 0 && !block) {
            refusals++;
            continue;
        }
        if (block) {
            intact &= (uintptr_t)block % _Alignof(max_align_t) == 0;
            intact &= is_filled(block, size < sizes[slot] ? size : sizes[slot], (char)slot);
            memset(block, (int)slot, size);
        }
        blocks[slot] = block;
        sizes[slot] = size;
    }
    cr_assert(intact);
    cr_expect(refusals > 100 && refusals < 20000, "%zu", refusals);
    for (size_t slot = 0; slot < SLOTS; slot++)
        resize(blocks[slot], sizes[slot], 0);
    cr_expect_eq(largest_block(sizeof memory), whole);
}

/* Searching the holes for each request would take 10^10 steps, and run into the timeout. */
Test(fixed_memory, many_holes_that_are_just_too_small_cost_nothing)
{
    const size_t count = 200000;
    char *large = malloc(count * 160);
    char **holes = malloc(count * sizeof *holes);
    fixed = vlk_fixed_allocator(large, count * 160);
    for (size_t i = 0; i < count; i++) {
        holes[i] = resize(NULL, 0, 56);
        resize(NULL, 0, 1);
    }
    for (size_t i = 0; i < count; i++)
        resize(holes[i], 56, 0);
    size_t served = 0;
    for (size_t i = 0; i < count; i++)
        served += resize(NULL, 0, 64) != NULL;
    cr_expect(served > count / 2 && served < count, "%zu", served);
    free(holes);
    free(large);
}
