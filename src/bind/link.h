/* Binding references to ids, and children to their parents. */
#ifndef VLK_BIND_LINK_H
#define VLK_BIND_LINK_H

#include "bind/context.h"

typedef enum vlk__link_mode {
    VLK_LINK_BIND,        /* writes the pointers, but only if the call has no error */
    VLK_LINK_BIND_COPY,   /* the same, and a reference that leads outside keeps its target */
    VLK_LINK_CHECK,       /* writes nothing */
    VLK_LINK_CHECK_PREFAB /* the same, and a reference that starts with a slash is left for later */
} vlk__link_mode;

/* `source` is the Value that the object was loaded from, if any. It gives errors their position. */
void vlk__link(vlk__bind_context *context, vlk__type_info *type, void *object, vlk_value source,
               vlk__link_mode mode);

#endif
