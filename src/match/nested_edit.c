/* Similarity counts a whole list as changed when one element has, which would make a stranger of
 * every layer in which an entity moved. This looks into the list instead. */
#include "match/nested_edit.h"

#include "match/element_id.h"

enum {
    /* A position or a colour changes as one, so what it kept is chance. */
    LONGEST_VECTOR = 4
};

static bool is_same_child(const vlk__comparison *c, vlk__subtree before, vlk__subtree after)
{
    if (before.digest->key != after.digest->key)
        return false;
    if (before.digest->meaning == after.digest->meaning)
        return true;
    vlk__element_id id = vlk__id_of(c, before);
    return id.rank > 0 && id.signature == vlk__id_of(c, after).signature;
}

/* A child counts as kept if it is as far from the start as it was, or as far from the end. */
static uint32_t count_kept_children(const vlk__comparison *c, vlk__subtree before,
                                    vlk__subtree after)
{
    uint32_t was = vlk__subtree_count(before);
    uint32_t is = vlk__subtree_count(after);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < was; i++) {
        vlk__subtree child = vlk__subtree_nth(before, i);
        kept += (i < is && is_same_child(c, child, vlk__subtree_nth(after, i))) ||
                (was != is && i + is >= was &&
                 is_same_child(c, child, vlk__subtree_nth(after, i + is - was)));
    }
    return kept;
}

static bool keeps_half_of_its_children(const vlk__comparison *c, vlk__subtree before,
                                       vlk__subtree after)
{
    for (;;) {
        if (before.digest->key != after.digest->key || !vlk__are_like_containers(before, after))
            return false;
        uint32_t was = vlk__subtree_count(before);
        uint32_t is = vlk__subtree_count(after);
        if (vlk__subtree_kind(before) == VLK_KIND_VALUES && was == is && was <= LONGEST_VECTOR &&
            !vlk__holds_kind(before, VLK_KIND_PAIRS) && !vlk__holds_kind(before, VLK_KIND_VALUES))
            return false;
        uint32_t kept = count_kept_children(c, before, after);
        if (was != 1 || is != 1 || kept == 1)
            return kept >= was - kept;
        /* An only child says nothing until it is opened in its turn. */
        before = vlk__subtree_nth(before, 0);
        after = vlk__subtree_nth(after, 0);
    }
}

bool vlk__is_nested_edit(const vlk__comparison *c, vlk__subtree before, vlk__subtree after)
{
    uint32_t count = vlk__subtree_count(before);
    if (vlk__subtree_kind(before) != VLK_KIND_PAIRS || count != vlk__subtree_count(after))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        vlk__subtree was = vlk__subtree_nth(before, i);
        vlk__subtree is = vlk__subtree_nth(after, i);
        bool is_unchanged =
            was.digest->key == is.digest->key && was.digest->meaning == is.digest->meaning;
        if (!is_unchanged && !keeps_half_of_its_children(c, was, is))
            return false;
    }
    return true;
}
