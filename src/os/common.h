/* What the files of each operating system share. */
#ifndef VLK_OS_COMMON_H
#define VLK_OS_COMMON_H

#include "os/os.h"

/* These report "cannot ACTION: REASON" as VLK_ERROR_IO, and return false. */
bool vlk__os_fail(vlk_error *error, const char *name, const char *action, const char *reason);
bool vlk__os_fail_errno(vlk_error *error, const char *name, const char *action, int number);

#define VLK_OS_IS_FOLDER "it is a folder, not a file"
#define VLK_OS_IS_NOT_REGULAR "it is a pipe or a device, not a file"
#define VLK_OS_IS_LOCKED "another program keeps its folder locked"
#define VLK_OS_IS_READ_ONLY "the file is read-only (check it out, or make it writable)"

typedef struct vlk__byte_source vlk__byte_source;
struct vlk__byte_source {
    /* Reads up to `*size` bytes and leaves their count there, which is 0 only at the end. */
    bool (*read)(const vlk__byte_source *source, char *into, size_t *size, vlk_error *error);
    void *handle;
    const char *name;
    uint64_t expected_size; /* 0 if unknown; it may be wrong */
};

/* These fill `out` as vlk__os_read_file does. */
bool vlk__os_read_source(const vlk__byte_source *source, const vlk__input_options *options,
                         vlk_buffer *out, vlk_error *error);
bool vlk__os_read_stdio(FILE *stream, uint64_t expected_size, const vlk__input_options *options,
                        vlk_buffer *out, vlk_error *error);
bool vlk__os_write_stdio(FILE *stream, const char *name, vlk_text contents, vlk_error *error);

/* Mixes the time with addresses, which the system chooses at random for each process. */
uint64_t vlk__os_seed_from(uint64_t time);

enum {
    VLK_OS_TEMPORARY_NAME_SIZE = sizeof ".vlk-12345678.tmp",
    VLK_OS_TEMPORARY_NAME_TRIES = 64,
    VLK_OS_LOCK_WAIT_MS = 10000,
    /* Some systems refuse to move 2 GiB or more in one call. */
    VLK_OS_LARGEST_TRANSFER = 1 << 28
};

/* The name does not contain that of the target, which may already be as long as a name can be. */
void vlk__os_temporary_name(char out[VLK_OS_TEMPORARY_NAME_SIZE], uint64_t salt);

#endif
