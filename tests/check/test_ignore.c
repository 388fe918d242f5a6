/* Switching warnings off, by a list of rules and by a comment. */
#include "report.h"
#include "support/sweep.h"

#define PATH "\"C:\\temp\""

static check_report check_ignoring(const char *text, const char *rule, size_t max_findings)
{
    const char *const rules[] = {"deprecated", rule, NULL};
    return check_with(vlk__text(text),
                      (vlk_check_options){.max_findings = max_findings, .ignore = rules});
}

Test(ignore_list, drops_the_warnings_of_its_rules_only)
{
    const char *text = "{: A: " PATH " :B\u00A0C: [1,000] :Mass: 1 :mass: 2}";
    const char *const rules[] = {"suspicious-key", "windows-path", "invisible-character",
                                 "thousands-separator", "look-alike-key"};
    cr_expect_eq(check_text(text).warnings, 5);
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        check_report report = check_ignoring(text, rules[i], 0);
        cr_expect(report.warnings == 4 && !strstr(report.summary, rules[i]), "%s", report.summary);
    }
}

Test(ignore_list, cannot_drop_an_error)
{
    cr_expect_eq(check_ignoring("{:A: 1 :A: 2}", "duplicate-key", 0).errors, 1);
    expect_findings("{:A: 1 :A: 2} // vlkcheck: ignore duplicate-key", "1:8 duplicate-key");
    cr_expect_eq(check_ignoring("{:A: 1 :A: 2 :A: 3}", "too-many-findings", 1).errors, 2);
}

Test(ignore_list, leaves_the_cap_to_the_other_findings)
{
    const char *text = "[" PATH ", " PATH ", {: A: 1}]";
    expect_text(text, check_ignoring(text, "windows-path", 1).summary, "1:25 suspicious-key");
    expect_text(text, check_ignoring(text, "too-many-findings", 1).summary, "1:5 windows-path");
}

Test(ignore_comment, covers_the_value_that_it_belongs_to)
{
    expect_findings("[\n// vlkcheck: ignore windows-path\n" PATH ",\n" PATH "]",
                    "4:4 windows-path");
    expect_findings("[\n" PATH ", // vlkcheck: ignore windows-path\n" PATH "]", "3:4 windows-path");
    expect_findings("{\r\n: A: 1 /* vlkcheck: ignore suspicious-key */\r\n: B: 2}",
                    "3:1 suspicious-key");
    expect_findings("[\n1, // \u200B vlkcheck: ignore invisible-character\n// \u200B\n2]",
                    "3:4 invisible-character");
}

Test(ignore_comment, covers_all_that_is_inside)
{
    expect_findings("{\n// vlkcheck: ignore windows-path\n:A: [[" PATH "]]\n:B: " PATH "}",
                    "4:8 windows-path");
    expect_findings("{\n:A: [ // vlkcheck: ignore windows-path\n1, " PATH "]\n:B: " PATH "}",
                    "4:8 windows-path");
    expect_findings("// vlkcheck: ignore windows-path\n\n{:A: [" PATH "]}", "");
}

Test(ignore_comment, takes_several_rules_and_no_other)
{
    expect_findings("// vlkcheck: ignore look-alike-key, windows-path (it is a tab)\n" PATH, "");
    expect_findings("// vlkcheck: ignore windows\n// windows-path\n" PATH, "3:4 windows-path");
    expect_findings("[\"vlkcheck: ignore windows-path\",\n" PATH "]", "2:4 windows-path");
}

Test(ignore_comment, still_holds_beside_a_syntax_error)
{
    expect_findings("[\n/ ,\n// vlkcheck: ignore windows-path\n" PATH "]", "2:1 bad-value");
}

static void check_commented(test_heap *heap, void *context)
{
    vlk_log log = {0};
    vlk_check_options options = {.read.allocator = heap_allocator(heap)};
    bool passed = vlk_check(context, strlen(context), &options, &log, NULL);
    cr_assert(passed ? log.warnings == 0 : heap->failures > 0);
}

Test(ignore_comment, survives_every_failed_allocation)
{
    char text[] = "// vlkcheck: ignore windows-path\n[[" PATH "], " PATH "]";
    cr_assert_gt(sweep_allocations(check_commented, text), 2);
}
