/* Text to the nearest double or float, ties to even. Three methods, each slower and rarer than the
 * last: one exact floating-point operation (Clinger), one 64-bit product with a power of ten (Eisel
 * and Lemire), and a comparison of big integers. Results are passed around as bits with no sign. */
#include "number/big.h"
#include "number/estimate.h"
#include "number/long_decimal.h"
#include "number/number.h"
#include "number/numeral.h"

enum {
    /* No point halfway between two doubles has more digits, so later ones only break a tie. */
    DECIDING_DIGITS = 768,
    /* Digits dropped after the nineteenth add under 16 to an estimate's slack, since nineteen
     * digits are shifted by at most four bits. */
    DROPPED_DIGITS_SLACK = VLK_PRODUCT_SLACK + 16
};

/* Chooses between `lower` and its successor. The two sides compared are nearly equal, so neither
 * grows much beyond the 2,552 bits of DECIDING_DIGITS digits. */
VLK_NOINLINE static uint64_t settle_real(vlk__ieee format, const vlk__numeral *numeral,
                                         uint64_t lower)
{
    size_t size = vlk__numeral_size(numeral);
    size_t used = size < DECIDING_DIGITS ? size : DECIDING_DIGITS;
    vlk__big value;
    vlk__big_set(&value, 0);
    for (size_t i = 0; i < used;) {
        uint32_t scale = 1;
        uint32_t group = 0;
        for (; i < used && scale < 1000000000; i++, scale *= 10)
            group = group * 10 + vlk__numeral_digit(numeral, i);
        vlk__big_multiply_add(&value, scale, group);
    }

    vlk__binary_number below = vlk__ieee_unpack(format, lower);
    vlk__big halfway;
    vlk__big_set(&halfway, 2 * below.significand + 1);

    int fives = (int)(numeral->exponent + (int64_t)(size - used));
    int twos = fives - (below.exponent - 1);
    vlk__big_scale(&value, twos > 0 ? (unsigned)twos : 0, fives > 0 ? (unsigned)fives : 0);
    vlk__big_scale(&halfway, twos < 0 ? (unsigned)-twos : 0, fives < 0 ? (unsigned)-fives : 0);

    int order = vlk__big_compare(&value, &halfway);
    if (order != 0)
        return lower + (order > 0);
    return lower + (size > used ? 1 : lower & 1);
}

static uint64_t round_trimmed_numeral(vlk__ieee format, const vlk__numeral *numeral)
{
    size_t size = vlk__numeral_size(numeral);
    if (size == 0)
        return 0;
    size_t used = size < VLK_SAFE_DIGITS ? size : VLK_SAFE_DIGITS;
    uint64_t bits;
    if (vlk__estimate_real(format, vlk__numeral_head(numeral, used),
                           numeral->exponent + (int64_t)(size - used),
                           size > used ? DROPPED_DIGITS_SLACK : VLK_PRODUCT_SLACK, &bits) ||
        bits >= vlk__ieee_infinity(format))
        return bits;
    return settle_real(format, numeral, bits);
}

static uint64_t round_hex(vlk__ieee format, vlk_text digits)
{
    if (digits.size == 0)
        return 0;
    if (digits.size > DBL_MAX_EXP / 4)
        return vlk__ieee_infinity(format);
    uint64_t head = vlk__hex_head(digits);
    int exponent = 0;
    for (size_t i = 16; i < digits.size; i++, exponent += 4)
        head |= digits.data[i] != '0'; /* far below the rounding point: it only breaks a tie */

    unsigned zeros = vlk__leading_zeros(head);
    head <<= zeros;
    int spare_bits = 63 - format.fraction_bits;
    uint64_t bits = vlk__ieee_pack(format, head >> spare_bits, exponent - (int)zeros + spare_bits);
    uint64_t half = UINT64_C(1) << (spare_bits - 1);
    return bits + ((head & (2 * half - 1)) + (bits & 1) > half);
}

VLK_INLINE vlk_code finish_real(vlk__ieee format, bool negative, uint64_t bits, uint64_t *out)
{
    *out = bits | vlk__ieee_sign(format) * negative;
    return bits < vlk__ieee_infinity(format) ? VLK_OK : VLK_ERROR_RANGE;
}

VLK_NOINLINE static vlk_code read_any_real(vlk__ieee format, vlk_text text, uint64_t *out)
{
    vlk__numeral numeral;
    if (vlk__parse_trimmed_numeral(text, &numeral))
        return finish_real(format, numeral.negative, round_trimmed_numeral(format, &numeral), out);
    vlk_text hex;
    if (vlk__parse_hex(text, &hex))
        return finish_real(format, false, round_hex(format, hex), out);

    *out = vlk__ieee_infinity(format);
    if (vlk__text_is(text, "nan"))
        *out |= vlk__ieee_least_normal(format) >> 1;
    else if (vlk__text_is(text, "-inf"))
        *out |= vlk__ieee_sign(format);
    else if (!vlk__text_is(text, "inf"))
        return VLK_ERROR_TYPE;
    return VLK_OK;
}

/* Whether `numeral->digits` holds all of the digits, as it does for 0.00012345678901234567. */
VLK_INLINE bool numeral_is_small(const vlk__numeral *numeral)
{
    size_t size = vlk__numeral_size(numeral);
    for (size_t i = 0; i + VLK_SAFE_DIGITS < size; i++) {
        if (vlk__numeral_digit(numeral, i) != 0)
            return false;
    }
    return true;
}

/* With few digits and a small exponent, both operands are exact, so the result is rounded once. */
VLK_INLINE bool round_by_one_operation(const vlk__numeral *numeral, uint64_t *bits)
{
    int64_t power = numeral->exponent;
    if (!VLK_EXACT_DOUBLES || vlk__numeral_size(numeral) > DBL_DIG || power < -22 || power > 22)
        return false;
    double number = (double)(int64_t)numeral->digits;
    number = power <= 0 ? vlk__divide(number, vlk__exact_power_of_ten((int)-power))
                        : number * vlk__exact_power_of_ten((int)power);
    memcpy(bits, &number, sizeof number);
    return true;
}

VLK_INLINE vlk_code read_real(vlk__ieee format, vlk_text text, uint64_t *out)
{
    vlk__numeral numeral;
    if (VLK_LIKELY(vlk__parse_numeral(text, &numeral) && numeral_is_small(&numeral))) {
        uint64_t bits = 0;
        if ((!vlk__ieee_is_float(format) && round_by_one_operation(&numeral, &bits)) ||
            numeral.digits == 0 ||
            vlk__estimate_real(format, numeral.digits, numeral.exponent, VLK_PRODUCT_SLACK, &bits))
            return finish_real(format, numeral.negative, bits, out);
    }
    return read_any_real(format, text, out);
}

vlk_code vlk__read_double(vlk_text text, double *out)
{
    uint64_t bits;
    vlk_code code = read_real(VLK_IEEE_DOUBLE, text, &bits);
    if (code == VLK_OK)
        memcpy(out, &bits, sizeof bits);
    return code;
}

vlk_code vlk__read_float(vlk_text text, float *out)
{
    uint64_t bits;
    vlk_code code = read_real(VLK_IEEE_FLOAT, text, &bits);
    if (code == VLK_OK) {
        uint32_t narrow = (uint32_t)bits;
        memcpy(out, &narrow, sizeof narrow);
    }
    return code;
}

vlk_code vlk__read_padded_double(vlk_text text, double *out)
{
    return VLK_LIKELY(vlk__long_double(text, out)) ? VLK_OK : vlk__read_double(text, out);
}

vlk_code vlk__read_padded_float(vlk_text text, float *out)
{
    return VLK_LIKELY(vlk__long_float(text, out)) ? VLK_OK : vlk__read_float(text, out);
}
