#include "shell.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "support/random.h"

TOOL_SUITE(diff);

Test(diff, a_formatted_file_gives_nothing)
{
    put("a.vlk", TIDY);
    expect_output("vlkfmt --diff a.vlk", 0, "");
}

Test(diff, far_changes_get_hunks_of_their_own_with_three_lines_of_context)
{
    put("a.vlk", "[\n1,\n  2,\n  3,\n  4,\n  5,\n  6,\n  7,\n  8,\n  9, 10,\n]");
    expect_output("vlkfmt --check --diff ./a.vlk", 1,
                  "--- a/a.vlk\n+++ b/a.vlk\n"
                  "@@ -1,5 +1,5 @@\n [\n-1,\n+  1,\n   2,\n   3,\n   4,\n"
                  "@@ -7,5 +7,6 @@\n   6,\n   7,\n   8,\n-  9, 10,\n+  9,\n+  10,\n ]\n"
                  "\\ No newline at end of file\n");
}

Test(diff, lookalike_lines_do_not_lead_it_astray)
{
    expect_output("awk 'BEGIN { print \"[\\n  {:A: 0},\";"
                  " while (n++ < 500) print \"  {\\n    :A: \" n \"\\n  },\"; print \"]\" }' |"
                  "vlkfmt --diff | grep '^[-+] '",
                  0, "-  {:A: 0},\n+  {\n+    :A: 0\n+  },\n");
}

typedef struct document {
    test_random random;
    vlk_buffer text;
    const char *line_end;
    bool comments;
} document;

static void add(document *made, const char *text)
{
    bool stored = true;
    for (; *text; text++)
        stored = stored && (*text == '\n' ? vlk__buffer_append(&made->text, made->line_end,
                                                               strlen(made->line_end))
                                          : vlk__buffer_append(&made->text, text, 1));
    cr_assert(stored);
}

/* Mostly formatted, so that changed and unchanged stretches of every length occur. */
static void make_document(document *made)
{
    static const char *const lines[] = {
        "1,\n",       "\n\n",   "  [1,2,3,4,5,6],\n", "  [1,\n2],\n",     "  'a\n\nb', 2,\n",
        "{:A: 1},\n", "  \t\n", "  1 /* a\n */,\n",   "{:A: // c\n 1},\n"};
    size_t kinds = VLK_COUNT_OF(lines) - (made->comments ? 0 : 2);
    add(made, random_chance(&made->random, 20) ? "\xEF\xBB\xBF[\n" : "[\n");
    for (size_t count = random_below(&made->random, 40); count > 0; count--)
        add(made, random_chance(&made->random, 80) ? "  1,\n"
                                                   : lines[random_below(&made->random, kinds)]);
    add(made, random_chance(&made->random, 50) ? "]\n" : "]");
}

static void expect_diffs_to_apply(const char *flags, uint64_t seed)
{
    static const char *const names[] = {"plain", "two words", "sub/港", "q\"\\\t\n"};
    document made = {.random = {seed}, .comments = !strstr(flags, "varkor")};
    for (size_t i = 0; i < 40; i++) {
        made.line_end = random_chance(&made.random, 30) ? "\r\n" : "\n";
        make_document(&made);
        char path[64];
        snprintf(path, sizeof path, "old/%s%zu.vlk", names[i % VLK_COUNT_OF(names)], i);
        put(path, made.text.data);
        vlk_buffer_free(&made.text);
    }
    char command[1024];
    snprintf(command, sizeof command,
             "set -e; for copy in new patched applied; do cp -R old $copy; done; vlkfmt -w %s new;"
             "(cd old; vlkfmt --diff %s . > ../changes || test $? = 1);"
             "(cd patched; patch -s -p1 -F0 < ../changes);"
             "(cd applied; git -c core.autocrlf=false apply --whitespace=nowarn ../changes);"
             "diff -r new patched; diff -r new applied; ! diff -r new old > /dev/null",
             flags, flags);
    expect_output(command, 0, "");
}

Test(diff, patch_and_git_apply_reproduce_the_formatted_text)
{
    expect_diffs_to_apply("", 1);
}

Test(diff, it_applies_when_line_endings_change)
{
    expect_diffs_to_apply("--eol crlf --style standard", 2);
}

Test(diff, it_applies_when_spellings_and_the_last_newline_change)
{
    expect_diffs_to_apply("--eol lf --style varkor", 3);
}
