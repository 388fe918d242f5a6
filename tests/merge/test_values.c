#include "expect.h"

Test(pairs, take_each_sides_edits_additions_and_removals)
{
    expect_merge("{:A: 1 :B: 2 :C: 3}", "{:A: 9 :B: 2 :C: 3 :D: 4}", "{:A: 1 :B: 8 :E: 5}",
                 "{:A: 9 :B: 8 :E: 5 :D: 4}");
}

Test(pairs, conflict_only_where_both_changed_one_value)
{
    expect_merge("{\n  :A: {\n    :X: 1\n    :Y: 1\n  }\n}\n",
                 "{\n  :A: {\n    :X: 2\n    :Y: 1\n  }\n}\n",
                 "{\n  :A: {\n    :X: 3\n    :Y: 4\n  }\n}\n",
                 "{\n  :A: {\n" CONFLICT("    :X: 2\n", "    :X: 3\n") "    :Y: 4\n  }\n}\n");
    expect_merge("{:A: 1 :B: 1 :C: 1}", "{:A: 1 :B: 2 :C: 1}", "{:A: 1 :B: 3 :C: 4}",
                 "{:A: 1\n" CONFLICT("  :B: 2\n", "  :B: 3\n") "  :C: 4}");
    expect_merge("1", "2", "3", CONFLICT("2\n", "3\n"));
}

Test(pairs, conflict_when_one_side_removes_what_the_other_changed)
{
    expect_merge("{\n  :A: 1\n  :B: 2\n}", "{\n  :B: 2\n}", "{\n  :A: 5\n  :B: 2\n}",
                 "{\n" CONFLICT("", "  :A: 5\n") "  :B: 2\n}");
}

Test(pairs, added_by_both_appear_once)
{
    expect_merge("{:A: 1}", "{:N: 1 :A: 1}", "{:A: 1 :N: 1}", "{:N: 1 :A: 1}");
    expect_merge("{}", "{:N: [{:X: 1}]}", "{:N: [{:Y: 2}]}", "{:N: [{:X: 1}, {:Y: 2}]}");
    expect_merge("{}", "{:N: {:X: 1}}", "{:N: {:Y: 2}}",
                 "{\n" CONFLICT("  :N: {:X: 1}\n", "  :N: {:Y: 2}\n") "}");
    expect_merge("{}", "{:N: [\"a\"]}", "{:N: [\"b\"]}",
                 "{\n" CONFLICT("  :N: [\"a\"]\n", "  :N: [\"b\"]\n") "}");
}

Test(pairs, with_one_key_are_told_apart)
{
    expect_merge("{:A: {:X: 1} :A: {:X: 2}}", "{:A: {:X: 2}}", "{:A: {:X: 1} :A: {:X: 2 :Y: 3}}",
                 "{:A: {:X: 2 :Y: 3}}");
}

Test(base, may_be_empty)
{
    expect_merge("", "{:A: 1 :B: 2}", "{:A: 1 :C: 3}", "{:A: 1 :B: 2 :C: 3}");
    expect_merge("", "[{:Id: 1}]", "[{:Id: 2}]", "[{:Id: 1}, {:Id: 2}]");
    expect_merge("", "{:A: 1}", "{:A: 2}", "{\n" CONFLICT("  :A: 1\n", "  :A: 2\n") "}");
}

Test(spelling, a_change_of_quoting_or_of_empty_brackets_is_a_change)
{
    expect_merge("{:A: 1 :B: {} :C: 1}", "{:A: 1 :B: {} :C: 2}", "{:A: \"1\" :B: [] :C: 1}",
                 "{:A: \"1\" :B: [] :C: 2}");
    expect_merge("1", "2", "\"1\"", CONFLICT("2\n", "\"1\"\n"));
}

Test(forms, an_unused_array_takes_elements_and_other_changes_of_form_conflict)
{
    expect_merge("{:A: ['a']}", "{:A: {}}", "{:A: ['a', 'b']}", "{:A: ['b']}");
    expect_merge("{:A: {}}", "{:A: ['a']}", "{:A: ['b']}", "{:A: ['a', 'b']}");
    expect_merge("{:A: 1}", "[1]", "{:A: 2}", CONFLICT("[1]\n", "{:A: 2}\n"));
    expect_merge("5", "{}", "[1]", CONFLICT("{}\n", "[1]\n"));
}

Test(elements, match_by_id_wherever_they_go)
{
    expect_merge("[{:Id: 1 :X: 0}, {:Id: 2 :X: 0}]", "[{:Id: 2 :X: 5}, {:Id: 1 :X: 6}]",
                 "[{:Id: 1 :X: 0 :Y: 7}, {:Id: 2 :X: 0}, {:Id: 3}]",
                 "[{:Id: 2 :X: 5}, {:Id: 1 :X: 6 :Y: 7}, {:Id: 3}]");
}

Test(elements, with_different_ids_are_different_however_alike)
{
    expect_merge("[{:id: 1 :X: 0}]", "[{:id: 2 :X: 0}]", "[{:id: 1 :X: 5}]",
                 "[{:id: 2 :X: 0},\n" CONFLICT("", "  {:id: 1 :X: 5}\n") "]");
}

Test(elements, that_took_one_new_id_conflict_whole)
{
    expect_merge("[]", "[{:Id: 7 :X: 1}]", "[{:Id: 7 :Y: 2}]",
                 "[\n" CONFLICT("  {:Id: 7 :X: 1}\n", "  {:Id: 7 :Y: 2}\n") "]");
}

Test(elements, that_share_a_name_are_all_kept)
{
    expect_merge("[{:Name: 'a'}]", "[{:Name: 'a'}, {:Name: 'a' :X: 1}]",
                 "[{:Name: 'a'}, {:Name: 'a' :X: 2}]",
                 "[{:Name: 'a'}, {:Name: 'a' :X: 1}, {:Name: 'a' :X: 2}]");
}

Test(elements, survive_a_change_of_name)
{
    expect_merge("[{:Name: 'a' :X: 1}]", "[{:Name: 'b' :X: 1}]", "[{:Name: 'a' :X: 2}]",
                 "[{:Name: 'b' :X: 2}]");
}

Test(elements, match_by_the_key_that_the_caller_names)
{
    vlk_buffer out = {0};
    cr_assert(vlk_merge(vlk__text("[{:K: 1 :Id: 1}, {:K: 2 :Id: 2}]"),
                        vlk__text("[{:K: 1 :Id: 2}, {:K: 2 :Id: 1}]"),
                        vlk__text("[{:K: 1 :Id: 1 :X: 0}, {:K: 2 :Id: 2}]"), &out,
                        &(vlk_merge_options){.id_key = "K"}, NULL, NULL));
    cr_expect_str_eq(out.data, "[{:K: 1 :Id: 2 :X: 0}, {:K: 2 :Id: 1}]");
    vlk_buffer_free(&out);
}

Test(elements, without_an_id_match_by_likeness)
{
    expect_merge("[{:T: 'a' :X: 1 :Y: 1}, {:T: 'b' :X: 2 :Y: 2}]",
                 "[{:T: 'b' :X: 9 :Y: 2}, {:T: 'c' :X: 3 :Y: 3}]",
                 "[{:T: 'a' :X: 1 :Y: 1}, {:T: 'b' :X: 2 :Y: 8}]",
                 "[{:T: 'b' :X: 9 :Y: 8}, {:T: 'c' :X: 3 :Y: 3}]");
}

Test(elements, that_repeat_match_by_alignment)
{
    expect_merge("[{}, {:A: 1}, {}, {:A: 1}, {}]", "[7, {}, {:A: 1}, {}, {:A: 1}, {}, 8]",
                 "[{}, {:A: 1}, {:B: 5}, {:A: 1}, {}]",
                 "[7, {}, {:A: 1}, {:B: 5}, {:A: 1}, {}, 8]");
}

Test(elements, added_alike_in_one_place_appear_once)
{
    expect_merge("['a']", "['a', 'x', 'c']", "['a', 'y', 'c', 'z']", "['a', 'x', 'y', 'c', 'z']");
}

Test(elements, that_both_sides_replaced_conflict)
{
    expect_merge("['a', 'b']", "['a', 'x', 'y']", "['a', 'z']",
                 "['a',\n" CONFLICT("  'x',\n", "  'z',\n") "  'y']");
}

Test(elements, of_a_tile_map_keep_their_index)
{
    expect_merge("[9, 0, 0, 0, 0, 0]", "[0, 0, 0, 0, 0, 9]", "[9, 0, 3, 0, 0, 0]",
                 "[0, 0, 3, 0, 0, 9]");
    expect_merge("[['p'], ['.'], ['.'], ['.']]", "[['.'], ['.'], ['.'], ['p']]",
                 "[['p'], ['#'], ['.'], ['.']]", "[['.'], ['#'], ['.'], ['p']]");
}

Test(elements, of_a_small_tuple_are_one_dispute)
{
    expect_merge("[1, 2, 3]", "[9, 2, 3]", "[1, 2, 9]", CONFLICT("[9, 2, 3]\n", "[1, 2, 9]\n"));
    expect_merge("['1', '2']", "['9', '2']", "['1', '9']",
                 CONFLICT("['9', '2']\n", "['1', '9']\n"));
    expect_merge("[1, 2]", "[1 /* x */, 2]", "[1, 9]", "[1 /* x */, 9]");
}

Test(order, of_either_side_is_kept)
{
    expect_merge("{:A: 1 :B: 2 :C: 3}", "{:A: 1 :B: 2 :C: 9 :D: 4}", "{:C: 3 :A: 1 :B: 2}",
                 "{:C: 9 :A: 1 :B: 2 :D: 4}");
    expect_merge("{:A: 1 :B: 2 :C: 3 :D: 4}", "{:B: 2 :A: 1 :C: 3 :D: 4}",
                 "{:A: 1 :B: 2 :D: 4 :C: 3}", "{:B: 2 :A: 1 :D: 4 :C: 3}");
}

Test(order, conflicts_where_the_sides_moved_one_item_apart)
{
    expect_merge(
        "{\n:A: 1\n:B: 2\n:X: 0\n:C: 3\n:D: 4\n}", "{\n:X: 0\n:A: 1\n:B: 2\n:C: 3\n:D: 4\n}",
        "{\n:A: 1\n:B: 2\n:C: 3\n:D: 4\n:X: 0\n}",
        "{\n" CONFLICT(":X: 0\n", "") ":A: 1\n:B: 2\n:C: 3\n:D: 4\n" CONFLICT("", ":X: 0\n") "}");
}

static void expect_styled(vlk_conflict_style style, const char *merged)
{
    vlk_buffer out = {0};
    vlk_log log = {0};
    bool is_clean = vlk_merge(vlk__text("{:A: 1 :B: 1 :C: 1}"), vlk__text("{:A: 2 :B: 2 :C: 1}"),
                              vlk__text("{:A: 3 :C: 3}"), &out,
                              &(vlk_merge_options){.conflicts = style}, &log, NULL);
    cr_expect_eq(is_clean, style != VLK_CONFLICTS_DIFF3);
    cr_expect_str_eq(out.data, merged, "%s", out.data);
    vlk_buffer_free(&out);
}

Test(conflicts, can_show_the_base_or_be_settled_for_one_side)
{
    expect_styled(VLK_CONFLICTS_DIFF3,
                  "{\n" CONFLICT("  :A: 2\n||||||| base\n  :A: 1\n", "  :A: 3\n")
                      CONFLICT("  :B: 2\n||||||| base\n  :B: 1\n", "") "  :C: 3}");
    expect_styled(VLK_CONFLICTS_TAKE_OURS, "{:A: 2 :B: 2 :C: 3}");
    expect_styled(VLK_CONFLICTS_TAKE_THEIRS, "{:A: 3 :C: 3}");
}

static void keep_message(void *context, const vlk_finding *finding)
{
    snprintf(context, 256, "%s", finding->message);
}

Test(conflicts, are_logged_at_their_markers)
{
    char message[256] = "";
    vlk_log log = {.callback = keep_message, .context = message};
    vlk_merge_options options = {.read.name = "a.vlk", .marker_size = 3};
    vlk_buffer out = {0};
    vlk_error error;
    cr_assert_not(vlk_merge(vlk__text("{:A: 1 :B: 1}"), vlk__text("{:A: 2 :B: 2}"),
                            vlk__text("{:A: 3}"), &out, &options, &log, &error));
    cr_expect_str_eq(out.data, "{\n<<< ours\n  :A: 2\n===\n  :A: 3\n>>> theirs\n"
                               "<<< ours\n  :B: 2\n===\n>>> theirs\n}");
    cr_expect_str_eq(message, "a.vlk:7:1: error: {}{B}: changed by us and removed by them");
    cr_expect_str_eq(error.message, "a.vlk:2:1: error: found 2 conflicts");

    cr_assert_not(
        vlk_merge(vlk__text("1"), vlk__text("2"), vlk__text("\n[3"), &out, &options, &log, &error));
    cr_expect(vlk__text_starts(vlk__text(error.message), "a.vlk (theirs):2:1: error: "));
    cr_expect_eq(out.size, 0);
    vlk_buffer_free(&out);
}
