/* Everything for POSIX systems except saving a file. */
#include "os/feature_macros.h"

#include "os/common.h"

#ifndef _WIN32

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* The size of what lies after `position`, or 0 if that is not known. */
static uint64_t size_left_in_file(int descriptor, off_t position)
{
    struct stat status;
    if (position < 0 || fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    return status.st_size > position ? (uint64_t)(status.st_size - position) : 0;
}

static bool read_from_descriptor(const vlk__byte_source *source, char *into, size_t *size,
                                 vlk_error *error)
{
    ssize_t count;
    do
        count = read(*(const int *)source->handle, into, *size);
    while (count < 0 && errno == EINTR);
    if (count < 0)
        return vlk__os_fail_errno(error, source->name, "read", errno);
    *size = (size_t)count;
    return true;
}

static bool is_regular(const struct stat *status, const char *name, vlk_error *error)
{
    return S_ISREG(status->st_mode) ||
           vlk__os_fail(error, name, "read",
                        S_ISDIR(status->st_mode) ? VLK_OS_IS_FOLDER : VLK_OS_IS_NOT_REGULAR);
}

static bool read_posix_file(const char *path, bool regular_only, const vlk__input_options *options,
                            vlk_buffer *out, vlk_error *error)
{
    int file;
    do
        file = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | (regular_only ? O_NONBLOCK : 0));
    while (file < 0 && errno == EINTR);
    if (file < 0)
        return vlk__os_fail_errno(error, options->name, "read", errno);
    vlk__byte_source source = {read_from_descriptor, &file, options->name,
                               size_left_in_file(file, 0)};
    struct stat status;
    bool done =
        (!regular_only || fstat(file, &status) != 0 || is_regular(&status, options->name, error)) &&
        vlk__os_read_source(&source, options, out, error);
    (void)close(file);
    return done;
}

bool vlk__os_read_file(const char *path, const vlk__input_options *options, vlk_buffer *out,
                       vlk_error *error)
{
    return read_posix_file(path, false, options, out, error);
}

/* It looks before opening too, as merely opening a pipe wakes its writer. */
bool vlk__os_read_regular_file(const char *path, const vlk__input_options *options, vlk_buffer *out,
                               vlk_error *error)
{
    struct stat status;
    return (stat(path, &status) != 0 || is_regular(&status, options->name, error)) &&
           read_posix_file(path, true, options, out, error);
}

bool vlk__os_read_stream(FILE *stream, const vlk__input_options *options, vlk_buffer *out,
                         vlk_error *error)
{
    int descriptor = fileno(stream);
    /* 32-bit Android has no ftello before API 24. Where ftell overflows, the size is just unknown.
     */
    uint64_t expected_size = descriptor < 0 ? 0 : size_left_in_file(descriptor, ftell(stream));
    return vlk__os_read_stdio(stream, expected_size, options, out, error);
}

bool vlk__os_write_stream(FILE *stream, const char *name, vlk_text contents, vlk_error *error)
{
    return vlk__os_write_stdio(stream, name, contents, error);
}

bool vlk__os_same_file(const char *a, const char *b, const vlk_allocator *allocator)
{
    (void)allocator;
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

vlk_code vlk__os_find_file(const char *path, const vlk_allocator *allocator)
{
    (void)allocator;
    struct stat about;
    return stat(path, &about) == 0 && !S_ISDIR(about.st_mode) ? VLK_OK : VLK_ERROR_MISSING;
}

vlk_code vlk__os_current_folder(vlk_buffer *out)
{
    for (size_t room = 256; vlk__buffer_reserve(out, room); room *= 2) {
        char *folder = out->data + out->size;
        if (getcwd(folder, room)) {
            out->size += strlen(folder);
            return vlk__buffer_append(out, "/", folder[1] != '\0') ? VLK_OK : VLK_ERROR_MEMORY;
        }
        if (errno != ERANGE)
            return VLK_ERROR_IO;
    }
    return VLK_ERROR_MEMORY;
}

uint64_t vlk__os_seed(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_REALTIME, &now);
    return vlk__os_seed_from(((uint64_t)now.tv_sec << 30) ^ (uint64_t)now.tv_nsec);
}

#endif
