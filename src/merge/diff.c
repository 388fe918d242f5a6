/* vlk_diff: the changes from one Value to another, each with a path that names elements by id. */
#include "merge/diff.h"

#include "base/memory.h"
#include "base/message.h"
#include "match/element_id.h"
#include "match/match.h"
#include "number/number.h"
#include "token/escape.h"

/* Two containers whose children are being compared. Levels are in the scratch, as a document can
 * have any depth. */
typedef struct change_level {
    struct change_level *outer;
    const vlk__scratch_block *mark;
    vlk__subtree sides[2];
    vlk__match match;
    bool *has_own_id[2]; /* no other element of that version has the same */
    uint32_t next_before, next_after;
    size_t path_size;
} change_level;

typedef struct change_finder {
    vlk__comparison c;
    const vlk_diff_options *options;
    change_level *level;
    size_t count;
    vlk_buffer path;
    size_t path_kept; /* since the last change that was reported */
} change_finder;

/* ---- Paths ---- */

static void add_to_path(change_finder *f, vlk_text text)
{
    f->c.scratch.failed |= !vlk__buffer_append(&f->path, text.data, text.size);
}

/* Quoted as in JSON if it is empty, or holds one of the `special` characters. */
static void add_name_to_path(change_finder *f, vlk_text name, const char *special)
{
    bool is_plain = name.size > 0;
    for (size_t i = 0; is_plain && i < name.size; i++)
        is_plain = (unsigned char)name.data[i] >= ' ' && !strchr(special, name.data[i]);
    if (is_plain) {
        add_to_path(f, name);
        return;
    }
    add_to_path(f, VLK_LITERAL("\""));
    for (size_t i = 0; i < name.size; i++) {
        char escape[VLK_ESCAPE_ROOM];
        add_to_path(f, (vlk_text){escape, vlk__escape_byte(name.data[i], '"', escape)});
    }
    add_to_path(f, VLK_LITERAL("\""));
}

static void step_to_child(change_finder *f, int side, uint32_t index)
{
    const change_level *level = f->level;
    vlk__subtree child = vlk__subtree_nth(level->sides[side], index);
    f->path.size = level->path_size;
    f->path_kept = f->path_kept < f->path.size ? f->path_kept : f->path.size;
    if (!f->options->callback)
        return;
    add_to_path(f, vlk__text(child.digest->key ? "{" : "["));
    if (child.digest->key) {
        add_name_to_path(f, vlk_name(vlk__subtree_value(child)), ".[]{}\"\\");
    } else if (level->has_own_id[side] && level->has_own_id[side][index]) {
        vlk_value id =
            vlk__subtree_value(vlk__subtree_child(child, vlk__id_of(&f->c, child).index));
        add_name_to_path(f, vlk_name(id), "=[]\"\\");
        add_to_path(f, VLK_LITERAL("="));
        add_name_to_path(f, vlk_get_text(id), "[]\"\\");
    } else {
        char digits[VLK_NUMBER_ROOM];
        add_to_path(f, (vlk_text){digits, vlk__print_uint64(index, digits)});
    }
    add_to_path(f, vlk__text(child.digest->key ? "}" : "]"));
}

static void find_own_ids(change_finder *f, change_level *level, int side)
{
    vlk__scratch *scratch = &f->c.scratch;
    uint32_t count = vlk__subtree_count(level->sides[side]);
    level->has_own_id[side] = vlk__scratch_take(scratch, count, sizeof(bool));
    const vlk__scratch_block *mark = scratch->top;
    vlk__pairing ids;
    if (!vlk__pairing_start(&ids, scratch, count, 0))
        return;
    for (uint32_t i = 0; i < count; i++) {
        vlk__subtree element = vlk__subtree_child(level->sides[side], i);
        vlk__element_id id = vlk__id_of(&f->c, element);
        if (vlk__is_scalar(vlk__subtree_kind(vlk__subtree_child(element, id.index))))
            ids.signature[0][i] = id.signature;
    }
    const vlk__tally *tallies = vlk__tally_signatures(&ids, scratch);
    for (uint32_t i = 0; tallies && i < count; i++)
        level->has_own_id[side][i] = tallies[ids.signature[0][i]].count[0] == 1;
    vlk__scratch_rewind(scratch, mark);
}

/* ---- Changes ---- */

static void report_change(change_finder *f, vlk_change_kind kind, vlk__subtree before,
                          vlk__subtree after)
{
    f->count++;
    if (!f->options->callback || f->c.scratch.failed)
        return;
    vlk__located_change located = {{kind, vlk__subtree_value(before), vlk__subtree_value(after)},
                                   {f->path.data, f->path.size},
                                   f->path_kept};
    f->options->callback(f->options->context, &located.change);
    f->path_kept = f->path.size;
}

static bool has_move_to_same_index(const vlk__match *match)
{
    for (uint32_t i = 0; i < match->pairs.count[0]; i++)
        if (match->moved[i] && match->pairs.partner[0][i] == i)
            return true;
    return false;
}

/* The fewest moves may include one that leaves an item at its index, which reads as nonsense. Then
 * such items stay, and whatever crossed one has moved. */
static void pin_unmoved_indices(change_finder *f, vlk__match *match)
{
    const vlk__pairing *pairs = &match->pairs;
    vlk__pairing staying;
    if (!has_move_to_same_index(match) ||
        !vlk__pairing_start(&staying, &f->c.scratch, pairs->count[0], pairs->count[1]))
        return;
    for (uint32_t start = 0, end = 0; start < pairs->count[0]; start = ++end) {
        while (end < pairs->count[0] && pairs->partner[0][end] != end)
            end++;
        uint32_t limit = end < pairs->count[0] ? end : pairs->count[1];
        for (uint32_t i = start; i < end; i++)
            if (pairs->partner[0][i] >= start && pairs->partner[0][i] < limit)
                vlk__pair_up(&staying, i, pairs->partner[0][i]);
        if (end < pairs->count[0])
            vlk__pair_up(&staying, end, end);
    }
    vlk__find_moves(&staying, &f->c.scratch, match->moved);
    for (uint32_t i = 0; i < pairs->count[0]; i++)
        match->moved[i] |= staying.partner[0][i] != pairs->partner[0][i];
}

static void enter_change_level(change_finder *f, vlk__subtree before, vlk__subtree after)
{
    const vlk__scratch_block *mark = f->c.scratch.top;
    change_level *level = vlk__scratch_take(&f->c.scratch, 1, sizeof *level);
    if (!level)
        return;
    *level = (change_level){
        .outer = f->level, .mark = mark, .sides = {before, after}, .path_size = f->path.size};
    f->level = level;
    if (vlk__match_children(&f->c, before, after, &level->match))
        pin_unmoved_indices(f, &level->match);
    for (int side = 0; f->options->callback && side < 2; side++)
        if (vlk__subtree_kind(level->sides[side]) == VLK_KIND_VALUES &&
            vlk__holds_kind(level->sides[side], VLK_KIND_PAIRS))
            find_own_ids(f, level, side);
}

static void compare_versions(change_finder *f, vlk__subtree before, vlk__subtree after,
                             bool is_ambiguous)
{
    bool differs = before.digest->detail != after.digest->detail;
    bool is_empty = vlk__subtree_count(before) == 0 && vlk__subtree_count(after) == 0;
    bool swaps_brackets = (vlk__subtree_kind(before) == VLK_KIND_VALUES) !=
                          (vlk__subtree_kind(after) == VLK_KIND_VALUES);
    bool descends = differs && !is_ambiguous && vlk__are_like_containers(before, after) &&
                    !(swaps_brackets && is_empty);
    uint64_t seed = f->c.seed;
    if (f->options->exact &&
        (before.digest->comments != after.digest->comments ||
         vlk__digest_heading(seed, before) != vlk__digest_heading(seed, after) ||
         (descends && vlk__digest_inside(seed, before) != vlk__digest_inside(seed, after))))
        report_change(f, VLK_CHANGE_COMMENT, before, after);
    if (descends)
        enter_change_level(f, before, after);
    else if (differs)
        report_change(f, VLK_CHANGE_REPLACED, before, after);
}

/* Deals with one child, or leaves the level after the last. */
static void find_next_change(change_finder *f)
{
    change_level *level = f->level;
    const vlk__match *match = &level->match;
    const vlk__subtree absent = {NULL, NULL};
    uint32_t passed = level->next_before;
    if (passed < match->pairs.count[0] &&
        (match->moved[passed] || vlk__is_unpaired(&match->pairs, 0, passed))) {
        level->next_before++;
        if (!match->moved[passed]) {
            step_to_child(f, 0, passed);
            report_change(f, VLK_CHANGE_REMOVED, vlk__subtree_child(level->sides[0], passed),
                          absent);
        }
        return;
    }
    vlk__subtree after = vlk__subtree_child(level->sides[1], level->next_after);
    if (!after.digest) {
        f->level = level->outer;
        vlk__scratch_rewind(&f->c.scratch, level->mark);
        return;
    }
    step_to_child(f, 1, level->next_after);
    uint32_t origin = match->pairs.partner[1][level->next_after++];
    vlk__subtree before = vlk__subtree_child(level->sides[0], origin);
    if (!before.digest) {
        report_change(f, VLK_CHANGE_ADDED, absent, after);
        return;
    }
    if (match->moved[origin])
        report_change(f, VLK_CHANGE_MOVED, before, after);
    else
        level->next_before++;
    compare_versions(f, before, after, match->fates[origin].certainty == VLK_MATCH_AMBIGUOUS);
}

bool vlk_diff(vlk_value before, vlk_value after, const vlk_diff_options *options, size_t *count,
              vlk_error *error)
{
    const vlk_diff_options defaults = {0};
    options = options ? options : &defaults;
    if (count)
        *count = 0;
    if (!vlk_valid(before) || !vlk_valid(after))
        return vlk__fail(error, VLK_ERROR_ARGUMENT, NULL,
                         "a Value to compare is an invalid handle");
    change_finder f = {.c =
                           vlk__start_comparison(&before.doc->allocator,
                                                 options->exact ? VLK_EQUAL_EXACT : VLK_EQUAL_TEXT),
                       .options = options,
                       .path.allocator = before.doc->allocator};
    f.c.id_key = options->id_key;
    f.c.id_keys = options->id_keys;
    add_to_path(&f, VLK_LITERAL("{}"));
    vlk__digest_tree trees[2];
    vlk__subtree was = vlk__digest_value(&trees[0], &f.c, before);
    vlk__subtree is = vlk__digest_value(&trees[1], &f.c, after);
    if (was.digest && is.digest)
        compare_versions(&f, was, is, false);
    while (f.level && !f.c.scratch.failed)
        find_next_change(&f);
    vlk__scratch_rewind(&f.c.scratch, NULL);
    vlk_buffer_free(&trees[0].digests);
    vlk_buffer_free(&trees[1].digests);
    vlk_buffer_free(&f.path);
    if (count)
        *count = f.count;
    return f.c.scratch.failed ? vlk__fail_memory(error, before.doc->name) : vlk__succeed(error);
}
