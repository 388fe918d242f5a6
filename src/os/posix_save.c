/* Replacing a file on POSIX systems. docs/saving.md lists the promises. */
#include "os/feature_macros.h"

#include "os/common.h"

#ifndef _WIN32

#include "base/memory.h"
#include "base/message.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

enum {
    MOST_LINKS_FOLLOWED = 64,
    PERMISSION_BITS = 07777
};

typedef struct posix_save {
    const char *path; /* as given, for messages */
    vlk_text contents;
    const vlk__save_guard *guard;
    vlk_error *error;
    vlk_buffer target; /* the path after following links */
    vlk_buffer scratch;
    bool exists;
    struct stat old;
} posix_save;

static bool save_failed(const posix_save *save, const char *action)
{
    return vlk__os_fail_errno(save->error, save->path, action, errno);
}

/* Whether the call that just failed is one that this file system does not offer. */
static bool call_is_unsupported(void)
{
#if ENOTSUP != EOPNOTSUPP
    if (errno == EOPNOTSUPP)
        return true;
#endif
    return errno == ENOTSUP || errno == ENOSYS || errno == EINVAL;
}

static int open_in_folder(int folder, const char *name, int flags, mode_t mode)
{
    int file;
    do
        file = openat(folder, name, flags | O_CLOEXEC | O_NOCTTY, mode);
    while (file < 0 && errno == EINTR);
    return file;
}

/* An interrupted close has still closed the file. */
static bool close_written(const posix_save *save, int file)
{
    return close(file) == 0 || errno == EINTR || save_failed(save, "write");
}

static bool write_contents(const posix_save *save, int file)
{
    for (size_t done = 0; done < save->contents.size;) {
        size_t left = save->contents.size - done;
        ssize_t count = write(file, save->contents.data + done,
                              left < VLK_OS_LARGEST_TRANSFER ? left : VLK_OS_LARGEST_TRANSFER);
        if (count > 0)
            done += (size_t)count;
        else if (count == 0)
            return vlk__os_fail_errno(save->error, save->path, "write", ENOSPC);
        else if (errno == EAGAIN)
            (void)poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return save_failed(save, "write");
    }
    return true;
}

static bool flush_to_disk(int file)
{
#ifdef F_FULLFSYNC
    /* On macOS, fsync stops at the cache of the drive. */
    if (fcntl(file, F_FULLFSYNC) == 0)
        return true;
#endif
    int result;
    do
        result = fsync(file);
    while (result != 0 && errno == EINTR);
    return result == 0 || call_is_unsupported();
}

/* ---- Finding the target --------------------------------------------------------------------- */

/* The size of the path up to and including its last slash. */
static size_t folder_prefix_size(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* The open descriptor that a path stands for, or -1. /dev/stdout is a link to such a path. */
static int descriptor_named_by(const char *path)
{
    if (strncmp(path, "/dev/fd/", 8) == 0)
        path += 8;
    else if (strncmp(path, "/proc/self/fd/", 14) == 0)
        path += 14;
    else
        return -1;
    size_t digits = strspn(path, "0123456789");
    return digits > 0 && digits < 10 && !path[digits] ? (int)strtol(path, NULL, 10) : -1;
}

/* Leaves the text of the link in `scratch`, which is empty if the target is not a link. */
static bool read_target_link(posix_save *save)
{
    vlk_buffer *text = &save->scratch;
    text->size = 0;
    for (size_t room = 128;; room = text->capacity) {
        if (!vlk__buffer_reserve(text, room))
            return vlk__fail_memory(save->error, save->path);
        ssize_t size = readlink(save->target.data, text->data, text->capacity);
        if (size < 0)
            return errno == EINVAL || (errno == ENOENT && !save->exists) ||
                   save_failed(save, "write");
        if ((size_t)size < text->capacity) {
            text->size = (size_t)size;
            return true;
        }
    }
}

/* Unlike realpath, this also finds the file that a dangling link is waiting for. */
static bool follow_links(posix_save *save)
{
    vlk_buffer *target = &save->target;
    if (!vlk__buffer_append(target, save->path, strlen(save->path)))
        return vlk__fail_memory(save->error, save->path);
    for (int followed = 0; followed < MOST_LINKS_FOLLOWED; followed++) {
        if (descriptor_named_by(target->data) >= 0)
            return true;
        if (!read_target_link(save))
            return false;
        if (save->scratch.size == 0)
            return true;
        target->size = save->scratch.data[0] == '/' ? 0 : folder_prefix_size(target->data);
        if (!vlk__buffer_append(target, save->scratch.data, save->scratch.size))
            return vlk__fail_memory(save->error, save->path);
    }
    return vlk__os_fail_errno(save->error, save->path, "write", ELOOP);
}

/* ---- Permissions ---------------------------------------------------------------------------- */

/* A rename asks only for a writable folder, and root may write anything, so both need a check. */
static bool check_writable(const posix_save *save)
{
#if defined(__EMSCRIPTEN__) || defined(__ANDROID__)
    /* Both refuse AT_EACCESS, and neither runs a program as another user. */
    const int as_whom = 0;
#else
    const int as_whom = AT_EACCESS;
#endif
    if (!(save->old.st_mode & S_IWUSR))
        return vlk__os_fail(save->error, save->path, "write", VLK_OS_IS_READ_ONLY);
    return faccessat(AT_FDCWD, save->path, W_OK, as_whom) == 0 || save_failed(save, "write");
}

/* Only root may give a file away, but any member may give it to a group. */
static bool keep_owner(const posix_save *save, int file, mode_t *mode)
{
    if (fchown(file, save->old.st_uid, save->old.st_gid) == 0)
        return true;
    if (errno != EPERM && errno != EACCES && !call_is_unsupported())
        return false;
    *mode &= ~(mode_t)S_ISUID;
    if (fchown(file, (uid_t)-1, save->old.st_gid) != 0)
        *mode &= ~(mode_t)S_ISGID;
    return true;
}

static bool keep_access_list(posix_save *save, int file)
{
#ifdef __linux__
    static const char name[] = "system.posix_acl_access";
    vlk_buffer list = {.allocator = save->target.allocator};
    ssize_t size = getxattr(save->path, name, NULL, 0);
    if (size > 0) {
        if (!vlk__buffer_reserve(&list, (size_t)size))
            return vlk__fail_memory(save->error, save->path);
        size = getxattr(save->path, name, list.data, list.capacity);
    }
    /* A file without a list must not gain the one that its folder hands to new files. */
    bool kept = size > 0 ? fsetxattr(file, name, list.data, (size_t)size, 0) == 0
                         : (size == 0 || errno == ENODATA) && fremovexattr(file, name) == 0;
    kept = kept || errno == ENODATA || call_is_unsupported() ||
           save_failed(save, "keep the permissions");
    vlk_buffer_free(&list);
    return kept;
#else
    (void)save;
    (void)file;
    return true;
#endif
}

/* File systems with one fixed mode for all files, such as FAT, refuse fchmod. */
static bool keep_mode(int file, mode_t mode)
{
    if (fchmod(file, mode) == 0 || call_is_unsupported())
        return true;
    int refusal = errno;
    struct stat status;
    bool same = fstat(file, &status) == 0 && (status.st_mode & PERMISSION_BITS) == mode;
    errno = refusal;
    return same;
}

static bool keep_permissions(posix_save *save, int file)
{
    mode_t mode = save->old.st_mode & PERMISSION_BITS;
    if (!keep_owner(save, file, &mode))
        return save_failed(save, "keep the owner");
    return keep_access_list(save, file) &&
           (keep_mode(file, mode) || save_failed(save, "keep the permissions"));
}

/* ---- Saving --------------------------------------------------------------------------------- */

static bool write_to_device(const posix_save *save)
{
    int file = open_in_folder(AT_FDCWD, save->path, O_WRONLY, 0);
    if (file < 0)
        return save_failed(save, "write");
    if (write_contents(save, file))
        return close_written(save, file);
    (void)close(file);
    return false;
}

/* Completes the path in `scratch`, which holds the folder and has room for the name. */
static int create_temporary(posix_save *save, int folder)
{
    /* Until it has the permissions of the old file, nobody else may open the new one. */
    mode_t mode = save->exists ? 0600 : 0666;
    for (uint64_t attempt = 0; attempt < VLK_OS_TEMPORARY_NAME_TRIES; attempt++) {
        vlk__os_temporary_name(save->scratch.data + save->scratch.size,
                               (attempt << 32) ^ (uint64_t)getpid());
        int file = open_in_folder(folder, save->scratch.data, O_WRONLY | O_CREAT | O_EXCL, mode);
        if (file >= 0 || errno != EEXIST)
            return file;
    }
    return -1;
}

static bool fill_and_close(posix_save *save, int file)
{
    if (write_contents(save, file) && (!save->exists || keep_permissions(save, file)) &&
        (flush_to_disk(file) || save_failed(save, "write")))
        return close_written(save, file);
    (void)close(file);
    return false;
}

/* The lock is on the folder, since every save puts another file under the name. Returns false only
 * if someone keeps holding it: a file system without locks has to do without. */
static bool lock_folder(int folder)
{
    for (int waited = 0; flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; waited++) {
        if (waited == VLK_OS_LOCK_WAIT_MS)
            return false;
        (void)poll(NULL, 0, 1);
    }
    return true;
}

static bool check_and_rename(const posix_save *save, int folder, const char *name)
{
    if (save->guard && (save->exists || faccessat(folder, name, F_OK, 0) == 0) &&
        !save->guard->allows(save->guard->context, save->error))
        return false;
    int result;
    do
        result = renameat(folder, save->scratch.data, folder, name);
    while (result != 0 && errno == EINTR);
    return result == 0 || save_failed(save, "replace the file");
}

/* A save without a guard takes the lock too, so that it cannot slip in behind another's check. */
static bool rename_over(const posix_save *save, int folder, const char *name)
{
    if (!lock_folder(folder) && save->guard)
        return vlk__os_fail(save->error, save->path, "write", VLK_OS_IS_LOCKED);
    bool renamed = check_and_rename(save, folder, name);
    (void)flock(folder, LOCK_UN);
    return renamed;
}

static bool replace_in_folder(posix_save *save, int folder, const char *name)
{
    int file = create_temporary(save, folder);
    if (file < 0)
        return save_failed(save, "create a file in its folder");
    if (fill_and_close(save, file) && rename_over(save, folder, name))
        return true;
    (void)unlinkat(folder, save->scratch.data, 0);
    return false;
}

static bool replace_regular_file(posix_save *save)
{
    size_t prefix = folder_prefix_size(save->target.data);
    save->scratch.size = 0;
    if (!vlk__buffer_append(&save->scratch, save->target.data, prefix) ||
        !vlk__buffer_reserve(&save->scratch, VLK_OS_TEMPORARY_NAME_SIZE))
        return vlk__fail_memory(save->error, save->path);

    int folder =
        open_in_folder(AT_FDCWD, prefix ? save->scratch.data : ".", O_RDONLY | O_DIRECTORY, 0);
    /* A folder that may be written but not listed cannot be opened, and so goes unlocked and
     * unflushed. */
    if (folder < 0 && errno == EACCES)
        return replace_in_folder(save, AT_FDCWD, save->target.data);
    if (folder < 0)
        return save_failed(save, "write");

    save->scratch.size = 0;
    bool replaced = replace_in_folder(save, folder, save->target.data + prefix);
    /* The new file is in place by now, so a failure here cannot be reported as a failed save,
     * which promises the old one. */
    if (replaced)
        (void)flush_to_disk(folder);
    (void)close(folder);
    return replaced;
}

static bool save_by_kind(posix_save *save)
{
    save->exists = stat(save->path, &save->old) == 0;
    if (!save->exists && (errno != ENOENT || !save->path[0]))
        return save_failed(save, "write");
    if (save->exists && S_ISDIR(save->old.st_mode))
        return vlk__os_fail(save->error, save->path, "write", VLK_OS_IS_FOLDER);
    if (!follow_links(save))
        return false;

    /* Even if the shell sent it to a regular file, that file may be a log to add to. */
    int descriptor = descriptor_named_by(save->target.data);
    if (descriptor >= 0)
        return write_contents(save, descriptor);
    if (save->exists && !S_ISREG(save->old.st_mode))
        return write_to_device(save);
    return (!save->exists || check_writable(save)) && replace_regular_file(save);
}

bool vlk__os_replace_file(const char *path, vlk_text contents, const vlk__save_guard *guard,
                          const vlk_allocator *allocator, vlk_error *error)
{
    posix_save save = {.path = path,
                       .contents = contents,
                       .guard = guard,
                       .error = error,
                       .target = {.allocator = *allocator},
                       .scratch = {.allocator = *allocator}};
    bool saved = save_by_kind(&save);
    vlk_buffer_free(&save.scratch);
    vlk_buffer_free(&save.target);
    return saved;
}

#endif
