#include "base/memory.h"
#include "bind/job.h"
#include "hash/hash.h"

static vlk__plan *draft_plan(vlk__job *job, const vlk_table *table);

bool vlk__slot_answers_to(const vlk__slot *slot, vlk_text key)
{
    if (vlk__keys_equal(slot->key, key))
        return true;
    for (const vlk_note *note = slot->field ? slot->field->notes : NULL; note && note->kind; note++)
        if (note->kind == VLK_NOTE_WAS && vlk__text_is(key, note->text))
            return true;
    return false;
}

vlk_value vlk__pair_of_slot(vlk_value pairs, const vlk__slot *slot)
{
    vlk_value pair = vlk_find_text(pairs, slot->key);
    for (const vlk_note *note = slot->field ? slot->field->notes : NULL; note && note->kind; note++)
        if (note->kind == VLK_NOTE_WAS && !vlk_valid(pair))
            pair = vlk_find(pairs, note->text);
    return pair;
}

static void blame_table(vlk__job *job, const vlk_table *table, const char *key, const char *fault)
{
    vlk__object_to(job, VLK_NO_VALUE, VLK_BIND_BAD_TABLE, NULL,
                   "the table of %s is wrong%s%s%s: %s", table->name ? table->name : "a type",
                   key ? " at field \"" : "", key ? key : "", key ? "\"" : "", fault);
}

/* ---- Fields ---- */

static bool clashes_with_slot(const vlk_field *field, const vlk__slot *slot)
{
    bool clashes = vlk__slot_answers_to(slot, vlk__text(field->key));
    for (const vlk_note *note = field->notes; note && note->kind; note++)
        clashes |= note->kind == VLK_NOTE_WAS && vlk__slot_answers_to(slot, vlk__text(note->text));
    return clashes;
}

/* Where the plan remembers a field of which a struct has one at most; or NULL. */
static const vlk__slot **role_of_slot(vlk__plan *plan, const vlk__slot *slot)
{
    if (slot->plan->kind == VLK_TABLE_TAG)
        return &plan->tag;
    if (slot->plan->kind == VLK_TABLE_PREFAB)
        return &plan->prefab;
    return vlk_field_note(slot->field, VLK_NOTE_ID) && !slot->keys_are_ids ? &plan->id : NULL;
}

static vlk__slot_shortcut shortcut_for(const vlk__slot *slot)
{
    const vlk__plan *item = slot->plan->item ? slot->plan->item : slot->plan;
    switch (slot->plan->kind) {
    case VLK_TABLE_STRING:
        return VLK_SHORTCUT_STRING;
    case VLK_TABLE_SCALAR:
        return slot->scalar == VLK_BOOL ? VLK_SHORTCUT_BOOL : VLK_SHORTCUT_SCALAR;
    case VLK_TABLE_ARRAY:
        return item->kind == VLK_TABLE_SCALAR && slot->scalar == VLK_FLOAT && !slot->range
                   ? VLK_SHORTCUT_FLOATS
                   : VLK_SHORTCUT_NONE;
    case VLK_TABLE_LIST:
        return item->kind == VLK_TABLE_SCALAR && slot->scalar == VLK_INT32 && !slot->range
                   ? VLK_SHORTCUT_INTEGERS
                   : VLK_SHORTCUT_NONE;
    case VLK_TABLE_STRUCT:
        return slot->plan->prefab ? VLK_SHORTCUT_NONE : VLK_SHORTCUT_STRUCT;
    case VLK_TABLE_POINTER:
        return item->kind == VLK_TABLE_STRUCT && !item->prefab && !item->tag ? VLK_SHORTCUT_POINTER
                                                                             : VLK_SHORTCUT_NONE;
    default:
        return VLK_SHORTCUT_NONE;
    }
}

/* Waits until all plans are drafted, as a type may hold itself. */
static void complete_slots(vlk__plan *plan)
{
    plan->after_required = plan->slots;
    plan->after_saved = plan->slots + plan->saved_count;
    for (vlk__slot *slot = plan->slots; slot < plan->slots + plan->saved_count; slot++) {
        size_t size =
            slot->key.size < sizeof slot->key_start ? slot->key.size + 1 : sizeof slot->key_start;
        memcpy(slot->key_start, slot->key.data, size);
        memset(slot->key_mask, 0xFF, size);
        slot->scalar = (slot->plan->item ? slot->plan->item : slot->plan)->table->scalar;
        slot->length = slot->plan->table->count;
        slot->shortcut = shortcut_for(slot);
        slot->required = vlk__field_is_required(slot->field);
        if (slot->required)
            plan->after_required = slot + 1;
    }
}

static void add_slot(vlk__job *job, vlk__plan *plan, const vlk_field *field)
{
    vlk__plan *type = draft_plan(job, field->type());
    if (!type)
        return;
    for (size_t i = 0; i < plan->slot_count; i++)
        if (clashes_with_slot(field, &plan->slots[i]))
            blame_table(job, plan->table, field->key, "another field has, or had, the same key");

    vlk__slot *slot = &plan->slots[plan->slot_count++];
    *slot = (vlk__slot){.key = vlk__text(field->key),
                        .plan = type,
                        .offset = field->offset,
                        .range = vlk_field_note(field, VLK_NOTE_RANGE),
                        .field = field,
                        .keys_are_ids =
                            type->kind == VLK_TABLE_MAP && vlk_field_note(field, VLK_NOTE_ID)};
    const vlk__slot **role = role_of_slot(plan, slot);
    if (role && *role)
        blame_table(job, plan->table, field->key, "a struct has one id, tag and prefab at most");
    else if (role)
        *role = slot;
}

/* A base lies at offset 0, so its fields keep their offsets. */
static void add_slots(vlk__job *job, vlk__plan *plan, const vlk_table *tier, bool saved)
{
    for (const vlk_field *field = tier->fields; field < tier->fields + tier->count; field++) {
        if (!field->key)
            add_slots(job, plan, field->type(), saved);
        else if (vlk_field_is_saved(field) == saved)
            add_slot(job, plan, field);
    }
}

/* Counts the fields of all tiers. Returns 0 if any is wrong. */
static size_t check_fields(vlk__job *job, const vlk_table *tier)
{
    size_t count = 0;
    for (int tiers = 0; tiers < VLK_MOST_TIERS; tiers++, tier = tier->fields[0].type()) {
        const char *fault = vlk__table_fault(tier);
        size_t errors = job->errors;
        if (fault)
            blame_table(job, tier, NULL, fault);
        for (size_t i = 0; !fault && i < tier->count; i++) {
            const char *field_fault = vlk__field_fault(tier, &tier->fields[i]);
            if (field_fault)
                blame_table(job, tier, tier->fields[i].key, field_fault);
        }
        if (fault || job->errors > errors || job->halted)
            return 0;
        count += tier->count;
        if (tier->fields[0].key)
            return count;
    }
    blame_table(job, tier, NULL, "it is its own base");
    return 0;
}

static void draft_slots(vlk__job *job, vlk__plan *plan)
{
    const vlk_table *table = plan->table;
    size_t room = plan->kind == VLK_TABLE_STRUCT ? check_fields(job, table) : table->count;
    plan->slots = room ? vlk__job_allocate(job, room, sizeof *plan->slots, VLK_NO_VALUE) : NULL;
    if (!plan->slots)
        return;
    plan->slot_room = room;
    if (plan->kind == VLK_TABLE_STRUCT) {
        add_slots(job, plan, table, true);
        plan->saved_count = plan->slot_count;
        add_slots(job, plan, table, false);
        return;
    }
    for (size_t i = 0; i < room; i++)
        plan->slots[i] = (vlk__slot){.key = vlk__text(table->choices[i].name),
                                     .plan = draft_plan(job, table->choices[i].type()),
                                     .offset = table->choices[i].offset};
    plan->saved_count = plan->slot_count = room;
}

/* ---- Plans ---- */

static bool holds_items(vlk_table_kind kind)
{
    return kind == VLK_TABLE_ARRAY || kind == VLK_TABLE_LIST || kind == VLK_TABLE_MAP ||
           kind == VLK_TABLE_POINTER || kind == VLK_TABLE_MIXED;
}

/* A plan can be found as soon as it is started, which ends the recursion of a recursive type. */
static vlk__plan *draft_plan(vlk__job *job, const vlk_table *table)
{
    vlk_binder *binder = job->binder;
    vlk__plan *plan = vlk__map_get(&binder->plans, table, VLK_LITERAL(""));
    if (plan || job->halted)
        return plan;
    const char *fault = vlk__table_fault(table);
    if (fault) {
        blame_table(job, table, NULL, fault);
        return NULL;
    }
    void **place = vlk__map_put(&binder->plans, job->allocator, table, VLK_LITERAL(""));
    plan = place ? vlk__allocate(job->allocator, sizeof *plan) : NULL;
    if (!plan) {
        vlk__job_lacks_memory(job, VLK_NO_VALUE);
        return NULL;
    }
    *plan = (vlk__plan){
        .kind = table->kind, .size = table->size, .table = table, .earlier = binder->latest};
    *place = binder->latest = plan;

    if (plan->kind == VLK_TABLE_STRUCT || plan->kind == VLK_TABLE_UNION) {
        draft_slots(job, plan);
    } else if (holds_items(plan->kind)) {
        plan->item = draft_plan(job, table->item());
        plan->stride = vlk__stride_of(table);
    }
    return plan;
}

static bool may_link(const vlk__plan *plan)
{
    bool links = plan->kind == VLK_TABLE_REFERENCE || plan->kind == VLK_TABLE_PARENT ||
                 plan->kind == VLK_TABLE_PROPERTY || plan->id ||
                 (plan->item && (plan->item->links || plan->item->tag));
    for (size_t i = 0; i < plan->slot_count; i++) {
        const vlk__slot *slot = &plan->slots[i];
        links |= i < plan->saved_count ? slot->plan->links || slot->keys_are_ids
                                       : slot->plan->kind == VLK_TABLE_PARENT;
    }
    return links;
}

static void complete_plans(vlk__job *job, const vlk__plan *older)
{
    vlk__plan *latest = job->binder->latest;
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (vlk__plan *plan = latest; plan != older; plan = plan->earlier)
            if (!plan->links && may_link(plan))
                plan->links = spreading = true;
    }
    for (vlk__plan *plan = latest; plan != older; plan = plan->earlier) {
        if (plan->kind == VLK_TABLE_STRUCT)
            complete_slots(plan);
        else if (plan->kind == VLK_TABLE_MIXED && !plan->item->tag)
            blame_table(job, plan->table, NULL, "its base has no vlk_tag field");
    }
    for (vlk__plan *plan = latest; plan != older && job->errors == 0; plan = plan->earlier)
        vlk__prepare_defaults(job, plan);
}

vlk__plan *vlk__plan_of(vlk__job *job, const vlk_table *table)
{
    const vlk__plan *older = job->binder->latest;
    vlk__job drafting = vlk__job_start(job->binder, job->log);
    vlk__plan *plan = draft_plan(&drafting, table);
    if (drafting.errors == 0)
        complete_plans(&drafting, older);
    if (drafting.errors == 0)
        return plan;
    vlk__forget_plans(job->binder, older);
    job->errors += drafting.errors;
    return NULL;
}

vlk__plan *vlk__plan_named(const vlk_binder *binder, vlk_text name)
{
    return vlk__map_get(&binder->plans, NULL, name);
}

void vlk__forget_plans(vlk_binder *binder, const vlk__plan *keep)
{
    const vlk_allocator *allocator = &binder->options.allocator;
    while (binder->latest != keep) {
        vlk__plan *plan = binder->latest;
        binder->latest = plan->earlier;
        vlk__map_remove(&binder->plans, (uintptr_t)plan->table, VLK_LITERAL(""));
        vlk__delete_object(allocator, plan->table, plan->initial);
        vlk__release(allocator, plan->slots, plan->slot_room * sizeof *plan->slots);
        vlk__release(allocator, plan, sizeof *plan);
    }
}
