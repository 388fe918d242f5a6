/* Reads the input as a number, and prints its first bytes as one, comparing with the C library. */
#include "number/oracle.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void stop_at(const char *fault)
{
    if (fault) {
        fprintf(stderr, "%s is wrong\n", fault);
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    vlk_text text = {(const char *)data, size};
    char *string = calloc(size + 1, 1);
    if (!string)
        return 0;
    if (size > 0 && !vlk__text_has(text, '\0'))
        memcpy(string, data, size);
    stop_at(check_reading(text, string));
    stop_at(check_short_reading(string, "7.- "[size % 4]));
    stop_at(check_long_reading(string, "7.-e"[size % 4]));

    double number = strtod(string, NULL);
    free(string);
    stop_at(check_printing(number, false));
    stop_at(check_printing((float)number, true));

    uint64_t bits = 0;
    for (size_t i = 0; i < size && i < sizeof bits; i++)
        bits = bits << 8 | data[i];
    stop_at(check_printing(vlk__ieee_value(VLK_IEEE_DOUBLE, bits), false));
    stop_at(check_printing(vlk__ieee_value(VLK_IEEE_FLOAT, bits), true));
    return 0;
}
