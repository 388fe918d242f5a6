#include "convert.h"
#include "support/allocator.h"

#include <pthread.h>

Test(limits, refuse_what_is_too_deep_or_too_large)
{
    expect_text(from_json("[[1]]", (vlk_options){.max_depth = 2, .max_size = 5}), "[[1]]\n");
    expect_error(from_json("[[{}]]", (vlk_options){.max_depth = 2}), "a.json:1:3:", "2 deep");
    expect_error(from_json("[[1]]", (vlk_options){.max_size = 4}), "a.json: error", "limit is 4");
    expect_text(to_json("[1]", (vlk_write_options){.max_depth = 1, .max_size = 4}), "[1]\n");
    expect_error(to_json("[[1]]", (vlk_write_options){.max_depth = 1}), "a.vlk:1:2:", "deeper");
    expect_error(to_json("[1]", (vlk_write_options){.max_size = 3}), "a.vlk: error", "limit of 3");
}

typedef struct nesting {
    size_t depth;
    vlk_error error;
} nesting;

static void *convert_nested(void *context)
{
    nesting *job = context;
    char *json = malloc(2 * job->depth);
    if (!json)
        abort();
    memset(json, '[', job->depth);
    memset(json + job->depth, ']', job->depth);
    vlk_buffer out = {0};
    vlk_doc *doc = vlk_read_json(json, 2 * job->depth, NULL, &job->error);
    if (doc)
        vlk_write_json(vlk_root(doc), &out, NULL, &job->error);
    vlk_buffer_free(&out);
    vlk_doc_free(doc);
    free(json);
    return NULL;
}

static vlk_error convert_on_small_stack(size_t depth)
{
    nesting job = {.depth = depth};
    pthread_attr_t attributes;
    pthread_t thread;
    cr_assert_eq(pthread_attr_init(&attributes), 0);
    cr_assert_eq(pthread_attr_setstacksize(&attributes, (size_t)128 * 1024), 0);
    cr_assert_eq(pthread_create(&thread, &attributes, convert_nested, &job), 0);
    cr_assert_eq(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    return job.error;
}

Test(limits, hold_on_a_small_stack)
{
    cr_expect_eq(convert_on_small_stack(512).code, VLK_OK);
    vlk_error error = convert_on_small_stack(1000000);
    cr_expect_eq(error.code, VLK_ERROR_TOO_DEEP);
    cr_expect_eq(error.column, 513);
}

Test(limits, every_failed_allocation_is_reported_and_leaks_nothing)
{
    const char *json = "{\"a\\n\":[1,\"long enough for a block\\t\",{\"b\":[[],null]}],\"c\":2}";
    for (size_t fail_at = 1;; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        vlk_options options = {.allocator = heap_allocator(&heap)};
        vlk_error error;
        vlk_buffer out = {0};
        vlk_doc *doc = vlk_read_json(json, strlen(json), &options, &error);
        if (doc)
            vlk_write_json(vlk_root(doc), &out, NULL, &error);
        vlk_buffer_free(&out);
        vlk_doc_free(doc);
        cr_assert_eq(heap.live, 0);
        cr_assert_eq(error.code, heap.failures ? VLK_ERROR_MEMORY : VLK_OK);
        if (heap.failures == 0) {
            cr_assert_gt(fail_at, 4);
            break;
        }
    }
}
