/* Whether a number can be stored in a binary type. It can if printing that gives its text back.
 *
 * vlk__fit_by_printing is the definition, and is slow. For numbers of ordinary size the functions
 * here reach the same answer without printing, whatever the compiler flags and the rounding mode.
 */
#ifndef VLK_BINARY_NUMBER_FIT_H
#define VLK_BINARY_NUMBER_FIT_H

#include "binary/number_scan.h"
#include "tree/image_number.h"

typedef enum vlk__fit {
    VLK_FITS_NOT,
    VLK_FITS_EXACTLY,
    VLK_FITS_WITH_SPELLING, /* it reads as the stored number does, but that prints otherwise */
    VLK_FIT_UNKNOWN         /* only from the shortcuts */
} vlk__fit;

/* ---- Integers ---- */

/* Whether any integer type will do. The bits are the two's complement, and the text gives the sign.
 */
VLK_INLINE bool vlk__fit_integer(vlk_text text, uint64_t *bits)
{
    static const char greatest[] = "18446744073709551615";
    if (text.size == 0)
        return false;
    bool is_negative = text.data[0] == '-';
    size_t count = text.size - is_negative;
    const char *digits = text.data + is_negative;
    uint64_t number = 0;
    if (count - 1 >= sizeof greatest - 1 ||
        vlk__take_many_digits(text, digits, &number) != digits + count ||
        (count == sizeof greatest - 1 && memcmp(digits, greatest, count) > 0))
        return false;
    *bits = is_negative ? 0 - number : number;
    return ((digits[0] != '0') | (text.size == 1)) && (!is_negative || *bits > INT64_MAX);
}

/* The same for a parsed Value of this kind, if the parser saw an integer of up to nine digits.
 * False says nothing. */
VLK_INLINE bool vlk__fit_parsed_integer(const vlk_doc *doc, uint32_t id, vlk__kind kind,
                                        uint64_t *bits)
{
    /* By the size of the digits. Anything less was written with a 0 in front. */
    static const uint64_t least[VLK_HEAD_FIELD + 1] = {
        0,          0,          10,         100,       1000,       10000,
        100000,     1000000,    10000000,   100000000, UINT64_MAX, UINT64_MAX,
        UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    const uint32_t *node = doc->words + id;
    uint32_t head = *node;
    uint32_t small_integer = kind | VLK_HEAD_SMALL_INTEGER;
    uint32_t seen = VLK_HEAD_DECIMAL | VLK_HEAD_FIELD << VLK_HEAD_FRACTION_SHIFT | VLK_HEAD_KIND;
    if ((head & (seen | VLK_DECIMAL_NEGATIVE)) == (VLK_HEAD_DECIMAL | small_integer)) {
        VLK_ASSUME(head & VLK_HEAD_DECIMAL);
        *bits = node[VLK_WORD_DIGITS];
        return *bits >= least[vlk__in_place_size(head)];
    }
    if ((head & seen) == small_integer) {
        VLK_ASSUME(!(head & VLK_HEAD_DECIMAL));
        vlk_text text = vlk__in_place_text(doc->text, node);
        *bits = (uint64_t)vlk__small_integer(text.data, text.size);
        return *bits >= least[text.size];
    }
    if ((head & seen) != (VLK_HEAD_DECIMAL | small_integer))
        return false;
    *bits = 0 - (uint64_t)node[VLK_WORD_DIGITS];
    return *bits != 0 && node[VLK_WORD_DIGITS] >= least[vlk__in_place_size(head) - 1];
}

/* ---- Floats and doubles ---- */

enum {
    /* The greatest power of ten that a double holds exactly. */
    VLK_MOST_EXACT_POWER = 22
};

/* Here and below, `storage` is one of the real ones. */
vlk__fit vlk__fit_by_printing(vlk_text text, unsigned storage, uint64_t *bits);

/* Whether a number that does not print as it was written is long enough to be from %.17g. */
VLK_INLINE bool vlk__has_seventeen_digits(vlk_text text)
{
    return text.size >= sizeof "1.234567890123456" - 1 && text.data[text.size - 1] != '0';
}

/* Whether it has no more than the nine digits that a float's text can have. */
VLK_INLINE bool vlk__has_digits_of_float(vlk__real number)
{
    return number.digits < vlk__least_with_digits(FLT_DECIMAL_DIG + 1);
}

/* Whether the number is a float's text of few digits. False says nothing.
 *
 * With ten digits after the point, it is at least 2^-49 of itself away from where rounding to a
 * float changes, so a product of doubles is near enough. */
VLK_INLINE bool vlk__fit_short_float(vlk__real number, uint64_t *bits)
{
    static const double tenths[] = {1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10};
    size_t place = (size_t)(-1 - number.power);
    if (VLK_UNLIKELY(number.digits >= VLK_FEW_DIGITS || place >= VLK_COUNT_OF(tenths) ||
                     !(number.looks & VLK_LOOKS_SHORTEST)))
        return false;
    double wide = (int32_t)number.digits * tenths[place];
    uint64_t rounded;
    memcpy(&rounded, &wide, sizeof rounded);
    rounded = ((rounded >> (DBL_MANT_DIG - FLT_MANT_DIG - 1)) + 1) >> 1;
    rounded -= (uint64_t)(DBL_MAX_EXP - FLT_MAX_EXP) << VLK_IEEE_FLOAT.fraction_bits;
    *bits = (number.digits ? rounded : 0) | (uint64_t)number.is_negative << 31;
    return true;
}

/* The same for a parsed Value of this kind, if the parser has read its digits. */
VLK_INLINE bool vlk__fit_parsed_float(const vlk_doc *doc, uint32_t id, vlk__kind kind,
                                      uint64_t *bits)
{
    vlk__real number;
    return doc->words[id] & VLK_HEAD_DECIMAL && vlk__scan_parsed_real(doc, id, kind, &number) &&
           vlk__fit_short_float(number, bits);
}

/* A decimal of over nine digits, of which the last is not 0, is no float's text. It reads as the
 * same double as one only if it has 16 or more, and all but the first nine are nearly 0 or nearly a
 * carry. */
VLK_INLINE vlk__fit vlk__fit_long_float(uint64_t digits)
{
    enum {
        AFTER_NINE = 100000000,
        DOUBLE_GAP = 32 /* at most, in the seventeenth digit */
    };
    if (digits < vlk__least_with_digits(DBL_DECIMAL_DIG - 1))
        return VLK_FITS_NOT;
    if (digits >= vlk__least_with_digits(DBL_DECIMAL_DIG + 1))
        return VLK_FIT_UNKNOWN;
    digits *= digits < vlk__least_with_digits(DBL_DECIMAL_DIG) ? 10 : 1;
    return (digits + DOUBLE_GAP) % AFTER_NINE <= 2 * (uint64_t)DOUBLE_GAP ? VLK_FIT_UNKNOWN
                                                                          : VLK_FITS_NOT;
}

/* The binary number nearest to a decimal. Lengths are scaled so that all of them are integers. */
typedef struct vlk__nearest_binary {
    uint64_t bits;
    int64_t error; /* the decimal less the binary number */
    int64_t gap;   /* between binary numbers */
    int64_t unit;  /* what the decimal's last digit counts, if that is at most some dozen gaps */
    int64_t slack; /* how far a sum of a few lengths may be off */
} vlk__nearest_binary;

/* For digits / 10^fraction. A division gives a guess, which need only be close. Its error is small,
 * so the products that it is found from may wrap around. False if the guess was too far off. */
VLK_INLINE bool vlk__divide_to_nearest(vlk__ieee format, uint64_t digits, unsigned fraction,
                                       vlk__nearest_binary *nearest)
{
    double guess = (double)(int64_t)digits / vlk__exact_power_of_ten((int)fraction);
    uint32_t narrow;
    uint64_t bits;
    memcpy(&narrow, &(float){(float)guess}, sizeof narrow);
    memcpy(&bits, &guess, sizeof guess);
    bits = vlk__ieee_is_float(format) ? narrow : bits;
    uint64_t least_normal = vlk__ieee_least_normal(format);
    VLK_ASSUME(bits >= least_normal);
    vlk__binary_number binary = vlk__ieee_unpack(format, bits);
    unsigned shift = (unsigned)-binary.exponent - fraction;
    /* Near a power of two, the gaps on the two sides differ. */
    if (VLK_UNLIKELY(shift > 57 || (bits + 1) % least_normal <= 2))
        return false;
    int64_t gap = (int64_t)vlk__power_of_five(fraction);
    int64_t error = (int64_t)((digits << shift) - binary.significand * (uint64_t)gap);
    int64_t step = (int64_t)(2 * error > gap) - (int64_t)(2 * error < -gap);
    *nearest = (vlk__nearest_binary){bits + (uint64_t)step, error - step * gap, gap,
                                     INT64_C(1) << shift, 0};
    return true;
}

VLK_INLINE int64_t vlk__lesser_length(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

/* Whether the decimal is what the binary number prints as. For a double with 17 digits, its last
 * digit counts `scale` times as much as the seventeenth. */
VLK_INLINE vlk__fit vlk__fit_nearest(uint64_t digits, vlk__nearest_binary nearest, unsigned storage,
                                     int64_t scale)
{
    int64_t distance = 2 * (nearest.error < 0 ? -nearest.error : nearest.error);
    if (VLK_UNLIKELY(distance >= nearest.gap - nearest.slack))
        return VLK_FIT_UNKNOWN;
    /* It is printed if no other decimal of its length is nearer, or as near and even... */
    int64_t margin = nearest.unit - distance * scale + (int64_t)(~(digits * (uint64_t)scale) & 1);
    if (storage != VLK_STORED_DOUBLE_17) {
        vlk__ieee format = storage == VLK_FLOAT ? VLK_IEEE_FLOAT : VLK_IEEE_DOUBLE;
        /* ...and, for the shortest text, if neither shorter neighbour reads as the same number. */
        int64_t below = (int64_t)(digits % 10) * nearest.unit - nearest.error;
        int64_t shorter = vlk__lesser_length(below, 10 * nearest.unit - below);
        margin = digits < vlk__ieee_least_normal(format)
                     ? INT64_MAX
                     : vlk__lesser_length(margin, 2 * shorter - nearest.gap);
    }
    if (VLK_LIKELY(margin > nearest.slack))
        return VLK_FITS_EXACTLY;
    if (margin > -nearest.slack)
        return VLK_FIT_UNKNOWN;
    return storage == VLK_FLOAT ? VLK_FITS_NOT : VLK_FITS_WITH_SPELLING;
}

/* As vlk__fit_by_printing, from a scan. It may leave the answer to that. */
vlk__fit vlk__fit_any_real(vlk__real number, unsigned storage, uint64_t *bits);

/* The same, without a call for most. */
VLK_INLINE vlk__fit vlk__fit_real(vlk__real number, unsigned storage, uint64_t *bits)
{
    bool as_seventeen = storage == VLK_STORED_DOUBLE_17;
    vlk__ieee format = storage == VLK_FLOAT ? VLK_IEEE_FLOAT : VLK_IEEE_DOUBLE;
    if (storage == VLK_FLOAT && VLK_LIKELY(vlk__fit_short_float(number, bits)))
        return VLK_FITS_EXACTLY;
    if (storage == VLK_FLOAT && !vlk__has_digits_of_float(number))
        return vlk__fit_long_float(number.digits);

    /* A tenth of the texts with 17 digits have lost a zero at their end. */
    uint64_t least = vlk__least_with_digits(as_seventeen ? DBL_DECIMAL_DIG - 1 : 1);
    int64_t scale =
        as_seventeen && number.digits < vlk__least_with_digits(DBL_DECIMAL_DIG) ? 10 : 1;
    unsigned fraction = (unsigned)-number.power;
    vlk__nearest_binary nearest;
    if (VLK_UNLIKELY(!(number.looks & (as_seventeen ? VLK_LOOKS_SEVENTEEN : VLK_LOOKS_SHORTEST)) ||
                     number.digits - least >= vlk__least_with_digits(DBL_DECIMAL_DIG + 1) - least ||
                     fraction > VLK_MOST_EXACT_POWER ||
                     !vlk__divide_to_nearest(format, number.digits, fraction, &nearest)))
        return vlk__fit_any_real(number, storage, bits);
    *bits = nearest.bits | vlk__ieee_sign(format) * number.is_negative;
    return vlk__fit_nearest(number.digits, nearest, storage, scale);
}

#endif
