/* Which child of a container became which child of its later version. Diff, merge, update and the
 * struct save all ask here.
 *
 * The matcher always gives its best reading, as that makes the fewest edits, and says how far it
 * can be relied on. A merge blends changes only where it is certain. A save keeps a comment or an
 * unknown field only where vlk__keeps_extras says so.
 *
 *     vlk__comparison c = vlk__start_comparison(allocator, VLK_EQUAL_DATA);
 *     vlk__subtree before = vlk__digest_value(&trees[0], &c, old_list);
 *     vlk__subtree after = vlk__digest_value(&trees[1], &c, new_list);
 *     vlk__match match;
 *     if (vlk__match_children(&c, before, after, &match))
 *         ... match.pairs.partner[1][new_index] is an old index, or VLK_ABSENT ...
 *     vlk__scratch_rewind(&c.scratch, NULL);
 *     ... vlk_buffer_free the digests of both trees ... */
#ifndef VLK_MATCH_MATCH_H
#define VLK_MATCH_MATCH_H

#include "match/digest.h"

typedef enum vlk__certainty {
    VLK_MATCH_CERTAIN,
    VLK_MATCH_LIKELY,   /* the best reading, but another is plausible */
    VLK_MATCH_AMBIGUOUS /* another reading is as good */
} vlk__certainty;

/* What became of one earlier child, beside its partner. */
typedef struct vlk__fate {
    vlk__certainty certainty; /* that it became its partner or, without one, that it is gone */
    uint32_t alternative;     /* a later child that it may have become if it is not gone */
} vlk__fate;

typedef struct vlk__match {
    vlk__pairing pairs;
    bool *moved; /* by the earlier index, like `fates` */
    vlk__fate *fates;
    bool is_by_index;    /* a vector, a matrix or a tile map, whose elements are their places */
    bool has_like_twins; /* ambiguous elements differ in nothing, not even in their extras */
} vlk__match;

/* The subtrees are like containers, and either may be absent. The result lives in the scratch.
 * Time is close to linear at any length. Returns false when memory runs out. */
bool vlk__match_children(vlk__comparison *c, vlk__subtree before, vlk__subtree after,
                         vlk__match *match);

/* Adds to the match of two objects the Pairs whose key changed. */
bool vlk__match_renames(vlk__comparison *c, vlk__subtree before, vlk__subtree after,
                        vlk__match *match);

/* Whether the comments and unknown fields of an earlier child belong on its partner. */
static inline bool vlk__keeps_extras(const vlk__match *match, uint32_t before)
{
    return !vlk__is_unpaired(&match->pairs, 0, before) &&
           (match->fates[before].certainty != VLK_MATCH_AMBIGUOUS || match->has_like_twins);
}

/* These give a child's signature for a pairing. */
typedef uint64_t vlk__signer(const vlk__comparison *c, vlk__subtree child);
vlk__signer vlk__sign_key;
vlk__signer vlk__sign_id; /* 0 for an element without an id */
vlk__signer vlk__sign_key_and_meaning;

/* Fills in the signatures of the unpaired children of two containers. */
void vlk__sign_children(const vlk__comparison *c, vlk__pairing *pairing,
                        const vlk__subtree sides[2], vlk__signer *sign);

#endif
