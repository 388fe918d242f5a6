/* Integers as decimal text, eight digits at a time. */
#include "number/digit_words.h"
#include "number/number.h"

enum {
    EIGHT_DIGITS = 100000000
};

/* Up to eight digits, without leading zeros. */
VLK_INLINE char *put_first_digits(char *at, uint64_t number)
{
    uint64_t digits = vlk__split_digits((uint32_t)number);
    unsigned zeros = vlk__lowest_bit64(digits | UINT64_C(1) << 56) / 8;
    vlk__store_digits(at, digits >> 8 * zeros);
    return at + 8 - zeros;
}

VLK_INLINE char *put_eight_digits(char *at, uint64_t number)
{
    vlk__store_digits(at, vlk__split_digits((uint32_t)(number % EIGHT_DIGITS)));
    return at + 8;
}

VLK_INLINE size_t print_magnitude(uint64_t number, char *at)
{
    char *end;
    if (number < EIGHT_DIGITS) {
        end = put_first_digits(at, number);
    } else {
        uint64_t upper = number / EIGHT_DIGITS;
        if (upper < EIGHT_DIGITS)
            end = put_first_digits(at, upper);
        else
            end = put_eight_digits(put_first_digits(at, upper / EIGHT_DIGITS), upper);
        end = put_eight_digits(end, number);
    }
    *end = '\0';
    return (size_t)(end - at);
}

size_t vlk__print_uint64(uint64_t number, char out[VLK_NUMBER_ROOM])
{
    return print_magnitude(number, out);
}

size_t vlk__print_int64(int64_t number, char out[VLK_NUMBER_ROOM])
{
    uint64_t negative = (uint64_t)number >> 63;
    uint64_t magnitude = ((uint64_t)number ^ (0 - negative)) + negative;
    out[0] = '-';
    return (size_t)negative + print_magnitude(magnitude, out + negative);
}
