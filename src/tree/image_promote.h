/* Editing a document that was read from a .vlkb file.
 *
 * The file's image never changes. An edit promotes the Values on its path to items, which go on
 * sharing their keys and contents with the image until those are replaced.
 *
 * One container can have millions of children, so its item starts out *sparse*: it keeps the
 * image's list of children, of which only those that were edited are items. It is opened, as a
 * parsed container is, when that list has to change or when many of its children are items. */
#ifndef VLK_TREE_IMAGE_PROMOTE_H
#define VLK_TREE_IMAGE_PROMOTE_H

#include "tree/item.h"

/* What doc->image.promoted holds for a Value's ref. Such items are never reused ones, so the
 * generation of each is 1 for as long as it stands for the Value. */
typedef struct vlk__promotion {
    uint32_t item;
    uint32_t first_child; /* once it was opened: the items of its children are numbered from here */
} vlk__promotion;

enum {
    /* The bytes of the image that one bit of doc->image.edited stands for. */
    VLK_EDITED_GRAIN = 16
};

/* ---- image_resolve.c: finding the items, in a document whose root is promoted ---- */

/* Zeros if the Value has no entry, as the children of an opened container need not. */
vlk__promotion vlk__find_promotion(const vlk_doc *doc, uint64_t ref);

/* The last Value on the way from the root to `ref` that was ever promoted. */
typedef struct vlk__promoted_value {
    uint64_t in_image;
    uint64_t item; /* 0 if that has been removed */
} vlk__promoted_value;
vlk__promoted_value vlk__nearest_promoted(const vlk_doc *doc, uint64_t ref);

/* As vlk__resolve. */
uint64_t vlk__resolve_image(const vlk_doc *doc, uint64_t ref);
/* The same, and quicker, for a child of a sparse item. */
uint64_t vlk__resolve_sparse_child(const vlk_doc *doc, uint64_t child);

/* ---- image_promote.c. None of these changes what the document means. ---- */

/* The item for a current ref into the image, or 0 when memory runs out. */
uint32_t vlk__promote_image(vlk_doc *doc, uint64_t ref);
/* Makes items of all the children of a sparse item. */
bool vlk__open_sparse(vlk_doc *doc, uint32_t id);

/* For a sparse item that is being emptied: gives each child that is an item once, and then 0. */
uint32_t vlk__take_sparse_child(const vlk_doc *doc, vlk__item *sparse);
/* Records that all that lies within this Value may be gone. */
void vlk__mark_image_contents(vlk_doc *doc, uint64_t ref);

#endif
