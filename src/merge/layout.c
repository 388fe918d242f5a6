/* The text between the items. Its layout is ours wherever we have an example of it. */
#include "merge/merger.h"

/* ---- Cutting the texts up ---- */

static vlk_text slice_of(const vlk__merger *m, int version, uint32_t start, uint32_t end)
{
    return (vlk_text){m->texts[version].data + start, end - start};
}

static bool breaks_line(vlk_text stretch)
{
    return vlk__text_has(stretch, '\n');
}

/* The whitespace that the last line of a stretch starts with. */
static vlk_text last_margin_in(vlk_text stretch)
{
    size_t start = stretch.size;
    while (start > 0 && stretch.data[start - 1] != '\n')
        start--;
    size_t end = start;
    while (end < stretch.size && (stretch.data[end] == ' ' || stretch.data[end] == '\t'))
        end++;
    return (vlk_text){stretch.data + start, end - start};
}

uint32_t vlk__item_count(const vlk__merger *m, int version)
{
    return m->level->outer ? vlk__subtree_count(m->level->container.in[version].subtree)
                           : m->roots[version].digest != NULL;
}

/* The gap before a child of the current level, which must be in this version. */
static vlk__gap gap_in_level(const vlk__merger *m, int version, uint32_t index)
{
    const vlk__digest *container = m->level->container.in[version].subtree.digest;
    vlk__location location = {container ? (uint32_t)container->ref : 0, index};
    return vlk__gap_before(m->roots[version].tree->doc, location);
}

static vlk__item_text cut_subtree(const vlk__merger *m, int version, vlk__subtree subtree,
                                  vlk_text outer_margin)
{
    const vlk_doc *doc = subtree.tree->doc;
    const vlk__digest *parent = vlk__subtree_parent(subtree).digest;
    uint32_t index = parent ? vlk__subtree_place(subtree) - parent->first : 0;
    uint32_t container = parent ? (uint32_t)parent->ref : 0;
    uint32_t node = (uint32_t)subtree.digest->ref;
    vlk__gap before = vlk__gap_before(doc, (vlk__location){container, index});
    vlk__gap after = vlk__gap_before(doc, (vlk__location){container, index + 1});
    vlk__span value = vlk__value_span(doc, node);
    uint32_t key_end = vlk__is_keyed(doc, node) ? vlk__key_span(doc, node).end : value.start;
    vlk_text above = slice_of(m, version, before.split, before.end);
    vlk_text lead = parent ? vlk__below_heading(above) : above;
    return (vlk__item_text){.subtree = subtree,
                            .index = index,
                            .heading = vlk__text_between(above.data, lead.data),
                            .lead = lead,
                            .key = slice_of(m, version, before.end, key_end),
                            .middle = slice_of(m, version, key_end, value.start),
                            .value = slice_of(m, version, value.start, value.end),
                            .tail = slice_of(m, version, after.start, after.split),
                            .margin = breaks_line(lead) ? last_margin_in(lead) : outer_margin};
}

static bool has_level(const vlk__merger *m, int version)
{
    return (m->level->outer ? m->level->container.in[version].subtree : m->roots[version]).digest;
}

vlk__item_text vlk__cut_item(const vlk__merger *m, int version, uint32_t index)
{
    const vlk_text none = {"", 0};
    const vlk__item_text *container = &m->level->container.in[version];
    uint32_t count = vlk__item_count(m, version);
    if (index < count)
        return cut_subtree(m, version,
                           m->level->outer ? vlk__subtree_nth(container->subtree, index)
                                           : m->roots[version],
                           container->margin);
    vlk__item_text item = {{NULL, NULL},     index, none, none, none, none, none, none,
                           container->margin};
    if (index == count && has_level(m, version)) {
        vlk__gap gap = gap_in_level(m, version, index);
        item.lead = slice_of(m, version, gap.split, gap.end);
    }
    return item;
}

vlk__item_text vlk__cut_relocated_item(const vlk__merger *m, int version, uint32_t place)
{
    vlk__item_text item =
        cut_subtree(m, version, vlk__subtree_at(m->roots[version].tree, place), VLK_LITERAL(""));
    if (!breaks_line(item.lead) && breaks_line(item.value))
        item.margin = last_margin_in(vlk__text_between(m->texts[version].data, item.value.data));
    item.index = VLK_ABSENT;
    item.heading.size = 0;
    return item;
}

/* A stretch is `opening comments closing`, where the comments may be empty. */
typedef struct stretch_parts {
    vlk_text opening, rest; /* `rest` starts at the first comment, if there is one */
    vlk_text closing;       /* all of the stretch if there is no comment */
    bool has_comma;
    bool opens_with_blank_line;
} stretch_parts;

static stretch_parts split_stretch(vlk_text stretch)
{
    const char *end = stretch.data + stretch.size;
    stretch_parts parts = {.closing = stretch};
    vlk__comment next = vlk__next_comment(&stretch);
    const char *first = next.comment.size > 0 ? next.comment.data : end;
    parts.opening = vlk__text_between(parts.closing.data, first);
    parts.rest = vlk__text_between(first, end);
    parts.opens_with_blank_line = next.after_blank_line;
    for (parts.has_comma = next.comma != NULL; next.comment.size > 0;) {
        parts.closing = stretch;
        next = vlk__next_comment(&stretch);
        parts.has_comma |= next.comma != NULL;
    }
    return parts;
}

/* ---- The start of a container ---- */

/* What stands between an item and the one before it, up to its first comment. */
static vlk_text example_lead(const vlk__item_text *item)
{
    return item->subtree.digest ? item->lead : VLK_LITERAL("");
}

static bool is_list_in_rows(const vlk__merger *m, int version)
{
    bool has[2] = {false, false};
    for (uint32_t i = 1;
         m->level->is_array && i < vlk__item_count(m, version) && !(has[0] && has[1]); i++)
        has[breaks_line(vlk__cut_item(m, version, i).lead)] = true;
    return has[0] && has[1];
}

static void learn_layout(vlk__merger *m)
{
    vlk__merge_level *level = m->level;
    int side = vlk__item_count(m, VLK_OURS) > 0 ? VLK_OURS : VLK_THEIRS;
    uint32_t count = vlk__item_count(m, side);
    vlk__item_text first = vlk__cut_item(m, side, 0);
    vlk__item_text second = vlk__cut_item(m, side, 1);
    level->first_lead = example_lead(&first);
    level->later_lead = example_lead(&second);
    level->has_last_comma =
        count > 0 && split_stretch(vlk__cut_item(m, side, count - 1).tail).has_comma;
    level->is_in_rows = is_list_in_rows(m, VLK_THEIRS);
    level->item_margin = (vlk__indentation){level->container.margin.base, level->outer != NULL};
    if (side == VLK_OURS && (breaks_line(level->first_lead) || breaks_line(level->later_lead)))
        level->item_margin =
            (vlk__indentation){(breaks_line(first.lead) ? first : second).margin, false};
    if (count == 1) {
        vlk__item_text theirs = vlk__cut_item(m, VLK_THEIRS, 1);
        bool is_lined = breaks_line(first.lead) || breaks_line(example_lead(&theirs));
        level->later_lead = is_lined ? VLK_LITERAL("\n") : VLK_LITERAL(" ");
    }
}

static void merge_comment_stretches(vlk__merger *m, const vlk__merged_item *item,
                                    const vlk_text stretches[VLK_VERSIONS])
{
    const vlk__scratch_block *mark = m->c.scratch.top;
    vlk__comment_list lists[VLK_VERSIONS];
    for (int version = 0; version < VLK_VERSIONS; version++)
        lists[version] = vlk__list_comments(m, stretches[version]);
    vlk__merge_comment_lists(m, item, lists);
    vlk__scratch_rewind(&m->c.scratch, mark);
}

/* The comment after an opening bracket stays there, so no item may follow it on its line. */
static void merge_opener_comment(vlk__merger *m)
{
    vlk_text comments[VLK_VERSIONS];
    for (int version = 0; version < VLK_VERSIONS; version++) {
        vlk__gap gap = has_level(m, version) ? gap_in_level(m, version, 0) : (vlk__gap){0};
        comments[version] =
            gap.split > gap.start ? slice_of(m, version, gap.start, gap.split) : VLK_LITERAL("");
    }
    vlk__choice choice = vlk__choose_comments(m, comments);
    vlk__use_margins(m, &m->level->container);
    if (choice == VLK_CHOOSE_NEITHER)
        choice = vlk__favoured_side(m);
    if (choice == VLK_CHOOSE_NEITHER) {
        merge_comment_stretches(m, &m->level->container, comments);
        m->out.must_end_line = true;
        return;
    }
    vlk__emit_stretch(&m->out, (int)choice, comments[choice]);
    m->out.must_end_line |= comments[choice].size > 0 && m->level->order.count > 0;
}

void vlk__start_layout(vlk__merger *m)
{
    learn_layout(m);
    vlk__place_headings(m);
    merge_opener_comment(m);
}

/* ---- Before and after an item ---- */

void vlk__use_margins(vlk__merger *m, const vlk__merged_item *item)
{
    for (int version = 0; version < VLK_VERSIONS; version++)
        m->out.old_margin[version] = item->in[version].margin;
    m->out.new_margin = item->margin;
    m->out.margin = m->level->item_margin;
}

/* A blank line is layout, but one that only they added or removed here is followed. */
static bool wants_blank_line(const vlk__merged_item *item, int side)
{
    bool blank[VLK_VERSIONS];
    for (int version = 0; version < VLK_VERSIONS; version++) {
        if (!item->in[version].subtree.digest)
            return split_stretch(item->in[side].lead).opens_with_blank_line;
        blank[version] = split_stretch(item->in[version].lead).opens_with_blank_line;
    }
    return blank[VLK_OURS] == blank[VLK_ANCESTOR] ? blank[VLK_THEIRS] : blank[VLK_OURS];
}

/* For an item that is new here, or has become the first, or has stopped being so. */
static void put_fitting_lead(vlk__merger *m, const vlk__merged_item *item, int side, bool is_blank)
{
    const vlk__item_text *own = &item->in[side];
    const vlk__merge_level *level = m->level;
    bool is_first = level->next == 0;
    stretch_parts parts = split_stretch(own->lead);
    vlk_text example = is_first ? level->first_lead : level->later_lead;
    if (!is_first && level->is_in_rows && side == VLK_THEIRS && own->index > 0)
        example = own->lead;
    if (item->follows_heading)
        vlk__emit_line(&m->out, false);
    else if (parts.rest.size > 0 && is_first && own->index == 0 && !breaks_line(parts.opening))
        vlk__emit_stretch(&m->out, side, parts.opening);
    else if (parts.rest.size > 0 || breaks_line(example))
        vlk__emit_line(&m->out, is_blank && !is_first);
    else
        vlk__emit_stretch(&m->out, VLK_OURS, split_stretch(example).opening);
    if (own->index != VLK_ABSENT) {
        vlk__emit_stretch(&m->out, side, parts.rest);
        return;
    }
    /* Comments from another container have its margin. */
    for (vlk__comment next; (next = vlk__next_comment(&parts.rest)).comment.size > 0;) {
        vlk__emit_stretch(&m->out, side, next.comment);
        vlk__emit_line(&m->out, false);
    }
}

static void start_lead(vlk__merger *m, vlk__merged_item *item)
{
    const vlk__item_text *ours = &item->in[VLK_OURS];
    if (breaks_line(ours->lead) && ours->index != VLK_ABSENT)
        m->level->item_margin = (vlk__indentation){ours->margin, false};
    if (ours->index > 0 && ours->index != VLK_ABSENT)
        m->level->later_lead = ours->lead;
    item->margin = m->level->item_margin;
    vlk__use_margins(m, item);
    m->out.broke_line = false;
}

static void end_lead(vlk__merger *m, vlk__merged_item *item)
{
    vlk__emit_owed_comma(&m->out);
    if (m->out.must_end_line)
        vlk__emit_line(&m->out, false);
    if (!m->out.broke_line)
        item->margin = m->level->container.margin;
    vlk__use_margins(m, item);
}

/* Whether a list is all of the comments in one stretch of text. */
static bool is_all_of_stretch(const vlk__comment_list *list, vlk_text stretch)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (vlk__next_comment(&stretch).comment.data != list->comments[i].text.comment.data)
            return false;
    return !vlk__has_comment(stretch);
}

void vlk__merge_heading(vlk__merger *m, vlk__merged_item *item, bool is_disputed)
{
    const vlk__item_text *in = item->in;
    vlk__comment_list lists[VLK_VERSIONS];
    vlk__take_headings(m, lists);
    vlk__choice choice = vlk__choose_comment_list(m, lists);
    if (choice != VLK_CHOOSE_NEITHER && lists[choice].count == 0)
        return;
    start_lead(m, item);
    if (choice == VLK_CHOOSE_OURS && !is_disputed &&
        is_all_of_stretch(&lists[choice], in[VLK_OURS].heading) &&
        (m->level->next == 0) == (in[VLK_OURS].index == 0) &&
        vlk__choose_comments(m, (vlk_text[]){in[0].lead, in[1].lead, in[2].lead}) ==
            VLK_CHOOSE_OURS) {
        vlk__emit_stretch(&m->out, VLK_OURS, in[VLK_OURS].heading);
        item->has_our_heading = true;
        return;
    }
    vlk__emit_owed_comma(&m->out);
    vlk__merge_comment_lists(m, item, lists);
    vlk__emit_blank_line(&m->out);
    item->follows_heading = true;
}

void vlk__copy_lead(vlk__merger *m, vlk__merged_item *item, int side)
{
    const vlk__item_text *own = &item->in[side];
    bool is_first = m->level->next == 0;
    bool is_blank = !item->has_our_heading && wants_blank_line(item, side);
    start_lead(m, item);
    if (side == VLK_OURS && !item->follows_heading && own->index != VLK_ABSENT &&
        is_first == (own->index == 0) &&
        (is_first || !breaks_line(own->lead) ||
         is_blank == split_stretch(own->lead).opens_with_blank_line)) {
        vlk__emit_stretch(&m->out, side, own->lead);
    } else {
        vlk__emit_owed_comma(&m->out);
        put_fitting_lead(m, item, side, is_blank);
    }
    end_lead(m, item);
}

void vlk__merge_lead(vlk__merger *m, vlk__merged_item *item)
{
    vlk_text leads[] = {item->in[0].lead, item->in[1].lead, item->in[2].lead};
    vlk__choice choice = vlk__choose_comments(m, leads);
    if (choice != VLK_CHOOSE_NEITHER) {
        vlk__copy_lead(m, item, (int)choice);
        return;
    }
    start_lead(m, item);
    vlk__emit_owed_comma(&m->out);
    merge_comment_stretches(m, item, leads);
    stretch_parts ours = split_stretch(leads[VLK_OURS]);
    vlk__emit_line(&m->out,
                   ours.rest.size > 0 && split_stretch(ours.closing).opens_with_blank_line);
    end_lead(m, item);
}

void vlk__copy_tail(vlk__merger *m, const vlk__merged_item *item, int side)
{
    vlk_text tail = item->in[side].tail;
    m->out.owes_comma = item->needs_comma;
    if (!split_stretch(tail).has_comma && !(item->comma_may_wait && side == VLK_OURS))
        vlk__emit_owed_comma(&m->out);
    vlk__emit_stretch(&m->out, side, tail);
}

/* ---- After the last item ---- */

void vlk__merge_inside(vlk__merger *m)
{
    const vlk__merge_level *level = m->level;
    const vlk_text insides[2] = {vlk__cut_item(m, 0, vlk__item_count(m, 0)).lead,
                                 vlk__cut_item(m, 1, vlk__item_count(m, 1)).lead};
    bool is_empty = level->order.count == 0;
    bool keeps_emptiness = is_empty == (vlk__item_count(m, VLK_OURS) == 0);
    vlk__comment_list lists[VLK_VERSIONS];
    vlk__take_headings(m, lists);
    vlk__choice choice = vlk__choose_comment_list(m, lists);
    vlk__use_margins(m, &level->container);
    if (choice == VLK_CHOOSE_NEITHER ||
        (lists[choice].count > 0 && !is_all_of_stretch(&lists[choice], insides[choice]))) {
        vlk__merge_comment_lists(m, &level->container, lists);
        m->out.must_end_line = true;
        m->out.margin = level->container.margin;
        vlk__emit_line(&m->out, false);
        return;
    }
    stretch_parts chosen = split_stretch(insides[choice]);
    if (choice == VLK_CHOOSE_OURS && keeps_emptiness &&
        is_all_of_stretch(&lists[choice], insides[choice])) {
        vlk__emit_stretch(&m->out, VLK_OURS, insides[VLK_OURS]);
    } else if (lists[choice].count > 0) {
        vlk__emit_line(&m->out, chosen.opens_with_blank_line && !is_empty);
        vlk__emit_stretch(&m->out, (int)choice, chosen.rest);
    } else if (!is_empty) {
        int side = keeps_emptiness ? VLK_OURS : VLK_THEIRS;
        vlk__emit_stretch(&m->out, side, split_stretch(insides[side]).closing);
    }
    m->out.margin = level->container.margin;
}
