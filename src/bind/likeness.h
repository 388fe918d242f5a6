/* How much two objects of one type have in common, to tell an edited item from another one. */
#ifndef VLK_BIND_LIKENESS_H
#define VLK_BIND_LIKENESS_H

#include "bind/context.h"

/* The same for equal objects, and seldom for others. */
uint64_t vlk__object_digest(const vlk_table *table, const void *object);

typedef struct vlk__likeness {
    size_t same, different; /* fields; a text that is the same counts twice */
    bool renamed;           /* its id differs or, without one, a text, which is then not counted */
    bool retyped;           /* of another derived type, case or prefab */
} vlk__likeness;

/* `old` is what the Value `written` loads as. */
vlk__likeness vlk__likeness_of(const vlk_binder *binder, const vlk__type_info *type,
                               const char *object, const char *old, vlk_value written);

#endif
