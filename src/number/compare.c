/* Compares two numbers digit by digit, however each is spelled. */
#include "number/compare.h"

#include "number/number.h"
#include "number/numeral.h"

static bool parse_any_numeral(vlk_text text, char room[VLK_PLAIN_DIGITS_ROOM],
                              vlk__numeral *numeral)
{
    size_t size = 0;
    if (vlk__text_starts(text, "0x") && vlk__plain_digits(text, room, &size) == VLK_OK)
        text = (vlk_text){room, size};
    return vlk__parse_trimmed_numeral(text, numeral);
}

bool vlk__numbers_are_equal(vlk_text one, vlk_text other)
{
    char rooms[2][VLK_PLAIN_DIGITS_ROOM];
    vlk__numeral a;
    vlk__numeral b;
    if (!parse_any_numeral(one, rooms[0], &a) || !parse_any_numeral(other, rooms[1], &b))
        return false;
    size_t size = vlk__numeral_size(&a);
    if (size != vlk__numeral_size(&b) || a.exponent != b.exponent ||
        (size > 0 && a.negative != b.negative))
        return false;
    for (size_t i = 0; i < size; i++)
        if (vlk__numeral_digit(&a, i) != vlk__numeral_digit(&b, i))
            return false;
    return true;
}
