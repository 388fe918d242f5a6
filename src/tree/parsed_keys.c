/* Finding a key in a parsed PairArray. A large one has an index: its slots, and then their tags. */
#include "tree/key_tags.h"
#include "tree/parsed.h"

enum {
    /* In indexing, how many Pairs ahead of its use a slot is fetched. */
    KEY_LEAD = 32
};

typedef struct parsed_slot {
    uint32_t id;
    /* Where the key's text is. The node says so too, but this way both are fetched at once. */
    uint32_t offset;
} parsed_slot;

typedef struct parsed_index {
    parsed_slot *slots;
    char *tags;
    size_t slot_count;
} parsed_index;

VLK_INLINE size_t parsed_slot_count(size_t pairs)
{
    return pairs + pairs / 3;
}

size_t vlk__key_index_words(size_t pairs)
{
    size_t count = parsed_slot_count(pairs);
    return count * (sizeof(parsed_slot) / sizeof(uint32_t)) +
           vlk__tags_size(count) / sizeof(uint32_t) + 1;
}

VLK_INLINE parsed_index index_after(const vlk_doc *doc, size_t table, size_t pairs)
{
    parsed_slot *slots = (parsed_slot *)(doc->words + table + pairs);
    size_t count = parsed_slot_count(pairs);
    return (parsed_index){slots, (char *)(slots + count), count};
}

/* Half of a hash is enough, and makes a digest smaller. */
VLK_INLINE uint32_t short_key_hash(uint64_t seed, vlk_text key)
{
    return (uint32_t)(vlk__hash(seed, key) >> 32);
}

VLK_INLINE size_t parsed_home(parsed_index index, uint32_t hash)
{
    return vlk__home_slot((uint64_t)hash << 32, index.slot_count);
}

/* Returns the first Pair with this key or else 0, and then sets `empty` to the slot for it. */
VLK_INLINE uint32_t search_index(const vlk_doc *doc, parsed_index index, vlk_text key,
                                 uint32_t hash, size_t *empty)
{
    size_t count = index.slot_count;
    for (size_t at = parsed_home(index, hash);; at = vlk__wrap_slot(at + VLK_LANES, count)) {
        VLK_PREFETCH(index.slots + at);
        vlk__tag_window window = vlk__look_at_tags(index.tags + at, vlk__hash_tag(hash));
        for (; window.matches; window.matches &= window.matches - 1) {
            parsed_slot slot = index.slots[vlk__window_slot(at, window.matches, count)];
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

/* ---- Indexing ---- */

VLK_INLINE vlk__hashed_key digest_key(const vlk_doc *doc, uint64_t seed, uint32_t id)
{
    /* The offset is only prefetched, so it may be wrong for a key that was set aside. */
    return (vlk__hashed_key){short_key_hash(seed, vlk__parsed_key(doc, id)),
                             (doc->words + id)[VLK_WORD_KEY]};
}

void vlk__hash_keys(vlk_doc *doc, const uint32_t *ids, size_t count, vlk__hashed_key *out)
{
    uint64_t seed = vlk__doc_seed(doc);
    for (size_t i = 0; i < count; i++)
        out[i] = digest_key(doc, seed, ids[i]);
}

VLK_INLINE void fill_slot(parsed_index index, size_t slot, uint32_t id, vlk__hashed_key key)
{
    index.slots[slot] = (parsed_slot){id, key.offset};
    vlk__put_tag(index.tags, index.slot_count, slot, vlk__hash_tag(key.hash));
}

static VLK_NOINLINE void index_contested(vlk_doc *doc, size_t table, size_t pairs, uint32_t id,
                                         vlk__hashed_key key)
{
    parsed_index index = index_after(doc, table, pairs);
    size_t empty = 0;
    if (search_index(doc, index, vlk__parsed_key(doc, id), key.hash, &empty))
        doc->has_indexed_repeats = true;
    else
        fill_slot(index, empty, id, key);
}

void vlk__index_parsed_keys(vlk_doc *doc, size_t table, size_t pairs,
                            const vlk__hashed_key *digests, size_t digested)
{
    const uint32_t *ids = doc->words + table;
    parsed_index index = index_after(doc, table, pairs);
    uint64_t seed = vlk__doc_seed(doc);
    vlk__hashed_key waiting[KEY_LEAD] = {{0}};
    memset(index.tags, 0, vlk__tags_size(index.slot_count));
    size_t lead = pairs < KEY_LEAD ? pairs : KEY_LEAD;
    for (size_t i = 0; i < pairs + lead; i++) {
        if (VLK_LIKELY(i >= lead)) {
            vlk__hashed_key key = waiting[(i - lead) % KEY_LEAD];
            size_t home = parsed_home(index, key.hash);
            vlk__tag_window window = vlk__look_at_tags(index.tags + home, vlk__hash_tag(key.hash));
            if (VLK_LIKELY(window.empties && !window.matches))
                fill_slot(index, vlk__window_slot(home, window.empties, index.slot_count),
                          ids[i - lead], key);
            else
                index_contested(doc, table, pairs, ids[i - lead], key);
        }
        if (VLK_LIKELY(i < pairs)) {
            vlk__hashed_key key = i < digested ? digests[i] : digest_key(doc, seed, ids[i]);
            waiting[i % KEY_LEAD] = key;
            VLK_PREFETCH(index.tags + parsed_home(index, key.hash));
            VLK_PREFETCH(index.slots + parsed_home(index, key.hash));
        }
    }
}

/* ---- Finding ---- */

bool vlk__may_repeat_keys(const vlk_doc *doc, uint64_t ref)
{
    uint32_t head = vlk_inline_head(doc, ref);
    return (head & (VLK_HEAD_PROMOTED | VLK_HEAD_KIND)) != VLK_KIND_PAIRS ||
           vlk__parsed_count(doc, (uint32_t)ref) <= VLK_UNINDEXED_PAIRS || doc->has_indexed_repeats;
}

static VLK_NOINLINE uint32_t find_indexed(const vlk_doc *doc, size_t table, size_t pairs,
                                          vlk_text key)
{
    size_t empty = 0;
    uint32_t hash = short_key_hash(doc->seed, key);
    return search_index(doc, index_after(doc, table, pairs), key, hash, &empty);
}

static VLK_NOINLINE uint32_t find_unindexed(const vlk_doc *doc, size_t table, size_t pairs,
                                            vlk_text key)
{
    const uint32_t *ids = doc->words + table;
    for (size_t i = 0; i < pairs; i++)
        if (vlk__keys_equal(vlk__parsed_key(doc, ids[i]), key))
            return ids[i];
    return 0;
}

uint32_t vlk__parsed_find(const vlk_doc *doc, uint32_t pairs, vlk_text key)
{
    size_t count = vlk__parsed_count(doc, pairs);
    size_t table = doc->words[pairs + VLK_WORD_TABLE];
    return count > VLK_UNINDEXED_PAIRS ? find_indexed(doc, table, count, key)
                                       : find_unindexed(doc, table, count, key);
}
