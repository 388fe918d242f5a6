/* Telling "C:\temp\new" from "line one\nline two". */
#ifndef VLK_TOKEN_WINDOWS_PATH_H
#define VLK_TOKEN_WINDOWS_PATH_H

#include <valkor/valkor.h>

/* `spelling` is what stands between the double quotes of a string. If it looks like a path, the
 * result is the first backslash in it that reads as an escape by accident, and otherwise NULL. */
const char *vlk__find_path_escape(vlk_text spelling);

#endif
