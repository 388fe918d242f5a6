/* Pairs match by key. Elements match by the surest sign that they have: an id, contents that are
 * one of a kind, and the order of those that repeat. What is left goes to match_similar.c. */
#include "match/element_id.h"
#include "match/matcher.h"
#include "match/shift.h"

/* ---- Signatures ---- */

uint64_t vlk__sign_id(const vlk__comparison *c, vlk__subtree child)
{
    return vlk__id_of(c, child).signature;
}

uint64_t vlk__sign_key(const vlk__comparison *c, vlk__subtree child)
{
    return vlk__blend(c->seed, child.digest->key);
}

uint64_t vlk__sign_key_and_meaning(const vlk__comparison *c, vlk__subtree child)
{
    return vlk__blend(vlk__sign_key(c, child), child.digest->meaning);
}

static uint64_t sign_detail(const vlk__comparison *c, vlk__subtree child)
{
    return vlk__blend(vlk__blend(c->seed, child.digest->detail), child.digest->comments);
}

void vlk__sign_children(const vlk__comparison *c, vlk__pairing *pairing,
                        const vlk__subtree sides[2], vlk__signer *sign)
{
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < pairing->count[side]; i++) {
            vlk__subtree child = vlk__subtree_child(sides[side], i);
            bool takes_part = child.digest && vlk__is_unpaired(pairing, side, i);
            pairing->signature[side][i] = takes_part ? sign(c, child) : 0;
        }
    }
}

static void match_unique(const vlk__matcher *m, vlk__signer *sign)
{
    vlk__sign_children(m->c, m->pairs, m->sides, sign);
    vlk__pair_unique(m->pairs, &m->c->scratch);
}

static const vlk__digest *matched_child(const vlk__matcher *m, int side, uint32_t index)
{
    return &vlk__subtree_children(m->sides[side])[index];
}

void vlk__doubt_fate(const vlk__matcher *m, uint32_t before, vlk__certainty certainty,
                     uint32_t alternative)
{
    vlk__fate *fate = &m->match->fates[before];
    if (fate->certainty < certainty)
        *fate = (vlk__fate){certainty, alternative};
}

/* ---- Runs ---- */

bool vlk__start_runs(const vlk__matcher *m, vlk__unpaired_run *run)
{
    *run = (vlk__unpaired_run){0};
    vlk__find_moves(m->pairs, &m->c->scratch, m->match->moved);
    for (int side = 0; side < 2; side++)
        run->members[side] =
            vlk__scratch_take(&m->c->scratch, m->pairs->count[side], sizeof(uint32_t));
    return !m->c->scratch.failed;
}

static bool keeps_its_place(const vlk__matcher *m, int side, uint32_t index)
{
    uint32_t partner = m->pairs->partner[side][index];
    return partner != VLK_ABSENT && !m->match->moved[side == 0 ? index : partner];
}

bool vlk__next_run(const vlk__matcher *m, vlk__unpaired_run *run)
{
    if (run->end[0] > m->pairs->count[0] || m->c->scratch.failed)
        return false;
    for (int side = 0; side < 2; side++) {
        uint32_t at = run->end[side];
        for (run->count[side] = 0; at < m->pairs->count[side] && !keeps_its_place(m, side, at);
             at++)
            if (vlk__is_unpaired(m->pairs, side, at))
                run->members[side][run->count[side]++] = at;
        run->end[side] = at + 1;
    }
    return true;
}

/* ---- Elements that repeat ---- */

/* Returns whether the run kept its length, and each equal element its place in it. */
static bool align_run(const vlk__matcher *m, const vlk__unpaired_run *run)
{
    vlk__scratch *scratch = &m->c->scratch;
    const vlk__scratch_block *mark = scratch->top;
    bool is_steady = run->count[0] == run->count[1];
    vlk__pairing aligned;
    if (run->count[0] == 0 || run->count[1] == 0 ||
        !vlk__pairing_start(&aligned, scratch, run->count[0], run->count[1]))
        return is_steady;
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 0; i < run->count[side]; i++)
            aligned.signature[side][i] = matched_child(m, side, run->members[side][i])->meaning;
    is_steady &= vlk__pair_by_alignment(&aligned, scratch) != VLK_ABSENT;
    for (uint32_t i = 0; i < run->count[0]; i++) {
        if (vlk__is_unpaired(&aligned, 0, i))
            continue;
        vlk__pair_up(m->pairs, run->members[0][i], run->members[1][aligned.partner[0][i]]);
        is_steady &= aligned.partner[0][i] == i;
    }
    vlk__scratch_rewind(scratch, mark);
    return is_steady;
}

/* What is known of the earlier elements that have the same contents. */
typedef struct equal_elements {
    uint32_t unsettled; /* in runs that were not steady, or left unpaired */
    uint32_t survivor;  /* a later element that one of those became, plus 1 */
    bool lost_one;
} equal_elements;

/* If one of several equal elements went or moved, nothing says which. */
static void doubt_repeats(const vlk__matcher *m, const uint64_t *groups, const bool *is_unsettled,
                          equal_elements *equals)
{
    for (uint32_t i = 0; i < m->pairs->count[0]; i++) {
        equals[groups[i]].unsettled += is_unsettled[i];
        if (is_unsettled[i] && !vlk__is_unpaired(m->pairs, 0, i))
            equals[groups[i]].survivor = m->pairs->partner[0][i] + 1;
    }
    for (uint32_t i = 0; i < m->pairs->count[0]; i++) {
        const equal_elements *group = &equals[groups[i]];
        if (is_unsettled[i] && group->lost_one && group->unsettled > 1 && group->survivor)
            vlk__doubt_fate(m, i, VLK_MATCH_AMBIGUOUS, group->survivor - 1);
    }
}

static void match_repeats(const vlk__matcher *m)
{
    vlk__scratch *scratch = &m->c->scratch;
    uint32_t count = m->pairs->count[0];
    uint64_t *groups = vlk__scratch_take(scratch, count, sizeof *groups);
    bool *is_unsettled = vlk__scratch_take(scratch, count, sizeof *is_unsettled);
    vlk__unpaired_run run;
    if (!vlk__start_runs(m, &run))
        return;
    while (vlk__next_run(m, &run)) {
        bool is_steady = align_run(m, &run);
        for (uint32_t i = 0; i < run.count[0]; i++) {
            uint32_t member = run.members[0][i];
            groups[member] = matched_child(m, 0, member)->meaning;
            is_unsettled[member] = !is_steady || vlk__is_unpaired(m->pairs, 0, member);
        }
    }
    uint32_t limit = vlk__number_signatures(scratch, groups, count, count);
    equal_elements *equals = vlk__scratch_take(scratch, limit, sizeof *equals);
    if (!equals)
        return;
    for (uint32_t i = 0; i < count; i++)
        equals[groups[i]].lost_one |= vlk__is_unpaired(m->pairs, 0, i);
    vlk__sign_children(m->c, m->pairs, m->sides, vlk__sign_key_and_meaning);
    vlk__pair_in_order(m->pairs, scratch);
    doubt_repeats(m, groups, is_unsettled, equals);
}

static bool has_like_twins(const vlk__matcher *m)
{
    const vlk__digest *first = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < m->pairs->count[0]; i++) {
        if (m->match->fates[i].certainty != VLK_MATCH_AMBIGUOUS)
            continue;
        first = first ? first : matched_child(m, 0, i);
        if (vlk__digests_differ(first, matched_child(m, 0, i)))
            return false;
        count++;
    }
    return count > 1;
}

/* ---- Lists whose elements are their places ---- */

/* Distinct numbers with comments, such as ids, take those along when they change places. A merge
 * needs no such rule, as it sees where the comments went. */
static bool have_commented_numbers_moved(const vlk__matcher *m)
{
    bool has_comment = false;
    for (uint32_t i = 0; i < m->pairs->count[0]; i++)
        has_comment |= matched_child(m, 0, i)->comments != 0;
    if (m->c->equality != VLK_EQUAL_DATA || !has_comment || vlk__holds_repeats(m->c, m->sides[0]) ||
        vlk__holds_repeats(m->c, m->sides[1]))
        return false;
    uint32_t changed =
        vlk__sign_changed_places(m->pairs, matched_child(m, 0, 0), matched_child(m, 1, 0));
    const vlk__tally *tallies = vlk__tally_signatures(m->pairs, &m->c->scratch);
    uint32_t moved = 0;
    for (uint32_t i = 0; tallies && i < m->pairs->count[0]; i++)
        moved += tallies[m->pairs->signature[0][i]].count[1] > 0;
    return moved > changed / 2;
}

static bool is_matched_by_index(const vlk__matcher *m)
{
    vlk__subtree before = m->sides[0];
    vlk__subtree after = m->sides[1];
    if (m->pairs->count[0] != m->pairs->count[1] || vlk__holds_kind(before, VLK_KIND_PAIRS) ||
        vlk__holds_kind(after, VLK_KIND_PAIRS))
        return false;
    if (vlk__holds_only_numbers(before))
        return !have_commented_numbers_moved(m);
    return vlk__holds_repeats(m->c, before) &&
           !vlk__may_have_shifted(m->c, matched_child(m, 0, 0), matched_child(m, 1, 0),
                                  m->pairs->count[0]);
}

/* A row that turns up in another place may have moved there. */
static void doubt_traded_rows(const vlk__matcher *m)
{
    vlk__sign_changed_places(m->pairs, matched_child(m, 0, 0), matched_child(m, 1, 0));
    const vlk__tally *tallies = vlk__tally_signatures(m->pairs, &m->c->scratch);
    for (uint32_t i = 0; tallies && i < m->pairs->count[0]; i++)
        if (tallies[m->pairs->signature[0][i]].count[1] > 0)
            vlk__doubt_fate(m, i, VLK_MATCH_LIKELY, i);
}

/* One blank row is like any other, so one that seems to have moved may be new. */
static void doubt_moved_blank_rows(const vlk__matcher *m)
{
    for (uint32_t i = 0; i < m->pairs->count[0]; i++) {
        vlk__subtree row = vlk__subtree_child(m->sides[0], i);
        bool is_blank = m->match->moved[i] && vlk__subtree_kind(row) == VLK_KIND_VALUES;
        for (uint32_t k = 1; is_blank && k < vlk__subtree_count(row); k++)
            is_blank = vlk__subtree_children(row)[k].meaning == vlk__subtree_children(row)->meaning;
        if (is_blank)
            vlk__doubt_fate(m, i, VLK_MATCH_LIKELY, m->pairs->partner[0][i]);
    }
}

/* ---- Choosing ---- */

static bool is_in_same_order(const vlk__matcher *m, bool is_keyed)
{
    if (m->pairs->count[0] != m->pairs->count[1])
        return false;
    for (uint32_t i = 0; i < m->pairs->count[0]; i++)
        if (is_keyed ? matched_child(m, 0, i)->key != matched_child(m, 1, i)->key
                     : matched_child(m, 0, i)->meaning != matched_child(m, 1, i)->meaning)
            return false;
    return true;
}

static bool has_children_to_match(const vlk__matcher *m)
{
    return !m->c->scratch.failed && vlk__has_unpaired_on_both_sides(m->pairs);
}

/* Of several Pairs with one key, those with equal contents go together first. */
static void match_pairs(const vlk__matcher *m)
{
    match_unique(m, vlk__sign_key);
    if (!has_children_to_match(m))
        return;
    match_unique(m, vlk__sign_key_and_meaning);
    vlk__sign_children(m->c, m->pairs, m->sides, vlk__sign_key);
    const vlk__tally *tallies = vlk__tally_signatures(m->pairs, &m->c->scratch);
    for (uint32_t i = 0; tallies && i < m->pairs->count[0]; i++) {
        const vlk__tally *tally = &tallies[m->pairs->signature[0][i]];
        if (tally->count[1] > 0 && tally->count[0] != tally->count[1])
            vlk__doubt_fate(m, i, VLK_MATCH_AMBIGUOUS, tally->first[1]);
    }
    vlk__pair_in_order(m->pairs, &m->c->scratch);
}

static void match_list_elements(const vlk__matcher *m)
{
    match_unique(m, vlk__sign_id);
    if (has_children_to_match(m))
        match_unique(m, vlk__sign_key_and_meaning);
    if (has_children_to_match(m) && m->c->equality == VLK_EQUAL_EXACT)
        match_unique(m, sign_detail);
    if (has_children_to_match(m))
        match_repeats(m);
    if (!m->c->scratch.failed)
        vlk__match_edited(m);
    m->match->has_like_twins = has_like_twins(m);
}

static void match_any(const vlk__matcher *m)
{
    bool is_keyed = vlk__subtree_kind(m->sides[0]) == VLK_KIND_PAIRS;
    bool is_same = is_in_same_order(m, is_keyed);
    m->match->is_by_index = !is_same && !is_keyed && is_matched_by_index(m);
    if (is_same || m->match->is_by_index) {
        for (uint32_t i = 0; i < m->pairs->count[0]; i++)
            vlk__pair_up(m->pairs, i, i);
        if (!is_same && vlk__holds_kind(m->sides[0], VLK_KIND_VALUES))
            doubt_traded_rows(m);
        return;
    }
    if (is_keyed)
        match_pairs(m);
    else
        match_list_elements(m);
    vlk__find_moves(m->pairs, &m->c->scratch, m->match->moved);
    if (!is_keyed)
        doubt_moved_blank_rows(m);
}

bool vlk__match_children(vlk__comparison *c, vlk__subtree before, vlk__subtree after,
                         vlk__match *match)
{
    uint32_t count = vlk__subtree_count(before);
    *match = (vlk__match){0};
    match->moved = vlk__scratch_take(&c->scratch, count, sizeof(bool));
    match->fates = vlk__scratch_take(&c->scratch, count, sizeof(vlk__fate));
    if (!vlk__pairing_start(&match->pairs, &c->scratch, count, vlk__subtree_count(after)))
        return false;
    const vlk__scratch_block *mark = c->scratch.top;
    if (count > 0 && vlk__subtree_count(after) > 0)
        match_any(&(vlk__matcher){c, {before, after}, match, &match->pairs});
    vlk__scratch_rewind(&c->scratch, mark);
    return !c->scratch.failed;
}
