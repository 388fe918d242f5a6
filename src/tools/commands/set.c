/* vlk set: changes one Value in place. */
#include "base/message.h"
#include "read/thousands.h"
#include "token/tokenizer.h"
#include "tools/cli/system.h"
#include "tools/commands/commands.h"
#include "tools/commands/formats.h"
#include "tools/commands/lookup.h"
#include "tools/project/input.h"
#include "tools/project/rewrite.h"
#include "tools/report/text_report.h"
#include "tree/node.h"

#include <errno.h>
#include <stdlib.h>

enum {
    FLAG_TEXT,
    FLAG_VALUE,
    FLAG_COUNT
};

static const tool_flag flags[FLAG_COUNT] = {
    [FLAG_TEXT] = {"text", 0, NULL, "VALUE is plain text, whatever it looks like"},
    [FLAG_VALUE] = {"value", 0, NULL, "VALUE is Valkor as written, and a number replaces text"},
};

static const tool_command set = {
    .usage = "[OPTION]... FILE PATH VALUE",
    .about = "Changes one value, and no other byte of the file. VALUE is Valkor (12, true,\n"
             "[1, 2], {:A: 1}) or else plain text, but text replaces a number, true or false\n"
             "only with --text. Quoted stays quoted, and hex stays hex. With - for FILE, it\n"
             "reads standard input and prints the result.",
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .epilogue = PATH_HELP " Put -- before a VALUE that looks like an option.\n\n"
                          "Exit status: 0 if all is well; 1 if FILE is invalid, has nothing at\n"
                          "PATH or cannot hold VALUE; 2 for wrong usage or a failure to read or\n"
                          "write.",
};

static vlk__kind kind_of(vlk_value value)
{
    return vlk__kind_of(value.doc, vlk__resolve(value.doc, value.ref));
}

/* In a file that mixes the styles, a TrueValue keeps its own. */
static void follow_quoting_of(vlk_value old)
{
    if (vlk_form_of(old) == VLK_TRUE_VALUE)
        vlk_doc_set_style(old.doc, kind_of(old) == VLK_KIND_SINGLE_QUOTED ? VLK_STYLE_VARKOR
                                                                          : VLK_STYLE_STANDARD);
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

/* An edit that fails is remembered by the document, and reported when that is written. */
static bool assign(vlk_value old, const tool_arguments *given, tool_output *output)
{
    vlk_text argument = vlk__text(given->operands[2]);
    bool only_text = given->values[FLAG_TEXT] != NULL;
    bool only_valkor = given->values[FLAG_VALUE] != NULL;
    vlk_error error;
    vlk_doc *parsed =
        vlk_read(argument.data, argument.size, &(vlk_options){.name = "VALUE"}, &error);
    if (!parsed && !only_text && (only_valkor || is_meant_as_valkor(argument, old))) {
        report_error(output, &error, "VALUE", argument);
        return flags_refuse(output, "VALUE is not valid Valkor; for plain text, give --text");
    }
    bool as_text =
        only_text || !parsed || (!only_valkor && is_meant_as_text(vlk_root(parsed), argument, old));
    bool assigned = true;
    follow_quoting_of(old);
    if (!as_text && !only_valkor && has_thousands_separator(argument)) {
        assigned = flags_refuse(output, "a comma in a list is no thousands separator, but starts "
                                        "the next element; if that is meant, give --value");
    } else if (!as_text) {
        if (only_valkor || !set_as_hex(old, argument))
            vlk_copy(old, vlk_root(parsed));
    } else if (!only_text && is_likely_typo(argument.data, old)) {
        assigned = refuse_typo(argument.data, old, output);
    } else {
        if (!vlk_is_quoted(old))
            vlk_reset(old);
        vlk_set_text(old, argument);
    }
    vlk_doc_free(parsed);
    return assigned;
}

static bool refuse_format(const char *path, tool_output *output)
{
    report_trouble(output, input_name(path),
                   "only Valkor text can be changed in place; convert it first");
    return false;
}

static bool change(vlk_doc *doc, const tool_arguments *given, tool_output *output)
{
    if (!doc->text)
        return refuse_format(given->operands[0], output);
    vlk_value old = lookup_path(doc, given->operands[1], output);
    return vlk_valid(old) && assign(old, given, output);
}

static void set_in_stream(const tool_arguments *given, tool_output *output)
{
    loaded_file file;
    vlk_error error;
    vlk_buffer text = {0};
    if (loaded_file_read(&file, "-", format_of_path("-"), output) &&
        change(file.doc, given, output)) {
        if (vlk_write(file.doc, &text, NULL, &error))
            print_and_free(&output->out, &text);
        else
            report_plain_error(output, &error, text_of(&file.contents));
    }
    vlk_buffer_free(&text);
    loaded_file_free(&file);
}

/* Leaves a file alone that would not change, so that nothing is rebuilt or reloaded for it. */
static bool edit_file(vlk_doc *doc, const void *given, tool_output *output)
{
    vlk_error error;
    vlk_buffer before = {0};
    vlk_buffer after = {0};
    bool changed = vlk_write(doc, &before, NULL, &error) && change(doc, given, output) &&
                   vlk_write(doc, &after, NULL, &error) &&
                   !vlk__text_equal(text_of(&before), text_of(&after));
    if (error.code != VLK_OK)
        report_plain_error(output, &error, (vlk_text){0});
    vlk_buffer_free(&before);
    vlk_buffer_free(&after);
    return changed;
}

void run_set(int argc, char **argv, tool_output *output)
{
    tool_arguments given;
    if (!flags_parse(&given, &set, argc, argv, output) || !flags_operands(&given, 3) ||
        !flags_not_both(&given, FLAG_TEXT, FLAG_VALUE) ||
        !lookup_check_path(given.operands[1], output))
        return;
    const char *path = given.operands[0];
    if (is_standard_input(path))
        set_in_stream(&given, output);
    else if (format_of_path(path) != format_of_path("-"))
        refuse_format(path, output);
    else if (system_kind_of(path) == SYSTEM_SPECIAL)
        report_trouble(output, path, "cannot rewrite a pipe or device");
    else
        rewrite_file(path, (vlk_write_options){0}, edit_file, &given, output);
}
