/* Merging comments. Those around an item go with it. A heading, or a comment after the last item,
 * belongs to its container, so it is followed by its text and written once, wherever the items next
 * to it have gone. */
#include "merge/merger.h"

#include <stdlib.h>

static vlk__choice choose_by_digest(const uint64_t digests[VLK_VERSIONS])
{
    if (digests[VLK_THEIRS] == digests[VLK_ANCESTOR] || digests[VLK_THEIRS] == digests[VLK_OURS])
        return VLK_CHOOSE_OURS;
    if (digests[VLK_OURS] == digests[VLK_ANCESTOR])
        return VLK_CHOOSE_THEIRS;
    return VLK_CHOOSE_NEITHER;
}

vlk__choice vlk__choose_comments(const vlk__merger *m, const vlk_text stretches[VLK_VERSIONS])
{
    uint64_t digests[VLK_VERSIONS];
    for (int version = 0; version < VLK_VERSIONS; version++)
        digests[version] = vlk__digest_comments(m->c.seed, stretches[version]);
    return choose_by_digest(digests);
}

static uint64_t digest_of_comment(const vlk__merger *m, const vlk__comment_list *list, uint32_t i)
{
    return vlk__digest_comments(m->c.seed, list->comments[i].text.comment);
}

vlk__choice vlk__choose_comment_list(const vlk__merger *m,
                                     const vlk__comment_list lists[VLK_VERSIONS])
{
    uint64_t digests[VLK_VERSIONS] = {0};
    for (int version = 0; version < VLK_VERSIONS; version++)
        for (uint32_t i = 0; i < lists[version].count; i++)
            digests[version] =
                vlk__blend(digests[version], digest_of_comment(m, &lists[version], i));
    return choose_by_digest(digests);
}

/* Only counts them while the list has no room. */
static void add_comments(vlk__comment_list *list, vlk_text stretch, uint32_t index)
{
    for (vlk__comment next; (next = vlk__next_comment(&stretch)).comment.size > 0; list->count++)
        if (list->comments)
            list->comments[list->count] = (vlk__placed_comment){next, index, 0, list->count};
}

static bool make_room_for_comments(vlk__merger *m, vlk__comment_list *list)
{
    uint32_t count = list->count;
    *list = (vlk__comment_list){0};
    if (count > 0)
        list->comments = vlk__scratch_take(&m->c.scratch, count, sizeof *list->comments);
    return list->comments != NULL;
}

vlk__comment_list vlk__list_comments(vlk__merger *m, vlk_text stretch)
{
    vlk__comment_list list = {0};
    add_comments(&list, stretch, 0);
    if (make_room_for_comments(m, &list))
        add_comments(&list, stretch, 0);
    return list;
}

/* ---- Comments in one place ---- */

/* How many comments at either end of a list are as in the base. */
typedef struct unchanged_ends {
    uint32_t start, end;
} unchanged_ends;

static unchanged_ends find_unchanged_ends(const vlk__merger *m, const vlk__comment_list *list,
                                          const vlk__comment_list *base)
{
    unchanged_ends same = {0, 0};
    uint32_t most = list->count < base->count ? list->count : base->count;
    while (same.start < most &&
           digest_of_comment(m, list, same.start) == digest_of_comment(m, base, same.start))
        same.start++;
    while (same.start + same.end < most &&
           digest_of_comment(m, list, list->count - 1 - same.end) ==
               digest_of_comment(m, base, base->count - 1 - same.end))
        same.end++;
    return same;
}

static void emit_comment_lines(vlk__merger *m, const vlk__comment_list lists[VLK_VERSIONS],
                               int version, uint32_t start, uint32_t end)
{
    for (uint32_t i = start; i < end; i++) {
        vlk__comment text = lists[version].comments[i].text;
        vlk__emit_line(&m->out, text.after_blank_line && (i > 0 || m->level->next > 0));
        vlk__emit_stretch(&m->out, version, text.comment);
    }
}

/* Changes in different lines are both made, and others conflict. */
void vlk__merge_comment_lists(vlk__merger *m, const vlk__merged_item *item,
                              const vlk__comment_list lists[VLK_VERSIONS])
{
    vlk__choice choice = vlk__choose_comment_list(m, lists);
    uint32_t base_count = lists[VLK_ANCESTOR].count;
    const unchanged_ends same[2] = {find_unchanged_ends(m, &lists[0], &lists[VLK_ANCESTOR]),
                                    find_unchanged_ends(m, &lists[1], &lists[VLK_ANCESTOR])};
    int upper = base_count - same[VLK_OURS].end <= same[VLK_THEIRS].start ? VLK_OURS : VLK_THEIRS;
    uint32_t upper_end = base_count - same[upper].end;
    if (choice == VLK_CHOOSE_NEITHER && upper_end <= same[!upper].start) {
        emit_comment_lines(m, lists, upper, 0, lists[upper].count - same[upper].end);
        emit_comment_lines(m, lists, !upper, upper_end, lists[!upper].count);
        return;
    }
    if (choice == VLK_CHOOSE_NEITHER)
        choice = vlk__favoured_side(m);
    if (choice != VLK_CHOOSE_NEITHER) {
        emit_comment_lines(m, lists, (int)choice, 0, lists[choice].count);
        return;
    }
    for (int version = vlk__open_conflict(m, item, VLK_DISPUTE_COMMENT); version < VLK_VERSIONS;
         version = vlk__next_in_conflict(m, version))
        emit_comment_lines(m, lists, version, 0, lists[version].count);
}

/* ---- Headings ---- */

static void add_headings(const vlk__merger *m, int version, vlk__comment_list *list)
{
    uint32_t count = vlk__item_count(m, version);
    for (uint32_t i = 0; i < count; i++)
        add_comments(list, vlk__cut_item(m, version, i).heading, i);
    add_comments(list, vlk__cut_item(m, version, count).lead, count);
}

/* A heading goes above the first item after it that is still there, and that no one else moved. */
static void place_by_items(vlk__merger *m, int version)
{
    const vlk__merge_order *order = &m->level->order;
    uint32_t count = vlk__item_count(m, version);
    uint32_t *entries = vlk__scratch_take(&m->c.scratch, (size_t)count + 1, sizeof *entries);
    if (!entries)
        return;
    for (uint32_t i = 0; i <= count; i++)
        entries[i] = (uint32_t)order->count;
    for (uint32_t i = 0; i < order->count; i++) {
        const vlk__merge_entry *entry = &order->entries[i];
        bool is_moved = (entry->moved[0] && version != 0) || (entry->moved[1] && version != 1);
        if (entry->index[version] != VLK_ABSENT && !is_moved)
            entries[entry->index[version]] = i;
    }
    for (uint32_t i = count; i-- > 0;)
        entries[i] = entries[i] < entries[i + 1] ? entries[i] : entries[i + 1];
    const vlk__comment_list *list = &m->level->headings[version];
    for (uint32_t i = 0; i < list->count; i++)
        list->comments[i].entry = entries[list->comments[i].index];
}

static void sign_headings(const vlk__merger *m, vlk__pairing *pairs, const int versions[2],
                          bool with_entry)
{
    for (int side = 0; side < 2; side++) {
        const vlk__comment_list *list = &m->level->headings[versions[side]];
        for (uint32_t i = 0; i < list->count; i++)
            pairs->signature[side][i] = vlk__is_unpaired(pairs, side, i)
                                            ? vlk__blend(digest_of_comment(m, list, i),
                                                         with_entry ? list->comments[i].entry : 0)
                                            : 0;
    }
}

/* Lines that repeat, such as rules of dashes, go with those in the same place first. */
static bool pair_headings(vlk__merger *m, vlk__pairing *pairs, const int versions[2])
{
    const vlk__comment_list *lists = m->level->headings;
    if (!vlk__pairing_start(pairs, &m->c.scratch, lists[versions[0]].count,
                            lists[versions[1]].count))
        return false;
    for (int pass = 0; pass < 2; pass++) {
        sign_headings(m, pairs, versions, pass == 0);
        vlk__pair_in_order(pairs, &m->c.scratch);
    }
    return true;
}

/* A side that changed where a heading stands has its way; if both did, the earlier place wins. */
static void agree_on_place(vlk__placed_comment *base, vlk__placed_comment *ours,
                           vlk__placed_comment *theirs)
{
    if (ours && theirs) {
        bool takes_theirs = ours->entry == base->entry ||
                            (theirs->entry != base->entry && theirs->entry < ours->entry);
        base->entry = takes_theirs ? theirs->entry : ours->entry;
    }
    if (ours)
        ours->entry = base->entry;
    if (theirs)
        theirs->entry = base->entry;
}

/* Both sides may have added one heading, each above its own new items in the same gap. */
static void join_new_headings(vlk__merger *m, const vlk__pairing from_base[2])
{
    const vlk__merge_order *order = &m->level->order;
    const vlk__comment_list *lists = m->level->headings;
    uint32_t *gaps = vlk__scratch_take(&m->c.scratch, order->count + 1, sizeof *gaps);
    vlk__pairing pairs;
    if (!vlk__pairing_start(&pairs, &m->c.scratch, lists[0].count, lists[1].count))
        return;
    for (size_t i = 0; i < order->count; i++)
        gaps[i + 1] = gaps[i] + (order->entries[i].index[VLK_ANCESTOR] != VLK_ABSENT);
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 0; i < lists[side].count; i++)
            if (vlk__is_unpaired(&from_base[side], 1, i))
                pairs.signature[side][i] = vlk__blend(digest_of_comment(m, &lists[side], i),
                                                      gaps[lists[side].comments[i].entry]);
    vlk__pair_unique(&pairs, &m->c.scratch);
    for (uint32_t i = 0; i < lists[VLK_OURS].count; i++) {
        if (vlk__is_unpaired(&pairs, 0, i))
            continue;
        uint32_t *ours = &lists[VLK_OURS].comments[i].entry;
        uint32_t *theirs = &lists[VLK_THEIRS].comments[pairs.partner[0][i]].entry;
        *ours = *theirs = *ours < *theirs ? *ours : *theirs;
    }
}

static int compare_placed_comments(const void *a, const void *b)
{
    const vlk__placed_comment *one = a;
    const vlk__placed_comment *other = b;
    if (one->entry != other->entry)
        return one->entry < other->entry ? -1 : 1;
    return (one->serial > other->serial) - (one->serial < other->serial);
}

static vlk__placed_comment *heading_at(const vlk__comment_list *list, uint32_t index)
{
    return index == VLK_ABSENT ? NULL : &list->comments[index];
}

void vlk__place_headings(vlk__merger *m)
{
    vlk__comment_list *lists = m->level->headings;
    for (int version = 0; version < VLK_VERSIONS; version++) {
        if (!m->roots[version].digest || !m->roots[version].tree->doc->has_trivia)
            continue;
        add_headings(m, version, &lists[version]);
        if (make_room_for_comments(m, &lists[version]))
            add_headings(m, version, &lists[version]);
    }
    if (lists[VLK_OURS].count + lists[VLK_THEIRS].count + lists[VLK_ANCESTOR].count == 0)
        return;
    const vlk__scratch_block *mark = m->c.scratch.top;
    for (int version = 0; version < VLK_VERSIONS; version++)
        place_by_items(m, version);
    vlk__pairing pairs[2];
    if (pair_headings(m, &pairs[0], (int[]){VLK_ANCESTOR, VLK_OURS}) &&
        pair_headings(m, &pairs[1], (int[]){VLK_ANCESTOR, VLK_THEIRS})) {
        for (uint32_t i = 0; i < lists[VLK_ANCESTOR].count; i++)
            agree_on_place(&lists[VLK_ANCESTOR].comments[i],
                           heading_at(&lists[0], pairs[0].partner[0][i]),
                           heading_at(&lists[1], pairs[1].partner[0][i]));
        join_new_headings(m, pairs);
    }
    vlk__scratch_rewind(&m->c.scratch, mark);
    for (int version = 0; version < VLK_VERSIONS; version++)
        if (lists[version].count > 0)
            qsort(lists[version].comments, lists[version].count, sizeof(vlk__placed_comment),
                  compare_placed_comments);
}

void vlk__take_headings(vlk__merger *m, vlk__comment_list lists[VLK_VERSIONS])
{
    for (int version = 0; version < VLK_VERSIONS; version++) {
        vlk__comment_list *rest = &m->level->headings[version];
        lists[version] = (vlk__comment_list){rest->comments, 0};
        for (; rest->count > 0 && rest->comments->entry == m->level->next;
             rest->count--, rest->comments++)
            lists[version].count++;
    }
}
