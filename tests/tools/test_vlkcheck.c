#include "shell.h"

#include <valkor/valkor.h>

TOOL_SUITE(vlkcheck);

Test(vlkcheck, says_nothing_about_a_valid_file)
{
    put("a.vlk", UNTIDY);
    expect_output("vlkcheck a.vlk - < a.vlk", 0, "");
}

static void describe(void *context, const vlk_finding *finding)
{
    char excerpt[1024];
    vlk_excerpt(INVALID, strlen(INVALID), finding->position.offset, excerpt, sizeof excerpt);
    snprintf(context, 4096, "a.vlk:1:4: error: %s\n%shint: %s\n", finding->reason, excerpt,
             finding->hint);
}

Test(vlkcheck, prints_the_message_the_line_the_caret_and_the_hint)
{
    char expected[4096] = "";
    vlk_log log = {.callback = describe, .context = expected};
    cr_assert_not(vlk_check(INVALID, strlen(INVALID), NULL, &log, NULL));
    put("a.vlk", INVALID);
    expect_output("vlkcheck a.vlk", 1, expected);
}

Test(vlkcheck, reports_every_error_in_every_file)
{
    put("a.vlk", "{\n  :A: .5\n  :B: +1\n}\n");
    put("b.vlk", INVALID);
    expect_output("vlkcheck . | grep -o '^.*: error:'", 0,
                  "a.vlk:2:7: error:\na.vlk:3:7: error:\nb.vlk:1:4: error:\n");
}

Test(vlkcheck, warnings_fail_only_when_strict)
{
    put("a.vlk", "{:A : 1}\n");
    outcome got = run("vlkcheck a.vlk");
    cr_expect_eq(got.status, 0);
    expect_part(got.out, "a.vlk:1:2: warning: ");
    cr_expect_eq(run("vlkcheck --strict a.vlk").status, 1);
}

Test(vlkcheck, the_varkor_dialect_refuses_a_comment)
{
    put("a.vlk", "{:A: '1'} // note\n");
    expect_output("vlkcheck --dialect standard a.vlk", 0, "");
    outcome got = run("vlkcheck --dialect varkor a.vlk");
    cr_expect_eq(got.status, 1);
    expect_part(got.out, "a.vlk:1:11: error: ");
}

Test(vlkcheck, an_unreadable_file_outranks_an_invalid_one)
{
    put("a.vlk", INVALID);
    outcome got = run("vlkcheck gone.vlk a.vlk");
    cr_expect_eq(got.status, 2);
    expect_part(got.err, "gone.vlk: error: ");
    expect_part(got.out, "a.vlk:1:4: error: ");
}

Test(vlkcheck, a_file_past_the_size_limit_is_refused_unread)
{
    expect_output("dd if=/dev/null of=a.vlk bs=1048576 seek=65536 2> /dev/null", 0, "");
    expect_refusal("vlkcheck a.vlk", 2, "limit");
    expect_refusal("vlkfmt < a.vlk", 2, "limit");
}

Test(vlkcheck, a_warning_shows_the_name_that_switches_it_off)
{
    put("s.vlk", "{:Schema: 1 :Root: {:Old : {:$type: 'int' :$deprecated: 'drop it'}}}");
    put("a.vlk", "{:Old : 1}");
    outcome all = run("vlkcheck --schema s.vlk a.vlk");
    expect_part(all.out, "ends with a space [suspicious-key]\n");
    expect_part(all.out, " [deprecated]\n");
    expect_output(
        "vlkcheck --strict --ignore deprecated --ignore=suspicious-key --schema s.vlk a.vlk", 0,
        "");
    put(".valkor", "{:Ignore: ['suspicious-key'] :Schemas: {:a.vlk: 's.vlk' :gone : null\n"
                   "// vlkcheck: ignore unused-pattern\n:later/: null}}");
    expect_output("vlkcheck . | grep -o '\\[[a-z-]*\\]$'", 0, "[unused-pattern]\n[deprecated]\n");
    expect_output("vlkcheck --strict --ignore deprecated --ignore unused-pattern .", 0, "");
}

Test(vlkcheck, only_a_warning_can_be_ignored)
{
    put("a.vlk", TIDY);
    expect_refusal("vlkcheck --ignore duplicate-key a.vlk", 2, "errors cannot be switched off");
    expect_refusal("vlkcheck --ignore depreacted a.vlk", 2, "name of a warning, not 'depreacted'");
    put(".valkor", "{:Ignore: ['duplicate-key']}");
    expect_refusal("vlkcheck a.vlk", 2, ".valkor:1:12: error: ");
}
