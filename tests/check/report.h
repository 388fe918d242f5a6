/* Runs vlk_check, and keeps what it logs as text that a test can compare. */
#ifndef VLK_CHECK_REPORT_H
#define VLK_CHECK_REPORT_H

#include "base/message.h"
#include "base/text.h"

#include <criterion/criterion.h>

typedef struct check_report {
    bool passed;
    size_t errors;
    size_t warnings;
    char summary[512];   /* "2:3 duplicate-key, 4:1 windows-path" */
    char messages[2048]; /* one to a line */
} check_report;

static inline void report_append(char *out, size_t capacity, const char *joint, const char *text)
{
    size_t used = strlen(out);
    snprintf(out + used, capacity - used, "%s%s", used > 0 ? joint : "", text);
}

static inline void report_finding(void *context, const vlk_finding *finding)
{
    check_report *report = context;
    char entry[80];
    snprintf(entry, sizeof entry, "%u:%u %s", (unsigned)finding->position.line,
             (unsigned)finding->position.column, finding->rule);
    report_append(report->summary, sizeof report->summary, ", ", entry);
    report_append(report->messages, sizeof report->messages, "\n", finding->message);
}

static inline check_report check_with(vlk_text text, vlk_check_options options)
{
    check_report report = {0};
    vlk_log log = {.callback = report_finding, .context = &report};
    options.read.name = "f";
    report.passed = vlk_check(text.data, text.size, &options, &log, NULL);
    report.errors = log.count;
    report.warnings = log.warnings;
    cr_expect_eq(report.passed, log.count == 0);
    return report;
}

static inline check_report check_text(const char *text)
{
    return check_with(vlk__text(text), (vlk_check_options){0});
}

static inline void expect_text(const char *input, const char *actual, const char *expected)
{
    cr_expect(strcmp(actual, expected) == 0, "%s\n     got: %s\nexpected: %s", input, actual,
              expected);
}

static inline void expect_findings(const char *text, const char *summary)
{
    check_report report = check_text(text);
    expect_text(text, report.summary, summary);
}

static inline void expect_messages(const char *text, const char *messages)
{
    check_report report = check_text(text);
    expect_text(text, report.messages, messages);
}

#endif
