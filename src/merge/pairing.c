#include "merge/pairing.h"

enum {
    /* Aligning takes this many steps for each member at worst, and its square in words. */
    MOST_ALIGNMENT_EDITS = 1024
};

bool vlk__pairing_start(vlk__pairing *pairing, vlk__scratch *scratch, uint32_t before,
                        uint32_t after)
{
    size_t total = (size_t)before + after;
    uint64_t *signatures = vlk__scratch_take(scratch, total, sizeof *signatures);
    uint32_t *partners = vlk__scratch_take(scratch, total, sizeof *partners);
    if (!signatures || !partners)
        return false;
    for (size_t i = 0; i < total; i++)
        partners[i] = VLK_ABSENT;
    *pairing = (vlk__pairing){
        {before, after}, {partners, partners + before}, {signatures, signatures + before}};
    return true;
}

/* ---- By equal signatures ---- */

bool vlk__tallies_start(vlk__tallies *table, vlk__scratch *scratch, size_t most)
{
    size_t size = 2;
    while (size <= most + most / 2 && size < SIZE_MAX / 2)
        size *= 2;
    *table = (vlk__tallies){vlk__scratch_take(scratch, size, sizeof(vlk__tally)), size - 1};
    return table->slots != NULL;
}

vlk__tally *vlk__tally_of(const vlk__tallies *table, uint64_t signature)
{
    size_t at = (size_t)signature & table->mask;
    while (table->slots[at].count[0] > 0 && table->slots[at].signature != signature)
        at = (at + 1) & table->mask;
    return &table->slots[at];
}

static bool seeks_partner(const vlk__pairing *pairing, int side, uint32_t index)
{
    return pairing->partner[side][index] == VLK_ABSENT && pairing->signature[side][index] != 0;
}

/* Chains the members of side 0 that share a signature, from the first. */
static void tally_seekers(const vlk__pairing *pairing, const vlk__tallies *table, uint32_t *next)
{
    for (uint32_t i = pairing->count[0]; i-- > 0;) {
        if (!seeks_partner(pairing, 0, i))
            continue;
        vlk__tally *tally = vlk__tally_of(table, pairing->signature[0][i]);
        next[i] = tally->count[0]++ > 0 ? tally->member : VLK_ABSENT;
        tally->signature = pairing->signature[0][i];
        tally->member = i;
    }
    for (uint32_t i = 0; i < pairing->count[1]; i++) {
        vlk__tally *tally = vlk__tally_of(table, pairing->signature[1][i]);
        tally->count[1] += seeks_partner(pairing, 1, i) && tally->count[0] > 0;
    }
}

static void pair_equal_signatures(vlk__pairing *pairing, vlk__scratch *scratch, bool only_unique)
{
    const vlk__scratch_block *mark = scratch->top;
    vlk__tallies table;
    uint32_t *next = vlk__scratch_take(scratch, pairing->count[0], sizeof *next);
    if (next && vlk__tallies_start(&table, scratch, pairing->count[0])) {
        tally_seekers(pairing, &table, next);
        for (uint32_t i = 0; i < pairing->count[1]; i++) {
            vlk__tally *tally = vlk__tally_of(&table, pairing->signature[1][i]);
            if (!seeks_partner(pairing, 1, i) || tally->count[0] == 0 ||
                tally->member == VLK_ABSENT ||
                (only_unique && (tally->count[0] > 1 || tally->count[1] > 1)))
                continue;
            vlk__pair_up(pairing, tally->member, i);
            tally->member = next[tally->member];
        }
    }
    vlk__scratch_rewind(scratch, mark);
}

void vlk__pair_in_order(vlk__pairing *pairing, vlk__scratch *scratch)
{
    pair_equal_signatures(pairing, scratch, false);
}

void vlk__pair_unique(vlk__pairing *pairing, vlk__scratch *scratch)
{
    pair_equal_signatures(pairing, scratch, true);
}

/* ---- By alignment: Ukkonen's search along the diagonals of the table of edit distances ---- */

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

static bool pair_middle(vlk__pairing *pairing, vlk__scratch *scratch, uint32_t start,
                        alignment_search search)
{
    int64_t longer =
        search.before_count > search.after_count ? search.before_count : search.after_count;
    size_t most = longer < MOST_ALIGNMENT_EDITS ? (size_t)longer : MOST_ALIGNMENT_EDITS;
    const vlk__scratch_block *mark = scratch->top;
    search.reach = vlk__scratch_take(scratch, (most + 1) * (most + 1), sizeof *search.reach);
    int64_t needed = search.reach ? search_alignment(&search, (int64_t)most) : -1;
    int64_t diagonal = search.after_count - search.before_count;
    for (int64_t edits = needed; edits >= 0; edits--) {
        int64_t from = 0;
        for (int64_t at = best_edit(&search, edits, diagonal, &from);
             at < *reach_of(&search, edits, diagonal); at++)
            vlk__pair_up(pairing, start + (uint32_t)at, start + (uint32_t)(at + diagonal));
        diagonal = from;
    }
    vlk__scratch_rewind(scratch, mark);
    return needed >= 0;
}

bool vlk__pair_by_alignment(vlk__pairing *pairing, vlk__scratch *scratch)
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
    return start == before_end || start == after_end ||
           pair_middle(pairing, scratch, start,
                       (alignment_search){before + start, after + start, before_end - start,
                                          after_end - start, NULL});
}

/* ---- Moves: whatever is not in a longest increasing subsequence, by patience sorting ---- */

void vlk__find_moves(const vlk__pairing *pairing, vlk__scratch *scratch, bool *moved)
{
    const vlk__scratch_block *mark = scratch->top;
    uint32_t *run_ends = vlk__scratch_take(scratch, pairing->count[0], sizeof *run_ends);
    uint32_t *previous = vlk__scratch_take(scratch, pairing->count[0], sizeof *previous);
    uint32_t longest = 0;
    for (uint32_t i = 0; run_ends && previous && i < pairing->count[1]; i++) {
        uint32_t origin = pairing->partner[1][i];
        if (origin == VLK_ABSENT)
            continue;
        uint32_t low = 0;
        for (uint32_t high = longest; low < high;) {
            uint32_t middle = low + (high - low) / 2;
            if (run_ends[middle] < origin)
                low = middle + 1;
            else
                high = middle;
        }
        previous[origin] = low > 0 ? run_ends[low - 1] : VLK_ABSENT;
        run_ends[low] = origin;
        longest += low == longest;
        moved[origin] = true;
    }
    for (uint32_t at = longest ? run_ends[longest - 1] : VLK_ABSENT; at != VLK_ABSENT;
         at = previous[at])
        moved[at] = false;
    vlk__scratch_rewind(scratch, mark);
}
