/* Freeing, copying and swapping objects. These need nothing but the table. */
#ifndef VLK_BIND_OBJECT_H
#define VLK_BIND_OBJECT_H

#include "bind/table.h"

/* Frees what the object owns, and leaves it valid. */
void vlk__clear_object(const vlk_allocator *allocator, const vlk_table *table, void *object);
/* The same for one element of an ARRAY, LIST, MAP or MIXED. */
void vlk__clear_element(const vlk_allocator *allocator, const vlk_table *container, void *element);
/* Also frees the object itself, which may be NULL. `table` is its real one. */
void vlk__delete_object(const vlk_allocator *allocator, const vlk_table *table, void *object);
void vlk__delete_string(const vlk_allocator *allocator, char *string);
/* `source` may be NULL. */
void vlk__release_prefab(const vlk_allocator *allocator, vlk_prefab source);

typedef struct vlk__copier {
    const vlk_allocator *allocator;
    size_t budget; /* bytes that it may still allocate */
    vlk_code code; /* VLK_ERROR_TOO_LARGE, VLK_ERROR_TOO_DEEP or VLK_ERROR_MEMORY, once failed */
    size_t levels; /* of nested structs that it may copy */
    size_t depth;
} vlk__copier;

/* Fills uninitialised memory with a deep copy. After a failure it is valid, with parts missing. */
void vlk__copy_object(vlk__copier *copying, const vlk_table *table, void *to, const void *from);

void vlk__swap_bytes(void *a, void *b, size_t size);
/* Swaps the members that are saved. */
void vlk__swap_saved(const vlk_table *table, void *a, void *b);

#endif
