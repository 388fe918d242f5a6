/* The layout rules for containers, for Values of any tier and under any options. */
#include "write/writer.h"

/* ---- What goes on one line ---- */

/* The TrueValues in a container, or at least VLK_HEAVY if something rules one line out. */
static size_t container_weight(const vlk__writer *w, uint64_t ref, size_t depth)
{
    const vlk_doc *doc = w->doc;
    uint32_t node = vlk__as_parsed(doc, ref);
    if (node && w->convert_to == VLK_STYLE_DEFAULT)
        return vlk__head_byte(doc->words[node]);
    if (vlk__kind_of(doc, ref) != VLK_KIND_VALUES || depth > w->max_depth ||
        (doc->has_trivia && vlk__has_comment_at_brackets(doc, ref)))
        return VLK_HEAVY;
    size_t weight = 0;
    for (size_t i = 0, count = vlk__count(doc, ref); i < count; i++) {
        uint64_t child = vlk__child(doc, ref, i);
        vlk__kind kind = vlk__kind_of(doc, child);
        if (!vlk__is_scalar(kind))
            weight += container_weight(w, child, depth + 1);
        else
            weight += kind != VLK_KIND_BARE && vlk__spans_lines(w, child) ? VLK_HEAVY : 1;
        if (weight > VLK_ONE_LINE_WEIGHT ||
            (doc->has_trivia && vlk__has_comment_around(doc, ref, i)))
            return VLK_HEAVY;
    }
    return weight;
}

bool vlk__fits_one_line(const vlk__writer *w, uint64_t ref)
{
    return container_weight(w, ref, w->depth) <= VLK_ONE_LINE_WEIGHT;
}

/* ---- Values ---- */

static VLK_NOINLINE void keep_layout(vlk__writer *w, uint64_t ref)
{
    size_t start = vlk__written(w);
    size_t max_size = w->max_size;
    /* Respelling can shrink the text, so the limit is applied then. */
    if (w->formats)
        w->max_size = SIZE_MAX / 2;
    w->keep_next = false;
    vlk__save_value(w, ref);
    w->max_size = max_size;
    w->keep_next = false;
    if (w->formats)
        vlk__respell_output(w, ref, start);
}

void vlk__format_value(vlk__writer *w, uint64_t ref)
{
    if (vlk__is_scalar(vlk__kind_of(w->doc, ref))) {
        w->keep_next = false;
        vlk__write_scalar(w, ref);
    } else if (w->keep_next) {
        w->in_row = false;
        keep_layout(w, ref);
    } else if (vlk__has_fast_path(w, ref)) {
        vlk__format_fast(w, ref);
    } else if (!(w->packs && vlk__pack_on_one_line(w, ref))) {
        vlk__format_container(w, ref);
    }
}

static size_t code_points_since(const vlk__writer *w, size_t start)
{
    size_t count = 0;
    for (const char *at = w->out->data + start; at < w->at; at++)
        count += !vlk__is_continuation(*at);
    return count;
}

static VLK_NOINLINE bool can_fill(const vlk__writer *w, uint64_t array)
{
    if (w->packs)
        return vlk__holds_numbers(w, array) || vlk__is_line_of_names(w, array);
    if (w->width == 0)
        return false;
    for (size_t i = 0, count = vlk__count(w->doc, array); i < count; i++) {
        uint64_t child = vlk__child(w->doc, array, i);
        if (!vlk__is_scalar(vlk__kind_of(w->doc, child)) || vlk__spans_lines(w, child))
            return false;
    }
    return true;
}

/* Each element joins the line if it fits there, and no comment or blank line stands in the way. */
static VLK_NOINLINE void fill_elements(vlk__writer *w, uint64_t array, bool is_first)
{
    size_t width = vlk__line_width(w);
    size_t column = SIZE_MAX;
    /* An element is first written on a line of its own, which may then be taken back. */
    size_t margin = (size_t)w->margin.size + (w->margin.base.end - w->margin.base.start);
    size_t line_start = margin + 2;
    w->max_size += line_start;
    for (size_t i = 0, count = vlk__count(w->doc, array); i < count && !w->failed; i++) {
        uint64_t child = vlk__child(w->doc, array, i);
        vlk__location guess = vlk__guess_location(w->doc, array, i);
        vlk_text lead = vlk__trivia_at(w->doc, child, VLK_COMMENT_ABOVE, guess).first;
        bool stands_alone = vlk__has_comment_above(w->doc, child, guess) ||
                            vlk__next_comment(&lead).after_blank_line;
        if (vlk__format_headings(w, array, i, is_first)) {
            stands_alone = true;
            is_first = false;
        }
        size_t line_end = vlk__written(w);
        vlk__format_above(w, child, guess, is_first);
        is_first = false;
        size_t start = vlk__written(w);
        vlk__format_value(w, child);
        if (i + 1 < count || w->last_comma)
            vlk__put_byte(w, ',');
        size_t length = code_points_since(w, start);
        if (!stands_alone && column < width && length < width - column && !w->failed) {
            size_t size = vlk__written(w) - start;
            w->out->data[line_end] = ' ';
            w->at = (char *)memmove(w->out->data + line_end + 1, w->out->data + start, size) + size;
            column += 1 + length;
        } else {
            column = margin + length;
        }
        size_t end = vlk__written(w);
        vlk__format_after(w, child, guess);
        if (vlk__written(w) > end)
            column = SIZE_MAX;
    }
    w->max_size -= line_start;
}

/* Writes an array in the rows that it was read in, and returns whether it had any. */
static VLK_NOINLINE bool format_rows(vlk__writer *w, uint64_t array, bool is_first)
{
    const vlk_doc *doc = w->doc;
    vlk__rows rows = vlk__rows_of(w, array);
    bool line_ended = true;
    for (size_t i = 0, count = vlk__count(doc, array); rows.array && i < count && !w->failed; i++) {
        uint64_t child = vlk__child(doc, array, i);
        vlk__location guess = vlk__guess_location(doc, array, i);
        if (vlk__format_headings(w, array, i, is_first)) {
            line_ended = true;
            is_first = false;
        }
        if (line_ended || !vlk__continues_row(w, &rows, i, child) ||
            vlk__has_comment_above(doc, child, guess))
            vlk__format_above(w, child, guess, is_first);
        else if (!rows.is_tight || vlk__keeps_space_before(w, child, guess))
            vlk__put_byte(w, ' ');
        is_first = false;
        w->in_row = vlk__was_in_row(doc, child);
        vlk__format_value(w, child);
        w->in_row = false;
        if (i + 1 < count || w->last_comma)
            vlk__put_byte(w, ',');
        size_t end = vlk__written(w);
        vlk__format_after(w, child, guess);
        line_ended = vlk__written(w) > end;
    }
    return rows.array != 0;
}

VLK_INLINE void format_lines(vlk__writer *w, uint64_t ref, size_t count, bool is_array,
                             bool is_first)
{
    const vlk_doc *doc = w->doc;
    for (size_t i = 0; i < count && !w->failed; i++) {
        uint64_t child = vlk__child(doc, ref, i);
        if (doc->has_trivia) {
            is_first &= !vlk__format_headings(w, ref, i, is_first);
            vlk__format_above(w, child, vlk__guess_location(doc, ref, i), is_first);
            is_first = false;
        } else {
            vlk__new_line(w);
        }
        if (!is_array) {
            vlk__write_key(w, child);
            vlk__put_byte(w, ' ');
        } else if (w->packs) {
            w->in_row = vlk__was_own_row(doc, child, vlk__guess_location(doc, ref, i));
        }
        vlk__format_value(w, child);
        if (is_array && (i + 1 < count || w->last_comma))
            vlk__put_byte(w, ',');
        if (doc->has_trivia)
            vlk__format_after(w, child, vlk__guess_location(doc, ref, i));
    }
}

const char *vlk__brackets_of(const vlk__writer *w, uint64_t ref)
{
    const vlk_doc *doc = w->doc;
    if (vlk__kind_of(doc, ref) == VLK_KIND_VALUES)
        return "[]";
    uint32_t node = vlk__origin(doc, ref);
    bool keeps_angles = node && w->convert_to == VLK_STYLE_DEFAULT &&
                        doc->text[vlk__value_span(doc, node).start] == '<';
    return keeps_angles ? "<>" : "{}";
}

void vlk__format_container(vlk__writer *w, uint64_t ref)
{
    const vlk_doc *doc = w->doc;
    if (w->depth == w->max_depth) {
        vlk__write_too_deep(w, ref);
        return;
    }
    w->depth++;
    const char *brackets = vlk__brackets_of(w, ref);
    size_t count = vlk__count(doc, ref);
    vlk__put_byte(w, brackets[0]);
    if (brackets[0] == '[' && !w->packs && vlk__fits_one_line(w, ref)) {
        for (size_t i = 0; i < count; i++) {
            if (i > 0)
                vlk__put(w, VLK_LITERAL(", "));
            uint64_t child = vlk__child(doc, ref, i);
            if (vlk__is_scalar(vlk__kind_of(doc, child)))
                vlk__write_scalar(w, child);
            else
                vlk__format_container(w, child);
        }
    } else {
        w->margin.size += w->margin.step;
        bool is_first = !(doc->has_trivia && vlk__format_opener(w, ref));
        bool is_array = brackets[0] == '[';
        bool in_rows = w->packs && format_rows(w, ref, is_first);
        if (!in_rows && is_array && can_fill(w, ref))
            fill_elements(w, ref, is_first);
        else if (!in_rows)
            format_lines(w, ref, count, is_array, is_first);
        bool is_empty = is_first && count == 0;
        if (doc->has_trivia) {
            is_empty &= !vlk__format_headings(w, ref, count, is_empty);
            is_empty &= !vlk__format_inside(w, ref, is_empty);
        }
        w->margin.size -= w->margin.step;
        if (!is_empty)
            vlk__new_line(w);
    }
    vlk__put_byte(w, brackets[1]);
    w->depth--;
}
