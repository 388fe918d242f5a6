/* vlk set: changes one Value in place. */
#include "token/tokenizer.h"
#include "tools/cli/system.h"
#include "tools/commands/commands.h"
#include "tools/commands/formats.h"
#include "tools/commands/lookup.h"
#include "tools/project/input.h"
#include "tools/report/text_report.h"
#include "tree/node.h"

enum {
    FLAG_TEXT,
    FLAG_VALUE,
    FLAG_COUNT
};

static const tool_flag flags[FLAG_COUNT] = {
    [FLAG_TEXT] = {"text", 0, NULL, "VALUE is plain text, whatever it looks like"},
    [FLAG_VALUE] = {"value", 0, NULL, "VALUE is Valkor, and a number replaces quoted text"},
};

static const tool_command set = {
    .usage = "[OPTION]... FILE PATH VALUE",
    .about = "Changes one Value, and no other byte of the file. VALUE is Valkor (12, true,\n"
             "[1, 2], {:A: 1}) or else plain text. A Value that is quoted stays so. With - for\n"
             "FILE, it reads standard input and prints the result.",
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

/* `[1, 2` is a slip, and must not become a string unless there is one already. */
static bool is_meant_as_valkor(vlk_text argument, vlk_value old)
{
    return argument.size > 0 && strchr("[{\"'", argument.data[0]) && !vlk_is_quoted(old);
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
    follow_quoting_of(old);
    if (only_valkor ||
        (parsed && !only_text && !is_meant_as_text(vlk_root(parsed), argument, old))) {
        vlk_copy(old, vlk_root(parsed));
    } else {
        if (!vlk_is_quoted(old))
            vlk_reset(old);
        vlk_set_text(old, argument);
    }
    vlk_doc_free(parsed);
    return true;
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
static void set_in_file(const tool_arguments *given, tool_output *output)
{
    const char *path = given->operands[0];
    vlk_error error;
    vlk_buffer before = {0};
    vlk_buffer after = {0};
    vlk_doc *doc = vlk_read_file(path, NULL, &error);
    if (doc && vlk_write(doc, &before, NULL, &error) && change(doc, given, output) &&
        vlk_write(doc, &after, NULL, &error) && !vlk__text_equal(text_of(&before), text_of(&after)))
        vlk_write_file(doc, path, &(vlk_write_options){.refuse_changed = true}, &error);
    if (error.code != VLK_OK)
        report_plain_error(output, &error, (vlk_text){0});
    vlk_doc_free(doc);
    vlk_buffer_free(&before);
    vlk_buffer_free(&after);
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
        set_in_file(&given, output);
}
