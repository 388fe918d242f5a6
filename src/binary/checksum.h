/* The checksum of a .vlkb file. */
#ifndef VLK_BINARY_CHECKSUM_H
#define VLK_BINARY_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

uint64_t vlk__checksum(const void *data, size_t size);

typedef uint64_t vlk__checksum_kernel(const void *data, size_t size);

/* The ways to sum that this processor has, from the best at 0 to the plain one; then NULL. */
vlk__checksum_kernel *vlk__checksum_kernel_at(size_t rank);

#endif
