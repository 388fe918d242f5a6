/* The reason and the hint of each finding of validation, other than those about ids and files. */
#include "base/message.h"
#include "base/text.h"
#include "number/number.h"
#include "read/thousands.h"
#include "schema/describe.h"
#include "schema/validator.h"

enum {
    /* Leaves room in a hint for the words around it. */
    WANTED_SIZE = VLK_HINT_SIZE - 64,
    MOST_KEYS_SEARCHED = 64
};

typedef struct found_words {
    char string[sizeof(vlk__snippet_text) + 2];
} found_words;

static found_words describe_subject(const vlk__subject *subject)
{
    static const char forms[][16] = {[VLK_NO_FORM] = "an empty {}",
                                     [VLK_VALUE_ARRAY] = "a list",
                                     [VLK_PAIR_ARRAY] = "an object"};
    found_words words;
    vlk_form form = subject->is_key ? VLK_TRUE_VALUE : vlk_form_of(subject->value);
    const char *quote = subject->is_key || vlk_is_quoted(subject->value) ? "\"" : "";
    if (form == VLK_TRUE_VALUE)
        (void)snprintf(words.string, sizeof words.string, "%s%s%s", quote,
                       vlk__snippet(vlk__subject_text(subject)).string, quote);
    else
        (void)snprintf(words.string, sizeof words.string, "%s", forms[form]);
    return words;
}

static vlk_explorer finding_explorer(const vlk__validator *validator, vlk_value value)
{
    return vlk_explore_value(value, validator->log);
}

static bool takes_a_number(const vlk__schema_type *type)
{
    for (size_t i = 0; type->kind == VLK_SCHEMA_EITHER && i < type->count; i++)
        if (takes_a_number(type->members[i].type))
            return true;
    return type->kind == VLK_SCHEMA_INTEGER || type->kind == VLK_SCHEMA_REAL;
}

static void hint_for_mismatch(const vlk__schema_type *type, const vlk__subject *subject,
                              vlk_code code, const char *wanted, char hint[VLK_HINT_SIZE])
{
    vlk_text text = vlk__subject_text(subject);
    const vlk__schema_member *nearest =
        type->kind == VLK_SCHEMA_ENUM ? vlk__schema_nearest(type, text) : NULL;
    bool is_unquoted =
        type->kind == VLK_SCHEMA_STRING && code == VLK_ERROR_TYPE && !vlk_is_null(subject->value);
    if (takes_a_number(type) && vlk__hint_grouped_text(text, hint))
        return;
    if (nearest)
        (void)snprintf(hint, VLK_HINT_SIZE, "did you mean \"%s\"?",
                       vlk__snippet(nearest->name).string);
    else if (is_unquoted)
        (void)snprintf(hint, VLK_HINT_SIZE, "if it is meant as text, write \"%s\"",
                       vlk__snippet(text).string);
    else if (type->kind == VLK_SCHEMA_BOOL)
        (void)snprintf(hint, VLK_HINT_SIZE, "write true, false, 1 or 0");
    else if (type->kind == VLK_SCHEMA_BLOB)
        (void)snprintf(hint, VLK_HINT_SIZE,
                       "write \"base64:\", then groups of four, padded with =");
    else if (vlk__schema_is_array(type) || vlk__schema_is_pairs(type))
        (void)snprintf(hint, VLK_HINT_SIZE, "write %s in %s", wanted,
                       vlk__schema_is_array(type) ? "[ ]" : "{ }");
    else
        (void)snprintf(hint, VLK_HINT_SIZE, "write %s", wanted);
}

static const char *rule_for_mismatch(const vlk__schema_type *type, vlk_code code)
{
    if (code == VLK_ERROR_CONTENT)
        return type->kind == VLK_SCHEMA_FILE ? "wrong-extension" : "unknown-value";
    return code == VLK_ERROR_RANGE ? "out-of-range" : "wrong-type";
}

/* The widest limits are left out of a type's description. This names the one passed, if any. */
static const char *width_passed(const vlk__schema_type *type, const vlk__subject *subject)
{
    vlk_text text = vlk__subject_text(subject);
    if (type->kind == VLK_SCHEMA_REAL && type->number == VLK_FLOAT)
        return vlk__read_float(text, &(float){0}) == VLK_OK ? NULL : "a float";
    if (type->kind == VLK_SCHEMA_REAL)
        return vlk__read_double(text, &(double){0}) == VLK_OK ? NULL : "a double";
    if (type->kind != VLK_SCHEMA_INTEGER || type->as.integer.most.negative)
        return NULL;
    if (type->as.integer.most.bits == INT64_MAX)
        return vlk__read_int64(text, &(int64_t){0}) == VLK_OK ? NULL : "an int64";
    return type->as.integer.most.bits == UINT64_MAX &&
                   vlk__schema_read_integer(text, &(vlk__integer){0}) != VLK_OK
               ? "a uint64"
               : NULL;
}

VLK_COLD void vlk__schema_report_mismatch(vlk__validator *validator, const vlk__schema_type *type,
                                          const vlk__subject *subject, vlk_code code)
{
    if (!vlk__count_finding(validator, VLK_SEVERITY_ERROR))
        return;
    bool breaks_pattern = code == VLK_ERROR_CONTENT && vlk__breaks_pattern(type, subject);
    if (vlk__schema_is_naming(type) && type->item && !breaks_pattern)
        type = type->item;
    char wanted[WANTED_SIZE];
    char hint[VLK_HINT_SIZE];
    vlk__schema_describe(type, wanted, sizeof wanted);
    hint_for_mismatch(type, subject, code, wanted, hint);
    vlk_report_options how = {.code = code,
                              .rule =
                                  breaks_pattern ? "wrong-pattern" : rule_for_mismatch(type, code),
                              .hint = hint,
                              .at_key = subject->is_key};
    const char *verb = subject->is_key ? "has the key" : "is";
    vlk_explorer at = finding_explorer(validator, subject->value);
    const char *width = code == VLK_ERROR_RANGE ? width_passed(type, subject) : NULL;
    if (width)
        how.hint = "write a number nearer to zero";
    vlk_ex_report_as(at, &how, "%s %s, %s %s", verb, describe_subject(subject).string,
                     width ? "which does not fit" : "but must be", width ? width : wanted);
}

VLK_COLD void vlk__schema_report_no_branch(vlk__validator *validator,
                                           const vlk__schema_type *either,
                                           const vlk__subject *subject)
{
    vlk_form form = subject->is_key ? VLK_TRUE_VALUE : vlk_form_of(subject->value);
    vlk__schema_member keys[VLK_SCHEMA_MOST_BRANCHES];
    vlk__schema_type choosing = {.kind = VLK_SCHEMA_RECORD, .members = keys};
    for (size_t i = 0; i < either->count; i++)
        if (either->members[i].required)
            keys[choosing.count++] = either->members[i];
    if (choosing.count == 0 || form == VLK_TRUE_VALUE || form == VLK_VALUE_ARRAY) {
        vlk__schema_report_mismatch(validator, either, subject, VLK_ERROR_TYPE);
        return;
    }
    if (!vlk__count_finding(validator, VLK_SEVERITY_ERROR))
        return;
    char names[WANTED_SIZE];
    char hint[VLK_HINT_SIZE];
    vlk__schema_list_members(&choosing, names, sizeof names);
    (void)snprintf(hint, sizeof hint, "add one of the keys %s", names);
    vlk_report_options how = {.code = VLK_ERROR_MISSING, .rule = "missing-key", .hint = hint};
    vlk_ex_report_as(finding_explorer(validator, subject->value), &how,
                     "has no key that says what it is");
}

VLK_COLD void vlk__schema_report_count(vlk__validator *validator, const vlk__schema_type *type,
                                       vlk_value value)
{
    if (!vlk__count_finding(validator, VLK_SEVERITY_ERROR))
        return;
    size_t size = vlk_size(value);
    bool too_few = size < type->shortest;
    char hint[VLK_HINT_SIZE];
    (void)snprintf(hint, sizeof hint, "%s %zu", too_few ? "add" : "remove",
                   too_few ? type->shortest - size : size - type->longest);
    vlk__hint_grouped_elements(value, type->longest, hint);
    vlk_report_options how = {.code = VLK_ERROR_RANGE, .rule = "wrong-count", .hint = hint};
    vlk_ex_report_as(finding_explorer(validator, value), &how, "has %zu %s%s, but must have %s",
                     size, vlk__schema_is_array(type) ? "element" : "key", size == 1 ? "" : "s",
                     vlk__schema_length_words(type).string);
}

VLK_COLD void vlk__schema_report_unknown_key(vlk__validator *validator,
                                             const vlk__schema_type *record, vlk_value pair)
{
    if (!vlk__count_finding(validator, VLK_SEVERITY_ERROR))
        return;
    char hint[VLK_HINT_SIZE] = "remove it";
    const vlk__schema_member *nearest = vlk__schema_nearest(record, vlk_name(pair));
    if (nearest) {
        (void)snprintf(hint, sizeof hint, "did you mean :%s:?", vlk__snippet(nearest->name).string);
    } else if (record->count > 0) {
        char names[WANTED_SIZE];
        vlk__schema_list_members(record, names, sizeof names);
        (void)snprintf(hint, sizeof hint, "a key here is %s%s", record->count > 1 ? "one of " : "",
                       names);
    }
    vlk_report_options how = {.rule = "unknown-key", .hint = hint, .at_key = true};
    vlk_ex_report_as(finding_explorer(validator, pair), &how, "is not a key of %s",
                     record->name ? vlk__snippet(vlk__text(record->name)).string : "this object");
}

/* A key of the PairArray that the record does not list, and that is nearest to `wanted`. */
static vlk_value misspelling_of(const vlk_schema *schema, const vlk__schema_type *record,
                                const vlk__schema_member *wanted, vlk_value pairs)
{
    for (size_t i = 0; i < vlk_size(pairs) && i < MOST_KEYS_SEARCHED; i++) {
        vlk_text key = vlk_name(vlk_at(pairs, i));
        if (!vlk__schema_member_named(schema, record, key) &&
            vlk__schema_nearest(record, key) == wanted)
            return vlk_at(pairs, i);
    }
    return (vlk_value){0};
}

static void report_absent_key(vlk__validator *validator, const vlk__schema_type *record,
                              const vlk__schema_member *member, vlk_value pairs)
{
    /* One mistake gives one error: in a closed record, that of the unknown key. */
    vlk_value misspelling = misspelling_of(validator->schema, record, member, pairs);
    if ((vlk_valid(misspelling) && !record->item) ||
        !vlk__count_finding(validator, VLK_SEVERITY_ERROR))
        return;
    char hint[VLK_HINT_SIZE];
    char wanted[WANTED_SIZE];
    vlk__schema_describe(member->type, wanted, sizeof wanted);
    if (vlk_valid(misspelling))
        (void)snprintf(hint, sizeof hint, "is :%s: meant to be it?",
                       vlk__snippet(vlk_name(misspelling)).string);
    else
        (void)snprintf(hint, sizeof hint, "add it, with %s", wanted);
    vlk_report_options how = {.code = VLK_ERROR_MISSING, .rule = "missing-key", .hint = hint};
    vlk_ex_report_as(finding_explorer(validator, pairs), &how,
                     "is missing the key :%s:", vlk__snippet(member->name).string);
}

/* Whether another error could change what is logged. */
static bool errors_still_matter(const vlk__validator *validator)
{
    if (validator->reporting)
        return validator->room[VLK_SEVERITY_ERROR] > 0;
    return validator->found[VLK_SEVERITY_ERROR] <= validator->options.max_findings;
}

VLK_NOINLINE void vlk__schema_report_missing_keys(vlk__validator *validator,
                                                  const vlk__schema_type *record, vlk_value pairs)
{
    for (size_t i = 0; i < record->count && errors_still_matter(validator); i++) {
        const vlk__schema_member *member = &record->members[i];
        if (member->required && !vlk_valid(vlk_find_text(pairs, member->name)) &&
            !member->type->deprecated)
            report_absent_key(validator, record, member, pairs);
    }
}

VLK_COLD void vlk__schema_report_tag(vlk__validator *validator, const vlk__schema_type *tagged,
                                     vlk_value pairs, const vlk__schema_member *closest)
{
    if (!vlk__count_finding(validator, VLK_SEVERITY_ERROR))
        return;
    char cases[WANTED_SIZE];
    char hint[VLK_HINT_SIZE];
    vlk__schema_list_members(tagged, cases, sizeof cases);
    if (closest)
        (void)snprintf(cases, sizeof cases, "\"%s\"", vlk__snippet(closest->name).string);
    vlk__subject tag = {vlk_find_text(pairs, tagged->as.tag), false};
    if (!vlk_valid(tag.value)) {
        vlk_value misspelling = vlk__schema_misspelled_tag(tagged, pairs);
        if (vlk_valid(misspelling))
            (void)snprintf(hint, sizeof hint, "is :%s: meant to be it?",
                           vlk__snippet(vlk_name(misspelling)).string);
        else
            (void)snprintf(hint, sizeof hint, "add it, with %s", cases);
        vlk_report_options how = {.code = VLK_ERROR_MISSING, .rule = "missing-key", .hint = hint};
        vlk_ex_report_as(finding_explorer(validator, pairs), &how,
                         "is missing the key :%s:", vlk__snippet(tagged->as.tag).string);
        return;
    }
    (void)snprintf(hint, sizeof hint, "%s %s%s", closest ? "did you mean" : "write", cases,
                   closest ? "?" : "");
    vlk__schema_list_members(tagged, cases, sizeof cases);
    vlk_ex_report_as(finding_explorer(validator, tag.value),
                     &(vlk_report_options){.rule = "unknown-value", .hint = hint},
                     "is %s, but must be %s", describe_subject(&tag).string, cases);
}

VLK_COLD void vlk__schema_report_deprecated(vlk__validator *validator, const vlk__schema_type *type,
                                            vlk_value value)
{
    if (vlk__rule_is_listed(validator->options.ignore, "deprecated") ||
        vlk__value_ignores(&validator->ignore_comments, value, "deprecated"))
        return;
    vlk_report_options how = {.severity = VLK_SEVERITY_WARNING,
                              .rule = "deprecated",
                              .hint = type->deprecated[0] ? type->deprecated : "remove it",
                              .at_key = true};
    if (vlk__count_finding(validator, VLK_SEVERITY_WARNING))
        vlk_ex_report_as(finding_explorer(validator, value), &how, "is deprecated");
}

VLK_COLD void vlk__schema_report_depth(vlk__validator *validator, vlk_value value)
{
    vlk_report_options how = {
        .code = VLK_ERROR_TOO_DEEP, .rule = "too-deep", .hint = "nest less, or raise max_depth"};
    if (vlk__count_finding(validator, VLK_SEVERITY_ERROR))
        vlk_ex_report_as(finding_explorer(validator, value), &how, "is nested more than %zu deep",
                         validator->options.max_depth);
}
