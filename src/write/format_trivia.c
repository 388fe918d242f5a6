/* The layout rules for comments and blank lines. */
#include "write/writer.h"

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
    bool keeps_ending = doc->text && !doc->is_translated && w->convert_to == VLK_STYLE_DEFAULT;
    if (keeps_ending ? doc->has_last_newline : w->last_comma)
        vlk__end_line(w);
}

/* ---- Comments that rule one line out ---- */

static bool has_comment_at(const vlk_doc *doc, uint64_t ref, vlk_comment_place place,
                           vlk__location guess)
{
    return vlk__has_comment(vlk__trivia_at(doc, ref, place, guess).first);
}

bool vlk__has_comment_around(const vlk_doc *doc, uint64_t container, size_t index)
{
    uint64_t ref = vlk__child(doc, container, index);
    vlk__location guess = vlk__guess_location(doc, container, index);
    return vlk__has_comment_above(doc, ref, guess) ||
           has_comment_at(doc, ref, VLK_COMMENT_AFTER, guess) ||
           vlk__has_heading_after(doc, container, ref);
}

bool vlk__has_comment_at_brackets(const vlk_doc *doc, uint64_t container)
{
    return has_comment_at(doc, container, VLK_COMMENT_OPENER, (vlk__location){0}) ||
           has_comment_at(doc, container, VLK_COMMENT_INSIDE, (vlk__location){0}) ||
           vlk__has_heading_after(doc, container, 0);
}
