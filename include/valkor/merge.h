/* Comparing and merging documents by structure. The conventions of valkor.h hold here too. */
#ifndef VALKOR_MERGE_H
#define VALKOR_MERGE_H

#include "valkor.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Differences ---------------------------------------------------------------------------- */

typedef enum vlk_change_kind {
    VLK_CHANGE_ADDED,   /* `before` is invalid */
    VLK_CHANGE_REMOVED, /* `after` is invalid */
    VLK_CHANGE_REPLACED,
    VLK_CHANGE_MOVED, /* within its container; what else happened to it follows */
    VLK_CHANGE_COMMENT
} vlk_change_kind;

/* It lives for the length of the callback. The library owns this struct, and may add fields. */
typedef struct vlk_change {
    vlk_change_kind kind;
    vlk_value before, after;
} vlk_change;

typedef struct vlk_diff_options {
    void (*callback)(void *context, const vlk_change *change); /* must not edit either document */
    void *context;
    const char *id_key;         /* identifies array elements, ahead of the usual keys */
    bool exact;                 /* quoting, comments and `{}` against `[]` count too */
    const char *const *id_keys; /* more of them, after `id_key`; it ends in NULL */
    void *reserved[3];
} vlk_diff_options;

/* Reports the changes from one Value to another, in reading order, and counts them in `count`,
 * which may be NULL. Without `exact` there are none just when vlk_equal holds. Returns false only
 * for an invalid handle or lack of memory, which comes from the allocator of `before`. */
VLK_API bool vlk_diff(vlk_value before, vlk_value after, const vlk_diff_options *options,
                      size_t *count, vlk_error *error);

/* ---- Three-way merge ------------------------------------------------------------------------ */

typedef enum vlk_conflict_style {
    VLK_CONFLICTS_MARK,
    VLK_CONFLICTS_DIFF3,     /* the base is shown too */
    VLK_CONFLICTS_TAKE_OURS, /* each is settled for one side, and the merge counts as clean */
    VLK_CONFLICTS_TAKE_THEIRS
} vlk_conflict_style;

typedef struct vlk_merge_options {
    vlk_options read;           /* its name is that of the merged file */
    const char *id_key;         /* as for vlk_diff */
    unsigned marker_size;       /* 7 by default */
    const char *const *id_keys; /* as for vlk_diff */
    vlk_conflict_style conflicts;
    /* If both sides are formatted this way, or packed, so is a clean result. NULL means the default
     * layout. */
    const vlk_write_options *layout;
    void *reserved[3];
} vlk_merge_options;

/* Fills `out` with the text of `ours`, plus the changes from `base` to `theirs`. `base` is empty
 * for a file that both sides added. Each conflict is logged, and marked in `out` as git marks it;
 * the call then fails with VLK_ERROR_CONFLICT. After any other failure `out` is empty. */
VLK_API bool vlk_merge(vlk_text base, vlk_text ours, vlk_text theirs, vlk_buffer *out,
                       const vlk_merge_options *options, vlk_log *log, vlk_error *error);

#ifdef __cplusplus
}
#endif

#endif
