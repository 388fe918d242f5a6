/* Listing the ids, references, paths and colours of a document. */
#ifndef VLK_PROJECT_MENTIONS_H
#define VLK_PROJECT_MENTIONS_H

#include "schema/hooks.h"

typedef struct vlk__typed_mention {
    const vlk__schema_type *type;
    vlk__subject subject;
    vlk_text text;
} vlk__typed_mention;

/* Start from a zeroed one, with the allocator of `memory` set, and free that. It holds as long as
 * the document and the schema do. */
typedef struct vlk__mentions {
    const vlk__typed_mention *items; /* in reading order */
    size_t count;
    vlk_buffer memory;
    vlk_log findings; /* only counted */
    bool out_of_memory;
} vlk__mentions;

/* Only findings about types are counted, and no file is looked for. Returns false when memory runs
 * out. */
bool vlk__list_mentions(vlk__mentions *list, vlk_value root, const vlk_schema *schema);

/* The kind of an id or a reference, or else NULL. */
static inline const vlk__id_space *vlk__kind_of_mention(const vlk__typed_mention *mention)
{
    vlk__schema_kind kind = mention->type->kind;
    return kind == VLK_SCHEMA_ID || kind == VLK_SCHEMA_REFERENCE ? mention->type->as.space : NULL;
}

bool vlk__mentions_id(const vlk__typed_mention *mention, vlk_text kind, vlk_text id);
/* How many of them are the id itself. */
size_t vlk__count_definitions(const vlk__mentions *list, vlk_text kind, vlk_text id);

/* Whether the schema has a kind under :Shared:; with `with_ids`, one that its files can define. */
bool vlk__schema_shares(const vlk_schema *schema, bool with_ids);

#endif
