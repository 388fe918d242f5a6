/* The FILE|DIR... PATH that several commands take, and saying why the path selects nothing. */
#ifndef VLK_TOOLS_COMMANDS_LOOKUP_H
#define VLK_TOOLS_COMMANDS_LOOKUP_H

#include "tools/project/files.h"

#include <valkor/select.h>

#define PATH_HELP                                                                                  \
    "PATH is Container.Strings[4] or {}{Container}{Strings}[4]. {} is the root, and\n"             \
    "{\"a.b\"} holds any key. Items[*] selects all that Items holds, Items[Id=sword]\n"            \
    "those whose :Id: is sword, and Tags[=rare] those that are rare."

typedef struct path_lookup {
    const char *path;
    file_list files;
    bool is_one_file; /* that was named */
    vlk_selection found;
    bool has_match; /* in any file so far */
    /* Until then: what there is to say about the file in which the path led furthest. */
    tool_printer miss;
    size_t reach;
} path_lookup;

/* Checks the path and lists the files, which are the first `count` operands. `ext` is the place of
 * that flag in the table. After reporting wrong usage it returns false, with nothing to finish. */
bool lookup_start(path_lookup *lookup, const tool_arguments *given, size_t count, const char *path,
                  size_t ext);
/* Fills `found` from one file. */
void lookup_select(path_lookup *lookup, const vlk_doc *doc, tool_output *output);
/* For a command that follows the path itself: records whether it led anywhere in one file. */
void lookup_record(path_lookup *lookup, const vlk_doc *doc, bool has_match);
/* Reports a fault if files were searched, and none had a match. */
void lookup_report_miss(path_lookup *lookup, tool_output *output);
void lookup_free(path_lookup *lookup);

#endif
