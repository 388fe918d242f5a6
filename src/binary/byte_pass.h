/* A pass over the bytes of an image, which copies them and checks that the text is UTF-8. It goes a
 * block at a time, so that the verifier finds each text in the nearest cache. */
#ifndef VLK_BINARY_BYTE_PASS_H
#define VLK_BINARY_BYTE_PASS_H

#include "scan/scan.h"

typedef struct vlk__byte_pass {
    const vlk__scanner *scanner;
    const uint8_t *source;
    uint8_t *copy; /* or NULL */
    size_t done, size;
    size_t text;  /* the start of what is yet to be checked as UTF-8 */
    bool is_utf8; /* of the text so far */
} vlk__byte_pass;

/* For `size` bytes, of which those from `text` on are text. */
static inline vlk__byte_pass vlk__start_byte_pass(const vlk__scanner *scanner,
                                                  const uint8_t *source, uint8_t *copy, size_t size,
                                                  size_t text)
{
    return (vlk__byte_pass){scanner, source, copy, 0, size, text, true};
}

/* Goes on until the byte at `position` is done, or all of them are. */
void vlk__advance_byte_pass(vlk__byte_pass *pass, size_t position);

#endif
