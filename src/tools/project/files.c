/* Searches folders for the files to work on. */
#include "tools/project/files.h"

#include "base/text.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"
#include "tools/project/input.h"
#include "tools/report/text_report.h"

#include <stdlib.h>
#include <string.h>

typedef struct folder_entry {
    char *name;
    system_kind kind;
} folder_entry;

typedef enum visit_result {
    NOT_VISITED,
    NO_FILES, /* a folder with nothing to find */
    HAS_FILES /* any other folder, or a file */
} visit_result;

typedef struct file_search {
    project_set *projects;
    const search_settings *settings;
    bool binary_too;
    tool_output *output;
    const char *operand;       /* that is being added */
    vlk_buffer files;          /* of listed_file */
    vlk_buffer links;          /* of folder_entry, named by their paths; they are followed last */
    vlk__map visited;          /* from a real path to its visit_result */
    string_list visited_paths; /* the keys of that map */
    size_t found;              /* grows whenever a file turns up, even for the second time */
} file_search;

static visit_result visit_of(const file_search *search, const char *real_path)
{
    const vlk__map_entry *entry = vlk__map_find(&search->visited, 0, vlk__text(real_path));
    return entry ? (visit_result)entry->value.number : NOT_VISITED;
}

static void record_visit(file_search *search, const char *real_path, visit_result result)
{
    vlk_text key = string_list_add(&search->visited_paths, vlk__text(real_path));
    must_map(&search->visited, key)->value.number = result;
}

static folder_entry *entries_of(const vlk_buffer *buffer)
{
    return (folder_entry *)(void *)buffer->data;
}

static size_t entry_count(const vlk_buffer *buffer)
{
    return buffer->size / sizeof(folder_entry);
}

static void add_entry(void *entries, const char *name, system_kind kind)
{
    must_append(entries, &(folder_entry){path_copy(name), kind}, sizeof(folder_entry));
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const folder_entry *)a)->name, ((const folder_entry *)b)->name);
}

const char *files_extensions(const search_settings *settings, const tool_project *project)
{
    if (settings->extensions)
        return settings->extensions;
    return project->extensions.size > 0 ? project->extensions.data : DEFAULT_EXTENSIONS;
}

static bool is_in_excluded_path(const tool_project *project, const char *real_path)
{
    for (size_t i = 0; i < project->excludes.count; i++)
        if (project_pattern_covers(project, project->excludes.items[i], real_path))
            return true;
    return false;
}

static void add_file(file_search *search, const char *path, const char *real_path,
                     const tool_project *project, bool is_stream)
{
    const char *identity = real_path ? real_path : path;
    bool was_named = path == search->operand;
    search->found++;
    if (project->broken || visit_of(search, identity) != NOT_VISITED ||
        (search->settings->force_exclude && real_path && is_in_excluded_path(project, real_path)))
        return;
    record_visit(search, identity, HAS_FILES);
    listed_file file = {.path = path_copy(path),
                        .real_path = real_path ? path_copy(real_path) : NULL,
                        .project = project,
                        .was_named = was_named,
                        .is_stream = is_stream};
    must_append(&search->files, &file, sizeof file);
}

static void search_folder(file_search *search, const char *path, const char *real_path);

/* Adds something named on the command line, or the target of a link. What is missing is listed
 * too: reading it gives the error, in its turn. */
static void add_path(file_search *search, const char *path, system_kind kind)
{
    char *real_path = kind == SYSTEM_FILE || kind == SYSTEM_FOLDER ? system_real_path(path) : NULL;
    if (real_path && kind == SYSTEM_FOLDER) {
        search_folder(search, path, real_path);
    } else if (real_path) {
        char *folder = path_parent(real_path);
        add_file(search, path, real_path,
                 project_for_folder(search->projects, folder, search->output), false);
        free(folder);
    } else if (kind == SYSTEM_MISSING) {
        add_file(search, path, NULL, &search->projects->defaults, false);
    } else {
        add_file(search, path, NULL, project_for_current_folder(search->projects, search->output),
                 kind == SYSTEM_SPECIAL);
    }
    free(real_path);
}

static bool is_wanted(const file_search *search, const tool_project *project, const char *name,
                      system_kind kind)
{
    if (kind == SYSTEM_FOLDER)
        return name[0] != '.';
    /* Editors mark an open file with a hidden link that leads nowhere. */
    if (kind == SYSTEM_SPECIAL || (kind == SYSTEM_MISSING && name[0] == '.'))
        return false;
    return extensions_match(files_extensions(search->settings, project), name) ||
           (search->binary_too && extensions_match("vlkb", name));
}

static void add_folder_entry(file_search *search, const char *folder, const char *real_folder,
                             const tool_project *project, const folder_entry *entry)
{
    char *path = path_join(strcmp(folder, ".") == 0 ? "" : folder, entry->name);
    char *real_path = path_join(real_folder, entry->name);
    system_kind kind = entry->kind == SYSTEM_LINK ? system_kind_of(path) : entry->kind;
    if (is_wanted(search, project, entry->name, kind) &&
        !project_excludes(project, real_path, kind == SYSTEM_FOLDER)) {
        if (entry->kind == SYSTEM_LINK)
            add_entry(&search->links, path, kind);
        else if (kind == SYSTEM_FOLDER)
            search_folder(search, path, real_path);
        else
            add_file(search, path, real_path, project, false);
    }
    free(real_path);
    free(path);
}

static void search_folder(file_search *search, const char *path, const char *real_path)
{
    visit_result earlier = visit_of(search, real_path);
    if (earlier != NOT_VISITED) {
        search->found += earlier == HAS_FILES;
        return;
    }
    size_t found_before = search->found;
    const tool_project *project = project_for_folder(search->projects, real_path, search->output);
    vlk_buffer entries = {0};
    int failure = system_list_folder(path, add_entry, &entries);
    if (failure)
        report_trouble(search->output, path, "cannot search the folder: %s", strerror(failure));
    /* After either message, "no files" would only mislead. */
    if (failure || project->broken)
        search->found++;

    size_t count = entry_count(&entries);
    if (count > 1)
        qsort(entries.data, count, sizeof(folder_entry), compare_entries);
    for (size_t i = 0; i < count; i++) {
        add_folder_entry(search, path, real_path, project, &entries_of(&entries)[i]);
        free(entries_of(&entries)[i].name);
    }
    vlk_buffer_free(&entries);
    record_visit(search, real_path, search->found > found_before ? HAS_FILES : NO_FILES);
}

/* Links come last. So a file is listed under its own name where it can be, and a link that leads
 * back to a folder finds it already seen. */
static void follow_links(file_search *search)
{
    for (size_t i = 0; i < entry_count(&search->links); i++) {
        folder_entry link = entries_of(&search->links)[i];
        add_path(search, link.name, link.kind);
        free(link.name);
    }
    search->links.size = 0;
}

static void report_if_empty(file_search *search, const char *path, bool found_any)
{
    char *real_path = system_real_path(path);
    if (real_path && found_any) {
        record_visit(search, real_path, HAS_FILES);
    } else if (real_path) {
        const tool_project *project =
            project_for_folder(search->projects, real_path, search->output);
        report_trouble(search->output, path, "found no files in this folder (extensions: %s%s%s)",
                       files_extensions(search->settings, project),
                       search->binary_too ? ",vlkb" : "",
                       project->excludes.count > 0 ? "; .valkor excludes some paths" : "");
    }
    free(real_path);
}

void files_find(file_list *list, char *const *operands, size_t operand_count,
                const search_settings *settings, tool_output *output)
{
    *list = (file_list){0};
    string_list_add_all(&list->projects.defaults.ignored, settings->ignored);
    file_search search = {.projects = &list->projects,
                          .settings = settings,
                          .binary_too = settings->binary_too && !settings->extensions,
                          .output = output};
    for (size_t i = 0; i < operand_count; i++) {
        char *path = operands[i];
        system_use_slashes(path);
        search.operand = path;
        size_t found_before = search.found;
        system_kind kind = is_standard_input(path) ? SYSTEM_SPECIAL : system_kind_of(path);
        add_path(&search, path, kind);
        follow_links(&search);
        if (kind == SYSTEM_FOLDER)
            report_if_empty(&search, path, search.found > found_before);
    }
    list->files = (listed_file *)(void *)search.files.data;
    list->count = search.files.size / sizeof(listed_file);
    vlk_buffer_free(&search.links);
    vlk__map_free(&search.visited, &default_allocator);
    string_list_free(&search.visited_paths);
}

void files_free(file_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->files[i].path);
        free(list->files[i].real_path);
    }
    free(list->files);
    project_set_free(&list->projects);
}
