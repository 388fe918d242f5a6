/* Computes fingerprints from the leaves up. Quoting, layout and the order of Pairs play no part. */
#include "patch/fingerprint.h"

#include "match/digest.h"
#include "patch/walk.h"

typedef struct fingerprint_level {
    uint64_t ref;
    size_t next;
    vlk__fingerprints sum;
    bool holds_containers, holds_objects;
} fingerprint_level;

/* FNV-1a, since the library's own hash is seeded and free to change. */
static uint64_t stable_text_hash(vlk_text text)
{
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < text.size; i++)
        hash = (hash ^ (unsigned char)text.data[i]) * 0x100000001B3U;
    return hash;
}

static uint64_t stable_key_hash(const vlk_doc *doc, uint64_t ref)
{
    return vlk__is_keyed(doc, ref) ? stable_text_hash(vlk__key_of(doc, ref)) : 0;
}

static void add_child_hashes(fingerprint_level *level, const vlk_doc *doc, uint64_t child,
                             vlk__fingerprints hashes)
{
    vlk__kind kind = vlk__kind_of(doc, child);
    level->holds_containers |= !vlk__is_scalar(kind);
    if (vlk__is_keyed(doc, child)) {
        uint64_t key = stable_key_hash(doc, child);
        level->sum.full += vlk__blend(key, hashes.full);
        level->sum.outer += vlk__blend(key, hashes.outer);
    } else {
        level->holds_objects |= kind == VLK_KIND_PAIRS;
        level->sum.full = vlk__blend(level->sum.full, hashes.full);
        level->sum.outer = vlk__blend(level->sum.outer, hashes.outer);
    }
}

static bool finish_hashes(vlk__fingerprint_cache *cache, const vlk_allocator *allocator,
                          const fingerprint_level *level, vlk__fingerprints *hashes)
{
    hashes->full = vlk__blend(level->sum.full, level->next);
    hashes->outer = level->holds_objects ? 0 : vlk__blend(level->sum.outer, level->next);
    if (!level->holds_containers)
        return true;
    vlk__map_entry *outer = vlk__map_insert(&cache->outer, allocator, level->ref, VLK_LITERAL(""));
    vlk__map_entry *full =
        outer ? vlk__map_insert(&cache->full, allocator, level->ref, VLK_LITERAL("")) : NULL;
    if (full) {
        full->value.number = hashes->full;
        outer->value.number = hashes->outer;
    }
    return full != NULL;
}

/* Returns false for a container whose children have yet to be visited. */
static bool know_hashes(const vlk__fingerprint_cache *cache, const vlk_doc *doc, uint64_t ref,
                        vlk__fingerprints *hashes, bool *failed)
{
    if (vlk__is_scalar(vlk__kind_of(doc, ref))) {
        char room[VLK_NUMBER_ROOM];
        vlk_text text = vlk__text_in(doc, ref, room);
        *failed |= vlk__text_failed(doc, ref, text);
        hashes->full = hashes->outer = vlk__blend(stable_text_hash(text), vlk__is_null(doc, ref));
        return true;
    }
    const vlk__map_entry *full = vlk__map_find(&cache->full, ref, VLK_LITERAL(""));
    const vlk__map_entry *outer = full ? vlk__map_find(&cache->outer, ref, VLK_LITERAL("")) : NULL;
    if (outer)
        *hashes = (vlk__fingerprints){full->value.number, outer->value.number};
    return outer != NULL;
}

static bool hash_contents(vlk__fingerprint_cache *cache, const vlk_allocator *allocator,
                          const vlk_doc *doc, uint64_t ref, vlk__fingerprints *hashes)
{
    vlk_buffer *levels = &cache->levels;
    bool failed = false;
    bool is_known = know_hashes(cache, doc, ref, hashes, &failed);
    for (levels->size = 0; !failed && (!is_known || levels->size > 0);) {
        fingerprint_level entered = {.ref = ref, .sum = {2, 2}};
        if (!is_known && !vlk__buffer_append(levels, &entered, sizeof entered))
            return false;
        fingerprint_level *level = (fingerprint_level *)(void *)(levels->data + levels->size) - 1;
        if (is_known)
            add_child_hashes(level, doc, ref, *hashes);
        if (level->next < vlk__count(doc, level->ref)) {
            ref = vlk__resolve(doc, vlk__child(doc, level->ref, level->next++));
            is_known = know_hashes(cache, doc, ref, hashes, &failed);
        } else {
            failed = !finish_hashes(cache, allocator, level, hashes);
            ref = level->ref;
            is_known = true;
            levels->size -= sizeof entered;
        }
    }
    return !failed;
}

bool vlk__fingerprint(vlk__fingerprint_cache *cache, const vlk_allocator *allocator, vlk_value item,
                      vlk__fingerprints *out)
{
    const unsigned unused_bits = 64 - 4 * VLK_FINGERPRINT_DIGITS;
    uint64_t ref = vlk__current_ref(item);
    vlk__fingerprints hashes = {0};
    cache->levels.allocator = *allocator;
    bool done = hash_contents(cache, allocator, item.doc, ref, &hashes);
    uint64_t key = stable_key_hash(item.doc, ref);
    *out = (vlk__fingerprints){vlk__blend(key, hashes.full) >> unused_bits,
                               vlk__blend(key, hashes.outer) >> unused_bits};
    return done;
}

void vlk__free_fingerprint_cache(vlk__fingerprint_cache *cache, const vlk_allocator *allocator)
{
    vlk__map_free(&cache->full, allocator);
    vlk__map_free(&cache->outer, allocator);
    vlk_buffer_free(&cache->levels);
}
