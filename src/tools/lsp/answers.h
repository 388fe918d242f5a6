/* What the server can tell about one document. JSON is read and built as a Valkor tree, whose
 * document remembers a failed edit; so nothing here checks the setters. */
#ifndef VLK_TOOLS_LSP_ANSWERS_H
#define VLK_TOOLS_LSP_ANSWERS_H

#include "tools/lsp/positions.h"
#include "tools/lsp/setup.h"
#include "tools/project/input.h"

typedef struct feature_request {
    vlk_text text;
    text_cursor cursor; /* at the request's position, if it has one */
    const document_setup *setup;
    bool takes_snippets;
    vlk_value result; /* starts as null */
    vlk_error error;
} feature_request;

/* Fills in the result, or the error and returns false. */
typedef bool feature_answer(feature_request *request);

feature_answer answer_diagnostics;
feature_answer answer_formatting;
feature_answer answer_outline;
feature_answer answer_folding;
feature_answer answer_completion;
feature_answer answer_hover;

/* Turns a Value, whatever it was, into an empty array. */
static inline vlk_value start_array(vlk_value value)
{
    vlk_reset(value);
    vlk_resize(value, 0);
    return value;
}

#endif
