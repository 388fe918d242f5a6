/* Conflicts that no single item shows: a match that is not certain, an id that two items would
 * share, a grid whose size one side changed, indices that would lead to the wrong elements, and a
 * key that was added for a type which its object no longer has. */
#include "match/element_id.h"
#include "merge/order.h"

typedef struct dispute_finder {
    const vlk__container_versions *v;
    const vlk__merge_order *order;
    vlk__merge_entry **entry_of[2]; /* by each side's index; NULL for an item that is dropped */
} dispute_finder;

static bool is_same_on_both_sides(const dispute_finder *f, const vlk__merge_entry *entry)
{
    const vlk__digest *ours = vlk__entry_in(f->v, entry, VLK_OURS).digest;
    const vlk__digest *theirs = vlk__entry_in(f->v, entry, VLK_THEIRS).digest;
    return ours && theirs && ours->key == theirs->key && ours->meaning == theirs->meaning;
}

static void dispute_entry(vlk__merge_entry *entry, vlk__dispute dispute)
{
    if (entry && !entry->dispute)
        entry->dispute = dispute;
}

/* ---- Matches that are not certain ---- */

/* Whether the side removed this item of the base, or changed anything but its place. */
static bool is_touched_by(const vlk__container_versions *versions, int side, uint32_t origin)
{
    const vlk__digest *base = &vlk__subtree_children(versions->in[VLK_ANCESTOR])[origin];
    const vlk__digest *own =
        vlk__subtree_child(versions->in[side], versions->matches[side].pairs.partner[0][origin])
            .digest;
    return !own || own->key != base->key || vlk__digests_differ(base, own);
}

/* The readings give different results only if the other side did something to the item. */
static void dispute_uncertain(const dispute_finder *f, int side, uint32_t origin)
{
    const vlk__match *match = &f->v->matches[side];
    vlk__subtree base = vlk__subtree_child(f->v->in[VLK_ANCESTOR], origin);
    if (match->fates[origin].certainty == VLK_MATCH_CERTAIN ||
        !is_touched_by(f->v, !side, origin) || vlk__edits_follow(f->v->moves, side, base))
        return;
    uint32_t partner = match->pairs.partner[0][origin];
    vlk__merge_entry *entry = partner != VLK_ABSENT ? f->entry_of[side][partner] : NULL;
    if (!entry) {
        /* What the other side kept is in dispute already. A word that both dropped is just gone. */
        if (!vlk__is_unpaired(&f->v->matches[!side].pairs, 0, origin) ||
            (!base.digest->key && base.digest->count == 0))
            return;
        /* An element with another generated id is another element, unless both sides seem to have
         * changed it. */
        vlk__element_id id = vlk__id_of(f->v->c, base);
        if (!base.digest->key && id.rank > 0 && !vlk__id_may_be_renamed(base, id) &&
            f->v->matches[!side].fates[origin].certainty == VLK_MATCH_CERTAIN)
            return;
        entry = f->entry_of[side][match->fates[origin].alternative];
    }
    if (entry && !is_same_on_both_sides(f, entry))
        dispute_entry(entry, VLK_DISPUTE_UNCERTAIN);
}

/* ---- Ids that two items would share ---- */

/* Puts the item's key, or each of its ids, in `signatures`. A name counts only without another id.
 */
static size_t list_identities(const vlk__comparison *c, vlk__subtree item, uint64_t *signatures,
                              size_t most)
{
    size_t count = 0;
    if (item.digest && item.digest->key) {
        signatures[0] = item.digest->key;
        return 1;
    }
    bool has_only_name = vlk__id_of(c, item).is_name;
    for (uint32_t i = 0; i < vlk__subtree_count(item) && count < most; i++) {
        vlk__element_id id = vlk__id_at(c, item, i);
        if (id.rank > 0 && id.is_name == has_only_name)
            signatures[count++] = id.signature;
    }
    return count;
}

enum {
    MOST_IDS_OF_ELEMENT = 4
};

/* Whether the side gave the item this one of its ids. */
static bool is_new_identity(const dispute_finder *f, const vlk__merge_entry *entry, int side,
                            uint32_t which)
{
    uint64_t own[MOST_IDS_OF_ELEMENT] = {0};
    uint64_t old[MOST_IDS_OF_ELEMENT] = {0};
    list_identities(f->v->c, vlk__entry_in(f->v, entry, side), own, MOST_IDS_OF_ELEMENT);
    size_t count = list_identities(f->v->c, vlk__entry_in(f->v, entry, VLK_ANCESTOR), old,
                                   MOST_IDS_OF_ELEMENT);
    for (size_t i = 0; i < count; i++)
        if (old[i] == own[which])
            return false;
    return true;
}

/* The signatures have MOST_IDS_OF_ELEMENT places for each item. An id that one item has on each
 * side is shared in the result if those are different items, and it is new to both. */
static void dispute_shared_ids(const dispute_finder *f, vlk__pairing *ids)
{
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 0; i < vlk__subtree_count(f->v->in[side]); i++)
            list_identities(f->v->c, vlk__subtree_child(f->v->in[side], i),
                            ids->signature[side] + (size_t)i * MOST_IDS_OF_ELEMENT,
                            MOST_IDS_OF_ELEMENT);
    const vlk__tally *tallies = vlk__tally_signatures(ids, &f->v->c->scratch);
    for (uint32_t at = 0; tallies && at < ids->count[0]; at++) {
        const vlk__tally *tally = &tallies[ids->signature[0][at]];
        if (tally->count[0] != 1 || tally->count[1] != 1)
            continue;
        vlk__merge_entry *ours = f->entry_of[VLK_OURS][at / MOST_IDS_OF_ELEMENT];
        vlk__merge_entry *theirs = f->entry_of[VLK_THEIRS][tally->first[1] / MOST_IDS_OF_ELEMENT];
        if (ours && theirs && ours != theirs &&
            is_new_identity(f, ours, VLK_OURS, at % MOST_IDS_OF_ELEMENT) &&
            is_new_identity(f, theirs, VLK_THEIRS, tally->first[1] % MOST_IDS_OF_ELEMENT)) {
            dispute_entry(ours, VLK_DISPUTE_SAME_ID);
            dispute_entry(theirs, VLK_DISPUTE_SAME_ID);
        }
    }
}

/* ---- Grids ---- */

enum {
    MOST_DIMENSIONS = 8,
    SMALLEST_GRID = 5
};

/* The integers that one side changed in an object, any of which may be the size of a list in it. */
typedef struct changed_sizes {
    uint32_t before[MOST_DIMENSIONS], after[MOST_DIMENSIONS];
    size_t count;
} changed_sizes;

static uint32_t size_in(const dispute_finder *f, const vlk__merge_entry *entry, int version)
{
    vlk__subtree value = vlk__entry_in(f->v, entry, version);
    uint32_t size = 0;
    return value.digest && value.digest->is_number &&
                   vlk_get(vlk__subtree_value(value), VLK_UINT32, &size) == VLK_OK
               ? size
               : 0;
}

static changed_sizes find_changed_sizes(const dispute_finder *f, int side)
{
    changed_sizes sizes = {0};
    for (size_t i = 0; i < f->order->count && sizes.count < MOST_DIMENSIONS; i++) {
        const vlk__merge_entry *entry = &f->order->entries[i];
        uint32_t before = sizes.before[sizes.count] = size_in(f, entry, VLK_ANCESTOR);
        uint32_t after = sizes.after[sizes.count] = size_in(f, entry, side);
        sizes.count +=
            before > 1 && after > 1 && before != after && !is_same_on_both_sides(f, entry);
    }
    return sizes;
}

/* One size that divides the length will do if the list changed with it. Otherwise it takes two that
 * give the length, as when an empty map is turned. */
static bool is_reshaped(const changed_sizes *sizes, const vlk__digest *before,
                        const vlk__digest *after)
{
    for (size_t i = 0; i < sizes->count; i++) {
        if (before->count % sizes->before[i] != 0 || after->count % sizes->after[i] != 0)
            continue;
        if (before->meaning != after->meaning)
            return true;
        for (size_t k = 0; k < i; k++)
            if (before->count / sizes->before[i] == sizes->before[k] &&
                after->count / sizes->after[i] == sizes->after[k])
                return true;
    }
    return false;
}

static void dispute_reshaped_grids(const dispute_finder *f, int side)
{
    changed_sizes sizes = find_changed_sizes(f, side);
    for (size_t i = 0; sizes.count > 0 && i < f->order->count; i++) {
        vlk__merge_entry *entry = &f->order->entries[i];
        vlk__subtree base = vlk__entry_in(f->v, entry, VLK_ANCESTOR);
        const vlk__digest *own = vlk__entry_in(f->v, entry, side).digest;
        const vlk__digest *other = vlk__entry_in(f->v, entry, !side).digest;
        if (own && other && vlk__subtree_kind(base) == VLK_KIND_VALUES &&
            base.digest->count >= SMALLEST_GRID && other->meaning != base.digest->meaning &&
            !vlk__holds_kind(base, VLK_KIND_PAIRS) && !vlk__holds_kind(base, VLK_KIND_VALUES) &&
            is_reshaped(&sizes, base.digest, own))
            dispute_entry(entry, VLK_DISPUTE_RESIZED);
    }
}

/* ---- Indices ---- */

static bool is_grown_by_both(const dispute_finder *f, const vlk__merge_entry *entry)
{
    uint32_t count = vlk__subtree_count(vlk__entry_in(f->v, entry, VLK_ANCESTOR));
    for (int side = 0; side < 2; side++) {
        vlk__subtree own = vlk__entry_in(f->v, entry, side);
        if (vlk__subtree_kind(own) != VLK_KIND_VALUES || vlk__subtree_count(own) <= count)
            return false;
    }
    return true;
}

/* Numbers, or rows of them as a mesh's triangles are. */
static bool may_hold_indices(vlk__subtree list)
{
    return vlk__holds_only_numbers(list) ||
           (vlk__subtree_kind(vlk__subtree_child(list, 0)) == VLK_KIND_VALUES &&
            vlk__holds_only_numbers(vlk__subtree_child(list, 0)));
}

/* Two people who each add a triangle append the same indices, and mean different vertices by them.
 * That looks like one change made twice, so the dispute is about the list that the indices count.
 */
static void dispute_indexed_lists(const dispute_finder *f)
{
    bool has_same_indices = false;
    for (size_t i = 0; i < f->order->count && !has_same_indices; i++) {
        const vlk__merge_entry *entry = &f->order->entries[i];
        has_same_indices = is_same_on_both_sides(f, entry) && is_grown_by_both(f, entry) &&
                           may_hold_indices(vlk__entry_in(f->v, entry, VLK_OURS));
    }
    for (size_t i = 0; has_same_indices && i < f->order->count; i++) {
        vlk__merge_entry *entry = &f->order->entries[i];
        if (!is_same_on_both_sides(f, entry) && is_grown_by_both(f, entry))
            dispute_entry(entry, VLK_DISPUTE_INDEXED);
    }
}

/* ---- Types ---- */

static bool is_changed_type(const dispute_finder *f, const vlk__merge_entry *entry, int side)
{
    vlk__subtree own = vlk__entry_in(f->v, entry, side);
    const vlk__digest *base = vlk__entry_in(f->v, entry, VLK_ANCESTOR).digest;
    if (!base || !own.digest || own.digest->meaning == base->meaning ||
        !vlk__is_scalar(vlk__subtree_kind(own)) || is_same_on_both_sides(f, entry))
        return false;
    vlk_text key = vlk_name(vlk__subtree_value(own));
    return vlk__is_word_in_any_case(key, "type") || vlk__is_word_in_any_case(key, "kind");
}

/* As often as not, a type is a mere category, which has no say in the other keys. It takes keys
 * that came or went with it to show that it has. */
static bool is_retyped_by(const dispute_finder *f, int side)
{
    bool has_new_type = false;
    bool has_new_key = false;
    uint32_t kept = 0;
    for (size_t i = 0; i < f->order->count; i++) {
        const vlk__merge_entry *entry = &f->order->entries[i];
        has_new_type = has_new_type || is_changed_type(f, entry, side);
        has_new_key |= entry->index[side] != VLK_ABSENT && entry->index[!side] == VLK_ABSENT &&
                       entry->index[VLK_ANCESTOR] == VLK_ABSENT;
    }
    for (uint32_t origin = 0; has_new_type && origin < vlk__subtree_count(f->v->in[VLK_ANCESTOR]);
         origin++)
        kept += !vlk__is_unpaired(&f->v->matches[side].pairs, 0, origin);
    return has_new_type && (has_new_key || kept < vlk__subtree_count(f->v->in[VLK_ANCESTOR]));
}

static void dispute_keys_of_old_type(const dispute_finder *f, int side)
{
    if (!is_retyped_by(f, side))
        return;
    for (size_t i = 0; i < f->order->count; i++) {
        vlk__merge_entry *entry = &f->order->entries[i];
        if (entry->index[VLK_ANCESTOR] == VLK_ABSENT && entry->index[side] == VLK_ABSENT)
            dispute_entry(entry, VLK_DISPUTE_RETYPED);
    }
}

void vlk__add_disputes(const vlk__container_versions *versions, const vlk__merge_order *order)
{
    vlk__scratch *scratch = &versions->c->scratch;
    dispute_finder f = {versions, order, {NULL, NULL}};
    uint32_t counts[2] = {vlk__subtree_count(versions->in[0]), vlk__subtree_count(versions->in[1])};
    for (int side = 0; side < 2; side++) {
        f.entry_of[side] = vlk__scratch_take(scratch, counts[side], sizeof(vlk__merge_entry *));
        for (size_t i = 0; f.entry_of[side] && i < order->count; i++)
            if (order->entries[i].index[side] != VLK_ABSENT)
                f.entry_of[side][order->entries[i].index[side]] = &order->entries[i];
    }
    if (!f.entry_of[VLK_OURS] || !f.entry_of[VLK_THEIRS])
        return;
    bool is_object = vlk__subtree_kind(versions->in[VLK_OURS]) == VLK_KIND_PAIRS;
    for (int side = 0; side < 2; side++) {
        for (uint32_t origin = 0; origin < vlk__subtree_count(versions->in[VLK_ANCESTOR]); origin++)
            dispute_uncertain(&f, side, origin);
        if (is_object) {
            dispute_reshaped_grids(&f, side);
            dispute_keys_of_old_type(&f, side);
        }
    }
    if (is_object)
        dispute_indexed_lists(&f);
    vlk__pairing ids;
    if ((is_object || vlk__holds_kind(versions->in[VLK_OURS], VLK_KIND_PAIRS)) &&
        vlk__pairing_start(&ids, scratch, counts[0] * MOST_IDS_OF_ELEMENT,
                           counts[1] * MOST_IDS_OF_ELEMENT))
        dispute_shared_ids(&f, &ids);
}
