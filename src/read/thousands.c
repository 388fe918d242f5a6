/* Recognises a number with thousands separators, and words the hint for it. */
#include "read/thousands.h"

#include "number/numeral.h"
#include "tree/node.h"

enum {
    GROUP_DIGITS = 3,
    /* Enough for every 64-bit integer. */
    MOST_DIGIT_GROUPS = 7,
    /* Bounds the time for one hint. */
    MOST_ELEMENTS_SEARCHED = 4096
};

static size_t digit_run_at(vlk_text text, size_t offset)
{
    size_t end = offset;
    while (end < text.size && vlk__digit_value(text.data[end]) <= 9)
        end++;
    return end - offset;
}

bool vlk__starts_with_digit_group(vlk_text text)
{
    return digit_run_at(text, 0) == GROUP_DIGITS;
}

vlk__grouped_number vlk__grouped_number_in(vlk_text text)
{
    size_t at = vlk__text_starts(text, "-");
    vlk__grouped_number number = {.groups = 1, .first_group = digit_run_at(text, at)};
    if (number.first_group == 0 || number.first_group > GROUP_DIGITS || text.data[at] == '0')
        return (vlk__grouped_number){0};
    at += number.first_group;
    for (; number.groups < MOST_DIGIT_GROUPS && at < text.size && text.data[at] == ',' &&
           digit_run_at(text, at + 1) == GROUP_DIGITS;
         at += 1 + GROUP_DIGITS, number.groups++)
        number.has_zero_group |= text.data[at + 1] == '0';
    if (at < text.size && text.data[at] == '.' && digit_run_at(text, at + 1) > 0)
        at += 1 + digit_run_at(text, at + 1);
    bool goes_on = at < text.size && (text.data[at] | 0x20) >= 'a' && (text.data[at] | 0x20) <= 'z';
    if (number.groups == 1 || goes_on || at - number.groups + 1 >= sizeof number.digits)
        return (vlk__grouped_number){0};
    number.size = at;
    for (size_t from = 0, to = 0; from < at; from++)
        if (text.data[from] != ',')
            number.digits[to++] = text.data[from];
    return number;
}

/* The commas in the document's text lie under terminators, so the elements are joined again. */
vlk__grouped_number vlk__grouped_number_at(const vlk_doc *doc, uint32_t array, size_t index)
{
    char joined[64];
    size_t size = 0;
    uint32_t previous_end = 0;
    for (size_t i = index; i < vlk__parsed_count(doc, array) && i < index + MOST_DIGIT_GROUPS;
         i++) {
        uint32_t element = vlk__parsed_child(doc, array, i);
        if (vlk__parsed_kind(doc, element) != VLK_KIND_BARE)
            break;
        vlk__span span = vlk__value_span(doc, element);
        vlk_text text = vlk__parsed_text(doc, element);
        if ((i > index && span.start != previous_end + 1) || text.size >= sizeof joined - size)
            break;
        memcpy(joined + size, text.data, text.size);
        size += text.size;
        joined[size++] = ',';
        previous_end = span.end;
    }
    return vlk__grouped_number_in((vlk_text){joined, size});
}

static void hint_grouped_number(const vlk__grouped_number *number, char hint[VLK_HINT_SIZE])
{
    (void)snprintf(hint, VLK_HINT_SIZE, "a number has no thousands separator; write %s",
                   number->digits);
}

bool vlk__hint_grouped_text(vlk_text text, char hint[VLK_HINT_SIZE])
{
    vlk__grouped_number number = vlk__grouped_number_in(text);
    if (number.size == 0 || number.size != text.size)
        return false;
    hint_grouped_number(&number, hint);
    return true;
}

bool vlk__hint_comma_in_number(vlk_text text, size_t comma, char hint[VLK_HINT_SIZE])
{
    size_t start = comma;
    while (start > 0 && comma - start <= GROUP_DIGITS &&
           vlk__digit_value(text.data[start - 1]) <= 9)
        start--;
    start -= start > 0 && text.data[start - 1] == '-';
    if (start > 0 && text.data[start - 1] == '.')
        return false;
    vlk__grouped_number number =
        vlk__grouped_number_in((vlk_text){text.data + start, text.size - start});
    if (start + number.size <= comma)
        return false;
    hint_grouped_number(&number, hint);
    return true;
}

bool vlk__hint_grouped_elements(vlk_value array, size_t most, char hint[VLK_HINT_SIZE])
{
    size_t count = vlk_size(array);
    if (vlk_form_of(array) != VLK_VALUE_ARRAY || count <= most)
        return false;
    uint32_t node = vlk__as_parsed(array.doc, vlk__resolve(array.doc, array.ref));
    for (size_t i = 0; node && i < count && i < MOST_ELEMENTS_SEARCHED;) {
        vlk__grouped_number number = vlk__grouped_number_at(array.doc, node, i);
        /* If joining it would leave too few elements, it is rather a colour such as 255,128,100. */
        if (number.size > 0 && (number.has_zero_group || number.groups - 1 <= count - most)) {
            hint_grouped_number(&number, hint);
            return true;
        }
        i += number.size > 0 ? number.groups : 1;
    }
    return false;
}
