/* The VALUE of vlk set and vlk add. */
#ifndef VLK_TOOLS_COMMANDS_ASSIGN_H
#define VLK_TOOLS_COMMANDS_ASSIGN_H

#include "tools/cli/flags.h"

/* For a table of flags. */
#define TEXT_FLAG "text", 0, NULL, "VALUE is plain text, whatever it looks like"
#define VALUE_FLAG "value", 0, NULL, "VALUE is Valkor as written, and a number replaces text"

typedef struct value_argument {
    vlk_text text;
    bool only_text, only_valkor;
    vlk_doc *parsed; /* NULL if it is only text, or else `error` says why */
    vlk_error error;
    bool has_separator; /* a comma in it looks like a thousands separator */
} value_argument;

void value_argument_read(value_argument *value, const char *text, bool only_text, bool only_valkor);
/* Stores it in `to`, as it would replace `like`, or reports wrong usage. This changes the style of
 * the document from `file_style`. An edit that fails is reported when the document is written. */
bool value_argument_assign(const value_argument *value, vlk_value to, vlk_value like,
                           vlk_style file_style, tool_output *output);
void value_argument_free(value_argument *value);

#endif
