#include "sandbox.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char sandbox[] = "/tmp/valkor-test-XXXXXX";

void enter_sandbox(void)
{
    cr_assert(mkdtemp(sandbox) && chdir(sandbox) == 0);
    umask(022);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

void leave_sandbox(void)
{
    regain_root();
    if (chdir("/") == 0)
        nftw(sandbox, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void give_up_root(void)
{
    if (geteuid() != 0)
        return;
    if (chown(sandbox, ORDINARY_ID, ORDINARY_ID) != 0 || setegid(ORDINARY_ID) != 0 ||
        seteuid(ORDINARY_ID) != 0)
        cr_skip_test("there is no user but root");
}

void regain_root(void)
{
    if (getuid() == 0 && (seteuid(0) != 0 || setegid(0) != 0))
        abort();
}

void put_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0, "%s", path);
}

bool file_holds(const char *path, const char *text)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    size_t size = strlen(text);
    char *found = malloc(size + 1);
    bool same = found && fread(found, 1, size + 1, file) == size && memcmp(found, text, size) == 0;
    free(found);
    fclose(file);
    return same;
}

struct stat status_of(const char *path)
{
    struct stat status;
    cr_assert(lstat(path, &status) == 0, "%s", path);
    return status;
}

mode_t mode_of(const char *path)
{
    return status_of(path).st_mode & 07777;
}

size_t count_entries(const char *folder)
{
    DIR *entries = opendir(folder);
    if (!entries)
        abort();
    size_t count = 0;
    while (readdir(entries))
        count++;
    closedir(entries);
    return count - 2;
}

size_t count_descriptors(void)
{
    size_t count = 0;
    for (int descriptor = 0; descriptor < 256; descriptor++)
        count += fcntl(descriptor, F_GETFD) != -1;
    return count;
}

char *large_text(size_t size)
{
    char *text = malloc(size + 1);
    if (!text)
        abort();
    for (size_t i = 0; i < size; i++)
        text[i] = (char)('a' + i % 23);
    memcpy(text, "{\n  :Text: \"", 12);
    memcpy(text + size - 4, "\"\n}\n", 5);
    return text;
}

pid_t start_child(void)
{
    pid_t child = fork();
    if (child < 0)
        abort();
    return child;
}

int wait_for(pid_t child)
{
    int status = -1;
    cr_assert(waitpid(child, &status, 0) == child);
    return status;
}

bool save(const char *path, const char *text, vlk_error *error)
{
    vlk_doc *doc = vlk_read(text, strlen(text), NULL, NULL);
    if (!doc)
        abort();
    bool saved = vlk_write_file(doc, path, NULL, error);
    vlk_doc_free(doc);
    return saved;
}

void expect_saved(const char *path, const char *text)
{
    vlk_error error = {0};
    cr_expect(save(path, text, &error), "%s", error.message);
}

void expect_refused(const char *path, const char *reason)
{
    vlk_error error = {0};
    char expected[sizeof error.message];
    snprintf(expected, sizeof expected, "%s: error: %s", path, reason);
    cr_expect_not(save(path, NEW_TEXT, &error), "%s", path);
    cr_expect_eq(error.code, VLK_ERROR_IO);
    cr_expect_str_eq(error.message, expected);
}
