/* Starting and finishing a call into binding, logging its errors, and allocating for it. */
#include "bind/context.h"

#include "base/memory.h"
#include "base/message.h"

#include <stdarg.h>

static const struct {
    char name[20];
    vlk_code code;
    bool at_key, halts;
} bind_rules[] = {
    [VLK_BIND_BAD_TABLE] = {"bad-table", VLK_ERROR_ARGUMENT, false, false},
    [VLK_BIND_BAD_OBJECT] = {"bad-object", VLK_ERROR_ARGUMENT, false, false},
    [VLK_BIND_BAD_ARGUMENT] = {"bad-argument", VLK_ERROR_ARGUMENT, false, false},
    [VLK_BIND_NO_MEMORY] = {"out-of-memory", VLK_ERROR_MEMORY, false, true},
    [VLK_BIND_TOO_DEEP] = {"too-deep", VLK_ERROR_TOO_DEEP, false, true},
    [VLK_BIND_TOO_LARGE] = {"too-large", VLK_ERROR_TOO_LARGE, false, true},
    [VLK_BIND_WRONG_FORM] = {"wrong-form", VLK_ERROR_FORM, false, false},
    [VLK_BIND_WRONG_TYPE] = {"wrong-type", VLK_ERROR_TYPE, false, false},
    [VLK_BIND_WRONG_COUNT] = {"wrong-count", VLK_ERROR_RANGE, false, false},
    [VLK_BIND_OUT_OF_RANGE] = {"out-of-range", VLK_ERROR_RANGE, false, false},
    [VLK_BIND_MISSING_KEY] = {"missing-key", VLK_ERROR_MISSING, false, false},
    [VLK_BIND_DUPLICATE_KEY] = {"duplicate-key", VLK_ERROR_DUPLICATE_KEY, true, false},
    [VLK_BIND_REPEATED_ELEMENT] = {"repeated-element", VLK_ERROR_CONTENT, false, false},
    [VLK_BIND_UNKNOWN_FIELD] = {"unknown-field", VLK_ERROR_CONTENT, true, false},
    [VLK_BIND_UNKNOWN_NAME] = {"unknown-name", VLK_ERROR_CONTENT, false, false},
    [VLK_BIND_UNKNOWN_TYPE] = {"unknown-type", VLK_ERROR_CONTENT, false, false},
    [VLK_BIND_UNKNOWN_PATH] = {"unknown-path", VLK_ERROR_MISSING, false, false},
    [VLK_BIND_DUPLICATE_ID] = {"duplicate-id", VLK_ERROR_CONTENT, false, false},
    [VLK_BIND_DANGLING] = {"dangling-reference", VLK_ERROR_MISSING, false, false},
    [VLK_BIND_WRONG_TARGET] = {"wrong-target", VLK_ERROR_TYPE, false, false},
    [VLK_BIND_MISSING_ASSET] = {"missing-asset", VLK_ERROR_MISSING, false, false},
    [VLK_BIND_BAD_PREFAB] = {"bad-prefab", VLK_ERROR_CONTENT, false, false},
    [VLK_BIND_PREFAB_CYCLE] = {"prefab-cycle", VLK_ERROR_CONTENT, false, false},
    [VLK_BIND_STALE_OVERRIDE] = {"stale-override", VLK_ERROR_CONTENT, true, false},
    [VLK_BIND_NEWER_VERSION] = {"newer-version", VLK_ERROR_CONTENT, false, false},
    [VLK_BIND_FAILED_MIGRATION] = {"failed-migration", VLK_ERROR_CONTENT, false, false},
};

vlk__bind_context vlk__make_bind_context(vlk_binder *binder, vlk_log *log)
{
    return (vlk__bind_context){.binder = binder,
                               .allocator = &binder->options.allocator,
                               .log = log,
                               .strict = binder->options.strict,
                               .prefab_cache =
                                   binder->options.cache_prefabs ? &binder->prefabs : NULL,
                               .budget = binder->options.max_expansion};
}

vlk__type_info *vlk__bind_begin(vlk__bind_context *context, vlk_binder *binder,
                                const vlk_table *table, const void *object, vlk_log *log)
{
    if (!binder || !table || !object) {
        *context = (vlk__bind_context){.log = log};
        vlk__bind_report(context, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, NULL,
                         "the binder, the table or the object is NULL");
        return NULL;
    }
    *context = vlk__make_bind_context(binder, log);
    return vlk__type_info_of(context, table);
}

void vlk__forget_prefabs(const vlk_allocator *allocator, vlk__map *prefabs)
{
    for (size_t i = 0; i < prefabs->capacity; i++)
        vlk_prefab_release(prefabs->entries[i].value.pointer);
    vlk__map_free(prefabs, allocator);
}

bool vlk__bind_finish(vlk__bind_context *context)
{
    vlk__forget_prefabs(context->allocator, &context->prefabs);
    for (size_t i = 0; i < context->climbing_paths.capacity; i++)
        vlk__delete_string(context->allocator,
                           vlk__drop_const(context->climbing_paths.entries[i].name.data));
    vlk__map_free(&context->climbing_paths, context->allocator);
    return context->errors == 0;
}

vlk__bind_context vlk__begin_trial(const vlk__bind_context *context, vlk_log *silence)
{
    vlk__bind_context trial = *context;
    trial.log = silence;
    trial.errors = 0;
    trial.strict = false;
    trial.is_trial = true;
    trial.prefab_paths = NULL;
    return trial;
}

void vlk__end_trial(vlk__bind_context *context, const vlk__bind_context *trial, vlk_value at)
{
    context->prefabs = trial->prefabs;
    context->climbing_paths = trial->climbing_paths;
    if (trial->halted == VLK_ERROR_MEMORY)
        vlk__bind_out_of_memory(context, at);
}

/* ---- Reporting ---- */

static void log_finding_of_binding(vlk__bind_context *context, vlk_value at,
                                   const vlk_report_options *how, const char *reason)
{
    context->errors += how->severity == VLK_SEVERITY_ERROR;
    if (vlk_valid(at))
        vlk_ex_report_as(vlk_explore_value(at, context->log), how, "%s", reason);
    else
        vlk__log(context->log, &(vlk_finding){.code = how->code,
                                              .severity = how->severity,
                                              .rule = how->rule,
                                              .reason = reason,
                                              .hint = how->hint});
}

void vlk__bind_report(vlk__bind_context *context, vlk_value at, vlk__bind_rule rule,
                      const char *hint, const char *format, ...)
{
    if (context->halted)
        return;
    char reason[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);

    bool warns =
        rule == VLK_BIND_STALE_OVERRIDE || (rule == VLK_BIND_UNKNOWN_FIELD && !context->strict);
    vlk_report_options how = {.code = bind_rules[rule].code,
                              .severity = warns ? VLK_SEVERITY_WARNING : VLK_SEVERITY_ERROR,
                              .rule = bind_rules[rule].name,
                              .hint = hint,
                              .at_key = bind_rules[rule].at_key};
    log_finding_of_binding(context, at, &how, reason);
    if (bind_rules[rule].halts)
        context->halted = how.code;
}

void vlk__bind_out_of_memory(vlk__bind_context *context, vlk_value at)
{
    vlk__bind_report(context, at, VLK_BIND_NO_MEMORY, NULL, "%s",
                     vlk_valid(at) ? "ran out of memory" : "out of memory");
}

void vlk__bind_too_deep(vlk__bind_context *context, vlk_value at)
{
    vlk__bind_report(
        context, at, VLK_BIND_TOO_DEEP, "flatten it, or raise max_depth in the binder's options",
        "%s deeper than the %zu levels that struct binding allows",
        vlk_valid(at) ? "is nested" : "the object is nested", context->binder->options.max_depth);
}

void vlk__bind_forward(vlk__bind_context *context, const vlk_error *error, const char *file,
                       const char *rule)
{
    static const char label[] = "error: ";
    const char *labelled = strstr(error->message, label);
    if (error->code == VLK_ERROR_MEMORY) {
        vlk__bind_out_of_memory(context, VLK_NO_VALUE);
    } else if (!context->halted) {
        context->errors++;
        vlk__log(context->log,
                 &(vlk_finding){.code = error->code,
                                .rule = rule,
                                .file = file,
                                .position = {error->line, error->column, error->offset},
                                .reason = labelled ? labelled + strlen(label) : error->message});
    }
}

void vlk__bind_forward_at(vlk__bind_context *context, vlk_value at, const vlk_error *error,
                          const char *rule)
{
    if (error->code == VLK_ERROR_MEMORY) {
        vlk__bind_out_of_memory(context, at);
    } else if (!context->halted) {
        char reason[sizeof error->message + 16];
        (void)snprintf(reason, sizeof reason, "failed: %s", error->message);
        log_finding_of_binding(context, at,
                               &(vlk_report_options){.code = error->code, .rule = rule}, reason);
    }
}

/* ---- Making objects ---- */

void *vlk__bind_allocate_array(vlk__bind_context *context, size_t count, size_t size, vlk_value at)
{
    bool fits = count == 1 || count <= SIZE_MAX / size;
    void *block = fits ? vlk__allocate(context->allocator, count * size) : NULL;
    if (!block)
        vlk__bind_out_of_memory(context, at);
    return block;
}

static void copy_and_report(vlk__bind_context *context, const vlk_table *table, void *to,
                            const void *from, vlk_value at, bool is_uninitialised)
{
    vlk__copier copying = {.allocator = context->allocator,
                           .budget = SIZE_MAX,
                           .levels = context->binder->options.max_depth};
    (is_uninitialised ? vlk__copy_bytes_deeply : vlk__copy_object)(&copying, table, to, from);
    if (copying.code == VLK_ERROR_TOO_DEEP)
        vlk__bind_too_deep(context, at);
    else if (copying.code != VLK_OK)
        vlk__bind_out_of_memory(context, at);
}

void vlk__bind_copy_object(vlk__bind_context *context, const vlk_table *table, void *to,
                           const void *from, vlk_value at)
{
    copy_and_report(context, table, to, from, at, false);
}

void *vlk__bind_duplicate(vlk__bind_context *context, const vlk_table *table, const void *from)
{
    void *copy = vlk__bind_allocate(context, table->size, VLK_NO_VALUE);
    if (copy && vlk__is_managed(table))
        vlk__make_blank(table, copy);
    if (copy)
        copy_and_report(context, table, copy, from, VLK_NO_VALUE, !vlk__is_managed(table));
    return copy;
}

void vlk__apply_defaults(vlk__bind_context *context, vlk__type_info *type, void *object,
                         vlk_value at)
{
    if (!type->ready)
        vlk__prepare_defaults(context, type);
    if (!type->ready || (type->managed && !type->sets_default))
        return;
    if (vlk__has_plain_defaults(type)) {
        memcpy(object, type->defaults, type->size);
    } else if (!type->managed || type->kind != VLK_TABLE_STRUCT) {
        copy_and_report(context, type->table, object, type->defaults, at, !type->managed);
    } else {
        for (const vlk__field_info *field = type->fields; field < type->fields + type->field_count;
             field++) {
            char *member = (char *)object + field->offset;
            const char *value = (const char *)type->defaults + field->offset;
            if (field->sets_default && field->type->kind == VLK_TABLE_SCALAR)
                memcpy(member, value, field->type->size);
            else if (field->sets_default)
                vlk__bind_copy_object(context, field->type->table, member, value, at);
        }
    }
}

void vlk__copy_defaults(vlk__bind_context *context, vlk__type_info *type, void *object,
                        vlk_value at)
{
    vlk__make_blank(type->table, object);
    vlk__apply_defaults(context, type, object, at);
}

void vlk__reset_to_defaults(vlk__bind_context *context, vlk__type_info *type, void *object,
                            vlk_value at)
{
    vlk__destroy_object(context->allocator, type->table, object);
    vlk__fill_defaults(context, type, object, at);
}

/* ---- Looking at objects ---- */

vlk__type_info *vlk__dynamic_type(vlk__bind_context *context, vlk__type_info *declared,
                                  const void *object, vlk_value at)
{
    if (!declared->tag)
        return declared;
    const vlk_table *table = vlk__dynamic_table(declared->table, object);
    vlk__type_info *type = vlk__type_info_named(context->binder, vlk__text(table->name));
    if (type && vlk_table_is(type->table, declared->table))
        return type;
    vlk__bind_report(context, at, VLK_BIND_BAD_OBJECT, "call vlk_bind_register",
                     "holds a %s, which is not a registered kind of %s", table->name,
                     declared->table->name);
    return NULL;
}

vlk__type_info *vlk__type_of_entry(vlk__bind_context *context, const vlk__type_info *type,
                                   const void *entry, vlk_value at)
{
    return type->kind == VLK_TABLE_MIXED
               ? vlk__dynamic_type(context, type->item, vlk__pointee(type->table, entry), at)
               : type->item;
}

static int compare_proxy_keys(const void *a, const void *b)
{
    const vlk__element_proxy *left = a;
    const vlk__element_proxy *right = b;
    return strcmp(left->key ? left->key : left->text, right->key ? right->key : right->text);
}

vlk__vector vlk__open_elements(vlk__bind_context *context, const vlk__type_info *type,
                               const void *object)
{
    vlk__vector row = vlk__elements_of(type->table, object);
    if (!vlk__is_iterated(type->table) || row.count == 0)
        return row;
    row.items = vlk__bind_allocate_array(context, row.count, type->stride, VLK_NO_VALUE);
    if (!row.items)
        return (vlk__vector){0};
    vlk__element_cursor cursor;
    vlk__start_elements(&cursor, type->table, object);
    for (size_t i = 0; i < row.count; i++)
        memcpy(row.items + i * type->stride, vlk__next_element(&cursor), type->stride);
    if (type->kind == VLK_TABLE_MAP && type->table->own.operations->unordered)
        qsort(row.items, row.count, type->stride, compare_proxy_keys);
    return row;
}

void vlk__close_elements(const vlk__bind_context *context, const vlk__type_info *type,
                         vlk__vector elements)
{
    if (vlk__is_iterated(type->table))
        vlk__release(context->allocator, elements.items, elements.count * type->stride);
}

bool vlk__index_entries(vlk__bind_context *context, const vlk__type_info *type, vlk__vector vector,
                        vlk__map *index, vlk_value at)
{
    for (size_t i = 0; i < vector.count && !context->halted; i++) {
        char *entry = vector.items + i * type->stride;
        const char *key = vlk__entry_key(type->table, entry);
        void **place = key ? vlk__map_put(index, context->allocator, NULL, vlk__text(key)) : NULL;
        if (place && !*place) {
            *place = entry;
            continue;
        }
        if (!key)
            vlk__bind_report(context, at, VLK_BIND_BAD_OBJECT, NULL, "has a NULL as entry %zu", i);
        else if (place)
            vlk__bind_report(context, at, VLK_BIND_BAD_OBJECT, NULL,
                             "has two entries for :%s:", vlk__snippet(vlk__text(key)).string);
        else
            vlk__bind_out_of_memory(context, at);
        return false;
    }
    return !context->halted;
}
