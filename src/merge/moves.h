/* What a merge must know of whole documents before it goes through them container by container:
 * Values that a side moved to another container, and new ids that both sides took. */
#ifndef VLK_MERGE_MOVES_H
#define VLK_MERGE_MOVES_H

#include "match/tree_match.h"

/* The three versions: the two sides, and their base. */
enum {
    VLK_OURS,
    VLK_THEIRS,
    VLK_ANCESTOR,
    VLK_VERSIONS
};

/* What the other side did about a Value that is new in its container. */
typedef enum vlk__arrival {
    VLK_ARRIVAL_PLAIN,
    VLK_ARRIVAL_EDITED, /* edited it where it was, and those edits are to follow it */
    VLK_ARRIVAL_MOVED,  /* moved it as well, here or elsewhere */
    VLK_ARRIVAL_REMOVED,
    VLK_ARRIVAL_SAME_ID /* gave its id to another new Value */
} vlk__arrival;

typedef struct vlk__arrival_state {
    uint8_t arrival;
    bool is_above_arrival : 1; /* some Value within it has an arrival that is not plain */
    bool is_written : 1;       /* the edits that follow it have reached the output */
} vlk__arrival_state;

/* A zeroed one has no moves. */
typedef struct vlk__moves {
    vlk__tree_match matches[2];    /* from the base to each side */
    vlk__arrival_state *states[2]; /* by place among each side's digests */
    size_t edited_count;
} vlk__moves;

/* The result lives in the scratch, which says if memory ran out. */
void vlk__find_moves_across(vlk__comparison *c, const vlk__subtree roots[VLK_VERSIONS],
                            vlk__moves *moves);

static inline vlk__arrival_state vlk__arrival_of(const vlk__moves *moves, int side,
                                                 vlk__subtree value)
{
    if (!moves->states[side] || !value.digest)
        return (vlk__arrival_state){0};
    return moves->states[side][vlk__subtree_place(value)];
}

/* Whether `side` moved this Value of the base away, and the other side's edits follow it. */
bool vlk__edits_follow(const vlk__moves *moves, int side, vlk__subtree base);

/* Edits cannot follow a Value into a conflict that is marked whole, or into itself. This leaves
 * them where they were made, to conflict there, and returns whether any were not written. With
 * `all`, no edits follow any more. */
bool vlk__stop_unwritten_edits(vlk__moves *moves, bool all);

#endif
