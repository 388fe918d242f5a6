/* Indexing a large PairArray as it is read.
 *
 * The index can be sized only when the PairArray closes. Large Pairs have left the cache by then,
 * and going back for each key costs more than all else in indexing. So their keys are digested on
 * the way. Until it closes, a PairArray's node counts those digests in place of its table. */
#include "base/memory.h"
#include "read/parser.h"

enum {
    /* Smaller Pairs share their cache lines, and digests would only take up memory. */
    LARGE_PAIR = 64
};

void vlk__digest_batch(vlk__parser *p, size_t id, size_t count, const char *at)
{
    uint32_t *node = p->words + id;
    if (count == VLK_KEY_BATCH)
        node[VLK_WORD_TABLE] = 0;
    size_t fresh = count - node[VLK_WORD_TABLE];
    size_t size = fresh * sizeof(vlk__hashed_key);
    /* Without digests, indexing only takes longer. In a fixed buffer, they could stand in the way
     * of the nodes. */
    if ((vlk__offset(p, at) - node[VLK_WORD_OFFSET]) / count < LARGE_PAIR ||
        vlk__is_fixed(&p->digests.allocator) || !vlk__buffer_reserve(&p->digests, size))
        return;
    vlk__hash_keys(p->doc, p->id_top - fresh, fresh, (void *)(p->digests.data + p->digests.size));
    p->digests.size += size;
    node[VLK_WORD_TABLE] = (uint32_t)count;
}

void vlk__index_pairs(vlk__parser *p, size_t id, size_t table, size_t count)
{
    size_t digested = count < VLK_KEY_BATCH ? 0 : p->words[id + VLK_WORD_TABLE];
    p->digests.size -= digested * sizeof(vlk__hashed_key);
    const void *digests = digested > 0 ? p->digests.data + p->digests.size : NULL;
    vlk__index_parsed_keys(p->doc, table, count, digests, digested);
}
