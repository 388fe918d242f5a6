/* What vlkcheck would report, as Diagnostics. */
#include "base/text.h"
#include "token/tokenizer.h"
#include "tools/lsp/features.h"

enum {
    DIAGNOSTIC_ERROR = 1,
    DIAGNOSTIC_WARNING = 2
};

/* A finding has only a start. What is underlined is the token there, up to the end of its line. */
static size_t end_of_underline(vlk_text text, size_t start)
{
    vlk__lexeme token = vlk__lex(text.data + start, text.data + text.size);
    const char *end = token.start;
    while (end < token.end && *end != '\r' && *end != '\n')
        end++;
    return (size_t)(end - text.data);
}

static void add_diagnostic(feature_request *request, size_t start, vlk_severity severity,
                           const char *rule, tool_printer *message)
{
    vlk_value entry = vlk_push(request->result);
    cursor_put_range(&request->cursor, start, end_of_underline(request->text, start),
                     vlk_pair(entry, "range"));
    vlk_set_int(vlk_pair(entry, "severity"),
                severity == VLK_SEVERITY_ERROR ? DIAGNOSTIC_ERROR : DIAGNOSTIC_WARNING);
    vlk_set_string(vlk_pair(entry, "code"), rule);
    vlk_set_string(vlk_pair(entry, "source"), "valkor");
    vlk_set_text(vlk_pair(entry, "message"), text_of(&message->text));
    vlk_buffer_free(&message->text);
}

static void add_finding(void *context, const vlk_finding *finding)
{
    tool_printer message = {0};
    print_format(&message, "%s%s%s", finding->path, finding->path[0] ? " " : "", finding->reason);
    if (finding->hint[0])
        print_format(&message, " (%s)", finding->hint);
    add_diagnostic(context, finding->position.line ? finding->position.offset : 0,
                   finding->severity, finding->rule, &message);
}

static void add_config_error(feature_request *request, vlk_text error)
{
    tool_printer message = {0};
    print_string(&message, "this file is not fully checked, because of ");
    print_escaped(&message, error);
    add_diagnostic(request, 0, VLK_SEVERITY_WARNING, "project", &message);
}

bool provide_diagnostics(feature_request *request)
{
    const document_config *config = request->config;
    start_array(request->result);
    if (config_error(config).size > 0)
        add_config_error(request, config_error(config));

    vlk_log log = {.callback = add_finding, .context = request};
    vlk_check_options options = {.read.name = config->real_path,
                                 .dialect = config->project->dialect,
                                 .ignore = config->project->ignored.items};
    vlk_doc *doc = NULL;
    vlk_check(request->text.data, request->text.size, &options, &log, &doc);
    if (doc && config->is_schema)
        vlk_schema_free(vlk_schema_compile(doc, NULL, &log));
    if (doc && config->schema)
        vlk_validate(vlk_root(doc), config->schema,
                     &(vlk_validate_options){.ignore = options.ignore}, &log);
    vlk_doc_free(doc);
    return true;
}
