/* The language features, each in a file of its own. JSON is read and built as a Valkor tree, whose
 * document remembers a failed edit; so nothing here checks the setters. */
#ifndef VLK_TOOLS_LSP_FEATURES_H
#define VLK_TOOLS_LSP_FEATURES_H

#include "tools/cli/output.h"
#include "tools/lsp/capabilities.h"
#include "tools/lsp/config.h"
#include "tools/lsp/workspace.h"

enum {
    MOST_DECORATIONS = 10000 /* links or swatches in one document */
};

typedef struct feature_request {
    vlk_text text;
    text_cursor cursor; /* at the request's position, if it has one */
    const document_config *config;
    const char *uri;
    const client_capabilities *client;
    lsp_session *session;
    workspace *workspace;      /* NULL unless the schema shares ids, and all of those are known */
    const member_file *member; /* the document within that, or NULL */
    vlk_value params;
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
feature_provider provide_definition;
feature_provider provide_references;
feature_provider provide_links;
feature_provider provide_rename_range;
feature_provider provide_rename;
feature_provider provide_colors;
feature_provider provide_color_spellings;
feature_provider provide_quick_fixes;

/* From the parameters of `initialize`, for the search for symbols. */
void remember_root_folders(lsp_session *session, vlk_value params);
void provide_workspace_symbols(lsp_session *session, vlk_value params, vlk_value result);

/* Logs what vlkcheck would report if the request's document had this text. */
void check_text(const feature_request *request, vlk_text text, vlk_log *log);
/* False for a finding in a file that the document imports. */
bool is_about_document(const feature_request *request, const vlk_finding *finding);
void put_diagnostic(feature_request *request, const vlk_finding *finding, vlk_value entry);

/* Fills in the one TextEdit that gives the request's document this text. */
void put_text_edit(feature_request *request, vlk_text now, vlk_value edit);

/* Turns a Value, whatever it was, into an empty array. */
static inline vlk_value start_array(vlk_value value)
{
    vlk_reset(value);
    vlk_resize(value, 0);
    return value;
}

#endif
