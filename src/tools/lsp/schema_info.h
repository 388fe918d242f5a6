/* What a schema expects of one item of a tree. */
#ifndef VLK_TOOLS_LSP_SCHEMA_INFO_H
#define VLK_TOOLS_LSP_SCHEMA_INFO_H

#include "schema/query.h"
#include "tools/cli/output.h"
#include "tools/lsp/syntax_tree.h"

/* `scratch` is a new document. It receives the containers that lead to the item, each with its own
 * items, since those decide the schema's unions. */
vlk__schema_place schema_place_of(const vlk_schema *schema, const syntax_tree *tree, uint32_t item,
                                  vlk_doc *scratch);

/* Prints "Name: what it is", on one line. */
void print_type(tool_printer *printer, const vlk__schema_type *type);
/* Prints those that are not NULL, each as a paragraph. */
void print_documentation(tool_printer *printer, const char *description, const char *deprecated);
/* The same for the default of a type, which may be NULL. */
void print_default(tool_printer *printer, const vlk__schema_type *type);

/* Fills in a MarkupContent, and frees the printer's text. It is plain text, so that no editor makes
 * links or images of what a schema says. */
void put_plain_text(vlk_value content, tool_printer *printer);

#endif
