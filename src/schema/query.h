/* Asking a schema what it expects at one place of a document, for an editor's completion and hover.
 *
 * Of the type that is found, `name`, `description`, `deprecated` and `default_value` may be read,
 * each of which may be NULL, and vlk__schema_describe in describe.h puts it into words. All of it
 * lives as long as the schema. Nothing here allocates. */
#ifndef VLK_SCHEMA_QUERY_H
#define VLK_SCHEMA_QUERY_H

#include "schema/types.h"

/* A key or, where `key.data` is NULL, an index in a ValueArray. */
typedef struct vlk__schema_step {
    vlk_text key;
    size_t index;
} vlk__schema_step;

typedef struct vlk__schema_place {
    const vlk__schema_type *type; /* NULL where the schema expects nothing */
    vlk_value value;              /* what the document has there, which may be invalid */
} vlk__schema_place;

/* The type of a child, or NULL. `place` has a type. */
const vlk__schema_type *vlk__schema_type_after(const vlk_schema *schema, vlk__schema_place place,
                                               vlk__schema_step step);

/* Unions on the way are decided by the document at `root`, as far as that goes. It may be invalid,
 * or lack the end of the path; a step then takes the first branch or case that has it. At the tag
 * of a union, the type is an enum of its cases. */
vlk__schema_place vlk__schema_at(const vlk_schema *schema, vlk_value root,
                                 const vlk__schema_step *steps, size_t count);

typedef struct vlk__schema_offer {
    vlk_text name;                /* decoded, and followed by a NUL */
    const vlk__schema_type *type; /* of a key's Value; NULL for offered values */
    const char *description;      /* or NULL */
    const char *deprecated;       /* or NULL */
    bool required;                /* a key */
    bool bare;                    /* a value that is written without quotes: true, false, null */
} vlk__schema_offer;

typedef void vlk__schema_visit(void *context, const vlk__schema_offer *offer);

/* The keys that a PairArray at this place may have, those that it has already included. While a
 * union is undecided, they are its tag, or the keys of all its branches. */
void vlk__schema_offer_keys(const vlk_schema *schema, vlk__schema_place place,
                            vlk__schema_visit *visit, void *context);
/* The TrueValues that the schema lists for this place: enum words, tags, bools and null. */
void vlk__schema_offer_values(vlk__schema_place place, vlk__schema_visit *visit, void *context);
/* The reference or file type that a TrueValue here, or a key within, may have; or NULL. */
const vlk__schema_type *vlk__schema_referring_type(const vlk_schema *schema,
                                                   vlk__schema_place place, bool of_key);

#endif
