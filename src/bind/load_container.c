/* Loading arrays, lists, pointers and properties. */

#include "base/message.h"
#include "bind/accessors.h"
#include "bind/load.h"
#include "bind/overrides.h"
#include "bind/registry.h"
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
    size_t wanted = type->positional ? type->saved_count : type->table->count;
    if (count != wanted)
        report_element_count(context, from, wanted);
    vlk_cursor cursor = vlk__items_of(from);
    for (size_t i = 0; i < count && i < wanted; i++) {
        vlk_value element = vlk__next_item(&cursor);
        if (type->positional)
            vlk__load_field(context, type, &type->fields[i], object, element, how.overrides);
        else
            vlk__load_object(context, type->item, object + i * type->stride, element, how);
    }
}

bool vlk__add_to_set(vlk__bind_context *context, const vlk_table *table, void *object, void *item,
                     vlk_value at)
{
    if (table->own.operations->insert(table, object, NULL, item))
        return true;
    vlk__bind_report(context, at, VLK_BIND_REPEATED_ELEMENT, "remove one of the two",
                     "%s, and a %s holds each only once",
                     vlk_valid(at) ? "repeats an earlier element" : "an element would come twice",
                     table->name);
    return false;
}

static VLK_NOINLINE void load_iterated_list(vlk__bind_context *context, const vlk__type_info *type,
                                            void *object, vlk_value from, const vlk_note *range)
{
    vlk_cursor cursor = vlk__items_of(from);
    for (vlk_value element; !context->halted && (element = vlk__next_item(&cursor)).ref;) {
        size_t errors = context->errors;
        void *item = vlk__new_object(context, type->item, from);
        if (item)
            vlk__load_object(context, type->item, item, element, (vlk__load_state){range, false});
        if (item && context->errors == errors)
            vlk__add_to_set(context, type->table, object, item, element);
        vlk__delete_object(context->allocator, type->item->table, item);
    }
}

/* Returns the first of `count` new elements. They are blank if the list is managed, and otherwise
 * uninitialised. */
VLK_INLINE char *start_list(vlk__bind_context *context, const vlk__type_info *type, void *object,
                            size_t count, vlk_value from)
{
    if (!type->managed) {
        char *items = vlk__bind_allocate_array(context, count, type->stride, from);
        if (items)
            vlk__put_vector(object, (vlk__vector){items, count, count});
        return items;
    }
    if (vlk__reserve_elements(context->allocator, type->table, object, count))
        return vlk__append_elements(type->table, object, count);
    vlk__bind_out_of_memory(context, from);
    return NULL;
}

void vlk__load_list(vlk__bind_context *context, const vlk__type_info *type, void *object,
                    vlk_value from, vlk__load_state how)
{
    if (type->managed ? vlk__elements_of(type->table, object).count > 0
                      : vlk__pointer_at(object) != NULL)
        vlk__clear_object(context->allocator, type->table, object);
    if (vlk__is_iterated(type->table)) {
        load_iterated_list(context, type, object, from, how.range);
        return;
    }
    size_t count = vlk__fast_size(from);
    char *items = count > 0 ? start_list(context, type, object, count, from) : NULL;
    if (!items || (type->item->kind == VLK_TABLE_SCALAR &&
                   vlk__load_scalars(type->item, items, count, from, how.range)))
        return;
    vlk_cursor cursor = vlk__items_of(from);
    for (size_t i = 0; i < count; i++, items += type->stride) {
        if (type->managed)
            vlk__apply_defaults(context, type->item, items, from);
        else
            vlk__fill_defaults(context, type->item, items, from);
        vlk__load_object(context, type->item, items, vlk__next_item(&cursor),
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
    const vlk_table *stand_in = base && name.size > 0 && !vlk__text_has(name, '\0') && !type
                                    ? vlk__stand_in_for(context->binder, base->table)
                                    : NULL;
    if (stand_in) {
        context->unknown_name = name;
        return vlk__type_info_of(context, stand_in);
    }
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

void *vlk__new_pointee(vlk__bind_context *context, const vlk_table *holder, void *place,
                       vlk__type_info *type, vlk_value at)
{
    if (!holder->own.operations) {
        void *object = vlk__new_object(context, type, at);
        vlk__put_pointer(place, object);
        return object;
    }
    void *object = vlk__emplace_pointee(context->allocator, holder, place, type->table);
    if (object)
        vlk__apply_defaults(context, type, object, at);
    else
        vlk__bind_out_of_memory(context, at);
    return object;
}

/* Whether an object of the type `held` is there for overrides of a `type` to change. */
static bool keeps_pointee(const void *object, const vlk_table *held, const vlk__type_info *type)
{
    return object && held && type && strcmp(held->name, type->table->name) == 0;
}

void vlk__load_pointer(vlk__bind_context *context, const vlk__type_info *type, void *place,
                       vlk_value from, vlk__load_state how)
{
    vlk__type_info *item = type->item;
    void *object = vlk__pointee(type->table, place);
    const vlk_table *held = object ? vlk__dynamic_table(item->table, object) : item->table;
    bool may_be_stale = how.overrides && !object;
    if (vlk__fast_is_null(from))
        item = NULL;
    else if (item->tag)
        item = vlk__expect_form(context, from, VLK_PAIR_ARRAY)
                   ? tagged_type(context, item, from, vlk__pair_of_field(from, item->tag),
                                 how.overrides && object ? held : NULL)
                   : NULL;
    how.overrides = how.overrides && keeps_pointee(object, held, item);
    if (!how.overrides) {
        if (object)
            vlk__clear_pointer(context->allocator, type->table, place);
        object = item ? vlk__new_pointee(context, type->table, place, item, from) : NULL;
    }
    if (object)
        vlk__load_object(context, item, object, from, how);
    if (may_be_stale && item)
        vlk__check_addition(context, item, object, from);
}

/* ---- Properties ---- */

static VLK_NOINLINE void check_property_keys(vlk__bind_context *context, vlk_value from)
{
    static const vlk__field_info parts[] = {
        {.key = {"Label", 5}}, {.key = {"Type", 4}}, {.key = {"Value", 5}}};
    vlk_cursor cursor = vlk__items_of(from);
    for (vlk_value pair; (pair = vlk__next_item(&cursor)).ref;) {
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
        vlk__load_string(context, VLK_TABLE(vlk_string), &property->label, vlk_find(from, "Label"));
    const vlk_table *held = property->type;
    vlk__type_info *named =
        tagged_type(context, NULL, from, vlk_find(from, "Type"), overrides ? held : NULL);
    if (!named)
        return;
    vlk_value value = vlk_find(from, "Value");
    if (overrides && !vlk_valid(value) && held && strcmp(held->name, named->table->name) == 0)
        return;
    property->type = named->table;
    if (!vlk_valid(value) || vlk_is_null(value))
        named = NULL;
    overrides = overrides && keeps_pointee(property->value, held, named);
    if (!overrides) {
        vlk__delete_object(context->allocator, held, property->value);
        property->value = named ? vlk__new_object(context, named, value) : NULL;
    }
    if (property->value)
        vlk__load_object(context, named, property->value, value,
                         (vlk__load_state){NULL, overrides});
}
