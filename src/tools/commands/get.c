/* vlk get: prints the Values at a path. */
#include "base/text.h"
#include "tools/commands/commands.h"
#include "tools/commands/formats.h"
#include "tools/commands/lookup.h"

#include <stdlib.h>
#include <valkor/json.h>

enum {
    FLAG_FROM,
    FLAG_JSON,
    FLAG_PATHS,
    FLAG_NO_FILENAME,
    FLAG_EXT,
    FLAG_COUNT
};

static const tool_flag flags[FLAG_COUNT] = {
    [FLAG_FROM] = {"from", 0, "FORMAT", "the format of each file (default: by its extension)"},
    [FLAG_JSON] = {"json", 0, NULL, "print each value as JSON, and nothing else"},
    [FLAG_PATHS] = {"paths", 0, NULL, "print the path of each value before it"},
    [FLAG_NO_FILENAME] = {"no-filename", 0, NULL, "never print the name of the file"},
    [FLAG_EXT] = {EXT_FLAG},
};

static const tool_command get = {
    .usage = "[OPTION]... FILE PATH",
    .other_usage = "[OPTION]... FILE|DIR... PATH",
    .about = "Prints each value at PATH: text without quotes or escapes, a list or an object\n"
             "formatted. A folder is searched, and - is standard input. Given a folder or\n"
             "several files, it prints the name of the file before each value.",
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .epilogue = PATH_HELP "\n\n"
                          "Exit status: 0 if all is well; 1 if a file is invalid, or none has\n"
                          "anything at PATH; 2 for wrong usage or a failure to read or write.",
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

static void print_label(tool_printer *out, const char *label)
{
    print_escaped(out, vlk__text(label));
    print_string(out, ": ");
}

static void print_path_label(tool_printer *out, vlk_value value)
{
    size_t capacity = vlk_path(value, NULL, 0) + 1;
    char *path = must_have(malloc(capacity));
    vlk_path(value, path, capacity);
    print_label(out, path);
    free(path);
}

static void print_found(const loaded_file *file, const path_lookup *lookup,
                        const tool_arguments *given)
{
    bool as_json = given->values[FLAG_JSON] != NULL;
    for (size_t i = 0; i < lookup->found.count; i++) {
        if (!lookup->is_one_file && !as_json && !given->values[FLAG_NO_FILENAME])
            print_label(&given->output->out, file->name);
        if (given->values[FLAG_PATHS])
            print_path_label(&given->output->out, lookup->found.values[i]);
        print_value(file, lookup->found.values[i], as_json, given->output);
    }
}

void run_get(int argc, char **argv, tool_output *output)
{
    tool_arguments given;
    const file_format *format = NULL;
    if (!flags_parse(&given, &get, argc, argv, output) || !flags_least_operands(&given, 2) ||
        !flags_not_both(&given, FLAG_JSON, FLAG_PATHS) ||
        !format_from_flag(&given, FLAG_FROM, &format))
        return;
    path_lookup lookup;
    size_t files = given.operand_count - 1;
    if (!lookup_start(&lookup, &given, files, given.operands[files], FLAG_EXT))
        return;
    for (size_t i = 0; i < lookup.files.count && output_flush(output); i++) {
        const char *path = lookup.files.files[i].path;
        loaded_file file;
        if (loaded_file_read(&file, path, format ? format : format_of_path(path), output)) {
            lookup_select(&lookup, file.doc, output);
            print_found(&file, &lookup, &given);
        }
        loaded_file_free(&file);
    }
    lookup_report_miss(&lookup, output);
    lookup_free(&lookup);
}
