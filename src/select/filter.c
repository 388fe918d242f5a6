/* Decides whether a filter such as [Id=sword] chooses a Value. A TrueValue has no type, so its
 * quotes play no part, except that they tell null from "null" and a number from a string. */
#include "number/compare.h"
#include "number/number.h"
#include "select/selector.h"
#include "token/tokenizer.h"

static bool quoted_text_is(vlk_text spelling, char quote, vlk_text text)
{
    const char *end = spelling.data + spelling.size;
    for (const char *at = spelling.data; at < end;) {
        vlk__character character = vlk__read_character(at, end, quote);
        if (character.size > text.size || memcmp(text.data, character.bytes, character.size) != 0)
            return false;
        text = (vlk_text){text.data + character.size, text.size - character.size};
        at += character.taken;
    }
    return text.size == 0;
}

uint64_t vlk__filtered_field(const vlk__selector *filter, const vlk_doc *doc, uint64_t child)
{
    vlk__path_reader reader = vlk__read_path(filter->field);
    for (vlk__step step; child && (step = vlk__next_step(&reader)).kind != VLK_STEP_END;)
        child = vlk__take_step(doc, child, step);
    return child;
}

bool vlk__filter_accepts(const vlk__selector *filter, const vlk_doc *doc, uint64_t child)
{
    uint64_t field = vlk__filtered_field(filter, doc, child);
    if (!field || !vlk__is_scalar(vlk__kind_of(doc, field)))
        return false;
    bool wants_null = !filter->quote && vlk__text_is(filter->wanted, "null");
    if (wants_null || vlk__is_null(doc, field))
        return wants_null && vlk__is_null(doc, field);
    char room[VLK_NUMBER_ROOM];
    vlk_text stored = vlk__text_in(doc, field, room);
    if (filter->quote)
        return quoted_text_is(filter->wanted, filter->quote, stored);
    if (vlk__text_equal(filter->wanted, stored))
        return true;
    /* The Varkor style quotes its numbers, but '007' is a name there too. */
    vlk__kind kind = vlk__kind_of(doc, field);
    bool may_be_number =
        kind == VLK_KIND_BARE || (kind == VLK_KIND_SINGLE_QUOTED && vlk__is_json_number(stored) &&
                                  vlk__is_json_number(filter->wanted));
    return may_be_number && vlk__numbers_are_equal(filter->wanted, stored);
}
