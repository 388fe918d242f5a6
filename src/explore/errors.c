/* The Explorer's messages, and a program's own reports about a Value. */
#include "explore/errors.h"

#include "base/message.h"
#include "read/thousands.h"
#include "tree/typed.h"
#include "unicode/suggest.h"

#include <stdarg.h>

enum {
    /* Past this many keys, a suggestion for each of many errors would take quadratic time. */
    MOST_KEYS_OFFERED = 512,
    LONGEST_REPORT = 1024
};

VLK_PRINTF(3, 0)
static void log_at(vlk_explorer at, const vlk_report_options *how, const char *format,
                   va_list arguments)
{
    vlk_finding finding = {0};
    char path[VLK_PATH_ROOM];
    char reason[LONGEST_REPORT] = "";
    if (!at.log || at.log->callback) {
        (void)vsnprintf(reason, sizeof reason, format, arguments);
        finding = vlk__finding_at(vlk__handle(at.doc, at.ref), how->at_key, path);
    }
    finding.code = how->code != VLK_OK ? how->code : VLK_ERROR_CONTENT;
    finding.severity = how->severity;
    finding.rule = how->rule ? how->rule : "content";
    finding.reason = reason;
    finding.hint = how->hint;
    vlk__log(at.log, &finding);
}

void vlk_ex_report(vlk_explorer explorer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (vlk_ex_valid(explorer))
        log_at(explorer, &(vlk_report_options){0}, format, arguments);
    va_end(arguments);
}

void vlk_ex_report_as(vlk_explorer explorer, const vlk_report_options *options, const char *format,
                      ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (vlk_ex_valid(explorer))
        log_at(explorer, options ? options : &(vlk_report_options){0}, format, arguments);
    va_end(arguments);
}

void vlk__ex_form_error(vlk_explorer at, const char *wanted)
{
    vlk_ex_report_as(at, &(vlk_report_options){.code = VLK_ERROR_FORM, .rule = "wrong-form"},
                     "is %s, not %s", vlk__kind_name(vlk__kind_of(at.doc, at.ref)), wanted);
}

static void suggest_key(vlk_explorer pairs, vlk_text key, char hint[VLK_HINT_SIZE])
{
    vlk__suggestion suggestion;
    vlk__suggest_start(&suggestion, key);
    size_t count = vlk__count(pairs.doc, pairs.ref);
    for (size_t i = 0; i < count && i < MOST_KEYS_OFFERED; i++)
        vlk__suggest_offer(&suggestion,
                           vlk__key_of(pairs.doc, vlk__child(pairs.doc, pairs.ref, i)));
    if (suggestion.best.data)
        (void)snprintf(hint, VLK_HINT_SIZE, "did you mean :%s:?",
                       vlk__snippet(suggestion.best).string);
}

void vlk__ex_step_error(vlk_explorer at, vlk__step step)
{
    char hint[VLK_HINT_SIZE] = "";
    vlk_report_options how = {.code = VLK_ERROR_MISSING, .rule = "missing-value", .hint = hint};
    if (step.kind == VLK_STEP_INDEX) {
        vlk_ex_report_as(at, &how, "did not contain Value at [%zu]", step.index);
        return;
    }
    if (!at.log || at.log->callback)
        suggest_key(at, step.key, hint);
    how.rule = "missing-key";
    vlk_ex_report_as(at, &how, "did not contain Pair with key :%s:", vlk__snippet(step.key).string);
}

void vlk__ex_type_error(vlk_explorer at, vlk_type type, vlk_code code)
{
    if (code == VLK_ERROR_FORM) {
        vlk__ex_form_error(at, vlk__type_name(type));
        return;
    }
    /* Programs try Values as numbers, and a log that only counts needs no words. */
    if (at.log && !at.log->callback) {
        at.log->count++;
        return;
    }
    const char *quote = vlk__kind_of(at.doc, at.ref) == VLK_KIND_BARE ? "" : "\"";
    char room[VLK_NUMBER_ROOM];
    vlk_text text = vlk__text_in(at.doc, at.ref, room);
    char hint[VLK_HINT_SIZE] = "";
    vlk__hint_grouped_text(text, hint);
    bool overflows = code == VLK_ERROR_RANGE;
    vlk_report_options how = {.code = code,
                              .rule = overflows ? "out-of-range" : "wrong-type",
                              .hint = type == VLK_BOOL ? "write true, false, 1 or 0" : hint};
    vlk_ex_report_as(at, &how, "is %s%s%s, which %s %s", quote, vlk__snippet(text).string, quote,
                     overflows ? "does not fit" : "is not", vlk__type_name(type));
}

void vlk__ex_count_error(vlk_explorer at, size_t wanted)
{
    size_t count = vlk__count(at.doc, at.ref);
    char hint[VLK_HINT_SIZE] = "";
    vlk__hint_grouped_elements(vlk__handle(at.doc, at.ref), wanted, hint);
    vlk_ex_report_as(
        at, &(vlk_report_options){.code = VLK_ERROR_RANGE, .rule = "wrong-count", .hint = hint},
        "has %zu element%s, not %zu", count, count == 1 ? "" : "s", wanted);
}

void vlk__ex_memory_error(vlk_explorer at)
{
    vlk_ex_report_as(at, &(vlk_report_options){.code = VLK_ERROR_MEMORY, .rule = "out-of-memory"},
                     "could not be turned into text: out of memory");
}

void vlk__ex_argument_error(vlk_explorer at, const char *what, vlk_text given)
{
    vlk_ex_report_as(at, &(vlk_report_options){.code = VLK_ERROR_ARGUMENT, .rule = "bad-argument"},
                     "the program gave an invalid %s%s%s", what, given.size > 0 ? ": " : "",
                     vlk__snippet(given).string);
}
