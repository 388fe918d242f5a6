/* Finding a key in a parsed PairArray. A large one has an index: its slots, and then their tags. */
#include "tree/key_tags.h"
#include "tree/parsed.h"

enum {
    /* In indexing, how many Pairs ahead of its use each thing is fetched. */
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

/* Returns the first Pair with this key or else 0, and then sets `empty` to the slot for it. */
VLK_INLINE uint32_t search_index(const vlk_doc *doc, parsed_index index, vlk_text key,
                                 uint64_t hash, size_t *empty)
{
    size_t count = index.slot_count;
    for (size_t at = vlk__home_slot(hash, count);; at = vlk__wrap_slot(at + VLK_LANES, count)) {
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

/* Only ever prefetched, so it does no harm that this is wrong for a key that was set aside. */
VLK_INLINE uint32_t likely_key_offset(const uint32_t *words, uint32_t id)
{
    return (words + id)[VLK_WORD_KEY];
}

VLK_INLINE void fill_slot(const uint32_t *words, parsed_index index, size_t slot, uint32_t id,
                          uint64_t hash)
{
    index.slots[slot] = (parsed_slot){id, likely_key_offset(words, id)};
    vlk__put_tag(index.tags, index.slot_count, slot, vlk__hash_tag(hash));
}

static VLK_NOINLINE void index_contested(vlk_doc *doc, size_t table, size_t pairs, uint32_t id,
                                         uint64_t hash)
{
    parsed_index index = index_after(doc, table, pairs);
    size_t empty = 0;
    if (search_index(doc, index, vlk__parsed_key(doc, id), hash, &empty))
        doc->has_indexed_repeats = true;
    else
        fill_slot(doc->words, index, empty, id, hash);
}

/* The Pairs have mostly left the cache by the time their container closes. So each goes down a
 * pipeline: its node is fetched, then its key, then its slot, and only then is it placed. */
void vlk__index_parsed_keys(vlk_doc *doc, size_t table, size_t pairs)
{
    const uint32_t *words = doc->words;
    const uint32_t *ids = words + table;
    parsed_index index = index_after(doc, table, pairs);
    uint64_t seed = vlk__doc_seed(doc);
    uint64_t hashes[KEY_LEAD] = {0};
    memset(index.tags, 0, vlk__tags_size(index.slot_count));
    size_t lead = pairs < KEY_LEAD ? pairs : KEY_LEAD;
    for (size_t i = 0; i < pairs + lead; i++) {
        if (VLK_LIKELY(i >= lead)) {
            uint64_t hash = hashes[(i - lead) % KEY_LEAD];
            size_t home = vlk__home_slot(hash, index.slot_count);
            vlk__tag_window window = vlk__look_at_tags(index.tags + home, vlk__hash_tag(hash));
            if (VLK_LIKELY(window.empties && !window.matches))
                fill_slot(words, index, vlk__window_slot(home, window.empties, index.slot_count),
                          ids[i - lead], hash);
            else
                index_contested(doc, table, pairs, ids[i - lead], hash);
        }
        if (VLK_LIKELY(i + 2 * (size_t)KEY_LEAD < pairs)) {
            VLK_PREFETCH(words + ids[i + 2 * (size_t)KEY_LEAD] + VLK_WORD_KEY);
            VLK_PREFETCH_BEYOND(doc->text, likely_key_offset(words, ids[i + KEY_LEAD]));
        }
        if (VLK_LIKELY(i < pairs)) {
            uint64_t hash = hashes[i % KEY_LEAD] = vlk__hash(seed, vlk__parsed_key(doc, ids[i]));
            VLK_PREFETCH(index.tags + vlk__home_slot(hash, index.slot_count));
            VLK_PREFETCH(index.slots + vlk__home_slot(hash, index.slot_count));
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
    uint64_t hash = vlk__hash(doc->seed, key);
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
