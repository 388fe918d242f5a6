/* Whether a number can be stored in a binary type. It can if printing that gives its text back.
 *
 * number_fit.c finds out by reading and printing. That is slow, so for plain decimals of ordinary
 * size the functions here reach the same answer with integer arithmetic. */
#ifndef VLK_BINARY_NUMBER_FIT_H
#define VLK_BINARY_NUMBER_FIT_H

#include "number/digit_words.h"
#include "number/long_decimal.h"
#include "tree/image_number.h"
#include "tree/parsed.h"

typedef enum vlk__fit {
    VLK_FITS_NOT,
    VLK_FITS_EXACTLY,
    VLK_FITS_WITH_SPELLING, /* it reads as the stored number does, but that prints otherwise */
    VLK_FIT_UNKNOWN         /* only from the shortcuts */
} vlk__fit;

/* `storage` is VLK_INT64 for any integer type, or one of the real ones. An integer's bits are its
 * two's complement, and its text gives its sign. */
vlk__fit vlk__fit_by_printing(vlk_text text, unsigned storage, uint64_t *bits);

/* ---- Integers ---- */

VLK_INLINE bool vlk__fit_integer(vlk_text text, uint64_t *bits)
{
    bool is_negative = text.size > 0 && text.data[0] == '-';
    size_t count = text.size - is_negative;
    const char *digits = text.data + is_negative;
    uint64_t number = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned digit = (unsigned)(uint8_t)digits[i] - '0';
        if (digit > 9)
            return false;
        number = number * 10 + digit;
    }
    if (VLK_UNLIKELY(count - 1 >= 18)) {
        uint64_t long_bits = 0;
        bool fits = vlk__fit_by_printing(text, VLK_INT64, &long_bits) == VLK_FITS_EXACTLY;
        *bits = long_bits;
        return fits;
    }
    *bits = is_negative ? 0 - number : number;
    return (digits[0] != '0') | (text.size == 1);
}

/* The same for a decimal node, without looking at its text. */
VLK_INLINE bool vlk__fit_parsed_integer(const uint32_t *node, uint64_t *bits)
{
    uint64_t digits = node[VLK_WORD_DIGITS];
    bool is_negative = (*node & VLK_DECIMAL_NEGATIVE) != 0;
    *bits = is_negative ? 0 - digits : digits;
    /* By the number of digits. Anything less was written with a 0 in front. */
    static const uint64_t least[VLK_HEAD_FIELD + 1] = {
        0,          0,          10,         100,       1000,       10000,
        100000,     1000000,    10000000,   100000000, 1000000000, UINT64_MAX,
        UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    VLK_ASSUME(*node & VLK_HEAD_DECIMAL);
    return vlk__head_fraction(*node) == 1 &&
           digits >= least[vlk__in_place_size(*node) - is_negative] && digits >= is_negative;
}

/* ---- Floats and doubles ---- */

/* Text such as -12.50, without an exponent: digits / 10^fraction, with no zero at its end. */
typedef struct vlk__plain_decimal {
    uint64_t digits;
    unsigned count; /* of significant digits; 0 if the shortcuts cannot take this text */
    unsigned fraction;
    unsigned written_fraction; /* with the zeros at its end */
    bool is_negative;
} vlk__plain_decimal;

VLK_INLINE const char *vlk__add_digits(const char *at, const char *end, uint64_t *number)
{
    for (; at < end && (unsigned)(uint8_t)*at - '0' <= 9; at++)
        *number = *number * 10 + (uint64_t)(*at - '0');
    return at;
}

/* Adds the 1 to 17 digits from `at` to the end of the text, eight at a time where it can. */
VLK_INLINE bool vlk__add_fraction(vlk_text text, const char *at, uint64_t *number)
{
    const char *end = text.data + text.size;
    if (text.size < 8)
        return vlk__add_digits(at, end, number) == end;
    for (; end - at > 8; at += 8) {
        if (!vlk__all_digits(vlk__load_digits(at)))
            return false;
        *number = *number * 100000000 + vlk__join_digits(vlk__load_digits(at));
    }
    unsigned left = (unsigned)(end - at);
    uint64_t last = vlk__load_digits(end - 8) & UINT64_MAX << (64 - 8 * left);
    *number = (*number * vlk__power_of_five(left) << left) + vlk__join_digits(last);
    return vlk__all_digits(last);
}

VLK_INLINE vlk__plain_decimal vlk__scan_plain_decimal(vlk_text text)
{
    const vlk__plain_decimal other = {0};
    vlk__plain_decimal number = {.is_negative = text.size > 0 && text.data[0] == '-'};
    const char *start = text.data + number.is_negative;
    const char *end = text.data + text.size;
    const char *point = vlk__add_digits(start, end, &number.digits);
    size_t count = (size_t)(point - start);
    if (count - 1 >= 15 || text.size > 25 || (*start == '0' && count > 1))
        return other;
    if (point < end) {
        const char *at = point + 1;
        if (*point != '.' || at == end)
            return other;
        number.written_fraction = (unsigned)(end - at);
        if (*start == '0') {
            count = 0;
            while (at < end - 1 && *at == '0')
                at++;
        }
        count += (size_t)(end - at);
        if (count > 17 || !vlk__add_fraction(text, at, &number.digits))
            return other;
    }
    number.count = (unsigned)count;
    number.fraction = number.digits ? number.written_fraction : 0;
    for (; number.fraction > 0 && *--end == '0'; number.fraction--, number.count--)
        number.digits /= 10;
    /* Below 1e-6, a number prints with an exponent. */
    return number.fraction <= number.count + 5 ? number : other;
}

/* The same for text in a document, in which the parser saw digits and a point at this offset.
 * Returns false if it leaves the text to vlk__scan_plain_decimal. */
VLK_INLINE bool vlk__scan_parsed_decimal(vlk_text text, size_t point, vlk__plain_decimal *number)
{
    const char *end = text.data + text.size;
    number->is_negative = text.data[0] == '-';
    const char *start = text.data + number->is_negative;
    size_t written = (size_t)(end - start) - 1;
    size_t count = written;
    if (VLK_UNLIKELY(point == text.size || end[-1] == '0'))
        return false;
    if (*start == '0') {
        if (start[1] != '.')
            return false;
        for (start += 2; *start == '0';)
            start++;
        count = (size_t)(end - start);
    }
    if (VLK_UNLIKELY(count > 17 || written - count > 6))
        return false;
    number->count = (unsigned)count;
    number->fraction = number->written_fraction = (unsigned)(text.size - 1 - point);
    VLK_ASSUME(number->fraction < VLK_LONG_DIGITS);
    (void)vlk__join_long_digits(end, written, number->fraction, &number->digits);
    return true;
}

/* False for most texts that have more than the nine significant digits that a float prints with. */
VLK_INLINE bool vlk__may_be_float_text(vlk_text text, const vlk__plain_decimal *number)
{
    if (number->count)
        return number->count <= 9 || number->fraction == 0;
    return text.size <= sizeof "-1.23456789e-10" - 1 || !memchr(text.data, 'e', text.size);
}

/* Whether a number that does not print as it was written is long enough to be from %.17g. */
VLK_INLINE bool vlk__has_seventeen_digits(vlk_text text)
{
    return text.size >= sizeof "1.234567890123456" - 1 && text.data[text.size - 1] != '0';
}

/* The binary number nearest to a decimal. Lengths are scaled so that all of them are integers. */
typedef struct vlk__nearest_binary {
    uint64_t bits;  /* 0 if it was not found */
    int64_t error;  /* the decimal less the binary number */
    int64_t gap;    /* between binary numbers */
    unsigned shift; /* the decimal's last digit counts 2^shift */
} vlk__nearest_binary;

/* A division gives a guess, which need only be close, so no compiler flag or rounding mode matters.
 * Its error is small, so the products that it is found from may wrap around. */
VLK_INLINE vlk__nearest_binary vlk__find_nearest(const vlk__plain_decimal *number, vlk__ieee format)
{
    static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    double guess = (double)(int64_t)number->digits / tens[number->fraction];
    vlk__nearest_binary nearest = {.gap = (int64_t)vlk__power_of_five(number->fraction)};
    uint32_t narrow;
    memcpy(&narrow, &(float){(float)guess}, sizeof narrow);
    memcpy(&nearest.bits, &guess, sizeof guess);
    if (vlk__ieee_is_float(format))
        nearest.bits = narrow;

    uint64_t least_normal = vlk__ieee_least_normal(format);
    VLK_ASSUME(nearest.bits >= least_normal);
    vlk__binary_number binary = vlk__ieee_unpack(format, nearest.bits);
    int shift = -binary.exponent - (int)number->fraction;
    if (VLK_UNLIKELY(shift < 0))
        return (vlk__nearest_binary){0};
    nearest.shift = (unsigned)shift;
    nearest.error = (int64_t)((VLK_LIKELY(shift < 64) ? number->digits << shift : 0) -
                              binary.significand * (uint64_t)nearest.gap);
    /* The gap is odd, so no error is exactly half of it. */
    int64_t half = nearest.gap >> 1;
    int64_t step = (int64_t)(nearest.error > half) - (int64_t)(nearest.error < -half);
    nearest.error -= step * nearest.gap;
    nearest.bits += (uint64_t)step;
    if (VLK_UNLIKELY((uint64_t)(nearest.error + half) >= (uint64_t)nearest.gap))
        return (vlk__nearest_binary){0};

    /* At a power of two the gaps on the two sides differ, which the callers do not allow for. */
    uint64_t stored = binary.significand + (uint64_t)step - least_normal;
    if (VLK_UNLIKELY(stored - 1 >= least_normal - 1) &&
        !(stored == 0 && nearest.error == 0 && number->count <= 6))
        return (vlk__nearest_binary){0};
    return nearest;
}

/* Whether the decimal is what the binary number prints as: none that reads as it is shorter, and
 * none of its length is nearer. If not, `otherwise` is the answer. */
VLK_INLINE vlk__fit vlk__fit_shortest(uint64_t digits, vlk__nearest_binary nearest,
                                      vlk__fit otherwise)
{
    int64_t unit = (int64_t)1 << nearest.shift;
    int64_t distance = 2 * (nearest.error < 0 ? -nearest.error : nearest.error);
    int64_t above_shorter = (int64_t)(digits % 10) * unit - nearest.error;
    int64_t below_shorter = 10 * unit - above_shorter;
    if (VLK_UNLIKELY(distance == unit))
        return VLK_FIT_UNKNOWN;
    bool is_shortest = 2 * above_shorter > nearest.gap && 2 * below_shorter > nearest.gap;
    return is_shortest && distance < unit ? VLK_FITS_EXACTLY : otherwise;
}

/* Whether the decimal is the binary number rounded to 17 digits. */
VLK_INLINE vlk__fit vlk__fit_seventeen(const vlk__plain_decimal *number,
                                       vlk__nearest_binary nearest)
{
    if (nearest.shift > 62 || number->digits == 1 || number->fraction > number->count + 3)
        return VLK_FIT_UNKNOWN;
    unsigned missing = 17 - number->count;
    uint64_t unit = (uint64_t)1 << nearest.shift;
    uint64_t distance = 2 * (uint64_t)(nearest.error < 0 ? -nearest.error : nearest.error);
    uint64_t scale = vlk__power_of_five(missing) << missing;
    vlk__wide scaled = vlk__wide_product(distance, scale);
    if (VLK_UNLIKELY(scaled.low == unit))
        return VLK_FIT_UNKNOWN;
    return scaled.high == 0 && scaled.low < unit ? VLK_FITS_EXACTLY : VLK_FITS_WITH_SPELLING;
}

/* A decimal of over nine digits is no float's text. It reads as the same double as one only if it
 * has 16 or 17, and all but the first nine are nearly 0 or nearly a carry. */
VLK_INLINE vlk__fit vlk__fit_long_float(const vlk__plain_decimal *number)
{
    enum {
        AFTER_NINE = 100000000,
        DOUBLE_GAP = 32 /* at most, in the seventeenth digit */
    };
    uint64_t rest = (number->digits * (number->count == 16 ? 10 : 1) + DOUBLE_GAP) % AFTER_NINE;
    return number->count >= 16 && rest <= 2 * (uint64_t)DOUBLE_GAP ? VLK_FIT_UNKNOWN : VLK_FITS_NOT;
}

/* The fit of the decimal's digits, whatever zeros followed them. `bits` is without the sign. */
VLK_INLINE vlk__fit vlk__fit_digits(const vlk__plain_decimal *number, unsigned storage,
                                    uint64_t *bits)
{
    vlk__ieee format = storage == VLK_FLOAT ? VLK_IEEE_FLOAT : VLK_IEEE_DOUBLE;
    if (number->fraction == 0) {
        /* An integer that the type holds with room to spare converts exactly. */
        double wide = (double)(int64_t)number->digits;
        uint32_t narrow;
        memcpy(&narrow, &(float){(float)wide}, sizeof narrow);
        memcpy(bits, &wide, sizeof wide);
        if (storage == VLK_FLOAT)
            *bits = narrow;
        return number->digits >> format.fraction_bits <= 1 ? VLK_FITS_EXACTLY : VLK_FIT_UNKNOWN;
    }
    if (storage == VLK_FLOAT && number->count > 9)
        return vlk__fit_long_float(number);
    vlk__nearest_binary nearest = vlk__find_nearest(number, format);
    *bits = nearest.bits;
    if (VLK_UNLIKELY(!nearest.bits))
        return VLK_FIT_UNKNOWN;
    if (storage == VLK_STORED_DOUBLE_17)
        return vlk__fit_seventeen(number, nearest);
    if (number->count <= (storage == VLK_FLOAT ? FLT_DIG : DBL_DIG))
        return VLK_FITS_EXACTLY;
    return vlk__fit_shortest(number->digits, nearest,
                             storage == VLK_FLOAT ? VLK_FITS_NOT : VLK_FITS_WITH_SPELLING);
}

/* `number` is the text as vlk__scan_plain_decimal gave it. */
VLK_INLINE vlk__fit vlk__fit_real(vlk_text text, const vlk__plain_decimal *number, unsigned storage,
                                  uint64_t *bits)
{
    vlk__fit fit = number->count ? vlk__fit_digits(number, storage, bits) : VLK_FIT_UNKNOWN;
    if (VLK_UNLIKELY(fit == VLK_FIT_UNKNOWN)) {
        uint64_t printed_bits = 0;
        fit = vlk__fit_by_printing(text, storage, &printed_bits);
        *bits = printed_bits;
        return fit;
    }
    *bits |= (uint64_t)number->is_negative << (storage == VLK_FLOAT ? 31 : 63);
    /* The shortest text of an integer ends in .0, and its text by %.17g does not. */
    unsigned printed_fraction =
        number->fraction + (number->fraction == 0 && storage != VLK_STORED_DOUBLE_17);
    return fit == VLK_FITS_EXACTLY && printed_fraction != number->written_fraction
               ? VLK_FITS_WITH_SPELLING
               : fit;
}

#endif
