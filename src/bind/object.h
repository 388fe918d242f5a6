/* Making, freeing, copying and swapping objects. These need nothing but the table.
 *
 * A blank object is one that was just zeroed or, if its type is managed, constructed. */
#ifndef VLK_BIND_OBJECT_H
#define VLK_BIND_OBJECT_H

#include "bind/elements.h"

/* Uninitialised memory for one object, which vlk__delete_object frees; or NULL. */
void *vlk__allocate_object(const vlk_allocator *allocator, const vlk_table *table);
void vlk__make_blank(const vlk_table *table, void *memory);
/* NULL without memory. */
void *vlk__new_blank(const vlk_allocator *allocator, const vlk_table *table);

/* Frees what the object owns, and leaves it valid. */
void vlk__clear_object(const vlk_allocator *allocator, const vlk_table *table, void *object);
/* The same, and leaves uninitialised memory. */
void vlk__destroy_object(const vlk_allocator *allocator, const vlk_table *table, void *object);
/* Also frees the object itself, which may be NULL. `table` is its real one. */
void vlk__delete_object(const vlk_allocator *allocator, const vlk_table *table, void *object);
void vlk__delete_string(const vlk_allocator *allocator, char *string);
/* Whether they are numbers, which own nothing. */
bool vlk__has_plain_elements(const vlk_table *container);

/* As for vlk__pointee, `holder` is a POINTER or a MIXED. */
void vlk__clear_pointer(const vlk_allocator *allocator, const vlk_table *holder, void *place);
/* Gives a null pointer a blank object of the type `real`. NULL without memory. */
void *vlk__emplace_pointee(const vlk_allocator *allocator, const vlk_table *holder, void *place,
                           const vlk_table *real);
/* Replaces the case of a union with a blank one, and returns it; or NULL without memory. */
void *vlk__emplace_case(const vlk_allocator *allocator, const vlk_table *table, void *object,
                        const vlk_choice *choice);
/* For a STRING, REFERENCE or ASSET. The data is NULL for null. Returns false without memory. */
bool vlk__store_text(const vlk_allocator *allocator, const vlk_table *table, void *place,
                     vlk_text text);

void vlk__swap_bytes(void *a, void *b, size_t size);
void vlk__swap_objects(const vlk_table *table, void *a, void *b);
/* Swaps the members that are saved. */
void vlk__swap_saved(const vlk_table *table, void *a, void *b);

/* ---- object_copy.c ---- */

typedef struct vlk__copier {
    const vlk_allocator *allocator;
    size_t budget; /* bytes that it may still allocate */
    vlk_code code; /* VLK_ERROR_TOO_LARGE, VLK_ERROR_TOO_DEEP or VLK_ERROR_MEMORY, once failed */
    size_t levels; /* of nested structs that it may copy */
    size_t depth;
} vlk__copier;

/* Makes a valid object a deep copy of another. After a failure it is valid, with parts missing. */
void vlk__copy_object(vlk__copier *copying, const vlk_table *table, void *to, const void *from);

/* The same into uninitialised memory, for a type that is not managed. */
void vlk__copy_bytes_deeply(vlk__copier *copying, const vlk_table *table, void *to,
                            const void *from);

#endif
