/* Translating any one token of JSON or JSONC, with every check. */
#include "base/memory.h"
#include "base/text.h"
#include "token/escape.h"
#include "token/quoting.h"
#include "tree/style.h"
#include "json/json_reader.h"

/* ---- Output ---- */

vlk__json_place vlk__json_make_room(vlk__json_reader *r, const char *at)
{
    if (!vlk__buffer_reserve(&r->output, (size_t)(r->end - at) + VLK_JSON_REACH))
        return vlk__json_out_of_memory(r);
    return (vlk__json_place){at, r->output.data + r->output.size};
}

/* The output as a buffer to append to. vlk__json_make_room gives the place after that. */
static vlk_buffer *json_output(vlk__json_reader *r, vlk__json_place p)
{
    r->output.size = (size_t)(p.out - r->output.data);
    return &r->output;
}

static bool json_append_single_quoted(vlk_buffer *out, vlk_text text)
{
    bool appended = vlk__buffer_append(out, "'", 1);
    for (size_t i = 0; appended && i < text.size; i++) {
        char escape[VLK_ESCAPE_ROOM];
        appended = vlk__buffer_append(out, escape, vlk__escape_byte(text.data[i], '\'', escape));
    }
    return appended && vlk__buffer_append(out, "'", 1);
}

static vlk__json_place json_breaks_style(const vlk__json_reader *r, const char *at,
                                         const char *what)
{
    return vlk__json_refuse(r, at, VLK_ERROR_STYLE, "", "the Varkor style cannot hold %s", what);
}

/* ---- Gaps ---- */

static bool json_starts_comment(const vlk__json_reader *r, const char *at)
{
    return r->is_jsonc && r->end - at >= 2 && at[0] == '/' && (at[1] == '/' || at[1] == '*');
}

/* JSON may end a line with CR alone, which becomes LF. */
static vlk__json_place json_copy_lines(const vlk__json_reader *r, vlk__json_place p,
                                       const char *stop)
{
    for (; p.at < stop; p.at++) {
        bool is_lone_cr = *p.at == '\r' && (p.at + 1 == r->end || p.at[1] != '\n');
        *p.out++ = (char)(is_lone_cr ? '\n' : *p.at);
    }
    return p;
}

static vlk__json_place json_comment(const vlk__json_reader *r, vlk__json_place p)
{
    const char *stop = p.at[1] == '*' ? vlk__comment_end(p.at, r->end) : p.at;
    if (!stop)
        return vlk__json_refuse(r, p.at, VLK_ERROR_SYNTAX, "end it with */",
                                "this comment is never closed");
    while (p.at[1] == '/' && stop < r->end && *stop != '\n' && *stop != '\r')
        stop++;
    if (r->options->style == VLK_STYLE_VARKOR)
        return json_breaks_style(r, p.at, "a comment");
    vlk__json_place after = json_copy_lines(r, p, stop);
    size_t bad = vlk__find_bad_byte(p.out, (size_t)(stop - p.at));
    return p.at + bad < stop ? vlk__json_bad_byte(r, p.at + bad) : after;
}

/* JSONC keeps its gaps as they are, since comments belong to items by their lines. */
vlk__json_place vlk__json_gap(vlk__json_reader *r, vlk__json_place p)
{
    bool has_line_break = false;
    while (p.at && p.at < r->end) {
        if (json_starts_comment(r, p.at)) {
            p = json_comment(r, p);
        } else if (!vlk__is_space(*p.at)) {
            break;
        } else if (r->is_jsonc) {
            p = json_copy_lines(r, p, p.at + 1);
        } else {
            has_line_break |= *p.at == '\n' || *p.at == '\r';
            p.at++;
        }
    }
    if (p.at == r->end && r->opener)
        return vlk__json_refuse(r, r->opener, VLK_ERROR_SYNTAX, "",
                                "found the end of the file before this %c was closed", *r->opener);
    if (p.at && has_line_break)
        *p.out++ = '\n';
    return p;
}

/* ---- Strings ---- */

/* Returns the place after the string at `start`, or NULL. Its text lasts until the next is read. */
static const char *json_decode_string(vlk__json_reader *r, const char *start, vlk_text *text)
{
    r->decoded.size = 0;
    for (const char *from = start + 1;;) {
        size_t plain = r->scanner->find_escape(from, (size_t)(r->end - from), '"');
        if (!r->scanner->is_utf8(from, plain))
            return vlk__json_bad_string(r, start, from + vlk__find_bad_byte(from, plain)).at;
        const char *stop = from + plain;
        if (stop == r->end || (*stop != '"' && *stop != '\\'))
            return vlk__json_bad_string(r, start, stop).at;
        if (*stop == '"' && r->decoded.size == 0) {
            *text = (vlk_text){from, plain};
            return stop + 1;
        }
        if (!vlk__buffer_append(&r->decoded, from, plain))
            return vlk__json_out_of_memory(r).at;
        if (*stop == '"') {
            *text = (vlk_text){r->decoded.data, r->decoded.size};
            return stop + 1;
        }
        vlk__character character = vlk__read_character(stop, r->end, '"');
        if (character.error)
            return vlk__json_bad_string(r, start, stop).at;
        if (!vlk__buffer_append(&r->decoded, character.bytes, character.size))
            return vlk__json_out_of_memory(r).at;
        from = stop + character.taken;
    }
}

/* ---- Keys ---- */

/* Returns `p` unless the innermost object has this key already. */
static vlk__json_place json_refuse_duplicate(vlk__json_reader *r, vlk__json_place p, vlk_text key)
{
    const vlk_allocator *allocator = &r->options->allocator;
    if (r->decoded.size > 0) {
        char *copy = vlk__pool_take(&r->decoded_keys, allocator, key.size);
        if (!copy)
            return vlk__json_out_of_memory(r);
        key.data = memcpy(copy, key.data, key.size);
    }
    vlk__map_entry *entry =
        vlk__map_insert(&r->keys, allocator, (uint64_t)(r->opener - r->text.data), key);
    if (!entry)
        return vlk__json_out_of_memory(r);
    if (entry->value.number++ == 0)
        return p;
    return vlk__json_refuse(r, p.at, VLK_ERROR_DUPLICATE_KEY, "remove or rename one of them",
                            "found the key \"%s\" again", vlk__snippet(key).string);
}

static bool json_append_key(vlk_buffer *out, vlk_text key, vlk_style style)
{
    return vlk__buffer_append(out, ":", 1) &&
           (style != VLK_STYLE_VARKOR && vlk__key_wants_quotes(key)
                ? vlk__append_quoted(out, key)
                : vlk__buffer_append(out, key.data, key.size)) &&
           vlk__buffer_append(out, ": ", 2);
}

vlk__json_place vlk__json_key(vlk__json_reader *r, vlk__json_place p)
{
    if (*p.at != '"')
        return vlk__json_expected(r, p.at, "a key in double quotes");
    vlk_text key = VLK_LITERAL("");
    const char *after = json_decode_string(r, p.at, &key);
    if (!after)
        return VLK_JSON_FAILED;
    const char *unfit = vlk__key_style_error(r->options->style, key);
    if (unfit)
        return json_breaks_style(r, p.at, unfit);
    if (r->options->refuse_duplicates && !json_refuse_duplicate(r, p, key).at)
        return VLK_JSON_FAILED;
    if (!json_append_key(json_output(r, p), key, r->options->style))
        return vlk__json_out_of_memory(r);
    if (!(p = vlk__json_make_room(r, after)).at)
        return p;
    char *key_end = p.out;
    if (!(p = vlk__json_gap(r, p)).at)
        return p;
    if (*p.at != ':')
        return vlk__json_expected(r, p.at, "a colon after the key");
    p.at++;
    p = vlk__json_gap(r, p);
    if (!r->is_jsonc)
        p.out = key_end;
    return p;
}

/* ---- Scalars ---- */

vlk_text vlk__json_word(const vlk__json_reader *r, const char *at)
{
    static const bool ends_word[256] = {
        [' '] = true, ['\t'] = true, ['\n'] = true, ['\r'] = true, [','] = true, [':'] = true,
        ['"'] = true, ['['] = true,  [']'] = true,  ['{'] = true,  ['}'] = true};
    const char *stop = at;
    while (stop < r->end && !ends_word[(unsigned char)*stop] && !json_starts_comment(r, stop))
        stop++;
    return vlk__text_between(at, stop);
}

static bool json_append_scalar(vlk_buffer *out, vlk__scalar scalar)
{
    if (scalar.kind == VLK_KIND_BARE)
        return vlk__buffer_append(out, scalar.text.data, scalar.text.size);
    return scalar.kind == VLK_KIND_DOUBLE_QUOTED ? vlk__append_quoted(out, scalar.text)
                                                 : json_append_single_quoted(out, scalar.text);
}

vlk__json_place vlk__json_scalar(vlk__json_reader *r, vlk__json_place p)
{
    vlk__scalar scalar = {VLK_KIND_DOUBLE_QUOTED, {"", 0}};
    const char *after = NULL;
    if (*p.at == '"') {
        after = json_decode_string(r, p.at, &scalar.text);
        if (!after)
            return VLK_JSON_FAILED;
    } else {
        scalar = (vlk__scalar){VLK_KIND_BARE, vlk__json_word(r, p.at)};
        if (!vlk__is_json_number(scalar.text) && !vlk__text_is(scalar.text, "true") &&
            !vlk__text_is(scalar.text, "false") && !vlk__text_is(scalar.text, "null"))
            return vlk__json_expected(r, p.at, "a JSON value");
        after = p.at + scalar.text.size;
    }
    char digits[VLK_PLAIN_DIGITS_ROOM];
    const char *unfit = vlk__convert_scalar(r->options->style, &scalar, digits);
    if (unfit)
        return json_breaks_style(r, p.at, unfit);
    return json_append_scalar(json_output(r, p), scalar) ? vlk__json_make_room(r, after)
                                                         : vlk__json_out_of_memory(r);
}
