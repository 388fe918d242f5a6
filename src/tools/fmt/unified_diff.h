/* A unified diff between two versions of a document. */
#ifndef VLK_TOOLS_FMT_UNIFIED_DIFF_H
#define VLK_TOOLS_FMT_UNIFIED_DIFF_H

#include "tools/cli/output.h"

/* Prints nothing if the texts are equal. Time is linear, and no memory is used but the output's.
 * The diff is correct for any two texts, and short where they have the same tokens. */
void print_diff(tool_printer *out, const char *path, vlk_text old_text, vlk_text new_text);

/* The same for texts that may differ by any edit. It matches lines, which takes memory for each. */
void print_edit_diff(tool_printer *out, const char *path, vlk_text old_text, vlk_text new_text);

#endif
