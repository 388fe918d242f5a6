/* Matching what changed, where no key or id tells. Two children are paired if each is the other's
 * closest, and that is certain only if nothing that came or went is nearly as close. */
#include "match/element_id.h"
#include "match/matcher.h"
#include "match/nested_edit.h"
#include "match/similarity.h"

enum {
    /* A neighbour that came or went is a rival if it is at most this many features further off. */
    RIVAL_MARGIN = 2,
    /* Neighbours are compared even if they share only common features. */
    NEAR_NEIGHBOURS = 4
};

typedef struct similar_child {
    vlk__element_id id;
    bool takes_part;  /* it was unpaired when this step began */
    uint32_t run;     /* the number of the run that it is in */
    uint32_t across;  /* the child at the same place in the other side of that run, or VLK_ABSENT */
    uint32_t closest; /* or VLK_ABSENT */
    uint32_t cost;    /* of the edits that would make it the closest */
    bool is_tied;
    uint32_t common_shared; /* the most that it shares with any child that is accounted for */
} similar_child;

typedef struct similar_matcher {
    const vlk__matcher *m;
    vlk__feature_index index;
    similar_child *children[2];
    vlk__unpaired_run run;
    vlk__candidates candidates;
} similar_matcher;

static bool start_similar(similar_matcher *s)
{
    const vlk__matcher *m = s->m;
    vlk__subtree *lists[2];
    for (int side = 0; side < 2; side++) {
        uint32_t count = m->pairs->count[side];
        lists[side] = vlk__scratch_take(&m->c->scratch, count, sizeof(vlk__subtree));
        s->children[side] = vlk__scratch_take(&m->c->scratch, count, sizeof(similar_child));
        for (uint32_t i = 0; s->children[side] && i < count; i++) {
            bool takes_part = vlk__is_unpaired(m->pairs, side, i);
            vlk__subtree child = vlk__subtree_child(m->sides[side], i);
            if (takes_part || side == 0)
                lists[side][i] = child;
            s->children[side][i] = (similar_child){.id = vlk__id_of(m->c, child),
                                                   .takes_part = takes_part,
                                                   .across = VLK_ABSENT,
                                                   .closest = VLK_ABSENT,
                                                   .cost = UINT32_MAX};
        }
    }
    if (!vlk__start_runs(m, &s->run))
        return false;
    for (uint32_t number = 0; vlk__next_run(m, &s->run); number++) {
        for (int side = 0; side < 2; side++) {
            for (uint32_t i = 0, others = s->run.count[!side]; i < s->run.count[side]; i++) {
                similar_child *child = &s->children[side][s->run.members[side][i]];
                child->run = number;
                if (others > 0)
                    child->across = s->run.members[!side][i < others ? i : others - 1];
            }
        }
    }
    return vlk__index_features(&s->index, m->c, lists, m->pairs->count);
}

static bool have_other_ids(const similar_matcher *s, uint32_t before, uint32_t after)
{
    vlk__element_id id = s->children[0][before].id;
    return !id.is_name && vlk__ids_disagree(id, s->children[1][after].id);
}

static bool are_in_one_run(const similar_matcher *s, uint32_t before, uint32_t after)
{
    return s->children[0][before].run == s->children[1][after].run;
}

/* A move counts as one more edit. */
static uint32_t cost_of_edit(const similar_matcher *s, uint32_t before, uint32_t after,
                             vlk__similarity similarity)
{
    return similarity.distance + !are_in_one_run(s, before, after);
}

typedef void candidate_visitor(similar_matcher *s, uint32_t before, uint32_t after,
                               vlk__similarity similarity);

/* Visits each later child that takes part, with every earlier one that may be like it. */
static void visit_candidates(similar_matcher *s, candidate_visitor *visit)
{
    for (uint32_t after = 0; after < s->m->pairs->count[1]; after++) {
        similar_child *child = &s->children[1][after];
        if (!child->takes_part || vlk__subtree_children(s->m->sides[1])[after].count == 0)
            continue;
        vlk__find_candidates(&s->index, after, &s->candidates);
        if (child->common_shared < s->candidates.unseen_shared)
            child->common_shared = s->candidates.unseen_shared;
        for (uint32_t i = 0; i < s->candidates.count; i++) {
            uint32_t before = s->candidates.members[i];
            visit(s, before, after, vlk__similarity_of(&s->index, before, after));
        }
        if (s->candidates.unseen_shared == 0 || child->across == VLK_ABSENT)
            continue;
        uint32_t first = child->across > NEAR_NEIGHBOURS ? child->across - NEAR_NEIGHBOURS : 0;
        for (uint32_t before = first;
             before <= child->across + NEAR_NEIGHBOURS && before < s->m->pairs->count[0]; before++)
            visit(s, before, after, vlk__similarity_of(&s->index, before, after));
    }
}

/* ---- By similarity ---- */

static void offer_closest(similar_child *child, uint32_t other, uint32_t cost)
{
    if (cost < child->cost) {
        child->closest = other;
        child->cost = cost;
        child->is_tied = false;
    } else if (cost == child->cost && other != child->closest) {
        child->is_tied = true;
    }
}

static void find_closest(similar_matcher *s, uint32_t before, uint32_t after,
                         vlk__similarity similarity)
{
    similar_child *later = &s->children[1][after];
    if (!s->children[0][before].takes_part) {
        if (later->common_shared < similarity.shared)
            later->common_shared = similarity.shared;
    } else if (similarity.shared > 0 && !have_other_ids(s, before, after)) {
        uint32_t cost = cost_of_edit(s, before, after, similarity);
        offer_closest(&s->children[0][before], after, cost);
        offer_closest(later, before, cost);
    }
}

/* Whether the likeness is more than that of any two things of a kind. */
static bool is_distinctive(const similar_matcher *s, uint32_t after, vlk__similarity similarity)
{
    return vlk__is_similar(similarity) && similarity.shared > s->children[1][after].common_shared;
}

/* Anything more than a small edit in place could be a removal, and an addition of its like. */
static bool is_plain_edit(vlk__similarity similarity)
{
    return similarity.distance <= 1 ||
           (similarity.shared > similarity.distance && !similarity.lost_text);
}

static bool changed_only_within(const similar_matcher *s, uint32_t before, uint32_t after)
{
    return vlk__is_nested_edit(s->m->c, vlk__subtree_child(s->m->sides[0], before),
                               vlk__subtree_child(s->m->sides[1], after));
}

static void pair_closest(similar_matcher *s)
{
    for (uint32_t after = 0; after < s->m->pairs->count[1]; after++) {
        const similar_child *later = &s->children[1][after];
        uint32_t before = later->closest;
        if (before == VLK_ABSENT || later->is_tied || s->children[0][before].is_tied ||
            s->children[0][before].closest != after)
            continue;
        vlk__similarity similarity = vlk__similarity_of(&s->index, before, after);
        if (are_in_one_run(s, before, after) ? !vlk__is_similar(similarity)
                                             : !is_distinctive(s, after, similarity))
            continue;
        vlk__pair_up(s->m->pairs, before, after);
        if (!is_plain_edit(similarity) && !changed_only_within(s, before, after))
            vlk__doubt_fate(s->m, before, VLK_MATCH_LIKELY, after);
    }
}

/* Looks at a pair that was not made, for whether it could have been. */
static void doubt_rivals(similar_matcher *s, uint32_t before, uint32_t after,
                         vlk__similarity similarity)
{
    const vlk__pairing *pairs = s->m->pairs;
    const similar_child *earlier = &s->children[0][before];
    uint32_t origin = pairs->partner[1][after];
    bool is_gone = vlk__is_unpaired(pairs, 0, before);
    if (!earlier->takes_part || similarity.shared == 0 || (!is_gone && origin != VLK_ABSENT))
        return;
    if (have_other_ids(s, before, after)) {
        /* Only its id changed. */
        if (is_gone && origin == VLK_ABSENT && similarity.distance == 1 &&
            is_distinctive(s, after, similarity))
            vlk__doubt_fate(s->m, before, VLK_MATCH_LIKELY, after);
        return;
    }
    if (is_gone && origin == VLK_ABSENT) {
        if (vlk__is_similar(similarity))
            vlk__doubt_fate(s->m, before, VLK_MATCH_LIKELY, after);
        return;
    }
    uint32_t cost = is_gone ? s->children[1][after].cost : earlier->cost;
    if (similarity.distance > cost + (are_in_one_run(s, before, after) ? RIVAL_MARGIN : 0))
        return;
    vlk__doubt_fate(s->m, before, VLK_MATCH_LIKELY, after);
    if (is_gone)
        vlk__doubt_fate(s->m, origin, VLK_MATCH_LIKELY, after);
}

/* ---- By place ---- */

/* One child stands where the other stood, and nothing came or went next to them. */
static vlk__certainty certainty_in_place(similar_matcher *s, uint32_t before, uint32_t after)
{
    vlk__subtree was = vlk__subtree_child(s->m->sides[0], before);
    vlk__subtree is = vlk__subtree_child(s->m->sides[1], after);
    if (vlk__subtree_count(was) == 0 || vlk__subtree_count(is) == 0)
        return VLK_MATCH_CERTAIN;
    vlk__similarity similarity = vlk__similarity_of(&s->index, before, after);
    const similar_child *ends[2] = {&s->children[0][before], &s->children[1][after]};
    bool has_closer = false;
    for (int side = 0; side < 2; side++) {
        uint32_t other = ends[side]->closest;
        has_closer |=
            ends[side]->cost < similarity.distance && vlk__is_unpaired(s->m->pairs, !side, other);
    }
    if (!has_closer && changed_only_within(s, before, after))
        return VLK_MATCH_CERTAIN;
    bool is_another = similarity.lost_text && !vlk__is_similar(similarity) &&
                      (similarity.distance > 1 || similarity.shared == 0);
    return has_closer || is_another ? VLK_MATCH_AMBIGUOUS : VLK_MATCH_LIKELY;
}

static void pair_run_by_place(similar_matcher *s)
{
    const vlk__unpaired_run *run = &s->run;
    for (uint32_t i = 0; run->count[1] > 0 && i < run->count[0]; i++) {
        uint32_t before = run->members[0][i];
        uint32_t after = run->members[1][i < run->count[1] ? i : run->count[1] - 1];
        if (vlk__ids_disagree(s->children[0][before].id, s->children[1][after].id))
            continue;
        bool is_even = run->count[0] == run->count[1];
        vlk__doubt_fate(s->m, before,
                        is_even ? certainty_in_place(s, before, after) : VLK_MATCH_AMBIGUOUS,
                        after);
        s->children[0][before].across = i < run->count[1] ? after : VLK_ABSENT;
    }
}

/* The pairs are made last, as each is judged by what was unpaired. */
static void pair_by_place(similar_matcher *s)
{
    const vlk__matcher *m = s->m;
    if (!vlk__start_runs(m, &s->run))
        return;
    for (uint32_t i = 0; i < m->pairs->count[0]; i++) {
        s->children[0][i].across = VLK_ABSENT;
        if (s->children[0][i].takes_part && m->match->moved[i])
            vlk__doubt_fate(m, i, VLK_MATCH_LIKELY, m->pairs->partner[0][i]);
    }
    while (vlk__next_run(m, &s->run))
        pair_run_by_place(s);
    for (uint32_t i = 0; i < m->pairs->count[0]; i++)
        if (s->children[0][i].across != VLK_ABSENT)
            vlk__pair_up(m->pairs, i, s->children[0][i].across);
}

/* ---- Equal contents in another place ---- */

/* Whether two containers without an id, or with only a name, differ in one of several children. */
static bool differ_in_one_child(const vlk__matcher *m, uint32_t index)
{
    vlk__subtree was = vlk__subtree_child(m->sides[0], index);
    vlk__subtree is = vlk__subtree_child(m->sides[1], index);
    uint32_t count = vlk__subtree_count(was);
    if (count < 2 || count != vlk__subtree_count(is))
        return false;
    uint32_t differences = 0;
    for (uint32_t i = 0; i < count; i++)
        differences +=
            vlk__subtree_children(was)[i].meaning != vlk__subtree_children(is)[i].meaning;
    vlk__element_id id = vlk__id_of(m->c, was);
    return differences <= 1 && (id.rank == 0 || (id.is_name && count > 2));
}

/* A row of posts that each moved on by one looks like the first removed and another added. So a
 * stretch that seems rearranged is in doubt if one small edit in each place gives it too. */
static void doubt_edits_in_place(const vlk__matcher *m)
{
    uint32_t count = m->pairs->count[0];
    for (uint32_t start = 0, end = 0; count == m->pairs->count[1] && start < count;
         start = end + 1) {
        bool is_explained = true;
        for (end = start; end < count && m->pairs->partner[0][end] != end; end++)
            is_explained = is_explained && differ_in_one_child(m, end);
        for (uint32_t i = start; is_explained && i < end; i++)
            vlk__doubt_fate(m, i, VLK_MATCH_LIKELY, i);
    }
}

void vlk__match_edited(const vlk__matcher *m)
{
    similar_matcher *s = vlk__has_unpaired_on_both_sides(m->pairs)
                             ? vlk__scratch_take(&m->c->scratch, 1, sizeof *s)
                             : NULL;
    if (s)
        s->m = m;
    if (s && start_similar(s)) {
        visit_candidates(s, find_closest);
        pair_closest(s);
        visit_candidates(s, doubt_rivals);
        pair_by_place(s);
    }
    doubt_edits_in_place(m);
}

/* ---- Renamed Pairs ---- */

/* Values such as these are equal by chance as often as not. */
static bool is_commonplace(vlk__subtree value)
{
    if (!vlk__is_scalar(vlk__subtree_kind(value)))
        return vlk__subtree_count(value) == 0;
    char room[VLK_NUMBER_ROOM];
    const vlk_doc *doc = value.tree->doc;
    vlk_text text = vlk__text_in(doc, vlk__resolve(doc, value.digest->ref), room);
    if (value.digest->is_number)
        return vlk__text_is(text, "0") || vlk__text_is(text, "1") || vlk__text_is(text, "0.0") ||
               vlk__text_is(text, "1.0");
    return text.size == 0 || value.digest->kind == VLK_KIND_BARE;
}

/* A rename is certain if no other Pair has the Value. A TrueValue must also have kept its place. */
static void pair_equal_values(similar_matcher *s)
{
    const vlk__matcher *m = s->m;
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < m->pairs->count[side]; i++) {
            const vlk__digest *child = &vlk__subtree_children(m->sides[side])[i];
            m->pairs->signature[side][i] =
                side == 0 || s->children[1][i].takes_part ? child->meaning : 0;
        }
    }
    const vlk__tally *tallies = vlk__tally_signatures(m->pairs, &m->c->scratch);
    for (uint32_t i = 0; tallies && i < m->pairs->count[0]; i++) {
        const vlk__tally *tally = &tallies[m->pairs->signature[0][i]];
        vlk__subtree value = vlk__subtree_child(m->sides[0], i);
        if (!s->children[0][i].takes_part || tally->count[1] == 0)
            continue;
        uint32_t after = tally->first[1];
        bool is_near = are_in_one_run(s, i, after);
        bool is_unique = tally->count[0] == 1 && tally->count[1] == 1 && !is_commonplace(value);
        if (is_unique && (is_near || vlk__subtree_count(value) > 0))
            vlk__pair_up(m->pairs, i, after);
        else if (is_unique || is_near)
            vlk__doubt_fate(m, i, VLK_MATCH_AMBIGUOUS, after);
    }
}

/* A key is an id, so a Value that changed along with it is never more than a suspect. */
static void doubt_edited_renames(similar_matcher *s, uint32_t before, uint32_t after,
                                 vlk__similarity similarity)
{
    const vlk__pairing *pairs = s->m->pairs;
    if (vlk__is_unpaired(pairs, 0, before) && vlk__is_unpaired(pairs, 1, after) &&
        is_distinctive(s, after, similarity) && is_plain_edit(similarity))
        vlk__doubt_fate(s->m, before, VLK_MATCH_LIKELY, after);
}

bool vlk__match_renames(vlk__comparison *c, vlk__subtree before, vlk__subtree after,
                        vlk__match *match)
{
    const vlk__scratch_block *mark = c->scratch.top;
    const vlk__matcher m = {c, {before, after}, match, &match->pairs};
    if (vlk__subtree_kind(before) != VLK_KIND_PAIRS || !vlk__has_unpaired_on_both_sides(m.pairs))
        return true;
    similar_matcher *s = vlk__scratch_take(&c->scratch, 1, sizeof *s);
    if (s)
        s->m = &m;
    if (s && start_similar(s)) {
        pair_equal_values(s);
        visit_candidates(s, find_closest);
        visit_candidates(s, doubt_edited_renames);
        vlk__find_moves(m.pairs, &c->scratch, match->moved);
    }
    vlk__scratch_rewind(&c->scratch, mark);
    return !c->scratch.failed;
}
