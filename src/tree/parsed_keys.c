/* Finding a key in a parsed PairArray.
 *
 * A large one has room for a hash index after its table: a header, the slots, and then their tags.
 * Most PairArrays are only ever walked, so the index is filled in by the first lookup. Threads may
 * look at once: one of them claims the index, and until it is built the others compare each key. */
#include "base/atomic.h"
#include "os/os.h"
#include "tree/key_tags.h"
#include "tree/parsed.h"

typedef struct parsed_slot {
    uint32_t id;
    /* Where the key's text is. The node says so too, but this way both are fetched at once. */
    uint32_t offset;
} parsed_slot;

typedef struct parsed_index {
    uint32_t state; /* a vlk__index_state, which is only touched atomically */
    uint32_t seed[2];
    parsed_slot slots[];
} parsed_index;

_Static_assert(sizeof(parsed_index) == VLK_INDEX_HEADER_WORDS * sizeof(uint32_t) &&
                   sizeof(parsed_slot) == VLK_INDEX_SLOT_WORDS * sizeof(uint32_t) &&
                   VLK_LANES < VLK_INDEX_SPARE_WORDS * sizeof(uint32_t) - 2,
               "vlk__key_index_words has room for these");

/* A PairArray's table, and its index if it has one. */
typedef struct parsed_pairs {
    const uint32_t *ids;
    size_t count, slot_count;
    parsed_index *index;
} parsed_pairs;

VLK_INLINE parsed_pairs parsed_pairs_of(const vlk_doc *doc, uint32_t id)
{
    size_t count = vlk__parsed_count(doc, id);
    uint32_t *ids = doc->words + doc->words[(size_t)id + VLK_WORD_TABLE];
    return (parsed_pairs){ids, count, vlk__key_slot_count(count), (parsed_index *)(ids + count)};
}

VLK_INLINE char *parsed_tags(parsed_pairs pairs)
{
    return (char *)(pairs.index->slots + pairs.slot_count);
}

VLK_INLINE uint64_t parsed_hash(parsed_pairs pairs, vlk_text key)
{
    uint64_t seed;
    memcpy(&seed, pairs.index->seed, sizeof seed);
    return vlk__hash(seed, key);
}

/* Returns the first Pair with this key or else 0, and then sets `empty` to the slot for it. */
VLK_INLINE uint32_t search_index(const vlk_doc *doc, parsed_pairs pairs, vlk_text key,
                                 uint64_t hash, size_t *empty)
{
    size_t count = pairs.slot_count;
    for (size_t at = vlk__home_slot(hash, count);; at = vlk__wrap_slot(at + VLK_LANES, count)) {
        /* In a huge object each of these loads misses the cache, so they start together. */
        VLK_PREFETCH(pairs.index->slots + at);
        vlk__tag_window window = vlk__look_at_tags(parsed_tags(pairs) + at, vlk__hash_tag(hash));
        for (; window.matches; window.matches &= window.matches - 1) {
            parsed_slot slot = pairs.index->slots[vlk__window_slot(at, window.matches, count)];
            VLK_PREFETCH_BEYOND(doc->text, slot.offset);
            if (VLK_LIKELY(vlk__keys_equal(vlk__parsed_key(doc, slot.id), key)))
                return slot.id;
        }
        if (VLK_LIKELY(window.empties)) {
            *empty = vlk__window_slot(at, window.empties, count);
            return 0;
        }
    }
}

/* Builds the index unless another thread has begun to, and returns its state. */
static VLK_NOINLINE uint32_t build_index(const vlk_doc *doc, uint32_t id)
{
    parsed_pairs pairs = parsed_pairs_of(doc, id);
    if (!vlk__atomic_swap_if(&pairs.index->state, VLK_INDEX_UNBUILT, VLK_INDEX_BUILDING))
        return vlk__atomic_load(&pairs.index->state);
    memcpy(pairs.index->seed, &(uint64_t){vlk__os_seed()}, sizeof pairs.index->seed);
    memset(parsed_tags(pairs), 0, vlk__tags_size(pairs.slot_count));
    uint32_t state = VLK_INDEX_DISTINCT;
    for (size_t i = 0; i < pairs.count; i++) {
        vlk_text key = vlk__parsed_key(doc, pairs.ids[i]);
        uint64_t hash = parsed_hash(pairs, key);
        size_t slot = 0;
        if (search_index(doc, pairs, key, hash, &slot)) {
            state = VLK_INDEX_WITH_REPEATS;
            continue;
        }
        /* The offset is only prefetched, so it may be wrong for a key that was copied. */
        pairs.index->slots[slot] =
            (parsed_slot){pairs.ids[i], (doc->words + pairs.ids[i])[VLK_WORD_KEY]};
        vlk__put_tag(parsed_tags(pairs), pairs.slot_count, slot, vlk__hash_tag(hash));
    }
    vlk__atomic_store(&pairs.index->state, state);
    return state;
}

VLK_INLINE uint32_t index_state(const vlk_doc *doc, uint32_t id)
{
    uint32_t state = vlk__atomic_load(&parsed_pairs_of(doc, id).index->state);
    return VLK_LIKELY(state != VLK_INDEX_UNBUILT) ? state : build_index(doc, id);
}

bool vlk__may_repeat_keys(const vlk_doc *doc, uint64_t ref)
{
    uint32_t head = vlk_inline_head(doc, ref);
    return (head & (VLK_HEAD_PROMOTED | VLK_HEAD_KIND)) != VLK_KIND_PAIRS ||
           vlk__parsed_count(doc, (uint32_t)ref) <= VLK_UNINDEXED_PAIRS ||
           index_state(doc, (uint32_t)ref) != VLK_INDEX_DISTINCT;
}

static VLK_NOINLINE uint32_t find_unindexed(const vlk_doc *doc, uint32_t id, vlk_text key)
{
    parsed_pairs pairs = parsed_pairs_of(doc, id);
    for (size_t i = 0; i < pairs.count; i++)
        if (vlk__keys_equal(vlk__parsed_key(doc, pairs.ids[i]), key))
            return pairs.ids[i];
    return 0;
}

static VLK_NOINLINE uint32_t find_indexed(const vlk_doc *doc, uint32_t id, vlk_text key)
{
    if (VLK_UNLIKELY(index_state(doc, id) == VLK_INDEX_BUILDING))
        return find_unindexed(doc, id, key);
    parsed_pairs pairs = parsed_pairs_of(doc, id);
    size_t empty = 0;
    return search_index(doc, pairs, key, parsed_hash(pairs, key), &empty);
}

uint32_t vlk__parsed_find(const vlk_doc *doc, uint32_t pairs, vlk_text key)
{
    return vlk__parsed_count(doc, pairs) > VLK_UNINDEXED_PAIRS ? find_indexed(doc, pairs, key)
                                                               : find_unindexed(doc, pairs, key);
}
