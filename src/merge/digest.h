/* A digest of every Value in a tree, so that comparing two Values of any size is one step. Digests
 * have 64 bits, and a seed that the author of a file cannot know. */
#ifndef VLK_MERGE_DIGEST_H
#define VLK_MERGE_DIGEST_H

#include "merge/scratch.h"
#include "tree/node.h"

/* What the steps of one diff or merge share. */
typedef struct vlk__comparison {
    vlk__scratch scratch;
    uint64_t seed;
    const char *id_key; /* or NULL */
} vlk__comparison;

typedef struct vlk__digest {
    uint64_t ref;
    uint64_t meaning; /* of what vlk_equal looks at */
    uint64_t detail;  /* of that, the quoting, `{}` against `[]`, and the comments within */
    uint64_t notes;   /* of the comments around it */
    uint32_t first;   /* the place of its first child; the others follow */
    uint32_t count;
} vlk__digest;

typedef struct vlk__digest_tree {
    const vlk_doc *doc;
    vlk_buffer digests;
} vlk__digest_tree;

/* A Value and its digest. A zeroed one stands for a Value that is absent. */
typedef struct vlk__view {
    const vlk__digest_tree *tree;
    const vlk__digest *digest;
} vlk__view;

/* Returns the view of `top`, or an absent one when memory runs out; free `tree->digests` either
 * way. Without `exact`, each detail is just the meaning. */
vlk__view vlk__digest_value(vlk__digest_tree *tree, const vlk__comparison *c, vlk_value top,
                            bool exact);

/* These ignore line endings and whatever stands between comments. No comment at all gives 0. */
uint64_t vlk__digest_comments(uint64_t seed, vlk_text stretch);
uint64_t vlk__digest_inside(uint64_t seed, vlk__view container);

/* One step of SplitMix64. For a fixed value of either argument, it is one-to-one in the other. */
static inline uint64_t vlk__blend(uint64_t state, uint64_t word)
{
    state = state * 0x9E3779B97F4A7C15U + word;
    state = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9U;
    state = (state ^ (state >> 27)) * 0x94D049BB133111EBU;
    return state ^ (state >> 31);
}

#define VLK_ABSENT UINT32_MAX

static inline uint32_t vlk__view_count(vlk__view view)
{
    return view.digest ? view.digest->count : 0;
}

/* `index` may be VLK_ABSENT. */
static inline vlk__view vlk__view_child(vlk__view view, uint32_t index)
{
    if (index >= vlk__view_count(view))
        return (vlk__view){NULL, NULL};
    const vlk__digest *all = (const void *)view.tree->digests.data;
    return (vlk__view){view.tree, all + view.digest->first + index};
}

/* The digests of the children, which must be there. */
static inline const vlk__digest *vlk__view_children(vlk__view view)
{
    return (const vlk__digest *)(const void *)view.tree->digests.data + view.digest->first;
}

static inline vlk_value vlk__view_value(vlk__view view)
{
    return view.digest ? vlk__handle(view.tree->doc, view.digest->ref) : (vlk_value){NULL, 0};
}

static inline vlk__kind vlk__view_kind(vlk__view view)
{
    return view.digest ? vlk__kind_of(view.tree->doc, view.digest->ref) : VLK_KIND_FORMLESS;
}

/* Whether two items differ in anything but layout. */
static inline bool vlk__digests_differ(const vlk__digest *a, const vlk__digest *b)
{
    return a->detail != b->detail || a->notes != b->notes;
}

/* Whether the children of one can be matched with those of the other. */
static inline bool vlk__are_like_containers(vlk__view a, vlk__view b)
{
    vlk__kind kind = vlk__view_kind(a);
    vlk__kind other = vlk__view_kind(b);
    return !vlk__is_scalar(kind) && !vlk__is_scalar(other) &&
           (kind == other || kind == VLK_KIND_FORMLESS || other == VLK_KIND_FORMLESS);
}

/* Whether every child is a number, in quotes or not. */
bool vlk__holds_only_numbers(vlk__view container);
bool vlk__holds_pair_arrays(vlk__view container);

#endif
