/* Allocation through the caller's allocator or malloc, and growing buffers. */
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void *vlk__allocate(const vlk_allocator *allocator, size_t size)
{
    return allocator->resize ? allocator->resize(allocator->context, NULL, 0, size) : malloc(size);
}

void *vlk__reallocate(const vlk_allocator *allocator, void *block, size_t old_size, size_t new_size)
{
    if (allocator->resize)
        return allocator->resize(allocator->context, block, old_size, new_size);
    return realloc(block, new_size);
}

void vlk__release(const vlk_allocator *allocator, void *block, size_t size)
{
    if (!allocator->resize)
        free(block);
    else if (block)
        allocator->resize(allocator->context, block, size, 0);
}

bool vlk__buffer_reserve(vlk_buffer *buffer, size_t more)
{
    if (more < buffer->capacity - buffer->size)
        return true;
    if (buffer->size >= SIZE_MAX / 2 || more >= SIZE_MAX / 2 - buffer->size)
        return false;
    size_t needed = buffer->size + more + 1;
    size_t capacity = buffer->capacity + buffer->capacity / 2 + 64;
    if (capacity < needed)
        capacity = needed;
    char *data = vlk__reallocate(&buffer->allocator, buffer->data, buffer->capacity, capacity);
    if (!data)
        return false;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

bool vlk__buffer_append(vlk_buffer *buffer, const void *data, size_t size)
{
    if (!vlk__buffer_reserve(buffer, size))
        return false;
    if (size > 0)
        memcpy(buffer->data + buffer->size, data, size);
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return true;
}

void vlk_buffer_free(vlk_buffer *buffer)
{
    if (!buffer)
        return;
    vlk__release(&buffer->allocator, buffer->data, buffer->capacity);
    *buffer = (vlk_buffer){0};
}
