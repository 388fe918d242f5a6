/* Which Value is which: renames, moves, ids, and the cases where a merge must not guess. */
#include "expect.h"
#include "simulation/simulation.h"

static void expect_conflict(const char *base, const char *ours, const char *theirs)
{
    for (int swap = 0; swap < 2; swap++) {
        vlk_buffer out = {0};
        const char *broken = check_merge(vlk__text(base), vlk__text(swap ? theirs : ours),
                                         vlk__text(swap ? ours : theirs), &out);
        cr_expect_null(broken, "broken: %s\n%s", broken, buffer_text(&out).data);
        cr_expect(text_holds(buffer_text(&out), vlk__text("=======")), "%s\n%s\n%s\n-- gave\n%s",
                  base, ours, theirs, buffer_text(&out).data);
        vlk_buffer_free(&out);
    }
}

Test(guesses, about_lists_known_by_index_are_conflicts)
{
    expect_conflict("[0, 1, 2]", "[0, 1, 2, 2, 3, 0]", "[0, 1, 2, 4, 1, 0]");
    expect_conflict("[[0, 1, 2], [2, 3, 0]]", "[[0, 1, 2], [2, 3, 0], [3, 4, 0]]",
                    "[[0, 1, 2], [1, 3, 0]]");
    expect_conflict("[1, 1, 0, 0, 2, 2]", "[1, 1, 0, 0, 0, 0, 2, 2, 0]", "[1, 1, 0, 7, 2, 2]");
    expect_conflict("['a', 'a', 'b', 'b', 'b']", "['a', 'a', 'b', 'b', 'b', 'b']",
                    "['a', 'a', 'b', 'c', 'b']");
    expect_conflict("[0, 1, 2, 3, 0, 0, 0, 0]", "[0, 0, 1, 2, 3, 0, 0, 0]",
                    "[0, 1, 2, 3, 0, 0, 9, 0]");
    expect_conflict("['#.', '.#']", "['#..', '.#.']", "['#.', '.#', '##']");
    expect_conflict("{:W: 2 :H: 3 :T: [0, 0, 0, 0, 0, 0]}", "{:W: 3 :H: 2 :T: [0, 0, 0, 0, 0, 0]}",
                    "{:W: 2 :H: 3 :T: [0, 0, 5, 0, 0, 0]}");
    expect_conflict("{:W: 3 :H: 3 :T: [0, 0, 0, 0, 0, 0, 0, 0, 0]}",
                    "{:W: 2 :H: 3 :T: [0, 0, 0, 0, 0, 0]}", "{:W: 3 :H: 2 :T: [0, 0, 0, 0, 0, 0]}");
}

Test(guesses, about_tuples_are_conflicts)
{
    expect_conflict("['axe', 1]", "['club', 1]", "['axe', 2]");
    expect_conflict("['axe', 'rare']", "['club', 'rare']", "['axe', 'epic']");
    expect_conflict("['axe', 1, 2, 3, true]", "['axe', 9, 2, 3, true]", "['axe', 1, 2, 3, false]");
}

Test(guesses, between_objects_that_look_alike_are_conflicts)
{
    expect_conflict("[{:X: 1 :Y: 1 :Hp: 1}]", "[{:X: 1 :Y: 2 :Hp: 1}, {:X: 2 :Y: 1 :Hp: 1}]",
                    "[{:X: 1 :Y: 1 :Hp: 2}]");
    expect_conflict("[{:X: 1 :Y: 1}, {:X: 1 :Y: 1}]", "[{:X: 1 :Y: 1}]",
                    "[{:X: 1 :Y: 2}, {:X: 1 :Y: 1}]");
    expect_conflict("[{:X: 1 :Y: 0}, {:X: 2 :Y: 0}]", "[{:X: 2 :Y: 0}, {:X: 3 :Y: 0}]",
                    "[{:X: 1 :Y: 0}, {:X: 2 :Y: 5}]");
}

Test(ids, that_two_elements_come_to_share_are_conflicts)
{
    expect_conflict("[]", "[{:uid: 4 :X: 1}]", "[{:uid: 4 :X: 2}]");
    expect_conflict("[]", "[{:iid: 'a' :uid: 4}]", "[{:iid: 'b' :uid: 4}]");
    expect_conflict("{:A: [{:Id: 1}] :B: [{:Id: 2}]}",
                    "{:A: [{:Id: 1}, {:Id: 3 :X: 1}] :B: [{:Id: 2}]}",
                    "{:A: [{:Id: 1}] :B: [{:Id: 2}, {:Id: 3 :X: 2}]}");
    expect_conflict("[{:Name: 'a' :X: 1}]", "[{:Name: 'b' :X: 1}]",
                    "[{:Name: 'a' :X: 1}, {:Name: 'b' :X: 2}]");
    expect_conflict("{:A: [5, 6]}", "{:B: [5, 6]}", "{:A: [5, 6] :B: 2}");
}

Test(ids, that_count_within_each_list_may_repeat_across_lists)
{
    expect_merge("{:A: [{:Id: 1}] :B: [{:Id: 1}]}", "{:A: [{:Id: 1}, {:Id: 2}] :B: [{:Id: 1}]}",
                 "{:A: [{:Id: 1}] :B: [{:Id: 1}, {:Id: 2}]}",
                 "{:A: [{:Id: 1}, {:Id: 2}] :B: [{:Id: 1}, {:Id: 2}]}");
}

Test(ids, are_one_integer_however_it_is_spelled)
{
    const char *base = "[{:Id: 1}]";
    expect_conflict(base, "[{:Id: 1}, {:Id: 0x10 :X: 1}]", "[{:Id: 1}, {:Id: 16 :Y: 2}]");
    expect_conflict(base, "[{:Id: 1}, {:Id: 016 :X: 1}]", "[{:Id: 1}, {:Id: \"16\" :Y: 2}]");
    expect_conflict(base, "[{:Id: 1}, {:Id: -2.0 :X: 1}]", "[{:Id: 1}, {:Id: -2 :Y: 2}]");
    expect_merge("[{:Id: 16 :X: 1}]", "[{:Id: 0x10 :X: 1}]", "[{:Id: 16 :X: 2}]",
                 "[{:Id: 0x10 :X: 2}]");
    expect_merge(base, "[{:Id: 1}, {:Id: \"007\"}]", "[{:Id: 1}, {:Id: \"7\"}]",
                 "[{:Id: 1}, {:Id: \"007\"}, {:Id: \"7\"}]");
}

Test(renames, carry_the_other_sides_edits)
{
    expect_merge("{:A: {:X: 1 :Y: 2}}", "{:B: {:X: 1 :Y: 2}}", "{:A: {:X: 1 :Y: 3}}",
                 "{:B: {:X: 1 :Y: 3}}");
    expect_merge("{:Hp: 30 :X: 0}", "{:Hp: 45 :X: 0}", "{:Health: 30 :X: 0}",
                 "{:Health: 45 :X: 0}");
    expect_conflict("{:Fog: true :X: 0}", "{:Rain: true :X: 0}", "{:Fog: false :X: 0}");
}

Test(renames, conflict_with_another_rename_and_with_a_removal)
{
    expect_merge("{:A: [5, 6]}", "{:B: [5, 6]}", "{:C: [5, 6]}",
                 "{\n" CONFLICT("  :B: [5, 6]\n", "  :C: [5, 6]\n") "}");
    expect_conflict("{:A: [5, 6]}", "{:B: [5, 6]}", "{}");
    expect_conflict("{:A: {:X: 1 :Y: 2 :Z: 3}}", "{:B: {:X: 1 :Y: 2 :Z: 4}}", "{}");
    expect_conflict("[{:Id: 1 :X: 5 :Y: 6}]", "[{:Id: 2 :X: 5 :Y: 6}]", "[{:Id: 3 :X: 5 :Y: 6}]");
}

Test(unions, take_only_one_new_case)
{
    expect_merge("{:Ball: 1}", "{:Cube: [1, 1]}", "{:Cone: 2}",
                 "{\n" CONFLICT("  :Cube: [1, 1]\n", "  :Cone: 2\n") "}");
}

Test(types, that_brought_other_keys_conflict_with_a_key_for_the_old_type)
{
    const char *base = "{:Type: \"Wheel\" :Radius: 3}";
    const char *added = "{:Type: \"Wheel\" :Radius: 3 :Spokes: 8}";
    expect_merge(base, "{:Type: \"Horn\"}", added,
                 "{:Type: \"Horn\"\n" CONFLICT("", "  :Spokes: 8\n") "}");
    expect_conflict("{:kind: 1 :X: 1}", "{:kind: 2 :Pitch: 440 :X: 1}", "{:kind: 1 :X: 1 :Y: 8}");
}

Test(types, are_mere_values_without_that_or_if_both_sides_agree)
{
    const char *base = "{:Type: \"crab\" :Hp: 3}";
    expect_merge(base, "{:Type: \"boss\" :Hp: 3}", "{:Type: \"crab\" :Hp: 3 :Loot: 8}",
                 "{:Type: \"boss\" :Hp: 3 :Loot: 8}");
    expect_merge(base, "{:Type: \"rock\"}", "{:Type: \"rock\" :Hp: 3 :Mass: 8}",
                 "{:Type: \"rock\" :Mass: 8}");
}

Test(moves, to_another_container_carry_the_other_sides_edits)
{
    const char *base = "{:A: [{:Id: 1 :X: 1}] :B: []}";
    const char *edited = "{:A: [{:Id: 1 :X: 2}] :B: []}";
    expect_merge(base, "{:A: [] :B: [{:Id: 1 :X: 1}]}", edited, "{:A: [] :B: [{:Id: 1 :X: 2}]}");
    expect_merge(base, edited, "{:A: [] :B: [{:Id: 2 :In: [{:Id: 1 :X: 1}]}]}",
                 "{:A: [] :B: [{:Id: 2 :In: [{:Id: 1 :X: 2}]}]}");
    expect_merge("[{:Id: 2 :In: [{:Id: 1 :X: 1}]}]", "[{:Id: 1 :X: 1}]",
                 "[{:Id: 2 :In: [{:Id: 1 :X: 2}]}]", "[{:Id: 1 :X: 2}]");
    expect_merge(base, "{:A: [] :B: [{:Id: 1 :X: 2}]}", "{:A: [] :B: [{:Id: 1 :X: 1 :Y: 3}]}",
                 "{:A: [] :B: [{:Id: 1 :X: 2 :Y: 3}]}");
}

Test(moves, are_not_mistaken_for_what_took_their_place)
{
    const char *base = "{:A: [{:K: 1 :X: 1 :Y: 1}] :B: []}";
    const char *edited = "{:A: [{:K: 1 :X: 1 :Y: 2}] :B: []}";
    expect_merge(base, "{:A: [{:K: 7 :X: 7 :Y: 7}] :B: [{:K: 1 :X: 1 :Y: 1}]}", edited,
                 "{:A: [{:K: 7 :X: 7 :Y: 7}] :B: [{:K: 1 :X: 1 :Y: 2}]}");
    expect_conflict(base, "{:A: [{:K: 1 :X: 7 :Y: 1}] :B: [{:K: 1 :X: 1 :Y: 1}]}", edited);
}

Test(moves, give_our_text_the_margin_of_its_new_place)
{
    expect_merge("{\n\t:A: {\n\t\t:X: 1\n\t}\n\t:B: {\n\t\t:Y: 1\n\t}\n}",
                 "{\n\t// a\n\t:A: {\n\t\t:X: 2\n\t}\n\t:B: {\n\t\t:Y: 1\n\t}\n}",
                 "{\n\t:B: {\n\t\t:Y: 1\n\t\t:A: {\n\t\t\t:X: 1\n\t\t}\n\t}\n}",
                 "{\n\t:B: {\n\t\t:Y: 1\n\t\t// a\n\t\t:A: {\n\t\t\t:X: 2\n\t\t}\n\t}\n}");
}

Test(moves, conflict_with_another_move_and_with_a_removal)
{
    const char *base = "{:A: [{:K: 1 :X: 1 :Y: 1}] :B: [] :C: []}";
    const char *moved = "{:A: [] :B: [{:K: 1 :X: 1 :Y: 1}] :C: []}";
    expect_conflict(base, moved, "{:A: [] :B: [] :C: [{:K: 1 :X: 1 :Y: 1}]}");
    expect_conflict(base, moved, "{:A: [] :B: [] :C: [{:K: 1 :X: 1 :Y: 2}]}");
    expect_conflict(base, moved, "{:A: [] :B: [] :C: []}");
    expect_conflict(base, moved, "{:A: [{:K: 1 :X: 1 :Y: 7}] :C: []}");
    expect_conflict("{:A: ['axe'] :B: [] :C: []}", "{:A: [] :B: ['axe'] :C: []}",
                    "{:A: [] :B: [] :C: ['axe']}");
    expect_conflict("[{:Id: 1 :In: []}, {:Id: 2 :In: []}]", "[{:Id: 1 :In: [{:Id: 2 :In: []}]}]",
                    "[{:Id: 2 :In: [{:Id: 1 :In: []}]}]");
}

Test(identity, a_layer_without_an_id_is_known_by_what_its_lists_kept)
{
    expect_merge("[{:Kind: 'a' :Mobs: [{:Id: 1 :X: 1}, {:Id: 2 :X: 1}]}]",
                 "[{:Kind: 'a' :Mobs: [{:Id: 1 :X: 5}, {:Id: 2 :X: 1}]}]",
                 "[{:Kind: 'a' :Mobs: [{:Id: 1 :X: 1}, {:Id: 2 :X: 7}]}]",
                 "[{:Kind: 'a' :Mobs: [{:Id: 1 :X: 5}, {:Id: 2 :X: 7}]}]");
    expect_merge("[{:Wave: ['a', 'b']}, {:Wave: ['c']}]",
                 "[{:Wave: ['a', 'b', 'x']}, {:Wave: ['c']}]",
                 "[{:Wave: ['y', 'a', 'b']}, {:Wave: ['c']}]",
                 "[{:Wave: ['y', 'a', 'b', 'x']}, {:Wave: ['c']}]");
}

Test(identity, renaming_a_chosen_id_conflicts_with_removing_its_element)
{
    vlk_buffer out = {0};
    vlk_error error;
    vlk_log log = {0};
    cr_expect_not(vlk_merge(vlk__text("[{:Id: 'door' :X: 1 :Y: 2}, {:Id: 'z'}]"),
                            vlk__text("[{:Id: 'gate' :X: 1 :Y: 2}, {:Id: 'z'}]"),
                            vlk__text("[{:Id: 'z'}]"), &out, NULL, &log, &error));
    cr_expect_eq(error.code, VLK_ERROR_CONFLICT);
    vlk_buffer_free(&out);
}

Test(identity, the_same_new_indices_for_different_new_vertices_conflict)
{
    static const char *const indices[][2] = {{"[0]", "[0, 1]"}, {"[[0, 0]]", "[[0, 0], [0, 1]]"}};
    for (size_t i = 0; i < 2; i++) {
        char texts[3][80];
        snprintf(texts[0], sizeof texts[0], "{:V: [{:X: 0}] :I: %s}", indices[i][0]);
        snprintf(texts[1], sizeof texts[1], "{:V: [{:X: 0}, {:X: 1}] :I: %s}", indices[i][1]);
        snprintf(texts[2], sizeof texts[2], "{:V: [{:X: 0}, {:X: 2}] :I: %s}", indices[i][1]);
        vlk_buffer out = {0};
        vlk_error error;
        vlk_log log = {0};
        cr_expect_not(vlk_merge(vlk__text(texts[0]), vlk__text(texts[1]), vlk__text(texts[2]), &out,
                                NULL, &log, &error));
        cr_expect_eq(error.code, VLK_ERROR_CONFLICT);
        vlk_buffer_free(&out);
    }
}

/* ./dev simulate runs a hundred times as many. */
Test(simulation, finds_no_wrong_merge_and_with_ids_no_needless_conflict)
{
    size_t counts[VERDICTS] = {0};
    vlk_buffer merged = {0};
    for (unsigned seed = 0; seed < 1000; seed++) {
        scenario s = make_scenario(seed);
        verdict found = judge_merge(&s, &merged);
        cr_expect(found != WRONG && (found != NEEDLESS_CONFLICT || s.kind != LEVEL_WITH_IDS),
                  "seed %u", seed);
        counts[found]++;
        /* The judge must see a merge that drops their edits. */
        counts[WRONG] += judge_result(&s, buffer_text(&s.texts[OURS])) == WRONG;
        free_scenario(&s);
    }
    vlk_buffer_free(&merged);
    cr_expect(counts[MERGED_RIGHT] > 600 && counts[REAL_CONFLICT] > 50 && counts[WRONG] > 800);
}
