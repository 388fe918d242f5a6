/* Formatting moves tokens between lines but, commas aside, neither adds nor drops any. So there is
 * no need to search for matching lines: two lines correspond when the same number of tokens comes
 * before each, however alike the lines around them are. After an edit that no longer holds,
 * and each line that was matched with one on the other side counts as a token instead. */
#include "tools/fmt/unified_diff.h"

#include "base/text.h"
#include "tools/fmt/line_match.h"

enum {
    CONTEXT_LINES = 3
};

/* The start of a line. */
typedef struct line_mark {
    const char *at;
    size_t number; /* of lines before it */
} line_mark;

/* One of the two texts, and its current line. */
typedef struct diff_side {
    vlk_text text;
    line_mark line;
    const char *line_end;
    size_t tokens_before;  /* that start before the line */
    size_t tokens_through; /* that start before its end */
    vlk_tokenizer tokenizer;
    const char *next_token;   /* the first that is not counted yet, or NULL */
    const uint32_t *partners; /* of its lines, if those were matched */
} diff_side;

/* The same part of the document on both sides. */
typedef struct line_range {
    line_mark old_start, old_end;
    line_mark new_start, new_end;
} line_range;

/* ---- Finding the changes -------------------------------------------------------------------- */

static const char *end_of_line(const char *at, const char *end)
{
    const char *newline = memchr(at, '\n', (size_t)(end - at));
    return newline ? newline + 1 : end;
}

static const char *end_of(const diff_side *side)
{
    return side->text.data + side->text.size;
}

static bool is_finished(const diff_side *side)
{
    return side->line.at == end_of(side);
}

static const char *next_lasting_token(vlk_tokenizer *tokenizer)
{
    vlk_token token;
    while (vlk_next_token(tokenizer, &token, NULL))
        if (token.kind != VLK_TOKEN_WHITESPACE && token.kind != VLK_TOKEN_COMMA)
            return token.text.data;
    return NULL;
}

static void measure_line(diff_side *side)
{
    side->line_end = end_of_line(side->line.at, end_of(side));
    side->tokens_before = side->tokens_through;
    if (side->partners && !is_finished(side))
        side->tokens_through += side->partners[side->line.number] != VLK_ABSENT;
    while (side->next_token && side->next_token < side->line_end) {
        side->tokens_through++;
        side->next_token = next_lasting_token(&side->tokenizer);
    }
}

static diff_side start_side(vlk_text text, const uint32_t *partners)
{
    diff_side side = {.text = text, .line.at = text.data, .partners = partners};
    side.tokenizer = vlk_tokenize(text.data, text.size);
    side.next_token = partners ? NULL : next_lasting_token(&side.tokenizer);
    measure_line(&side);
    return side;
}

static void advance(diff_side *side)
{
    side->line = (line_mark){side->line_end, side->line.number + 1};
    measure_line(side);
}

static bool lines_agree(const diff_side *before, const diff_side *after)
{
    return !is_finished(before) && before->tokens_before == after->tokens_before &&
           vlk__text_equal(vlk__text_between(before->line.at, before->line_end),
                           vlk__text_between(after->line.at, after->line_end));
}

static bool is_behind(const diff_side *one, const diff_side *other)
{
    if (is_finished(one) || is_finished(other))
        return !is_finished(one);
    if (one->tokens_before != other->tokens_before)
        return one->tokens_before < other->tokens_before;
    return one->tokens_through <= other->tokens_through;
}

static bool next_change(diff_side *before, diff_side *after, line_range *change)
{
    while (lines_agree(before, after)) {
        advance(before);
        advance(after);
    }
    change->old_start = before->line;
    change->new_start = after->line;
    bool changed = false;
    while (!lines_agree(before, after) && !(is_finished(before) && is_finished(after))) {
        bool old_is_behind = is_behind(before, after);
        if (is_behind(after, before))
            advance(after);
        if (old_is_behind)
            advance(before);
        changed = true;
    }
    change->old_end = before->line;
    change->new_end = after->line;
    return changed;
}

/* ---- Printing them -------------------------------------------------------------------------- */

static bool needs_quoting(char byte)
{
    return byte == '"' || byte == '\\' || (unsigned char)byte < ' ' || (unsigned char)byte > '~';
}

/* Names are spelled as git spells them, which `patch` understands too. */
static void print_file_line(tool_printer *out, const char *marks, char side, const char *path)
{
    while (path[0] == '/' || strncmp(path, "./", 2) == 0)
        path++;
    bool quoted = false;
    for (const char *at = path; *at; at++)
        quoted = quoted || needs_quoting(*at);
    print_colour(out, COLOUR_BOLD);
    print_format(out, "%s %s%c/", marks, quoted ? "\"" : "", side);
    for (const char *at = path; *at; at++) {
        if (needs_quoting(*at))
            print_format(out, "\\%03o", (unsigned)(unsigned char)*at);
        else
            print_bytes(out, (vlk_text){at, 1});
    }
    print_string(out, quoted ? "\"" : strchr(path, ' ') ? "\t" : "");
    print_colour(out, COLOUR_NONE);
    print_string(out, "\n");
}

static void print_lines(tool_printer *out, char sign, line_mark from, line_mark to)
{
    bool coloured = sign != ' ' && from.at < to.at;
    if (coloured)
        print_colour(out, sign == '-' ? COLOUR_RED : COLOUR_GREEN);
    for (const char *at = from.at; at < to.at;) {
        const char *end = end_of_line(at, to.at);
        print_bytes(out, (vlk_text){&sign, 1});
        print_contents(out, vlk__text_between(at, end));
        if (end[-1] != '\n')
            print_string(out, "\n\\ No newline at end of file\n");
        at = end;
    }
    if (coloured)
        print_colour(out, COLOUR_NONE);
}

static line_mark context_before(const diff_side *side, line_mark line)
{
    for (int i = 0; i < CONTEXT_LINES && line.number > 0; i++, line.number--) {
        do
            line.at--;
        while (line.at > side->text.data && line.at[-1] != '\n');
    }
    return line;
}

static line_mark context_after(const diff_side *side, line_mark line)
{
    for (int i = 0; i < CONTEXT_LINES && line.at < end_of(side); i++, line.number++)
        line.at = end_of_line(line.at, end_of(side));
    return line;
}

static void print_range(tool_printer *out, char sign, size_t lines_before, size_t count)
{
    print_format(out, " %c%lu", sign, (unsigned long)(lines_before + (count > 0)));
    if (count != 1)
        print_format(out, ",%lu", (unsigned long)count);
}

/* A hunk's size is known only after its lines, which start at `offset`, have been printed. */
static void insert_hunk_header(tool_printer *out, size_t offset, const line_range *hunk)
{
    size_t lines_end = out->text.size;
    print_colour(out, COLOUR_CYAN);
    print_string(out, "@@");
    print_range(out, '-', hunk->old_start.number, hunk->old_end.number - hunk->old_start.number);
    print_range(out, '+', hunk->new_start.number, hunk->new_end.number - hunk->new_start.number);
    print_string(out, " @@");
    print_colour(out, COLOUR_NONE);
    print_string(out, "\n");
    if (out->out_of_memory)
        return;
    char header[128];
    size_t size = out->text.size - lines_end;
    memcpy(header, out->text.data + lines_end, size);
    memmove(out->text.data + offset + size, out->text.data + offset, lines_end - offset);
    memcpy(out->text.data + offset, header, size);
}

/* Prints `change` and those near enough to share its context. Returns whether there is one more,
 * which is then in `change`. */
static bool print_hunk(tool_printer *out, diff_side *before, diff_side *after, line_range *change)
{
    size_t offset = out->text.size;
    line_range hunk = {.old_start = context_before(before, change->old_start),
                       .new_start = context_before(after, change->new_start)};
    line_mark old_printed = hunk.old_start;
    line_mark new_printed;
    bool more = false;
    do {
        print_lines(out, ' ', old_printed, change->old_start);
        print_lines(out, '-', change->old_start, change->old_end);
        print_lines(out, '+', change->new_start, change->new_end);
        old_printed = change->old_end;
        new_printed = change->new_end;
        more = next_change(before, after, change);
    } while (more && change->old_start.number - old_printed.number <= 2 * CONTEXT_LINES);
    hunk.old_end = context_after(before, old_printed);
    hunk.new_end = context_after(after, new_printed);
    print_lines(out, ' ', old_printed, hunk.old_end);
    insert_hunk_header(out, offset, &hunk);
    return more;
}

static void print_hunks(tool_printer *out, const char *path, diff_side before, diff_side after)
{
    line_range change;
    bool more = next_change(&before, &after, &change);
    if (more) {
        print_file_line(out, "---", 'a', path);
        print_file_line(out, "+++", 'b', path);
    }
    while (more)
        more = print_hunk(out, &before, &after, &change);
}

void print_diff(tool_printer *out, const char *path, vlk_text old_text, vlk_text new_text)
{
    print_hunks(out, path, start_side(old_text, NULL), start_side(new_text, NULL));
}

void print_edit_diff(tool_printer *out, const char *path, vlk_text old_text, vlk_text new_text)
{
    vlk__scratch scratch = {0};
    vlk__pairing lines;
    if (match_lines(&lines, &scratch, old_text, new_text))
        print_hunks(out, path, start_side(old_text, lines.partner[0]),
                    start_side(new_text, lines.partner[1]));
    else
        out->out_of_memory = true;
    vlk__scratch_rewind(&scratch, NULL);
}
