/* The paths of prefabs, which start from the folder of the file that names them. */
#ifndef VLK_BIND_PATHS_H
#define VLK_BIND_PATHS_H

#include "bind/context.h"

/* The file, or layer, that the Value was read from, or else its document's name, or else "". */
const char *vlk__file_of(vlk_value value);

/* These append to an empty buffer, and end it with a NUL. */

/* `path` as seen from the folder of `file`, without ".". A ".." takes back the step before it,
 * unless that step is a link and so leads somewhere else. Returns false without memory. */
bool vlk__resolve_prefab_path(vlk__bind_context *context, vlk_buffer *out, const char *file,
                              const char *path);
/* The reverse: what to write in `file` to reach the resolved path `target`. The file system and the
 * current folder are consulted only `on_disk`; otherwise a need for them is VLK_ERROR_ARGUMENT. */
vlk_code vlk__relative_path(vlk_buffer *out, const char *file, const char *target, bool on_disk);

#endif
