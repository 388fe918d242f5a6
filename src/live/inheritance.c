/* What a prefab gives a member of an instance. It mirrors how an instance is loaded and saved. */
#include "live/inheritance.h"

bool vlk__views_have_one_type(const vlk_view *a, const vlk_view *b)
{
    return a->address && b->address && strcmp(a->table->name, b->table->name) == 0;
}

void vlk__notice_instance(vlk__inheritance *state, const vlk_view *own)
{
    vlk_prefab source = vlk__prefab_of(own->table, own->address);
    vlk_view theirs = vlk__follow_view(state->inherited);
    vlk_prefab inherited = state->is_covered ? NULL : vlk__prefab_of(theirs.table, theirs.address);
    /* An instance that came with an outer prefab has what that one made of it. */
    if (source && !(inherited && strcmp(source->path, inherited->path) == 0))
        *state =
            (vlk__inheritance){.source = source,
                               .instance_depth = state->depth,
                               .depth = state->depth,
                               .override_depth = state->depth,
                               .inherited = {.table = source->table, .address = source->object}};
}

static bool is_overridden_whole(const vlk_view *own, const vlk_view *theirs)
{
    const vlk_table *table = own->table;
    if (!vlk__views_have_one_type(own, theirs) || table->kind == VLK_TABLE_LIST ||
        table->kind == VLK_TABLE_ARRAY || vlk__operations(table)->positional)
        return true;
    return table->kind == VLK_TABLE_UNION &&
           vlk__bits_at(table, own->address) != vlk__bits_at(table, theirs->address);
}

void vlk__inherit_step(vlk__inheritance *state, const vlk_view *container, vlk__step step)
{
    vlk__notice_instance(state, container);
    state->depth++;
    if (!state->source || state->is_covered)
        return;
    vlk_view theirs = vlk__follow_view(state->inherited);
    if (is_overridden_whole(container, &theirs)) {
        state->is_covered = true;
        state->own = *container;
        return;
    }
    state->index = vlk__member_index(&theirs, step);
    state->inherited = vlk__member_at(&theirs, state->index);
    state->override_depth = state->depth;
}

bool vlk__is_as_inherited(const vlk__inheritance *state, vlk_view own)
{
    vlk_view theirs = state->inherited;
    if (state->is_covered) {
        own = state->own;
        theirs = vlk__follow_view(theirs);
    }
    if (!own.address || !theirs.address)
        return !own.address && !theirs.address;
    return vlk__views_have_one_type(&own, &theirs) &&
           vlk_bind_equal(own.table, own.address, theirs.address);
}
