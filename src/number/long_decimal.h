/* The quick way to read a number that was printed in full: up to 24 digits, of which at most 19
 * are significant, perhaps with a point and an exponent, in under 32 characters.
 *
 * As in short_decimal.h, the text has 32 readable bytes on each side. When vlk__long_double and
 * vlk__long_float return true, `out` is what vlk__read_* gives; otherwise it is untouched. */
#ifndef VLK_NUMBER_LONG_DECIMAL_H
#define VLK_NUMBER_LONG_DECIMAL_H

#include "number/estimate.h"
#include "number/numeral.h"
#include "number/short_decimal.h"

enum {
    VLK_LONG_DIGITS = 24
};

/* A bit for each of 32 bytes that is no digit. */
VLK_INLINE uint32_t vlk__non_digits(const char *at)
{
    return ~(vlk__lanes_bits(vlk__lanes_within(vlk__lanes_load(at), '0', '9')) |
             vlk__lanes_bits(vlk__lanes_within(vlk__lanes_load(at + 16), '0', '9')) << 16);
}

/* Joins the `count` digits before `end`, stepping over one byte after the last `unbroken` of them.
 * False if more than nineteen are significant. */
VLK_INLINE bool vlk__join_long_digits(const char *end, size_t count, size_t unbroken,
                                      uint64_t *digits)
{
    vlk__window low = vlk__window_blend(vlk__window_load(end, VLK_LANES),
                                        vlk__window_load(end - 1, VLK_LANES), unbroken);
    uint64_t kept = vlk__word_load(vlk__window_mask(unbroken) - 8);
    uint64_t word = (vlk__word_load(end - 24) & kept) | (vlk__word_load(end - 25) & ~kept);
    uint64_t high = (word ^ VLK_EACH_BYTE('0')) & vlk__word_load(vlk__window_mask(count) - 8);
    *digits = vlk__join_four_digits((uint32_t)(high >> 32)) * UINT64_C(10000000000000000) +
              (uint64_t)vlk__window_value(vlk__window_keep(low, count));
    return high << 24 == 0;
}

/* Joins those digits, and rounds them times ten to the `power`. */
VLK_INLINE bool vlk__round_long_digits(vlk__ieee format, const char *end, size_t count,
                                       size_t unbroken, int64_t power, uint32_t negative,
                                       uint64_t *bits)
{
    uint64_t digits = 0;
    uint64_t magnitude = 0;
    if (VLK_UNLIKELY(!vlk__join_long_digits(end, count, unbroken, &digits)))
        return false;
    if (VLK_LIKELY(digits != 0) &&
        !vlk__estimate_real(format, digits, power, VLK_PRODUCT_SLACK, &magnitude))
        return false;
    *bits = magnitude | vlk__ieee_sign(format) * negative;
    return VLK_LIKELY(magnitude < vlk__ieee_infinity(format));
}

VLK_INLINE bool vlk__long_real(vlk__ieee format, vlk_text text, uint64_t *bits)
{
    if (VLK_UNLIKELY(text.size - 1 >= 31))
        return false;
    uint32_t negative = text.data[0] == '-';
    uint32_t stops = (vlk__non_digits(text.data) ^ negative) | UINT32_C(1) << text.size;
    size_t point = vlk__lowest_bit(stops);
    size_t end = point;
    size_t count = point - negative;
    size_t unbroken = count;
    int64_t power = 0;
    if (VLK_LIKELY(text.data[point] == '.' && point < text.size && count > 0)) {
        end = vlk__lowest_bit(stops & (stops - 1));
        unbroken = end - point - 1;
        count += unbroken;
        power = -(int64_t)unbroken;
    }
    if (VLK_UNLIKELY(unbroken == 0 || count > VLK_LONG_DIGITS))
        return false;
    if (VLK_UNLIKELY(end < text.size) &&
        ((text.data[end] | 0x20) != 'e' ||
         !vlk__parse_exponent(text.data + end + 1, text.data + text.size, &power)))
        return false;

    return vlk__round_long_digits(format, text.data + end, count, unbroken, power, negative, bits);
}

VLK_INLINE bool vlk__long_double(vlk_text text, double *out)
{
    uint64_t bits = 0;
    if (!vlk__long_real(VLK_IEEE_DOUBLE, text, &bits))
        return false;
    memcpy(out, &bits, sizeof *out);
    return true;
}

/* For text that is known to be -?digits.digits, with its point at this offset. */
VLK_INLINE bool vlk__known_long_double(const char *text, size_t size, size_t point, double *out)
{
    uint32_t negative = text[0] == '-';
    size_t count = size - 1 - negative;
    size_t decimals = size - 1 - point;
    uint64_t bits = 0;
    if (VLK_UNLIKELY(count > VLK_LONG_DIGITS))
        return false;
    VLK_ASSUME(decimals < VLK_LONG_DIGITS);
    if (!vlk__round_long_digits(VLK_IEEE_DOUBLE, text + size, count, decimals, -(int64_t)decimals,
                                negative, &bits))
        return false;
    memcpy(out, &bits, sizeof *out);
    return true;
}

VLK_INLINE bool vlk__long_float(vlk_text text, float *out)
{
    uint64_t bits = 0;
    if (!vlk__long_real(VLK_IEEE_FLOAT, text, &bits))
        return false;
    memcpy(out, &(uint32_t){(uint32_t)bits}, sizeof *out);
    return true;
}

#endif
