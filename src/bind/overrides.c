/* Reading the directives of a map in an instance, and telling an addition from an override. */
#include "bind/overrides.h"

/* ---- Directives ---- */

vlk_value vlk__find_directive(const vlk__map_overrides *overrides, vlk_value pairs, const char *key)
{
    vlk_value pair = vlk_find(pairs, key);
    bool is_entry = vlk_form_of(pair) != VLK_VALUE_ARRAY ||
                    vlk__map_get(&overrides->inherited, NULL, vlk__text(key));
    return is_entry ? VLK_NO_VALUE : pair;
}

bool vlk__is_directive(const vlk__map_overrides *overrides, vlk_value pair)
{
    return vlk_same(pair, overrides->order) || vlk_same(pair, overrides->nulls);
}

bool vlk__removes_entry(const vlk__map_overrides *overrides, vlk_value pair)
{
    return vlk_is_null(pair) && !vlk__map_find(&overrides->null_keys, 0, vlk_name(pair));
}

bool vlk__index_null_keys(vlk__bind_context *context, vlk__map_overrides *overrides)
{
    vlk__map_free(&overrides->null_keys, context->allocator);
    overrides->null_keys = (vlk__map){0};
    for (size_t i = 0; i < vlk_size(overrides->nulls); i++) {
        vlk_text key = vlk_get_text(vlk_at(overrides->nulls, i));
        if (!vlk__map_insert(&overrides->null_keys, context->allocator, 0, key)) {
            vlk__bind_out_of_memory(context, overrides->nulls);
            return false;
        }
    }
    return true;
}

bool vlk__read_map_overrides(vlk__bind_context *context, const vlk__type_info *type,
                             vlk__vector inherited, vlk_value pairs, vlk__map_overrides *overrides)
{
    if (!vlk__index_entries(context, type, inherited, &overrides->inherited, pairs))
        return false;
    overrides->order = vlk__find_directive(overrides, pairs, VLK_ORDER_KEY);
    overrides->nulls = vlk__find_directive(overrides, pairs, VLK_NULL_KEY);
    return vlk__index_null_keys(context, overrides);
}

void vlk__free_map_overrides(const vlk__bind_context *context, vlk__map_overrides *overrides)
{
    vlk__map_free(&overrides->inherited, context->allocator);
    vlk__map_free(&overrides->null_keys, context->allocator);
}

/* ---- Additions ----
 *
 * An override holds only what differs, so it never repeats the prefab, type or id of its target,
 * and it leaves fields out. A struct that states one of the three, or every field, is an addition.
 */

/* Follows a pointer, and finds the real type of a struct. Returns NULL for a null pointer. */
static vlk__type_info *type_behind(vlk__bind_context *context, vlk__type_info *type,
                                   const void **object, vlk_value at)
{
    if (type->kind == VLK_TABLE_POINTER) {
        *object = vlk__pointee(type->table, *object);
        type = type->item;

        return *object ? vlk__dynamic_type(context, type, *object, at) : NULL;
    }
    return type;
}

static bool states_field(vlk_value pairs, const vlk__field_info *field)
{
    return field && vlk_valid(vlk__pair_of_field(pairs, field));
}

static bool is_addition(vlk__bind_context *context, vlk__type_info *type, const void *object,
                        vlk_value from);

static bool struct_is_addition(vlk__bind_context *context, const vlk__type_info *type,
                               const char *object, vlk_value from)
{
    if (type->positional || type->unknown || states_field(from, type->prefab) ||
        states_field(from, type->tag) || states_field(from, type->id))
        return true;
    for (const vlk__field_info *field = type->fields; field < type->after_saved; field++) {
        vlk_value pair = vlk__pair_of_field(from, field);
        const char *member = object + field->offset;
        /* A save leaves out a tag that the key implies, and a field that is NULL. */
        bool is_stated = vlk_valid(pair)
                             ? is_addition(context, field->type, member, pair)
                             : field == type->tag || vlk__holds_null(field->type->table, member);
        if (!is_stated)
            return false;
    }
    return true;
}

static bool is_addition(vlk__bind_context *context, vlk__type_info *type, const void *object,
                        vlk_value from)
{
    type = type_behind(context, type, &object, from);
    if (type && type->kind == VLK_TABLE_STRUCT)
        return struct_is_addition(context, type, object, from);
    if (!type || (type->kind != VLK_TABLE_MAP && type->kind != VLK_TABLE_MIXED))
        return true;
    vlk__vector entries = vlk__open_elements(context, type, object);
    bool all_are = true;
    for (size_t i = 0; all_are && i < entries.count; i++) {
        const char *entry = entries.items + i * type->stride;
        vlk_value pair = vlk_find(from, vlk__entry_key(type->table, entry));
        vlk__type_info *item = vlk__type_of_entry(context, type, entry, pair);
        all_are = !item || is_addition(context, item, vlk__entry_value(type->table, entry), pair);
    }
    vlk__close_elements(context, type, entries);
    return all_are;
}

void vlk__check_addition(vlk__bind_context *context, vlk__type_info *type, const void *object,
                         vlk_value from)
{
    /* After an error, the prefab may just have failed to load. */
    if (context->errors > 0 || is_addition(context, type, object, from))
        return;
    type = type_behind(context, type, &object, from);
    char hint[256] = VLK_STALE_HINT "; if it is new, ";
    char *advice = strchr(hint, '\0');
    size_t room = sizeof hint - strlen(hint);
    if (type->prefab && vlk_doc_style(from.doc) != VLK_STYLE_VARKOR)
        (void)snprintf(advice, room, "give it :%s: null", type->prefab->key.data);
    else if (type->tag)
        (void)snprintf(advice, room, "give it :%s: \"%s\"", type->tag->key.data, type->table->name);
    else
        (void)snprintf(advice, room, "write all its fields");
    vlk__bind_report(context, from, VLK_BIND_STALE_OVERRIDE, hint,
                     "looks like an override, but is not in the prefab, and loads as a new %s",
                     type->table->name);
}

/* The mark keeps an addition recognisable after its struct has gained a field. */
void vlk__mark_addition(vlk__bind_context *context, vlk__type_info *type, const void *object,
                        vlk_value to)
{
    type = context->errors == 0 ? type_behind(context, type, &object, to) : NULL;
    if (!type || type->unknown || states_field(to, type->prefab) || states_field(to, type->tag) ||
        states_field(to, type->id))
        return;
    if (type->prefab && vlk_doc_style(to.doc) != VLK_STYLE_VARKOR)
        vlk_set_null(vlk_insert(to, 0, type->prefab->key.data));
    else if (type->tag)
        vlk_set_string(vlk_insert(to, 0, type->tag->key.data), type->table->name);
}
