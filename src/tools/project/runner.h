/* Working on many files at once, and printing the results in the order of the list. */
#ifndef VLK_TOOLS_PROJECT_RUNNER_H
#define VLK_TOOLS_PROJECT_RUNNER_H

#include "tools/project/files.h"

/* Runs on any thread, with an `output` of its own. */
typedef void file_job(const void *context, const listed_file *file, tool_output *output);

/* Prints what `total` holds, then what each job adds, and raises its status to the worst. Work
 * stops early if standard output fails. With 0 for `threads`, each core gets one. */
void run_on_files(const file_list *list, unsigned threads, file_job *job, const void *context,
                  tool_output *total);

#endif
