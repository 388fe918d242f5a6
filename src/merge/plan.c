/* The items that a side left in order mark out gaps: gap g follows the base's item g - 1. What a
 * side added or moved is "placed" in a gap, and the merged list is each gap's placed items in turn,
 * with the items between them that neither side took away. */
#include "merge/plan.h"

#include "match/match.h"

typedef struct planned_side {
    vlk__match match;
    uint32_t count;
    uint32_t *gap; /* by the side's own index */
    uint32_t next; /* the first item that is not yet dealt with */
} planned_side;

typedef struct merge_planner {
    vlk__comparison *c;
    const vlk__subtree *versions;
    uint32_t base_count;
    planned_side sides[2];
    vlk__pairing twins;     /* what both sides added */
    bool *place_in_dispute; /* by the base's index */
    vlk__merge_plan *plan;
} merge_planner;

static uint32_t origin_of(const merge_planner *p, int side, uint32_t index)
{
    return p->sides[side].match.pairs.partner[1][index];
}

static uint32_t successor_of(const merge_planner *p, int side, uint32_t origin)
{
    return p->sides[side].match.pairs.partner[0][origin];
}

static bool stays_in(const merge_planner *p, int side, uint32_t origin)
{
    return origin != VLK_ABSENT && successor_of(p, side, origin) != VLK_ABSENT &&
           !p->sides[side].match.moved[origin];
}

static bool follow_side(merge_planner *p, int side)
{
    planned_side *s = &p->sides[side];
    s->count = vlk__subtree_count(p->versions[side]);
    s->gap = vlk__scratch_take(&p->c->scratch, s->count, sizeof *s->gap);
    if (!s->gap ||
        !vlk__match_children(p->c, p->versions[VLK_ANCESTOR], p->versions[side], &s->match))
        return false;
    for (uint32_t i = 0, gap = 0; i < s->count; i++) {
        if (stays_in(p, side, origin_of(p, side, i)))
            gap = origin_of(p, side, i) + 1;
        s->gap[i] = gap;
    }
    return true;
}

/* ---- What both sides added ---- */

static void sign_added(merge_planner *p, vlk__signer *sign)
{
    vlk__sign_children(p->c, &p->twins, p->versions, sign);
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 0; i < p->sides[side].count; i++)
            if (origin_of(p, side, i) != VLK_ABSENT)
                p->twins.signature[side][i] = 0;
}

/* An id tells only if no other element on either side has it, added or not. */
static void find_twins_by_id(merge_planner *p)
{
    vlk__sign_children(p->c, &p->twins, p->versions, vlk__sign_id);
    vlk__pair_unique(&p->twins, &p->c->scratch);
    for (uint32_t i = 0; i < p->sides[VLK_OURS].count; i++) {
        uint32_t twin = p->twins.partner[VLK_OURS][i];
        if (twin != VLK_ABSENT && (origin_of(p, VLK_OURS, i) != VLK_ABSENT ||
                                   origin_of(p, VLK_THEIRS, twin) != VLK_ABSENT))
            p->twins.partner[VLK_OURS][i] = p->twins.partner[VLK_THEIRS][twin] = VLK_ABSENT;
    }
}

/* Equal elements without an id are one only if they follow the same undisturbed element. */
static void find_twins_by_place(merge_planner *p)
{
    sign_added(p, vlk__sign_key_and_meaning);
    for (int side = 0; side < 2; side++) {
        uint64_t *signatures = p->twins.signature[side];
        for (uint32_t i = 0, landmark = 0; i < p->sides[side].count; i++) {
            uint32_t origin = origin_of(p, side, i);
            if (stays_in(p, VLK_OURS, origin) && stays_in(p, VLK_THEIRS, origin))
                landmark = origin + 1;
            if (signatures[i] != 0)
                signatures[i] = vlk__blend(signatures[i], landmark);
        }
    }
    vlk__pair_in_order(&p->twins, &p->c->scratch);
}

static void find_twins(merge_planner *p)
{
    if (vlk__subtree_kind(p->versions[VLK_OURS]) != VLK_KIND_PAIRS) {
        find_twins_by_id(p);
        find_twins_by_place(p);
        return;
    }
    sign_added(p, vlk__sign_key_and_meaning);
    vlk__pair_in_order(&p->twins, &p->c->scratch);
    sign_added(p, vlk__sign_key);
    vlk__pair_in_order(&p->twins, &p->c->scratch);
}

/* ---- Moves that get in each other's way ---- */

/* On a line that has gap g at 2g and the base's item i at 2i + 1. `end` is past the last point. */
typedef struct move_path {
    size_t start, end;
} move_path;

/* Empty unless the side moved the item and the other side still has it. */
static move_path path_of_move(const merge_planner *p, int side, uint32_t origin)
{
    if (!p->sides[side].match.moved[origin] || successor_of(p, !side, origin) == VLK_ABSENT)
        return (move_path){0, 0};
    size_t from = 2 * (size_t)origin + 1;
    size_t to = 2 * (size_t)p->sides[side].gap[successor_of(p, side, origin)];
    return from < to ? (move_path){from, to + 1} : (move_path){to, from + 1};
}

static bool is_moved_alike(const merge_planner *p, uint32_t origin)
{
    move_path ours = path_of_move(p, VLK_OURS, origin);
    move_path theirs = path_of_move(p, VLK_THEIRS, origin);
    return ours.end > 0 && ours.start == theirs.start && ours.end == theirs.end;
}

/* Moves whose paths meet, directly or through others, make one tangle. */
typedef struct move_tangle {
    size_t end;   /* of the longest path that starts at this point */
    size_t start; /* of the tangle that this point is in; the rest is kept there */
    bool has_move[2];
    bool sides_differ;
} move_tangle;

static void gather_tangles(const merge_planner *p, move_tangle *points, size_t count)
{
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < p->base_count; i++) {
            move_path path = path_of_move(p, side, i);
            if (points[path.start].end < path.end)
                points[path.start].end = path.end;
        }
    }
    for (size_t at = 0, start = 0, end = 0; at < count; at++) {
        start = at < end ? start : at;
        end = end > points[at].end ? end : points[at].end;
        points[at].start = start;
    }
}

/* A tangle is safe if it is one side's alone, or if both made just the same moves in it. Otherwise
 * making one side's moves could undo some of the other's. */
static void dispute_tangled_moves(merge_planner *p)
{
    size_t count = 2 * (size_t)p->base_count + 1;
    move_tangle *points = vlk__scratch_take(&p->c->scratch, count, sizeof *points);
    if (!points)
        return;
    gather_tangles(p, points, count);
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 0, reached = 0; i < p->sides[side].count; i++) {
            uint32_t origin = origin_of(p, side, i);
            if (origin == VLK_ABSENT || path_of_move(p, side, origin).end == 0)
                continue;
            move_tangle *tangle = &points[points[2 * (size_t)origin + 1].start];
            tangle->has_move[side] = true;
            if (is_moved_alike(p, origin) && successor_of(p, !side, origin) >= reached)
                reached = successor_of(p, !side, origin);
            else
                tangle->sides_differ = true;
        }
    }
    for (uint32_t i = 0; i < p->base_count; i++) {
        const move_tangle *tangle = &points[points[2 * (size_t)i + 1].start];
        p->place_in_dispute[i] = tangle->has_move[0] && tangle->has_move[1] &&
                                 tangle->sides_differ &&
                                 path_of_move(p, 0, i).end + path_of_move(p, 1, i).end > 0;
    }
}

/* ---- Filling the slots ---- */

static void plan_slot(merge_planner *p, uint32_t origin, int side, uint32_t index, uint32_t other,
                      vlk__dispute dispute)
{
    vlk__merge_slot *slot = &p->plan->slots[p->plan->count++];
    slot->index[side] = index;
    slot->index[!side] = other;
    slot->index[VLK_ANCESTOR] = origin;
    slot->dispute = dispute;
}

static const vlk__digest *digest_in(const merge_planner *p, int version, uint32_t index)
{
    return &vlk__subtree_children(p->versions[version])[index];
}

static bool is_changed_by(const merge_planner *p, int side, uint32_t origin)
{
    return vlk__digests_differ(digest_in(p, VLK_ANCESTOR, origin),
                               digest_in(p, side, successor_of(p, side, origin)));
}

/* Where it is not sure that two Values are one, their changes must not be blended. */
static bool is_risky_to_blend(const merge_planner *p, uint32_t origin)
{
    return (p->sides[VLK_OURS].match.fates[origin].certainty != VLK_MATCH_CERTAIN ||
            p->sides[VLK_THEIRS].match.fates[origin].certainty != VLK_MATCH_CERTAIN) &&
           is_changed_by(p, VLK_OURS, origin) && is_changed_by(p, VLK_THEIRS, origin) &&
           vlk__digests_differ(digest_in(p, VLK_OURS, successor_of(p, VLK_OURS, origin)),
                               digest_in(p, VLK_THEIRS, successor_of(p, VLK_THEIRS, origin)));
}

/* Called where `side` has an item of the base. If both have it, one of the two calls places it: a
 * move wins over staying, and ours over theirs. */
static void plan_kept(merge_planner *p, int side, uint32_t origin)
{
    uint32_t index = successor_of(p, side, origin);
    uint32_t other = successor_of(p, !side, origin);
    bool moves = p->sides[side].match.moved[origin];
    if (other == VLK_ABSENT) {
        if (is_changed_by(p, side, origin))
            plan_slot(p, origin, side, index, VLK_ABSENT, VLK_DISPUTE_REMOVED);
    } else if (p->place_in_dispute[origin]) {
        plan_slot(p, origin, side, index, VLK_ABSENT, VLK_DISPUTE_PLACE);
    } else if (moves == p->sides[!side].match.moved[origin] ? side == VLK_OURS : moves) {
        plan_slot(p, origin, side, index, other,
                  is_risky_to_blend(p, origin) ? VLK_DISPUTE_CHANGED : VLK_DISPUTE_NONE);
    }
}

static void plan_added(merge_planner *p, int side, uint32_t index)
{
    uint32_t twin = p->twins.partner[side][index];
    if (twin != VLK_ABSENT && side == VLK_THEIRS)
        return;
    /* Two new objects that took the same id are not one object. */
    bool clashes = twin != VLK_ABSENT && vlk__subtree_kind(p->versions[side]) == VLK_KIND_VALUES &&
                   digest_in(p, side, index)->meaning != digest_in(p, !side, twin)->meaning;
    plan_slot(p, VLK_ABSENT, side, index, twin, clashes ? VLK_DISPUTE_ADDED : VLK_DISPUTE_NONE);
}

static bool has_more_in_gap(const merge_planner *p, int side, uint32_t gap)
{
    const planned_side *s = &p->sides[side];
    return s->next < s->count && s->gap[s->next] == gap;
}

static void plan_next(merge_planner *p, int side)
{
    uint32_t index = p->sides[side].next++;
    if (origin_of(p, side, index) == VLK_ABSENT)
        plan_added(p, side, index);
    else
        plan_kept(p, side, origin_of(p, side, index));
}

/* The index that their side has for our next item, if both placed it in this gap; or else 0. */
static uint32_t shared_placement(const merge_planner *p, uint32_t gap)
{
    uint32_t index = p->sides[VLK_OURS].next;
    uint32_t origin = origin_of(p, VLK_OURS, index);
    uint32_t theirs = origin == VLK_ABSENT ? p->twins.partner[VLK_OURS][index]
                                           : successor_of(p, VLK_THEIRS, origin);
    return theirs != VLK_ABSENT && p->sides[VLK_THEIRS].gap[theirs] == gap ? theirs : 0;
}

static void plan_gap(merge_planner *p, uint32_t gap)
{
    for (int side = 0; gap > 0 && side < 2; side++)
        if (stays_in(p, side, gap - 1))
            plan_next(p, side);
    while (has_more_in_gap(p, VLK_OURS, gap)) {
        while (p->sides[VLK_THEIRS].next < shared_placement(p, gap))
            plan_next(p, VLK_THEIRS);
        plan_next(p, VLK_OURS);
    }
    while (has_more_in_gap(p, VLK_THEIRS, gap))
        plan_next(p, VLK_THEIRS);
}

static bool fill_plan(merge_planner *p)
{
    vlk__scratch *scratch = &p->c->scratch;
    p->place_in_dispute = vlk__scratch_take(scratch, p->base_count, sizeof(bool));
    if (!p->place_in_dispute || !follow_side(p, VLK_OURS) || !follow_side(p, VLK_THEIRS) ||
        !vlk__pairing_start(&p->twins, scratch, p->sides[0].count, p->sides[1].count))
        return false;
    find_twins(p);
    dispute_tangled_moves(p);
    for (uint32_t gap = 0; gap <= p->base_count; gap++)
        plan_gap(p, gap);
    return !scratch->failed;
}

bool vlk__plan_merge(vlk__comparison *c, const vlk__subtree versions[VLK_VERSIONS],
                     vlk__merge_plan *plan)
{
    size_t most =
        (size_t)vlk__subtree_count(versions[VLK_OURS]) + vlk__subtree_count(versions[VLK_THEIRS]);
    *plan = (vlk__merge_plan){vlk__scratch_take(&c->scratch, most, sizeof(vlk__merge_slot)), 0};
    const vlk__scratch_block *mark = c->scratch.top;
    merge_planner p = {.c = c,
                       .versions = versions,
                       .base_count = vlk__subtree_count(versions[VLK_ANCESTOR]),
                       .plan = plan};
    bool planned = plan->slots && fill_plan(&p);
    vlk__scratch_rewind(&c->scratch, mark);
    return planned;
}
