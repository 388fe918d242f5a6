/* Edits a document and a model of it side by side. The last byte picks a request for memory to
 * refuse. */
#include "properties/oracles.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_heap heap = {.fail_at = size > 0 ? data[size - 1] % 64U : 0};
    check_edits((vlk_text){(const char *)data, size}, &heap);
    return 0;
}
