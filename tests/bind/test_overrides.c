/* What an instance says of its prefab's maps: their order, their nulls, and what is stale. */
#include "rig.h"
#include "support/random.h"

TestSuite(overrides, .init = rig_start, .fini = rig_stop);

#define POST "{ :Named: { :pole: {} :lamp: { :Speed: 0 } } :Parts: { :Tyre: {} } :Away: {} }"

Test(overrides, warns_of_each_override_whose_target_is_gone)
{
    static const char *const texts[] = {
        "{ :Prefab: 'post' :Named: { :lamp: { :Speed: 0.1 } } }",
        "{ :Prefab: 'post' :Named: { :lamp: null } }",
        "{ :Prefab: 'post' :Parts: { :Tyre: { :Radius: 2 } } }",
        "{ :Prefab: 'post' :Away: { :X: 2 } }",
        "{ :Prefab: 'post' :Named: { :$order: ['lamp', 'pole'] } }"};
    static const char *const findings[] = {"1:29 stale-override", "1:29 stale-override",
                                           "1:29 stale-override", "1:19 stale-override",
                                           "1:39 stale-override"};
    rig_restart((vlk_binder_options){.strict = true});
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        rig_file("post", POST);
        must_load(texts[i]);
        expect_text(rig.rules, "");
        rig_file("post", "{ :Named: { :pole: {} :lantern: {} } }");
        must_load(texts[i]);
        expect_text(rig.rules, findings[i]);
        expect_message("warning");
        expect_text(rig_save(), texts[i]);
    }
}

Test(overrides, takes_a_struct_with_its_own_identity_or_every_field_for_an_addition)
{
    rig_file("post", "{}");
    must_load("{ :Prefab: 'post' :Scores: { :new: 1 } :Away: { :X: 1 :Y: 2 }\n"
              "  :Named: { :a: { :Prefab: null } :b: { :Prefab: 'post' } :c: { :Id: 'c' } }\n"
              "  :Parts: { :Tyre: { :Type: 'Tyre' } :Wheel: { :Mass: 1 :Radius: 2 } } }");
    expect_text(rig.rules, "");
}

Test(overrides, marks_what_a_save_adds)
{
    rig_file("post", POST);
    must_load("{ :Prefab: \"post\" }");
    must_set("Named.flag", "{}");
    must_set("Parts.Wheel", "{}");
    rig_save();
    expect_text(rig.rules, "");
    cr_expect(vlk_is_null(vlk_find_path(vlk_root(rig.doc), "Named.flag.Prefab")));
    expect_text(vlk_get_text(vlk_find_path(vlk_root(rig.doc), "Parts.Wheel.Type")).data, "Wheel");
}

Test(overrides, saves_the_order_of_children_only_while_it_differs)
{
    must_load("{\n  :Prefab: \"cart\"\n}");
    SWAP(ScoresEntry, rig.node.scores.items[0], rig.node.scores.items[1]);
    expect_text(rig_save(),
                "{\n  :Prefab: \"cart\"\n  :Scores: {\n    :$order: [\"b\", \"a\"]\n  }\n}");
    SWAP(ScoresEntry, rig.node.scores.items[0], rig.node.scores.items[1]);
    cr_expect(!strstr(rig_save(), "$order"));
}

Test(overrides, keeps_the_prefabs_order_without_a_directive_and_after_those_listed)
{
    rig_file("row", "{ :Scores: { :a: 1 :b: 2 :c: 3 } }");
    must_load("{ :Prefab: 'row' :Scores: { :d: 4 :c: 0 :b: 0 :a: 0 } }");
    expect_text(rig_get("Scores"), "{\n  :a: 0\n  :b: 0\n  :c: 0\n  :d: 4\n}");
    const char *text = "{ :Prefab: 'row' :Scores: { :d: 4 :$order: ['d', 'b', 'd'] } }";
    must_load(text);
    expect_text(rig_get("Scores"), "{\n  :d: 4\n  :b: 2\n  :a: 1\n  :c: 3\n}");
    expect_text(rig_save(), text);
}

Test(overrides, tells_a_child_that_is_null_from_one_that_is_removed)
{
    rig_file("post", POST);
    must_load("{\n  :Prefab: \"post\"\n}");
    must_set("Named.lamp", "null");
    expect_text(rig_save(), "{\n  :Prefab: \"post\"\n  :Named: {\n    :$null: [\"lamp\"]\n"
                            "    :lamp: null\n  }\n}");
    must_remove("Named.lamp");
    expect_text(rig_save(), "{\n  :Prefab: \"post\"\n  :Named: {\n    :lamp: null\n  }\n}");
    expect_refused("{ :Prefab: 'post' :Named: { :$null: ['lamp'] } }", "1:38 unknown-name");
    expect_refused("{ :Prefab: 'post' :Named: { :$order: [[]] } }", "1:39 wrong-form");
}

Test(overrides, refuses_a_directive_whose_key_an_entry_has)
{
    must_load("{ :Prefab: 'cart' :Scores: { :$order: 5 } }");
    cr_expect_eq(rig.node.scores.count, 3);
    SWAP(ScoresEntry, rig.node.scores.items[0], rig.node.scores.items[1]);
    expect_text(rig_save(), "1:28 bad-object");
}

/* rig_save loads each result, and compares it with the Node. */
Test(overrides, saves_any_series_of_changes_to_the_children_of_an_instance)
{
    test_random random = {11};
    rig_file("post", "{ :Named: { :a: {} :b: { :Speed: 0 } :c: null } }");
    for (int round = 0; round < 300; round++) {
        if (round % 20 == 0)
            must_load("{ :Prefab: \"post\" }");
        char path[] = "Named.a";
        path[6] = "abcde"[random_below(&random, 5)];
        NodeMap *named = &rig.node.named;
        size_t action = random_below(&random, 4);
        if (action == 0 && named->count > 0) {
            size_t other = random_below(&random, named->count);
            SWAP(NodeMapEntry, named->items[0], named->items[other]);
        } else if (action == 1) {
            (void)rig_remove(path);
        } else {
            must_set(path, action == 2 ? "null" : "{ :Speed: 0.1 }");
        }
        cr_assert_eq(*rig_save(), '{', "%s", rig.messages);
        cr_assert_eq(rig.log.warnings, 0, "%s%s", rig.messages, rig.text.data);
    }
}
