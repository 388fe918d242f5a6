/* The Pair that identifies an element of a list. */
#ifndef VLK_MATCH_ELEMENT_ID_H
#define VLK_MATCH_ELEMENT_ID_H

#include "hash/map.h"
#include "match/digest.h"

/* A zeroed one means that there is none. */
typedef struct vlk__element_id {
    uint64_t signature; /* of its key, in any case, and its Value */
    uint32_t rank;      /* of its key, from 1; lower is surer */
    uint32_t index;     /* of the Pair */
    bool is_name;       /* people change a name, and mean the same element */
} vlk__element_id;

/* The rank of a key, or 0 if it identifies nothing. */
uint32_t vlk__id_rank(const vlk__comparison *c, vlk_text key);
/* The id that one Pair of an element is. */
vlk__element_id vlk__id_at(const vlk__comparison *c, vlk__subtree element, uint32_t index);
/* The surest of them. */
vlk__element_id vlk__id_of(const vlk__comparison *c, vlk__subtree element);

/* Whether people choose the id, and so may rename it: a text, under a key other than those of ids
 * that programs generate. */
bool vlk__id_may_be_renamed(vlk__subtree element, vlk__element_id id);

static inline bool vlk__ids_disagree(vlk__element_id a, vlk__element_id b)
{
    return a.rank == b.rank && a.signature != b.signature;
}

/* Adds to `repeated` each key that has the same Value in two elements anywhere in the tree. */
void vlk__find_repeated_ids(vlk__comparison *c, const vlk__digest_tree *tree, vlk__map *repeated);

/* Whether ids under this key identify an element in the whole document, and not only in its list.
 */
static inline bool vlk__id_is_global(const vlk__map *repeated, vlk__element_id id)
{
    return !vlk__map_find(repeated, id.rank, VLK_LITERAL(""));
}

#endif
