#include "expect.h"
#include "support/allocator.h"

static const char *const sweep_base =
    "// a\n{:L: [{:T: 1 :X: 1}, 0, 1, 0, {:Id: 2}] :P: {:A: 1 :B: 2}}";
static const char *const sweep_ours =
    "// b\n// a\n{:L: [{:T: 1 :X: 2}, 5, 0, 1, 0, 5, {:Id: 2}] :P: {:B: 2 :A: 1}}";

static void sweep_merge(const char *base, const char *ours, const char *theirs, vlk_code expected)
{
    test_heap heap = {.failures = 1};
    for (size_t fail_at = 1; heap.failures > 0; fail_at++) {
        heap = (test_heap){.fail_at = fail_at};
        vlk_merge_options options = {.read.allocator = heap_allocator(&heap)};
        vlk_buffer out = {0};
        vlk_log log = {0};
        vlk_error error;
        vlk_merge(vlk__text(base), vlk__text(ours), vlk__text(theirs), &out, &options, &log,
                  &error);
        cr_assert_eq(error.code, heap.failures ? VLK_ERROR_MEMORY : expected, "at %zu: %s", fail_at,
                     error.message);
        cr_assert_eq(out.size == 0, heap.failures > 0);
        vlk_buffer_free(&out);
        cr_assert_eq(heap.live, 0);
    }
}

Test(memory, every_failed_allocation_of_a_merge_is_reported_and_leaks_nothing)
{
    sweep_merge(sweep_base, sweep_ours,
                "// a\n// c\n{:L: [{:T: 1 :X: 1}, 0, 1, 0, {:Id: 2}, {:Id: 3}] :P: {:A: 3 :B: 2}}",
                VLK_OK);
    sweep_merge(sweep_base, sweep_ours, "// c\n{:L: [{:T: 1 :X: 3}]}", VLK_ERROR_CONFLICT);
    sweep_merge("['b', 'c']", "['a', 'b', 'c']", "['b', 'c', 'd']", VLK_OK);
    sweep_merge("{\n// h\n\n:A: [{:Id: 1 :X: 1}] :B: [] :C: 5}",
                "{\n// h\n\n:A: [{:Id: 1 :X: 2}] :B: [] :C: 5}",
                "{:A: [] :B: [{:Id: 1 :X: 1}] :D: 5}", VLK_OK);
    sweep_merge("1", "1", "2", VLK_OK);
}

Test(memory, every_failed_allocation_of_a_diff_is_reported_and_leaks_nothing)
{
    test_heap heap = {0};
    vlk_options options = {.allocator = heap_allocator(&heap)};
    vlk_doc *before = vlk_read(sweep_base, strlen(sweep_base), &options, NULL);
    vlk_doc *after = vlk_read(sweep_ours, strlen(sweep_ours), &options, NULL);
    size_t live = heap.live;
    size_t count = 0;
    for (size_t ahead = 1; ahead == 1 || heap.failures > 0; ahead++) {
        heap.failures = 0;
        heap.fail_at = heap.requests + ahead;
        vlk_error error;
        vlk_diff(vlk_root(before), vlk_root(after), NULL, &count, &error);
        cr_assert_eq(error.code, heap.failures ? VLK_ERROR_MEMORY : VLK_OK);
        cr_assert_eq(heap.live, live);
    }
    cr_expect_eq(count, 4);
    vlk_doc_free(before);
    vlk_doc_free(after);
}

Test(size, of_the_result_has_the_same_limit_as_the_inputs)
{
    vlk_buffer out = {0};
    vlk_error error;
    cr_expect_not(vlk_merge(vlk__text("{}"), vlk__text("{:A: 1}"), vlk__text("{:B: 1}"), &out,
                            &(vlk_merge_options){.read.max_size = 10}, NULL, &error));
    cr_expect_eq(error.code, VLK_ERROR_TOO_LARGE);
}

enum {
    MANY = 20000
};

/* A long list of texts, numbered below `range`. Where an index is a multiple of `inserts` there is
 * one more element before it, and the element at `edited` is changed. */
static vlk_buffer long_list(unsigned range, unsigned inserts, unsigned edited)
{
    vlk_buffer text = {0};
    append_text(&text, vlk__text("["));
    for (unsigned i = 1; i <= MANY; i++) {
        char element[32];
        snprintf(element, sizeof element, "%s't%s%u',", inserts && i % inserts == 0 ? "true," : "",
                 i == edited ? "-" : "", (i * 2654435761U >> 8) % range);
        append_text(&text, vlk__text(element));
    }
    append_text(&text, vlk__text("]"));
    return text;
}

static void expect_long_merge(unsigned range, unsigned inserts, size_t conflicts)
{
    vlk_buffer texts[] = {long_list(range, 0, 0),
                          long_list(range, inserts, 0),
                          long_list(range, 0, 10005),
                          long_list(range, inserts, 10005),
                          {0}};
    vlk_log log = {0};
    vlk_merge(buffer_text(&texts[0]), buffer_text(&texts[1]), buffer_text(&texts[2]), &texts[4],
              NULL, &log, NULL);
    cr_expect_eq(log.count, conflicts);
    cr_expect_eq(vlk__text_equal(buffer_text(&texts[3]), buffer_text(&texts[4])), conflicts == 0);
    for (size_t i = 0; i < 5; i++)
        vlk_buffer_free(&texts[i]);
}

Test(length, of_20000_merges_with_any_number_of_changes_among_distinct_elements)
{
    expect_long_merge(UINT32_MAX, 10, 0);
}

Test(length, of_20000_is_one_dispute_when_elements_that_repeat_have_shifted)
{
    expect_long_merge(7, 10, 1);
}
