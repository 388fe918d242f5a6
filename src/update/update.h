/* Updating one Value from another. */
#ifndef VLK_UPDATE_UPDATE_H
#define VLK_UPDATE_UPDATE_H

#include <valkor/valkor.h>

typedef struct vlk_update_options {
    /* Keys that identify elements, ahead of id, uuid, guid, iid, uid and name. It ends in NULL. */
    const char *const *id_keys;
    /* Pairs that `from` lacks stay, and so does the order of Pairs. New ones go at the end. */
    bool keep_missing;
    void *reserved[6];
} vlk_update_options;

/* Makes `to` equal to `from`, which may be in any document, with the fewest edits. All that stays
 * keeps its comments, its layout, its handles, and a spelling that means the same. A failure
 * changes nothing, except that lack of memory may leave the update half made; like any failed edit,
 * it stops the document from being saved. */
VLK_API bool vlk_update(vlk_value to, vlk_value from, const vlk_update_options *options,
                        vlk_error *error);

#endif
