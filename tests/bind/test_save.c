/* Saving into a loaded document, and versions. */
#include "rig.h"
#include "support/random.h"

#include <sys/stat.h>

TestSuite(save, .init = rig_start, .fini = rig_stop);

Test(save, gives_back_the_same_bytes_for_an_unchanged_object)
{
    static const char *const texts[] = {
        FULL_TEXT, CART_TEXT, "{}", "{ :Counts: {} :Marks: {} :Route: [{}] :Goal: {} :Away: null }",
        "\xEF\xBB\xBF{\r\n\t:Unknown: [1]\r\n\t:Speed: '0.050'\r\n}"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        must_load(texts[i]);
        expect_text(rig_save(), texts[i]);
    }
}

Test(save, changes_one_line_for_one_field)
{
    must_load("{\n  :Mine: 1 // kept\n  :Size: [1.50, 2] // wide\n  :Title: \"a\"\n}\n");
    rig.node.size[1] = 3;
    must_set("Name", "'b'");
    rig.node.mood = MOOD_ANGRY;
    expect_text(rig_save(), "{\n  :Mine: 1 // kept\n  :Size: [1.50, 3.0] // wide\n  :Title: \"b\"\n"
                            "  :Mood: \"Angry\"\n}\n");
}

Test(save, writes_every_field_of_a_new_document)
{
    must_load(FULL_TEXT);
    vlk_doc_free(rig.doc);
    rig.doc = vlk_doc_new(NULL);
    const char *text = rig_save();
    cr_expect(strstr(text, ":Brand: \"plain\"") && strstr(text, ":Bytes: \"base64:AAEC/w==\""),
              "%s", text);
    cr_expect(!strstr(text, "Frames") && !strstr(text, "Parent") && !strstr(text, "creak"));
}

Test(save, writes_blobs_of_every_length)
{
    static const char *const texts[] = {"\"base64:\"", "\"base64:Zg==\"", "\"base64:Zm8=\"",
                                        "\"base64:Zm9v\"", "\"base64:Zm9vYg==\""};
    must_load("{}");
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        must_set("Bytes", texts[i]);
        cr_expect(rig.node.bytes.size == i && (!i || !memcmp(rig.node.bytes.data, "foob", i)));
        expect_text(rig_get("Bytes"), texts[i]);
    }
    cr_expect(!rig_set("Bytes", "'base64:Z==='") && !rig_set("Bytes", "'base64:Zg=a'"));
}

Test(save, follows_the_varkor_style_and_leaves_nulls_out)
{
    must_load("{\n  :Speed: '0'\n  :Away: {}\n}");
    must_set("Away", "null");
    must_set("Counts", "[1, 2]");
    expect_text(rig_save(), "{\n  :Speed: '0'\n  :Counts: ['1', '2']\n}");
}

Test(save, keeps_the_comments_of_a_field_that_turns_null)
{
    must_load("{\n  // above\n  :Id: \"a\"\n  :Link: \"a\" // after\n}");
    must_set("Link", "null");
    must_set("Id", "null");
    expect_text(rig_save(), "{\n  // above\n  :Id: null\n  :Link: null // after\n}");
}

Test(save, keeps_comments_and_unknown_fields_with_their_element)
{
    must_load("{ :Route: [\n  { :X: 1 :A: 1 }, // a\n  { :X: 2 :B: 1 }, // b\n"
              "  { :X: 3 :C: 1 }, // c\n] }");
    must_remove("Route[1]");
    expect_text(rig_save(), "{ :Route: [\n  { :X: 1 :A: 1 }, // a\n  { :X: 3 :C: 1 }, // c\n] }");
}

Test(save, follows_elements_by_id_when_they_are_reordered_or_renamed)
{
    must_load("{ :Kids: [\n  { :Id: 1 :A: 1 },\n  { :Id: 2 :B: 1 },\n  { :Id: 3 :Speed: 0 :Code: "
              "\"c\" :C: 1 },\n] }");
    Node first = rig.node.kids.items[0];
    rig.node.kids.items[0] = rig.node.kids.items[1];
    rig.node.kids.items[1] = first;
    rig_save();
    must_set("Kids[2].Id", "4");
    rig_save();
    vlk_value kids = vlk_find(vlk_root(rig.doc), "Kids");
    cr_expect(vlk_valid(vlk_find_path(kids, "[0].B")) && vlk_valid(vlk_find_path(kids, "[1].A")) &&
                  vlk_valid(vlk_find_path(kids, "[2].C")),
              "%s", rig.text.data);
}

Test(save, follows_elements_without_an_id_by_their_contents)
{
    must_load("{ :Route: [\n  { :X: 1 }, // a\n  { :X: 2 }, // b\n  { :X: 3 }, // c\n] }");
    SWAP(Spot, rig.node.route.items[0], rig.node.route.items[2]);
    expect_text(rig_save(),
                "{ :Route: [\n  { :X: 3 }, // c\n  { :X: 2 }, // b\n  { :X: 1 }, // a\n] }");

    must_load("{ :Names: [\n  \"a\", // 1\n  \"b\", // 2\n  \"b\", // 3\n  \"c\", // 4\n] }");
    must_remove("Names[0]");
    must_set("Names[3]", "'d'");
    must_set("Names[4]", "'e'");
    expect_text(
        rig_save(),
        "{ :Names: [\n  \"b\", // 2\n  \"b\", // 3\n  \"c\", // 4\n  \"d\",\n  \"e\",\n] }");
}

Test(save, keeps_each_comment_with_its_item_through_any_shuffle_and_removal)
{
    test_random random = {5};
    for (int round = 0; round < 200; round++) {
        char text[1024] = "{ :Route: [\n";
        size_t count = 2 + random_below(&random, 12);
        for (size_t i = 0; i < count; i++)
            snprintf(strchr(text, '\0'), 64, "{ :X: %zu }, // %zu\n%s", i, i,
                     i + 1 < count ? "" : "] }");
        must_load(text);
        Spots *route = &rig.node.route;
        for (size_t swaps = random_below(&random, count); swaps > 0; swaps--) {
            size_t one = random_below(&random, count), other = random_below(&random, count);
            SWAP(Spot, route->items[one], route->items[other]);
        }
        route->count -= random_below(&random, count);
        cr_assert_eq(*rig_save(), '{');
        for (size_t i = 0; i < route->count; i++) {
            snprintf(text, sizeof text, "{ :X: %d }, // %d\n", route->items[i].x,
                     route->items[i].x);
            cr_assert(strstr(rig.text.data, text), "%s", rig.text.data);
        }
    }
}

Test(save, follows_an_element_that_was_moved_and_edited)
{
    must_load(
        "{ :Stats: [\n  { :Note: 'a' :Level: 1 }, // a\n  { :Note: 'b' :Level: 2 }, // b\n] }");
    must_set("Stats[0].Level", "5");
    SWAP(Stats, rig.node.stats.items[0], rig.node.stats.items[1]);
    expect_text(
        rig_save(),
        "{ :Stats: [\n  { :Note: 'b' :Level: 2 }, // b\n  { :Note: 'a' :Level: '5' }, // a\n] }");
}

Test(save, keeps_the_comments_of_an_element_that_was_edited_in_place)
{
    must_load(
        "{ :Counts: [\n  0, // a\n  5, // b\n] :Route: [\n  { :X: 1 :Y: 1 :A: 1 }, // c\n] }");
    must_set("Counts", "[5, 7]");
    must_set("Route[0]", "{ :X: 8 :Y: 9 }");
    expect_text(
        rig_save(),
        "{ :Counts: [\n  5, // a\n  7, // b\n] :Route: [\n  { :X: 8 :Y: 9 :A: 1 }, // c\n] }");
}

Test(save, keeps_comments_with_numbers_that_are_sorted)
{
    must_load("{ :Counts: [\n  30, // c\n  10, // a\n  20, // b\n] }");
    must_set("Counts", "[10, 20, 30]");
    expect_text(rig_save(), "{ :Counts: [\n  10, // a\n  20, // b\n  30, // c\n] }");
}

Test(save, gives_an_item_nothing_of_the_one_that_it_replaced)
{
    static const char *const cases[][3] = {
        {"Kids", "{ :Id: 'sword' :Speed: 0 :Mood: 'Calm' :Old: 1 }", "{ :Id: 'axe' :Speed: 0.1 }"},
        {"Stats", "{ :Note: 'sword' :Level: 1 :Old: 1 }", "{ :Note: 'axe' :Level: 2 }"},
        {"Spares", "{ :Type: 'Wheel' :Old: 1 }", "{ :Type: 'Tyre' }"},
        {"Kids", "{ :Prefab: 'cart' :Old: 1 }", "{ :Prefab: 'sledge' }"}};
    rig_file("sledge", "{}");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[128], path[16];
        snprintf(text, sizeof text, "{ :%s: [\n  %s, // Old\n] }", cases[i][0], cases[i][1]);
        snprintf(path, sizeof path, "%s[0]", cases[i][0]);
        must_load(text);
        vlk_doc_set_style(rig.doc, VLK_STYLE_STANDARD);
        must_set(path, cases[i][2]);
        cr_expect(*rig_save() == '{' && !strstr(rig.text.data, "Old"), "%s%s", rig.messages,
                  rig.text.data);
    }
}

Test(save, puts_the_entries_of_a_map_in_its_order)
{
    must_load("{ :Scores: {\n  :a: 1 // a\n  // above b\n  :b: 0x2\n  :c: 3 // c\n} }");
    must_set("Scores.d", "4");
    SWAP(ScoresEntry, rig.node.scores.items[0], rig.node.scores.items[3]);
    SWAP(ScoresEntry, rig.node.scores.items[1], rig.node.scores.items[2]);
    expect_text(rig_save(),
                "{ :Scores: {\n  :d: 4\n  :c: 3 // c\n  // above b\n  :b: 0x2\n  :a: 1 // a\n} }");

    must_load("{ :Parts: { :Wheel: {} :Tyre: {} } }");
    SWAP(Part *, rig.node.parts.items[0], rig.node.parts.items[1]);
    expect_text(rig_save(), "{ :Parts: { :Tyre: {} :Wheel: {} } }");
}

Test(save, needs_no_directive_to_order_the_entries_that_an_instance_adds)
{
    must_load("{ :Prefab: 'cart' :Scores: { :x: 7 :b: 0 :a: null :y: 8 } }");
    SWAP(ScoresEntry, rig.node.scores.items[1], rig.node.scores.items[2]);
    expect_text(rig_save(), "{ :Prefab: 'cart' :Scores: { :y: 8 :b: 0 :a: null :x: 7 } }");
}

Test(save, writes_no_file_unless_the_whole_object_was_saved)
{
    const char *path = BUILD_ROOT "/bind_saved.vlk";
    remove(path);
    must_load("{ :Speed: 0 }");
    rig.node.speed = 2;
    cr_expect(
        !vlk_bind_save_file(rig.binder, VLK_TABLE(Node), &rig.node, rig.doc, path, NULL, &rig.log));
    cr_expect(!vlk_read_file(path, NULL, NULL));

    rig.node.speed = 0;
    rig_forget_findings();
    cr_expect(
        !vlk_bind_save_file(rig.binder, VLK_TABLE(Node), &rig.node, NULL, NULL, NULL, &rig.log));
    cr_expect(!vlk_bind_save_file(rig.binder, VLK_TABLE(Node), &rig.node, NULL,
                                  BUILD_ROOT "/none/a.vlk", NULL, &rig.log));
    expect_text(rig.rules, "0:0 bad-argument, 0:0 failed-write");
    cr_expect_eq(rig.code, VLK_ERROR_IO);
}

Test(save, spells_prefabs_from_the_file_and_leaves_the_document_as_it_was)
{
    const char *text = "{ :Prefab: \"./cart\" }";
    const char *path = BUILD_ROOT "/bind_elsewhere/moved.vlk";
    rig_file(BUILD_ROOT "/cart", "{}");
    vlk_doc *doc = rig.doc =
        vlk_read(text, strlen(text), &(vlk_options){.name = BUILD_ROOT "/main"}, NULL);
    mkdir(BUILD_ROOT "/bind_elsewhere", 0777);
    cr_assert(vlk_bind_load(rig.binder, VLK_TABLE(Node), &rig.node, doc, &rig.log));
    cr_assert(
        vlk_bind_save_file(rig.binder, VLK_TABLE(Node), &rig.node, doc, path, NULL, &rig.log));
    cr_assert(vlk_write(doc, &rig.text, NULL, NULL));
    expect_text(rig.text.data, text);
    vlk_doc *moved = vlk_read_file(path, NULL, NULL);
    expect_text(vlk_get_text(vlk_find(vlk_root(moved), "Prefab")).data, "../cart");
    vlk_doc_free(moved);
}

Test(save, edits_flags_and_maps_in_place)
{
    must_load("{ :Marks: [\"Old\", \"Wet\"] :Scores: {\n  :b: 0x2\n  :a: 1\n} }");
    rig.node.marks = MARK_OLD | MARK_HOT;
    must_remove("Scores.a");
    must_set("Scores.c", "3");
    expect_text(rig_save(), "{ :Marks: [\"Old\", \"Hot\"] :Scores: {\n  :b: 0x2\n  :c: 3\n} }");
}

Test(save, removes_scattered_entries_and_keeps_the_rest_in_order)
{
    must_load("{ :Scores: {\n  :a: 1 // a\n  :b: 2 // b\n  :c: 3\n  :d: 4\n  :e: 5 // e\n} }");
    must_remove("Scores.a");
    must_remove("Scores.c");
    expect_text(rig_save(), "{ :Scores: {\n  :b: 2 // b\n  :d: 4\n  :e: 5 // e\n} }");
}

Test(save, replaces_a_value_whose_type_or_case_changed)
{
    must_load(FULL_TEXT);
    must_set("Spares[0]", "{ :Type: 'Horn' :Sound: 'beep' }");
    must_set("Spares[1]", "{ :Type: 'Wheel' }");
    must_set("Goal", "{ :Spot: {} }");
    must_set("Word", "'other'");
    must_set("Extra.motto", "'go'");
    must_set("Extra.gold", "null");
    cr_expect(!strstr(rig_save(), "Tyre") && !strstr(rig.text.data, "rest"));
}

Test(save, refuses_what_would_not_load_again)
{
    must_load("{ :Speed: 0 :Mood: 'Calm' :Marks: [] :Goal: {} }");
    rig.node.speed = 2;
    rig.node.mood = MOOD_ANGRY + 1;
    rig.node.marks = 64;
    rig.node.goal.tag = GOAL_TEXT + 1;
    expect_text(rig_save(), "1:11 out-of-range, 1:20 bad-object, 1:35 bad-object, 1:45 bad-object");

    must_load("{ :Link: 'a' :Kids: [{ :Id: 'a' }] }");
    rig.node.kids.items[0].id[0] = 'b';
    expect_text(rig_save(), "0:0 dangling-reference");
}

Test(save, keeps_hex_and_lines_in_a_changed_value)
{
    must_load("{\n  :Counts: [0xFF00, 0x0A]\n  :Code: \"a\"\n  :Name: 'Ahoy.\nWho?'\n}");
    rig.node.counts.items[0] = 0xAB01;
    must_set("Name", "'Ahoy!\nWho?'");
    expect_text(rig_save(),
                "{\n  :Counts: [0xAB01, 0x0A]\n  :Code: \"a\"\n  :Name: 'Ahoy!\nWho?'\n}");
}

Test(save, writes_a_property_afresh_when_its_type_changes)
{
    static const char *const texts[] = {
        "{ :Extra: { :load: { :Type: \"Spot\" :Value: { :X: 3 } } } }",
        "{ :Extra: { :load: { :Type: \"Horn\" :Value: { :Type: \"Horn\" :Sound: \"beep\" } } } }",
        "{ :Extra: { :load: { :Type: \"string\" :Value: \"7\" } } }",
        "{ :Prefab: \"cart\" :Extra: { :load: { :Value: { :X: 3 } } } }",
        "{ :Prefab: \"cart\" :Extra: { :load: { :Type: \"Wheel\" :Value: { :Radius: 3 } } } }"};
    const Wheel wheel = {.part = {VLK_TABLE(Wheel), 9}};
    const struct {
        const vlk_table *type;
        const void *value;
    } changes[] = {{VLK_TABLE(Wheel), &wheel},
                   {VLK_TABLE(Spot), &(Spot){6, 2}},
                   {VLK_TABLE(int), &(int){7}},
                   {VLK_TABLE(Wheel), NULL}};
    rig_restart((vlk_binder_options){.strict = true});
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        for (size_t j = 0; j < sizeof changes / sizeof *changes; j++) {
            must_load(texts[i]);
            cr_assert(vlk_bind_add_property(rig.binder, &rig.node.extra, "load", NULL,
                                            changes[j].type, changes[j].value, &rig.log));
            cr_expect(*rig_save() == '{' && !strstr(rig.text.data, "\"7\""), "%s", rig.text.data);
        }
    }
}

/* Makes the rig's document a .vlkb file in `bytes`, opened in place, where every edit fails. */
static vlk_doc *open_as_binary(const char *text, vlk_buffer *bytes)
{
    cr_assert(vlk_write(rig_read(text), bytes,
                        &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL));
    vlk_doc_free(rig.doc);
    return rig.doc = vlk_open(bytes->data, bytes->size, VLK_VERIFIED, NULL, NULL);
}

Test(save, changes_nothing_in_a_binary_document_for_an_unchanged_object)
{
    static const char *const texts[] = {FULL_TEXT, CART_TEXT, "{}",
                                        "{ :Counts: {} :Marks: {} :Route: [{}, {}] :Kids: [{}] }"};
    vlk_buffer bytes = {0};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        vlk_doc *doc = open_as_binary(texts[i], &bytes);
        cr_assert(vlk_bind_load(rig.binder, VLK_TABLE(Node), &rig.node, doc, &rig.log));
        cr_expect(vlk_bind_save(rig.binder, VLK_TABLE(Node), &rig.node, doc, &rig.log), "%s",
                  rig.messages);
    }
    /* An edit elsewhere does not fill in the empty objects either. */
    vlk_doc_free(rig.doc);
    rig.doc = vlk_read(bytes.data, bytes.size, NULL, NULL);
    must_set("Counts", "[1]");
    cr_expect(strstr(rig_save(), ":Counts: [1]") && !strstr(rig.text.data, ":X:") &&
                  !strstr(rig.text.data, ":Name:"),
              "%s", rig.text.data);
    vlk_buffer_free(&bytes);
}

/* ---- Versions ---- */

static bool rename_pace(void *context, vlk_value root, const vlk_table *table, vlk_log *log)
{
    (void)context, (void)table, (void)log;
    return !vlk_valid(vlk_find(root, "Pace")) || vlk_rename(vlk_find(root, "Pace"), "Speed");
}

static bool scale_speed(void *context, vlk_value root, const vlk_table *table, vlk_log *log)
{
    (void)context, (void)table;
    vlk_explorer speed = vlk_ex_try(vlk_explore_value(root, log), "Speed");
    return !vlk_ex_valid(speed) ||
           vlk_set_double(vlk_ex_value(speed), vlk_ex_double(speed, 0) / 100);
}

static void use_version_4(void)
{
    static const vlk_migration migrations[] = {rename_pace, NULL, scale_speed};
    rig_restart((vlk_binder_options){.version = 4, .migrations = migrations});
}

Test(save, runs_the_migrations_that_a_file_lacks_in_order)
{
    use_version_4();
    must_load("{\n  :Pace: 2 // slow\n}");
    expect_text(rig.rules, "");
    expect_text(rig_save(), "{\n  :Version: 4\n  :Speed: 0.02 // slow\n}");
    must_load("{ :Version: 3 :Speed: 4 }");
    cr_expect_eq(rig.node.speed, 0.04F);
    must_load("{ :Version: 4 :Speed: 0.1 }");
    expect_text(rig_save(), "{ :Version: 4 :Speed: 0.1 }");
}

Test(save, loads_an_old_binary_file_in_place_unless_a_migration_edits_it)
{
    use_version_4();
    vlk_buffer bytes = {0};
    vlk_doc *doc = open_as_binary("{ :Version: 2 :Name: \"old\" }", &bytes);
    cr_expect(vlk_bind_load(rig.binder, VLK_TABLE(Node), &rig.node, doc, &rig.log));
    expect_text(rig.node.name, "old");
    cr_expect(!vlk_doc_error(doc));
    doc = open_as_binary("{ :Pace: 2 }", &bytes);
    cr_expect(!vlk_bind_load(rig.binder, VLK_TABLE(Node), &rig.node, doc, &rig.log));
    expect_text(rig.rules, "0:0 failed-edit");
    vlk_buffer_free(&bytes);
}

Test(save, migrates_each_prefab_from_its_own_version)
{
    use_version_4();
    rig_file("old", "{ :Pace: 3 }");
    must_load("{ :Version: 4 :Prefab: 'old' }");
    cr_expect_eq(rig.node.speed, 0.03F);
}

Test(save, stamps_a_new_document_and_refuses_a_newer_one)
{
    use_version_4();
    expect_refused("{ :Version: 5 :Speed: 'x' }", "1:13 newer-version");
    expect_message("main:1:13");
    expect_message("version 5, and this program knows up to 4");
    expect_text(rig_save(), "1:13 newer-version");
    expect_refused("{ :Version: 0 }", "1:13 out-of-range");
    expect_refused("{ :Pace: 'x' }", "1:10 wrong-type, 1:1 failed-migration");

    must_load("{}");
    vlk_doc_free(rig.doc);
    rig.doc = vlk_doc_new(NULL);
    cr_expect(strstr(rig_save(), "{\n  :Version: 4\n  :Name:"));
}

Test(save, packs_a_new_element_like_its_neighbours)
{
    must_load("{\n  :Route: [\n    {:X: 1 :Y: 2},\n    {:X: 3 :Y: 4}, // last\n  ]\n}\n");
    must_set("Route", "[{:X: 1 :Y: 2}, {:X: 3 :Y: 4}, {:X: 5 :Y: 6}]");
    expect_text(rig_save(), "{\n  :Route: [\n    {:X: 1 :Y: 2},\n    {:X: 3 :Y: 4}, // last\n"
                            "    {:X: 5 :Y: 6},\n  ]\n}\n");
}
