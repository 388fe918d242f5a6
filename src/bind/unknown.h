/* Objects of types that are not registered, which a struct with a vlk_unknown field stands in for.
 */
#ifndef VLK_BIND_UNKNOWN_H
#define VLK_BIND_UNKNOWN_H

#include "bind/context.h"

extern const vlk_codec vlk__unknown_codec;

/* `type` is the struct that stands in. */
void vlk__load_unknown(vlk__bind_context *context, const vlk__type_info *type, char *object,
                       vlk_value from);
void vlk__save_unknown(vlk__bind_context *context, const vlk__type_info *type, const char *object,
                       vlk_value to);

#endif
