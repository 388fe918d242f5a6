/* Taking any number's text apart. */
#include "binary/number_scan.h"

enum {
    /* Between these, a number is a normal float. */
    LEAST_SCANNED_POINT = FLT_MIN_10_EXP + 1,
    MOST_SCANNED_POINT = FLT_MAX_10_EXP
};

static const vlk__real unscanned_real = {.looks = VLK_LOOKS_UNKNOWN};

/* How many stand before the point, or less than 1 if zeros follow the point. */
static int point_of_digits(uint64_t digits, int fraction)
{
    return vlk__count_digits(digits) - fraction;
}

/* For a text without its exponent. `whole` digits stand before its point. */
static vlk__real scan_plain_real(uint64_t digits, int whole, int fraction, bool is_negative)
{
    int point = point_of_digits(digits, fraction);
    if (point < LEAST_SCANNED_POINT)
        return unscanned_real;
    bool ends_in_zero = digits % 10 == 0;
    unsigned looks = fraction == 0 ? VLK_LOOKS_INTEGER : 0;
    if (whole == 1 || whole == point) {
        if (ends_in_zero ? fraction == 1 : fraction > 0 && point >= VLK_LEAST_PLAIN_POINT)
            looks |= VLK_LOOKS_SHORTEST;
        if ((!ends_in_zero || fraction == 0) && point >= VLK_LEAST_SEVENTEEN_POINT &&
            point <= VLK_MOST_SEVENTEEN_POINT)
            looks |= VLK_LOOKS_SEVENTEEN;
    }
    vlk__real number = {digits, -fraction, (uint8_t)looks, is_negative};
    vlk__drop_end_zeros(&number);
    return number;
}

/* Whether the `e` at `mark` and what follows are as printing gives them. */
static bool is_printed_exponent(const char *mark)
{
    char first = mark[1 + (mark[1] == '-')];
    return *mark == 'e' && first != '0' && first != '+';
}

vlk__real vlk__scan_real(vlk_text text)
{
    vlk__numeral numeral;
    if (text.size > VLK_NUMBER_ROOM || !vlk__parse_numeral(text, &numeral))
        return unscanned_real;
    for (size_t i = 0; i + VLK_SAFE_DIGITS < vlk__numeral_size(&numeral); i++)
        if (vlk__numeral_digit(&numeral, i) != 0)
            return unscanned_real;
    int whole = (int)numeral.integer.size;
    int fraction = (int)numeral.fraction.size;
    vlk__real number = scan_plain_real(numeral.digits, whole, fraction, numeral.negative);
    if (!numeral.has_exponent || number.looks == VLK_LOOKS_UNKNOWN)
        return number;

    int64_t exponent = numeral.exponent + fraction;
    int64_t point = point_of_digits(numeral.digits, fraction) + exponent;
    if (point < LEAST_SCANNED_POINT || point > MOST_SCANNED_POINT)
        return unscanned_real;
    bool is_printed = whole == 1 && point == exponent + 1 && numeral.digits % 10 != 0 &&
                      (point < VLK_LEAST_PLAIN_POINT || point > VLK_MOST_PLAIN_POINT) &&
                      is_printed_exponent(numeral.fraction.data + fraction);
    number.power += (int)exponent;
    number.looks = is_printed ? VLK_LOOKS_SHORTEST : 0;
    return number;
}
