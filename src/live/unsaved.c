/* The renames and reverts since the last save. Neither can be told from the object alone: a renamed
 * entry looks like a new one, and a reverted value like one that was set. */
#include "live/inheritance.h"
#include "live/live.h"

bool vlk__append_target_path(const vlk__inspection *at, vlk_buffer *out)
{
    size_t start = out->size;
    bool fits = true;
    for (size_t i = 0; fits && i < vlk__trail_size(at); i++) {
        const vlk__path_level *level = &vlk__trail_of(at)[i];
        if (level->index >= vlk_view_size(&level->container)) {
            out->size = start;
            return vlk__buffer_append(out, at->path, strlen(at->path) + 1);
        }
        char room[VLK_KEY_ROOM];
        vlk__member_path step = {NULL, vlk_view_key(&level->container, level->index, room),
                                 level->index};
        fits = (i == 0 || !step.key || vlk__buffer_append(out, ".", 1)) &&
               vlk__spell_member_path(out, &step);
    }
    return fits && vlk__buffer_append(out, "", 1);
}

static bool is_path_within(const char *path, const char *outer)
{
    size_t size = strlen(outer);
    return strncmp(path, outer, size) == 0 && (size == 0 || strchr(".[", path[size]));
}

bool vlk__is_reverted(const vlk_buffer *reverted, const char *path)
{
    for (size_t read = 0; read < reverted->size; read += strlen(reverted->data + read) + 1)
        if (is_path_within(path, reverted->data + read))
            return true;
    return false;
}

/* ---- Renames ---- */

static bool are_one_element(vlk_view a, vlk_view b)
{
    if (!a.address || !b.address || strcmp(a.table->name, b.table->name) != 0)
        return false;
    char a_room[VLK_ID_ROOM];
    char b_room[VLK_ID_ROOM];
    const char *a_id = vlk__id_of_item(a.table, a.address, a_room);
    const char *b_id = vlk__id_of_item(b.table, b.address, b_room);
    return a_id && b_id ? strcmp(a_id, b_id) == 0 : vlk_bind_equal(a.table, a.address, b.address);
}

/* Not if a list on the way has shifted since the last save, nor if a prefab supplies the entry,
 * whose Pair then holds only overrides. */
static bool has_own_pair_at_path(const vlk_live *live, const vlk__inspection *at)
{
    vlk__inheritance state = {0};
    vlk_view saved = {.table = live->table, .address = live->baseline};
    for (size_t i = 0; i < vlk__trail_size(at); i++) {
        const vlk__path_level *level = &vlk__trail_of(at)[i];
        char room[VLK_KEY_ROOM];
        const char *key = vlk_view_key(&level->container, level->index, room);
        vlk__step step = {key ? VLK_STEP_KEY : VLK_STEP_INDEX, vlk__text(key), level->index};
        vlk__inherit_step(&state, &level->container, step);
        saved = vlk__follow_view(saved);
        if (saved.address)
            saved = vlk__member_at(&saved, vlk__member_index(&saved, step));
        if (level->container.table->kind == VLK_TABLE_LIST &&
            !are_one_element(saved, vlk__member_at(&level->container, level->index)))
            return false;
    }
    return state.is_covered || !state.inherited.table;
}

/* Adds each reverted path within the entry at `path` again, as it will be under `key`. */
static bool rename_reverted(vlk_buffer *reverted, const vlk__inspection *at, const char *path,
                            const char *key)
{
    vlk__inspection container = *at;
    container.trail.size -= sizeof(vlk__path_level);
    bool fits = true;
    for (size_t read = 0, end = reverted->size; fits && read < end;) {
        size_t size = strlen(reverted->data + read) + 1;
        if (is_path_within(reverted->data + read, path)) {
            vlk_buffer earlier = {.size = reverted->size};
            fits = vlk__append_target_path(&container, reverted);
            if (fits && container.trail.size > 0)
                reverted->data[reverted->size - 1] = '.';
            else if (fits)
                reverted->size--;
            size_t skipped = strlen(path);
            fits = fits && vlk__spell_member_path(reverted, &(vlk__member_path){NULL, key, 0}) &&
                   vlk__buffer_reserve(reverted, size) &&
                   vlk__buffer_append(reverted, reverted->data + read + skipped, size - skipped);
            /* Or else renaming back and forth would double them each time. */
            earlier.data = reverted->data;
            if (fits && vlk__is_reverted(&earlier, reverted->data + earlier.size))
                reverted->size = earlier.size;
        }
        read += size;
    }
    return fits;
}

void vlk__remember_rename(vlk_live *live, vlk__inspection *at, const char *key)
{
    size_t start = live->renamed.size;
    if (!vlk__append_target_path(at, &live->renamed) ||
        !rename_reverted(&live->reverted, at, live->renamed.data + start, key) ||
        !vlk__buffer_append(&live->renamed, key, strlen(key) + 1))
        vlk__bind_out_of_memory(&at->context, VLK_NO_VALUE);
    else if (!has_own_pair_at_path(live, at))
        live->renamed.size = start;
}

void vlk__rename_pairs(const vlk_live *live, vlk_value root)
{
    for (size_t read = 0; read < live->renamed.size;) {
        const char *path = live->renamed.data + read;
        const char *key = path + strlen(path) + 1;
        vlk_value pair = vlk_find_path(root, path);
        if (vlk_valid(pair) && !vlk_valid(vlk_find(vlk_parent(pair), key)))
            vlk_rename(pair, key);
        read += strlen(path) + strlen(key) + 2;
    }
}
