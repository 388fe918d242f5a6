#include "bind/job.h"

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
    [VLK_BIND_NEWER_VERSION] = {"newer-version", VLK_ERROR_CONTENT, false, false},
    [VLK_BIND_FAILED_MIGRATION] = {"failed-migration", VLK_ERROR_CONTENT, false, false},
};

vlk__job vlk__job_start(vlk_binder *binder, vlk_log *log)
{
    return (vlk__job){.binder = binder,
                      .allocator = &binder->options.allocator,
                      .log = log,
                      .strict = binder->options.strict,
                      .allowance = binder->options.max_expansion};
}

vlk__plan *vlk__job_begin(vlk__job *job, vlk_binder *binder, const vlk_table *table,
                          const void *object, vlk_log *log)
{
    if (!binder || !table || !object) {
        *job = (vlk__job){.log = log};
        vlk__object_to(job, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, NULL,
                       "the binder, the table or the object is NULL");
        return NULL;
    }
    *job = vlk__job_start(binder, log);
    return vlk__plan_of(job, table);
}

bool vlk__job_finish(vlk__job *job)
{
    for (size_t i = 0; i < job->prefabs.capacity; i++)
        vlk__drop_prefab(job->allocator, job->prefabs.entries[i].value.pointer);
    vlk__map_free(&job->prefabs, job->allocator);
    return job->errors == 0;
}

/* ---- Reporting ---- */

static void job_log(vlk__job *job, vlk_value at, const vlk_report_options *how, const char *reason)
{
    job->errors += how->severity == VLK_SEVERITY_ERROR;
    if (vlk_valid(at))
        vlk_ex_report_as(vlk_explore_value(at, job->log), how, "%s", reason);
    else
        vlk__log(job->log, &(vlk_finding){.code = how->code,
                                          .severity = how->severity,
                                          .rule = how->rule,
                                          .reason = reason,
                                          .hint = how->hint});
}

void vlk__object_to(vlk__job *job, vlk_value at, vlk__bind_rule rule, const char *hint,
                    const char *format, ...)
{
    if (job->halted)
        return;
    char reason[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);

    bool warns = rule == VLK_BIND_UNKNOWN_FIELD && !job->strict;
    vlk_report_options how = {.code = bind_rules[rule].code,
                              .severity = warns ? VLK_SEVERITY_WARNING : VLK_SEVERITY_ERROR,
                              .rule = bind_rules[rule].name,
                              .hint = hint,
                              .at_key = bind_rules[rule].at_key};
    job_log(job, at, &how, reason);
    if (bind_rules[rule].halts)
        job->halted = how.code;
}

void vlk__job_lacks_memory(vlk__job *job, vlk_value at)
{
    vlk__object_to(job, at, VLK_BIND_NO_MEMORY, NULL, "%s",
                   vlk_valid(at) ? "ran out of memory" : "out of memory");
}

void vlk__job_too_deep(vlk__job *job, vlk_value at)
{
    vlk__object_to(
        job, at, VLK_BIND_TOO_DEEP, "flatten it, or raise max_depth in the binder's options",
        "%s deeper than the %zu levels that struct binding allows",
        vlk_valid(at) ? "is nested" : "the object is nested", job->binder->options.max_depth);
}

void vlk__job_relay(vlk__job *job, const vlk_error *error, const char *file, const char *rule)
{
    static const char label[] = "error: ";
    const char *labelled = strstr(error->message, label);
    if (error->code == VLK_ERROR_MEMORY) {
        vlk__job_lacks_memory(job, VLK_NO_VALUE);
    } else if (!job->halted) {
        job->errors++;
        vlk__log(job->log,
                 &(vlk_finding){.code = error->code,
                                .rule = rule,
                                .file = file,
                                .position = {error->line, error->column, error->offset},
                                .reason = labelled ? labelled + strlen(label) : error->message});
    }
}

void vlk__job_relay_at(vlk__job *job, vlk_value at, const vlk_error *error, const char *rule)
{
    if (error->code == VLK_ERROR_MEMORY) {
        vlk__job_lacks_memory(job, at);
    } else if (!job->halted) {
        char reason[sizeof error->message + 16];
        (void)snprintf(reason, sizeof reason, "failed: %s", error->message);
        job_log(job, at, &(vlk_report_options){.code = error->code, .rule = rule}, reason);
    }
}

/* ---- Making objects ---- */

void *vlk__job_allocate(vlk__job *job, size_t count, size_t size, vlk_value at)
{
    bool fits = count == 1 || count <= SIZE_MAX / size;
    void *block = fits ? vlk__allocate(job->allocator, count * size) : NULL;
    if (!block)
        vlk__job_lacks_memory(job, at);
    return block;
}

void vlk__job_copy(vlk__job *job, const vlk_table *table, void *to, const void *from, vlk_value at)
{
    vlk__copier copying = {.allocator = job->allocator,
                           .allowance = SIZE_MAX,
                           .levels = job->binder->options.max_depth};
    vlk__copy_object(&copying, table, to, from);
    if (copying.code == VLK_ERROR_TOO_DEEP)
        vlk__job_too_deep(job, at);
    else if (copying.code != VLK_OK)
        vlk__job_lacks_memory(job, at);
}

void vlk__copy_defaults(vlk__job *job, vlk__plan *plan, void *object, vlk_value at)
{
    vlk__prepare_defaults(job, plan);
    if (plan->ready)
        vlk__job_copy(job, plan->table, object, plan->initial, at);
    else
        memset(object, 0, plan->size);
}

/* ---- Looking at objects ---- */

vlk__plan *vlk__real_plan(vlk__job *job, vlk__plan *declared, const void *object, vlk_value at)
{
    if (!declared->tag)
        return declared;
    const vlk_table *table = vlk__real_table(declared->table, object);
    vlk__plan *plan = vlk__plan_named(job->binder, vlk__text(table->name));
    if (plan && vlk_table_is(plan->table, declared->table))
        return plan;
    vlk__object_to(job, at, VLK_BIND_BAD_OBJECT, "call vlk_bind_register",
                   "holds a %s, which is not a registered kind of %s", table->name,
                   declared->table->name);
    return NULL;
}

bool vlk__index_entries(vlk__job *job, const vlk__plan *plan, vlk__run run, vlk__map *index,
                        vlk_value at)
{
    for (size_t i = 0; i < run.count && !job->halted; i++) {
        char *entry = run.items + i * plan->stride;
        const char *key = vlk__entry_key(plan->table, entry);
        void **place = key ? vlk__map_put(index, job->allocator, NULL, vlk__text(key)) : NULL;
        if (place && !*place) {
            *place = entry;
            continue;
        }
        if (!key)
            vlk__object_to(job, at, VLK_BIND_BAD_OBJECT, NULL, "has a NULL as entry %zu", i);
        else if (place)
            vlk__object_to(job, at, VLK_BIND_BAD_OBJECT, NULL,
                           "has two entries for :%s:", vlk__snippet(vlk__text(key)).string);
        else
            vlk__job_lacks_memory(job, at);
        return false;
    }
    return !job->halted;
}
