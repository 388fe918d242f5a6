/* A text that has been parsed, with the ids, references, paths and colours that its schema finds in
 * it. Navigation works on these, and so waits while a file has a syntax error. */
#ifndef VLK_TOOLS_LSP_TYPED_TEXT_H
#define VLK_TOOLS_LSP_TYPED_TEXT_H

#include "tools/lsp/features.h"
#include "tools/lsp/syntax_tree.h"

typedef struct typed_text {
    vlk_text text;
    text_cursor cursor;
    const vlk_schema *schema;
    vlk_doc *doc; /* NULL after a syntax error, and without a schema */
    vlk_error error;
    vlk__mentions mentions;
    vlk_buffer owned_text;
    char *uri;
} typed_text;

/* These always leave something to free. */
void typed_text_parse(typed_text *typed, vlk_text text, const char *name, const vlk_schema *schema);
void typed_text_of_request(typed_text *typed, const feature_request *request);
void typed_text_of_member(typed_text *typed, const lsp_session *session, const member_file *member);
void typed_text_free(typed_text *typed);

/* As spelled, and without its quotes and colons. Both are empty in a binary file. */
text_span mention_span(const vlk__typed_mention *mention);
text_span mention_inner_span(const typed_text *typed, const vlk__typed_mention *mention);
/* The one at the offset, or NULL. */
const vlk__typed_mention *mention_at(const typed_text *typed, size_t offset);

void put_span(typed_text *typed, text_span span, vlk_value range);
void put_location(typed_text *typed, const vlk__typed_mention *mention, vlk_value location);
/* The URI of the file that a path names, which the caller frees; or NULL if there is none. */
char *asset_uri(const vlk__typed_mention *mention);

#endif
