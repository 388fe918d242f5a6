/* Appends tokens to the merged text, mending the line breaks, margins and commas between them. */
#include "merge/output.h"

#include "base/memory.h"
#include "token/tokenizer.h"

static void emit_bytes(vlk__merge_output *out, vlk_text text)
{
    if (out->failure || text.size == 0)
        return;
    if (text.size > out->max_size - out->text->size)
        out->failure = VLK_ERROR_TOO_LARGE;
    else if (!vlk__buffer_append(out->text, text.data, text.size))
        out->failure = VLK_ERROR_MEMORY;
}

/* The start of the text counts as a line break. */
static char last_emitted(const vlk__merge_output *out)
{
    if (out->text->size <= out->body_start)
        return '\n';
    return out->text->data[out->text->size - 1];
}

static void emit_line_end(vlk__merge_output *out)
{
    emit_bytes(out, out->crlf ? VLK_LITERAL("\r\n") : VLK_LITERAL("\n"));
}

static void emit_margin(vlk__merge_output *out, vlk__indentation margin)
{
    emit_bytes(out, margin.base);
    if (margin.is_deeper)
        emit_bytes(out, out->step[VLK_OURS]);
}

/* Spaces at the end of a `//` comment are part of it. */
static void trim_emitted_line(vlk__merge_output *out)
{
    while (!out->must_end_line && (last_emitted(out) == ' ' || last_emitted(out) == '\t'))
        out->text->size--;
}

void vlk__emit_line(vlk__merge_output *out, bool after_blank_line)
{
    trim_emitted_line(out);
    if (last_emitted(out) != '\n')
        emit_line_end(out);
    if (after_blank_line)
        emit_line_end(out);
    emit_margin(out, out->margin);
    out->must_end_line = false;
    out->broke_line = true;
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
static vlk_text emit_foreign_lines(vlk__merge_output *out, vlk_text text)
{
    for (const char *lf; (lf = memchr(text.data, '\n', text.size)) != NULL;) {
        emit_bytes(out, vlk__text_between(text.data, lf - (lf > text.data && lf[-1] == '\r')));
        emit_line_end(out);
        text = vlk__text_between(lf + 1, text.data + text.size);
    }
    return text;
}

static void emit_space(vlk__merge_output *out, int version, vlk_text space)
{
    const char *lf = memchr(space.data, '\n', space.size);
    if (!lf) {
        if (!out->must_end_line)
            emit_bytes(out, space);
        return;
    }
    if (out->must_end_line)
        space =
            vlk__text_between(lf - (lf > space.data && lf[-1] == '\r'), space.data + space.size);
    out->must_end_line = false;
    out->broke_line = true;
    if (version != VLK_OURS) {
        space = emit_foreign_lines(out, space);
        if (skip_prefix(&space, out->old_margin[version])) {
            emit_margin(out, out->new_margin);
            while (skip_prefix(&space, out->step[version]))
                emit_bytes(out, out->step[VLK_OURS]);
        }
    }
    emit_bytes(out, space);
}

static bool may_end_bare_value(char byte)
{
    return (byte >= '0' && byte <= '9') || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

static void start_token(vlk__merge_output *out, char first)
{
    if (out->must_end_line)
        vlk__emit_line(out, false);
    else if (first == ':' && may_end_bare_value(last_emitted(out)))
        emit_bytes(out, VLK_LITERAL(" "));
}

static void emit_token(vlk__merge_output *out, int version, vlk__lexeme token)
{
    vlk_text text = vlk__text_between(token.start, token.end);
    if (token.kind == VLK_TOKEN_WHITESPACE) {
        emit_space(out, version, text);
        return;
    }
    start_token(out, *token.start);
    emit_bytes(out, version != VLK_OURS ? emit_foreign_lines(out, text) : text);
    out->must_end_line = vlk__text_starts(text, "//");
}

void vlk__emit_tokens(vlk__merge_output *out, int version, vlk_text tokens)
{
    if (tokens.size == 0)
        return;
    if (version == VLK_OURS) {
        start_token(out, tokens.data[0]);
        emit_bytes(out, tokens);
        return;
    }
    for (const char *at = tokens.data, *end = at + tokens.size; at < end;) {
        vlk__lexeme token = vlk__lex(at, end);
        emit_token(out, version, token);
        at = token.end;
    }
}

void vlk__emit_owed_comma(vlk__merge_output *out)
{
    if (out->owes_comma)
        vlk__emit_tokens(out, VLK_OURS, VLK_LITERAL(","));
    out->owes_comma = false;
}

void vlk__emit_stretch(vlk__merge_output *out, int version, vlk_text stretch)
{
    for (size_t at = 0; at < stretch.size;) {
        vlk__lexeme token = vlk__lex(stretch.data + at, stretch.data + stretch.size);
        if (token.kind == VLK_TOKEN_COMMA)
            vlk__emit_owed_comma(out);
        else
            emit_token(out, version, token);
        at = (size_t)(token.end - stretch.data);
    }
}

char vlk__emit_take_back(vlk__merge_output *out)
{
    char last = last_emitted(out);
    out->text->size -= !out->failure;
    return last;
}

void vlk__emit_blank_line(vlk__merge_output *out)
{
    emit_line_end(out);
    emit_line_end(out);
    out->must_end_line = false;
}

void vlk__emit_again(vlk__merge_output *out, vlk__scratch *scratch, size_t start,
                     vlk_text old_margin, vlk__indentation new_margin)
{
    const vlk__scratch_block *mark = scratch->top;
    size_t size = out->text->size - start;
    char *copy = out->failure ? NULL : vlk__scratch_take(scratch, size, 1);
    if (!copy)
        return;
    memcpy(copy, out->text->data + start, size);
    out->text->size = start;
    vlk_text their_step = out->step[VLK_THEIRS];
    out->step[VLK_THEIRS] = out->step[VLK_OURS];
    out->old_margin[VLK_THEIRS] = old_margin;
    out->new_margin = new_margin;
    vlk__emit_tokens(out, VLK_THEIRS, (vlk_text){copy, size});
    out->step[VLK_THEIRS] = their_step;
    vlk__scratch_rewind(scratch, mark);
}

size_t vlk__emit_marker(vlk__merge_output *out, int version)
{
    static const char signs[] = "<=|>";
    static const char *const labels[] = {" ours", "", " base", " theirs"};
    vlk__emit_owed_comma(out);
    trim_emitted_line(out);
    if (out->text->size > 0 && out->text->data[out->text->size - 1] != '\n')
        emit_line_end(out);
    size_t offset = out->text->size;
    for (unsigned i = 0; i < out->marker_size && !out->failure; i++)
        emit_bytes(out, (vlk_text){&signs[version], 1});
    emit_bytes(out, vlk__text(labels[version]));
    out->must_end_line = true;
    out->marker_end = out->text->size;
    return offset;
}

void vlk__emit_end(vlk__merge_output *out)
{
    if (out->marker_end == out->text->size)
        emit_line_end(out);
    if (out->text->data)
        out->text->data[out->text->size] = '\0';
}
