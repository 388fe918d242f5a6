/* Turning the operands of a command line into the list of files to work on. */
#ifndef VLK_TOOLS_PROJECT_FILES_H
#define VLK_TOOLS_PROJECT_FILES_H

#include "tools/project/project.h"

typedef struct listed_file {
    char *path; /* as the user would write it; "-" for standard input */
    const tool_project *project;
    bool is_stream; /* it can be read only once, and cannot be replaced */
} listed_file;

typedef struct file_list {
    listed_file *files;
    size_t count;
    project_set projects;
} file_list;

/* Lists each file once, in an order that is the same everywhere. Folders are searched for
 * `extensions`, or if that is NULL for those of their project and, with `binary_too`, for .vlkb.
 * What goes wrong is reported, and the files of a broken project are left out. */
void files_find(file_list *list, char *const *operands, size_t operand_count,
                const char *extensions, bool binary_too, tool_output *output);
void files_free(file_list *list);

#endif
