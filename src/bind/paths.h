/* The paths of prefabs. They are joined as text, so ".." takes back a step that is a link too. */
#ifndef VLK_BIND_PATHS_H
#define VLK_BIND_PATHS_H

#include <valkor/valkor.h>

/* The file that the Value was read from, or else its document's name, or else "". */
const char *vlk__file_of(vlk_value value);

/* These append to an empty buffer, and end it with a NUL. */

/* `path` as seen from the folder of `file`, without "." and with each ".." that can be resolved.
 * Returns false without memory. */
bool vlk__join_path(vlk_buffer *out, const char *file, const char *path);
/* The reverse: what to write in `file` to reach the joined path `target`. If that depends on the
 * name of the current folder, it is looked up for paths `on_disk`, and else is VLK_ERROR_ARGUMENT.
 */
vlk_code vlk__relative_path(vlk_buffer *out, const char *file, const char *target, bool on_disk);

#endif
