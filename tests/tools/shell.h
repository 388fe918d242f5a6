/* Running the real tools in a scratch folder. */
#ifndef VLK_TESTS_TOOLS_SHELL_H
#define VLK_TESTS_TOOLS_SHELL_H

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#define TIDY "{\n  :A: 1\n}\n"
#define UNTIDY "{:A:1}\n"
#define INVALID "[1 2]\n"

#define TOOL_SUITE(name) TestSuite(name, .init = scratch_enter, .fini = scratch_leave)
void scratch_enter(void);
void scratch_leave(void);

/* Makes the folders on the way too. */
void put(const char *path, const char *text);
/* What these return lives until the test ends. */
const char *contents(const char *path);

typedef struct outcome {
    int status;
    const char *out;
    const char *err;
} outcome;

/* Runs a shell command with the tools on its PATH and nothing on standard input. */
outcome run(const char *command);
/* The same, with both output streams on one terminal, whose bytes come back as `out`. */
outcome run_on_terminal(const char *command);

/* The command prints exactly `out`, and nothing on standard error. */
void expect_output(const char *command, int status, const char *out);
/* The command prints nothing but a message on standard error that holds `words`. */
void expect_refusal(const char *command, int status, const char *words);
void expect_part(const char *text, const char *part);

#endif
