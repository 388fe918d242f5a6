/* Every operating-system call that the library makes. Paths are UTF-8. */
#ifndef VLK_OS_OS_H
#define VLK_OS_OS_H

#include <valkor/valkor.h>

typedef struct vlk__input_options {
    const char *name; /* the FILE in messages */
    size_t max_size;  /* past it: VLK_ERROR_TOO_LARGE, before reading if the size is known */
    size_t margin;    /* bytes left free before the contents, and reserved after them */
} vlk__input_options;

/* These read everything into the empty buffer `out`, whose allocator the caller has set. The
 * contents start at `margin`, which `out->size` includes. Little spare capacity is left. On failure
 * the buffer is freed. */
bool vlk__os_read_file(const char *path, const vlk__input_options *options, vlk_buffer *out,
                       vlk_error *error);
bool vlk__os_read_stream(FILE *stream, const vlk__input_options *options, vlk_buffer *out,
                         vlk_error *error);
/* For a path that a data file names. A pipe or a device there is refused with VLK_ERROR_IO, since
 * reading it could wait, or go on, for ever. */
bool vlk__os_read_regular_file(const char *path, const vlk__input_options *options, vlk_buffer *out,
                               vlk_error *error);

/* A last look at a regular file just before it is replaced. Returning false stops the save. No
 * other save through this library, in any process, comes between the look and the replacing. */
typedef struct vlk__save_guard {
    bool (*allows)(void *context, vlk_error *error);
    void *context;
} vlk__save_guard;

/* Atomic: no reader sees part of the contents. `guard` may be NULL. */
bool vlk__os_replace_file(const char *path, vlk_text contents, const vlk__save_guard *guard,
                          const vlk_allocator *allocator, vlk_error *error);

/* Writes and flushes. */
bool vlk__os_write_stream(FILE *stream, const char *name, vlk_text contents, vlk_error *error);

/* Whether both paths lead to one existing file. */
bool vlk__os_same_file(const char *a, const char *b, const vlk_allocator *allocator);

/* VLK_OK if the path leads to something other than a folder, else VLK_ERROR_MISSING or _MEMORY. */
vlk_code vlk__os_find_file(const char *path, const vlk_allocator *allocator);

/* Appends the current folder, from its root, and a slash. Else VLK_ERROR_IO or _MEMORY. */
vlk_code vlk__os_current_folder(vlk_buffer *out);

/* Puts into the empty buffer a path that still leads to the same place after a change of the
 * current folder; or the path as it is, if that folder is unknown. Returns false when memory runs
 * out. */
bool vlk__os_full_path(const char *path, vlk_buffer *out);

static inline bool vlk__os_is_separator(char byte)
{
#ifdef _WIN32
    return byte == '/' || byte == '\\';
#else
    return byte == '/';
#endif
}

/* Bits that the author of a file cannot predict, to seed hashing. Cheap, and never fails. */
uint64_t vlk__os_seed(void);

#endif
