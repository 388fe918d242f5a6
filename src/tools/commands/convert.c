/* vlk convert: from one file format to another. */
#include "os/os.h"
#include "tools/commands/commands.h"
#include "tools/commands/formats.h"
#include "tools/project/input.h"
#include "tools/project/project.h"
#include "tools/project/settings.h"
#include "tools/report/text_report.h"

enum {
    FLAG_FROM,
    FLAG_TO,
    FLAG_STYLE,
    FLAG_EOL,
    FLAG_INDENT,
    FLAG_WIDTH,
    FLAG_PACK,
    FLAG_COUNT
};

static const tool_flag flags[FLAG_COUNT] = {
    [FLAG_FROM] = {"from", 0, "FORMAT", "the format of IN (default: by its extension)"},
    [FLAG_TO] = {"to", 0, "FORMAT", "the format of OUT (default: by its extension)"},
    [FLAG_STYLE] = {"style", 0, "STYLE", "convert to standard or varkor style"},
    [FLAG_EOL] = {"eol", 0, "EOL", "end lines with lf or crlf (default: as line 1)"},
    [FLAG_INDENT] = {"indent", 0, "N", "spaces for each level, 1 to 16 (default: 2)"},
    [FLAG_WIDTH] = {"width", 0, "N", "fill long lists of numbers or text up to column N"},
    [FLAG_PACK] = {"pack", 0, NULL, "put what fits in the width (100) on one line"},
};

static const tool_command convert = {
    .usage = "[OPTION]... IN OUT",
    .about = "Converts between the formats vlk, vlkb, json and jsonc, which is JSON with\n"
             "comments and trailing commas. A file with any other extension is vlk, and so is\n"
             "-, which stands for standard input or output. OUT cannot have the extension of\n"
             "a well-known other format, such as .csv, unless --to is given.",
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .epilogue = "OUT is replaced atomically, and left alone if anything fails.\n\n"
                "Exit status: 0 if all is well; 1 if IN is invalid, or holds what OUT cannot;\n"
                "2 for wrong usage or a failure to read or write.",
};

static bool read_layout(const tool_arguments *given, vlk_write_options *layout)
{
    unsigned style = 0;
    unsigned eol = 0;
    bool read = flags_choice(given, FLAG_STYLE, style_names, &style) &&
                flags_choice(given, FLAG_EOL, eol_names, &eol) &&
                flags_number(given, FLAG_INDENT, 1, MOST_INDENT, &layout->indent) &&
                flags_number(given, FLAG_WIDTH, 0, MOST_WIDTH, &layout->width);
    layout->style = (vlk_style)style;
    layout->eol = (vlk_eol)eol;
    layout->pack = given->values[FLAG_PACK] != NULL;
    return read;
}

/* Packed output takes its whole layout from the project file of OUT, so that it passes vlkfmt
 * --check there. Otherwise that file plays no part, and neither do any mistakes in it. */
static bool follow_project(const tool_arguments *given, const char *path, vlk_write_options *layout,
                           tool_output *output)
{
    project_set projects = {0};
    tool_output mistakes = output_new();
    const tool_project *project = project_for_file(&projects, path, &mistakes);
    const vlk_write_options *usual = &project->layout;
    layout->pack |= usual->pack;
    if (layout->pack) {
        layout->style = (given->values[FLAG_STYLE] ? layout : usual)->style;
        layout->eol = (given->values[FLAG_EOL] ? layout : usual)->eol;
        layout->indent = (given->values[FLAG_INDENT] ? layout : usual)->indent;
        layout->width = (given->values[FLAG_WIDTH] ? layout : usual)->width;
        print_bytes(&output->err, text_of(&mistakes.err.text));
        output_raise(output, mistakes.status);
    }
    bool is_usable = !(layout->pack && project->broken);
    vlk_buffer_free(&mistakes.err.text);
    vlk_buffer_free(&mistakes.out.text);
    project_set_free(&projects);
    return is_usable;
}

static void write_converted(const loaded_file *in, const char *path, const file_format *format,
                            const vlk_write_options *layout, tool_output *output)
{
    vlk_error error;
    vlk_buffer converted = {0};
    if (!format->write(in->doc, &converted, layout, &error))
        loaded_file_report(in, &error, output);
    else if (is_standard_input(path))
        print_and_free(&output->out, &converted);
    else if (!vlk__os_replace_file(path, text_of(&converted), NULL, &converted.allocator, &error))
        report_error(output, &error, path, (vlk_text){0});
    vlk_buffer_free(&converted);
}

void run_convert(int argc, char **argv, tool_output *output)
{
    tool_arguments given;
    vlk_write_options layout = {0};
    if (!flags_parse(&given, &convert, argc, argv, output) || !flags_operands(&given, 2) ||
        !read_layout(&given, &layout))
        return;
    const char *in_path = given.operands[0];
    const char *out_path = given.operands[1];
    const file_format *from = format_of_path(in_path);
    const file_format *to = format_of_path(out_path);
    if (!format_from_flag(&given, FLAG_FROM, &from) || !format_from_flag(&given, FLAG_TO, &to))
        return;
    if (!given.values[FLAG_TO] && has_foreign_extension(out_path)) {
        report_trouble(output, out_path,
                       "vlk cannot write the format that this extension stands for; to write vlk, "
                       "vlkb or json under this name, give --to");
        return;
    }
    if (to->is_binary && is_standard_input(out_path) && output->out.terminal) {
        flags_refuse(output, "%s is binary; send it to a file or a pipe", to->name);
        return;
    }
    if (to->write == vlk_write && !follow_project(&given, out_path, &layout, output))
        return;
    loaded_file in;
    if (loaded_file_read_for(&in, in_path, from, layout.style, output))
        write_converted(&in, out_path, to, &layout, output);
    loaded_file_free(&in);
}
