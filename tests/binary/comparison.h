/* What the tests and the fuzzer of the binary form share. */
#ifndef VLK_TESTS_BINARY_COMPARISON_H
#define VLK_TESTS_BINARY_COMPARISON_H

#include <valkor/valkor.h>

/* The first way in which two Values answer differently, or NULL. It asks all that can be asked. */
const char *first_difference(vlk_value a, vlk_value b);

/* Gives a file that was tampered with the checksum that it needs. */
void mend_checksum(void *file, size_t size);

/* For a document that was read from .vlkb: the first way in which it is not a sound tree that
 * survives being written as text and as binary, or NULL. */
const char *binary_doc_fault(const vlk_doc *doc);

#endif
