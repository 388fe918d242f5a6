/* The one pass over all the bytes of an image. It copies them, sums them and checks that the text
 * is UTF-8, a block at a time, while that block is in the nearest cache. */
#ifndef VLK_BINARY_BYTE_PASS_H
#define VLK_BINARY_BYTE_PASS_H

#include "scan/kernels.h"
#include "tree/image_format.h"

/* xxHash has kernels for wide vectors, but chooses among them at run time only in a file that is
 * not installed with it. Their names are private, so they are used in known releases alone. With
 * AVX2 they save up to 5% of loading a real file. */
#if defined(VLK_AVX2) && defined(__GNUC__)
#include <immintrin.h>
#define XXH_X86DISPATCH
#define XXH_DISPATCH_AVX2 1
#define XXH_DISPATCH_AVX512 1
#define XXH_TARGET_AVX2 __attribute__((target("avx2")))
#define XXH_TARGET_AVX512 __attribute__((target(VLK_AVX512_BASE)))
#endif
#define XXH_INLINE_ALL
#define XXH_NO_STDLIB
#include <xxhash.h>

typedef void vlk__checksum_kernel(XXH3_state_t *state, const uint8_t *bytes, size_t size);

/* The ways to sum that this processor has, from the best at 0 to the plain one; then NULL. */
vlk__checksum_kernel *vlk__checksum_kernel_at(size_t rank);

typedef struct vlk__byte_pass {
    XXH3_state_t state;
    vlk__checksum_kernel *sum;
    const vlk__scanner *scanner;
    const uint8_t *source;
    uint8_t *copy; /* or NULL */
    size_t done, size;
    size_t text;            /* the start of what is yet to be checked as UTF-8 */
    bool is_ascii, is_utf8; /* of the text so far */
} vlk__byte_pass;

/* For `size` bytes, of which those from `text` on are text. */
void vlk__start_byte_pass(vlk__byte_pass *pass, const uint8_t *source, uint8_t *copy, size_t size,
                          size_t text);
/* Goes on until the byte at `position` is done, or all of them are. */
void vlk__advance_byte_pass(vlk__byte_pass *pass, size_t position);
/* Does the rest, and returns the checksum. */
uint64_t vlk__finish_byte_pass(vlk__byte_pass *pass);

#endif
