/* Builds and sends JSON-RPC messages. */
#include "tools/lsp/session.h"

#include "tools/cli/output.h"
#include "tools/lsp/transport.h"

#include <valkor/json.h>

static vlk_value start_message(void)
{
    vlk_value message = vlk_root(must_have(vlk_doc_new(NULL)));
    vlk_set_string(vlk_pair(message, "jsonrpc"), "2.0");
    return message;
}

static vlk_value start_response(vlk_value id, const char *part)
{
    vlk_value message = start_message();
    if (vlk_valid(id))
        vlk_copy(vlk_pair(message, "id"), id);
    else
        vlk_set_null(vlk_pair(message, "id"));
    return vlk_pair(message, part);
}

vlk_value start_result(vlk_value id)
{
    return start_response(id, "result");
}

vlk_value start_notification(const char *method)
{
    vlk_value message = start_message();
    vlk_set_string(vlk_pair(message, "method"), method);
    return vlk_pair(message, "params");
}

vlk_value start_request(const char *method)
{
    vlk_value params = start_notification(method);
    vlk_set_string(vlk_pair(vlk_root(params.doc), "id"), method);
    return params;
}

void send_message(lsp_session *session, vlk_value part)
{
    vlk_value message = vlk_root(part.doc);
    vlk_buffer body = {0};
    vlk_error error;
    if (vlk_write_json(message, &body, &(vlk_write_options){.indent = 1}, &error))
        session->cannot_write |= !frame_write(stdout, &body);
    else if (vlk_valid(vlk_find(message, "result")))
        send_error(session, vlk_find(message, "id"), RPC_REQUEST_FAILED, error.message);
    else
        (void)fprintf(stderr, "%s: %s\n", tool_name(), error.message);
    vlk_buffer_free(&body);
    vlk_doc_free(part.doc);
}

void send_error(lsp_session *session, vlk_value id, rpc_error code, const char *words)
{
    vlk_value error = start_response(id, "error");
    vlk_set_int(vlk_pair(error, "code"), code);
    vlk_set_string(vlk_pair(error, "message"), words);
    send_message(session, error);
}
