/* The containers that are not merged item by item: tuples, grids and index buffers whose elements
 * have shifted, and what both sides added under one key. */
#include "match/shift.h"
#include "merge/order.h"

enum {
    LONGEST_TUPLE = 4,
    /* A row of a table has cells of several types. */
    LONGEST_TABLE_ROW = 64
};

typedef struct list_contents {
    uint32_t count, numbers, texts, rows, number_rows;
    size_t width;   /* of every row or text; 0 if they differ */
    bool has_index; /* its first row is short, and starts with an integer */
} list_contents;

static vlk_text text_of_cell(vlk__subtree cell)
{
    return vlk_get_text(vlk__subtree_value(cell));
}

static list_contents contents_of_list(vlk__subtree list)
{
    list_contents contents = {.count = vlk__subtree_count(list)};
    for (uint32_t i = 0; i < contents.count; i++) {
        vlk__subtree element = vlk__subtree_nth(list, i);
        bool is_row = !vlk__is_scalar(vlk__subtree_kind(element));
        bool is_text =
            !is_row && !element.digest->is_number && element.digest->kind != VLK_KIND_BARE;
        size_t width = is_text ? text_of_cell(element).size : element.digest->count;
        contents.numbers += element.digest->is_number;
        contents.texts += is_text;
        contents.rows += is_row;
        contents.number_rows += is_row && width > 0 && vlk__holds_only_numbers(element);
        contents.width = i == 0 || width == contents.width ? width : 0;
        if (i == 0 && contents.number_rows > 0 && width <= LONGEST_TUPLE)
            contents.has_index = !vlk__text_has(text_of_cell(vlk__subtree_child(element, 0)), '.');
    }
    return contents;
}

static bool is_table_row(list_contents list)
{
    bool is_mixed = (list.numbers > 0 && list.numbers < list.count) ||
                    (list.texts > 0 && list.texts < list.count);
    return is_mixed && list.count <= LONGEST_TABLE_ROW;
}

/* Whether a side kept the size of a list that is known by index, but not the places of its
 * elements. The cells of a grid's rows are side by side among the digests, so they are compared as
 * one list. */
static bool is_shifted_by(vlk__comparison *c, const vlk__subtree in[VLK_VERSIONS],
                          const list_contents lists[VLK_VERSIONS], int side)
{
    list_contents base = lists[VLK_ANCESTOR];
    if (base.count == 0 || lists[side].count != base.count)
        return false;
    vlk__subtree before = vlk__subtree_child(in[VLK_ANCESTOR], 0);
    vlk__subtree after = vlk__subtree_child(in[side], 0);
    bool is_grid = base.rows == base.count && lists[side].rows == base.count &&
                   base.width > LONGEST_TUPLE && base.width == lists[side].width &&
                   (base.number_rows == base.count || vlk__holds_repeats(c, before));
    if (is_grid &&
        vlk__may_have_shifted(c, vlk__subtree_children(before), vlk__subtree_children(after),
                              base.count * (uint32_t)base.width))
        return true;
    return (base.numbers == base.count || base.has_index ||
            vlk__holds_repeats(c, in[VLK_ANCESTOR])) &&
           vlk__may_have_shifted(c, before.digest, after.digest, base.count);
}

static bool would_be_ragged(const list_contents lists[VLK_VERSIONS])
{
    return lists[VLK_OURS].width != lists[VLK_THEIRS].width && lists[VLK_ANCESTOR].count > 1 &&
           lists[VLK_OURS].width > 0 && lists[VLK_THEIRS].width > 0 &&
           lists[VLK_ANCESTOR].width > 0;
}

/* Whether a side did more to a list than only add elements, or only remove them. */
static bool both_lost_and_gained(vlk__comparison *c, vlk__subtree before, vlk__subtree after)
{
    const vlk__scratch_block *mark = c->scratch.top;
    vlk__pairing pairs;
    if (!vlk__pairing_start(&pairs, &c->scratch, before.digest->count, after.digest->count))
        return false;
    vlk__sign_children(c, &pairs, (const vlk__subtree[]){before, after}, vlk__sign_key_and_meaning);
    vlk__pair_in_order(&pairs, &c->scratch);
    bool did_both = vlk__has_unpaired_on_both_sides(&pairs);
    vlk__scratch_rewind(&c->scratch, mark);
    return did_both;
}

/* Numbers, and elements that repeat, are known by their index alone, and other lists refer to them
 * by it. A change of length may have changed every index. */
static bool is_indivisible_resized(vlk__comparison *c, const vlk__subtree in[VLK_VERSIONS],
                                   const list_contents lists[VLK_VERSIONS])
{
    uint32_t count = lists[VLK_ANCESTOR].count;
    bool are_both_resized = lists[VLK_OURS].count != count && lists[VLK_THEIRS].count != count;
    for (int version = 0; version < VLK_VERSIONS; version++) {
        list_contents list = lists[version];
        if (list.count > 0 && (list.numbers == list.count || is_table_row(list) || list.has_index ||
                               (list.number_rows == list.count && are_both_resized) ||
                               (list.rows == list.count && vlk__holds_repeats(c, in[version]))))
            return true;
    }
    /* Rows that changed while others came or went may hide a change of columns. */
    int resizer = lists[VLK_OURS].count != count ? VLK_OURS : VLK_THEIRS;
    if (lists[VLK_ANCESTOR].number_rows == count && lists[VLK_ANCESTOR].width > LONGEST_TUPLE &&
        both_lost_and_gained(c, in[VLK_ANCESTOR], in[resizer]))
        return true;
    return vlk__holds_repeats(c, in[VLK_ANCESTOR]);
}

static bool holds_objects(const vlk__subtree in[VLK_VERSIONS])
{
    for (int version = 0; version < VLK_VERSIONS; version++)
        if (vlk__holds_kind(in[version], VLK_KIND_PAIRS))
            return true;
    return false;
}

bool vlk__is_indivisible(vlk__comparison *c, const vlk__subtree in[VLK_VERSIONS])
{
    const vlk__digest *ours = in[VLK_OURS].digest;
    const vlk__digest *theirs = in[VLK_THEIRS].digest;
    const vlk__digest *base = in[VLK_ANCESTOR].digest;
    bool is_object = ours->kind == VLK_KIND_PAIRS || theirs->kind == VLK_KIND_PAIRS;
    if (ours->meaning == theirs->meaning)
        return false;
    /* Of what both added, only a whole file or a list of objects is a collection for certain. */
    if (!base)
        return is_object ? ours->parent != VLK_ABSENT && ours->count > 0 && theirs->count > 0
                         : !holds_objects(in);
    if (is_object || ours->meaning == base->meaning || theirs->meaning == base->meaning ||
        holds_objects(in))
        return false;
    const list_contents lists[] = {contents_of_list(in[0]), contents_of_list(in[1]),
                                   contents_of_list(in[2])};
    if (would_be_ragged(lists) || is_shifted_by(c, in, lists, VLK_OURS) ||
        is_shifted_by(c, in, lists, VLK_THEIRS))
        return true;
    if (ours->count != base->count || theirs->count != base->count)
        return is_indivisible_resized(c, in, lists);
    return is_table_row(lists[VLK_ANCESTOR]) ||
           (base->count <= LONGEST_TUPLE && lists[VLK_ANCESTOR].rows == 0);
}
