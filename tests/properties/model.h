/* A tree made the plainest way, to hold the library against. */
#ifndef VLK_PROPERTIES_MODEL_H
#define VLK_PROPERTIES_MODEL_H

#include "properties/oracles.h"

enum {
    COMMENT_PLACES = VLK_COMMENT_OPENER + 1
};

typedef struct node {
    vlk_form form;
    char quote; /* NUL for a bare TrueValue */
    vlk_text text;
    vlk_text key;                      /* its data is NULL unless this is a Pair */
    vlk_text comments[COMMENT_PLACES]; /* what each says, followed by an LF */
    /* A heading was read above it, or among its children. Edits detach headings, which the model
     * does not follow: it asks only that the other comments are there. */
    bool had_heading, held_heading;
    size_t heading_size; /* at the start of the comments above */
    struct node *parent, *first, *next;
    vlk_position position;
    bool removed, is_listed;
    vlk_value handle; /* the first one that was seen */
} node;

/* Owns every node and text that was ever made for it. */
typedef struct model {
    node *root;
    vlk_style style;
    struct block *blocks;
    /* For text that is not valid: the offsets between which the first error must point. */
    size_t fault_from, fault_to;
} model;

/* ---- model.c ---- */

void *model_allocate(model *m, size_t size);
void model_free(model *m);
vlk_text model_join(model *m, vlk_text a, vlk_text b);

size_t node_count(const node *container);
size_t node_depth(const node *top);
/* These return NULL where there is nothing. */
node *node_at(const node *container, size_t index);
node *node_find(const node *pairs, vlk_text key);
void node_attach(node *container, size_t index, node *child);
void node_detach(node *child);
node *node_clone(model *m, const node *from);
/* The comments above an item, without its heading. */
vlk_text node_own_comments(const node *item);
/* Whether a heading was read anywhere in this tree. */
bool node_held_heading(const node *top);

bool style_holds_key(vlk_style style, vlk_text key);
/* Converts a tree, and returns whether the style can hold it. The key of `top` does not count. */
bool node_convert(model *m, node *top, vlk_style style);

/* The document holds this tree, and every handle that was seen before still leads to its Value. */
void require_held(node *expected, vlk_value value);
/* `read` is what writing `expected` and reading it again must give. */
void require_reread(model *m, const node *expected, const node *read);

/* ---- model_read.c ---- */

/* Reads the public token stream by the grammar, and returns whether the text is valid. */
bool model_read(model *m, vlk_text text);

#endif
