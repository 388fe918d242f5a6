/* The index of a project's shared ids. Each id has a symbol, with lists of its uses; each file owns
 * its uses in one array, so replacing a file touches only the symbols that it names. */
#ifndef VLK_PROJECT_INDEX_H
#define VLK_PROJECT_INDEX_H

#include "project/mentions.h"

#include <valkor/project.h>

typedef enum vlk__use_role {
    VLK_USE_DEFINITION,
    VLK_USE_REFERENCE, /* one for each file */
    VLK_USE_POSSIBLE,  /* text in a file that cannot be parsed, which may be a definition */
    VLK_USE_ROLES
} vlk__use_role;

typedef struct vlk__symbol_use {
    struct vlk__id_symbol *symbol;
    struct vlk__indexed_file *file;
    struct vlk__symbol_use *next, **link; /* `link` points to this */
    uint32_t line;
    vlk__use_role role;
} vlk__symbol_use;

typedef struct vlk__id_symbol {
    struct vlk__symbol_kind *kind;
    /* The two definitions whose files' names sort first are kept in front as files are added, so
     * that messages do not depend on the order of adding. */
    vlk__symbol_use *uses[VLK_USE_ROLES];
    size_t size;
    bool was_known, was_repeated; /* when the watcher was last told */
    char id[];
} vlk__id_symbol;

typedef struct vlk__symbol_kind {
    vlk_buffer defined; /* of vlk__id_symbol *: those with a definition */
    /* A long list is sorted only once something needs that, and then stays so. */
    bool is_unsorted, must_stay_sorted;
    bool has_byte[256]; /* in any id so far */
    struct vlk__symbol_kind *next;
    size_t size;
    char name[];
} vlk__symbol_kind;

typedef struct vlk__indexed_file {
    const char *name;
    size_t bytes;
    size_t count;
    vlk__symbol_use uses[];
} vlk__indexed_file;

struct vlk_project {
    vlk_allocator allocator;
    vlk__map files, kinds_by_name;
    vlk__map symbols; /* within the scope of their kind */
    vlk__symbol_kind *kinds;
    /* Unless it is NULL, this is told of each file whose findings a change may have altered. */
    vlk_project_visit *watcher;
    void *watcher_context;
};

static inline vlk_text vlk__symbol_id(const vlk__id_symbol *symbol)
{
    return (vlk_text){symbol->id, symbol->size};
}

static inline vlk__id_symbol **vlk__defined_symbols(const vlk__symbol_kind *kind, size_t *count)
{
    *count = kind->defined.size / sizeof(vlk__id_symbol *);
    return (vlk__id_symbol **)(void *)kind->defined.data;
}

/* ---- index.c. These return false when memory runs out, and then change nothing. ---- */

/* The second half of vlk_project_add, for a caller that lists mentions on several threads. */
bool vlk__project_put(vlk_project *project, const char *file, const vlk__mentions *mentions);
/* For a file that cannot be parsed. References to any text in it are then let pass, so that one
 * syntax error does not break every file that refers to this one. */
bool vlk__project_put_unparsed(vlk_project *project, const char *file, vlk_text text,
                               const vlk_schema *schema);

/* Sorts the kind's defined symbols, and returns the place of the first that is not below `id`. */
size_t vlk__seek_symbol(vlk__symbol_kind *kind, vlk_text id);

/* ---- lookup.c ---- */

/* Offers the ids that come near, in a time that is bounded whatever their number. Returns whether
 * the kind has any. */
bool vlk__project_suggest(const vlk_project *project, vlk_text kind, vlk_text id,
                          vlk__suggestion *nearest);
/* Returns how many defined ids start so, up to `most`, and points to them, in order. */
size_t vlk__project_complete(vlk_project *project, vlk_text kind, vlk_text prefix, size_t most,
                             vlk__id_symbol *const **first);

/* ---- rename.c ---- */

/* Whether the project has the old id exactly once, and lacks the new one. */
bool vlk__project_allows_rename(const vlk_project *project, const char *kind, vlk_text old_id,
                                vlk_text new_id, vlk_error *error);

#endif
