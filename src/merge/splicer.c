#include "merge/splicer.h"

#include "base/memory.h"
#include "token/tokenizer.h"

static void splice_bytes(vlk__splicer *s, vlk_text text)
{
    if (s->failure || text.size == 0)
        return;
    if (text.size > s->max_size - s->out->size)
        s->failure = VLK_ERROR_TOO_LARGE;
    else if (!vlk__buffer_append(s->out, text.data, text.size))
        s->failure = VLK_ERROR_MEMORY;
}

/* The start of the text counts as a line break. */
static char last_spliced(const vlk__splicer *s)
{
    if (s->out->size <= s->body_start)
        return '\n';
    return s->out->data[s->out->size - 1];
}

static void splice_line_end(vlk__splicer *s)
{
    splice_bytes(s, s->crlf ? VLK_LITERAL("\r\n") : VLK_LITERAL("\n"));
}

static void splice_margin(vlk__splicer *s, vlk__indentation margin)
{
    splice_bytes(s, margin.base);
    if (margin.is_deeper)
        splice_bytes(s, s->step[VLK_OURS]);
}

/* Spaces at the end of a `//` comment are part of it. */
static void trim_spliced_line(vlk__splicer *s)
{
    while (!s->must_end_line && (last_spliced(s) == ' ' || last_spliced(s) == '\t'))
        s->out->size--;
}

void vlk__splice_line(vlk__splicer *s, bool after_blank_line)
{
    trim_spliced_line(s);
    if (last_spliced(s) != '\n')
        splice_line_end(s);
    if (after_blank_line)
        splice_line_end(s);
    splice_margin(s, s->margin);
    s->must_end_line = false;
    s->broke_line = true;
}

static bool skip_prefix(vlk_text *text, vlk_text prefix)
{
    bool starts =
        text->size >= prefix.size && vlk__text_equal((vlk_text){text->data, prefix.size}, prefix);
    if (starts)
        *text = (vlk_text){text->data + prefix.size, text->size - prefix.size};
    return starts;
}

/* Writes the whole lines with our line ending, and returns the rest. */
static vlk_text splice_their_lines(vlk__splicer *s, vlk_text text)
{
    for (const char *lf; (lf = memchr(text.data, '\n', text.size)) != NULL;) {
        splice_bytes(s, vlk__text_between(text.data, lf - (lf > text.data && lf[-1] == '\r')));
        splice_line_end(s);
        text = vlk__text_between(lf + 1, text.data + text.size);
    }
    return text;
}

static void splice_space(vlk__splicer *s, int side, vlk_text space)
{
    const char *lf = memchr(space.data, '\n', space.size);
    if (!lf) {
        if (!s->must_end_line)
            splice_bytes(s, space);
        return;
    }
    if (s->must_end_line)
        space =
            vlk__text_between(lf - (lf > space.data && lf[-1] == '\r'), space.data + space.size);
    s->must_end_line = false;
    s->broke_line = true;
    if (side == VLK_THEIRS) {
        space = splice_their_lines(s, space);
        if (skip_prefix(&space, s->their_margin)) {
            splice_margin(s, s->new_margin);
            while (skip_prefix(&space, s->step[VLK_THEIRS]))
                splice_bytes(s, s->step[VLK_OURS]);
        }
    }
    splice_bytes(s, space);
}

static bool may_end_bare_value(char byte)
{
    return (byte >= '0' && byte <= '9') || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

static void start_token(vlk__splicer *s, char first)
{
    if (s->must_end_line)
        vlk__splice_line(s, false);
    else if (first == ':' && may_end_bare_value(last_spliced(s)))
        splice_bytes(s, VLK_LITERAL(" "));
}

static void splice_token(vlk__splicer *s, int side, vlk__lexeme token)
{
    vlk_text text = vlk__text_between(token.start, token.end);
    if (token.kind == VLK_TOKEN_WHITESPACE) {
        splice_space(s, side, text);
        return;
    }
    start_token(s, *token.start);
    splice_bytes(s, side == VLK_THEIRS ? splice_their_lines(s, text) : text);
    s->must_end_line = vlk__text_starts(text, "//");
}

void vlk__splice_tokens(vlk__splicer *s, int side, vlk_text tokens)
{
    if (tokens.size == 0)
        return;
    if (side == VLK_OURS) {
        start_token(s, tokens.data[0]);
        splice_bytes(s, tokens);
        return;
    }
    for (const char *at = tokens.data, *end = at + tokens.size; at < end;) {
        vlk__lexeme token = vlk__lex(at, end);
        splice_token(s, side, token);
        at = token.end;
    }
}

void vlk__splice_owed_comma(vlk__splicer *s)
{
    if (s->owes_comma)
        vlk__splice_tokens(s, VLK_OURS, VLK_LITERAL(","));
    s->owes_comma = false;
}

void vlk__splice_stretch(vlk__splicer *s, int side, vlk_text stretch)
{
    for (size_t at = 0; at < stretch.size;) {
        vlk__lexeme token = vlk__lex(stretch.data + at, stretch.data + stretch.size);
        if (token.kind == VLK_TOKEN_COMMA)
            vlk__splice_owed_comma(s);
        else
            splice_token(s, side, token);
        at = (size_t)(token.end - stretch.data);
    }
}

char vlk__splice_take_back(vlk__splicer *s)
{
    char last = last_spliced(s);
    s->out->size -= !s->failure;
    return last;
}

size_t vlk__splice_marker(vlk__splicer *s, vlk__marker marker)
{
    static const char signs[] = "<=>";
    static const char *const labels[] = {" ours", "", " theirs"};
    vlk__splice_owed_comma(s);
    trim_spliced_line(s);
    if (s->out->size > 0 && s->out->data[s->out->size - 1] != '\n')
        splice_line_end(s);
    size_t offset = s->out->size;
    for (unsigned i = 0; i < s->marker_size && !s->failure; i++)
        splice_bytes(s, (vlk_text){&signs[marker], 1});
    splice_bytes(s, vlk__text(labels[marker]));
    s->must_end_line = true;
    s->marker_end = s->out->size;
    return offset;
}

void vlk__splice_end(vlk__splicer *s)
{
    if (s->marker_end == s->out->size)
        splice_line_end(s);
    if (s->out->data)
        s->out->data[s->out->size] = '\0';
}
