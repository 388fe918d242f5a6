/* Splits the input into tokens, which must cover it and know their positions. */
#include "properties/oracles.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_tokens((vlk_text){(const char *)data, size});
    return 0;
}
