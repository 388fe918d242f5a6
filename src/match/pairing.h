/* Pairing off the members of two lists, of which only a signature each is known. None of this knows
 * of documents. When memory runs out, the scratch says so and the results are to be ignored. */
#ifndef VLK_MATCH_PAIRING_H
#define VLK_MATCH_PAIRING_H

#include "match/scratch.h"

#define VLK_ABSENT UINT32_MAX

/* The list before is side 0, and the list after is side 1. */
typedef struct vlk__pairing {
    uint32_t count[2];
    uint32_t *partner[2]; /* an index on the other side, or VLK_ABSENT */
    /* For the caller to fill before each step. 0 leaves a member out, as it must if that has its
     * partner. */
    uint64_t *signature[2];
} vlk__pairing;

bool vlk__pairing_start(vlk__pairing *pairing, vlk__scratch *scratch, uint32_t before,
                        uint32_t after);

static inline void vlk__pair_up(vlk__pairing *pairing, uint32_t before, uint32_t after)
{
    pairing->partner[0][before] = after;
    pairing->partner[1][after] = before;
}

static inline bool vlk__is_unpaired(const vlk__pairing *pairing, int side, uint32_t index)
{
    return pairing->partner[side][index] == VLK_ABSENT;
}

bool vlk__has_unpaired_on_both_sides(const vlk__pairing *pairs);

/* These pair members with equal signatures: in the order they come, or only where a signature is
 * one of a kind on both sides. */
void vlk__pair_in_order(vlk__pairing *pairing, vlk__scratch *scratch);
void vlk__pair_unique(vlk__pairing *pairing, vlk__scratch *scratch);

/* Pairs the equal members that a shortest series of insertions, removals and replacements keeps.
 * All must be unpaired. Returns the length of the series, or VLK_ABSENT if it is too long to look
 * for; only the equal ends of the lists are then paired. */
uint32_t vlk__pair_by_alignment(vlk__pairing *pairing, vlk__scratch *scratch);

/* Sets `moved`, by index on side 0, for as few pairs as leave the rest in order. */
void vlk__find_moves(const vlk__pairing *pairing, vlk__scratch *scratch, bool *moved);

/* Replaces signatures with small numbers from 1, equal where they were equal, and returns one more
 * than the largest. A signature that is not among the first `known` becomes 0, and 0 stays 0. */
uint32_t vlk__number_signatures(vlk__scratch *scratch, uint64_t *signatures, size_t known,
                                size_t count);

/* The members that have one signature. */
typedef struct vlk__tally {
    uint32_t count[2];
    uint32_t first[2];
} vlk__tally;

/* Returns tallies in the scratch, and makes each signature the index of its own. The tally at 0,
 * for what is left out or is not on side 0, counts nothing. */
vlk__tally *vlk__tally_signatures(vlk__pairing *pairing, vlk__scratch *scratch);

#endif
