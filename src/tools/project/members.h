/* The files whose shared ids make up a project, and reading them into its index. */
#ifndef VLK_TOOLS_PROJECT_MEMBERS_H
#define VLK_TOOLS_PROJECT_MEMBERS_H

#include "project/index.h"
#include "tools/project/files.h"

/* Lists what a search of the project's folder finds, less the files of projects within it. They
 * have the list's own copy of the project. */
void members_find(file_list *list, const tool_project *project, const search_settings *settings,
                  tool_output *output);

/* Whether it is a .vlkb file beside the .vlk file that it was made from, and so has the same ids.
 */
bool is_binary_copy(const listed_file *file);

/* These end the program when memory runs out. Several threads may add to one index. */
void members_put(vlk_project *index, const char *name, const vlk__mentions *mentions);
/* Returns false, and adds nothing, if the text has a syntax error. */
bool members_add_valid_text(vlk_project *index, const char *name, vlk_text text,
                            const vlk_schema *schema);
/* The text may be invalid. */
void members_add_text(vlk_project *index, const char *name, vlk_text text,
                      const vlk_schema *schema);

#endif
