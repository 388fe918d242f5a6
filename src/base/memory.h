/* Allocation through a vlk_allocator, and growing a vlk_buffer. */
#ifndef VLK_BASE_MEMORY_H
#define VLK_BASE_MEMORY_H

#include <valkor/valkor.h>

/* Sizes are never 0. On failure the result is NULL, and the old block stays as it was. */
void *vlk__allocate(const vlk_allocator *allocator, size_t size);
void *vlk__reallocate(const vlk_allocator *allocator, void *block, size_t old_size,
                      size_t new_size);
/* `block` may be NULL. */
void vlk__release(const vlk_allocator *allocator, void *block, size_t size);

/* Makes room for `more` bytes and a NUL after `size`, growing geometrically. A vlk_buffer also
 * serves as a growable array of any type. */
bool vlk__buffer_reserve(vlk_buffer *buffer, size_t more);
bool vlk__buffer_append(vlk_buffer *buffer, const void *data, size_t size);

#endif
