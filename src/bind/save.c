/* Saving structs, unions, pointers and properties. Each mirrors what its loader does. */
#include "bind/save.h"

#include "tree/doc.h"

bool vlk__make_way(vlk_value to, vlk_form form)
{
    vlk_form held = vlk_form_of(to);
    return held != form && held != VLK_NO_FORM && vlk_reset(to);
}

bool vlk__is_new(vlk_value value)
{
    return vlk_form_of(value) == VLK_NO_FORM && vlk_locate(value).line == 0;
}

bool vlk__edits_hold(vlk__job *job, const vlk_doc *doc)
{
    const vlk_error *error = vlk_doc_error(doc);
    if (error) {
        vlk__job_relay(job, error, doc->name, "failed-edit");
        job->halted = job->halted ? job->halted : error->code;
    }
    return !error;
}

/* Leaving a Pair out says null just as well, and in every style, but takes its comments along. */
static bool can_leave_out(vlk_value pair)
{
    return !vlk_is_null(pair) && (vlk_doc_style(pair.doc) == VLK_STYLE_VARKOR ||
                                  (vlk_get_comment(pair, VLK_COMMENT_ABOVE, NULL, 0) == 0 &&
                                   vlk_get_comment(pair, VLK_COMMENT_AFTER, NULL, 0) == 0));
}

/* ---- Structs ---- */

/* Writes or removes the Pair that names the prefab, and sets what the fields are compared with. */
static VLK_NOINLINE void save_prefab_pair(vlk__job *job, const vlk__plan *plan, const char *object,
                                          vlk_value to, vlk__saving *how)
{
    const vlk__slot *slot = plan->prefab;
    vlk_prefab source = vlk__pointer_at(object + slot->offset);
    vlk_prefab inherited = how->overrides ? vlk__pointer_at(how->base + slot->offset) : NULL;
    vlk_value pair = vlk__pair_of_slot(to, slot);
    if (!source && !inherited) {
        if (vlk_valid(pair) && !vlk_is_null(pair))
            vlk_remove(pair);
        return;
    }
    if (source && strcmp(source->table->name, plan->table->name) != 0) {
        vlk__object_to(job, to, VLK_BIND_BAD_OBJECT, NULL, "is a %s, but its prefab is a %s",
                       plan->table->name, source->table->name);
        return;
    }
    bool unchanged = source && inherited && strcmp(source->path, inherited->path) == 0;
    if (!unchanged) {
        how->base = source ? source->object : plan->initial;
        how->overrides = source != NULL;
        pair = vlk_valid(pair) ? pair : vlk_insert(to, 0, slot->key.data);
    }
    if (vlk_valid(pair))
        vlk__save_prefab_path(job, pair, source);
}

/* The Pair to save the field into, or an invalid handle if the file is right without one. */
static VLK_NOINLINE vlk_value pair_for_field(const vlk__slot *slot, const char *object,
                                             vlk_value to, vlk__saving *how)
{
    const vlk_table *table = slot->plan->table;
    bool is_null = vlk__holds_null(table, object);
    bool needed = !how->overrides && (slot->required || (how->fresh && !is_null));
    vlk_value pair = vlk__pair_of_slot(to, slot);
    how->fresh = !vlk_valid(pair);
    if (how->fresh)
        return needed || !vlk_bind_equal(table, object, how->base) ? vlk_pair_text(to, slot->key)
                                                                   : VLK_NO_VALUE;
    if (is_null && !needed && can_leave_out(pair) && vlk__holds_null(table, how->base))
        vlk_remove(pair);
    return pair;
}

static void save_fields(vlk__job *job, const vlk__plan *plan, const char *object, vlk_value to,
                        vlk__saving *how)
{
    if (plan->prefab)
        save_prefab_pair(job, plan, object, to, how);
    for (const vlk__slot *slot = plan->slots; slot < plan->slots + plan->saved_count; slot++) {
        if (slot == plan->tag && vlk_valid(vlk__pair_of_slot(to, slot)))
            vlk__save_string(vlk__pair_of_slot(to, slot), plan->table->name);
        if (slot == plan->tag || slot == plan->prefab)
            continue;
        vlk__saving inner = {how->base + slot->offset, slot->range, how->overrides, how->fresh};
        vlk_value pair = pair_for_field(slot, object + slot->offset, to, &inner);
        if (vlk_valid(pair))
            vlk__save_object(job, slot->plan, object + slot->offset, pair, inner);
    }
}

/* ---- Unions ---- */

static VLK_NOINLINE void save_case(vlk__job *job, const vlk__plan *plan, const char *object,
                                   vlk_value to, const vlk__saving *how)
{
    const vlk_table *table = plan->table;
    const vlk_choice *choice = vlk__current_choice(table, object);
    if (!choice && vlk__bits_at(table, object) != 0) {
        vlk__object_to(job, to, VLK_BIND_BAD_OBJECT, NULL, "has a tag that is no case of %s",
                       table->name);
        return;
    }
    bool stays = choice && vlk_size(to) == 1 && vlk_valid(vlk_find(to, choice->name));
    if (!stays && vlk_size(to) > 0)
        vlk_reset(to);
    if (!choice || (!stays && !how->fresh && vlk_bind_equal(table, object, plan->initial)))
        return;
    vlk__plan *type = plan->slots[choice - table->choices].plan;
    bool overrides = how->overrides && choice == vlk__current_choice(table, how->base);
    vlk__save_object(job, type, object + choice->offset, vlk_pair(to, choice->name),
                     (vlk__saving){overrides ? how->base + choice->offset : type->initial, NULL,
                                   overrides, !stays});
}

/* ---- Pointers and properties ---- */

static VLK_NOINLINE void save_tag_pair(const vlk__plan *plan, vlk_value to, vlk__saving *how)
{
    vlk_value tag = vlk__pair_of_slot(to, plan->tag);
    bool of_other_type =
        vlk_valid(tag) ? !vlk__text_is(vlk_get_text(tag), plan->table->name) : !how->overrides;
    if (of_other_type)
        how->fresh = vlk_reset(to);
    if (of_other_type && !how->overrides)
        vlk_set_string(vlk_pair_text(to, plan->tag->key), plan->table->name);
}

void vlk__save_pointee(vlk__job *job, vlk__plan *declared, const void *object, vlk_value to,
                       vlk__saving how, bool tagged)
{
    if (!object) {
        vlk__save_string(to, NULL);
        return;
    }
    vlk__plan *plan = vlk__real_plan(job, declared, object, to);
    if (!plan)
        return;
    how.overrides =
        how.overrides && how.base &&
        strcmp(vlk__real_table(declared->table, how.base)->name, plan->table->name) == 0;
    how.base = how.overrides ? how.base : plan->initial;
    if (tagged && plan->tag)
        save_tag_pair(plan, to, &how);
    vlk__save_object(job, plan, object, to, how);
}

static VLK_NOINLINE void save_property(vlk__job *job, const vlk_property *property, vlk_value to,
                                       const vlk__saving *how)
{
    vlk__plan *type =
        property->type ? vlk__plan_named(job->binder, vlk__text(property->type->name)) : NULL;
    if (!type) {
        vlk__object_to(job, to, VLK_BIND_BAD_OBJECT, "call vlk_bind_register",
                       "is a property whose type is not registered");
        return;
    }
    static const vlk_property nothing = {NULL, NULL, NULL};
    const vlk_property *base = how->overrides ? (const void *)how->base : &nothing;
    bool same_type = base->type && strcmp(base->type->name, type->table->name) == 0;
    const void *base_value = same_type ? base->value : NULL;

    if (vlk_valid(vlk_find(to, "Label")) ||
        !vlk_bind_equal(VLK_TABLE(vlk_string), &property->label, &base->label))
        vlk__save_string(vlk_pair(to, "Label"), property->label);
    if (vlk_valid(vlk_find(to, "Type")) || !same_type)
        vlk__save_string(vlk_pair(to, "Type"), type->table->name);

    vlk_value value = vlk_find(to, "Value");
    bool implied =
        property->value ? vlk_bind_equal(type->table, property->value, base_value) : !base_value;
    if (vlk_valid(value) && implied && !property->value && can_leave_out(value))
        vlk_remove(value);
    else if (vlk_valid(value) || !implied)
        vlk__save_pointee(job, type, property->value, vlk_pair(to, "Value"),
                          (vlk__saving){base_value, NULL, same_type, !vlk_valid(value)}, false);
}

/* ---- Any type ---- */

void vlk__save_object(vlk__job *job, vlk__plan *plan, const void *object, vlk_value to,
                      vlk__saving how)
{
    vlk_table_kind kind = plan->kind;
    bool of_values = kind == VLK_TABLE_ARRAY || kind == VLK_TABLE_LIST;
    bool of_entries = kind == VLK_TABLE_MAP || kind == VLK_TABLE_MIXED;
    if (!vlk__edits_hold(job, to.doc) || job->halted)
        return;
    if (kind == VLK_TABLE_POINTER) {
        how.base = vlk__pointer_at(how.base);
        vlk__save_pointee(job, plan->item, vlk__pointer_at(object), to, how, true);
    } else if (!of_values && !of_entries && !plan->slots && kind != VLK_TABLE_PROPERTY) {
        vlk__save_leaf(job, plan, object, to, how.range);
    } else if (vlk__job_descend(job, to)) {
        how.fresh |= vlk__make_way(to, of_values ? VLK_VALUE_ARRAY : VLK_PAIR_ARRAY);
        if (of_values)
            vlk__save_elements(job, plan, object, to, &how);
        else if (of_entries)
            vlk__save_entries(job, plan, object, to, &how);
        else if (kind == VLK_TABLE_STRUCT)
            save_fields(job, plan, object, to, &how);
        else if (kind == VLK_TABLE_UNION)
            save_case(job, plan, object, to, &how);
        else
            save_property(job, object, to, &how);
        job->depth--;
    }
}
