/* The file patterns of a project file. */
#ifndef VLK_TOOLS_CLI_GLOB_H
#define VLK_TOOLS_CLI_GLOB_H

#include <valkor/valkor.h>

/* `path` starts at the project's folder. Within a name, `*` is any run of characters and `?` any
 * one; a part that is `**` is any run of names. A pattern with no slash before its end matches a
 * name at any depth, and one that ends in a slash matches folders only. */
bool glob_matches(const char *pattern, const char *path, bool is_folder);

/* What to write instead of a pattern that would not do what it seems to, or NULL. */
const char *glob_advice(vlk_text pattern);

#endif
