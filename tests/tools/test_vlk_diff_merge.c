#include "shell.h"

TOOL_SUITE(vlk_diff);
TOOL_SUITE(vlk_merge);

Test(vlk_diff, lists_the_changes_by_path)
{
    put("a.vlk", "{:A: 1 :B: 2 :C: 3 :D: [1, 2]}");
    put("b.vlk", "{:D: [1, 2] :A: \"x\" :C: 3 :E: {:F: 1}}");
    expect_output("vlk diff a.vlk b.vlk", 1,
                  "> {}{D}: moved from index 3 to 0\n"
                  "~ {}{A}: 1 -> \"x\"\n"
                  "- {}{B}: 2\n"
                  "+ {}{E}: {\n    :F: 1\n  }\n");
    expect_output("vlk diff -q a.vlk - < b.vlk", 1, "");
}

Test(vlk_diff, ignores_layout_and_unless_exact_spelling_too)
{
    put("a.vlk", TIDY);
    put("b.vlk", "<:A:'1' // one\r\n>");
    put("c.json", "{\"A\": 1}");
    expect_output("vlk diff a.vlk b.vlk && vlk diff a.vlk c.json", 0, "");
    expect_output("vlk diff --exact a.vlk b.vlk", 1,
                  "~ {}{A}: comments changed\n~ {}{A}: 1 -> '1'\n");
}

Test(vlk_diff, reports_both_files_and_keeps_control_characters_off_a_terminal)
{
    put("a.vlk", "{:\"\\u001b[2J\xC2\x9B\": '\xC2\x9B'}");
    put("b.vlk", "{}");
    put("bad.vlk", INVALID);
    const char *shown = run_on_terminal("NO_COLOR=1 vlk diff a.vlk b.vlk").out;
    expect_part(shown, "[2J");
    cr_expect(!strchr(shown, '\x1B') && !strstr(shown, "\xC2\x9B"));
    expect_refusal("vlk diff bad.vlk b.vlk", 1, "bad.vlk:1:4: error");
    expect_refusal("vlk diff bad.vlk absent.vlk", 2, "absent.vlk");
    expect_refusal("vlk diff - -", 2, "only one");
}

static void put_versions(const char *base, const char *ours, const char *theirs)
{
    put("base", base);
    put("ours", ours);
    put("theirs", theirs);
}

Test(vlk_merge, rewrites_ours_or_prints)
{
    put_versions("{:A: 1}", "{:A: 2}", "{:A: 1 :B: 3}");
    expect_output("vlk merge -p base ours theirs", 0, "{:A: 2 :B: 3}");
    expect_output("vlk merge base - theirs < ours", 0, "{:A: 2 :B: 3}");
    cr_expect_str_eq(contents("ours"), "{:A: 2}");
    expect_output("vlk merge base ours theirs", 0, "");
    cr_expect_str_eq(contents("ours"), "{:A: 2 :B: 3}");
}

Test(vlk_merge, marks_and_reports_a_conflict)
{
    put_versions("1\n", "2\n", "3\n");
    expect_refusal("vlk merge --name a.vlk --marker-size 9 base ours theirs", 1,
                   "a.vlk:1:1: error");
    cr_expect_str_eq(contents("ours"), "<<<<<<<<< ours\n2\n=========\n3\n>>>>>>>>> theirs\n");
}

Test(vlk_merge, marks_every_differing_line_if_a_file_is_invalid)
{
    put_versions("[\n1,\n2,\n]", "[\n9,\n2,\n]", "[\n1\n3,\n]");
    expect_refusal("vlk merge base ours theirs", 1, "ours (theirs):3:1: error");
    cr_expect_str_eq(contents("ours"),
                     "[\n<<<<<<< ours\n9,\n2,\n=======\n1\n3,\n>>>>>>> theirs\n]");
    put_versions("[", "1\r\n", "2");
    expect_refusal("vlk merge base ours theirs", 1, "ours (base):1:1: error");
    cr_expect_str_eq(contents("ours"), "<<<<<<< ours\r\n1\r\n=======\r\n2\r\n>>>>>>> theirs\r\n");
}

Test(vlk_merge, leaves_ours_alone_where_markers_would_not_help)
{
    put_versions("[1]", INVALID, "[1]");
    expect_refusal("vlk merge base ours theirs", 1, "nothing to add");
    expect_refusal("printf '[\\0]\\0' > theirs; vlk merge base ours theirs", 1, "WITHOUT");
    expect_refusal("vlk merge base ours absent", 2, "absent");
    expect_refusal("vlk merge - ours -", 2, "only one");
    cr_expect_str_eq(contents("ours"), INVALID);
}

Test(vlk_merge, compares_binary_files_but_neither_merges_nor_sets_them)
{
    put_versions("[1.5, 2.5]", "[1.5, 3.5]", "[0.5, 2.5]");
    expect_output("for f in base ours theirs; do vlk convert --to vlkb $f $f.bin; done", 0, "");
    expect_output("vlk diff --exact ours ours.bin", 0, "");
    expect_output("vlk diff base.bin ours.bin", 1, "~ {}[1]: 2.5 -> 3.5\n");
    expect_refusal("vlk merge base.bin ours.bin theirs.bin", 1, "only text can be merged");
    expect_refusal("vlk set ours.bin '[0]' 7", 2, "only Valkor text");
    expect_output("vlk get --json ours.bin '{}'", 0, "[1.5, 3.5]\n");
}
