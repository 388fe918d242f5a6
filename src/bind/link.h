/* Binding references to ids, and children to their parents. */
#ifndef VLK_BIND_LINK_H
#define VLK_BIND_LINK_H

#include "bind/context.h"
#include "bind/view.h"

typedef enum vlk__link_mode {
    VLK_LINK_BIND,        /* writes the pointers, but only if the call has no error */
    VLK_LINK_BIND_COPY,   /* the same, and a reference that leads outside keeps its target */
    VLK_LINK_CHECK,       /* writes nothing */
    VLK_LINK_CHECK_PREFAB /* the same, and a reference that starts with a slash is left for later */
} vlk__link_mode;

/* `source` is the Value that the object was loaded from, if any. It gives errors their position. */
void vlk__link(vlk__bind_context *context, vlk__type_info *type, void *object, vlk_value source,
               vlk__link_mode mode);

/* Until `context->hidden` is freed, linking skips a container's elements from `count` on, or the
 * entry of an iterated map that has this value. */
void vlk__hide_elements(vlk__bind_context *context, const void *container, size_t count);
void vlk__hide_entry(vlk__bind_context *context, const void *value);

/* The part of a reference's text that names a certain object. */
typedef struct vlk__mention {
    const vlk_table *table;
    void *reference;
    size_t start, size;
} vlk__mention;

/* Lists the references that lead to or through `sought` by its id `name`. */
void vlk__find_mentions(vlk__bind_context *context, vlk__type_info *type, void *object,
                        const void *sought, const char *name, vlk_buffer *mentions);

/* The ids of an object as it was last linked, kept so that an addition can be linked alone. It
 * points into the object. A zeroed one is empty. */
typedef struct vlk__id_index {
    vlk__map by_name;
    vlk__map added; /* since then; apart, so that it stays small enough for the processor's cache */
    vlk_buffer blocks; /* the vlk_buffers that those two point into */
    vlk__map keys;     /* of the maps that were added to, by their address; linking empties it */
    const void *root_scope;
    size_t unbound; /* references without a target; linking fails only if there would be more */
} vlk__id_index;

void vlk__free_id_index(const vlk_allocator *allocator, vlk__id_index *index);
/* The object that a reference at the root would lead to, or NULL. */
void *vlk__find_by_id(vlk__bind_context *context, const char *name, const vlk_table *wanted);
/* Links the new `element` of the last of the containers in `trail` against `context->ids`, and adds
 * its own. Nothing else may have moved. */
void vlk__link_addition(vlk__bind_context *context, const vlk__path_level *trail, size_t levels,
                        const char *element, vlk_value source);

#endif
