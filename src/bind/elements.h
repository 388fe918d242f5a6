/* The elements of an ARRAY, LIST, MAP or MIXED, whether it has the C layout or its own operations.
 * An element of a MAP is its whole entry, and that of a MIXED is its pointer. */
#ifndef VLK_BIND_ELEMENTS_H
#define VLK_BIND_ELEMENTS_H

#include "bind/table.h"

/* Whether the elements do not lie in a row, and are reached through the operation `next`. */
VLK_INLINE bool vlk__is_iterated(const vlk_table *table)
{
    return vlk__operations(table)->next != NULL;
}

VLK_INLINE bool vlk__has_keys(const vlk_table *table)
{
    return table->kind == VLK_TABLE_MAP || table->kind == VLK_TABLE_MIXED;
}

/* Stands for an element of an iterated container, wherever an element is read. */
typedef struct vlk__element_proxy {
    const char *key; /* NULL if it is in `text` */
    char *value;
    char text[VLK_ID_ROOM];
} vlk__element_proxy;

/* For an iterated container, only the count is set. */
vlk__vector vlk__elements_of(const vlk_table *table, const void *object);
size_t vlk__stride_of(const vlk_table *table);
/* The key of an entry in a MAP or MIXED; NULL if it has none. */
const char *vlk__entry_key(const vlk_table *table, const void *entry);
/* The item of any element. In a MIXED that is what it points to, and may be NULL. */
char *vlk__entry_value(const vlk_table *table, const void *entry);
/* The table of the keys of a MAP that is not iterated. */
const vlk_table *vlk__key_table(const vlk_table *map);

/* Visits the elements without allocating. */
typedef struct vlk__element_cursor {
    const vlk_table *table;
    const char *next; /* the next element, or else the iterated container */
    size_t left, stride;
    vlk_iterator iterator;
    vlk__element_proxy proxy;
} vlk__element_cursor;

void vlk__start_elements(vlk__element_cursor *cursor, const vlk_table *table, const void *object);
/* NULL after the last. A proxy lives until the next call. */
char *vlk__next_element(vlk__element_cursor *cursor);
/* Starts the cursor, and returns the element at `index`, or NULL. */
char *vlk__seek_element(vlk__element_cursor *cursor, const vlk_table *table, const void *object,
                        size_t index);

/* Frees the entry of an iterated map, if there is one. */
void vlk__erase_key(const vlk_allocator *allocator, const vlk_table *table, void *object,
                    const char *key);

/* ---- Changing a container that is not iterated ---- */

/* May move the elements. Returns false without memory. */
bool vlk__reserve_elements(const vlk_allocator *allocator, const vlk_table *table, void *object,
                           size_t capacity);
/* Adds blank elements within the capacity, and returns the first. */
char *vlk__append_elements(const vlk_table *table, void *object, size_t count);
/* Frees the elements from `count` on. */
void vlk__truncate_elements(const vlk_allocator *allocator, const vlk_table *table, void *object,
                            size_t count);
void vlk__swap_elements(const vlk_table *table, char *a, char *b);

/* Moves each element `i` to the index `places[i]`, and leaves `places` counting from 0. */
void vlk__permute_elements(const vlk_table *table, void *object, size_t *places);

#endif
