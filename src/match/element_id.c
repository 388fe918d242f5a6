/* Which keys identify an element: those that the caller lists, and then the usual ones. */
#include "match/element_id.h"

enum {
    /* The usual keys rank after any that can be listed. */
    FIRST_USUAL_ID_RANK = 1 << 30,
    USUAL_ID_COUNT = 6,
    NAME_ID_RANK = FIRST_USUAL_ID_RANK + USUAL_ID_COUNT - 1
};

uint32_t vlk__id_rank(const vlk__comparison *c, vlk_text key)
{
    static const char *const usual[USUAL_ID_COUNT] = {"id", "uuid", "guid", "iid", "uid", "name"};
    if (c->id_key && vlk__text_is(key, c->id_key))
        return 1;
    for (uint32_t i = 0; c->id_keys && c->id_keys[i]; i++)
        if (vlk__text_is(key, c->id_keys[i]))
            return 2 + i;
    for (uint32_t i = 0; key.size <= 4 && !c->without_usual_ids && i < USUAL_ID_COUNT; i++)
        if (vlk__is_word_in_any_case(key, usual[i]))
            return FIRST_USUAL_ID_RANK + i;
    return 0;
}

vlk__element_id vlk__id_at(const vlk__comparison *c, vlk__subtree element, uint32_t index)
{
    vlk__subtree pair = vlk__subtree_nth(element, index);
    uint32_t rank = pair.digest->key && !pair.digest->is_null && !pair.digest->is_ignored
                        ? vlk__id_rank(c, vlk_name(vlk__subtree_value(pair)))
                        : 0;
    if (rank == 0)
        return (vlk__element_id){0};
    return (vlk__element_id){vlk__blend(vlk__meaning_as_id(c, pair), rank), rank, index,
                             rank == NAME_ID_RANK};
}

vlk__element_id vlk__id_of(const vlk__comparison *c, vlk__subtree element)
{
    vlk__element_id surest = {0};
    bool is_object = vlk__subtree_kind(element) == VLK_KIND_PAIRS;
    for (uint32_t i = 0; is_object && i < vlk__subtree_count(element); i++) {
        vlk__element_id id = vlk__id_at(c, element, i);
        if (id.rank > 0 && (surest.rank == 0 || id.rank < surest.rank))
            surest = id;
    }
    return surest;
}

bool vlk__id_may_be_renamed(vlk__subtree element, vlk__element_id id)
{
    bool is_generated = id.rank > FIRST_USUAL_ID_RANK && id.rank < NAME_ID_RANK;
    return id.is_name || (!is_generated && !vlk__subtree_children(element)[id.index].is_number);
}

void vlk__find_repeated_ids(vlk__comparison *c, const vlk__digest_tree *tree, vlk__map *repeated)
{
    const vlk_allocator *allocator = &c->scratch.allocator;
    vlk__map seen = {0};
    for (uint32_t place = 1; place < vlk__digest_count(tree); place++) {
        vlk__subtree element = vlk__subtree_at(tree, place);
        bool may_have_id = !element.digest->key && element.digest->kind == VLK_KIND_PAIRS;
        for (uint32_t i = 0; may_have_id && !c->scratch.failed && i < element.digest->count; i++) {
            vlk__element_id id = vlk__id_at(c, element, i);
            if (id.rank == 0 || id.is_name)
                continue;
            vlk__map_entry *entry =
                vlk__map_insert(&seen, allocator, id.signature, VLK_LITERAL(""));
            if (entry && entry->value.number++ > 0)
                entry = vlk__map_insert(repeated, allocator, id.rank, VLK_LITERAL(""));
            c->scratch.failed = !entry;
        }
    }
    vlk__map_free(&seen, allocator);
}
