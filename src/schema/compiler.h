/* What the stages of compiling a schema share. None of them recurses. */
#ifndef VLK_SCHEMA_COMPILER_H
#define VLK_SCHEMA_COMPILER_H

#include "schema/hooks.h"

typedef enum vlk__draft_state {
    VLK_DRAFT_READ,
    VLK_DRAFT_LINKING,
    VLK_DRAFT_LINKED
} vlk__draft_state;

/* A type with what only compiling needs. Every type is allocated as the first member of one. */
typedef struct vlk__schema_draft {
    vlk__schema_type type;
    vlk_value source;
    vlk__schema_type *base; /* $extends */
    vlk__draft_state state;
    size_t needs_met;
    struct vlk__schema_draft *next;    /* of all */
    struct vlk__schema_draft *waiting; /* the next to read; later, the one that needs this linked */
} vlk__schema_draft;

/* The schema's source, or a file that it imports. */
typedef struct vlk__schema_file {
    vlk_value root;
    vlk__schema_draft *named_types; /* the first of its own */
    struct vlk__schema_file *next;
} vlk__schema_file;

typedef struct vlk__schema_compiler {
    vlk_schema *schema;
    vlk__schema_arena *arena;
    vlk_options options;
    const vlk__compile_hooks *hooks;
    vlk_log *log;
    size_t faults;
    size_t inherited_keys;
    vlk__schema_file *files; /* its address is the scope of the names of types */
    vlk__schema_draft *first, *last;
    vlk__schema_draft **unread_end; /* where the next draft joins those waiting to be read */
} vlk__schema_compiler;

static inline vlk__schema_draft *vlk__draft_of(vlk__schema_type *type)
{
    return (vlk__schema_draft *)type;
}

static inline bool vlk__schema_has_failed(const vlk__schema_compiler *compiler)
{
    return compiler->faults > 0 || compiler->arena->out_of_memory;
}

/* ---- compile.c ---- */

/* A type that accepts anything, until it is filled in. NULL when memory runs out. */
vlk__schema_type *vlk__schema_new_type(vlk__schema_compiler *compiler, vlk_value source);
/* Gives a type `count` zeroed members. */
bool vlk__schema_make_members(vlk__schema_compiler *compiler, vlk__schema_type *type, size_t count);

void vlk__schema_fault(vlk__schema_compiler *compiler, vlk_value at, bool at_key, const char *hint,
                       const char *format, ...) VLK_PRINTF(5, 6);

/* Finds the kind of id of this name, or adds it. NULL when memory runs out. */
vlk__id_space *vlk__schema_add_space(vlk__schema_compiler *compiler, vlk_text name);
/* Reports any other Value. */
bool vlk__schema_is_list_of_text(vlk__schema_compiler *compiler, vlk_value list, const char *hint);

/* ---- import.c ---- */

/* Reads the files of an :Import:, and adds the new ones to the compiler's. */
void vlk__schema_import(vlk__schema_compiler *compiler, vlk_value list);

/* ---- definition.c: a type as a Value ---- */

/* Reads a type from its source, with every type that is nested in it. */
void vlk__schema_read_type(vlk__schema_compiler *compiler, vlk__schema_type *type);

/* ---- expression.c: a type as text ---- */

void vlk__schema_read_expression(vlk__schema_compiler *compiler, vlk__schema_type *type);
/* Reads "3", "1..8", "1.." or "..8" into `shortest` and `longest`, or reports it at `at`. */
bool vlk__schema_read_length(vlk__schema_compiler *compiler, vlk_value at, vlk_text range,
                             vlk__schema_type *type);
/* Whether an expression could refer to a type of this name. */
bool vlk__schema_is_type_name(vlk_text name);

/* ---- link.c ---- */

void vlk__schema_link(vlk__schema_compiler *compiler);

#endif
