/* vlk_diff: the changes from one Value to another. */
#include "base/message.h"
#include "match/match.h"

#include <valkor/merge.h>

/* Two containers whose children are being compared. Levels are in the scratch, as a document can
 * have any depth. */
typedef struct change_level {
    struct change_level *outer;
    const vlk__scratch_block *mark;
    vlk__subtree before, after;
    vlk__match match;
    uint32_t next_before, next_after;
} change_level;

typedef struct change_finder {
    vlk__comparison c;
    const vlk_diff_options *options;
    change_level *level;
    size_t count;
} change_finder;

static void tell_change(change_finder *f, vlk_change_kind kind, vlk__subtree before,
                        vlk__subtree after)
{
    f->count++;
    if (f->options->callback)
        f->options->callback(f->options->context, &(vlk_change){kind, vlk__subtree_value(before),
                                                                vlk__subtree_value(after)});
}

static void enter_change_level(change_finder *f, vlk__subtree before, vlk__subtree after)
{
    const vlk__scratch_block *mark = f->c.scratch.top;
    change_level *level = vlk__scratch_take(&f->c.scratch, 1, sizeof *level);
    if (!level)
        return;
    *level = (change_level){.outer = f->level, .mark = mark, .before = before, .after = after};
    vlk__match_children(&f->c, before, after, &level->match);
    f->level = level;
}

static void compare_versions(change_finder *f, vlk__subtree before, vlk__subtree after,
                             bool is_doubtful)
{
    bool differs = before.digest->detail != after.digest->detail;
    bool descends = differs && !is_doubtful && vlk__are_like_containers(before, after);
    bool swaps_brackets = (vlk__subtree_kind(before) == VLK_KIND_VALUES) !=
                          (vlk__subtree_kind(after) == VLK_KIND_VALUES);
    if (swaps_brackets && vlk__subtree_count(before) == 0 && vlk__subtree_count(after) == 0)
        descends = false;
    uint64_t seed = f->c.seed;
    if (before.digest->comments != after.digest->comments ||
        (descends && f->options->exact &&
         vlk__digest_inside(seed, before) != vlk__digest_inside(seed, after)))
        tell_change(f, VLK_CHANGE_COMMENT, before, after);
    if (descends)
        enter_change_level(f, before, after);
    else if (differs)
        tell_change(f, VLK_CHANGE_REPLACED, before, after);
}

/* Deals with one child, or leaves the level after the last. */
static void find_next_change(change_finder *f)
{
    change_level *level = f->level;
    const vlk__match *match = &level->match;
    const vlk__subtree absent = {NULL, NULL};
    uint32_t passed = level->next_before;
    if (passed < match->pairs.count[0] &&
        (match->moved[passed] || match->pairs.partner[0][passed] == VLK_ABSENT)) {
        level->next_before++;
        if (!match->moved[passed])
            tell_change(f, VLK_CHANGE_REMOVED, vlk__subtree_child(level->before, passed), absent);
        return;
    }
    vlk__subtree after = vlk__subtree_child(level->after, level->next_after);
    if (!after.digest) {
        f->level = level->outer;
        vlk__scratch_rewind(&f->c.scratch, level->mark);
        return;
    }
    uint32_t origin = match->pairs.partner[1][level->next_after++];
    vlk__subtree before = vlk__subtree_child(level->before, origin);
    if (!before.digest) {
        tell_change(f, VLK_CHANGE_ADDED, absent, after);
        return;
    }
    if (match->moved[origin])
        tell_change(f, VLK_CHANGE_MOVED, before, after);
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
                       .options = options};
    f.c.id_key = options->id_key;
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
    if (count)
        *count = f.count;
    return f.c.scratch.failed ? vlk__fail_memory(error, before.doc->name) : vlk__succeed(error);
}
