/* Saving objects into Values. A Value is edited only where it would load as something else. */
#ifndef VLK_BIND_SAVE_H
#define VLK_BIND_SAVE_H

#include "bind/context.h"

typedef struct vlk__save_state {
    const char *base; /* what the object holds before its Value is loaded */
    const vlk_note *range;
    bool overrides; /* `base` came from a prefab */
    bool fresh;     /* the Value is new, so fields at their defaults are written too */
} vlk__save_state;

void vlk__save_object(vlk__bind_context *context, vlk__type_info *type, const void *object,
                      vlk_value to, vlk__save_state how);

/* save_leaf.c: everything that holds no other type. */
void vlk__save_leaf(vlk__bind_context *context, vlk__type_info *type, const void *object,
                    vlk_value to, vlk__save_state how);
bool vlk__holds_scalar(vlk_value value, vlk_type type, const void *scalar);

/* These leave alone a Value that already reads so. A NULL string is saved as null. */
void vlk__save_scalar(vlk_value to, vlk_type type, const void *from);
void vlk__save_string(vlk_value to, const char *string);
void vlk__save_text(vlk_value to, vlk_text text);
bool vlk__holds_text(vlk_value value, vlk_text text);

/* save_paths.c */
void vlk__save_prefab_path(vlk__bind_context *context, vlk_value to, vlk_prefab source);
/* Writes the document to `file`, with the Values in `context->prefab_paths` spelled from there. */
void vlk__write_relocated(vlk__bind_context *context, vlk_doc *doc, const char *file,
                          const vlk_write_options *options);

/* save_list.c and save_map.c */
void vlk__save_elements(vlk__bind_context *context, vlk__type_info *type, const void *object,
                        vlk_value to, const vlk__save_state *how);
void vlk__save_entries(vlk__bind_context *context, const vlk__type_info *type, const void *object,
                       vlk_value to, const vlk__save_state *how);

/* Saves what a pointer to `declared` points to. `base` is another such pointer's, or NULL. With
 * `tagged`, the name of the type is written. */
void vlk__save_pointee(vlk__bind_context *context, vlk__type_info *declared, const void *object,
                       vlk_value to, vlk__save_state how, bool tagged);

/* Swaps two children of one container in constant time, where a move shifts those between. */
bool vlk__swap_children(vlk_value one, vlk_value other);

/* As vlk_pair, which counts as an edit of a .vlkb document even if the Pair is there. */
vlk_value vlk__find_or_add(vlk_value pairs, const char *key);
/* Resets a Value that has another form, and returns whether it did. */
bool vlk__reset_other_form(vlk_value to, vlk_form form);
/* Whether the Value has no form, and was not read from a file. */
bool vlk__is_new(vlk_value value);
/* Reports the document's failed edit, if there is one, and halts the call. Returns true if there is
 * none. */
bool vlk__check_edits(vlk__bind_context *context, const vlk_doc *doc);

#endif
