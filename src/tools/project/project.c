/* Finds the project file that governs a path, and matches paths against its patterns. */
#include "tools/project/project.h"

#include "base/text.h"
#include "tools/cli/glob.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"
#include "tools/project/input.h"
#include "tools/project/project_file.h"
#include "tools/report/text_report.h"
#include "write/writer.h"

#include <stdlib.h>

#define PROJECT_FILE ".valkor"

static bool load(tool_project *project, const char *real_path, tool_output *output)
{
    char *path = path_from_here(real_path);
    bool loaded = input_read_settings(path, &project->text, output);
    if (loaded) {
        report_target to = {&output->err, text_of(&project->text)};
        vlk_log log = report_log(&to);
        vlk_check_options options = {.read.name = path};
        project->doc = vlk_read(to.source.data, to.source.size, &options.read, NULL);
        if (project->doc)
            project_file_read(project, vlk_explore(project->doc, &log));
        /* The check comes second, since the file says which of its own warnings are off. */
        options.ignore = project->ignored.items;
        vlk_check(to.source.data, to.source.size, &options, &log, NULL);
        loaded = project->doc && log.count == 0;
    }
    free(path);
    return loaded;
}

static tool_project *project_in(project_set *set, const char *real_folder, tool_output *output)
{
    char *path = path_join(real_folder, PROJECT_FILE);
    tool_project *found = NULL;
    if (system_kind_of(path) == SYSTEM_FILE) {
        found = must_have(malloc(sizeof *found));
        *found = (tool_project){.folder = path_copy(real_folder), .next = set->loaded};
        set->loaded = found;
        string_list_add_all(&found->ignored, set->defaults.ignored.items);
        found->broken = !load(found, path, output);
        if (found->broken)
            output_raise(output, STATUS_TROUBLE);
    }
    free(path);
    return found;
}

static tool_project *nearest_project(project_set *set, const char *real_folder, tool_output *output)
{
    if (!real_folder)
        return &set->defaults;
    tool_project *found = vlk__map_get(&set->by_folder, NULL, vlk__text(real_folder));
    if (found)
        return found;
    found = project_in(set, real_folder, output);
    if (!found) {
        char *parent = path_parent(real_folder);
        found = nearest_project(set, parent, output);
        free(parent);
    }
    vlk_text key = string_list_add(&set->folders, vlk__text(real_folder));
    must_map(&set->by_folder, key)->value.pointer = found;
    return found;
}

const tool_project *project_for_folder(project_set *set, const char *real_folder,
                                       tool_output *output)
{
    return nearest_project(set, real_folder, output);
}

const tool_project *project_for_current_folder(project_set *set, tool_output *output)
{
    char *here = system_real_path(".");
    const tool_project *found = nearest_project(set, here, output);
    free(here);
    return found;
}

const tool_project *project_for_file(project_set *set, const char *path, tool_output *output)
{
    char *existing = path_copy(path);
    system_use_slashes(existing);
    char *real_path = system_kind_of(existing) == SYSTEM_FILE ? system_real_path(existing) : NULL;
    char *folder = real_path ? path_parent(real_path) : NULL;
    for (char *slash; !folder && (slash = strrchr(existing, '/')) != NULL; *slash = '\0') {
        slash[1] = '\0';
        folder = system_real_path(existing);
    }
    const tool_project *found =
        folder ? nearest_project(set, folder, output) : project_for_current_folder(set, output);
    free(folder);
    free(real_path);
    free(existing);
    return found;
}

void project_set_free(project_set *set)
{
    while (set->loaded) {
        tool_project *each = set->loaded;
        set->loaded = each->next;
        free(each->folder);
        vlk_doc_free(each->doc);
        vlk_buffer_free(&each->text);
        vlk_buffer_free(&each->extensions);
        string_list_free(&each->excludes);
        string_list_free(&each->ids);
        string_list_free(&each->ignored);
        while (each->schemas) {
            schema_rule *rule = each->schemas;
            each->schemas = rule->next;
            free(rule->path);
            free(rule);
        }
        free(each);
    }
    vlk__map_free(&set->by_folder, &default_allocator);
    string_list_free(&set->folders);
    string_list_free(&set->defaults.ignored);
}

uint16_t project_pack_width(const tool_project *project)
{
    unsigned width = project->layout.width ? project->layout.width : VLK_PACK_WIDTH;
    if (!project->layout.pack)
        return 0;
    return width < UINT16_MAX ? (uint16_t)width : UINT16_MAX;
}

bool project_excludes(const tool_project *project, const char *real_path, bool is_folder)
{
    for (size_t i = 0; i < project->excludes.count; i++)
        if (glob_matches(project->excludes.items[i], path_below(real_path, project->folder),
                         is_folder))
            return true;
    return false;
}

bool project_pattern_covers(const tool_project *project, const char *pattern, const char *real_path)
{
    char *part = path_copy(path_below(real_path, project->folder));
    bool matches = glob_matches(pattern, part, false);
    for (char *slash = strrchr(part, '/'); slash && !matches; slash = strrchr(part, '/')) {
        *slash = '\0';
        matches = glob_matches(pattern, part, true);
    }
    free(part);
    return matches;
}

const char *project_schema_for(const tool_project *project, const char *real_path)
{
    for (const schema_rule *rule = project->schemas; rule; rule = rule->next)
        if (project_pattern_covers(project, rule->pattern, real_path))
            return rule->path;
    return NULL;
}
