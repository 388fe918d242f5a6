/* Finding the Key or TrueValue that is being typed. */
#ifndef VLK_TOOLS_LSP_PARTIAL_TOKEN_H
#define VLK_TOOLS_LSP_PARTIAL_TOKEN_H

#include "tools/lsp/syntax_tree.h"

/* The text that a completion at `offset` replaces, which may be empty, and lies on one line.
 * Returns false where nothing can be completed, as in a comment. */
bool partial_token_span(vlk_text text, size_t offset, text_span *span);

#endif
