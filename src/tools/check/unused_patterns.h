/* The warning about a pattern of :Schemas: that matches no file, and so checks nothing. */
#ifndef VLK_TOOLS_CHECK_UNUSED_PATTERNS_H
#define VLK_TOOLS_CHECK_UNUSED_PATTERNS_H

#include "tools/project/files.h"

/* Logs them at their place in the project file. It says nothing unless some of the project's files
 * in `list` were found in a folder: a check of single files should not cost a search. */
void report_unused_patterns(const tool_project *project, const file_list *list, vlk_log *log);

#endif
