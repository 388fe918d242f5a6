/* Edits a document and a model of it side by side. The last byte picks a request for memory to
 * refuse, whether the document is read from text or from its binary form, and whether the edits
 * include transactions and undo. */
#include "properties/oracles.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_heap heap = {.fail_at = size > 0 ? data[size - 1] % 64U : 0};
    bool is_binary = size > 0 && data[size - 1] & 64;
    vlk_text input = {(const char *)data, size};
    if (size > 0 && data[size - 1] & 128)
        check_undo(input, &heap, is_binary);
    else
        (is_binary ? check_binary_edits : check_edits)(input, &heap);
    return 0;
}
