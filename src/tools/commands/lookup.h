/* Finding the Value that the PATH on a command line names. */
#ifndef VLK_TOOLS_COMMANDS_LOOKUP_H
#define VLK_TOOLS_COMMANDS_LOOKUP_H

#include "tools/cli/output.h"

#define PATH_HELP                                                                                  \
    "PATH is Container.Strings[4] or {}{Container}{Strings}[4]. {} is the root, and\n"             \
    "{\"a.b\"} holds any key."

/* Reports wrong usage unless this is a path. */
bool lookup_check_path(const char *path, tool_output *output);
/* Where there is no such Value, it reports how far the path led and returns an invalid handle. */
vlk_value lookup_path(const vlk_doc *doc, const char *path, tool_output *output);

#endif
