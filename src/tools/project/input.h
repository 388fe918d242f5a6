/* Reading the whole text of a file or of standard input. */
#ifndef VLK_TOOLS_PROJECT_INPUT_H
#define VLK_TOOLS_PROJECT_INPUT_H

#include "tools/cli/output.h"

bool is_standard_input(const char *path);
/* What messages call it. */
const char *input_name(const char *path);

/* Fills the empty buffer `text`, or reports why it could not. */
bool input_read(const char *path, vlk_buffer *text, tool_output *output);
/* The same for a project file or a schema. It refuses a named pipe, which nobody may ever write to,
 * and a file that is not Valkor. Standard input and other open descriptors are read. */
bool input_read_settings(const char *path, vlk_buffer *text, tool_output *output);

/* Reports a file that is not Valkor without quoting it, and returns whether it did. `extensions`
 * are as for `may_be_quoted`. */
bool input_refuse_foreign(const char *path, vlk_text text, const char *extensions,
                          tool_output *output);

#endif
