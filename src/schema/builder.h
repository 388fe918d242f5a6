/* Writing a schema as a document. A failed edit sticks to the document, so only the end checks. */
#ifndef VLK_SCHEMA_BUILDER_H
#define VLK_SCHEMA_BUILDER_H

#include "schema/types.h"

typedef struct vlk__schema_builder {
    vlk_doc *doc;
    vlk_value root; /* where the root type goes */
    vlk__schema_arena arena;
    vlk_buffer text; /* the expression or key that is being put together */
} vlk__schema_builder;

void vlk__builder_start(vlk__schema_builder *builder, const vlk_options *options);
bool vlk__builder_failed(const vlk__schema_builder *builder);
/* Frees the rest, and returns the document, or NULL with the error. */
vlk_doc *vlk__builder_finish(vlk__schema_builder *builder, vlk_error *error);

/* Adds a named type, still without a form, under a name that is new and much like the one given. */
vlk_value vlk__builder_name_type(vlk__schema_builder *builder, vlk_text like, const char *suffix);

/* Adds to `text`; and sets a Value to all of that, which empties it. */
void vlk__builder_put(vlk__schema_builder *builder, vlk_text text);
void vlk__builder_put_string(vlk__schema_builder *builder, const char *string);
void vlk__builder_set(vlk__schema_builder *builder, vlk_value type);

/* The place for the type of a record's key. `text` must be empty. */
vlk_value vlk__builder_key(vlk__schema_builder *builder, vlk_value record, vlk_text key,
                           bool required);

#endif
