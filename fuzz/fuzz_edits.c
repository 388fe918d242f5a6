/* Edits a document and a model of it side by side. The last byte picks a request for memory to
 * refuse, and whether the document is read from text or from its binary form. */
#include "properties/oracles.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_heap heap = {.fail_at = size > 0 ? data[size - 1] % 64U : 0};
    bool is_binary = size > 0 && data[size - 1] & 64;
    (is_binary ? check_binary_edits : check_edits)((vlk_text){(const char *)data, size}, &heap);
    return 0;
}
