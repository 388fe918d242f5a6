/* The layout rules. */
#include "write/writer.h"

/* ---- Comments and blank lines ---- */

typedef struct comment_lines {
    uint64_t owner;
    bool is_first; /* nothing stands above, so a blank line is dropped */
} comment_lines;

static void start_line(vlk__writer *w, comment_lines *lines, bool after_blank_line)
{
    if (after_blank_line && !lines->is_first)
        vlk__end_line(w);
    bool starts_document = w->depth == 0 && lines->is_first;
    if (!starts_document)
        vlk__new_line(w);
    lines->is_first = false;
}

/* Gives each comment a line. `blank` says that one is owed before the next line, and is updated. */
static void put_comment_lines(vlk__writer *w, comment_lines *lines, vlk_text stretch, bool *blank,
                              bool keeps_blanks)
{
    for (;;) {
        vlk__comment next = vlk__next_comment(&stretch);
        *blank |= keeps_blanks && next.after_blank_line;
        if (next.comment.size == 0)
            return;
        start_line(w, lines, *blank);
        vlk__write_comment(w, lines->owner, next.comment);
        *blank = false;
    }
}

/* A container that became a TrueValue has no inside left, so the comments from there go above. */
static vlk_text displaced_comments(const vlk_doc *doc, uint64_t ref, vlk_comment_place place)
{
    if (!vlk__is_item(ref) || !vlk__is_scalar(vlk__kind_of(doc, ref)))
        return VLK_LITERAL("");
    return vlk__trivia_at(doc, ref, place, (vlk__location){0}).first;
}

bool vlk__has_displaced_comment(const vlk_doc *doc, uint64_t ref)
{
    return vlk__has_comment(displaced_comments(doc, ref, VLK_COMMENT_OPENER)) ||
           vlk__has_comment(displaced_comments(doc, ref, VLK_COMMENT_INSIDE));
}

bool vlk__has_comment_above(const vlk_doc *doc, uint64_t ref, vlk__location guess)
{
    return vlk__trivia_has_comment(vlk__trivia_at(doc, ref, VLK_COMMENT_ABOVE, guess)) ||
           vlk__has_displaced_comment(doc, ref);
}

VLK_NOINLINE void vlk__format_above(vlk__writer *w, uint64_t ref, vlk__location guess,
                                    bool is_first)
{
    vlk__trivia trivia = vlk__trivia_at(w->doc, ref, VLK_COMMENT_ABOVE, guess);
    comment_lines lines = {ref, is_first};
    bool blank = false;
    put_comment_lines(w, &lines, trivia.first, &blank, true);
    put_comment_lines(w, &lines, trivia.second, &blank, false);
    put_comment_lines(w, &lines, displaced_comments(w->doc, ref, VLK_COMMENT_OPENER), &blank,
                      false);
    put_comment_lines(w, &lines, displaced_comments(w->doc, ref, VLK_COMMENT_INSIDE), &blank,
                      false);
    start_line(w, &lines, blank);
}

/* Returns whether the last comment runs to the end of the line. */
static bool put_comments_on_line(vlk__writer *w, uint64_t ref, vlk_text rest)
{
    bool ends_line = false;
    for (vlk__comment next; (next = vlk__next_comment(&rest)).comment.size > 0;) {
        vlk__put_byte(w, ' ');
        vlk__write_comment(w, ref, next.comment);
        ends_line = vlk__is_line_comment(next.comment);
    }
    return ends_line;
}

VLK_NOINLINE bool vlk__format_after(vlk__writer *w, uint64_t ref, vlk__location guess)
{
    return put_comments_on_line(w, ref,
                                vlk__trivia_at(w->doc, ref, VLK_COMMENT_AFTER, guess).first);
}

VLK_NOINLINE bool vlk__format_opener(vlk__writer *w, uint64_t ref)
{
    vlk_text tail = vlk__trivia_at(w->doc, ref, VLK_COMMENT_OPENER, (vlk__location){0}).first;
    put_comments_on_line(w, ref, tail);
    return vlk__has_comment(tail);
}

void vlk__end_heading(vlk__writer *w, uint64_t container, uint64_t after)
{
    vlk_text lead =
        vlk__trivia_at(w->doc, after ? after : container,
                       after ? VLK_COMMENT_ABOVE : VLK_COMMENT_INSIDE, (vlk__location){0})
            .first;
    vlk__comment next = vlk__next_comment(&lead);
    if (!next.after_blank_line && (after || next.comment.size > 0))
        vlk__end_line(w);
}

VLK_NOINLINE bool vlk__format_headings(vlk__writer *w, uint64_t container, size_t index,
                                       bool is_first)
{
    const vlk_doc *doc = w->doc;
    if (!vlk__is_item(container))
        return false;
    vlk__headings headings =
        vlk__headings_after(doc, container, index > 0 ? vlk__child(doc, container, index - 1) : 0);
    comment_lines lines = {container, is_first};
    bool any = false;
    for (vlk__span span; (span = vlk__next_heading(doc, &headings)).end > 0; any = true) {
        bool blank = any;
        put_comment_lines(w, &lines, vlk__gap_text(doc, span.start, span.end), &blank, true);
    }
    if (any)
        vlk__end_heading(w, container,
                         index < vlk__count(doc, container) ? vlk__child(doc, container, index)
                                                            : 0);
    return any;
}

static bool format_last_comments(vlk__writer *w, uint64_t ref, vlk_comment_place place,
                                 bool is_first)
{
    vlk_text stretch = vlk__trivia_at(w->doc, ref, place, (vlk__location){0}).first;
    bool blank = false;
    put_comment_lines(w, &(comment_lines){ref, is_first}, stretch, &blank, true);
    w->keep_next = false;
    return vlk__has_comment(stretch);
}

VLK_NOINLINE bool vlk__format_inside(vlk__writer *w, uint64_t ref, bool is_first)
{
    return format_last_comments(w, ref, VLK_COMMENT_INSIDE, is_first);
}

void vlk__format_head(vlk__writer *w)
{
    if (w->doc->has_bom && w->convert_to == VLK_STYLE_DEFAULT)
        vlk__put(w, VLK_LITERAL("\xEF\xBB\xBF"));
    vlk__format_above(w, w->doc->root, (vlk__location){0}, true);
}

void vlk__format_below(vlk__writer *w)
{
    const vlk_doc *doc = w->doc;
    format_last_comments(w, doc->root, VLK_COMMENT_BELOW, false);
    if (doc->text && w->convert_to == VLK_STYLE_DEFAULT ? doc->has_last_newline : w->last_comma)
        vlk__end_line(w);
}

/* ---- What goes on one line ---- */

static VLK_NOINLINE bool has_comment_at(const vlk_doc *doc, uint64_t ref, vlk_comment_place place,
                                        vlk__location guess)
{
    return vlk__has_comment(vlk__trivia_at(doc, ref, place, guess).first);
}

static VLK_NOINLINE bool has_comment_around(const vlk_doc *doc, uint64_t container, size_t index)
{
    uint64_t ref = vlk__child(doc, container, index);
    vlk__location guess = vlk__guess_location(doc, container, index);
    return vlk__has_comment_above(doc, ref, guess) ||
           has_comment_at(doc, ref, VLK_COMMENT_AFTER, guess) ||
           vlk__has_heading_after(doc, container, ref);
}

static VLK_NOINLINE bool has_comment_at_brackets(const vlk_doc *doc, uint64_t container)
{
    return has_comment_at(doc, container, VLK_COMMENT_OPENER, (vlk__location){0}) ||
           has_comment_at(doc, container, VLK_COMMENT_INSIDE, (vlk__location){0}) ||
           vlk__has_heading_after(doc, container, 0);
}

/* The TrueValues in a container, or at least VLK_HEAVY if something rules one line out. */
static size_t container_weight(const vlk__writer *w, uint64_t ref, size_t depth)
{
    const vlk_doc *doc = w->doc;
    uint32_t node = vlk__as_parsed(doc, ref);
    if (node && w->convert_to == VLK_STYLE_DEFAULT)
        return vlk__head_byte(doc->words[node]);
    if (vlk__kind_of(doc, ref) != VLK_KIND_VALUES || depth > w->max_depth ||
        (doc->has_trivia && has_comment_at_brackets(doc, ref)))
        return VLK_HEAVY;
    size_t weight = 0;
    for (size_t i = 0, count = vlk__count(doc, ref); i < count; i++) {
        uint64_t child = vlk__child(doc, ref, i);
        vlk__kind kind = vlk__kind_of(doc, child);
        if (!vlk__is_scalar(kind))
            weight += container_weight(w, child, depth + 1);
        else
            weight += kind != VLK_KIND_BARE && vlk__spans_lines(w, child) ? VLK_HEAVY : 1;
        if (weight > VLK_ONE_LINE_WEIGHT || (doc->has_trivia && has_comment_around(doc, ref, i)))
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
        keep_layout(w, ref);
    } else if (vlk__is_plain(w, ref)) {
        vlk__format_plain(w, ref);
    } else {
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
    size_t column = SIZE_MAX;
    /* An element is first written on a line of its own, which may then be taken back. */
    size_t line_start = w->margin.size + (size_t)2;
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
        if (!stands_alone && column < w->width && length < w->width - column && !w->failed) {
            size_t size = vlk__written(w) - start;
            w->out->data[line_end] = ' ';
            w->at = (char *)memmove(w->out->data + line_end + 1, w->out->data + start, size) + size;
            column += 1 + length;
        } else {
            column = w->margin.size + length;
        }
        size_t end = vlk__written(w);
        vlk__format_after(w, child, guess);
        if (vlk__written(w) > end)
            column = SIZE_MAX;
    }
    w->max_size -= line_start;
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
        }
        vlk__format_value(w, child);
        if (is_array && (i + 1 < count || w->last_comma))
            vlk__put_byte(w, ',');
        if (doc->has_trivia)
            vlk__format_after(w, child, vlk__guess_location(doc, ref, i));
    }
}

static const char *brackets_of(const vlk__writer *w, uint64_t ref)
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
    const char *brackets = brackets_of(w, ref);
    size_t count = vlk__count(doc, ref);
    vlk__put_byte(w, brackets[0]);
    if (brackets[0] == '[' && vlk__fits_one_line(w, ref)) {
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
        if (brackets[0] == '[' && w->width > 0 && can_fill(w, ref))
            fill_elements(w, ref, is_first);
        else
            format_lines(w, ref, count, brackets[0] == '[', is_first);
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
