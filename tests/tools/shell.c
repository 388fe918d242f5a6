#include "shell.h"

#include "base/memory.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

static char scratch[1024];
static vlk_buffer kept; /* of char * */

static int wait_for(pid_t child)
{
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child || !WIFEXITED(status))
        return -1;
    return WEXITSTATUS(status);
}

static pid_t start(const char *command, int out, int err)
{
    pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
        dup2(out, STDOUT_FILENO);
        dup2(err, STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    return child;
}

void scratch_enter(void)
{
    const char *temporary = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/valkor-tools-XXXXXX", temporary ? temporary : "/tmp");
    cr_assert(mkdtemp(scratch) && chdir(scratch) == 0);
    cr_assert(mkdir("work", 0700) == 0 && chdir("work") == 0);

    static char path[16384];
    snprintf(path, sizeof path, "%s/src/tools:%s", BUILD_ROOT, getenv("PATH"));
    setenv("PATH", path, 1);
    setenv("SCRATCH", scratch, 1);
    setenv("GIT_CEILING_DIRECTORIES", scratch, 1);
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
    unsetenv("GITHUB_WORKSPACE");
    /* A sanitizer's usual exit code would pass for "a file is invalid". */
    setenv("ASAN_OPTIONS", "exitcode=99", 1);
    setenv("UBSAN_OPTIONS", "halt_on_error=1:exitcode=99", 1);
}

void scratch_leave(void)
{
    wait_for(start("cd / && rm -rf \"$SCRATCH\"", STDOUT_FILENO, STDERR_FILENO));
    for (size_t i = 0; i < kept.size / sizeof(char *); i++)
        free(((char **)(void *)kept.data)[i]);
    vlk_buffer_free(&kept);
}

void put(const char *path, const char *text)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/')) != NULL;) {
        char folder[256];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
    FILE *file = fopen(path, "wb");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

static const char *read_and_close(int descriptor)
{
    vlk_buffer text = {0};
    bool stored = vlk__buffer_append(&text, "", 0);
    char block[4096];
    for (ssize_t size; (size = read(descriptor, block, sizeof block)) > 0;)
        stored = stored && vlk__buffer_append(&text, block, (size_t)size);
    close(descriptor);
    cr_assert(stored && vlk__buffer_append(&kept, &text.data, sizeof text.data));
    return text.data;
}

const char *contents(const char *path)
{
    int file = open(path, O_RDONLY);
    cr_assert(file >= 0, "cannot read %s", path);
    return read_and_close(file);
}

outcome run(const char *command)
{
    int out = open("../out", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    int err = open("../err", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    int status = wait_for(start(command, out, err));
    close(out);
    close(err);
    return (outcome){status, contents("../out"), contents("../err")};
}

outcome run_on_terminal(const char *command)
{
    int screen = posix_openpt(O_RDWR | O_NOCTTY);
    cr_assert(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0);
    int terminal = open(ptsname(screen), O_RDWR | O_NOCTTY);
    struct termios modes = {0};
    cr_assert(terminal >= 0 && tcgetattr(terminal, &modes) == 0);
    modes.c_oflag &= ~(tcflag_t)OPOST;
    cr_assert(tcsetattr(terminal, TCSANOW, &modes) == 0);
    pid_t child = start(command, terminal, terminal);
    close(terminal);
    const char *shown = read_and_close(screen);
    return (outcome){wait_for(child), shown, ""};
}

void expect_output(const char *command, int status, const char *out)
{
    outcome got = run(command);
    cr_expect(got.status == status && strcmp(got.out, out) == 0 && !got.err[0],
              "%s\nexit %d, expected %d\nstdout: %.2000s\nexpected: %.2000s\nstderr: %.2000s",
              command, got.status, status, got.out, out, got.err);
}

void expect_refusal(const char *command, int status, const char *words)
{
    outcome got = run(command);
    cr_expect(got.status == status && !got.out[0] && strstr(got.err, words),
              "%s\nexit %d, expected %d\nstdout: %.2000s\nstderr: %.2000s\nexpected: %s", command,
              got.status, status, got.out, got.err, words);
}

void expect_part(const char *text, const char *part)
{
    cr_expect(strstr(text, part), "expected %s\nin %.2000s", part, text);
}
