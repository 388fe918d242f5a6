/* Allocation through a vlk_allocator, and growing a vlk_buffer. */
#ifndef VLK_BASE_MEMORY_H
#define VLK_BASE_MEMORY_H

#include "base/compiler.h"

#include <string.h>
#include <valkor/valkor.h>

/* Sizes are never 0. On failure the result is NULL, and the old block stays as it was. */
void *vlk__allocate(const vlk_allocator *allocator, size_t size);
void *vlk__reallocate(const vlk_allocator *allocator, void *block, size_t old_size,
                      size_t new_size);
/* `block` may be NULL. */
void vlk__release(const vlk_allocator *allocator, void *block, size_t size);

/* Zeroes a constant size of a few hundred bytes. GCC compiles one memset of that size to `rep
 * stos`, whose start-up alone takes longer than these plain stores. */
VLK_INLINE void vlk__zero_few(void *start, size_t size)
{
    for (size_t at = 0; at + 64 <= size; at += 64)
        memset((char *)start + at, 0, 64);
    memset((char *)start + size - size % 64, 0, size % 64);
}

/* Makes room for `more` bytes and a NUL after `size`, growing geometrically. A vlk_buffer also
 * serves as a growable array of any type. */
bool vlk__buffer_reserve(vlk_buffer *buffer, size_t more);
bool vlk__buffer_append(vlk_buffer *buffer, const void *data, size_t size);

#endif
