/* Ordering the items of a merged container. Those that a side left in order mark out gaps: gap g
 * follows the base's item g - 1. What a side added or moved is in a gap, and the merged list is the
 * items of each gap in turn, with those between the gaps that neither side took away. */
#include "merge/order.h"

typedef struct ordered_side {
    uint32_t count;
    uint32_t *gap; /* by the side's own index */
    uint32_t next; /* the first item that is not yet dealt with */
} ordered_side;

typedef struct item_orderer {
    vlk__comparison *c;
    vlk__container_versions *v;
    uint32_t base_count;
    ordered_side sides[2];
    vlk__pairing twins;     /* what both sides added */
    bool *place_in_dispute; /* by the base's index */
    vlk__merge_order *order;
} item_orderer;

static uint32_t origin_of(const item_orderer *o, int side, uint32_t index)
{
    return o->v->matches[side].pairs.partner[1][index];
}

static uint32_t successor_of(const item_orderer *o, int side, uint32_t origin)
{
    return o->v->matches[side].pairs.partner[0][origin];
}

static bool stays_in(const item_orderer *o, int side, uint32_t origin)
{
    return origin != VLK_ABSENT && successor_of(o, side, origin) != VLK_ABSENT &&
           !o->v->matches[side].moved[origin];
}

/* A match within one container knows nothing of the others, so it gives way to a certain move. */
static void defer_to_moves(const item_orderer *o, int side)
{
    const vlk__tree_match *whole = &o->v->moves->matches[side];
    vlk__match *match = &o->v->matches[side];
    for (uint32_t i = 0; whole->fates && i < o->base_count; i++) {
        uint32_t partner = match->pairs.partner[0][i];
        if (partner == VLK_ABSENT)
            continue;
        vlk__value_fate fate = whole->fates[o->v->in[VLK_ANCESTOR].digest->first + i];
        uint32_t source = whole->pairs.partner[1][o->v->in[side].digest->first + partner];
        vlk__value_fate arrival =
            source == VLK_ABSENT ? (vlk__value_fate){0} : whole->fates[source];
        if ((fate.is_relocated && !fate.is_doubtful) ||
            (arrival.is_relocated && !arrival.is_doubtful)) {
            match->pairs.partner[0][i] = match->pairs.partner[1][partner] = VLK_ABSENT;
            match->moved[i] = false;
            match->fates[i].certainty = VLK_MATCH_CERTAIN;
        } else if (fate.has_rival && match->fates[i].certainty == VLK_MATCH_CERTAIN) {
            match->fates[i] = (vlk__fate){VLK_MATCH_LIKELY, partner};
        }
    }
}

static bool follow_side(item_orderer *o, int side)
{
    ordered_side *s = &o->sides[side];
    s->count = vlk__subtree_count(o->v->in[side]);
    s->gap = vlk__scratch_take(&o->c->scratch, s->count, sizeof *s->gap);
    vlk__subtree base = o->v->in[VLK_ANCESTOR];
    if (!s->gap || !vlk__match_children(o->c, base, o->v->in[side], &o->v->matches[side]) ||
        !vlk__match_renames(o->c, base, o->v->in[side], &o->v->matches[side]))
        return false;
    defer_to_moves(o, side);
    for (uint32_t i = 0, gap = 0; i < s->count; i++) {
        if (stays_in(o, side, origin_of(o, side, i)))
            gap = origin_of(o, side, i) + 1;
        s->gap[i] = gap;
    }
    return true;
}

/* ---- What both sides added ---- */

static void sign_added(item_orderer *o, vlk__signer *sign)
{
    vlk__sign_children(o->c, &o->twins, o->v->in, sign);
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 0; i < o->sides[side].count; i++)
            if (origin_of(o, side, i) != VLK_ABSENT)
                o->twins.signature[side][i] = 0;
}

/* An id tells only if no other element on either side has it, added or not. */
static void find_twins_by_id(item_orderer *o)
{
    vlk__sign_children(o->c, &o->twins, o->v->in, vlk__sign_id);
    vlk__pair_unique(&o->twins, &o->c->scratch);
    for (uint32_t i = 0; i < o->sides[VLK_OURS].count; i++) {
        uint32_t twin = o->twins.partner[VLK_OURS][i];
        if (twin != VLK_ABSENT && (origin_of(o, VLK_OURS, i) != VLK_ABSENT ||
                                   origin_of(o, VLK_THEIRS, twin) != VLK_ABSENT))
            o->twins.partner[VLK_OURS][i] = o->twins.partner[VLK_THEIRS][twin] = VLK_ABSENT;
    }
}

/* Equal elements without an id are one only if they follow the same undisturbed element. */
static void find_twins_by_place(item_orderer *o)
{
    sign_added(o, vlk__sign_key_and_meaning);
    for (int side = 0; side < 2; side++) {
        uint64_t *signatures = o->twins.signature[side];
        for (uint32_t i = 0, landmark = 0; i < o->sides[side].count; i++) {
            uint32_t origin = origin_of(o, side, i);
            if (stays_in(o, VLK_OURS, origin) && stays_in(o, VLK_THEIRS, origin))
                landmark = origin + 1;
            if (signatures[i] != 0)
                signatures[i] = vlk__blend(signatures[i], landmark);
        }
    }
    vlk__pair_in_order(&o->twins, &o->c->scratch);
}

static vlk__arrival arrival_at(const item_orderer *o, int side, uint32_t index)
{
    return (vlk__arrival)vlk__arrival_of(o->v->moves, side,
                                         vlk__subtree_child(o->v->in[side], index))
        .arrival;
}

/* Their index for our new item, if both sides moved it here from one place. */
static uint32_t twin_by_move(const item_orderer *o, uint32_t index)
{
    if (origin_of(o, VLK_OURS, index) != VLK_ABSENT ||
        arrival_at(o, VLK_OURS, index) != VLK_ARRIVAL_MOVED || o->sides[VLK_THEIRS].count == 0)
        return VLK_ABSENT;
    const vlk__tree_match *matches = o->v->moves->matches;
    uint32_t origin = matches[VLK_OURS].pairs.partner[1][o->v->in[VLK_OURS].digest->first + index];
    uint32_t twin =
        matches[VLK_THEIRS].pairs.partner[0][origin] - o->v->in[VLK_THEIRS].digest->first;
    return twin < o->sides[VLK_THEIRS].count && origin_of(o, VLK_THEIRS, twin) == VLK_ABSENT
               ? twin
               : VLK_ABSENT;
}

static uint64_t first_key_of(vlk__subtree object)
{
    return vlk__subtree_count(object) > 0 ? vlk__subtree_children(object)->key : 0;
}

/* The side's first new Pair without a twin in this gap. Gaps are asked for in order. */
static uint32_t replacement_of(item_orderer *o, int side, uint32_t gap)
{
    ordered_side *s = &o->sides[side];
    for (; s->next < s->count && s->gap[s->next] <= gap; s->next++)
        if (s->gap[s->next] == gap && origin_of(o, side, s->next) == VLK_ABSENT &&
            vlk__is_unpaired(&o->twins, side, s->next) &&
            arrival_at(o, side, s->next) == VLK_ARRIVAL_PLAIN)
            return s->next;
    return VLK_ABSENT;
}

/* Where both sides put another key in the place of one Pair, they renamed it or chose cases of a
 * union, and only one can stand. Entries of a map, which are all of one shape, are just added. */
static void find_rival_replacements(item_orderer *o)
{
    uint32_t gaps[2] = {0, 0};
    for (uint32_t origin = 0; origin < o->base_count; origin++) {
        for (int side = 0; side < 2; side++)
            gaps[side] = stays_in(o, side, origin) ? origin + 1 : gaps[side];
        if (successor_of(o, 0, origin) != VLK_ABSENT || successor_of(o, 1, origin) != VLK_ABSENT)
            continue;
        uint32_t ours = replacement_of(o, VLK_OURS, gaps[VLK_OURS]);
        uint32_t theirs = replacement_of(o, VLK_THEIRS, gaps[VLK_THEIRS]);
        uint64_t shape = first_key_of(vlk__subtree_child(o->v->in[VLK_ANCESTOR], origin));
        bool is_map = o->base_count > 1 && shape != 0 &&
                      shape == first_key_of(vlk__subtree_child(o->v->in[VLK_OURS], ours)) &&
                      shape == first_key_of(vlk__subtree_child(o->v->in[VLK_THEIRS], theirs));
        if (ours != VLK_ABSENT && theirs != VLK_ABSENT && !is_map)
            vlk__pair_up(&o->twins, ours, theirs);
    }
    o->sides[VLK_OURS].next = o->sides[VLK_THEIRS].next = 0;
}

static void find_twins(item_orderer *o)
{
    for (uint32_t i = 0; i < o->sides[VLK_OURS].count; i++)
        if (twin_by_move(o, i) != VLK_ABSENT)
            vlk__pair_up(&o->twins, i, twin_by_move(o, i));
    if (vlk__subtree_kind(o->v->in[VLK_OURS]) != VLK_KIND_PAIRS) {
        find_twins_by_id(o);
        find_twins_by_place(o);
        return;
    }
    sign_added(o, vlk__sign_key_and_meaning);
    vlk__pair_in_order(&o->twins, &o->c->scratch);
    sign_added(o, vlk__sign_key);
    vlk__pair_in_order(&o->twins, &o->c->scratch);
    find_rival_replacements(o);
}

/* ---- Moves that get in each other's way ---- */

/* On a line that has gap g at 2g and the base's item i at 2i + 1. `end` is past the last point. */
typedef struct move_path {
    size_t start, end;
} move_path;

/* Empty unless the side moved the item and the other side still has it. */
static move_path path_of_move(const item_orderer *o, int side, uint32_t origin)
{
    if (!o->v->matches[side].moved[origin] || successor_of(o, !side, origin) == VLK_ABSENT)
        return (move_path){0, 0};
    size_t from = 2 * (size_t)origin + 1;
    size_t to = 2 * (size_t)o->sides[side].gap[successor_of(o, side, origin)];
    return from < to ? (move_path){from, to + 1} : (move_path){to, from + 1};
}

static bool is_moved_alike(const item_orderer *o, uint32_t origin)
{
    move_path ours = path_of_move(o, VLK_OURS, origin);
    move_path theirs = path_of_move(o, VLK_THEIRS, origin);
    return ours.end > 0 && ours.start == theirs.start && ours.end == theirs.end;
}

/* Moves whose paths meet, directly or through others, make one group. */
typedef struct move_group {
    size_t end;   /* of the longest path that starts at this point */
    size_t start; /* of the group that this point is in; the rest is kept there */
    bool has_move[2];
    bool sides_differ;
} move_group;

static void gather_move_groups(const item_orderer *o, move_group *points, size_t count)
{
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < o->base_count; i++) {
            move_path path = path_of_move(o, side, i);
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

/* A group is safe if it is one side's alone, or if both made just the same moves in it. Otherwise
 * making one side's moves could undo some of the other's. */
static void dispute_crossing_moves(item_orderer *o)
{
    size_t count = 2 * (size_t)o->base_count + 1;
    move_group *points = vlk__scratch_take(&o->c->scratch, count, sizeof *points);
    if (!points)
        return;
    gather_move_groups(o, points, count);
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 0, reached = 0; i < o->sides[side].count; i++) {
            uint32_t origin = origin_of(o, side, i);
            if (origin == VLK_ABSENT || path_of_move(o, side, origin).end == 0)
                continue;
            move_group *group = &points[points[2 * (size_t)origin + 1].start];
            group->has_move[side] = true;
            if (is_moved_alike(o, origin) && successor_of(o, !side, origin) >= reached)
                reached = successor_of(o, !side, origin);
            else
                group->sides_differ = true;
        }
    }
    for (uint32_t i = 0; i < o->base_count; i++) {
        const move_group *group = &points[points[2 * (size_t)i + 1].start];
        o->place_in_dispute[i] = group->has_move[0] && group->has_move[1] && group->sides_differ &&
                                 path_of_move(o, 0, i).end + path_of_move(o, 1, i).end > 0;
    }
}

/* ---- Filling the entries ---- */

static vlk__merge_entry *add_entry(item_orderer *o, uint32_t origin, int side, uint32_t index,
                                   uint32_t other, vlk__dispute dispute)
{
    vlk__merge_entry *entry = &o->order->entries[o->order->count++];
    entry->index[side] = index;
    entry->index[!side] = other;
    entry->index[VLK_ANCESTOR] = origin;
    entry->dispute = dispute;
    for (int mover = 0; origin != VLK_ABSENT && mover < 2; mover++)
        entry->moved[mover] = o->v->matches[mover].moved[origin];
    return entry;
}

enum {
    DEEPEST_DISSOLVED_GROUP = 8
};

/* Whether all that a side changed in a Value follows what `mover` took out of it, as when a group
 * is dissolved. */
static bool is_carried_off(const item_orderer *o, int mover, vlk__subtree base, vlk__subtree edited,
                           int levels)
{
    if (base.digest->key != edited.digest->key)
        return false;
    if (!vlk__digests_differ(base.digest, edited.digest) ||
        (vlk__edits_follow(o->v->moves, mover, base) &&
         o->v->moves->matches[!mover].pairs.partner[0][vlk__subtree_place(base)] ==
             vlk__subtree_place(edited)))
        return true;
    uint64_t seed = o->c->seed;
    if (levels == 0 || o->v->moves->edited_count == 0 || base.digest->count == 0 ||
        base.digest->count != edited.digest->count ||
        base.digest->comments != edited.digest->comments ||
        vlk__digest_inside(seed, base) != vlk__digest_inside(seed, edited))
        return false;
    for (uint32_t i = 0; i < base.digest->count; i++) {
        vlk__subtree was = vlk__subtree_nth(base, i);
        vlk__subtree is = vlk__subtree_nth(edited, i);
        if (vlk__digest_heading(seed, was) != vlk__digest_heading(seed, is) ||
            !is_carried_off(o, mover, was, is, levels - 1))
            return false;
    }
    return true;
}

static vlk__dispute dispute_of_arrival(vlk__arrival arrival)
{
    switch (arrival) {
    case VLK_ARRIVAL_MOVED:
        return VLK_DISPUTE_MOVED;
    case VLK_ARRIVAL_REMOVED:
        return VLK_DISPUTE_MOVED_AND_REMOVED;
    case VLK_ARRIVAL_SAME_ID:
        return VLK_DISPUTE_SAME_ID;
    case VLK_ARRIVAL_PLAIN:
    case VLK_ARRIVAL_EDITED:
        break;
    }
    return VLK_DISPUTE_NONE;
}

/* Called where `side` has an item of the base. If both have it, one of the two calls places it: a
 * move wins over staying, and ours over theirs. */
static void order_kept(item_orderer *o, int side, uint32_t origin)
{
    uint32_t index = successor_of(o, side, origin);
    uint32_t other = successor_of(o, !side, origin);
    bool moves = o->v->matches[side].moved[origin];
    if (other == VLK_ABSENT) {
        if (!is_carried_off(o, !side, vlk__subtree_nth(o->v->in[VLK_ANCESTOR], origin),
                            vlk__subtree_nth(o->v->in[side], index), DEEPEST_DISSOLVED_GROUP))
            add_entry(o, origin, side, index, VLK_ABSENT, VLK_DISPUTE_REMOVED);
    } else if (o->place_in_dispute[origin]) {
        add_entry(o, origin, side, index, VLK_ABSENT, VLK_DISPUTE_PLACE);
    } else if (moves == o->v->matches[!side].moved[origin] ? side == VLK_OURS : moves) {
        /* A match in this container may be wrong about what came from another. */
        vlk__dispute dispute = dispute_of_arrival(arrival_at(o, side, index));
        bool is_suspect = dispute || dispute_of_arrival(arrival_at(o, !side, other));
        bool differs = vlk__digests_differ(&vlk__subtree_children(o->v->in[side])[index],
                                           &vlk__subtree_children(o->v->in[!side])[other]);
        add_entry(o, origin, side, index, other,
                  is_suspect && differs ? VLK_DISPUTE_UNCERTAIN : VLK_DISPUTE_NONE);
    }
}

static void order_added(item_orderer *o, int side, uint32_t index)
{
    uint32_t twin = o->twins.partner[side][index];
    if (twin == VLK_ABSENT) {
        vlk__arrival arrival = arrival_at(o, side, index);
        vlk__merge_entry *entry =
            add_entry(o, VLK_ABSENT, side, index, twin, dispute_of_arrival(arrival));
        entry->is_relocated = arrival == VLK_ARRIVAL_EDITED;
    } else if (side == VLK_OURS) {
        const vlk__digest *ours = &vlk__subtree_children(o->v->in[VLK_OURS])[index];
        const vlk__digest *theirs = &vlk__subtree_children(o->v->in[VLK_THEIRS])[twin];
        vlk__merge_entry *entry = add_entry(o, VLK_ABSENT, side, index, twin, VLK_DISPUTE_NONE);
        entry->is_relocated = twin_by_move(o, index) == twin;
        /* Two new objects that took the same id are not one object, nor are two cases of a union.
         */
        if (ours->key != theirs->key)
            entry->dispute = VLK_DISPUTE_REPLACED;
        else if (!entry->is_relocated && !ours->key && ours->meaning != theirs->meaning)
            entry->dispute = VLK_DISPUTE_ADDED;
    }
}

static bool has_more_in_gap(const item_orderer *o, int side, uint32_t gap)
{
    const ordered_side *s = &o->sides[side];
    return s->next < s->count && s->gap[s->next] == gap;
}

static void order_next(item_orderer *o, int side)
{
    uint32_t index = o->sides[side].next++;
    if (origin_of(o, side, index) == VLK_ABSENT)
        order_added(o, side, index);
    else
        order_kept(o, side, origin_of(o, side, index));
}

/* The index that their side has for our next item, if both placed it in this gap; or else 0. */
static uint32_t shared_placement(const item_orderer *o, uint32_t gap)
{
    uint32_t index = o->sides[VLK_OURS].next;
    uint32_t origin = origin_of(o, VLK_OURS, index);
    uint32_t theirs = origin == VLK_ABSENT ? o->twins.partner[VLK_OURS][index]
                                           : successor_of(o, VLK_THEIRS, origin);
    return theirs != VLK_ABSENT && o->sides[VLK_THEIRS].gap[theirs] == gap ? theirs : 0;
}

static void order_gap(item_orderer *o, uint32_t gap)
{
    for (int side = 0; gap > 0 && side < 2; side++)
        if (stays_in(o, side, gap - 1))
            order_next(o, side);
    /* If it is not sure which of their items this gap follows, ours go after them all. */
    while (gap > 0 && o->v->matches[VLK_THEIRS].fates[gap - 1].certainty != VLK_MATCH_CERTAIN &&
           has_more_in_gap(o, VLK_THEIRS, gap))
        order_next(o, VLK_THEIRS);
    while (has_more_in_gap(o, VLK_OURS, gap)) {
        while (o->sides[VLK_THEIRS].next < shared_placement(o, gap))
            order_next(o, VLK_THEIRS);
        order_next(o, VLK_OURS);
    }
    while (has_more_in_gap(o, VLK_THEIRS, gap))
        order_next(o, VLK_THEIRS);
}

static bool fill_order(item_orderer *o)
{
    vlk__scratch *scratch = &o->c->scratch;
    o->place_in_dispute = vlk__scratch_take(scratch, o->base_count, sizeof(bool));
    if (!o->place_in_dispute || !follow_side(o, VLK_OURS) || !follow_side(o, VLK_THEIRS) ||
        !vlk__pairing_start(&o->twins, scratch, o->sides[0].count, o->sides[1].count))
        return false;
    find_twins(o);
    dispute_crossing_moves(o);
    for (uint32_t gap = 0; gap <= o->base_count; gap++)
        order_gap(o, gap);
    vlk__add_disputes(o->v, o->order);
    return !scratch->failed;
}

bool vlk__order_items(vlk__container_versions *versions, vlk__merge_order *order)
{
    vlk__scratch *scratch = &versions->c->scratch;
    size_t most = (size_t)vlk__subtree_count(versions->in[VLK_OURS]) +
                  vlk__subtree_count(versions->in[VLK_THEIRS]);
    *order = (vlk__merge_order){vlk__scratch_take(scratch, most, sizeof(vlk__merge_entry)), 0};
    const vlk__scratch_block *mark = scratch->top;
    item_orderer o = {.c = versions->c,
                      .v = versions,
                      .base_count = vlk__subtree_count(versions->in[VLK_ANCESTOR]),
                      .order = order};
    bool is_ordered = order->entries && fill_order(&o);
    vlk__scratch_rewind(scratch, mark);
    return is_ordered;
}
