/* Reading the whole text of a file or of standard input. */
#ifndef VLK_TOOLS_PROJECT_INPUT_H
#define VLK_TOOLS_PROJECT_INPUT_H

#include "tools/cli/output.h"

bool is_standard_input(const char *path);
/* What messages call it. */
const char *input_name(const char *path);

/* Fills the empty buffer `text`, or reports why it could not. */
bool input_read(const char *path, vlk_buffer *text, tool_output *output);

static inline vlk_text text_of(const vlk_buffer *buffer)
{
    return (vlk_text){buffer->data ? buffer->data : "", buffer->size};
}

#endif
