/* From objects to Values. A Value is edited only where it would load as something else. */
#ifndef VLK_BIND_SAVE_H
#define VLK_BIND_SAVE_H

#include "bind/job.h"

typedef struct vlk__saving {
    const char *base; /* what the object holds before its Value is loaded */
    const vlk_note *range;
    bool overrides; /* `base` came from a prefab */
    bool fresh;     /* the Value is new, so fields at their defaults are written too */
} vlk__saving;

void vlk__save_object(vlk__job *job, vlk__plan *plan, const void *object, vlk_value to,
                      vlk__saving how);

/* save_leaf.c: everything that holds no other type. */
void vlk__save_leaf(vlk__job *job, vlk__plan *plan, const void *object, vlk_value to,
                    const vlk_note *range);
/* NULL is saved as null. */
void vlk__save_string(vlk_value to, const char *string);

/* save_paths.c */
void vlk__save_prefab_path(vlk__job *job, vlk_value to, vlk_prefab source);
/* Writes the document to `file`, with the Values in `job->prefab_paths` spelled from there. */
void vlk__write_relocated(vlk__job *job, vlk_doc *doc, const char *file,
                          const vlk_write_options *options);

/* save_holder.c */
void vlk__save_elements(vlk__job *job, const vlk__plan *plan, const void *object, vlk_value to,
                        const vlk__saving *how);
void vlk__save_entries(vlk__job *job, const vlk__plan *plan, const void *object, vlk_value to,
                       const vlk__saving *how);

/* Saves what a pointer to `declared` points to. `base` is another such pointer's, or NULL. With
 * `tagged`, the name of the type is written. */
void vlk__save_pointee(vlk__job *job, vlk__plan *declared, const void *object, vlk_value to,
                       vlk__saving how, bool tagged);

/* align.c: rearranges the ValueArray so that each element is at the index of the item that it was
 * loaded into, with its comments and unknown fields. Returns true if it found nothing changed. */
bool vlk__align_elements(vlk__job *job, const vlk__plan *plan, vlk__run run, vlk_value to);

/* Swaps two children of one container in constant time, where a move shifts those between. */
bool vlk__swap_children(vlk_value one, vlk_value other);

/* Resets a Value that has another form, and returns whether it did. */
bool vlk__make_way(vlk_value to, vlk_form form);
/* Whether the Value has no form, and was not read from a file. */
bool vlk__is_new(vlk_value value);
/* Reports the document's failed edit, if there is one, and halts the job. Returns true if there is
 * none. */
bool vlk__edits_hold(vlk__job *job, const vlk_doc *doc);

#endif
