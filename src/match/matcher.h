/* The state of matching the children of two containers, shared by its steps:
 *
 *   match.c          keys, ids, equal contents, and last the place in the list
 *   match_similar.c  elements that were edited, and Pairs that were renamed */
#ifndef VLK_MATCH_MATCHER_H
#define VLK_MATCH_MATCHER_H

#include "match/match.h"

typedef struct vlk__matcher {
    vlk__comparison *c;
    vlk__subtree sides[2];
    vlk__match *match;
    vlk__pairing *pairs;
} vlk__matcher;

/* The unpaired children between two neighbouring pairs that kept their order. */
typedef struct vlk__unpaired_run {
    uint32_t *members[2];
    uint32_t count[2];
    uint32_t end[2];
} vlk__unpaired_run;

/* Finds the moves so far, and readies `run` for stepping through the runs. */
bool vlk__start_runs(const vlk__matcher *m, vlk__unpaired_run *run);
/* Steps to the next run, which may be empty. Only members of past runs may be paired meanwhile. */
bool vlk__next_run(const vlk__matcher *m, vlk__unpaired_run *run);

/* Lowers the certainty of an earlier child's fate, unless it is lower already. */
void vlk__doubt_fate(const vlk__matcher *m, uint32_t before, vlk__certainty certainty,
                     uint32_t alternative);

/* Pairs what is left of two lists, by similarity and then by place. */
void vlk__match_edited(const vlk__matcher *m);

#endif
