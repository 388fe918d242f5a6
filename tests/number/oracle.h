/* Judges src/number by the C library, which must be in the C locale and round correctly, as glibc
 * does. Each check returns the name of what is wrong, or NULL. */
#ifndef VLK_TESTS_NUMBER_ORACLE_H
#define VLK_TESTS_NUMBER_ORACLE_H

#include "base/text.h"
#include "number/long_decimal.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static inline uint64_t bits_of(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static inline bool skip_digits(const char **at)
{
    size_t count = strspn(*at, "0123456789");
    *at += count;
    return count > 0;
}

static inline bool spelled_as_decimal(const char *at)
{
    at += *at == '-';
    bool good = skip_digits(&at);
    if (*at == '.') {
        at++;
        good &= skip_digits(&at);
    }
    if (*at == 'e' || *at == 'E') {
        at += at[1] == '-' || at[1] == '+' ? 2 : 1;
        good &= skip_digits(&at);
    }
    return good && *at == '\0';
}

static inline bool spelled_as_hex(const char *text)
{
    return text[0] == '0' && text[1] == 'x' && text[2] != '\0' &&
           text[2 + strspn(text + 2, "0123456789abcdefABCDEF")] == '\0';
}

static inline bool spelled_as_word(const char *text)
{
    return strcmp(text, "inf") == 0 || strcmp(text, "-inf") == 0 || strcmp(text, "nan") == 0;
}

/* Moves the point as the exponent says, and leaves the rest to strtoull. */
static inline vlk_code expected_magnitude(const char *text, uint64_t *magnitude)
{
    char plain[24] = "0000000000000000000000";
    bool hex = spelled_as_hex(text);
    if (!hex) {
        if (!spelled_as_decimal(text))
            return VLK_ERROR_TYPE;
        text += *text == '-';
        const char *end = text + strcspn(text, "eE");
        double place = (double)strcspn(text, ".eE") + (*end ? strtod(end + 1, NULL) : 0);
        bool too_large = false;
        for (; text < end; text++) {
            place -= *text != '.';
            if (*text == '.' || *text == '0')
                continue;
            if (place < 0)
                return VLK_ERROR_TYPE;
            if (place > 21)
                too_large = true;
            else
                plain[21 - (int)place] = *text;
        }
        if (too_large)
            return VLK_ERROR_RANGE;
    }
    errno = 0;
    *magnitude = hex ? strtoull(text, NULL, 16) : strtoull(plain, NULL, 10);
    return errno ? VLK_ERROR_RANGE : VLK_OK;
}

static inline const char *check_integers(vlk_text text, const char *string)
{
    uint64_t magnitude = 0;
    vlk_code code = expected_magnitude(string, &magnitude);
    bool negative = string[0] == '-' && magnitude > 0;

    uint64_t natural = 7;
    vlk_code expected = code == VLK_OK && negative ? VLK_ERROR_RANGE : code;
    if (vlk__read_uint64(text, &natural) != expected ||
        natural != (expected == VLK_OK ? magnitude : 7))
        return "vlk__read_uint64";

    int64_t integer = 7;
    expected = code == VLK_OK && magnitude - negative > INT64_MAX ? VLK_ERROR_RANGE : code;
    uint64_t bits = negative ? 0 - magnitude : magnitude;
    if (vlk__read_int64(text, &integer) != expected ||
        (uint64_t)integer != (expected == VLK_OK ? bits : 7))
        return "vlk__read_int64";
    return NULL;
}

/* A refused number must leave the 7 that was there. */
static inline bool real_agrees(const char *string, bool is_number, vlk_code code, double ours,
                               double theirs)
{
    if (!is_number)
        return code == VLK_ERROR_TYPE && ours == 7;
    if (isinf(theirs) && !spelled_as_word(string))
        return code == VLK_ERROR_RANGE && ours == 7;
    return code == VLK_OK && (isnan(theirs) ? isnan(ours) : bits_of(ours) == bits_of(theirs));
}

static inline bool plain_digits_agree(vlk_text text, const char *string)
{
    char plain[VLK_PLAIN_DIGITS_ROOM];
    size_t size = 0;
    uint64_t magnitude = 0;
    vlk_code as_integer = expected_magnitude(string, &magnitude);
    vlk_code code = vlk__plain_digits(text, plain, &size);
    if (as_integer == VLK_ERROR_TYPE || !strpbrk(string, "xeE"))
        return code == VLK_ERROR_TYPE;
    if (code != VLK_OK)
        return code == VLK_ERROR_RANGE && isinf(strtod(string, NULL));
    const char *digits = plain + (plain[0] == '-');
    return strspn(digits, "0123456789") == size - (size_t)(digits - plain) && plain[size] == '\0' &&
           bits_of(strtod(plain, NULL)) == bits_of(strtod(string, NULL)) &&
           (as_integer != VLK_OK || strtoull(digits, NULL, 10) == magnitude);
}

/* `string` is the same text with a NUL after it, or any other non-number if the text holds one. */
static inline const char *check_reading(vlk_text text, const char *string)
{
    bool is_decimal = spelled_as_decimal(string);
    bool is_number = is_decimal || spelled_as_hex(string) || spelled_as_word(string);
    if (vlk__is_number(text) != is_number)
        return "vlk__is_number";
    const char *digits = string + (string[0] == '-');
    if (vlk__is_json_number(text) !=
        (is_decimal && (digits[0] != '0' || strspn(digits, "0123456789") == 1)))
        return "vlk__is_json_number";

    double number = 7;
    vlk_code code = vlk__read_double(text, &number);
    if (!real_agrees(string, is_number, code, number, strtod(string, NULL)))
        return "vlk__read_double";
    float single = 7;
    code = vlk__read_float(text, &single);
    if (!real_agrees(string, is_number, code, single, strtof(string, NULL)))
        return "vlk__read_float";
    return plain_digits_agree(text, string) ? check_integers(text, string) : "vlk__plain_digits";
}

/* Surrounds the text with `filler`. The short readers must take every short decimal. */
static inline const char *check_short_reading(const char *string, char filler)
{
    char padded[128];
    size_t size = strlen(string);
    if (size > 64)
        return NULL;
    memset(padded, filler, sizeof padded);
    vlk_text text = {memcpy(padded + 32, string, size), size};
    bool is_short =
        spelled_as_decimal(string) && !strpbrk(string, "eE") && size - (string[0] == '-') <= 16;

    double number = 7;
    if (vlk__short_double(text.data, size, &number) != is_short ||
        bits_of(number) != bits_of(is_short ? strtod(string, NULL) : 7))
        return "vlk__short_double";

    int64_t integer = 7;
    bool is_integer = is_short && !strchr(string, '.');
    if (vlk__short_int64(text.data, size, &integer) != is_integer ||
        integer != (is_integer ? strtoll(string, NULL, 10) : 7))
        return "vlk__short_int64";

    /* It may decline a double that has just one bit more than a float holds. */
    float single = 7;
    bool taken = is_short && vlk__narrow_short(number, &single);
    if (taken != (is_short && bits_of(number) << 35 != UINT64_C(1) << 63) ||
        bits_of(single) != bits_of(taken ? strtof(string, NULL) : 7))
        return "vlk__narrow_short";
    return NULL;
}

/* The long readers may decline any text, but what they take must be right. */
static inline const char *check_long_reading(const char *string, char filler)
{
    char padded[128];
    size_t size = strlen(string);
    if (size > 64)
        return NULL;
    memset(padded, filler, sizeof padded);
    vlk_text text = {memcpy(padded + 32, string, size), size};
    bool is_decimal = spelled_as_decimal(string);

    double number = 7;
    bool taken = vlk__long_double(text, &number);
    if ((taken && (!is_decimal || isinf(number))) ||
        bits_of(number) != bits_of(taken ? strtod(string, NULL) : 7))
        return "vlk__long_double";
    float single = 7;
    taken = vlk__long_float(text, &single);
    if ((taken && (!is_decimal || isinf(single))) ||
        bits_of(single) != bits_of(taken ? strtof(string, NULL) : 7))
        return "vlk__long_float";

    bool is_number = is_decimal || spelled_as_hex(string) || spelled_as_word(string);
    number = single = 7;
    vlk_code code = vlk__read_padded_double(text, &number);
    if (!real_agrees(string, is_number, code, number, strtod(string, NULL)))
        return "vlk__read_padded_double";
    code = vlk__read_padded_float(text, &single);
    if (!real_agrees(string, is_number, code, single, strtof(string, NULL)))
        return "vlk__read_padded_float";
    return NULL;
}

/* digits * 10^power, where the digits do not end in 0. */
typedef struct oracle_decimal {
    unsigned long long digits;
    int power, count;
} oracle_decimal;

static inline oracle_decimal decimal_of(const char *text)
{
    oracle_decimal decimal = {0};
    const char *end = text + strcspn(text, "e");
    int place = (int)strcspn(text, ".e") + (*end ? (int)strtol(end + 1, NULL, 10) : 0);
    for (; text < end; text++) {
        place -= *text != '.';
        if (*text == '.' || *text == '0')
            continue;
        if (decimal.digits == 0)
            decimal.power = place + 1;
        for (; decimal.power > place; decimal.power--, decimal.count++)
            decimal.digits *= 10;
        decimal.digits += (unsigned)(*text - '0');
    }
    return decimal;
}

static inline bool reads_as(const char *text, double number, bool is_float)
{
    return bits_of(is_float ? strtof(text, NULL) : strtod(text, NULL)) == bits_of(number);
}

static inline bool laid_out_well(const char *text, oracle_decimal decimal)
{
    const char *zeros = "000000000000000000000";
    char digits[24];
    char expected[80];
    snprintf(digits, sizeof digits, "%llu", decimal.digits);
    int point = decimal.count + decimal.power;
    if (point < -5 || point > 21)
        snprintf(expected, sizeof expected, "%c%s%se%d", digits[0], digits[1] ? "." : "",
                 digits + 1, point - 1);
    else if (point <= 0)
        snprintf(expected, sizeof expected, "0.%.*s%s", -point, zeros, digits);
    else if (decimal.power >= 0)
        snprintf(expected, sizeof expected, "%s%.*s.0", digits, decimal.power, zeros);
    else
        snprintf(expected, sizeof expected, "%.*s.%s", point, digits, digits + point);
    return strcmp(text, expected) == 0;
}

static inline const char *check_printing(double number, bool is_float)
{
    char printed[VLK_NUMBER_ROOM];
    size_t size =
        is_float ? vlk__print_float((float)number, printed) : vlk__print_double(number, printed);
    if (size != strlen(printed))
        return "the size";
    if (isnan(number))
        return strcmp(printed, "nan") == 0 ? NULL : "the spelling of NaN";
    if (!reads_as(printed, number, is_float))
        return "the value";
    const char *fault = check_reading((vlk_text){printed, size}, printed);
    if (!fault)
        fault = check_long_reading(printed, '7');
    if (fault || isinf(number) || number == 0)
        return fault;

    const char *text = printed + (number < 0);
    number = fabs(number);
    oracle_decimal ours = decimal_of(text);
    if (!laid_out_well(text, ours))
        return "the layout";

    /* If any shorter text reads back, one of the two next to ours does. */
    char other[64];
    for (unsigned up = 0; up < 2 && ours.count > 1; up++) {
        snprintf(other, sizeof other, "%llue%d", ours.digits / 10 + up, ours.power + 1);
        if (reads_as(other, number, is_float))
            return "the number of digits";
    }
    snprintf(other, sizeof other, "%.*e", ours.count - 1, number);
    if (reads_as(other, number, is_float) && decimal_of(other).digits != ours.digits)
        return "the last digit";
    return NULL;
}

#endif
