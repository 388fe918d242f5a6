/* Going on after a syntax error: one mistake gives one finding. */
#include "base/memory.h"
#include "report.h"

static const char standard_level[] = "// The harbour at dusk.\n"
                                     "{\n"
                                     "  :Name: \"Old Harbour\"\n"
                                     "  :Spawn: [1.0, -0.5, 12]\n"
                                     "  :Crates: [\n"
                                     "    {\n"
                                     "      :Name: \"Crate\"\n"
                                     "      :Mass: 20\n"
                                     "      :Tags: [\"wood\", \"small box\"]\n"
                                     "    },\n"
                                     "    {\n"
                                     "      :Name: \"Barrel\" // it's heavy\n"
                                     "      :Mass: 35\n"
                                     "    },\n"
                                     "  ]\n"
                                     "  :Keeper: {\n"
                                     "    :Name: \"res/people:Ada\"\n"
                                     "    :Route: [[0, 1], [2, 3]]\n"
                                     "  }\n"
                                     "  :Lit: true\n"
                                     "}\n";

static const char varkor_level[] = "[\r\n"
                                   "  {\r\n"
                                   "    :Name: 'Crate'\r\n"
                                   "    :Mass: '20'\r\n"
                                   "    :Tags: ['wood', 'small box']\r\n"
                                   "  },\r\n"
                                   "  {\r\n"
                                   "    :Name: 'Barrel'\r\n"
                                   "    :Mass: '35'\r\n"
                                   "    :Lid: {\r\n"
                                   "      :Name: 'Lid'\r\n"
                                   "    }\r\n"
                                   "  }\r\n"
                                   "]";

/* Returns the number of errors with `removed` bytes at `at` replaced by `added`. */
static size_t expect_no_cascade(const char *level, size_t at, size_t removed, const char *added)
{
    char text[1024];
    snprintf(text, sizeof text, "%.*s%s%s", (int)at, level, added, level + at + removed);
    check_report report = check_text(text);
    cr_expect_leq(report.errors, 1, "%s", report.summary);
    return report.errors;
}

Test(recovery, gives_at_most_one_error_for_any_character_left_out)
{
    size_t errors = 0;
    for (size_t at = 0; standard_level[at]; at++)
        errors += expect_no_cascade(standard_level, at, 1, "");
    for (size_t at = 0; varkor_level[at]; at++)
        errors += expect_no_cascade(varkor_level, at, 1, "");
    cr_expect_gt(errors, 100);
}

Test(recovery, gives_at_most_one_error_for_a_sign_added_to_any_line)
{
    size_t errors = 0;
    for (const char *sign = "{}[],;\"'"; *sign; sign++) {
        char added[2] = {*sign, '\0'};
        for (const char *at = standard_level; (at = strchr(at, '\n')) != NULL; at++)
            errors += expect_no_cascade(standard_level, (size_t)(at - standard_level), 0, added);
        if (*sign == '{' || *sign == '[')
            continue; /* after a last element without a comma, an opener is two faults */
        for (const char *at = varkor_level; (at = strchr(at, '\r')) != NULL; at++)
            errors += expect_no_cascade(varkor_level, (size_t)(at - varkor_level), 0, added);
    }
    cr_expect_gt(errors, 200);
}

Test(recovery, finds_each_of_many_mistakes_once)
{
    expect_findings("{\n"
                    "  :Name: Old Harbour\n"
                    "  :Spawn: [1.0 0.5, .5]\n"
                    "  :Tags: [\"a\", \"b\"\n"
                    "  :Dir: \"a\\z\"\n"
                    "  Speed: 5\n"
                    "  :Say: \"hello\n"
                    "  :Hp: 1,\n"
                    "  :Mp:\n"
                    "  :Hp: 2 # again\n"
                    "}\n",
                    "2:10 unquoted-text, 3:16 missing-comma, 3:21 bad-value, 5:3 wrong-closer, "
                    "5:11 bad-escape, 6:3 foreign-key, 7:9 unclosed-string, 8:9 stray-comma, 9:3 "
                    "missing-value, "
                    "10:3 duplicate-key, 10:10 hash-comment");
}

Test(recovery, blames_the_keys_of_pasted_json_and_not_its_commas)
{
    expect_findings("{\n  \"name\": \"Ada\",\n  \"size\": [1, 2],\n  \"lit\": true\n}",
                    "2:3 foreign-key, 3:3 foreign-key, 4:3 foreign-key");
}

Test(recovery, sees_no_duplicate_in_the_two_sides_of_a_conflict)
{
    expect_findings("{\n<<<<<<< a\n  :Hp: 1\n||||||| b\n  :Hp: 2\n=======\n  :Hp: 3\n>>>>>>> c\n"
                    "  :Mp: x\n}",
                    "2:1 merge-conflict, 9:8 unquoted-text");
}

Test(recovery, is_linear_in_one_enormous_faulty_line, .timeout = 120)
{
    static const char *const units[] = {"a:", "a=",   "a:\"b\"", "x ", ",",
                                        "]",  "\"\"", "\u00A0",  "::"};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        vlk_buffer text = {0};
        bool built = vlk__buffer_append(&text, "{", 1);
        while (built && text.size < 400000)
            built = vlk__buffer_append(&text, units[i], strlen(units[i]));
        cr_assert(built);
        cr_expect_not(check_text(text.data).passed);
        vlk_buffer_free(&text);
    }
}

Test(recovery, does_not_descend_all_the_way_into_values_that_belong_nowhere)
{
    vlk_buffer text = {0};
    for (int i = 0; i < 500; i++)
        cr_assert(vlk__buffer_append(&text, "{\"a\":\n", 6));
    for (int i = 0; i < 499; i++)
        cr_assert(vlk__buffer_append(&text, "}\n", 2));
    cr_assert(vlk__buffer_append(&text, ":B: x}", 6));
    check_report report = check_text(text.data);
    cr_expect_lt(report.errors, 10);
    cr_expect_not_null(strstr(report.summary, "1000:5 unquoted-text"));
    vlk_buffer_free(&text);
}
