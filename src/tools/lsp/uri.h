/* Between the URIs that editors name documents by and paths. */
#ifndef VLK_TOOLS_LSP_URI_H
#define VLK_TOOLS_LSP_URI_H

#include <valkor/valkor.h>

typedef enum path_rules {
    POSIX_PATHS,
    WINDOWS_PATHS, /* with drives and servers */
#ifdef _WIN32
    NATIVE_PATHS = WINDOWS_PATHS
#else
    NATIVE_PATHS = POSIX_PATHS
#endif
} path_rules;

/* An absolute path, which the caller frees; or NULL if the URI names no file. */
char *uri_to_path(const char *uri, path_rules rules);
/* The URI of a real path, which the caller frees. */
char *uri_of_path(const char *real_path);

#endif
