/* The grammar of numbers: takes a text apart, for the readers to give it a value. */
#ifndef VLK_NUMBER_NUMERAL_H
#define VLK_NUMBER_NUMERAL_H

#include "base/text.h"
#include "number/digit_words.h"

/* Any number of this many decimal digits fits 64 bits. */
enum {
    VLK_SAFE_DIGITS = 19
};

/* A decimal number: the digits of `integer` and `fraction` run together, times 10^exponent. */
typedef struct vlk__numeral {
    vlk_text integer, fraction;
    uint64_t digits; /* those digits, modulo 2^64 */
    int64_t exponent;
    bool negative;
    bool has_exponent;
} vlk__numeral;

VLK_INLINE unsigned vlk__digit_value(char byte)
{
    return (unsigned)(unsigned char)byte - '0';
}

/* Above 15 for anything but a hex digit. */
VLK_INLINE unsigned vlk__hex_digit_value(char byte)
{
    if (vlk__digit_value(byte) <= 9)
        return vlk__digit_value(byte);
    unsigned letter = ((unsigned char)byte | 0x20U) - 'a';
    return letter < 6 ? letter + 10 : 16;
}

VLK_INLINE size_t vlk__numeral_size(const vlk__numeral *numeral)
{
    return numeral->integer.size + numeral->fraction.size;
}

VLK_INLINE unsigned vlk__numeral_digit(const vlk__numeral *numeral, size_t index)
{
    if (index < numeral->integer.size)
        return vlk__digit_value(numeral->integer.data[index]);
    return vlk__digit_value(numeral->fraction.data[index - numeral->integer.size]);
}

/* Appends a run of digits to `*digits`, and returns where the run ends. */
VLK_INLINE const char *vlk__take_digits(const char *at, const char *end, uint64_t *digits)
{
    for (; at < end && vlk__digit_value(*at) <= 9; at++)
        *digits = *digits * 10 + vlk__digit_value(*at);
    return at;
}

/* The same for a run that is likely to be long and to end the text. */
VLK_INLINE const char *vlk__take_many_digits(vlk_text text, const char *at, uint64_t *digits)
{
    static const uint32_t scales[] = {1,      10,      100,      1000,     10000,
                                      100000, 1000000, 10000000, 100000000};
    const char *end = text.data + text.size;
    for (; end - at > 8 && vlk__all_digits(vlk__load_digits(at)); at += 8)
        *digits = *digits * scales[8] + vlk__join_digits(vlk__load_digits(at));

    size_t left = (size_t)(end - at);
    if (text.size >= 8 && left >= 1 && left <= 8) {
        uint64_t last = vlk__load_digits(end - 8) & (UINT64_MAX << (64 - 8 * left));
        if (vlk__all_digits(last)) {
            *digits = *digits * scales[left] + vlk__join_digits(last);
            return end;
        }
    }
    return vlk__take_digits(at, end, digits);
}

/* Reads what follows the `e`. An exponent stops growing once no text could be long enough to make
 * up for it. */
VLK_INLINE bool vlk__parse_exponent(const char *at, const char *end, int64_t *exponent)
{
    bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    if (at == end)
        return false;
    int64_t size = 0;
    for (; at < end; at++) {
        if (vlk__digit_value(*at) > 9)
            return false;
        if (size < INT64_C(1) << 58)
            size = size * 10 + vlk__digit_value(*at);
    }
    *exponent += negative ? -size : size;
    return true;
}

/* Whether all of the text is a decimal number. */
VLK_INLINE bool vlk__parse_numeral(vlk_text text, vlk__numeral *numeral)
{
    if (text.size == 0)
        return false;
    const char *end = text.data + text.size;
    numeral->negative = text.data[0] == '-';
    numeral->digits = 0;

    const char *start = text.data + numeral->negative;
    const char *at = vlk__take_digits(start, end, &numeral->digits);
    if (at == start)
        return false;
    numeral->integer = vlk__text_between(start, at);

    start = at;
    if (at < end && *at == '.') {
        start = at + 1;
        at = vlk__take_many_digits(text, start, &numeral->digits);
        if (at == start)
            return false;
    }
    numeral->fraction = vlk__text_between(start, at);
    numeral->exponent = -(int64_t)numeral->fraction.size;

    numeral->has_exponent = at < end;
    if (at == end)
        return true;
    return (*at == 'e' || *at == 'E') && vlk__parse_exponent(at + 1, end, &numeral->exponent);
}

/* Parses a decimal number and drops the zeros at both ends of its digits, keeping its value. Zero
 * is left with no digits and exponent 0. `digits` is not meaningful afterwards. */
bool vlk__parse_trimmed_numeral(vlk_text text, vlk__numeral *numeral);

/* The first `count` digits as an integer; at most VLK_SAFE_DIGITS. */
uint64_t vlk__numeral_head(const vlk__numeral *numeral, size_t count);

/* Whether all of the text is a hex number. `digits` gets those from the first that is not 0. */
bool vlk__parse_hex(vlk_text text, vlk_text *digits);

/* The first sixteen hex digits, or all if there are fewer, as an integer. */
uint64_t vlk__hex_head(vlk_text digits);

#endif
