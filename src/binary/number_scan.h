/* Numbers taken apart once, so that each binary type can be tried without their text. */
#ifndef VLK_BINARY_NUMBER_SCAN_H
#define VLK_BINARY_NUMBER_SCAN_H

#include "base/assert.h"
#include "number/long_decimal.h"
#include "tree/parsed.h"

/* The least number with this many digits, where 0 has none. So that callers need no checks, any
 * count from -4 to VLK_LONG_DIGITS has an answer. */
VLK_INLINE uint64_t vlk__least_with_digits(ptrdiff_t count)
{
    /* clang-format off */
    static const uint64_t least[4 + 1 + VLK_LONG_DIGITS] = {
        0, 0, 0, 0, 0, 1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000,
        10000000000, 100000000000, 1000000000000, 10000000000000, 100000000000000,
        1000000000000000, 10000000000000000, 100000000000000000, 1000000000000000000,
        10000000000000000000U, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    /* clang-format on */
    VLK_ASSERT(count >= -4 && count <= VLK_LONG_DIGITS);
    return least[4 + count];
}

VLK_INLINE int vlk__count_digits(uint64_t number)
{
    /* 1233 / 4096 is log10(2). */
    int count = (int)((64 - vlk__leading_zeros(number | 1)) * 1233 / 4096);
    return count + (number >= vlk__least_with_digits(count + 1));
}

/* How many digits the shortest text may have before its point without taking an exponent, and the
 * same for a double with 17 digits. It is -2 for 0.001. */
enum {
    VLK_LEAST_PLAIN_POINT = -5,
    VLK_MOST_PLAIN_POINT = 21,
    VLK_LEAST_SEVENTEEN_POINT = -3,
    VLK_MOST_SEVENTEEN_POINT = 15
};

/* Where a text has its zeros, point and exponent. */
enum {
    VLK_LOOKS_SHORTEST = 1,  /* as the shortest text of a float or double does */
    VLK_LOOKS_SEVENTEEN = 2, /* as a double with 17 digits does, in the range where that differs */
    VLK_LOOKS_INTEGER = 4,   /* it has no point and no exponent */
    VLK_LOOKS_UNKNOWN = 8    /* it was not scanned, and may be no number */
};

/* No two numbers of fewer digits than this, with the point in one place, read as the same float. */
#define VLK_FEW_DIGITS (UINT64_C(1) << (FLT_MANT_DIG - 1))

/* digits * 10^power, which is 0 or within the range of normal floats. */
typedef struct vlk__real {
    uint64_t digits; /* they end in a zero only if they are few */
    int power;
    uint8_t looks;
    bool is_negative;
} vlk__real;

/* Whether it is the text of an integer of few digits. */
VLK_INLINE bool vlk__is_small_integer(vlk__real number)
{
    return number.looks == (VLK_LOOKS_INTEGER | VLK_LOOKS_SEVENTEEN) && number.power == 0 &&
           number.digits < VLK_FEW_DIGITS && number.digits >= number.is_negative;
}

vlk__real vlk__scan_real(vlk_text text);

VLK_INLINE void vlk__drop_end_zeros(vlk__real *number)
{
    for (; number->digits >= VLK_FEW_DIGITS && number->digits % 10 == 0; number->power++)
        number->digits /= 10;
}

/* For digits as the parser saw them: `written` in all, of which `fraction` follow a point. */
VLK_INLINE bool vlk__scan_usual_digits(uint64_t digits, size_t written, size_t fraction,
                                       bool ends_in_zero, vlk__real *number)
{
    /* Fewer digits than this mean a spare zero in front, or a very small number. */
    ptrdiff_t needed =
        (ptrdiff_t)written + (VLK_LEAST_SEVENTEEN_POINT - 1) * (written - fraction == 1);
    if (VLK_UNLIKELY(digits < vlk__least_with_digits(needed)) &&
        (digits != 0 || written - fraction > 1))
        return false;
    number->digits = digits;
    number->power = -(int)fraction;
    number->looks = VLK_LOOKS_SHORTEST | VLK_LOOKS_SEVENTEEN;
    if (VLK_UNLIKELY(ends_in_zero)) {
        number->looks = fraction == 1 ? VLK_LOOKS_SHORTEST : 0;
        vlk__drop_end_zeros(number);
    }
    return true;
}

/* Whether the parser saw that this TrueValue is no number. False says nothing. */
VLK_INLINE bool vlk__is_parsed_word(const vlk_doc *doc, uint32_t id)
{
    return (doc->words[id] & (VLK_HEAD_DECIMAL | VLK_INLINE_FRACTION)) == VLK_HEAD_NO_NUMBER;
}

/* Whether the parser saw a number with a point in this Value. False says nothing. */
VLK_INLINE bool vlk__has_parsed_fraction(const vlk_doc *doc, uint32_t id)
{
    uint32_t head = doc->words[id];
    size_t field = vlk__head_fraction(head);
    return vlk__is_scalar(vlk__parsed_kind(doc, id)) && field > VLK_POINT_BIAS &&
           (head & VLK_HEAD_DECIMAL || field - VLK_POINT_BIAS < vlk__in_place_size(head));
}

/* As vlk__scan_real, for a parsed Value of this kind that has a fraction, no exponent and a usual
 * size. False says nothing. */
VLK_INLINE bool vlk__scan_parsed_real(const vlk_doc *doc, uint32_t id, vlk__kind kind,
                                      vlk__real *number)
{
    const uint32_t *node = doc->words + id;
    uint32_t head = *node;
    size_t field = vlk__head_fraction(head);
    if (VLK_UNLIKELY((head & (VLK_HEAD_KIND | VLK_HEAD_COPIED)) != kind || field <= VLK_POINT_BIAS))
        return false;
    if (head & VLK_HEAD_DECIMAL) {
        uint32_t digits = node[VLK_WORD_DIGITS];
        number->is_negative = (head & VLK_DECIMAL_NEGATIVE) != 0;
        return vlk__scan_usual_digits(digits, vlk__in_place_size(head) - 1 - number->is_negative,
                                      field - 2, digits % 10 == 0, number);
    }
    vlk_text text = vlk__in_place_text(doc->text, node);
    size_t fraction = text.size - 1 - (field - VLK_POINT_BIAS);
    if (VLK_UNLIKELY(fraction >= VLK_LONG_DIGITS || text.size > VLK_LONG_DIGITS))
        return false;
    bool is_negative = text.data[0] == '-';
    bool ends_in_zero = text.data[text.size - 1] == '0';
    size_t written = text.size - 1 - is_negative;
    uint64_t digits = 0;
    bool is_short = vlk__join_long_digits(text.data + text.size, written, fraction, &digits);
    number->is_negative = is_negative;
    return VLK_LIKELY(is_short) &&
           vlk__scan_usual_digits(digits, written, fraction, ends_in_zero, number);
}

/* The scan of the text of an integer of few digits. */
VLK_INLINE vlk__real vlk__real_of_integer(uint64_t bits)
{
    bool is_negative = bits > INT64_MAX;
    return (vlk__real){is_negative ? 0 - bits : bits, 0, VLK_LOOKS_INTEGER | VLK_LOOKS_SEVENTEEN,
                       is_negative};
}

#endif
