/* Matches the children of each container from the top down. What then seems removed in one place
 * and added in another is relocated, if no other Value in either tree has its id, key or contents.
 */
#include "match/tree_match.h"

#include "match/element_id.h"
#include "match/match.h"
#include "match/similarity.h"

typedef struct tree_matcher {
    vlk__comparison *c;
    const vlk__digest_tree *trees[2];
    vlk__tree_match *match;
    bool *is_new;      /* by the earlier place: paired, but its children are not yet */
    vlk__map repeated; /* the keys that are not ids throughout both trees */
} tree_matcher;

static void pair_values(const tree_matcher *t, uint32_t before, uint32_t after,
                        vlk__value_fate fate)
{
    vlk__pair_up(&t->match->pairs, before, after);
    t->match->fates[before] = fate;
    t->is_new[before] = true;
}

static void pair_children(const tree_matcher *t, uint32_t place)
{
    const vlk__pairing *pairs = &t->match->pairs;
    vlk__subtree before = vlk__subtree_at(t->trees[0], place);
    vlk__subtree after = vlk__subtree_at(t->trees[1], pairs->partner[0][place]);
    const vlk__scratch_block *mark = t->c->scratch.top;
    bool is_same = before.digest->detail == after.digest->detail;
    vlk__match match = {0};
    t->is_new[place] = false;
    if (before.digest->count == 0 || !vlk__are_like_containers(before, after))
        return;
    bool is_matched = is_same || (vlk__match_children(t->c, before, after, &match) &&
                                  vlk__match_renames(t->c, before, after, &match));
    for (uint32_t i = 0; is_matched && i < before.digest->count; i++) {
        uint32_t partner = is_same ? i : match.pairs.partner[0][i];
        bool is_doubtful = !is_same && match.fates[i].certainty != VLK_MATCH_CERTAIN;
        /* What merely took an element's place may have come from another container. */
        if (partner == VLK_ABSENT ||
            (is_doubtful && vlk__subtree_children(before)[i].meaning !=
                                vlk__subtree_children(after)[partner].meaning))
            continue;
        if (vlk__is_unpaired(pairs, 0, before.digest->first + i) &&
            vlk__is_unpaired(pairs, 1, after.digest->first + partner))
            pair_values(t, before.digest->first + i, after.digest->first + partner,
                        (vlk__value_fate){.is_doubtful = is_doubtful});
    }
    vlk__scratch_rewind(&t->c->scratch, mark);
}

/* ---- Relocations ---- */

static uint64_t sign_identity(const vlk__comparison *c, vlk__subtree value)
{
    return value.digest->key ? value.digest->key : vlk__sign_id(c, value);
}

static uint64_t sign_contents(const vlk__comparison *c, vlk__subtree value)
{
    bool is_text = vlk__is_scalar(vlk__subtree_kind(value)) && !value.digest->is_number &&
                   value.digest->kind != VLK_KIND_BARE && !value.digest->key;
    return is_text || value.digest->count > 0 ? vlk__sign_key_and_meaning(c, value) : 0;
}

static bool share_half(vlk__comparison *c, const vlk__subtree sides[2])
{
    const vlk__scratch_block *mark = c->scratch.top;
    vlk__pairing pairs;
    if (!vlk__pairing_start(&pairs, &c->scratch, sides[0].digest->count, sides[1].digest->count))
        return false;
    vlk__sign_children(c, &pairs, sides, vlk__sign_key_and_meaning);
    vlk__pair_in_order(&pairs, &c->scratch);
    size_t shared = 0;
    for (uint32_t i = 0; i < pairs.count[0]; i++)
        shared += !vlk__is_unpaired(&pairs, 0, i);
    vlk__scratch_rewind(&c->scratch, mark);
    return 4 * shared >= (size_t)pairs.count[0] + pairs.count[1];
}

/* A part of something that went is not taken for the like part of something that came. A TrueValue
 * or a tuple is too easily equal by chance to be certain. */
static void consider_relocation(tree_matcher *t, uint32_t before, uint32_t after)
{
    const vlk__subtree sides[2] = {vlk__subtree_at(t->trees[0], before),
                                   vlk__subtree_at(t->trees[1], after)};
    bool parents_gone[2];
    for (int side = 0; side < 2; side++)
        parents_gone[side] = vlk__is_unpaired(&t->match->pairs, side, sides[side].digest->parent);
    if (t->match->pairs.partner[0][sides[0].digest->parent] == sides[1].digest->parent)
        return;
    vlk__element_id id = sides[0].digest->key ? (vlk__element_id){0} : vlk__id_of(t->c, sides[0]);
    bool is_thing =
        sides[0].digest->kind == VLK_KIND_PAIRS || vlk__holds_kind(sides[0], VLK_KIND_PAIRS);
    if (id.rank == 0 && parents_gone[0] && (parents_gone[1] || !is_thing))
        return;
    bool is_certain =
        is_thing && ((id.rank > 0 && !id.is_name && vlk__id_is_global(&t->repeated, id)) ||
                     share_half(t->c, sides));
    bool is_equal = sides[0].digest->meaning == sides[1].digest->meaning;
    if (is_certain || is_equal || (is_thing && (id.rank == 0 || id.is_name)))
        pair_values(t, before, after,
                    (vlk__value_fate){.is_relocated = true, .is_doubtful = !is_certain});
}

/* An object without an id that seems to have been edited in its list. */
static bool is_edited_in_place(const tree_matcher *t, uint32_t place)
{
    vlk__subtree before = vlk__subtree_at(t->trees[0], place);
    const vlk__digest *after =
        vlk__subtree_or_absent(t->trees[1], t->match->pairs.partner[0][place]).digest;
    return after && after->meaning != before.digest->meaning && !before.digest->key &&
           before.digest->kind == VLK_KIND_PAIRS && vlk__id_of(t->c, before).rank == 0;
}

/* Leaves a signature only on Values that share it with an earlier one that may have left. */
static void sign_relocatable(const tree_matcher *t, vlk__signer *sign)
{
    const vlk_text no_name = {"", 0};
    const vlk__pairing *pairs = &t->match->pairs;
    vlk__scratch *scratch = &t->c->scratch;
    vlk__map wanted = {0};
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 1; i < pairs->count[side]; i++)
            pairs->signature[side][i] = sign(t->c, vlk__subtree_at(t->trees[side], i));
    for (uint32_t i = 1; i < pairs->count[0] && !scratch->failed; i++)
        if (vlk__is_unpaired(pairs, 0, i) || is_edited_in_place(t, i))
            scratch->failed =
                !vlk__map_insert(&wanted, &scratch->allocator, pairs->signature[0][i], no_name);
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 1; i < pairs->count[side]; i++)
            if (!vlk__map_find(&wanted, pairs->signature[side][i], no_name))
                pairs->signature[side][i] = 0;
    vlk__map_free(&wanted, &scratch->allocator);
}

static void relocate_unique(tree_matcher *t, vlk__signer *sign)
{
    vlk__pairing *pairs = &t->match->pairs;
    const vlk__scratch_block *mark = t->c->scratch.top;
    sign_relocatable(t, sign);
    const vlk__tally *tallies = vlk__tally_signatures(pairs, &t->c->scratch);
    for (uint32_t place = 1; tallies && place < pairs->count[0]; place++) {
        const vlk__tally *tally = &tallies[pairs->signature[0][place]];
        bool turns_up = tally->count[0] == 1 && tally->count[1] == 1 &&
                        vlk__is_unpaired(pairs, 1, tally->first[1]);
        if (turns_up && vlk__is_unpaired(pairs, 0, place))
            consider_relocation(t, place, tally->first[1]);
        else if (turns_up)
            t->match->fates[place].has_rival = t->match->fates[place].is_doubtful = true;
        if (t->is_new[place])
            pair_children(t, place);
    }
    vlk__scratch_rewind(&t->c->scratch, mark);
}

/* An object without an id that went from, or came to, a container that stayed. */
static bool is_stray(const tree_matcher *t, int side, uint32_t place)
{
    vlk__subtree value = vlk__subtree_at(t->trees[side], place);
    if (!vlk__is_unpaired(&t->match->pairs, side, place) || value.digest->kind != VLK_KIND_PAIRS ||
        vlk__is_unpaired(&t->match->pairs, side, value.digest->parent))
        return false;
    vlk__element_id id = vlk__id_of(t->c, value);
    return id.rank == 0 || id.is_name;
}

/* An object that was both moved and edited is never more than a suspect. */
static void relocate_similar(tree_matcher *t)
{
    vlk__scratch *scratch = &t->c->scratch;
    const vlk__pairing *pairs = &t->match->pairs;
    const vlk__scratch_block *mark = scratch->top;
    vlk__subtree *strays[2];
    uint32_t counts[2] = {0, 0};
    for (int side = 0; side < 2; side++) {
        for (uint32_t place = 1; place < pairs->count[side]; place++)
            counts[side] += is_stray(t, side, place);
        strays[side] = vlk__scratch_take(scratch, counts[side], sizeof(vlk__subtree));
        for (uint32_t place = 1, listed = 0; strays[side] && listed < counts[side]; place++)
            if (is_stray(t, side, place))
                strays[side][listed++] = vlk__subtree_at(t->trees[side], place);
    }
    vlk__feature_index index;
    vlk__candidates *found = vlk__scratch_take(scratch, 1, sizeof *found);
    bool is_indexed = found && vlk__index_features(&index, t->c, strays, counts);
    for (uint32_t after = 0; is_indexed && after < counts[1]; after++) {
        vlk__find_candidates(&index, after, found);
        for (uint32_t i = 0; i < found->count; i++) {
            vlk__subtree before = strays[0][found->members[i]];
            vlk__similarity similarity = vlk__similarity_of(&index, found->members[i], after);
            if (similarity.shared > similarity.distance &&
                vlk__is_unpaired(pairs, 0, vlk__subtree_place(before)) &&
                pairs->partner[0][before.digest->parent] != strays[1][after].digest->parent) {
                pair_values(t, vlk__subtree_place(before), vlk__subtree_place(strays[1][after]),
                            (vlk__value_fate){.is_relocated = true, .is_doubtful = true});
                break;
            }
        }
    }
    vlk__scratch_rewind(scratch, mark);
}

static bool has_new_value(const vlk__pairing *pairs)
{
    for (uint32_t place = 0; place < pairs->count[1]; place++)
        if (vlk__is_unpaired(pairs, 1, place))
            return true;
    return false;
}

bool vlk__match_trees(vlk__comparison *c, const vlk__digest_tree *before,
                      const vlk__digest_tree *after, vlk__tree_match *match)
{
    uint32_t count = vlk__digest_count(before);
    tree_matcher t = {
        c, {before, after}, match, vlk__scratch_take(&c->scratch, count, sizeof(bool)), {0}};
    match->fates = vlk__scratch_take(&c->scratch, count, sizeof *match->fates);
    if (!vlk__pairing_start(&match->pairs, &c->scratch, count, vlk__digest_count(after)))
        return false;
    pair_values(&t, 0, 0, (vlk__value_fate){0});
    for (uint32_t place = 0; place < count; place++)
        if (t.is_new[place])
            pair_children(&t, place);
    if (has_new_value(&match->pairs)) {
        vlk__find_repeated_ids(c, before, &t.repeated);
        vlk__find_repeated_ids(c, after, &t.repeated);
        relocate_unique(&t, sign_identity);
        relocate_unique(&t, sign_contents);
        relocate_similar(&t);
    }
    vlk__map_free(&t.repeated, &c->scratch.allocator);
    return !c->scratch.failed;
}
