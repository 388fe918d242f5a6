/* A document and its model, edited side by side. */
#ifndef VLK_PROPERTIES_EDITING_H
#define VLK_PROPERTIES_EDITING_H

#include "properties/model.h"

enum {
    MOST_NODES = 256,
    MOST_EDITS = 48,
    MOST_TRANSACTIONS = 4
};

typedef struct editing {
    choices from;
    test_heap *heap;
    vlk_doc *doc;
    model model;
    model other;             /* of another document, to copy from */
    node *nodes[MOST_NODES]; /* those that can be picked, removed ones too */
    size_t node_count;
    size_t wasted_items;
    size_t failures_seen; /* of the heap */
    bool is_binary;       /* the document was read from a .vlkb file */
    bool has_history;     /* transactions, undo and redo are among the edits */
    bool changed;         /* whether the text may differ from the last save */
    bool only_respelled;  /* and then, whether that must be within one TrueValue */
    bool was_reshaped;    /* by any edit so far */
    vlk_eol eol;          /* of every line that was read, if they agree */
    vlk_buffer saved, history;
} editing;

/* Makes one edit to `target`, which may have been removed, in both the document and the model. */
void make_edit(editing *e, node *target);

node *pick_node(editing *e);
/* Adds to the history that a failure prints. */
void record(editing *e, const char *format, ...) VLK_PRINTF(2, 3);

/* ---- history_steps.c ---- */

/* How things stood when each open transaction began, and will after each undo and redo. */
typedef struct snapshot snapshot;
typedef struct snapshots {
    snapshot *open[MOST_TRANSACTIONS], *undo[MOST_EDITS], *redo[MOST_EDITS]; /* the nearest last */
    size_t open_count, undo_count, redo_count;
    size_t limit;
} snapshots;

/* Begins, commits, undoes and so on, or returns false to leave this turn to an edit. */
bool make_history_step(editing *e, snapshots *kept);
/* Checks what that edit did to the history. */
void follow_edit(editing *e, snapshots *kept, bool changed_text);
/* Rolls back or undoes once, and returns false if nothing was left. */
bool unwind_history(editing *e, snapshots *kept);

#endif
