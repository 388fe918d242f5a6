/* What a document remembers of its layers: which supplied each Value and key, and which items each
 * one found or took away. Records are only added, and those of a layer count while it is in force,
 * so undoing a layer is one assignment. */
#ifndef VLK_PATCH_LAYER_RECORDS_H
#define VLK_PATCH_LAYER_RECORDS_H

#include "hash/map.h"
#include "tree/source.h"

typedef enum vlk__record_kind {
    VLK_RECORD_VALUE, /* the subject is the ref of an item, as for the next */
    VLK_RECORD_KEY,   /* also for an element that was added */
    /* The subject of these is a container and a selector together. */
    VLK_RECORD_FOUND, /* by a fingerprint, which the item may have lost since */
    VLK_RECORD_TAKEN  /* removed, renamed or moved to another container */
} vlk__record_kind;

typedef struct vlk__layer {
    struct vlk__layer *previous; /* in force or not */
    size_t number;
    bool is_in_force;
    size_t first_record;
    char name[];
} vlk__layer;

typedef struct vlk__layer_record {
    vlk__record_kind kind;
    uint64_t subject;
    uint64_t item;
    vlk_position position; /* in the patch */
    const vlk__layer *layer;
    size_t previous; /* of the same kind and subject, counted from 1 */
} vlk__layer_record;

typedef struct vlk__layers {
    vlk__layer_hooks hooks; /* first, since the document points here */
    uint64_t seed;          /* for the signatures of selectors */
    vlk__layer *last;
    vlk_buffer records;
    vlk__map latest; /* from a kind and a subject to a record, counted from 1 */
} vlk__layers;

/* NULL if the document has never had a layer. */
const vlk__layers *vlk__layers_of(const vlk_doc *doc);

/* Adds a layer that is not yet in force. Returns NULL when memory runs out. */
vlk__layer *vlk__open_layer(vlk_doc *doc, const char *name);
/* Takes back the last one, with its records. */
void vlk__discard_layer(vlk_doc *doc);

/* Adds a record to the last layer. Returns false when memory runs out. */
bool vlk__add_record(vlk_doc *doc, vlk__record_kind kind, uint64_t subject, uint64_t item,
                     vlk_position position);
/* The latest of a layer in force, or NULL. It is valid until the next is added. */
const vlk__layer_record *vlk__find_record(const vlk_doc *doc, vlk__record_kind kind,
                                          uint64_t subject);

#endif
