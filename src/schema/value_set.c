/* Classifies the Values that stand at one place, to infer their type. */
#include "schema/value_set.h"

#include "base/compiler.h"
#include "base/text.h"
#include "number/number.h"
#include "schema/types.h"

/* A map lets any key pass, so the evidence for one has to be strong. */
enum {
    MOST_TUPLE_ELEMENTS = 8,
    MOST_VECTOR_ELEMENTS = 4,
    LEAST_NUMBERED_KEYS = 8,
    LEAST_UNIFORM_ENTRIES = 16,
    MOST_FIELD_KEYS = 256
};

/* 2.0 reads as an integer, but whoever wrote it meant a float. */
static bool is_spelled_as_integer(vlk_text text)
{
    return vlk__text_starts(text, "0x") ||
           !(vlk__text_has(text, '.') || vlk__text_has(text, 'e') || vlk__text_has(text, 'E'));
}

static unsigned classify_number(vlk_text text)
{
    vlk__integer integer;
    if (vlk__text_is(text, "0") || vlk__text_is(text, "1"))
        return VLK_SEEN_BIT;
    if (is_spelled_as_integer(text) && vlk__schema_read_integer(text, &integer) == VLK_OK) {
        if (integer.negative)
            return VLK_SEEN_NEGATIVE;
        return integer.bits > INT64_MAX ? VLK_SEEN_LARGE : VLK_SEEN_NATURAL;
    }
    if (vlk__read_float(text, &(float){0}) == VLK_OK)
        return VLK_SEEN_FLOAT;
    return vlk__read_double(text, &(double){0}) == VLK_OK ? VLK_SEEN_DOUBLE : 0;
}

static unsigned classify_value(vlk_value value)
{
    vlk_form form = vlk_form_of(value);
    if (form == VLK_NO_FORM)
        return VLK_SEEN_EMPTY;
    if (form != VLK_TRUE_VALUE)
        return form == VLK_VALUE_ARRAY ? VLK_SEEN_ARRAY : VLK_SEEN_PAIRS;
    vlk_text text = vlk_get_text(value);
    if (vlk_is_quoted(value)) {
        unsigned number = vlk_doc_style(value.doc) == VLK_STYLE_VARKOR ? classify_number(text) : 0;
        return number ? number : VLK_SEEN_STRING;
    }
    if (vlk_is_null(value))
        return VLK_SEEN_NULL;
    if (vlk__text_is(text, "true") || vlk__text_is(text, "false"))
        return VLK_SEEN_TRUTH;
    unsigned number = classify_number(text);
    return number ? number | VLK_SEEN_BARE_NUMBER : VLK_SEEN_TEXT;
}

unsigned vlk__value_set_classes(vlk__value_set set)
{
    unsigned seen = 0;
    for (size_t i = 0; i < set.count; i++)
        seen |= classify_value(set.values[i]);
    return seen;
}

static const char *number_term(unsigned seen)
{
    if (seen & VLK_SEEN_DOUBLE)
        return "double";
    if (seen & VLK_SEEN_FLOAT)
        return "float";
    if (seen & VLK_SEEN_LARGE)
        return seen & VLK_SEEN_NEGATIVE ? "double" : "uint";
    return "int";
}

size_t vlk__scalar_terms(unsigned seen, const char *terms[VLK_MOST_SCALAR_TERMS])
{
    size_t count = 0;
    unsigned numbers = seen & VLK_SEEN_NUMBERS;
    bool are_bools = numbers == VLK_SEEN_BIT && seen & VLK_SEEN_TRUTH;
    bool are_strings = seen & VLK_SEEN_STRING && !(seen & VLK_SEEN_BARE_NUMBER);
    if (seen & VLK_SEEN_TEXT) {
        terms[count++] = "text";
    } else {
        if (seen & VLK_SEEN_TRUTH)
            terms[count++] = "bool";
        if (numbers && !are_bools && !are_strings)
            terms[count++] = number_term(seen);
        if (seen & VLK_SEEN_STRING)
            terms[count++] = "string";
    }
    if (seen & VLK_SEEN_NULL)
        terms[count++] = "null";
    return count;
}

static unsigned broad_class(vlk_value value)
{
    unsigned seen = classify_value(value);
    return seen & VLK_SEEN_NUMBERS ? VLK_SEEN_NUMBERS : seen;
}

static bool are_of_one_size(vlk__value_set arrays, size_t most)
{
    size_t size = vlk_size(arrays.values[0]);
    for (size_t i = 1; i < arrays.count; i++)
        if (vlk_size(arrays.values[i]) != size)
            return false;
    return size >= 2 && size <= most;
}

bool vlk__value_set_is_tuple(vlk__value_set arrays)
{
    if (!are_of_one_size(arrays, MOST_TUPLE_ELEMENTS))
        return false;
    unsigned classes = 0;
    bool mixed = false;
    for (size_t place = 0; place < vlk_size(arrays.values[0]); place++) {
        unsigned wanted = broad_class(vlk_at(arrays.values[0], place));
        for (size_t i = 1; i < arrays.count; i++)
            if (broad_class(vlk_at(arrays.values[i], place)) != wanted)
                return false;
        if (wanted == VLK_SEEN_NULL || wanted == VLK_SEEN_EMPTY)
            continue;
        mixed = mixed || (classes && classes != wanted);
        classes = wanted;
    }
    return mixed;
}

size_t vlk__value_set_vector_length(vlk__value_set arrays, unsigned seen_in_elements)
{
    bool numeric = !(seen_in_elements & ~(unsigned)(VLK_SEEN_NUMBERS | VLK_SEEN_BARE_NUMBER));
    /* One array of integers may as well be a list of ids. */
    bool is_likely = arrays.count > 1 || seen_in_elements & VLK_SEEN_FLOAT;
    return numeric && is_likely && are_of_one_size(arrays, MOST_VECTOR_ELEMENTS)
               ? vlk_size(arrays.values[0])
               : 0;
}

vlk_text vlk__numbered_stem(vlk_text key)
{
    size_t size = 0;
    while (size < key.size && (key.data[size] < '0' || key.data[size] > '9'))
        size++;
    return (vlk_text){key.data, size < key.size ? size : 0};
}

vlk__id_evidence vlk__id_key_rank(vlk_text key)
{
    static const char id_keys[][5] = {"id", "uuid", "guid", "iid", "uid"};
    for (size_t i = 0; i < VLK_COUNT_OF(id_keys); i++)
        if (vlk__is_word_in_any_case(key, id_keys[i]))
            return VLK_RANK_ID;
    return vlk__is_word_in_any_case(key, "name") || vlk__is_word_in_any_case(key, "key")
               ? VLK_RANK_NAME
               : VLK_RANK_NONE;
}

bool vlk__key_speaks_of_ids(vlk_text key)
{
    static const char endings[][4] = {"Id", "ID", "_id"};
    size_t size = key.size - (key.size > 0 && key.data[key.size - 1] == 's');
    for (size_t i = 0; i < VLK_COUNT_OF(endings); i++)
        if (size >= strlen(endings[i]) &&
            memcmp(key.data + size - strlen(endings[i]), endings[i], strlen(endings[i])) == 0)
            return true;
    return vlk__id_key_rank(key) == VLK_RANK_ID || vlk__is_word_in_any_case(key, "parent");
}

static bool entry_repeats_key(vlk_value entry)
{
    for (size_t i = 0; i < vlk_size(entry); i++) {
        vlk_value field = vlk_at(entry, i);
        if (vlk__id_key_rank(vlk_name(field)) != VLK_RANK_NONE &&
            vlk__text_equal(vlk_get_text(field), vlk_name(entry)))
            return true;
    }
    return false;
}

bool vlk__value_set_repeats_keys(vlk__value_set entries)
{
    for (size_t i = 0; i < entries.count; i++)
        if (!entry_repeats_key(entries.values[i]))
            return false;
    return true;
}

/* Whether most of the inner object's keys are the outer one's too. */
static bool is_of_same_sort(vlk_value outer, vlk_value inner)
{
    size_t common = 0;
    for (size_t i = 0; i < vlk_size(inner); i++)
        common += vlk_valid(vlk_find_text(outer, vlk_name(vlk_at(inner, i))));
    return common >= 2 && 3 * common >= 2 * vlk_size(inner);
}

vlk_text vlk__value_set_recursive_key(vlk__value_set pairs)
{
    for (size_t i = 0; i < pairs.count; i++) {
        for (size_t j = 0; j < vlk_size(pairs.values[i]); j++) {
            vlk_value pair = vlk_at(pairs.values[i], j);
            vlk_value inner = vlk_form_of(pair) == VLK_VALUE_ARRAY ? vlk_at(pair, 0) : pair;
            if (vlk_form_of(inner) == VLK_PAIR_ARRAY &&
                vlk_valid(vlk_find_text(inner, vlk_name(pair))) &&
                is_of_same_sort(pairs.values[i], inner))
                return vlk_name(pair);
        }
    }
    return (vlk_text){0};
}

vlk__key_use vlk__value_set_key_use(vlk__value_set pairs, size_t distinct_keys)
{
    bool numbers = true;
    bool numbered = distinct_keys >= LEAST_NUMBERED_KEYS;
    bool uniform = distinct_keys >= LEAST_UNIFORM_ENTRIES;
    bool repeated = distinct_keys >= 2;
    vlk_value first = {0};
    for (size_t i = 0; i < pairs.count; i++) {
        for (size_t j = 0;
             j < vlk_size(pairs.values[i]) && (numbers || numbered || uniform || repeated); j++) {
            vlk_value pair = vlk_at(pairs.values[i], j);
            if (!first.doc)
                first = pair;
            vlk_text stem = vlk__numbered_stem(vlk_name(pair));
            numbers = numbers && vlk__read_int64(vlk_name(pair), &(int64_t){0}) == VLK_OK;
            numbered = numbered && stem.size > 0 &&
                       vlk__text_equal(stem, vlk__numbered_stem(vlk_name(first)));
            repeated = repeated && entry_repeats_key(pair);
            uniform = uniform && vlk_form_of(pair) == VLK_PAIR_ARRAY &&
                      vlk__text_equal(vlk_name(vlk_at(pair, 0)), vlk_name(vlk_at(first, 0)));
        }
    }
    if (numbers && distinct_keys > 0)
        return VLK_KEYS_ARE_NUMBERS;
    return numbered || uniform || repeated || distinct_keys > MOST_FIELD_KEYS ? VLK_KEYS_ARE_NAMES
                                                                              : VLK_KEYS_ARE_FIELDS;
}
