/* The members of a vlk_view without following pointers, as setting a pointer needs. */
#ifndef VLK_BIND_VIEW_H
#define VLK_BIND_VIEW_H

#include "bind/elements.h"
#include "tree/path.h"

/* One step of a path. */
typedef struct vlk__path_level {
    vlk_view container;
    size_t index;
} vlk__path_level;

/* Follows a pointer or a property to what it holds. */
vlk_view vlk__follow_view(vlk_view view);
vlk_view vlk__member_at(const vlk_view *view, size_t index);
/* The index of the member that the step names; vlk_view_size if there is none. */
size_t vlk__member_index(const vlk_view *view, vlk__step step);

/* The vlk_prefab field of a struct or of its bases, and the one that is its id; or NULL. */
const vlk_field *vlk__prefab_field(const vlk_table *table);
const vlk_field *vlk__id_field(const vlk_table *table);

#endif
