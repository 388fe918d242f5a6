/* The format of a patch: the keys of its steps, and reading them with every mistake explained. */
#ifndef VLK_PATCH_FORMAT_H
#define VLK_PATCH_FORMAT_H

#include "patch/patch_path.h"

/* The actions come first. A step has one of them, whose Value is its path. */
typedef enum vlk__patch_key {
    VLK_PATCH_SET,
    VLK_PATCH_ADD,
    VLK_PATCH_REMOVE,
    VLK_PATCH_RENAME,
    VLK_PATCH_MOVE,
    VLK_PATCH_FIND,

    VLK_PATCH_TO,
    VLK_PATCH_VALUE,
    VLK_PATCH_AS,
    VLK_PATCH_INTO,
    VLK_PATCH_BEFORE,
    VLK_PATCH_AFTER,
    VLK_PATCH_IN,
    VLK_PATCH_WAS,
    VLK_PATCH_ALL,
    VLK_PATCH_DUPLICATE,
    VLK_PATCH_STYLE,
    VLK_PATCH_KEY_COUNT
} vlk__patch_key;

const char *vlk__patch_key_name(vlk__patch_key key);

typedef struct vlk__patch_step {
    vlk__patch_key action;
    vlk_value at[VLK_PATCH_KEY_COUNT]; /* in the patch; a ref of 0 for a key that the step lacks */
    vlk_value path;
    vlk_value anchor; /* :Before: or :After: */
    bool selects_all, allows_duplicate;
} vlk__patch_step;

/* Checks the version and the outer object, and gives the list of steps. */
bool vlk__read_patch_steps(const vlk_doc *patch, vlk_value *steps, vlk_error *error);
bool vlk__read_patch_step(vlk_value object, vlk__patch_step *step, vlk_error *error);

/* Fills `error` with a complaint that has the position of `in_patch` and, if that is valid, the
 * path of `subject`. `hint` may be NULL. Returns false. */
bool vlk__fail_in_patch(vlk_error *error, vlk_code code, vlk_value in_patch, vlk_value subject,
                        const char *hint, const char *format, ...) VLK_PRINTF(6, 7);

#endif
