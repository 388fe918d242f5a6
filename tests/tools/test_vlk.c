#include "shell.h"

#include <valkor/valkor.h>

TOOL_SUITE(vlk);

Test(vlk, lists_its_commands_and_suggests_one_for_a_typo)
{
    expect_part(run("vlk --help").out, "\n  convert ");
    expect_part(run("vlk get --help").out, "Usage: vlk get [OPTION]... FILE PATH");
    expect_output("vlk --version", 0, "vlk " VLK_VERSION "\n");
    expect_refusal("vlk", 2, "name a command");
    expect_refusal("vlk covert a b", 2, "did you mean convert?");
    expect_refusal("vlk convert a", 2, "IN OUT, but found 1 argument\n");
}

Test(vlk, converts_by_extension)
{
    put("a.lyr", TIDY);
    expect_output("vlk convert a.lyr b.JSON && vlk convert b.JSON c.vlk", 0, "");
    cr_expect_str_eq(contents("b.JSON"), "{\n  \"A\": 1\n}\n");
    cr_expect_str_eq(contents("c.vlk"), TIDY);
}

Test(vlk, converts_between_the_standard_streams)
{
    expect_output("echo '{\"A\":1}' | vlk convert --from json - -", 0, TIDY);
    expect_output("echo \"['1']\" | vlk convert --to json --style standard - -", 0, "[1]\n");
    expect_refusal("vlk convert --to yaml - -", 2, "--to takes vlk");
}

Test(vlk, leaves_the_output_alone_when_a_conversion_fails)
{
    put("bad.json", "[1,\n 2 3]");
    put("null.json", "[null]");
    put("inf.vlk", "[inf]");
    put("out", "old");
    expect_refusal("vlk convert bad.json out", 1, "bad.json:2:4: error: expected a comma or ]");
    expect_refusal("vlk convert --style varkor null.json out", 1, "null.json:1:2: error: ");
    expect_refusal("vlk convert --to json inf.vlk out", 1, "inf.vlk:1:2: error: ");
    expect_refusal("vlk convert --to json inf.vlk out", 1, "JSON cannot hold inf");
    expect_refusal("vlk get --json inf.vlk {}", 1, "JSON cannot hold inf");
    expect_refusal("vlk convert --style varkor inf.vlk out", 1, "the Varkor engine cannot read");
    expect_refusal("vlk convert absent.json out", 2, "absent.json");
    expect_refusal("vlk convert null.json no/such/folder.vlk", 2, "folder.vlk");
    cr_expect_str_eq(contents("out"), "old");
}
