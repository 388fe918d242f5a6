/* Writing the key index of a large shape. Most are small enough to be sorted by comparing each hash
 * with every other. The rest take a counting sort into buckets, then a sort within them. */
#include "binary/encoder.h"
#include "scan/lanes.h"

enum {
    MOST_RANKED = 64,
    LARGEST_INSERTED_BUCKET = 8
};

/* While it is sorted, an entry is its key's hash above the number of its Pair. */
typedef struct shape_keys {
    vlk__symbol *symbols;
    const vlk__member *members;
} shape_keys;

VLK_INLINE vlk__symbol *symbol_of_pair(shape_keys keys, uint32_t pair)
{
    return &keys.symbols[vlk__member_symbol(keys.members[pair])];
}

VLK_INLINE bool entry_precedes(shape_keys keys, uint64_t a, uint64_t b)
{
    int comparison = VLK_UNLIKELY(a >> 32 == b >> 32)
                         ? vlk__compare_keys(vlk__symbol_key(symbol_of_pair(keys, (uint32_t)a)),
                                             vlk__symbol_key(symbol_of_pair(keys, (uint32_t)b)))
                         : 0;
    return comparison != 0 ? comparison < 0 : a < b;
}

VLK_INLINE void sift_entry_down(shape_keys keys, uint64_t *heap, size_t count, size_t at,
                                uint64_t sifted)
{
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && entry_precedes(keys, heap[child], heap[child + 1]);
        if (!entry_precedes(keys, sifted, heap[child]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = sifted;
}

/* Heapsort, since the hash is fixed, and so keys can be chosen to fill one bucket. */
static void sort_bucket(shape_keys keys, uint64_t *entries, size_t count)
{
    for (size_t at = count / 2; at-- > 0;)
        sift_entry_down(keys, entries, count, at, entries[at]);
    while (count-- > 1) {
        uint64_t last = entries[count];
        entries[count] = entries[0];
        sift_entry_down(keys, entries, count, 0, last);
    }
}

/* An insertion sort, which moves no entry further than across its bucket. */
static void finish_sorting(shape_keys keys, uint64_t *entries, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        uint64_t entry = entries[i];
        if (entry >> 32 > entries[i - 1] >> 32)
            continue;
        size_t at = i;
        for (; at > 0 && entry_precedes(keys, entry, entries[at - 1]); at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

/* `bounds` has the end of each bucket, and gets its start. */
static void order_by_buckets(shape_keys keys, const uint8_t *hashes, uint32_t count,
                             uint32_t *bounds, uint64_t *entries, uint8_t *order)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t hash = vlk__le_word(hashes, i);
        entries[--bounds[vlk__bucket_of(hash, count)]] = (uint64_t)hash << 32 | i;
    }
    for (size_t i = 0; i < count / 2; i++)
        if (VLK_UNLIKELY(bounds[i + 1] - bounds[i] > LARGEST_INSERTED_BUCKET))
            sort_bucket(keys, entries + bounds[i], bounds[i + 1] - bounds[i]);
    finish_sorting(keys, entries, count);
    for (size_t i = 0; i < count; i++)
        vlk__store_le(order + 4 * i, entries[i], 4);
}

/* A key's place is the number of hashes below its own, and counting those takes no branch. False
 * if two hashes are alike in the bits that this compares, or there are no vectors to count with.
 * Without this, writing objects that each have their own few dozen keys takes a tenth longer. */
static bool order_by_ranks(const uint8_t *hashes, uint32_t count, uint8_t *order)
{
#if defined(VLK_SSE2)
    int16_t tops[MOST_RANKED];
    uint16_t ranks[MOST_RANKED];
    vlk__zero_few(tops, sizeof tops);
    for (size_t i = 0; i < count; i++)
        tops[i] = (int16_t)((int32_t)(vlk__le_word(hashes, i) >> 16) + INT16_MIN);
    for (size_t first = 0; first < count; first += 16) {
        __m128i low = _mm_loadu_si128((const void *)(tops + first));
        __m128i high = _mm_loadu_si128((const void *)(tops + first + 8));
        __m128i low_ranks = _mm_setzero_si128();
        __m128i high_ranks = _mm_setzero_si128();
        for (size_t i = 0; i < count; i++) {
            __m128i other = _mm_set1_epi16(tops[i]);
            low_ranks = _mm_sub_epi16(low_ranks, _mm_cmpgt_epi16(low, other));
            high_ranks = _mm_sub_epi16(high_ranks, _mm_cmpgt_epi16(high, other));
        }
        _mm_storeu_si128((void *)(ranks + first), low_ranks);
        _mm_storeu_si128((void *)(ranks + first + 8), high_ranks);
    }
    size_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        vlk__store_le(order + (size_t)4 * ranks[i], i, 4);
        sum += ranks[i];
    }
    return sum == (size_t)count * (count - 1) / 2;
#else
    (void)hashes, (void)count, (void)order;
    return false;
#endif
}

void vlk__write_shape_index(const vlk__encoder *e, const vlk__shape *shape, uint8_t *restrict out,
                            void *scratch)
{
    shape_keys keys = {vlk__symbol_at(e, 0), shape->members};
    uint32_t count = shape->count;
    size_t buckets = count / 2;
    uint64_t *entries = scratch;
    uint32_t *bounds = memset(entries + count, 0, (buckets + 1) * sizeof *bounds);
    for (uint32_t i = 0; i < count; i++) {
        vlk__symbol *symbol = symbol_of_pair(keys, i);
        if (VLK_UNLIKELY(symbol->hash == 0))
            symbol->hash = vlk__key_hash(vlk__symbol_key(symbol));
        uint32_t hash = symbol->hash;
        vlk__store_le(out + (size_t)4 * i, hash, 4);
        bounds[vlk__bucket_of(hash, count)]++;
    }
    uint8_t *order = out + (size_t)4 * count;
    uint32_t end = 0;
    for (size_t i = 0; i <= buckets; i++) {
        vlk__store_le(order + 4 * (count + i), end, 4);
        bounds[i] = end += bounds[i];
    }
    if (count > MOST_RANKED || !order_by_ranks(out, count, order))
        order_by_buckets(keys, out, count, bounds, entries, order);
}
