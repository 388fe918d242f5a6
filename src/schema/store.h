/* Memory that is freed all at once, with a table that finds things in it by name. */
#ifndef VLK_SCHEMA_STORE_H
#define VLK_SCHEMA_STORE_H

#include <valkor/valkor.h>

/* A name means something only together with its scope, which is any address. */
typedef struct vlk__store_entry {
    const void *scope; /* NULL in a free slot */
    vlk_text name;
    union {
        void *pointer;
        uint64_t number;
    } is;
} vlk__store_entry;

typedef struct vlk__store {
    vlk_allocator allocator;
    struct vlk__store_block *blocks;
    size_t unused; /* bytes of the newest block */
    vlk__store_entry *entries;
    size_t capacity, count;
    uint64_t seed;
    bool out_of_memory; /* sticks */
} vlk__store;

/* Zeroed, and aligned to 8 bytes. NULL when memory runs out. */
void *vlk__store_take(vlk__store *store, size_t count, size_t size);
/* A copy with a NUL after it; the empty text when memory runs out. */
vlk_text vlk__store_copy(vlk__store *store, vlk_text text);

const vlk__store_entry *vlk__store_find(const vlk__store *store, const void *scope, vlk_text name);
/* Finds the entry, or adds one that is zero. The name is not copied, and the result is valid until
 * the next is added. NULL when memory runs out. */
vlk__store_entry *vlk__store_enter(vlk__store *store, const void *scope, vlk_text name);

void vlk__store_free(vlk__store *store);

#endif
