/* A number such as 1,000, wherever it shows. */
#include "report.h"

static void expect_hint(const char *text, const char *summary, const char *number)
{
    check_report report = check_text(text);
    expect_text(text, report.summary, summary);
    char hint[80];
    snprintf(hint, sizeof hint, "thousands separator; write %s", number);
    cr_expect(strstr(report.messages, hint), "%s", report.messages);
}

Test(thousands, are_named_in_a_syntax_error)
{
    expect_hint("{:Gold: 1,000}", "1:10 stray-comma", "1000)");
    expect_hint("{\n  :Gold: -12,345,678.5\n  :Hp: 3\n}", "2:13 stray-comma", "-12345678.5)");
    expect_hint("250,000", "1:4 after-root", "250000)");
    cr_expect_null(strstr(check_text("{:A: 1,50}").messages, "thousands"));
    cr_expect_null(strstr(check_text("{:A: 0.1,500}").messages, "thousands"));
}

Test(thousands, draw_a_warning_in_a_list)
{
    expect_hint("[1,000]", "1:2 thousands-separator", "1000,");
    expect_hint("{:Prices: [500, 1,500, 20]}", "1:17 thousands-separator", "1500,");
    expect_findings("[\n  1,000,000,\n  [2,050],\n  3,000\n]",
                    "2:3 thousands-separator, 3:4 thousands-separator, 4:3 thousands-separator");
}

Test(thousands, are_not_seen_in_lists_that_are_only_tight)
{
    expect_findings("[[255,128,100], [1,500], [0,1,2, 10,101,102], [255,128,100, 200,100,100]]",
                    "");
    expect_findings("[100,002,010,\n000,001,100]", "");
    expect_findings("[1,100,\n2,200]", "");
    expect_findings("[\"1,000\", 1, 000, 1.5,000e1] // 1,000", "");
}

Test(thousands, are_named_when_a_program_reads_them)
{
    const char text[] = "[[1,500, 2], '1,500', [255,128,100, 7]]";
    vlk_doc *doc = vlk_read(text, sizeof text - 1, NULL, NULL);
    check_report report = {0};
    vlk_log log = {.callback = report_finding, .context = &report};
    vlk_explorer root = vlk_explore(doc, &log);
    int32_t numbers[3];
    cr_expect_not(vlk_ex_array(vlk_ex_at(root, 0), VLK_INT32, numbers, 2));
    cr_expect(strstr(report.messages, "write 1500"), "%s", report.messages);
    report.messages[0] = '\0';
    cr_expect_eq(vlk_ex_int(vlk_ex_at(root, 1), 7), 7);
    cr_expect(strstr(report.messages, "write 1500"), "%s", report.messages);
    report.messages[0] = '\0';
    cr_expect_not(vlk_ex_array(vlk_ex_at(root, 2), VLK_INT32, numbers, 3));
    cr_expect_null(strstr(report.messages, "thousands"));
    vlk_doc_free(doc);
}
