/* The general hash table. */
#include "base/text.h"
#include "hash/map.h"
#include "support/allocator.h"
#include "support/random.h"

#include <criterion/criterion.h>

static const char *const names[] = {"", "a", "a name of more than sixteen bytes"};

Test(map, agrees_with_a_plain_array_through_inserts_and_removals)
{
    uint64_t expected[100][3] = {{0}};
    size_t count = 0;
    test_heap heap = {0};
    vlk_allocator allocator = heap_allocator(&heap);
    test_random random = {1};
    vlk__map map = {0};
    for (uint64_t step = 1; step <= 20000; step++) {
        size_t scope = random_below(&random, 100);
        size_t which = random_below(&random, 3);
        vlk_text name = vlk__text(names[which]);
        uint64_t *value = &expected[scope][which];
        const vlk__map_entry *found = vlk__map_find(&map, scope, name);
        cr_assert_eq(found ? found->value.number : 0, *value);
        count -= *value != 0;
        if (random_chance(&random, 60)) {
            vlk__map_entry *entry = vlk__map_insert(&map, &allocator, scope, name);
            cr_assert_eq(entry->value.number, *value);
            entry->value.number = *value = step;
            count++;
        } else {
            vlk__map_remove(&map, scope, name);
            *value = 0;
        }
        cr_assert_eq(map.count, count);
    }
    vlk__map_free(&map, &allocator);
    cr_assert_eq(heap.live, 0);
}

Test(map, keeps_its_entries_when_it_cannot_grow)
{
    test_heap heap = {.fail_from = 2};
    vlk_allocator allocator = heap_allocator(&heap);
    vlk__map map = {0};
    uint64_t added = 0;
    while (vlk__map_insert(&map, &allocator, added, (vlk_text){NULL, 0}))
        added++;
    cr_assert_gt(added, 0);
    for (uint64_t scope = 0; scope < added; scope++)
        cr_assert_not_null(vlk__map_find(&map, scope, VLK_LITERAL("")));
    vlk__map_free(&map, &allocator);
}
