/* Prints findings and errors for people. */
#include "tools/report/text_report.h"

#include "base/message.h"
#include "base/text.h"

#include <stdarg.h>
#include <string.h>

enum {
    EXCERPT_SIZE = 1024,
    SENTENCE_SIZE = 2048
};

tool_status status_of(vlk_code code)
{
    switch (code) {
    case VLK_OK:
        return STATUS_OK;
    case VLK_ERROR_TOO_LARGE:
    case VLK_ERROR_MEMORY:
    case VLK_ERROR_IO:
    case VLK_ERROR_CHANGED:
    case VLK_ERROR_ARGUMENT:
        return STATUS_TROUBLE;
    case VLK_ERROR_SYNTAX:
    case VLK_ERROR_ENCODING:
    case VLK_ERROR_DUPLICATE_KEY:
    case VLK_ERROR_TOO_DEEP:
    case VLK_ERROR_FORM:
    case VLK_ERROR_MISSING:
    case VLK_ERROR_TYPE:
    case VLK_ERROR_RANGE:
    case VLK_ERROR_STYLE:
    case VLK_ERROR_CONTENT:
    case VLK_ERROR_DAMAGED:
    case VLK_ERROR_VERSION:
    case VLK_ERROR_CONFLICT:
        break;
    }
    return STATUS_FAULT;
}

static void print_place(tool_printer *printer, const vlk_finding *finding)
{
    print_colour(printer, COLOUR_BOLD);
    print_escaped(printer, vlk__text(finding->file));
    if (finding->position.line > 0)
        print_format(printer, ":%lu:%lu", (unsigned long)finding->position.line,
                     (unsigned long)finding->position.column);
    print_string(printer, ": ");
}

/* The severity, the path and the reason, joined as the library joins them. A warning also gets
 * the name that switches it off. */
static void print_sentence(tool_printer *printer, const vlk_finding *finding)
{
    char sentence[SENTENCE_SIZE];
    vlk_finding bare = {
        .severity = finding->severity, .path = finding->path, .reason = finding->reason};
    vlk__compose(sentence, sizeof sentence, &bare);
    size_t label_size = strcspn(sentence, " ");
    print_colour(printer, finding->severity == VLK_SEVERITY_WARNING ? COLOUR_YELLOW : COLOUR_RED);
    print_bytes(printer, (vlk_text){sentence, label_size});
    print_colour(printer, COLOUR_NONE);
    print_string(printer, sentence + label_size);
    if (finding->severity == VLK_SEVERITY_WARNING)
        print_format(printer, " [%s]", finding->rule);
    print_string(printer, "\n");
}

static void print_excerpt(tool_printer *printer, vlk_text source, size_t offset)
{
    if (!source.data || offset > source.size)
        return;
    char excerpt[EXCERPT_SIZE];
    vlk_excerpt(source.data, source.size, offset, excerpt, sizeof excerpt);
    const char *caret = strrchr(excerpt, '^');
    if (!caret)
        return;
    print_bytes(printer, vlk__text_between(excerpt, caret));
    print_colour(printer, COLOUR_GREEN);
    print_string(printer, "^");
    print_colour(printer, COLOUR_NONE);
    print_string(printer, caret + 1);
}

void report_finding(tool_printer *printer, const vlk_finding *finding, vlk_text source)
{
    print_place(printer, finding);
    print_sentence(printer, finding);
    if (finding->position.line > 0)
        print_excerpt(printer, source, finding->position.offset);
    if (finding->hint && finding->hint[0]) {
        print_colour(printer, COLOUR_CYAN);
        print_string(printer, "hint:");
        print_colour(printer, COLOUR_NONE);
        print_format(printer, " %s\n", finding->hint);
    }
}

static void print_logged(void *context, const vlk_finding *finding)
{
    const report_target *to = context;
    report_finding(to->printer, finding, to->source);
}

vlk_log report_log(report_target *reporter)
{
    return (vlk_log){.callback = print_logged, .context = reporter};
}

typedef struct error_search {
    report_target to;
    const vlk_error *error;
    bool found;
} error_search;

/* A finding that --style varkor would fix cannot be why converting to that style failed, even if
 * it has the same position. */
static bool is_fixed_by_converting(const vlk_finding *finding)
{
    return finding->code == VLK_ERROR_STYLE && finding->hint &&
           strstr(finding->hint, "--style varkor");
}

static void print_if_same(void *context, const vlk_finding *finding)
{
    error_search *search = context;
    if (!search->found && finding->severity == VLK_SEVERITY_ERROR &&
        finding->code == search->error->code && finding->position.offset == search->error->offset &&
        !is_fixed_by_converting(finding)) {
        search->found = true;
        print_logged(&search->to, finding);
    }
}

/* A vlk_error has its reason and hint joined in one line. To print them apart, this has the checker
 * find the same error again. */
static bool print_as_finding(tool_printer *printer, const vlk_error *error, const char *name,
                             vlk_text source)
{
    error_search search = {{printer, source}, error, false};
    vlk_log log = {.callback = print_if_same, .context = &search};
    vlk_check_options options = {.read.name = name};
    if (error->code == VLK_ERROR_STYLE)
        options.dialect = VLK_STYLE_VARKOR;
    vlk_check(source.data, source.size, &options, &log, NULL);
    return search.found;
}

void report_plain_error(tool_output *output, const vlk_error *error, vlk_text source)
{
    output_raise(output, status_of(error->code));
    print_format(&output->err, "%s\n", error->message);
    if (error->line > 0)
        print_excerpt(&output->err, source, error->offset);
}

void report_error(tool_output *output, const vlk_error *error, const char *name, vlk_text source)
{
    if (error->line > 0 && source.data && print_as_finding(&output->err, error, name, source))
        output_raise(output, status_of(error->code));
    else
        report_plain_error(output, error, source);
}

void report_trouble(tool_output *output, const char *name, const char *format, ...)
{
    char reason[VLK_REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    report_finding(&output->err, &(vlk_finding){.file = name, .reason = reason}, (vlk_text){0});
    output_raise(output, STATUS_TROUBLE);
}
