/* From Values to objects. Each function changes a valid object, and leaves it valid. */
#ifndef VLK_BIND_LOAD_H
#define VLK_BIND_LOAD_H

#include "bind/job.h"
#include "bind/peek.h"

typedef struct vlk__loading {
    const vlk_note *range;
    bool overrides; /* the object came from a prefab, and the Value holds only the changes */
} vlk__loading;

void vlk__load_object(vlk__job *job, vlk__plan *plan, void *object, vlk_value from,
                      vlk__loading how);

/* Where the loading of a struct goes on. */
typedef struct vlk__resume {
    const vlk__slot *slot; /* the one after all that were loaded */
    uint32_t index;        /* of the next Pair */
    bool overrides;
} vlk__resume;

/* Loads the rest of a struct's Pairs, and reports the required ones that it lacks. */
void vlk__load_pairs(vlk__job *job, const vlk__plan *plan, char *object, vlk_value from,
                     vlk__resume next);
void vlk__load_field(vlk__job *job, const vlk__plan *plan, const vlk__slot *slot, char *object,
                     vlk_value pair, bool overrides);

/* load_parsed.c: a struct without a prefab field, from a Value that vlk__is_parsed_pairs. */
void vlk__load_parsed_struct(vlk__job *job, vlk__plan *plan, char *object, vlk_value from);
/* Adds to a map the Pairs of such a Value from `index` on, whose keys all differ, for as long as
 * they are plain structs. Returns the index of the first that it left. */
size_t vlk__load_parsed_entries(vlk__job *job, const vlk__plan *plan, vlk__run *run, vlk_value from,
                                size_t index);

/* load_leaf.c: everything that holds no other type. */
void vlk__load_leaf(vlk__job *job, const vlk__plan *plan, void *object, vlk_value from,
                    const vlk_note *range);
void vlk__load_string(vlk__job *job, void *place, vlk_value from);
/* Reads a ValueArray of `count` scalars. Returns false, in silence, if any is wrong. */
bool vlk__load_scalars(const vlk__plan *item, char *items, size_t count, vlk_value from,
                       const vlk_note *range);

/* load_holder.c */
void vlk__load_array(vlk__job *job, const vlk__plan *plan, char *object, vlk_value from,
                     vlk__loading how);
void vlk__load_list(vlk__job *job, const vlk__plan *plan, void *object, vlk_value from,
                    vlk__loading how);
void vlk__load_entries(vlk__job *job, const vlk__plan *plan, void *object, vlk_value from,
                       vlk__loading how);
void vlk__load_pointer(vlk__job *job, const vlk__plan *plan, void *place, vlk_value from,
                       vlk__loading how);
void vlk__load_property(vlk__job *job, vlk_property *property, vlk_value from, bool overrides);
/* The registered type that `name` spells, if it is derived from `base`, which may be NULL. */
vlk__plan *vlk__type_named(vlk__job *job, const vlk__plan *base, vlk_text name, vlk_value at);

/* These log when they return false. `{}` has the form of both containers. */
bool vlk__expect_form(vlk__job *job, vlk_value value, vlk_form form);
bool vlk__expect_first(vlk__job *job, vlk_value pairs, vlk_value pair, vlk_text key);

/* Logs that `pair` is none of the slots, which belong to the type called `owner`. */
VLK_COLD void vlk__report_unknown(vlk__job *job, vlk_value pair, const char *owner,
                                  const vlk__slot *slots, size_t count, vlk__bind_rule rule);

/* Parses a default, or a value for the inspector. Logs and returns NULL on failure. */
vlk_doc *vlk__read_fragment(vlk__job *job, const char *text, const char *name);

/* files.c: migrates the document, then loads its root. Returns false if it got no further than
 * the version. */
bool vlk__load_document(vlk__job *job, vlk__plan *plan, void *object, vlk_doc *doc);

/* Loads a new object in silence, and clears `*sound` if there is a mistake. Returns NULL, and halts
 * the job, without memory. */
void *vlk__try_loading(vlk__job *job, vlk__plan *plan, vlk_value from, bool *sound);

/* prefab.c: makes the object a copy of the prefab that `path` names, unless it is one already.
 * Returns whether the object's Pairs are now to be read as overrides. */
bool vlk__instantiate(vlk__job *job, vlk__plan *plan, char *object, vlk_value path, bool overrides);

#endif
