/* vlkfmt: lays .vlk files out. */
#include "base/text.h"
#include "binary/binary.h"
#include "tools/fmt/unified_diff.h"
#include "tools/project/input.h"
#include "tools/project/rewrite.h"
#include "tools/project/runner.h"
#include "tools/project/settings.h"
#include "tools/report/text_report.h"

enum {
    FLAG_WRITE,
    FLAG_CHECK,
    FLAG_DIFF,
    FLAG_STYLE,
    FLAG_EOL,
    FLAG_INDENT,
    FLAG_WIDTH,
    FLAG_PACK,
    FLAG_EXT,
    FLAG_FORCE_EXCLUDE,
    FLAG_JOBS,
    FLAG_COUNT
};

static const tool_flag flags[FLAG_COUNT] = {
    [FLAG_WRITE] = {"write", 'w', NULL, "rewrite the files in place"},
    [FLAG_CHECK] = {"check", 0, NULL, "list the files that would change"},
    [FLAG_DIFF] = {"diff", 0, NULL, "show what would change, as a unified diff"},
    [FLAG_STYLE] = {"style", 0, "STYLE", "convert to standard or varkor style"},
    [FLAG_EOL] = {"eol", 0, "EOL", "end lines with lf or crlf (default: as line 1)"},
    [FLAG_INDENT] = {"indent", 0, "N", "spaces for each level, 1 to 16 (default: 2)"},
    [FLAG_WIDTH] = {"width", 0, "N", "fill long lists of numbers or text up to column N"},
    [FLAG_PACK] = {"pack", 0, NULL, "put what fits in the width (100) on one line"},
    [FLAG_EXT] = {EXT_FLAG},
    [FLAG_FORCE_EXCLUDE] = {FORCE_EXCLUDE_FLAG},
    [FLAG_JOBS] = {JOBS_FLAG},
};

static const tool_command vlkfmt = {
    .usage = "[OPTION]... [FILE|DIR]...",
    .about = "Formats Valkor files and prints the result. With no file, or with -, it reads\n"
             "standard input. A folder is searched, with the folders in it.",
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .epilogue = "Settings also come from the nearest .valkor file; options win. The comment\n"
                "'// vlkfmt: keep' leaves the layout of the next value alone.\n\n"
                "Exit status: 0 if all is well; 1 if a file is invalid or, with --check or\n"
                "--diff, would change; 2 for wrong usage or a failure to read or write.",
};

typedef struct tool_request {
    tool_arguments given;
    search_settings search;
    vlk_write_options layout;
} tool_request;

static bool has(const tool_request *request, size_t flag)
{
    return request->given.values[flag] != NULL;
}

static bool names_only_files(const tool_arguments *given)
{
    for (size_t i = 0; i < given->operand_count; i++)
        if (is_standard_input(given->operands[i]))
            return false;
    return given->operand_count > 0;
}

static bool read_request(tool_request *request, int argc, char **argv, tool_output *output)
{
    tool_arguments *given = &request->given;
    unsigned style = 0;
    unsigned eol = 0;
    if (!flags_parse(given, &vlkfmt, argc, argv, output) ||
        !flags_not_both(given, FLAG_WRITE, FLAG_CHECK) ||
        !flags_not_both(given, FLAG_WRITE, FLAG_DIFF) ||
        !flags_choice(given, FLAG_STYLE, style_names, &style) ||
        !flags_choice(given, FLAG_EOL, eol_names, &eol) ||
        !flags_number(given, FLAG_INDENT, 1, MOST_INDENT, &request->layout.indent) ||
        !flags_number(given, FLAG_WIDTH, 0, MOST_WIDTH, &request->layout.width) ||
        !search_settings_read(&request->search, given, FLAG_EXT, FLAG_JOBS))
        return false;
    request->search.force_exclude = given->values[FLAG_FORCE_EXCLUDE] != NULL;
    request->layout.style = (vlk_style)style;
    request->layout.eol = (vlk_eol)eol;
    if (has(request, FLAG_WRITE) && !names_only_files(given))
        return flags_refuse(output, "-w needs files or folders; it cannot rewrite standard input");
    return true;
}

static vlk_write_options layout_for(const tool_request *request, const tool_project *project)
{
    const vlk_write_options *asked = &request->layout;
    const vlk_write_options *usual = &project->layout;
    return (vlk_write_options){
        .format = true,
        .encoding = VLK_ENCODING_TEXT,
        .style = (has(request, FLAG_STYLE) ? asked : usual)->style,
        .eol = (has(request, FLAG_EOL) ? asked : usual)->eol,
        .indent = (has(request, FLAG_INDENT) ? asked : usual)->indent,
        .width = (has(request, FLAG_WIDTH) ? asked : usual)->width,
        .pack = has(request, FLAG_PACK) || usual->pack,
    };
}

static bool format_text(vlk_text text, const char *name, const vlk_write_options *layout,
                        vlk_buffer *formatted, tool_output *output)
{
    if (vlk__is_binary(text)) {
        report_trouble(output, name, "a .vlkb file has no layout; vlk convert turns it into text");
        return false;
    }
    vlk_error error;
    vlk_doc *doc = vlk_read(text.data, text.size, &(vlk_options){.name = name}, &error);
    bool done = doc && vlk_write(doc, formatted, layout, &error);
    vlk_doc_free(doc);
    if (!done)
        report_error(output, &error, name, text);
    return done;
}

static void show_change(const tool_request *request, const char *name, vlk_text text,
                        vlk_text formatted, tool_output *output)
{
    output_raise(output, STATUS_FAULT);
    if (has(request, FLAG_DIFF)) {
        print_diff(&output->out, name, text, formatted);
    } else {
        print_escaped(&output->out, vlk__text(name));
        print_string(&output->out, "\n");
    }
}

static void format_file(const void *context, const listed_file *file, tool_output *output)
{
    const tool_request *request = context;
    const char *name = input_name(file->path);
    bool writes = has(request, FLAG_WRITE);
    if (writes && file->is_stream) {
        report_trouble(output, name, "cannot rewrite a pipe or device");
        return;
    }
    vlk_write_options layout = layout_for(request, file->project);
    vlk_buffer text = {0};
    vlk_buffer formatted = {0};
    bool changes = false;
    if (input_read(file->path, &text, output) &&
        !input_refuse_foreign(file->path, text_of(&text),
                              files_extensions(&request->search, file->project), output) &&
        format_text(text_of(&text), name, &layout, &formatted, output)) {
        if (writes || has(request, FLAG_CHECK) || has(request, FLAG_DIFF))
            changes = !vlk__text_equal(text_of(&text), text_of(&formatted));
        else
            print_and_free(&output->out, &formatted);
    }
    if (changes && !writes)
        show_change(request, name, text_of(&text), text_of(&formatted), output);
    vlk_buffer_free(&formatted);
    vlk_buffer_free(&text);
    /* The file is read again, since only a document that knows its file can tell that someone else
     * has saved it in the meantime. */
    if (changes && writes)
        rewrite_file(file->path, layout, NULL, NULL, output);
}

static void format_all(const tool_request *request, tool_output *output)
{
    char dash[] = "-";
    char *standard_input = dash;
    size_t count = request->given.operand_count;
    file_list list;
    files_find(&list, count ? request->given.operands : &standard_input, count ? count : 1,
               &request->search, output);
    run_on_files(&list, request->search.jobs, format_file, request, output);
    files_free(&list);
}

int main(int argc, char **argv)
{
    tool_output output = tool_start("vlkfmt", &argc, &argv);
    tool_request request = {0};
    if (read_request(&request, argc, argv, &output))
        format_all(&request, &output);
    return tool_finish(&output);
}
