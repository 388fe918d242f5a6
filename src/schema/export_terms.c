/* Exports the tables whose type is written as an expression, and names the other types. */
#include "base/text.h"
#include "bind/range.h"
#include "hash/hash.h"
#include "schema/exporter.h"

const vlk_field *vlk__export_field_of_kind(const vlk_table *table, vlk_table_kind kind)
{
    while (table && table->kind == VLK_TABLE_STRUCT) {
        for (size_t i = 0; i < table->count; i++) {
            const vlk_field *field = &table->fields[i];
            if (field->key && vlk_field_is_saved(field) && vlk_field_type(field)->kind == kind)
                return field;
        }
        table = table->count > 0 && !table->fields[0].key ? vlk_field_type(table->fields) : NULL;
    }
    return NULL;
}

/* ---- Numbers -------------------------------------------------------------------------------- */

static void put_scalar_table(vlk__schema_builder *builder, const vlk_table *table,
                             const vlk_note *range)
{
    vlk_type type = table->scalar;
    vlk__builder_put_string(builder, vlk_scalar_table(type)->name);
    if (!range || type == VLK_BOOL)
        return;
    vlk__range_ends ends = vlk__spell_range(range, type);
    vlk__builder_put_string(builder, "(");
    vlk__builder_put_string(builder, ends.least);
    vlk__builder_put_string(builder, "..");
    vlk__builder_put_string(builder, ends.most);
    vlk__builder_put_string(builder, ")");
}

/* ---- Terms ---------------------------------------------------------------------------------- */

/* Uses that would give the same type become equal, so that they share its name. */
static vlk__export_use simplified_use(vlk__export_use use)
{
    switch (use.table->kind) {
    case VLK_TABLE_ARRAY:
    case VLK_TABLE_MAP:
    case VLK_TABLE_POINTER:
        return use;
    case VLK_TABLE_LIST: /* it replaces that of the prefab */
        use.role = VLK_EXPORT_FULL;
        return use;
    case VLK_TABLE_STRUCT:
    case VLK_TABLE_UNION:
    case VLK_TABLE_MIXED:
    case VLK_TABLE_PROPERTY:
        use.range = NULL;
        return use;
    case VLK_TABLE_SCALAR:
    case VLK_TABLE_STRING:
    case VLK_TABLE_CHARS:
    case VLK_TABLE_BLOB:
    case VLK_TABLE_ENUM:
    case VLK_TABLE_FLAGS:
    case VLK_TABLE_TAG:
    case VLK_TABLE_REFERENCE:
    case VLK_TABLE_ASSET:
    case VLK_TABLE_PREFAB:
    case VLK_TABLE_CUSTOM:
    case VLK_TABLE_PARENT:
    case VLK_TABLE_OPAQUE:
        break;
    }
    return (vlk__export_use){.table = use.table, .is_id = use.is_id};
}

/* Classes of two C++ namespaces may have one name. This tells them apart by what they list. */
static uint64_t hash_of_members(const vlk_table *table)
{
    uint64_t hash = table->size;
    for (size_t i = 0; table->kind == VLK_TABLE_STRUCT && i < table->count; i++) {
        hash = vlk__hash(hash, vlk__text(table->fields[i].key));
        hash = vlk__hash(hash, vlk__text(vlk_field_type(&table->fields[i])->name));
    }
    for (size_t i = 0; table->choices && i < table->count; i++)
        hash = vlk__hash(hash, vlk__text(table->choices[i].name));
    return hash;
}

static void put_named_use(vlk__exporter *exporter, vlk__export_use use)
{
    static const char suffixes[][12] = {"", "Overrides", "Instance", "Plain"};
    vlk__schema_builder *builder = &exporter->builder;
    use = simplified_use(use);
    /* Tables are told apart by name. The bytes before it are the rest of the use. */
    uint64_t details[] = {use.role,
                          use.is_id + 2U * use.is_root + 4U * use.by_tag + 8U * (use.range != NULL),
                          0,
                          0,
                          0,
                          0,
                          hash_of_members(use.table)};
    if (use.range) {
        memcpy(&details[2], &use.range->least, sizeof(double));
        memcpy(&details[3], &use.range->most, sizeof(double));
        details[4] = use.range->exact_least;
        details[5] = use.range->exact_most;
    }
    vlk_text name = vlk__text(use.table->name);
    char *key = vlk__schema_allocate(&builder->arena, sizeof details + name.size, 1);
    if (!key)
        return;
    memcpy(key, details, sizeof details);
    memcpy(key + sizeof details, name.data, name.size);
    vlk_text full_key = {key, sizeof details + name.size};
    const vlk__map_entry *known = vlk__schema_arena_find(&builder->arena, exporter, full_key);
    vlk__export_task *task = known ? known->value.pointer : NULL;
    if (!task) {
        task = vlk__schema_allocate(&builder->arena, 1, sizeof *task);
        vlk__map_entry *entry =
            task ? vlk__schema_arena_insert(&builder->arena, exporter, full_key) : NULL;
        if (!entry)
            return;
        exporter->last = exporter->last->next = entry->value.pointer = task;
        task->use = use;
        const char *suffix =
            use.by_tag && use.role == VLK_EXPORT_FULL ? "Kinds" : suffixes[use.role];
        task->type = vlk__builder_name_type(builder, name, suffix);
    }
    vlk__builder_put(builder, vlk_name(task->type));
}

/* Returns false, and puts nothing, unless one built-in type is all of it. */
static bool put_builtin_use(vlk__exporter *exporter, vlk__export_use use)
{
    vlk__schema_builder *builder = &exporter->builder;
    char words[48] = "";
    switch (use.table->kind) {
    case VLK_TABLE_SCALAR:
        exporter->met_id_field |= use.is_id;
        if (!use.is_id || !exporter->with_links) {
            put_scalar_table(builder, use.table, use.range);
            return true;
        }
        (void)snprintf(words, sizeof words, "id(" VLK_EXPORTED_ID_SPACE ", %s)",
                       vlk_scalar_table(use.table->scalar)->name);
        break;
    case VLK_TABLE_CHARS:
        exporter->met_id_field |= use.is_id;
        if (use.is_id && exporter->with_links)
            (void)snprintf(words, sizeof words, "id(" VLK_EXPORTED_ID_SPACE ")");
        else
            (void)snprintf(words, sizeof words, "text(..%zu)", use.table->size - 1);
        break;
    case VLK_TABLE_BLOB:
    case VLK_TABLE_CUSTOM:
        (void)snprintf(words, sizeof words, use.table->kind == VLK_TABLE_BLOB ? "blob" : "any");
        break;
    case VLK_TABLE_STRING:
    case VLK_TABLE_ENUM:
    case VLK_TABLE_FLAGS:
    case VLK_TABLE_ARRAY:
    case VLK_TABLE_LIST:
    case VLK_TABLE_MAP:
    case VLK_TABLE_STRUCT:
    case VLK_TABLE_UNION:
    case VLK_TABLE_POINTER:
    case VLK_TABLE_MIXED:
    case VLK_TABLE_TAG:
    case VLK_TABLE_REFERENCE:
    case VLK_TABLE_ASSET:
    case VLK_TABLE_PREFAB:
    case VLK_TABLE_PROPERTY:
    case VLK_TABLE_PARENT:
    case VLK_TABLE_OPAQUE:
        return false;
    }
    vlk__builder_put_string(builder, words);
    return true;
}

static void put_single_term(vlk__exporter *exporter, vlk__export_use use)
{
    if (!put_builtin_use(exporter, use))
        put_named_use(exporter, use);
}

/* What a kind that may be null holds otherwise, or NULL for any other kind. */
static const char *nullable_text_term(vlk__exporter *exporter, vlk__export_use use)
{
    switch (use.table->kind) {
    case VLK_TABLE_STRING:
        exporter->met_id_field |= use.is_id;
        return use.is_id && exporter->with_links ? "id(" VLK_EXPORTED_ID_SPACE ")" : "text";
    case VLK_TABLE_REFERENCE:
        return exporter->with_links && !vlk_binder_settings(exporter->binder)->find_reference
                   ? "ref(" VLK_EXPORTED_ID_SPACE ")"
                   : "text";
    case VLK_TABLE_PREFAB:
        exporter->met_prefab = true;
        return vlk_binder_settings(exporter->binder)->read_prefab ? "text" : "file";
    case VLK_TABLE_ASSET:
        return "text";
    case VLK_TABLE_SCALAR:
    case VLK_TABLE_CHARS:
    case VLK_TABLE_BLOB:
    case VLK_TABLE_ENUM:
    case VLK_TABLE_FLAGS:
    case VLK_TABLE_ARRAY:
    case VLK_TABLE_LIST:
    case VLK_TABLE_MAP:
    case VLK_TABLE_STRUCT:
    case VLK_TABLE_UNION:
    case VLK_TABLE_POINTER:
    case VLK_TABLE_MIXED:
    case VLK_TABLE_TAG:
    case VLK_TABLE_PROPERTY:
    case VLK_TABLE_CUSTOM:
    case VLK_TABLE_PARENT:
    case VLK_TABLE_OPAQUE:
        break;
    }
    return NULL;
}

/* Returns false, and puts nothing, if the table needs a PairArray. */
static bool put_use_choices(vlk__exporter *exporter, vlk__export_use use, bool *nullable)
{
    const vlk_table *table = use.table;
    const char *text = nullable_text_term(exporter, use);
    *nullable = text || table->kind == VLK_TABLE_POINTER;
    if (text) {
        vlk__builder_put_string(&exporter->builder, text);
        return true;
    }
    if (!*nullable && table->kind != VLK_TABLE_ARRAY && table->kind != VLK_TABLE_LIST)
        return put_builtin_use(exporter, use);

    vlk__export_use item = {
        vlk_table_item(table), use.range, simplified_use(use).role, false, false, false};
    item.by_tag = *nullable && vlk__export_field_of_kind(item.table, VLK_TABLE_TAG);
    put_single_term(exporter, item);
    char suffix[32] = "[]";
    if (table->kind == VLK_TABLE_ARRAY)
        (void)snprintf(suffix, sizeof suffix, "[%zu]", table->count);
    vlk__builder_put_string(&exporter->builder, *nullable ? "" : suffix);
    return true;
}

static void finish_expression(vlk__exporter *exporter, vlk_value type, bool nullable)
{
    vlk__builder_put_string(&exporter->builder, nullable ? " | null" : "");
    vlk__builder_set(&exporter->builder, type);
}

void vlk__export_expression(vlk__exporter *exporter, vlk_value type, vlk__export_use use,
                            bool or_null)
{
    bool nullable = false;
    if (!put_use_choices(exporter, use, &nullable))
        put_named_use(exporter, use);
    finish_expression(exporter, type, nullable || or_null);
}

bool vlk__export_as_expression(vlk__exporter *exporter, vlk_value type, vlk__export_use use)
{
    bool nullable = false;
    if (!put_use_choices(exporter, use, &nullable))
        return false;
    finish_expression(exporter, type, nullable);
    return true;
}
