/* The project file, `.valkor`: finding the one that governs a folder, and reading it. */
#ifndef VLK_TOOLS_PROJECT_PROJECT_H
#define VLK_TOOLS_PROJECT_PROJECT_H

#include "hash/map.h"
#include "tools/cli/output.h"
#include "tools/cli/string_list.h"

/* One entry of :Schemas:. */
typedef struct schema_rule {
    vlk_value source; /* in the project file */
    const char *pattern;
    char *path; /* from the current folder; NULL for no schema */
    struct schema_rule *next;
} schema_rule;

typedef struct tool_project {
    char *folder;    /* its real path; NULL for the defaults, which hold where there is no file */
    bool broken;     /* its mistakes have been reported, and its files are to be left alone */
    vlk_buffer text; /* of the project file */
    vlk_doc *doc;
    vlk_write_options layout;
    vlk_buffer extensions; /* as --ext takes them; empty for the default */
    string_list excludes;
    string_list ids;     /* the keys that identify the elements of a list */
    string_list ignored; /* the warnings that are off, by :Ignore: or --ignore */
    schema_rule *schemas;
    vlk_style dialect;
    bool strict;
    struct tool_project *next;
} tool_project;

/* The projects met so far. A zeroed one has none. */
typedef struct project_set {
    vlk__map by_folder;  /* from a real path to its project */
    string_list folders; /* the keys of that map */
    tool_project *loaded;
    tool_project defaults; /* every project also ignores the warnings that this does */
} project_set;

/* The nearest project at or above a folder, given by its real path. Each folder is looked at once,
 * and each project file is read, and its mistakes reported, once. */
const tool_project *project_for_folder(project_set *set, const char *real_folder,
                                       tool_output *output);
/* For standard input, and anything else that has no folder of its own. */
const tool_project *project_for_current_folder(project_set *set, tool_output *output);
/* The project of a file that is given by any path, and need not exist. */
const tool_project *project_for_file(project_set *set, const char *path, tool_output *output);
void project_set_free(project_set *set);

/* The `pack_width` of a save: 0 unless the project's files are packed. */
uint16_t project_pack_width(const tool_project *project);

/* `real_path` is below the project's folder. */
bool project_excludes(const tool_project *project, const char *real_path, bool is_folder);
/* Whether a pattern matches the file, or a folder that it is in. */
bool project_pattern_covers(const tool_project *project, const char *pattern,
                            const char *real_path);
/* The schema of the first pattern that covers the file, or NULL. */
const char *project_schema_for(const tool_project *project, const char *real_path);

#endif
