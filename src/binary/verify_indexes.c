/* Checks that the index of each large shape leads to every one of its keys. */
#include "binary/verifier.h"
#include "tree/image.h"

enum {
    HASHED_SYMBOLS = 256
};

/* For an entry whose hash is not above that of the one before it. */
static VLK_NOINLINE bool follows_in_key_order(const uint8_t *file, const uint8_t *shape, size_t at)
{
    vlk__index index = vlk__index_of_shape(shape, vlk__le32(shape + VLK_SHAPE_COUNT));
    uint32_t first = vlk__le_word(index.order, at - 1);
    uint32_t second = vlk__le_word(index.order, at);
    if (vlk__le_word(index.hashes, first) != vlk__le_word(index.hashes, second))
        return false;
    int comparison = vlk__compare_keys(vlk__indexed_key(file, index, first),
                                       vlk__indexed_key(file, index, second));
    return comparison != 0 ? comparison < 0 : first < second;
}

/* Large shapes mostly share their keys, so the hashes of recent ones are kept. */
typedef struct hashed_symbol {
    uint32_t position, hash;
} hashed_symbol;

VLK_INLINE uint32_t hash_of_symbol(const uint8_t *file, uint32_t symbol,
                                   hashed_symbol recent[HASHED_SYMBOLS])
{
    hashed_symbol *hashed = &recent[symbol / VLK_SPAN_SIZE % HASHED_SYMBOLS];
    if (VLK_UNLIKELY(hashed->position != symbol))
        *hashed = (hashed_symbol){symbol, vlk__key_hash(vlk__span_text(file, file + symbol))};
    return hashed->hash;
}

static VLK_NOINLINE bool has_right_hashes(const uint8_t *file, const uint8_t *shape, size_t count,
                                          hashed_symbol recent[HASHED_SYMBOLS])
{
    vlk__index index = vlk__index_of_shape(shape, count);
    const uint8_t *member = index.members;
    /* More keys than are kept would only push each other out. */
    bool uses_recent = count <= HASHED_SYMBOLS;
    for (const uint8_t *stored = index.hashes; stored < index.order;
         stored += 4, member += VLK_MEMBER_SIZE) {
        uint32_t symbol = vlk__le32(member + VLK_MEMBER_SYMBOL);
        uint32_t hash = uses_recent ? hash_of_symbol(file, symbol, recent)
                                    : vlk__key_hash(vlk__span_text(file, file + symbol));
        if (VLK_UNLIKELY(hash != vlk__le32(stored)))
            return false;
    }
    return true;
}

/* Entries that strictly ascend, each in its own bucket, name every key exactly once. */
static VLK_NOINLINE bool has_right_order(const uint8_t *file, const uint8_t *shape, uint32_t count)
{
    vlk__index index = vlk__index_of_shape(shape, count);
    uint32_t faults = vlk__le32(index.bounds) | (vlk__le_word(index.bounds, count / 2) ^ count);
    for (size_t bucket = 0; bucket < count / 2; bucket++)
        faults |= vlk__le_word(index.bounds, bucket) > vlk__le_word(index.bounds, bucket + 1);
    int64_t last_hash = -1;
    for (uint32_t at = 0; at < count; at++) {
        uint32_t pair = vlk__le_word(index.order, at);
        if (VLK_UNLIKELY(pair >= count))
            return false;
        uint32_t hash = vlk__le_word(index.hashes, pair);
        size_t bucket = vlk__bucket_of(hash, count);
        if (VLK_UNLIKELY(at < vlk__le_word(index.bounds, bucket)) ||
            VLK_UNLIKELY(at >= vlk__le_word(index.bounds, bucket + 1)))
            return false;
        if (VLK_UNLIKELY(hash <= last_hash) && !follows_in_key_order(file, shape, at))
            return false;
        last_hash = hash;
    }
    return faults == 0;
}

bool vlk__verify_indexes(const vlk__verifier *v)
{
    hashed_symbol recent[HASHED_SYMBOLS] = {{0}};
    for (size_t i = 0; i < v->image->shape_count; i++) {
        const uint8_t *shape = v->bytes + v->summaries[i].shape;
        uint32_t count = vlk__le32(shape + VLK_SHAPE_COUNT);
        if (v->summaries[i].kind == VLK_KIND_PAIRS && count > v->most_unchecked &&
            !(has_right_hashes(v->bytes, shape, count, recent) &&
              has_right_order(v->bytes, shape, count)))
            return vlk__malformed(v, "a shape with a bad index", shape);
    }
    return true;
}
