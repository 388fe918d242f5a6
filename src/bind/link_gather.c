/* The walk that gathers the ids, references and parents of an object. */
#include "bind/linker.h"

void vlk__keep_link_record(vlk__linker *links, vlk_buffer *records, const void *record, size_t size)
{
    if (!vlk__buffer_append(records, record, size))
        vlk__bind_out_of_memory(links->context, VLK_NO_VALUE);
}

static vlk_value own_value(const vlk__link_site *site)
{
    return site->exact ? site->at : VLK_NO_VALUE;
}

static vlk_value nearest_value(const vlk__link_site *outer, vlk_value at)
{
    return vlk_valid(at) ? at : outer->at;
}

const void *vlk__scope_of(const vlk__type_info *type, const char *object)
{
    const char *field = type->prefab ? object + type->prefab->offset : NULL;
    return field && vlk__pointer_at(field) ? field : NULL;
}

/* ---- What is being removed ---- */

static void hide_from_linking(vlk__bind_context *context, const void *address, vlk_text what,
                              size_t count)
{
    vlk__map_entry *entry =
        vlk__map_insert(&context->hidden, context->allocator, (uintptr_t)address, what);
    if (entry)
        entry->value.number = count;
    else
        vlk__bind_out_of_memory(context, VLK_NO_VALUE);
}

void vlk__hide_elements(vlk__bind_context *context, const void *container, size_t count)
{
    hide_from_linking(context, container, VLK_LITERAL("elements"), count);
}

void vlk__hide_entry(vlk__bind_context *context, const void *value)
{
    hide_from_linking(context, value, VLK_LITERAL("entry"), 0);
}

static bool is_hidden_element(const vlk__linker *links, const vlk_table *table,
                              const void *container, size_t index, const char *element)
{
    const vlk__map *hidden = &links->context->hidden;
    if (hidden->count == 0)
        return false;
    if (vlk__is_iterated(table))
        return vlk__map_find(hidden, (uintptr_t)vlk__entry_value(table, element),
                             VLK_LITERAL("entry")) != NULL;
    const vlk__map_entry *end =
        vlk__map_find(hidden, (uintptr_t)container, VLK_LITERAL("elements"));
    return end && index >= end->value.number;
}

/* ---- Gathering ---- */

/* Returns false if the id is NULL. */
static bool spell_id(vlk__linked_id *id, const vlk__field_info *field, const char *object)
{
    const char *name = vlk__spell_id(field->type->table, object + field->offset, id->digits);
    id->name = name == id->digits ? NULL : name;
    return name != NULL;
}

static VLK_NOINLINE void gather_own_ids(vlk__linker *links, const vlk__type_info *type,
                                        const vlk__link_site *site)
{
    const void *inner = vlk__scope_of(type, site->object);
    vlk_prefab source = inner ? vlk__pointer_at(inner) : NULL;
    vlk__linked_id id = {.object = site->object, .table = type->table, .at = site->at};
    if (type->id && spell_id(&id, type->id, site->object)) {
        size_t offset = type->id->offset;
        id.scope = site->outer->scope;
        id.leads_to = inner;
        id.at = nearest_value(site, vlk__pair_of_field(own_value(site), type->id));
        id.inherited = source && vlk_bind_equal(type->id->type->table, site->object + offset,
                                                (char *)source->object + offset);
        vlk__keep_link_record(links, &links->ids, &id, sizeof id);
    }
    if (!inner)
        return;
    /* In its own scope, the instance also has the id that each of its prefabs gives it. */
    id.scope = id.leads_to = inner;
    id.inherited = true;
    for (; source && type->id;
         source = vlk__pointer_at((char *)source->object + type->prefab->offset))
        if (spell_id(&id, type->id, source->object))
            vlk__keep_link_record(links, &links->ids, &id, sizeof id);
    id.name = ".";
    id.leads_to = site->outer->scope;
    vlk__keep_link_record(links, &links->ids, &id, sizeof id);
}

void vlk__gather_key(vlk__linker *links, const vlk__type_info *map, const char *entry,
                     const vlk__link_site *outer, vlk_value at)
{
    vlk__type_info *type = map->item;
    vlk__linked_id id = {.scope = outer->scope,
                         .name = vlk__entry_key(map->table, entry),
                         .object = vlk__entry_value(map->table, entry)};
    id.at = nearest_value(outer, vlk_find(at, id.name));
    if (type->kind == VLK_TABLE_POINTER) {
        id.object = vlk__pointee(type->table, id.object);
        type = type->item;
    }
    type = id.name && id.object ? vlk__dynamic_type(links->context, type, id.object, id.at) : NULL;
    if (!type)
        return;
    if (vlk__is_iterated(map->table) && !((const vlk__element_proxy *)(const void *)entry)->key) {
        memcpy(id.digits, id.name, sizeof id.digits);
        id.name = NULL;
    }
    id.table = type->table;
    id.leads_to = vlk__scope_of(type, id.object);
    vlk__keep_link_record(links, &links->ids, &id, sizeof id);
}

static VLK_NOINLINE void gather_keys(vlk__linker *links, const vlk__type_info *map,
                                     const char *object, const vlk__link_site *outer, vlk_value at)
{
    vlk__element_cursor cursor;
    vlk__start_elements(&cursor, map->table, object);
    for (size_t i = 0; cursor.left > 0; i++) {
        const char *entry = vlk__next_element(&cursor);
        if (!is_hidden_element(links, map->table, object, i, entry))
            vlk__gather_key(links, map, entry, outer, at);
    }
}

static VLK_NOINLINE void gather_pointer(vlk__linker *links, const vlk_table *table, char *object,
                                        const vlk__link_site *outer, vlk_value at)
{
    vlk__linked_pointer pointer = {.scope = outer->scope,
                                   .table = table,
                                   .member = object,
                                   .place = object,
                                   .at = nearest_value(outer, at)};
    if (table->kind == VLK_TABLE_REFERENCE) {
        pointer.name = vlk__text_at(table, object).data;
        pointer.place = vlk__target_place(table, object);
    } else {
        const vlk__link_site *container = outer->outer;
        while (container && !vlk_table_is(container->table, vlk_table_item(table)))
            container = container->outer;
        if (!container)
            return;
        pointer.target = container->object;
    }
    vlk__keep_link_record(links, &links->pointers, &pointer, sizeof pointer);
}

static void gather_fields(vlk__linker *links, const vlk__type_info *type, vlk__link_site *site)
{
    site->table = type->table;
    gather_own_ids(links, type, site);
    if (vlk__scope_of(type, site->object))
        site->scope = vlk__scope_of(type, site->object);
    for (size_t i = 0; i < type->field_count; i++) {
        const vlk__field_info *field = &type->fields[i];
        if (i < type->saved_count ? !field->type->links && !field->keys_are_ids
                                  : field->type->kind != VLK_TABLE_PARENT)
            continue;
        vlk_value at = vlk__pair_of_field(own_value(site), field);
        if (field->keys_are_ids)
            gather_keys(links, field->type, site->object + field->offset, site, at);
        vlk__gather_links(links, field->type, site->object + field->offset, site, at);
    }
}

static void gather_pointee(vlk__linker *links, const vlk__type_info *holder, const void *place,
                           const vlk__link_site *outer, vlk_value at)
{
    char *object = vlk__pointee(holder->table, place);
    vlk__type_info *type =
        object ? vlk__dynamic_type(links->context, holder->item, object, nearest_value(outer, at))
               : NULL;
    if (type)
        vlk__gather_links(links, type, object, outer, at);
}

static void gather_elements(vlk__linker *links, const vlk__type_info *type,
                            const vlk__link_site *site)
{
    vlk__vector vector = vlk__open_elements(links->context, type, site->object);
    for (size_t i = 0; i < vector.count; i++) {
        const char *element = vector.items + i * type->stride;
        if (is_hidden_element(links, type->table, site->object, i, element))
            continue;
        vlk_value at = own_value(site);
        if (vlk_valid(at))
            at = vlk__has_keys(type->table) ? vlk_find(at, vlk__entry_key(type->table, element))
                                            : vlk_at(at, i);
        if (type->kind == VLK_TABLE_MIXED)
            gather_pointee(links, type, element, site, at);
        else
            vlk__gather_links(links, type->item, vlk__entry_value(type->table, element), site, at);
    }
    vlk__close_elements(links->context, type, vector);
}

static void gather_inside(vlk__linker *links, const vlk__type_info *type, vlk__link_site *site)
{
    if (type->kind == VLK_TABLE_STRUCT) {
        gather_fields(links, type, site);
    } else if (type->kind == VLK_TABLE_UNION) {
        const vlk_choice *choice = vlk__current_choice(type->table, site->object);
        if (choice)
            vlk__gather_links(links, type->fields[choice - type->table->choices].type,
                              vlk__case_value(type->table, site->object, choice), site,
                              vlk_find(own_value(site), choice->name));
    } else if (type->kind == VLK_TABLE_PROPERTY) {
        const vlk_property *property = (void *)site->object;
        vlk__type_info *value_type =
            property->type && property->value
                ? vlk__type_info_named(links->context->binder, vlk__text(property->type->name))
                : NULL;
        if (value_type)
            vlk__gather_links(links, value_type, property->value, site,
                              vlk_find(own_value(site), "Value"));
    } else {
        gather_elements(links, type, site);
    }
}

void vlk__gather_links(vlk__linker *links, vlk__type_info *type, char *object,
                       const vlk__link_site *outer, vlk_value at)
{
    if (!type->links || links->context->halted)
        return;
    if (type->kind == VLK_TABLE_REFERENCE || type->kind == VLK_TABLE_PARENT) {
        gather_pointer(links, type->table, object, outer, at);
    } else if (type->kind == VLK_TABLE_POINTER) {
        gather_pointee(links, type, object, outer, at);
    } else if (links->depth >= links->context->binder->options.max_depth) {
        vlk__bind_too_deep(links->context, nearest_value(outer, at));
    } else {
        vlk__link_site site = {outer,        NULL, object, outer->scope, nearest_value(outer, at),
                               vlk_valid(at)};
        links->depth++;
        gather_inside(links, type, &site);
        links->depth--;
    }
}
