/* The documents that the editor has open, and their diagnostics. Every change brings the whole
 * text, so one message that is lost does no lasting harm. */
#ifndef VLK_TOOLS_LSP_DOCUMENTS_H
#define VLK_TOOLS_LSP_DOCUMENTS_H

#include "tools/lsp/features.h"
#include "tools/lsp/session.h"

#define STALE_DOCUMENT "a change to the document may have been lost; edit it or open it again"

typedef struct open_document {
    char *uri;
    char *real_path; /* NULL if it is not a file */
    vlk_buffer text;
    int64_t version;
    bool stale; /* the editor may have a newer text, so no edit can be based on this one */
    struct open_document *next;
} open_document;

/* The one that a message's parameters name, or NULL. */
open_document *documents_find(lsp_session *session, vlk_value params);
open_document *documents_at(const lsp_session *session, const char *real_path);
feature_request request_for(lsp_session *session, const open_document *document,
                            const document_config *config, vlk_value result);

typedef void notification_handler(lsp_session *session, vlk_value params);
notification_handler documents_open;
notification_handler documents_change;
notification_handler documents_close;
/* These check everything that a project file, a schema or another file may have a bearing on. */
notification_handler documents_saved;
notification_handler documents_changed_on_disk;

/* Sends the findings of the files that a change to another has affected, open or not. */
void documents_check_affected(lsp_session *session);

/* For when a message could not be read, and may have been a change. */
void documents_mark_all_stale(lsp_session *session);
void documents_free(lsp_session *session);

#endif
