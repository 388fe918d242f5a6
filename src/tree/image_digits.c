/* Printing a double with 17 significant digits, in the range where 128 bits make that exact. */
#include "tree/image_digits.h"

#include "number/ieee.h"

#define BITS_OF_1E_MINUS_4 UINT64_C(0x3F1A36E2EB1C432D)
#define BITS_OF_1E15 UINT64_C(0x430C6BF526340000)
#define LEAST_OF_18_DIGITS UINT64_C(100000000000000000)

/* The number times 10^fraction, rounded to the nearest integer and from a tie to the even one. */
static uint64_t scaled_digits(vlk__binary_number number, unsigned fraction)
{
    vlk__wide product = vlk__wide_product(number.significand, vlk__power_of_five(fraction));
    unsigned shift = (unsigned)-number.exponent - fraction;
    VLK_ASSERT(shift > 0 && shift < 64);
    uint64_t digits = product.high << (64 - shift) | product.low >> shift;
    uint64_t dropped = product.low << (64 - shift);
    return digits + ((dropped | (digits & 1)) > UINT64_C(1) << 63);
}

size_t vlk__print_seventeen_digits(uint64_t bits, char out[VLK_NUMBER_ROOM])
{
    uint64_t magnitude = bits & ~vlk__ieee_sign(VLK_IEEE_DOUBLE);
    if (magnitude != 0 && (magnitude < BITS_OF_1E_MINUS_4 || magnitude >= BITS_OF_1E15))
        return vlk__print_double(vlk__ieee_value(VLK_IEEE_DOUBLE, bits), out);

    uint64_t digits = 0;
    unsigned fraction = 0;
    if (magnitude != 0) {
        /* 1233 / 4096 is log10(2), and the result is right or one too large. */
        vlk__binary_number number = vlk__ieee_unpack(VLK_IEEE_DOUBLE, magnitude);
        fraction = 21 - (unsigned)((number.exponent + 52) * 1233 + 5 * 4096) / 4096;
        digits = scaled_digits(number, fraction);
        if (digits >= LEAST_OF_18_DIGITS)
            digits = scaled_digits(number, --fraction);
    }
    for (; fraction > 0 && digits % 10 == 0; fraction--)
        digits /= 10;

    char spelled[VLK_NUMBER_ROOM];
    size_t count = vlk__print_uint64(digits, spelled);
    size_t size = 0;
    if (bits != magnitude)
        out[size++] = '-';
    for (size_t place = count > fraction ? count : fraction + 1; place > 0; place--) {
        if (place == fraction)
            out[size++] = '.';
        out[size++] = (char)(place <= count ? spelled[count - place] : '0');
    }
    out[size] = '\0';
    return size;
}
