/* vlk_view: listing the members of an object for an inspector. */
#include "bind/view.h"

static size_t count_of_fields(const vlk_table *table)
{
    const vlk_table *base = vlk__base_table(table);
    return base ? table->count - 1 + count_of_fields(base) : table->count;
}

static const vlk_field *field_number(const vlk_table *table, size_t index)
{
    if (table->fields[0].key)
        return &table->fields[index];
    size_t inherited = count_of_fields(vlk_field_type(table->fields));
    return index < inherited ? field_number(vlk_field_type(table->fields), index)
                             : &table->fields[index - inherited + 1];
}

vlk_view vlk__follow_view(vlk_view view)
{
    if (view.address && view.table->kind == VLK_TABLE_PROPERTY) {
        const vlk_property *property = view.address;
        view.label = property->label ? property->label : view.label;
        view.table = property->type;
        view.address = property->value;
    }
    if (view.address && view.table->kind == VLK_TABLE_POINTER) {
        view.address = vlk__pointee(view.table, view.address);
        view.table = vlk_table_item(view.table);
        view.table = view.address ? vlk__dynamic_table(view.table, view.address) : view.table;
    }
    return view;
}

vlk_view vlk_inspect(const vlk_table *table, void *object)
{
    return vlk__follow_view((vlk_view){.table = table, .address = table ? object : NULL});
}

size_t vlk_view_size(const vlk_view *view)
{
    if (!view || !view->address)
        return 0;
    switch (view->table->kind) {
    case VLK_TABLE_STRUCT:
        return count_of_fields(view->table);
    case VLK_TABLE_UNION:
        return vlk__current_choice(view->table, view->address) != NULL;
    case VLK_TABLE_ARRAY:
    case VLK_TABLE_LIST:
    case VLK_TABLE_MAP:
    case VLK_TABLE_MIXED:
        return vlk__elements_of(view->table, view->address).count;
    case VLK_TABLE_SCALAR:
    case VLK_TABLE_STRING:
    case VLK_TABLE_CHARS:
    case VLK_TABLE_BLOB:
    case VLK_TABLE_ENUM:
    case VLK_TABLE_FLAGS:
    case VLK_TABLE_POINTER:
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
    return 0;
}

vlk_view vlk__member_at(const vlk_view *view, size_t index)
{
    vlk_view member = {0};
    if (index >= vlk_view_size(view))
        return member;
    const vlk_table *table = view->table;
    char *object = view->address;
    if (table->kind == VLK_TABLE_STRUCT) {
        const vlk_field *field = field_number(table, index);
        member =
            (vlk_view){vlk_field_type(field), object + field->offset, field->key, NULL, field, {0}};
    } else if (table->kind == VLK_TABLE_UNION) {
        const vlk_choice *choice = vlk__current_choice(table, object);
        member = (vlk_view){vlk_choice_type(choice),
                            vlk__case_value(table, object, choice),
                            choice->name,
                            NULL,
                            NULL,
                            {0}};
    } else {
        vlk__element_cursor cursor;
        const char *element = vlk__seek_element(&cursor, table, object, index);
        member =
            (vlk_view){.table = vlk_table_item(table), .address = vlk__entry_value(table, element)};
        member.name = vlk__has_keys(table) ? vlk__entry_key(table, element) : NULL;
        if (member.name == cursor.proxy.text)
            member.name = NULL;
        if (table->kind == VLK_TABLE_MIXED && member.address)
            member.table = vlk__dynamic_table(member.table, member.address);
    }
    const vlk_note *label = vlk_field_note(member.field, VLK_NOTE_LABEL);
    member.label = label ? label->text : member.name;
    return member;
}

vlk_view vlk_view_at(const vlk_view *view, size_t index)
{
    return vlk__follow_view(vlk__member_at(view, index));
}

const char *vlk_view_key(const vlk_view *view, size_t index, char room[VLK_KEY_ROOM])
{
    if (index >= vlk_view_size(view) || view->table->kind != VLK_TABLE_MAP)
        return vlk__member_at(view, index).name;
    vlk__element_cursor cursor;
    const char *key =
        vlk__entry_key(view->table, vlk__seek_element(&cursor, view->table, view->address, index));
    return key == cursor.proxy.text ? memcpy(room, key, VLK_KEY_ROOM) : key;
}

size_t vlk__member_index(const vlk_view *view, vlk__step step)
{
    size_t size = vlk_view_size(view);
    if (step.kind == VLK_STEP_INDEX)
        return step.index < size ? step.index : size;
    bool has_keys = size > 0 && vlk__has_keys(view->table);
    vlk__element_cursor cursor;
    if (has_keys)
        vlk__start_elements(&cursor, view->table, view->address);
    for (size_t i = 0; i < size; i++) {
        const char *name = has_keys ? vlk__entry_key(view->table, vlk__next_element(&cursor))
                                    : vlk__member_at(view, i).name;
        if (name && vlk__step_names(step, vlk__text(name)))
            return i;
    }
    return size;
}

vlk_view vlk_view_find(const vlk_view *view, const char *path)
{
    if (!view || !path)
        return (vlk_view){0};
    vlk_view found = *view;
    vlk__path_reader reader = vlk__read_path(vlk__text(path));
    for (vlk__step step; found.table && (step = vlk__next_step(&reader)).kind != VLK_STEP_END;)
        found = vlk_view_at(&found, vlk__member_index(&found, step));
    return found;
}

static const vlk_field *field_with_role(const vlk_table *table, bool (*has_role)(const vlk_field *))
{
    for (; table && table->kind == VLK_TABLE_STRUCT; table = vlk__base_table(table))
        for (size_t i = 0; i < table->count; i++)
            if (has_role(&table->fields[i]))
                return &table->fields[i];
    return NULL;
}

static bool is_prefab_field(const vlk_field *field)
{
    return vlk_field_type(field)->kind == VLK_TABLE_PREFAB;
}

static bool is_id_field(const vlk_field *field)
{
    return vlk_field_note(field, VLK_NOTE_ID) && vlk_field_type(field)->kind != VLK_TABLE_MAP;
}

const vlk_field *vlk__prefab_field(const vlk_table *table)
{
    return field_with_role(table, is_prefab_field);
}

const vlk_field *vlk__id_field(const vlk_table *table)
{
    return field_with_role(table, is_id_field);
}
