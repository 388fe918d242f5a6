/* Every operating-system call that the tools make beyond the library's. Paths are UTF-8, with `/`
 * between their parts on every platform. */
#ifndef VLK_TOOLS_CLI_SYSTEM_H
#define VLK_TOOLS_CLI_SYSTEM_H

#include <valkor/valkor.h>

/* Makes the standard streams binary, turns a failed write into an error rather than a signal, and
 * makes the arguments UTF-8. */
void system_start(int *argc, char ***argv);

bool system_is_terminal(FILE *stream);
/* Returns whether this terminal now understands colour codes. */
bool system_enable_colour(FILE *terminal);

/* ---- Folders -------------------------------------------------------------------------------- */

typedef enum system_kind {
    SYSTEM_MISSING, /* or out of reach */
    SYSTEM_FILE,
    SYSTEM_FOLDER,
    SYSTEM_LINK,
    SYSTEM_SPECIAL /* a pipe, socket or device */
} system_kind;

/* Follows links, and so never gives SYSTEM_LINK. */
system_kind system_kind_of(const char *path);

/* Rewrites the platform's own separators as `/`. */
void system_use_slashes(char *path);

/* The one absolute path, free of links, of something that exists; or NULL. The caller frees it. */
char *system_real_path(const char *path);

/* Visits all but `.` and `..`, in no particular order. Returns 0 or an errno value. */
typedef void system_visit(void *context, const char *name, system_kind kind);
int system_list_folder(const char *path, system_visit *visit, void *context);

/* ---- Files and programs --------------------------------------------------------------------- */

/* "file" or "folder", if the permissions of that forbid replacing an existing file; or else NULL.
 */
const char *system_read_only_part(const char *path);

/* Opens a new file for writing. If anything has that name, it returns NULL with EEXIST in errno. */
FILE *system_create_file(const char *path);

/* Runs a program from the PATH, without a shell, and discards what it prints. `arguments` starts
 * with its name and ends with NULL. Returns its exit code, or -1 if it could not be run. */
int system_run_quietly(const char *const *arguments);

/* ---- Threads -------------------------------------------------------------------------------- */

enum {
    SYSTEM_MOST_THREADS = 256
};

unsigned system_core_count(void);

/* Runs `work` on this thread and on up to `count - 1` others, as many as can be had, and waits for
 * them all. */
void system_run_threads(unsigned count, void (*work)(void *context), void *context);

/* The program's one lock, and a condition to wait on while holding it. */
void system_lock(void);
void system_unlock(void);
void system_wait(void);
void system_wake_all(void);

#endif
