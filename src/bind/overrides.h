/* What an instance writes, beyond plain overrides, to say how it differs from its prefab. Loading
 * and saving share these rules. */
#ifndef VLK_BIND_OVERRIDES_H
#define VLK_BIND_OVERRIDES_H

#include "bind/context.h"
#include "bind/directives.h"

#define VLK_STALE_HINT "if the prefab renamed or dropped it, do the same here"

/* A map or mixed list in an instance. Outside an instance it is zeroed. */
typedef struct vlk__map_overrides {
    vlk__map inherited;     /* the prefab's entries, by key */
    vlk_value order, nulls; /* the directives; invalid where absent */
    vlk__map null_keys;     /* those in `nulls` */
} vlk__map_overrides;

/* Fills a zeroed `overrides` from the prefab's entries and the instance's Pairs. Logs and returns
 * false on failure. Either way it must be freed. */
bool vlk__read_map_overrides(vlk__bind_context *context, const vlk__type_info *type,
                             vlk__vector inherited, vlk_value pairs, vlk__map_overrides *overrides);
void vlk__free_map_overrides(const vlk__bind_context *context, vlk__map_overrides *overrides);
/* Fills `null_keys` again, after `nulls` was edited. */
bool vlk__index_null_keys(vlk__bind_context *context, vlk__map_overrides *overrides);

/* The directive with this key, or an invalid handle. An entry of the prefab is never one. */
vlk_value vlk__find_directive(const vlk__map_overrides *overrides, vlk_value pairs,
                              const char *key);
bool vlk__is_directive(const vlk__map_overrides *overrides, vlk_value pair);
bool vlk__removes_entry(const vlk__map_overrides *overrides, vlk_value pair);

/* `object` was loaded from `from`, in an instance whose prefab has nothing in that place. Warns
 * unless `from` is clearly an addition, as it may be an override whose target is gone. */
void vlk__check_addition(vlk__bind_context *context, vlk__type_info *type, const void *object,
                         vlk_value from);
/* Marks `to`, which `object` was just saved into, as an addition, if its type has a way to. */
void vlk__mark_addition(vlk__bind_context *context, vlk__type_info *type, const void *object,
                        vlk_value to);

#endif
