/* Finding one's way in an object by its table. The program's structs are reached through memcpy,
 * as they only share their layout with the ones here. */
#ifndef VLK_BIND_TABLE_H
#define VLK_BIND_TABLE_H

#include "base/compiler.h"
#include "base/text.h"
#include "number/integer.h"

#include <valkor/bind.h>

/* A LIST, MAP or MIXED. */
typedef struct vlk__run {
    char *items;
    size_t count, capacity;
} vlk__run;

/* A REFERENCE or ASSET. */
typedef struct vlk__pointing {
    char *name;
    void *target;
} vlk__pointing;

struct vlk_prefab_source {
    size_t users;
    const vlk_table *table;
    void *object;  /* NULL if the file did not load */
    char *path;    /* joined to the folder of the file that first named it */
    size_t height; /* the depth that loading it took */
    /* While it is being loaded: */
    bool open;
    const struct vlk_prefab_source *opened_by;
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

VLK_INLINE vlk__run vlk__run_at(const void *place)
{
    vlk__run run;
    memcpy(&run, place, sizeof run);
    return run;
}

/* Member by member, as a copy of the whole would wait for them to reach the stack first. */
VLK_INLINE void vlk__put_run(void *place, vlk__run run)
{
    vlk__put_pointer(place, run.items);
    memcpy((char *)place + offsetof(vlk__run, count), &run.count, sizeof run.count);
    memcpy((char *)place + offsetof(vlk__run, capacity), &run.capacity, sizeof run.capacity);
}

/* For code that walks an object both to read it and to change it, in the manner of strchr. */
VLK_INLINE char *vlk__walkable(const void *object)
{
    return vlk__pointer_at(&object);
}

/* The elements of an ARRAY, LIST, MAP or MIXED, and the distance between them. */
vlk__run vlk__elements_of(const vlk_table *table, const void *object);
size_t vlk__stride_of(const vlk_table *table);
/* The key of an entry in a MAP or MIXED; NULL if it has none. */
const char *vlk__entry_key(const vlk_table *table, const void *entry);

/* The table that the object's tag names, or else `declared`. */
const vlk_table *vlk__real_table(const vlk_table *declared, const void *object);
/* Whether the object is one that is saved as null. */
bool vlk__holds_null(const vlk_table *table, const void *object);

size_t vlk__scalar_size(vlk_type type);
/* A float or a double; and an integer of any type. */
double vlk__real_at(vlk_type type, const void *place);
vlk__integer vlk__whole_at(vlk_type type, const void *place);

enum {
    VLK_ID_ROOM = 24
};
void vlk__spell_whole(vlk__integer number, char digits[VLK_ID_ROOM]);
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
