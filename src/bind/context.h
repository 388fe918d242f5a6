/* The state of one call into binding, with its error reporting and allocation. */
#ifndef VLK_BIND_CONTEXT_H
#define VLK_BIND_CONTEXT_H

#include "base/memory.h"
#include "bind/object.h"
#include "bind/type_info.h"

#include <stdlib.h>

struct vlk__bind_context {
    vlk_binder *binder;
    const vlk_allocator *allocator;
    vlk_log *log;
    size_t errors;
    vlk_code halted; /* memory or a limit ran out, so the rest is skipped without more messages */
    bool strict;
    bool in_defaults;
    bool is_trial; /* a load or save whose result is only compared */
    bool
        in_unchanged_item; /* of a list that is being saved, so the lists inside need no matching */
    size_t depth, deepest;

    vlk_value versioned_root; /* the root whose version key is not an unknown field */
    vlk__map prefabs;         /* by type and path; each entry holds a reference */
    vlk__map
        climbing_paths; /* those with "..", which it owns: whether a link changes their meaning */
    vlk__map *prefab_cache; /* the same for those that outlive the call; may be NULL */
    vlk_text unknown_name;  /* of the type that the struct which is loaded next stands in for */
    const struct vlk_prefab_source *open_prefab;
    vlk__map hidden;           /* what is being removed, and so is not linked */
    struct vlk__id_index *ids; /* unless NULL, linking keeps its ids here */
    size_t budget;             /* bytes that may still be copied out of prefabs */
    vlk_buffer *prefab_paths;  /* unless NULL, a save lists here the Values that name prefabs */
};

/* `binder` is not NULL. */
vlk__bind_context vlk__make_bind_context(vlk_binder *binder, vlk_log *log);
/* Checks the arguments that every call has. Unless it returns NULL, the call must be finished. */
vlk__type_info *vlk__bind_begin(vlk__bind_context *context, vlk_binder *binder,
                                const vlk_table *table, const void *object, vlk_log *log);
/* Releases the prefabs in a map of them, and empties it. */
void vlk__forget_prefabs(const vlk_allocator *allocator, vlk__map *prefabs);
/* Returns whether all went well. */
bool vlk__bind_finish(vlk__bind_context *context);

/* A copy of the context that logs to `silence`, and counts its errors apart. What it copies out of
 * prefabs is soon freed, and so is not charged to the budget. Ending it hands its caches back, and
 * reports only a lack of memory. */
vlk__bind_context vlk__begin_trial(const vlk__bind_context *context, vlk_log *silence);
void vlk__end_trial(vlk__bind_context *context, const vlk__bind_context *trial, vlk_value at);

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
    VLK_BIND_REPEATED_ELEMENT,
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
    VLK_BIND_STALE_OVERRIDE,
    VLK_BIND_NEWER_VERSION,
    VLK_BIND_FAILED_MIGRATION
} vlk__bind_rule;

/* `at` is invalid for a mistake that has no place in a document. `hint` may be NULL. */
VLK_COLD void vlk__bind_report(vlk__bind_context *context, vlk_value at, vlk__bind_rule rule,
                               const char *hint, const char *format, ...) VLK_PRINTF(5, 6);
#define VLK_NO_VALUE ((vlk_value){NULL, 0})

VLK_COLD void vlk__bind_out_of_memory(vlk__bind_context *context, vlk_value at);
VLK_COLD void vlk__bind_too_deep(vlk__bind_context *context, vlk_value at);
/* Log an error from the reader or the writer: at its own position, or at the Value that led to it.
 * `file` may be NULL. */
VLK_COLD void vlk__bind_forward(vlk__bind_context *context, const vlk_error *error,
                                const char *file, const char *rule);
VLK_COLD void vlk__bind_forward_at(vlk__bind_context *context, vlk_value at, const vlk_error *error,
                                   const char *rule);

/* Logs nothing. */
VLK_INLINE void *vlk__bind_try_allocate(const vlk__bind_context *context, size_t size)
{
    return context->allocator->resize ? vlk__allocate(context->allocator, size) : malloc(size);
}

/* These log and return NULL when memory runs out. The memory is uninitialised. */
void *vlk__bind_allocate_array(vlk__bind_context *context, size_t count, size_t size, vlk_value at);

VLK_INLINE void *vlk__bind_allocate(vlk__bind_context *context, size_t size, vlk_value at)
{
    void *block = vlk__bind_try_allocate(context, size);
    if (VLK_UNLIKELY(!block))
        vlk__bind_out_of_memory(context, at);
    return block;
}

VLK_INLINE char *vlk__bind_copy_string(vlk__bind_context *context, vlk_text text, vlk_value at)
{
    char *string = vlk__bind_allocate(context, text.size + 1, at);
    if (string) {
        memcpy(string, text.data, text.size);
        string[text.size] = '\0';
    }
    return string;
}

/* As vlk__copy_object, and logs. */
void vlk__bind_copy_object(vlk__bind_context *context, const vlk_table *table, void *to,
                           const void *from, vlk_value at);
/* Returns a new copy, which lacks parts if the call has failed; or NULL. */
void *vlk__bind_duplicate(vlk__bind_context *context, const vlk_table *table, const void *from);
/* Fills uninitialised memory with a valid object, even when it fails. */
void vlk__copy_defaults(vlk__bind_context *context, vlk__type_info *type, void *object,
                        vlk_value at);
/* The same for a blank object. */
void vlk__apply_defaults(vlk__bind_context *context, vlk__type_info *type, void *object,
                         vlk_value at);
/* The same for any valid object. */
void vlk__reset_to_defaults(vlk__bind_context *context, vlk__type_info *type, void *object,
                            vlk_value at);

/* Whether copying the bytes of `defaults` makes an object. */
VLK_INLINE bool vlk__has_plain_defaults(const vlk__type_info *type)
{
    return type->ready && !type->defaults_own_memory;
}

VLK_INLINE void vlk__fill_defaults(vlk__bind_context *context, vlk__type_info *type, void *object,
                                   vlk_value at)
{
    if (VLK_LIKELY(vlk__has_plain_defaults(type)))
        memcpy(object, type->defaults, type->size);
    else
        vlk__copy_defaults(context, type, object, at);
}

VLK_INLINE void *vlk__new_object(vlk__bind_context *context, vlk__type_info *type, vlk_value at)
{
    void *object = vlk__allocate_object(context->allocator, type->table);
    if (object)
        vlk__fill_defaults(context, type, object, at);
    else
        vlk__bind_out_of_memory(context, at);
    return object;
}

/* The type of what a pointer to `declared` points to. Logs, and returns NULL, if that type is not
 * registered. */
vlk__type_info *vlk__dynamic_type(vlk__bind_context *context, vlk__type_info *declared,
                                  const void *object, vlk_value at);
/* The same for the value of an entry in a MAP or MIXED. */
vlk__type_info *vlk__type_of_entry(vlk__bind_context *context, const vlk__type_info *type,
                                   const void *entry, vlk_value at);
/* The elements of a container in a row; for one that is iterated, a row of proxies, which must be
 * closed. It is empty after a failure. */
vlk__vector vlk__open_elements(vlk__bind_context *context, const vlk__type_info *type,
                               const void *object);
void vlk__close_elements(const vlk__bind_context *context, const vlk__type_info *type,
                         vlk__vector elements);
VLK_INLINE char *vlk__nth_item(const vlk__type_info *type, vlk__vector elements, size_t index)
{
    return vlk__entry_value(type->table, elements.items + index * type->stride);
}

/* Maps each key of a MAP or MIXED to its entry. */
bool vlk__index_entries(vlk__bind_context *context, const vlk__type_info *type, vlk__vector vector,
                        vlk__map *index, vlk_value at);

/* Steps into a container, unless the call is halted or that is too deep. `depth--` steps out. */
VLK_INLINE bool vlk__bind_descend(vlk__bind_context *context, vlk_value at)
{
    if (VLK_UNLIKELY(context->halted))
        return false;
    if (VLK_UNLIKELY(context->depth >= context->deepest)) {
        if (context->depth >= context->binder->options.max_depth) {
            vlk__bind_too_deep(context, at);
            return false;
        }
        context->deepest = context->depth + 1;
    }
    context->depth++;
    return true;
}

#endif
