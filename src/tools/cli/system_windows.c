/* The tools' operating-system calls, on Windows. */
#include "tools/cli/system.h"

#include "tools/cli/output.h"
#include "tools/cli/path.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <shellapi.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>

enum {
    THREAD_STACK_SIZE = 1 << 20
};

static char *to_utf8(const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = must_have(calloc((size_t)size + 1, 1));
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

static wchar_t *to_wide(const char *text)
{
    int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = must_have(calloc((size_t)size + 1, sizeof *wide));
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    return wide;
}

/* Only a full path that starts with \\?\ may be longer than MAX_PATH. */
static wchar_t *to_wide_path(const char *path)
{
    wchar_t *wide = to_wide(path);
    DWORD size = GetFullPathNameW(wide, 0, NULL, NULL);
    if (size < MAX_PATH || wcsncmp(wide, L"\\\\?\\", 4) == 0)
        return wide;
    wchar_t *full = must_have(calloc(size + 1, sizeof *full));
    GetFullPathNameW(wide, size, full, NULL);
    free(wide);
    bool on_network = full[0] == L'\\';
    wchar_t *marked = must_have(calloc(size + 8, sizeof *marked));
    wcscpy(marked, on_network ? L"\\\\?\\UNC" : L"\\\\?\\");
    wcscat(marked, on_network ? full + 1 : full);
    free(full);
    return marked;
}

static UINT former_code_page;

static void restore_code_page(void)
{
    SetConsoleOutputCP(former_code_page);
}

void system_start(int *argc, char ***argv)
{
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    former_code_page = GetConsoleOutputCP();
    if (former_code_page && SetConsoleOutputCP(CP_UTF8))
        (void)atexit(restore_code_page);

    wchar_t **wide = must_have(CommandLineToArgvW(GetCommandLineW(), argc));
    *argv = must_have(calloc((size_t)*argc + 1, sizeof **argv));
    for (int i = 0; i < *argc; i++)
        (*argv)[i] = to_utf8(wide[i]);
    LocalFree(wide);
}

static HANDLE handle_of(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

bool system_is_terminal(FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode);
}

bool system_enable_colour(FILE *terminal)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of(terminal), &mode) &&
           SetConsoleMode(handle_of(terminal), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* Opens a file or folder only to read its metadata, following links. */
static HANDLE open_for_metadata(const char *path)
{
    wchar_t *wide = to_wide_path(path);
    HANDLE handle = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    free(wide);
    return handle;
}

static system_kind kind_of_attributes(DWORD attributes)
{
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? SYSTEM_FOLDER : SYSTEM_FILE;
}

system_kind system_kind_of(const char *path)
{
    /* Opening a named pipe, even to ask, would use up its connection. */
    if (_strnicmp(path, "//./pipe/", 9) == 0)
        return SYSTEM_SPECIAL;
    HANDLE handle = open_for_metadata(path);
    if (handle == INVALID_HANDLE_VALUE)
        return SYSTEM_MISSING;
    BY_HANDLE_FILE_INFORMATION about;
    system_kind kind = SYSTEM_SPECIAL;
    if (GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &about))
        kind = kind_of_attributes(about.dwFileAttributes);
    CloseHandle(handle);
    return kind;
}

void system_use_slashes(char *path)
{
    /* After \\?\ a slash is no separator, so that mark has to go. */
    if (strncmp(path, "\\\\?\\UNC\\", 8) == 0)
        memmove(path + 2, path + 8, strlen(path + 8) + 1);
    else if (strncmp(path, "\\\\?\\", 4) == 0 && path[4] && path[5] == ':')
        memmove(path, path + 4, strlen(path + 4) + 1);
    for (char *at = path; (at = strchr(at, '\\')) != NULL;)
        *at = '/';
}

char *system_real_path(const char *path)
{
    HANDLE handle = open_for_metadata(path);
    if (handle == INVALID_HANDLE_VALUE)
        return NULL;
    DWORD size = GetFinalPathNameByHandleW(handle, NULL, 0, 0) + 1;
    wchar_t *wide = must_have(calloc(size, sizeof *wide));
    DWORD written = GetFinalPathNameByHandleW(handle, wide, size, 0);
    CloseHandle(handle);
    if (written == 0 || written >= size) {
        /* Some virtual drives cannot tell. */
        free(wide);
        wchar_t *given = to_wide(path);
        wide = _wfullpath(NULL, given, 0);
        free(given);
    }
    char *real = wide ? to_utf8(wide) : NULL;
    free(wide);
    if (real)
        system_use_slashes(real);
    return real;
}

static int errno_of(DWORD error)
{
    switch (error) {
    case ERROR_NO_MORE_FILES:
    case ERROR_FILE_NOT_FOUND: /* an empty drive */
        return 0;
    case ERROR_PATH_NOT_FOUND:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    default:
        return EIO;
    }
}

int system_list_folder(const char *path, system_visit *visit, void *context)
{
    char *pattern = path_join(path, "*");
    wchar_t *wide = to_wide_path(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide, &entry);
    DWORD error = GetLastError();
    free(wide);
    free(pattern);
    if (search == INVALID_HANDLE_VALUE)
        return errno_of(error);
    do {
        char *name = to_utf8(entry.cFileName);
        bool is_link = entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            visit(context, name,
                  is_link ? SYSTEM_LINK : kind_of_attributes(entry.dwFileAttributes));
        free(name);
    } while (FindNextFileW(search, &entry));
    error = GetLastError();
    FindClose(search);
    return errno_of(error);
}

const char *system_read_only_part(const char *path)
{
    wchar_t *wide = to_wide_path(path);
    bool allowed = _waccess(wide, 2) == 0; /* 2 asks about writing */
    free(wide);
    return allowed ? NULL : "file";
}

FILE *system_create_file(const char *path)
{
    wchar_t *wide = to_wide_path(path);
    int descriptor = _wopen(wide, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    free(wide);
    return descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
}

/* Quotes as CommandLineToArgvW expects: backslashes are doubled only before a quote. */
static void append_argument(vlk_buffer *line, const char *argument)
{
    must_append(line, "\"", 1);
    for (const char *at = argument; *at; at++) {
        char next = at[strspn(at, "\\")];
        must_append(line, "\\", next == '"' || next == '\0');
        must_append(line, at, 1);
    }
    must_append(line, "\" ", 2);
}

int system_run_quietly(const char *const *arguments)
{
    /* CreateProcess would look in the current folder first, which may be anyone's repository. */
    wchar_t program[MAX_PATH];
    wchar_t *name = to_wide(arguments[0]);
    const wchar_t *folders = _wgetenv(L"PATH");
    DWORD size = folders ? SearchPathW(folders, name, L".exe", MAX_PATH, program, NULL) : 0;
    free(name);
    if (size == 0 || size >= MAX_PATH)
        return -1;
    vlk_buffer line = {0};
    for (; *arguments; arguments++)
        append_argument(&line, *arguments);
    wchar_t *wide = to_wide(line.data);
    STARTUPINFOW start = {.cb = sizeof start};
    PROCESS_INFORMATION child;
    DWORD code = (DWORD)-1;
    if (CreateProcessW(program, wide, NULL, NULL, FALSE, CREATE_NO_WINDOW, NULL, NULL, &start,
                       &child)) {
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &code);
        CloseHandle(child.hThread);
        CloseHandle(child.hProcess);
    }
    free(wide);
    vlk_buffer_free(&line);
    return (int)code;
}

unsigned system_core_count(void)
{
    SYSTEM_INFO about;
    GetSystemInfo(&about);
    return about.dwNumberOfProcessors;
}

typedef struct thread_task {
    void (*work)(void *context);
    void *context;
} thread_task;

static unsigned __stdcall run_task(void *argument)
{
    const thread_task *task = argument;
    task->work(task->context);
    return 0;
}

void system_run_threads(unsigned count, void (*work)(void *context), void *context)
{
    thread_task task = {work, context};
    HANDLE threads[SYSTEM_MOST_THREADS];
    unsigned started = 0;
    while (started + 1 < count && started + 1 < SYSTEM_MOST_THREADS) {
        uintptr_t thread = _beginthreadex(NULL, THREAD_STACK_SIZE, run_task, &task,
                                          STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
        if (!thread)
            break;
        threads[started++] = (HANDLE)thread;
    }
    work(context);
    while (started > 0) {
        WaitForSingleObject(threads[--started], INFINITE);
        CloseHandle(threads[started]);
    }
}

static SRWLOCK lock = SRWLOCK_INIT;
static CONDITION_VARIABLE condition = CONDITION_VARIABLE_INIT;

void system_lock(void)
{
    AcquireSRWLockExclusive(&lock);
}

void system_unlock(void)
{
    ReleaseSRWLockExclusive(&lock);
}

void system_wait(void)
{
    SleepConditionVariableSRW(&condition, &lock, INFINITE, 0);
}

void system_wake_all(void)
{
    WakeAllConditionVariable(&condition);
}
