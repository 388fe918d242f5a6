/* Keeps the text of each open document, and publishes its diagnostics. */
#include "tools/lsp/documents.h"

#include "base/memory.h"
#include "base/text.h"
#include "tools/cli/path.h"

#include <stdlib.h>

static const char *uri_in(vlk_value params)
{
    return vlk_get_text(vlk_find_path(params, "textDocument.uri")).data;
}

/* The link that leads to the document, or the one at the end of the list. */
static open_document **link_to(lsp_session *session, const char *uri)
{
    open_document **link = &session->documents;
    while (*link && strcmp((*link)->uri, uri) != 0)
        link = &(*link)->next;
    return link;
}

open_document *documents_find(lsp_session *session, vlk_value params)
{
    return *link_to(session, uri_in(params));
}

open_document *documents_at(const lsp_session *session, const char *real_path)
{
    open_document *each = session->documents;
    while (each && !(each->real_path && strcmp(each->real_path, real_path) == 0))
        each = each->next;
    return each;
}

feature_request request_for(lsp_session *session, const open_document *document,
                            const document_config *config, vlk_value result)
{
    vlk_text text = text_of(&document->text);
    workspace *space =
        vlk__schema_shares(config->schema, false) ? workspace_of(session, config->project) : NULL;
    vlk_set_null(result);
    return (feature_request){.text = text,
                             .cursor = {.text = text, .unit = session->client.unit},
                             .config = config,
                             .uri = document->uri,
                             .client = &session->client,
                             .session = session,
                             .workspace = space && space->is_complete ? space : NULL,
                             .member = space ? workspace_member(space, config->real_path) : NULL,
                             .result = result};
}

/* A file that is not open has no version. */
static vlk_value start_diagnostics(const open_document *document, bool is_open)
{
    vlk_value params = start_notification("textDocument/publishDiagnostics");
    vlk_set_string(vlk_pair(params, "uri"), document->uri);
    if (is_open)
        vlk_set_int(vlk_pair(params, "version"), document->version);
    return vlk_pair(params, "diagnostics");
}

static vlk_value diagnose(lsp_session *session, const open_document *document, bool is_open)
{
    document_config config;
    config_load(&config, document->uri, text_of(&document->text).data);
    feature_request request =
        request_for(session, document, &config, start_diagnostics(document, is_open));
    provide_diagnostics(&request);
    config_free(&config);
    return request.result;
}

static void check(lsp_session *session, const open_document *document)
{
    if (!document->stale)
        send_message(session, diagnose(session, document, true));
}

static void check_closed_file(lsp_session *session, member_file *member)
{
    open_document file = {.uri = member_uri(session, member)};
    vlk_value findings = member->schema && member_read(session, member, &file.text)
                             ? diagnose(session, &file, false)
                             : start_array(start_diagnostics(&file, false));
    bool had_findings = member->has_findings;
    member->has_findings = vlk_size(findings) > 0;
    if (had_findings || member->has_findings)
        send_message(session, findings);
    else
        vlk_doc_free(findings.doc);
    vlk_buffer_free(&file.text);
    free(file.uri);
}

/* `except` is an open document that has just been checked, or NULL. */
static void check_queued(lsp_session *session, const open_document *except, bool open_ones_too)
{
    for (workspace *space = session->workspaces; space; space = space->next) {
        while (space->queue) {
            member_file *member = space->queue;
            space->queue = member->next_queued;
            member->is_queued = false;
            const open_document *document = documents_at(session, member->real_path);
            if (!document)
                check_closed_file(session, member);
            else if (open_ones_too && document != except)
                check(session, document);
        }
    }
}

void documents_check_affected(lsp_session *session)
{
    check_queued(session, NULL, true);
}

/* Returns whether the file is one of a project that the server has indexed. */
static bool index_again(lsp_session *session, const char *real_path)
{
    for (workspace *space = session->workspaces; space; space = space->next) {
        member_file *member = workspace_member(space, real_path);
        if (member) {
            member->has_findings &= !documents_at(session, real_path);
            workspace_update(session, space, member);
            return member->is_indexed;
        }
    }
    return false;
}

static void scan_all(lsp_session *session)
{
    for (workspace *space = session->workspaces; space; space = space->next)
        workspace_scan(session, space);
}

/* `change` holds the text. */
static void update(lsp_session *session, open_document *document, vlk_value params,
                   vlk_value change, bool is_opening)
{
    vlk_value given = vlk_find(change, "text");
    vlk_text text = vlk_get_text(given);
    vlk_buffer copy = {0};
    document->stale = !vlk_is_quoted(given) || vlk_size(vlk_find(change, "range")) > 0 ||
                      !vlk__buffer_append(&copy, text.data, text.size);
    if (document->stale)
        return;
    vlk_buffer_free(&document->text);
    document->text = copy;
    (void)vlk_get(vlk_find_path(params, "textDocument.version"), VLK_INT64, &document->version);
    /* A file that the index lacks may be newer than the last scan. */
    if (!index_again(session, document->real_path) && is_opening && document->real_path)
        scan_all(session);
    check(session, document);
    check_queued(session, document, true);
}

void documents_open(lsp_session *session, vlk_value params)
{
    const char *uri = uri_in(params);
    if (!uri[0])
        return;
    open_document **link = link_to(session, uri);
    if (!*link) {
        *link = must_have(malloc(sizeof **link));
        **link = (open_document){.uri = path_copy(uri), .real_path = real_path_of_uri(uri)};
    }
    update(session, *link, params, vlk_find(params, "textDocument"), true);
}

void documents_change(lsp_session *session, vlk_value params)
{
    open_document *document = documents_find(session, params);
    vlk_value changes = vlk_find(params, "contentChanges");
    if (document && vlk_size(changes) > 0)
        update(session, document, params, vlk_at(changes, vlk_size(changes) - 1), false);
}

static void forget(open_document **link)
{
    open_document *document = *link;
    *link = document->next;
    vlk_buffer_free(&document->text);
    free(document->real_path);
    free(document->uri);
    free(document);
}

void documents_close(lsp_session *session, vlk_value params)
{
    open_document **link = link_to(session, uri_in(params));
    if (!*link)
        return;
    send_message(session, start_array(start_diagnostics(*link, true)));
    char *real_path = real_path_of_uri((*link)->uri);
    forget(link);
    index_again(session, real_path);
    free(real_path);
    documents_check_affected(session);
}

static void check_all(lsp_session *session, bool scans)
{
    if (scans)
        scan_all(session);
    for (const open_document *each = session->documents; each; each = each->next)
        check(session, each);
    check_queued(session, NULL, false);
}

/* In an editor that does not watch files, a save is when changes from outside are noticed. */
void documents_saved(lsp_session *session, vlk_value params)
{
    const open_document *document = documents_find(session, params);
    check_all(session, !session->is_told_of_changes || !document ||
                           !index_again(session, document->real_path));
}

/* Anything but a change to a known file of a project may be one to a schema or a whole folder. */
void documents_changed_on_disk(lsp_session *session, vlk_value params)
{
    vlk_value changes = vlk_find(params, "changes");
    bool are_known = vlk_size(changes) > 0;
    for (size_t i = 0; i < vlk_size(changes) && are_known; i++) {
        char *real_path = real_path_of_uri(vlk_get_text(vlk_find(vlk_at(changes, i), "uri")).data);
        are_known = index_again(session, real_path);
        free(real_path);
    }
    check_all(session, !are_known);
}

void documents_mark_all_stale(lsp_session *session)
{
    for (open_document *each = session->documents; each; each = each->next)
        each->stale = true;
}

void documents_free(lsp_session *session)
{
    workspaces_free(session);
    string_list_free(&session->root_folders);
    while (session->documents)
        forget(&session->documents);
}
