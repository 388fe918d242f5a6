/* Finds the patterns of :Schemas: that match no file. */
#include "tools/check/unused_patterns.h"

#include "check/ignore.h"
#include "tools/project/members.h"

#include <string.h>

/* The list may have its own copy of the project, so that is known by its folder. */
static bool belongs_to(const listed_file *file, const tool_project *project)
{
    return file->real_path && file->project->folder &&
           strcmp(file->project->folder, project->folder) == 0;
}

static bool matches_any(const tool_project *project, const char *pattern, const file_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (belongs_to(&list->files[i], project) &&
            project_pattern_covers(project, pattern, list->files[i].real_path))
            return true;
    return false;
}

static bool was_searched(const tool_project *project, const file_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (!list->files[i].was_named && list->files[i].project == project)
            return true;
    return false;
}

/* What goes wrong in folders that the user did not ask about is not reported. */
static void list_whole_project(const tool_project *project, file_list *list)
{
    tool_output unseen = {0};
    members_find(list, project, &(search_settings){.binary_too = true}, &unseen);
    vlk_buffer_free(&unseen.err.text);
}

void report_unused_patterns(const tool_project *project, const file_list *list, vlk_log *log)
{
    static const vlk_report_options how = {
        .severity = VLK_SEVERITY_WARNING,
        .rule = "unused-pattern",
        .hint = "patterns start from this file's folder, are case-sensitive, and see only the "
                "files that :Extensions: and :Exclude: let a search find",
        .at_key = true};
    if (!project->schemas || vlk__rule_is_listed(project->ignored.items, how.rule) ||
        !was_searched(project, list))
        return;
    file_list whole = {0};
    bool listed = false;
    vlk__ignore_comments comments = {0};
    for (const schema_rule *rule = project->schemas; rule; rule = rule->next) {
        if (matches_any(project, rule->pattern, list) ||
            vlk__value_ignores(&comments, rule->source, how.rule))
            continue;
        if (!listed)
            list_whole_project(project, &whole);
        listed = true;
        if (!matches_any(project, rule->pattern, &whole))
            vlk_ex_report_as(vlk_explore_value(rule->source, log), &how, "matches no file");
    }
    vlk__ignore_comments_free(&comments);
    files_free(&whole);
}
