/* Pairing the elements of two versions of a container. Lists without ids go through the matcher, as
 * they do in a save. */
#include "live/pair_elements.h"

#include "bind/list_match.h"
#include "bind/save.h"
#include "live/members.h"

typedef struct element_pairing {
    vlk__bind_context *context;
    vlk__type_info *type;
    vlk__vector old, now;
    size_t *partners;
} element_pairing;

const char *vlk__element_name(const vlk__type_info *type, vlk__vector elements, size_t index,
                              char digits[VLK_ID_ROOM])
{
    const char *element = elements.items + index * type->stride;
    if (vlk__has_keys(type->table))
        return vlk__entry_key(type->table, element);
    return vlk__id_of_item(type->item->table, vlk__entry_value(type->table, element), digits);
}

static bool have_one_name(const element_pairing *p, size_t old, size_t now, bool *is_named)
{
    char digits[2][VLK_ID_ROOM];
    const char *was = vlk__element_name(p->type, p->old, old, digits[0]);
    const char *is = vlk__element_name(p->type, p->now, now, digits[1]);
    *is_named = was != NULL;
    return was && is ? strcmp(was, is) == 0 : was == is;
}

/* Most containers have not changed, and this takes no memory. */
static bool are_in_place(const element_pairing *p)
{
    bool in_place = p->old.count == p->now.count;
    for (size_t i = 0; in_place && i < p->now.count; i++) {
        bool is_named = false;
        in_place =
            have_one_name(p, i, i, &is_named) &&
            (is_named || vlk_bind_equal(p->type->item->table, vlk__nth_item(p->type, p->old, i),
                                        vlk__nth_item(p->type, p->now, i)));
    }
    return in_place;
}

/* Returns false if an element has no name, or shares it, as instances of one prefab may. */
static bool pair_by_name(const element_pairing *p)
{
    vlk__bind_context *context = p->context;
    vlk__map places = {0};
    char(*digits)[VLK_ID_ROOM] =
        vlk__bind_allocate_array(context, p->old.count + 1, sizeof *digits, VLK_NO_VALUE);
    bool are_unique = digits != NULL;
    for (size_t i = 0; are_unique && i < p->old.count; i++) {
        const char *name = vlk__element_name(p->type, p->old, i, digits[i]);
        vlk__map_entry *entry =
            name ? vlk__map_insert(&places, context->allocator, 0, vlk__text(name)) : NULL;
        if (name && !entry)
            vlk__bind_out_of_memory(context, VLK_NO_VALUE);
        are_unique = entry && entry->value.number == 0;
        if (are_unique)
            entry->value.number = i + 1;
    }
    for (size_t i = 0; are_unique && i < p->now.count; i++) {
        const char *name = vlk__element_name(p->type, p->now, i, digits[p->old.count]);
        vlk__map_entry *entry = name ? vlk__map_find(&places, 0, vlk__text(name)) : NULL;
        are_unique = !entry || entry->value.number > 0;
        p->partners[i] = entry ? (size_t)entry->value.number - 1 : VLK_NO_PARTNER;
        if (entry)
            entry->value.number = 0;
    }
    vlk__map_free(&places, context->allocator);
    vlk__release(context->allocator, digits, (p->old.count + 1) * sizeof *digits);
    return are_unique;
}

/* Returns whether every element is an unchanged one. The prefabs that this reads lack their assets,
 * so it has a context of its own. */
static bool pair_by_contents(const element_pairing *p, const void *old)
{
    vlk_log silence = {0};
    vlk__bind_context trial = vlk__make_bind_context(p->context->binder, &silence);
    trial.is_trial = true;
    trial.strict = false;
    trial.prefab_cache = p->context->prefab_cache;
    vlk_doc *scratch = vlk_doc_new(&(vlk_options){.allocator = *trial.allocator});
    vlk__item_origin *origins =
        vlk__bind_allocate_array(&trial, p->now.count, sizeof *origins, VLK_NO_VALUE);
    if (scratch && origins)
        vlk__save_object(&trial, p->type, old, vlk_root(scratch),
                         (vlk__save_state){p->type->defaults, NULL, false, false});
    bool is_matched = scratch && origins && vlk__check_edits(&trial, scratch) && !trial.halted &&
                      vlk__match_items(&trial, p->type, p->now, vlk_root(scratch), origins);
    bool are_unchanged = is_matched;
    for (size_t i = 0; i < p->now.count; i++) {
        bool is_paired = is_matched && origins[i].element.ref;
        p->partners[i] = is_paired ? vlk_index(origins[i].element) : VLK_NO_PARTNER;
        if (is_paired && !have_one_name(p, p->partners[i], i, &(bool){false}))
            p->partners[i] = VLK_NO_PARTNER;
        are_unchanged &= is_paired && origins[i].is_unchanged;
    }
    if (!scratch || trial.halted == VLK_ERROR_MEMORY)
        vlk__bind_out_of_memory(p->context, VLK_NO_VALUE);
    else if (trial.halted == VLK_ERROR_TOO_DEEP)
        vlk__bind_too_deep(p->context, VLK_NO_VALUE);
    vlk__release(trial.allocator, origins, p->now.count * sizeof *origins);
    vlk_doc_free(scratch);
    vlk__bind_finish(&trial);
    return are_unchanged;
}

static bool may_be_one_object(const element_pairing *p, size_t old, size_t now)
{
    vlk_view was = vlk_inspect(p->type->item->table, vlk__nth_item(p->type, p->old, old));
    vlk_view is = vlk_inspect(p->type->item->table, vlk__nth_item(p->type, p->now, now));
    vlk_prefab sources[] = {vlk__prefab_of(was.table, was.address),
                            vlk__prefab_of(is.table, is.address)};
    return have_one_name(p, old, now, &(bool){false}) &&
           vlk_bind_equal(VLK_TABLE(vlk_prefab), &sources[0], &sources[1]);
}

/* An element that is like no other is the one that stood after its neighbour, if that is free. */
static void pair_leftovers(const element_pairing *p)
{
    bool *is_taken =
        vlk__bind_allocate_array(p->context, p->old.count, sizeof *is_taken, VLK_NO_VALUE);
    if (!is_taken)
        return;
    memset(is_taken, 0, p->old.count * sizeof *is_taken);
    for (size_t i = 0; i < p->now.count; i++)
        if (p->partners[i] != VLK_NO_PARTNER)
            is_taken[p->partners[i]] = true;
    for (size_t i = 0, next = 0; i < p->now.count; i++) {
        if (p->partners[i] == VLK_NO_PARTNER && next < p->old.count && !is_taken[next] &&
            may_be_one_object(p, next, i)) {
            p->partners[i] = next;
            is_taken[next] = true;
        }
        if (p->partners[i] != VLK_NO_PARTNER)
            next = p->partners[i] + 1;
    }
    vlk__release(p->context->allocator, is_taken, p->old.count * sizeof *is_taken);
}

static bool may_be_in_place(const element_pairing *p)
{
    bool may_be = p->old.count == p->now.count;
    for (size_t i = 0; may_be && i < p->now.count; i++)
        may_be = may_be_one_object(p, i, i);
    return may_be;
}

void vlk__pair_elements(vlk__bind_context *context, vlk__type_info *type,
                        const vlk__container_version *old, const vlk__container_version *now,
                        size_t *partners)
{
    element_pairing p = {context, type, old->elements, now->elements, partners};
    bool in_place = are_in_place(&p);
    if (!in_place && p.old.count > 0 && p.now.count > 0) {
        if (pair_by_name(&p) || context->errors > 0)
            return;
        if (vlk__has_keys(type->table)) {
            vlk__bind_report(context, VLK_NO_VALUE, VLK_BIND_BAD_OBJECT, NULL,
                             "a %s has a NULL entry, or two with one key", type->table->name);
            return;
        }
        /* Where the game has changed values, one element may have come to look like another. */
        in_place = !pair_by_contents(&p, old->object) && (old->is_live || now->is_live) &&
                   may_be_in_place(&p);
        if (!in_place) {
            pair_leftovers(&p);
            return;
        }
    }
    for (size_t i = 0; i < p.now.count; i++)
        partners[i] = in_place ? i : VLK_NO_PARTNER;
}
