/* Paths and errors as Windows has them. */
#ifndef VLK_OS_WINDOWS_PATH_H
#define VLK_OS_WINDOWS_PATH_H

#include "os/common.h"

#ifdef _WIN32

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef NOGDI
#define NOGDI
#endif
#include <windows.h>

#define VLK_OS_SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* The wide string that a buffer holds. */
static inline wchar_t *vlk__os_wide(const vlk_buffer *buffer)
{
    return (wchar_t *)(void *)buffer->data;
}

static inline bool vlk__os_wide_starts(const wchar_t *string, const wchar_t *prefix)
{
    return wcsncmp(string, prefix, wcslen(prefix)) == 0;
}

/* Puts into the empty buffer the absolute \\?\ form of a path, which may be 32,767 units long. A
 * device keeps its \\.\ form. Returns a system error code; the caller frees the buffer anyway. */
DWORD vlk__os_widen_path(const char *path, vlk_buffer *out);

/* Opens a file or a folder, following links, for questions about it only. */
HANDLE vlk__os_open_to_ask(const wchar_t *path);

/* Editors, indexers and virus scanners hold files open for a moment. After such a failure this
 * waits and returns true, until the attempts have taken about two seconds. */
bool vlk__os_wait_if_held(DWORD code, unsigned attempt);

bool vlk__os_fail_windows(vlk_error *error, const char *name, const char *action, DWORD code);

#endif
#endif
