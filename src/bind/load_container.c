/* Loading arrays, lists, maps, pointers and properties. */
#include "base/memory.h"
#include "base/message.h"
#include "bind/load.h"
#include "tree/parsed.h"
#include "unicode/suggest.h"

void vlk__load_array(vlk__bind_context *context, const vlk__type_info *type, char *object,
                     vlk_value from, vlk__load_state how)
{
    size_t count = vlk_size(from);
    if (count != type->table->count)
        vlk__bind_report(context, from, VLK_BIND_WRONG_COUNT, NULL, "has %zu element%s, not %zu",
                         count, count == 1 ? "" : "s", type->table->count);
    for (size_t i = 0; i < count && i < type->table->count; i++)
        vlk__load_object(context, type->item, object + i * type->stride, vlk_at(from, i), how);
}

void vlk__load_list(vlk__bind_context *context, const vlk__type_info *type, void *object,
                    vlk_value from, vlk__load_state how)
{
    if (vlk__pointer_at(object))
        vlk__clear_object(context->allocator, type->table, object);
    size_t count = vlk__fast_size(from);
    char *items = count > 0 ? vlk__bind_allocate_array(context, count, type->stride, from) : NULL;
    if (!items)
        return;
    vlk__put_vector(object, (vlk__vector){items, count, count});
    if (type->item->kind == VLK_TABLE_SCALAR &&
        vlk__load_scalars(type->item, items, count, from, how.range))
        return;
    for (size_t i = 0; i < count; i++, items += type->stride) {
        vlk__fill_defaults(context, type->item, items, from);
        vlk__load_object(context, type->item, items, vlk__fast_at(from, i),
                         (vlk__load_state){how.range, false});
    }
}

/* ---- Types by name ---- */

static VLK_COLD void report_type(vlk__bind_context *context, const vlk__type_info *base,
                                 vlk_text name, vlk_value at)
{
    char hint[VLK_HINT_SIZE] = "";
    vlk__suggestion suggestion;
    vlk__suggest_start(&suggestion, name);
    for (const vlk__type_info *type = context->binder->latest; type; type = type->earlier) {
        vlk_text known = vlk__text(type->table->name);
        if (vlk__type_info_named(context->binder, known) == type &&
            (!base || vlk_table_is(type->table, base->table)))
            vlk__suggest_offer(&suggestion, known);
    }
    if (suggestion.best.data)
        (void)snprintf(hint, sizeof hint, "did you mean \"%s\"?", suggestion.best.data);
    vlk__bind_report(context, at, VLK_BIND_UNKNOWN_TYPE, hint,
                     "names \"%s\", which is not a known %s%s", vlk__snippet(name).string,
                     base ? "kind of " : "type", base ? base->table->name : "");
}

vlk__type_info *vlk__type_named(vlk__bind_context *context, const vlk__type_info *base,
                                vlk_text name, vlk_value at)
{
    vlk__type_info *type = vlk__type_info_named(context->binder, name);
    if (type && (!base || vlk_table_is(type->table, base->table)))
        return type;
    report_type(context, base, name, at);
    return NULL;
}

/* The type that the Pair `tag` names. Overrides may leave it out, and keep the type `held`. */
static VLK_NOINLINE vlk__type_info *tagged_type(vlk__bind_context *context,
                                                const vlk__type_info *base, vlk_value pairs,
                                                vlk_value tag, const vlk_table *held)
{
    if (vlk_valid(tag))
        return vlk__expect_form(context, tag, VLK_TRUE_VALUE)
                   ? vlk__type_named(context, base, vlk_get_text(tag), tag)
                   : NULL;
    if (held)
        return vlk__type_named(context, base, vlk__text(held->name), pairs);
    vlk__bind_report(context, pairs, VLK_BIND_MISSING_KEY, NULL,
                     "did not contain Pair with key :%s:", base ? base->tag->key.data : "Type");
    return NULL;
}

/* ---- Pointers ---- */

/* Loads a `type` behind `place`, which is NULL or points to a `held`. */
static void load_pointee(vlk__bind_context *context, vlk__type_info *type, const vlk_table *held,
                         void *place, vlk_value from, vlk__load_state how)
{
    void *object = vlk__pointer_at(place);
    how.overrides =
        how.overrides && object && held && type && strcmp(held->name, type->table->name) == 0;
    if (!how.overrides) {
        if (object)
            vlk__delete_object(context->allocator, held, object);
        object = type ? vlk__new_object(context, type, from) : NULL;
        vlk__put_pointer(place, object);
    }
    if (object)
        vlk__load_object(context, type, object, from, how);
}

void vlk__load_pointer(vlk__bind_context *context, const vlk__type_info *type, void *place,
                       vlk_value from, vlk__load_state how)
{
    vlk__type_info *item = type->item;
    const void *object = vlk__pointer_at(place);
    const vlk_table *held = object ? vlk__dynamic_table(item->table, object) : item->table;
    if (vlk__fast_is_null(from))
        item = NULL;
    else if (item->tag)
        item = vlk__expect_form(context, from, VLK_PAIR_ARRAY)
                   ? tagged_type(context, item, from, vlk__pair_of_field(from, item->tag),
                                 how.overrides && object ? held : NULL)
                   : NULL;
    load_pointee(context, item, held, place, from, how);
}

/* ---- Maps and mixed lists ---- */

/* Takes out the entries that the overrides set to null. */
static void drop_nulled(vlk__bind_context *context, const vlk__type_info *type, vlk__vector *vector,
                        vlk_value from)
{
    size_t kept = 0;
    for (size_t i = 0; i < vector->count; i++) {
        char *entry = vector->items + i * type->stride;
        if (vlk_is_null(vlk_find(from, vlk__entry_key(type->table, entry))))
            vlk__clear_element(context->allocator, type->table, entry);
        else
            memmove(vector->items + kept++ * type->stride, entry, type->stride);
    }
    vector->count = kept;
}

static bool make_room(vlk__bind_context *context, const vlk__type_info *type, vlk__vector *vector,
                      vlk_value from)
{
    size_t capacity = vector->count + vlk_size(from);
    if (capacity <= vector->capacity)
        return true;
    char *items = vlk__bind_allocate_array(context, capacity, type->stride, from);
    if (!items)
        return false;
    if (vector->count > 0)
        memcpy(items, vector->items, vector->count * type->stride);
    vlk__release(context->allocator, vector->items, vector->capacity * type->stride);
    *vector = (vlk__vector){items, vector->count, capacity};
    return true;
}

/* Fills the entry after the last with the defaults, and returns it; or NULL. */
static char *start_entry(vlk__bind_context *context, const vlk__type_info *type,
                         vlk__vector *vector, vlk_value pair, vlk_text key)
{
    char *entry = vector->items + vector->count * type->stride;
    void *first = NULL;
    if (type->kind == VLK_TABLE_MIXED) {
        vlk__type_info *named = vlk__type_named(context, type->item, key, pair);
        first = named ? vlk__new_object(context, named, pair) : NULL;
    } else if (vlk__text_has(key, '\0')) {
        vlk__bind_report(context, pair, VLK_BIND_WRONG_TYPE, NULL,
                         "has U+0000 in its key, which a C string cannot hold");
    } else if ((first = vlk__bind_copy_string(context, key, pair)) != NULL) {
        vlk__fill_defaults(context, type->item, entry + type->table->offset, pair);
    }
    if (!first)
        return NULL;
    vlk__put_pointer(entry, first);
    vector->count++;
    return entry;
}

void vlk__load_entries(vlk__bind_context *context, const vlk__type_info *type, void *object,
                       vlk_value from, vlk__load_state how)
{
    if (!how.overrides)
        vlk__clear_object(context->allocator, type->table, object);
    vlk__vector vector = vlk__vector_at(object);
    vlk__map inherited = {0};
    bool may_repeat = !vlk__is_parsed_pairs(from) || vlk__may_repeat_keys(from.doc, from.ref);
    drop_nulled(context, type, &vector, from);
    bool ready = make_room(context, type, &vector, from) &&
                 vlk__index_entries(context, type, vector, &inherited, from);

    for (size_t i = 0, count = ready ? vlk_size(from) : 0; i < count && !context->halted; i++) {
        if (!may_repeat && !how.overrides)
            i = vlk__load_parsed_entries(context, type, &vector, from, i);
        if (i == count)
            break;
        vlk_value pair = vlk__fast_at(from, i);
        vlk_text key = vlk__fast_name(pair);
        if ((may_repeat && !vlk__expect_first(context, from, pair, key)) ||
            (how.overrides && vlk_is_null(pair)))
            continue;
        char *entry = how.overrides ? vlk__map_get(&inherited, NULL, key) : NULL;
        vlk__load_state inner = {how.range, entry != NULL};
        entry = entry ? entry : start_entry(context, type, &vector, pair, key);
        if (entry && type->kind == VLK_TABLE_MIXED)
            vlk__load_object(context, vlk__type_info_named(context->binder, key),
                             vlk__pointer_at(entry), pair, inner);
        else if (entry)
            vlk__load_object(context, type->item, entry + type->table->offset, pair, inner);
    }
    vlk__put_vector(object, vector);
    vlk__map_free(&inherited, context->allocator);
}

/* ---- Properties ---- */

static VLK_NOINLINE void check_property_keys(vlk__bind_context *context, vlk_value from)
{
    static const vlk__field_info parts[] = {
        {.key = {"Label", 5}}, {.key = {"Type", 4}}, {.key = {"Value", 5}}};
    for (size_t i = 0; i < vlk_size(from); i++) {
        vlk_value pair = vlk_at(from, i);
        bool known = false;
        for (size_t part = 0; part < VLK_COUNT_OF(parts); part++)
            known |= vlk__text_equal(parts[part].key, vlk_name(pair));
        if (vlk__expect_first(context, from, pair, vlk_name(pair)) && !known)
            vlk__report_unknown(context, pair, "a property", parts, VLK_COUNT_OF(parts),
                                VLK_BIND_UNKNOWN_FIELD);
    }
}

void vlk__load_property(vlk__bind_context *context, vlk_property *property, vlk_value from,
                        bool overrides)
{
    check_property_keys(context, from);
    if (vlk_valid(vlk_find(from, "Label")))
        vlk__load_string(context, &property->label, vlk_find(from, "Label"));
    const vlk_table *held = property->type;
    vlk__type_info *named =
        tagged_type(context, NULL, from, vlk_find(from, "Type"), overrides ? held : NULL);
    if (!named)
        return;
    vlk_value value = vlk_find(from, "Value");
    if (overrides && !vlk_valid(value) && held && strcmp(held->name, named->table->name) == 0)
        return;
    property->type = named->table;
    load_pointee(context, vlk_valid(value) && !vlk_is_null(value) ? named : NULL, held,
                 &property->value, value, (vlk__load_state){NULL, overrides});
}
