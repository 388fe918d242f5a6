/* Which element of one version of a container is which of another. */
#ifndef VLK_LIVE_PAIR_ELEMENTS_H
#define VLK_LIVE_PAIR_ELEMENTS_H

#include "bind/context.h"

#define VLK_NO_PARTNER SIZE_MAX

typedef struct vlk__container_version {
    const void *object;
    vlk__vector elements; /* opened */
    bool is_live;         /* so that its values may have changed in any way, and say little */
} vlk__container_version;

/* Sets `partners[i]` to the element of `old` that element `i` of `now` is, or to VLK_NO_PARTNER.
 * They go by key, by id, or else by contents and place. Logs a failure. */
void vlk__pair_elements(vlk__bind_context *context, vlk__type_info *type,
                        const vlk__container_version *old, const vlk__container_version *now,
                        size_t *partners);
/* The key or id of an element, or NULL. */
const char *vlk__element_name(const vlk__type_info *type, vlk__vector elements, size_t index,
                              char digits[VLK_ID_ROOM]);

#endif
