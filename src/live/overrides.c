/* The overrides of an instance: asking about one, reverting it, and applying it to the prefab. */
#include "bind/load.h"
#include "live/inheritance.h"
#include "live/live.h"
#include "live/reload.h"
#include "read/read.h"

typedef struct override_site {
    vlk__inspection at; /* at what the override covers */
    vlk__inheritance state;
    size_t reverted_size; /* before the path of this one was added */
} override_site;

/* The last step may name an entry that is not there. */
static vlk__step step_at_level(const vlk__inspection *at, size_t depth, char room[VLK_KEY_ROOM])
{
    const vlk__path_level *level = &vlk__trail_of(at)[depth];
    if (level->index >= vlk_view_size(&level->container))
        return at->step;
    const char *key = vlk_view_key(&level->container, level->index, room);
    return (vlk__step){key ? VLK_STEP_KEY : VLK_STEP_INDEX, vlk__text(key), level->index};
}

static bool is_whole_instance(const override_site *site)
{
    return site->state.source && site->state.instance_depth == site->state.override_depth;
}

/* The site must be finished, whatever this returns. */
static bool find_override(override_site *site, vlk_live *live, const char *path, vlk_log *log)
{
    vlk__inspection *at = &site->at;
    vlk__inheritance *state = &site->state;
    *state = (vlk__inheritance){0};
    if (!vlk__begin_live(at, live, log) || !vlk__follow_path(at, path))
        return false;
    for (size_t i = 0; i < vlk__trail_size(at); i++) {
        char room[VLK_KEY_ROOM];
        vlk__inherit_step(state, &vlk__trail_of(at)[i].container, step_at_level(at, i, room));
    }
    vlk_view own = vlk__follow_view(at->target);
    if (own.address)
        vlk__notice_instance(state, &own);
    if ((state->is_covered || !state->inherited.table) && !vlk__expect_target(at))
        return false;
    while (state->source && vlk__trail_size(at) > state->override_depth)
        vlk__leave_member(at);
    state->is_covered = false;
    if (is_whole_instance(site))
        at->target = vlk__follow_view(at->target);
    return true;
}

/* The prefab and the id say which instance a struct is, and are no part of its overrides. Returns a
 * copy of `value` that has those of `identity`; or NULL. */
static char *copy_with_identity(vlk__bind_context *context, const vlk_table *table,
                                const void *value, const char *identity)
{
    char *copy = vlk__bind_duplicate(context, table, value);
    const vlk_field *fields[] = {vlk__prefab_field(table), vlk__id_field(table)};
    for (size_t i = 0; copy && i < VLK_COUNT_OF(fields); i++)
        if (fields[i])
            vlk__bind_copy_object(context, vlk_field_type(fields[i]), copy + fields[i]->offset,
                                  identity + fields[i]->offset, VLK_NO_VALUE);
    return copy;
}

static bool site_is_overridden(override_site *site)
{
    const vlk_view *own = &site->at.target;
    if (!is_whole_instance(site))
        return site->state.source && !vlk__is_as_inherited(&site->state, *own) &&
               !(own->field && own->table->kind == VLK_TABLE_PREFAB &&
                 site->state.override_depth == site->state.instance_depth + 1);
    vlk__bind_context *context = &site->at.context;
    void *plain =
        copy_with_identity(context, own->table, site->state.inherited.address, own->address);
    bool differs = !vlk_bind_equal(own->table, own->address, plain);
    vlk__delete_object(context->allocator, own->table, plain);
    return differs && context->errors == 0;
}

bool vlk_live_is_overridden(vlk_live *live, const char *path, const char **prefab, vlk_log *log)
{
    override_site site;
    bool is_found = find_override(&site, live, path, log);
    bool is_overridden = is_found && site_is_overridden(&site);
    if (prefab)
        *prefab = is_found ? vlk_prefab_path(site.state.source) : NULL;
    return vlk__finish_inspection(&site.at) && is_overridden;
}

/* ---- Reverting and applying ---- */

/* It must be ended, whatever this returns. */
static bool begin_taking_out(override_site *site, vlk_live *live, const char *path, vlk_log *log)
{
    vlk__inspection *at = &site->at;
    site->reverted_size = live ? live->reverted.size : 0;
    if (!find_override(site, live, path, log))
        return false;
    if (!site->state.source)
        vlk__bind_report(&at->context, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, NULL,
                         "%s is not in an instance of a prefab", at->path);
    else if (!vlk__append_target_path(at, &live->reverted))
        vlk__bind_out_of_memory(&at->context, VLK_NO_VALUE);
    return at->context.errors == 0;
}

static bool end_taking_out(override_site *site, vlk_live *live)
{
    if (live && site->at.context.errors > 0)
        live->reverted.size = site->reverted_size;
    return vlk__finish_inspection(&site->at);
}

/* Prepares the edit that makes the target of `at` what `value` is, which may be absent. */
static void prepare_taking(vlk__inspection *at, const vlk_view *value, bool is_instance,
                           vlk__member_edit *edit)
{
    if (!value->table) {
        vlk__prepare_edit(at, VLK_EDIT_REMOVE, NULL, 0, edit);
    } else if (at->target.table && strcmp(at->target.table->name, value->table->name) != 0) {
        *edit = (vlk__member_edit){.kind = VLK_EDIT_SET};
        vlk__bind_report(&at->context, VLK_NO_VALUE, VLK_BIND_WRONG_TYPE, "reload first",
                         "%s is a %s, and cannot become a %s", at->path, at->target.table->name,
                         value->table->name);
    } else if (is_instance) {
        void *copy =
            copy_with_identity(&at->context, value->table, value->address, at->target.address);
        *edit = (vlk__member_edit){
            .kind = VLK_EDIT_SET, .table = value->table, .held_table = value->table, .held = copy};
    } else {
        vlk__prepare_copy(at, value->address, edit);
    }
}

bool vlk_live_revert(vlk_live *live, const char *path, vlk_log *log)
{
    override_site site;
    vlk__inspection *at = &site.at;
    if (begin_taking_out(&site, live, path, log) && site_is_overridden(&site)) {
        vlk__member_edit edit;
        prepare_taking(at, &site.state.inherited, is_whole_instance(&site), &edit);
        if (edit.kind == VLK_EDIT_INSERT)
            at->index = site.state.index;
        vlk__make_undoable_edit(live, at, &edit);
    }
    return end_taking_out(&site, live);
}

/* The prefab's document may have changed since the instance got its copy. Then only what the
 * instance overrides is written, as a reload writes only what a file changed. Returns false if
 * there is no such change to keep. */
static bool merge_into_prefab(const override_site *site, vlk__inspection *prefab)
{
    vlk__bind_context *context = &prefab->context;
    const vlk_view *now = &prefab->target;
    const vlk_view *before = &site->state.inherited;
    const vlk_view *own = &site->at.target;
    if (!vlk__views_have_one_type(now, before) || !vlk__views_have_one_type(now, own) ||
        vlk_bind_equal(now->table, now->address, before->address))
        return false;
    vlk__type_info *type = vlk__type_info_of(context, now->table);
    char *plain = is_whole_instance(site)
                      ? copy_with_identity(context, own->table, own->address, before->address)
                      : NULL;
    vlk__reload reload = {.context = context, .journal = vlk__start_journal(context)};
    vlk__reload_member(&reload, &(vlk__versions){NULL, type, now->address, before->address,
                                                 plain ? plain : own->address, NULL, false});
    vlk__end_journal(&reload.journal);
    vlk__delete_object(context->allocator, own->table, plain);
    return true;
}

/* `prefab` inspects the prefab as its document has it now. */
static void edit_prefab_object(const override_site *site, vlk__inspection *prefab)
{
    char room[VLK_KEY_ROOM];
    for (size_t i = site->state.instance_depth; i < site->state.override_depth; i++) {
        vlk_view container = vlk__follow_view(prefab->target);
        if (!vlk__expect_target(prefab))
            return;
        prefab->step = step_at_level(&site->at, i, room);
        if (!vlk__enter_member(prefab, vlk__member_index(&container, prefab->step)))
            return;
    }
    const vlk_view *own = &site->at.target;
    if (!own->table && !prefab->target.table)
        return;
    const vlk_view *holder = &site->at.container;
    if (!is_whole_instance(site) &&
        (!prefab->container.address ||
         strcmp(prefab->container.table->name, holder->table->name) != 0)) {
        prefab->target.table = NULL;
        vlk__expect_target(prefab);
        return;
    }
    if (merge_into_prefab(site, prefab))
        return;
    vlk__member_edit edit;
    vlk__object_journal journal = vlk__start_journal(&prefab->context);
    prepare_taking(prefab, own, is_whole_instance(site), &edit);
    if (prefab->context.errors == 0)
        vlk__start_edit(prefab, &edit, &journal);
    /* It is not linked: saving checks its references, as those of a prefab. */
    vlk__end_journal(&journal);
    vlk__free_edit(prefab->context.allocator, &edit);
}

static bool apply_to_document(override_site *site, vlk_doc *doc, bool writes_file)
{
    vlk__bind_context *context = &site->at.context;
    const vlk_table *table = site->state.source->table;
    vlk__type_info *type = vlk__type_info_of(context, table);
    void *object = type ? vlk__new_object(context, type, vlk_root(doc)) : NULL;
    bool done = object && vlk__load_document(context, type, object, doc) && context->errors == 0;
    if (done) {
        vlk__inspection prefab;
        if (vlk__begin_inspection(&prefab, context->binder, table, object, context->log)) {
            prefab.path = site->at.path;
            edit_prefab_object(site, &prefab);
        }
        done = vlk__finish_inspection(&prefab) &&
               (writes_file ? vlk_bind_save_file(context->binder, table, object, doc,
                                                 site->state.source->path, NULL, context->log)
                            : vlk_bind_save(context->binder, table, object, doc, context->log));
    }
    vlk__delete_object(context->allocator, table, object);
    return done;
}

static vlk_doc *read_prefab_to_edit(override_site *site)
{
    vlk__bind_context *context = &site->at.context;
    const char *file = site->state.source->path;
    if (context->binder->options.read_prefab) {
        vlk__bind_report(context, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, "pass the prefab's document",
                         "%s comes from read_prefab, and so cannot be written", file);
        return NULL;
    }
    vlk_error error;
    vlk_doc *doc =
        vlk__read_regular_file(file, &(vlk_options){.allocator = *context->allocator}, &error);
    if (!doc)
        vlk__bind_forward(context, &error, file, "bad-prefab");
    return doc;
}

bool vlk_live_apply(vlk_live *live, const char *path, vlk_doc *prefab, vlk_log *log)
{
    override_site site;
    if (begin_taking_out(&site, live, path, log) && site_is_overridden(&site)) {
        vlk_doc *own = prefab ? NULL : read_prefab_to_edit(&site);
        if (prefab || own)
            site.at.context.errors += !apply_to_document(&site, prefab ? prefab : own, !prefab);
        vlk_doc_free(own);
    }
    return end_taking_out(&site, live);
}

/* ---- In the file ----
 *
 * A save leaves an override in the file even when it equals the prefab's value, and the instance
 * would then never follow the prefab again. */

static vlk_value value_at_site(vlk__inspection *at, vlk_value value)
{
    for (size_t i = 0; i < vlk__trail_size(at); i++) {
        const vlk__path_level *level = &vlk__trail_of(at)[i];
        vlk_view member = vlk__member_at(&level->container, level->index);
        char room[VLK_KEY_ROOM];
        if (vlk_form_of(value) == VLK_VALUE_ARRAY)
            value = vlk_at(value, level->index);
        else if (member.field)
            value = vlk__pair_of_field(
                value, &(vlk__field_info){.key = vlk__text(member.name), .declared = member.field});
        else
            value = vlk_find(value, vlk_view_key(&level->container, level->index, room));
        if (member.table && member.table->kind == VLK_TABLE_PROPERTY && i + 1 < vlk__trail_size(at))
            value = vlk_find(value, "Value");
    }
    return value;
}

static bool is_bare_and_empty(vlk_value value)
{
    return vlk_size(value) == 0 && vlk_get_comment(value, VLK_COMMENT_ABOVE, NULL, 0) == 0 &&
           vlk_get_comment(value, VLK_COMMENT_AFTER, NULL, 0) == 0;
}

static void remove_all_overrides(override_site *site, vlk_value instance)
{
    const vlk__type_info *type = vlk__type_info_of(&site->at.context, site->at.target.table);
    for (size_t i = 0; type && i < type->saved_count; i++) {
        const vlk__field_info *field = &type->fields[i];
        vlk_value pair = vlk__pair_of_field(instance, field);
        if (field != type->prefab && field != type->id && field != type->tag && vlk_valid(pair))
            vlk_remove(pair);
    }
}

static void remove_override(override_site *site, vlk_value root)
{
    vlk__inspection *at = &site->at;
    if (is_whole_instance(site)) {
        remove_all_overrides(site, value_at_site(at, root));
        return;
    }
    /* The objects around it go too, if it was all that they held. */
    for (bool is_first = true; vlk__trail_size(at) > site->state.instance_depth; is_first = false) {
        vlk_value pair = value_at_site(at, root);
        if (!vlk_valid(pair) || at->target.table->kind == VLK_TABLE_PREFAB ||
            (!is_first && !is_bare_and_empty(pair)))
            return;
        vlk_remove(pair);
        vlk__leave_member(at);
    }
}

bool vlk__remove_reverted(vlk_live *live, vlk__bind_context *context, vlk_value root)
{
    bool removed_any = false;
    size_t kept = 0;
    for (size_t read = 0; read < live->reverted.size;) {
        char *path = live->reverted.data + read;
        size_t size = strlen(path) + 1;
        vlk_log silence = {0};
        override_site site;
        bool is_found = find_override(&site, live, path, &silence) && site.state.source;
        /* What was applied is overridden until the prefab is read again. */
        bool waits = is_found && site_is_overridden(&site);
        if (is_found && !waits && site.at.context.errors == 0) {
            remove_override(&site, root);
            removed_any = true;
        } else if (!is_found && vlk_is_null(vlk_find_path(root, path))) {
            /* It removed an entry that the prefab no longer has. */
            removed_any |= vlk_remove(vlk_find_path(root, path));
        }
        if (site.at.context.halted == VLK_ERROR_MEMORY)
            vlk__bind_out_of_memory(context, VLK_NO_VALUE);
        vlk__finish_inspection(&site.at);
        if (waits || context->errors > 0) {
            memmove(live->reverted.data + kept, path, size);
            kept += size;
        }
        read += size;
    }
    live->reverted.size = kept;
    return removed_any;
}
