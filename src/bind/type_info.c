/* Compiling tables into vlk__type_info, and finding those that were compiled before. */
#include "base/memory.h"
#include "bind/context.h"
#include "hash/hash.h"

static vlk__type_info *compile_type(vlk__bind_context *context, const vlk_table *table);

bool vlk__field_accepts_key(const vlk__field_info *field, vlk_text key)
{
    if (vlk__keys_equal(field->key, key))
        return true;
    for (const vlk_note *note = field->declared ? field->declared->notes : NULL; note && note->kind;
         note++)
        if (note->kind == VLK_NOTE_WAS && vlk__text_is(key, note->text))
            return true;
    return false;
}

vlk_value vlk__pair_of_field(vlk_value pairs, const vlk__field_info *field)
{
    vlk_value pair = vlk_find_text(pairs, field->key);
    for (const vlk_note *note = field->declared ? field->declared->notes : NULL; note && note->kind;
         note++)
        if (note->kind == VLK_NOTE_WAS && !vlk_valid(pair))
            pair = vlk_find(pairs, note->text);
    return pair;
}

static void report_bad_table(vlk__bind_context *context, const vlk_table *table, const char *key,
                             const char *reason)
{
    vlk__bind_report(context, VLK_NO_VALUE, VLK_BIND_BAD_TABLE, NULL,
                     "the table of %s is wrong%s%s%s: %s", table->name ? table->name : "a type",
                     key ? " at field \"" : "", key ? key : "", key ? "\"" : "", reason);
}

/* ---- Fields ---- */

static bool clashes_with_field(const vlk_field *declared, const vlk__field_info *field)
{
    bool clashes = vlk__field_accepts_key(field, vlk__text(declared->key));
    for (const vlk_note *note = declared->notes; note && note->kind; note++)
        clashes |=
            note->kind == VLK_NOTE_WAS && vlk__field_accepts_key(field, vlk__text(note->text));
    return clashes;
}

/* A struct has at most one tag, prefab and id. Returns the member of `type` that records which
 * field that is, or NULL for an ordinary field. */
static const vlk__field_info **role_of_field(vlk__type_info *type, const vlk__field_info *field)
{
    if (field->type->kind == VLK_TABLE_TAG)
        return &type->tag;
    if (field->type->kind == VLK_TABLE_PREFAB)
        return &type->prefab;
    return vlk_field_note(field->declared, VLK_NOTE_ID) && !field->keys_are_ids ? &type->id : NULL;
}

static vlk__field_shortcut shortcut_for(const vlk__field_info *field)
{
    const vlk__type_info *item = field->type->item ? field->type->item : field->type;
    const vlk_operations *own = vlk__operations(field->type->table);
    switch (field->type->kind) {
    case VLK_TABLE_STRING:
        return own->set_text ? VLK_SHORTCUT_OWN_STRING : VLK_SHORTCUT_STRING;
    case VLK_TABLE_SCALAR:
        return field->scalar == VLK_BOOL ? VLK_SHORTCUT_BOOL : VLK_SHORTCUT_SCALAR;
    case VLK_TABLE_ARRAY:
        return item->kind == VLK_TABLE_SCALAR && field->scalar == VLK_FLOAT && !field->range
                   ? VLK_SHORTCUT_FLOATS
                   : VLK_SHORTCUT_NONE;
    case VLK_TABLE_LIST:
        if (item->kind != VLK_TABLE_SCALAR || field->scalar != VLK_INT32 || field->range)
            break;
        if (own->elements)
            return VLK_SHORTCUT_OWN_INTEGERS;
        return field->type->managed ? VLK_SHORTCUT_NONE : VLK_SHORTCUT_INTEGERS;
    case VLK_TABLE_STRUCT:
        return field->type->only_pairs ? VLK_SHORTCUT_STRUCT : VLK_SHORTCUT_NONE;
    case VLK_TABLE_POINTER:
        if (!item->only_pairs || item->tag)
            break;
        if (own->emplace)
            return VLK_SHORTCUT_OWN_POINTER;
        return field->type->managed || vlk__operations(item->table)->alignment
                   ? VLK_SHORTCUT_NONE
                   : VLK_SHORTCUT_POINTER;
    case VLK_TABLE_CHARS:
    case VLK_TABLE_BLOB:
    case VLK_TABLE_ENUM:
    case VLK_TABLE_FLAGS:
    case VLK_TABLE_MAP:
    case VLK_TABLE_UNION:
    case VLK_TABLE_MIXED:
    case VLK_TABLE_TAG:
    case VLK_TABLE_REFERENCE:
    case VLK_TABLE_ASSET:
    case VLK_TABLE_PREFAB:
    case VLK_TABLE_PROPERTY:
    case VLK_TABLE_CUSTOM:
    case VLK_TABLE_PARENT:
    case VLK_TABLE_OPAQUE:
        break;
    }
    return VLK_SHORTCUT_NONE;
}

/* Runs after every type has been compiled, since a field may have the type of its own struct. */
static void finish_fields(vlk__type_info *type)
{
    type->after_required = type->fields;
    type->after_saved = type->fields + type->saved_count;
    for (vlk__field_info *field = type->fields; field < type->fields + type->saved_count; field++) {
        size_t size = field->key.size < sizeof field->key_start ? field->key.size + 1
                                                                : sizeof field->key_start;
        memcpy(field->key_start, field->key.data, size);
        memset(field->key_mask, 0xFF, size);
        field->scalar = (field->type->item ? field->type->item : field->type)->table->scalar;
        field->length = field->type->table->count;
        field->shortcut = shortcut_for(field);
    }
}

static void add_field_info(vlk__bind_context *context, vlk__type_info *type,
                           const vlk_field *declared)
{
    vlk__type_info *field_type = compile_type(context, vlk_field_type(declared));
    if (!field_type)
        return;
    for (size_t i = 0; i < type->field_count; i++)
        if (clashes_with_field(declared, &type->fields[i]))
            report_bad_table(context, type->table, declared->key,
                             "another field has, or had, the same key");

    vlk__field_info *field = &type->fields[type->field_count++];
    *field = (vlk__field_info){.key = vlk__text(declared->key),
                               .type = field_type,
                               .offset = declared->offset,
                               .range = vlk_field_note(declared, VLK_NOTE_RANGE),
                               .declared = declared,
                               .keys_are_ids = field_type->kind == VLK_TABLE_MAP &&
                                               vlk_field_note(declared, VLK_NOTE_ID)};
    const vlk__field_info **role = role_of_field(type, field);
    if (role && *role)
        report_bad_table(context, type->table, declared->key,
                         "a struct has one id, tag and prefab at most");
    else if (role)
        *role = field;
}

/* A base lies at offset 0, so its fields keep their offsets. */
static void add_field_infos(vlk__bind_context *context, vlk__type_info *type,
                            const vlk_table *level, bool saved)
{
    for (size_t i = 0; i < level->count; i++) {
        const vlk_field *declared = &level->fields[i];
        if (!declared->key)
            add_field_infos(context, type, vlk_field_type(declared), saved);
        else if (vlk_field_is_saved(declared) == saved)
            add_field_info(context, type, declared);
    }
}

/* Returns room enough for the fields of a struct and its bases, or 0 if any is wrong. */
static size_t check_fields(vlk__bind_context *context, const vlk_table *level)
{
    size_t count = 1;
    for (int levels = 0; levels < VLK_MAX_TYPE_CHAIN;
         levels++, level = vlk_field_type(level->fields)) {
        const char *reason = vlk__table_error(level);
        size_t errors = context->errors;
        if (reason)
            report_bad_table(context, level, NULL, reason);
        for (size_t i = 0; !reason && i < level->count; i++) {
            const char *field_error = vlk__field_error(level, &level->fields[i]);
            if (field_error)
                report_bad_table(context, level, level->fields[i].key, field_error);
        }
        if (reason || context->errors > errors || context->halted)
            return 0;
        count += level->count;
        if (!vlk__base_table(level))
            return count;
    }
    report_bad_table(context, level, NULL, "it is its own base");
    return 0;
}

static void compile_fields(vlk__bind_context *context, vlk__type_info *type)
{
    const vlk_table *table = type->table;
    size_t room = type->kind == VLK_TABLE_STRUCT ? check_fields(context, table) : table->count;
    type->fields =
        room ? vlk__bind_allocate_array(context, room, sizeof *type->fields, VLK_NO_VALUE) : NULL;
    if (!type->fields)
        return;
    type->field_capacity = room;
    if (type->kind == VLK_TABLE_STRUCT) {
        add_field_infos(context, type, table, true);
        type->saved_count = type->field_count;
        add_field_infos(context, type, table, false);
        type->unknown = vlk__unknown_field(table);
        type->positional = vlk__operations(table)->positional;
        type->only_pairs = !type->prefab && !type->unknown && !type->positional;
        return;
    }
    for (size_t i = 0; i < room; i++)
        type->fields[i] =
            (vlk__field_info){.key = vlk__text(table->choices[i].name),
                              .type = compile_type(context, vlk_choice_type(&table->choices[i])),
                              .offset = table->choices[i].offset};
    type->saved_count = type->field_count = room;
}

/* ---- Types ---- */

static bool holds_items(vlk_table_kind kind)
{
    return kind == VLK_TABLE_ARRAY || kind == VLK_TABLE_LIST || kind == VLK_TABLE_MAP ||
           kind == VLK_TABLE_POINTER || kind == VLK_TABLE_MIXED;
}

/* A type enters the map before its fields are compiled, so that a recursive type finds itself. */
static vlk__type_info *compile_type(vlk__bind_context *context, const vlk_table *table)
{
    vlk_binder *binder = context->binder;
    vlk__type_info *type = vlk__map_get(&binder->types, table, VLK_LITERAL(""));
    if (type || context->halted)
        return type;
    const char *reason = vlk__table_error(table);
    if (reason) {
        report_bad_table(context, table, NULL, reason);
        return NULL;
    }
    void **place = vlk__map_put(&binder->types, context->allocator, table, VLK_LITERAL(""));
    type = place ? vlk__allocate(context->allocator, sizeof *type) : NULL;
    if (!type) {
        vlk__bind_out_of_memory(context, VLK_NO_VALUE);
        return NULL;
    }
    *type = (vlk__type_info){.kind = table->kind,
                             .size = table->size,
                             .table = table,
                             .managed = vlk__is_managed(table),
                             .earlier = binder->latest};
    *place = binder->latest = type;

    if (type->kind == VLK_TABLE_STRUCT || type->kind == VLK_TABLE_UNION) {
        compile_fields(context, type);
    } else if (holds_items(type->kind)) {
        type->item = compile_type(context, vlk_table_item(table));
        type->stride = vlk__stride_of(table);
    }
    return type;
}

static bool may_link(const vlk__type_info *type)
{
    bool links = type->kind == VLK_TABLE_REFERENCE || type->kind == VLK_TABLE_PARENT ||
                 type->kind == VLK_TABLE_PROPERTY || type->id ||
                 (type->item && (type->item->links || type->item->tag));
    for (size_t i = 0; i < type->field_count; i++) {
        const vlk__field_info *field = &type->fields[i];
        links |= i < type->saved_count ? field->type->links || field->keys_are_ids
                                       : field->type->kind == VLK_TABLE_PARENT;
    }
    return links;
}

static void finish_types(vlk__bind_context *context, const vlk__type_info *older)
{
    vlk__type_info *latest = context->binder->latest;
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (vlk__type_info *type = latest; type != older; type = type->earlier)
            if (!type->links && may_link(type))
                type->links = spreading = true;
    }
    for (vlk__type_info *type = latest; type != older; type = type->earlier) {
        if (type->kind == VLK_TABLE_STRUCT)
            finish_fields(type);
        else if (type->kind == VLK_TABLE_MIXED && !type->item->tag)
            report_bad_table(context, type->table, NULL, "its base has no vlk_tag field");
    }
    for (vlk__type_info *type = latest; type != older && context->errors == 0; type = type->earlier)
        vlk__prepare_defaults(context, type);
}

vlk__type_info *vlk__type_info_of(vlk__bind_context *context, const vlk_table *table)
{
    const vlk__type_info *older = context->binder->latest;
    vlk__bind_context compiling = vlk__make_bind_context(context->binder, context->log);
    vlk__type_info *type = compile_type(&compiling, table);
    if (compiling.errors == 0)
        finish_types(&compiling, older);
    if (compiling.errors == 0)
        return type;
    vlk__free_types_after(context->binder, older);
    context->errors += compiling.errors;
    return NULL;
}

vlk__type_info *vlk__type_info_named(const vlk_binder *binder, vlk_text name)
{
    return vlk__map_get(&binder->types, NULL, name);
}

void vlk__free_types_after(vlk_binder *binder, const vlk__type_info *keep)
{
    const vlk_allocator *allocator = &binder->options.allocator;
    while (binder->latest != keep) {
        vlk__type_info *type = binder->latest;
        binder->latest = type->earlier;
        vlk__map_remove(&binder->types, (uintptr_t)type->table, VLK_LITERAL(""));
        vlk__delete_object(allocator, type->table, type->defaults);
        vlk__release(allocator, type->fields, type->field_capacity * sizeof *type->fields);
        vlk__release(allocator, type, sizeof *type);
    }
}
