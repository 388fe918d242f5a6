#include "shell.h"

#include <unistd.h>

TOOL_SUITE(output);

/* A C1 control and a direction override, both of which a valid file may hold. */
#define CONTROLS "\302\233\342\200\256"

Test(output, colour_is_for_terminals_that_want_it)
{
    put("a.vlk", INVALID);
    put("b.vlk", UNTIDY);
    expect_part(run_on_terminal("vlkcheck a.vlk").out, "\033[31merror:\033[0m");
    expect_part(run_on_terminal("NO_COLOR= vlkfmt a.vlk").out, "\033[31merror:\033[0m");
    expect_part(run_on_terminal("vlkfmt --diff b.vlk").out, "\033[32m+{\n");
    const char *plain = run("vlkcheck a.vlk").out;
    cr_expect_null(strchr(plain, '\033'));
    cr_expect_str_eq(run_on_terminal("NO_COLOR=1 vlkcheck a.vlk").out, plain);
    cr_expect_str_eq(run_on_terminal("TERM=dumb vlkcheck a.vlk").out, plain);
    cr_expect_str_eq(run_on_terminal("vlkfmt a.vlk 2> err; cat err").out, plain);
}

Test(output, contents_are_spelled_out_on_a_terminal_and_exact_in_a_pipe)
{
    put("a.vlk", "[ \"\t" CONTROLS "\"]\r\n");
    expect_output("vlkfmt a.vlk", 0, "[\"\t" CONTROLS "\"]\r\n");
    expect_part(run("vlkfmt --diff a.vlk").out, "+[\"\t" CONTROLS "\"]\r\n");
    cr_expect_str_eq(run_on_terminal("vlkfmt a.vlk").out, "[\"\t\\u009B\\u202E\"]\r\n");
    expect_part(run_on_terminal("vlkfmt --diff a.vlk").out, "+[\"\t\\u009B\\u202E\"]\r\n");
}

Test(output, names_and_excerpts_never_carry_control_characters)
{
    put("a\033[2J\n\377.vlk", UNTIDY);
    expect_output("vlkfmt --check .", 1, "a\\x1B[2J\\n\\xFF.vlk\n");
    put("b\033.vlk", "[\033]0;title\a]\n");
    put("c\033/notes.txt", "");
    const char *shown = run_on_terminal("export NO_COLOR=1; vlkcheck . c* 'gone\033';"
                                        "vlkfmt --diff .")
                            .out;
    expect_part(shown, "b\\x1B.vlk:1:2: error: ");
    expect_part(shown, "c\\x1B: error: ");
    expect_part(shown, "gone\\x1B: error: ");
    cr_expect_null(strpbrk(shown, "\033\a\377"), "%s", shown);
}

Test(output, a_failed_write_is_trouble)
{
    put("a.vlk", UNTIDY);
    put("b.vlk", INVALID);
    expect_refusal("vlkfmt a.vlk >&-", 2, "cannot write to standard output");
    expect_output("vlkcheck a.vlk >&-", 0, "");
    if (access("/dev/full", W_OK) == 0) {
        expect_refusal("vlkfmt a.vlk > /dev/full", 2, "cannot write to standard output");
        expect_refusal("vlkcheck b.vlk > /dev/full", 2, "cannot write to standard output");
        expect_refusal("vlkcheck --help > /dev/full", 2, "cannot write to standard output");
    }
}

Test(output, a_failed_write_is_trouble_for_every_command)
{
    put("a.vlk", TIDY);
    put("b.vlk", "{:A: 2}");
    const char *const commands[] = {
        "get a.vlk A",      "set - A 2 < a.vlk",          "convert a.vlk -", "infer a.vlk",
        "diff a.vlk b.vlk", "merge -p a.vlk a.vlk b.vlk", "--help"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        char line[64];
        snprintf(line, sizeof line, "vlk %s >&-", commands[i]);
        expect_refusal(line, 2, "cannot write to standard output");
    }
}

#define PAIRED_CONTROLS CONTROLS "\342\200\254"

Test(output, no_command_sends_controls_to_a_terminal)
{
    put("a\033.vlk", "{:K" PAIRED_CONTROLS ": '" PAIRED_CONTROLS "'}");
    put("b\033.vlk", "{:K" PAIRED_CONTROLS ": 'b" PAIRED_CONTROLS "'}");
    put("c\033.vlk", "{:K" PAIRED_CONTROLS ": 'c" PAIRED_CONTROLS "'}");
    const char *const commands[] = {
        "vlk get a* '{}'",
        "vlk get a* Missing",
        ("vlk get a* K" PAIRED_CONTROLS),
        ("cat a* | vlk set - K" PAIRED_CONTROLS " 2"),
        "vlk convert a* -",
        "vlk convert --to json a* -",
        "vlk infer a*",
        "vlk diff a* b*",
        "vlk merge -p a* b* c*",
    };
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        char line[96];
        snprintf(line, sizeof line, "export NO_COLOR=1; %s", commands[i]);
        const char *shown = run_on_terminal(line).out;
        cr_expect(strstr(shown, "\\u") || strstr(shown, "\\x1B"), "%s: %s", line, shown);
        cr_expect_null(strpbrk(shown, "\033\233\256"), "%s: %s", line, shown);
    }
    expect_part(run_on_terminal("vlk convert --to vlkb a* -").out, "is binary; send it to a file");
}

Test(output, a_closed_pipe_is_trouble_without_a_message)
{
    expect_output("awk 'BEGIN { printf \"[\"; while (n++ < 300000) printf \"1,\"; print \"]\" }'"
                  " > a.vlk; cp a.vlk b.vlk; { vlkfmt .; echo $? > status; } | true; cat status",
                  0, "2\n");
}
