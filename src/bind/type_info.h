/* The binder compiles each vlk_table into a vlk__type_info: checked, with inherited fields
 * flattened, notes looked up and defaults loaded, so that none of this is repeated for each object.
 */
#ifndef VLK_BIND_TYPE_INFO_H
#define VLK_BIND_TYPE_INFO_H

#include "bind/elements.h"
#include "bind/range.h"
#include "bind/required.h"
#include "hash/map.h"

enum {
    /* A longer chain of base structs or item types is taken to be a cycle. */
    VLK_MAX_TYPE_CHAIN = 128
};

typedef struct vlk__type_info vlk__type_info;
typedef struct vlk__bind_context vlk__bind_context;

/* How load_parsed.c reads a field. */
typedef enum vlk__field_shortcut {
    VLK_SHORTCUT_NONE,
    VLK_SHORTCUT_STRING,
    VLK_SHORTCUT_OWN_STRING, /* one with its own operations */
    VLK_SHORTCUT_BOOL,
    VLK_SHORTCUT_SCALAR,
    VLK_SHORTCUT_FLOATS,   /* an array of them */
    VLK_SHORTCUT_INTEGERS, /* a list of int32_t */
    VLK_SHORTCUT_OWN_INTEGERS,
    VLK_SHORTCUT_STRUCT,
    VLK_SHORTCUT_POINTER,
    VLK_SHORTCUT_OWN_POINTER
} vlk__field_shortcut;

/* A field of a struct, or a case of a union. */
typedef struct vlk__field_info {
    vlk_text key;
    uint64_t key_start[2], key_mask[2]; /* the first 16 bytes with the NUL, and their mask */
    vlk__type_info *type;
    size_t offset;
    const vlk_note *range;
    const vlk_field *declared; /* NULL for a case */
    vlk__field_shortcut shortcut;
    vlk_type scalar; /* of the field, or of its items */
    size_t length;   /* of an array */
    bool required;
    bool keys_are_ids;
    bool sets_default; /* constructing its managed struct does not give it its default */
} vlk__field_info;

struct vlk__type_info {
    vlk_table_kind kind;
    size_t size;
    const vlk_table *table;
    vlk__type_info *item;
    size_t stride;

    vlk__field_info *fields; /* those that are saved come first */
    size_t saved_count, field_count, field_capacity;
    const vlk__field_info *after_saved;
    const vlk__field_info *after_required; /* no field from here on is required */
    const vlk__field_info *tag, *prefab, *id;
    const vlk_field *unknown; /* as vlk__unknown_field gives it */
    bool positional;
    bool only_pairs; /* a struct that loading gives nothing but the Pairs of its fields */
    bool managed;
    bool sets_default; /* its defaults are more than what its constructor gives */

    void *defaults;           /* an object that holds the default values */
    bool defaults_own_memory; /* so that memcpy does not copy it */
    bool links;               /* whether it may contain ids, references or parents */
    bool ready, preparing;
    uint64_t fingerprint;    /* 0 unless it is registered */
    vlk__type_info *earlier; /* the type that was compiled before this one */
};

struct vlk_binder {
    vlk_binder_options options;
    vlk__type_info *latest;
    vlk__map types;        /* by the address of the table, and registered ones also by name */
    vlk_buffer registered; /* of table pointers */
    vlk__map prefabs;      /* the cache, by table and path; each entry holds a reference */
};

/* Finds or compiles the type, and every type that it reaches. Logs and returns NULL on failure. */
vlk__type_info *vlk__type_info_of(vlk__bind_context *context, const vlk_table *table);
/* A registered or built-in type, or NULL. */
vlk__type_info *vlk__type_info_named(const vlk_binder *binder, vlk_text name);
/* Frees the types that were compiled after `keep`. */
void vlk__free_types_after(vlk_binder *binder, const vlk__type_info *keep);

/* table_check.c: why the table itself, or one field of it, is wrong; or NULL. */
const char *vlk__table_error(const vlk_table *table);
const char *vlk__field_error(const vlk_table *table, const vlk_field *field);

/* defaults.c: builds `type->defaults`, unless that is done. */
void vlk__prepare_defaults(vlk__bind_context *context, vlk__type_info *type);

/* Whether the field has, or had, this key. */
bool vlk__field_accepts_key(const vlk__field_info *field, vlk_text key);
/* The Pair that the field is loaded from, which may have an old key. */
vlk_value vlk__pair_of_field(vlk_value pairs, const vlk__field_info *field);

#endif
