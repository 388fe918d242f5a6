/* Making and freeing a vlk_live, and saving and linking its object. */
#include "live/live.h"

#include "bind/load.h"
#include "bind/paths.h"

bool vlk__begin_live(vlk__inspection *at, vlk_live *live, vlk_log *log)
{
    if (!live)
        return vlk__begin_inspection(at, NULL, NULL, NULL, log);
    if (!vlk__begin_inspection(at, live->binder, live->table, live->object, log))
        return false;
    at->context.ids = &live->ids;
    at->file = live->file;
    if (!at->context.prefab_cache)
        at->context.prefab_cache = &live->prefabs;
    return true;
}

void *vlk__load_baseline(vlk__inspection *at, vlk_doc *doc)
{
    vlk__bind_context *context = &at->context;
    void *loaded = vlk__expect_value(context, vlk_root(doc))
                       ? vlk__new_object(context, at->root_type, vlk_root(doc))
                       : NULL;
    if (loaded && vlk__load_document(context, at->root_type, loaded, doc))
        vlk__link(context, at->root_type, loaded, vlk_root(doc), VLK_LINK_CHECK);
    return loaded;
}

void vlk__link_leniently(vlk__inspection *at)
{
    vlk__id_index *ids = at->context.ids;
    size_t unbound = ids->unbound;
    ids->unbound = SIZE_MAX;
    if (at->context.errors == 0)
        vlk__link(&at->context, at->root_type, at->root, VLK_NO_VALUE, VLK_LINK_BIND);
    if (at->context.errors > 0)
        ids->unbound = unbound;
}

static void load_into_live(vlk_live *live, vlk__inspection *at, vlk_doc *doc)
{
    vlk__bind_context *context = &at->context;
    live->baseline = vlk__load_baseline(at, doc);
    if (context->errors > 0)
        return;
    live->file =
        vlk__bind_copy_string(context, vlk__text(vlk__file_of(vlk_root(doc))), VLK_NO_VALUE);
    vlk__object_journal journal = vlk__start_journal(context);
    void *copy = vlk__bind_duplicate(context, live->table, live->baseline);
    vlk__journal_swap_saved(&journal, live->table, live->object,
                            vlk__journal_keep(&journal, live->table, copy));
    vlk__link_leniently(at);
    vlk__end_journal(&journal);
}

vlk_live *vlk_live_load(vlk_binder *binder, const vlk_table *table, void *object, vlk_doc *doc,
                        const vlk_live_options *options, vlk_log *log)
{
    vlk__bind_context context;
    vlk_live *live = vlk__bind_begin(&context, binder, table, object, log)
                         ? vlk__bind_allocate(&context, sizeof *live, VLK_NO_VALUE)
                         : NULL;
    if (!live)
        return NULL;
    *live = (vlk_live){.binder = binder,
                       .table = table,
                       .object = object,
                       .options = options ? *options : (vlk_live_options){0},
                       .history.records.allocator = *context.allocator,
                       .reverted.allocator = *context.allocator,
                       .renamed.allocator = *context.allocator};
    if (live->options.max_undo_bytes == 0)
        live->options.max_undo_bytes = VLK_LIVE_DEFAULT_UNDO_BYTES;
    vlk__inspection at;
    if (vlk__begin_live(&at, live, log))
        load_into_live(live, &at, doc);
    if (vlk__finish_inspection(&at))
        return live;
    vlk_live_free(live);
    return NULL;
}

void vlk_live_free(vlk_live *live)
{
    if (!live)
        return;
    const vlk_allocator *allocator = &live->binder->options.allocator;
    vlk__free_edit_history(live);
    vlk__delete_object(allocator, live->table, live->baseline);
    vlk__delete_string(allocator, live->file);
    vlk__free_id_index(allocator, &live->ids);
    vlk__forget_prefabs(allocator, &live->prefabs);
    vlk_buffer_free(&live->reverted);
    vlk_buffer_free(&live->renamed);
    vlk__release(allocator, live, sizeof *live);
}

bool vlk_live_save(vlk_live *live, vlk_doc *doc, vlk_log *log)
{
    vlk__inspection at;
    if (!vlk__begin_live(&at, live, log))
        return vlk__finish_inspection(&at);
    void *saved = vlk__bind_duplicate(&at.context, live->table, live->object);
    if (at.context.errors == 0)
        vlk__rename_pairs(live, vlk_root(doc));
    /* The second save puts back whatever the file cannot do without. */
    bool done = at.context.errors == 0 &&
                vlk_bind_save(live->binder, live->table, live->object, doc, log) &&
                (!vlk__remove_reverted(live, &at.context, vlk_root(doc)) ||
                 vlk_bind_save(live->binder, live->table, live->object, doc, log));
    if (done && at.context.errors == 0) {
        vlk__swap_bytes(&saved, &live->baseline, sizeof saved);
        live->renamed.size = 0;
    }
    vlk__delete_object(at.context.allocator, live->table, saved);
    return vlk__finish_inspection(&at) && done;
}

bool vlk_live_link(vlk_live *live, vlk_log *log)
{
    vlk__inspection at;
    if (!vlk__begin_live(&at, live, log))
        return vlk__finish_inspection(&at);
    /* The ids may point to what the program has freed, so they go even if linking fails. */
    vlk__free_id_index(at.context.allocator, &live->ids);
    live->ids.root_scope = NULL;
    vlk__link_leniently(&at);
    return vlk__finish_inspection(&at);
}

void *vlk_live_find(vlk_live *live, const vlk_table *table, const char *id)
{
    if (!live || !table || !id)
        return NULL;
    vlk__bind_context context = vlk__make_bind_context(live->binder, NULL);
    context.ids = &live->ids;
    return vlk__find_by_id(&context, id, table);
}
