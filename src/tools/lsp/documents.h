/* The documents that the editor has open, and their diagnostics. Every change brings the whole
 * text, so one message that is lost does no lasting harm. */
#ifndef VLK_TOOLS_LSP_DOCUMENTS_H
#define VLK_TOOLS_LSP_DOCUMENTS_H

#include "tools/lsp/features.h"
#include "tools/lsp/session.h"

typedef struct open_document {
    char *uri;
    vlk_buffer text;
    int64_t version;
    bool stale; /* the editor may have a newer text, so no edit can be based on this one */
    struct open_document *next;
} open_document;

/* The one that a message's parameters name, or NULL. */
open_document *documents_find(lsp_session *session, vlk_value params);
feature_request request_for(const lsp_session *session, const open_document *document,
                            const document_config *config, vlk_value result);

typedef void notification_handler(lsp_session *session, vlk_value params);
notification_handler documents_open;
notification_handler documents_change;
notification_handler documents_close;
/* For when a project file, a schema or a file that a document names may have changed. */
notification_handler documents_check_all;

/* For when a message could not be read, and may have been a change. */
void documents_mark_all_stale(lsp_session *session);
void documents_free(lsp_session *session);

#endif
