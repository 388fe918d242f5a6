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

feature_request request_for(const lsp_session *session, const open_document *document,
                            const document_config *config, vlk_value result)
{
    vlk_text text = text_of(&document->text);
    vlk_set_null(result);
    return (feature_request){.text = text,
                             .cursor = {.text = text, .unit = session->client.unit},
                             .config = config,
                             .uri = document->uri,
                             .client = &session->client,
                             .result = result};
}

static vlk_value start_diagnostics(const open_document *document)
{
    vlk_value params = start_notification("textDocument/publishDiagnostics");
    vlk_set_string(vlk_pair(params, "uri"), document->uri);
    vlk_set_int(vlk_pair(params, "version"), document->version);
    return vlk_pair(params, "diagnostics");
}

static void check(lsp_session *session, const open_document *document)
{
    document_config config;
    config_load(&config, document->uri);
    feature_request request = request_for(session, document, &config, start_diagnostics(document));
    provide_diagnostics(&request);
    send_message(session, request.result);
    config_free(&config);
}

/* `change` holds the text. */
static void update(lsp_session *session, open_document *document, vlk_value params,
                   vlk_value change)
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
    check(session, document);
}

void documents_open(lsp_session *session, vlk_value params)
{
    const char *uri = uri_in(params);
    if (!uri[0])
        return;
    open_document **link = link_to(session, uri);
    if (!*link) {
        *link = must_have(malloc(sizeof **link));
        **link = (open_document){.uri = path_copy(uri)};
    }
    update(session, *link, params, vlk_find(params, "textDocument"));
}

void documents_change(lsp_session *session, vlk_value params)
{
    open_document *document = documents_find(session, params);
    vlk_value changes = vlk_find(params, "contentChanges");
    if (document && vlk_size(changes) > 0)
        update(session, document, params, vlk_at(changes, vlk_size(changes) - 1));
}

static void forget(open_document **link)
{
    open_document *document = *link;
    *link = document->next;
    vlk_buffer_free(&document->text);
    free(document->uri);
    free(document);
}

void documents_close(lsp_session *session, vlk_value params)
{
    open_document **link = link_to(session, uri_in(params));
    if (!*link)
        return;
    send_message(session, start_array(start_diagnostics(*link)));
    forget(link);
}

void documents_check_all(lsp_session *session, vlk_value params)
{
    (void)params;
    for (const open_document *each = session->documents; each; each = each->next)
        if (!each->stale)
            check(session, each);
}

void documents_mark_all_stale(lsp_session *session)
{
    for (open_document *each = session->documents; each; each = each->next)
        each->stale = true;
}

void documents_free(lsp_session *session)
{
    while (session->documents)
        forget(&session->documents);
}
