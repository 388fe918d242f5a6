/* Checking a table and its fields. Defaults and clashing keys are checked as it is compiled. */
#include "bind/type_info.h"

static bool is_integer_type(vlk_type type)
{
    return type >= VLK_INT8 && type <= VLK_UINT64;
}

static bool lies_within(size_t offset, size_t size, size_t room)
{
    return offset <= room && size <= room - offset;
}

static bool is_only_for_fields(const vlk_table *table)
{
    return table->kind == VLK_TABLE_TAG || table->kind == VLK_TABLE_PREFAB ||
           table->kind == VLK_TABLE_PARENT || table->kind == VLK_TABLE_OPAQUE;
}

static const char needs_destroy[] = "it holds a type that has the operation destroy, and lacks it";

static const char *choices_error(const vlk_table *table)
{
    if (!table->choices || table->count == 0)
        return "it has no choices";
    bool is_own_union = vlk__operations(table)->index != NULL;
    if (!is_own_union &&
        (!is_integer_type(table->scalar) ||
         !lies_within(table->offset, vlk__scalar_size(table->scalar), table->size)))
        return "it is not an integer of 1, 2, 4 or 8 bytes";
    for (const vlk_choice *choice = table->choices; choice < table->choices + table->count;
         choice++) {
        if (!choice->name || vlk__choice_named(table, vlk__text(choice->name)) != choice)
            return "a name is missing, or is used twice";
        if (table->kind != VLK_TABLE_UNION)
            continue;
        const vlk_table *type = vlk_choice_type(choice);
        if (!type || is_only_for_fields(type) ||
            (!is_own_union && !lies_within(choice->offset, type->size, table->size)))
            return "a case has no type that can be saved, or lies outside the union";
        if (!is_own_union && vlk__is_managed(type))
            return needs_destroy;
        for (const vlk_choice *other = table->choices; !is_own_union && other < choice; other++)
            if (other->value == choice->value)
                return "two cases have one tag";
    }
    return NULL;
}

static const char *item_type_error(const vlk_table *table)
{
    const vlk_table *item = vlk_table_item(table);
    if (!item || item->size == 0 || is_only_for_fields(item))
        return "it has no item type, or one that only a field can have";
    if (table->kind == VLK_TABLE_ARRAY && table->count * item->size != table->size)
        return "its size is not that of its items";
    if (table->kind == VLK_TABLE_ARRAY && vlk__is_managed(item) && !vlk__is_managed(table))
        return needs_destroy;
    if (table->kind == VLK_TABLE_MAP && !vlk__is_iterated(table) &&
        (table->offset < vlk__key_table(table)->size ||
         !lies_within(table->offset, item->size, table->stride)))
        return "its entries do not hold a key and a value";
    if ((table->kind == VLK_TABLE_LIST || table->kind == VLK_TABLE_MAP) &&
        vlk__operations(item)->alignment && !vlk__is_managed(table))
        return "its items have their own alignment, so it must hold them by pointers";
    if (table->kind == VLK_TABLE_POINTER && item->kind == VLK_TABLE_POINTER)
        return "it points to a pointer";
    return NULL;
}

static bool replaces_layout(const vlk_operations *own)
{
    return own->get_text || own->elements || own->next || own->get;
}

/* Whether the operations that stand in for a layout are all there, and suit the kind. */
static bool has_layout_operations(const vlk_table *table, const vlk_operations *own)
{
    vlk_table_kind kind = table->kind;
    const vlk_table *start = own->element_start ? own->element_start() : NULL;
    if (!!own->get_text + !!own->elements + !!own->next + !!own->get > 1 || !own->destroy)
        return false;
    if (own->get_text)
        return own->set_text && (kind == VLK_TABLE_STRING ||
                                 ((kind == VLK_TABLE_REFERENCE || kind == VLK_TABLE_ASSET) &&
                                  lies_within(table->offset, sizeof(void *), table->size)));
    if (own->get)
        return own->emplace && (kind == VLK_TABLE_UNION ? own->index != NULL
                                                        : kind == VLK_TABLE_POINTER && own->clear);
    if (own->next)
        return own->count && own->insert && own->clear &&
               (kind == VLK_TABLE_LIST || (kind == VLK_TABLE_MAP && own->find && own->erase));
    if (!own->reserve || !own->resize || (start && vlk__table_error(start)))
        return false;
    if (!start)
        return kind == VLK_TABLE_LIST || vlk__has_keys(table);
    return (kind == VLK_TABLE_MAP && start->kind == VLK_TABLE_STRING) ||
           (kind == VLK_TABLE_MIXED && start->kind == VLK_TABLE_POINTER);
}

static const char *operations_error(const vlk_table *table, const vlk_operations *own)
{
    bool has_members = table->kind == VLK_TABLE_STRUCT || table->kind == VLK_TABLE_ARRAY;
    if (own->destroy && (!own->construct || (!own->swap && !has_members)))
        return "it has the operation destroy, but lacks construct or swap";
    if (own->alignment & (own->alignment - 1))
        return "its alignment is not a power of two";
    bool suits = replaces_layout(own) ? has_layout_operations(table, own)
                                      : !own->set_text && !own->emplace && !own->element_start &&
                                            !(own->destroy && table->kind == VLK_TABLE_UNION);
    if (!suits || (own->index && (table->kind != VLK_TABLE_UNION || !own->get)) ||
        (own->type_of && table->kind != VLK_TABLE_TAG) ||
        (own->positional && table->kind != VLK_TABLE_STRUCT))
        return "its operations are incomplete, or do not suit its kind";
    return NULL;
}

static const char *custom_error(const vlk_table *table)
{
    const vlk_operations *own = vlk__operations(table);
    if (own->load && own->save)
        return (own->destroy || own->clear) && (!own->copy || !own->equal)
                   ? "it has the operation destroy or clear, but lacks copy or equal"
                   : NULL;
    if (!table->codec || !table->codec->load || !table->codec->save || own->destroy || own->load ||
        own->save)
        return "its codec lacks load or save";
    return table->codec->release && (!table->codec->copy || !table->codec->equal)
               ? "its codec has release, but lacks copy or equal"
               : NULL;
}

/* 0 where any size will do. */
static size_t size_of_kind(const vlk_table *table)
{
    if (replaces_layout(vlk__operations(table)) || vlk__operations(table)->type_of)
        return 0;
    switch (table->kind) {
    case VLK_TABLE_LIST:
    case VLK_TABLE_MAP:
    case VLK_TABLE_MIXED:
        return sizeof(vlk__vector);
    case VLK_TABLE_REFERENCE:
    case VLK_TABLE_ASSET:
        return sizeof(vlk__named_pointer);
    case VLK_TABLE_POINTER:
    case VLK_TABLE_PARENT:
        return sizeof(void *);
    case VLK_TABLE_SCALAR:
        return vlk__scalar_size(table->scalar);
    case VLK_TABLE_STRING:
    case VLK_TABLE_BLOB:
    case VLK_TABLE_TAG:
    case VLK_TABLE_PREFAB:
    case VLK_TABLE_PROPERTY:
        return vlk_builtin_table(table->kind)->size;
    case VLK_TABLE_CHARS:
    case VLK_TABLE_ENUM:
    case VLK_TABLE_FLAGS:
    case VLK_TABLE_ARRAY:
    case VLK_TABLE_STRUCT:
    case VLK_TABLE_UNION:
    case VLK_TABLE_CUSTOM:
    case VLK_TABLE_OPAQUE:
        break;
    }
    return 0;
}

const char *vlk__table_error(const vlk_table *table)
{
    if (table->kind < VLK_TABLE_SCALAR || table->kind > VLK_TABLE_OPAQUE ||
        !vlk_scalar_table(table->scalar))
        return "it is of a kind that this library does not know";
    if (!table->name)
        return "it has no name";
    const char *reason = operations_error(table, vlk__operations(table));
    if (reason)
        return reason;
    if (table->size == 0 || (size_of_kind(table) && size_of_kind(table) != table->size))
        return "its size does not suit its kind";
    if (table->offset && table->kind != VLK_TABLE_MAP && table->kind != VLK_TABLE_UNION &&
        (table->kind == VLK_TABLE_STRING || !vlk__operations(table)->get_text))
        return "its kind has no use for an offset";
    switch (table->kind) {
    case VLK_TABLE_ENUM:
    case VLK_TABLE_FLAGS:
    case VLK_TABLE_UNION:
        return choices_error(table);
    case VLK_TABLE_ARRAY:
    case VLK_TABLE_LIST:
    case VLK_TABLE_MAP:
    case VLK_TABLE_POINTER:
    case VLK_TABLE_MIXED:
    case VLK_TABLE_REFERENCE:
    case VLK_TABLE_PARENT:
        return item_type_error(table);
    case VLK_TABLE_STRUCT:
        return (table->count > 0 ? table->fields != NULL : table->own.operations != NULL)
                   ? NULL
                   : "it has no fields";
    case VLK_TABLE_CUSTOM:
        return custom_error(table);
    case VLK_TABLE_SCALAR:
    case VLK_TABLE_STRING:
    case VLK_TABLE_CHARS:
    case VLK_TABLE_BLOB:
    case VLK_TABLE_TAG:
    case VLK_TABLE_ASSET:
    case VLK_TABLE_PREFAB:
    case VLK_TABLE_PROPERTY:
    case VLK_TABLE_OPAQUE:
        break;
    }
    return NULL;
}

static const char *range_note_error(const vlk_table *type, const vlk_note *range)
{
    for (int level = 0; type && level < VLK_MAX_TYPE_CHAIN; level++, type = vlk_table_item(type)) {
        if (type->kind == VLK_TABLE_SCALAR && type->scalar != VLK_BOOL &&
            vlk_scalar_table(type->scalar))
            return vlk__range_is_empty(range, type->scalar) ? "its range is empty" : NULL;
        if (type->kind != VLK_TABLE_ARRAY && type->kind != VLK_TABLE_LIST &&
            type->kind != VLK_TABLE_MAP && type->kind != VLK_TABLE_POINTER)
            break;
    }
    return "it has a range, but holds no numbers";
}

static const char *field_note_error(const vlk_field *field, const vlk_table *type,
                                    const vlk_note *note)
{
    if (note->kind != VLK_NOTE_WAS && vlk_field_note(field, note->kind) != note)
        return "it has the same note twice";
    switch (note->kind) {
    case VLK_NOTE_DEFAULT:
        if (is_only_for_fields(type))
            return "its type cannot have a default";
        return note->text ? NULL : "its default is NULL";
    case VLK_NOTE_LABEL:
    case VLK_NOTE_TOOLTIP:
    case VLK_NOTE_WAS:
        return note->text ? NULL : "the text of a note is NULL";
    case VLK_NOTE_REQUIRED:
        return vlk_field_is_saved(field) && !is_only_for_fields(type) ? NULL
                                                                      : "it cannot be required";
    case VLK_NOTE_RANGE:
        return range_note_error(type, note);
    case VLK_NOTE_ID:
        return vlk_field_is_saved(field) &&
                       (type->kind == VLK_TABLE_STRING || type->kind == VLK_TABLE_MAP ||
                        (type->kind == VLK_TABLE_SCALAR && is_integer_type(type->scalar)))
                   ? NULL
                   : "an id must be a saved string, integer or map";
    case VLK_NOTE_UNSAVED:
        return type->kind == VLK_TABLE_TAG || type->kind == VLK_TABLE_PREFAB
                   ? "a tag or a prefab is always saved"
                   : NULL;
    case VLK_NOTE_TYPE:
        return field->type ? "it has both a getter and a VLK_TYPE" : NULL;
    case VLK_NOTE_END:
        break;
    }
    return "it has a note that this library does not know";
}

const char *vlk__field_error(const vlk_table *table, const vlk_field *field)
{
    const vlk_table *type = vlk_field_type(field);
    if (!type || !lies_within(field->offset, type->size, table->size))
        return "it has no type, or lies outside the struct";
    if ((vlk__is_managed(type) || vlk__operations(type)->type_of) && !vlk__is_managed(table))
        return needs_destroy;
    if (type == VLK_TABLE(vlk_unknown) &&
        (field != &table->fields[table->count - 1] || table->fields[0].key))
        return "a vlk_unknown must be the last field of a derived struct";
    if (!field->key) {
        bool is_first = field == table->fields && field->offset == 0;
        bool has_notes = field->notes && field->notes[!field->type].kind;
        return is_first && type->kind == VLK_TABLE_STRUCT && !has_notes
                   ? NULL
                   : "a base must be a struct, come first, and have no notes";
    }
    const char *reason = NULL;
    for (const vlk_note *note = field->notes; note && note->kind && !reason; note++)
        reason = field_note_error(field, type, note);
    return reason;
}
