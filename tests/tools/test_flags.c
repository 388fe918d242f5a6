#include "shell.h"

#include <valkor/valkor.h>

TOOL_SUITE(flags);

Test(flags, help_and_version_go_to_standard_output)
{
    expect_output("vlkfmt --version", 0, "vlkfmt " VLK_VERSION "\n");
    expect_output("vlkcheck --version", 0, "vlkcheck " VLK_VERSION "\n");
    expect_output("vlkfmt --help > help && head -n 1 help", 0,
                  "Usage: vlkfmt [OPTION]... [FILE|DIR]...\n");
    expect_part(run("vlkcheck -h").out, "--dialect");
}

Test(flags, the_manual_names_every_flag)
{
    expect_output("{ vlkfmt --help; vlkcheck --help; } | grep -o -e '--[a-z-]*' > flags &&"
                  "while read -r flag; do"
                  "  grep -q -e \"$flag\" '" SOURCE_ROOT "/docs/tools.md' || echo \"$flag\";"
                  "done < flags",
                  0, "");
}

Test(flags, a_value_is_attached_or_follows_and_flags_may_come_last)
{
    put("a.vlk", UNTIDY);
    expect_output("vlkfmt --indent=1 -j2 a.vlk", 0, "{\n :A: 1\n}\n");
    expect_output("vlkfmt a.vlk --indent 9 -j 2 --indent 1", 0, "{\n :A: 1\n}\n");
}

Test(flags, two_dashes_end_the_flags)
{
    put("--check", UNTIDY);
    expect_output("vlkfmt -- --check", 0, TIDY);
}

Test(flags, an_unknown_flag_gets_a_suggestion)
{
    expect_refusal("vlkfmt --chek", 2, "unknown option --chek (did you mean --check?)");
    expect_refusal("vlkcheck -strict .", 2, "(did you mean --strict?)");
    expect_refusal("vlkfmt -wx a.vlk", 2, "unknown option -wx");
    expect_refusal("vlkfmt '--\033[2J'", 2, "--\\x1B[2J");
}

Test(flags, a_bad_value_is_wrong_usage)
{
    expect_refusal("vlkfmt --indent", 2, "--indent needs a value");
    expect_refusal("vlkfmt --indent 0", 2, "from 1 to 16, not '0'");
    expect_refusal("vlkfmt --indent 17", 2, "from 1 to 16, not '17'");
    expect_refusal("vlkfmt --indent 4294967298", 2, "from 1 to 16");
    expect_refusal("vlkfmt --width 80x", 2, "not '80x'");
    expect_refusal("vlkfmt -j -1", 2, "not '-1'");
    expect_refusal("vlkfmt --style=", 2, "takes standard or varkor");
    expect_refusal("vlkfmt --eol cr", 2, "takes lf or crlf");
    expect_refusal("vlkfmt --check=no", 2, "--check takes no value");
    expect_refusal("vlkcheck --ext vlk,,a .", 2, "--ext takes a list");
    expect_refusal("vlkcheck --ext '*.vlk' .", 2, "--ext takes a list");
}

Test(flags, conflicting_flags_are_wrong_usage_and_change_nothing)
{
    put("a.vlk", UNTIDY);
    expect_refusal("vlkfmt -w --check a.vlk", 2, "cannot be used together");
    expect_refusal("vlkfmt --diff -w a.vlk", 2, "cannot be used together");
    expect_refusal("vlkfmt -w", 2, "standard input");
    expect_refusal("vlkfmt -w a.vlk -", 2, "standard input");
    expect_refusal("vlkcheck --strict --no-strict a.vlk", 2, "cannot be used together");
    expect_refusal("vlkcheck", 2, "name a file");
    cr_expect_str_eq(contents("a.vlk"), UNTIDY);
}
