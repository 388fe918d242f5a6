/* What a vlk_live holds, and what its calls share. */
#ifndef VLK_LIVE_LIVE_H
#define VLK_LIVE_LIVE_H

#include "bind/inspect.h"
#include "bind/link.h"

#include <valkor/live.h>

typedef struct vlk__edit_history {
    vlk_buffer records; /* the oldest first */
    size_t first, done; /* those from `first` to `done` can be undone, and the rest redone */
    size_t bytes;
    size_t open_groups;
    bool group_has_edit;
} vlk__edit_history;

/* It keeps no vlk__type_info, as unregistering a type frees them all. */
struct vlk_live {
    vlk_binder *binder;
    const vlk_table *table;
    void *object;
    void *baseline; /* the object as it was last loaded or saved */
    char *file;
    vlk_live_options options;
    vlk__id_index ids;
    vlk__map prefabs; /* the cache, unless the binder has one */
    vlk__edit_history history;
    vlk_buffer reverted; /* paths, each with its NUL, whose overrides a save takes out */
    vlk_buffer renamed;  /* the path of an entry and then its new key, each with its NUL */
};

/* Starts an inspection that uses the ids and prefabs of `live`, which may be NULL. It must be
 * finished, whatever this returns. */
bool vlk__begin_live(vlk__inspection *at, vlk_live *live, vlk_log *log);
/* Loads a new object from a file, and checks it. After a failure it may be NULL or have mistakes.
 */
void *vlk__load_baseline(vlk__inspection *at, vlk_doc *doc);
/* Links the object, and leaves a reference unbound if its target is gone. */
void vlk__link_leniently(vlk__inspection *at);

/* history.c: makes a prepared edit, and keeps it for undoing. Takes what `edit` holds. */
void vlk__make_undoable_edit(vlk_live *live, vlk__inspection *at, vlk__member_edit *edit);
void vlk__free_edit_history(vlk_live *live);

/* unsaved.c: appends the path of the target and a NUL, spelled as by vlk__spell_member_path if the
 * target is there. Returns false without memory. */
bool vlk__append_target_path(const vlk__inspection *at, vlk_buffer *out);
/* Whether the path is one of `reverted`, or leads into one. */
bool vlk__is_reverted(const vlk_buffer *reverted, const char *path);
/* Call it before the target, an entry of a map, gets that key. After any failure of the edit,
 * `renamed` and `reverted` must get their sizes back. */
void vlk__remember_rename(vlk_live *live, vlk__inspection *at, const char *key);
/* Renames the Pairs of those entries, so that a save keeps their comments and unknown fields. */
void vlk__rename_pairs(const vlk_live *live, vlk_value root);

/* overrides.c: removes the Pairs of what was reverted from a document that was just saved. Returns
 * whether there were any. */
bool vlk__remove_reverted(vlk_live *live, vlk__bind_context *context, vlk_value root);

#endif
