/* Elements may have shifted if an alignment takes fewer edits than changing them in place, or if
 * many of the Values that left their places turn up one same distance away. */
#include "match/shift.h"

enum {
    SHIFT_SAMPLES = 32,
    /* Distances are guessed from the first few samples. */
    SHIFT_GUESSES = 6
};

uint32_t vlk__sign_changed_places(vlk__pairing *pairing, const vlk__digest *before,
                                  const vlk__digest *after)
{
    uint32_t changed = 0;
    for (uint32_t i = 0; i < pairing->count[0]; i++) {
        bool differs = before[i].meaning != after[i].meaning;
        pairing->signature[0][i] = differs ? before[i].meaning : 0;
        pairing->signature[1][i] = differs ? after[i].meaning : 0;
        changed += differs;
    }
    return changed;
}

/* The Value that most of a list has, if any does, by the vote of Boyer and Moore. */
static uint64_t background_of(const vlk__digest *list, uint32_t count)
{
    uint64_t leader = 0;
    for (uint32_t i = 0, lead = 0; i < count; i++) {
        leader = lead == 0 ? list[i].meaning : leader;
        lead = list[i].meaning == leader ? lead + 1 : lead - 1;
    }
    return leader;
}

/* In a sparse map, a whole row of empty cells costs an alignment more than the few tiles that
 * moved. */
static bool has_common_displacement(const vlk__pairing *changes, uint64_t background)
{
    const uint64_t *lost = changes->signature[0];
    const uint64_t *gained = changes->signature[1];
    uint32_t count = changes->count[0];
    uint32_t samples[SHIFT_SAMPLES];
    uint32_t sampled = 0;
    for (uint32_t i = 0; i < count && sampled < SHIFT_SAMPLES; i++)
        if (lost[i] != 0 && lost[i] != background)
            samples[sampled++] = i;
    for (uint32_t guess = 0; guess < sampled && guess < SHIFT_GUESSES; guess++) {
        for (uint32_t place = 0; place < count; place++) {
            uint32_t votes = 0;
            for (uint32_t i = 0; gained[place] == lost[samples[guess]] && i < sampled; i++) {
                uint32_t target = samples[i] + place - samples[guess];
                votes += target < count && gained[target] == lost[samples[i]];
            }
            if (votes >= 2 && (votes == 2 ? 3 : 4) * votes > sampled)
                return true;
        }
    }
    return false;
}

/* An alignment can save an edit only by keeping a Value that left one place for another. If it is
 * too long to look for, the number of those has to tell. */
static bool has_shorter_alignment(vlk__pairing *pairs, vlk__scratch *scratch,
                                  const vlk__digest *const lists[2], uint32_t changed)
{
    vlk__pair_in_order(pairs, scratch);
    uint32_t reappeared = 0;
    for (uint32_t i = 0; i < pairs->count[0]; i++) {
        reappeared += !vlk__is_unpaired(pairs, 0, i);
        for (int side = 0; side < 2; side++) {
            pairs->partner[side][i] = VLK_ABSENT;
            pairs->signature[side][i] = lists[side][i].meaning;
        }
    }
    uint32_t edits = reappeared > 0 ? vlk__pair_by_alignment(pairs, scratch) : changed;
    return edits == VLK_ABSENT ? reappeared > changed / 2 : edits < changed;
}

bool vlk__may_have_shifted(vlk__comparison *c, const vlk__digest *before, const vlk__digest *after,
                           uint32_t count)
{
    const vlk__scratch_block *mark = c->scratch.top;
    vlk__pairing pairs;
    if (!vlk__pairing_start(&pairs, &c->scratch, count, count))
        return false;
    uint32_t changed = vlk__sign_changed_places(&pairs, before, after);
    bool has_shifted = has_common_displacement(&pairs, background_of(before, count)) ||
                       has_shorter_alignment(&pairs, &c->scratch,
                                             (const vlk__digest *const[]){before, after}, changed);
    vlk__scratch_rewind(&c->scratch, mark);
    return has_shifted;
}
