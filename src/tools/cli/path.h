/* Paths as strings, with `/` between their parts. The caller frees what these return. */
#ifndef VLK_TOOLS_CLI_PATH_H
#define VLK_TOOLS_CLI_PATH_H

#include <valkor/valkor.h>

char *path_copy(const char *path);
/* An empty `folder` is the current one. */
char *path_join(const char *folder, const char *name);
/* The folder above a real path, or NULL for a root. */
char *path_parent(const char *real_path);
/* An absolute path as one from the current folder, which is how messages name files. */
char *path_from_here(const char *real_path);

/* The part of `path` below `folder`, which it starts with. It is not a copy. */
const char *path_below(const char *path, const char *folder);

#endif
