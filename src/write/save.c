/* A save that changes only what was edited. Whatever is still where it was read is copied, with
 * the gaps between; a gap is put together anew only where its neighbours or comments changed. */
#include "token/tokenizer.h"
#include "write/writer.h"

/* An open container that keeps its layout. */
typedef struct kept_container {
    uint64_t ref;
    uint32_t origin;
    vlk__indent outer, inner; /* for its closer, and for an item on a line of its own */
    bool has_lines;           /* its items stand on lines of their own */
    bool last_comma;
    bool comma_first; /* each line after the first starts with its comma */
    bool rows_were_sought, spacing_is_known;
    bool omits_spaces; /* after its new commas */
    vlk__rows rows;    /* that new elements continue */
} kept_container;

/* An item next to a gap. `ref` is 0 for a bracket. `old_index` is the index that it had in this
 * container when that was read, or NOT_READ_HERE. */
typedef struct neighbour {
    uint64_t ref;
    uint32_t old_index;
} neighbour;

#define NOT_READ_HERE UINT32_MAX

static vlk_text source_text(const vlk__writer *w, uint32_t start, uint32_t end)
{
    return vlk__text_between(w->source + start, w->source + end);
}

static vlk__gap origin_gap(const vlk__writer *w, uint32_t origin, uint32_t index)
{
    return vlk__gap_before(w->doc, (vlk__location){origin, index});
}

static vlk_text lead_before(const vlk__writer *w, uint32_t origin, uint32_t index)
{
    vlk__gap gap = origin_gap(w, origin, index);
    return source_text(w, gap.split, gap.end);
}

static const char *comma_in(vlk_text stretch)
{
    for (;;) {
        vlk__comment next = vlk__next_comment(&stretch);
        if (next.comma || next.comment.size == 0)
            return next.comma;
    }
}

static bool ends_in_line_comment(vlk_text stretch)
{
    bool found = false;
    for (vlk__comment next; (next = vlk__next_comment(&stretch)).comment.size > 0;)
        found = vlk__is_line_comment(next.comment);
    return found;
}

static vlk_text skip_blanks(vlk_text text)
{
    while (text.size > 0 && (text.data[0] == ' ' || text.data[0] == '\t'))
        text = (vlk_text){text.data + 1, text.size - 1};
    return text;
}

static bool starts_with_line_break(vlk_text text)
{
    text = skip_blanks(text);
    return text.size > 0 && vlk__is_space(text.data[0]);
}

static bool has_blank_line(vlk_text lead)
{
    return vlk__next_comment(&lead).after_blank_line;
}

static bool starts_line_with_comma(vlk_text lead)
{
    return starts_with_line_break(lead) && comma_in(lead);
}

static void put_without_comma(vlk__writer *w, vlk_text stretch, const char *replacement)
{
    const char *comma = comma_in(stretch);
    if (comma) {
        /* Blanks that only set the comma off go with it. */
        if (skip_blanks(stretch).data != comma)
            vlk__put(w, vlk__text_between(stretch.data, comma));
        vlk__put(w, vlk__text(replacement));
        stretch = vlk__text_between(comma + 1, stretch.data + stretch.size);
    }
    vlk__put(w, stretch);
}

static bool has_own(const vlk_doc *doc, uint64_t ref, vlk_comment_place place)
{
    return vlk__is_item(ref) && vlk__has_own_trivia(vlk__item_of(doc, ref), place);
}

/* Whether the comments to write above a Value are the ones that stood there. */
static bool keeps_lead(const vlk_doc *doc, uint64_t ref)
{
    if (!doc->has_trivia || !vlk__is_item(ref))
        return true;
    return !has_own(doc, ref, VLK_COMMENT_ABOVE) && !vlk__has_displaced_comment(doc, ref) &&
           !vlk__lost_heading(doc, ref);
}

/* ---- Gaps ---- */

static bool has_commas(const vlk__writer *w, const kept_container *in)
{
    return vlk__kind_of(w->doc, in->ref) == VLK_KIND_VALUES;
}

/* Returns whether the line has to end here. */
static bool put_tail(vlk__writer *w, const kept_container *in, neighbour before, bool needs_comma)
{
    if (before.old_index == NOT_READ_HERE || has_own(w->doc, before.ref, VLK_COMMENT_AFTER)) {
        if (needs_comma)
            vlk__put_byte(w, ',');
        return vlk__format_after(w, before.ref, (vlk__location){0});
    }
    vlk__gap gap = origin_gap(w, in->origin, before.old_index + 1);
    vlk_text tail = source_text(w, gap.start, gap.split);
    if (needs_comma && !comma_in(tail))
        vlk__put_byte(w, ',');
    if (needs_comma)
        vlk__put(w, tail);
    else
        put_without_comma(w, tail, "");
    return ends_in_line_comment(tail);
}

/* Returns whether a comment follows the opening bracket. */
static bool put_opener_tail(vlk__writer *w, const kept_container *in)
{
    if (has_own(w->doc, in->ref, VLK_COMMENT_OPENER))
        return vlk__format_opener(w, in->ref);
    vlk__gap gap = origin_gap(w, in->origin, 0);
    vlk__put(w, source_text(w, gap.start, gap.split));
    return gap.split > gap.start;
}

/* Copies a lead that starts a line or holds a comment, and returns whether it was one. */
static bool put_kept_lead(vlk__writer *w, vlk_text lead, bool is_first)
{
    if (!starts_with_line_break(lead)) {
        if (!vlk__has_comment(lead))
            return false;
        /* On the line of the item before, the comment would become that item's. */
        vlk__new_line(w);
        lead = skip_blanks(lead);
    }
    while (is_first && starts_with_line_break(lead)) {
        const char *newline = memchr(lead.data, '\n', lead.size);
        vlk_text rest = vlk__text_between(newline + 1, lead.data + lead.size);
        if (!starts_with_line_break(rest))
            break;
        lead = skip_blanks(rest);
    }
    put_without_comma(w, lead, " ");
    return true;
}

/* Copies the detached headings that go in a gap, and returns whether there were any. */
static bool put_headings(vlk__writer *w, const kept_container *in, neighbour before,
                         neighbour after, bool is_first)
{
    vlk__headings headings = vlk__headings_after(w->doc, in->ref, before.ref);
    bool any = false;
    for (vlk__span span; (span = vlk__next_heading(w->doc, &headings)).end > 0; any = true) {
        vlk_text heading = source_text(w, span.start, span.end);
        if (any && !has_blank_line(heading))
            vlk__end_line(w);
        put_kept_lead(w, heading, is_first && !any);
    }
    if (any)
        vlk__end_heading(w, in->ref, after.ref);
    return any;
}

/* Whether an item takes the place of one that started a line. */
static bool inherits_line(const vlk__writer *w, const kept_container *in, neighbour before,
                          neighbour after)
{
    if (before.ref && (after.old_index == NOT_READ_HERE || before.old_index >= after.old_index))
        return false;
    return vlk__text_has(lead_before(w, in->origin, before.ref ? before.old_index + 1 : 0), '\n');
}

/* A blank line between two groups outlives the first item of the second. */
static bool inherits_blank_line(const vlk__writer *w, const kept_container *in, neighbour before,
                                neighbour after)
{
    if (before.old_index >= after.old_index)
        return false;
    uint32_t next = vlk__parsed_child(w->doc, in->origin, before.old_index + 1);
    return !vlk__resolve(w->doc, next) && !vlk__has_heading_after(w->doc, in->ref, before.ref) &&
           has_blank_line(lead_before(w, in->origin, before.old_index + 1));
}

/* Whether a new item starts a line of its own. */
static bool starts_line(vlk__writer *w, const kept_container *in, neighbour before, neighbour item)
{
    if (!in->rows.array || !before.ref)
        return in->has_lines;
    size_t index = vlk__item_index(w->doc, vlk__item_of(w->doc, item.ref));
    return !vlk__has_room_in_row(w, &in->rows, index, item.ref);
}

static vlk_text space_between_items(const vlk__writer *w, kept_container *in, neighbour after)
{
    if (!in->spacing_is_known)
        in->omits_spaces = vlk__space_would_draw_warning(w->doc, in->ref);
    in->spacing_is_known = true;
    bool is_tight = (in->rows.is_tight || in->omits_spaces) &&
                    !vlk__keeps_space_before(w, after.ref, (vlk__location){in->origin, 0});
    return vlk__text(is_tight ? "" : " ");
}

static void put_lead(vlk__writer *w, kept_container *in, neighbour before, neighbour after,
                     bool must_break)
{
    bool is_first = !before.ref && !must_break;
    bool is_kept = after.old_index != NOT_READ_HERE && keeps_lead(w->doc, after.ref);
    vlk_text lead = after.old_index != NOT_READ_HERE ? lead_before(w, in->origin, after.old_index)
                                                     : VLK_LITERAL("");
    if (is_kept && starts_with_line_break(lead) && !has_blank_line(lead) &&
        inherits_blank_line(w, in, before, after))
        vlk__end_line(w);
    if (is_kept && put_kept_lead(w, lead, is_first))
        return;
    bool own_line = must_break || inherits_line(w, in, before, after) ||
                    (after.old_index == NOT_READ_HERE ? starts_line(w, in, before, after)
                                                      : vlk__text_has(lead, '\n'));
    if (is_kept && own_line)
        vlk__new_line(w);
    else if (!is_kept &&
             (own_line || vlk__has_comment_above(w->doc, after.ref, (vlk__location){0})))
        vlk__format_above(w, after.ref, (vlk__location){0}, is_first);
    else if (!is_first)
        vlk__put(w, is_kept && after.old_index > 0 && has_commas(w, in) && !comma_in(lead)
                        ? lead
                        : space_between_items(w, in, after));
    else if (!vlk__has_comment(lead_before(w, in->origin, 0)))
        vlk__put(w, lead_before(w, in->origin, 0));
}

static void put_comma_first_lead(vlk__writer *w, kept_container *in, neighbour before,
                                 neighbour after, bool must_break)
{
    vlk_text lead = after.old_index != NOT_READ_HERE ? lead_before(w, in->origin, after.old_index)
                                                     : VLK_LITERAL("");
    if (!before.ref) {
        vlk_text first_lead = lead_before(w, in->origin, 0);
        if (must_break || vlk__has_comment(first_lead) ||
            vlk__has_comment_above(w->doc, after.ref, (vlk__location){0}))
            put_lead(w, in, before, after, must_break);
        else
            vlk__put(w, first_lead);
    } else if (keeps_lead(w->doc, after.ref) && starts_line_with_comma(lead)) {
        vlk__put(w, lead);
    } else {
        vlk__format_above(w, after.ref, (vlk__location){0}, false);
        vlk__put(w, VLK_LITERAL(", "));
    }
}

static void put_last_lead(vlk__writer *w, const kept_container *in, bool must_break)
{
    vlk_text last_lead = lead_before(w, in->origin, vlk__parsed_count(w->doc, in->origin));
    if (has_own(w->doc, in->ref, VLK_COMMENT_INSIDE)) {
        must_break |= vlk__format_inside(w, in->ref, false) || vlk__text_has(last_lead, '\n');
        last_lead = VLK_LITERAL("");
    }
    if (put_kept_lead(w, last_lead, false))
        return;
    w->margin = in->outer;
    if (must_break)
        vlk__new_line(w);
    else
        put_without_comma(w, last_lead, "");
}

static bool may_come_out_bare(const vlk__writer *w, uint64_t ref)
{
    vlk__kind kind = vlk__kind_of(w->doc, ref);
    return kind == VLK_KIND_BARE ||
           (kind == VLK_KIND_SINGLE_QUOTED && w->convert_to == VLK_STYLE_STANDARD);
}

static VLK_NOINLINE void put_gap(vlk__writer *w, kept_container *in, neighbour before,
                                 neighbour after)
{
    const vlk_doc *doc = w->doc;
    bool were_adjacent =
        after.old_index != NOT_READ_HERE &&
        (before.ref ? before.old_index + 1 == after.old_index && before.old_index != NOT_READ_HERE
                    : after.old_index == 0);
    bool keeps_tail = before.ref ? !has_own(doc, before.ref, VLK_COMMENT_AFTER)
                                 : !has_own(doc, in->ref, VLK_COMMENT_OPENER);
    if (were_adjacent && keeps_tail && !vlk__has_heading_after(doc, in->ref, before.ref) &&
        (after.ref ? keeps_lead(doc, after.ref) : !has_own(doc, in->ref, VLK_COMMENT_INSIDE))) {
        vlk__gap gap = origin_gap(w, in->origin, after.old_index);
        vlk__put(w, source_text(w, gap.start, gap.end));
        /* A bare TrueValue needs a space before a Key, where the one it replaced did not. */
        if (gap.start == gap.end && before.ref && after.ref && may_come_out_bare(w, before.ref))
            vlk__put_byte(w, ' ');
        return;
    }
    if (after.old_index == NOT_READ_HERE && has_commas(w, in) && !w->formats &&
        !in->rows_were_sought) {
        vlk__rows rows = vlk__shared_lines_of(w, in->ref);
        if (rows.array &&
            vlk__looks_packed(w, vlk__location_of(doc, in->origin, (vlk__location){0})))
            in->rows = rows;
        in->rows_were_sought = true;
    }
    vlk__indent margin = w->margin;
    w->margin = in->inner;
    bool needs_comma = has_commas(w, in) && (after.ref ? !in->comma_first : in->last_comma);
    bool must_break = before.ref ? put_tail(w, in, before, needs_comma) : put_opener_tail(w, in);
    must_break |= put_headings(w, in, before, after, !before.ref && !must_break);
    if (!after.ref)
        put_last_lead(w, in, must_break);
    else if (in->comma_first)
        put_comma_first_lead(w, in, before, after, must_break);
    else
        put_lead(w, in, before, after, must_break);
    w->margin = margin;
}

/* ---- Containers ---- */

static VLK_NOINLINE neighbour neighbour_at(const vlk_doc *doc, uint64_t container, size_t index,
                                           uint32_t likely_index)
{
    vlk__location location = {vlk__origin(doc, container), likely_index};
    if (index == vlk__count(doc, container))
        return (neighbour){0, vlk__parsed_count(doc, location.parent)};
    uint64_t ref = vlk__child(doc, container, index);
    uint32_t node = vlk__origin(doc, ref);
    return (neighbour){ref, node && vlk__find_location(doc, node, &location) ? location.index
                                                                             : NOT_READ_HERE};
}

/* Whether the array stood on one line, just as the formatter puts it. */
static bool was_formatted_line(const vlk__writer *w, uint32_t origin)
{
    uint32_t count = vlk__parsed_count(w->doc, origin);
    if (vlk__head_byte(w->doc->words[origin]) > VLK_ONE_LINE_WEIGHT)
        return false;
    for (uint32_t i = 0; i <= count; i++) {
        vlk__gap gap = origin_gap(w, origin, i);
        if (!vlk__text_is(source_text(w, gap.start, gap.end), i == 0 || i == count ? "" : ", "))
            return false;
    }
    return true;
}

/* Whether anything but the text of TrueValues changed, at any depth. */
static bool was_reshaped(const vlk__writer *w, uint64_t ref, size_t depth)
{
    const vlk_doc *doc = w->doc;
    uint32_t origin = vlk__origin(doc, ref);
    if (!origin || depth > w->max_depth || (vlk__is_item(ref) && vlk__item_of(doc, ref)->extras))
        return true;
    vlk__kind kind = vlk__kind_of(doc, ref);
    if (vlk__form(kind) != vlk__form(vlk__parsed_kind(doc, origin)))
        return true;
    if (vlk__is_scalar(kind) || vlk__as_parsed(doc, ref))
        return false;
    bool reshaped = vlk__count(doc, ref) != vlk__parsed_count(doc, origin);
    for (size_t i = 0; !reshaped && i < vlk__count(doc, ref); i++)
        reshaped = vlk__origin(doc, vlk__child(doc, ref, i)) != vlk__parsed_child(doc, origin, i) ||
                   was_reshaped(w, vlk__child(doc, ref, i), depth + 1);
    return reshaped;
}

/* Whether a container was on one line, just as it would be formatted, and no longer belongs there.
 */
static bool outgrew_line(vlk__writer *w, uint64_t ref)
{
    uint32_t origin = vlk__origin(w->doc, ref);
    if (!w->formats && vlk__is_packed_line(w->doc, origin))
        return vlk__outgrew_packed_line(w, ref) && was_reshaped(w, ref, w->depth);
    if (!was_formatted_line(w, origin) || vlk__fits_one_line(w, ref) ||
        !was_reshaped(w, ref, w->depth))
        return false;
    /* On a line that stays, breaking the array would break that line too. */
    return w->formats || !vlk__is_packed_line(
                             w->doc, vlk__location_of(w->doc, origin, (vlk__location){0}).parent);
}

/* A container is laid out by the rules once nothing that was read is left in it. So is one that
 * outgrew its line, so that a formatted file stays formatted. */
static VLK_NOINLINE bool keeps_layout(vlk__writer *w, uint64_t ref)
{
    const vlk_doc *doc = w->doc;
    uint32_t origin = vlk__origin(doc, ref);
    vlk__kind was = vlk__parsed_kind(doc, origin);
    if (vlk__is_scalar(was) ||
        (was == VLK_KIND_VALUES) != (vlk__kind_of(doc, ref) == VLK_KIND_VALUES))
        return false;
    size_t count = vlk__count(doc, ref);
    if (vlk__parsed_count(doc, origin) == 0)
        return count == 0 && !has_own(doc, ref, VLK_COMMENT_INSIDE) &&
               !has_own(doc, ref, VLK_COMMENT_OPENER);
    if (outgrew_line(w, ref))
        return false;
    for (size_t i = 0; i < count; i++)
        if (neighbour_at(doc, ref, i, 0).old_index != NOT_READ_HERE)
            return true;
    return false;
}

/* Takes the margin for new items from an old one that starts a line, if there is one. */
static VLK_NOINLINE void detect_layout(vlk__writer *w, kept_container *in)
{
    uint32_t count = vlk__parsed_count(w->doc, in->origin);
    vlk__gap last_gap = origin_gap(w, in->origin, count);
    in->last_comma = comma_in(source_text(w, last_gap.start, last_gap.end)) != NULL;
    in->comma_first = count > 0 && starts_line_with_comma(lead_before(w, in->origin, count - 1));
    in->inner = in->outer = w->margin;
    in->inner.size += in->inner.step;
    for (uint32_t i = count; i > 0; i--) {
        vlk_text lead = lead_before(w, in->origin, i - 1);
        if (!vlk__text_has(lead, '\n'))
            continue;
        in->has_lines = i == count;
        const char *end = lead.data + lead.size;
        while (end[-1] != '\n')
            end--;
        uint32_t start = (uint32_t)(end - w->source);
        end = skip_blanks(vlk__text_between(end, lead.data + lead.size)).data;
        in->inner.base = (vlk__span){start, (uint32_t)(end - w->source)};
        in->inner.size = 0;
        size_t outer_size = in->outer.base.end - in->outer.base.start + in->outer.size;
        size_t step = in->inner.base.end - start - outer_size;
        if (step >= 1 && step <= 8 && vlk__text_has(lead_before(w, in->origin, 0), '\n')) {
            in->inner.step = (uint8_t)step;
            in->inner.fill = end[-1];
        }
        w->margin = in->inner;
        return;
    }
}

static VLK_NOINLINE void put_key(vlk__writer *w, neighbour item)
{
    vlk__write_key(w, item.ref);
    vlk_text between = VLK_LITERAL(" ");
    if (item.old_index != NOT_READ_HERE) {
        uint32_t node = vlk__origin(w->doc, item.ref);
        vlk_text was =
            source_text(w, vlk__key_span(w->doc, node).end, vlk__value_span(w->doc, node).start);
        if (!vlk__has_comment(was) || keeps_lead(w->doc, item.ref))
            between = was;
    }
    vlk__put(w, between);
}

/* Formats a Value in the layout, default or packed, of those that were read around `place`. */
static VLK_NOINLINE void format_like_neighbours(vlk__writer *w, uint64_t ref, vlk__location place)
{
    bool packed = w->packs;
    if (!vlk__is_scalar(vlk__kind_of(w->doc, ref))) {
        w->packs = vlk__looks_packed(w, place);
        w->in_row = vlk__is_packed_line(w->doc, place.parent) ||
                    (w->packs && vlk__is_like_row(w, ref, place));
    }
    vlk__format_value(w, ref);
    w->packs = packed;
    w->in_row = false;
}

VLK_INLINE void save_container(vlk__writer *w, uint64_t ref)
{
    const vlk_doc *doc = w->doc;
    kept_container in = {.ref = ref, .origin = vlk__origin(doc, ref)};
    detect_layout(w, &in);
    vlk__put_byte(w, w->source[doc->words[in.origin + VLK_WORD_OFFSET]]);
    neighbour before = {0, NOT_READ_HERE};
    uint32_t last_index = 0;
    for (size_t i = 0; !w->failed; i++) {
        neighbour item = neighbour_at(doc, ref, i, before.old_index + 1);
        put_gap(w, &in, before, item);
        if (!item.ref)
            break;
        if (vlk__is_keyed(doc, item.ref))
            put_key(w, item);
        if (item.old_index != NOT_READ_HERE) {
            last_index = item.old_index;
            vlk__save_value(w, item.ref);
        } else if (w->formats) {
            vlk__format_value(w, item.ref);
        } else {
            format_like_neighbours(w, item.ref, (vlk__location){in.origin, last_index});
        }
        before = item;
    }
    vlk__put_byte(w, w->source[doc->words[in.origin + VLK_WORD_END] - 1]);
    w->margin = in.outer;
}

/* Text that was read can end up too deep by being moved, or under a lower limit. */
static void check_parsed_depth(vlk__writer *w, uint32_t node, size_t depth)
{
    if (vlk__is_scalar(vlk__parsed_kind(w->doc, node)) ||
        w->doc->parsed_depth <= w->max_depth - depth)
        return;
    if (depth == w->max_depth)
        vlk__write_too_deep(w, node);
    for (uint32_t i = 0; i < vlk__parsed_count(w->doc, node) && !w->failed; i++)
        check_parsed_depth(w, vlk__parsed_child(w->doc, node, i), depth + 1);
}

static VLK_NOINLINE void copy_parsed(vlk__writer *w, uint32_t node)
{
    check_parsed_depth(w, node, w->depth);
    vlk__span span = vlk__value_span(w->doc, node);
    vlk__put(w, source_text(w, span.start, span.end));
}

void vlk__save_value(vlk__writer *w, uint64_t ref)
{
    const vlk_doc *doc = w->doc;
    w->keep_next = false;
    bool was_read = vlk__origin(doc, ref) != 0;
    if (was_read && !vlk__need_source(w))
        return;
    if (vlk__as_parsed(doc, ref)) {
        copy_parsed(w, vlk__as_parsed(doc, ref));
    } else if (!was_read || vlk__is_scalar(vlk__kind_of(doc, ref))) {
        vlk__format_value(w, ref);
    } else if (!keeps_layout(w, ref)) {
        if (w->formats)
            vlk__format_value(w, ref);
        else
            format_like_neighbours(
                w, ref, vlk__location_of(doc, vlk__origin(doc, ref), (vlk__location){0}));
    } else if (w->depth == w->max_depth) {
        vlk__write_too_deep(w, ref);
    } else {
        w->depth++;
        save_container(w, ref);
        w->depth--;
    }
}

/* What follows the root: the comments on its line, and those below. */
static void save_after_root(vlk__writer *w)
{
    const vlk_doc *doc = w->doc;
    vlk__gap gap = origin_gap(w, 0, 1);
    vlk_text below = source_text(w, gap.split, gap.end);
    bool is_replaced = has_own(doc, doc->root, VLK_COMMENT_AFTER);
    if (is_replaced)
        vlk__format_after(w, doc->root, (vlk__location){0});
    else
        vlk__put(w, source_text(w, gap.start, gap.split));
    if (has_own(doc, doc->root, VLK_COMMENT_BELOW) ||
        (is_replaced && !starts_with_line_break(below)))
        vlk__format_below(w);
    else
        vlk__put(w, below);
}

void vlk__save_document(vlk__writer *w)
{
    const vlk_doc *doc = w->doc;
    if (!vlk__is_item(doc->root)) {
        check_parsed_depth(w, doc->parsed_root, 0);
        if (vlk__room(w, doc->text_size)) {
            vlk__restore_text(doc, w->at);
            w->at += doc->text_size;
        }
        return;
    }
    if (!vlk__need_source(w))
        return;
    vlk__span root = vlk__value_span(doc, doc->parsed_root);
    if (keeps_lead(doc, doc->root))
        vlk__put(w, source_text(w, 0, root.start));
    else
        vlk__format_head(w);
    vlk__save_value(w, doc->root);
    save_after_root(w);
}
