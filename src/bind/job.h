/* The state of one call into the module, and its ways to report and to allocate. */
#ifndef VLK_BIND_JOB_H
#define VLK_BIND_JOB_H

#include "base/memory.h"
#include "bind/object.h"
#include "bind/plan.h"

#include <stdlib.h>

struct vlk__job {
    vlk_binder *binder;
    const vlk_allocator *allocator;
    vlk_log *log;
    size_t errors;
    vlk_code halted; /* memory or a limit ran out, and the rest is skipped in silence */
    bool strict;
    bool in_defaults;
    bool is_trial;          /* a load whose result is only compared */
    bool in_unchanged_list; /* of a save, where the lists inside need no aligning */
    size_t depth, deepest;

    vlk_value versioned_root; /* where the version's Pair is no unknown field */
    vlk__map prefabs;         /* by plan and path; each entry is a user */
    const struct vlk_prefab_source *open_prefab;
    size_t allowance;         /* bytes that may still be copied out of prefabs */
    vlk_buffer *prefab_paths; /* unless NULL, a save lists here the Values that name prefabs */
};

/* `binder` is not NULL. */
vlk__job vlk__job_start(vlk_binder *binder, vlk_log *log);
/* Checks the arguments that every call has. Unless it returns NULL, the job must be finished. */
vlk__plan *vlk__job_begin(vlk__job *job, vlk_binder *binder, const vlk_table *table,
                          const void *object, vlk_log *log);
/* Returns whether all went well. */
bool vlk__job_finish(vlk__job *job);

typedef enum vlk__bind_rule {
    VLK_BIND_BAD_TABLE,
    VLK_BIND_BAD_OBJECT,
    VLK_BIND_BAD_ARGUMENT,
    VLK_BIND_NO_MEMORY,
    VLK_BIND_TOO_DEEP,
    VLK_BIND_TOO_LARGE,
    VLK_BIND_WRONG_FORM,
    VLK_BIND_WRONG_TYPE,
    VLK_BIND_WRONG_COUNT,
    VLK_BIND_OUT_OF_RANGE,
    VLK_BIND_MISSING_KEY,
    VLK_BIND_DUPLICATE_KEY,
    VLK_BIND_UNKNOWN_FIELD,
    VLK_BIND_UNKNOWN_NAME,
    VLK_BIND_UNKNOWN_TYPE,
    VLK_BIND_UNKNOWN_PATH,
    VLK_BIND_DUPLICATE_ID,
    VLK_BIND_DANGLING,
    VLK_BIND_WRONG_TARGET,
    VLK_BIND_MISSING_ASSET,
    VLK_BIND_BAD_PREFAB,
    VLK_BIND_PREFAB_CYCLE,
    VLK_BIND_NEWER_VERSION,
    VLK_BIND_FAILED_MIGRATION
} vlk__bind_rule;

/* `at` is invalid for a mistake that has no place in a document. `hint` may be NULL. */
VLK_COLD void vlk__object_to(vlk__job *job, vlk_value at, vlk__bind_rule rule, const char *hint,
                             const char *format, ...) VLK_PRINTF(5, 6);
#define VLK_NO_VALUE ((vlk_value){NULL, 0})

VLK_COLD void vlk__job_lacks_memory(vlk__job *job, vlk_value at);
VLK_COLD void vlk__job_too_deep(vlk__job *job, vlk_value at);
/* Pass on an error of the reader or the writer: as it is, or as that of the Value that led to it.
 * `file` may be NULL. */
VLK_COLD void vlk__job_relay(vlk__job *job, const vlk_error *error, const char *file,
                             const char *rule);
VLK_COLD void vlk__job_relay_at(vlk__job *job, vlk_value at, const vlk_error *error,
                                const char *rule);

/* Logs nothing. */
VLK_INLINE void *vlk__job_try_block(const vlk__job *job, size_t size)
{
    return job->allocator->resize ? vlk__allocate(job->allocator, size) : malloc(size);
}

/* These log, and return NULL, without memory. The memory is raw. */
void *vlk__job_allocate(vlk__job *job, size_t count, size_t size, vlk_value at);

VLK_INLINE void *vlk__job_block(vlk__job *job, size_t size, vlk_value at)
{
    void *block = vlk__job_try_block(job, size);
    if (VLK_UNLIKELY(!block))
        vlk__job_lacks_memory(job, at);
    return block;
}

VLK_INLINE char *vlk__job_string(vlk__job *job, vlk_text text, vlk_value at)
{
    char *string = vlk__job_block(job, text.size + 1, at);
    if (string) {
        memcpy(string, text.data, text.size);
        string[text.size] = '\0';
    }
    return string;
}

/* These fill raw memory with a valid object, even when they fail. */
void vlk__job_copy(vlk__job *job, const vlk_table *table, void *to, const void *from, vlk_value at);
void vlk__copy_defaults(vlk__job *job, vlk__plan *plan, void *object, vlk_value at);

/* Whether copying the bytes of `initial` makes an object. */
VLK_INLINE bool vlk__has_plain_defaults(const vlk__plan *plan)
{
    return plan->ready && !plan->initial_owns;
}

VLK_INLINE void vlk__fill_defaults(vlk__job *job, vlk__plan *plan, void *object, vlk_value at)
{
    if (VLK_LIKELY(vlk__has_plain_defaults(plan)))
        memcpy(object, plan->initial, plan->size);
    else
        vlk__copy_defaults(job, plan, object, at);
}

VLK_INLINE void *vlk__new_object(vlk__job *job, vlk__plan *plan, vlk_value at)
{
    void *object = vlk__job_block(job, plan->size, at);
    if (object)
        vlk__fill_defaults(job, plan, object, at);
    return object;
}

/* The plan of what a pointer to `declared` points to. Logs, and returns NULL, if that type is not
 * registered. */
vlk__plan *vlk__real_plan(vlk__job *job, vlk__plan *declared, const void *object, vlk_value at);
/* Maps each key of a MAP or MIXED to its entry. */
bool vlk__index_entries(vlk__job *job, const vlk__plan *plan, vlk__run run, vlk__map *index,
                        vlk_value at);

/* Steps into a container, unless the job is halted or that is too deep. `depth--` steps out. */
VLK_INLINE bool vlk__job_descend(vlk__job *job, vlk_value at)
{
    if (VLK_UNLIKELY(job->halted))
        return false;
    if (VLK_UNLIKELY(job->depth >= job->deepest)) {
        if (job->depth >= job->binder->options.max_depth) {
            vlk__job_too_deep(job, at);
            return false;
        }
        job->deepest = job->depth + 1;
    }
    job->depth++;
    return true;
}

#endif
