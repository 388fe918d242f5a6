/* Words the error for a text that is not JSON, and finds its line and column. */
#include "base/text.h"
#include "number/number.h"
#include "read/thousands.h"
#include "json/json_reader.h"

#include <stdarg.h>

/* A line ends with LF, with CR LF or, in JSON alone, with CR. */
static vlk_position json_position(vlk_text text, const char *at)
{
    vlk_position position = {1, 1, (size_t)(at - text.data)};
    for (size_t i = vlk__bom_size(text); i < position.offset; i++) {
        bool lf_follows = i + 1 < text.size && text.data[i + 1] == '\n';
        if (text.data[i] == '\n' || (text.data[i] == '\r' && !lf_follows)) {
            position.line++;
            position.column = 1;
        } else if (!vlk__is_continuation(text.data[i])) {
            position.column++;
        }
    }
    return position;
}

static vlk__json_place json_fail(const vlk__json_reader *r, const char *at, vlk__fault *fault)
{
    fault->position = json_position(r->text, at);
    vlk__fail_with_fault(r->error, r->options->name, fault);
    return VLK_JSON_FAILED;
}

vlk__json_place vlk__json_refuse(const vlk__json_reader *r, const char *at, vlk_code code,
                                 const char *hint, const char *format, ...)
{
    vlk__fault fault = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fault.reason, sizeof fault.reason, format, arguments);
    va_end(arguments);
    vlk__hint(&fault, "%s", hint);
    return json_fail(r, at, &fault);
}

vlk__json_place vlk__json_bad_byte(const vlk__json_reader *r, const char *at)
{
    vlk__fault fault = {0};
    if (!vlk__diagnose_file(&fault, r->text))
        vlk__diagnose_byte(&fault, *at);
    return json_fail(r, at, &fault);
}

static bool json_holds_comment(vlk_text word)
{
    for (size_t i = 0; i + 1 < word.size; i++)
        if (word.data[i] == '/' && (word.data[i + 1] == '/' || word.data[i + 1] == '*'))
            return true;
    return false;
}

static const char *json_hint_for(const vlk__json_reader *r, vlk_text word)
{
    if (word.data[0] == '\'')
        return "JSON strings take double quotes";
    if (word.data[0] == '#')
        return r->is_jsonc ? "a comment starts with //" : "JSON has no comments";
    if (json_holds_comment(word))
        return "JSON has no comments; to keep them, read it as JSONC, with --from jsonc";
    if (vlk__is_number(word) && !vlk__is_json_number(word))
        return "JSON numbers are decimal and finite, and have no leading zeros";
    return "";
}

vlk__json_place vlk__json_expected(const vlk__json_reader *r, const char *at, const char *wanted)
{
    if (at == r->end)
        return vlk__json_refuse(r, at, VLK_ERROR_SYNTAX, "",
                                "expected %s, but found the end of the file", wanted);
    vlk_text word = vlk__json_word(r, at);
    if (word.size == 0)
        word.size = 1;
    if (vlk__find_bad_byte(word.data, word.size) == 0)
        return vlk__json_bad_byte(r, at);
    char hint[VLK_HINT_SIZE];
    (void)snprintf(hint, sizeof hint, "%s", json_hint_for(r, word));
    if (at > r->text.data)
        vlk__hint_comma_in_number(r->text, (size_t)(at - r->text.data) - (*at != ','), hint);
    return vlk__json_refuse(r, at, VLK_ERROR_SYNTAX, hint, "expected %s, but found %s", wanted,
                            vlk__snippet(word).string);
}

vlk__json_place vlk__json_trailing_comma(const vlk__json_reader *r, const char *comma, char closer)
{
    return vlk__json_refuse(
        r, comma, VLK_ERROR_SYNTAX,
        "JSON allows none there; remove it, or read it as JSONC, with --from jsonc",
        "found a comma before %c", closer);
}

vlk__json_place vlk__json_out_of_memory(const vlk__json_reader *r)
{
    vlk__fail_memory(r->error, r->options->name);
    return VLK_JSON_FAILED;
}

vlk__json_place vlk__json_bad_string(const vlk__json_reader *r, const char *start, const char *at)
{
    if (at == r->end || *at == '\n' || *at == '\r' || (*at == '\\' && at + 1 == r->end))
        return vlk__json_refuse(r, start, VLK_ERROR_SYNTAX,
                                "end it with \" on this line, and write a line break as \\n",
                                "found a string that is never closed");
    if (*at == '\t')
        return vlk__json_refuse(r, at, VLK_ERROR_ENCODING, "write \\t",
                                "found a raw tab in a JSON string");
    if (*at != '\\')
        return vlk__json_bad_byte(r, at);
    vlk__fault fault = {0};
    vlk__diagnose_token(&fault, vlk__lex(start, r->end));
    return json_fail(r, at, &fault);
}
