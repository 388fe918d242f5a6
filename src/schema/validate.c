/* Walking a document beside its schema. Each Value is visited once in each walk. */
#include "base/message.h"
#include "os/os.h"
#include "schema/log.h"
#include "schema/validator.h"

enum {
    VALIDATE_MAX_FINDINGS = 100,
    VALIDATE_LONGEST_VECTOR = 16
};

/* The helpers that need stack stay out of line, as the recursion has little to spare. */
VLK_NOINLINE static void validate_scalar(vlk__validator *validator, const vlk__schema_type *type,
                                         vlk_value value, bool is_key)
{
    vlk__subject subject = {value, is_key};
    vlk_code code = vlk__schema_fit(validator->schema, type, &subject);
    if (code != VLK_OK) {
        vlk__schema_report_mismatch(validator, type, &subject, code);
        return;
    }
    if (vlk__schema_is_naming(type) || type->is_color)
        vlk__visit_subject(validator, type, value, is_key);
    if (type->kind == VLK_SCHEMA_FILE)
        vlk__validate_asset(validator, type, &subject);
    else if (vlk__schema_is_naming(type))
        vlk__validate_id(validator, type, &subject);
}

/* NULL, after a finding, if there is no branch to go on with. */
VLK_NOINLINE static const vlk__schema_type *validate_choice(vlk__validator *validator,
                                                            const vlk__schema_type *either,
                                                            vlk_value value, bool is_key)
{
    vlk__subject subject = {value, is_key};
    const vlk__schema_type *branch = vlk__schema_choose(validator->schema, either, &subject);
    if (!branch)
        vlk__schema_report_no_branch(validator, either, &subject);
    else if (branch->deprecated && !either->deprecated)
        vlk__schema_report_deprecated(validator, branch, value);
    return branch;
}

/* Whether to go on to the children. */
VLK_NOINLINE static bool validate_container(vlk__validator *validator, const vlk__schema_type *type,
                                            vlk_value value)
{
    vlk_form form = vlk_form_of(value);
    if (form != (vlk__schema_is_array(type) ? VLK_VALUE_ARRAY : VLK_PAIR_ARRAY) &&
        form != VLK_NO_FORM) {
        vlk__schema_report_mismatch(validator, type, &(vlk__subject){value, false}, VLK_ERROR_FORM);
        return false;
    }
    if (validator->levels_left == 0) {
        vlk__schema_report_depth(validator, value);
        return false;
    }
    if (type->is_color)
        vlk__visit_subject(validator, type, value, false);
    return true;
}

/* A short array of floats, the most common thing in a scene, is read in one call. */
VLK_NOINLINE static bool is_fitting_vector(const vlk__schema_type *list, vlk_value array)
{
    const vlk__schema_type *item = list->item;
    size_t size = list->longest;
    float numbers[VALIDATE_LONGEST_VECTOR];
    if (item->kind != VLK_SCHEMA_REAL || item->number != VLK_FLOAT || item->deprecated ||
        list->unique || list->is_color || vlk_get_array(array, VLK_FLOAT, numbers, size) != VLK_OK)
        return false;
    for (size_t i = 0; item->bounded && i < size; i++)
        if (!(numbers[i] >= item->as.real.least && numbers[i] <= item->as.real.most))
            return false;
    return true;
}

VLK_NOINLINE static void start_validated_items(vlk_cursor *cursor, vlk_value container)
{
    *cursor = vlk_ex_items(vlk_explore_value(container, NULL));
}

/* Its `doc` is NULL after the last. */
VLK_NOINLINE static vlk_value next_validated_item(vlk_cursor *cursor)
{
    vlk_explorer item;
    return vlk_ex_next(cursor, &item) ? vlk_ex_value(item) : (vlk_value){0};
}

VLK_NOINLINE static void validate_array(vlk__validator *validator, const vlk__schema_type *type,
                                        vlk_value array)
{
    size_t size = vlk_size(array);
    if (size < type->shortest || size > type->longest) {
        vlk__schema_report_count(validator, type, array);
        /* In a tuple, which element is which would be a guess. */
        if (type->kind == VLK_SCHEMA_TUPLE)
            return;
    }
    validator->levels_left--;
    vlk_cursor cursor;
    start_validated_items(&cursor, array);
    for (size_t i = 0; i < size; i++) {
        if (type->unique)
            vlk__validate_unique(validator, type, array, i);
        vlk__validate_quickly(validator, type->item ? type->item : type->members[i].type,
                              next_validated_item(&cursor));
    }
    validator->levels_left++;
}

/* Files mostly have their keys in the schema's order, so the one after the last is tried first. */
VLK_NOINLINE static const vlk__schema_member *member_for_pair(const vlk_schema *schema,
                                                              const vlk__schema_type *record,
                                                              size_t expected, vlk_value pair)
{
    if (record->count == 0)
        return NULL;
    vlk_text key = vlk_name(pair);
    if (expected < record->count && vlk__keys_equal(record->members[expected].name, key))
        return &record->members[expected];
    return vlk__schema_member_named(schema, record, key);
}

VLK_NOINLINE const vlk__schema_type *vlk__validate_unlisted_key(vlk__validator *validator,
                                                                const vlk__schema_type *record,
                                                                const vlk__schema_type *tagged,
                                                                vlk_value pair)
{
    if (tagged && vlk__keys_equal(tagged->as.tag, vlk_name(pair)))
        return NULL;
    if (!record->item)
        vlk__schema_report_unknown_key(validator, record, pair);
    const vlk__schema_type *keys = record->keys;
    if (keys && keys->kind == VLK_SCHEMA_EITHER)
        keys = validate_choice(validator, keys, pair, true);
    if (keys)
        validate_scalar(validator, keys, pair, true);
    return record->item;
}

/* The second walk reports a tag where it stands, among the other Pairs. */
VLK_COLD static void report_if_bad_tag(vlk__validator *validator, const vlk__schema_type *tagged,
                                       vlk_value pairs, vlk_value pair)
{
    if (vlk_same(pair, vlk_find_text(pairs, tagged->as.tag)) &&
        !vlk__schema_named_case(validator->schema, tagged, pairs))
        vlk__schema_report_tag(validator, tagged, pairs,
                               vlk__schema_closest_case(validator->schema, tagged, pairs));
}

/* `tagged` is the union that the record is a case of, or NULL. */
VLK_NOINLINE static void validate_record(vlk__validator *validator, const vlk__schema_type *record,
                                         vlk_value pairs, const vlk__schema_type *tagged)
{
    size_t size = vlk_size(pairs);
    if (size < record->shortest || size > record->longest)
        vlk__schema_report_count(validator, record, pairs);
    if (validator->reporting)
        vlk__schema_report_missing_keys(validator, record, pairs);

    uint64_t missing = record->required_mask;
    validator->levels_left--;
    vlk_cursor cursor;
    start_validated_items(&cursor, pairs);
    size_t expected = 0;
    for (vlk_value pair; (pair = next_validated_item(&cursor)).doc;) {
        if (tagged && validator->reporting)
            report_if_bad_tag(validator, tagged, pairs, pair);
        const vlk__schema_member *member =
            member_for_pair(validator->schema, record, expected, pair);
        const vlk__schema_type *type =
            member ? member->type : vlk__validate_unlisted_key(validator, record, tagged, pair);
        if (member) {
            expected = (size_t)(member - record->members) + 1;
            if (expected <= VLK_SCHEMA_MASK_BITS)
                missing &= ~((uint64_t)1 << (expected - 1));
        }
        if (type)
            vlk__validate_quickly(validator, type, pair);
    }
    validator->levels_left++;
    if (!validator->reporting && (missing || record->has_late_required))
        vlk__schema_report_missing_keys(validator, record, pairs);
}

/* The record to go on with, or NULL. */
VLK_NOINLINE static const vlk__schema_type *
validate_tag(vlk__validator *validator, const vlk__schema_type *tagged, vlk_value pairs)
{
    const vlk__schema_member *chosen = vlk__schema_named_case(validator->schema, tagged, pairs);
    if (chosen) {
        if (chosen->type->deprecated)
            vlk__schema_report_deprecated(validator, chosen->type, pairs);
        return chosen->type;
    }
    chosen = vlk__schema_closest_case(validator->schema, tagged, pairs);
    bool absent = !vlk_valid(vlk_find_text(pairs, tagged->as.tag));
    if (!chosen || absent || !validator->reporting)
        vlk__schema_report_tag(validator, tagged, pairs, chosen);
    /* A misspelled key of the tag would be reported a second time, as unknown. */
    if (!chosen || (absent && vlk_valid(vlk__schema_misspelled_tag(tagged, pairs))))
        return NULL;
    return chosen->type;
}

void vlk__validate_value(vlk__validator *validator, const vlk__schema_type *type, vlk_value value)
{
    if (type->deprecated)
        vlk__schema_report_deprecated(validator, type, value);
    if (type->kind == VLK_SCHEMA_EITHER)
        type = validate_choice(validator, type, value, false);
    if (!type || type->kind == VLK_SCHEMA_ANY)
        return;
    if (type->kind == VLK_SCHEMA_LIST && type->longest <= VALIDATE_LONGEST_VECTOR &&
        validator->levels_left > 0 && is_fitting_vector(type, value))
        return;
    if (vlk__schema_is_scalar(type)) {
        validate_scalar(validator, type, value, false);
    } else if (!validate_container(validator, type, value)) {
        return;
    } else if (vlk__schema_is_array(type)) {
        validate_array(validator, type, value);
    } else if (type->kind == VLK_SCHEMA_RECORD) {
        validate_record(validator, type, value, NULL);
    } else {
        const vlk__schema_type *record = validate_tag(validator, type, value);
        if (record)
            validate_record(validator, record, value, type);
    }
}

/* As in vlk_check, errors take the room first, and warnings what is left of it. */
static void report_findings(vlk__validator *validator, const vlk__schema_type *type,
                            vlk_value value)
{
    size_t limit = validator->options.max_findings;
    size_t errors = validator->found[VLK_SEVERITY_ERROR];
    validator->room[VLK_SEVERITY_ERROR] = errors < limit ? errors : limit;
    validator->room[VLK_SEVERITY_WARNING] = limit - validator->room[VLK_SEVERITY_ERROR];
    validator->reporting = true;
    vlk__validate_value(validator, type, value);
    if (errors > limit || (errors + validator->found[VLK_SEVERITY_WARNING] > limit &&
                           !vlk__rule_is_listed(validator->options.ignore, "too-many-findings")))
        vlk__log_left_out(validator->log, vlk__schema_file_of(value),
                          errors > limit ? VLK_SEVERITY_ERROR : VLK_SEVERITY_WARNING, limit);
}

vlk_code vlk__validate(vlk_value value, const vlk_schema *schema, const vlk__schema_type *type,
                       const vlk_validate_options *options, const vlk__validate_hooks *hooks,
                       vlk_log *log)
{
    if (!schema || !vlk_valid(value)) {
        vlk__schema_log_argument(log, schema ? "handle" : "schema");
        return VLK_ERROR_ARGUMENT;
    }
    if (!type)
        type = schema->root;
    vlk_validate_options given = options ? *options : (vlk_validate_options){0};
    if (given.max_findings == 0)
        given.max_findings = VALIDATE_MAX_FINDINGS;
    if (given.max_depth == 0)
        given.max_depth = VLK_DEFAULT_MAX_DEPTH;
    vlk__validator validator = {.schema = schema,
                                .options = given,
                                .hooks = *hooks,
                                .log = log,
                                .levels_left = given.max_depth,
                                .arena.allocator = given.allocator,
                                .ids = {.seed = vlk__os_seed(),
                                        .declared.allocator = given.allocator,
                                        .references.allocator = given.allocator},
                                .folder = vlk__folder_of_document(value.doc),
                                .ignore_comments.comment.allocator = given.allocator,
                                .path.allocator = given.allocator};
    vlk__validate_quickly(&validator, type, value);
    vlk__resolve_ids(&validator);
    validator.arena.out_of_memory |= validator.ignore_comments.out_of_memory;
    size_t errors = validator.found[VLK_SEVERITY_ERROR];
    size_t warnings = validator.found[VLK_SEVERITY_WARNING];
    if (hooks->counts_only) {
        log->count += errors;
        log->warnings += warnings;
    } else if (!validator.arena.out_of_memory && errors + warnings > 0) {
        report_findings(&validator, type, value);
    }
    if (validator.arena.out_of_memory)
        vlk__schema_log_memory(log, vlk__schema_file_of(value));
    vlk_buffer_free(&validator.ids.declared);
    vlk_buffer_free(&validator.ids.references);
    vlk_buffer_free(&validator.path);
    vlk__ignore_comments_free(&validator.ignore_comments);
    vlk__schema_arena_free(&validator.arena);
    if (validator.arena.out_of_memory)
        return VLK_ERROR_MEMORY;
    return errors == 0 ? VLK_OK : VLK_ERROR_CONTENT;
}

bool vlk_validate(vlk_value value, const vlk_schema *schema, const vlk_validate_options *options,
                  vlk_log *log)
{
    return vlk__validate(value, schema, NULL, options, &(vlk__validate_hooks){0}, log) == VLK_OK;
}
