/* Follows the PATH on a command line through each of its files. */
#include "tools/commands/lookup.h"

#include "base/message.h"
#include "select/select.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"
#include "tools/project/input.h"
#include "tools/report/text_report.h"

#include <stdlib.h>

bool lookup_start(path_lookup *lookup, const tool_arguments *given, size_t count, const char *path,
                  size_t ext)
{
    search_settings search = {0};
    vlk_error error;
    if (!vlk__check_selecting_path(vlk__text(path), &error))
        return flags_refuse(given->output, "%s", strchr(error.message, '\''));
    /* None of these commands has --jobs, so a place that is never used stands for it. */
    if (!search_settings_read(&search, given, ext, MOST_FLAGS - 1))
        return false;
    const char *first = given->operands[0];
    *lookup = (path_lookup){.path = path,
                            .is_one_file = count == 1 && (is_standard_input(first) ||
                                                          system_kind_of(first) != SYSTEM_FOLDER)};
    if (!lookup->is_one_file) {
        files_find(&lookup->files, given->operands, count, &search, given->output);
        return true;
    }
    /* One file needs nothing from its project file, so a mistake there is no obstacle. */
    lookup->files.files = must_have(malloc(sizeof(listed_file)));
    lookup->files.files[lookup->files.count++] = (listed_file){.path = path_copy(first)};
    return true;
}

void lookup_select(path_lookup *lookup, const vlk_doc *doc, tool_output *output)
{
    vlk_error error;
    if (vlk_select(vlk_root(doc), lookup->path, &lookup->found, &error))
        lookup_record(lookup, doc, lookup->found.count > 0);
    else
        report_plain_error(output, &error, (vlk_text){0});
}

void lookup_record(path_lookup *lookup, const vlk_doc *doc, bool has_match)
{
    lookup->has_match |= has_match;
    if (lookup->has_match)
        return;
    vlk_text path = vlk__text(lookup->path);
    size_t reach = vlk__reach_of_path(vlk_root(doc), path);
    if (lookup->miss.text.size > 0 && reach <= lookup->reach)
        return;
    vlk_buffer_free(&lookup->miss.text);
    lookup->miss = output_new().err;
    lookup->reach = reach;
    report_target reporter = {.printer = &lookup->miss};
    vlk_log log = report_log(&reporter);
    if (vlk__is_path(path))
        vlk_ex_path(vlk_explore(doc, &log), lookup->path);
    else
        vlk__explain_empty_selection(vlk_root(doc), path, &log);
}

void lookup_report_miss(path_lookup *lookup, tool_output *output)
{
    if (lookup->has_match || (lookup->miss.text.size == 0 && !lookup->miss.out_of_memory))
        return;
    if (!lookup->is_one_file)
        print_format(&output->err, "%s: error: no file has anything at '%s'; this came nearest:\n",
                     tool_name(), vlk__snippet(vlk__text(lookup->path)).string);
    print_bytes(&output->err, text_of(&lookup->miss.text));
    output_raise(output, STATUS_FAULT);
}

void lookup_free(path_lookup *lookup)
{
    files_free(&lookup->files);
    vlk_selection_free(&lookup->found);
    vlk_buffer_free(&lookup->miss.text);
}
