/* The language features, each in a file of its own. JSON is read and built as a Valkor tree, whose
 * document remembers a failed edit; so nothing here checks the setters. */
#ifndef VLK_TOOLS_LSP_FEATURES_H
#define VLK_TOOLS_LSP_FEATURES_H

#include "tools/cli/output.h"
#include "tools/lsp/capabilities.h"
#include "tools/lsp/config.h"

typedef struct feature_request {
    vlk_text text;
    text_cursor cursor; /* at the request's position, if it has one */
    const document_config *config;
    const char *uri;
    const client_capabilities *client;
    vlk_value result; /* starts as null */
    vlk_error error;
} feature_request;

/* Fills in the result, or the error and returns false. */
typedef bool feature_provider(feature_request *request);

feature_provider provide_diagnostics;
feature_provider provide_formatting;
feature_provider provide_outline;
feature_provider provide_folding;
feature_provider provide_completion;
feature_provider provide_hover;

/* Turns a Value, whatever it was, into an empty array. */
static inline vlk_value start_array(vlk_value value)
{
    vlk_reset(value);
    vlk_resize(value, 0);
    return value;
}

#endif
