/* Checking that the text of an image is UTF-8. It goes a block at a time, just ahead of the
 * verifier, which then finds each text in the nearest cache. */
#ifndef VLK_BINARY_UTF8_PASS_H
#define VLK_BINARY_UTF8_PASS_H

#include "scan/scan.h"

typedef struct vlk__utf8_pass {
    const vlk__scanner *scanner;
    const char *file;
    size_t done, end; /* positions in the file */
    bool has_fault;
} vlk__utf8_pass;

/* Goes on until the byte at `position`, which is before the end, is done. */
void vlk__advance_utf8_pass(vlk__utf8_pass *pass, size_t position);

#endif
