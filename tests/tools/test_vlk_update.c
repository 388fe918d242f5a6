/* vlk update. The JSON here is as jq 1.6 prints it, with each number rounded to a double. */
#include "shell.h"

TOOL_SUITE(update);

static outcome update(const char *text, const char *json)
{
    put("a.vlk", text);
    put("new", json);
    return run("vlk update --from json a.vlk - < new");
}

static void expect_update(const char *before, const char *json, const char *after)
{
    outcome result = update(before, json);
    cr_expect_eq(result.status, 0, "%s: %s", json, result.err);
    cr_expect_str_eq(contents("a.vlk"), after, "%s gave %s", json, contents("a.vlk"));
}

static void expect_no_update(const char *text, const char *json, const char *words)
{
    outcome result = update(text, json);
    cr_expect_eq(result.status, 1, "%s", json);
    expect_part(result.err, words);
    cr_expect_str_eq(contents("a.vlk"), text);
}

Test(update, keeps_comments_and_spellings)
{
    expect_update("{:A: 1.10 /* a */ :B: 0xFF :C: 1e3 :D: 0x0F} // end",
                  "{\"A\": 1.1, \"B\": 255, \"C\": 1000, \"D\": 16}",
                  "{:A: 1.10 /* a */ :B: 0xFF :C: 1e3 :D: 0x10} // end");
    expect_update("['1.50', '2', '3', 'x']", "[\"1.50\", 2, 6, \"y\"]", "['1.50', '2', '6', 'y']");
}

Test(update, keeps_the_digits_of_long_numbers_wherever_they_move)
{
    expect_update("{:A: 1234567890123456789 :B: 0xFFFFFFFFFFFFFFF1 :C: 1e999 :D: 1}",
                  "{\"A\": 1234567890123456800, \"B\": 18446744073709552000,"
                  " \"C\": 1.7976931348623157e+308, \"D\": 1234567890123456800}",
                  "{:A: 1234567890123456789 :B: 0xFFFFFFFFFFFFFFF1 :C: 1e999 "
                  ":D: 1234567890123456789}");
    expect_part(update("[-9007199254740993]", "[-9007199254740992]").err, "1 long number that");
    expect_output("vlk update --force --from json a.vlk new && cat a.vlk", 0,
                  "[-9007199254740992]");
}

Test(update, takes_long_numbers_from_a_program_that_does_not_round)
{
    expect_update("[9007199254740993, 9007199254740995]", "[9007199254740992, 9007199254740995]",
                  "[9007199254740992, 9007199254740995]");
}

Test(update, tells_numbers_that_round_alike_apart_or_refuses)
{
    const char *text = "[{:N: 1234567890123456789 :K: \"a\"}, {:N: 1234567890123456790 :K: \"b\"}]";
    expect_update(text,
                  "[{\"N\": 1234567890123456800, \"K\": \"b\"},"
                  " {\"N\": 1234567890123456800, \"K\": \"a\"}]",
                  "[{:N: 1234567890123456790 :K: \"b\"}, {:N: 1234567890123456789 :K: \"a\"}]");
    expect_update(
        text,
        "[{\"N\": 1234567890123456800, \"K\": \"a\"}, {\"N\": 1234567890123456800, \"K\": \"c\"}]",
        "[{:N: 1234567890123456789 :K: \"a\"}, {:N: 1234567890123456790 :K: \"c\"}]");
    expect_no_update(
        text,
        "[{\"N\": 1234567890123456800, \"K\": \"B\"}, {\"N\": 1234567890123456800, \"K\": \"A\"}]",
        "which is which");
    expect_no_update("[1234567890123456789, 1234567890123456790]", "[1234567890123456800]",
                     "which is which");
}

Test(update, refuses_what_a_failed_pipeline_leaves)
{
    expect_no_update("{:A: 1}", "", "this is empty");
    expect_no_update("{:A: 1}", "null\n", "would replace the whole file");
    expect_no_update("{:A: 1}", "{\"A\": 2", "<stdin>:1:");
    expect_no_update("{:A: 1}", "{\"A\": 2}\n{\"A\": 3}\n", "<stdin>:2:1");
    expect_no_update("{:A: 1 :A: 2}", "{\"A\": 2}", "lost a repeated key");
    expect_no_update("{:A: '1'}", "{\"A\": null}", "cannot hold null");
    expect_refusal("vlk update a.vlk -", 1, "this is empty");
    expect_refusal("vlk update - -", 2, "only one");
}

Test(update, does_not_undo_a_save_made_while_the_pipeline_ran)
{
    put("a.vlk", "{:A: 1 :B: 1}");
    /* Opening the pipe for writing waits until vlk update has read FILE and turns to NEW. */
    expect_refusal("mkfifo pipe; { vlk set a.vlk B 2; echo '{:A: 2 :B: 1}'; } > pipe &"
                   "vlk update a.vlk pipe",
                   2, "changed after it was read");
    cr_expect_str_eq(contents("a.vlk"), "{:A: 1 :B: 2}");
}

Test(update, matches_elements_by_the_ids_of_the_project)
{
    put(".valkor", "{:Ids: [\"K\"]}");
    expect_update("[\n{:K: 1 :V: 5}, // one\n{:K: 2 :V: 6}, // two\n]",
                  "[{\"K\": 2, \"V\": 5}, {\"K\": 1, \"V\": 6}]",
                  "[\n{:K: 2 :V: 5}, // two\n{:K: 1 :V: 6}, // one\n]");
}

Test(update, updates_a_folder_from_another)
{
    put("data/a.vlk", "[1] // a");
    put("data/deep/b.vlk", "[1] // b");
    put("data/c.vlk", "[1] // c");
    put("new/a.vlk", "[2]");
    put("new/deep/b.json", "[3]");
    expect_output("vlk update data/ new && cat data/a.vlk data/deep/b.vlk data/c.vlk", 0,
                  "changed 2 of 2 files\n[2] // a[3] // b[1] // c");
    put("new/a.json", "[4]");
    expect_refusal("vlk update data new", 2, "either could be meant");
    expect_refusal("vlk update data new/a.vlk", 2, "two folders");
    expect_refusal("vlk update data new/deep", 1, "no file here");
}
