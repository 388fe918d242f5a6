/* Finding a key in a parsed PairArray.
 *
 * The index of a large one is a row of buckets, each the size of a cache line. One vector
 * comparison of a bucket's tags picks the Pair, so a lookup seldom reads a key that is not the one
 * it wants, and seldom takes a branch that the processor did not expect. */
#include "base/hash.h"
#include "scan/lanes.h"
#include "tree/parsed.h"

enum {
    BUCKET_ROOM = 12,
    BUCKET_LOAD = 7, /* on average; a full bucket spills into the next */
    KEY_BATCH = 64
};

typedef struct key_bucket {
    char tags[BUCKET_ROOM]; /* a byte of each key's hash */
    uint32_t count;
    uint32_t ids[BUCKET_ROOM];
} key_bucket;

static size_t bucket_count(size_t pairs)
{
    return pairs / BUCKET_LOAD + 1;
}

size_t vlk__key_index_words(size_t pairs)
{
    return bucket_count(pairs) * (sizeof(key_bucket) / sizeof(uint32_t));
}

VLK_INLINE size_t home_bucket(uint64_t hash, size_t count)
{
    return (size_t)((hash >> 32) * count >> 32);
}

VLK_INLINE char hash_tag(uint64_t hash)
{
    return (char)(hash & 0x7F);
}

/* Returns the first Pair with this key or else 0, and then leaves `place` at a bucket with room. */
VLK_INLINE uint32_t search_buckets(const vlk_doc *doc, const key_bucket *buckets, size_t count,
                                   vlk_text key, uint64_t hash, size_t *place)
{
    for (size_t at = home_bucket(hash, count);; at = at + 1 < count ? at + 1 : 0) {
        const key_bucket *bucket = buckets + at;
        vlk__lanes tags = vlk__lanes_load((const char *)bucket);
        uint32_t matches = vlk__lanes_bits(vlk__lanes_equal(tags, hash_tag(hash)));
        for (matches &= (1U << bucket->count) - 1; matches; matches &= matches - 1) {
            uint32_t id = bucket->ids[vlk__lowest_bit(matches)];
            if (VLK_LIKELY(vlk__keys_equal(vlk__parsed_key(doc, id), key)))
                return id;
        }
        if (VLK_LIKELY(bucket->count < BUCKET_ROOM)) {
            *place = at;
            return 0;
        }
    }
}

void vlk__index_parsed_keys(vlk_doc *doc, size_t table, size_t pairs)
{
    const uint32_t *ids = doc->words + table;
    key_bucket *buckets = (key_bucket *)(doc->words + table + pairs);
    size_t count = bucket_count(pairs);
    uint64_t seed = vlk__doc_seed(doc);
    memset(buckets, 0, count * sizeof *buckets);
    /* The keys have mostly left the cache by the time their container closes. Hashing a batch
     * before placing any of it lets the processor fetch many at once. */
    for (size_t first = 0; first < pairs; first += KEY_BATCH) {
        size_t batch = pairs - first < KEY_BATCH ? pairs - first : KEY_BATCH;
        vlk_text keys[KEY_BATCH];
        uint64_t hashes[KEY_BATCH];
        for (size_t i = 0; i < batch; i++) {
            keys[i] = vlk__parsed_key(doc, ids[first + i]);
            VLK_PREFETCH(keys[i].data);
        }
        for (size_t i = 0; i < batch; i++) {
            hashes[i] = vlk__hash(seed, keys[i]);
            VLK_PREFETCH(buckets + home_bucket(hashes[i], count));
        }
        for (size_t i = 0; i < batch; i++) {
            size_t place = 0;
            if (search_buckets(doc, buckets, count, keys[i], hashes[i], &place)) {
                doc->has_indexed_repeats = true;
                continue;
            }
            key_bucket *bucket = buckets + place;
            bucket->tags[bucket->count] = hash_tag(hashes[i]);
            bucket->ids[bucket->count++] = ids[first + i];
        }
    }
}

bool vlk__may_repeat_keys(const vlk_doc *doc, uint64_t ref)
{
    uint32_t head = vlk_inline_head(doc, ref);
    return (head & (VLK_HEAD_PROMOTED | VLK_HEAD_KIND)) != VLK_KIND_PAIRS ||
           vlk__parsed_count(doc, (uint32_t)ref) <= VLK_UNINDEXED_PAIRS || doc->has_indexed_repeats;
}

uint32_t vlk__parsed_find(const vlk_doc *doc, uint32_t pairs, vlk_text key)
{
    size_t count = vlk__parsed_count(doc, pairs);
    const uint32_t *ids = doc->words + doc->words[pairs + VLK_WORD_TABLE];
    if (count > VLK_UNINDEXED_PAIRS) {
        size_t place = 0;
        return search_buckets(doc, (const key_bucket *)(ids + count), bucket_count(count), key,
                              vlk__hash(doc->seed, key), &place);
    }
    for (size_t i = 0; i < count; i++)
        if (vlk__keys_equal(vlk__parsed_key(doc, ids[i]), key))
            return ids[i];
    return 0;
}
