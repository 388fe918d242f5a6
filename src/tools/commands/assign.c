/* Decides whether the VALUE on a command line is Valkor, plain text or a typo, and stores it. */
#include "tools/commands/assign.h"

#include "base/message.h"
#include "read/thousands.h"
#include "token/tokenizer.h"
#include "tools/report/text_report.h"
#include "tree/node.h"

#include <errno.h>
#include <stdlib.h>

static vlk__kind kind_of(vlk_value value)
{
    return vlk__kind_of(value.doc, vlk__resolve(value.doc, value.ref));
}

/* In a file that mixes the styles, a TrueValue keeps its own. */
static vlk_style style_in_place_of(vlk_value old, vlk_style file_style)
{
    if (vlk_form_of(old) != VLK_TRUE_VALUE)
        return file_style;
    return kind_of(old) == VLK_KIND_SINGLE_QUOTED ? VLK_STYLE_VARKOR : VLK_STYLE_STANDARD;
}

/* Whether an argument that parses is meant as plain text all the same: a word with spaces or a
 * comment around it, or one that takes the place of a string. */
static bool is_meant_as_text(vlk_value parsed, vlk_text argument, vlk_value old)
{
    if (vlk_form_of(parsed) != VLK_TRUE_VALUE)
        return false;
    const char *end = argument.data + argument.size;
    return vlk__lex(argument.data, end).end != end ||
           (kind_of(old) == VLK_KIND_DOUBLE_QUOTED && !vlk_is_quoted(parsed) &&
            !vlk_is_null(parsed));
}

/* `[1, 2` is a typo, and must not become a string unless there is one already. */
static bool is_meant_as_valkor(vlk_text argument, vlk_value old)
{
    return argument.size > 0 && strchr("[{\"'", argument.data[0]) && !vlk_is_quoted(old);
}

#define DIGITS "0123456789"

/* Whether plain text in the place of `old` is more likely a mistyped number or bool. The Varkor
 * style quotes numbers and text alike, so there it takes a digit to suspect that. */
static bool is_likely_typo(const char *argument, vlk_value old)
{
    double number = 0;
    if (kind_of(old) == VLK_KIND_SINGLE_QUOTED)
        return vlk_get(old, VLK_DOUBLE, &number) == VLK_OK && strpbrk(argument, DIGITS);
    if (vlk_is_quoted(old))
        return false;
    if (vlk_form_of(old) == VLK_TRUE_VALUE && !vlk_is_null(old))
        return true;
    return strspn(argument + strspn(argument, " +-."), DIGITS) > 0;
}

static bool has_comma_between_digits(const char *argument)
{
    for (const char *at = argument; (at = strchr(at, ',')) != NULL; at++)
        if (at > argument && strchr(DIGITS, at[-1]) && strspn(at + 1, DIGITS) > 0)
            return true;
    return false;
}

static bool refuse_typo(const char *argument, vlk_value old, tool_output *output)
{
    vlk_text was = vlk_get_text(old);
    const char *advice = "write a number as 120, -0.5 or 0xFF";
    char hint[VLK_HINT_SIZE];
    if (vlk__hint_grouped_text(vlk__text(argument), hint))
        advice = hint;
    else if (has_comma_between_digits(argument))
        advice = "write a decimal mark as in 1.5, and a list as [1, 2]";
    else if (vlk__text_is(was, "true") || vlk__text_is(was, "false"))
        advice = "write true or false";
    return flags_refuse(output, "'%s' would be stored as text; %s; for text, give --text",
                        vlk__snippet(vlk__text(argument)).string, advice);
}

static void look_for_separator(void *found, const vlk_finding *finding)
{
    *(bool *)found |= strcmp(finding->rule, "thousands-separator") == 0;
}

/* `[1,000]` is valid, but as two numbers. */
static bool has_thousands_separator(vlk_text argument)
{
    bool found = false;
    vlk_log log = {.callback = look_for_separator, .context = &found};
    vlk_check(argument.data, argument.size, NULL, &log, NULL);
    return found;
}

/* The setter, unlike a copy, spells the new integer as the old one was. */
static bool set_as_hex(vlk_value old, vlk_text argument)
{
    if (vlk_is_quoted(old) || !vlk__text_starts(vlk_get_text(old), "0x") || argument.size == 0 ||
        strspn(argument.data, DIGITS) < argument.size)
        return false;
    errno = 0;
    uint64_t number = strtoull(argument.data, NULL, 10);
    return errno == 0 && vlk_set_uint(old, number);
}

bool value_command_parse(tool_arguments *given, value_argument *value, const tool_command *command,
                         int argc, char **argv, tool_output *output)
{
    if (!flags_parse(given, command, argc, argv, output) || !flags_least_operands(given, 3) ||
        !flags_not_both(given, FLAG_TEXT, FLAG_VALUE))
        return false;
    const char *text = given->operands[given->operand_count - 1];
    *value = (value_argument){.text = vlk__text(text),
                              .only_text = given->values[FLAG_TEXT] != NULL,
                              .only_valkor = given->values[FLAG_VALUE] != NULL};
    if (value->only_text)
        return true;
    value->parsed =
        vlk_read(text, value->text.size, &(vlk_options){.name = "VALUE"}, &value->error);
    value->has_separator =
        value->parsed && !value->only_valkor && has_thousands_separator(value->text);
    return true;
}

bool value_argument_assign(const value_argument *value, vlk_value to, vlk_value like,
                           tool_output *output)
{
    vlk_text text = value->text;
    vlk_value parsed = vlk_root(value->parsed);
    if (!value->parsed && !value->only_text &&
        (value->only_valkor || is_meant_as_valkor(text, like))) {
        report_error(output, &value->error, "VALUE", text);
        return flags_refuse(output, "VALUE is not valid Valkor; for plain text, give --text");
    }
    bool as_text = !value->parsed || (!value->only_valkor && is_meant_as_text(parsed, text, like));
    if (!as_text && value->has_separator)
        return flags_refuse(output, "a comma in a list is no thousands separator, but starts the "
                                    "next element; if that is meant, give --value");
    if (as_text && !value->only_text && is_likely_typo(text.data, like))
        return refuse_typo(text.data, like, output);
    vlk_style file_style = vlk_doc_style(to.doc);
    vlk_doc_set_style(to.doc, style_in_place_of(like, file_style));
    if (as_text) {
        if (!vlk_is_quoted(to))
            vlk_reset(to);
        vlk_set_text(to, text);
    } else if (value->only_valkor || !set_as_hex(to, text)) {
        vlk_copy(to, parsed);
    }
    vlk_doc_set_style(to.doc, file_style);
    return true;
}

void value_argument_free(value_argument *value)
{
    vlk_doc_free(value->parsed);
}
