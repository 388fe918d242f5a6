/* The text between the items. Comments are merged like Values; layout is ours wherever we have an
 * example of it. */
#include "merge/merger.h"
#include "tree/trivia.h"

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

static uint32_t item_count_in(const vlk__merger *m, int version)
{
    return m->level->outer ? vlk__subtree_count(m->level->container.in[version].view)
                           : m->roots[version].digest != NULL;
}

static vlk__gap gap_in_level(const vlk__merger *m, int version, uint32_t index)
{
    const vlk__digest *container = m->level->container.in[version].view.digest;
    vlk__location seat = {container ? (uint32_t)container->ref : 0, index};
    return vlk__gap_before(m->roots[version].tree->doc, seat);
}

vlk__pieces vlk__cut_item(const vlk__merger *m, int version, uint32_t index)
{
    const vlk_text none = {"", 0};
    const vlk__pieces *container = &m->level->container.in[version];
    vlk__pieces item = {{NULL, NULL}, index, none, none, none, none, none, container->margin};
    if (index >= item_count_in(m, version))
        return item;
    item.view = m->level->outer ? vlk__subtree_child(container->view, index) : m->roots[version];
    const vlk_doc *doc = item.view.tree->doc;
    uint32_t node = (uint32_t)item.view.digest->ref;
    vlk__gap before = gap_in_level(m, version, index);
    vlk__gap after = gap_in_level(m, version, index + 1);
    vlk__span value = vlk__value_span(doc, node);
    uint32_t key_end = vlk__is_keyed(doc, node) ? vlk__key_span(doc, node).end : value.start;
    item.lead = slice_of(m, version, before.split, before.end);
    item.key = slice_of(m, version, before.end, key_end);
    item.middle = slice_of(m, version, key_end, value.start);
    item.value = slice_of(m, version, value.start, value.end);
    item.tail = slice_of(m, version, after.start, after.split);
    if (breaks_line(item.lead))
        item.margin = last_margin_in(item.lead);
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
    vlk__comment note = vlk__next_comment(&stretch);
    const char *first = note.comment.size > 0 ? note.comment.data : end;
    parts.opening = vlk__text_between(parts.closing.data, first);
    parts.rest = vlk__text_between(first, end);
    parts.opens_with_blank_line = note.after_blank_line;
    for (parts.has_comma = note.comma != NULL; note.comment.size > 0;) {
        parts.closing = stretch;
        note = vlk__next_comment(&stretch);
        parts.has_comma |= note.comma != NULL;
    }
    return parts;
}

void vlk__study_layout(vlk__merger *m)
{
    vlk__merge_level *level = m->level;
    int side = item_count_in(m, VLK_OURS) > 0 ? VLK_OURS : VLK_THEIRS;
    uint32_t count = item_count_in(m, side);
    vlk__pieces first = vlk__cut_item(m, side, 0);
    vlk__pieces second = vlk__cut_item(m, side, 1);
    level->first_lead = first.lead;
    level->later_lead = second.lead;
    if (count == 1) {
        vlk__pieces theirs = vlk__cut_item(m, VLK_THEIRS, 1);
        bool is_lined = breaks_line(first.lead) || breaks_line(theirs.lead);
        level->later_lead = is_lined ? VLK_LITERAL("\n") : VLK_LITERAL(" ");
    }
    level->has_last_comma =
        count > 0 && split_stretch(vlk__cut_item(m, side, count - 1).tail).has_comma;
    level->item_margin = (vlk__indentation){level->container.margin.base, level->outer != NULL};
    if (side == VLK_OURS && (breaks_line(first.lead) || breaks_line(second.lead)))
        level->item_margin =
            (vlk__indentation){(breaks_line(first.lead) ? first : second).margin, false};
}

/* ---- Comments ---- */

vlk__choice vlk__choose_comments(const vlk__merger *m, const vlk_text stretches[VLK_VERSIONS])
{
    uint64_t ours = vlk__digest_comments(m->c.seed, stretches[VLK_OURS]);
    uint64_t theirs = vlk__digest_comments(m->c.seed, stretches[VLK_THEIRS]);
    uint64_t base = vlk__digest_comments(m->c.seed, stretches[VLK_ANCESTOR]);
    if (theirs == base || theirs == ours)
        return VLK_CHOOSE_OURS;
    return ours == base ? VLK_CHOOSE_THEIRS : VLK_CHOOSE_NEITHER;
}

typedef struct comment_list {
    vlk__comment *notes;
    size_t count;
    size_t same_start, same_end; /* how many at either end are as in the base */
} comment_list;

static comment_list list_comments(vlk__merger *m, vlk_text stretch)
{
    comment_list list = {0};
    for (vlk_text rest = stretch; vlk__next_comment(&rest).comment.size > 0;)
        list.count++;
    list.notes = vlk__scratch_take(&m->c.scratch, list.count, sizeof *list.notes);
    if (!list.notes)
        list.count = 0;
    for (size_t i = 0; i < list.count; i++)
        list.notes[i] = vlk__next_comment(&stretch);
    return list;
}

static bool are_same_comment(const vlk__merger *m, vlk__comment a, vlk__comment b)
{
    return vlk__digest_comments(m->c.seed, a.comment) == vlk__digest_comments(m->c.seed, b.comment);
}

static void find_changed_comments(const vlk__merger *m, comment_list *list,
                                  const comment_list *base)
{
    size_t most = list->count < base->count ? list->count : base->count;
    while (list->same_start < most &&
           are_same_comment(m, list->notes[list->same_start], base->notes[list->same_start]))
        list->same_start++;
    while (list->same_start + list->same_end < most &&
           are_same_comment(m, list->notes[list->count - 1 - list->same_end],
                            base->notes[base->count - 1 - list->same_end]))
        list->same_end++;
}

static void splice_comment_lines(vlk__merger *m, int side, const comment_list *list, size_t start,
                                 size_t end)
{
    for (size_t i = start; i < end; i++) {
        vlk__splice_line(&m->s, list->notes[i].after_blank_line);
        vlk__splice_stretch(&m->s, side, list->notes[i].comment);
    }
}

/* For comments that both sides changed: in different places both changes are made, and otherwise
 * they conflict. Each comment gets a line of its own. */
static void combine_comments(vlk__merger *m, const vlk__merged_item *item,
                             const vlk_text stretches[VLK_VERSIONS])
{
    const vlk__scratch_block *mark = m->c.scratch.top;
    comment_list lists[VLK_VERSIONS];
    for (int version = 0; version < VLK_VERSIONS; version++)
        lists[version] = list_comments(m, stretches[version]);
    size_t base_count = lists[VLK_ANCESTOR].count;
    for (int side = 0; side < 2; side++)
        find_changed_comments(m, &lists[side], &lists[VLK_ANCESTOR]);
    int upper = base_count - lists[VLK_OURS].same_end <= lists[VLK_THEIRS].same_start ? VLK_OURS
                                                                                      : VLK_THEIRS;
    size_t upper_end = base_count - lists[upper].same_end;
    if (upper_end <= lists[!upper].same_start) {
        splice_comment_lines(m, upper, &lists[upper], 0,
                             lists[upper].count - lists[upper].same_end);
        splice_comment_lines(m, !upper, &lists[!upper], upper_end, lists[!upper].count);
    } else {
        vlk__open_conflict(m, item, VLK_DISPUTE_COMMENT);
        for (int side = 0; side < 2; side++) {
            splice_comment_lines(m, side, &lists[side], 0, lists[side].count);
            vlk__splice_marker(&m->s, side == VLK_OURS ? VLK_MARKER_THEIRS : VLK_MARKER_END);
        }
    }
    vlk__scratch_rewind(&m->c.scratch, mark);
}

/* ---- Before and after an item ---- */

void vlk__use_margins(vlk__merger *m, const vlk__merged_item *item)
{
    m->s.their_margin = item->in[VLK_THEIRS].margin;
    m->s.new_margin = item->margin;
    m->s.margin = m->level->item_margin;
}

/* A blank line is layout, but one that only they added or removed here is followed. */
static bool wants_blank_line(const vlk__merged_item *item, int side)
{
    bool blank[VLK_VERSIONS];
    for (int version = 0; version < VLK_VERSIONS; version++) {
        if (!item->in[version].view.digest)
            return split_stretch(item->in[side].lead).opens_with_blank_line;
        blank[version] = split_stretch(item->in[version].lead).opens_with_blank_line;
    }
    return blank[VLK_OURS] == blank[VLK_ANCESTOR] ? blank[VLK_THEIRS] : blank[VLK_OURS];
}

/* For an item that is new here, or has become the first, or has stopped being so. */
static void put_fitting_lead(vlk__merger *m, const vlk__pieces *own, int side, bool is_blank)
{
    const vlk__merge_level *level = m->level;
    bool is_first = level->next == 0;
    stretch_parts parts = split_stretch(own->lead);
    vlk_text example = is_first ? level->first_lead : level->later_lead;
    if (parts.rest.size > 0 && is_first && own->index == 0 && !breaks_line(parts.opening))
        vlk__splice_stretch(&m->s, side, parts.opening);
    else if (parts.rest.size > 0 || breaks_line(example))
        vlk__splice_line(&m->s, is_blank && !is_first);
    else
        vlk__splice_stretch(&m->s, VLK_OURS, split_stretch(example).opening);
    vlk__splice_stretch(&m->s, side, parts.rest);
}

static void start_lead(vlk__merger *m, vlk__merged_item *item)
{
    const vlk__pieces *ours = &item->in[VLK_OURS];
    if (breaks_line(ours->lead))
        m->level->item_margin = (vlk__indentation){ours->margin, false};
    if (ours->view.digest && ours->index > 0)
        m->level->later_lead = ours->lead;
    item->margin = m->level->item_margin;
    vlk__use_margins(m, item);
    m->s.broke_line = false;
}

static void end_lead(vlk__merger *m, vlk__merged_item *item)
{
    vlk__splice_owed_comma(&m->s);
    if (m->s.must_end_line)
        vlk__splice_line(&m->s, false);
    if (!m->s.broke_line)
        item->margin = m->level->container.margin;
    vlk__use_margins(m, item);
}

void vlk__copy_lead(vlk__merger *m, vlk__merged_item *item, int side)
{
    const vlk__pieces *own = &item->in[side];
    bool is_first = m->level->next == 0;
    bool is_blank = wants_blank_line(item, side);
    start_lead(m, item);
    if (side == VLK_OURS && is_first == (own->index == 0) &&
        (is_first || !breaks_line(own->lead) ||
         is_blank == split_stretch(own->lead).opens_with_blank_line)) {
        vlk__splice_stretch(&m->s, side, own->lead);
    } else {
        vlk__splice_owed_comma(&m->s);
        put_fitting_lead(m, own, side, is_blank);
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
    vlk__splice_owed_comma(&m->s);
    combine_comments(m, item, leads);
    stretch_parts ours = split_stretch(leads[VLK_OURS]);
    vlk__splice_line(&m->s,
                     ours.rest.size > 0 && split_stretch(ours.closing).opens_with_blank_line);
    end_lead(m, item);
}

void vlk__copy_tail(vlk__merger *m, const vlk__merged_item *item, int side)
{
    vlk_text tail = item->in[side].tail;
    m->s.owes_comma = item->needs_comma;
    if (!split_stretch(tail).has_comma && !(item->comma_may_wait && side == VLK_OURS))
        vlk__splice_owed_comma(&m->s);
    vlk__splice_stretch(&m->s, side, tail);
}

/* ---- After the last item ---- */

static vlk_text inside_of(const vlk__merger *m, int version)
{
    if (!(m->level->outer ? m->level->container.in[version].view : m->roots[version]).digest)
        return VLK_LITERAL("");
    vlk__gap gap = gap_in_level(m, version, item_count_in(m, version));
    return slice_of(m, version, gap.split, gap.end);
}

void vlk__merge_inside(vlk__merger *m)
{
    const vlk__merge_level *level = m->level;
    vlk_text insides[] = {inside_of(m, 0), inside_of(m, 1), inside_of(m, 2)};
    bool is_empty = level->plan.count == 0;
    bool keeps_emptiness = is_empty == (item_count_in(m, VLK_OURS) == 0);
    vlk__choice choice = vlk__choose_comments(m, insides);
    vlk__use_margins(m, &level->container);
    if (choice == VLK_CHOOSE_NEITHER) {
        combine_comments(m, &level->container, insides);
        m->s.must_end_line = true;
        m->s.margin = level->container.margin;
        vlk__splice_line(&m->s, false);
        return;
    }
    stretch_parts chosen = split_stretch(insides[choice]);
    if (choice == VLK_CHOOSE_OURS && keeps_emptiness) {
        vlk__splice_stretch(&m->s, VLK_OURS, insides[VLK_OURS]);
    } else if (chosen.rest.size > 0) {
        vlk__splice_line(&m->s, chosen.opens_with_blank_line && !is_empty);
        vlk__splice_stretch(&m->s, (int)choice, chosen.rest);
    } else if (!is_empty) {
        int side = keeps_emptiness ? VLK_OURS : VLK_THEIRS;
        vlk__splice_stretch(&m->s, side, split_stretch(insides[side]).closing);
    }
    m->s.margin = level->container.margin;
}
