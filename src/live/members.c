/* Walking through the members of an object, and asking simple things of it. */
#include "live/members.h"

#include "base/memory.h"
#include "bind/object.h"
#include "number/number.h"
#include "token/escape.h"

typedef void (*member_visitor)(void *data, const vlk__object_member *member);

static void visit_saved_fields(const vlk__object_member *outer, const vlk_table *level,
                               member_visitor visit, void *data)
{
    for (size_t i = 0; i < level->count; i++) {
        const vlk_field *field = &level->fields[i];
        vlk__member_path path = {outer->path, field->key, 0};
        if (!field->key)
            visit_saved_fields(outer, vlk_field_type(field), visit, data);
        else if (vlk_field_is_saved(field))
            visit(data, &(vlk__object_member){vlk_field_type(field), outer->address + field->offset,
                                              &path, false});
    }
}

static VLK_NOINLINE void visit_each_element(const vlk__object_member *outer, member_visitor visit,
                                            void *data)
{
    const vlk_table *table = outer->table;
    vlk__element_cursor cursor;
    vlk__start_elements(&cursor, table, outer->address);
    for (size_t i = 0; cursor.left > 0; i++) {
        const char *element = vlk__next_element(&cursor);
        vlk__member_path path = {outer->path,
                                 vlk__has_keys(table) ? vlk__entry_key(table, element) : NULL, i};
        vlk__object_member member = {vlk_table_item(table), vlk__entry_value(table, element), &path,
                                     table->kind != VLK_TABLE_ARRAY};
        if (table->kind == VLK_TABLE_MIXED && member.address)
            member.table = vlk__dynamic_table(member.table, member.address);
        if (member.address)
            visit(data, &member);
    }
}

void vlk__visit_members(const vlk__object_member *outer, member_visitor visit, void *data)
{
    const vlk_table *table = outer->table;
    if (table->kind == VLK_TABLE_STRUCT) {
        visit_saved_fields(outer, table, visit, data);
    } else if (table->kind == VLK_TABLE_UNION) {
        const vlk_choice *choice = vlk__current_choice(table, outer->address);
        if (choice)
            visit(data, &(vlk__object_member){
                            vlk_choice_type(choice), vlk__case_value(table, outer->address, choice),
                            &(vlk__member_path){outer->path, choice->name, 0}, false});
    } else if (table->kind == VLK_TABLE_POINTER || table->kind == VLK_TABLE_PROPERTY) {
        vlk_view held = vlk_inspect(table, outer->address);
        if (held.address)
            visit(data, &(vlk__object_member){held.table, held.address, outer->path, true});
    } else if (table->kind == VLK_TABLE_ARRAY || table->kind == VLK_TABLE_LIST ||
               vlk__has_keys(table)) {
        if (!vlk__has_plain_elements(table))
            visit_each_element(outer, visit, data);
    }
}

/* ---- Paths ---- */

static bool spell_member_key(vlk_buffer *out, const char *key)
{
    bool is_plain = *key != '\0';
    for (const char *at = key; *at; at++)
        is_plain &= (unsigned char)*at > ' ' && !strchr(".[]{}\"\\", *at);
    if (is_plain)
        return vlk__buffer_append(out, key, strlen(key));
    bool fits = vlk__buffer_append(out, "\"", 1);
    for (char escape[VLK_ESCAPE_ROOM]; fits && *key; key++)
        fits = vlk__buffer_append(out, escape, vlk__escape_byte(*key, '"', escape));
    return fits && vlk__buffer_append(out, "\"", 1);
}

bool vlk__spell_member_path(vlk_buffer *out, const vlk__member_path *path)
{
    if (!path || !vlk__spell_member_path(out, path->outer))
        return !path;
    if (path->key)
        return (!path->outer || vlk__buffer_append(out, ".", 1)) &&
               spell_member_key(out, path->key);
    char digits[VLK_NUMBER_ROOM];
    return vlk__buffer_append(out, "[", 1) &&
           vlk__buffer_append(out, digits, vlk__print_uint64(path->index, digits)) &&
           vlk__buffer_append(out, "]", 1);
}

/* ---- Sizes ---- */

static void add_owned_size(void *data, const vlk__object_member *member)
{
    size_t *size = data;
    const vlk_table *table = member->table;
    vlk_table_kind kind = table->kind;
    if (member->is_held)
        *size += table->size + (member->path && member->path->key ? strlen(member->path->key) : 0);
    if (kind == VLK_TABLE_STRING || kind == VLK_TABLE_REFERENCE || kind == VLK_TABLE_ASSET)
        *size += vlk__text_at(table, member->address).size;
    else if (kind == VLK_TABLE_BLOB)
        *size += ((const vlk_blob *)(const void *)member->address)->size;
    else if (table == VLK_TABLE(vlk_unknown))
        *size += vlk__text(((const vlk_unknown *)(const void *)member->address)->text).size;
    else if (kind == VLK_TABLE_LIST && vlk__has_plain_elements(table))
        *size += vlk__elements_of(table, member->address).count * vlk_table_item(table)->size;
    else
        vlk__visit_members(member, add_owned_size, size);
}

size_t vlk__owned_size(const vlk_table *table, void *object)
{
    size_t size = 0;
    add_owned_size(&size, &(vlk__object_member){table, object, NULL, false});
    return size;
}

/* ---- Prefabs and ids ---- */

vlk_prefab vlk__prefab_of(const vlk_table *table, const void *object)
{
    const vlk_field *field = object ? vlk__prefab_field(table) : NULL;
    return field ? vlk__pointer_at((const char *)object + field->offset) : NULL;
}

const char *vlk__id_of_item(const vlk_table *table, void *object, char digits[VLK_ID_ROOM])
{
    vlk_view item = vlk_inspect(table, object);
    const vlk_field *id = item.address ? vlk__id_field(item.table) : NULL;
    return id ? vlk__spell_id(vlk_field_type(id), (char *)item.address + id->offset, digits) : NULL;
}
