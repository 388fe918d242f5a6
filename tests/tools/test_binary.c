#include "shell.h"

TOOL_SUITE(vlkb);

Test(vlkb, convert_goes_there_and_back_by_extension_or_by_flag)
{
    put("a.vlk", "// Gone.\n" UNTIDY);
    expect_output("vlk convert a.vlk a.vlkb && head -c 5 a.vlkb | tail -c 4", 0, "VLKB");
    expect_output("vlk convert a.vlkb b.vlk && cat b.vlk", 0, TIDY);
    expect_output("vlk convert --to vlkb a.vlk - | cmp - a.vlkb", 0, "");
    expect_output("vlk convert --from vlkb - - <a.vlkb", 0, TIDY);
}

Test(vlkb, vlkcheck_finds_and_verifies_binary_files)
{
    put("a.vlk", TIDY);
    expect_output("mkdir out && vlk convert a.vlk out/a.vlkb && vlkcheck out", 0, "");
    expect_output("head -c 60 out/a.vlkb >out/cut.vlkb", 0, "");
    outcome checked = run("vlkcheck out");
    cr_assert_eq(checked.status, 1);
    expect_part(checked.out, "out/cut.vlkb: error: the .vlkb file is damaged: it is cut short");
    expect_output("vlkcheck --ext vlk .", 0, "");
    expect_refusal("vlk convert out/cut.vlkb a.vlk", 1, "cut short");
    cr_assert_str_eq(contents("a.vlk"), TIDY);
}

Test(vlkb, vlkfmt_never_rewrites_a_binary_file_whatever_its_name)
{
    put("a.vlk", UNTIDY);
    expect_output("vlk convert a.vlk a.vlkb && cp a.vlkb kept && vlkfmt -w .", 0, "");
    expect_refusal("vlkfmt -w a.vlkb", 2, "vlk convert");
    expect_refusal("cp a.vlkb b.vlk && vlkfmt -w .", 2, "b.vlk");
    expect_output("cmp a.vlkb kept && cmp b.vlk kept", 0, "");
}
