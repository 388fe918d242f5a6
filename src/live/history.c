/* Edits that can be undone. A record holds the edit that leads the other way, and the place where
 * it applies. As the game goes on changing the object, a place is kept as steps and not as an
 * address.
 */
#include "live/live.h"
#include "live/members.h"

typedef struct history_record {
    vlk__member_edit edit;
    vlk_buffer place; /* for each step a place_step, and then its name with a NUL */
    size_t bytes;
    bool joins_earlier; /* in a group with the record before it */
} history_record;

typedef struct place_step {
    size_t index;     /* where to look first */
    size_t name_size; /* with the NUL; 0 if it goes by index alone */
} place_step;

static history_record *history_records(const vlk__edit_history *history)
{
    return (void *)history->records.data;
}

static size_t history_count(const vlk__edit_history *history)
{
    return history->records.size / sizeof(history_record);
}

/* ---- Places ---- */

/* What a member is recognised by: its key, or in a list its id. May be NULL. */
static const char *name_of_member(const vlk_view *container, size_t index, char room[VLK_KEY_ROOM])
{
    if (container->table->kind != VLK_TABLE_LIST)
        return vlk_view_key(container, index, room);
    vlk_view member = vlk__member_at(container, index);
    return vlk__id_of_item(member.table, member.address, room);
}

static void write_place(vlk__inspection *at, bool is_gap, vlk_buffer *place)
{
    for (size_t i = 0; i < vlk__trail_size(at) && at->context.errors == 0; i++) {
        const vlk__path_level *level = &vlk__trail_of(at)[i];
        char room[VLK_KEY_ROOM];
        const char *name = is_gap && i + 1 == vlk__trail_size(at)
                               ? NULL
                               : name_of_member(&level->container, level->index, room);
        place_step step = {level->index, name ? strlen(name) + 1 : 0};
        if (!vlk__buffer_append(place, &step, sizeof step) ||
            (name && !vlk__buffer_append(place, name, step.name_size)))
            vlk__bind_out_of_memory(&at->context, VLK_NO_VALUE);
    }
}

static bool member_has_name(const vlk_view *container, size_t index, const char *name)
{
    char room[VLK_KEY_ROOM];
    const char *own = name_of_member(container, index, room);
    return own && strcmp(own, name) == 0;
}

/* The size of the container if there is none. */
static size_t find_named_member(const vlk_view *container, size_t likely, const char *name)
{
    size_t size = vlk_view_size(container);
    if (likely < size && member_has_name(container, likely, name))
        return likely;
    if (container->table->kind != VLK_TABLE_LIST)
        return vlk__member_index(container, (vlk__step){VLK_STEP_KEY, vlk__text(name), 0});
    size_t index = 0;
    while (index < size && !member_has_name(container, index, name))
        index++;
    return index;
}

/* Returns whether the place is still there, with something of the type that the edit is for. */
static bool go_to_place(vlk__inspection *at, const history_record *record)
{
    for (size_t read = 0; read < record->place.size;) {
        place_step step;
        memcpy(&step, record->place.data + read, sizeof step);
        read += sizeof step + step.name_size;
        vlk_view container = vlk__follow_view(at->target);
        if (!container.address)
            return false;
        if (step.name_size > 0)
            step.index = find_named_member(&container, step.index,
                                           record->place.data + read - step.name_size);
        if (!vlk__enter_member(at, step.index))
            return false;
    }
    const vlk__member_edit *edit = &record->edit;
    if (edit->kind != VLK_EDIT_INSERT && !at->target.address)
        return false;
    vlk_view edited = vlk__edited_view(at, edit);
    return edited.address && edited.table->kind == edit->table->kind &&
           strcmp(edited.table->name, edit->table->name) == 0 &&
           (edit->kind != VLK_EDIT_MOVE || edit->index < vlk_view_size(&edited));
}

/* ---- Records ---- */

static void free_record(vlk_live *live, history_record *record)
{
    vlk__free_edit(&live->binder->options.allocator, &record->edit);
    vlk_buffer_free(&record->place);
    live->history.bytes -= record->bytes;
}

static void forget_records_from(vlk_live *live, size_t index)
{
    for (size_t i = index; i < history_count(&live->history); i++)
        free_record(live, &history_records(&live->history)[i]);
    live->history.records.size = index * sizeof(history_record);
}

void vlk__free_edit_history(vlk_live *live)
{
    forget_records_from(live, live->history.first);
    vlk_buffer_free(&live->history.records);
}

/* Whole groups go: the oldest that can be undone, and then all that can be redone. */
static void keep_within_limit(vlk_live *live)
{
    vlk__edit_history *history = &live->history;
    history_record *records = history_records(history);
    while (history->first < history->done &&
           (history->bytes > live->options.max_undo_bytes || records[history->first].joins_earlier))
        free_record(live, &records[history->first++]);
    if (history->bytes > live->options.max_undo_bytes)
        forget_records_from(live, history->done);
    size_t kept = history_count(history) - history->first;
    if (history->first <= kept)
        return;
    memmove(records, records + history->first, kept * sizeof *records);
    history->records.size = kept * sizeof *records;
    history->done -= history->first;
    history->first = 0;
}

/* Makes the edit, and turns the record into the one that takes it back. */
static bool run_record(vlk_live *live, vlk__inspection *at, history_record *record)
{
    vlk__member_edit *edit = &record->edit;
    vlk_buffer place = {.allocator = *at->context.allocator};
    vlk__object_journal journal = vlk__start_journal(&at->context);
    size_t renamed_size = live->renamed.size;
    size_t reverted_size = live->reverted.size;
    if (at->context.errors == 0 && edit->kind == VLK_EDIT_RENAME &&
        vlk__has_keys(at->container.table))
        vlk__remember_rename(live, at, edit->key);
    if (at->context.errors == 0)
        vlk__start_edit(at, edit, &journal);
    write_place(at, edit->kind == VLK_EDIT_REMOVE, &place);
    bool done = vlk__finish_edit(at, edit, &journal);
    if (done) {
        vlk__swap_bytes(&place, &record->place, sizeof place);
        live->history.bytes -= record->bytes;
        record->bytes = sizeof *record + record->place.capacity + vlk__text(edit->key).size;
        if (edit->held)
            record->bytes += edit->held_table->size + vlk__owned_size(edit->held_table, edit->held);
        live->history.bytes += record->bytes;
    } else {
        live->renamed.size = renamed_size;
        live->reverted.size = reverted_size;
    }
    vlk_buffer_free(&place);
    return done;
}

void vlk__make_undoable_edit(vlk_live *live, vlk__inspection *at, vlk__member_edit *edit)
{
    vlk__edit_history *history = &live->history;
    history_record record = {.edit = *edit, .joins_earlier = history->group_has_edit};
    if (at->context.errors == 0 && !vlk__buffer_reserve(&history->records, sizeof record))
        vlk__bind_out_of_memory(&at->context, VLK_NO_VALUE);
    if (!run_record(live, at, &record)) {
        free_record(live, &record);
        return;
    }
    forget_records_from(live, history->done);
    history_records(history)[history->done++] = record;
    history->records.size += sizeof record;
    history->group_has_edit = history->open_groups > 0;
    keep_within_limit(live);
}

/* ---- Undoing and redoing ---- */

static void forget_record(vlk_live *live, size_t index)
{
    vlk__edit_history *history = &live->history;
    history_record *record = &history_records(history)[index];
    size_t after = history_count(history) - index - 1;
    if (after > 0)
        record[1].joins_earlier &= record->joins_earlier;
    free_record(live, record);
    memmove(record, record + 1, after * sizeof *record);
    history->records.size -= sizeof *record;
    history->done -= index < history->done;
}

static bool replay_record(vlk_live *live, size_t index, const char *verb, vlk_log *log)
{
    history_record *record = &history_records(&live->history)[index];
    vlk__inspection at;
    if (!vlk__begin_live(&at, live, log))
        return vlk__finish_inspection(&at);
    if (go_to_place(&at, record))
        run_record(live, &at, record);
    else
        vlk__bind_report(&at.context, VLK_NO_VALUE, VLK_BIND_UNKNOWN_PATH, NULL,
                         "the edit cannot be %s, as what it changed is gone", verb);
    /* Or else it would stand in the way of all the others. */
    if (at.context.errors > 0 && at.context.halted != VLK_ERROR_MEMORY)
        forget_record(live, index);
    return vlk__finish_inspection(&at);
}

bool vlk_live_can_undo(const vlk_live *live)
{
    return live && live->history.done > live->history.first;
}

bool vlk_live_can_redo(const vlk_live *live)
{
    return live && live->history.done < history_count(&live->history);
}

bool vlk_live_undo(vlk_live *live, vlk_log *log)
{
    if (!vlk_live_can_undo(live))
        return false;
    vlk__edit_history *history = &live->history;
    history->group_has_edit = false;
    do {
        if (!replay_record(live, history->done - 1, "undone", log))
            return false;
    } while (history_records(history)[--history->done].joins_earlier && vlk_live_can_undo(live));
    keep_within_limit(live);
    return true;
}

bool vlk_live_redo(vlk_live *live, vlk_log *log)
{
    if (!vlk_live_can_redo(live))
        return false;
    vlk__edit_history *history = &live->history;
    do {
        if (!replay_record(live, history->done, "redone", log))
            return false;
        history->done++;
    } while (vlk_live_can_redo(live) && history_records(history)[history->done].joins_earlier);
    keep_within_limit(live);
    return true;
}

void vlk_live_begin_group(vlk_live *live)
{
    if (live)
        live->history.open_groups++;
}

void vlk_live_end_group(vlk_live *live)
{
    if (live && live->history.open_groups > 0 && --live->history.open_groups == 0)
        live->history.group_has_edit = false;
}

/* ---- The edits ---- */

static bool edit_live(vlk_live *live, const char *path, vlk__edit_kind kind, const char *text,
                      size_t index, vlk_log *log)
{
    vlk__inspection at;
    if (vlk__begin_live(&at, live, log) && vlk__follow_path(&at, path)) {
        vlk__member_edit edit;
        vlk__prepare_edit(&at, kind, text, index, &edit);
        vlk__make_undoable_edit(live, &at, &edit);
    }
    return vlk__finish_inspection(&at);
}

bool vlk_live_set(vlk_live *live, const char *path, const char *text, vlk_log *log)
{
    return edit_live(live, path, VLK_EDIT_SET, text, 0, log);
}

bool vlk_live_insert(vlk_live *live, const char *path, const char *text, vlk_log *log)
{
    return edit_live(live, path, VLK_EDIT_INSERT, text, 0, log);
}

bool vlk_live_remove(vlk_live *live, const char *path, vlk_log *log)
{
    return edit_live(live, path, VLK_EDIT_REMOVE, NULL, 0, log);
}

bool vlk_live_move(vlk_live *live, const char *path, size_t index, vlk_log *log)
{
    return edit_live(live, path, VLK_EDIT_MOVE, NULL, index, log);
}

bool vlk_live_rename(vlk_live *live, const char *path, const char *key, vlk_log *log)
{
    return edit_live(live, path, VLK_EDIT_RENAME, key, 0, log);
}
