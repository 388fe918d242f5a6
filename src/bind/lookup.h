/* A hash table from a name within a scope to a pointer. It does not own the names. */
#ifndef VLK_BIND_LOOKUP_H
#define VLK_BIND_LOOKUP_H

#include <valkor/valkor.h>

typedef struct vlk__lookup_entry {
    const void *scope;
    vlk_text name; /* data is NULL in a free entry */
    void *value;
} vlk__lookup_entry;

/* Start from a zeroed one. */
typedef struct vlk__lookup {
    vlk__lookup_entry *entries;
    size_t count, capacity;
    uint64_t seed;
} vlk__lookup;

/* NULL where there is none. */
void *vlk__lookup_get(const vlk__lookup *lookup, const void *scope, vlk_text name);
/* The place of the value, which holds NULL if the name is new. Returns NULL without memory. */
void **vlk__lookup_put(vlk__lookup *lookup, const vlk_allocator *allocator, const void *scope,
                       vlk_text name);
/* Sets the value back to NULL. The name must stay readable. */
void vlk__lookup_forget(vlk__lookup *lookup, const void *scope, vlk_text name);
void vlk__lookup_free(vlk__lookup *lookup, const vlk_allocator *allocator);

#endif
