/* Finding a member of an object by its path, and the inspector's edits of it. */
#ifndef VLK_BIND_INSPECT_H
#define VLK_BIND_INSPECT_H

#include "bind/journal.h"
#include "bind/view.h"

typedef struct vlk__inspection {
    vlk__bind_context context;
    vlk__type_info *root_type;
    void *root;
    const char *path;
    const char *file; /* whose folder the paths of new prefabs start from; may be NULL */

    vlk_buffer trail;   /* a vlk__path_level for each step */
    vlk_view container; /* no table if the path is empty */
    vlk_view target;    /* not followed; no table if only the last step leads nowhere */
    vlk__step step;     /* the last */
    size_t index;       /* of the target in the container */
    const vlk_note *range;
} vlk__inspection;

/* Starts at the object itself. It must be finished, whatever this returns. */
bool vlk__begin_inspection(vlk__inspection *at, vlk_binder *binder, const vlk_table *table,
                           const void *object, vlk_log *log);
bool vlk__finish_inspection(vlk__inspection *at);
/* These log and return false on failure. The last step of a path may lead nowhere. */
bool vlk__follow_path(vlk__inspection *at, const char *path);
bool vlk__enter_member(vlk__inspection *at, size_t index);
bool vlk__expect_target(vlk__inspection *at);
/* The id field of the struct that the target is or points to; no address if there is none. */
vlk_view vlk__id_of_target(const vlk__inspection *at);
/* Takes back the last step, of which there must be one. */
void vlk__leave_member(vlk__inspection *at);

VLK_INLINE size_t vlk__trail_size(const vlk__inspection *at)
{
    return at->trail.size / sizeof(vlk__path_level);
}

VLK_INLINE vlk__path_level *vlk__trail_of(const vlk__inspection *at)
{
    return (void *)at->trail.data;
}

/* ---- Edits ---- */

typedef enum vlk__edit_kind {
    VLK_EDIT_SET,
    VLK_EDIT_INSERT,
    VLK_EDIT_REMOVE,
    VLK_EDIT_MOVE,
    VLK_EDIT_RENAME
} vlk__edit_kind;

/* An edit of the target of an inspection. Making it turns it into the edit that takes it back. */
typedef struct vlk__member_edit {
    vlk__edit_kind kind;
    const vlk_table *table; /* of what is set, or else of the container */
    /* The value to set; or what goes in or out: the value of an iterated map, or else a container
     * with that one element. */
    const vlk_table *held_table;
    void *held;
    char *key;    /* to insert into an iterated map, or to rename to */
    size_t index; /* to move to */
} vlk__member_edit;

/* edit_prepare.c: checks what the program asks for, and fills a zeroed `edit`. `text` is the value
 * or the key. May move the inspection to what really changes. Logs and returns false on failure. */
bool vlk__prepare_edit(vlk__inspection *at, vlk__edit_kind kind, const char *text, size_t index,
                       vlk__member_edit *edit);
/* The same for setting or inserting a copy of `value`, which is of the target's type. */
bool vlk__prepare_copy(vlk__inspection *at, const void *value, vlk__member_edit *edit);
void vlk__free_edit(const vlk_allocator *allocator, vlk__member_edit *edit);

/* edit_apply.c: the first makes the change, and moves the inspection along with the target. The
 * second links, and keeps the change unless the call has an error. */
void vlk__start_edit(vlk__inspection *at, vlk__member_edit *edit, vlk__object_journal *journal);
bool vlk__finish_edit(vlk__inspection *at, vlk__member_edit *edit, vlk__object_journal *journal);

/* What is set, or else the container. */
vlk_view vlk__edited_view(const vlk__inspection *at, const vlk__member_edit *edit);

#endif
