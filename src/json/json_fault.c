/* What to say where a text is not JSON. */
#include "base/text.h"
#include "number/number.h"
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

static bool json_fail(const vlk__json_reader *r, const char *at, vlk__fault *fault)
{
    fault->position = json_position(r->text, at);
    return vlk__fail_with_fault(r->error, r->options->name, fault);
}

bool vlk__json_refuse(const vlk__json_reader *r, const char *at, vlk_code code, const char *hint,
                      const char *format, ...)
{
    vlk__fault fault = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fault.reason, sizeof fault.reason, format, arguments);
    va_end(arguments);
    vlk__hint(&fault, "%s", hint);
    return json_fail(r, at, &fault);
}

static bool json_refuse_byte(const vlk__json_reader *r, const char *at)
{
    vlk__fault fault = {0};
    if (!vlk__diagnose_file(&fault, r->text))
        vlk__diagnose_byte(&fault, *at);
    return json_fail(r, at, &fault);
}

static const char *json_hint_for(vlk_text word)
{
    if (vlk__text_starts(word, "//") || vlk__text_starts(word, "/*") || word.data[0] == '#')
        return "JSON has no comments";
    if (word.data[0] == '\'')
        return "JSON strings take double quotes";
    if (vlk__is_number(word) && !vlk__is_json_number(word))
        return "JSON numbers are decimal and finite, and have no leading zeros";
    return "";
}

bool vlk__json_expected(const vlk__json_reader *r, const char *wanted)
{
    if (r->at == r->end && vlk__json_depth(r) > 0) {
        const char *opener = vlk__json_innermost(r).opener;
        return vlk__json_refuse(r, opener, VLK_ERROR_SYNTAX, "",
                                "found the end of the file before this %c was closed", *opener);
    }
    if (r->at == r->end)
        return vlk__json_refuse(r, r->at, VLK_ERROR_SYNTAX, "",
                                "expected %s, but found the end of the file", wanted);
    vlk_text word = vlk__json_word(r);
    if (word.size == 0)
        word.size = 1;
    if (vlk__find_bad_byte(word.data, word.size) == 0)
        return json_refuse_byte(r, r->at);
    return vlk__json_refuse(r, r->at, VLK_ERROR_SYNTAX, json_hint_for(word),
                            "expected %s, but found %s", wanted, vlk__snippet(word).string);
}

bool vlk__json_bad_string(const vlk__json_reader *r, const char *at)
{
    if (at == r->end || *at == '\n' || *at == '\r' || (*at == '\\' && at + 1 == r->end))
        return vlk__json_refuse(r, r->at, VLK_ERROR_SYNTAX,
                                "end it with \" on this line, and write a line break as \\n",
                                "found a string that is never closed");
    if (*at == '\t')
        return vlk__json_refuse(r, at, VLK_ERROR_ENCODING, "write \\t",
                                "found a raw tab in a JSON string");
    if (*at != '\\')
        return json_refuse_byte(r, at);
    vlk__fault fault = {0};
    vlk__diagnose_token(&fault, vlk__lex(r->at, r->end));
    return json_fail(r, at, &fault);
}
