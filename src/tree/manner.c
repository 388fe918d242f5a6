/* Hex stays hex, and a string that spans lines still does. */
#include "tree/manner.h"

#include "number/numeral.h"
#include "tree/node.h"

/* The first letter among the digits of a hex number, or NUL. */
static char first_hex_letter(vlk_text hex)
{
    for (size_t i = 2; i < hex.size; i++)
        if (hex.data[i] > '9')
            return hex.data[i];
    return '\0';
}

/* A number without letters takes the case that it was read with, or else upper case. */
static bool has_lower_case(const vlk_doc *doc, uint64_t ref, vlk_text current)
{
    uint32_t origin = vlk__origin(doc, ref);
    if (!first_hex_letter(current) && origin && vlk__is_scalar(vlk__parsed_kind(doc, origin)))
        current = vlk__parsed_text(doc, origin);
    return first_hex_letter(current) >= 'a';
}

static bool keep_hex(const vlk_doc *doc, uint64_t ref, vlk_text current, vlk__scalar *scalar,
                     char room[VLK_NUMBER_ROOM])
{
    vlk_text current_digits;
    uint64_t number = 0;
    if (scalar->kind != VLK_KIND_BARE || !vlk__parse_hex(current, &current_digits) ||
        scalar->text.data[0] == '-' || vlk__read_uint64(scalar->text, &number) != VLK_OK)
        return false;
    int width = current.size < VLK_NUMBER_ROOM ? (int)current.size - 2 : VLK_NUMBER_ROOM - 3;
    int size =
        snprintf(room, VLK_NUMBER_ROOM, has_lower_case(doc, ref, current) ? "0x%0*llx" : "0x%0*llX",
                 width, (unsigned long long)number);
    *scalar = (vlk__scalar){vlk__kind_of(doc, ref), {room, (size_t)size}};
    return true;
}

/* Only single quotes hold a raw line break. They hold what the Varkor style can. */
static bool keep_lines(vlk__kind current_kind, vlk_text current, vlk__scalar *scalar)
{
    vlk__scalar single = *scalar;
    char unused_digits[VLK_PLAIN_DIGITS_ROOM];
    if (current_kind != VLK_KIND_SINGLE_QUOTED || !vlk__text_has(current, '\n') ||
        !vlk__text_has(scalar->text, '\n') ||
        vlk__convert_scalar(VLK_STYLE_VARKOR, &single, unused_digits))
        return false;
    *scalar = single;
    return true;
}

bool vlk__keep_manner(const vlk_doc *doc, uint64_t ref, vlk__scalar *scalar,
                      char room[VLK_NUMBER_ROOM])
{
    vlk__kind kind = vlk__kind_of(doc, ref);
    if (!vlk__is_scalar(kind))
        return false;
    char current_room[VLK_NUMBER_ROOM];
    vlk_text current = vlk__text_in(doc, ref, current_room);
    return keep_hex(doc, ref, current, scalar, room) || keep_lines(kind, current, scalar);
}
