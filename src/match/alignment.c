/* Aligning two lists with the fewest insertions, removals and replacements, by Ukkonen's search
 * along the diagonals of the table of edit distances. */
#include "match/pairing.h"

enum {
    /* Aligning takes this many steps for each member at worst, and its square in words. */
    MOST_ALIGNMENT_EDITS = 1024
};

typedef struct alignment_search {
    const uint64_t *before, *after;
    int64_t before_count, after_count;
    /* For each number of edits, and each diagonal (an index after, less one before): how many
     * members of `before` can be passed, or -1. */
    int32_t *reach;
} alignment_search;

static int32_t *reach_of(const alignment_search *search, int64_t edits, int64_t diagonal)
{
    return search->reach + (ptrdiff_t)(edits * edits + edits + diagonal);
}

/* Where the last of `edits` edits leaves off at best, and the diagonal that it came from. */
static int64_t best_edit(const alignment_search *search, int64_t edits, int64_t diagonal,
                         int64_t *from)
{
    static const int8_t replace_remove_insert[] = {0, 1, -1};
    int64_t best = edits == 0 ? 0 : -1;
    for (size_t i = 0; i < sizeof replace_remove_insert; i++) {
        int64_t earlier = diagonal + replace_remove_insert[i];
        if (earlier <= -edits || earlier >= edits || *reach_of(search, edits - 1, earlier) < 0)
            continue;
        int64_t at = (int64_t)*reach_of(search, edits - 1, earlier) + (earlier >= diagonal);
        if (at > best && at <= search->before_count && at + diagonal <= search->after_count) {
            best = at;
            *from = earlier;
        }
    }
    return best;
}

/* Returns the number of edits, or -1 if `most` are not enough. */
static int64_t search_alignment(const alignment_search *search, int64_t most)
{
    int64_t goal = search->after_count - search->before_count;
    for (int64_t edits = 0; edits <= most; edits++) {
        for (int64_t diagonal = -edits; diagonal <= edits; diagonal++) {
            int64_t from = 0;
            int64_t at = best_edit(search, edits, diagonal, &from);
            while (at >= 0 && at < search->before_count && at + diagonal < search->after_count &&
                   search->before[at] == search->after[at + diagonal])
                at++;
            *reach_of(search, edits, diagonal) = (int32_t)at;
            if (diagonal == goal && at == search->before_count)
                return edits;
        }
    }
    return -1;
}

/* Returns the number of edits, or -1. Most lists need few, so the table starts small. */
static int64_t fill_reach(alignment_search *search, vlk__scratch *scratch, size_t limit)
{
    const vlk__scratch_block *mark = scratch->top;
    for (size_t most = 16;; most *= 8) {
        most = most < limit ? most : limit;
        vlk__scratch_rewind(scratch, mark);
        search->reach = vlk__scratch_take(scratch, (most + 1) * (most + 1), sizeof *search->reach);
        int64_t needed = search->reach ? search_alignment(search, (int64_t)most) : -1;
        if (needed >= 0 || most == limit)
            return needed;
    }
}

static uint32_t pair_middle(vlk__pairing *pairing, vlk__scratch *scratch, uint32_t start,
                            alignment_search search)
{
    const vlk__scratch_block *mark = scratch->top;
    int64_t needed = fill_reach(&search, scratch, MOST_ALIGNMENT_EDITS);
    int64_t diagonal = search.after_count - search.before_count;
    for (int64_t edits = needed; edits >= 0; edits--) {
        int64_t from = 0;
        for (int64_t at = best_edit(&search, edits, diagonal, &from);
             at < *reach_of(&search, edits, diagonal); at++)
            vlk__pair_up(pairing, start + (uint32_t)at, start + (uint32_t)(at + diagonal));
        diagonal = from;
    }
    vlk__scratch_rewind(scratch, mark);
    return needed >= 0 ? (uint32_t)needed : VLK_ABSENT;
}

uint32_t vlk__pair_by_alignment(vlk__pairing *pairing, vlk__scratch *scratch)
{
    const uint64_t *before = pairing->signature[0];
    const uint64_t *after = pairing->signature[1];
    uint32_t start = 0;
    uint32_t before_end = pairing->count[0];
    uint32_t after_end = pairing->count[1];
    for (; start < before_end && start < after_end && before[start] == after[start]; start++)
        vlk__pair_up(pairing, start, start);
    while (start < before_end && start < after_end &&
           before[before_end - 1] == after[after_end - 1])
        vlk__pair_up(pairing, --before_end, --after_end);
    if (start == before_end || start == after_end)
        return before_end - start + after_end - start;
    return pair_middle(pairing, scratch, start,
                       (alignment_search){before + start, after + start, before_end - start,
                                          after_end - start, NULL});
}
