/* Loading arrays, lists, pointers and properties. */

#include "base/message.h"
#include "bind/load.h"
#include "bind/overrides.h"
#include "read/thousands.h"
#include "unicode/suggest.h"

static VLK_COLD void report_element_count(vlk__bind_context *context, vlk_value from, size_t wanted)
{
    char hint[VLK_HINT_SIZE] = "";
    size_t count = vlk_size(from);
    vlk__hint_grouped_elements(from, wanted, hint);
    vlk__bind_report(context, from, VLK_BIND_WRONG_COUNT, hint, "has %zu element%s, not %zu", count,
                     count == 1 ? "" : "s", wanted);
}

void vlk__load_array(vlk__bind_context *context, const vlk__type_info *type, char *object,
                     vlk_value from, vlk__load_state how)
{
    size_t count = vlk_size(from);
    if (count != type->table->count)
        report_element_count(context, from, type->table->count);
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
    bool had_object = object != NULL;
    if (vlk__fast_is_null(from))
        item = NULL;
    else if (item->tag)
        item = vlk__expect_form(context, from, VLK_PAIR_ARRAY)
                   ? tagged_type(context, item, from, vlk__pair_of_field(from, item->tag),
                                 how.overrides && object ? held : NULL)
                   : NULL;
    load_pointee(context, item, held, place, from, how);
    if (how.overrides && !had_object && item)
        vlk__check_addition(context, item, vlk__pointer_at(place), from);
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
