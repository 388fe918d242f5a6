/* Integers from any spelling: plain, hex, or with a fraction or an exponent. */
#include "number/big.h"
#include "number/number.h"
#include "number/numeral.h"

static vlk_code read_hex_magnitude(vlk_text text, uint64_t *magnitude)
{
    vlk_text digits;
    if (!vlk__parse_hex(text, &digits))
        return VLK_ERROR_TYPE;
    *magnitude = vlk__hex_head(digits);
    return digits.size <= 16 ? VLK_OK : VLK_ERROR_RANGE;
}

VLK_NOINLINE static vlk_code read_unusual_magnitude(vlk_text text, uint64_t *magnitude)
{
    vlk__numeral numeral;
    if (!vlk__parse_trimmed_numeral(text, &numeral))
        return read_hex_magnitude(text, magnitude);
    if (numeral.exponent < 0)
        return VLK_ERROR_TYPE;

    /* The first digit is not 0, so even a huge exponent overflows within twenty steps. */
    size_t size = vlk__numeral_size(&numeral);
    *magnitude = 0;
    for (size_t i = 0; i < size + (uint64_t)numeral.exponent; i++) {
        unsigned digit = i < size ? vlk__numeral_digit(&numeral, i) : 0;
        if (*magnitude > (UINT64_MAX - digit) / 10)
            return VLK_ERROR_RANGE;
        *magnitude = *magnitude * 10 + digit;
    }
    return VLK_OK;
}

VLK_INLINE vlk_code read_magnitude(vlk_text text, bool *negative, uint64_t *magnitude)
{
    if (text.size == 0)
        return VLK_ERROR_TYPE;
    *negative = text.data[0] == '-';
    *magnitude = 0;
    size_t size = text.size - *negative;
    if (size >= 1 && size <= VLK_SAFE_DIGITS &&
        vlk__take_many_digits(text, text.data + *negative, magnitude) == text.data + text.size)
        return VLK_OK;
    return read_unusual_magnitude(text, magnitude);
}

vlk_code vlk__read_int64(vlk_text text, int64_t *out)
{
    bool negative;
    uint64_t magnitude;
    vlk_code code = read_magnitude(text, &negative, &magnitude);
    if (code != VLK_OK)
        return code;
    if (magnitude > (uint64_t)INT64_MAX + negative)
        return VLK_ERROR_RANGE;
    uint64_t bits = negative ? 0 - magnitude : magnitude;
    memcpy(out, &bits, sizeof bits);
    return VLK_OK;
}

vlk_code vlk__read_uint64(vlk_text text, uint64_t *out)
{
    bool negative;
    uint64_t magnitude;
    vlk_code code = read_magnitude(text, &negative, &magnitude);
    if (code != VLK_OK)
        return code;
    if (negative && magnitude != 0)
        return VLK_ERROR_RANGE;
    *out = magnitude;
    return VLK_OK;
}

static vlk_code spell_hex_plainly(vlk_text digits, char *out, size_t *size)
{
    if (digits.size >= VLK_PLAIN_DIGITS_ROOM)
        return VLK_ERROR_RANGE;
    vlk__big big;
    vlk__big_set(&big, 0);
    for (size_t i = 0; i < digits.size; i++)
        vlk__big_multiply_add(&big, 16, vlk__hex_digit_value(digits.data[i]));

    size_t start = VLK_PLAIN_DIGITS_ROOM - 1;
    out[start] = '\0';
    do {
        if (start == 0)
            return VLK_ERROR_RANGE;
        out[--start] = (char)('0' + vlk__big_divide(&big, 10));
    } while (big.count > 0);
    *size = VLK_PLAIN_DIGITS_ROOM - 1 - start;
    memmove(out, out + start, *size + 1);
    return VLK_OK;
}

vlk_code vlk__plain_digits(vlk_text text, char out[VLK_PLAIN_DIGITS_ROOM], size_t *size)
{
    vlk_text hex;
    if (vlk__parse_hex(text, &hex))
        return spell_hex_plainly(hex, out, size);

    vlk__numeral numeral;
    if (!vlk__parse_trimmed_numeral(text, &numeral) || !numeral.has_exponent ||
        numeral.exponent < 0)
        return VLK_ERROR_TYPE;
    size_t count = vlk__numeral_size(&numeral);
    uint64_t zeros = count > 0 ? (uint64_t)numeral.exponent : 1;
    if (numeral.negative + count + zeros >= VLK_PLAIN_DIGITS_ROOM)
        return VLK_ERROR_RANGE;

    char *at = out;
    if (numeral.negative)
        *at++ = '-';
    for (size_t i = 0; i < count + zeros; i++)
        *at++ = (char)('0' + (i < count ? vlk__numeral_digit(&numeral, i) : 0));
    *at = '\0';
    *size = (size_t)(at - out);
    return VLK_OK;
}
