/* Pairing off the members of two lists, of which only a signature each is known. None of this knows
 * of documents. When memory runs out, the scratch says so and the results are to be ignored. */
#ifndef VLK_MERGE_PAIRING_H
#define VLK_MERGE_PAIRING_H

#include "merge/digest.h"

/* The list before is side 0, and the list after is side 1. */
typedef struct vlk__pairing {
    uint32_t count[2];
    uint32_t *partner[2];   /* an index on the other side, or VLK_ABSENT */
    uint64_t *signature[2]; /* for the caller to fill; 0 leaves a member out */
} vlk__pairing;

bool vlk__pairing_start(vlk__pairing *pairing, vlk__scratch *scratch, uint32_t before,
                        uint32_t after);

static inline void vlk__pair_up(vlk__pairing *pairing, uint32_t before, uint32_t after)
{
    pairing->partner[0][before] = after;
    pairing->partner[1][after] = before;
}

/* These pair the members that are still single and have equal signatures: in the order they come,
 * or only where a signature is one of a kind on both sides. */
void vlk__pair_in_order(vlk__pairing *pairing, vlk__scratch *scratch);
void vlk__pair_unique(vlk__pairing *pairing, vlk__scratch *scratch);

/* Pairs the equal members that a shortest series of insertions, removals and replacements keeps.
 * All must be single. Returns false if that series is too long to look for. */
bool vlk__pair_by_alignment(vlk__pairing *pairing, vlk__scratch *scratch);

/* Sets `moved`, by index on side 0, for as few pairs as leave the rest in order. */
void vlk__find_moves(const vlk__pairing *pairing, vlk__scratch *scratch, bool *moved);

/* ---- A table of signatures ---- */

typedef struct vlk__tally {
    uint64_t signature;
    uint32_t count[2];
    uint32_t member; /* the caller's */
} vlk__tally;

typedef struct vlk__tallies {
    vlk__tally *slots;
    size_t mask;
} vlk__tallies;

/* With room for `most` signatures. */
bool vlk__tallies_start(vlk__tallies *table, vlk__scratch *scratch, size_t most);
/* The slot that has this signature or, with counts of 0, the one where it would go. */
vlk__tally *vlk__tally_of(const vlk__tallies *table, uint64_t signature);

#endif
