/* Making an edit of the inspector. It is checked by linking, and taken back if that fails. */
#include "base/message.h"
#include "bind/inspect.h"
#include "bind/link.h"

static size_t index_of_key(const vlk__inspection *at, const char *key)
{
    return vlk__member_index(&at->container, (vlk__step){VLK_STEP_KEY, vlk__text(key), 0});
}

static bool expect_new_key(vlk__inspection *at, const char *key)
{
    if (index_of_key(at, key) == vlk_view_size(&at->container))
        return true;
    vlk__bind_report(&at->context, VLK_NO_VALUE, VLK_BIND_DUPLICATE_KEY, NULL,
                     "the %s has an entry called :%s: already", at->container.table->name,
                     vlk__snippet(vlk__text(key)).string);
    return false;
}

static void *value_of_key(const vlk__inspection *at, const char *key)
{
    const vlk_table *table = at->container.table;
    return table->own.operations->find(table, at->container.address, key);
}

/* These return the index that the target has afterwards. */

static size_t insert_member(vlk__inspection *at, const vlk__member_edit *edit,
                            vlk__object_journal *journal)
{
    const vlk_table *table = edit->table;
    void *container = at->container.address;
    if (vlk__is_iterated(table)) {
        if (expect_new_key(at, edit->key))
            vlk__journal_swap(journal, edit->held_table,
                              vlk__journal_add_key(journal, table, container, edit->key),
                              edit->held);
        return index_of_key(at, edit->key);
    }
    char *element = vlk__elements_of(table, edit->held).items;
    size_t last = vlk_view_size(&at->container);
    size_t index = at->index < last ? at->index : last;
    if (!vlk__has_keys(table) || expect_new_key(at, vlk__entry_key(table, element)))
        vlk__journal_swap_elements(journal, table,
                                   vlk__journal_append(journal, table, container, 1), element);
    vlk__journal_move(journal, table, container, last, index);
    return index;
}

static void remove_member(vlk__inspection *at, const vlk__member_edit *edit,
                          vlk__object_journal *journal)
{
    const vlk_table *table = edit->table;
    void *container = at->container.address;
    if (vlk__is_iterated(table)) {
        vlk__journal_swap(journal, edit->held_table, at->target.address, edit->held);
        vlk__journal_erase_key(journal, table, container, edit->key);
        return;
    }
    vlk__vector row = vlk__elements_of(table, container);
    vlk__journal_swap_elements(journal, table, row.items + at->index * vlk__stride_of(table),
                               vlk__elements_of(table, edit->held).items);
    vlk__journal_move(journal, table, container, at->index, row.count - 1);
    vlk__journal_truncate(journal, table, container, row.count - 1);
}

/* ---- Renaming ---- */

static void change_text(vlk__object_journal *journal, const vlk_table *table, void *place,
                        vlk_text text)
{
    const vlk_allocator *allocator = journal->context->allocator;
    void *other = vlk__journal_keep(journal, table, vlk__new_blank(allocator, table));
    if (other && !vlk__store_text(allocator, table, other, text))
        vlk__bind_out_of_memory(journal->context, VLK_NO_VALUE);
    vlk__journal_swap(journal, table, place, other);
}

static void rename_mentions(vlk__inspection *at, const char *old_key, const char *key,
                            vlk__object_journal *journal)
{
    vlk_buffer found = {.allocator = *at->context.allocator};
    vlk_buffer text = found;
    vlk__find_mentions(&at->context, at->root_type, at->root, vlk__follow_view(at->target).address,
                       old_key, &found);
    const vlk__mention *mentions = (const void *)found.data;
    for (size_t i = 0; i < found.size / sizeof *mentions; i++) {
        vlk_text id = vlk__text_at(mentions[i].table, mentions[i].reference);
        size_t end = mentions[i].start + mentions[i].size;
        text.size = 0;
        if (vlk__buffer_append(&text, id.data, mentions[i].start) &&
            vlk__buffer_append(&text, key, strlen(key)) &&
            vlk__buffer_append(&text, id.data + end, id.size - end))
            change_text(journal, mentions[i].table, mentions[i].reference,
                        (vlk_text){text.data, text.size});
        else
            vlk__bind_out_of_memory(&at->context, VLK_NO_VALUE);
    }
    vlk_buffer_free(&text);
    vlk_buffer_free(&found);
}

static size_t rename_member(vlk__inspection *at, vlk__member_edit *edit,
                            vlk__object_journal *journal)
{
    const vlk_table *table = edit->table;
    char room[VLK_KEY_ROOM];
    const char *key = edit->key;
    vlk_view id = table->kind == VLK_TABLE_LIST ? vlk__id_of_target(at) : (vlk_view){0};
    const char *old_key = id.address ? vlk__text_at(id.table, id.address).data
                                     : vlk_view_key(&at->container, at->index, room);
    if (!old_key || strcmp(key, old_key) == 0 || (!id.address && !expect_new_key(at, key)))
        return at->index;
    char **old =
        vlk__journal_keep(journal, VLK_TABLE(vlk_string),
                          vlk__bind_duplicate(&at->context, VLK_TABLE(vlk_string), &old_key));
    if (!old)
        return at->index;
    if (id.address || vlk_field_note(at->container.field, VLK_NOTE_ID))
        rename_mentions(at, *old, key, journal);
    if (id.address) {
        change_text(journal, id.table, id.address, vlk__text(key));
    } else if (vlk__is_iterated(table)) {
        void *value = vlk__journal_add_key(journal, table, at->container.address, key);
        vlk__journal_swap(journal, vlk_table_item(table), value, value_of_key(at, *old));
        vlk__journal_erase_key(journal, table, at->container.address, *old);
    } else {
        char *entries = vlk__elements_of(table, at->container.address).items;
        change_text(journal, vlk__key_table(table), entries + at->index * table->stride,
                    vlk__text(key));
    }
    vlk__journal_swap(journal, VLK_TABLE(vlk_string), old, &edit->key);
    return id.address ? at->index : index_of_key(at, key);
}

/* ---- Any edit ---- */

void vlk__start_edit(vlk__inspection *at, vlk__member_edit *edit, vlk__object_journal *journal)
{
    size_t index = at->index;
    switch (edit->kind) {
    case VLK_EDIT_SET:
        vlk__journal_swap_saved(journal, edit->table, vlk__edited_view(at, edit).address,
                                edit->held);
        return;
    case VLK_EDIT_INSERT:
        index = insert_member(at, edit, journal);
        break;
    case VLK_EDIT_REMOVE:
        remove_member(at, edit, journal);
        break;
    case VLK_EDIT_MOVE:
        index = edit->index;
        vlk__journal_move(journal, edit->table, at->container.address, at->index, index);
        break;
    case VLK_EDIT_RENAME:
        index = rename_member(at, edit, journal);
        break;
    }
    vlk__trail_of(at)[vlk__trail_size(at) - 1].index = index;
}

vlk_view vlk__edited_view(const vlk__inspection *at, const vlk__member_edit *edit)
{
    if (edit->kind != VLK_EDIT_SET)
        return at->container;
    /* An iterated list may be behind a pointer. */
    return at->target.table->kind == edit->table->kind ? at->target : vlk__follow_view(at->target);
}

/* An edit should not cost a walk through the whole scene unless it touches ids or pointers. */
static bool edit_needs_linking(vlk__inspection *at, const vlk__member_edit *edit)
{
    const vlk__type_info *type = vlk__type_info_of(&at->context, edit->table);
    return type && (type->links || vlk_field_note(at->target.field, VLK_NOTE_ID) ||
                    vlk_field_note(at->container.field, VLK_NOTE_ID));
}

static bool may_hold_maps(const vlk_table *table)
{
    if (vlk_table_item(table))
        return !vlk__has_plain_elements(table);
    return table->kind == VLK_TABLE_STRUCT || table->kind == VLK_TABLE_UNION;
}

bool vlk__finish_edit(vlk__inspection *at, vlk__member_edit *edit, vlk__object_journal *journal)
{
    if (at->context.errors == 0 && edit_needs_linking(at, edit))
        vlk__link(&at->context, at->root_type, at->root, VLK_NO_VALUE, VLK_LINK_BIND);
    if (!vlk__end_journal(journal))
        return false;
    /* The keys that spawning has indexed may be among what changed. */
    if (at->context.ids && may_hold_maps(edit->table))
        vlk__map_free(&at->context.ids->keys, at->context.allocator);
    edit->index = at->index;
    if (edit->kind == VLK_EDIT_INSERT || edit->kind == VLK_EDIT_REMOVE)
        edit->kind = edit->kind == VLK_EDIT_INSERT ? VLK_EDIT_REMOVE : VLK_EDIT_INSERT;
    return true;
}

/* ---- The public calls ---- */

static bool edit_at_path(vlk_binder *binder, const vlk_table *table, void *object, const char *path,
                         vlk__edit_kind kind, const char *text, size_t index, vlk_log *log)
{
    vlk__inspection at;
    if (vlk__begin_inspection(&at, binder, table, object, log) && vlk__follow_path(&at, path)) {
        vlk__member_edit edit;
        vlk__object_journal journal = vlk__start_journal(&at.context);
        if (vlk__prepare_edit(&at, kind, text, index, &edit))
            vlk__start_edit(&at, &edit, &journal);
        vlk__finish_edit(&at, &edit, &journal);
        vlk__free_edit(at.context.allocator, &edit);
    }
    return vlk__finish_inspection(&at);
}

bool vlk_bind_set(vlk_binder *binder, const vlk_table *table, void *object, const char *path,
                  const char *text, vlk_log *log)
{
    return edit_at_path(binder, table, object, path, VLK_EDIT_SET, text, 0, log);
}

bool vlk_bind_insert(vlk_binder *binder, const vlk_table *table, void *object, const char *path,
                     const char *text, vlk_log *log)
{
    return edit_at_path(binder, table, object, path, VLK_EDIT_INSERT, text, 0, log);
}

bool vlk_bind_remove(vlk_binder *binder, const vlk_table *table, void *object, const char *path,
                     vlk_log *log)
{
    return edit_at_path(binder, table, object, path, VLK_EDIT_REMOVE, NULL, 0, log);
}

bool vlk_bind_move(vlk_binder *binder, const vlk_table *table, void *object, const char *path,
                   size_t index, vlk_log *log)
{
    return edit_at_path(binder, table, object, path, VLK_EDIT_MOVE, NULL, index, log);
}

bool vlk_bind_rename(vlk_binder *binder, const vlk_table *table, void *object, const char *path,
                     const char *key, vlk_log *log)
{
    return edit_at_path(binder, table, object, path, VLK_EDIT_RENAME, key, 0, log);
}
