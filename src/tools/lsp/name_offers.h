/* The ids and asset paths that completion offers. */
#ifndef VLK_TOOLS_LSP_NAME_OFFERS_H
#define VLK_TOOLS_LSP_NAME_OFFERS_H

#include "tools/lsp/features.h"
#include "tools/lsp/syntax_tree.h"

/* Fills the empty list with what may stand at the tree's placeholder, whose type is a reference or
 * a file. Returns whether typing on could bring others. */
bool list_name_offers(const feature_request *request, const syntax_tree *tree, text_span typed,
                      const vlk__schema_type *type, string_list *names);

#endif
