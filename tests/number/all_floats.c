/* Checks that floats print and read back to the same bits, and a NaN as a NaN.
 *
 *   all-floats          all 2^32, which takes minutes
 *   all-floats COUNT    a seeded sample */
#include "number/short_decimal.h"
#include "support/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static uint32_t float_bits(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* `text` has the padding that the readers of parsed text need. */
static bool comes_back(uint32_t bits, char *text)
{
    float number;
    float read;
    memcpy(&number, &bits, sizeof number);
    size_t size = vlk__print_float(number, text);
    double wide;
    if (vlk__short_double(text, size, &wide) && vlk__narrow_short(wide, &read) &&
        float_bits(read) != bits)
        return false;
    float padded;
    if (vlk__read_float((vlk_text){text, size}, &read) != VLK_OK ||
        vlk__read_padded_float((vlk_text){text, size}, &padded) != VLK_OK ||
        float_bits(padded) != float_bits(read))
        return false;
    return isnan(number) ? isnan(read) : float_bits(read) == bits;
}

int main(int argc, char **argv)
{
    bool sample = argc > 1;
    unsigned long long count = sample ? strtoull(argv[1], NULL, 10) : 1ULL << 32;
    if (count == 0) {
        fputs("usage: all-floats [COUNT]\n", stderr);
        return 2;
    }
    test_random random = {1};
    char padded[32 + VLK_NUMBER_ROOM + 32] = {0};
    unsigned long long failures = 0;
    for (unsigned long long i = 0; i < count; i++) {
        uint32_t bits = (uint32_t)(sample ? random_next(&random) : i);
        if (!comes_back(bits, padded + 32) && failures++ < 20)
            printf("0x%08lX does not come back from %s\n", (unsigned long)bits, padded + 32);
    }
    printf("%llu floats, %llu failures\n", count, failures);
    return failures > 0;
}
