/* vlk get: prints one Value. */
#include "tools/commands/commands.h"
#include "tools/commands/formats.h"
#include "tools/commands/lookup.h"

#include <valkor/json.h>

enum {
    FLAG_FROM,
    FLAG_JSON,
    FLAG_COUNT
};

static const tool_flag flags[FLAG_COUNT] = {
    [FLAG_FROM] = {"from", 0, "FORMAT", "the format of FILE (default: by its extension)"},
    [FLAG_JSON] = {"json", 0, NULL, "print the value as JSON"},
};

static const tool_command get = {
    .usage = "[OPTION]... FILE PATH",
    .about = "Prints one value: text without quotes or escapes, a list or an object formatted.\n"
             "- is standard input.",
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .epilogue = PATH_HELP "\n\n"
                          "Exit status: 0 if all is well; 1 if FILE is invalid or has nothing at\n"
                          "PATH; 2 for wrong usage or a failure to read or write.",
};

static void print_value(const loaded_file *file, vlk_value value, bool as_json, tool_output *output)
{
    if (!as_json && vlk_form_of(value) == VLK_TRUE_VALUE) {
        print_contents(&output->out, vlk_get_text(value));
        print_string(&output->out, "\n");
        return;
    }
    vlk_error error;
    vlk_buffer text = {0};
    vlk_write_options layout = {.eol = VLK_EOL_LF};
    if ((as_json ? vlk_write_json : vlk_write_value)(value, &text, &layout, &error)) {
        print_and_free(&output->out, &text);
        print_string(&output->out, as_json ? "" : "\n");
    } else {
        loaded_file_report(file, &error, output);
    }
    vlk_buffer_free(&text);
}

void run_get(int argc, char **argv, tool_output *output)
{
    tool_arguments given;
    if (!flags_parse(&given, &get, argc, argv, output) || !flags_operands(&given, 2))
        return;
    const file_format *format = format_of_path(given.operands[0]);
    const char *path = given.operands[1];
    if (!format_from_flag(&given, FLAG_FROM, &format) || !lookup_check_path(path, output))
        return;
    loaded_file file;
    if (loaded_file_read(&file, given.operands[0], format, output)) {
        vlk_value value = lookup_path(file.doc, path, output);
        if (vlk_valid(value))
            print_value(&file, value, given.values[FLAG_JSON] != NULL, output);
    }
    loaded_file_free(&file);
}
