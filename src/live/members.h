/* Walking through the saved members of an object by its table alone. */
#ifndef VLK_LIVE_MEMBERS_H
#define VLK_LIVE_MEMBERS_H

#include "bind/view.h"

/* A step of a path, as a list from the last step back to the root. */
typedef struct vlk__member_path {
    const struct vlk__member_path *outer;
    const char *key; /* NULL for an index */
    size_t index;
} vlk__member_path;

typedef struct vlk__object_member {
    const vlk_table *table; /* the real type */
    char *address;
    const vlk__member_path *path; /* NULL for the root */
    bool is_held;                 /* by a pointer, list or map, and not as a part of a struct */
} vlk__object_member;

/* Calls `visit` for each field, element, case or pointee of `outer`, but not for theirs. */
void vlk__visit_members(const vlk__object_member *outer,
                        void (*visit)(void *data, const vlk__object_member *member), void *data);

/* Appends the path as the inspector reads it. Returns false without memory. */
bool vlk__spell_member_path(vlk_buffer *out, const vlk__member_path *path);
/* About how many bytes the saved members of an object own. */
size_t vlk__owned_size(const vlk_table *table, void *object);
/* NULL unless the object is a struct, and an instance. `object` may be NULL. */
vlk_prefab vlk__prefab_of(const vlk_table *table, const void *object);
/* The id of a struct, or of the one that a pointer holds, as vlk__spell_id gives it; or NULL. */
const char *vlk__id_of_item(const vlk_table *table, void *object, char digits[VLK_ID_ROOM]);

#endif
