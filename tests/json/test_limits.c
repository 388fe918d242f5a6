/* The limits and failed allocations of reading and writing JSON. */
#include "convert.h"
#include "support/sweep.h"

Test(limits, refuse_what_is_too_deep_or_too_large)
{
    expect_text(from_json("[[1]]", (vlk_options){.max_depth = 2, .max_size = 5}), "[[1]]\n");
    expect_error(from_json("[[{}]]", (vlk_options){.max_depth = 2}), "a.json:1:3:", "2 deep");
    expect_error(from_json("[[1]]", (vlk_options){.max_size = 4}), "a.json: error", "limit is 4");
    expect_text(to_json("[1]", (vlk_write_options){.max_depth = 1, .max_size = 4}), "[1]\n");
    expect_error(to_json("[[1]]", (vlk_write_options){.max_depth = 1}), "a.vlk:1:2:", "deeper");
    expect_error(to_json("[1]", (vlk_write_options){.max_size = 3}), "a.vlk: error", "limit of 3");
}

Test(limits, refuse_endless_nesting_at_the_first_bracket_too_many)
{
    static char brackets[1000000];
    memset(brackets, '[', sizeof brackets - 1);
    expect_error(from_json(brackets, (vlk_options){0}), "a.json:1:513:", "512 deep");
}

Test(limits, refuse_arguments_that_make_no_sense)
{
    vlk_error error;
    cr_expect(!vlk_read_json(NULL, 1, NULL, &error) && error.code == VLK_ERROR_ARGUMENT);
    expect_error(to_json("1", (vlk_write_options){.indent = 1000}), "a.vlk: error", "out of range");
    expect_error(to_json("1", (vlk_write_options){.eol = (vlk_eol)9}), "a.vlk: error",
                 "out of range");
    expect_error(to_json("1", (vlk_write_options){.style = (vlk_style)9}), "a.vlk: error",
                 "out of range");
}

static void convert_both_ways(test_heap *heap, void *context)
{
    vlk_options options = {.allocator = heap_allocator(heap)};
    vlk_error error;
    vlk_buffer out = {0};
    vlk_doc *doc = vlk_read_json(context, strlen(context), &options, &error);
    if (doc)
        vlk_write_json(vlk_root(doc), &out, NULL, &error);
    cr_assert_eq(error.code, heap->failures ? VLK_ERROR_MEMORY : VLK_OK);
    vlk_buffer_free(&out);
    vlk_doc_free(doc);
}

Test(limits, every_failed_allocation_is_reported_and_leaks_nothing)
{
    char json[] = "{\"a\\n\":[1,\"long enough for a block\\t\",{\"b\":[[],null]}],\"c\":2}";
    cr_assert_gt(sweep_allocations(convert_both_ways, json), 2);
}
