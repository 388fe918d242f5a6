/* Formats a document with various options, and reads the result again. */
#include "properties/oracles.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_format((vlk_text){(const char *)data, size});
    return 0;
}
