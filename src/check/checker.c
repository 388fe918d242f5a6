/* Reporting for the passes of vlk_check, and the lines that have syntax errors. */
#include "check/checker.h"

#include "base/memory.h"
#include "read/read.h"
#include "tree/parsed.h"

#include <stdarg.h>

void vlk__checker_report(vlk__checker *checker, const vlk__rule *rule, size_t offset,
                         const char *hint, const char *format, ...)
{
    if (!vlk__checker_wants(checker, rule))
        return;
    char reason[VLK_REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    vlk_finding finding = {.code = rule->code,
                           .severity = rule->severity,
                           .rule = rule->name,
                           .position = vlk__position_at(checker->doc, offset),
                           .reason = reason,
                           .hint = hint};
    vlk__findings_add(&checker->findings, rule->pass, &finding, offset);
}

void vlk__checker_mark_faulty_line(vlk__checker *checker, uint32_t line)
{
    const uint32_t *lines = (const void *)checker->faulty_lines.data;
    size_t count = checker->faulty_lines.size / sizeof line;
    if (count > 0 && lines[count - 1] >= line)
        return;
    if (!vlk__buffer_append(&checker->faulty_lines, &line, sizeof line))
        checker->findings.out_of_memory = true;
}

bool vlk__checker_line_is_faulty(const vlk__checker *checker, size_t offset)
{
    const uint32_t *lines = (const void *)checker->faulty_lines.data;
    size_t high = checker->faulty_lines.size / sizeof *lines;
    if (high == 0)
        return false;
    uint32_t line = vlk__position_at(checker->doc, offset).line;
    size_t low = 0;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (lines[middle] <= line)
            low = middle;
        else
            high = middle;
    }
    return lines[low] == line;
}
