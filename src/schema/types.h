/* A compiled schema: a graph of types, in which every name has been resolved. */
#ifndef VLK_SCHEMA_TYPES_H
#define VLK_SCHEMA_TYPES_H

#include "hash/hash.h"
#include "number/integer.h"
#include "schema/arena.h"
#include "schema/pattern.h"

#include <valkor/schema.h>

typedef enum vlk__schema_kind {
    /* TrueValues that can be judged by themselves. */
    VLK_SCHEMA_NULL,
    VLK_SCHEMA_BOOL,
    VLK_SCHEMA_INTEGER,
    VLK_SCHEMA_REAL,
    VLK_SCHEMA_STRING,
    VLK_SCHEMA_TEXT,
    VLK_SCHEMA_BLOB,
    VLK_SCHEMA_ENUM, /* members: the words */
    /* TrueValues that name something else. */
    VLK_SCHEMA_ID,
    VLK_SCHEMA_REFERENCE,
    VLK_SCHEMA_FILE, /* members: the extensions */
    /* ValueArrays. */
    VLK_SCHEMA_LIST,
    VLK_SCHEMA_TUPLE, /* members: the elements */
    /* PairArrays. */
    VLK_SCHEMA_RECORD, /* members: the keys */
    VLK_SCHEMA_TAGGED, /* members: the cases, each a record */

    VLK_SCHEMA_EITHER, /* members: branches that are not themselves EITHER, named by their key */
    VLK_SCHEMA_ANY,
    VLK_SCHEMA_ALIAS /* only while compiling */
} vlk__schema_kind;

enum {
    VLK_SCHEMA_MOST_BRANCHES = 64,
    /* Up to this many members are searched in turn; more are also in the arena's map. */
    VLK_SCHEMA_FEW_MEMBERS = 8,
    /* The required keys among this many first ones are tracked in one bit mask. */
    VLK_SCHEMA_MASK_BITS = 64,
    /* Past this many candidates, suggestions for many findings would take long. */
    VLK_SCHEMA_MOST_SUGGESTED = 512
};

/* Reads any integer that an int64 or a uint64 holds. */
vlk_code vlk__schema_read_integer(vlk_text text, vlk__integer *out);

typedef struct vlk__schema_type vlk__schema_type;

typedef struct vlk__schema_member {
    vlk_text name;
    vlk__schema_type *type;  /* NULL for a word or an extension */
    const char *description; /* of a word, or NULL */
    bool required;           /* of a key; of a branch, that `name` is the key that chooses it */
} vlk__schema_member;

/* Every text is followed by a NUL. */
struct vlk__schema_type {
    vlk__schema_kind kind;
    vlk_type number;             /* REAL: VLK_FLOAT or VLK_DOUBLE */
    bool bounded;                /* REAL, STRING, TEXT: the limits matter */
    bool has_late_required;      /* RECORD: a required key lies past the mask */
    bool unique;                 /* LIST: no element comes twice */
    bool is_color;               /* STRING, LIST */
    const char *deprecated;      /* what to do instead, or NULL */
    const vlk__pattern *pattern; /* STRING, TEXT, ID, REFERENCE, FILE; or NULL */

    vlk__schema_member *members;
    size_t count;
    uint64_t required_mask;
    /* LIST: elements; RECORD: Values of unlisted keys, or NULL; TAGGED: the tag; ALIAS: target;
     * ID, REFERENCE: the integer that it is, or NULL */
    vlk__schema_type *item;
    vlk__schema_type *keys;   /* RECORD: unlisted keys, or NULL for any */
    size_t shortest, longest; /* in elements, Pairs or characters */

    union {
        struct {
            vlk__integer least, most;
        } integer;
        struct {
            double least, most;
        } real;
        vlk_text tag;
        const struct vlk__id_space *space;
        struct {
            const char *folder; /* "" or ending in a separator; NULL for that of the document */
            const char *until, *append;
        } file;
    } as;

    const char *name;          /* under :Types:, or NULL */
    const char *description;   /* or NULL */
    const char *default_value; /* as Valkor text, or NULL */
};

/* The ids that id(Name) declares and ref(Name) refers to. */
typedef struct vlk__id_space {
    vlk_text name;
    bool has_ids;
    bool is_shared; /* by all files of a project */
    struct vlk__id_space *next;
} vlk__id_space;

struct vlk_schema {
    vlk__schema_arena arena;
    const vlk__schema_type *root;
    vlk__id_space *spaces;
};

static inline bool vlk__schema_is_scalar(const vlk__schema_type *type)
{
    return type->kind <= VLK_SCHEMA_FILE;
}

static inline bool vlk__schema_is_naming(const vlk__schema_type *type)
{
    return type->kind >= VLK_SCHEMA_ID && type->kind <= VLK_SCHEMA_FILE;
}

static inline bool vlk__schema_is_array(const vlk__schema_type *type)
{
    return type->kind == VLK_SCHEMA_LIST || type->kind == VLK_SCHEMA_TUPLE;
}

static inline bool vlk__schema_is_pairs(const vlk__schema_type *type)
{
    return type->kind == VLK_SCHEMA_RECORD || type->kind == VLK_SCHEMA_TAGGED;
}

/* The key, word or case of this name, or NULL. */
static inline const vlk__schema_member *
vlk__schema_member_named(const vlk_schema *schema, const vlk__schema_type *type, vlk_text name)
{
    if (type->count > VLK_SCHEMA_FEW_MEMBERS) {
        const vlk__map_entry *entry = vlk__schema_arena_find(&schema->arena, type->members, name);
        return entry ? entry->value.pointer : NULL;
    }
    for (size_t i = 0; i < type->count; i++)
        if (vlk__keys_equal(type->members[i].name, name))
            return &type->members[i];
    return NULL;
}

/* The kind of id of this name, or NULL. */
static inline const vlk__id_space *vlk__schema_space_named(const vlk_schema *schema, vlk_text name)
{
    return vlk__map_get(&schema->arena.map, &schema->spaces, name);
}

/* The part of a document's name up to and with its last separator. */
vlk_text vlk__folder_of_document(const vlk_doc *doc);

#endif
