/* Following and writing paths. */
#include "support/documents.h"

DOCUMENT_SUITE(paths);

Test(paths, both_spellings_find_the_same_value)
{
    static const char *const paths[] = {"{}{A}{B}[1]",
                                        "A.B[1]",
                                        "{A}.B[01]",
                                        ".A{B}[1]",
                                        "[0][0][1]",
                                        "{}.A.\"B\"[1]",
                                        "{\"A\"}{\"\\u0042\"}[1]"};
    vlk_value root = load("{:A: {:B: [1, 2]}}");
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        expect_text(outline(vlk_find_path(root, paths[i])), "2");
    cr_expect(vlk_same(at(""), root) && vlk_same(at("{}"), root));
    expect_text(outline(vlk_find_path(at("A"), "B[0]")), "1");
}

Test(paths, a_dot_names_a_key_and_brackets_an_index)
{
    load("{:1: \"key\" :0: [\"index\"] :a.b: 1 :a b: 2}");
    expect_text(outline(at("[0]")), "\"key\"");
    expect_text(outline(at(".0[0]")), "\"index\"");
    cr_expect(vlk_index(at("{a.b}")) == 2 && vlk_index(at("a b")) == 3);
    cr_expect(!vlk_valid(vlk_find_path(at(".0"), ".0")));
}

Test(paths, a_malformed_or_absent_path_finds_nothing)
{
    static const char *const paths[] = {
        "A.",        "A..B",    "A[",           "A[]",
        "A[0",       "A[-1]",   "A[0]B",        "{A",
        "{}{}",      "A]",      "{\"A}",        "{\"\\q\"}",
        "{\"A\"x}",  "B",       "A[1]",         "{}A",
        "A.\"\\t\"", "\"\\t\"", "\"\\u0041A\"", "A[18446744073709551616]",
        NULL};
    vlk_value root = load("{:A: [{:B: 1}] :\"\\tx\": 2}");
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        cr_expect(!vlk_valid(vlk_find_path(root, paths[i])), "%zu", i);
}

Test(paths, the_path_of_any_key_leads_back_to_it)
{
    vlk_value root = load("{:a.b: [0, {:\"\": 1}] :\"q\\\"\\\\\\n\": 2 :\xC3\xA9: 3}");
    expect_text(path_of(root), "{}");
    expect_text(path_of(at("[0][1][0]")), "{}{\"a.b\"}[1]{\"\"}");
    expect_text(path_of(at("[1]")), "{}{\"q\\\"\\\\\\n\"}");
    expect_text(path_of(at("[2]")), "{}{\xC3\xA9}");
    for (int byte = 0; byte < 128; byte++) {
        vlk_value pair = vlk_pair_text(root, (vlk_text){(char[]){(char)byte, 'x'}, 2});
        cr_expect(vlk_same(at(path_of(pair)), pair), "%s", path_of(pair));
    }
}

Test(paths, a_short_buffer_gets_what_fits_and_the_whole_size)
{
    load("{:A: {:B: [[1]]}}");
    vlk_pair(at("A"), "C");
    const char *whole = "{}{A}{B}[0][0]";
    cr_expect(vlk_path(at(whole), NULL, 0) == strlen(whole));
    for (size_t capacity = 0; capacity <= strlen(whole) + 1; capacity++) {
        char text[20] = "???????????????????";
        cr_expect(vlk_path(at(whole), text, capacity) == strlen(whole) && text[capacity] == '?');
        cr_expect(capacity == 0 || (strlen(text) == capacity - 1 && strstr(whole, text) == whole));
    }
}
