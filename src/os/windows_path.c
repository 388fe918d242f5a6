/* Turning paths into the wide form that Windows takes, and its error codes into messages. */
#include "os/windows_path.h"

#ifdef _WIN32

#include "base/memory.h"
#include "base/message.h"

#include <string.h>

enum {
    LONGEST_PATH_PREFIX = 8,
    HELD_FILE_ATTEMPTS = 26,
    WINDOWS_REASON_UNITS = 256
};

/* Windows does not normalise a \\?\ path, so the prefix goes on after GetFullPathNameW. */
static void add_long_path_prefix(wchar_t *out, const wchar_t *full)
{
    const wchar_t *prefix = L"\\\\?\\";
    if (vlk__os_wide_starts(full, L"\\\\?\\")) {
        prefix = L"";
    } else if (vlk__os_wide_starts(full, L"\\\\.\\")) {
        if (full[4] && full[5] == L':' && full[6] == L'\\')
            full += 4;
        else
            prefix = L"";
    } else if (vlk__os_wide_starts(full, L"\\\\")) {
        prefix = L"\\\\?\\UNC\\";
        full += 2;
    }
    size_t units = wcslen(prefix);
    memmove(out + units, full, (wcslen(full) + 1) * sizeof(wchar_t));
    memcpy(out, prefix, units * sizeof(wchar_t));
}

static DWORD make_path_absolute(const wchar_t *path, vlk_buffer *out)
{
    for (DWORD room = MAX_PATH;;) {
        if (!vlk__buffer_reserve(out, ((size_t)room + LONGEST_PATH_PREFIX) * sizeof(wchar_t)))
            return ERROR_OUTOFMEMORY;
        wchar_t *full = vlk__os_wide(out) + LONGEST_PATH_PREFIX;
        DWORD units = GetFullPathNameW(path, room, full, NULL);
        if (units == 0)
            return ERROR_INVALID_NAME;
        if (units < room) {
            add_long_path_prefix(vlk__os_wide(out), full);
            return ERROR_SUCCESS;
        }
        room = units + 1;
    }
}

DWORD vlk__os_widen_path(const char *path, vlk_buffer *out)
{
    int units = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0);
    if (units == 0)
        return ERROR_NO_UNICODE_TRANSLATION;
    vlk_buffer given = {.allocator = out->allocator};
    if (!vlk__buffer_reserve(&given, (size_t)units * sizeof(wchar_t)))
        return ERROR_OUTOFMEMORY;
    (void)MultiByteToWideChar(CP_UTF8, 0, path, -1, vlk__os_wide(&given), units);
    DWORD code = make_path_absolute(vlk__os_wide(&given), out);
    vlk_buffer_free(&given);
    return code;
}

HANDLE vlk__os_open_to_ask(const wchar_t *path)
{
    return CreateFileW(path, FILE_READ_ATTRIBUTES, VLK_OS_SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

bool vlk__os_wait_if_held(DWORD code, unsigned attempt)
{
    /* Replacing an open file gives ERROR_ACCESS_DENIED, as a real lack of rights does. */
    bool held = code == ERROR_SHARING_VIOLATION || code == ERROR_LOCK_VIOLATION ||
                code == ERROR_USER_MAPPED_FILE || code == ERROR_ACCESS_DENIED;
    if (!held || attempt >= HELD_FILE_ATTEMPTS)
        return false;
    Sleep(attempt < 7 ? (DWORD)1 << attempt : 100);
    return true;
}

bool vlk__os_fail_windows(vlk_error *error, const char *name, const char *action, DWORD code)
{
    if (code == ERROR_OUTOFMEMORY)
        return vlk__fail_memory(error, name);
    if (code == ERROR_NO_UNICODE_TRANSLATION)
        return vlk__os_fail(error, name, action, "its name is not valid UTF-8");

    wchar_t wide[WINDOWS_REASON_UNITS];
    DWORD flags =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    DWORD units = FormatMessageW(flags, NULL, code, 0, wide, WINDOWS_REASON_UNITS, NULL);
    while (units > 0 && (wide[units - 1] <= L' ' || wide[units - 1] == L'.'))
        units--;
    char reason[3 * WINDOWS_REASON_UNITS + 1] = "";
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, (int)units, reason, sizeof reason - 1, NULL, NULL))
        (void)snprintf(reason, sizeof reason, "system error %lu", (unsigned long)code);
    return vlk__os_fail(error, name, action, reason);
}

#endif
