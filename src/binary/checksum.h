/* The checksum of a .vlkb file. */
#ifndef VLK_BINARY_CHECKSUM_H
#define VLK_BINARY_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

/* Also copies the bytes to `copy`, unless that is NULL. */
uint64_t vlk__checksum(const uint8_t *data, size_t size, uint8_t *copy);

typedef uint64_t vlk__checksum_kernel(const uint8_t *data, size_t size, uint8_t *copy);

/* The ways to sum that this processor has, from the best at 0 to the plain one; then NULL. */
vlk__checksum_kernel *vlk__checksum_kernel_at(size_t rank);

#endif
