#include "faults.h"
#include "os/os.h"
#include "sandbox.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

SANDBOXED_SUITE(faults);

static vlk_error error;
static fault_record record;

static bool save_with(const char *path, fault_plan plan)
{
    error = (vlk_error){0};
    start_faults(plan);
    bool saved = save(path, NEW_TEXT, &error);
    record = stop_faults();
    return saved;
}

/* "link" leads to "level.vlk", which holds `old`, or is absent for NULL. */
static void prepare(const char *old)
{
    remove("link");
    remove("level.vlk");
    cr_assert(symlink("level.vlk", "link") == 0);
    if (old) {
        put_file("level.vlk", old);
        cr_assert(chmod("level.vlk", 0640) == 0);
    }
}

static bool still_holds(const char *old)
{
    return old ? file_holds("level.vlk", old) : access("level.vlk", F_OK) != 0;
}

static size_t calls_in_a_save(const char *old)
{
    prepare(old);
    cr_assert(save_with("link", (fault_plan){.most_bytes = 8}));
    cr_assert(record.calls >= 12);
    return record.calls;
}

Test(faults, the_file_is_flushed_before_the_rename_and_the_folder_after_it)
{
    prepare(OLD_TEXT);
    cr_assert(save_with("level.vlk", (fault_plan){0}));
    cr_expect_str_eq(record.trace,
                     "stat64 readlink faccessat openat64 openat64 write fchown "
                     "getxattr fremovexattr fchmod fsync close renameat fsync close ");
}

static void fail_each_call(const char *old, int number)
{
    size_t calls = calls_in_a_save(old);
    size_t descriptors = count_descriptors();
    for (size_t call = 1; call <= calls; call++) {
        prepare(old);
        bool saved =
            save_with("link", (fault_plan){.fail_at = call, .number = number, .most_bytes = 8});
        /* The last two calls flush and close the folder. */
        cr_expect_eq(saved, call > calls - 2, "%s", record.trace);
        cr_expect(saved ? file_holds("level.vlk", NEW_TEXT) : still_holds(old), "%s", record.trace);
        cr_expect_eq(count_entries("."), saved || old ? 2 : 1, "%s", record.trace);
        cr_expect_eq(count_descriptors(), descriptors, "%s", record.trace);
        if (old)
            cr_expect_eq(mode_of("level.vlk"), 0640);
        if (!saved) {
            cr_expect_eq(error.code, VLK_ERROR_IO);
            cr_expect(strstr(error.message, "link: error: cannot ") == error.message);
            cr_expect(strstr(error.message, strerror(number)), "%s", error.message);
        }
    }
}

Test(faults, a_failure_of_any_call_leaves_the_old_file_and_nothing_else)
{
    fail_each_call(OLD_TEXT, EIO);
    fail_each_call(OLD_TEXT, ENOSPC);
    fail_each_call(NULL, EIO);
}

Test(faults, a_failed_folder_flush_still_counts_as_saved)
{
    size_t calls = calls_in_a_save(OLD_TEXT);
    prepare(OLD_TEXT);
    cr_expect(
        save_with("link", (fault_plan){.fail_at = calls - 1, .number = EIO, .most_bytes = 8}));
    cr_expect_str_eq(record.failed, "fsync");
    cr_expect(file_holds("level.vlk", NEW_TEXT));
}

Test(faults, interrupted_calls_and_short_writes_are_carried_on)
{
    size_t calls = calls_in_a_save(OLD_TEXT);
    size_t interrupted = 0;
    for (size_t call = 1; call <= calls; call++) {
        prepare(OLD_TEXT);
        bool saved =
            save_with("link", (fault_plan){.fail_at = call, .number = EINTR, .most_bytes = 8});
        cr_expect(file_holds("level.vlk", saved ? NEW_TEXT : OLD_TEXT));
        if (strstr("openat64 write fsync close renameat", record.failed)) {
            cr_expect(saved, "%s", error.message);
            interrupted++;
        }
    }
    cr_expect_geq(interrupted, 10);
}

Test(faults, a_disk_that_fills_at_any_byte_leaves_the_old_file)
{
    prepare(OLD_TEXT);
    for (size_t space = 1; space < strlen(NEW_TEXT); space++) {
        cr_expect_not(save_with("level.vlk", (fault_plan){.disk_space = space}));
        cr_expect_str_eq(error.message, "level.vlk: error: cannot write: No space left on device");
        cr_expect(still_holds(OLD_TEXT));
        cr_expect_eq(count_entries("."), 2);
    }
}

Test(faults, a_kill_at_any_call_leaves_the_old_file_or_the_new_one)
{
    const char *olds[] = {OLD_TEXT, NULL};
    for (size_t i = 0; i < 2; i++) {
        size_t calls = calls_in_a_save(olds[i]);
        for (size_t call = 1; call <= calls; call++) {
            prepare(olds[i]);
            pid_t child = start_child();
            if (child == 0)
                _exit(save_with("link", (fault_plan){.kill_at = call, .most_bytes = 8}));
            int status = wait_for(child);
            cr_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
            cr_expect(call > calls - 2 ? file_holds("level.vlk", NEW_TEXT) : still_holds(olds[i]));
            cr_expect(S_ISLNK(status_of("link").st_mode));
            if (olds[i])
                cr_expect_eq(mode_of("level.vlk"), 0640);
        }
    }
    /* What the killed saves left behind is no obstacle. */
    expect_saved("link", OLD_TEXT);
}

Test(faults, file_systems_that_lack_a_feature_still_save)
{
    const char *optional[] = {"fsync", "fchown", "fchmod", "getxattr", "fremovexattr"};
    const int ways_to_say_so[] = {ENOTSUP, ENOSYS, EINVAL};
    for (size_t i = 0; i < 3 * (sizeof optional / sizeof *optional); i++) {
        prepare(OLD_TEXT);
        fault_plan plan = {.fail_named = optional[i / 3], .number = ways_to_say_so[i % 3]};
        cr_expect(save_with("link", plan));
        cr_expect(record.failed && file_holds("level.vlk", NEW_TEXT));
    }
}

Test(faults, a_refused_chmod_matters_only_if_the_mode_would_change)
{
    fault_plan plan = {.fail_named = "fchmod", .number = EPERM};
    prepare(OLD_TEXT);
    cr_expect_not(save_with("link", plan));
    cr_expect_str_eq(error.message,
                     "link: error: cannot keep the permissions: Operation not permitted");
    cr_assert(chmod("level.vlk", 0600) == 0);
    cr_expect(save_with("link", plan));
}

Test(faults, a_temporary_name_that_is_taken_is_passed_over)
{
    cr_expect(save_with("level.vlk", (fault_plan){.fail_at = 4, .number = EEXIST}));
    cr_expect(strstr(record.trace, "openat64 openat64 openat64 write"), "%s", record.trace);
    cr_expect_eq(count_entries("."), 1);
}

Test(faults, a_device_that_cannot_be_opened_or_closed_is_an_error)
{
    give_up_root();
    const char *calls[] = {"openat64", "close"};
    for (size_t i = 0; i < 2; i++) {
        cr_expect_not(save_with("/dev/null", (fault_plan){.fail_named = calls[i], .number = EIO}));
        cr_expect_str_eq(error.message, "/dev/null: error: cannot write: Input/output error");
    }
}

Test(faults, a_file_that_cannot_be_given_away_is_still_saved)
{
    prepare(OLD_TEXT);
    cr_expect(save_with("link", (fault_plan){.fail_named = "fchown", .number = EACCES}));
    cr_expect(record.failed && file_holds("level.vlk", NEW_TEXT) && mode_of("level.vlk") == 0640);
}

Test(faults, a_failed_read_never_passes_for_a_short_file)
{
    prepare(OLD_TEXT);
    size_t descriptors = count_descriptors();
    vlk__input_options options = {.name = "level.vlk", .max_size = 1000};
    size_t refusals = 0;
    for (size_t round = 0; round < 20; round++) {
        int number = round % 2 ? EINTR : EIO;
        vlk_buffer text = {0};
        start_faults((fault_plan){.fail_at = 1 + round / 2, .number = number, .most_bytes = 8});
        bool done = vlk__os_read_file("level.vlk", &options, &text, &error);
        stop_faults();
        if (done) {
            cr_expect_str_eq(text.data, OLD_TEXT);
        } else {
            cr_expect_str_eq(error.message, "level.vlk: error: cannot read: Input/output error");
            cr_expect_null(text.data);
            refusals++;
        }
        vlk_buffer_free(&text);
    }
    cr_expect_eq(refusals, 5, "one open, three reads, and the read that finds the end");
    cr_expect_eq(count_descriptors(), descriptors);
}
