#include "expect.h"

Test(comments, of_one_side_join_the_edits_of_the_other)
{
    expect_merge("{\n  :A: 1\n  :B: [\n    2,\n  ]\n}\n ", "{\n  :A: 5\n  :B: [\n    6,\n  ]\n}\n ",
                 "// head\n{\n  // above\n  :A: /* middle */ 1 // after\n  :B: [\n    2,\n"
                 "    // inside\n  ]\n} // root\n// foot\n",
                 "// head\n{\n  // above\n  :A: /* middle */ 5 // after\n  :B: [\n    6,\n"
                 "    // inside\n  ]\n} // root\n// foot\n");
}

Test(comments, that_one_side_removed_are_gone)
{
    expect_merge("// head\n{ // above\n :A: 1 // after\n // inside\n}\n// foot\n",
                 "// head\n{ // above\n :A: 2 // after\n // inside\n}\n// foot\n", "{\n :A: 1\n}\n",
                 "{\n :A: 2\n}\n");
}

Test(comments, go_with_an_item_that_moves_or_is_added)
{
    expect_merge("{\n :A: 1\n :B: 2\n :C: 3\n}", "{\n :A: 1\n :B: 2\n // c\n :C: 3 // d\n}",
                 "{\n :C: 3\n :A: 1\n /* n */ :N: 0\n :B: 2\n}",
                 "{\n // c\n :C: 3 // d\n :A: 1\n /* n */ :N: 0\n :B: 2\n}");
}

Test(comments, never_swallow_what_follows_them)
{
    expect_merge("{:A: 1 :B: 2}", "{:A: 1 :B: 3}", "{:A: 1 // a\n:B: 2 // b\n}",
                 "{:A: 1 // a\n  :B: 3 // b\n}");
}

Test(comments, changed_in_different_lines_are_combined)
{
    expect_merge("// a\n// b\n1", "// A\n// b\n1", "// a\n// B\n// C\n1", "// A\n// B\n// C\n1");
    expect_merge("{\n :A: 1\n}", "{\n // x\n :A: 1\n // p\n}", "{\n // y\n :A: 1\n // q\n}",
                 "{\n // x\n // y\n :A: 1\n // p\n // q\n}");
}

Test(comments, changed_in_one_line_conflict_without_their_value)
{
    expect_merge("// a\n{:A: 1}", "// b\n{:A: 1}", "// c\n{:A: 2}",
                 CONFLICT("// b\n", "// c\n") "{:A: 2}");
    expect_merge("[\n 'a'\n] // a\n", "[\n 'a'\n] // b\n", "[\n 'b'\n] // c\n",
                 "[\n 'b'\n" CONFLICT("] // b\n", "] // c\n"));
}

Test(comments, after_a_true_value_conflict_around_the_merged_value)
{
    expect_merge("1 // a\n", "1 // b\n", "2 // c\n", CONFLICT("2 // b\n", "2 // c\n"));
}

Test(comments, keep_an_item_from_being_removed_unseen)
{
    expect_merge("{\n :A: 1\n :B: 2\n}", "{\n :A: 1\n}", "{\n :A: 1\n // keep\n :B: 2\n}",
                 "{\n :A: 1\n" CONFLICT("", " // keep\n :B: 2\n") "}");
}

Test(headings, stay_once_when_the_items_under_them_go_or_move)
{
    const char *base = "{\n // H\n\n :A: 1\n :B: 2\n :C: 3\n}";
    expect_merge(base, "{\n // H\n\n :B: 2\n :C: 3\n}", "{\n // H\n\n :C: 3\n}",
                 "{\n // H\n\n :C: 3\n}");
    expect_merge(base, "{\n // H\n\n :A: 5\n :B: 2\n :C: 3\n}",
                 "{\n // H\n\n :B: 2\n :C: 3\n :A: 1\n}", "{\n // H\n\n :B: 2\n :C: 3\n :A: 5\n}");
    expect_merge(base, "{\n // H\n\n :X: 0\n :A: 1\n :B: 2\n :C: 3\n}",
                 "{\n // H\n\n :Y: 9\n :A: 1\n :B: 2\n :C: 3\n}",
                 "{\n // H\n\n :X: 0\n :Y: 9\n :A: 1\n :B: 2\n :C: 3\n}");
    expect_merge(base, "{\n // H\n\n :B: 2\n :C: 3\n}", "{\n // New\n\n :A: 1\n :B: 2\n :C: 3\n}",
                 "{\n // New\n\n :B: 2\n :C: 3\n}");
}

Test(headings, that_both_sides_add_appear_once)
{
    expect_merge("{\n :A: 1\n}", "{\n :A: 1\n\n // H\n\n :B: 2\n}",
                 "{\n :A: 1\n\n // H\n\n :C: 3\n}", "{\n :A: 1\n\n // H\n\n :B: 2\n :C: 3\n}");
}

Test(comments, after_an_opening_bracket_stay_there)
{
    expect_merge("[ // x\n 'a',\n 'b',\n]", "[ // x\n 'b',\n]", "[ // y\n 'a',\n 'b',\n]",
                 "[ // y\n 'b',\n]");
}
