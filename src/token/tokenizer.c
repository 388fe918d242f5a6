/* Finds where each token ends, and what is wrong with an invalid one. */
#include "token/tokenizer.h"

#include "base/text.h"
#include "number/number.h"

#include <utf8proc.h>

static vlk__lexeme good_token(vlk_token_kind kind, const char *start, const char *end)
{
    return (vlk__lexeme){kind, VLK_LEX_OK, start, end, start};
}

static vlk__lexeme bad_token(vlk__lex_error error, const char *start, const char *end)
{
    return (vlk__lexeme){VLK_TOKEN_INVALID, error, start, end, start};
}

/* Where the line's text ends, before its LF or CR LF. */
static const char *end_of_line(const char *at, const char *end)
{
    const char *newline = memchr(at, '\n', (size_t)(end - at));
    return newline ? newline - (newline > at && newline[-1] == '\r') : end;
}

/* ---- Comments ---- */

static bool starts_comment(const char *at, const char *end)
{
    return *at == '/' && end - at >= 2 && (at[1] == '/' || at[1] == '*');
}

const char *vlk__comment_end(const char *at, const char *end)
{
    if (at[1] == '/')
        return end_of_line(at, end);
    for (at += 2; (at = memchr(at, '*', (size_t)(end - at))) != NULL; at++)
        if (end - at >= 2 && at[1] == '/')
            return at + 2;
    return NULL;
}

/* ---- Strings ---- */

/* The four hex digits of a \u escape, or -1. */
static int32_t escaped_unit(const char *at, const char *end)
{
    if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
        return -1;
    int32_t unit = 0;
    for (int i = 2; i < 6; i++) {
        int letter = at[i] | 0x20;
        if (at[i] >= '0' && at[i] <= '9')
            unit = unit * 16 + (at[i] - '0');
        else if (letter >= 'a' && letter <= 'f')
            unit = unit * 16 + (letter - 'a' + 10);
        else
            return -1;
    }
    return unit;
}

static vlk__character read_unicode_escape(const char *at, const char *end)
{
    int32_t code_point = escaped_unit(at, end);
    if (code_point < 0)
        return (vlk__character){.taken = 1, .error = VLK_LEX_BAD_ESCAPE};
    vlk__character character = {.taken = 6};
    if (code_point >= 0xD800 && code_point <= 0xDFFF) {
        int32_t low = escaped_unit(at + 6, end);
        if (code_point >= 0xDC00 || low < 0xDC00 || low > 0xDFFF)
            return (vlk__character){.taken = 6, .error = VLK_LEX_LONE_SURROGATE};
        code_point = 0x10000 + (code_point - 0xD800) * 0x400 + (low - 0xDC00);
        character.taken = 12;
    }
    character.size = (uint8_t)utf8proc_encode_char(code_point, (uint8_t *)character.bytes);
    return character;
}

vlk__character vlk__read_character(const char *at, const char *end, char quote)
{
    static const char escapes[256] = {['"'] = '"',  ['/'] = '/',  ['b'] = '\b', ['f'] = '\f',
                                      ['n'] = '\n', ['r'] = '\r', ['t'] = '\t'};
    int next = end - at >= 2 ? (unsigned char)at[1] : 0;
    if (*at == '\\') {
        if (next == '\\' || next == quote)
            return (vlk__character){{at[1]}, 1, 2, VLK_LEX_OK};
        if (quote == '"' && escapes[next])
            return (vlk__character){{escapes[next]}, 1, 2, VLK_LEX_OK};
        if (quote == '"' && next == 'u')
            return read_unicode_escape(at, end);
        if (end - at < 2)
            return (vlk__character){.taken = 1, .error = VLK_LEX_UNCLOSED_STRING};
        return (vlk__character){.taken = 1, .error = VLK_LEX_BAD_ESCAPE};
    }
    bool is_crlf = *at == '\r' && next == '\n';
    if (*at != '\n' && !is_crlf)
        return (vlk__character){{*at}, 1, 1, VLK_LEX_OK};
    if (quote == '"')
        return (vlk__character){.error = VLK_LEX_UNCLOSED_STRING};
    return (vlk__character){{'\n'}, 1, is_crlf ? 2 : 1, VLK_LEX_OK};
}

/* A string with a bad escape is still read to its end, so that what follows makes sense. */
static vlk__lexeme lex_string(const char *start, const char *end)
{
    vlk__lexeme token = good_token(VLK_TOKEN_TRUE_VALUE, start, start + 1);
    while (token.end < end && *token.end != *start) {
        vlk__character character = vlk__read_character(token.end, end, *start);
        if (character.error == VLK_LEX_UNCLOSED_STRING)
            break;
        if (character.error && !token.error)
            token = (vlk__lexeme){VLK_TOKEN_INVALID, character.error, start, token.end, token.end};
        token.end += character.taken;
    }
    if (token.end < end && *token.end == *start)
        token.end++;
    else if (!token.error)
        token = bad_token(VLK_LEX_UNCLOSED_STRING, start, token.end);
    return token;
}

/* ---- Words ---- */

/* The size of a Unicode space, or invisible stand-in for one, at `at`; or 0. */
static size_t odd_space_size(const char *at, const char *end)
{
    int32_t code_point = 0;
    if ((unsigned char)*at < 0x80)
        return 0;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)at, end - at, &code_point);
    if (size < 0)
        return 0;
    utf8proc_category_t category = utf8proc_category(code_point);
    bool is_odd = category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
                  category == UTF8PROC_CATEGORY_ZP || category == UTF8PROC_CATEGORY_CF;
    return is_odd ? (size_t)size : 0;
}

static bool is_opener(char byte)
{
    return byte == '{' || byte == '[';
}

static const char *end_of_word(const char *at, const char *end)
{
    for (; at < end; at++) {
        bool is_common = *at >= '0' && *at <= '9';
        if (!is_common && (vlk__is_space(*at) || *at == ',' || vlk__is_closer(*at) ||
                           is_opener(*at) || starts_comment(at, end) || odd_space_size(at, end)))
            break;
    }
    return at;
}

bool vlk__is_bare(vlk_text text)
{
    return vlk__text_is(text, "true") || vlk__text_is(text, "false") ||
           vlk__text_is(text, "null") || vlk__is_number(text);
}

static vlk__lexeme lex_word(const char *start, const char *end)
{
    size_t space = odd_space_size(start, end);
    if (space > 0)
        return bad_token(VLK_LEX_ODD_SPACE, start, start + space);
    const char *stop = end_of_word(start + 1, end);
    if (!vlk__is_bare(vlk__text_between(start, stop)) || (stop < end && is_opener(*stop)))
        return bad_token(VLK_LEX_BAD_WORD, start, stop);
    return good_token(VLK_TOKEN_TRUE_VALUE, start, stop);
}

/* ---- Keys ---- */

static vlk__lexeme lex_quoted_key(const char *start, const char *end)
{
    vlk__lexeme token = lex_string(start + 1, end);
    bool closed = token.end < end && *token.end == ':';
    if (token.error == VLK_LEX_UNCLOSED_STRING || (!token.error && !closed))
        return bad_token(VLK_LEX_UNCLOSED_KEY, start, token.end);
    if (!token.error)
        return good_token(VLK_TOKEN_KEY, start, token.end + 1);
    return (vlk__lexeme){token.kind, token.error, start, token.end + closed, token.blame};
}

static vlk__lexeme lex_key(const char *start, const char *end)
{
    const char *at = start + 1;
    if (at < end && *at == '"')
        return lex_quoted_key(start, end);
    while (at < end && *at != ':' && *at != '\n')
        at++;
    if (at == end || *at == '\n')
        return bad_token(VLK_LEX_UNCLOSED_KEY, start, end_of_word(start + 1, at));
    if (at == start + 1)
        return bad_token(VLK_LEX_EMPTY_KEY, start, end_of_word(at, end));
    return good_token(VLK_TOKEN_KEY, start, at + 1);
}

/* ---- Conflict markers ---- */

/* The closing marker alone could be seven closers, so it is never a token of its own: the middle
 * marker takes in the second side of the conflict and the line that closes it. */
static vlk__lexeme lex_conflict(const char *start, const char *end)
{
    const char *stop = end_of_line(start, end);
    for (const char *at = stop; *start != '<' && at < end;) {
        at += *at == '\r' ? 2 : 1;
        vlk_text rest = vlk__text_between(at, end);
        at = end_of_line(at, end);
        if (vlk__text_starts(rest, ">>>>>>>") || at == end)
            return bad_token(VLK_LEX_CONFLICT, start, at);
    }
    return bad_token(VLK_LEX_CONFLICT, start, stop);
}

static bool starts_conflict(const char *at, const char *end)
{
    return end - at >= 7 && memcmp(at, at + 1, 6) == 0;
}

vlk__lexeme vlk__lex(const char *at, const char *end)
{
    if (at == end)
        return good_token(VLK_TOKEN_END, at, at);
    const char *stop = at;
    switch (*at) {
    case ' ':
    case '\t':
    case '\r':
    case '\n':
        while (stop < end && vlk__is_space(*stop))
            stop++;
        return good_token(VLK_TOKEN_WHITESPACE, at, stop);
    case '<':
    case '{':
        if (*at == '<' && starts_conflict(at, end))
            return lex_conflict(at, end);
        return good_token(VLK_TOKEN_OPEN_BRACE, at, at + 1);
    case '>':
    case '}':
        return good_token(VLK_TOKEN_CLOSE_BRACE, at, at + 1);
    case '[':
        return good_token(VLK_TOKEN_OPEN_BRACKET, at, at + 1);
    case ']':
        return good_token(VLK_TOKEN_CLOSE_BRACKET, at, at + 1);
    case ',':
        return good_token(VLK_TOKEN_COMMA, at, at + 1);
    case ':':
        return lex_key(at, end);
    case '"':
    case '\'':
        return lex_string(at, end);
    case '#':
        return bad_token(VLK_LEX_HASH_COMMENT, at, end_of_line(at, end));
    case '=':
    case '|':
        return starts_conflict(at, end) ? lex_conflict(at, end) : lex_word(at, end);
    default:
        if (!starts_comment(at, end))
            return lex_word(at, end);
        stop = vlk__comment_end(at, end);
        return stop ? good_token(VLK_TOKEN_COMMENT, at, stop)
                    : bad_token(VLK_LEX_UNCLOSED_COMMENT, at, end);
    }
}
