/* A bound object while the game runs: reloading its file, editing it with undo, spawning instances
 * into it, and the overrides of those instances. Paths, values and logs are as in bind.h. A call
 * that fails changes nothing, unless it says otherwise.
 *
 * The program may write any value in the object at any time. After it has itself added, removed or
 * moved objects, or changed ids or keys, also through bind.h, it calls vlk_live_link before
 * anything else here. */
#ifndef VALKOR_LIVE_H
#define VALKOR_LIVE_H

#include <valkor/bind.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Holds a copy of the object as its file gave it, its ids, its prefabs and the edits to undo. */
typedef struct vlk_live vlk_live;

typedef enum vlk_live_event_kind {
    VLK_LIVE_ADDED = 1,
    VLK_LIVE_CHANGED, /* in its own fields, and not in the objects that it holds */
    VLK_LIVE_MOVED,  /* its container holds it by value, and had to move it, with all its members */
    VLK_LIVE_REMOVED /* it is freed after the callback */
} vlk_live_event_kind;

/* About the root, or a struct that a pointer, list or map holds. */
typedef struct vlk_live_event {
    vlk_live_event_kind kind;
    const vlk_table *table; /* its real type */
    void *object;
    const char *path; /* lives until the callback returns */
    void *reserved[4];
} vlk_live_event;

#define VLK_LIVE_DEFAULT_UNDO_BYTES ((size_t)16 << 20)

typedef struct vlk_live_options {
    /* Called once a reload has succeeded, first for what it removed. It must not change containers,
     * or call anything here but vlk_live_find. */
    void (*on_reload)(void *context, const vlk_live_event *event);
    void *context;
    size_t max_undo_bytes; /* beyond it, the oldest edits are forgotten */
    void *reserved[6];
} vlk_live_options;

/* ---- The file ------------------------------------------------------------------------------- */

/* Loads as vlk_bind_load does; NULL on failure. The binder and the object must outlive the result,
 * and the object stays the program's to free. The document may be freed at once. */
VLK_API vlk_live *vlk_live_load(vlk_binder *binder, const vlk_table *table, void *object,
                                vlk_doc *doc, const vlk_live_options *options, vlk_log *log);
VLK_API void vlk_live_free(vlk_live *live);

/* Reads the prefabs again, and writes into the object what has changed in them and in the file. */
VLK_API bool vlk_live_reload(vlk_live *live, vlk_doc *doc, vlk_log *log);
/* Saves as vlk_bind_save does, and takes out the overrides that were reverted or applied. The next
 * reload looks for changes since this. */
VLK_API bool vlk_live_save(vlk_live *live, vlk_doc *doc, vlk_log *log);

/* Binds references afresh. One whose target is gone is left unbound. */
VLK_API bool vlk_live_link(vlk_live *live, vlk_log *log);
/* The object of this type that a reference at the root would lead to, or NULL. */
VLK_API void *vlk_live_find(vlk_live *live, const vlk_table *table, const char *id);

/* ---- Editing -------------------------------------------------------------------------------- */

/* The inspector's calls of the same names, which can be undone. */
VLK_API bool vlk_live_set(vlk_live *live, const char *path, const char *text, vlk_log *log);
VLK_API bool vlk_live_insert(vlk_live *live, const char *path, const char *text, vlk_log *log);
VLK_API bool vlk_live_remove(vlk_live *live, const char *path, vlk_log *log);
VLK_API bool vlk_live_move(vlk_live *live, const char *path, size_t index, vlk_log *log);
VLK_API bool vlk_live_rename(vlk_live *live, const char *path, const char *key, vlk_log *log);

/* The edits between these two are undone and redone as one. They may nest. */
VLK_API void vlk_live_begin_group(vlk_live *live);
VLK_API void vlk_live_end_group(vlk_live *live);

/* False without a message if there is nothing to undo or redo. An edit whose target has gone since
 * is an error, and is forgotten. In a group, the edits before a failure stay done. */
VLK_API bool vlk_live_undo(vlk_live *live, vlk_log *log);
VLK_API bool vlk_live_redo(vlk_live *live, vlk_log *log);
VLK_API bool vlk_live_can_undo(const vlk_live *live);
VLK_API bool vlk_live_can_redo(const vlk_live *live);

/* ---- Prefabs -------------------------------------------------------------------------------- */

/* Adds an instance to the end of the list or map at `path`, and returns its struct; or NULL. `key`
 * is NULL for a list. `prefab` starts from the folder of the object's file, and is read once.
 * `overrides` is the text of an object, or NULL. A spawn is not an edit, and is not undone. */
VLK_API void *vlk_live_spawn(vlk_live *live, const char *path, const char *key, const char *prefab,
                             const char *overrides, vlk_log *log);

/* Whether what is at the path, or was removed from there, differs from what a prefab gives it.
 * `prefab`, which may be NULL, receives the path of that prefab, or NULL outside any instance. */
VLK_API bool vlk_live_is_overridden(vlk_live *live, const char *path, const char **prefab,
                                    vlk_log *log);
/* Gives it the prefab's value, as an edit that can be undone. */
VLK_API bool vlk_live_revert(vlk_live *live, const char *path, vlk_log *log);
/* Saves its value into `prefab`, the document of that prefab. If that is NULL, the prefab's file is
 * read and replaced. The next reload brings the change to the other instances. As with any save, a
 * failure may leave part of it in the document. */
VLK_API bool vlk_live_apply(vlk_live *live, const char *path, vlk_doc *prefab, vlk_log *log);

#ifdef __cplusplus
}
#endif

#endif
