/* Questions about a path that its text alone answers. */
#ifndef VLK_OS_PATH_H
#define VLK_OS_PATH_H

#include <valkor/valkor.h>

/* The size of the root that a path starts with, such as "/", "C:\" or an engine's "res://"; 0 for a
 * relative path. Data files travel between systems, so every system's roots count on all. */
static inline size_t vlk__path_root_size(vlk_text path)
{
    size_t name = 0;
    while (name < path.size && path.data[name] != ':' && path.data[name] != '/' &&
           path.data[name] != '\\')
        name++;
    size_t start = name < path.size && path.data[name] == ':' ? name + 1 : 0;
    size_t end = start;
    while (end < path.size && (path.data[end] == '/' || path.data[end] == '\\'))
        end++;
#ifdef _WIN32
    if (start == 2) /* "C:name" starts from that drive's current folder */
        return end;
#endif
    return end > start ? end : 0;
}

static inline bool vlk__is_absolute_path(vlk_text path)
{
    return vlk__path_root_size(path) > 0;
}

#endif
