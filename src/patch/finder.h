/* Finding the child that a selector names. A container is indexed when it is first searched, so
 * that any number of steps into one list take linear time. The maker of a patch asks here too, and
 * so writes only selectors that lead back to their item. */
#ifndef VLK_PATCH_FINDER_H
#define VLK_PATCH_FINDER_H

#include "patch/fingerprint.h"
#include "patch/patch_path.h"

/* It holds for one document, while the contents of that do not change. */
typedef struct vlk__finder {
    vlk_allocator allocator;
    uint64_t seed;
    vlk__map indexed; /* the containers, each with the field that it was indexed by */
    vlk__map chains;  /* from a signature to the last of its links, counted from 1 */
    vlk_buffer links;
    vlk__fingerprint_cache cache;
    vlk_buffer word;
    bool failed; /* memory ran out; it sticks */
} vlk__finder;

typedef struct vlk__found {
    vlk_value child; /* invalid if there is none */
    bool is_ambiguous;
} vlk__found;

vlk__finder vlk__start_finder(const vlk_allocator *allocator);
void vlk__end_finder(vlk__finder *finder);

/* For any selector but `[*]` and `[+]`. */
vlk__found vlk__find_child(vlk__finder *finder, vlk_value container,
                           const vlk__patch_selector *selector);
vlk__fingerprints vlk__fingerprints_of(vlk__finder *finder, vlk_value item);

/* A number that two spellings of one selector share, given the same seed. */
uint64_t vlk__sign_selector(vlk__finder *finder, const vlk__patch_selector *selector);

#endif
