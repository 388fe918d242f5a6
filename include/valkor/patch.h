/* Patches, and documents that are made of a base and layers of patches. The conventions of valkor.h
 * hold here too. A patch is an ordinary document, whose format is in docs/patches.md. */
#ifndef VALKOR_PATCH_H
#define VALKOR_PATCH_H

#include "valkor.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The newest version of the format that this library reads. */
#define VLK_PATCH_VERSION 1

/* A patch nests this many levels deeper than the Values in it. Add it to `max_depth` to read or
 * write a patch for a document that is at its limit. */
#define VLK_PATCH_DEPTH 3

/* ---- Patches -------------------------------------------------------------------------------- */

typedef struct vlk_patch_options {
    /* Keys that identify elements, ahead of id, uuid, guid, iid, uid and name. It ends in NULL. */
    const char *const *id_keys;
    void *reserved[6];
} vlk_patch_options;

/* Returns a new document, with the allocator of `before`: the patch that makes `before` equal to
 * `after`. `steps`, which may be NULL, receives their count, and that is 0 just when vlk_equal
 * holds. Returns NULL only for an invalid handle or lack of memory. */
VLK_API vlk_doc *vlk_make_patch(vlk_value before, vlk_value after, const vlk_patch_options *options,
                                size_t *steps, vlk_error *error);

/* Applies a patch, whose paths start at `target`, whole or not at all. What it does not touch keeps
 * its text and its handles. The error has the position of the step in the patch. After a failure,
 * lack of memory included, the document is as it was and can still be saved. */
VLK_API bool vlk_apply_patch(vlk_value target, const vlk_doc *patch, vlk_error *error);

/* ---- Layers --------------------------------------------------------------------------------- */

/* Applies a patch to the whole document as its next layer, and remembers which Values it supplied.
 * Messages about those name the patch's file and line, and vlk_locate gives their position there.
 * The patch may be freed afterwards.
 *
 * Where two layers set one Value the later wins, and `overlaps` gets a warning. Unlike other logs,
 * a NULL one prints nothing. */
VLK_API bool vlk_add_layer(vlk_doc *doc, const vlk_doc *patch, vlk_log *overlaps, vlk_error *error);

/* Reads the file `base`, and adds each of the files `patches` as a layer, in order. The name in
 * `options` is that of the base. Returns NULL if any of that fails. */
VLK_API vlk_doc *vlk_read_layers(const char *base, const char *const *patches, size_t count,
                                 const vlk_options *options, vlk_log *overlaps, vlk_error *error);

/* Layers count from 1, and 0 stands for the base. */
VLK_API size_t vlk_layer_count(const vlk_doc *doc);
/* The last layer that set or added the Value. One that only changed what a container holds did not
 * set the container. */
VLK_API size_t vlk_layer_of(vlk_value value);
/* The file's name as messages give it, which lives as long as the document; "" if it has none, and
 * NULL if there is no such layer. */
VLK_API const char *vlk_layer_name(const vlk_doc *doc, size_t layer);

#ifdef __cplusplus
}
#endif

#endif
