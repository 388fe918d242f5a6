/* Writes our text with their changes woven in. A Value that one side left alone is taken whole from
 * the other, where that keeps our layout; any other container is merged item by item. */
#include "base/message.h"
#include "merge/merger.h"
#include "tree/path.h"

enum {
    LONGEST_TUPLE = 4
};

/* ---- Conflicts ---- */

static const char *reason_for_conflict(const vlk__merged_item *item, vlk__dispute dispute)
{
    bool is_ours = item->in[VLK_OURS].view.digest != NULL;
    switch (dispute) {
    case VLK_DISPUTE_ADDED:
        return "added by both sides, differently";
    case VLK_DISPUTE_REMOVED:
        return is_ours ? "changed by us and removed by them" : "removed by us and changed by them";
    case VLK_DISPUTE_PLACE:
        return is_ours ? "here in our order, which clashes with theirs"
                       : "here in their order, which clashes with ours";
    case VLK_DISPUTE_COMMENT:
        return "both sides changed its comments";
    default:
        return "changed by both sides";
    }
}

VLK_NOINLINE void vlk__open_conflict(vlk__merger *m, const vlk__merged_item *item,
                                     vlk__dispute dispute)
{
    size_t offset = vlk__splice_marker(&m->s, VLK_MARKER_OURS);
    if (m->s.failure || m->c.scratch.failed)
        return;
    for (; m->conflict.offset < offset; m->conflict.offset++)
        m->conflict.line += m->s.out->data[m->conflict.offset] == '\n';
    if (m->conflicts++ == 0)
        m->first_conflict = m->conflict;
    vlk__subtree view = item->in[item->in[VLK_OURS].view.digest ? VLK_OURS : VLK_THEIRS].view;
    char path[VLK_PATH_ROOM];
    vlk_finding finding =
        vlk__finding_at(vlk__subtree_value(view.digest ? view : m->roots[VLK_OURS]), false, path);
    finding.code = VLK_ERROR_CONFLICT;
    finding.rule = "conflict";
    finding.file = m->name;
    finding.position = m->conflict;
    finding.reason = reason_for_conflict(item, dispute);
    vlk__log(m->log, &finding);
}

static void end_side_of_conflict(vlk__merger *m, int side)
{
    vlk__splice_marker(&m->s, side == VLK_OURS ? VLK_MARKER_THEIRS : VLK_MARKER_END);
}

/* ---- Choosing a Value ---- */

static bool is_tuple(vlk__subtree array)
{
    return vlk__subtree_count(array) <= LONGEST_TUPLE &&
           vlk__subtree_kind(array) != VLK_KIND_PAIRS && vlk__holds_only_numbers(array);
}

/* Whether the elements make one Value together, so that a mix of both sides' would be neither's. */
static bool is_indivisible(vlk__subtree ours, vlk__subtree theirs, vlk__subtree base)
{
    if (ours.digest->meaning == theirs.digest->meaning)
        return false;
    if (!base.digest)
        return (vlk__subtree_kind(ours) == VLK_KIND_VALUES ||
                vlk__subtree_kind(theirs) == VLK_KIND_VALUES) &&
               !vlk__holds_kind(ours, VLK_KIND_PAIRS) && !vlk__holds_kind(theirs, VLK_KIND_PAIRS);
    return ours.digest->meaning != base.digest->meaning &&
           theirs.digest->meaning != base.digest->meaning && is_tuple(ours) && is_tuple(theirs) &&
           is_tuple(base);
}

/* When elements come or go, a list that we left on one line, as it was, has no layout of ours. */
static bool prefers_their_layout(const vlk__merged_item *item)
{
    const vlk__pieces *ours = &item->in[VLK_OURS];
    uint32_t count = vlk__subtree_count(ours->view);
    return count != vlk__subtree_count(item->in[VLK_THEIRS].view) &&
           !vlk__text_has(ours->value, '\n') &&
           vlk__text_equal(ours->value, item->in[VLK_ANCESTOR].value);
}

static bool is_as_in_base(const vlk__merged_item *item, int side)
{
    const vlk__digest *base = item->in[VLK_ANCESTOR].view.digest;
    return base && base->detail == item->in[side].view.digest->detail;
}

/* For a Value that cannot be merged item by item. */
static vlk__choice choose_whole(const vlk__merged_item *item)
{
    return is_as_in_base(item, VLK_OURS) ? VLK_CHOOSE_THEIRS : VLK_CHOOSE_NEITHER;
}

static vlk__choice choose_value(const vlk__merged_item *item)
{
    vlk__subtree ours = item->in[VLK_OURS].view;
    vlk__subtree theirs = item->in[VLK_THEIRS].view;
    vlk__subtree base = item->in[VLK_ANCESTOR].view;
    if (ours.digest->detail == theirs.digest->detail || is_as_in_base(item, VLK_THEIRS))
        return VLK_CHOOSE_OURS;
    if (!vlk__are_like_containers(ours, theirs) || !vlk__are_like_containers(ours, base) ||
        !vlk__are_like_containers(theirs, base) || is_indivisible(ours, theirs, base) ||
        (is_as_in_base(item, VLK_OURS) && prefers_their_layout(item)))
        return choose_whole(item);
    return VLK_CHOOSE_BOTH;
}

/* ---- Containers ---- */

static bool is_array_in(const vlk__merged_item *item, int version)
{
    return vlk__subtree_kind(item->in[version].view) == VLK_KIND_VALUES;
}

/* `{}` can stand for an empty array, so the sides may differ in their brackets. */
static bool becomes_array(const vlk__merged_item *item, const vlk__merge_plan *plan)
{
    if (plan->count > 0)
        return is_array_in(item, VLK_OURS) || is_array_in(item, VLK_THEIRS);
    bool we_chose = !item->in[VLK_ANCESTOR].view.digest ||
                    is_array_in(item, VLK_OURS) != is_array_in(item, VLK_ANCESTOR);
    return is_array_in(item, we_chose ? VLK_OURS : VLK_THEIRS);
}

/* Returns NULL if the container cannot be merged item by item, or memory runs out. */
static vlk__merge_level *plan_level(vlk__merger *m, const vlk__merged_item *item)
{
    const vlk__scratch_block *mark = m->c.scratch.top;
    vlk__merge_level *level = vlk__scratch_take(&m->c.scratch, 1, sizeof *level);
    vlk__subtree versions[] = {item->in[0].view, item->in[1].view, item->in[2].view};
    if (!level || !vlk__plan_merge(&m->c, versions, &level->plan)) {
        vlk__scratch_rewind(&m->c.scratch, mark);
        return NULL;
    }
    level->outer = m->level;
    level->mark = mark;
    level->container = *item;
    level->is_array = becomes_array(item, &level->plan);
    level->bracket_side = level->is_array == is_array_in(item, VLK_OURS) ? VLK_OURS : VLK_THEIRS;
    return level;
}

/* The Value has been written. If the comments after it are in dispute, its closer goes with each.
 */
static void finish_item(vlk__merger *m, const vlk__merged_item *item)
{
    vlk__use_margins(m, item);
    if (item->tail != VLK_CHOOSE_NEITHER) {
        vlk__copy_tail(m, item, (int)item->tail);
    } else {
        char closer = vlk__splice_take_back(&m->s);
        vlk__open_conflict(m, item, VLK_DISPUTE_COMMENT);
        m->s.margin = item->margin;
        for (int side = 0; side < 2; side++) {
            vlk__splice_tokens(&m->s, VLK_OURS, (vlk_text){&closer, 1});
            vlk__copy_tail(m, item, side);
            end_side_of_conflict(m, side);
        }
    }
    m->level->next++;
}

static void leave_level(vlk__merger *m)
{
    vlk__merge_level *level = m->level;
    vlk__merge_inside(m);
    m->level = level->outer;
    if (m->level) {
        vlk_text value = level->container.in[level->bracket_side].value;
        vlk__splice_tokens(&m->s, VLK_OURS, (vlk_text){value.data + value.size - 1, 1});
        finish_item(m, &level->container);
    }
    vlk__scratch_rewind(&m->c.scratch, level->mark);
}

/* ---- Items ---- */

static void weave_key(vlk__merger *m, const vlk__merged_item *item, int key_side, int middle_side)
{
    vlk__splice_tokens(&m->s, key_side, item->in[key_side].key);
    vlk__splice_stretch(&m->s, middle_side, item->in[middle_side].middle);
}

static void weave_lone_item(vlk__merger *m, vlk__merged_item *item, vlk__dispute dispute)
{
    int owner = item->in[VLK_OURS].view.digest ? VLK_OURS : VLK_THEIRS;
    if (dispute)
        vlk__open_conflict(m, item, dispute);
    for (int side = 0; side < 2; side++) {
        if (side == owner) {
            vlk__copy_lead(m, item, side);
            weave_key(m, item, side, side);
            vlk__splice_tokens(&m->s, side, item->in[side].value);
            vlk__copy_tail(m, item, side);
        }
        if (dispute)
            end_side_of_conflict(m, side);
    }
    m->level->next++;
}

/* In a conflict, each side shows its own version of what is not settled. */
static int side_shown(vlk__choice choice, int side)
{
    return choice == VLK_CHOOSE_OURS || choice == VLK_CHOOSE_THEIRS ? (int)choice : side;
}

static void weave_disputed_item(vlk__merger *m, vlk__merged_item *item, vlk__choice middle,
                                vlk__choice value)
{
    vlk__dispute dispute =
        item->in[VLK_ANCESTOR].view.digest ? VLK_DISPUTE_CHANGED : VLK_DISPUTE_ADDED;
    vlk__open_conflict(m, item, value == VLK_CHOOSE_NEITHER ? dispute : VLK_DISPUTE_COMMENT);
    item->margin = m->level->item_margin;
    item->comma_may_wait = false;
    vlk__use_margins(m, item);
    for (int side = 0; side < 2; side++) {
        weave_key(m, item, VLK_OURS, side_shown(middle, side));
        vlk__splice_tokens(&m->s, side_shown(value, side), item->in[side_shown(value, side)].value);
        vlk__copy_tail(m, item, side_shown(item->tail, side));
        end_side_of_conflict(m, side);
    }
    m->level->next++;
}

/* Whether a dispute over the comment after it can be marked around its closer alone. */
static bool has_closer_apart(const vlk__merged_item *item, vlk__choice value)
{
    const vlk__pieces *shown = &item->in[side_shown(value, VLK_OURS)];
    return !vlk__is_scalar(vlk__subtree_kind(shown->view)) &&
           (value == VLK_CHOOSE_BOTH || vlk__text_has(shown->value, '\n'));
}

static void weave_shared_item(vlk__merger *m, vlk__merged_item *item, vlk__dispute dispute)
{
    const vlk__pieces *in = item->in;
    vlk__merge_lead(m, item);
    vlk__choice middle =
        vlk__choose_comments(m, (vlk_text[]){in[0].middle, in[1].middle, in[2].middle});
    item->tail = vlk__choose_comments(m, (vlk_text[]){in[0].tail, in[1].tail, in[2].tail});
    vlk__choice value = dispute ? VLK_CHOOSE_NEITHER : choose_value(item);
    vlk__merge_level *inner = NULL;
    if (value == VLK_CHOOSE_BOTH && middle != VLK_CHOOSE_NEITHER) {
        inner = plan_level(m, item);
        value = inner ? VLK_CHOOSE_BOTH : choose_whole(item);
    }
    if (value == VLK_CHOOSE_NEITHER || middle == VLK_CHOOSE_NEITHER ||
        (item->tail == VLK_CHOOSE_NEITHER && !has_closer_apart(item, value))) {
        weave_disputed_item(m, item, middle, value);
        return;
    }
    weave_key(m, item, VLK_OURS, (int)middle);
    if (inner) {
        vlk__splice_tokens(&m->s, VLK_OURS, (vlk_text){in[inner->bracket_side].value.data, 1});
        m->level = inner;
        vlk__study_layout(m);
    } else {
        vlk__splice_tokens(&m->s, side_shown(value, VLK_OURS),
                           in[side_shown(value, VLK_OURS)].value);
        finish_item(m, item);
    }
}

/* Whether our next item comes next, and has the comma before it in its lead. */
static bool comma_comes_first(const vlk__merger *m, const vlk__merge_slot *slot)
{
    const vlk__merge_slot *next = slot + 1;
    return slot->index[VLK_OURS] != VLK_ABSENT && !slot->dispute && !next->dispute &&
           next->index[VLK_OURS] == slot->index[VLK_OURS] + 1 &&
           vlk__text_has(vlk__cut_item(m, VLK_OURS, next->index[VLK_OURS]).lead, ',');
}

static void weave_next_item(vlk__merger *m)
{
    const vlk__merge_level *level = m->level;
    const vlk__merge_slot *slot = &level->plan.slots[level->next];
    bool is_last = level->next + 1 == level->plan.count;
    vlk__merged_item item = {.needs_comma = level->is_array && (!is_last || level->has_last_comma),
                             .comma_may_wait =
                                 level->is_array && !is_last && comma_comes_first(m, slot)};
    for (int version = 0; version < VLK_VERSIONS; version++)
        item.in[version] = vlk__cut_item(m, version, slot->index[version]);
    if (item.in[VLK_OURS].view.digest && item.in[VLK_THEIRS].view.digest)
        weave_shared_item(m, &item, slot->dispute);
    else
        weave_lone_item(m, &item, slot->dispute);
}

/* One level of indentation: that of the first line that has any. */
static vlk_text first_indentation(vlk_text text)
{
    vlk_tokenizer tokenizer = vlk_tokenize(text.data, text.size);
    for (vlk_token token; vlk_next_token(&tokenizer, &token, NULL);) {
        const char *end = token.text.data + token.text.size;
        const char *start = end;
        while (start > token.text.data && (start[-1] == ' ' || start[-1] == '\t'))
            start--;
        if (token.kind == VLK_TOKEN_WHITESPACE && start > token.text.data && start < end)
            return vlk__text_between(start, end);
    }
    return VLK_LITERAL("  ");
}

void vlk__weave(vlk__merger *m)
{
    vlk__merge_slot root = {{0, 0, 0}, VLK_DISPUTE_NONE};
    vlk__merge_level document = {.mark = m->c.scratch.top, .plan = {&root, 1}};
    m->level = &document;
    for (int side = 0; side < 2; side++)
        m->s.step[side] = first_indentation(m->texts[side]);
    vlk__splice_tokens(&m->s, VLK_OURS, (vlk_text){m->texts[VLK_OURS].data, m->s.body_start});
    vlk__study_layout(m);
    while (m->level && !m->s.failure && !m->c.scratch.failed) {
        if (m->level->next < m->level->plan.count)
            weave_next_item(m);
        else
            leave_level(m);
    }
    m->level = NULL;
    vlk__splice_end(&m->s);
}
