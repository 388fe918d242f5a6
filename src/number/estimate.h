/* Digits and a power of ten to the nearest double or float, by one 64-bit product (Eisel and
 * Lemire). The result is bits with no sign. */
#ifndef VLK_NUMBER_ESTIMATE_H
#define VLK_NUMBER_ESTIMATE_H

#include "number/ieee.h"
#include "number/powers.h"

/* How far the true value can lie above an estimate, in the estimate's last bit: under 1 for the
 * rounded power and 1 for the product's dropped half. */
enum {
    VLK_PRODUCT_SLACK = 2
};

/* Rounds digits * 10^power, for digits other than 0. Returns false if that is too near a halfway
 * point to tell; `*bits` is then the lower of the two candidates. */
VLK_INLINE bool vlk__estimate_real(vlk__ieee format, uint64_t digits, int64_t power, unsigned slack,
                                   uint64_t *bits)
{
    if (VLK_UNLIKELY(power < VLK_LEAST_POWER || power > DBL_MAX_10_EXP)) {
        *bits = power < 0 ? 0 : vlk__ieee_infinity(format);
        return true;
    }
    unsigned zeros = vlk__leading_zeros(digits);
    uint64_t product = vlk__wide_product(digits << zeros, vlk__power_of_ten((int)power).high).high;
    /* Dropping a bit halves the slack and adds under 1 to it, which is no worse. */
    int excess = (int)(product >> 63);
    product >>= excess;
    int spare_bits = 62 - format.fraction_bits;
    int exponent = vlk__log2_of_ten_to((int)power) + 1 - (int)zeros + spare_bits + excess;
    if (VLK_UNLIKELY(exponent < format.least_exponent)) {
        int lost = format.least_exponent - exponent;
        product = lost < 64 ? product >> lost : 0;
        exponent = format.least_exponent;
    }

    uint64_t half = UINT64_C(1) << (spare_bits - 1);
    /* Rounding carries into the kept bits exactly where the spare ones are above a half. */
    uint64_t rounded = product + (half - 1);
    if (VLK_UNLIKELY(((rounded + slack) & (2 * half - 1)) < slack)) {
        *bits = vlk__ieee_pack(format, product >> spare_bits, exponent);
        return false;
    }
    *bits = vlk__ieee_pack(format, rounded >> spare_bits, exponent);
    return true;
}

#endif
