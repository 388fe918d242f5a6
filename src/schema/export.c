/* vlk_schema_export, and the tables whose type is written as a PairArray. */
#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "bind/directives.h"
#include "bind/registry.h"
#include "bind/required.h"
#include "schema/exporter.h"
#include "schema/log.h"

static vlk__export_role role_within(vlk__export_use use)
{
    return use.role == VLK_EXPORT_FULL || use.role == VLK_EXPORT_PLAIN ? VLK_EXPORT_FULL
                                                                       : VLK_EXPORT_OVERRIDES;
}

static vlk_value export_optional_key(vlk__exporter *exporter, vlk_value record, const char *key)
{
    return vlk__builder_key(&exporter->builder, record, vlk__text(key), false);
}

static void export_choices(vlk_value type, const vlk_table *table)
{
    vlk_value words = vlk_pair(type, "$enum");
    for (size_t i = 0; i < table->count; i++)
        vlk_set_string(vlk_push(words), table->choices[i].name);
}

/* ---- Structs -------------------------------------------------------------------------------- */

static void export_field_type(vlk__exporter *exporter, vlk_value type, vlk__export_use owner,
                              const vlk_field *field)
{
    vlk__export_use use = {.table = vlk_field_type(field),
                           .range = vlk_field_note(field, VLK_NOTE_RANGE),
                           .role = role_within(owner),
                           .is_id = vlk_field_note(field, VLK_NOTE_ID) != NULL};
    if (use.table->kind == VLK_TABLE_TAG)
        vlk_set_string(vlk_push(vlk_pair(type, "$enum")), owner.table->name);
    else
        vlk__export_expression(exporter, type, use, false);
}

static void export_field(vlk__exporter *exporter, vlk_value record, vlk__export_use owner,
                         const vlk_field *field)
{
    bool names_prefab = vlk_field_type(field)->kind == VLK_TABLE_PREFAB;
    if (names_prefab && owner.role == VLK_EXPORT_PLAIN)
        return;
    /* A schema cannot require one key or another, so a renamed field is optional. */
    bool required = role_within(owner) == VLK_EXPORT_FULL &&
                    vlk__field_is_required(exporter->binder, owner.table, field) &&
                    !vlk_field_note(field, VLK_NOTE_WAS);
    vlk_value type =
        vlk__builder_key(&exporter->builder, record, vlk__text(field->key),
                         required || (names_prefab && owner.role == VLK_EXPORT_INSTANCE));
    export_field_type(exporter, type, owner, field);
    const vlk_note *tooltip = vlk_field_note(field, VLK_NOTE_TOOLTIP);
    if (tooltip)
        vlk_set_comment(type, VLK_COMMENT_ABOVE, tooltip->text);

    for (const vlk_note *note = field->notes; note && note->kind != VLK_NOTE_END; note++) {
        if (note->kind != VLK_NOTE_WAS)
            continue;
        vlk_value old = export_optional_key(exporter, record, note->text);
        export_field_type(exporter, vlk_pair(old, "$type"), owner, field);
        vlk__builder_put_string(&exporter->builder, "write :");
        vlk__builder_put_string(&exporter->builder, field->key);
        vlk__builder_put_string(&exporter->builder, ":");
        vlk__builder_set(&exporter->builder, vlk_pair(old, "$deprecated"));
    }
}

/* The binder has refused bases that go round in a circle. */
static void export_fields(vlk__exporter *exporter, vlk_value record, vlk__export_use owner,
                          const vlk_table *tier)
{
    for (size_t i = 0; i < tier->count; i++) {
        const vlk_field *field = &tier->fields[i];
        if (!field->key)
            export_fields(exporter, record, owner, vlk_field_type(field));
        else if (vlk_field_is_saved(field))
            export_field(exporter, record, owner, field);
    }
}

static void export_instance_or_plain(vlk__exporter *exporter, vlk_value type, vlk__export_use use)
{
    vlk_value branches = vlk_pair(type, "$either");
    use.role = VLK_EXPORT_INSTANCE;
    vlk__export_expression(exporter, vlk_push(branches), use, false);
    use.role = VLK_EXPORT_PLAIN;
    vlk__export_expression(exporter, vlk_push(branches), use, false);
}

/* ---- Types by name -------------------------------------------------------------------------- */

/* Overrides may leave the tag out, and then the type is known only to the prefab. */
static vlk_value start_cases(vlk_value type, vlk__export_use use, const char *tag)
{
    if (use.role == VLK_EXPORT_OVERRIDES) {
        vlk_value branches = vlk_pair(type, "$either");
        type = vlk_push(branches);
        vlk_set_string(vlk_pair(vlk_push(branches), "$other"), "any");
    }
    vlk_set_string(vlk_pair(type, "$tag"), tag);
    return vlk_pair(type, "$cases");
}

/* From `*index` on, the next registered struct that is `base` or derived from it; or NULL. */
static const vlk_table *next_kind_of(const vlk_binder *binder, const vlk_table *base, size_t *index)
{
    const vlk_table *table = NULL;
    do
        table = vlk_bind_type_at(binder, (*index)++);
    while (table && (!vlk_table_is(table, base) || vlk__unknown_field(table)));
    return table;
}

static void export_kinds(vlk__exporter *exporter, vlk_value type, vlk__export_use use)
{
    if (vlk__stand_in_for(exporter->binder, use.table)) {
        vlk_set_string(vlk_pair(type, "$other"), "any");
        return;
    }
    size_t index = 0;
    const vlk_table *kind = next_kind_of(exporter->binder, use.table, &index);
    if (!kind) {
        vlk_set_string(type, "null");
        return;
    }
    vlk_value cases =
        start_cases(type, use, vlk__export_field_of_kind(use.table, VLK_TABLE_TAG)->key);
    for (; kind; kind = next_kind_of(exporter->binder, use.table, &index)) {
        /* A case is one record, so here an instance and a plain struct share the looser one. */
        bool may_be_instance = vlk__export_field_of_kind(kind, VLK_TABLE_PREFAB) != NULL;
        vlk__export_use each = {.table = kind,
                                .role = may_be_instance ? VLK_EXPORT_OVERRIDES : use.role};
        vlk__export_expression(exporter, vlk_pair(cases, kind->name), each, false);
    }
}

static void export_directives(vlk__exporter *exporter, vlk_value record, vlk__export_use use)
{
    if (use.role != VLK_EXPORT_OVERRIDES)
        return;
    vlk_set_string(export_optional_key(exporter, record, VLK_ORDER_KEY), "text[]");
    vlk_set_string(export_optional_key(exporter, record, VLK_NULL_KEY), "text[]");
}

static void export_mixed(vlk__exporter *exporter, vlk_value record, vlk__export_use use)
{
    export_directives(exporter, record, use);
    if (vlk__stand_in_for(exporter->binder, vlk_table_item(use.table)))
        vlk_set_string(vlk_pair(record, "$other"), "any");
    size_t index = 0;
    for (const vlk_table *kind;
         (kind = next_kind_of(exporter->binder, vlk_table_item(use.table), &index));)
        vlk__export_expression(exporter, export_optional_key(exporter, record, kind->name),
                               (vlk__export_use){.table = kind, .role = use.role},
                               use.role == VLK_EXPORT_OVERRIDES);
}

static void export_property_case(vlk__exporter *exporter, vlk_value cases, const vlk_table *table,
                                 vlk__export_role role)
{
    vlk_value record = vlk_pair(cases, table->name);
    vlk_set_string(vlk_pair(record, "Label?"), "text | null");
    vlk__export_expression(exporter, vlk_pair(record, "Value?"),
                           (vlk__export_use){.table = table, .role = role}, true);
}

static void export_property(vlk__exporter *exporter, vlk_value type, vlk__export_use use)
{
    vlk_value cases = start_cases(type, use, "Type");
    for (vlk_type scalar = VLK_BOOL; scalar <= VLK_DOUBLE; scalar++)
        export_property_case(exporter, cases, vlk_scalar_table(scalar), use.role);
    export_property_case(exporter, cases, vlk_builtin_table(VLK_TABLE_STRING), use.role);
    export_property_case(exporter, cases, vlk_builtin_table(VLK_TABLE_BLOB), use.role);
    for (size_t i = 0; vlk_bind_type_at(exporter->binder, i); i++)
        export_property_case(exporter, cases, vlk_bind_type_at(exporter->binder, i), use.role);
}

/* ---- Any table ------------------------------------------------------------------------------ */

static void export_map(vlk__exporter *exporter, vlk_value record, vlk__export_use use)
{
    export_directives(exporter, record, use);
    exporter->met_id_keys |= use.is_id;
    if (use.is_id && exporter->with_links)
        vlk_set_string(vlk_pair(record, "$keys"), "id(" VLK_EXPORTED_ID_SPACE ")");
    vlk__export_use item = {
        .table = vlk_table_item(use.table), .range = use.range, .role = use.role};
    vlk__export_expression(exporter, vlk_pair(record, "$other"), item,
                           use.role == VLK_EXPORT_OVERRIDES);
}

static void export_union(vlk__exporter *exporter, vlk_value record, vlk__export_use use)
{
    vlk_set_string(vlk_pair(record, "$length"), "..1");
    for (size_t i = 0; i < use.table->count; i++) {
        const vlk_choice *choice = &use.table->choices[i];
        vlk__export_expression(
            exporter, export_optional_key(exporter, record, choice->name),
            (vlk__export_use){.table = vlk_choice_type(choice), .role = use.role}, false);
    }
}

static void export_tuple(vlk__exporter *exporter, vlk_value type, vlk__export_use owner,
                         const vlk_table *tier)
{
    for (size_t i = 0; i < tier->count; i++) {
        const vlk_field *field = &tier->fields[i];
        if (!field->key)
            export_tuple(exporter, type, owner, vlk_field_type(field));
        else if (vlk_field_is_saved(field))
            export_field_type(exporter, vlk_push(type), owner, field);
    }
}

static void export_struct(vlk__exporter *exporter, vlk_value type, vlk__export_use use)
{
    if (vlk__operations(use.table)->positional) {
        export_tuple(exporter, type, use, use.table);
        return;
    }
    if (use.role == VLK_EXPORT_FULL && vlk__export_field_of_kind(use.table, VLK_TABLE_PREFAB)) {
        export_instance_or_plain(exporter, type, use);
        return;
    }
    export_fields(exporter, type, use, use.table);
    const vlk_binder_options *settings = vlk_binder_settings(exporter->binder);
    if (!use.is_root || settings->version == 0)
        return;
    const char *key = settings->version_key ? settings->version_key : "Version";
    char range[32];
    (void)snprintf(range, sizeof range, "int(1..%lu)", (unsigned long)settings->version);
    /* A field of its own may have this key, and be required. */
    if (!vlk_valid(vlk_find(type, key)))
        vlk_set_string(export_optional_key(exporter, type, key), range);
}

static void export_definition(vlk__exporter *exporter, vlk_value type, vlk__export_use use)
{
    if (vlk__export_as_expression(exporter, type, use))
        return;
    switch (use.table->kind) {
    case VLK_TABLE_ENUM:
        export_choices(type, use.table);
        break;
    case VLK_TABLE_FLAGS:
        export_choices(vlk_pair(type, "$items"), use.table);
        break;
    case VLK_TABLE_STRUCT:
        (use.by_tag ? export_kinds : export_struct)(exporter, type, use);
        break;
    case VLK_TABLE_MAP:
        export_map(exporter, type, use);
        break;
    case VLK_TABLE_MIXED:
        export_mixed(exporter, type, use);
        break;
    case VLK_TABLE_UNION:
        export_union(exporter, type, use);
        break;
    case VLK_TABLE_PROPERTY:
        export_property(exporter, type, use);
        break;
    case VLK_TABLE_SCALAR:
    case VLK_TABLE_STRING:
    case VLK_TABLE_CHARS:
    case VLK_TABLE_BLOB:
    case VLK_TABLE_ARRAY:
    case VLK_TABLE_LIST:
    case VLK_TABLE_POINTER:
    case VLK_TABLE_TAG:
    case VLK_TABLE_REFERENCE:
    case VLK_TABLE_ASSET:
    case VLK_TABLE_PREFAB:
    case VLK_TABLE_CUSTOM:
    case VLK_TABLE_PARENT:
    case VLK_TABLE_OPAQUE:
        vlk_set_string(type, "any");
        break;
    }
}

static vlk_doc *export_tables(vlk__exporter *exporter, const vlk_table *table, vlk_error *error)
{
    vlk_options options = {.allocator = vlk_binder_settings(exporter->binder)->allocator};
    vlk__builder_start(&exporter->builder, &options);
    vlk__export_task first = {{.table = table, .is_root = true}, exporter->builder.root, NULL};
    exporter->last = &first;
    for (const vlk__export_task *task = &first; task && !vlk__builder_failed(&exporter->builder);
         task = task->next)
        export_definition(exporter, task->type, task->use);
    exporter->last = NULL;
    return vlk__builder_finish(&exporter->builder, error);
}

/* Has the binder check every table that this one reaches. */
static bool table_is_sound(vlk_binder *binder, const vlk_table *table, vlk_log *log)
{
    vlk__bind_context context;
    return vlk__bind_begin(&context, binder, table, table, log) != NULL;
}

vlk_doc *vlk_schema_export(vlk_binder *binder, const vlk_table *table, vlk_log *log)
{
    if (!binder || !table) {
        vlk__schema_log_argument(log, binder ? "table" : "binder");
        return NULL;
    }
    if (!table_is_sound(binder, table, log))
        return NULL;
    vlk_error error;
    vlk__exporter exporter = {.binder = binder};
    vlk_doc *doc = export_tables(&exporter, table, &error);
    /* One file shows all ids only if no prefab brings more, and an object may have one id as its
     * key and the same in a field. */
    if (doc && !exporter.met_prefab && exporter.met_id_field != exporter.met_id_keys) {
        vlk_doc_free(doc);
        exporter.with_links = true;
        doc = export_tables(&exporter, table, &error);
    }
    if (!doc)
        vlk__schema_log_error(log, &error, "bad-table", NULL);
    return doc;
}
