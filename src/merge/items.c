/* Writes our text with their changes made in it. A Value that one side left alone is taken whole
 * from the other, where that keeps our layout; any other container is merged item by item. */
#include "merge/merger.h"

/* ---- Choosing a Value ---- */

static bool is_above_arrival(const vlk__merger *m, const vlk__merged_item *item, int side)
{
    return vlk__arrival_of(&m->moves, side, item->in[side].subtree).is_above_arrival;
}

static size_t count_line_breaks(vlk_text text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += text.data[i] == '\n';
    return count;
}

/* When elements come or go in a list that we left alone, a single line is no layout of ours, and
 * their rows are the only ones that fit. */
static bool prefers_their_layout(const vlk__merged_item *item)
{
    const vlk__item_text *ours = &item->in[VLK_OURS];
    const vlk__item_text *theirs = &item->in[VLK_THEIRS];
    uint32_t count = vlk__subtree_count(theirs->subtree);
    if (count == vlk__subtree_count(ours->subtree))
        return false;
    if (!vlk__text_has(ours->value, '\n'))
        return vlk__text_equal(ours->value, item->in[VLK_ANCESTOR].value);
    if (vlk__subtree_kind(theirs->subtree) != VLK_KIND_VALUES ||
        vlk__holds_kind(theirs->subtree, VLK_KIND_PAIRS) ||
        vlk__holds_kind(theirs->subtree, VLK_KIND_VALUES))
        return false;
    size_t lines = count_line_breaks(theirs->value);
    return lines > 0 && lines < count;
}

static bool is_as_in_base(const vlk__merged_item *item, int side)
{
    const vlk__digest *base = item->in[VLK_ANCESTOR].subtree.digest;
    return base && base->detail == item->in[side].subtree.digest->detail;
}

static vlk__choice choose_value(vlk__merger *m, const vlk__merged_item *item)
{
    const vlk__subtree in[] = {item->in[0].subtree, item->in[1].subtree, item->in[2].subtree};
    if (in[VLK_OURS].digest->detail == in[VLK_THEIRS].digest->detail)
        return VLK_CHOOSE_OURS;
    bool are_alike = vlk__are_like_containers(in[0], in[1]) &&
                     vlk__are_like_containers(in[0], in[2]) &&
                     vlk__are_like_containers(in[1], in[2]);
    if (is_as_in_base(item, VLK_THEIRS))
        return are_alike && is_above_arrival(m, item, VLK_OURS) ? VLK_CHOOSE_BOTH : VLK_CHOOSE_OURS;
    if (is_as_in_base(item, VLK_OURS))
        return are_alike && (is_above_arrival(m, item, VLK_THEIRS) || !prefers_their_layout(item))
                   ? VLK_CHOOSE_BOTH
                   : VLK_CHOOSE_THEIRS;
    return are_alike && !vlk__is_indivisible(&m->c, in) ? VLK_CHOOSE_BOTH : VLK_CHOOSE_NEITHER;
}

static vlk__choice choose_key(const vlk__merged_item *item)
{
    const vlk__digest *base = item->in[VLK_ANCESTOR].subtree.digest;
    uint64_t ours = item->in[VLK_OURS].subtree.digest->key;
    uint64_t theirs = item->in[VLK_THEIRS].subtree.digest->key;
    if (ours == theirs || (base && base->key == theirs))
        return VLK_CHOOSE_OURS;
    return base && base->key == ours ? VLK_CHOOSE_THEIRS : VLK_CHOOSE_NEITHER;
}

static vlk__choice settle_choice(const vlk__merger *m, vlk__choice choice)
{
    return choice == VLK_CHOOSE_NEITHER ? vlk__favoured_side(m) : choice;
}

/* ---- Containers ---- */

static bool is_array_in(const vlk__merged_item *item, int version)
{
    return vlk__subtree_kind(item->in[version].subtree) == VLK_KIND_VALUES;
}

/* `{}` can stand for an empty array, so the sides may differ in their brackets. */
static bool becomes_array(const vlk__merged_item *item, const vlk__merge_order *order)
{
    if (order->count > 0 || !item->in[VLK_OURS].subtree.digest)
        return is_array_in(item, VLK_OURS) || is_array_in(item, VLK_THEIRS);
    bool we_chose = !item->in[VLK_ANCESTOR].subtree.digest ||
                    is_array_in(item, VLK_OURS) != is_array_in(item, VLK_ANCESTOR);
    return is_array_in(item, we_chose ? VLK_OURS : VLK_THEIRS);
}

/* Where a side settles the conflicts, the disputed items that it lacks are left out. */
static void drop_unfavoured(const vlk__merger *m, vlk__merge_order *order)
{
    vlk__choice side = vlk__favoured_side(m);
    if (side == VLK_CHOOSE_NEITHER)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < order->count; i++)
        if (!order->entries[i].dispute || order->entries[i].index[side] != VLK_ABSENT)
            order->entries[kept++] = order->entries[i];
    order->count = kept;
}

static void enter_merge_level(vlk__merger *m, const vlk__merged_item *item)
{
    const vlk__scratch_block *mark = m->c.scratch.top;
    vlk__merge_level *level = vlk__scratch_take(&m->c.scratch, 1, sizeof *level);
    vlk__container_versions versions = {
        .c = &m->c,
        .moves = &m->moves,
        .in = {item->in[0].subtree, item->in[1].subtree, item->in[2].subtree}};
    if (!level || !vlk__order_items(&versions, &level->order))
        return;
    drop_unfavoured(m, &level->order);
    level->outer = m->level;
    level->mark = mark;
    level->container = *item;
    level->is_array = becomes_array(item, &level->order);
    bool fits_ours =
        item->in[VLK_OURS].subtree.digest && level->is_array == is_array_in(item, VLK_OURS);
    level->bracket_side = fits_ours ? VLK_OURS : VLK_THEIRS;
    vlk__emit_tokens(&m->out, VLK_OURS, (vlk_text){item->in[level->bracket_side].value.data, 1});
    m->level = level;
    vlk__start_layout(m);
}

/* Our text of an item that they moved has the indentation of its old place. */
static void shift_to_final_margin(vlk__merger *m, const vlk__merged_item *item)
{
    if (!item->final_margin.base.data || m->conflicts != item->conflicts_before)
        return;
    vlk__emit_again(&m->out, &m->c.scratch, item->start, item->margin.base, item->final_margin);
}

/* The Value has been written. If the comments after it are in dispute, its closer goes with each.
 */
static void finish_item(vlk__merger *m, const vlk__merged_item *item)
{
    shift_to_final_margin(m, item);
    vlk__use_margins(m, item);
    if (item->tail != VLK_CHOOSE_NEITHER) {
        vlk__copy_tail(m, item, (int)item->tail);
    } else {
        char closer = vlk__emit_take_back(&m->out);
        m->out.margin = item->margin;
        for (int version = vlk__open_conflict(m, item, VLK_DISPUTE_COMMENT); version < VLK_VERSIONS;
             version = vlk__next_in_conflict(m, version)) {
            vlk__emit_tokens(&m->out, VLK_OURS, (vlk_text){&closer, 1});
            vlk__copy_tail(m, item, version);
        }
    }
    m->level->next++;
}

static void leave_merge_level(vlk__merger *m)
{
    vlk__merge_level *level = m->level;
    vlk__merge_inside(m);
    m->level = level->outer;
    if (m->level) {
        vlk_text value = level->container.in[level->bracket_side].value;
        vlk__emit_tokens(&m->out, VLK_OURS, (vlk_text){value.data + value.size - 1, 1});
        finish_item(m, &level->container);
    }
    vlk__scratch_rewind(&m->c.scratch, level->mark);
}

/* ---- Items ---- */

static void emit_key(vlk__merger *m, const vlk__merged_item *item, int key_side, int middle_side)
{
    vlk__emit_tokens(&m->out, key_side, item->in[key_side].key);
    vlk__emit_stretch(&m->out, middle_side, item->in[middle_side].middle);
}

static void merge_lone_item(vlk__merger *m, vlk__merged_item *item, vlk__dispute dispute)
{
    int owner = item->in[VLK_OURS].subtree.digest ? VLK_OURS : VLK_THEIRS;
    if (!dispute || vlk__favoured_side(m) != VLK_CHOOSE_NEITHER) {
        item->tail = (vlk__choice)owner;
        vlk__copy_lead(m, item, owner);
        emit_key(m, item, owner, owner);
        if (!dispute && is_above_arrival(m, item, owner)) {
            enter_merge_level(m, item);
            return;
        }
        vlk__emit_tokens(&m->out, owner, item->in[owner].value);
        finish_item(m, item);
        return;
    }
    for (int version = vlk__open_conflict(m, item, dispute); version < VLK_VERSIONS;
         version = vlk__next_in_conflict(m, version)) {
        if (!item->in[version].subtree.digest)
            continue;
        vlk__copy_lead(m, item, version);
        emit_key(m, item, version, version);
        vlk__emit_tokens(&m->out, version, item->in[version].value);
        vlk__copy_tail(m, item, version);
    }
    m->level->next++;
}

/* Whose version of each part of an item to write. */
typedef struct item_choices {
    vlk__choice key, middle, value;
} item_choices;

/* In a conflict, each side shows its own version of what is not settled. */
static int version_shown(vlk__choice choice, int version)
{
    bool is_settled = choice == VLK_CHOOSE_OURS || choice == VLK_CHOOSE_THEIRS;
    return is_settled && version != VLK_ANCESTOR ? (int)choice : version;
}

static void mark_disputed_item(vlk__merger *m, vlk__merged_item *item, item_choices chosen,
                               vlk__dispute dispute)
{
    if (!dispute && chosen.key == VLK_CHOOSE_NEITHER)
        dispute = VLK_DISPUTE_REPLACED;
    else if (!dispute && chosen.value != VLK_CHOOSE_NEITHER)
        dispute = VLK_DISPUTE_COMMENT;
    else if (!dispute)
        dispute = item->in[VLK_ANCESTOR].subtree.digest ? VLK_DISPUTE_CHANGED : VLK_DISPUTE_ADDED;
    item->margin = m->level->item_margin;
    item->comma_may_wait = false;
    vlk__use_margins(m, item);
    for (int version = vlk__open_conflict(m, item, dispute); version < VLK_VERSIONS;
         version = vlk__next_in_conflict(m, version)) {
        int shown = version_shown(chosen.value, version);
        if (!item->in[version].subtree.digest)
            continue;
        emit_key(m, item, version_shown(chosen.key, version),
                 version_shown(chosen.middle, version));
        vlk__emit_tokens(&m->out, shown, item->in[shown].value);
        vlk__copy_tail(m, item, version_shown(item->tail, version));
    }
    m->level->next++;
}

/* Whether a dispute over the comment after it can be marked around its closer alone. */
static bool has_closer_apart(const vlk__merged_item *item, vlk__choice value)
{
    const vlk__item_text *shown = &item->in[version_shown(value, VLK_OURS)];
    return !vlk__is_scalar(vlk__subtree_kind(shown->subtree)) &&
           (value == VLK_CHOOSE_BOTH || vlk__text_has(shown->value, '\n'));
}

static void merge_shared_item(vlk__merger *m, vlk__merged_item *item, vlk__dispute dispute)
{
    const vlk__item_text *in = item->in;
    vlk__merge_lead(m, item);
    item->tail =
        settle_choice(m, vlk__choose_comments(m, (vlk_text[]){in[0].tail, in[1].tail, in[2].tail}));
    item_choices chosen = {
        settle_choice(m, dispute && in[0].subtree.digest->key != in[1].subtree.digest->key
                             ? VLK_CHOOSE_NEITHER
                             : choose_key(item)),
        settle_choice(
            m, vlk__choose_comments(m, (vlk_text[]){in[0].middle, in[1].middle, in[2].middle})),
        settle_choice(m, dispute ? VLK_CHOOSE_NEITHER : choose_value(m, item))};
    if (chosen.key == VLK_CHOOSE_NEITHER || chosen.middle == VLK_CHOOSE_NEITHER ||
        chosen.value == VLK_CHOOSE_NEITHER ||
        (item->tail == VLK_CHOOSE_NEITHER && !has_closer_apart(item, chosen.value))) {
        mark_disputed_item(m, item, chosen, dispute);
        return;
    }
    emit_key(m, item, (int)chosen.key, (int)chosen.middle);
    if (in[VLK_OURS].index == VLK_ABSENT) {
        item->final_margin = item->margin;
        item->margin = (vlk__indentation){in[VLK_OURS].margin, false};
        item->start = m->out.text->size;
        item->conflicts_before = m->conflicts;
        vlk__use_margins(m, item);
    }
    if (chosen.value == VLK_CHOOSE_BOTH) {
        enter_merge_level(m, item);
    } else {
        vlk__emit_tokens(&m->out, (int)chosen.value, in[chosen.value].value);
        finish_item(m, item);
    }
}

/* Whether our next item comes next, and has the comma before it in its lead. */
static bool comma_comes_first(const vlk__merger *m, const vlk__merge_entry *entry)
{
    const vlk__merge_entry *next = entry + 1;
    if (entry->index[VLK_OURS] == VLK_ABSENT || entry->dispute || next->dispute ||
        next->index[VLK_OURS] != entry->index[VLK_OURS] + 1)
        return false;
    vlk__item_text following = vlk__cut_item(m, VLK_OURS, next->index[VLK_OURS]);
    return vlk__text_has(following.heading, ',') || vlk__text_has(following.lead, ',');
}

/* Finds the versions of an item that are in other containers. */
static void cut_relocated_versions(vlk__merger *m, vlk__merged_item *item)
{
    int mover = item->in[VLK_OURS].subtree.digest ? VLK_OURS : VLK_THEIRS;
    uint32_t place = vlk__subtree_place(item->in[mover].subtree);
    uint32_t origin = m->moves.matches[mover].pairs.partner[1][place];
    m->moves.states[mover][place].is_written = true;
    item->in[VLK_ANCESTOR] = vlk__cut_relocated_item(m, VLK_ANCESTOR, origin);
    if (!item->in[!mover].subtree.digest)
        item->in[!mover] =
            vlk__cut_relocated_item(m, !mover, m->moves.matches[!mover].pairs.partner[0][origin]);
}

static void merge_next_item(vlk__merger *m)
{
    const vlk__merge_level *level = m->level;
    const vlk__merge_entry *entry = &level->order.entries[level->next];
    bool is_last = level->next + 1 == level->order.count;
    vlk__merged_item item = {.needs_comma = level->is_array && (!is_last || level->has_last_comma),
                             .comma_may_wait =
                                 level->is_array && !is_last && comma_comes_first(m, entry)};
    for (int version = 0; version < VLK_VERSIONS; version++)
        item.in[version] = vlk__cut_item(m, version, entry->index[version]);
    if (entry->is_relocated)
        cut_relocated_versions(m, &item);
    vlk__merge_heading(m, &item, entry->dispute != VLK_DISPUTE_NONE);
    if (item.in[VLK_OURS].subtree.digest && item.in[VLK_THEIRS].subtree.digest)
        merge_shared_item(m, &item, entry->dispute);
    else
        merge_lone_item(m, &item, entry->dispute);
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

void vlk__merge_documents(vlk__merger *m)
{
    vlk__merge_entry root = {.index = {0, 0, m->roots[VLK_ANCESTOR].digest ? 0 : VLK_ABSENT}};
    vlk__merge_level document = {.mark = m->c.scratch.top, .order = {&root, 1}};
    m->level = &document;
    for (int version = 0; version < VLK_VERSIONS; version++)
        m->out.step[version] =
            m->roots[version].digest ? first_indentation(m->texts[version]) : VLK_LITERAL("  ");
    vlk__emit_tokens(&m->out, VLK_OURS, (vlk_text){m->texts[VLK_OURS].data, m->out.body_start});
    vlk__start_layout(m);
    while (m->level && !m->out.failure && !m->c.scratch.failed) {
        if (m->level->next < m->level->order.count)
            merge_next_item(m);
        else
            leave_merge_level(m);
    }
    m->level = NULL;
    vlk__emit_end(&m->out);
}
