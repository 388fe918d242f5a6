/* Loading Values into objects. Each function changes a valid object, and leaves it valid. */
#ifndef VLK_BIND_LOAD_H
#define VLK_BIND_LOAD_H

#include "bind/accessors.h"
#include "bind/context.h"

typedef struct vlk__load_state {
    const vlk_note *range;
    bool overrides; /* the object came from a prefab, and the Value holds only the changes */
} vlk__load_state;

void vlk__load_object(vlk__bind_context *context, vlk__type_info *type, void *object,
                      vlk_value from, vlk__load_state how);

/* How far the loading of a struct has got. */
typedef struct vlk__struct_progress {
    const vlk__field_info *field; /* the one after all that were loaded */
    uint32_t index;               /* of the next Pair */
    bool overrides;
} vlk__struct_progress;

/* Loads the rest of a struct's Pairs, and reports the required ones that it lacks. */
void vlk__load_pairs(vlk__bind_context *context, const vlk__type_info *type, char *object,
                     vlk_value from, vlk__struct_progress next);
void vlk__load_field(vlk__bind_context *context, const vlk__type_info *type,
                     const vlk__field_info *field, char *object, vlk_value pair, bool overrides);

/* load_parsed.c: a struct that has `only_pairs`, from a Value that vlk__is_parsed_pairs. */
void vlk__load_parsed_struct(vlk__bind_context *context, vlk__type_info *type, char *object,
                             vlk_value from);
/* Adds to a map the Pairs of such a Value from `index` on, whose keys all differ, for as long as
 * they are plain structs. Returns the index of the first that it left. */
size_t vlk__load_parsed_entries(vlk__bind_context *context, const vlk__type_info *type,
                                vlk__vector *vector, vlk_value from, size_t index);
/* The same for a map with its own operations. */
size_t vlk__load_parsed_own_entries(vlk__bind_context *context, const vlk__type_info *type,
                                    void *object, vlk_value from, size_t index);

/* load_leaf.c: everything that holds no other type. */
void vlk__load_leaf(vlk__bind_context *context, const vlk__type_info *type, void *object,
                    vlk_value from, const vlk_note *range);
/* `table` is a STRING, REFERENCE or ASSET. */
void vlk__load_string(vlk__bind_context *context, const vlk_table *table, void *place,
                      vlk_value from);
/* Reads a list of `count` scalars. Returns false, without logging, if any is wrong. */
bool vlk__load_scalars(const vlk__type_info *item, char *items, size_t count, vlk_value from,
                       const vlk_note *range);

/* load_container.c and load_map.c */
void vlk__load_array(vlk__bind_context *context, const vlk__type_info *type, char *object,
                     vlk_value from, vlk__load_state how);
void vlk__load_list(vlk__bind_context *context, const vlk__type_info *type, void *object,
                    vlk_value from, vlk__load_state how);
void vlk__load_entries(vlk__bind_context *context, const vlk__type_info *type, void *object,
                       vlk_value from, vlk__load_state how);
void vlk__load_pointer(vlk__bind_context *context, const vlk__type_info *type, void *place,
                       vlk_value from, vlk__load_state how);
void vlk__load_property(vlk__bind_context *context, vlk_property *property, vlk_value from,
                        bool overrides);
/* Gives a null pointer, or a null element of a MIXED, an object with the defaults; or NULL. */
void *vlk__new_pointee(vlk__bind_context *context, const vlk_table *holder, void *place,
                       vlk__type_info *type, vlk_value at);
/* Moves `item` into an iterated list. Logs and returns false if that has it already. */
bool vlk__add_to_set(vlk__bind_context *context, const vlk_table *table, void *object, void *item,
                     vlk_value at);
/* Adds an entry with the defaults to a MAP or MIXED that has room, and lacks the key. Returns its
 * value, which is of the type `*item`; or NULL. */
char *vlk__start_entry(vlk__bind_context *context, const vlk__type_info *type, void *object,
                       vlk_text key, vlk_value pair, vlk__type_info **item);
/* Adds a blank value to an iterated map that lacks the key. Logs and returns NULL on failure. */
void *vlk__add_key(vlk__bind_context *context, const vlk_table *table, void *object,
                   const char *key, vlk_value at);
/* The registered type that `name` spells, if it is derived from `base`, which may be NULL; or else
 * the struct that stands in for it, which must be loaded next. */
vlk__type_info *vlk__type_named(vlk__bind_context *context, const vlk__type_info *base,
                                vlk_text name, vlk_value at);

/* These log when they return false. `{}` has the form of both containers. */
bool vlk__expect_form(vlk__bind_context *context, vlk_value value, vlk_form form);
bool vlk__expect_first(vlk__bind_context *context, vlk_value pairs, vlk_value pair, vlk_text key);

/* Logs that `pair` is none of the fields, which belong to the type called `owner`. */
VLK_COLD void vlk__report_unknown(vlk__bind_context *context, vlk_value pair, const char *owner,
                                  const vlk__field_info *fields, size_t count, vlk__bind_rule rule);

/* Parses a default, or a value for the inspector. Logs and returns NULL on failure. */
vlk_doc *vlk__read_fragment(vlk__bind_context *context, const char *text, const char *name);

/* document.c: migrates the document, then loads its root. Returns false if it got no further than
 * the version. */
bool vlk__load_document(vlk__bind_context *context, vlk__type_info *type, void *object,
                        vlk_doc *doc);

/* Logs and returns false if the program passed no document or no valid Value. */
bool vlk__expect_value(vlk__bind_context *context, vlk_value value);

/* Loads a new object without logging, and sets `*sound` to whether there was no mistake. Returns
 * NULL, and halts the call, when memory runs out. */
void *vlk__try_loading(vlk__bind_context *context, vlk__type_info *type, vlk_value from,
                       bool *sound);
bool vlk__loads_as(vlk__bind_context *context, vlk__type_info *type, vlk_value from,
                   const void *object);

/* prefab.c: finds or loads the prefab at a resolved path, and takes ownership of `path`. The result
 * lives as long as the call. It is NULL, or has no object, after a failure. */
vlk_prefab vlk__prefab_at(vlk__bind_context *context, vlk__type_info *type, char *path,
                          vlk_value at);
/* Makes the object a copy of the prefab that `path` names, unless it is one already.
 * Returns whether the object's Pairs are now to be read as overrides. */
bool vlk__instantiate(vlk__bind_context *context, vlk__type_info *type, char *object,
                      vlk_value path, bool overrides);

#endif
