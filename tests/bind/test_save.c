#include "rig.h"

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
    must_load("{ :Kids: [\n  { :Id: 1 :A: 1 },\n  { :Id: 2 :B: 1 },\n  { :Id: 3 :C: 1 },\n] }");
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
