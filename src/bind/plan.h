/* A plan is a table that has been checked, with its inherited fields spread out, its notes looked
 * up and its defaults loaded, so that none of this is done for each object. */
#ifndef VLK_BIND_PLAN_H
#define VLK_BIND_PLAN_H

#include "bind/range.h"
#include "bind/required.h"
#include "hash/map.h"

enum {
    /* A longer chain of bases or items is taken to go round in a circle. */
    VLK_MOST_TIERS = 128
};

typedef struct vlk__plan vlk__plan;
typedef struct vlk__job vlk__job;

/* How load_parsed.c reads a field. */
typedef enum vlk__slot_shortcut {
    VLK_SHORTCUT_NONE,
    VLK_SHORTCUT_STRING,
    VLK_SHORTCUT_BOOL,
    VLK_SHORTCUT_SCALAR,
    VLK_SHORTCUT_FLOATS,   /* an array of them */
    VLK_SHORTCUT_INTEGERS, /* a list of int32_t */
    VLK_SHORTCUT_STRUCT,
    VLK_SHORTCUT_POINTER
} vlk__slot_shortcut;

/* A field of a struct, or a case of a union. */
typedef struct vlk__slot {
    vlk_text key;
    uint64_t key_start[2], key_mask[2]; /* its first bytes with its NUL, and ones for those */
    vlk__plan *plan;
    size_t offset;
    const vlk_note *range;
    const vlk_field *field; /* NULL for a case */
    vlk__slot_shortcut shortcut;
    vlk_type scalar; /* of the field, or of its items */
    size_t length;   /* of an array */
    bool required;
    bool keys_are_ids;
} vlk__slot;

struct vlk__plan {
    vlk_table_kind kind;
    size_t size;
    const vlk_table *table;
    vlk__plan *item;
    size_t stride;

    vlk__slot *slots; /* those that are saved come first */
    size_t saved_count, slot_count, slot_room;
    const vlk__slot *after_saved;
    const vlk__slot *after_required; /* no slot from here on is required */
    const vlk__slot *tag, *prefab, *id;

    void *initial;     /* an object with the defaults */
    bool initial_owns; /* copying its bytes is not enough */
    bool links;        /* it may hold ids, references or parents */
    bool ready, preparing;
    vlk__plan *earlier;
};

struct vlk_binder {
    vlk_binder_options options;
    vlk__plan *latest;
    vlk__map plans;        /* by table as the scope, and registered ones by name */
    vlk_buffer registered; /* of table pointers */
};

/* Finds or makes the plan, and those of all tables that it reaches. Logs and returns NULL on
 * failure. */
vlk__plan *vlk__plan_of(vlk__job *job, const vlk_table *table);
/* A registered or built-in type, or NULL. */
vlk__plan *vlk__plan_named(const vlk_binder *binder, vlk_text name);
/* Frees the plans that were made after `keep`. */
void vlk__forget_plans(vlk_binder *binder, const vlk__plan *keep);

/* The reason why the table itself, or one field of it, is wrong; or NULL. */
const char *vlk__table_fault(const vlk_table *table);
const char *vlk__field_fault(const vlk_table *table, const vlk_field *field);

/* Builds `initial`, unless that is done. */
void vlk__prepare_defaults(vlk__job *job, vlk__plan *plan);

/* Whether the slot has, or had, this key. */
bool vlk__slot_answers_to(const vlk__slot *slot, vlk_text key);
/* The Pair that the slot is loaded from, which may have an old key. */
vlk_value vlk__pair_of_slot(vlk_value pairs, const vlk__slot *slot);

#endif
