/* Spelling Keys, TrueValues and comments. */
#include "base/memory.h"
#include "token/escape.h"
#include "token/quoting.h"
#include "token/tokenizer.h"
#include "unicode/invisible.h"
#include "write/writer.h"

static void refuse_for_style(vlk__writer *w, uint64_t ref, const char *unsupported)
{
    vlk__write_failed(w, ref, VLK_ERROR_STYLE, "the Varkor style cannot hold %s", unsupported);
}

/* Copies text whose line breaks are to follow the file's. */
static void put_lines(vlk__writer *w, vlk_text text)
{
    for (const char *newline; (newline = memchr(text.data, '\n', text.size)) != NULL;) {
        bool has_cr = newline > text.data && newline[-1] == '\r';
        vlk__put(w, vlk__text_between(text.data, newline - has_cr));
        vlk__end_line(w);
        text = vlk__text_between(newline + 1, text.data + text.size);
    }
    vlk__put(w, text);
}

/* Writes the string that was just written again, if its usual spelling would draw a warning. */
static void avoid_warning(vlk__writer *w, vlk_text text, size_t start)
{
    if (w->failed ||
        !vlk__spelling_draws_warning(vlk__text_between(w->out->data + start + 1, w->at - 1)))
        return;
    w->at = w->out->data + start;
    vlk_buffer quoted = {.allocator = w->doc->allocator};
    if (vlk__append_quoted(&quoted, text))
        vlk__put(w, (vlk_text){quoted.data, quoted.size});
    else
        vlk__write_failed(w, 0, VLK_ERROR_MEMORY, "out of memory");
    vlk_buffer_free(&quoted);
}

static void put_quoted(vlk__writer *w, const vlk_text string, char quote)
{
    vlk_text text = string;
    size_t start = w->failed ? 0 : vlk__written(w);
    vlk__put_byte(w, quote);
    for (;;) {
        size_t plain = w->doc->scanner->find_escape(text.data, text.size, quote);
        vlk__put(w, (vlk_text){text.data, plain});
        if (plain == text.size || !vlk__room(w, VLK_ESCAPE_ROOM))
            break;
        if (text.data[plain] == '\n' && quote == '\'')
            vlk__end_line(w);
        else
            w->at += vlk__escape_byte(text.data[plain], quote, w->at);
        text = (vlk_text){text.data + plain + 1, text.size - plain - 1};
    }
    vlk__put_byte(w, quote);
    if (quote == '"')
        avoid_warning(w, string, start);
}

static bool writes_varkor(const vlk__writer *w)
{
    return (w->convert_to ? w->convert_to : w->doc->style) == VLK_STYLE_VARKOR;
}

/* Single quotes have no escape for an invisible character, so they give way where they can. Text
 * that was read keeps its author's quotes, whether it comes from text or from a .vlkb file. */
static bool gives_up_single_quotes(const vlk__writer *w, uint64_t ref, vlk__scalar scalar)
{
    return scalar.kind == VLK_KIND_SINGLE_QUOTED && !writes_varkor(w) &&
           !vlk__as_parsed(w->doc, ref) && !vlk__image_source(w->doc, ref) &&
           vlk__find_stray(scalar.text, 0) < scalar.text.size;
}

static void put_scalar(vlk__writer *w, vlk__scalar scalar)
{
    if (scalar.kind == VLK_KIND_BARE)
        vlk__put(w, scalar.text);
    else
        put_quoted(w, scalar.text, scalar.kind == VLK_KIND_DOUBLE_QUOTED ? '"' : '\'');
}

/* Only a Key or string that the parser copied is whole in the text: the rest have terminators. */
static vlk_text copied_spelling(const vlk_doc *doc, vlk__span span)
{
    return vlk__text_between(doc->text + span.start, doc->text + span.end);
}

static void put_between(vlk__writer *w, char mark, vlk_text text)
{
    if (!vlk__room(w, text.size))
        return;
    char *out = w->at;
    w->at += text.size + 2;
    out[0] = out[text.size + 1] = mark;
    memcpy(out + 1, text.data, text.size);
}

void vlk__write_key(vlk__writer *w, uint64_t ref)
{
    const vlk_doc *doc = w->doc;
    vlk_text key = vlk__key_of(doc, ref);
    bool is_own =
        !vlk__origin(doc, ref) || (vlk__is_item(ref) && vlk__has_own_key(vlk__item_of(doc, ref)));
    /* A key that the Varkor style left plain had no choice, and gets one on leaving that style. */
    is_own = is_own || (w->convert_to == VLK_STYLE_STANDARD && doc->style == VLK_STYLE_VARKOR &&
                        !(doc->words[vlk__origin(doc, ref)] & VLK_HEAD_KEY_COPIED));
    bool is_quoted = is_own
                         ? (writes_varkor(w) ? vlk__key_needs_quotes : vlk__key_wants_quotes)(key)
                         : doc->words[vlk__origin(doc, ref)] & VLK_HEAD_KEY_COPIED;
    const char *unsupported = is_quoted ? vlk__key_style_error(w->convert_to, key) : NULL;
    if (unsupported) {
        refuse_for_style(w, ref, unsupported);
    } else if (!is_quoted || w->convert_to == VLK_STYLE_VARKOR) {
        put_between(w, ':', key);
    } else if (!is_own) {
        vlk__put(w, copied_spelling(doc, vlk__key_span(doc, vlk__origin(doc, ref))));
    } else {
        vlk__put_byte(w, ':');
        put_quoted(w, key, '"');
        vlk__put_byte(w, ':');
    }
}

static VLK_NOINLINE void put_converted(vlk__writer *w, uint64_t ref, vlk__scalar scalar)
{
    char digits[VLK_PLAIN_DIGITS_ROOM];
    const char *unsupported = vlk__convert_scalar(w->convert_to, &scalar, digits);
    if (unsupported)
        refuse_for_style(w, ref, unsupported);
    else
        put_scalar(w, scalar);
}

static bool changes_quoting(const vlk__writer *w, vlk__kind kind)
{
    return w->convert_to != VLK_STYLE_DEFAULT &&
           (kind == VLK_KIND_SINGLE_QUOTED) != (w->convert_to == VLK_STYLE_VARKOR);
}

void vlk__write_scalar(vlk__writer *w, uint64_t ref)
{
    const vlk_doc *doc = w->doc;
    char room[VLK_NUMBER_ROOM];
    vlk__scalar scalar = {vlk__kind_of(doc, ref), vlk__text_in(doc, ref, room)};
    uint32_t node = vlk__as_parsed(doc, ref);
    if (vlk__text_failed(w->doc, ref, scalar.text))
        vlk__write_failed(w, 0, VLK_ERROR_MEMORY, "out of memory");
    else if (changes_quoting(w, scalar.kind))
        put_converted(w, ref, scalar);
    else if (gives_up_single_quotes(w, ref, scalar))
        put_quoted(w, scalar.text, '"');
    else if (!node || scalar.kind == VLK_KIND_BARE)
        put_scalar(w, scalar);
    else if (doc->words[node] & VLK_HEAD_COPIED)
        put_lines(w, copied_spelling(doc, vlk__value_span(doc, node)));
    else
        put_between(w, scalar.text.data[-1], scalar.text);
}

bool vlk__spans_lines(const vlk__writer *w, uint64_t ref)
{
    vlk__kind kind = vlk__kind_of(w->doc, ref);
    uint64_t in_image = vlk__image_source(w->doc, ref);
    if (in_image && vlk__image_storage(w->doc, in_image) != VLK_STORED_TEXT)
        return false;
    if (kind == VLK_KIND_BARE || (kind == VLK_KIND_SINGLE_QUOTED) == changes_quoting(w, kind))
        return false;
    vlk__scalar scalar = {kind, vlk__text_of(w->doc, ref)};
    return vlk__text_has(scalar.text, '\n') && !gives_up_single_quotes(w, ref, scalar);
}

bool vlk__is_keep_comment(vlk_text comment)
{
    vlk_text body = vlk__comment_body(comment);
    while (body.size > 0 && vlk__is_space(body.data[0]))
        body = (vlk_text){body.data + 1, body.size - 1};
    return vlk__text_is(body, VLK_KEEP_COMMENT);
}

void vlk__write_comment(vlk__writer *w, uint64_t ref, vlk_text comment)
{
    if (w->convert_to == VLK_STYLE_VARKOR)
        refuse_for_style(w, ref, "a comment");
    w->keep_next |= vlk__is_keep_comment(comment);
    put_lines(w, comment);
}

/* ---- Kept layout ---- */

/* Decodes in place, since the text can only shrink. */
static vlk_text decode_single_quoted(char *start, const char *end)
{
    size_t size = 0;
    for (const char *at = start + 1; at < end - 1;) {
        vlk__character character = vlk__read_character(at, end, '\'');
        start[size++] = character.bytes[0];
        at += character.taken;
    }
    return (vlk_text){start, size};
}

/* Layout is kept at the request of a comment, so the style here is never Varkor. */
static void respell_token(vlk__writer *w, uint64_t ref, char *start, vlk__lexeme token)
{
    bool converts = w->convert_to == VLK_STYLE_STANDARD;
    if (converts && token.kind == VLK_TOKEN_OPEN_BRACE) {
        vlk__put_byte(w, '{');
    } else if (converts && token.kind == VLK_TOKEN_CLOSE_BRACE) {
        vlk__put_byte(w, '}');
    } else if (converts && *start == '\'') {
        vlk_text text = decode_single_quoted(start, token.end);
        put_converted(w, ref, (vlk__scalar){VLK_KIND_SINGLE_QUOTED, text});
        /* A bare number needs a space before a Key, where a quoted one did not. */
        if (*token.end == ':')
            vlk__put_byte(w, ' ');
    } else {
        put_lines(w, vlk__text_between(token.start, token.end));
    }
}

void vlk__respell_output(vlk__writer *w, uint64_t ref, size_t start)
{
    if (w->failed)
        return;
    vlk_buffer text = {.allocator = w->doc->allocator};
    if (!vlk__buffer_append(&text, w->out->data + start, vlk__written(w) - start)) {
        vlk__write_failed(w, 0, VLK_ERROR_MEMORY, "out of memory");
        return;
    }
    w->at = w->out->data + start;
    for (size_t at = 0; at < text.size;) {
        vlk__lexeme token = vlk__lex(text.data + at, text.data + text.size);
        respell_token(w, ref, text.data + at, token);
        at = (size_t)(token.end - text.data);
    }
    vlk_buffer_free(&text);
}
