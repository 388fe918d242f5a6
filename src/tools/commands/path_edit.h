/* What vlk set, add and rm share: one edit at a PATH, in each of their files. */
#ifndef VLK_TOOLS_COMMANDS_PATH_EDIT_H
#define VLK_TOOLS_COMMANDS_PATH_EDIT_H

#include "tools/commands/batch.h"
#include "tools/commands/lookup.h"

#define MANY_FILES_HELP                                                                            \
    "A folder is searched, and a file with nothing at PATH is passed over. No file is\n"           \
    "written unless all can be. With - for FILE, it reads standard input and prints\n"             \
    "the result."

/* The table of flags starts with these. */
enum {
    FLAG_DRY_RUN,
    FLAG_EXT,
    FIRST_OWN_FLAG
};

/* Edits one document, and calls lookup_select or lookup_record for it. Returns false, after
 * reporting why, to leave all files as they are. */
typedef bool path_edit(void *context, vlk_doc *doc, path_lookup *lookup, tool_output *output);

/* The files are the first `count` operands. */
void edit_at_path(const tool_arguments *given, size_t count, const char *path, path_edit *edit,
                  void *context);

#endif
