/* Replacing a file on Windows. docs/saving.md lists the promises. */
#include "os/windows_path.h"

#ifdef _WIN32

#include "base/memory.h"

#ifdef _MSC_VER
#pragma comment(lib, "advapi32")
#endif

typedef struct windows_save {
    const char *path; /* as given, for messages */
    vlk_text contents;
    const vlk__save_guard *guard;
    vlk_error *error;
    vlk_buffer target; /* the wide path, after following links */
    vlk_buffer temporary;
    vlk_buffer lock;     /* the path of the lock file */
    vlk_buffer security; /* of the old file, where the file system has any */
    bool exists;
    DWORD attributes;
} windows_save;

static bool save_failed_with(const windows_save *save, const char *action, DWORD code)
{
    return vlk__os_fail_windows(save->error, save->path, action, code);
}

static DWORD write_to_handle(HANDLE file, vlk_text contents)
{
    for (size_t done = 0; done < contents.size;) {
        size_t left = contents.size - done;
        DWORD step = left < VLK_OS_LARGEST_TRANSFER ? (DWORD)left : VLK_OS_LARGEST_TRANSFER;
        DWORD count = 0;
        if (!WriteFile(file, contents.data + done, step, &count, NULL))
            return GetLastError();
        if (count == 0)
            return ERROR_DISK_FULL;
        done += count;
    }
    return ERROR_SUCCESS;
}

static bool write_and_close(const windows_save *save, HANDLE file)
{
    DWORD code = write_to_handle(file, save->contents);
    if (code == ERROR_SUCCESS && GetFileType(file) == FILE_TYPE_DISK && !FlushFileBuffers(file))
        code = GetLastError();
    if (!CloseHandle(file) && code == ERROR_SUCCESS)
        code = GetLastError();
    return code == ERROR_SUCCESS || save_failed_with(save, "write", code);
}

static bool write_to_windows_device(const windows_save *save)
{
    HANDLE file = CreateFileW(vlk__os_wide(&save->target), GENERIC_WRITE,
                              FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return save_failed_with(save, "write", GetLastError());
    return write_and_close(save, file);
}

/* ---- Finding the target --------------------------------------------------------------------- */

static DWORD take_final_path(HANDLE file, vlk_buffer *out)
{
    for (DWORD room = MAX_PATH;;) {
        if (!vlk__buffer_reserve(out, room * sizeof(wchar_t)))
            return ERROR_OUTOFMEMORY;
        DWORD units = GetFinalPathNameByHandleW(file, vlk__os_wide(out), room, 0);
        if (units < room)
            return units > 0 ? ERROR_SUCCESS : GetLastError();
        room = units + 1;
    }
}

/* Only an open file tells where a chain of links ends, so for a dangling one the file is created,
 * asked and deleted again. */
static DWORD follow_windows_links(windows_save *save)
{
    HANDLE file = vlk__os_open_to_ask(vlk__os_wide(&save->target));
    bool created = false;
    if (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_NOT_FOUND) {
        file = CreateFileW(vlk__os_wide(&save->target), DELETE | FILE_READ_ATTRIBUTES,
                           VLK_OS_SHARE_ALL, NULL, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
        created = GetLastError() != ERROR_ALREADY_EXISTS;
    }
    if (file == INVALID_HANDLE_VALUE)
        return GetLastError();
    DWORD code = take_final_path(file, &save->target);
    if (created) {
        FILE_DISPOSITION_INFO unwanted = {TRUE};
        (void)SetFileInformationByHandle(file, FileDispositionInfo, &unwanted, sizeof unwanted);
    }
    (void)CloseHandle(file);
    return code;
}

static DWORD read_target_attributes(windows_save *save)
{
    DWORD attributes = GetFileAttributesW(vlk__os_wide(&save->target));
    save->exists = attributes != INVALID_FILE_ATTRIBUTES;
    save->attributes = save->exists ? attributes : 0;
    DWORD code = save->exists ? ERROR_SUCCESS : GetLastError();
    return code == ERROR_FILE_NOT_FOUND ? ERROR_SUCCESS : code;
}

static DWORD examine_target(windows_save *save)
{
    DWORD code = read_target_attributes(save);
    if (code != ERROR_SUCCESS || !(save->attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return code;
    code = follow_windows_links(save);
    return code == ERROR_SUCCESS ? read_target_attributes(save) : code;
}

/* ---- Permissions ---------------------------------------------------------------------------- */

/* A rename asks only for the right to delete, which a folder may grant for a protected file. */
static bool may_write_target(const windows_save *save)
{
    HANDLE file = CreateFileW(vlk__os_wide(&save->target), FILE_WRITE_DATA, VLK_OS_SHARE_ALL, NULL,
                              OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return GetLastError() != ERROR_ACCESS_DENIED;
    (void)CloseHandle(file);
    return true;
}

static DWORD read_security(windows_save *save, SECURITY_INFORMATION parts)
{
    vlk_buffer *security = &save->security;
    security->size = 0;
    for (DWORD size = 256;;) {
        if (!vlk__buffer_reserve(security, size))
            return ERROR_OUTOFMEMORY;
        if (GetFileSecurityW(vlk__os_wide(&save->target), parts, security->data, size, &size)) {
            security->size = GetSecurityDescriptorLength(security->data);
            return ERROR_SUCCESS;
        }
        DWORD code = GetLastError();
        if (code == ERROR_NOT_SUPPORTED || code == ERROR_INVALID_FUNCTION)
            return ERROR_SUCCESS;
        if (code != ERROR_INSUFFICIENT_BUFFER)
            return code;
    }
}

/* Giving a file away takes a privilege that most users lack. */
static void try_to_keep_owner(windows_save *save)
{
    SECURITY_INFORMATION parts = OWNER_SECURITY_INFORMATION | GROUP_SECURITY_INFORMATION;
    if (read_security(save, parts) == ERROR_SUCCESS && save->security.size > 0)
        (void)SetFileSecurityW(vlk__os_wide(&save->temporary), parts, save->security.data);
}

/* ---- Saving --------------------------------------------------------------------------------- */

static DWORD create_windows_temporary(windows_save *save, HANDLE *file)
{
    const wchar_t *target = vlk__os_wide(&save->target);
    size_t prefix = (size_t)(wcsrchr(target, L'\\') - target) + 1;
    if (!vlk__buffer_append(&save->temporary, target, prefix * sizeof(wchar_t)) ||
        !vlk__buffer_reserve(&save->temporary, VLK_OS_TEMPORARY_NAME_SIZE * sizeof(wchar_t)))
        return ERROR_OUTOFMEMORY;

    wchar_t *path = vlk__os_wide(&save->temporary);
    SECURITY_ATTRIBUTES security = {sizeof security,
                                    save->security.size > 0 ? save->security.data : NULL, FALSE};
    DWORD kept = save->attributes & (FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM |
                                     FILE_ATTRIBUTE_NOT_CONTENT_INDEXED | FILE_ATTRIBUTE_ENCRYPTED);
    DWORD code = ERROR_FILE_EXISTS;
    for (uint64_t attempt = 0; attempt < VLK_OS_TEMPORARY_NAME_TRIES && code == ERROR_FILE_EXISTS;
         attempt++) {
        char name[VLK_OS_TEMPORARY_NAME_SIZE];
        vlk__os_temporary_name(name, (attempt << 32) ^ GetCurrentProcessId());
        for (size_t i = 0; i < sizeof name; i++)
            path[prefix + i] = (wchar_t)name[i];
        *file = CreateFileW(path, GENERIC_WRITE, 0, &security, CREATE_NEW,
                            kept | FILE_ATTRIBUTE_ARCHIVE, NULL);
        code = *file == INVALID_HANDLE_VALUE ? GetLastError() : ERROR_SUCCESS;
    }
    return code;
}

/* ReplaceFileW is not used: it renames twice, and between the two there is no file. */
static bool move_over_target(const windows_save *save)
{
    for (unsigned attempt = 0;; attempt++) {
        /* Whoever held the file may have changed it, so the guard looks before every attempt. */
        if (save->exists && save->guard && !save->guard->allows(save->guard->context, save->error))
            return false;
        if (MoveFileExW(vlk__os_wide(&save->temporary), vlk__os_wide(&save->target),
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return true;
        DWORD code = GetLastError();
        if (!vlk__os_wait_if_held(code, attempt))
            return save_failed_with(save,
                                    code == ERROR_ACCESS_DENIED
                                        ? "replace the file, which another program may have open"
                                        : "replace the file",
                                    code);
    }
}

/* The lock is a file in the folder, open without sharing. Windows deletes it when it is closed,
 * even by a crash, and denies access to it while doing so. */
static DWORD lock_windows_folder(windows_save *save, HANDLE *lock)
{
    static const wchar_t name[] = L".vlk-lock.tmp";
    const wchar_t *target = vlk__os_wide(&save->target);
    size_t prefix = (size_t)(wcsrchr(target, L'\\') - target) + 1;
    if (!vlk__buffer_append(&save->lock, target, prefix * sizeof(wchar_t)) ||
        !vlk__buffer_append(&save->lock, name, sizeof name))
        return ERROR_OUTOFMEMORY;
    for (DWORD start = GetTickCount();; Sleep(1)) {
        *lock = CreateFileW(vlk__os_wide(&save->lock), GENERIC_READ | DELETE, 0, NULL, OPEN_ALWAYS,
                            FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
        DWORD code = *lock == INVALID_HANDLE_VALUE ? GetLastError() : ERROR_SUCCESS;
        if (code != ERROR_SHARING_VIOLATION && code != ERROR_ACCESS_DENIED &&
            code != ERROR_DELETE_PENDING)
            return code;
        if (GetTickCount() - start >= VLK_OS_LOCK_WAIT_MS)
            return ERROR_SHARING_VIOLATION;
    }
}

/* A save without a guard takes the lock too, so that it cannot slip in behind another's check. */
static bool move_under_lock(windows_save *save)
{
    HANDLE lock = INVALID_HANDLE_VALUE;
    DWORD code = lock_windows_folder(save, &lock);
    if (code == ERROR_SHARING_VIOLATION && save->guard)
        return vlk__os_fail(save->error, save->path, "write", VLK_OS_IS_LOCKED);
    if (code != ERROR_SUCCESS && save->guard)
        return save_failed_with(save, "lock its folder", code);
    save->exists |= GetFileAttributesW(vlk__os_wide(&save->target)) != INVALID_FILE_ATTRIBUTES;
    bool moved = move_over_target(save);
    if (lock != INVALID_HANDLE_VALUE)
        (void)CloseHandle(lock);
    return moved;
}

static void delete_temporary(const windows_save *save)
{
    unsigned attempt = 0;
    while (!DeleteFileW(vlk__os_wide(&save->temporary)) &&
           vlk__os_wait_if_held(GetLastError(), attempt))
        attempt++;
}

static bool replace_disk_file(windows_save *save)
{
    DWORD code = save->exists ? read_security(save, DACL_SECURITY_INFORMATION) : ERROR_SUCCESS;
    if (code != ERROR_SUCCESS)
        return save_failed_with(save, "keep the permissions", code);
    HANDLE file = INVALID_HANDLE_VALUE;
    code = create_windows_temporary(save, &file);
    if (code != ERROR_SUCCESS)
        return save_failed_with(save, "create a file in its folder", code);
    bool written = write_and_close(save, file);
    if (written && save->exists)
        try_to_keep_owner(save);
    if (written && move_under_lock(save))
        return true;
    delete_temporary(save);
    return false;
}

static bool save_by_windows_kind(windows_save *save)
{
    DWORD code = vlk__os_widen_path(save->path, &save->target);
    if (code != ERROR_SUCCESS)
        return save_failed_with(save, "write", code);
    if (vlk__os_wide_starts(vlk__os_wide(&save->target), L"\\\\.\\"))
        return write_to_windows_device(save);
    code = examine_target(save);
    if (code != ERROR_SUCCESS)
        return save_failed_with(save, "write", code);
    if (save->attributes & FILE_ATTRIBUTE_DIRECTORY)
        return vlk__os_fail(save->error, save->path, "write", VLK_OS_IS_FOLDER);
    if (save->attributes & FILE_ATTRIBUTE_READONLY)
        return vlk__os_fail(save->error, save->path, "write", VLK_OS_IS_READ_ONLY);
    if (save->exists && !may_write_target(save))
        return save_failed_with(save, "write", ERROR_ACCESS_DENIED);
    return replace_disk_file(save);
}

bool vlk__os_replace_file(const char *path, vlk_text contents, const vlk__save_guard *guard,
                          const vlk_allocator *allocator, vlk_error *error)
{
    windows_save save = {.path = path,
                         .contents = contents,
                         .guard = guard,
                         .error = error,
                         .target = {.allocator = *allocator},
                         .temporary = {.allocator = *allocator},
                         .lock = {.allocator = *allocator},
                         .security = {.allocator = *allocator}};
    bool saved = save_by_windows_kind(&save);
    vlk_buffer_free(&save.security);
    vlk_buffer_free(&save.lock);
    vlk_buffer_free(&save.temporary);
    vlk_buffer_free(&save.target);
    return saved;
}

#endif
