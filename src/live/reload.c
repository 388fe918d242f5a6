/* vlk_live_reload, and reloading everything but the elements of lists and maps. */
#include "live/reload.h"

#include "bind/load.h"
#include "live/inheritance.h"

static vlk_view view_of_version(const vlk__versions *member, bool after)
{
    return (vlk_view){.table = member->type->table,
                      .address = vlk__drop_const(after ? member->after : member->before)};
}

/* ---- Whole values ---- */

static void trace_inheritance(const vlk__versions *member, bool after, vlk__inheritance *state)
{
    const vlk__versions *outer = member->outer;
    if (!outer)
        return;
    trace_inheritance(outer, after, state);
    vlk_view container = view_of_version(outer, after);
    const char *key = member->path->key;
    vlk__inherit_step(
        state, &container,
        (vlk__step){key ? VLK_STEP_KEY : VLK_STEP_INDEX, vlk__text(key), member->path->index});
}

/* Whether it is the prefab that has changed, and not what the file says of the instance. */
static VLK_NOINLINE bool is_change_of_prefab(const vlk__versions *member)
{
    for (int after = 0; after < 2 && !member->are_prefabs; after++) {
        vlk__inheritance state = {0};
        trace_inheritance(member, after, &state);
        vlk_view own = view_of_version(member, after);
        if (state.inherited.table && state.inherited.table->kind != own.table->kind)
            state.inherited = vlk__follow_view(state.inherited);
        if (!state.source || !vlk__is_as_inherited(&state, own))
            return false;
    }
    return true;
}

/* Returns the old value, which lives until the reload ends; or NULL. */
static char *take_new_value(vlk__reload *reload, const vlk_table *table, char *live,
                            const void *value)
{
    char *other = vlk__journal_keep(&reload->journal, table,
                                    vlk__bind_duplicate(reload->context, table, value));
    vlk__journal_swap_saved(&reload->journal, table, live, other);
    return other;
}

VLK_NOINLINE void vlk__reload_whole(vlk__reload *reload, const vlk__versions *member)
{
    const vlk_table *table = member->type->table;
    vlk__object_member live = {table, member->live, member->path, false};
    if (vlk_bind_equal(table, member->before, member->after) ||
        vlk_bind_equal(table, member->live, member->after) ||
        (!vlk_bind_equal(table, member->live, member->before) && is_change_of_prefab(member))) {
        if (member->type->item || member->type->fields)
            vlk__refresh_instances(reload, &live);
        return;
    }
    char *old = take_new_value(reload, table, member->live, member->after);
    vlk__add_events_within(reload, VLK_LIVE_REMOVED,
                           &(vlk__object_member){table, old, member->path, false});
    vlk__add_events_within(reload, VLK_LIVE_ADDED, &live);
    reload->changed = true;
}

/* ---- Structs ---- */

static void reload_fields(vlk__reload *reload, const vlk__versions *object)
{
    const vlk__type_info *type = object->type;
    for (const vlk__field_info *field = type->fields; field < type->after_saved; field++) {
        if (field == type->prefab || field == type->tag)
            continue;
        vlk__reload_member(
            reload, &(vlk__versions){object, field->type, object->live + field->offset,
                                     object->before + field->offset, object->after + field->offset,
                                     &(vlk__member_path){object->path, field->key.data, 0},
                                     object->are_prefabs});
    }
}

/* Moves an instance from the version of its prefab that it has to `fresh`. */
static VLK_NOINLINE void follow_prefab(vlk__reload *reload, vlk__type_info *type, char *object,
                                       const vlk__member_path *path, vlk_prefab fresh)
{
    char *place = object + type->prefab->offset;
    vlk_prefab source = vlk__pointer_at(place);
    reload_fields(reload,
                  &(vlk__versions){NULL, type, object, source->object, fresh->object, path, true});
    take_new_value(reload, VLK_TABLE(vlk_prefab), place, &fresh);
}

void vlk__refresh_held(void *data, const vlk__object_member *member)
{
    vlk__reload *reload = data;
    bool outer_changed = reload->changed;
    reload->changed = false;
    vlk__refresh_instances(reload, member);
    if (reload->changed && member->is_held && member->table->kind == VLK_TABLE_STRUCT) {
        vlk__add_event(reload, VLK_LIVE_CHANGED, member);
        reload->changed = false;
    }
    reload->changed |= outer_changed;
}

void vlk__refresh_instances(vlk__reload *reload, const vlk__object_member *member)
{
    vlk__bind_context *context = reload->context;
    vlk_prefab source = vlk__prefab_of(member->table, member->address);
    if (context->errors > 0)
        return;
    if (!source) {
        vlk__visit_members(member, vlk__refresh_held, reload);
        return;
    }
    vlk__type_info *type = vlk__type_info_of(context, source->table);
    char *file =
        type ? vlk__bind_copy_string(context, vlk__text(source->path), VLK_NO_VALUE) : NULL;
    vlk_prefab fresh = file ? vlk__prefab_at(context, type, file, VLK_NO_VALUE) : NULL;
    if (fresh && context->errors == 0 && fresh != source &&
        strcmp(member->table->name, type->table->name) == 0)
        follow_prefab(reload, type, member->address, member->path, fresh);
}

static bool are_one_prefab(vlk_prefab a, vlk_prefab b)
{
    return vlk_bind_equal(VLK_TABLE(vlk_prefab), &a, &b);
}

static VLK_NOINLINE void reload_instance(vlk__reload *reload, const vlk__versions *object)
{
    vlk__type_info *type = object->type;
    size_t offset = type->prefab->offset;
    vlk_prefab live = vlk__pointer_at(object->live + offset);
    vlk_prefab before = vlk__pointer_at(object->before + offset);
    vlk_prefab after = vlk__pointer_at(object->after + offset);
    /* The program may have put another instance here, or an undo one from before the last reload.
     * A container is gone through only once, so that one follows its prefab when the file rests. */
    bool is_other = live != before && are_one_prefab(before, after);
    if (is_other && live && vlk_bind_equal(type->table, object->before, object->after)) {
        vlk__refresh_instances(
            reload, &(vlk__object_member){type->table, object->live, object->path, false});
        return;
    }
    reload_fields(reload, object);
    if (!is_other && (live || after)) {
        reload->changed |= !are_one_prefab(live, after);
        take_new_value(reload, VLK_TABLE(vlk_prefab), object->live + offset, &after);
    }
}

/* ---- Pointers, properties, unions and arrays ---- */

void vlk__reload_held(vlk__reload *reload, vlk__versions *held)
{
    const vlk_table *table = held->type->table;
    if (table->kind != VLK_TABLE_STRUCT || (held->path && !vlk__is_object_type(table))) {
        vlk__reload_member(reload, held);
        return;
    }
    bool outer_changed = reload->changed;
    reload->changed = false;
    vlk__reload_member(reload, held);
    if (reload->changed)
        vlk__add_event(reload, VLK_LIVE_CHANGED,
                       &(vlk__object_member){table, held->live, held->path, true});
    reload->changed = outer_changed;
}

/* Returns false unless all three hold something of one type. */
static VLK_NOINLINE bool follow_versions(vlk__reload *reload, vlk__versions *member)
{
    const vlk_table *table = member->type->table;
    vlk_view live = vlk_inspect(table, member->live);
    vlk_view before = vlk_inspect(table, vlk__drop_const(member->before));
    vlk_view after = vlk_inspect(table, vlk__drop_const(member->after));
    if (!live.address || !before.address || !after.address ||
        strcmp(live.table->name, after.table->name) != 0 ||
        strcmp(before.table->name, after.table->name) != 0)
        return false;
    member->type = vlk__type_info_of(reload->context, after.table);
    member->live = live.address;
    member->before = before.address;
    member->after = after.address;
    return true;
}

static VLK_NOINLINE void reload_pointee(vlk__reload *reload, const vlk__versions *pointer)
{
    vlk__versions held = *pointer;
    if (!follow_versions(reload, &held)) {
        vlk__reload_whole(reload, pointer);
        return;
    }
    if (held.type)
        vlk__reload_held(reload, &held);
    if (pointer->type->kind != VLK_TABLE_PROPERTY)
        return;
    const vlk_table *label = VLK_TABLE(vlk_string);
    if (!vlk_bind_equal(label, pointer->before, pointer->after)) {
        take_new_value(reload, label, pointer->live, pointer->after);
        reload->changed = true;
    }
}

static VLK_NOINLINE void reload_case(vlk__reload *reload, const vlk__versions *member)
{
    const vlk_table *table = member->type->table;
    const vlk_choice *choice = vlk__current_choice(table, member->after);
    if (!choice || choice != vlk__current_choice(table, member->before) ||
        choice != vlk__current_choice(table, member->live)) {
        vlk__reload_whole(reload, member);
        return;
    }
    vlk__reload_member(reload,
                       &(vlk__versions){member, member->type->fields[choice - table->choices].type,
                                        vlk__case_value(table, member->live, choice),
                                        vlk__case_value(table, member->before, choice),
                                        vlk__case_value(table, member->after, choice),
                                        &(vlk__member_path){member->path, choice->name, 0},
                                        member->are_prefabs});
}

static VLK_NOINLINE void reload_array(vlk__reload *reload, const vlk__versions *array)
{
    const vlk__type_info *type = array->type;
    for (size_t i = 0, at = 0; i < type->table->count; i++, at += type->stride)
        vlk__reload_member(reload, &(vlk__versions){array, type->item, array->live + at,
                                                    array->before + at, array->after + at,
                                                    &(vlk__member_path){array->path, NULL, i},
                                                    array->are_prefabs});
}

/* A vector, or a list of numbers or of texts, is one value. */
static bool holds_only_values(const vlk__type_info *type)
{
    for (int levels = 0; levels < VLK_MAX_TYPE_CHAIN &&
                         (type->kind == VLK_TABLE_ARRAY || type->kind == VLK_TABLE_LIST);
         levels++)
        type = type->item;
    return !type->item && !type->fields && type->kind != VLK_TABLE_PROPERTY;
}

/* What was reverted follows its prefab, though the file has the override until the next save.
 * Returns false for any other member. */
static VLK_NOINLINE bool reload_reverted(vlk__reload *reload, const vlk__versions *member)
{
    const vlk_table *table = member->type->table;
    if (member->are_prefabs || vlk_bind_equal(table, member->live, member->before) ||
        !vlk_bind_equal(table, member->before, member->after))
        return false;
    vlk__versions prefabs = *member;
    prefabs.are_prefabs = true;
    for (int after = 0; after < 2; after++) {
        vlk__inheritance state = {0};
        trace_inheritance(member, after, &state);
        vlk_view own = view_of_version(member, after);
        if (state.is_covered || !vlk__views_have_one_type(&own, &state.inherited))
            return false;
        *(after ? &prefabs.after : &prefabs.before) = state.inherited.address;
    }
    vlk_buffer path = {.allocator = *reload->context->allocator};
    bool fits = vlk__spell_member_path(&path, member->path) && vlk__buffer_append(&path, "", 1);
    bool is_reverted = fits && vlk__is_reverted(reload->reverted, path.data);
    vlk_buffer_free(&path);
    if (!fits)
        vlk__bind_out_of_memory(reload->context, VLK_NO_VALUE);
    if (is_reverted)
        vlk__reload_member(reload, &prefabs);
    return is_reverted || !fits;
}

void vlk__reload_member(vlk__reload *reload, const vlk__versions *member)
{
    const vlk__type_info *type = member->type;
    if (reload->context->errors > 0 || (reload->reverted && reload_reverted(reload, member)))
        return;
    if (type->unknown || holds_only_values(type) || vlk__operations(type->table)->sorted)
        vlk__reload_whole(reload, member);
    else if (type->prefab)
        reload_instance(reload, member);
    else if (type->kind == VLK_TABLE_STRUCT)
        reload_fields(reload, member);
    else if (type->kind == VLK_TABLE_POINTER || type->kind == VLK_TABLE_PROPERTY)
        reload_pointee(reload, member);
    else if (type->kind == VLK_TABLE_UNION)
        reload_case(reload, member);
    else if (type->kind == VLK_TABLE_ARRAY)
        reload_array(reload, member);
    else
        vlk__reload_elements(reload, member);
}

/* ---- The call ---- */

static void reload_object(vlk_live *live, vlk__inspection *at, const void *after)
{
    vlk__bind_context *context = &at->context;
    vlk__reload reload = {.context = context,
                          .journal = vlk__start_journal(context),
                          .reverted = live->reverted.size > 0 ? &live->reverted : NULL,
                          .wants_events = live->options.on_reload != NULL,
                          .events.allocator = *context->allocator,
                          .paths.allocator = *context->allocator};
    vlk__reload_held(&reload, &(vlk__versions){NULL, at->root_type, live->object, live->baseline,
                                               after, NULL, false});
    vlk__link_leniently(at);
    vlk__deliver_events(&reload, &live->options, true);
    vlk__end_journal(&reload.journal);
    vlk__deliver_events(&reload, &live->options, false);
    vlk_buffer_free(&reload.events);
    vlk_buffer_free(&reload.paths);
}

bool vlk_live_reload(vlk_live *live, vlk_doc *doc, vlk_log *log)
{
    vlk__inspection at;
    if (!vlk__begin_live(&at, live, log))
        return vlk__finish_inspection(&at);
    vlk__map *cache = at.context.prefab_cache;
    vlk__map prefabs = {0};
    at.context.prefab_cache = &prefabs;
    void *after = vlk__load_baseline(&at, doc);
    if (at.context.errors == 0)
        reload_object(live, &at, after);
    if (at.context.errors == 0) {
        vlk__swap_bytes(&after, &live->baseline, sizeof after);
        vlk__swap_bytes(&prefabs, cache, sizeof prefabs);
    }
    vlk__delete_object(at.context.allocator, live->table, after);
    vlk__forget_prefabs(at.context.allocator, &prefabs);
    return vlk__finish_inspection(&at);
}
