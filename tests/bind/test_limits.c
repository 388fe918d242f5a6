/* Running out of memory, of depth, and of room for prefabs. */
#include "base/memory.h"
#include "rig.h"
#include "support/small_stack.h"

TestSuite(limits, .init = rig_start, .fini = rig_stop);

static void only_memory_errors(void *context, const vlk_finding *finding)
{
    (void)context;
    cr_expect_eq(finding->code, VLK_ERROR_MEMORY, "%s", finding->message);
}

static bool edit_everything(vlk_binder *binder, Node *node, vlk_log *log)
{
    const vlk_table *table = VLK_TABLE(Node);
    const char *motto = "go";
    return vlk_bind_set(binder, table, node, "Kids[1]", "{ :Prefab: 'cart' }", log) &&
           vlk_bind_set(binder, table, node, "Scores.\"a\\n\"", "1", log) &&
           vlk_bind_set(binder, table, node, "Parts.Tyre", "{}", log) &&
           vlk_bind_set(binder, table, node, "Extra.gold", "9", log) &&
           vlk_bind_set(binder, table, node, "Named.one.Word", "'new'", log) &&
           vlk_bind_set(binder, table, node, "Stats[0].Level", "3", log) &&
           vlk_bind_remove(binder, table, node, "Spares[0]", log) &&
           vlk_bind_set(binder, table, node, "Named.one.Named.horse.Link", "null", log) &&
           vlk_bind_set(binder, table, node, "Named.one.Named.driver", "null", log) &&
           vlk_bind_remove(binder, table, node, "Named.one.Parts.Tyre", log) &&
           vlk_bind_set(binder, table, node, "Named.one.Parts.Tyre", "{}", log) &&
           vlk_bind_add_property(binder, &node->extra, "new", "New", VLK_TABLE(vlk_string), &motto,
                                 log);
}

static bool use_everything(test_heap *heap)
{
    const vlk_table *table = VLK_TABLE(Node);
    vlk_log log = {.callback = only_memory_errors};
    vlk_options options = {.allocator = heap_allocator(heap)};
    vlk_binder *binder = node_binder(
        (vlk_binder_options){.allocator = options.allocator, .context = rig.files, .version = 2},
        &log);
    vlk_doc *doc = vlk_read(FULL_TEXT, strlen(FULL_TEXT), &options, NULL);
    vlk_doc *fresh = vlk_doc_new(&options);
    Node node = {0}, copy = {0};
    vlk_buffer text = {0};
    bool ready = binder && doc && fresh;
    bool initialized = ready && vlk_bind_init(binder, table, &node, &log);
    bool loaded = initialized && vlk_bind_load(binder, table, &node, doc, &log);
    if (initialized)
        cr_expect_str_eq(node.name, loaded ? "Top" : "nobody");
    bool done = loaded && vlk_bind_copy(binder, table, &copy, &node, &log) &&
                edit_everything(binder, &copy, &log) &&
                vlk_bind_get(binder, table, &copy, "Parts", &text, &log) &&
                vlk_bind_save(binder, table, &copy, doc, &log) &&
                vlk_bind_save(binder, table, &copy, fresh, &log) &&
                vlk_bind_load(binder, table, &node, doc, &log) &&
                vlk_bind_save_file(binder, table, &copy, doc, "/dev/null", NULL, &log);
    cr_expect(!ready || done == (log.count == 0));
    vlk_bind_free(binder, table, &node);
    vlk_bind_free(binder, table, &copy);
    vlk_buffer_free(&text);
    vlk_doc_free(fresh);
    vlk_doc_free(doc);
    vlk_binder_free(binder);
    return done;
}

Test(limits, survives_the_failure_of_each_allocation)
{
    test_heap whole = {0};
    cr_assert(use_everything(&whole));
    size_t failed = 0;
    for (size_t request = 1; request <= whole.requests; request++) {
        test_heap once = {.fail_at = request}, for_good = {.fail_from = request};
        failed += !use_everything(&once);
        use_everything(&for_good);
        cr_assert(once.live == 0 && for_good.live == 0, "a leak at request %zu", request);
    }
    /* The reader can do without the few requests that only give memory back. */
    cr_expect_gt(failed, whole.requests * 9 / 10);
}

static void append_times(vlk_buffer *text, const char *part, size_t times)
{
    while (times-- > 0)
        cr_assert(vlk__buffer_append(text, part, strlen(part)));
}

/* Nodes in one another, around `core`. Each is two containers. */
static vlk_buffer nested_nodes(size_t count, const char *core)
{
    vlk_buffer text = {0};
    append_times(&text, "{ :Named: { :n: ", 1);
    append_times(&text, "{ :Kids: [", count - 1);
    append_times(&text, core, 1);
    append_times(&text, "] }", count - 1);
    append_times(&text, "} }", 1);
    return text;
}

static void *use_the_greatest_depth(void *unused)
{
    vlk_buffer deepest =
        nested_nodes(VLK_BIND_DEFAULT_MAX_DEPTH / 2 - 1, "{ :Link: 'n' :Size: [1, 2] }");
    vlk_buffer too_deep = nested_nodes(VLK_BIND_DEFAULT_MAX_DEPTH / 2, "{}");
    vlk_buffer calling = nested_nodes(VLK_BIND_DEFAULT_MAX_DEPTH / 2 - 1, "{ :Prefab: 'deep' }");
    vlk_buffer twice = {0};
    append_times(&twice, "{ :Prefab: 'deep' :Kids: [{ :Prefab: 'deep' }] }", 1);
    must_load(deepest.data);
    expect_text(rig_save(), deepest.data);
    cr_expect(vlk_bind_copy(rig.binder, VLK_TABLE(Node), &rig.node, &rig.node, &rig.log));

    rig_file("deep", deepest.data);
    vlk_buffer *refused[] = {&too_deep, &calling, &twice};
    for (size_t i = 0; i < 3; i++) {
        cr_expect(!rig_load(refused[i]->data));
        cr_expect(rig.log.count == 1 && rig.code == VLK_ERROR_TOO_DEEP, "%s", rig.messages);
        vlk_buffer_free(refused[i]);
    }
    vlk_buffer_free(&deepest);
    return unused;
}

Test(limits, works_to_its_depth_on_a_small_stack_and_refuses_more)
{
    on_a_small_stack(use_the_greatest_depth, NULL);
}

Test(limits, goes_as_deep_as_its_option_allows)
{
    vlk_buffer text = nested_nodes(VLK_DEFAULT_MAX_DEPTH / 2 - 1, "{ :Link: 'n' }");
    cr_expect(!rig_load(text.data));
    expect_message(
        "deeper than the 128 levels that struct binding allows (flatten it, or raise max_depth");
    rig_restart((vlk_binder_options){.max_depth = VLK_DEFAULT_MAX_DEPTH});
    must_load(text.data);
    expect_text(rig_save(), text.data);
    cr_expect(vlk_bind_copy(rig.binder, VLK_TABLE(Node), &rig.node, &rig.node, &rig.log));
    vlk_buffer_free(&text);
}

Test(limits, stops_prefabs_that_double_at_each_step)
{
    static char names[40][16], texts[40][96];
    rig_restart((vlk_binder_options){.max_expansion = 1 << 20});
    for (int i = 0; i < 40; i++) {
        snprintf(names[i], sizeof names[i], "p%d", i);
        snprintf(texts[i], sizeof texts[i], "{ :Kids: [{ :Prefab: 'p%d' }, { :Prefab: 'p%d' }] }",
                 i + 1, i + 1);
        rig_file(names[i], texts[i]);
    }
    rig_file("p40", "{}");
    cr_expect(!rig_load("{ :Prefab: 'p0' }"));
    cr_expect(rig.log.count == 1 && rig.code == VLK_ERROR_TOO_LARGE, "%s", rig.messages);
    cr_expect_lt(rig.heap.peak, 2 << 20);
}
