/* A fast path of format_trivia.c, for the usual gap between two parsed items: blank lines, and
 * comments that keep to one line. Without it, a file with many comments takes 2.4 times as long. */
#include "token/tokenizer.h"
#include "write/writer.h"

/* The first LF from `offset` on. There must be one. */
VLK_INLINE size_t newline_from(const vlk_doc *doc, size_t offset)
{
    uint64_t bits = doc->newlines[offset / 64] >> (offset % 64);
    while (!bits) {
        offset = offset / 64 * 64 + 64;
        bits = doc->newlines[offset / 64];
    }
    return offset + vlk__lowest_bit64(bits);
}

/* The comment at `at`, or none if it spans lines or may be a keep comment. */
VLK_INLINE vlk_text simple_comment(const vlk_doc *doc, const char *at, const char *end)
{
    const char *body = at + 2;
    while (*body == ' ' || *body == '\t')
        body++;
    if (VLK_UNLIKELY(*body == VLK_KEEP_COMMENT[0]) &&
        vlk__text_starts(vlk__text_between(body, end), VLK_KEEP_COMMENT))
        return VLK_LITERAL("");
    if (VLK_LIKELY(at[1] == '/')) {
        const char *newline = doc->text + newline_from(doc, (size_t)(at - doc->text));
        return vlk__text_between(at, newline - (newline[-1] == '\r'));
    }
    vlk_text comment = vlk__text_between(at, vlk__comment_end(at, end));
    return vlk__text_has(comment, '\n') ? VLK_LITERAL("") : comment;
}

/* Checking for the usual number of spaces, rather than counting them, lets the processor run on
 * without waiting for the count. */
VLK_INLINE const char *past_spaces(const char *at, size_t usual)
{
    for (;; at += VLK_LANES, usual -= VLK_LANES) {
        uint32_t others = ~vlk__lanes_bits(vlk__lanes_equal(vlk__lanes_load(at), ' '));
        if (VLK_LIKELY(usual < VLK_LANES && (others & (0 - others)) == 1U << usual))
            return at + usual;
        if (others & 0xFFFF)
            return at + vlk__lowest_bit(others);
    }
}

/* Starts a line, with room for `size` bytes on it. */
VLK_INLINE bool start_gap_line(vlk__writer *w, bool after_blank_line, size_t size)
{
    if (!vlk__room(w, w->margin.size + size))
        return false;
    char *out = after_blank_line ? vlk__break_line(w->at, w->crlf, 0, ' ') : w->at;
    w->at = vlk__break_line(out, w->crlf, w->margin.size, ' ');
    return true;
}

bool vlk__format_simple_gap(vlk__writer *w, vlk__span gap, bool is_first, bool is_last)
{
    const vlk_doc *doc = w->doc;
    const char *end = doc->text + gap.end;
    size_t start = vlk__written(w);
    bool in_tail = !is_first;
    bool line_is_blank = false;
    bool owes_blank_line = false;
    size_t margin = w->margin.size;
    for (const char *at = doc->text + gap.start; at < end;) {
        if (*at == '\n' || (*at == '\0' && vlk__was_newline(doc, (size_t)(at - doc->text)))) {
            owes_blank_line |= line_is_blank && !is_first;
            line_is_blank = true;
            in_tail = false;
            at = past_spaces(at + 1, margin);
            continue;
        }
        if (*at != '/') {
            line_is_blank &= *at++ != ',';
            continue;
        }
        vlk_text comment = simple_comment(doc, at, end);
        bool follows_opener = is_first && !line_is_blank;
        if (VLK_UNLIKELY(comment.size == 0 || follows_opener)) {
            w->at = w->out->data + start;
            return false;
        }
        if (!(in_tail ? vlk__room(w, comment.size)
                      : start_gap_line(w, owes_blank_line, comment.size)))
            return true;
        *w->at = ' ';
        w->at = vlk__copy_padded(w->at + in_tail, at, comment.size);
        at += comment.size;
        is_first = line_is_blank = owes_blank_line = false;
    }
    if (!is_last)
        start_gap_line(w, owes_blank_line, 0);
    return true;
}
