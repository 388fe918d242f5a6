/* Which child of a container became which child of its later version. */
#ifndef VLK_MERGE_MATCH_H
#define VLK_MERGE_MATCH_H

#include "merge/pairing.h"

typedef struct vlk__match {
    vlk__pairing pairs;
    bool *moved;    /* by the earlier index, like `doubtful` */
    bool *doubtful; /* something took its place, which may or may not be the same Value */
    bool is_lost;   /* too much changed among repeated elements to follow them */
} vlk__match;

/* The views are like containers, and `before` may be absent. The result lives in the scratch.
 * Returns false when memory runs out. */
bool vlk__match_children(vlk__comparison *c, vlk__view before, vlk__view after, vlk__match *match);

/* These give a child's signature for a pairing. */
typedef uint64_t vlk__signer(const vlk__comparison *c, vlk__view child);
vlk__signer vlk__sign_key;
vlk__signer vlk__sign_id; /* 0 for an element without an id */
vlk__signer vlk__sign_key_and_meaning;

/* Fills in the signatures of the children of two containers. */
void vlk__sign_children(const vlk__comparison *c, vlk__pairing *pairing, const vlk__view sides[2],
                        vlk__signer *sign);

#endif
