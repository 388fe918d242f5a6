/* Loading arrays, lists, maps, pointers and properties. */
#include "base/memory.h"
#include "base/message.h"
#include "bind/load.h"
#include "tree/parsed.h"
#include "unicode/suggest.h"

void vlk__load_array(vlk__job *job, const vlk__plan *plan, char *object, vlk_value from,
                     vlk__loading how)
{
    size_t count = vlk_size(from);
    if (count != plan->table->count)
        vlk__object_to(job, from, VLK_BIND_WRONG_COUNT, NULL, "has %zu element%s, not %zu", count,
                       count == 1 ? "" : "s", plan->table->count);
    for (size_t i = 0; i < count && i < plan->table->count; i++)
        vlk__load_object(job, plan->item, object + i * plan->stride, vlk_at(from, i), how);
}

void vlk__load_list(vlk__job *job, const vlk__plan *plan, void *object, vlk_value from,
                    vlk__loading how)
{
    if (vlk__pointer_at(object))
        vlk__clear_object(job->allocator, plan->table, object);
    size_t count = vlk__peek_size(from);
    char *items = count > 0 ? vlk__job_allocate(job, count, plan->stride, from) : NULL;
    if (!items)
        return;
    vlk__put_run(object, (vlk__run){items, count, count});
    if (plan->item->kind == VLK_TABLE_SCALAR &&
        vlk__load_scalars(plan->item, items, count, from, how.range))
        return;
    for (size_t i = 0; i < count; i++, items += plan->stride) {
        vlk__fill_defaults(job, plan->item, items, from);
        vlk__load_object(job, plan->item, items, vlk__peek_at(from, i),
                         (vlk__loading){how.range, false});
    }
}

/* ---- Types by name ---- */

static VLK_COLD void report_type(vlk__job *job, const vlk__plan *base, vlk_text name, vlk_value at)
{
    char hint[VLK_HINT_SIZE] = "";
    vlk__suggestion suggestion;
    vlk__suggest_start(&suggestion, name);
    for (const vlk__plan *plan = job->binder->latest; plan; plan = plan->earlier) {
        vlk_text known = vlk__text(plan->table->name);
        if (vlk__plan_named(job->binder, known) == plan &&
            (!base || vlk_table_is(plan->table, base->table)))
            vlk__suggest_offer(&suggestion, known);
    }
    if (suggestion.best.data)
        (void)snprintf(hint, sizeof hint, "did you mean \"%s\"?", suggestion.best.data);
    vlk__object_to(job, at, VLK_BIND_UNKNOWN_TYPE, hint, "names \"%s\", which is not a known %s%s",
                   vlk__snippet(name).string, base ? "kind of " : "type",
                   base ? base->table->name : "");
}

vlk__plan *vlk__type_named(vlk__job *job, const vlk__plan *base, vlk_text name, vlk_value at)
{
    vlk__plan *plan = vlk__plan_named(job->binder, name);
    if (plan && (!base || vlk_table_is(plan->table, base->table)))
        return plan;
    report_type(job, base, name, at);
    return NULL;
}

/* The type that the Pair `tag` names. Overrides may leave it out, and keep the type `held`. */
static VLK_NOINLINE vlk__plan *tagged_type(vlk__job *job, const vlk__plan *base, vlk_value pairs,
                                           vlk_value tag, const vlk_table *held)
{
    if (vlk_valid(tag))
        return vlk__expect_form(job, tag, VLK_TRUE_VALUE)
                   ? vlk__type_named(job, base, vlk_get_text(tag), tag)
                   : NULL;
    if (held)
        return vlk__type_named(job, base, vlk__text(held->name), pairs);
    vlk__object_to(job, pairs, VLK_BIND_MISSING_KEY, NULL,
                   "did not contain Pair with key :%s:", base ? base->tag->key.data : "Type");
    return NULL;
}

/* ---- Pointers ---- */

/* Loads a `plan` behind `place`, which is NULL or points to a `held`. */
static void load_pointee(vlk__job *job, vlk__plan *plan, const vlk_table *held, void *place,
                         vlk_value from, vlk__loading how)
{
    void *object = vlk__pointer_at(place);
    how.overrides =
        how.overrides && object && held && plan && strcmp(held->name, plan->table->name) == 0;
    if (!how.overrides) {
        if (object)
            vlk__delete_object(job->allocator, held, object);
        object = plan ? vlk__new_object(job, plan, from) : NULL;
        vlk__put_pointer(place, object);
    }
    if (object)
        vlk__load_object(job, plan, object, from, how);
}

void vlk__load_pointer(vlk__job *job, const vlk__plan *plan, void *place, vlk_value from,
                       vlk__loading how)
{
    vlk__plan *item = plan->item;
    const void *object = vlk__pointer_at(place);
    const vlk_table *held = object ? vlk__real_table(item->table, object) : item->table;
    if (vlk__peek_null(from))
        item = NULL;
    else if (item->tag)
        item = vlk__expect_form(job, from, VLK_PAIR_ARRAY)
                   ? tagged_type(job, item, from, vlk__pair_of_slot(from, item->tag),
                                 how.overrides && object ? held : NULL)
                   : NULL;
    load_pointee(job, item, held, place, from, how);
}

/* ---- Maps and mixed lists ---- */

/* Takes out the entries that the overrides set to null. */
static void drop_nulled(vlk__job *job, const vlk__plan *plan, vlk__run *run, vlk_value from)
{
    size_t kept = 0;
    for (size_t i = 0; i < run->count; i++) {
        char *entry = run->items + i * plan->stride;
        if (vlk_is_null(vlk_find(from, vlk__entry_key(plan->table, entry))))
            vlk__clear_element(job->allocator, plan->table, entry);
        else
            memmove(run->items + kept++ * plan->stride, entry, plan->stride);
    }
    run->count = kept;
}

static bool make_room(vlk__job *job, const vlk__plan *plan, vlk__run *run, vlk_value from)
{
    size_t capacity = run->count + vlk_size(from);
    if (capacity <= run->capacity)
        return true;
    char *items = vlk__job_allocate(job, capacity, plan->stride, from);
    if (!items)
        return false;
    if (run->count > 0)
        memcpy(items, run->items, run->count * plan->stride);
    vlk__release(job->allocator, run->items, run->capacity * plan->stride);
    *run = (vlk__run){items, run->count, capacity};
    return true;
}

/* Fills the entry after the last with the defaults, and returns it; or NULL. */
static char *start_entry(vlk__job *job, const vlk__plan *plan, vlk__run *run, vlk_value pair,
                         vlk_text key)
{
    char *entry = run->items + run->count * plan->stride;
    void *first = NULL;
    if (plan->kind == VLK_TABLE_MIXED) {
        vlk__plan *type = vlk__type_named(job, plan->item, key, pair);
        first = type ? vlk__new_object(job, type, pair) : NULL;
    } else if (vlk__text_has(key, '\0')) {
        vlk__object_to(job, pair, VLK_BIND_WRONG_TYPE, NULL,
                       "has U+0000 in its key, which a C string cannot hold");
    } else if ((first = vlk__job_string(job, key, pair)) != NULL) {
        vlk__fill_defaults(job, plan->item, entry + plan->table->offset, pair);
    }
    if (!first)
        return NULL;
    vlk__put_pointer(entry, first);
    run->count++;
    return entry;
}

void vlk__load_entries(vlk__job *job, const vlk__plan *plan, void *object, vlk_value from,
                       vlk__loading how)
{
    if (!how.overrides)
        vlk__clear_object(job->allocator, plan->table, object);
    vlk__run run = vlk__run_at(object);
    vlk__map inherited = {0};
    bool may_repeat = !vlk__is_parsed_pairs(from) || vlk__may_repeat_keys(from.doc, from.ref);
    drop_nulled(job, plan, &run, from);
    bool ready =
        make_room(job, plan, &run, from) && vlk__index_entries(job, plan, run, &inherited, from);

    for (size_t i = 0, count = ready ? vlk_size(from) : 0; i < count && !job->halted; i++) {
        if (!may_repeat && !how.overrides)
            i = vlk__load_parsed_entries(job, plan, &run, from, i);
        if (i == count)
            break;
        vlk_value pair = vlk__peek_at(from, i);
        vlk_text key = vlk__peek_name(pair);
        if ((may_repeat && !vlk__expect_first(job, from, pair, key)) ||
            (how.overrides && vlk_is_null(pair)))
            continue;
        char *entry = how.overrides ? vlk__map_get(&inherited, NULL, key) : NULL;
        vlk__loading inner = {how.range, entry != NULL};
        entry = entry ? entry : start_entry(job, plan, &run, pair, key);
        if (entry && plan->kind == VLK_TABLE_MIXED)
            vlk__load_object(job, vlk__plan_named(job->binder, key), vlk__pointer_at(entry), pair,
                             inner);
        else if (entry)
            vlk__load_object(job, plan->item, entry + plan->table->offset, pair, inner);
    }
    vlk__put_run(object, run);
    vlk__map_free(&inherited, job->allocator);
}

/* ---- Properties ---- */

static VLK_NOINLINE void check_property_keys(vlk__job *job, vlk_value from)
{
    static const vlk__slot parts[] = {
        {.key = {"Label", 5}}, {.key = {"Type", 4}}, {.key = {"Value", 5}}};
    for (size_t i = 0; i < vlk_size(from); i++) {
        vlk_value pair = vlk_at(from, i);
        bool known = false;
        for (size_t part = 0; part < VLK_COUNT_OF(parts); part++)
            known |= vlk__text_equal(parts[part].key, vlk_name(pair));
        if (vlk__expect_first(job, from, pair, vlk_name(pair)) && !known)
            vlk__report_unknown(job, pair, "a property", parts, VLK_COUNT_OF(parts),
                                VLK_BIND_UNKNOWN_FIELD);
    }
}

void vlk__load_property(vlk__job *job, vlk_property *property, vlk_value from, bool overrides)
{
    check_property_keys(job, from);
    if (vlk_valid(vlk_find(from, "Label")))
        vlk__load_string(job, &property->label, vlk_find(from, "Label"));
    const vlk_table *held = property->type;
    vlk__plan *type = tagged_type(job, NULL, from, vlk_find(from, "Type"), overrides ? held : NULL);
    if (!type)
        return;
    vlk_value value = vlk_find(from, "Value");
    if (overrides && !vlk_valid(value) && held && strcmp(held->name, type->table->name) == 0)
        return;
    property->type = type->table;
    load_pointee(job, vlk_valid(value) && !vlk_is_null(value) ? type : NULL, held, &property->value,
                 value, (vlk__loading){NULL, overrides});
}
