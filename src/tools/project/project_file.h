/* The settings in a project file. */
#ifndef VLK_TOOLS_PROJECT_PROJECT_FILE_H
#define VLK_TOOLS_PROJECT_PROJECT_FILE_H

#include "tools/project/project.h"

/* Fills in a project whose folder is set. Mistakes go to the Explorer's log. */
void project_file_read(tool_project *project, vlk_explorer root);

#endif
