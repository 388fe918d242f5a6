/* Pairing the members of two lists by equal signatures, and finding which pairs moved. */
#include "match/pairing.h"

#include "hash/map.h"

#include <string.h>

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

bool vlk__has_unpaired_on_both_sides(const vlk__pairing *pairs)
{
    uint32_t paired = 0;
    for (uint32_t i = 0; i < pairs->count[0]; i++)
        paired += !vlk__is_unpaired(pairs, 0, i);
    return paired < pairs->count[0] && paired < pairs->count[1];
}

/* ---- By equal signatures ---- */

uint32_t vlk__number_signatures(vlk__scratch *scratch, uint64_t *signatures, size_t known,
                                size_t count)
{
    const vlk_text no_name = {"", 0};
    vlk__map numbers = {0};
    for (size_t i = 0; i < count && !scratch->failed; i++) {
        if (signatures[i] == 0)
            continue;
        vlk__map_entry *entry =
            i < known ? vlk__map_insert(&numbers, &scratch->allocator, signatures[i], no_name)
                      : vlk__map_find(&numbers, signatures[i], no_name);
        scratch->failed = !entry && i < known;
        if (entry && entry->value.number == 0)
            entry->value.number = numbers.count;
        signatures[i] = entry ? entry->value.number : 0;
    }
    uint32_t limit = (uint32_t)numbers.count + 1;
    vlk__map_free(&numbers, &scratch->allocator);
    return limit;
}

vlk__tally *vlk__tally_signatures(vlk__pairing *pairing, vlk__scratch *scratch)
{
    uint32_t limit = vlk__number_signatures(scratch, pairing->signature[0], pairing->count[0],
                                            (size_t)pairing->count[0] + pairing->count[1]);
    vlk__tally *tallies = vlk__scratch_take(scratch, limit, sizeof *tallies);
    for (int side = 0; tallies && side < 2; side++) {
        for (uint32_t i = pairing->count[side]; i-- > 0;) {
            vlk__tally *tally = &tallies[pairing->signature[side][i]];
            tally->count[side] += tally != tallies;
            tally->first[side] = i;
        }
    }
    return tallies;
}

void vlk__pair_unique(vlk__pairing *pairing, vlk__scratch *scratch)
{
    const vlk__scratch_block *mark = scratch->top;
    const vlk__tally *tallies = vlk__tally_signatures(pairing, scratch);
    for (uint32_t i = 0; tallies && i < pairing->count[1]; i++) {
        const vlk__tally *tally = &tallies[pairing->signature[1][i]];
        if (tally->count[0] == 1 && tally->count[1] == 1)
            vlk__pair_up(pairing, tally->first[0], i);
    }
    vlk__scratch_rewind(scratch, mark);
}

void vlk__pair_in_order(vlk__pairing *pairing, vlk__scratch *scratch)
{
    const vlk__scratch_block *mark = scratch->top;
    vlk__tally *tallies = vlk__tally_signatures(pairing, scratch);
    uint32_t *next = vlk__scratch_take(scratch, pairing->count[0], sizeof *next);
    for (uint32_t i = pairing->count[0]; next && i-- > 0;) {
        vlk__tally *tally = &tallies[pairing->signature[0][i]];
        next[i] = tally->first[0];
        tally->first[0] = i;
    }
    for (uint32_t i = 0; next && i < pairing->count[1]; i++) {
        vlk__tally *tally = &tallies[pairing->signature[1][i]];
        if (tally->count[0] == 0)
            continue;
        vlk__pair_up(pairing, tally->first[0], i);
        tally->first[0] = next[tally->first[0]];
        tally->count[0]--;
    }
    vlk__scratch_rewind(scratch, mark);
}

/* ---- Moves: whatever is not in a longest increasing subsequence, by patience sorting ---- */

void vlk__find_moves(const vlk__pairing *pairing, vlk__scratch *scratch, bool *moved)
{
    const vlk__scratch_block *mark = scratch->top;
    uint32_t *run_ends = vlk__scratch_take(scratch, pairing->count[0], sizeof *run_ends);
    uint32_t *previous = vlk__scratch_take(scratch, pairing->count[0], sizeof *previous);
    uint32_t longest = 0;
    memset(moved, 0, pairing->count[0] * sizeof *moved);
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
