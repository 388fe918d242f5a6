/* Which Value of a whole tree became which Value of its later version, across containers too. */
#ifndef VLK_MATCH_TREE_MATCH_H
#define VLK_MATCH_TREE_MATCH_H

#include "match/digest.h"

typedef struct vlk__value_fate {
    bool is_relocated : 1; /* its partner is in another container */
    bool is_doubtful : 1;  /* the match is not certain */
    bool has_rival : 1; /* it seems edited where it was, but its old contents are new elsewhere */
} vlk__value_fate;

typedef struct vlk__tree_match {
    vlk__pairing pairs;     /* by place among the trees' digests */
    vlk__value_fate *fates; /* by the earlier place */
} vlk__tree_match;

/* The result lives in the scratch. Returns false when memory runs out. */
bool vlk__match_trees(vlk__comparison *c, const vlk__digest_tree *before,
                      const vlk__digest_tree *after, vlk__tree_match *match);

#endif
