/* Inference has three stages. shape.c builds a tree with a shape for each place in the documents,
 * and joins the records that are alike. shape_roles.c finds the enums, ids and references among its
 * leaves. infer.c writes it as a schema. None of them recurses. */
#ifndef VLK_SCHEMA_SHAPE_H
#define VLK_SCHEMA_SHAPE_H

#include "schema/arena.h"
#include "schema/value_set.h"

typedef enum vlk__shape_form {
    VLK_SHAPE_CHOICE, /* TrueValues; its children are the objects and the lists among them */
    VLK_SHAPE_RECORD, /* a child for each key */
    VLK_SHAPE_MAP,    /* two children: the keys and their Values */
    VLK_SHAPE_KEYS,
    VLK_SHAPE_TUPLE,
    VLK_SHAPE_LIST,
    VLK_SHAPE_LINK /* it has the type of `same_as` */
} vlk__shape_form;

typedef enum vlk__shape_role {
    VLK_ROLE_PLAIN,
    VLK_ROLE_COLOR,
    VLK_ROLE_ENUM,
    VLK_ROLE_ID,
    VLK_ROLE_REFERENCE
} vlk__shape_role;

typedef struct vlk__data_shape {
    vlk__shape_form form;
    vlk__value_set set;
    unsigned seen;
    vlk_text key;    /* the nearest above it; data is NULL if there is none */
    bool is_element; /* of a list or map under that key */
    bool is_required;
    bool stands_for_all_keys; /* of its parent */
    size_t length;            /* LIST: that all have, or 0 */
    struct vlk__data_shape *parent, *first_child, *last_child, *sibling;
    struct vlk__data_shape *next, *previous; /* of all, level by level */

    struct vlk__data_shape *same_as;   /* the one that it was joined with, or NULL */
    struct vlk__data_shape *recursion; /* the record that objects here belong to, or NULL */
    uint64_t signature;                /* equal for shapes that can be joined */
    size_t total;                      /* Values, with those of the shapes joined to it */
    bool is_reused;

    vlk__shape_role role;
    vlk__value_set distinct;        /* the first Value with each text */
    struct vlk__data_shape *target; /* REFERENCE: its ids */
    bool is_shared;                 /* ID */

    vlk_text type_name, kind_name; /* once they are written */
} vlk__data_shape;

static inline vlk__data_shape *vlk__resolve_shape(vlk__data_shape *shape)
{
    while (shape->same_as)
        shape = shape->same_as;
    return shape;
}

static inline vlk_text vlk__shape_text(const vlk__data_shape *shape, vlk_value value)
{
    return shape->form == VLK_SHAPE_KEYS ? vlk_name(value) : vlk_get_text(value);
}

static inline bool vlk__shape_is_integer(const vlk__data_shape *shape)
{
    return shape->seen & VLK_SEEN_NUMBERS;
}

/* The root, or NULL when memory runs out. */
vlk__data_shape *vlk__build_shapes(vlk__schema_arena *arena, const vlk_value *values, size_t count);
void vlk__find_shape_roles(vlk__schema_arena *arena, vlk__data_shape *root, const vlk_value *values,
                           size_t count);

#endif
