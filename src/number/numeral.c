/* The parts of the grammar of numbers that are off the usual path. */
#include "number/numeral.h"

#include "number/number.h"

static void drop_leading_zeros(vlk_text *digits)
{
    while (digits->size > 0 && digits->data[0] == '0') {
        digits->data++;
        digits->size--;
    }
}

static void drop_trailing_zeros(vlk_text *digits, int64_t *exponent)
{
    while (digits->size > 0 && digits->data[digits->size - 1] == '0') {
        digits->size--;
        ++*exponent;
    }
}

bool vlk__parse_trimmed_numeral(vlk_text text, vlk__numeral *numeral)
{
    if (!vlk__parse_numeral(text, numeral))
        return false;
    drop_leading_zeros(&numeral->integer);
    if (numeral->integer.size == 0)
        drop_leading_zeros(&numeral->fraction);
    drop_trailing_zeros(&numeral->fraction, &numeral->exponent);
    if (numeral->fraction.size == 0)
        drop_trailing_zeros(&numeral->integer, &numeral->exponent);
    if (vlk__numeral_size(numeral) == 0)
        numeral->exponent = 0;
    return true;
}

uint64_t vlk__numeral_head(const vlk__numeral *numeral, size_t count)
{
    uint64_t head = 0;
    for (size_t i = 0; i < count; i++)
        head = head * 10 + vlk__numeral_digit(numeral, i);
    return head;
}

bool vlk__parse_hex(vlk_text text, vlk_text *digits)
{
    if (text.size < 3 || !vlk__text_starts(text, "0x"))
        return false;
    for (size_t i = 2; i < text.size; i++) {
        if (vlk__hex_digit_value(text.data[i]) > 15)
            return false;
    }
    *digits = (vlk_text){text.data + 2, text.size - 2};
    drop_leading_zeros(digits);
    return true;
}

uint64_t vlk__hex_head(vlk_text digits)
{
    uint64_t head = 0;
    for (size_t i = 0; i < digits.size && i < 16; i++)
        head = head << 4 | vlk__hex_digit_value(digits.data[i]);
    return head;
}

bool vlk__is_number(vlk_text text)
{
    vlk__numeral numeral;
    vlk_text digits;
    return vlk__parse_numeral(text, &numeral) || vlk__parse_hex(text, &digits) ||
           vlk__text_is(text, "inf") || vlk__text_is(text, "-inf") || vlk__text_is(text, "nan");
}

bool vlk__is_json_number(vlk_text text)
{
    vlk__numeral numeral;
    return vlk__parse_numeral(text, &numeral) &&
           (numeral.integer.size == 1 || numeral.integer.data[0] != '0');
}
