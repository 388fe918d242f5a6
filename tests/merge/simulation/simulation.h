/* A seeded simulation of two people who edit one file. It knows the true identity of every object,
 * cell and vertex, so it knows what a merge should give without looking at the texts. */
#ifndef VLK_TESTS_MERGE_SIMULATION_H
#define VLK_TESTS_MERGE_SIMULATION_H

#include "support/random.h"

#include <valkor/valkor.h>

typedef enum data_kind {
    LEVEL_WITH_IDS,
    LEVEL_WITH_KEYS,
    LEVEL_WITHOUT_IDS,
    TABLE,
    FLAT_GRID,
    GRID_OF_ROWS,
    MESH,
    DATA_KINDS
} data_kind;

enum {
    BASE,
    OURS,
    THEIRS,
    VERSIONS
};

typedef struct scenario {
    data_kind kind;
    vlk_buffer texts[VERSIONS];
    vlk_buffer expected; /* in any order, unless it is a grid */
    vlk_buffer in_order; /* the objects that neither side added or moved */
    bool conflicts;      /* the edits contradict each other, so no result is right */
    bool may_conflict;   /* both sides changed one order, so a conflict is not needless */
    bool is_hidden;      /* other edits, no less likely, would have given the same three files */
} scenario;

/* The kinds take turns. */
scenario make_scenario(uint64_t seed);
void free_scenario(scenario *s);

typedef enum verdict {
    MERGED_RIGHT,
    REAL_CONFLICT,
    NEEDLESS_CONFLICT,
    WRONG_BUT_HIDDEN,
    WRONG,
    VERDICTS
} verdict;

/* `merged` may have conflict markers. */
verdict judge_result(const scenario *s, vlk_text merged);
/* Merges with the library, into `merged`, and judges that. */
verdict judge_merge(const scenario *s, vlk_buffer *merged);

/* ---- For the makers of scenarios ---- */

void make_level(scenario *s, test_random *random);
void make_mesh(scenario *s, test_random *random);
void make_grid(scenario *s, test_random *random);

void print_to(vlk_buffer *text, const char *format, ...) VLK_PRINTF(2, 3);

static inline int random_int(test_random *random, int limit)
{
    return (int)random_below(random, (size_t)limit);
}

/* Merges one number, and notes in the scenario if the sides contradict each other. */
static inline int merge_number(scenario *s, int base, int ours, int theirs)
{
    s->conflicts |= ours != base && theirs != base && ours != theirs;
    return ours == base ? theirs : ours;
}

#endif
