#include "faults.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool active;
static fault_plan plan;
static fault_record record;
static size_t bytes_written;

void start_faults(fault_plan new_plan)
{
    plan = new_plan;
    record = (fault_record){0};
    bytes_written = 0;
    active = true;
}

fault_record stop_faults(void)
{
    active = false;
    plan = (fault_plan){0};
    return record;
}

static bool fails(const char *name)
{
    if (!active)
        return false;
    size_t used = strlen(record.trace);
    snprintf(record.trace + used, sizeof record.trace - used, "%s ", name);
    if (++record.calls == plan.kill_at)
        raise(SIGKILL);
    if (record.calls != plan.fail_at && !(plan.fail_named && strcmp(name, plan.fail_named) == 0))
        return false;
    record.failed = name;
    errno = plan.number;
    return true;
}

static size_t shortened(size_t size)
{
    return plan.most_bytes && size > plan.most_bytes ? plan.most_bytes : size;
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define WRAPPER(type, name, parameters)                                                            \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters

#define FAILING(type, name, parameters, arguments)                                                 \
    WRAPPER(type, name, parameters)                                                                \
    {                                                                                              \
        return fails(#name) ? -1 : __real_##name arguments;                                        \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

FAILING(int, faccessat, (int at, const char *path, int mode, int flags), (at, path, mode, flags))
FAILING(int, fchmod, (int file, mode_t mode), (file, mode))
FAILING(int, fchown, (int file, uid_t user, gid_t group), (file, user, group))
FAILING(int, fremovexattr, (int file, const char *name), (file, name))
FAILING(int, fstat64, (int file, struct stat *status), (file, status))
FAILING(int, fsync, (int file), (file))
FAILING(ssize_t, getxattr, (const char *path, const char *name, void *out, size_t size),
        (path, name, out, size))
FAILING(ssize_t, read, (int file, void *out, size_t size), (file, out, shortened(size)))
FAILING(ssize_t, readlink, (const char *path, char *out, size_t size), (path, out, size))
FAILING(int, renameat, (int a, const char *from, int b, const char *to), (a, from, b, to))
FAILING(int, stat64, (const char *path, struct stat *status), (path, status))
FAILING(int, unlinkat, (int at, const char *path, int flags), (at, path, flags))

WRAPPER(int, open64, (const char *path, int flags, ...))
{
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return fails("open64") ? -1 : __real_open64(path, flags, mode);
}

WRAPPER(int, openat64, (int at, const char *path, int flags, ...))
{
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return fails("openat64") ? -1 : __real_openat64(at, path, flags, mode);
}

/* As in the kernel, a close that fails has closed the file all the same. */
WRAPPER(int, close, (int file))
{
    int result = __real_close(file);
    return fails("close") ? -1 : result;
}

WRAPPER(ssize_t, write, (int file, const void *data, size_t size))
{
    if (fails("write"))
        return -1;
    size = shortened(size);
    if (plan.disk_space) {
        if (size > plan.disk_space - bytes_written)
            size = plan.disk_space - bytes_written;
        bytes_written += size;
        if (size == 0) {
            errno = ENOSPC;
            return -1;
        }
    }
    return __real_write(file, data, size);
}
