/* A TrueValue has no type, so what it means is told from its spelling and its document's style. */
#include "update/scalar.h"

#include "number/number.h"
#include "number/numeral.h"
#include "tree/edit.h"
#include "tree/manner.h"

typedef enum scalar_type {
    SCALAR_TYPE_TEXT,
    SCALAR_TYPE_NUMBER,
    SCALAR_TYPE_WORD,
    SCALAR_TYPE_QUOTED_NUMBER /* as the Varkor style writes a number, a bool, or such a text */
} scalar_type;

static vlk_text text_of_scalar(vlk__subtree value, char room[VLK_NUMBER_ROOM])
{
    return vlk__text_in(value.tree->doc, vlk__resolve(value.tree->doc, value.digest->ref), room);
}

static scalar_type type_of_scalar(vlk__subtree value, vlk_text text)
{
    if (value.digest->kind == VLK_KIND_BARE)
        return value.digest->is_number ? SCALAR_TYPE_NUMBER : SCALAR_TYPE_WORD;
    return value.digest->kind == VLK_KIND_SINGLE_QUOTED && vlk__is_json_number(text)
               ? SCALAR_TYPE_QUOTED_NUMBER
               : SCALAR_TYPE_TEXT;
}

bool vlk__spells_the_same(vlk__subtree to, vlk__subtree from)
{
    if (to.digest->meaning != from.digest->meaning)
        return false;
    char rooms[2][VLK_NUMBER_ROOM];
    vlk_text current = text_of_scalar(to, rooms[0]);
    vlk_text given = text_of_scalar(from, rooms[1]);
    scalar_type current_type = type_of_scalar(to, current);
    scalar_type given_type = type_of_scalar(from, given);
    bool is_quoted = vlk_is_quoted(vlk__subtree_value(to));
    bool is_same_text = vlk__text_equal(current, given);
    switch (given_type) {
    case SCALAR_TYPE_TEXT:
        return is_quoted && is_same_text;
    case SCALAR_TYPE_NUMBER:
        return current_type == SCALAR_TYPE_NUMBER || current_type == SCALAR_TYPE_QUOTED_NUMBER;
    case SCALAR_TYPE_WORD:
        return current_type == SCALAR_TYPE_WORD ||
               (current_type == SCALAR_TYPE_QUOTED_NUMBER && current.size == 1);
    case SCALAR_TYPE_QUOTED_NUMBER:
        return is_same_text || current_type == SCALAR_TYPE_NUMBER ||
               current_type == SCALAR_TYPE_QUOTED_NUMBER ||
               (current_type == SCALAR_TYPE_WORD && given.size == 1);
    }
    return false;
}

bool vlk__becomes_plain(vlk__subtree to, vlk__subtree from)
{
    char rooms[3][VLK_NUMBER_ROOM];
    vlk_text current = text_of_scalar(to, rooms[0]);
    vlk_text given = text_of_scalar(from, rooms[1]);
    vlk__numeral numeral;
    if (type_of_scalar(to, current) == SCALAR_TYPE_TEXT ||
        type_of_scalar(from, given) != SCALAR_TYPE_NUMBER || !vlk__parse_numeral(current, &numeral))
        return false;
    double real = 0;
    bool fits = vlk__read_double(current, &real) == VLK_OK;
    if (numeral.fraction.size == 0 && !numeral.has_exponent)
        return fits && real == 0 && vlk__text_is(given, "0");
    if (!fits)
        return vlk__text_is(given, numeral.negative ? "-inf" : "inf");
    return vlk__text_equal(given, (vlk_text){rooms[2], vlk__print_double(real, rooms[2])});
}

/* A bare number stays hex and a text still spans lines, but neither turns into the other. */
bool vlk__assign_scalar(vlk_value to, vlk__subtree from)
{
    char rooms[2][VLK_NUMBER_ROOM];
    char digits[VLK_PLAIN_DIGITS_ROOM];
    if (!vlk__edit_begin(&to))
        return false;
    vlk__scalar scalar = {(vlk__kind)from.digest->kind, text_of_scalar(from, rooms[0])};
    bool is_text = type_of_scalar(from, scalar.text) == SCALAR_TYPE_TEXT;
    bool keeps_manner = vlk_form_of(to) == VLK_TRUE_VALUE && is_text == vlk_is_quoted(to) &&
                        vlk__keep_manner(to.doc, to.ref, &scalar, rooms[1]);
    const char *style_error =
        keeps_manner ? NULL : vlk__convert_scalar(to.doc->style, &scalar, digits);
    if (style_error)
        return vlk__edit_breaks_style(to, style_error);
    uint32_t id = vlk__promote_alone(to.doc, to.ref);
    return (id && vlk__replace_text(to.doc, id, scalar.kind, scalar.text)) ||
           vlk__edit_lacks_memory(to);
}
