/* Reads and checks the input, comparing both with a plain reader of the tokens. */
#include "properties/oracles.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_vectors((vlk_text){(const char *)data, size});
    check_chunks((vlk_text){(const char *)data, size});
    check_parser((vlk_text){(const char *)data, size});
    return 0;
}
