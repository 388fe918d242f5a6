/* One conversation with an editor: its state, and the messages that go back. */
#ifndef VLK_TOOLS_LSP_SESSION_H
#define VLK_TOOLS_LSP_SESSION_H

#include "tools/cli/string_list.h"
#include "tools/lsp/capabilities.h"

typedef enum session_phase {
    PHASE_NEW,
    PHASE_RUNNING,
    PHASE_SHUT_DOWN
} session_phase;

typedef struct lsp_session {
    session_phase phase;
    bool exiting;
    bool cannot_write;
    bool is_told_of_changes; /* to files, by the editor */
    client_capabilities client;
    struct open_document *documents;
    struct workspace *workspaces;
    string_list root_folders; /* that have not been searched for projects yet */
} lsp_session;

typedef enum rpc_error {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_NOT_INITIALIZED = -32002,
    RPC_REQUEST_FAILED = -32803
} rpc_error;

/* Each starts a message in a document of its own, and returns the part to fill in. An `id` that is
 * an invalid handle is sent as null. */
vlk_value start_result(vlk_value id);
vlk_value start_notification(const char *method);
/* The method is also the id, so each can be requested once. The response is not looked at. */
vlk_value start_request(const char *method);
/* Sends the message that `part` is in, and frees it. */
void send_message(lsp_session *session, vlk_value part);
void send_error(lsp_session *session, vlk_value id, rpc_error code, const char *words);

#endif
