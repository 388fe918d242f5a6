/* The types that a file may name. */
#ifndef VLK_BIND_REGISTRY_H
#define VLK_BIND_REGISTRY_H

#include "bind/context.h"

/* Registering the same type again does nothing; another type of that name is an error. Only a
 * `listed` type is given by vlk_bind_type_at. Logs and returns false on failure. */
bool vlk__register_table(vlk__bind_context *context, const vlk_table *table, bool listed);

/* The registered struct that stands in for the unknown kinds of `base`, or NULL. */
const vlk_table *vlk__stand_in_for(const vlk_binder *binder, const vlk_table *base);

#endif
