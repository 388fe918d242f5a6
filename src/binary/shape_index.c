/* Writing the key index of a large shape: a counting sort into buckets, then a sort within them. */
#include "binary/encoder.h"

enum {
    LARGEST_INSERTED_BUCKET = 8
};

/* While it is sorted, an entry is its key's hash above the number of its Pair. */
typedef struct shape_keys {
    vlk__symbol *symbols; /* from number 1 */
    const vlk__listed_member *members;
} shape_keys;

VLK_INLINE vlk__symbol *symbol_of_pair(shape_keys keys, uint32_t pair)
{
    return &keys.symbols[keys.members[pair].symbol - (size_t)1];
}

VLK_INLINE bool entry_precedes(shape_keys keys, uint64_t a, uint64_t b)
{
    int comparison = VLK_UNLIKELY(a >> 32 == b >> 32)
                         ? vlk__compare_keys(symbol_of_pair(keys, (uint32_t)a)->key,
                                             symbol_of_pair(keys, (uint32_t)b)->key)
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

void vlk__write_shape_index(const vlk__encoder *e, const vlk__shape *shape, uint8_t *restrict out,
                            void *scratch)
{
    shape_keys keys = {vlk__symbol_at(e, 1), shape->members};
    uint32_t count = shape->count;
    size_t buckets = count / 2;
    uint64_t *entries = scratch;
    uint32_t *bounds = memset(entries + count, 0, (buckets + 1) * sizeof *bounds);
    for (uint32_t i = 0; i < count; i++) {
        vlk__symbol *symbol = symbol_of_pair(keys, i);
        if (VLK_UNLIKELY(symbol->hash == 0))
            symbol->hash = vlk__key_hash(symbol->key);
        uint32_t hash = symbol->hash;
        vlk__store_le(out + (size_t)4 * i, hash, 4);
        bounds[vlk__bucket_of(hash, count)]++;
    }
    uint32_t largest = 0;
    uint32_t end = 0;
    for (size_t i = 0; i <= buckets; i++) {
        largest = bounds[i] > largest ? bounds[i] : largest;
        bounds[i] = end += bounds[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t hash = vlk__le_word(out, i);
        entries[--bounds[vlk__bucket_of(hash, count)]] = (uint64_t)hash << 32 | i;
    }
    for (size_t i = 0; largest > LARGEST_INSERTED_BUCKET && i < buckets; i++)
        if (bounds[i + 1] - bounds[i] > LARGEST_INSERTED_BUCKET)
            sort_bucket(keys, entries + bounds[i], bounds[i + 1] - bounds[i]);
    finish_sorting(keys, entries, count);

    uint8_t *order = out + (size_t)4 * count;
    for (size_t i = 0; i < count; i++)
        vlk__store_le(order + 4 * i, entries[i], 4);
    for (size_t i = 0; i <= buckets; i++)
        vlk__store_le(order + 4 * (count + i), bounds[i], 4);
}
