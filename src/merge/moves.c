/* Matches the base with each side as a whole, and compares what the two did to each Value. */
#include "merge/moves.h"

#include "match/element_id.h"

static void mark_arrival(vlk__moves *moves, int side, vlk__subtree value, vlk__arrival arrival)
{
    vlk__arrival_state *states = moves->states[side];
    states[vlk__subtree_place(value)].arrival = (uint8_t)arrival;
    moves->edited_count += arrival == VLK_ARRIVAL_EDITED;
    for (uint32_t above = value.digest->parent;
         above != VLK_ABSENT && !states[above].is_above_arrival;
         above = vlk__subtree_at(value.tree, above).digest->parent)
        states[above].is_above_arrival = true;
}

static vlk__arrival arrival_of_relocated(const vlk__moves *moves,
                                         const vlk__subtree roots[VLK_VERSIONS], int side,
                                         uint32_t place)
{
    vlk__subtree base = vlk__subtree_at(roots[VLK_ANCESTOR].tree, place);
    vlk__subtree other =
        vlk__subtree_or_absent(roots[!side].tree, moves->matches[!side].pairs.partner[0][place]);
    bool is_doubtful = moves->matches[side].fates[place].is_doubtful;
    if (!other.digest)
        return is_doubtful && base.digest->kind != VLK_KIND_PAIRS ? VLK_ARRIVAL_PLAIN
                                                                  : VLK_ARRIVAL_REMOVED;
    vlk__value_fate other_fate = moves->matches[!side].fates[place];
    if (other_fate.is_relocated)
        return VLK_ARRIVAL_MOVED;
    return !is_doubtful && !other_fate.is_doubtful && base.digest->key == other.digest->key &&
                   vlk__digests_differ(base.digest, other.digest)
               ? VLK_ARRIVAL_EDITED
               : VLK_ARRIVAL_PLAIN;
}

/* ---- New ids ---- */

/* The ids, other than names, of the elements that are new in a side. The first side enters them in
 * `taken`, and the second looks them up. */
static void visit_new_ids(vlk__comparison *c, const vlk__subtree roots[VLK_VERSIONS],
                          vlk__moves *moves, int side, vlk__map maps[2])
{
    const vlk_text no_name = {"", 0};
    const vlk__pairing *pairs = &moves->matches[side].pairs;
    for (uint32_t place = 1; place < pairs->count[1] && !c->scratch.failed; place++) {
        vlk__subtree element = vlk__subtree_at(roots[side].tree, place);
        bool is_new = vlk__is_unpaired(pairs, 1, place) && !element.digest->key;
        for (uint32_t i = 0; is_new && i < element.digest->count; i++) {
            vlk__element_id id = vlk__id_at(c, element, i);
            if (id.rank == 0 || id.is_name || !vlk__id_is_global(&maps[1], id))
                continue;
            vlk__map_entry *taken =
                side == VLK_OURS
                    ? vlk__map_insert(&maps[0], &c->scratch.allocator, id.signature, no_name)
                    : vlk__map_find(&maps[0], id.signature, no_name);
            if (!taken) {
                c->scratch.failed |= side == VLK_OURS;
            } else if (side == VLK_OURS) {
                taken->value.number = place;
            } else {
                mark_arrival(moves, VLK_THEIRS, element, VLK_ARRIVAL_SAME_ID);
                mark_arrival(moves, VLK_OURS,
                             vlk__subtree_at(roots[VLK_OURS].tree, (uint32_t)taken->value.number),
                             VLK_ARRIVAL_SAME_ID);
            }
        }
    }
}

static void find_same_new_ids(vlk__comparison *c, const vlk__subtree roots[VLK_VERSIONS],
                              vlk__moves *moves)
{
    vlk__map maps[2] = {0}; /* the ids that we took, and the keys whose Values repeat */
    for (int side = 0; side < 2; side++)
        vlk__find_repeated_ids(c, roots[side].tree, &maps[1]);
    for (int side = 0; side < 2; side++)
        visit_new_ids(c, roots, moves, side, maps);
    for (size_t i = 0; i < 2; i++)
        vlk__map_free(&maps[i], &c->scratch.allocator);
}

void vlk__find_moves_across(vlk__comparison *c, const vlk__subtree roots[VLK_VERSIONS],
                            vlk__moves *moves)
{
    *moves = (vlk__moves){0};
    for (int version = 0; version < VLK_VERSIONS; version++) {
        const vlk__digest *next = roots[(version + 1) % VLK_VERSIONS].digest;
        if (!roots[version].digest || !next || roots[version].digest->detail == next->detail)
            return;
    }
    for (int side = 0; side < 2; side++) {
        moves->states[side] = vlk__scratch_take(&c->scratch, vlk__digest_count(roots[side].tree),
                                                sizeof(vlk__arrival_state));
        if (!vlk__match_trees(c, roots[VLK_ANCESTOR].tree, roots[side].tree, &moves->matches[side]))
            return;
    }
    for (int side = 0; side < 2; side++) {
        const vlk__tree_match *match = &moves->matches[side];
        for (uint32_t place = 0; place < match->pairs.count[0]; place++) {
            vlk__arrival arrival = match->fates[place].is_relocated
                                       ? arrival_of_relocated(moves, roots, side, place)
                                       : VLK_ARRIVAL_PLAIN;
            if (arrival != VLK_ARRIVAL_PLAIN)
                mark_arrival(moves, side,
                             vlk__subtree_at(roots[side].tree, match->pairs.partner[0][place]),
                             arrival);
        }
    }
    find_same_new_ids(c, roots, moves);
}

bool vlk__edits_follow(const vlk__moves *moves, int side, vlk__subtree base)
{
    if (moves->edited_count == 0)
        return false;
    uint32_t place = moves->matches[side].pairs.partner[0][vlk__subtree_place(base)];
    return place != VLK_ABSENT && moves->states[side][place].arrival == VLK_ARRIVAL_EDITED;
}

bool vlk__stop_unwritten_edits(vlk__moves *moves, bool all)
{
    size_t before = moves->edited_count;
    for (int side = 0; before > 0 && side < 2; side++) {
        for (uint32_t place = 0; place < moves->matches[side].pairs.count[1]; place++) {
            vlk__arrival_state *state = &moves->states[side][place];
            if (state->arrival == VLK_ARRIVAL_EDITED && (all || !state->is_written)) {
                state->arrival = VLK_ARRIVAL_PLAIN;
                moves->edited_count--;
            }
            state->is_written = false;
        }
    }
    return moves->edited_count < before;
}
