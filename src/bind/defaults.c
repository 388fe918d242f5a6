/* The default values of each type, and which fields have none. A default is .vlk text, loaded as a
 * file's would be. */
#include "base/message.h"
#include "bind/load.h"

/* `defaults` are those of the struct that the field is in; NULL stands for zeros. A struct that
 * contains itself counts as required here; building its defaults then refuses it. */
static bool is_required_within(const vlk_field *field, const char *defaults, int levels)
{
    const char *member = defaults ? defaults + field->offset : NULL;
    if (vlk_field_note(field, VLK_NOTE_REQUIRED))
        return true;
    if (vlk_field_note(field, VLK_NOTE_DEFAULT) || !vlk_field_is_saved(field))
        return false;
    const vlk_table *type = vlk_field_type(field);
    for (; type->kind == VLK_TABLE_ARRAY && levels > 0; levels--)
        type = vlk_table_item(type);
    if (levels <= 0)
        return true;
    for (size_t i = 0; type->kind == VLK_TABLE_STRUCT && i < type->count; i++)
        if (is_required_within(&type->fields[i], member, levels - 1))
            return true;
    const vlk_note *range = vlk_field_note(field, VLK_NOTE_RANGE);
    return range && type->kind == VLK_TABLE_SCALAR &&
           !vlk__within(range, type->scalar, member ? (const void *)member : &(uint64_t){0});
}

bool vlk__field_is_required(const vlk_binder *binder, const vlk_table *owner,
                            const vlk_field *field)
{
    const vlk__type_info *type = vlk__map_get(&binder->types, owner, VLK_LITERAL(""));
    return is_required_within(field, type ? type->defaults : NULL, VLK_MAX_TYPE_CHAIN);
}

static void keep_first_reason(void *context, const vlk_finding *finding)
{
    char *reason = context;
    if (!*reason)
        (void)snprintf(reason, VLK_REASON_SIZE, "%s", finding->message);
}

static void load_default(vlk__bind_context *context, const vlk__type_info *type,
                         const vlk__field_info *field, void *member, const char *text)
{
    char reason[VLK_REASON_SIZE] = "";
    vlk_log log = {.callback = keep_first_reason, .context = reason};
    vlk__bind_context loading = vlk__make_bind_context(context->binder, &log);
    loading.strict = loading.in_defaults = true;
    vlk_doc *doc = vlk__read_fragment(&loading, text, "default");
    if (doc)
        vlk__load_object(&loading, field->type, member, vlk_root(doc),
                         (vlk__load_state){.range = field->range});
    vlk_doc_free(doc);
    if (loading.halted == VLK_ERROR_MEMORY)
        vlk__bind_out_of_memory(context, VLK_NO_VALUE);
    else if (!vlk__bind_finish(&loading))
        vlk__bind_report(context, VLK_NO_VALUE, VLK_BIND_BAD_TABLE, NULL,
                         "the table of %s is wrong at field \"%s\": %s", type->table->name,
                         field->key.data, reason);
}

/* A constructor has given the member its value, which only the notes inside it still change.
 * Returns whether there are any. */
static bool apply_notes_within(vlk__bind_context *context, vlk__type_info *type, char *member)
{
    vlk__prepare_defaults(context, type);
    if (!type->ready)
        return false;
    if (type->kind == VLK_TABLE_ENUM && !vlk__current_choice(type->table, member))
        return memcpy(member, type->defaults, type->size) != NULL;
    if (!type->sets_default)
        return false;
    if (type->kind == VLK_TABLE_ARRAY) {
        for (size_t i = 0; i < type->table->count; i++)
            apply_notes_within(context, type->item, member + i * type->stride);
    } else if (type->kind == VLK_TABLE_UNION) {
        const vlk_choice *choice = vlk__current_choice(type->table, member);
        if (choice)
            apply_notes_within(context, type->fields[choice - type->table->choices].type,
                               vlk__case_value(type->table, member, choice));
    } else {
        for (const vlk__field_info *field = type->fields; field < type->fields + type->field_count;
             field++)
            if (field->sets_default)
                vlk__bind_copy_object(context, field->type->table, member + field->offset,
                                      (char *)type->defaults + field->offset, VLK_NO_VALUE);
    }
    return true;
}

/* Returns whether a note has a part in the member's default. */
static bool prepare_member(vlk__bind_context *context, vlk__type_info *type, vlk__type_info *inner,
                           char *member)
{
    bool has_notes = false;
    if (vlk__operations(type->table)->construct) {
        has_notes = apply_notes_within(context, inner, member);
    } else {
        vlk__fill_defaults(context, inner, member, VLK_NO_VALUE);
        has_notes = inner->sets_default || inner->kind == VLK_TABLE_ENUM;
    }
    type->defaults_own_memory |= inner->defaults_own_memory;
    type->sets_default |= has_notes;
    return has_notes;
}

static bool never_owns(const vlk__type_info *type)
{
    if (type->kind == VLK_TABLE_ARRAY)
        return never_owns(type->item);
    return type->kind == VLK_TABLE_SCALAR || type->kind == VLK_TABLE_ENUM ||
           type->kind == VLK_TABLE_FLAGS || type->kind == VLK_TABLE_CHARS;
}

static void prepare_fields(vlk__bind_context *context, vlk__type_info *type)
{
    for (vlk__field_info *field = type->fields; field < type->fields + type->field_count; field++) {
        char *member = (char *)type->defaults + field->offset;
        if (vlk__operations(field->type->table)->type_of)
            continue;
        field->sets_default = prepare_member(context, type, field->type, member);
        const vlk_note *note = vlk_field_note(field->declared, VLK_NOTE_DEFAULT);
        if (note) {
            load_default(context, type, field, member, note->text);
            type->defaults_own_memory |= !never_owns(field->type);
        }
        if (field == type->tag)
            vlk__put_pointer(member, type->table);
        field->sets_default |= note || field == type->tag;
        type->sets_default |= field->sets_default;
        field->required = is_required_within(field->declared, type->defaults, VLK_MAX_TYPE_CHAIN);
        if (field->required)
            type->after_required = field + 1;
    }
}

void vlk__prepare_defaults(vlk__bind_context *context, vlk__type_info *type)
{
    const vlk_table *table = type->table;
    if (type->ready)
        return;
    if (type->preparing) {
        vlk__bind_report(context, VLK_NO_VALUE, VLK_BIND_BAD_TABLE, NULL,
                         "the defaults of %s hold another %s, without end", table->name,
                         table->name);
        return;
    }
    type->defaults = vlk__allocate_object(context->allocator, table);
    if (!type->defaults) {
        vlk__bind_out_of_memory(context, VLK_NO_VALUE);
        return;
    }
    memset(type->defaults, 0, type->size);
    if (vlk__operations(table)->construct)
        table->own.operations->construct(table, type->defaults);
    type->defaults_own_memory = type->managed;
    type->preparing = true;

    if (type->kind == VLK_TABLE_STRUCT) {
        prepare_fields(context, type);
    } else if (type->kind == VLK_TABLE_ARRAY) {
        for (size_t i = 0; i < table->count; i++)
            prepare_member(context, type, type->item, (char *)type->defaults + i * type->stride);
    } else if (type->kind == VLK_TABLE_ENUM) {
        vlk__put_bits(table, type->defaults, vlk__choice_bits(table, table->choices));
    } else if (type->kind == VLK_TABLE_UNION) {
        const vlk_choice *choice = vlk__current_choice(table, type->defaults);
        if (choice)
            prepare_member(context, type, type->fields[choice - table->choices].type,
                           vlk__case_value(table, type->defaults, choice));
    }
    type->ready = true;
}
