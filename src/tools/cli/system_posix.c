/* The tools' operating-system calls, on POSIX. */
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif

#include "tools/cli/system.h"

#include "tools/cli/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#else
#include <spawn.h>
#include <sys/wait.h>
#endif

enum {
    THREAD_STACK_SIZE = 1 << 20
};

/* A file opened later would take the number of a closed stream, and receive our messages. The
 * stand-in is opened the wrong way round, so that using the stream still fails. */
static void occupy_if_closed(int descriptor)
{
    if (fcntl(descriptor, F_GETFD) < 0 && errno == EBADF)
        (void)open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

void system_start(int *argc, char ***argv) /* NOLINT(readability-non-const-parameter) */
{
    (void)argc;
    (void)argv;
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        occupy_if_closed(descriptor);
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

bool system_is_terminal(FILE *stream)
{
#ifdef __EMSCRIPTEN__
    /* Its isatty says yes to every standard stream, even a pipe, so Node is asked. */
    char question[96];
    (void)snprintf(question, sizeof question,
                   "typeof require == 'function' && require('tty').isatty(%d)", fileno(stream));
    return emscripten_run_script_int(question) != 0;
#else
    return isatty(fileno(stream)) == 1;
#endif
}

bool system_enable_colour(FILE *terminal)
{
    (void)terminal;
    const char *kind = getenv("TERM");
    return !kind || strcmp(kind, "dumb") != 0;
}

static system_kind kind_of_mode(mode_t mode)
{
    if (S_ISREG(mode))
        return SYSTEM_FILE;
    if (S_ISDIR(mode))
        return SYSTEM_FOLDER;
    return S_ISLNK(mode) ? SYSTEM_LINK : SYSTEM_SPECIAL;
}

system_kind system_kind_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? kind_of_mode(status.st_mode) : SYSTEM_MISSING;
}

void system_use_slashes(char *path) /* NOLINT(readability-non-const-parameter) */
{
    (void)path;
}

char *system_real_path(const char *path)
{
    return realpath(path, NULL);
}

/* Most file systems give the kind along with the name, which saves a call for each file. */
static system_kind kind_of_entry(DIR *folder, const struct dirent *entry)
{
#ifdef DT_REG
    if (entry->d_type == DT_REG)
        return SYSTEM_FILE;
#endif
    struct stat status;
    if (fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return SYSTEM_MISSING;
    return kind_of_mode(status.st_mode);
}

int system_list_folder(const char *path, system_visit *visit, void *context)
{
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry)
            break;
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            visit(context, entry->d_name, kind_of_entry(folder, entry));
    }
    int failure = errno;
    (void)closedir(folder);
    return failure;
}

const char *system_read_only_part(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && (!(status.st_mode & S_IWUSR) || access(path, W_OK) != 0))
        return "file";
    char *real_path = system_real_path(path);
    char *folder = real_path ? path_parent(real_path) : NULL;
    bool is_read_only = folder && access(folder, W_OK) != 0;
    free(folder);
    free(real_path);
    return is_read_only ? "folder" : NULL;
}

FILE *system_create_file(const char *path)
{
    return fopen(path, "wbx");
}

#ifdef __EMSCRIPTEN__
int system_run_quietly(const char *const *arguments)
{
    (void)arguments;
    return -1;
}
#else
#ifndef __GLIBC__
extern char **environ;
#endif

int system_run_quietly(const char *const *arguments)
{
    /* For history's sake, posix_spawnp does not promise in its type to leave them alone. */
    union {
        const char *const *held;
        char *const *passed;
    } words = {arguments};
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0)
        return -1;
    pid_t child = 0;
    int status = 0;
    bool exited =
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO) == 0 &&
        posix_spawnp(&child, arguments[0], &actions, NULL, words.passed, environ) == 0 &&
        waitpid(child, &status, 0) == child && WIFEXITED(status);
    (void)posix_spawn_file_actions_destroy(&actions);
    return exited ? WEXITSTATUS(status) : -1;
}
#endif

unsigned system_core_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

typedef struct thread_task {
    void (*work)(void *context);
    void *context;
} thread_task;

static void *run_task(void *argument)
{
    const thread_task *task = argument;
    task->work(task->context);
    return NULL;
}

void system_run_threads(unsigned count, void (*work)(void *context), void *context)
{
    thread_task task = {work, context};
    pthread_t threads[SYSTEM_MOST_THREADS];
    unsigned started = 0;
    pthread_attr_t attributes;
    if (count > 1 && pthread_attr_init(&attributes) == 0) {
        (void)pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
        while (started + 1 < count && started + 1 < SYSTEM_MOST_THREADS &&
               pthread_create(&threads[started], &attributes, run_task, &task) == 0)
            started++;
        (void)pthread_attr_destroy(&attributes);
    }
    work(context);
    while (started > 0)
        (void)pthread_join(threads[--started], NULL);
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;

void system_lock(void)
{
    (void)pthread_mutex_lock(&lock);
}

void system_unlock(void)
{
    (void)pthread_mutex_unlock(&lock);
}

void system_wait(void)
{
    /* NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions,cert-con*): the caller loops */
    (void)pthread_cond_wait(&condition, &lock);
}

void system_wake_all(void)
{
    (void)pthread_cond_broadcast(&condition);
}
