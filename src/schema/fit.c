/* Tests a TrueValue against a scalar type, and chooses the branch of a union. */
#include "schema/fit.h"

#include "base/text.h"
#include "number/number.h"
#include "tree/blob.h"
#include "unicode/suggest.h"

enum {
    /* Closeness is judged by the first keys only. */
    MOST_KEYS_COMPARED = 32
};

/* ---- TrueValues ----------------------------------------------------------------------------- */

vlk_code vlk__schema_read_integer(vlk_text text, vlk__integer *out)
{
    int64_t number = 0;
    uint64_t large = 0;
    vlk_code code = vlk__read_int64(text, &number);
    if (code == VLK_OK)
        *out = (vlk__integer){(uint64_t)number, number < 0};
    if (code != VLK_ERROR_RANGE || vlk__read_uint64(text, &large) != VLK_OK)
        return code;
    *out = (vlk__integer){large, false};
    return VLK_OK;
}

static vlk_code fit_integer(const vlk__schema_type *type, const vlk__subject *subject)
{
    int64_t number = 0;
    vlk_code code = subject->is_key ? VLK_ERROR_RANGE : vlk_get(subject->value, VLK_INT64, &number);
    vlk__integer integer = {(uint64_t)number, number < 0};
    if (code == VLK_ERROR_RANGE)
        code = vlk__schema_read_integer(vlk__subject_text(subject), &integer);
    if (code == VLK_OK && (vlk__integer_below(integer, type->as.integer.least) ||
                           vlk__integer_below(type->as.integer.most, integer)))
        return VLK_ERROR_RANGE;
    return code;
}

static vlk_code fit_real(const vlk__schema_type *type, const vlk__subject *subject)
{
    double number = 0;
    float single = 0;
    vlk_code code;
    if (type->number == VLK_DOUBLE) {
        code = subject->is_key ? vlk__read_double(vlk_name(subject->value), &number)
                               : vlk_get(subject->value, VLK_DOUBLE, &number);
    } else {
        code = subject->is_key ? vlk__read_float(vlk_name(subject->value), &single)
                               : vlk_get(subject->value, VLK_FLOAT, &single);
        number = single;
    }
    bool within = number >= type->as.real.least && number <= type->as.real.most;
    return code == VLK_OK && type->bounded && !within ? VLK_ERROR_RANGE : code;
}

static vlk_code fit_length(const vlk__schema_type *type, const vlk__subject *subject)
{
    if (!type->bounded)
        return VLK_OK;
    vlk_text text = vlk__subject_text(subject);
    if (vlk__size_settles_length(type, text.size))
        return VLK_OK;
    size_t length = 0;
    for (size_t i = 0; i < text.size; i++)
        length += !vlk__is_continuation(text.data[i]);
    return length >= type->shortest && length <= type->longest ? VLK_OK : VLK_ERROR_RANGE;
}

vlk_code vlk__schema_fit_extension(const vlk__schema_type *type, vlk_text path)
{
    for (size_t i = 0; i < type->count; i++) {
        vlk_text end = type->members[i].name;
        if (path.size >= end.size &&
            memcmp(path.data + path.size - end.size, end.data, end.size) == 0)
            return VLK_OK;
    }
    return type->count == 0 ? VLK_OK : VLK_ERROR_CONTENT;
}

static vlk_code fit_blob(const vlk__subject *subject)
{
    size_t size = 0;
    if (!subject->is_key)
        return vlk_get_blob(subject->value, NULL, 0, &size);
    return vlk__is_blob_text(vlk_name(subject->value), &size) ? VLK_OK : VLK_ERROR_TYPE;
}

static vlk_code fit_text(const vlk_schema *schema, const vlk__schema_type *type,
                         const vlk__subject *subject)
{
    bool quoted = subject->is_key || vlk_is_quoted(subject->value);
    if (!quoted && vlk_form_of(subject->value) != VLK_TRUE_VALUE)
        return VLK_ERROR_FORM;
    bool is_null = !quoted && vlk_is_null(subject->value);
    if (is_null || type->kind == VLK_SCHEMA_NULL)
        return is_null && type->kind == VLK_SCHEMA_NULL ? VLK_OK : VLK_ERROR_TYPE;
    switch (type->kind) {
    case VLK_SCHEMA_STRING:
        return quoted ? fit_length(type, subject) : VLK_ERROR_TYPE;
    case VLK_SCHEMA_TEXT:
        return fit_length(type, subject);
    case VLK_SCHEMA_BLOB:
        return fit_blob(subject);
    case VLK_SCHEMA_ENUM:
        return vlk__schema_member_named(schema, type, vlk__subject_text(subject))
                   ? VLK_OK
                   : VLK_ERROR_CONTENT;
    case VLK_SCHEMA_FILE:
        return vlk__schema_fit_extension(type, vlk__subject_text(subject));
    case VLK_SCHEMA_ID:
    case VLK_SCHEMA_REFERENCE:
        return type->item ? fit_integer(type->item, subject) : VLK_OK;
    case VLK_SCHEMA_NULL:
    case VLK_SCHEMA_BOOL:
    case VLK_SCHEMA_INTEGER:
    case VLK_SCHEMA_REAL:
    case VLK_SCHEMA_LIST:
    case VLK_SCHEMA_TUPLE:
    case VLK_SCHEMA_RECORD:
    case VLK_SCHEMA_TAGGED:
    case VLK_SCHEMA_EITHER:
    case VLK_SCHEMA_ANY:
    case VLK_SCHEMA_ALIAS:
        break;
    }
    return VLK_OK;
}

static vlk_code fit_bool(const vlk__subject *subject)
{
    bool truth = false;
    if (!subject->is_key)
        return vlk_get(subject->value, VLK_BOOL, &truth);
    vlk_text key = vlk_name(subject->value);
    return vlk__text_is(key, "true") || vlk__text_is(key, "false") || vlk__text_is(key, "1") ||
                   vlk__text_is(key, "0")
               ? VLK_OK
               : VLK_ERROR_TYPE;
}

vlk_code vlk__schema_fit(const vlk_schema *schema, const vlk__schema_type *type,
                         const vlk__subject *subject)
{
    if (type->kind == VLK_SCHEMA_REAL)
        return fit_real(type, subject);
    if (type->kind == VLK_SCHEMA_INTEGER)
        return fit_integer(type, subject);
    if (type->kind == VLK_SCHEMA_BOOL)
        return fit_bool(subject);
    vlk_code code = fit_text(schema, type, subject);
    return code == VLK_OK && vlk__breaks_pattern(type, subject) ? VLK_ERROR_CONTENT : code;
}

VLK_NOINLINE const vlk__schema_member *vlk__schema_nearest(const vlk__schema_type *type,
                                                           vlk_text name)
{
    const vlk__schema_member *best = NULL;
    vlk__suggestion nearest;
    vlk__suggest_start(&nearest, name);
    for (size_t i = 0; i < type->count && i < VLK_SCHEMA_MOST_SUGGESTED; i++) {
        vlk__suggest_offer(&nearest, type->members[i].name);
        if (nearest.best.data == type->members[i].name.data)
            best = &type->members[i];
    }
    return best;
}

/* ---- Unions --------------------------------------------------------------------------------- */

static const vlk__schema_type *
choose_scalar(const vlk_schema *schema, const vlk__schema_type *either, const vlk__subject *subject)
{
    const vlk__schema_type *naming = NULL;
    const vlk__schema_type *nearest = NULL;
    const vlk__schema_type *ranged = NULL;
    size_t near_count = 0;
    size_t ranges = 0;
    for (size_t i = 0; i < either->count; i++) {
        const vlk__schema_type *branch = either->members[i].type;
        if (!vlk__schema_is_scalar(branch))
            continue;
        vlk_code code = vlk__schema_fit(schema, branch, subject);
        if (code == VLK_OK && !vlk__schema_is_naming(branch))
            return branch;
        if (code == VLK_OK) {
            naming = branch;
        } else if (code == VLK_ERROR_RANGE || code == VLK_ERROR_CONTENT) {
            nearest = branch;
            near_count++;
            ranged = code == VLK_ERROR_RANGE ? branch : ranged;
            ranges += code == VLK_ERROR_RANGE;
        }
    }
    if (naming || near_count <= 1)
        return naming ? naming : nearest;
    for (size_t i = 0; i < either->count; i++) {
        const vlk__schema_type *branch = either->members[i].type;
        if (branch->kind == VLK_SCHEMA_ENUM &&
            vlk__schema_nearest(branch, vlk__subject_text(subject)))
            return branch;
    }
    return ranges == 1 ? ranged : NULL;
}

/* Two points for each key that the record lists, and one for each that it nearly does. */
static size_t record_closeness(const vlk_schema *schema, const vlk__schema_type *record,
                               vlk_value pairs)
{
    size_t points = 0;
    for (size_t i = 0; i < vlk_size(pairs) && i < MOST_KEYS_COMPARED; i++) {
        vlk_text key = vlk_name(vlk_at(pairs, i));
        if (vlk__schema_member_named(schema, record, key))
            points += 2;
        else if (vlk__schema_nearest(record, key))
            points += 1;
    }
    return points;
}

static bool record_allows_keys(const vlk_schema *schema, const vlk__schema_type *record,
                               vlk_value pairs)
{
    for (size_t i = 0; !record->item && i < vlk_size(pairs); i++)
        if (!vlk__schema_member_named(schema, record, vlk_name(vlk_at(pairs, i))))
            return false;
    return true;
}

static const vlk__schema_type *closest_record(const vlk_schema *schema,
                                              const vlk__schema_type *either, vlk_value pairs,
                                              const vlk__schema_type *best)
{
    size_t most = best ? record_closeness(schema, best, pairs) : 0;
    for (size_t i = 0; i < either->count; i++) {
        const vlk__schema_type *branch = either->members[i].type;
        size_t points =
            branch->kind == VLK_SCHEMA_RECORD ? record_closeness(schema, branch, pairs) : 0;
        if (points > most) {
            most = points;
            best = branch;
        }
    }
    return best;
}

static const vlk__schema_type *choose_pairs(const vlk_schema *schema,
                                            const vlk__schema_type *either, vlk_value pairs)
{
    const vlk__schema_type *without_key = NULL;
    const vlk__schema_type *last = NULL;
    size_t candidates = 0;
    for (size_t i = 0; i < either->count; i++) {
        const vlk__schema_member *branch = &either->members[i];
        if (!vlk__schema_is_pairs(branch->type))
            continue;
        if (!branch->required)
            without_key = branch->type;
        else if (vlk_valid(vlk_find_text(pairs, branch->name)))
            return branch->type;
        last = branch->type;
        candidates++;
    }
    if (candidates <= 1)
        return last;
    if (without_key &&
        (without_key->kind == VLK_SCHEMA_TAGGED || record_allows_keys(schema, without_key, pairs)))
        return without_key;
    return closest_record(schema, either, pairs, without_key);
}

static const vlk__schema_type *branch_of_kind(const vlk__schema_type *either,
                                              vlk__schema_kind first, vlk__schema_kind last)
{
    for (size_t i = 0; i < either->count; i++)
        if (either->members[i].type->kind >= first && either->members[i].type->kind <= last)
            return either->members[i].type;
    return NULL;
}

const vlk__schema_type *vlk__schema_choose(const vlk_schema *schema, const vlk__schema_type *either,
                                           const vlk__subject *subject)
{
    const vlk__schema_type *any = branch_of_kind(either, VLK_SCHEMA_ANY, VLK_SCHEMA_ANY);
    vlk_form form = subject->is_key ? VLK_TRUE_VALUE : vlk_form_of(subject->value);
    if (any || form == VLK_TRUE_VALUE)
        return any ? any : choose_scalar(schema, either, subject);
    if (form == VLK_PAIR_ARRAY)
        return choose_pairs(schema, either, subject->value);
    const vlk__schema_type *array = branch_of_kind(either, VLK_SCHEMA_LIST, VLK_SCHEMA_TUPLE);
    if (form == VLK_VALUE_ARRAY || (array && array->shortest == 0))
        return array;
    const vlk__schema_type *pairs = choose_pairs(schema, either, subject->value);
    return pairs ? pairs : array;
}

const vlk__schema_member *vlk__schema_named_case(const vlk_schema *schema,
                                                 const vlk__schema_type *tagged, vlk_value pairs)
{
    vlk_value tag = vlk_find_text(pairs, tagged->as.tag);
    if (vlk_form_of(tag) != VLK_TRUE_VALUE)
        return NULL;
    return vlk__schema_member_named(schema, tagged, vlk_get_text(tag));
}

const vlk__schema_member *vlk__schema_closest_case(const vlk_schema *schema,
                                                   const vlk__schema_type *tagged, vlk_value pairs)
{
    const vlk__schema_member *best =
        vlk__schema_nearest(tagged, vlk_get_text(vlk_find_text(pairs, tagged->as.tag)));
    if (best)
        return best;
    /* Keys that several cases share say nothing, so a tie has no winner. */
    size_t most = 0;
    for (size_t i = 0; i < tagged->count && i < VLK_SCHEMA_MOST_SUGGESTED; i++) {
        size_t points = record_closeness(schema, tagged->members[i].type, pairs);
        if (points >= most) {
            best = points > most ? &tagged->members[i] : NULL;
            most = points;
        }
    }
    return best;
}

vlk_value vlk__schema_misspelled_tag(const vlk__schema_type *tagged, vlk_value pairs)
{
    vlk__suggestion nearest;
    vlk__suggest_start(&nearest, tagged->as.tag);
    for (size_t i = 0; i < vlk_size(pairs) && i < MOST_KEYS_COMPARED; i++)
        vlk__suggest_offer(&nearest, vlk_name(vlk_at(pairs, i)));
    return vlk_find_text(pairs, nearest.best);
}
