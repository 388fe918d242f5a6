/* A digest of every Value in a tree, so that comparing two Values of any size is one step. Digests
 * have 64 bits, and a seed that the author of a file cannot know. */
#ifndef VLK_MATCH_DIGEST_H
#define VLK_MATCH_DIGEST_H

#include "match/pairing.h"
#include "tree/node.h"

typedef enum vlk__equality {
    VLK_EQUAL_TEXT,  /* as for vlk_equal */
    VLK_EQUAL_EXACT, /* the same, and digests also have details and comments */
    /* Numbers count by value, and Pairs in any order. Details are comments and ignored Pairs. */
    VLK_EQUAL_DATA
} vlk__equality;

/* What the steps of one diff, merge or update share. */
typedef struct vlk__comparison {
    vlk__scratch scratch;
    uint64_t seed;
    vlk__equality equality;
    /* The keys that identify elements, ahead of the usual ones. Either may be NULL, and the list
     * ends in NULL. They may change between one match and the next. */
    const char *id_key;
    const char *const *id_keys;
    bool without_usual_ids;
} vlk__comparison;

/* End it with vlk__scratch_rewind(&c.scratch, NULL). */
vlk__comparison vlk__start_comparison(const vlk_allocator *allocator, vlk__equality equality);

typedef struct vlk__digest {
    uint64_t ref;
    uint64_t key;      /* 0 for a Value without one */
    uint64_t meaning;  /* of what the equality looks at */
    uint64_t detail;   /* of that, the quoting, `{}` against `[]`, and the comments within */
    uint64_t comments; /* of those around it, but for a heading; 0 if there are none */
    uint32_t parent;   /* a place in the tree's digests, like `first` */
    uint32_t first;    /* its first child; the others follow */
    uint32_t count;
    uint8_t kind;
    bool is_number : 1; /* in quotes or not */
    bool is_null : 1;
    bool is_ignored : 1; /* a Pair that plays no part in the meaning of its container */
    bool has_extras : 1; /* a comment or an ignored Pair is somewhere within */
} vlk__digest;

/* The digests are listed level by level, so siblings are side by side and follow their parent. */
typedef struct vlk__digest_tree {
    const vlk_doc *doc;
    vlk_buffer digests;
} vlk__digest_tree;

/* A Value with its digest and those below it. A zeroed one stands for a Value that is absent. */
typedef struct vlk__subtree {
    const vlk__digest_tree *tree;
    const vlk__digest *digest;
} vlk__subtree;

/* Returns the subtree of `top`. When memory runs out it is absent, and the scratch says so. Free
 * `tree->digests` either way. */
vlk__subtree vlk__digest_value(vlk__digest_tree *tree, vlk__comparison *c, vlk_value top);
/* The same, ignoring each Pair whose path of keys `known` does not have in any element. */
vlk__subtree vlk__digest_known_part(vlk__digest_tree *tree, vlk__comparison *c, vlk_value top,
                                    const vlk__digest_tree *known);

/* Its meaning, but the same for every spelling of an integer without quotes, such as 0x10 and 16.
 * In quotes, "007" may be a text. */
uint64_t vlk__meaning_as_id(const vlk__comparison *c, vlk__subtree value);

/* These ignore line endings and whatever stands between comments. No comment at all gives 0. */
uint64_t vlk__digest_comments(uint64_t seed, vlk_text stretch);
/* Of the comments after its opening bracket and before its closing one. */
uint64_t vlk__digest_inside(uint64_t seed, vlk__subtree container);
uint64_t vlk__digest_heading(uint64_t seed, vlk__subtree value);

/* One step of SplitMix64. For a fixed value of either argument, it is one-to-one in the other. */
static inline uint64_t vlk__blend(uint64_t state, uint64_t word)
{
    state = state * 0x9E3779B97F4A7C15U + word;
    state = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9U;
    state = (state ^ (state >> 27)) * 0x94D049BB133111EBU;
    return state ^ (state >> 31);
}

static inline uint32_t vlk__digest_count(const vlk__digest_tree *tree)
{
    return (uint32_t)(tree->digests.size / sizeof(vlk__digest));
}

static inline vlk__subtree vlk__subtree_at(const vlk__digest_tree *tree, uint32_t place)
{
    return (vlk__subtree){tree, (const vlk__digest *)(const void *)tree->digests.data + place};
}

static inline vlk__subtree vlk__subtree_or_absent(const vlk__digest_tree *tree, uint32_t place)
{
    return place == VLK_ABSENT ? (vlk__subtree){NULL, NULL} : vlk__subtree_at(tree, place);
}

static inline uint32_t vlk__subtree_place(vlk__subtree subtree)
{
    if (!subtree.digest)
        return VLK_ABSENT;
    return (uint32_t)(subtree.digest - vlk__subtree_at(subtree.tree, 0).digest);
}

static inline uint32_t vlk__subtree_count(vlk__subtree subtree)
{
    return subtree.digest ? subtree.digest->count : 0;
}

/* The digests of the children, which must be there. */
static inline const vlk__digest *vlk__subtree_children(vlk__subtree subtree)
{
    return (const vlk__digest *)(const void *)subtree.tree->digests.data + subtree.digest->first;
}

/* For a child that is there. */
static inline vlk__subtree vlk__subtree_nth(vlk__subtree subtree, uint32_t index)
{
    return (vlk__subtree){subtree.tree, vlk__subtree_children(subtree) + index};
}

/* `index` may be VLK_ABSENT. */
static inline vlk__subtree vlk__subtree_child(vlk__subtree subtree, uint32_t index)
{
    if (index >= vlk__subtree_count(subtree))
        return (vlk__subtree){NULL, NULL};
    return vlk__subtree_nth(subtree, index);
}

static inline vlk__subtree vlk__subtree_parent(vlk__subtree subtree)
{
    return vlk__subtree_or_absent(subtree.tree,
                                  subtree.digest ? subtree.digest->parent : VLK_ABSENT);
}

static inline vlk_value vlk__subtree_value(vlk__subtree subtree)
{
    return subtree.digest ? vlk__handle(subtree.tree->doc, subtree.digest->ref)
                          : (vlk_value){NULL, 0};
}

static inline vlk__kind vlk__subtree_kind(vlk__subtree subtree)
{
    return subtree.digest ? (vlk__kind)subtree.digest->kind : VLK_KIND_FORMLESS;
}

/* Whether two items differ in anything but layout and key. */
static inline bool vlk__digests_differ(const vlk__digest *a, const vlk__digest *b)
{
    return a->detail != b->detail || a->comments != b->comments;
}

/* Whether the children of one can be matched with those of the other. */
static inline bool vlk__are_like_containers(vlk__subtree a, vlk__subtree b)
{
    vlk__kind kind = vlk__subtree_kind(a);
    vlk__kind other = vlk__subtree_kind(b);
    return !vlk__is_scalar(kind) && !vlk__is_scalar(other) &&
           (kind == other || kind == VLK_KIND_FORMLESS || other == VLK_KIND_FORMLESS);
}

bool vlk__holds_only_numbers(vlk__subtree container);
bool vlk__holds_kind(vlk__subtree container, vlk__kind kind);
/* Whether two of its children mean the same. */
bool vlk__holds_repeats(vlk__comparison *c, vlk__subtree container);

#endif
