/* Turning the operands of a command line into the list of files to work on. */
#ifndef VLK_TOOLS_PROJECT_FILES_H
#define VLK_TOOLS_PROJECT_FILES_H

#include "tools/project/project.h"
#include "tools/project/settings.h"

typedef struct listed_file {
    char *path;      /* as the user would write it; "-" for standard input */
    char *real_path; /* NULL for a stream, and for what is missing */
    const tool_project *project;
    bool was_named; /* rather than found in a folder */
    bool is_stream; /* it can be read only once, and cannot be replaced */
} listed_file;

typedef struct file_list {
    listed_file *files;
    size_t count;
    project_set projects;
} file_list;

/* Lists each file once, in an order that is the same everywhere. What goes wrong is reported, and
 * the files of a broken project are left out. */
void files_find(file_list *list, char *const *operands, size_t operand_count,
                const search_settings *settings, tool_output *output);
/* The extensions that a project's folders are searched for, as --ext takes them. */
const char *files_extensions(const search_settings *settings, const tool_project *project);
void files_free(file_list *list);

#endif
