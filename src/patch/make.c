/* vlk_make_patch: matches the children of each container that differs, and writes a step for each
 * one that went, came, moved or was renamed. Then it goes down into those that changed. */
#include "base/message.h"
#include "match/element_id.h"
#include "match/match.h"
#include "patch/finder.h"
#include "patch/step_writer.h"
#include "patch/walk.h"

#include <valkor/patch.h>

enum {
    /* A longer path gets a label, so that the steps below it do not each repeat it. */
    LONGEST_UNLABELLED_PATH = 120
};

/* Two containers whose children are being compared. Levels are in the scratch, as a document can
 * have any depth. */
typedef struct patch_level {
    struct patch_level *outer;
    const vlk__scratch_block *mark;
    vlk__subtree before, after;
    vlk__match match;
    uint32_t next;         /* of the later children */
    uint32_t next_unmoved; /* the first from there on that stayed in its place */
    size_t label;          /* where its paths start; 0 for the top */
    size_t path_start, path_end;
} patch_level;

typedef struct patch_maker {
    vlk__comparison c;
    vlk__finder finder;
    vlk__step_writer out;
    vlk_buffer path;
    patch_level *level;
    size_t labels;
} patch_maker;

/* ---- Naming an item ---- */

static void check_maker_memory(patch_maker *m, bool had_enough)
{
    m->c.scratch.failed |= !had_enough || m->finder.failed;
}

/* The selector that was appended last, which starts at `start`. */
static vlk__patch_selector selector_from(const patch_maker *m, size_t start)
{
    vlk__path_reader reader = {m->path.data + start, m->path.data + m->path.size, start == 0};
    return vlk__next_patch_selector(&reader);
}

static vlk__found find_by_selector_from(patch_maker *m, size_t start)
{
    if (m->c.scratch.failed)
        return (vlk__found){{NULL, 0}, false};
    vlk__patch_selector selector = selector_from(m, start);
    vlk__found found = vlk__find_child(&m->finder, vlk__subtree_value(m->level->before), &selector);
    check_maker_memory(m, true);
    return found;
}

/* Keeps the selector that was just appended only if it leads back to the child. */
static bool keep_if_it_names(patch_maker *m, size_t start, bool was_appended, vlk_value child)
{
    check_maker_memory(m, was_appended);
    vlk__found found = find_by_selector_from(m, start);
    bool names_it = !found.is_ambiguous && vlk_same(found.child, child);
    if (!names_it)
        m->path.size = start;
    return names_it;
}

/* The Pair that identifies an element, or an invalid handle. */
static vlk_value id_pair_of(const patch_maker *m, vlk__subtree element)
{
    vlk__element_id id = vlk__id_of(&m->c, element);
    vlk_value pair = vlk__subtree_value(vlk__subtree_child(element, id.index));
    return id.rank > 0 && vlk_form_of(pair) == VLK_TRUE_VALUE ? pair : (vlk_value){NULL, 0};
}

/* Appends the surest selector for an earlier child. What is removed or replaced is named by all
 * that it holds, so that nothing which it gained in the meantime goes with it unseen. */
static void append_selector_of(patch_maker *m, uint32_t index, bool is_discarded)
{
    const patch_level *level = m->level;
    vlk__subtree child = vlk__subtree_nth(level->before, index);
    vlk_value value = vlk__subtree_value(child);
    vlk_value id = id_pair_of(m, child);
    vlk_buffer *path = &m->path;
    size_t start = path->size;
    if (child.digest->key
            ? keep_if_it_names(m, start, vlk__append_key_selector(path, vlk_name(value)), value)
            : id.ref &&
                  keep_if_it_names(m, start, vlk__append_filter(path, vlk_name(id), id), value))
        return;
    vlk__fingerprints prints = vlk__fingerprints_of(&m->finder, value);
    const uint64_t choices[] = {prints.outer, prints.full};
    for (size_t i = is_discarded; !level->match.is_by_index && i < VLK_COUNT_OF(choices); i++)
        if (keep_if_it_names(m, start, vlk__append_fingerprint_selector(path, index, 0, choices[i]),
                             value))
            return;
    check_maker_memory(m, vlk__append_fingerprint_selector(
                              path, index, vlk__subtree_count(level->before), prints.full));
}

/* Appends the selector for a later child that is new: its key, its id if that is free, or [+]. */
static void append_selector_of_new(patch_maker *m, vlk__subtree child)
{
    vlk_value value = vlk__subtree_value(child);
    vlk_value id = id_pair_of(m, child);
    size_t start = m->path.size;
    if (child.digest->key) {
        check_maker_memory(m, vlk__append_key_selector(&m->path, vlk_name(value)));
        return;
    }
    if (id.ref && vlk_same(vlk_find_text(value, vlk_name(id)), id)) {
        check_maker_memory(m, vlk__append_filter(&m->path, vlk_name(id), id));
        if (!find_by_selector_from(m, start).child.ref)
            return;
    }
    m->path.size = start;
    check_maker_memory(m, vlk__buffer_append(&m->path, "[+]", 3));
}

static vlk_text path_from(const patch_maker *m, size_t start)
{
    if (m->path.size <= start)
        return VLK_LITERAL("{}");
    start += m->path.data[start] == '.';
    return (vlk_text){m->path.data + start, m->path.size - start};
}

/* ---- Steps ---- */

static void start_step_at_path(patch_maker *m, vlk__patch_key action)
{
    const patch_level *level = m->level;
    if (!m->c.scratch.failed)
        vlk__start_step(&m->out, level ? level->label : 0, action,
                        path_from(m, level ? level->path_start : 0));
}

static void go_to_child(patch_maker *m, uint32_t index, bool is_discarded)
{
    m->path.size = m->level->path_end;
    append_selector_of(m, index, is_discarded);
}

/* Whatever is new or moved goes before the next item that stays, in the order of the steps. */
static void write_anchor(patch_maker *m, uint32_t later_index)
{
    patch_level *level = m->level;
    const vlk__pairing *pairs = &level->match.pairs;
    uint32_t at = level->next_unmoved > later_index ? level->next_unmoved : later_index;
    while (at < pairs->count[1] &&
           (vlk__is_unpaired(pairs, 1, at) || level->match.moved[pairs->partner[1][at]]))
        at++;
    level->next_unmoved = at;
    if (at == pairs->count[1])
        return;
    size_t start = m->path.size;
    append_selector_of(m, pairs->partner[1][at], false);
    if (!m->c.scratch.failed)
        vlk__write_step_text(&m->out, VLK_PATCH_BEFORE, path_from(m, start));
    m->path.size = start;
}

/* For a Pair that is new or renamed. */
static void write_key_flags(patch_maker *m, vlk__subtree later)
{
    vlk_value pair = vlk__subtree_value(later);
    if (!later.digest->key)
        return;
    vlk_text key = vlk_name(pair);
    if (vlk_valid(vlk_find_text(vlk__subtree_value(m->level->before), key)) ||
        !vlk_same(vlk_find_text(vlk__subtree_value(m->level->after), key), pair))
        vlk__write_step_flag(&m->out, VLK_PATCH_DUPLICATE);
    vlk__allow_key_in_step(&m->out, key);
}

/* ---- Walking ---- */

/* An element that may be another one is replaced if it has comments to pass on to a stranger. */
static void unpair_doubtful(patch_maker *m, patch_level *level)
{
    vlk__pairing *pairs = &level->match.pairs;
    for (uint32_t i = 0; i < pairs->count[0]; i++) {
        const vlk__digest *child = &vlk__subtree_children(level->before)[i];
        uint32_t partner = pairs->partner[0][i];
        if (partner != VLK_ABSENT && !vlk__keeps_extras(&level->match, i) &&
            (child->has_extras || child->comments) &&
            child->meaning != vlk__subtree_children(level->after)[partner].meaning)
            pairs->partner[0][i] = pairs->partner[1][partner] = VLK_ABSENT;
    }
    vlk__find_moves(pairs, &m->c.scratch, level->match.moved);
}

static void enter_patch_level(patch_maker *m, vlk__subtree before, vlk__subtree after)
{
    patch_level *outer = m->level;
    patch_level entered = {.outer = outer,
                           .mark = m->c.scratch.top,
                           .before = before,
                           .after = after,
                           .label = outer ? outer->label : 0,
                           .path_start = outer ? outer->path_start : 0,
                           .path_end = m->path.size};
    if (entered.path_end - entered.path_start > LONGEST_UNLABELLED_PATH) {
        start_step_at_path(m, VLK_PATCH_FIND);
        entered.label = ++m->labels;
        entered.path_start = entered.path_end;
        vlk__write_step_label(&m->out, VLK_PATCH_AS, entered.label);
    }
    patch_level *level = vlk__scratch_take(&m->c.scratch, 1, sizeof *level);
    if (!level)
        return;
    *level = entered;
    m->level = level;
    if (!vlk__match_children(&m->c, before, after, &level->match) ||
        !vlk__match_renames(&m->c, before, after, &level->match))
        return;
    unpair_doubtful(m, level);
    for (uint32_t i = 0; i < level->match.pairs.count[0] && !m->c.scratch.failed; i++) {
        if (!vlk__is_unpaired(&level->match.pairs, 0, i))
            continue;
        go_to_child(m, i, true);
        start_step_at_path(m, VLK_PATCH_REMOVE);
    }
}

/* The path leads to `before`, which differs from `after`. */
static void write_difference(patch_maker *m, vlk__subtree before, vlk__subtree after)
{
    if (vlk__are_like_containers(before, after)) {
        enter_patch_level(m, before, after);
        return;
    }
    start_step_at_path(m, VLK_PATCH_SET);
    vlk__write_step_value(&m->out, VLK_PATCH_TO, vlk__subtree_value(after));
}

static void write_later_child(patch_maker *m, uint32_t index)
{
    const patch_level *level = m->level;
    uint32_t origin = level->match.pairs.partner[1][index];
    vlk__subtree before = vlk__subtree_child(level->before, origin);
    vlk__subtree after = vlk__subtree_nth(level->after, index);
    if (!before.digest) {
        m->path.size = level->path_end;
        append_selector_of_new(m, after);
        start_step_at_path(m, VLK_PATCH_ADD);
        write_anchor(m, index);
        write_key_flags(m, after);
        vlk__write_step_value(&m->out, VLK_PATCH_VALUE, vlk__subtree_value(after));
        return;
    }
    bool is_renamed = before.digest->key != after.digest->key;
    bool differs = before.digest->meaning != after.digest->meaning;
    if (is_renamed || differs || level->match.moved[origin])
        go_to_child(m, origin, differs && !vlk__are_like_containers(before, after));
    if (is_renamed) {
        start_step_at_path(m, VLK_PATCH_RENAME);
        vlk__write_step_text(&m->out, VLK_PATCH_TO, vlk_name(vlk__subtree_value(after)));
        write_key_flags(m, after);
    }
    if (level->match.moved[origin]) {
        start_step_at_path(m, VLK_PATCH_MOVE);
        write_anchor(m, index);
    }
    if (differs)
        write_difference(m, before, after);
}

static void write_all_steps(patch_maker *m, vlk_value before, vlk_value after)
{
    vlk__digest_tree trees[2];
    vlk__subtree was = vlk__digest_value(&trees[0], &m->c, before);
    vlk__subtree is = vlk__digest_value(&trees[1], &m->c, after);
    if (was.digest && is.digest && was.digest->meaning != is.digest->meaning)
        write_difference(m, was, is);
    while (m->level && !m->c.scratch.failed && !vlk_doc_error(m->out.patch)) {
        patch_level *level = m->level;
        if (level->next < level->match.pairs.count[1]) {
            write_later_child(m, level->next++);
        } else {
            m->level = level->outer;
            vlk__scratch_rewind(&m->c.scratch, level->mark);
        }
    }
    vlk__scratch_rewind(&m->c.scratch, NULL);
    vlk_buffer_free(&trees[0].digests);
    vlk_buffer_free(&trees[1].digests);
}

vlk_doc *vlk_make_patch(vlk_value before, vlk_value after, const vlk_patch_options *options,
                        size_t *steps, vlk_error *error)
{
    if (steps)
        *steps = 0;
    if (!vlk_valid(before) || !vlk_valid(after)) {
        vlk__fail(error, VLK_ERROR_ARGUMENT, NULL, "a Value to compare is an invalid handle");
        return NULL;
    }
    const vlk_allocator *allocator = &before.doc->allocator;
    patch_maker m = {.c = vlk__start_comparison(allocator, VLK_EQUAL_EXACT),
                     .finder = vlk__start_finder(allocator),
                     .out = vlk__start_patch(allocator, before.doc->style),
                     .path.allocator = *allocator};
    m.c.id_keys = options ? options->id_keys : NULL;
    if (m.out.patch)
        write_all_steps(&m, before, after);
    vlk__end_finder(&m.finder);
    vlk_buffer_free(&m.path);
    if (!m.out.patch || m.c.scratch.failed || vlk_doc_error(m.out.patch)) {
        vlk_doc_free(m.out.patch);
        vlk__fail_memory(error, before.doc->name);
        return NULL;
    }
    if (steps)
        *steps = vlk_size(m.out.steps);
    vlk__succeed(error);
    return m.out.patch;
}
