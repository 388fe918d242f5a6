/* vlkcheck: reports every error and warning in .vlk files. */
#include "tools/input.h"
#include "tools/report.h"
#include "tools/runner.h"
#include "tools/settings.h"

enum {
    FLAG_DIALECT,
    FLAG_STRICT,
    FLAG_NO_STRICT,
    FLAG_EXT,
    FLAG_JOBS,
    FLAG_COUNT
};

static const tool_flag flags[FLAG_COUNT] = {
    [FLAG_DIALECT] = {"dialect", 0, "NAME", "standard, or varkor for what that engine can read"},
    [FLAG_STRICT] = {"strict", 0, NULL, "fail on warnings too"},
    [FLAG_NO_STRICT] = {"no-strict", 0, NULL, "do not, even if .valkor says so"},
    [FLAG_EXT] = {EXT_FLAG},
    [FLAG_JOBS] = {JOBS_FLAG},
};

static const tool_command vlkcheck = {
    .usage = "[OPTION]... FILE|DIR...",
    .about = "Reports every error and warning in Valkor files, on standard output. A folder\n"
             "is searched, with the folders in it, and - is standard input.",
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .epilogue = "Settings also come from the nearest .valkor file; options win.\n\n"
                "Exit status: 0 if all is well; 1 if a file has an error or, with --strict, a\n"
                "warning; 2 for wrong usage or a failure to read or write.",
};

typedef struct tool_request {
    tool_arguments given;
    search_settings search;
    unsigned dialect;
} tool_request;

static bool read_request(tool_request *request, int argc, char **argv, tool_output *output)
{
    tool_arguments *given = &request->given;
    if (!flags_parse(given, &vlkcheck, argc, argv, output) ||
        !flags_not_both(given, FLAG_STRICT, FLAG_NO_STRICT) ||
        !flags_choice(given, FLAG_DIALECT, style_names, &request->dialect) ||
        !search_settings_read(&request->search, given, FLAG_EXT, FLAG_JOBS))
        return false;
    if (given->operand_count == 0)
        return flags_refuse(output, "name a file or a folder to check, or - for standard input");
    return true;
}

typedef struct file_check {
    tool_output *output;
    vlk_text source;
    bool strict;
} file_check;

static void take_finding(void *context, const vlk_finding *finding)
{
    const file_check *check = context;
    tool_output *output = check->output;
    bool trouble = status_of(finding->code) == STATUS_TROUBLE && finding->position.line == 0;
    report_finding(trouble ? &output->err : &output->out, finding, check->source);
    if (finding->severity == VLK_SEVERITY_ERROR || check->strict)
        output_raise(output, trouble ? STATUS_TROUBLE : STATUS_FAULT);
}

static bool is_strict(const tool_request *request, const tool_project *project)
{
    const char *const *values = request->given.values;
    return values[FLAG_STRICT] || (project->strict && !values[FLAG_NO_STRICT]);
}

static void check_file(const void *context, const listed_file *file, tool_output *output)
{
    const tool_request *request = context;
    vlk_buffer text = {0};
    if (!input_read(file->path, &text, output))
        return;
    file_check check = {output, text_of(&text), is_strict(request, file->project)};
    vlk_log log = {.callback = take_finding, .context = &check};
    vlk_check_options options = {
        .read.name = input_name(file->path),
        .dialect = request->dialect ? (vlk_style)request->dialect : file->project->dialect,
    };
    if (!vlk_check(check.source.data, check.source.size, &options, &log, NULL))
        output_raise(output, STATUS_FAULT);
    vlk_buffer_free(&text);
}

int main(int argc, char **argv)
{
    tool_output output = tool_start("vlkcheck", &argc, &argv);
    tool_request request = {0};
    if (read_request(&request, argc, argv, &output)) {
        file_list list;
        files_find(&list, request.given.operands, request.given.operand_count,
                   request.search.extensions, &output);
        run_on_files(&list, request.search.jobs, check_file, &request, &output);
        files_free(&list);
    }
    return tool_finish(&output);
}
