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

static void put_message(feature_request *request, size_t start, vlk_severity severity,
                        const char *rule, tool_printer *message, vlk_value entry)
{
    cursor_put_range(&request->cursor, start, end_of_underline(request->text, start),
                     vlk_pair(entry, "range"));
    vlk_set_int(vlk_pair(entry, "severity"),
                severity == VLK_SEVERITY_ERROR ? DIAGNOSTIC_ERROR : DIAGNOSTIC_WARNING);
    vlk_set_string(vlk_pair(entry, "code"), rule);
    vlk_set_string(vlk_pair(entry, "source"), "valkor");
    vlk_set_text(vlk_pair(entry, "message"), text_of(&message->text));
    vlk_buffer_free(&message->text);
}

bool is_about_document(const feature_request *request, const vlk_finding *finding)
{
    return !request->config->is_schema || strcmp(finding->file, request->config->real_path) == 0;
}

void put_diagnostic(feature_request *request, const vlk_finding *finding, vlk_value entry)
{
    tool_printer message = {0};
    bool is_own = is_about_document(request, finding);
    if (is_own)
        print_format(&message, "%s%s%s", finding->path, finding->path[0] ? " " : "",
                     finding->reason);
    else
        print_string(&message, finding->message);
    if (is_own && finding->hint[0])
        print_format(&message, " (%s)", finding->hint);
    put_message(request, is_own && finding->position.line ? finding->position.offset : 0,
                finding->severity, finding->rule, &message, entry);
}

static void add_finding(void *context, const vlk_finding *finding)
{
    feature_request *request = context;
    put_diagnostic(request, finding, vlk_push(request->result));
}

static void add_config_error(feature_request *request, vlk_text error)
{
    tool_printer message = {0};
    print_string(&message, "this file is not fully checked, because of ");
    print_escaped(&message, error);
    put_message(request, 0, VLK_SEVERITY_WARNING, "project", &message, vlk_push(request->result));
}

void check_text(const feature_request *request, vlk_text text, vlk_log *log)
{
    const document_config *config = request->config;
    vlk_check_options options = {.read.name = config->real_path,
                                 .dialect = config->project->dialect,
                                 .ignore = config->project->ignored.items};
    vlk__compile_hooks hooks = {
        .read = schemas_read_import, .ignore = options.ignore, .is_imported = config->is_imported};
    vlk_validate_options how = {.ignore = options.ignore};
    vlk_doc *doc = NULL;
    vlk_check(text.data, text.size, &options, log, &doc);
    if (doc && config->is_schema)
        vlk_schema_free(vlk__schema_compile(doc, NULL, &hooks, log));
    else if (doc && request->workspace)
        vlk_project_validate(request->workspace->index,
                             request->member ? request->member->name : NULL, vlk_root(doc),
                             config->schema, &how, log);
    else if (doc && config->schema)
        vlk_validate(vlk_root(doc), config->schema, &how, log);
    vlk_doc_free(doc);
}

bool provide_diagnostics(feature_request *request)
{
    start_array(request->result);
    if (config_error(request->config).size > 0)
        add_config_error(request, config_error(request->config));
    check_text(request, request->text, &(vlk_log){.callback = add_finding, .context = request});
    return true;
}
