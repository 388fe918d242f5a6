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

Test(vlk_diff, names_an_element_by_an_id_that_only_it_has)
{
    put("a.vlk", "[{:K: \"a]\" :X: 1}, {:L: 2 :X: 1}, {:Name: \"n\" :X: 1}, {:Name: \"n\" :X: 5}, "
                 "{:uid: 7}]");
    put("b.vlk", "[{:K: \"a]\" :X: 2}, {:L: 2 :X: 2}, {:Name: \"n\" :X: 2}, {:Name: \"n\" :X: 5}]");
    const char *listed = "~ {}[K=\"a]\"]{X}: 1 -> 2\n~ {}[L=2]{X}: 1 -> 2\n~ {}[2]{X}: 1 -> 2\n- "
                         "{}[uid=7]: {\n    :uid: 7\n  }\n";
    expect_output("vlk diff --id K --id L a.vlk b.vlk", 1, listed);
    put(".valkor", "{:Ids: [\"K\", \"L\"]}");
    expect_output("vlk diff a.vlk b.vlk", 1, listed);
}

/* The shell function prints a list of 2,000 times its second argument, within its first. */
#define NEST                                                                                       \
    "nest() { printf \"$1\" $(seq 200); printf \"$2,%.0s\" $(seq 2000); printf ']%.0s' $(seq "     \
    "200); };"

Test(vlk_diff, prints_in_step_with_its_input_however_deep)
{
    outcome result = run(NEST "nest '[%.0s' 1 >a; nest '[%.0s' 2 >b; vlk diff a b");
    cr_expect_lt(strlen(result.out), 50000);
    expect_part(result.out, "[0][0]: 1 -> 2\n~ ...[1]: 1 -> 2\n");
    expect_output("echo 5 | vlk diff - b", 1, "~ {}: 5 -> a list nested more than 16 deep\n");
}

Test(vlk_merge, lists_only_the_first_of_many_conflicts)
{
    outcome result = run("for n in 1 2 3; do { echo '['; printf \"$n,%.0s\" $(seq 150); echo ']'; "
                         "} >$n; done; vlk merge 1 2 3");
    expect_part(result.err, "{}[99]: changed by both sides\n");
    expect_part(result.err, "2: and 50 more");
    expect_output("grep -c ======= 2", 0, "150\n");
}

Test(vlk_merge, shows_the_base_or_settles_conflicts_when_asked)
{
    put_versions("{:A: 1 :B: 1}", "{:A: 2 :B: 1}", "{:A: 3 :B: 3}");
    expect_output("vlk merge -p --ours base ours theirs", 0, "{:A: 2 :B: 3}");
    expect_output("vlk merge -p --theirs base ours theirs", 0, "{:A: 3 :B: 3}");
    expect_part(run("vlk merge -p --diff3 base ours theirs").out, "||||||| base\n  :A: 1\n=======");
    expect_refusal("vlk merge --ours --theirs base ours theirs", 2, "--theirs");
    put_versions("[\n1,\n]", "[\n2,\n]", "[\n3 4\n]");
    expect_part(run("vlk merge -p --conflict-style zdiff3 base ours theirs").out,
                "[\n<<<<<<< ours\n2,\n||||||| base\n1,\n=======\n3 4\n>>>>>>> theirs\n]");
}

Test(vlk_merge, follows_the_project_of_the_name_that_it_is_given)
{
    put("game/.valkor", "{:Ids: [\"K\"] :Layout: {:Width: 20}}");
    put_versions("[]", "[{:K: 1 :X: 1}]", "[{:K: 1 :X: 2}]");
    cr_expect_eq(run("vlk merge -p base ours theirs").status, 0);
    cr_expect_eq(run("vlk merge -p --name game/a.vlk base ours theirs").status, 1);
    put_versions("[1, 2, 3, 4, 5, 6, 7, 8, 9]", "[1000, 2, 3, 4, 5, 6, 7, 8, 9]",
                 "[1, 2000, 3, 4, 5, 6, 7, 8, 9]");
    expect_output(
        "vlkfmt -w --width 20 base ours theirs && vlk merge --name game/a.vlk base ours theirs &&"
        "vlkfmt --check --width 20 ours && head -n 2 ours",
        0, "[\n  1000, 2000, 3, 4,\n");
    put("game/.valkor", "{:Ids: 5}");
    expect_refusal("vlk merge --name game/a.vlk base ours theirs", 2, "not merged");
}
