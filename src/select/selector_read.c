/* Reads a selecting path step by step. Keys and indices are left to the reader of plain paths, so
 * the two cannot disagree: the steps added here are all invalid in a plain path. */
#include "base/message.h"
#include "select/selector.h"
#include "token/tokenizer.h"

static void skip_selector_spaces(vlk__path_reader *reader)
{
    while (reader->at < reader->end && *reader->at == ' ')
        reader->at++;
}

static bool skip_selector_byte(vlk__path_reader *reader, char byte)
{
    skip_selector_spaces(reader);
    bool found = reader->at < reader->end && *reader->at == byte;
    reader->at += found;
    return found;
}

static vlk_text without_last_spaces(const char *start, const char *end)
{
    while (end > start && end[-1] == ' ')
        end--;
    return vlk__text_between(start, end);
}

/* Reads up to and over the `=`, which may stand in the middle of what reads as an unquoted key. */
static bool read_filter_field(vlk__path_reader *reader, vlk_text *field)
{
    const char *start = reader->at;
    *reader = vlk__read_path(vlk__text_between(start, reader->end));
    for (;;) {
        const char *step_start = reader->at;
        vlk__path_reader ahead = *reader;
        if (skip_selector_byte(&ahead, '=')) {
            *reader = ahead;
            *field = vlk__text_between(start, step_start);
            return true;
        }
        vlk__step step = vlk__next_step(reader);
        if (step.kind == VLK_STEP_END || step.kind == VLK_STEP_INVALID)
            return false;
        bool is_unquoted = step.key.data && step.key.data + step.key.size == reader->at;
        const char *sign = is_unquoted ? memchr(step.key.data, '=', step.key.size) : NULL;
        if (sign) {
            reader->at = sign + 1;
            *field = without_last_spaces(start, sign);
            /* `!=` and its like are comparisons in other languages, and no part of a key. */
            return !strchr(".!<>~^$*", field->data[field->size - 1]);
        }
    }
}

static bool read_filter_value(vlk__path_reader *reader, vlk__selector *filter)
{
    skip_selector_spaces(reader);
    const char *start = reader->at;
    if (start < reader->end && (*start == '"' || *start == '\'')) {
        vlk__lexeme string = vlk__lex(start, reader->end);
        if (string.kind != VLK_TOKEN_TRUE_VALUE)
            return false;
        filter->quote = *start;
        filter->wanted = vlk__text_between(start + 1, string.end - 1);
        reader->at = string.end;
        return true;
    }
    while (reader->at < reader->end && !strchr("[]=\"", *reader->at))
        reader->at++;
    filter->wanted = without_last_spaces(start, reader->at);
    return filter->wanted.size > 0;
}

/* The reader stands after the opening bracket. */
static vlk__selector read_bracket_selector(vlk__path_reader *reader)
{
    vlk__path_reader ahead = *reader;
    if (skip_selector_byte(&ahead, '*') && skip_selector_byte(&ahead, ']')) {
        *reader = ahead;
        return (vlk__selector){.kind = VLK_SELECTOR_ALL};
    }
    vlk__selector filter = {.kind = VLK_SELECTOR_FILTER};
    skip_selector_spaces(reader);
    if (!read_filter_field(reader, &filter.field) || !read_filter_value(reader, &filter) ||
        !skip_selector_byte(reader, ']'))
        filter.kind = VLK_SELECTOR_INVALID;
    reader->at_start = false;
    return filter;
}

vlk__selector vlk__next_selector(vlk__path_reader *reader)
{
    const char *start = reader->at;
    vlk__selector selector = {.kind = VLK_SELECTOR_STEP, .step = vlk__next_step(reader)};
    if (selector.step.kind == VLK_STEP_END) {
        selector.kind = VLK_SELECTOR_END;
    } else if (selector.step.kind == VLK_STEP_INVALID && *start == '[') {
        reader->at = start + 1;
        selector = read_bracket_selector(reader);
    } else if (selector.step.kind == VLK_STEP_INVALID) {
        selector.kind = VLK_SELECTOR_INVALID;
    }
    bool is_valid = selector.kind != VLK_SELECTOR_INVALID;
    selector.spelling = vlk__text_between(start, is_valid ? reader->at : reader->end);
    return selector;
}

bool vlk__check_selecting_path(vlk_text path, vlk_error *error)
{
    vlk__path_reader reader = vlk__read_path(path);
    for (;;) {
        vlk__selector selector = vlk__next_selector(&reader);
        if (selector.kind == VLK_SELECTOR_END)
            return vlk__succeed(error);
        if (selector.kind == VLK_SELECTOR_INVALID)
            return vlk__fail(error, VLK_ERROR_ARGUMENT, NULL,
                             "'%s' is not a path: '%s' does not start with a step such as .Key, "
                             "[4], [*] or [Id=sword]",
                             vlk__snippet(path).string, vlk__snippet(selector.spelling).string);
    }
}

vlk__selector vlk__take_last_selector(vlk_text *path)
{
    vlk__path_reader reader = vlk__read_path(*path);
    vlk__selector last = {.kind = VLK_SELECTOR_END};
    while (reader.at < reader.end)
        last = vlk__next_selector(&reader);
    path->size -= last.spelling.size;
    return last;
}
