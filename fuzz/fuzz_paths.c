/* Writes the paths of a document, and looks up any text as a path. */
#include "properties/oracles.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_paths((vlk_text){(const char *)data, size});
    return 0;
}
