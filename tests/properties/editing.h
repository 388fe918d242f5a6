/* A document and its model, edited side by side. */
#ifndef VLK_PROPERTIES_EDITING_H
#define VLK_PROPERTIES_EDITING_H

#include "properties/model.h"

enum {
    MOST_NODES = 256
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

#endif
