/* Writing a schema as a document. A failed edit sticks to the document, so only the end checks. */
#ifndef VLK_SCHEMA_AUTHOR_H
#define VLK_SCHEMA_AUTHOR_H

#include "schema/types.h"

typedef struct vlk__schema_author {
    vlk_doc *doc;
    vlk_value root; /* where the root type goes */
    vlk__store store;
    vlk_buffer text; /* an expression or a key on its way */
} vlk__schema_author;

void vlk__author_start(vlk__schema_author *author, const vlk_options *options);
bool vlk__author_failed(const vlk__schema_author *author);
/* Frees the rest, and returns the document, or NULL with the error. */
vlk_doc *vlk__author_finish(vlk__schema_author *author, vlk_error *error);

/* Adds a named type, still without a form, under a name that is new and much like the one given. */
vlk_value vlk__author_name_type(vlk__schema_author *author, vlk_text like, const char *suffix);

/* Adds to `text`; and sets a Value to all of that, which empties it. */
void vlk__author_put(vlk__schema_author *author, vlk_text text);
void vlk__author_put_string(vlk__schema_author *author, const char *string);
void vlk__author_set(vlk__schema_author *author, vlk_value type);

/* The place for the type of a record's key. `text` must be empty. */
vlk_value vlk__author_key(vlk__schema_author *author, vlk_value record, vlk_text key,
                          bool required);

#endif
