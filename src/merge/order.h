/* Which items a merged container has, in which order, and which of them are in dispute. */
#ifndef VLK_MERGE_ORDER_H
#define VLK_MERGE_ORDER_H

#include "match/match.h"
#include "merge/moves.h"

typedef enum vlk__dispute {
    VLK_DISPUTE_NONE,
    VLK_DISPUTE_CHANGED,
    VLK_DISPUTE_ADDED,
    VLK_DISPUTE_REMOVED, /* by the side that lacks it, and changed by the other */
    VLK_DISPUTE_PLACE,   /* one side has it here, and the other in an entry of its own */
    VLK_DISPUTE_COMMENT,
    VLK_DISPUTE_UNCERTAIN, /* what one side did to it depends on which item it is in the other */
    VLK_DISPUTE_REPLACED,  /* both put a Pair with another key in its place */
    VLK_DISPUTE_SAME_ID,
    VLK_DISPUTE_RESIZED,
    VLK_DISPUTE_INDEXED,
    VLK_DISPUTE_RETYPED,
    VLK_DISPUTE_MOVED,
    VLK_DISPUTE_MOVED_AND_REMOVED
} vlk__dispute;

/* One item of the merged container. */
typedef struct vlk__merge_entry {
    uint32_t index[VLK_VERSIONS]; /* in that version of the container, or VLK_ABSENT */
    vlk__dispute dispute;
    bool moved[2];     /* each side changed its place in the order */
    bool is_relocated; /* the versions that have no index have it in another container */
} vlk__merge_entry;

typedef struct vlk__merge_order {
    vlk__merge_entry *entries;
    size_t count;
} vlk__merge_order;

/* The three versions of a container, and how each side's items match those of the base. */
typedef struct vlk__container_versions {
    vlk__comparison *c;
    const vlk__moves *moves;
    vlk__subtree in[VLK_VERSIONS];
    vlk__match matches[2];
} vlk__container_versions;

static inline vlk__subtree vlk__entry_in(const vlk__container_versions *versions,
                                         const vlk__merge_entry *entry, int version)
{
    return vlk__subtree_child(versions->in[version], entry->index[version]);
}

/* The versions are like containers, of which any may be absent; this fills in their matches for
 * its own use. The order lives in the scratch. Returns false when memory runs out. */
bool vlk__order_items(vlk__container_versions *versions, vlk__merge_order *order);

/* ---- disputes.c ---- */

/* Disputes the entries whose changes could each be made, but not safely together. */
void vlk__add_disputes(const vlk__container_versions *versions, const vlk__merge_order *order);

/* ---- indivisible.c ---- */

/* Whether the children of a container that both sides changed make one Value together, so that a
 * mix of both sides' would be neither's. The base may be absent. */
bool vlk__is_indivisible(vlk__comparison *c, const vlk__subtree in[VLK_VERSIONS]);

#endif
