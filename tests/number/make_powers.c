/* Prints src/number/powers.c. Given that file's path, checks that it is current instead. */
#include "number/big.h"
#include "number/powers.h"

#include <stdio.h>

static vlk__wide first_bits_of_power(int power)
{
    /* Starts high enough that 128 bits are left after the longest division. */
    vlk__big big;
    vlk__big_set(&big, 1);
    vlk__big_scale(&big, 1024, power > 0 ? (unsigned)power : 0);
    for (int i = power; i < 0; i++)
        vlk__big_divide(&big, 5);
    while (big.limb[big.count - 1] >> 31 == 0)
        vlk__big_scale(&big, 1, 0);
    const uint32_t *top = big.limb + big.count - 4;
    return (vlk__wide){(uint64_t)top[3] << 32 | top[2], (uint64_t)top[1] << 32 | top[0]};
}

/* Prints the text, or with a file, says whether the text comes next in it. */
static bool emit(FILE *current, const char *text)
{
    if (!current)
        return fputs(text, stdout) >= 0;
    while (*text && fgetc(current) == *text)
        text++;
    return *text == '\0';
}

static bool emit_table(FILE *current)
{
    bool good = emit(current, "/* Written by tests/number/make_powers.c. */\n"
                              "#include \"number/powers.h\"\n\n"
                              "const vlk__wide vlk__powers_of_ten[VLK_GREATEST_POWER - "
                              "VLK_LEAST_POWER + 1] = {\n");
    for (int power = VLK_LEAST_POWER; good && power <= VLK_GREATEST_POWER; power++) {
        vlk__wide bits = first_bits_of_power(power);
        char line[80];
        good = snprintf(line, sizeof line, "    {0x%016llX, 0x%016llX}, /* 1e%d */\n",
                        (unsigned long long)bits.high, (unsigned long long)bits.low, power) > 0 &&
               emit(current, line);
    }
    return good && emit(current, "};\n");
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return emit_table(NULL) ? 0 : 1;
    FILE *current = fopen(argv[1], "r");
    if (!current) {
        perror(argv[1]);
        return 1;
    }
    bool same = emit_table(current) && fgetc(current) == EOF;
    (void)fclose(current);
    if (!same)
        (void)fprintf(stderr, "%s is out of date: replace it with what %s prints\n", argv[1],
                      argv[0]);
    return same ? 0 : 1;
}
