#include "base/message.h"
#include "base/text.h"
#include "os/os.h"
#include "sandbox.h"
#include "support/allocator.h"

#include <limits.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <sched.h>
#include <sys/mount.h>
#endif

SANDBOXED_SUITE(saving);

Test(saving, a_reader_of_the_old_file_sees_all_of_it)
{
    put_file("level.vlk", OLD_TEXT);
    FILE *reader = fopen("level.vlk", "rb");
    expect_saved("level.vlk", NEW_TEXT);
    char seen[64] = "";
    cr_expect_eq(fread(seen, 1, sizeof seen - 1, reader), strlen(OLD_TEXT));
    cr_expect_str_eq(seen, OLD_TEXT);
    fclose(reader);
    cr_expect(file_holds("level.vlk", NEW_TEXT));
    cr_expect_eq(count_entries("."), 1);
}

Test(saving, a_path_that_names_no_file_is_explained)
{
    cr_assert(mkdir("levels", 0755) == 0);
    put_file("file", OLD_TEXT);
    expect_refused("levels", "cannot write: it is a folder, not a file");
    expect_refused("levels/", "cannot write: it is a folder, not a file");
    expect_refused("absent/", "cannot write: No such file or directory");
    expect_refused("absent/level.vlk", "cannot write: No such file or directory");
    expect_refused("file/level.vlk", "cannot write: Not a directory");
    cr_expect_not(save("", NEW_TEXT, NULL));
    cr_expect_eq(count_entries("."), 2);
    cr_expect_eq(count_entries("levels"), 0);
}

Test(saving, any_name_works_and_is_safe_to_print)
{
    expect_saved("ур овень 一.vlk", NEW_TEXT);
    cr_expect(file_holds("ур овень 一.vlk", NEW_TEXT));
    vlk_error error;
    cr_assert_not(save("\x1B[2J\n/a", NEW_TEXT, &error));
    cr_expect_str_eq(error.message,
                     "\\x1B[2J\\n/a: error: cannot write: No such file or directory");
}

Test(saving, the_longest_name_works)
{
    char name[NAME_MAX + 2] = "";
    memset(name, 'n', NAME_MAX);
    put_file(name, OLD_TEXT);
    expect_saved(name, NEW_TEXT);
    cr_expect(file_holds(name, NEW_TEXT));
    name[NAME_MAX] = 'n';
    expect_refused(name, "cannot write: File name too long");
    cr_expect_eq(count_entries("."), 1);
}

Test(saving, the_longest_path_works)
{
    char path[PATH_MAX] = "";
    for (size_t i = 0; i < PATH_MAX - 2; i++)
        path[i] = i % 2 ? '/' : '.';
    path[PATH_MAX - 2] = 'a';
    put_file("a", OLD_TEXT);
    expect_saved(path, NEW_TEXT);
    cr_expect(file_holds("a", NEW_TEXT));
}

Test(saving, a_limit_on_file_size_leaves_the_old_file)
{
    put_file("level.vlk", OLD_TEXT);
    struct rlimit usual;
    cr_assert(getrlimit(RLIMIT_FSIZE, &usual) == 0);
    signal(SIGXFSZ, SIG_IGN);
    vlk_error error;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, usual.rlim_max});
    bool saved = save("level.vlk", NEW_TEXT, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    cr_assert_not(saved);
    cr_expect_str_eq(error.message, "level.vlk: error: cannot write: File too large");
    cr_expect(file_holds("level.vlk", OLD_TEXT));
    cr_expect_eq(count_entries("."), 1);
}

#ifdef __linux__
enum {
    CANNOT_MOUNT = 77
};

/* The mount is private to this process, and ends with it. */
static int save_to_a_small_disk(void)
{
    if (unshare(CLONE_NEWNS) != 0 || mount("none", "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0 ||
        mount("none", "disk", "tmpfs", 0, "size=256k") != 0)
        return CANNOT_MOUNT;
    vlk_error error;
    return !(save("disk/a", OLD_TEXT, NULL) && !save("disk/a", large_text(1 << 20), &error) &&
             strcmp(error.message, "disk/a: error: cannot write: No space left on device") == 0 &&
             file_holds("disk/a", OLD_TEXT) && count_entries("disk") == 1);
}

Test(saving, a_really_full_disk_leaves_the_old_file)
{
    cr_assert(mkdir("disk", 0755) == 0);
    pid_t child = start_child();
    if (child == 0)
        _exit(save_to_a_small_disk());
    int status = wait_for(child);
    if (WEXITSTATUS(status) == CANNOT_MOUNT)
        cr_skip_test("this user may not mount a file system");
    cr_expect_eq(status, 0);
}
#endif

Test(saving, rival_saves_killed_at_any_moment_leave_a_whole_file)
{
    char *texts[] = {large_text(100000), large_text(300000)};
    put_file("level.vlk", texts[0]);
    for (long round = 0; round < 20; round++) {
        pid_t children[2];
        for (size_t i = 0; i < 2; i++) {
            children[i] = start_child();
            if (children[i] != 0)
                continue;
            alarm(60);
            while (save("level.vlk", texts[i], NULL))
                continue;
            _exit(1);
        }
        nanosleep(&(struct timespec){.tv_nsec = round * 1100000}, NULL);
        for (size_t i = 0; i < 2; i++) {
            kill(children[i], SIGKILL);
            cr_expect(WIFSIGNALED(wait_for(children[i])));
        }
        cr_expect(file_holds("level.vlk", texts[0]) || file_holds("level.vlk", texts[1]));
    }
    free(texts[0]);
    free(texts[1]);
}

Test(saving, running_out_of_memory_leaves_the_old_file)
{
    put_file("level.vlk", OLD_TEXT);
    char far[400] = "";
    memset(far, '/', 300);
    far[0] = '.';
    memcpy(far + 300, "level.vlk", 10);
    cr_assert(symlink(far, "link") == 0);
    for (size_t request = 1;; request++) {
        test_heap heap = {.fail_at = request};
        vlk_allocator allocator = heap_allocator(&heap);
        vlk_error error;
        bool saved = vlk__os_replace_file("link", VLK_LITERAL(NEW_TEXT), NULL, &allocator, &error);
        cr_assert_eq(heap.live, 0);
        cr_assert_eq(saved, heap.failures == 0);
        cr_assert(file_holds("level.vlk", saved ? NEW_TEXT : OLD_TEXT));
        cr_assert_eq(count_entries("."), 2);
        if (saved) {
            cr_expect_gt(request, 3);
            break;
        }
        cr_assert_eq(error.code, VLK_ERROR_MEMORY);
    }
}

static bool object_after_the_write(void *context, vlk_error *error)
{
    *(size_t *)context = count_entries(".");
    return vlk__fail(error, VLK_ERROR_CHANGED, NULL, "changed");
}

Test(saving, the_guard_has_the_last_word)
{
    put_file("level.vlk", OLD_TEXT);
    size_t entries_seen = 0;
    vlk__save_guard guard = {object_after_the_write, &entries_seen};
    vlk_error error;
    cr_assert_not(vlk__os_replace_file("level.vlk", VLK_LITERAL(NEW_TEXT), &guard,
                                       &(vlk_allocator){0}, &error));
    cr_expect_eq(error.code, VLK_ERROR_CHANGED);
    cr_expect_eq(entries_seen, 2);
    cr_expect(file_holds("level.vlk", OLD_TEXT));
    cr_expect_eq(count_entries("."), 1);
}
