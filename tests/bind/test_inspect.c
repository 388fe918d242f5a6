/* The inspector: views, and getting, setting and removing by path. */
#include "rig.h"

TestSuite(inspect, .init = rig_start, .fini = rig_stop);

Test(inspect, lists_fields_with_type_notes_and_value)
{
    must_load(FULL_TEXT);
    vlk_view root = vlk_inspect(VLK_TABLE(Node), &rig.node);
    cr_expect_eq(vlk_view_size(&root), VLK_TABLE(Node)->count);
    vlk_view speed = vlk_view_at(&root, 3);
    expect_text(speed.name, "Speed");
    expect_text(speed.label, "Top speed");
    cr_expect(speed.table == VLK_TABLE(float) && speed.address == &rig.node.speed);
    expect_text(vlk_field_note(speed.field, VLK_NOTE_TOOLTIP)->text, "In leagues");
    cr_expect_eq(vlk_field_note(speed.field, VLK_NOTE_RANGE)->most, 0.1);
    cr_expect_null(vlk_view_at(&root, 99).table);

    vlk_view tyre = vlk_view_find(&root, "{}{Spares}[0]");
    expect_text(tyre.table->name, "Tyre");
    expect_text(vlk_view_at(&tyre, 1).name, "Mass");
    expect_text(vlk_view_at(&tyre, 4).name, "Brand");
    vlk_view motto = vlk_view_find(&root, "Extra.motto");
    cr_expect(motto.table == VLK_TABLE(vlk_string) && !motto.address);
    expect_text(vlk_view_find(&root, "Extra.gold").label, "Gold");
    cr_expect(!vlk_view_find(&root, "Goal.Spot").table && !vlk_view_find(&root, "Home[").table);
}

Test(inspect, gets_a_value_as_text)
{
    must_load(FULL_TEXT);
    static const char *const cases[][2] = {{"Size", "[1.0, -2.5]"},
                                           {"Marks", "[\"Wet\", \"Old\"]"},
                                           {"Spares[1]", "null"},
                                           {"Spares[0].Type", "\"Tyre\""},
                                           {"Named.one.Prefab", "\"cart\""},
                                           {"Extra.gold", "4"},
                                           {"Home", "{\n  :X: 3\n  :Y: 9\n}"},
                                           {"Home.Z", "0:0 unknown-path"},
                                           {"Home..X", "0:0 bad-argument"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_text(rig_get(cases[i][0]), cases[i][1]);
}

Test(inspect, refuses_a_wrong_value_and_changes_nothing)
{
    must_load(FULL_TEXT);
    static const char *const cases[][3] = {{"Speed", "5", "1:1 out-of-range"},
                                           {"Size[0]", "11", "1:1 out-of-range"},
                                           {"Size[2]", "1", "0:0 unknown-path"},
                                           {"Counts[3]", "1", "0:0 unknown-path"},
                                           {"Counts[2]", "'x'", "1:1 wrong-type"},
                                           {"Home", "{ :Z: 1 }", "1:3 unknown-field"},
                                           {"Name", "bare", "1:1 syntax"},
                                           {"Link", "'gone'", "0:0 dangling-reference"},
                                           {"Id", "'other'", "0:0 dangling-reference"},
                                           {"Kids[1]", "{ :Id: 'kid' }", "0:0 duplicate-id"},
                                           {"Parts.Boat", "{}", "1:1 unknown-type"},
                                           {"Extra.gold", "1.5", "1:1 wrong-type"},
                                           {"Spares[1].Mass", "1", "0:0 unknown-path"},
                                           {"Prefab", "'cart'", "1:1 bad-argument"},
                                           {"Sped.X", "1", "0:0 unknown-path"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_expect(!rig_set(cases[i][0], cases[i][1]), "%s", cases[i][0]);
        expect_text(rig.rules, cases[i][2]);
    }
    expect_message("did you mean Speed?");
    cr_expect(!rig_remove("Named.one") && !rig_remove("Speed") && !rig_remove("Kids[1]"));
    expect_text(rig_save(), FULL_TEXT);
}

Test(inspect, names_the_path_in_its_messages)
{
    must_load("{}");
    cr_expect(!rig_set("Size[1]", "11"));
    expect_text(rig.messages, "Size[1]:1:1: error: {} is 11, which is not from -10.0 to 10.0\n");
    cr_expect(!rig_set("Name", "bare"));
    expect_message("Name:1:1: error: found bare");
    must_set("Named.\"a/b\"", "{ :Prefab: 'cart' }");
}

Test(inspect, keeps_references_right_as_a_list_grows_and_shrinks)
{
    must_load("{ :Link: 'b' :Kids: [{ :Id: 'a' }, { :Id: 'b' }] }");
    must_set("Kids[2]", "{ :Prefab: 'cart' }");
    cr_expect_eq(rig.node.link.target, &rig.node.kids.items[1]);
    must_remove("Kids[0]");
    cr_expect_eq(rig.node.link.target, &rig.node.kids.items[0]);
    must_set("Parts.Tyre", "{}");
    must_set("Scores.\"a\\tb\"", "1");
    expect_text(rig.node.scores.items[0].key, "a\tb");
    rig_save();
}

Test(inspect, adds_properties_at_run_time)
{
    must_load("{}");
    Vec2 corner = {1, 2};
    vlk_properties *extra = &rig.node.extra;
    cr_assert(vlk_bind_add_property(rig.binder, extra, "a", NULL, VLK_TABLE(bool), NULL, NULL));
    cr_assert(vlk_bind_add_property(rig.binder, extra, "b", "Bee", VLK_TABLE(int), NULL, NULL));
    cr_assert(vlk_bind_add_property(rig.binder, extra, "a", "At", VLK_TABLE(Vec2), corner, NULL));
    cr_expect_eq(extra->count, 2);
    expect_text(rig_get("Extra.a"), "[1.0, 2.0]");
    expect_text(rig_get("Extra.b"), "null");
    must_set("Extra.b", "7");
    cr_expect(strstr(rig_save(), ":Label: \"Bee\"\n      :Type: \"int32\"\n      :Value: 7"));
}
