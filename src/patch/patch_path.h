/* The paths of a patch. They are selecting paths with three more selectors:
 *
 *     [3#5e1f09c2ab]     the one item with this fingerprint, which had index 3
 *     [3/64#5e1f09c2ab]  the item at index 3, if there are 64 and it has this fingerprint
 *     [+]                a new element */
#ifndef VLK_PATCH_PATCH_PATH_H
#define VLK_PATCH_PATCH_PATH_H

#include "select/selector.h"

typedef struct vlk__patch_selector {
    vlk__selector plain; /* for the three above, a step with an index */
    bool is_new_element;
    bool has_fingerprint;
    uint64_t fingerprint;
    size_t count; /* of the container's items, or 0 if that is not given */
} vlk__patch_selector;

vlk__patch_selector vlk__next_patch_selector(vlk__path_reader *reader);

/* These return false when memory runs out. `count` may be 0. */
bool vlk__append_fingerprint_selector(vlk_buffer *out, size_t index, size_t count,
                                      uint64_t fingerprint);
/* Gives the key of a step, or the value of a filter, without its escapes. It may be in `room`. */
bool vlk__selector_word(const vlk__selector *selector, vlk_buffer *room, vlk_text *word);

static inline bool vlk__is_key_selector(const vlk__selector *selector)
{
    return selector->kind == VLK_SELECTOR_STEP && selector->step.kind != VLK_STEP_INDEX;
}

#endif
