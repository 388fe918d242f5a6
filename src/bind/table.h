/* Reading and writing the members of an object by its table. The program's structs are accessed
 * through memcpy, as they only share their layout with the structs here. */
#ifndef VLK_BIND_TABLE_H
#define VLK_BIND_TABLE_H

#include "base/compiler.h"
#include "base/text.h"
#include "number/integer.h"

#include <valkor/operations.h>

/* The layout of a LIST, MAP or MIXED. */
typedef struct vlk__vector {
    char *items;
    size_t count, capacity;
} vlk__vector;

/* The layout of a REFERENCE or ASSET. */
typedef struct vlk__named_pointer {
    char *name;
    void *target;
} vlk__named_pointer;

struct vlk_prefab_source {
    size_t references;
    vlk_allocator allocator;
    const vlk_table *table;
    void *object;  /* NULL if the file did not load */
    char *path;    /* joined to the folder of the file that first named it */
    size_t height; /* the levels of nesting in the prefab */
    /* While it is being loaded: */
    bool loading;
    const struct vlk_prefab_source *included_by;
};

VLK_INLINE void *vlk__pointer_at(const void *place)
{
    void *pointer;
    memcpy(&pointer, place, sizeof pointer);
    return pointer;
}

VLK_INLINE void vlk__put_pointer(void *place, const void *pointer)
{
    memcpy(place, &pointer, sizeof pointer);
}

VLK_INLINE vlk__vector vlk__vector_at(const void *place)
{
    vlk__vector vector;
    memcpy(&vector, place, sizeof vector);
    return vector;
}

/* Member by member: one wide copy would stall until the separate stores reached the stack. */
VLK_INLINE void vlk__put_vector(void *place, vlk__vector vector)
{
    vlk__put_pointer(place, vector.items);
    memcpy((char *)place + offsetof(vlk__vector, count), &vector.count, sizeof vector.count);
    memcpy((char *)place + offsetof(vlk__vector, capacity), &vector.capacity,
           sizeof vector.capacity);
}

/* For code that walks an object both to read it and to change it, in the manner of strchr. */
VLK_INLINE char *vlk__drop_const(const void *object)
{
    return vlk__pointer_at(&object);
}

/* As vlk_field_type and vlk_table_item, without a call, for code that asks for each member. */
VLK_INLINE const vlk_table *vlk__field_table(const vlk_field *field)
{
    return VLK_LIKELY(field->type != NULL) ? field->type() : vlk_field_type(field);
}

VLK_INLINE const vlk_table *vlk__item_table(const vlk_table *table)
{
    return VLK_LIKELY(table->item != NULL) ? table->item() : vlk_table_item(table);
}

extern const vlk_operations vlk__no_operations;

/* Never NULL. */
VLK_INLINE const vlk_operations *vlk__operations(const vlk_table *table)
{
    return table->own.operations ? table->own.operations : &vlk__no_operations;
}

/* A managed type is constructed and destroyed by its own operations, and never moved as bytes. */
VLK_INLINE bool vlk__is_managed(const vlk_table *table)
{
    return table->own.operations && table->own.operations->destroy;
}

/* `holder` is a POINTER, or the MIXED in which `place` is an element. The first returns the table
 * of a pointer that has its own operations, or else NULL. */
const vlk_table *vlk__own_pointer(const vlk_table *holder);
char *vlk__pointee(const vlk_table *holder, const void *place);
/* Where a union holds its current case. */
char *vlk__case_value(const vlk_table *table, const void *object, const vlk_choice *choice);
/* Of a STRING, REFERENCE or ASSET. It ends in a NUL, and its data is NULL for null. */
vlk_text vlk__text_at(const vlk_table *table, const void *place);
char *vlk__target_place(const vlk_table *table, const void *place);

/* NULL unless it is a derived struct. */
const vlk_table *vlk__base_table(const vlk_table *table);
/* The vlk_unknown field of a struct that stands in for types which are not registered; or NULL. */
const vlk_field *vlk__unknown_field(const vlk_table *table);
/* The name by which a file knows an object of the real type `table`. */
const char *vlk__name_in_file(const vlk_table *table, const void *object);
/* The table that the object's tag names, or else `declared`. */
const vlk_table *vlk__dynamic_table(const vlk_table *declared, const void *object);
/* Whether the object is one that is saved as null. */
bool vlk__holds_null(const vlk_table *table, const void *object);

size_t vlk__scalar_size(vlk_type type);
/* A float or a double; and an integer of any type. */
double vlk__real_at(vlk_type type, const void *place);
vlk__integer vlk__integer_at(vlk_type type, const void *place);

enum {
    VLK_ID_ROOM = 24
};
void vlk__spell_integer(vlk__integer number, char digits[VLK_ID_ROOM]);
/* The text of an id: the string itself, which may be NULL, or the integer spelled in `digits`. */
const char *vlk__spell_id(const vlk_table *table, const void *place, char digits[VLK_ID_ROOM]);

/* Enums, flags and the tags of unions, as bits of the width that the table gives. */
uint64_t vlk__bits_at(const vlk_table *table, const void *place);
void vlk__put_bits(const vlk_table *table, void *place, uint64_t bits);
uint64_t vlk__choice_bits(const vlk_table *table, const vlk_choice *choice);
/* These return NULL where there is none. */
const vlk_choice *vlk__current_choice(const vlk_table *table, const void *object);
const vlk_choice *vlk__choice_named(const vlk_table *table, vlk_text name);

#endif
