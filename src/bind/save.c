/* Saving structs, unions, pointers and properties. Each mirrors what its loader does. */
#include "bind/save.h"

#include "bind/overrides.h"
#include "bind/unknown.h"
#include "tree/edit.h"

bool vlk__reset_other_form(vlk_value to, vlk_form form)
{
    vlk_form held = vlk_form_of(to);
    return held != form && held != VLK_NO_FORM && vlk_reset(to);
}

bool vlk__is_new(vlk_value value)
{
    return vlk_form_of(value) == VLK_NO_FORM && vlk_locate(value).line == 0 &&
           !vlk__in_image(vlk__resolve(value.doc, value.ref));
}

vlk_value vlk__find_or_add(vlk_value pairs, const char *key)
{
    vlk_value pair = vlk_find(pairs, key);
    return vlk_valid(pair) ? pair : vlk_pair(pairs, key);
}

static uint32_t item_to_swap(vlk_value child)
{
    if (!vlk__edit_begin(&child))
        return 0;
    uint32_t id = vlk__promote(child.doc, child.ref);
    if (!id)
        vlk__edit_lacks_memory(child);
    return id;
}

bool vlk__swap_children(vlk_value one, vlk_value other)
{
    if (vlk_same(one, other))
        return true;
    uint32_t first = item_to_swap(one);
    uint32_t second = first ? item_to_swap(other) : 0;
    return second && (vlk__swap_items(one.doc, first, second) || vlk__edit_lacks_memory(one));
}

bool vlk__check_edits(vlk__bind_context *context, const vlk_doc *doc)
{
    const vlk_error *error = doc ? vlk_doc_error(doc) : NULL;
    if (error) {
        vlk__bind_forward(context, error, doc->name, "failed-edit");
        context->halted = context->halted ? context->halted : error->code;
    }
    return !error;
}

/* A missing Pair loads as null too, and works in the Varkor style, but removing it would lose its
 * comments. */
static bool can_leave_out(vlk_value pair)
{
    return !vlk_is_null(pair) && (vlk_doc_style(pair.doc) == VLK_STYLE_VARKOR ||
                                  (vlk_get_comment(pair, VLK_COMMENT_ABOVE, NULL, 0) == 0 &&
                                   vlk_get_comment(pair, VLK_COMMENT_AFTER, NULL, 0) == 0));
}

/* ---- Structs ---- */

/* Writes or removes the Pair that names the prefab, and sets what the fields are compared with. */
static VLK_NOINLINE void save_prefab_pair(vlk__bind_context *context, const vlk__type_info *type,
                                          const char *object, vlk_value to, vlk__save_state *how)
{
    const vlk__field_info *field = type->prefab;
    vlk_prefab source = vlk__pointer_at(object + field->offset);
    vlk_prefab inherited = how->overrides ? vlk__pointer_at(how->base + field->offset) : NULL;
    vlk_value pair = vlk__pair_of_field(to, field);
    if (!source && !inherited) {
        if (vlk_valid(pair) && !vlk_is_null(pair))
            vlk_remove(pair);
        return;
    }
    if (source && strcmp(source->table->name, type->table->name) != 0) {
        vlk__bind_report(context, to, VLK_BIND_BAD_OBJECT, NULL, "is a %s, but its prefab is a %s",
                         type->table->name, source->table->name);
        return;
    }
    bool unchanged = source && inherited && strcmp(source->path, inherited->path) == 0;
    if (!unchanged) {
        how->base = source ? source->object : type->defaults;
        how->overrides = source != NULL;
        pair = vlk_valid(pair) ? pair : vlk_insert(to, 0, field->key.data);
    }
    if (vlk_valid(pair))
        vlk__save_prefab_path(context, pair, source);
}

/* The Pair to save the field into, or an invalid handle if the file is right without one. */
static VLK_NOINLINE vlk_value pair_for_field(const vlk__field_info *field, const char *object,
                                             vlk_value to, vlk__save_state *how)
{
    const vlk_table *table = field->type->table;
    bool is_null = vlk__holds_null(table, object);
    bool needed = !how->overrides && (field->required || (how->fresh && !is_null));
    vlk_value pair = vlk__pair_of_field(to, field);
    how->fresh = !vlk_valid(pair);
    if (how->fresh)
        return needed || !vlk_bind_equal(table, object, how->base) ? vlk_pair_text(to, field->key)
                                                                   : VLK_NO_VALUE;
    if (is_null && !needed && can_leave_out(pair) && vlk__holds_null(table, how->base))
        vlk_remove(pair);
    return pair;
}

static void save_fields(vlk__bind_context *context, const vlk__type_info *type, const char *object,
                        vlk_value to, vlk__save_state *how)
{
    if (type->prefab)
        save_prefab_pair(context, type, object, to, how);
    for (const vlk__field_info *field = type->fields; field < type->fields + type->saved_count;
         field++) {
        if (field == type->tag && vlk_valid(vlk__pair_of_field(to, field)))
            vlk__save_string(vlk__pair_of_field(to, field), type->table->name);
        if (field == type->tag || field == type->prefab)
            continue;
        vlk__save_state inner = {how->base + field->offset, field->range, how->overrides,
                                 how->fresh};
        vlk_value pair = pair_for_field(field, object + field->offset, to, &inner);
        if (vlk_valid(pair))
            vlk__save_object(context, field->type, object + field->offset, pair, inner);
    }
}

static VLK_NOINLINE void save_by_position(vlk__bind_context *context, const vlk__type_info *type,
                                          const char *object, vlk_value to,
                                          const vlk__save_state *how)
{
    size_t held = vlk_size(to);
    if (how->fresh || held != type->saved_count)
        vlk_resize(to, type->saved_count);
    for (size_t i = 0; i < type->saved_count; i++) {
        const vlk__field_info *field = &type->fields[i];
        vlk__save_object(context, field->type, object + field->offset, vlk_at(to, i),
                         (vlk__save_state){how->base + field->offset, field->range, how->overrides,
                                           how->fresh || i >= held});
    }
}

/* ---- Unions ---- */

static VLK_NOINLINE void save_case(vlk__bind_context *context, const vlk__type_info *type,
                                   const char *object, vlk_value to, const vlk__save_state *how)
{
    const vlk_table *table = type->table;
    const vlk_choice *choice = vlk__current_choice(table, object);
    if (!choice && vlk__bits_at(table, object) != 0) {
        vlk__bind_report(context, to, VLK_BIND_BAD_OBJECT, NULL, "has a tag that is no case of %s",
                         table->name);
        return;
    }
    bool stays = choice && vlk_size(to) == 1 && vlk_valid(vlk_find(to, choice->name));
    if (!stays && vlk_size(to) > 0)
        vlk_reset(to);
    if (!choice || (!stays && !how->fresh && vlk_bind_equal(table, object, type->defaults)))
        return;
    vlk__type_info *held_type = type->fields[choice - table->choices].type;
    bool overrides = how->overrides && choice == vlk__current_choice(table, how->base);
    vlk__save_object(context, held_type, vlk__case_value(table, object, choice),
                     vlk__find_or_add(to, choice->name),
                     (vlk__save_state){overrides ? vlk__case_value(table, how->base, choice)
                                                 : held_type->defaults,
                                       NULL, overrides, !stays});
}

/* ---- Pointers and properties ---- */

static VLK_NOINLINE void save_tag_pair(const vlk__type_info *type, vlk_value to,
                                       vlk__save_state *how)
{
    vlk_value tag = vlk__pair_of_field(to, type->tag);
    bool of_other_type =
        vlk_valid(tag) ? !vlk__text_is(vlk_get_text(tag), type->table->name) : !how->overrides;
    if (of_other_type)
        how->fresh = vlk_reset(to);
    if (of_other_type && !how->overrides)
        vlk_set_string(vlk_pair_text(to, type->tag->key), type->table->name);
}

void vlk__save_pointee(vlk__bind_context *context, vlk__type_info *declared, const void *object,
                       vlk_value to, vlk__save_state how, bool tagged)
{
    if (!object) {
        vlk__save_string(to, NULL);
        return;
    }
    vlk__type_info *type = vlk__dynamic_type(context, declared, object, to);
    if (!type)
        return;
    bool is_added = how.overrides && !how.base && (how.fresh || vlk_is_null(to));
    how.overrides =
        how.overrides && how.base &&
        strcmp(vlk__dynamic_table(declared->table, how.base)->name, type->table->name) == 0;
    how.base = how.overrides ? how.base : type->defaults;
    if (tagged && type->tag && !type->unknown)
        save_tag_pair(type, to, &how);
    vlk__save_object(context, type, object, to, how);
    if (is_added && tagged)
        vlk__mark_addition(context, type, object, to);
}

static VLK_NOINLINE void save_property(vlk__bind_context *context, const vlk_property *property,
                                       vlk_value to, const vlk__save_state *how)
{
    vlk__type_info *held_type =
        property->type ? vlk__type_info_named(context->binder, vlk__text(property->type->name))
                       : NULL;
    if (!held_type) {
        vlk__bind_report(context, to, VLK_BIND_BAD_OBJECT, "call vlk_bind_register",
                         "is a property whose type is not registered");
        return;
    }
    static const vlk_property nothing = {NULL, NULL, NULL};
    const vlk_property *base = how->overrides ? (const void *)how->base : &nothing;
    bool same_type = base->type && strcmp(base->type->name, held_type->table->name) == 0;
    const void *base_value = same_type ? base->value : NULL;

    if (vlk_valid(vlk_find(to, "Label")) ||
        !vlk_bind_equal(VLK_TABLE(vlk_string), &property->label, &base->label))
        vlk__save_string(vlk__find_or_add(to, "Label"), property->label);
    vlk_value written_type = vlk_find(to, "Type");
    bool retyped = vlk_valid(written_type)
                       ? !vlk__text_is(vlk_get_text(written_type), held_type->table->name)
                       : !same_type;
    if (retyped)
        vlk__save_string(vlk__find_or_add(to, "Type"), held_type->table->name);

    vlk_value value = vlk_find(to, "Value");
    /* What was written for the old type may not load as the new one. */
    bool fresh = !vlk_valid(value) || (retyped && !vlk_is_null(value) && vlk_reset(value));
    bool implied = property->value ? vlk_bind_equal(held_type->table, property->value, base_value)
                                   : !base_value;
    if (vlk_valid(value) && implied && !property->value && can_leave_out(value))
        vlk_remove(value);
    else if (vlk_valid(value) || !implied)
        vlk__save_pointee(context, held_type, property->value, vlk__find_or_add(to, "Value"),
                          (vlk__save_state){base_value, NULL, same_type, fresh}, false);
}

/* ---- Any type ---- */

void vlk__save_object(vlk__bind_context *context, vlk__type_info *type, const void *object,
                      vlk_value to, vlk__save_state how)
{
    vlk_table_kind kind = type->kind;
    bool of_values = kind == VLK_TABLE_ARRAY || kind == VLK_TABLE_LIST || type->positional;
    bool of_entries = kind == VLK_TABLE_MAP || kind == VLK_TABLE_MIXED;
    if (!vlk__check_edits(context, to.doc) || context->halted)
        return;
    if (kind == VLK_TABLE_POINTER) {
        how.base = vlk__pointee(type->table, how.base);
        vlk__save_pointee(context, type->item, vlk__pointee(type->table, object), to, how, true);
    } else if (type->unknown) {
        vlk__save_unknown(context, type, object, to);
    } else if (!of_values && !of_entries && !type->fields && kind != VLK_TABLE_PROPERTY) {
        vlk__save_leaf(context, type, object, to, how);
    } else if (vlk__bind_descend(context, to)) {
        how.fresh |= vlk__reset_other_form(to, of_values ? VLK_VALUE_ARRAY : VLK_PAIR_ARRAY);
        if (type->positional)
            save_by_position(context, type, object, to, &how);
        else if (of_values)
            vlk__save_elements(context, type, object, to, &how);
        else if (of_entries)
            vlk__save_entries(context, type, object, to, &how);
        else if (kind == VLK_TABLE_STRUCT)
            save_fields(context, type, object, to, &how);
        else if (kind == VLK_TABLE_UNION)
            save_case(context, type, object, to, &how);
        else
            save_property(context, object, to, &how);
        context->depth--;
    }
}
