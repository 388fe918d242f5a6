/* The patches that vlk_make_patch writes, and how they fare on a base that has changed since. */
#include "patch/patches.h"

DOCUMENT_SUITE(make);

static void expect_steps(const char *before, const char *after, const char *expected)
{
    vlk_buffer patch = patch_between(before, after);
    expect_text(patch.data, expected);
    vlk_buffer_free(&patch);
}

Test(make, names_elements_by_id_and_writes_one_step_for_each_change)
{
    expect_steps("{:Items: [{:Id: \"a\" :Cost: 120 :W: 7}, {:Id: \"b\"}, {:Id: \"c\" :N: 1}, "
                 "{:Id: \"d\"}, {:Id: 5}]}",
                 "{:Items: [{:Id: 5}, {:Id: \"a\" :Price: 120 :W: 7}, {:Id: \"c\" :N: 2}, "
                 "{:Id: \"d\"}, {:Id: \"new one\" :Q: [1]}]}",
                 "{\n  :Patch: 1\n  :Steps: [\n"
                 "    {:Remove: \"Items[Id=b]\"},\n"
                 "    {:Move: \"Items[Id=5]\" :Before: \"[Id=a]\"},\n"
                 "    {:Rename: \"Items[Id=a].Cost\" :To: \"Price\"},\n"
                 "    {:Set: \"Items[Id=c].N\" :To: 2},\n"
                 "    {:Add: \"Items[Id=\\\"new one\\\"]\" :Value: {:Id: \"new one\" :Q: [1]}},\n"
                 "  ]\n}\n");
    expect_steps("{:A: 1 :B: []}", "{ :A: '1' /* the same */ :B: {} }",
                 "{\n  :Patch: 1\n  :Steps: []\n}\n");
}

Test(make, takes_the_callers_id_keys_first)
{
    size_t steps = 0;
    const char *const keys[] = {"Code", NULL};
    vlk_doc *patch = vlk_make_patch(load("[{:Id: 1 :Code: \"x\" :N: 1}]"),
                                    other("[{:Id: 1 :Code: \"x\" :N: 2}]"),
                                    &(vlk_patch_options){.id_keys = keys}, &steps, &error);
    cr_assert_eq(steps, 1);
    expect_text(vlk_get_text(vlk_find_path(vlk_root(patch), "Steps[0].Set")).data, "[Code=x].N");
    vlk_doc_free(patch);
    cr_assert(!vlk_make_patch(vlk_root(doc), vlk_root(NULL), NULL, &steps, &error));
    cr_assert(steps == 0 && error.code == VLK_ERROR_ARGUMENT);
}

Test(make, the_patched_text_is_equal_for_awkward_pairs_in_both_directions)
{
    static const char *const texts[] = {
        "1",
        "1.0",
        "0x01",
        "null",
        "\"null\"",
        "'1e+06'",
        "'true'",
        "true",
        "[]",
        "{}",
        "[[]]",
        "{:A: 1 :A: 2 :A: 1}",
        "{:A: 2 :B: 1 :A: 1}",
        "{:A: '1' :B: ['1e3', '0x1', 'inf']}",
        "{:A: null :\"\": [nan] :\"a:b\": \"\\u0000\" :\"\\u0000\": false}",
        "{:a.b: 1 :[0]: 2 :{}: 3 :+: 4 :a=b: 5 : x : 6 :\"\\\"\": 7}",
        "[{:Id: 1 :N: 1}, {:Id: 1 :N: 2}, {:Id: 1.0}, {:Id: null}, {:Id: [1]}]",
        "[{:Id: 0x1 :N: 3}, {:Id: \"a]\"}, {:Id: null :Id: 2}, {:Id: \"\"}]",
        "[{:Id: '1' :N: '2'}]",
        "// above\n[ // opener\n  1, // after\n  // inside\n]\n// below\n"};
    for (size_t i = 0; i < COUNT_OF(texts) * COUNT_OF(texts); i++) {
        const char *before = texts[i / COUNT_OF(texts)];
        const char *after = texts[i % COUNT_OF(texts)];
        vlk_buffer patch = patch_between(before, after);
        load(before);
        cr_assert(apply_text(patch.data), "%s\n%s\n%s", before, patch.data, error.message);
        cr_assert(vlk_equal(vlk_root(doc), other(after)), "%s\n%s", patch.data, written(NULL));
        written(NULL);
        vlk_buffer_free(&patch);
    }
}

Test(make, a_varkor_file_stays_one_where_it_can)
{
    vlk_buffer patch = patch_between("{:A: '1' :B: '2'}", "{:A: true :B: 1e3}");
    expect_patched("{:A: '1' :B: '2'}", patch.data, "{:A: 'true' :B: '1e3'}");
    vlk_buffer_free(&patch);
}

Test(make, a_new_item_brings_its_comments_and_a_changed_one_keeps_its_own)
{
    const char *before = "{\n  :A: 1 // ours\n}\n";
    vlk_buffer patch = patch_between(before, "{\n  :A: 2 // theirs\n  // why\n  :B: \"x\"\n}\n");
    expect_patched(before, patch.data, "{\n  :A: 2 // ours\n  // why\n  :B: \"x\"\n}\n");
    vlk_buffer_free(&patch);
}

/* `result` is a tree, or else words of the error. */
static void expect_rebased(const char *before, const char *after, const char *base,
                           const char *result)
{
    vlk_buffer patch = patch_between(before, after);
    if (result[0] == '[') {
        load(base);
        cr_assert(apply_text(patch.data), "%s\n%s", patch.data, error.message);
        expect_tree(result);
    } else {
        expect_refused(base, patch.data, result);
    }
    vlk_buffer_free(&patch);
}

Test(make, an_element_with_an_id_is_found_wherever_it_is_and_whatever_it_holds)
{
    expect_rebased("[{:Id: 1 :N: 1}, {:Id: 2 :N: 1}]", "[{:Id: 1 :N: 5}, {:Id: 2 :N: 1}]",
                   "[{:Id: 3 :N: 1}, {:Id: 2 :N: 1}, {:M: 0 :Id: '1' :N: 4}]",
                   "[{Id:3,N:1},{Id:2,N:1},{M:0,Id:\"1\",N:5}]");
}

Test(make, an_element_without_an_id_is_found_by_what_it_holds_or_not_at_all)
{
    const char *before = "[{:X: 1 :Y: 1 :H: 2}, {:X: 2 :Y: 2 :H: 2}]";
    const char *after = "[{:X: 1 :Y: 1 :H: 2}, {:X: 2 :Y: 2 :H: 9}]";
    expect_rebased(before, after, "[{:X: 0}, {:X: 1 :Y: 1 :H: 2}, {:H: 2 :X: 2 :Y: 2}]",
                   "[{X:0},{X:1,Y:1,H:2},{H:9,X:2,Y:2}]");
    expect_rebased(before, after, "[{:X: 1 :Y: 1 :H: 2}, {:X: 3 :Y: 2 :H: 2}]",
                   "has no id, and has changed or gone");
    expect_rebased(before, after, "[{:X: 2 :Y: 2 :H: 2}, {:X: 2 :Y: 2 :H: 2}]", "more than one");
    expect_rebased("[\"a\", \"b\"]", "[\"a\"]", "[\"z\", \"a\", \"b\"]", "[\"z\",\"a\"]");
}

Test(make, a_list_of_ids_may_grow_within_an_element_that_has_none)
{
    expect_rebased("[{:K: 1 :L: [{:Id: 1 :N: 1}]}]", "[{:K: 1 :L: [{:Id: 1 :N: 2}]}]",
                   "[{:K: 1 :L: [{:Id: 0}, {:Id: 1 :N: 1}]}]", "[{K:1,L:[{Id:0},{Id:1,N:2}]}]");
    expect_rebased("[{:K: 1 :L: [{:Id: 1}]}, 2]", "[2]", "[{:K: 1 :L: [{:Id: 0}, {:Id: 1}]}, 2]",
                   "has changed or gone");
}

Test(make, an_element_is_replaced_only_if_nothing_in_it_has_changed)
{
    expect_rebased("[true, [{:A: 1}, 5]]", "[true, 7]", "[true, [{:B: 1}, 6]]",
                   "has changed or gone");
    expect_rebased("[true, [{:A: 1}, 5]]", "[true, 7]", "[0, true, [{:A: 1}, 5]]", "[0,true,7]");
}

Test(make, a_place_in_a_vector_needs_the_same_length_and_the_same_number)
{
    expect_rebased("[1, 2, 3]", "[1, 5, 3]", "[7, 2, 3]", "[7,5,3]");
    expect_rebased("[1, 2, 3]", "[1, 5, 3]", "[2, 1, 3]", "has changed or gone");
    expect_rebased("[0, 0, 0]", "[0, 5, 0]", "[0, 0, 0, 0]", "it has 4 items now, not 3");
}
