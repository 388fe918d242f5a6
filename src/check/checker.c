/* Reporting for the passes of vlk_check, and the lines that have syntax errors. */
#include "check/checker.h"

#include "base/memory.h"
#include "read/read.h"
#include "tree/node.h"

#include <stdarg.h>

static uint32_t item_start(const vlk_doc *doc, uint32_t container, size_t index)
{
    uint32_t child = vlk__parsed_child(doc, container, index);
    bool is_keyed = vlk__parsed_kind(doc, container) == VLK_KIND_PAIRS;
    return (is_keyed ? vlk__key_span(doc, child) : vlk__value_span(doc, child)).start;
}

/* How many of the container's items start at or before `offset`. */
static size_t items_started_by(const vlk_doc *doc, uint32_t container, size_t offset)
{
    size_t low = 0;
    for (size_t high = vlk__parsed_count(doc, container); low < high;) {
        size_t middle = low + (high - low) / 2;
        if (item_start(doc, container, middle) <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The innermost Value whose key, text or comment holds `offset`. */
static uint32_t node_at_offset(const vlk_doc *doc, size_t offset)
{
    for (uint32_t node = doc->parsed_root;;) {
        vlk__span span = vlk__value_span(doc, node);
        if (vlk__is_scalar(vlk__parsed_kind(doc, node)) || offset <= span.start ||
            offset >= span.end)
            return node;
        size_t started = items_started_by(doc, node, offset);
        uint32_t last = started > 0 ? vlk__parsed_child(doc, node, started - 1) : 0;
        size_t end = last ? vlk__value_span(doc, last).end : span.start;
        if (offset < end) {
            node = last;
            continue;
        }
        if (vlk__position_at(doc, end).line == vlk__position_at(doc, offset).line)
            return last ? last : node;
        return started < vlk__parsed_count(doc, node) ? vlk__parsed_child(doc, node, started)
                                                      : node;
    }
}

static bool is_ignored_by_comment(vlk__checker *checker, const char *rule, size_t offset)
{
    vlk__ignore_comments *known = &checker->ignore_comments;
    if (!vlk__text_ignores(known, checker->text, rule))
        return false;
    /* Amid syntax errors, there is no telling which Value a comment belongs to. */
    return checker->has_syntax_errors ||
           vlk__value_ignores(
               known, vlk__handle(checker->doc, node_at_offset(checker->doc, offset)), rule);
}

void vlk__checker_report(vlk__checker *checker, const vlk__rule *rule, size_t offset,
                         const char *hint, const char *format, ...)
{
    if (!vlk__checker_wants(checker, rule) || (rule->severity == VLK_SEVERITY_WARNING &&
                                               is_ignored_by_comment(checker, rule->name, offset)))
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
