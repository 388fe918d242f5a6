/* The VALUE of vlk set and vlk add. */
#ifndef VLK_TOOLS_COMMANDS_ASSIGN_H
#define VLK_TOOLS_COMMANDS_ASSIGN_H

#include "tools/commands/path_edit.h"

/* The table of flags goes on with these. */
enum {
    FLAG_TEXT = FIRST_OWN_FLAG,
    FLAG_VALUE,
    VALUE_FLAGS_END
};

#define TEXT_FLAG "text", 0, NULL, "VALUE is plain text, whatever it looks like"
#define VALUE_FLAG "value", 0, NULL, "VALUE is Valkor as written, and a number replaces text"

typedef struct value_argument {
    vlk_text text;
    bool only_text, only_valkor;
    vlk_doc *parsed; /* NULL if it is only text, or else `error` says why */
    vlk_error error;
    bool has_separator; /* a comma in it looks like a thousands separator */
} value_argument;

/* As flags_parse, for a command that takes FILE... PATH VALUE. Free `value` if it returns true. */
bool value_command_parse(tool_arguments *given, value_argument *value, const tool_command *command,
                         int argc, char **argv, tool_output *output);
/* Stores it in `to`, as it would replace `like`, or reports wrong usage. An edit that fails is
 * reported when the document is written. */
bool value_argument_assign(const value_argument *value, vlk_value to, vlk_value like,
                           tool_output *output);
void value_argument_free(value_argument *value);

#endif
