/* Which fields a file must have. Schema export asks this too. */
#ifndef VLK_BIND_REQUIRED_H
#define VLK_BIND_REQUIRED_H

#include <valkor/bind.h>

/* A field is required if it is marked so, or if it has no default and leaving it out would give a
 * number outside its range or a struct without a required field. That number is zero, or what a
 * constructor leaves. `owner` is the struct, or one derived from it, and must have been checked. */
bool vlk__field_is_required(const vlk_binder *binder, const vlk_table *owner,
                            const vlk_field *field);

#endif
