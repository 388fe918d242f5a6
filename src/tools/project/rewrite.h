/* Changing a file in place while other programs may be changing it too. */
#ifndef VLK_TOOLS_PROJECT_REWRITE_H
#define VLK_TOOLS_PROJECT_REWRITE_H

#include "tools/cli/output.h"

/* Changes the document, and returns whether it is to be saved. */
typedef bool file_edit(vlk_doc *doc, const void *context, tool_output *output);

/* Reads the file, edits it unless `edit` is NULL, and saves it with `layout`. If someone else has
 * saved it in between, it starts again from what they saved. */
void rewrite_file(const char *path, vlk_write_options layout, file_edit *edit, const void *context,
                  tool_output *output);

#endif
