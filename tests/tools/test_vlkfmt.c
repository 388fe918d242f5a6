#include "shell.h"

TOOL_SUITE(vlkfmt);

Test(vlkfmt, reads_standard_input_with_a_dash_or_no_file)
{
    put("a.vlk", UNTIDY);
    expect_output("vlkfmt < a.vlk", 0, TIDY);
    expect_output("cat a.vlk | vlkfmt -", 0, TIDY);
    expect_output("cat a.vlk | vlkfmt /dev/stdin", 0, TIDY);
    expect_output("vlkfmt --check < a.vlk", 1, "<stdin>\n");
    expect_refusal("vlkfmt", 1, "<stdin>:1:1: error: ");
}

Test(vlkfmt, each_layout_flag_takes_effect)
{
    put("a.vlk", "[1,2,3,4,5,6]\n");
    expect_output("vlkfmt --style varkor --eol crlf --indent 1 a.vlk", 0,
                  "[\r\n '1',\r\n '2',\r\n '3',\r\n '4',\r\n '5',\r\n '6'\r\n]");
    expect_output("vlkfmt --width 10 a.vlk", 0, "[\n  1, 2, 3,\n  4, 5, 6,\n]\n");
}

Test(vlkfmt, check_lists_only_the_files_that_would_change)
{
    put("a.vlk", UNTIDY);
    put("b.vlk", TIDY);
    expect_output("vlkfmt --check a.vlk b.vlk", 1, "a.vlk\n");
    expect_output("vlkfmt --check b.vlk", 0, "");
    cr_expect_str_eq(contents("a.vlk"), UNTIDY);
}

Test(vlkfmt, write_leaves_formatted_and_invalid_files_untouched_and_goes_on)
{
    put("a.vlk", INVALID);
    put("b.vlk", TIDY);
    put("c.vlk", UNTIDY);
    expect_output("touch -t 200001010000 a.vlk b.vlk c.vlk", 0, "");
    expect_refusal("vlkfmt -w .", 1, "a.vlk:1:4: error: ");
    expect_output("find . -type f -mtime -1", 0, "./c.vlk\n");
    cr_expect_str_eq(contents("a.vlk"), INVALID);
    cr_expect_str_eq(contents("c.vlk"), TIDY);
}

Test(vlkfmt, write_goes_through_a_link_and_keeps_it)
{
    put("a.vlk", UNTIDY);
    expect_output("ln -s a.vlk link && vlkfmt -w link && test -L link", 0, "");
    cr_expect_str_eq(contents("a.vlk"), TIDY);
}

Test(vlkfmt, write_refuses_a_read_only_file_and_a_pipe)
{
    put("a.vlk", UNTIDY);
    expect_refusal("chmod a-w a.vlk && vlkfmt -w a.vlk", 2, "read-only");
    cr_expect_str_eq(contents("a.vlk"), UNTIDY);
    expect_refusal("mkfifo pipe && vlkfmt -w pipe", 2, "cannot rewrite a pipe");
}

Test(vlkfmt, a_save_that_fails_leaves_the_old_file_and_nothing_else)
{
    put("a.vlk", UNTIDY);
    expect_output("(ulimit -f 0; vlkfmt -w a.vlk 2> /dev/null); echo $?; ls -A", 0, "2\na.vlk\n");
    cr_expect_str_eq(contents("a.vlk"), UNTIDY);
}

Test(vlkfmt, shows_its_error_as_vlkcheck_does)
{
    put("a.vlk", "{\n  :A: 1\n  :A: 2\n  :B: True\n}\n");
    const char *expected = strstr(run("vlkcheck a.vlk").out, "a.vlk:4:7: error: ");
    cr_assert_not_null(expected);
    outcome got = run("vlkfmt a.vlk");
    cr_expect_eq(got.status, 1);
    cr_expect_str_empty(got.out);
    cr_expect_str_eq(got.err, expected);
}

Test(vlkfmt, points_at_what_a_style_cannot_hold)
{
    put("a.vlk", "[1, null]\n");
    expect_refusal("vlkfmt --style varkor a.vlk", 1, "a.vlk:1:5: error: ");
    expect_refusal("vlkfmt --style varkor a.vlk", 1, "[1, null]\n");
    put("key.vlk", "{:\"a:b\": 1}");
    expect_refusal("vlkfmt --style varkor key.vlk", 1, "cannot hold a key that needs quotes");
    put("control.vlk", "[\"a\\u0001\"]");
    expect_refusal("vlkfmt --style varkor control.vlk", 1, "cannot hold a control character");
}
