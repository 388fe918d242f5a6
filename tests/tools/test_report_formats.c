/* jq stands in for the programs that read the reports. */
#include "shell.h"

#define AWKWARD_NAME "a b,c:d%\n\x1B\xFF\xC3\xA9.vlk"

TOOL_SUITE(report_formats);

Test(report_formats, json_is_one_array_for_all_files)
{
    put("s", "{:Schema: 1 :Root: {:Mass?: 'float'}}");
    put("a.vlk", "{}");
    expect_output("vlkcheck --format json a.vlk", 0, "[]\n");
    put("b.vlk", "{:Mas: 1}");
    put("c.vlk", INVALID);
    expect_output(
        "vlkcheck --schema s --format json a.vlk b.vlk", 1,
        "[\n  {\"file\": \"b.vlk\", \"line\": 1, \"column\": 2, \"severity\": \"error\", "
        "\"rule\": \"unknown-key\", \"path\": \"{}{Mas}\", \"message\": \"is not a key of "
        "this object\", \"suggestion\": \"did you mean :Mass:?\"}\n]\n");
    expect_output("vlkcheck --schema s --format json -j3 . | jq -r '.[].rule'", 0,
                  "unknown-key\nmissing-comma\n");
}

Test(report_formats, any_name_stays_text)
{
    put("in/" AWKWARD_NAME, INVALID);
    expect_part(run("vlkcheck --format json in").out,
                "\"in/a b,c:d%\\n\\u001b\\\\xFF\xC3\xA9.vlk\"");
    expect_part(run("vlkcheck --format github in").out,
                "::error file=in/a b%2Cc%3Ad%25%0A\\x1B\\xFF\xC3\xA9.vlk,line=1,col=4,");
    expect_part(run("vlkcheck --format sarif in").out,
                "\"uri\": \"in/a%20b%2Cc%3Ad%25%0A%1B%FF%C3%A9.vlk\"");
}

Test(report_formats, contents_cannot_start_a_workflow_command)
{
    put("s", "{:Schema: 1 :Root: 'int'}");
    put("a.vlk", "'100%0A\n::error::x'");
    expect_output(
        "vlkcheck --schema s --format github a.vlk", 1,
        "::error file=a.vlk,line=1,col=1,title=wrong-type::{} is \"100%250A\\n::error::x\", "
        "but must be a whole number (write a whole number)\n");
}

Test(report_formats, trouble_cannot_start_a_workflow_command_either)
{
    put("s.vlk", "{\n::warning::x\n}");
    expect_refusal("vlkcheck --schema s.vlk --format github -", 2, "\n\\x3A:warning\\x3A:x\n");
    expect_refusal("vlkcheck --format github '##[error]x'", 2, "\\x23#[error]x: error: ");
}

Test(report_formats, paths_are_relative_to_the_workspace_or_the_current_folder)
{
    put("game/a.vlk", INVALID);
    put("other/b.vlk", "1");
    expect_part(run("vlkcheck --format github \"$PWD/./game\"").out, " file=game/a.vlk,");
    expect_part(run("export GITHUB_WORKSPACE=$PWD; cd game; vlkcheck --format github .").out,
                " file=game/a.vlk,");
    expect_part(run("vlkcheck --format sarif \"$PWD\"").out,
                "{\"uri\": \"game/a.vlk\", \"uriBaseId\": \"%SRCROOT%\"}");
    expect_part(run("cd other; vlkcheck --format sarif \"$OLDPWD/game\"").out,
                "\"uri\": \"file:///");
}

Test(report_formats, sarif_counts_code_points_and_escapes_braces_and_links)
{
    put("s", "{:Schema: 1 :Root: ['any', 'bool']}");
    put("a.vlk", "['\xF0\x9F\x98\x80', '{0}[a](b)']");
    expect_output(
        "vlkcheck --schema s --format sarif a.vlk | jq -r '.version, (.runs[0] | "
        ".columnKind, (.results[0] | .ruleId, .level, .message.text, "
        ".locations[0].physicalLocation.region.startColumn))'",
        0,
        "2.1.0\nunicodeCodePoints\nwrong-type\nerror\n{{}}\\[1\\] is \"{{0}}\\[a\\](b)\", but "
        "must be a bool (write true, false, 1 or 0)\n7\n");
}

Test(report_formats, trouble_goes_to_standard_error_and_the_report_stays_whole)
{
    outcome result = run("vlkcheck --format sarif absent.vlk > report");
    cr_expect_eq(result.status, 2);
    expect_part(result.err, "absent.vlk: error: ");
    expect_output("jq -c '.runs[0] | [.invocations[0].executionSuccessful, .results]' report", 0,
                  "[false,[]]\n");
}

Test(report_formats, findings_that_are_left_out_are_reported_without_a_line)
{
    put("s", "{:Schema: 1 :Root: 'bool[]'}");
    expect_output("(echo [; seq -s, 2 200; echo ]) > a.vlk; "
                  "vlkcheck --schema s --format json a.vlk > report; echo $?; "
                  "jq -c 'length, (.[-1] | [.rule, .line])' report",
                  0, "1\n101\n[\"too-many-findings\",null]\n");
}

Test(report_formats, sarif_keeps_to_the_limit_of_github_and_drops_warnings_first)
{
    outcome result = run("seq -f ': k%g: 1' 100 | sed '1s/^/{/;$s/$/}/' > a; mkdir in;"
                         "tee $(seq -f in/%g.vlk 250) < a > /dev/null; echo '[1 2]' > in/z.vlk;"
                         "vlkcheck --format sarif in > out; echo $?; grep -c ruleId out;"
                         "vlk get --from json out 'runs[0].results[24999].level';"
                         "grep -c toolExecutionNotifications out");
    cr_expect_str_eq(result.out, "1\n25000\nerror\n1\n");
    expect_part(result.err, "leaves out 1,");
}
