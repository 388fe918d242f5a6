/* The keys that identify elements, for the commands that match them. */
#ifndef VLK_TOOLS_COMMANDS_ID_KEYS_H
#define VLK_TOOLS_COMMANDS_ID_KEYS_H

#include "base/text.h"
#include "tools/cli/flags.h"
#include "tools/project/project.h"

/* Those given with a flag, and then the project's. The caller frees the list. */
static inline string_list id_keys_of(const tool_arguments *given, size_t flag,
                                     const tool_project *project)
{
    string_list keys = {0};
    size_t at = 0;
    for (const char *key; (key = flags_next(given, flag, &at)) != NULL;)
        string_list_add(&keys, vlk__text(key));
    for (size_t i = 0; i < project->ids.count; i++)
        string_list_add(&keys, vlk__text(project->ids.items[i]));
    return keys;
}

#endif
