/* Pairs match by key. Array elements match by the surest sign that they have: an id, contents that
 * are one of a kind, most of their contents, and last their place among the others. */
#include "merge/match.h"

#include "hash/hash.h"

typedef struct child_matcher {
    vlk__comparison *c;
    vlk__view sides[2];
    vlk__match *match;
    vlk__pairing *pairs;
} child_matcher;

/* ---- Signatures ---- */

enum {
    ID_RANK_NAME = 4,
    ID_RANK_NONE
};

/* Lower is surer. The usual keys count in any case. */
static size_t id_rank(const vlk__comparison *c, vlk_text key)
{
    static const char *const usual[ID_RANK_NAME] = {"id", "uuid", "guid", "name"};
    if (c->id_key && vlk__text_is(key, c->id_key))
        return 0;
    for (size_t rank = 0; key.size <= 4 && rank < ID_RANK_NAME; rank++) {
        size_t same = 0;
        while (same < key.size && (key.data[same] | 0x20) == usual[rank][same])
            same++;
        if (same == key.size && usual[rank][same] == '\0')
            return rank + 1;
    }
    return ID_RANK_NONE;
}

typedef struct element_id {
    uint64_t signature;
    size_t rank;
} element_id;

static element_id id_of_element(const vlk__comparison *c, vlk__view element)
{
    element_id id = {0, ID_RANK_NONE};
    bool is_keyed = vlk__view_kind(element) == VLK_KIND_PAIRS;
    for (uint32_t i = 0; is_keyed && i < vlk__view_count(element); i++) {
        vlk_value child = vlk__view_value(vlk__view_child(element, i));
        size_t rank = id_rank(c, vlk_name(child));
        if (rank < id.rank && !vlk_is_null(child))
            id = (element_id){vlk__blend(vlk__view_children(element)[i].meaning, rank), rank};
    }
    return id;
}

uint64_t vlk__sign_id(const vlk__comparison *c, vlk__view child)
{
    return id_of_element(c, child).signature;
}

uint64_t vlk__sign_key(const vlk__comparison *c, vlk__view child)
{
    return vlk__hash(c->seed, vlk_name(vlk__view_value(child)));
}

uint64_t vlk__sign_key_and_meaning(const vlk__comparison *c, vlk__view child)
{
    return vlk__blend(vlk__sign_key(c, child), child.digest->meaning);
}

static uint64_t sign_detail(const vlk__comparison *c, vlk__view child)
{
    return vlk__blend(vlk__blend(c->seed, child.digest->detail), child.digest->notes);
}

void vlk__sign_children(const vlk__comparison *c, vlk__pairing *pairing, const vlk__view sides[2],
                        vlk__signer *sign)
{
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < pairing->count[side]; i++) {
            vlk__view child = vlk__view_child(sides[side], i);
            bool is_single = child.digest && pairing->partner[side][i] == VLK_ABSENT;
            pairing->signature[side][i] = is_single ? sign(c, child) : 0;
        }
    }
}

static void match_unique(const child_matcher *m, vlk__signer *sign)
{
    vlk__sign_children(m->c, m->pairs, m->sides, sign);
    vlk__pair_unique(m->pairs, &m->c->scratch);
}

static void match_in_order(const child_matcher *m, vlk__signer *sign)
{
    vlk__sign_children(m->c, m->pairs, m->sides, sign);
    vlk__pair_in_order(m->pairs, &m->c->scratch);
}

/* ---- By likeness ---- */

/* A feature of an element is one of its children, with its key or its index. */
static uint64_t feature_of(const vlk__comparison *c, vlk__view element, uint32_t index)
{
    vlk__view child = {element.tree, vlk__view_children(element) + index};
    uint64_t feature = vlk__sign_key_and_meaning(c, child);
    return vlk__blend(feature, vlk__view_kind(element) == VLK_KIND_VALUES ? index + 1 : 0);
}

static bool ids_disagree(element_id a, element_id b)
{
    return a.rank == b.rank && a.signature != b.signature;
}

/* Absent if it has its partner. */
static vlk__view single_element(const child_matcher *m, int side, uint32_t index)
{
    bool is_single = m->pairs->partner[side][index] == VLK_ABSENT;
    return vlk__view_child(m->sides[side], is_single ? index : VLK_ABSENT);
}

/* One for each earlier element. */
typedef struct likeness_claim {
    element_id id;
    uint32_t voter, votes; /* the later element now being looked at, plus 1 */
    uint32_t claimant, score;
} likeness_claim;

/* Each feature that just one earlier element had is a vote for that one. The votes must outweigh
 * the features that none had. */
static void claim_most_alike(const child_matcher *m, const vlk__tallies *features,
                             likeness_claim *claims, uint32_t index)
{
    vlk__view element = single_element(m, 1, index);
    likeness_claim *best = NULL;
    uint32_t novelties = 0;
    bool is_tied = false;
    for (uint32_t i = 0; i < vlk__view_count(element); i++) {
        const vlk__tally *tally = vlk__tally_of(features, feature_of(m->c, element, i));
        novelties += tally->count[0] == 0;
        if (tally->count[0] != 1)
            continue;
        likeness_claim *claim = &claims[tally->member];
        claim->votes = claim->voter == index + 1 ? claim->votes + 1 : 1;
        claim->voter = index + 1;
        is_tied = best && best != claim && claim->votes <= best->votes &&
                  (is_tied || claim->votes == best->votes);
        if (!best || claim->votes > best->votes)
            best = claim;
    }
    if (best && !is_tied && best->votes >= novelties && best->votes > best->score &&
        !ids_disagree(best->id, id_of_element(m->c, element))) {
        best->claimant = index;
        best->score = best->votes;
    }
}

static void match_alike(const child_matcher *m)
{
    size_t total = 0;
    for (uint32_t i = 0; i < m->pairs->count[0]; i++)
        total += vlk__view_count(single_element(m, 0, i));
    vlk__scratch *scratch = &m->c->scratch;
    const vlk__scratch_block *mark = scratch->top;
    vlk__tallies features;
    likeness_claim *claims =
        total > 0 ? vlk__scratch_take(scratch, m->pairs->count[0], sizeof *claims) : NULL;
    if (claims && vlk__tallies_start(&features, scratch, total)) {
        for (uint32_t i = 0; i < m->pairs->count[0]; i++) {
            vlk__view element = single_element(m, 0, i);
            claims[i].id = id_of_element(m->c, element);
            for (uint32_t k = 0; k < vlk__view_count(element); k++) {
                uint64_t feature = feature_of(m->c, element, k);
                vlk__tally *tally = vlk__tally_of(&features, feature);
                *tally = (vlk__tally){feature, {tally->count[0] + 1, 0}, i};
            }
        }
        for (uint32_t i = 0; i < m->pairs->count[1]; i++)
            claim_most_alike(m, &features, claims, i);
        for (uint32_t i = 0; i < m->pairs->count[0]; i++)
            if (claims[i].score > 0)
                vlk__pair_up(m->pairs, i, claims[i].claimant);
    }
    vlk__scratch_rewind(scratch, mark);
}

/* ---- By place ---- */

static bool differ_in_one_feature(const vlk__comparison *c, vlk__view a, vlk__view b)
{
    uint32_t count = vlk__view_count(a);
    uint32_t differences = 0;
    for (uint32_t i = 0; count == vlk__view_count(b) && i < count; i++)
        differences += feature_of(c, a, i) != feature_of(c, b, i);
    return differences == 1;
}

/* One element stands where the other stood. With `is_sure`, nothing came or went next to it. */
static void match_replaced(const child_matcher *m, uint32_t before, uint32_t after, bool is_sure)
{
    vlk__view was = vlk__view_child(m->sides[0], before);
    vlk__view is = vlk__view_child(m->sides[1], after);
    element_id old_id = id_of_element(m->c, was);
    element_id new_id = id_of_element(m->c, is);
    if (ids_disagree(old_id, new_id)) {
        if (old_id.rank != ID_RANK_NAME || !differ_in_one_feature(m->c, was, is))
            return;
    } else if (!is_sure && old_id.signature != new_id.signature) {
        return;
    }
    vlk__pair_up(m->pairs, before, after);
    m->match->doubtful[before] = !is_sure;
}

/* The single elements between two that stayed in place, and a pairing among just those. */
typedef struct single_run {
    uint32_t *indices[2];
    vlk__pairing pairs;
} single_run;

static void match_aligned(const child_matcher *m, const single_run *run)
{
    const vlk__pairing *pairs = &run->pairs;
    for (uint32_t at[2] = {0, 0}; at[0] < pairs->count[0]; at[0]++, at[1]++) {
        uint32_t size[2] = {0, 0};
        for (int side = 0; side < 2; side++)
            while (at[side] + size[side] < pairs->count[side] &&
                   pairs->partner[side][at[side] + size[side]] == VLK_ABSENT)
                size[side]++;
        for (uint32_t i = 0; i < size[0] && i < size[1]; i++)
            match_replaced(m, run->indices[0][at[0] + i], run->indices[1][at[1] + i],
                           size[0] == size[1]);
        at[0] += size[0];
        at[1] += size[1];
        if (at[0] < pairs->count[0])
            vlk__pair_up(m->pairs, run->indices[0][at[0]], run->indices[1][at[1]]);
    }
}

/* Whether any member of side 0 that is single has an equal on side 1. */
static bool has_unaligned_equals(const vlk__pairing *pairs, vlk__scratch *scratch)
{
    vlk__tallies table;
    if (!vlk__tallies_start(&table, scratch, pairs->count[0]))
        return false;
    for (uint32_t i = 0; i < pairs->count[0]; i++)
        if (pairs->partner[0][i] == VLK_ABSENT)
            *vlk__tally_of(&table, pairs->signature[0][i]) =
                (vlk__tally){pairs->signature[0][i], {1, 0}, i};
    for (uint32_t i = 0; i < pairs->count[1]; i++)
        if (pairs->partner[1][i] == VLK_ABSENT &&
            vlk__tally_of(&table, pairs->signature[1][i])->count[0] > 0)
            return true;
    return false;
}

static void match_run(const child_matcher *m, single_run *run, const uint32_t count[2])
{
    vlk__scratch *scratch = &m->c->scratch;
    const vlk__scratch_block *mark = scratch->top;
    if (count[0] > 0 && count[1] > 0 &&
        vlk__pairing_start(&run->pairs, scratch, count[0], count[1])) {
        for (int side = 0; side < 2; side++)
            for (uint32_t i = 0; i < count[side]; i++)
                run->pairs.signature[side][i] =
                    vlk__view_children(m->sides[side])[run->indices[side][i]].meaning;
        if (!vlk__pair_by_alignment(&run->pairs, scratch))
            m->match->is_lost |= has_unaligned_equals(&run->pairs, scratch);
        match_aligned(m, run);
    }
    vlk__scratch_rewind(scratch, mark);
}

static bool keeps_its_place(const child_matcher *m, int side, uint32_t index)
{
    uint32_t partner = m->pairs->partner[side][index];
    return partner != VLK_ABSENT && !m->match->moved[side == 0 ? index : partner];
}

static void match_by_place(const child_matcher *m)
{
    single_run run;
    for (int side = 0; side < 2; side++)
        run.indices[side] =
            vlk__scratch_take(&m->c->scratch, m->pairs->count[side], sizeof(uint32_t));
    if (!run.indices[0] || !run.indices[1])
        return;
    for (uint32_t at[2] = {0, 0}; at[0] < m->pairs->count[0]; at[0]++, at[1]++) {
        uint32_t count[2] = {0, 0};
        for (int side = 0; side < 2; side++)
            for (; at[side] < m->pairs->count[side] && !keeps_its_place(m, side, at[side]);
                 at[side]++)
                if (m->pairs->partner[side][at[side]] == VLK_ABSENT)
                    run.indices[side][count[side]++] = at[side];
        match_run(m, &run, count);
    }
}

/* ---- Choosing ---- */

static bool has_repeats(const child_matcher *m, vlk__view array)
{
    vlk__tallies table;
    if (!vlk__tallies_start(&table, &m->c->scratch, vlk__view_count(array)))
        return false;
    for (uint32_t i = 0; i < vlk__view_count(array); i++) {
        uint64_t meaning = vlk__view_children(array)[i].meaning;
        vlk__tally *tally = vlk__tally_of(&table, meaning);
        if (tally->count[0] > 0)
            return true;
        *tally = (vlk__tally){meaning, {1, 0}, i};
    }
    return false;
}

/* In a vector, a matrix or a tile map, the index is what an element is. */
static bool is_matched_by_index(const child_matcher *m, bool is_keyed)
{
    vlk__view before = m->sides[0];
    vlk__view after = m->sides[1];
    if (m->pairs->count[0] != m->pairs->count[1])
        return false;
    if (before.digest->meaning == after.digest->meaning)
        return true;
    if (is_keyed || vlk__holds_pair_arrays(before) || vlk__holds_pair_arrays(after))
        return false;
    return vlk__holds_only_numbers(before) || has_repeats(m, before);
}

static void match_any(const child_matcher *m)
{
    bool is_keyed = vlk__view_kind(m->sides[0]) == VLK_KIND_PAIRS;
    if (is_matched_by_index(m, is_keyed)) {
        for (uint32_t i = 0; i < m->pairs->count[0]; i++)
            vlk__pair_up(m->pairs, i, i);
        return;
    }
    if (is_keyed) {
        /* The first pass tells Pairs with one key apart. */
        match_unique(m, vlk__sign_key_and_meaning);
        match_in_order(m, vlk__sign_key);
    } else {
        match_unique(m, vlk__sign_id);
        match_unique(m, vlk__sign_key_and_meaning);
        match_unique(m, sign_detail);
        match_alike(m);
    }
    vlk__find_moves(m->pairs, &m->c->scratch, m->match->moved);
    if (!is_keyed && !m->c->scratch.failed)
        match_by_place(m);
}

bool vlk__match_children(vlk__comparison *c, vlk__view before, vlk__view after, vlk__match *match)
{
    uint32_t count = vlk__view_count(before);
    *match = (vlk__match){.moved = vlk__scratch_take(&c->scratch, count, sizeof(bool)),
                          .doubtful = vlk__scratch_take(&c->scratch, count, sizeof(bool))};
    if (!vlk__pairing_start(&match->pairs, &c->scratch, count, vlk__view_count(after)))
        return false;
    const vlk__scratch_block *mark = c->scratch.top;
    if (count > 0 && vlk__view_count(after) > 0)
        match_any(&(child_matcher){c, {before, after}, match, &match->pairs});
    vlk__scratch_rewind(&c->scratch, mark);
    return !c->scratch.failed;
}
