/* The shortest digits that read back to the same double or float, and of those the nearest, by
 * Giulietti's Schubfach method. The sign, the number of digits and the place of the point cannot be
 * predicted, so the common path does not branch on them. */
#include "number/digit_words.h"
#include "number/ieee.h"
#include "number/number.h"
#include "number/powers.h"

/* digits * 10^power. The digits may end in zeros. */
typedef struct shortest_decimal {
    uint64_t digits;
    int power;
} shortest_decimal;

/* Seventeen digits, the first not 0, as digit words. */
typedef struct real_digits {
    uint64_t head, middle, last;
    int count; /* without the zeros at the end */
    int point; /* how many stand before the point; -2 for 0.001 */
} real_digits;

/* The integer part of number * scale / 2^128, made odd if there is a fraction, so that comparing it
 * with an even number is exact. The method wants the scale rounded up; the error that this brings
 * stays below the bits that are looked at. */
VLK_INLINE uint64_t scale_to_odd(vlk__ieee format, vlk__wide scale, uint64_t number)
{
    if (vlk__ieee_is_float(format)) {
        vlk__wide product = vlk__wide_product(scale.high + 1, number);
        return product.high | (product.low >> 33 != 0);
    }
    vlk__wide product = vlk__wide_product(scale.high, number);
    uint64_t fraction = product.low + vlk__wide_product(scale.low + 1, number).high;
    return (product.high + (fraction < product.low)) | (fraction > 1);
}

/* Scales the interval that reads back as this number to a width from 1 to 10. It then holds at most
 * one multiple of ten, which is the shortest; failing that, it holds a neighbour of the number. */
VLK_INLINE shortest_decimal find_shortest(vlk__ieee format, uint64_t bits)
{
    vlk__binary_number binary = vlk__ieee_unpack(format, bits);
    uint64_t hidden = vlk__ieee_least_normal(format);
    bool lopsided = binary.significand == hidden && bits != hidden;
    int power = vlk__log10_of_two_to(binary.exponent, lopsided);
    int shift = binary.exponent + vlk__log2_of_ten_to(-power) + 1;
    vlk__wide scale = vlk__power_of_ten(-power);

    /* In quarters. The ends of the interval belong to it only if the significand is even. */
    uint64_t quarters = 4 * binary.significand;
    uint64_t odd = binary.significand & 1;
    uint64_t least = scale_to_odd(format, scale, (quarters - 2 + lopsided) << shift) + odd;
    uint64_t exact = scale_to_odd(format, scale, quarters << shift);
    uint64_t most = scale_to_odd(format, scale, (quarters + 2) << shift) - odd;

    uint64_t tens = most / 40;
    if (40 * tens >= least)
        return (shortest_decimal){10 * tens, power};
    uint64_t nearest = (exact + 1 + (exact >> 2 & 1)) >> 2;
    return (shortest_decimal){nearest + (4 * nearest < least), power};
}

/* Appends a zero if the digits are below `least`. Normal doubles need at most one, floats two. */
VLK_INLINE shortest_decimal widen_once(shortest_decimal decimal, uint64_t least)
{
    uint64_t is_short = decimal.digits < least;
    return (shortest_decimal){decimal.digits + (9 * decimal.digits & (0 - is_short)),
                              decimal.power - (int)is_short};
}

VLK_INLINE shortest_decimal widen_decimal(shortest_decimal decimal, uint64_t least)
{
    do
        decimal = widen_once(decimal, least);
    while (VLK_UNLIKELY(decimal.digits < least));
    return decimal;
}

/* `word` must not be 0. */
VLK_INLINE int digits_before_zeros(uint64_t word)
{
    return 8 - (int)(vlk__leading_zeros(word) / 8);
}

VLK_INLINE real_digits digits_of_double(uint64_t bits)
{
    shortest_decimal decimal =
        widen_decimal(find_shortest(VLK_IEEE_DOUBLE, bits), UINT64_C(10000000000000000));
    uint32_t rest = (uint32_t)(decimal.digits % 1000000000);
    real_digits real = {.head = vlk__split_digits((uint32_t)(decimal.digits / 1000000000)),
                        .point = decimal.power + 17};
    if (rest == 0) {
        real.count = digits_before_zeros(real.head);
    } else {
        real.middle = vlk__split_digits(rest / 10);
        real.last = rest % 10;
        real.count = 8 + digits_before_zeros(real.middle | 1);
        real.count = real.last != 0 ? 17 : real.count;
    }
    return real;
}

VLK_INLINE real_digits digits_of_float(uint64_t bits)
{
    const uint64_t least = 100000000;
    shortest_decimal decimal =
        widen_decimal(widen_once(find_shortest(VLK_IEEE_FLOAT, bits), least), least);
    real_digits real = {.head = vlk__split_digits((uint32_t)decimal.digits / 10),
                        .middle = (uint32_t)decimal.digits % 10,
                        .point = decimal.power + 9};
    real.count = real.middle != 0 ? 9 : digits_before_zeros(real.head);
    return real;
}

/* Most numbers in a file were typed, or rounded to a few digits. This rounds to a grid so coarse
 * that at most one of its points reads back as the number, and checks that one by reading it: if it
 * does, nothing is shorter. Takes only what put_small_real can lay out. */
VLK_INLINE bool guess_few_digits(vlk__ieee format, uint64_t bits, real_digits *real)
{
    int exponent = (int)(bits >> format.fraction_bits) - (1 << (format.exponent_bits - 1)) + 1;
    if (!VLK_EXACT_DOUBLES || exponent < -19 || exponent > (vlk__ieee_is_float(format) ? 19 : 22))
        return false;
    int power = vlk__log10_of_two_to(exponent, false);
    double scale = vlk__exact_power_of_ten((vlk__ieee_is_float(format) ? 5 : 6) - power);
    double number = vlk__ieee_value(format, bits);
    int32_t rounded = (int32_t)(number * scale + 0.5);
    double read_back = vlk__divide(rounded, scale);
    if (vlk__ieee_is_float(format) ? (float)read_back != (float)number : read_back != number)
        return false;

    uint32_t digits = (uint32_t)rounded * (vlk__ieee_is_float(format) ? 10 : 1);
    bool has_eight = digits >= 10000000;
    uint64_t head = vlk__split_digits(digits) >> 8 * !has_eight;
    *real = (real_digits){
        .head = head, .count = digits_before_zeros(head), .point = power + 1 + has_eight};
    return true;
}

/* Writes 24 bytes: the digits, then zeros. */
VLK_INLINE void put_real_digits(char *at, real_digits real)
{
    vlk__store_digits(at, real.head);
    vlk__store_digits(at + 8, real.middle);
    vlk__store_digits(at + 16, real.last);
}

VLK_INLINE int fraction_size(real_digits real)
{
    return real.count - real.point > 1 ? real.count - real.point : 1;
}

/* From 0.000001 to 9999999.9, the point falls within the first eight bytes. All the digits go where
 * those after the point belong, and one word put together in a register then overwrites the rest.
 */
VLK_INLINE char *put_small_real(char *at, real_digits real)
{
    int before_point = real.point > 1 ? real.point : 1;
    int zeros = before_point - real.point;
    put_real_digits(at + zeros + 1, real);

    uint64_t first = real.head << 8 * zeros;
    uint64_t after = first & UINT64_MAX << 8 * before_point;
    uint64_t point = (uint64_t)('.' ^ '0') << 8 * before_point;
    vlk__store_digits(at, (first ^ after) | point | after << 8);
    return at + before_point + 1 + fraction_size(real);
}

VLK_INLINE char *put_large_real(char *at, real_digits real)
{
    put_real_digits(at, real);
    memmove(at + real.point + 1, at + real.point, 16);
    at[real.point] = '.';
    return at + real.point + 1 + fraction_size(real);
}

VLK_INLINE char *put_scientific_real(char *at, real_digits real)
{
    put_real_digits(at + 1, real);
    at[0] = at[1];
    at[1] = '.';
    at += real.count + (real.count > 1);
    int exponent = real.point - 1;
    *at++ = 'e';
    *at = '-';
    at += exponent < 0;
    char text[VLK_NUMBER_ROOM];
    size_t size = vlk__print_int64(exponent < 0 ? -exponent : exponent, text);
    memcpy(at, text, 4);
    return at + size;
}

/* The first byte of `out` holds a minus sign, and `at` is past it if it is wanted. */
VLK_INLINE size_t print_any_real(vlk__ieee format, uint64_t bits, char *out, char *at)
{
    if (VLK_UNLIKELY(bits == 0 || bits >= vlk__ieee_infinity(format))) {
        if (bits > vlk__ieee_infinity(format)) {
            memcpy(out, "nan", 4);
            return 3;
        }
        memcpy(at, bits == 0 ? "0.0" : "inf", 4);
        return (size_t)(at - out) + 3;
    }

    real_digits real = vlk__ieee_is_float(format) ? digits_of_float(bits) : digits_of_double(bits);
    if (VLK_LIKELY(real.point >= -5 && real.point <= 7))
        at = put_small_real(at, real);
    else if (real.point > 0 && real.point <= 21)
        at = put_large_real(at, real);
    else
        at = put_scientific_real(at, real);
    *at = '\0';
    return (size_t)(at - out);
}

/* These stand apart so that the quick path need not save the registers that they use. */

VLK_NOINLINE static size_t print_any_double(uint64_t bits, char *out, char *at)
{
    return print_any_real(VLK_IEEE_DOUBLE, bits, out, at);
}

VLK_NOINLINE static size_t print_any_float(uint64_t bits, char *out, char *at)
{
    return print_any_real(VLK_IEEE_FLOAT, bits, out, at);
}

VLK_INLINE size_t print_real(vlk__ieee format, uint64_t bits, char *out)
{
    out[0] = '-';
    char *at = out + bits / vlk__ieee_sign(format);
    bits %= vlk__ieee_sign(format);

    real_digits real;
    if (!guess_few_digits(format, bits, &real))
        return vlk__ieee_is_float(format) ? print_any_float(bits, out, at)
                                          : print_any_double(bits, out, at);
    at = put_small_real(at, real);
    *at = '\0';
    return (size_t)(at - out);
}

size_t vlk__print_double(double number, char out[VLK_NUMBER_ROOM])
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return print_real(VLK_IEEE_DOUBLE, bits, out);
}

size_t vlk__print_float(float number, char out[VLK_NUMBER_ROOM])
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return print_real(VLK_IEEE_FLOAT, bits, out);
}
