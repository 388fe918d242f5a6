/* vlk_update: making one Value equal to another with the fewest edits. It matches the children of
 * each container, puts them in the new order, and then goes down into those that stay. */
#include "base/message.h"
#include "match/match.h"
#include "tree/copied_headings.h"
#include "tree/edit.h"
#include "undo/atomic.h"
#include "update/plain.h"
#include "update/scalar.h"

/* Two containers whose children are being updated. Levels are in the scratch, as a document can
 * have any depth. */
typedef struct update_level {
    struct update_level *outer;
    const vlk__scratch_block *mark;
    vlk__subtree to, from;
    vlk__match match;
    uint32_t next; /* of the children of `from` */
} update_level;

typedef struct updater {
    vlk__comparison c;
    vlk_doc *doc;
    bool keeps_missing, only_arranges, is_plain;
    /* In a trial nothing is edited, and what would be new is copied to this document instead. */
    vlk_doc *trial;
    update_level *level;
    bool failed;
} updater;

static void copy_whole(updater *u, vlk_value to, vlk__subtree from)
{
    if (u->only_arranges)
        return;
    u->failed |= !vlk_copy(u->trial ? vlk_root(u->trial) : to, vlk__subtree_value(from));
}

/* ---- Which children stay, and where ---- */

/* An element that may be another one is replaced if it has anything to pass on to a stranger. */
static void release_strangers(update_level *level)
{
    vlk__pairing *pairs = &level->match.pairs;
    for (uint32_t i = 0; i < pairs->count[0]; i++) {
        const vlk__digest *child = &vlk__subtree_children(level->to)[i];
        if (vlk__is_unpaired(pairs, 0, i) || vlk__keeps_extras(&level->match, i) ||
            !(child->has_extras || child->comments))
            continue;
        pairs->partner[1][pairs->partner[0][i]] = VLK_ABSENT;
        pairs->partner[0][i] = VLK_ABSENT;
    }
}

static vlk_text key_in_source(const update_level *level, uint32_t index)
{
    if (vlk__subtree_kind(level->from) != VLK_KIND_PAIRS)
        return (vlk_text){NULL, 0};
    return vlk_name(vlk__subtree_value(vlk__subtree_child(level->from, index)));
}

static bool keeps_other_pairs(const updater *u, const update_level *level)
{
    return u->keeps_missing && vlk__subtree_kind(level->to) == VLK_KIND_PAIRS;
}

/* Adds a child of `from` at the end of `to`, and returns its item, or 0. */
static uint32_t add_child_from(updater *u, const update_level *level, uint32_t open, uint32_t index)
{
    vlk_value to = {u->doc, vlk__item_ref(u->doc, open)};
    uint32_t id = vlk__add_child(u->doc, to.ref, vlk_size(to), key_in_source(level, index));
    if (id)
        copy_whole(u, (vlk_value){u->doc, vlk__item_ref(u->doc, id)},
                   vlk__subtree_child(level->from, index));
    else
        u->failed = !vlk__edit_lacks_memory(to);
    return id;
}

static uint32_t item_of_child(const updater *u, const update_level *level, uint32_t index)
{
    return (uint32_t)vlk__resolve(u->doc, vlk__subtree_children(level->to)[index].ref);
}

static bool rename_child(updater *u, const update_level *level, uint32_t id, uint32_t index)
{
    vlk_text key = key_in_source(level, index);
    if (!key.data || vlk__text_equal(key, vlk__item_key(u->doc, id)))
        return true;
    return vlk__rename_item(u->doc, id, key) ||
           vlk__edit_lacks_memory(vlk__subtree_value(level->to));
}

/* While the children are in their old order, the headings of those that go or move are left in
 * place. */
static bool leave_old_places(const updater *u, const update_level *level, uint32_t open)
{
    const vlk__pairing *pairs = &level->match.pairs;
    for (uint32_t i = 0, first = 0; i <= pairs->count[0]; i++) {
        if (i < pairs->count[0] && (vlk__is_unpaired(pairs, 0, i) || level->match.moved[i]))
            continue;
        if (!vlk__hand_on_headings(u->doc, open, first, i))
            return false;
        first = i + 1;
    }
    return true;
}

/* Swaps each child into its place, which takes linear time and leaves those that go at the end. */
static void rearrange_children(updater *u, const update_level *level)
{
    vlk_value to = vlk__subtree_value(level->to);
    const vlk__pairing *pairs = &level->match.pairs;
    uint32_t open = vlk__edit_begin(&to) ? vlk__promote_open(u->doc, to.ref) : 0;
    bool keeps_others = keeps_other_pairs(u, level);
    if (!open || !(keeps_others || leave_old_places(u, level, open))) {
        u->failed = !vlk__edit_lacks_memory(to);
        return;
    }
    for (uint32_t i = 0; i < pairs->count[1] && !u->failed; i++) {
        uint32_t origin = pairs->partner[1][i];
        uint32_t id = origin == VLK_ABSENT ? add_child_from(u, level, open, i)
                                           : item_of_child(u, level, origin);
        u->failed = u->failed || !rename_child(u, level, id, i);
        if (u->failed || keeps_others)
            continue;
        bool moves = origin != VLK_ABSENT && level->match.moved[origin];
        if ((moves && !vlk__leave_place(u->doc, id)) ||
            !vlk__swap_items(u->doc, id, vlk__item_child(vlk__item_at(u->doc, open), i)))
            u->failed = !vlk__edit_lacks_memory(to);
    }
    while (!u->failed && !keeps_others && vlk_size(to) > pairs->count[1])
        u->failed = !vlk_pop(to);
}

static bool needs_rearranging(const updater *u, const update_level *level)
{
    const vlk__pairing *pairs = &level->match.pairs;
    bool keeps_others = keeps_other_pairs(u, level);
    for (uint32_t i = 0; i < pairs->count[1]; i++) {
        uint32_t origin = pairs->partner[1][i];
        if (origin == VLK_ABSENT || (origin != i && !keeps_others) ||
            vlk__subtree_children(level->to)[origin].key !=
                vlk__subtree_children(level->from)[i].key)
            return true;
    }
    return pairs->count[0] != pairs->count[1] && !keeps_others;
}

static void try_new_children(updater *u, const update_level *level)
{
    for (uint32_t i = 0; i < level->match.pairs.count[1] && !u->failed; i++) {
        vlk_text key = key_in_source(level, i);
        uint32_t origin = level->match.pairs.partner[1][i];
        vlk__subtree child = vlk__subtree_child(level->from, i);
        if (key.data && (origin == VLK_ABSENT ||
                         vlk__subtree_children(level->to)[origin].key != child.digest->key))
            u->failed = !vlk_reset(vlk_root(u->trial)) ||
                        !vlk_valid(vlk_pair_text(vlk_root(u->trial), key));
        if (origin == VLK_ABSENT)
            copy_whole(u, vlk_root(u->trial), child);
    }
}

/* ---- Walking ---- */

static void enter_update_level(updater *u, vlk__subtree to, vlk__subtree from)
{
    const vlk__scratch_block *mark = u->c.scratch.top;
    update_level *level = vlk__scratch_take(&u->c.scratch, 1, sizeof *level);
    if (!level)
        return;
    *level = (update_level){.outer = u->level, .mark = mark, .to = to, .from = from};
    u->level = level;
    if (!vlk__match_children(&u->c, to, from, &level->match) ||
        (!u->keeps_missing && !vlk__match_renames(&u->c, to, from, &level->match)))
        return;
    if (!keeps_other_pairs(u, level))
        release_strangers(level);
    if (u->trial)
        try_new_children(u, level);
    else if (needs_rearranging(u, level))
        rearrange_children(u, level);
}

/* Unlike a `{}` that was read, it has no spelling to keep. */
static bool is_new_value(vlk__subtree value)
{
    const vlk_doc *doc = value.tree->doc;
    uint64_t ref = vlk__resolve(doc, value.digest->ref);
    return value.digest->kind == VLK_KIND_FORMLESS && vlk__is_item(ref) && !vlk__origin(doc, ref);
}

static void update_value(updater *u, vlk__subtree to, vlk__subtree from)
{
    vlk_value value = vlk__subtree_value(to);
    if (vlk__is_scalar(vlk__subtree_kind(to)) && vlk__is_scalar(vlk__subtree_kind(from))) {
        if (vlk__spells_the_same(to, from) || (u->is_plain && vlk__becomes_plain(to, from)))
            return;
        if (u->trial)
            u->failed |= !vlk_reset(vlk_root(u->trial));
        u->failed |= !vlk__assign_scalar(u->trial ? vlk_root(u->trial) : value, from);
    } else if (!vlk__are_like_containers(to, from) || is_new_value(to)) {
        copy_whole(u, value, from);
    } else {
        enter_update_level(u, to, from);
    }
}

static void update_tree(updater *u, vlk__subtree to, vlk__subtree from)
{
    if (u->only_arranges) {
        if (vlk__are_like_containers(to, from))
            enter_update_level(u, to, from);
        return;
    }
    update_value(u, to, from);
    while (u->level && !u->failed && !u->c.scratch.failed) {
        update_level *level = u->level;
        if (level->next == level->match.pairs.count[1]) {
            u->level = level->outer;
            vlk__scratch_rewind(&u->c.scratch, level->mark);
            continue;
        }
        uint32_t index = level->next++;
        vlk__subtree kept = vlk__subtree_child(level->to, level->match.pairs.partner[1][index]);
        if (kept.digest)
            update_value(u, kept, vlk__subtree_child(level->from, index));
    }
}

/* Only the Varkor style can refuse a Value, so only there is the update tried first. */
static void try_update(updater *u, vlk__subtree to, vlk__subtree from)
{
    u->trial =
        vlk_doc_new(&(vlk_options){.allocator = u->doc->allocator, .style = VLK_STYLE_VARKOR});
    u->c.scratch.failed |= !u->trial;
    if (u->trial)
        update_tree(u, to, from);
    const vlk_error *refusal = u->trial ? vlk_doc_error(u->trial) : NULL;
    const char *reason = refusal ? strstr(refusal->message, "the Varkor style") : NULL;
    if (reason)
        vlk__edit_failed(vlk__subtree_value(to), VLK_ERROR_STYLE, "%s", reason);
    else
        u->c.scratch.failed |= refusal != NULL;
    vlk_doc_free(u->trial);
    u->trial = NULL;
}

static bool update_from_other_doc(vlk_value to, vlk_value from, const vlk_update_options *options,
                                  bool is_plain)
{
    updater u = {.c = vlk__start_comparison(&to.doc->allocator, VLK_EQUAL_DATA),
                 .doc = to.doc,
                 .keeps_missing = options->keep_missing,
                 .only_arranges = options->arrange_only,
                 .is_plain = is_plain};
    u.c.id_keys = options->id_keys;
    vlk__digest_tree trees[2];
    vlk__subtree is = vlk__digest_value(&trees[1], &u.c, from);
    vlk__subtree was =
        vlk__digest_known_part(&trees[0], &u.c, to, u.keeps_missing ? &trees[1] : NULL);
    if (was.digest && is.digest && vlk_doc_style(to.doc) == VLK_STYLE_VARKOR)
        try_update(&u, was, is);
    if (was.digest && is.digest && !u.failed && !u.c.scratch.failed)
        update_tree(&u, was, is);
    vlk__scratch_rewind(&u.c.scratch, NULL);
    vlk_buffer_free(&trees[0].digests);
    vlk_buffer_free(&trees[1].digests);
    return u.c.scratch.failed ? vlk__edit_lacks_memory(to) : !u.failed;
}

/* One Value may hold the other, so `from` is set apart first. */
static bool update_within_doc(vlk_value to, vlk_value from, const vlk_update_options *options)
{
    vlk_doc *copy = vlk_doc_new(&(vlk_options){.allocator = to.doc->allocator});
    bool is_copied = copy && vlk_copy(vlk_root(copy), from);
    bool done = is_copied ? update_from_other_doc(to, vlk_root(copy), options, false)
                          : vlk__edit_lacks_memory(to);
    vlk_doc_free(copy);
    return done;
}

static bool update_atomically(vlk_value to, vlk_value from, const vlk_update_options *options,
                              bool is_plain, vlk_error *error)
{
    const vlk_update_options defaults = {0};
    options = options ? options : &defaults;
    if (!to.doc)
        return vlk__fail(error, VLK_ERROR_ARGUMENT, NULL, "an edit was given an invalid handle");
    /* The document remembers only its first failure, and the caller is told of this one. */
    vlk_error earlier = to.doc->failure;
    to.doc->failure.code = VLK_OK;
    bool done = false;
    if (!vlk_valid(to) || !vlk_valid(from))
        vlk__edit_failed(to, VLK_ERROR_ARGUMENT, "an update was given an invalid handle");
    else if (vlk_same(to, from))
        done = true;
    else if (vlk__begin_atomic(to.doc))
        done = vlk__end_atomic(to.doc, to.doc == from.doc
                                           ? update_within_doc(to, from, options)
                                           : update_from_other_doc(to, from, options, is_plain));
    if (error && !done)
        *error = to.doc->failure;
    if (earlier.code != VLK_OK)
        to.doc->failure = earlier;
    return done && vlk__succeed(error);
}

bool vlk_update(vlk_value to, vlk_value from, const vlk_update_options *options, vlk_error *error)
{
    return update_atomically(to, from, options, false, error);
}

bool vlk__update_from_plain(vlk_value to, vlk_value from, const vlk_update_options *options,
                            vlk_error *error)
{
    return update_atomically(to, from, options, true, error);
}
