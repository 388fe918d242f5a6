/* Patterns, colours, defaults and lists of unique elements. */
#include "schema/pattern.h"
#include "support/random.h"
#include "validation.h"

#include <regex.h>
#include <stdlib.h>

/* -1 for a faulty pattern. */
static int match(const char *source, const char *text)
{
    vlk__schema_arena arena = {0};
    const char *fault = NULL;
    const vlk__pattern *pattern =
        vlk__pattern_compile(&arena, (vlk_text){source, strlen(source)}, &fault);
    int result = pattern ? vlk__pattern_matches(pattern, (vlk_text){text, strlen(text)}) : -1;
    cr_expect_eq(fault != NULL, pattern == NULL);
    vlk__schema_arena_free(&arena);
    return result;
}

Test(patterns, the_whole_text_must_match_by_code_points)
{
    cr_expect_eq(match("[a-z]+", "abc"), 1);
    cr_expect_eq(match("[a-z]+", "abc1"), 0);
    cr_expect_eq(match("^\\w{2}-\\d+\\.\\S$", "a_-12.😀"), 1);
    cr_expect_eq(match("[а-я]{3}.", "мечé"), 1);
    cr_expect_eq(match("[^\\s/-]*", "a-b"), 0);
    cr_expect_eq(match("(?:a|)", ""), 1);
}

Test(patterns, what_other_engines_read_differently_is_refused)
{
    static const char *const faulty[] = {"(",
                                         ")",
                                         "[",
                                         "[]",
                                         "[z-a]",
                                         "*.png",
                                         "a*?",
                                         "a{2,1}",
                                         "a{",
                                         "(a)\\1",
                                         "(?=a)",
                                         "\\b",
                                         "[[:alpha:]]",
                                         "a\\",
                                         "a{99999999999}",
                                         "(a{99}){99}",
                                         "(((((((((a)))))))))"};
    for (size_t i = 0; i < sizeof faulty / sizeof *faulty; i++)
        cr_expect_eq(match(faulty[i], ""), -1, "%s", faulty[i]);
}

Test(patterns, nested_repeats_do_not_backtrack, .timeout = 20)
{
    char *text = calloc(100001, 1);
    cr_assert(text);
    cr_expect_eq(match("((a*)*|(a|aa)+)*b", memset(text, 'a', 100000)), 0);
    free(text);
}

static void add_random_pattern(vlk_buffer *text, test_random *random, unsigned depth)
{
    static const char *const atoms[] = {"a", "b", ".", "[ab]", "[^a]"};
    static const char *const repeats[] = {"", "", "*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}"};
    for (size_t left = 1 + random_below(random, 3); left > 0; left--) {
        if (depth > 0 && random_below(random, 3) == 0) {
            add_text(text, "(");
            add_random_pattern(text, random, depth - 1);
            add_text(text, ")");
        } else {
            add_text(text, "%s", atoms[random_below(random, 5)]);
        }
        add_text(text, "%s%s", repeats[random_below(random, 9)],
                 left > 1 && random_below(random, 3) == 0 ? "|" : "");
    }
}

Test(patterns, they_agree_with_the_c_library)
{
    test_random random = {3};
    for (int round = 0; round < 300; round++) {
        vlk_buffer source = {0};
        add_text(&source, "^(");
        add_random_pattern(&source, &random, 2);
        add_text(&source, ")$");
        regex_t peer;
        cr_assert_eq(regcomp(&peer, source.data, REG_EXTENDED | REG_NOSUB), 0);
        for (int i = 0; i < 12; i++) {
            char text[8] = "";
            for (size_t size = random_below(&random, 7); size > 0; size--)
                text[size - 1] = (char)('a' + random_below(&random, 3));
            if (match(source.data, text) != (regexec(&peer, text, 0, NULL, 0) == 0))
                cr_assert_fail("%s on \"%s\"", source.data, text);
        }
        regfree(&peer);
        vlk_buffer_free(&source);
    }
}

Test(patterns, they_hold_for_strings_ids_and_keys)
{
    expect_messages(ROOT("{:$pattern: '[a-z]+'}"), "'A'",
                    "d:1:1: error: {} is \"A\", but must be a string that matches [a-z]+ (write a "
                    "string that matches [a-z]+)");
    expect_findings(TYPED("{:$keys: 'Id' :$other: 'Id'}", ":Id: {:$type: 'id(A)' :$pattern: 'a.'}"),
                    "{:ab: 'ac' :x: 'y'}", "1:12 wrong-pattern, 1:16 wrong-pattern");
    expect_refused(ROOT("{:$type: 'int' :$pattern: 'a'}"), "1:20 bad-schema", "cannot take");
    expect_refused(ROOT("{:$pattern: '('}"), "1:32 bad-schema", "add the )");
}

Test(colors, each_form_takes_its_own_spelling)
{
    expect_findings(ROOT("'color[]'"), "['#abc', '#AABBCC80', [0, 0.5, 1], [0, 0, 0, 1]]", "");
    expect_findings(ROOT("'color[]'"), "['#abcde', [0, 1], [0, 0, 2]]",
                    "1:2 wrong-pattern, 1:12 wrong-count, 1:27 out-of-range");
    expect_findings(ROOT("['color(uint8)', 'color(hex)']"), "[[255, 0, 256], [0, 0, 0]]",
                    "1:11 out-of-range, 1:17 wrong-type");
}

Test(colors, a_type_of_the_schema_keeps_that_name)
{
    expect_findings(TYPED("'color'", ":color: 'enum(red)'"), "'red'", "");
}

Test(defaults, one_must_fit_its_type)
{
    expect_findings(ROOT("{:A?: {:$type: 'file' :$default: 'absent.png'}}"), "{}", "");
    expect_refused(ROOT("{:$items: 'int(1..)' :$default: [1, 0]}"), "1:56 bad-schema",
                   "at least 1");
}

Test(unique, elements_compare_by_what_they_mean)
{
    expect_findings(ROOT("{:$type: 'float[]' :$unique: true}"), "[1, 2, 1.0, '2']",
                    "1:8 duplicate-element, 1:13 duplicate-element");
    expect_findings(ROOT("{:$type: 'float[2]' :$unique: true}"), "[1.5, 1.50]",
                    "1:7 duplicate-element");
    expect_findings(ROOT("{:$items: {:V: 'string' :W?: 'int'} :$unique: true}"),
                    "[{:V: '1.1'}, {:V: '1.10' :W: 1}, {:V: '1.10'}, {:W: 0x1 :V: '1.10'}]",
                    "1:49 duplicate-element");
    expect_findings(ROOT("{:$items: {:$items: 'any' :$unique: true} :$unique: true}"),
                    "[[1, 2], [2, 1], [null, 'null']]", "");
    expect_refused(ROOT("{:$type: 'int' :$unique: true}"), "1:20 bad-schema", "not a list");
}
