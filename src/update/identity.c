/* An element is the one that it was if it has not changed, or if the fields that only it had
 * outweigh those that only another element had. One element of a list may have no evidence either
 * way, since it is then the one that is left. */
#include "update/identity.h"

enum {
    /* Edited numbers meet by chance far more often than texts. */
    WEIGHT_OF_TEXT = 3,
    /* The flags in `seen`. */
    ELEMENT_IS_JUDGED = 1,
    LIST_HAS_OWNERS = 2,
    LIST_HAS_DOUBT = 4
};

/* The number under a key, which starts as 0; or NULL. It lasts until the map next grows. */
static uint64_t *identity_slot(vlk__identity_check *check, vlk__map *map, uint64_t key)
{
    vlk__map_entry *entry = vlk__map_insert(map, &check->c.scratch.allocator, key, VLK_LITERAL(""));
    check->c.scratch.failed |= !entry;
    return entry ? &entry->value.number : NULL;
}

static uint32_t identity_lookup(const vlk__map *map, uint64_t key)
{
    const vlk__map_entry *entry = vlk__map_find(map, key, VLK_LITERAL(""));
    return entry ? (uint32_t)entry->value.number : VLK_ABSENT;
}

/* Returns whether the flag was set already. */
static bool mark_seen(vlk__identity_check *check, vlk__subtree value, uint64_t flag)
{
    uint64_t *flags = identity_slot(check, &check->seen, vlk__subtree_place(value));
    bool was_set = !flags || *flags & flag;
    if (flags)
        *flags |= flag;
    return was_set;
}

static void index_places(vlk__identity_check *check, const vlk__digest_tree *tree, vlk__map *places)
{
    for (uint32_t place = 0; place < vlk__digest_count(tree) && !check->c.scratch.failed; place++) {
        uint64_t ref = vlk__resolve(tree->doc, vlk__subtree_at(tree, place).digest->ref);
        uint64_t *slot = ref ? identity_slot(check, places, ref) : NULL;
        if (slot)
            *slot = place;
    }
}

bool vlk__identity_before(vlk__identity_check *check, vlk_value top)
{
    *check = (vlk__identity_check){.c = vlk__start_comparison(&top.doc->allocator, VLK_EQUAL_DATA),
                                   .top = top};
    return vlk__digest_value(&check->before, &check->c, top).digest != NULL;
}

bool vlk__identity_after(vlk__identity_check *check)
{
    vlk__digest_value(&check->after, &check->c, check->top);
    index_places(check, &check->before, &check->old_places);
    index_places(check, &check->after, &check->new_places);
    return !check->c.scratch.failed;
}

void vlk__identity_free(vlk__identity_check *check)
{
    const vlk_allocator *allocator = &check->c.scratch.allocator;
    vlk__map_free(&check->old_places, allocator);
    vlk__map_free(&check->new_places, allocator);
    vlk__map_free(&check->owners, allocator);
    vlk__map_free(&check->seen, allocator);
    vlk_buffer_free(&check->before.digests);
    vlk_buffer_free(&check->after.digests);
    vlk__scratch_rewind(&check->c.scratch, NULL);
}

static uint64_t field_signature(vlk__subtree list, vlk__subtree element, uint32_t index)
{
    const vlk__digest *field = &vlk__subtree_children(element)[index];
    return vlk__blend(vlk__blend(vlk__subtree_place(list), field->key ? field->key : index),
                      field->meaning);
}

/* A field that several elements have is owned by VLK_ABSENT. */
static void find_field_owners(vlk__identity_check *check, vlk__subtree list)
{
    for (uint32_t i = 0; i < vlk__subtree_count(list); i++) {
        vlk__subtree element = vlk__subtree_child(list, i);
        for (uint32_t k = 0; k < vlk__subtree_count(element); k++) {
            uint64_t *owner =
                identity_slot(check, &check->owners, field_signature(list, element, k));
            if (owner)
                *owner = *owner ? VLK_ABSENT : vlk__subtree_place(element);
        }
    }
}

static bool is_same_element(vlk__identity_check *check, vlk__subtree was)
{
    vlk__subtree list = vlk__subtree_parent(was);
    uint64_t ref = vlk__resolve(was.tree->doc, was.digest->ref);
    vlk__subtree is = vlk__subtree_at(&check->after, identity_lookup(&check->new_places, ref));
    if (!is.digest || is.digest->meaning == was.digest->meaning)
        return is.digest != NULL;
    if (!mark_seen(check, list, LIST_HAS_OWNERS))
        find_field_owners(check, list);
    uint64_t own = 0;
    uint64_t others = 0;
    for (uint32_t k = 0; k < vlk__subtree_count(is); k++) {
        uint32_t owner = identity_lookup(&check->owners, field_signature(list, is, k));
        uint64_t weight = vlk__subtree_children(is)[k].is_number ? 1 : WEIGHT_OF_TEXT;
        if (owner != VLK_ABSENT)
            *(owner == vlk__subtree_place(was) ? &own : &others) += weight;
    }
    return own > others || (others == 0 && !mark_seen(check, list, LIST_HAS_DOUBT));
}

bool vlk__identity_holds(vlk__identity_check *check, vlk_value value)
{
    uint32_t place = identity_lookup(&check->old_places, vlk__resolve(value.doc, value.ref));
    for (vlk__subtree at = vlk__subtree_at(&check->before, place);
         at.digest && !mark_seen(check, at, ELEMENT_IS_JUDGED); at = vlk__subtree_parent(at))
        if (vlk__subtree_kind(vlk__subtree_parent(at)) == VLK_KIND_VALUES &&
            !is_same_element(check, at))
            return false;
    return place != VLK_ABSENT && !check->c.scratch.failed;
}
