/* Ids, references to them, and paths of files. */
#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "number/number.h"
#include "os/os.h"
#include "schema/validator.h"
#include "unicode/suggest.h"

/* Made by the first id or reference with this text. */
typedef struct vlk__id_record {
    const vlk__id_space *space;
    vlk_text text;
    vlk__subject first; /* its `doc` is NULL while the id has only been referred to */
    size_t dangling;
    bool passed; /* by the second walk */
    struct vlk__id_record *older;
} vlk__id_record;

static vlk__id_record *id_record_for(vlk__validator *validator, const vlk__id_space *space,
                                     vlk_text text)
{
    vlk__store_entry *entry = vlk__store_enter(&validator->store, space, text);
    if (!entry || entry->is.pointer)
        return entry ? entry->is.pointer : NULL;
    vlk__id_record *record = vlk__store_take(&validator->store, 1, sizeof *record);
    if (record) {
        *record = (vlk__id_record){.space = space, .text = text, .older = validator->newest_id};
        validator->newest_id = record;
    }
    entry->is.pointer = record;
    return record;
}

VLK_COLD static void report_duplicate_id(const vlk__validator *validator,
                                         const vlk__id_record *record, const vlk__subject *subject)
{
    char path[VLK_HINT_SIZE];
    char first[VLK_HINT_SIZE / 2];
    uint32_t line = vlk_locate_key(record->first.value).line;
    vlk_path(record->first.value, path, sizeof path);
    if (line > 0)
        (void)snprintf(first, sizeof first, "on line %lu", (unsigned long)line);
    else
        (void)snprintf(first, sizeof first, "at %s", vlk__snippet(vlk__text(path)).string);
    vlk_report_options how = {
        .rule = "duplicate-id", .hint = "give one of them another id", .at_key = subject->is_key};
    vlk_ex_report_as(vlk_explore_value(subject->value, validator->log), &how,
                     "has the %s id \"%s\", which is also %s",
                     vlk__snippet(record->space->name).string, vlk__snippet(record->text).string,
                     first);
}

static void declare_id(vlk__validator *validator, vlk__id_record *record,
                       const vlk__subject *subject)
{
    bool repeats = validator->reporting ? record->passed : record->first.value.doc != NULL;
    if (repeats) {
        if (vlk__validator_admits(validator, VLK_SEVERITY_ERROR))
            report_duplicate_id(validator, record, subject);
    } else if (validator->reporting) {
        record->passed = true;
    } else {
        record->first = *subject;
        validator->found[VLK_SEVERITY_ERROR] -= record->dangling;
        validator->dangling -= record->dangling;
    }
}

VLK_COLD static void report_dangling(vlk__validator *validator, const vlk__id_record *wanted,
                                     const vlk__subject *subject)
{
    vlk__suggestion nearest;
    /* A number that is spelled nearly the same is no more likely than any other. */
    vlk__suggest_start(&nearest, vlk__is_number(wanted->text) ? VLK_LITERAL("") : wanted->text);
    for (const vlk__id_record *each = validator->newest_id;
         each && nearest.length > 0 && validator->offers_left > 0;
         each = each->older, validator->offers_left--)
        if (each->space == wanted->space && each->first.value.doc)
            vlk__suggest_offer(&nearest, each->text);

    char hint[VLK_HINT_SIZE] = "refer to an id that this file has, or add it";
    if (nearest.best.data)
        (void)snprintf(hint, sizeof hint, "did you mean \"%s\"?",
                       vlk__snippet(nearest.best).string);
    vlk_report_options how = {.code = VLK_ERROR_MISSING,
                              .rule = "dangling-reference",
                              .hint = hint,
                              .at_key = subject->is_key};
    vlk_ex_report_as(vlk_explore_value(subject->value, validator->log), &how,
                     "is \"%s\", but no %s has that id", vlk__snippet(wanted->text).string,
                     vlk__snippet(wanted->space->name).string);
}

/* The first walk counts it as an error, which is taken back if the id follows. */
static void refer_to_id(vlk__validator *validator, vlk__id_record *record,
                        const vlk__subject *subject)
{
    if (record->first.value.doc)
        return;
    record->dangling++;
    validator->dangling++;
    if (vlk__validator_admits(validator, VLK_SEVERITY_ERROR))
        report_dangling(validator, record, subject);
}

/* ---- Files ---------------------------------------------------------------------------------- */

typedef enum path_answer {
    PATH_UNASKED,
    PATH_FOUND,
    PATH_ABSENT
} path_answer;

static bool build_asset_path(vlk__validator *validator, const vlk__schema_type *type,
                             vlk_text given)
{
    const char *until = type->as.file.until;
    const char *cut = until && until[0] ? strstr(given.data, until) : NULL;
    if (cut)
        given = vlk__text_between(given.data, cut);
    vlk_text folder = type->as.file.folder ? vlk__text(type->as.file.folder) : validator->folder;
    vlk_text ending = vlk__text(type->as.file.append);
    vlk_buffer *path = &validator->path;
    path->size = 0;
    return vlk__buffer_append(path, folder.data, folder.size) &&
           vlk__buffer_append(path, given.data, given.size) &&
           vlk__buffer_append(path, ending.data, ending.size + 1);
}

/* Memory that runs out counts as a yes, as that is reported by itself. */
static bool asset_exists(vlk__validator *validator)
{
    vlk__store *store = &validator->store;
    vlk_text path = vlk__text(validator->path.data);
    const vlk__store_entry *known = vlk__store_find(store, &validator->path, path);
    if (known)
        return known->is.number != PATH_ABSENT;
    vlk__store_entry *entry =
        vlk__store_enter(store, &validator->path, vlk__store_copy(store, path));
    if (store->out_of_memory)
        return true;
    const vlk_validate_options *options = &validator->options;
    vlk_code code = VLK_OK;
    if (!options->file_exists)
        code = vlk__os_find_file(path.data, &options->allocator);
    else if (!options->file_exists(options->context, path.data))
        code = VLK_ERROR_MISSING;
    store->out_of_memory = code == VLK_ERROR_MEMORY;
    entry->is.number = code == VLK_ERROR_MISSING ? PATH_ABSENT : PATH_FOUND;
    return code != VLK_ERROR_MISSING;
}

/* Such a path works on one machine or system at most, so it is not looked for. */
static const char *path_advice(vlk_text given)
{
    if (vlk__is_absolute_path(given))
        return "write a relative path, which works on every machine";
    if (vlk__text_has(given, '\\'))
        return "write / between folders, which works on every system";
    return vlk__text_has(given, '\0') || given.size == 0 ? "write the path of a file" : NULL;
}

static void validate_asset(vlk__validator *validator, const vlk__schema_type *type,
                           const vlk__subject *subject)
{
    vlk_text given = vlk__subject_text(subject);
    const char *advice = path_advice(given);
    if (!advice && !build_asset_path(validator, type, given)) {
        validator->store.out_of_memory = true;
        return;
    }
    if ((!advice && asset_exists(validator)) ||
        !vlk__validator_admits(validator, VLK_SEVERITY_ERROR))
        return;
    vlk_explorer at = vlk_explore_value(subject->value, validator->log);
    vlk_report_options how = {.rule = "bad-path", .hint = advice, .at_key = subject->is_key};
    if (advice) {
        vlk_ex_report_as(at, &how, "is \"%s\", which is not a portable path",
                         vlk__snippet(given).string);
        return;
    }
    char sought[VLK_HINT_SIZE - 64];
    char hint[VLK_HINT_SIZE];
    vlk__escape(sought, sizeof sought, vlk__text(validator->path.data), true);
    (void)snprintf(hint, sizeof hint, "add %s, or correct the path", sought);
    how.code = VLK_ERROR_MISSING;
    how.rule = "missing-file";
    how.hint = hint;
    vlk_ex_report_as(at, &how, "is \"%s\", but there is no such file", vlk__snippet(given).string);
}

VLK_NOINLINE void vlk__validate_name(vlk__validator *validator, const vlk__schema_type *type,
                                     const vlk__subject *subject)
{
    if (type->kind == VLK_SCHEMA_FILE) {
        validate_asset(validator, type, subject);
        return;
    }
    vlk__id_record *record = id_record_for(validator, type->as.space, vlk__subject_text(subject));
    if (record && type->kind == VLK_SCHEMA_ID)
        declare_id(validator, record, subject);
    else if (record)
        refer_to_id(validator, record, subject);
}
