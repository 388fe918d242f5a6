/* What the parts of linking share. One walk gathers ids, references and parents. Then the
 * references are looked up, and the pointers are written only if all are found.
 *
 * Each instance is a scope of ids, identified by the address of its prefab field. The outermost
 * scope is identified by the address of the binder. */
#ifndef VLK_BIND_LINKER_H
#define VLK_BIND_LINKER_H

#include "bind/link.h"

/* An object with an id. Each scope also has one called ".", which is its root. */
typedef struct vlk__linked_id {
    const void *scope;
    const char *name; /* NULL for an integer, which is spelled in `digits` */
    char digits[VLK_ID_ROOM];
    void *object;
    const vlk_table *table;
    const void *leads_to; /* its own scope if it is an instance; for ".", the scope around */
    vlk_value at;
    bool inherited; /* from a prefab, so that other instances may have it too */
    bool ambiguous;
} vlk__linked_id;

/* A reference, or with no `name` a parent. */
typedef struct vlk__linked_pointer {
    const void *scope;
    const char *name;
    const vlk_table *table;
    char *member;
    void *place;
    void *target;
    vlk_value at;
} vlk__linked_pointer;

typedef struct vlk__linker {
    vlk__bind_context *context;
    vlk__link_mode mode;
    vlk_buffer ids, pointers;
    vlk__map by_name;
    const void *root_scope; /* that of the root, if it is an instance */
    size_t depth;
    const vlk__id_index *rest; /* of the object, if only an addition to it is linked */
    const void *shared_scope;  /* the only one in which both of them have ids */
    bool is_quiet;             /* references without a target are only counted */
    size_t unbound;
} vlk__linker;

/* Where the walk is. What came from a prefab or a default has no Value of its own, and is
 * reported at the nearest one around it. */
typedef struct vlk__link_site {
    const struct vlk__link_site *outer;
    const vlk_table *table; /* NULL unless this is a struct */
    char *object;
    const void *scope;
    vlk_value at;
    bool exact;
} vlk__link_site;

/* What the search for one reference has met. */
typedef struct vlk__id_search {
    const vlk__linked_id *entered; /* the last instance on its way */
    const void *sought; /* may be NULL; if it is met by this name, where the text does so */
    const char *name;
    vlk_text mention;
} vlk__id_search;

/* link_gather.c. The scope is NULL unless the struct is an instance. */
void vlk__keep_link_record(vlk__linker *links, vlk_buffer *records, const void *record,
                           size_t size);
const void *vlk__scope_of(const vlk__type_info *type, const char *object);
void vlk__gather_key(vlk__linker *links, const vlk__type_info *map, const char *entry,
                     const vlk__link_site *outer, vlk_value at);
void vlk__gather_links(vlk__linker *links, vlk__type_info *type, char *object,
                       const vlk__link_site *outer, vlk_value at);

/* link_lookup.c */
void vlk__index_ids(vlk__linker *links);
const vlk__linked_id *vlk__id_of_reference(const vlk__linker *links,
                                           const vlk__linked_pointer *pointer,
                                           vlk__id_search *search);
void vlk__look_up_references(vlk__linker *links, bool had_errors);

/* link.c */
vlk__linker vlk__start_linker(vlk__bind_context *context, vlk__link_mode mode);
void vlk__free_linker(vlk__linker *links);
void vlk__gather_all_links(vlk__linker *links, vlk__type_info *type, void *object,
                           vlk_value source);
void vlk__write_links(const vlk__linker *links);
/* Hands the linker's ids to the index, unless the call has failed. */
bool vlk__hand_over_ids(vlk__linker *links, vlk__id_index *index);

#endif
