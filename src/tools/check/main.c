/* vlkcheck: reports every error and warning in .vlk files. */
#include "base/message.h"
#include "base/text.h"
#include "check/ignore.h"
#include "tools/check/first_pass.h"
#include "tools/check/unused_patterns.h"
#include "tools/project/foreign.h"
#include "tools/project/input.h"
#include "tools/project/runner.h"
#include "tools/project/schemas.h"
#include "tools/project/settings.h"
#include "tools/report/machine_report.h"
#include "tools/report/pending.h"
#include "tools/report/text_report.h"

#include <stdlib.h>
#include <string.h>

enum {
    FLAG_SCHEMA,
    FLAG_FORMAT,
    FLAG_DIALECT,
    FLAG_STRICT,
    FLAG_NO_STRICT,
    FLAG_IGNORE,
    FLAG_EXT,
    FLAG_FORCE_EXCLUDE,
    FLAG_JOBS,
    FLAG_COUNT
};

static const tool_flag flags[FLAG_COUNT] = {
    [FLAG_SCHEMA] = {"schema", 0, "FILE", "check what the files hold against this schema"},
    [FLAG_FORMAT] = {"format", 0, "NAME", "report as text, json, github or sarif"},
    [FLAG_DIALECT] = {"dialect", 0, "NAME", "standard, or varkor for what that engine can read"},
    [FLAG_STRICT] = {"strict", 0, NULL, "fail on warnings too"},
    [FLAG_NO_STRICT] = {"no-strict", 0, NULL, "do not, even if .valkor says so"},
    [FLAG_IGNORE] = {"ignore", 0, "RULE", "switch off the warning of this name; may repeat"},
    [FLAG_EXT] = {EXT_FLAG},
    [FLAG_FORCE_EXCLUDE] = {FORCE_EXCLUDE_FLAG},
    [FLAG_JOBS] = {JOBS_FLAG},
};

static const tool_command vlkcheck = {
    .usage = "[OPTION]... FILE|DIR...",
    .about = "Reports every error and warning in Valkor files, on standard output. A folder\n"
             "is searched, with the folders in it, and - is standard input. Binary .vlkb files\n"
             "are verified, and are searched for too unless --ext is given.",
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .epilogue = "Settings also come from the nearest .valkor file; options win. The comment\n"
                "'// vlkcheck: ignore RULE' switches a warning off for the next value.\n\n"
                "Exit status: 0 if all is well; 1 if a file has an error or, with --strict, a\n"
                "warning; 2 for wrong usage, a faulty schema, or a failure to read or write.",
};

typedef struct tool_request {
    tool_arguments given;
    search_settings search;
    unsigned dialect;
    unsigned format;
    const char *ignored[MOST_FLAG_USES + 1];

    file_list list;
    schema_set schemas;
    first_pass pass;
    report_entries *entries; /* for JSON and SARIF: the project files', and then each file's */
} tool_request;

static bool read_ignored(tool_request *request)
{
    size_t count = 0;
    size_t at = 0;
    for (const char *rule; (rule = flags_next(&request->given, FLAG_IGNORE, &at)) != NULL;) {
        if (!vlk__is_warning_rule(rule))
            return flags_refuse(request->given.output,
                                "--ignore takes the name of a warning, not '%s': " IGNORE_ADVICE,
                                vlk__snippet(vlk__text(rule)).string);
        request->ignored[count++] = rule;
    }
    request->search.ignored = request->ignored;
    return true;
}

static bool read_request(tool_request *request, int argc, char **argv, tool_output *output)
{
    tool_arguments *given = &request->given;
    if (!flags_parse(given, &vlkcheck, argc, argv, output) ||
        !flags_not_both(given, FLAG_STRICT, FLAG_NO_STRICT) ||
        !flags_choice(given, FLAG_FORMAT, report_format_names, &request->format) ||
        !flags_choice(given, FLAG_DIALECT, style_names, &request->dialect) ||
        !search_settings_read(&request->search, given, FLAG_EXT, FLAG_JOBS) ||
        !read_ignored(request))
        return false;
    request->search.force_exclude = given->values[FLAG_FORCE_EXCLUDE] != NULL;
    request->search.binary_too = true;
    if (given->operand_count == 0)
        return flags_refuse(output, "name a file or a folder to check, or - for standard input");
    return true;
}

typedef struct file_check {
    tool_output *output;
    vlk_text source;
    bool strict;
    report_format format;
    report_entries *entries; /* NULL unless the format is JSON or SARIF */
} file_check;

static void take_finding(void *context, const vlk_finding *finding)
{
    const file_check *check = context;
    tool_output *output = check->output;
    bool trouble = status_of(finding->code) == STATUS_TROUBLE && finding->position.line == 0 &&
                   strcmp(finding->rule, "too-many-findings") != 0;
    if (trouble || check->format == REPORT_TEXT)
        report_finding(trouble ? &output->err : &output->out, finding, check->source);
    else if (check->format == REPORT_GITHUB)
        print_workflow_command(&output->out, finding);
    else
        machine_report_add(check->entries, check->format, finding);
    if (finding->severity == VLK_SEVERITY_ERROR || check->strict)
        output_raise(output, trouble ? STATUS_TROUBLE : STATUS_FAULT);
}

static bool is_strict(const tool_request *request, const tool_project *project)
{
    const char *const *values = request->given.values;
    return values[FLAG_STRICT] || (project->strict && !values[FLAG_NO_STRICT]);
}

static bool validate_file(const vlk_doc *doc, const vlk_check_options *options,
                          const file_facts *facts, vlk_log *log)
{
    vlk_validate_options how = {.ignore = options->ignore};
    if (!facts->index)
        return vlk_validate(vlk_root(doc), facts->schema, &how, log);
    return vlk_project_validate(facts->index, facts->is_member ? options->read.name : NULL,
                                vlk_root(doc), facts->schema, &how, log);
}

static bool check_with_schema(vlk_text source, const vlk_check_options *options,
                              const file_facts *facts, vlk_log *log)
{
    pending_findings pending = {.to = log};
    vlk_log queuing = pending_queue_log(&pending);
    vlk_log merging = pending_merge_log(&pending);
    vlk_doc *doc = NULL;
    bool valid = vlk_check(source.data, source.size, options, &queuing, &doc);
    if (doc && !validate_file(doc, options, facts, &merging))
        valid = false;
    pending_flush(&pending);
    vlk_doc_free(doc);
    return valid;
}

static void check_file(const void *context, const listed_file *file, tool_output *output)
{
    const tool_request *request = context;
    const file_facts *facts = &request->pass.facts[file - request->list.files];
    if (facts->is_clean && !facts->index)
        return;
    vlk_buffer text = {0};
    if (!input_read(file->path, &text, output))
        return;
    file_check check = {
        output, text_of(&text), is_strict(request, file->project), (report_format)request->format,
        request->entries ? &request->entries[1 + (file - request->list.files)] : NULL};
    vlk_log log = {.callback = take_finding, .context = &check};
    vlk_check_options options = check_options_for(&request->pass, file);
    vlk_finding foreign;
    if (foreign_file_finding(file->path, check.source,
                             files_extensions(&request->search, file->project), &foreign)) {
        check.source = (vlk_text){0};
        take_finding(&check, &foreign);
    } else if (facts->schema
                   ? !check_with_schema(check.source, &options, facts, &log)
                   : !vlk_check(check.source.data, check.source.size, &options, &log, NULL)) {
        output_raise(output, STATUS_FAULT);
    }
    vlk_buffer_free(&text);
}

static void check_projects(const tool_request *request, tool_output *output)
{
    for (const tool_project *each = request->list.projects.loaded; each; each = each->next) {
        file_check check = {output, text_of(&each->text), is_strict(request, each),
                            (report_format)request->format, request->entries};
        vlk_log log = {.callback = take_finding, .context = &check};
        report_unused_patterns(each, &request->list, &log);
    }
}

static void check_files(tool_request *request, tool_output *output)
{
    if (request->format == REPORT_GITHUB)
        tool_guard_workflow_commands();
    const char *schema = request->given.values[FLAG_SCHEMA];
    file_list *list = &request->list;
    first_pass *pass = &request->pass;
    *pass = (first_pass){
        .list = list,
        .search = &request->search,
        .schemas = &request->schemas,
        .chosen = schema ? schemas_load(&request->schemas, schema, request->ignored, output) : NULL,
        .dialect = (vlk_style)request->dialect,
        .only_operand = request->given.operand_count == 1 ? request->given.operands[0] : NULL};
    if (!schema || pass->chosen)
        files_find(list, request->given.operands, request->given.operand_count, &request->search,
                   output);
    for (const tool_project *each = list->projects.loaded; each && !schema; each = each->next)
        schemas_load_project(&request->schemas, each, output);
    if (request->format == REPORT_JSON || request->format == REPORT_SARIF)
        request->entries = must_have(calloc(list->count + 1, sizeof *request->entries));

    if (!schema)
        check_projects(request, output);
    first_pass_run(pass, output);
    run_on_files(list, request->search.jobs, check_file, request, output);
    if (request->entries)
        machine_report_join(output, (report_format)request->format, request->entries,
                            list->count + 1);
    free(request->entries);
    first_pass_free(pass);
    schemas_free(&request->schemas);
    files_free(list);
}

int main(int argc, char **argv)
{
    tool_output output = tool_start("vlkcheck", &argc, &argv);
    tool_request request = {.format = REPORT_TEXT};
    if (read_request(&request, argc, argv, &output))
        check_files(&request, &output);
    return tool_finish(&output);
}
