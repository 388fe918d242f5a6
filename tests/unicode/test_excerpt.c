/* Drawing a line with a caret under it. */
#include "base/compiler.h"
#include "base/message.h"
#include "support/random.h"
#include "unicode/character.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static void expect_excerpt(const char *text, size_t offset, const char *line, int column)
{
    char expected[1024];
    char drawn[1024];
    snprintf(expected, sizeof expected, "%s\n%*s^\n", line, column, "");
    cr_expect_eq(vlk_excerpt(text, strlen(text), offset, drawn, sizeof drawn), strlen(expected));
    cr_expect_str_eq(drawn, expected);
}

Test(excerpt, draws_only_the_line_at_fault)
{
    expect_excerpt("{\n  :A: x\n}\n", 8, "  :A: x", 6);
    expect_excerpt("{\r\n  :A: x\r\n}", 9, "  :A: x", 6);
}

Test(excerpt, counts_display_width)
{
    expect_excerpt("\t:A:\tx", 5, "    :A:    x", 11);
    expect_excerpt("港😀x", 7, "港😀x", 4);
    expect_excerpt("e\u0301x", 3, "e\u0301x", 1);
    expect_excerpt("a港", 3, "a港", 1);
}

Test(excerpt, leaves_out_the_byte_order_mark)
{
    expect_excerpt("\uFEFF[x]", 4, "[x]", 1);
    expect_excerpt("\uFEFF[x]", 0, "[x]", 0);
}

Test(excerpt, spells_what_cannot_be_printed_or_seen)
{
    expect_excerpt("\x1B[2J\xFF\rx", 6, "\\x1B[2J\\xFF\\rx", 13);
    expect_excerpt("a\xE2\x80\x8F"
                   "b\u200Bx\u00A0",
                   8, "a\\u200Fb\\u200Bx\\u00A0", 14);
    expect_excerpt("\xE6\xB8x", 1, "\\xE6\\xB8x", 4);
}

Test(excerpt, points_past_the_end_of_a_line_or_the_text)
{
    expect_excerpt("ab\r\n", 2, "ab", 2);
    expect_excerpt("ab\r\n", 3, "ab", 2);
    expect_excerpt("ab\n", 3, "", 0);
    expect_excerpt("ab", SIZE_MAX, "ab", 2);
    cr_expect_eq(vlk_excerpt(NULL, 0, 0, NULL, 0), 3);
}

Test(excerpt, acts_like_snprintf)
{
    char out[4];
    cr_expect_eq(vlk_excerpt("abcdef", 6, 1, out, sizeof out), 10);
    cr_expect_str_eq(out, "abc");
}

Test(excerpt, cuts_an_enormous_line_around_the_caret, .timeout = 60)
{
    size_t size = 50000000;
    char *text = malloc(size);
    cr_assert_not_null(text);
    memset(text, 'a', size);
    text[size / 2] = 'X';
    char out[1024];
    for (size_t i = 0; i < 2000; i++)
        vlk_excerpt(text, size, size / 2, out, sizeof out);
    const char *second = strchr(out, '\n') + 1;
    cr_expect_eq(strchr(second, '^') - second, strchr(out, 'X') - out);
    cr_expect(strncmp(out, "...a", 4) == 0 && strncmp(second - 5, "a...", 4) == 0);
    free(text);
}

Test(excerpt, is_always_two_printable_lines_within_1024_bytes)
{
    static const char *const parts[] = {"a",    "\t",   "\u0301", "港",     "\U000E0041",
                                        "\xFF", "\x80", "\x1B",   "\u200D", "\r"};
    test_random random = {1};
    for (int round = 0; round < 1000; round++) {
        char text[2048];
        vlk__sink sink = vlk__sink_start(text, sizeof text);
        size_t usual = random_below(&random, VLK_COUNT_OF(parts));
        for (size_t count = random_below(&random, 500); count > 0; count--) {
            size_t pick =
                random_chance(&random, 5) ? random_below(&random, VLK_COUNT_OF(parts)) : usual;
            vlk__sink_put(&sink, parts[pick], strlen(parts[pick]));
        }
        char out[1024];
        vlk_text drawn = {
            out, vlk_excerpt(text, sink.size, random_below(&random, sink.size), out, sizeof out)};
        cr_assert_lt(drawn.size, sizeof out);
        size_t unprintable = 0;
        for (size_t at = 0; at < drawn.size; at += vlk__character_at(drawn, at).size)
            unprintable += vlk__is_unprintable(vlk__character_at(drawn, at).code_point);
        cr_assert_eq(unprintable, 2);
    }
}
