/* vlk lsp: reads messages, and hands each to what answers it. */
#include "tools/lsp/server.h"
#include "base/compiler.h"
#include "base/message.h"
#include "base/text.h"
#include "tools/lsp/documents.h"
#include "tools/lsp/transport.h"
#include "tools/report/text_report.h"

#include <valkor/json.h>

static const tool_flag flags[] = {{"stdio", 0, NULL, "changes nothing; some editors pass it"}};

static const tool_command lsp = {
    .usage = "[OPTION]...",
    .about = "Runs a language server on standard input and output, for an editor to start.",
    .flags = flags,
    .flag_count = VLK_COUNT_OF(flags),
    .epilogue = "Settings and schemas come from the .valkor file nearest to each document.\n\n"
                "Exit status: 0 if the editor asked for a shutdown first; 1 if it did not; 2 for\n"
                "wrong usage, input that is not the protocol, or a failure to write.",
};

static const char initialize_result[] =
    "{:capabilities: {"
    "   :textDocumentSync: {:openClose: true :change: 1 :save: {:includeText: false}}"
    "   :documentFormattingProvider: true"
    "   :documentSymbolProvider: true"
    "   :foldingRangeProvider: true"
    "   :hoverProvider: true"
    "   :definitionProvider: true"
    "   :referencesProvider: true"
    "   :renameProvider: true"
    "   :workspaceSymbolProvider: true"
    "   :documentLinkProvider: {:resolveProvider: false}"
    "   :colorProvider: true"
    "   :codeActionProvider: true"
    "   :completionProvider: {:triggerCharacters: [':', '\"', \"'\", '/']}}"
    " :serverInfo: {:name: \"vlk\" :version: \"" VLK_VERSION "\"}}";

typedef struct feature {
    const char *method;
    feature_provider *provide;
    bool has_position;
    bool edits;
} feature;

static const feature features[] = {
    {"textDocument/codeAction", provide_quick_fixes, false, true},
    {"textDocument/colorPresentation", provide_color_spellings, false, true},
    {"textDocument/completion", provide_completion, true, true},
    {"textDocument/definition", provide_definition, true, false},
    {"textDocument/documentColor", provide_colors, false, false},
    {"textDocument/documentLink", provide_links, false, false},
    {"textDocument/documentSymbol", provide_outline, false, false},
    {"textDocument/foldingRange", provide_folding, false, false},
    {"textDocument/formatting", provide_formatting, false, true},
    {"textDocument/hover", provide_hover, true, false},
    {"textDocument/prepareRename", provide_rename_range, true, false},
    {"textDocument/references", provide_references, true, false},
    {"textDocument/rename", provide_rename, true, true},
};

/* A schema, or a file that a schema requires, can have any name. Not every editor's * matches a
 * leading dot, so the project file is listed too. */
static const char watch_registration[] =
    "{:registrations: [{:id: \"files\" :method: \"workspace/didChangeWatchedFiles\""
    "   :registerOptions: {:watchers: [{:globPattern: \"**/*\"}, {:globPattern: "
    "\"**/.valkor\"}]}}]}";

static void register_for_file_changes(lsp_session *session, vlk_value params)
{
    (void)params;
    if (!session->client.watches_files)
        return;
    session->client.watches_files = false;
    session->is_told_of_changes = true;
    vlk_doc *fixed =
        must_have(vlk_read(watch_registration, sizeof watch_registration - 1, NULL, NULL));
    vlk_value request = start_request("client/registerCapability");
    vlk_copy(request, vlk_root(fixed));
    send_message(session, request);
    vlk_doc_free(fixed);
}

static const struct {
    const char *method;
    notification_handler *handle;
} notifications[] = {
    {"initialized", register_for_file_changes},
    {"textDocument/didOpen", documents_open},
    {"textDocument/didChange", documents_change},
    {"textDocument/didClose", documents_close},
    {"textDocument/didSave", documents_saved},
    {"workspace/didChangeWatchedFiles", documents_changed_on_disk},
};

static void initialize(lsp_session *session, vlk_value id, vlk_value params)
{
    session->phase = PHASE_RUNNING;
    session->client = capabilities_read(vlk_find(params, "capabilities"));
    remember_root_folders(session, params);

    vlk_doc *fixed =
        must_have(vlk_read(initialize_result, sizeof initialize_result - 1, NULL, NULL));
    vlk_value result = start_result(id);
    vlk_copy(result, vlk_root(fixed));
    vlk_set_string(vlk_pair(vlk_find(result, "capabilities"), "positionEncoding"),
                   unit_names[session->client.unit]);
    /* The protocol allows these options only for an editor that has asked for them. */
    vlk_value rename = vlk_find_path(result, "capabilities.renameProvider");
    if (session->client.prepares_rename && vlk_reset(rename))
        vlk_set_bool(vlk_pair(rename, "prepareProvider"), true);
    send_message(session, result);
    vlk_doc_free(fixed);
}

static void shut_down(lsp_session *session, vlk_value id)
{
    vlk_value result = start_result(id);
    session->phase = PHASE_SHUT_DOWN;
    vlk_set_null(result);
    send_message(session, result);
}

static void serve_feature(lsp_session *session, const feature *asked, vlk_value id,
                          vlk_value params)
{
    const open_document *document = documents_find(session, params);
    if (!document) {
        send_error(session, id, RPC_INVALID_PARAMS, "the document is not open");
        return;
    }
    if (document->stale && asked->edits) {
        send_error(session, id, RPC_REQUEST_FAILED, STALE_DOCUMENT);
        return;
    }
    document_config config;
    config_load(&config, document->uri, text_of(&document->text).data);
    feature_request request = request_for(session, document, &config, start_result(id));
    request.params = params;
    bool placed =
        !asked->has_position || cursor_seek(&request.cursor, vlk_find(params, "position"));
    if (placed && asked->provide(&request)) {
        send_message(session, request.result);
    } else {
        vlk_doc_free(request.result.doc);
        send_error(session, id, placed ? RPC_REQUEST_FAILED : RPC_INVALID_PARAMS,
                   placed ? request.error.message : "the position needs a line and a character");
    }
    config_free(&config);
    documents_check_affected(session);
}

static void serve_workspace_symbols(lsp_session *session, vlk_value id, vlk_value params)
{
    vlk_value result = start_result(id);
    provide_workspace_symbols(session, params, result);
    send_message(session, result);
}

static const feature *feature_for(vlk_text method)
{
    for (size_t i = 0; i < VLK_COUNT_OF(features); i++)
        if (vlk__text_is(method, features[i].method))
            return &features[i];
    return NULL;
}

static void take_request(lsp_session *session, vlk_text method, vlk_value id, vlk_value params)
{
    bool initializes = vlk__text_is(method, "initialize");
    const feature *asked = feature_for(method);
    if (session->phase == PHASE_NEW && initializes)
        initialize(session, id, params);
    else if (session->phase == PHASE_NEW)
        send_error(session, id, RPC_NOT_INITIALIZED, "the first request must be initialize");
    else if (session->phase == PHASE_SHUT_DOWN)
        send_error(session, id, RPC_INVALID_REQUEST, "the server has been shut down");
    else if (initializes)
        send_error(session, id, RPC_INVALID_REQUEST, "the server is already initialized");
    else if (vlk__text_is(method, "shutdown"))
        shut_down(session, id);
    else if (vlk__text_is(method, "workspace/symbol"))
        serve_workspace_symbols(session, id, params);
    else if (asked)
        serve_feature(session, asked, id, params);
    else
        send_error(session, id, RPC_METHOD_NOT_FOUND, "the server has no such method");
}

static void take_notification(lsp_session *session, vlk_text method, vlk_value params)
{
    session->exiting = vlk__text_is(method, "exit");
    for (size_t i = 0; session->phase == PHASE_RUNNING && i < VLK_COUNT_OF(notifications); i++)
        if (vlk__text_is(method, notifications[i].method))
            notifications[i].handle(session, params);
}

static void take_message(lsp_session *session, vlk_value message)
{
    vlk_value id = vlk_find(message, "id");
    vlk_value method = vlk_find(message, "method");
    vlk_value params = vlk_find(message, "params");
    bool has_id = vlk_valid(id) && vlk_form_of(id) == VLK_TRUE_VALUE;
    if (vlk_valid(vlk_find(message, "result")) || vlk_valid(vlk_find(message, "error")))
        return; /* a response is never answered */
    if (!vlk_is_quoted(method) || has_id != vlk_valid(id))
        send_error(session, has_id ? id : (vlk_value){0}, RPC_INVALID_REQUEST,
                   "a message needs a method, and its id must be a number or a string");
    else if (has_id)
        take_request(session, vlk_get_text(method), id, params);
    else
        take_notification(session, vlk_get_text(method), params);
}

static void take_frame(lsp_session *session, frame_status status, vlk_buffer *body)
{
    const char *name = "message";
    vlk_error error;
    vlk_doc *doc = NULL;
    replace_lone_surrogates(body);
    if (status == FRAME_TOO_LARGE)
        vlk__fail(&error, VLK_ERROR_TOO_LARGE, name, "it is too large; the limit is %d MiB",
                  LARGEST_MESSAGE_MIB);
    else
        doc = vlk_read_json(body->data, body->size, &(vlk_options){.name = name}, &error);
    if (doc) {
        take_message(session, vlk_root(doc));
    } else {
        documents_mark_all_stale(session);
        send_error(session, (vlk_value){0}, RPC_PARSE_ERROR, error.message);
    }
    vlk_doc_free(doc);
}

void run_lsp(int argc, char **argv, tool_output *output)
{
    tool_arguments given;
    if (!flags_parse(&given, &lsp, argc, argv, output) || !flags_operands(&given, 0))
        return;
    lsp_session session = {0};
    vlk_buffer body = {0};
    frame_status status = FRAME_READ;
    while (!session.exiting && !session.cannot_write) {
        status = frame_read(stdin, &body);
        if (status == FRAME_END || status == FRAME_BROKEN)
            break;
        take_frame(&session, status, &body);
    }
    if (status == FRAME_BROKEN)
        report_trouble(output, tool_name(), "a message lacks its Content-Length, or is cut short");
    else if (session.cannot_write)
        report_trouble(output, tool_name(), "cannot write to the editor");
    else if (session.phase != PHASE_SHUT_DOWN)
        output_raise(output, STATUS_FAULT);
    vlk_buffer_free(&body);
    documents_free(&session);
}
