/* Indexes the children of a container by an id or by their fingerprints. Children with the same
 * signature are chained, and the selector itself then decides among them. */
#include "patch/finder.h"

#include "hash/hash.h"
#include "match/digest.h"
#include "number/number.h"
#include "os/os.h"
#include "patch/walk.h"

typedef struct finder_link {
    uint64_t child;
    size_t previous; /* counted from 1 */
} finder_link;

vlk__finder vlk__start_finder(const vlk_allocator *allocator)
{
    return (vlk__finder){.allocator = *allocator,
                         .seed = vlk__os_seed(),
                         .links.allocator = *allocator,
                         .word.allocator = *allocator};
}

void vlk__end_finder(vlk__finder *finder)
{
    vlk__map_free(&finder->indexed, &finder->allocator);
    vlk__map_free(&finder->chains, &finder->allocator);
    vlk__free_fingerprint_cache(&finder->cache, &finder->allocator);
    vlk_buffer_free(&finder->links);
    vlk_buffer_free(&finder->word);
}

vlk__fingerprints vlk__fingerprints_of(vlk__finder *finder, vlk_value item)
{
    vlk__fingerprints prints = {0};
    finder->failed =
        finder->failed || !vlk__fingerprint(&finder->cache, &finder->allocator, item, &prints);
    return prints;
}

/* A filter takes 16 and 0x10 for the same, so numbers are signed by their value. */
static uint64_t sign_id_text(uint64_t seed, vlk_text text)
{
    uint64_t bits = 0;
    int64_t negative = 0;
    double real = 0;
    if (vlk__read_uint64(text, &bits) == VLK_OK)
        return bits;
    if (vlk__read_int64(text, &negative) == VLK_OK)
        return (uint64_t)negative;
    if (vlk__read_double(text, &real) != VLK_OK)
        return vlk__hash(seed, text);
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

static vlk_text word_of_selector(vlk__finder *finder, const vlk__selector *selector)
{
    vlk_text word;
    finder->failed |= !vlk__selector_word(selector, &finder->word, &word);
    return word;
}

/* What a container is indexed by for this selector. */
static uint64_t sign_indexed_field(const vlk__finder *finder, const vlk__patch_selector *selector)
{
    return selector->has_fingerprint ? 0 : vlk__hash(finder->seed, selector->plain.field);
}

static uint64_t sign_wanted(vlk__finder *finder, const vlk__patch_selector *selector)
{
    if (selector->has_fingerprint)
        return selector->fingerprint;
    return sign_id_text(finder->seed, word_of_selector(finder, &selector->plain));
}

uint64_t vlk__sign_selector(vlk__finder *finder, const vlk__patch_selector *selector)
{
    const vlk__selector *plain = &selector->plain;
    if (vlk__is_key_selector(plain))
        return vlk__hash(finder->seed, word_of_selector(finder, plain));
    if (plain->kind == VLK_SELECTOR_FILTER)
        return vlk__blend(sign_indexed_field(finder, selector), sign_wanted(finder, selector));
    bool is_by_place = !selector->has_fingerprint || selector->count > 0;
    uint64_t place = is_by_place ? vlk__blend(selector->count, plain->step.index + 1) : 0;
    return vlk__blend(vlk__blend(finder->seed, place), selector->fingerprint);
}

static void chain_child(vlk__finder *finder, uint64_t signature, uint64_t child)
{
    vlk__map_entry *last =
        vlk__map_insert(&finder->chains, &finder->allocator, signature, VLK_LITERAL(""));
    finder_link link = {child, last ? (size_t)last->value.number : 0};
    if (last && vlk__buffer_append(&finder->links, &link, sizeof link))
        last->value.number = finder->links.size / sizeof link;
    else
        finder->failed = true;
}

static void index_by_selector(vlk__finder *finder, uint64_t scope, vlk_value child,
                              const vlk__patch_selector *selector)
{
    if (selector->has_fingerprint) {
        vlk__fingerprints prints = vlk__fingerprints_of(finder, child);
        chain_child(finder, vlk__blend(scope, prints.full), child.ref);
        if (prints.outer != prints.full)
            chain_child(finder, vlk__blend(scope, prints.outer), child.ref);
        return;
    }
    uint64_t field = vlk__filtered_field(&selector->plain, child.doc, child.ref);
    if (!field || !vlk__is_scalar(vlk__kind_of(child.doc, field)))
        return;
    char room[VLK_NUMBER_ROOM];
    vlk_text text = vlk__text_in(child.doc, field, room);
    finder->failed |= vlk__text_failed(child.doc, field, text);
    chain_child(finder, vlk__blend(scope, sign_id_text(finder->seed, text)), child.ref);
}

static vlk__found find_in_index(vlk__finder *finder, vlk_value container,
                                const vlk__patch_selector *selector)
{
    uint64_t scope = vlk__blend(vlk__blend(finder->seed, vlk__current_ref(container)),
                                sign_indexed_field(finder, selector));
    vlk__map_entry *indexed =
        vlk__map_insert(&finder->indexed, &finder->allocator, scope, VLK_LITERAL(""));
    finder->failed |= !indexed;
    if (indexed && indexed->value.number++ == 0)
        for (size_t i = 0; i < vlk_size(container) && !finder->failed; i++)
            index_by_selector(finder, scope, vlk_at(container, i), selector);

    vlk__found found = {{container.doc, 0}, false};
    const vlk__map_entry *last = vlk__map_find(
        &finder->chains, vlk__blend(scope, sign_wanted(finder, selector)), VLK_LITERAL(""));
    size_t at = last && !finder->failed ? (size_t)last->value.number : 0;
    while (at > 0 && !found.is_ambiguous) {
        const finder_link *link = (const finder_link *)(const void *)finder->links.data + at - 1;
        uint64_t child = vlk__resolve(container.doc, link->child);
        if (selector->has_fingerprint ||
            vlk__filter_accepts(&selector->plain, container.doc, child))
            found = (vlk__found){{container.doc, child}, found.child.ref != 0};
        at = link->previous;
    }
    return found;
}

vlk__found vlk__find_child(vlk__finder *finder, vlk_value container,
                           const vlk__patch_selector *selector)
{
    const vlk__selector *plain = &selector->plain;
    if (vlk__is_key_selector(plain))
        return (vlk__found){vlk_find_text(container, word_of_selector(finder, plain)), false};
    if (plain->kind == VLK_SELECTOR_FILTER || (selector->has_fingerprint && selector->count == 0))
        return find_in_index(finder, container, selector);
    vlk_value child = vlk_at(container, plain->step.index);
    if (child.ref && selector->has_fingerprint &&
        (vlk_size(container) != selector->count ||
         vlk__fingerprints_of(finder, child).full != selector->fingerprint))
        child.ref = 0;
    return (vlk__found){child, false};
}
