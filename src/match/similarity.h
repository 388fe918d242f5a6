/* How alike two containers are, and finding the few of many that are like a given one.
 *
 * A container is described by its features: each Value within a few levels of it, together with
 * the keys or the index that lead there. */
#ifndef VLK_MATCH_SIMILARITY_H
#define VLK_MATCH_SIMILARITY_H

#include "match/digest.h"

enum {
    /* This bounds the work for each container, so that the whole is linear. */
    VLK_MOST_CANDIDATES = 128
};

/* The features of two lists of containers, in the scratch. Its fields are private. */
typedef struct vlk__feature_index {
    uint32_t count[2];
    size_t *start[2];   /* of each container's features; the last of them stands for all the rest */
    uint64_t *features; /* numbered, with 0 for those that side 0 lacks */
    bool *is_text;
    size_t *holders_start; /* by feature */
    uint32_t *holders;     /* the containers of side 0 that have it */
    uint32_t *feature_stamp, *holder_stamp;
    uint32_t stamped, searches;
} vlk__feature_index;

/* An absent subtree, like a TrueValue, has no features. */
bool vlk__index_features(vlk__feature_index *index, vlk__comparison *c,
                         vlk__subtree *const lists[2], const uint32_t count[2]);

typedef struct vlk__similarity {
    uint32_t shared;
    uint32_t distance; /* the features that the larger has besides */
    bool lost_text;    /* a text, which often says what a thing is, is among those that changed */
} vlk__similarity;

vlk__similarity vlk__similarity_of(vlk__feature_index *index, uint32_t before, uint32_t after);

/* Whether enough is shared to take one for an edit of the other. */
static inline bool vlk__is_similar(vlk__similarity similarity)
{
    return similarity.shared > similarity.distance ||
           (similarity.shared > 0 && similarity.shared == similarity.distance &&
            (!similarity.lost_text || similarity.distance == 1));
}

typedef struct vlk__candidates {
    uint32_t members[VLK_MOST_CANDIDATES];
    uint32_t count;
    uint32_t unseen_shared; /* the most features that a container which is not listed can share */
} vlk__candidates;

/* The containers of side 0 that share the rarest features with this one of side 1. */
void vlk__find_candidates(vlk__feature_index *index, uint32_t after, vlk__candidates *found);

#endif
