#include "shell.h"

#include "base/compiler.h"
#include "tools/cli/glob.h"

TOOL_SUITE(project);

Test(project, the_nearest_file_governs_each_file_and_flags_win)
{
    put(".valkor", "{:Version: 1 :Layout: {:Indent: 1 :Eol: \"crlf\"}}");
    put("a/deep/x.vlk", UNTIDY);
    put("b/.valkor", "{:Layout: {:Style: 'varkor'}}");
    put("b/x.vlk", UNTIDY);
    expect_output("vlkfmt .", 0, "{\r\n :A: 1\r\n}\r\n{\n  :A: '1'\n}");
    expect_output("cd a/deep && vlkfmt --eol lf x.vlk", 0, "{\n :A: 1\n}\n");
    expect_output("cd b && vlkfmt --indent 2 --eol lf ../a/deep/x.vlk", 0, TIDY);
    expect_output("vlkfmt --style standard b/x.vlk", 0, TIDY);
}

Test(project, standard_input_follows_the_current_folder)
{
    put(".valkor", "{:Layout: {:Width: 10}}");
    put("a/x.vlk", "[1,2,3,4,5,6]\n");
    expect_output("cd a && vlkfmt < x.vlk", 0, "[\n  1, 2, 3,\n  4, 5, 6,\n]\n");
    expect_part(run("cd a && vlkfmt --width 0 < x.vlk").out, "[\n  1,\n  2,\n");
}

Test(project, packing_is_asked_for_by_flag_or_setting_and_convert_follows)
{
    const char *packed = "{\n :A: {:B: 1}\n :M: [\n  1, 0,\n  0, 1,\n ]\n}\n";
    put("in.json", "{\"A\": {\n\"B\": 1}, \"M\": [1,0,\n0,1]}");
    put("game/.valkor", "{:Layout: {:Pack: true :Indent: 1}}");
    expect_output("vlk convert in.json game/x.vlk && cat game/x.vlk", 0, packed);
    expect_output("vlkfmt --check game", 0, "");
    expect_output("vlk convert --pack --indent 1 in.json -", 0, packed);
    expect_output("vlkfmt --pack --indent 1 < game/x.vlk", 0, packed);
    put("game/.valkor", "{:Layout: {:Pack: true :Indnt: 1}}");
    cr_expect_eq(run("vlk convert in.json game/x.vlk").status, 2);
    put("game/.valkor", "{:Layout: {:Indent: 1 :Indnt: 1}}");
    expect_part(run("cd game && vlk convert ../in.json -").out, "\n  :A: {\n");
}

Test(project, extensions_and_excludes_steer_the_search_but_not_named_files)
{
    put(".valkor", "{:Extensions: ['vlk', '.a'] :Exclude: ['build', 'src/*.old.vlk']}");
    put("x.a", UNTIDY);
    put("x.lyr", UNTIDY);
    put("src/build/x.vlk", UNTIDY);
    put("src/x.old.vlk", UNTIDY);
    put("src/x.vlk", UNTIDY);
    expect_output("vlkfmt --check .", 1, "src/x.vlk\nx.a\n");
    expect_output("cd src && vlkfmt --check .", 1, "x.vlk\n");
    expect_output("vlkfmt --check --ext lyr .", 1, "x.lyr\n");
    expect_output("vlkfmt --check src/x.old.vlk src/build", 1, "src/x.old.vlk\nsrc/build/x.vlk\n");
}

Test(project, strict_and_dialect_apply_unless_flags_say_otherwise)
{
    put(".valkor", "{:Strict: true :Dialect: 'varkor'}");
    put("warned.vlk", "{:A : '1'}");
    put("commented.vlk", "{:A: '1'} // note");
    cr_expect_eq(run("vlkcheck warned.vlk").status, 1);
    cr_expect_eq(run("vlkcheck --no-strict warned.vlk").status, 0);
    cr_expect_eq(run("vlkcheck commented.vlk").status, 1);
    cr_expect_eq(run("vlkcheck --dialect standard commented.vlk").status, 0);
}

Test(project, a_mistake_is_reported_at_its_position_and_its_files_are_left_alone)
{
    static const char *const cases[][3] = {
        {"{:Layuot: {}}", ":1:2: ", "did you mean :Layout:?"},
        {"{:Layout: {:indent: 4}}", ":1:12: ", "did you mean :Indent:?"},
        {"{:Zzz: 1}", ":1:2: ", "one of Version, Layout"},
        {"{:Layout: {:Indent: 40}}", ":1:21: ", "from 1 to 16"},
        {"{:Layout: {:Width: 'wide'}}", ":1:20: ", "Width"},
        {"{:Layout: [4]}", ":1:11: ", "is not an object"},
        {"{:Dialect: 'varcor'}", ":1:12: ", "did you mean \"varkor\"?"},
        {"{:Dialect: {}}", ":1:12: ", "Dialect"},
        {"{:Strict: 'yes'}", ":1:11: ", "Strict"},
        {"{:Exclude: 'build'}", ":1:12: ", "is not a list"},
        {"{:Exclude: ['a\\\\b']}", ":1:13: ", "write / between folders"},
        {"{:Exclude: ['']}", ":1:13: ", "write a name"},
        {"{:Exclude: ['!a']}", ":1:13: ", "cannot be negated"},
        {"{:Exclude: ['[ab]']}", ":1:13: ", "the wildcards are"},
        {"{:Exclude: ['{a,b}']}", ":1:13: ", "the wildcards are"},
        {"{:Exclude: ['../a']}", ":1:13: ", "below the project file's folder"},
        {"{:Schemas: ['s.vlk']}", ":1:12: ", "is not an object"},
        {"{:Schemas: {:!a: 's.vlk'}}", ":1:13: ", "is not a pattern"},
        {"{:Extensions: 'vlk'}", ":1:15: ", "is not a list"},
        {"{:Exclude: [[]]}", ":1:13: ", "Exclude"},
        {"{:Extensions: ['*.vlk']}", ":1:16: ", "is not an extension"},
        {"{:Extensions: []}", ":1:15: ", "is empty"},
        {"{:Version: 2 :Later: 1}", ":1:12: ", "install a newer"},
        {"{:Strict: 1 :Strict: 0}", ":1:13: ", "Strict"},
        {"{:Strict: 1, :Version: 1}", ":1:12: ", "comma"},
        {"[]", ":1:1: ", "is not an object"},
    };
    put("a.vlk", UNTIDY);
    for (size_t i = 0; i < VLK_COUNT_OF(cases); i++) {
        put(".valkor", cases[i][0]);
        outcome got = run("vlkfmt -w .");
        cr_expect_eq(got.status, 2, "%s", cases[i][0]);
        expect_part(got.err, cases[i][1]);
        expect_part(got.err, cases[i][2]);
    }
    cr_expect_str_eq(contents("a.vlk"), UNTIDY);
}

Test(project, a_broken_file_is_reported_once_and_other_projects_go_on)
{
    put("a/.valkor", "{:Strikt: true}");
    put("a/one/x.vlk", UNTIDY);
    put("a/two/x.vlk", UNTIDY);
    put("b/x.vlk", UNTIDY);
    expect_output("cd b && vlkfmt --check .. 2> ../err", 2, "../b/x.vlk\n");
    expect_output("grep -o '^.*: error:' err", 0, "../a/.valkor:1:2: error:\n");
}

Test(project, the_examples_in_the_manual_are_valid_and_formatted)
{
    put("schemas/level.vlk", "{:Schema: 1 :Root: 'any'}");
    expect_output("awk '/^```/ { inside = ($0 == \"```vlk\"); n += inside; next }"
                  " inside { print > (n \".vlk\") }' '" SOURCE_ROOT "/docs/tools.md' &&"
                  "mv 2.vlk .valkor && vlkfmt --check 1.vlk .valkor && vlkcheck 1.vlk",
                  0, "");
}

Test(project, patterns_match_as_the_manual_says)
{
    static const char *const matching[][2] = {
        {"build", "a/b/build"}, {"*.vlk", "a/x.vlk"}, {"/x.vlk", "x.vlk"},   {"./a/x", "a/x"},
        {"a/*/x", "a/b/x"},     {"a/**/x", "a/x"},    {"a/**/x", "a/b/c/x"}, {"**/b/x", "b/b/b/x"},
        {"a/**", "a/b/c"},      {"?.vlk", "港.vlk"},  {"*a*b", "xaxbxab"},   {"**", "a/b"},
        {"a/**/**/x", "a/b/x"},
    };
    static const char *const other[][2] = {
        {"build", "rebuild"},
        {"build", "builds"},
        {"/x.vlk", "a/x.vlk"},
        {"a/*", "a/b/c"},
        {"a/x", "b/a/x"},
        {"a/x/y", "a/x"},
        {"??.vlk", "港.vlk"},
        {"build/", "build"},
        {"*a*a*a*a*a*a*a*a*a*a*a*a*b", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"},
    };
    for (size_t i = 0; i < VLK_COUNT_OF(matching); i++)
        cr_expect(glob_matches(matching[i][0], matching[i][1], false), "%s", matching[i][0]);
    for (size_t i = 0; i < VLK_COUNT_OF(other); i++)
        cr_expect_not(glob_matches(other[i][0], other[i][1], false), "%s", other[i][0]);
    cr_expect(glob_matches("build/", "a/build", true));
}

Test(project, force_exclude_skips_files_that_are_named)
{
    put(".valkor", "{:Exclude: ['baked/', '*.old.vlk']}");
    put("baked/deep/a.vlk", INVALID);
    put("b.old.vlk", INVALID);
    put("c.vlk", UNTIDY);
    expect_output("vlkcheck --force-exclude baked/deep/a.vlk b.old.vlk", 0, "");
    expect_output("vlkfmt --check --force-exclude baked/deep/a.vlk b.old.vlk c.vlk", 1, "c.vlk\n");
    cr_expect_eq(run("vlkcheck b.old.vlk").status, 1);
}
