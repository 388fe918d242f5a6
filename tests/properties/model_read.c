/* A recursive-descent reader over the public tokens. It shares nothing with the parser, and so none
 * of its shortcuts, decoding or rules for comments. */
#include "properties/model.h"

#include <utf8proc.h>

typedef struct reader {
    model *model;
    vlk_tokenizer tokenizer;
    vlk_token token; /* the next one that is not whitespace or a comment */
    vlk_error error;
    node *ended; /* the item that ended last, if only commas and comments have followed */
    uint32_t ended_line;
    vlk_text waiting; /* comments for whatever comes next */
    /* The sizes of their first parts: on the line of the last token, and above a blank line. */
    size_t first_line_size, heading_size;
} reader;

static vlk_text with_comment(model *m, vlk_text comments, vlk_text comment)
{
    size_t start = 2;
    size_t end = comment.size - (comment.data[1] == '*' ? 2 : 0);
    start += start < end && comment.data[start] == ' ';
    while (end > start && (comment.data[end - 1] == ' ' || comment.data[end - 1] == '\t'))
        end--;
    char *body = model_allocate(m, end - start + 1);
    size_t size = 0;
    for (; start < end; start++)
        if (comment.data[start] != '\r')
            body[size++] = comment.data[start];
    body[size++] = '\n';
    return model_join(m, comments, (vlk_text){body, size});
}

static bool has_blank_line(vlk_text space)
{
    const char *end = space.data + space.size;
    const char *first = memchr(space.data, '\n', space.size);
    return first && vlk__text_has(vlk__text_between(first + 1, end), '\n');
}

/* Steps past the token, which is the last of `ended` unless that is NULL. */
static void advance(reader *r, node *ended)
{
    bool is_same_gap = r->token.kind == VLK_TOKEN_COMMA;
    if (!is_same_gap)
        r->ended = ended;
    for (bool is_first = !is_same_gap;; is_first = false) {
        vlk_next_token(&r->tokenizer, &r->token, &r->error);
        if (is_first)
            r->ended_line = r->token.position.line;
        if (r->token.kind == VLK_TOKEN_COMMENT) {
            bool follows = r->ended && r->token.position.line == r->ended_line;
            vlk_text *owner = follows ? &r->ended->comments[VLK_COMMENT_AFTER] : &r->waiting;
            *owner = with_comment(r->model, *owner, r->token.text);
            if (r->token.position.line == r->ended_line)
                r->first_line_size = r->waiting.size;
        } else if (r->token.kind != VLK_TOKEN_WHITESPACE) {
            return;
        } else if (has_blank_line(r->token.text)) {
            r->heading_size = r->waiting.size;
        }
    }
}

static vlk_text take_waiting(reader *r)
{
    vlk_text comments = r->waiting;
    r->waiting = VLK_LITERAL("");
    r->first_line_size = r->heading_size = 0;
    return comments;
}

static int32_t hex_unit(const char *digits)
{
    char string[5] = {digits[0], digits[1], digits[2], digits[3], '\0'};
    return (int32_t)strtol(string, NULL, 16);
}

static vlk_text unquoted(model *m, vlk_text quoted)
{
    static const char letters[] = "bfnrt";
    char *out = model_allocate(m, quoted.size);
    size_t size = 0;
    for (const char *at = quoted.data + 1; at < quoted.data + quoted.size - 1; at++) {
        if (*at != '\\') {
            if (*at != '\r')
                out[size++] = *at;
        } else if (*++at == 'u') {
            int32_t code = hex_unit(at + 1);
            at += 4;
            if (code >= 0xD800 && code < 0xDC00) {
                code = 0x10000 + (code - 0xD800) * 0x400 + (hex_unit(at + 3) - 0xDC00);
                at += 6;
            }
            size += (size_t)utf8proc_encode_char(code, (utf8proc_uint8_t *)out + size);
        } else {
            const char *letter = strchr(letters, *at);
            out[size++] = *(letter ? &"\b\f\n\r\t"[letter - letters] : at);
        }
    }
    return (vlk_text){out, size};
}

static bool fault_at(reader *r, size_t offset)
{
    r->model->fault_from = r->model->fault_to = offset;
    return false;
}

/* An invalid token may be out of place as well, so its start and its own fault will both do. */
static bool unexpected(reader *r, size_t opener)
{
    fault_at(r, r->token.kind == VLK_TOKEN_END ? opener : r->token.position.offset);
    if (r->token.kind == VLK_TOKEN_INVALID)
        r->model->fault_to = r->error.offset;
    return false;
}

static bool is_closer(vlk_token token)
{
    return token.kind == VLK_TOKEN_CLOSE_BRACE || token.kind == VLK_TOKEN_CLOSE_BRACKET;
}

static bool read_key(reader *r, node *pair, size_t opener)
{
    if (r->token.kind != VLK_TOKEN_KEY)
        return unexpected(r, opener);
    vlk_token key = r->token;
    vlk_text inner = {key.text.data + 1, key.text.size - 2};
    pair->key = inner.data[0] == '"' ? unquoted(r->model, inner)
                                     : model_join(r->model, inner, VLK_LITERAL(""));
    size_t heading_size = r->heading_size;
    advance(r, NULL);
    r->heading_size = heading_size;
    /* A Key that holds a bad byte is an invalid token, but the Key before it still lacks a Value.
     */
    if (r->token.kind == VLK_TOKEN_INVALID && r->error.code == VLK_ERROR_ENCODING &&
        r->token.text.data[0] == ':') {
        fault_at(r, key.position.offset);
        r->model->fault_to = r->error.offset;
        return false;
    }
    return (r->token.kind != VLK_TOKEN_KEY && !is_closer(r->token)) ||
           fault_at(r, key.position.offset);
}

static bool read_value(reader *r, node *value, size_t opener, size_t depth);

static bool read_container(reader *r, node *container, size_t depth)
{
    size_t opener = r->token.position.offset;
    bool is_array = r->token.kind == VLK_TOKEN_OPEN_BRACKET;
    int closer = r->token.text.data[0] + 2; /* so it is in ASCII, for all three */
    if (depth == VLK_DEFAULT_MAX_DEPTH)
        return fault_at(r, opener);
    container->form = is_array ? VLK_VALUE_ARRAY : VLK_NO_FORM;
    advance(r, NULL);
    if (r->first_line_size > 0 && (is_closer(r->token) || r->token.position.line > r->ended_line)) {
        size_t size = r->first_line_size;
        container->comments[VLK_COMMENT_OPENER] = (vlk_text){r->waiting.data, size};
        r->waiting = (vlk_text){r->waiting.data + size, r->waiting.size - size};
        r->heading_size -= r->heading_size > 0 ? size : 0;
    }
    for (size_t index = 0; !is_closer(r->token); index++) {
        node *child = model_allocate(r->model, sizeof *child);
        if ((!is_array && !read_key(r, child, opener)) || !read_value(r, child, opener, depth + 1))
            return false;
        node_attach(container, index, child);
        container->held_heading |= child->had_heading;
        if (is_array && r->token.kind == VLK_TOKEN_COMMA)
            advance(r, NULL);
        else if (is_array && !is_closer(r->token))
            return unexpected(r, opener);
    }
    container->comments[VLK_COMMENT_INSIDE] = take_waiting(r);
    return r->token.text.data[0] == closer || unexpected(r, opener);
}

static bool read_value(reader *r, node *value, size_t opener, size_t depth)
{
    value->heading_size = r->heading_size;
    value->had_heading = value->heading_size > 0;
    value->comments[VLK_COMMENT_ABOVE] = take_waiting(r);
    value->position = r->token.position;
    vlk_text text = r->token.text;
    if (r->token.kind == VLK_TOKEN_TRUE_VALUE) {
        value->form = VLK_TRUE_VALUE;
        if (text.data[0] == '"' || text.data[0] == '\'')
            value->quote = text.data[0];
        value->text =
            value->quote ? unquoted(r->model, text) : model_join(r->model, text, VLK_LITERAL(""));
        if (r->model->style == VLK_STYLE_DEFAULT)
            r->model->style = value->quote == '\'' ? VLK_STYLE_VARKOR : VLK_STYLE_STANDARD;
    } else if (r->token.kind != VLK_TOKEN_OPEN_BRACE && r->token.kind != VLK_TOKEN_OPEN_BRACKET) {
        return unexpected(r, opener);
    } else if (!read_container(r, value, depth)) {
        return false;
    }
    advance(r, value);
    return true;
}

bool model_read(model *m, vlk_text text)
{
    reader r = {.model = m, .tokenizer = vlk_tokenize(text.data, text.size)};
    m->root = model_allocate(m, sizeof *m->root);
    advance(&r, NULL);
    if (r.token.kind == VLK_TOKEN_END) {
        m->fault_to = text.size;
        return false;
    }
    if (!read_value(&r, m->root, 0, 0))
        return false;
    m->root->comments[VLK_COMMENT_BELOW] = take_waiting(&r);
    if (m->style == VLK_STYLE_DEFAULT)
        m->style = VLK_STYLE_STANDARD;
    return r.token.kind == VLK_TOKEN_END || unexpected(&r, 0);
}
