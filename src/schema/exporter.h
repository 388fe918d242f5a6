/* Writing the schema of a struct table. Whatever is more than one term becomes a named type, which
 * is written in its turn, so tables that lead back to themselves need no recursion. */
#ifndef VLK_SCHEMA_EXPORTER_H
#define VLK_SCHEMA_EXPORTER_H

#include "schema/builder.h"

#include <valkor/bind.h>

/* The loader has one set of ids for objects of all types. */
#define VLK_EXPORTED_ID_SPACE "Object"

typedef enum vlk__export_role {
    VLK_EXPORT_FULL,
    VLK_EXPORT_OVERRIDES, /* within an instance of a prefab, where nothing is required */
    VLK_EXPORT_INSTANCE,  /* the same, with the key that names the prefab required */
    VLK_EXPORT_PLAIN      /* a struct that could be an instance, and is not */
} vlk__export_role;

/* A table, and what its place adds to it. */
typedef struct vlk__export_use {
    const vlk_table *table;
    const vlk_note *range;
    vlk__export_role role;
    bool is_id;
    bool is_root;
    bool by_tag; /* it stands for itself and every struct derived from it */
} vlk__export_use;

typedef struct vlk__export_task {
    vlk__export_use use;
    vlk_value type;
    struct vlk__export_task *next;
} vlk__export_task;

typedef struct vlk__exporter {
    vlk__schema_builder builder;
    const vlk_binder *binder;
    vlk__export_task *last;
    bool with_links; /* ids and references are written as such */
    bool met_prefab, met_id_field, met_id_keys;
} vlk__exporter;

/* The saved field of this kind in a struct or its bases, or NULL. */
const vlk_field *vlk__export_field_of_kind(const vlk_table *table, vlk_table_kind kind);

/* Sets a Value to the expression for a use. */
void vlk__export_expression(vlk__exporter *exporter, vlk_value type, vlk__export_use use,
                            bool or_null);
/* Writes an expression, unless the table needs a PairArray of its own. */
bool vlk__export_as_expression(vlk__exporter *exporter, vlk_value type, vlk__export_use use);

#endif
