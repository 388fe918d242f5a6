/* An inverted index from features to the containers that have them. */
#include "match/similarity.h"

enum {
    FEATURE_LEVELS = 4,
    /* A list of up to this many TrueValues, such as a position, changes as one. */
    LONGEST_SINGLE_FEATURE = 4
};

typedef struct feature_list {
    uint64_t *features; /* NULL while they are only counted */
    bool *is_text;
    size_t count;
} feature_list;

static void add_feature(feature_list *list, uint64_t path, const vlk__digest *value)
{
    if (list->features) {
        list->features[list->count] = vlk__blend(path, value->meaning);
        list->is_text[list->count] = vlk__is_scalar((vlk__kind)value->kind) &&
                                     value->kind != VLK_KIND_BARE && !value->is_number;
    }
    list->count++;
}

/* A longer list also has its first element as a feature, so that an edit leaves something shared.
 */
static void list_features(feature_list *list, vlk__subtree container, uint64_t path, int levels)
{
    for (uint32_t i = 0; i < vlk__subtree_count(container); i++) {
        vlk__subtree child = vlk__subtree_nth(container, i);
        uint64_t step = vlk__blend(path, child.digest->key ? child.digest->key : 2 * (uint64_t)i);
        if (child.digest->is_ignored)
            continue;
        if (child.digest->kind == VLK_KIND_PAIRS && child.digest->count > 0 && levels > 1) {
            list_features(list, child, step, levels - 1);
            continue;
        }
        add_feature(list, step, child.digest);
        if (child.digest->kind == VLK_KIND_VALUES &&
            (child.digest->count > LONGEST_SINGLE_FEATURE ||
             vlk__holds_kind(child, VLK_KIND_PAIRS)))
            add_feature(list, step + 1, vlk__subtree_children(child));
    }
}

static void list_all_features(vlk__feature_index *index, feature_list *list, uint64_t seed,
                              vlk__subtree *const lists[2])
{
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < index->count[side]; i++) {
            index->start[side][i] = list->count;
            list_features(list, lists[side][i], seed, FEATURE_LEVELS);
            list->count++;
        }
        index->start[side][index->count[side]] = list->count;
    }
}

/* Each container's last feature sums up those that both sides have somewhere. In a grid of objects,
 * where every row and column is common, that combination is still rare. */
static void add_combined_features(vlk__feature_index *index, vlk__scratch *scratch, uint64_t seed)
{
    const vlk__scratch_block *mark = scratch->top;
    size_t known = index->start[1][0];
    size_t total = index->start[1][index->count[1]];
    uint32_t limit = vlk__number_signatures(scratch, index->features, known, total);
    bool *is_kept = vlk__scratch_take(scratch, limit, sizeof *is_kept);
    for (size_t at = known; is_kept && at < total; at++)
        is_kept[index->features[at]] = index->features[at] != 0;
    for (int side = 0; is_kept && side < 2; side++) {
        for (uint32_t i = 0; i < index->count[side]; i++) {
            size_t last = index->start[side][i + 1] - 1;
            for (size_t at = index->start[side][i]; at < last; at++)
                if (is_kept[index->features[at]])
                    index->features[last] += vlk__blend(seed, index->features[at]);
        }
    }
    vlk__scratch_rewind(scratch, mark);
}

static bool list_holders(vlk__feature_index *index, vlk__scratch *scratch)
{
    size_t known = index->start[1][0];
    uint32_t limit =
        vlk__number_signatures(scratch, index->features, known, index->start[1][index->count[1]]);
    index->holders_start = vlk__scratch_take(scratch, (size_t)limit + 1, sizeof(size_t));
    index->holders = vlk__scratch_take(scratch, known, sizeof(uint32_t));
    index->feature_stamp = vlk__scratch_take(scratch, limit, sizeof(uint32_t));
    index->holder_stamp = vlk__scratch_take(scratch, index->count[0], sizeof(uint32_t));
    if (scratch->failed)
        return false;
    for (size_t at = 0; at < known; at++)
        index->holders_start[index->features[at]]++;
    for (uint32_t feature = 0; feature < limit; feature++)
        index->holders_start[feature + 1] += index->holders_start[feature];
    for (uint32_t i = index->count[0]; i-- > 0;)
        for (size_t at = index->start[0][i]; at < index->start[0][i + 1]; at++)
            index->holders[--index->holders_start[index->features[at]]] = i;
    return true;
}

bool vlk__index_features(vlk__feature_index *index, vlk__comparison *c,
                         vlk__subtree *const lists[2], const uint32_t count[2])
{
    *index = (vlk__feature_index){.count = {count[0], count[1]}};
    for (int side = 0; side < 2; side++)
        index->start[side] =
            vlk__scratch_take(&c->scratch, (size_t)count[side] + 1, sizeof(size_t));
    if (c->scratch.failed)
        return false;
    feature_list counted = {0};
    list_all_features(index, &counted, c->seed, lists);
    index->features = vlk__scratch_take(&c->scratch, counted.count, sizeof *index->features);
    index->is_text = vlk__scratch_take(&c->scratch, counted.count, sizeof *index->is_text);
    if (c->scratch.failed)
        return false;
    list_all_features(index, &(feature_list){index->features, index->is_text, 0}, c->seed, lists);
    add_combined_features(index, &c->scratch, c->seed);
    return list_holders(index, &c->scratch);
}

vlk__similarity vlk__similarity_of(vlk__feature_index *index, uint32_t before, uint32_t after)
{
    const size_t *was = index->start[0] + before;
    const size_t *is = index->start[1] + after;
    for (size_t at = is[0]; index->stamped != after + 1 && at + 1 < is[1]; at++)
        index->feature_stamp[index->features[at]] = after + 1;
    index->stamped = after + 1;
    size_t sizes[2] = {was[1] - was[0] - 1, is[1] - is[0] - 1};
    size_t larger = sizes[0] > sizes[1] ? sizes[0] : sizes[1];
    vlk__similarity similarity = {0};
    /* One huge container must not be read again for each of many small ones. */
    for (size_t at = was[0]; sizes[0] / 4 <= sizes[1] && at + 1 < was[1]; at++) {
        bool is_shared = index->feature_stamp[index->features[at]] == after + 1;
        similarity.shared += is_shared;
        similarity.lost_text |= !is_shared && index->is_text[at];
    }
    similarity.distance = (uint32_t)larger - similarity.shared;
    return similarity;
}

static void add_holders(vlk__feature_index *index, size_t first, size_t end, vlk__candidates *found)
{
    for (size_t at = first; at < end; at++) {
        uint32_t holder = index->holders[at];
        if (index->holder_stamp[holder] != index->searches)
            found->members[found->count++] = holder;
        index->holder_stamp[holder] = index->searches;
    }
}

void vlk__find_candidates(vlk__feature_index *index, uint32_t after, vlk__candidates *found)
{
    const size_t *own = index->start[1] + after;
    bool is_short = index->count[0] <= VLK_MOST_CANDIDATES / 2;
    bool has_combination = false;
    index->searches++;
    found->count = found->unseen_shared = 0;
    for (size_t rarer = 0, most = 2; rarer < SIZE_MAX;
         rarer = most, most = most < 128 ? most * 8 : SIZE_MAX) {
        for (size_t at = own[1]; at-- > own[0];) {
            const size_t *range = index->holders_start + index->features[at];
            size_t holders = index->features[at] ? range[1] - range[0] : 0;
            if (holders <= rarer || holders > most)
                continue;
            bool fits = is_short || holders <= VLK_MOST_CANDIDATES - found->count;
            if (fits)
                add_holders(index, range[0], range[1], found);
            if (at + 1 == own[1])
                has_combination = fits;
            else
                found->unseen_shared += !fits;
        }
    }
    found->unseen_shared -= has_combination && found->unseen_shared > 0;
}
