/* Which items a merged container has, and in which order. */
#ifndef VLK_MERGE_PLAN_H
#define VLK_MERGE_PLAN_H

#include "match/digest.h"

/* The three versions: the two sides, and their base. */
enum {
    VLK_OURS,
    VLK_THEIRS,
    VLK_ANCESTOR,
    VLK_VERSIONS
};

typedef enum vlk__dispute {
    VLK_DISPUTE_NONE,
    VLK_DISPUTE_CHANGED,
    VLK_DISPUTE_ADDED,
    VLK_DISPUTE_REMOVED, /* by the side that lacks it, and changed by the other */
    VLK_DISPUTE_PLACE,   /* one side has it here, and the other in a slot of its own */
    VLK_DISPUTE_COMMENT
} vlk__dispute;

typedef struct vlk__merge_slot {
    uint32_t index[VLK_VERSIONS]; /* VLK_ABSENT where a version has no part in it */
    vlk__dispute dispute;
} vlk__merge_slot;

typedef struct vlk__merge_plan {
    vlk__merge_slot *slots;
    size_t count;
} vlk__merge_plan;

/* The versions are like containers, and the base may be absent. The plan lives in the scratch.
 * Returns false if the items cannot be followed from the base, or memory runs out. */
bool vlk__plan_merge(vlk__comparison *c, const vlk__subtree versions[VLK_VERSIONS],
                     vlk__merge_plan *plan);

#endif
