#include "os/os.h"
#include "sandbox.h"
#include "support/allocator.h"

#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

SANDBOXED_SUITE(reading);

enum {
    MARGIN = 32
};

static test_heap heap;
static vlk_buffer text;
static vlk_error error;

typedef enum route {
    BY_PATH,
    BY_STREAM
} route;

static bool load(route how, const char *path, size_t max_size)
{
    vlk_buffer_free(&text);
    text.allocator = heap_allocator(&heap);
    vlk__input_options options = {path, max_size, MARGIN};
    if (how == BY_PATH)
        return vlk__os_read_file(path, &options, &text, &error);
    FILE *stream = fopen(path, "rb");
    cr_assert(stream);
    bool done = vlk__os_read_stream(stream, &options, &text, &error);
    fclose(stream);
    return done;
}

static void expect_loaded(const char *expected)
{
    size_t size = strlen(expected);
    cr_assert_eq(text.size, MARGIN + size);
    cr_expect(memcmp(text.data + MARGIN, expected, size) == 0);
    cr_expect_gt(text.capacity, text.size + MARGIN);
    cr_expect_lt(text.capacity, text.size + MARGIN + 100);
}

/* A child sends the text through the FIFO "pipe", after a pause. */
static pid_t feed_pipe(const char *contents, bool endlessly, useconds_t pause)
{
    remove("pipe");
    cr_assert(mkfifo("pipe", 0600) == 0);
    pid_t child = start_child();
    if (child != 0)
        return child;
    alarm(60);
    FILE *stream = fopen("pipe", "wb");
    usleep(pause);
    while (fputs(contents, stream) >= 0 && endlessly)
        continue;
    _exit(fclose(stream) != 0);
}

Test(reading, a_file_takes_one_allocation_and_stays_closed)
{
    put_file("level.vlk", OLD_TEXT);
    size_t descriptors = count_descriptors();
    for (route how = BY_PATH; how <= BY_STREAM; how++) {
        heap.requests = 0;
        cr_assert(load(how, "level.vlk", SIZE_MAX));
        expect_loaded(OLD_TEXT);
        cr_expect_eq(heap.requests, 1);
    }
    cr_expect_eq(count_descriptors(), descriptors);
}

Test(reading, an_empty_file_is_empty_text)
{
    put_file("empty", "");
    for (route how = BY_PATH; how <= BY_STREAM; how++) {
        cr_assert(load(how, "empty", 0));
        expect_loaded("");
    }
}

Test(reading, a_stream_is_read_from_where_it_stands)
{
    put_file("level.vlk", "header" OLD_TEXT);
    char in_memory[] = "header" OLD_TEXT;
    FILE *streams[] = {fopen("level.vlk", "rb"), fmemopen(in_memory, strlen(in_memory), "r")};
    vlk__input_options options = {"stream", strlen(OLD_TEXT), MARGIN};
    for (size_t i = 0; i < 2; i++) {
        char header[6];
        cr_assert_eq(fread(header, 1, 6, streams[i]), 6);
        cr_assert(vlk__os_read_stream(streams[i], &options, &text, NULL));
        expect_loaded(OLD_TEXT);
        vlk_buffer_free(&text);
        fclose(streams[i]);
    }
}

Test(reading, what_is_not_a_file_is_explained)
{
    cr_assert(mkdir("levels", 0755) == 0);
    for (route how = BY_PATH; how <= BY_STREAM; how++) {
        cr_assert_not(load(how, "levels", 0));
        cr_expect_eq(error.code, VLK_ERROR_IO);
        cr_expect_str_eq(error.message, "levels: error: cannot read: it is a folder, not a file");
    }
    cr_assert_not(load(BY_PATH, "absent", 100));
    cr_expect_str_eq(error.message, "absent: error: cannot read: No such file or directory");
    cr_expect_eq(heap.live, 0);
}

Test(reading, the_size_limit_is_exact_for_files_and_pipes)
{
    const size_t sizes[] = {20, 4096, 4097, 4098, 200000};
    for (size_t i = 0; i < 2 * sizeof sizes / sizeof *sizes; i++) {
        size_t size = sizes[i / 2];
        route how = i % 2 ? BY_STREAM : BY_PATH;
        char *contents = large_text(size);
        put_file("file", contents);
        cr_assert(load(how, "file", size));
        expect_loaded(contents);
        cr_expect(!load(how, "file", size - 1) && error.code == VLK_ERROR_TOO_LARGE);

        pid_t child = feed_pipe(contents, false, 0);
        cr_assert(load(how, "pipe", size));
        expect_loaded(contents);
        wait_for(child);
        child = feed_pipe(contents, false, 0);
        cr_expect(!load(how, "pipe", size - 1) && error.code == VLK_ERROR_TOO_LARGE);
        wait_for(child);
        free(contents);
    }
}

Test(reading, a_huge_file_is_refused_before_anything_is_allocated)
{
    put_file("huge", "");
    /* Sparse, and only 10 bytes long to anything that keeps 32 bits of its size. */
    cr_assert(truncate("huge", ((off_t)1 << 33) + 10) == 0);
    for (route how = BY_PATH; how <= BY_STREAM; how++) {
        cr_assert_not(load(how, "huge", VLK_DEFAULT_MAX_SIZE));
        cr_expect_eq(error.code, VLK_ERROR_TOO_LARGE);
        cr_expect_str_eq(
            error.message,
            "huge: error: the input is larger than the size limit of 1073741824 bytes");
    }
    cr_expect_eq(heap.requests, 0);
}

Test(reading, an_endless_pipe_is_refused_within_the_limit)
{
    const size_t limit = 4000000;
    for (route how = BY_PATH; how <= BY_STREAM; how++) {
        heap = (test_heap){0};
        pid_t child = feed_pipe(OLD_TEXT, true, 0);
        cr_expect(!load(how, "pipe", limit) && error.code == VLK_ERROR_TOO_LARGE);
        wait_for(child);
        cr_expect_lt(heap.peak, limit + 100);
        cr_expect_lt(heap.requests, 25);
        cr_expect_eq(heap.live, 0);
    }
}

#ifdef __linux__
Test(reading, a_file_whose_reported_size_is_wrong_is_read_whole)
{
    /* The first claims to be empty, and the second to fill a page. */
    const char *paths[] = {"/proc/version", "/sys/devices/system/cpu/possible"};
    for (size_t i = 0; i < 2; i++) {
        if (access(paths[i], R_OK) != 0)
            cr_skip_test("%s is not there", paths[i]);
        cr_assert(load(BY_PATH, paths[i], 100000));
        cr_expect(file_holds(paths[i], text.data + MARGIN));
        cr_expect_neq(text.size - MARGIN, (size_t)status_of(paths[i]).st_size);
    }
}
#endif

static void do_nothing(int number)
{
    (void)number;
}

Test(reading, signals_do_not_cut_a_stream_short)
{
    pid_t child = feed_pipe(OLD_TEXT, false, 100000);
    FILE *stream = fopen("pipe", "rb");
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = do_nothing}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 5000}, {0, 5000}}, NULL);
    bool done =
        vlk__os_read_stream(stream, &(vlk__input_options){"pipe", 100, MARGIN}, &text, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 0}, {0, 0}}, NULL);
    fclose(stream);
    wait_for(child);
    cr_assert(done);
    expect_loaded(OLD_TEXT);
}

Test(reading, running_out_of_memory_is_a_clean_error)
{
    char *contents = large_text(30000);
    bool done = false;
    for (size_t request = 1; !done; request++) {
        heap = (test_heap){.fail_from = request};
        pid_t child = feed_pipe(contents, false, 0);
        done = load(BY_PATH, "pipe", SIZE_MAX);
        wait_for(child);
        if (done)
            cr_expect(request > 3 && strcmp(text.data + MARGIN, contents) == 0);
        else
            cr_assert(error.code == VLK_ERROR_MEMORY && heap.live == 0);
    }
    free(contents);
}

Test(reading, the_hash_seed_changes_with_time)
{
    uint64_t seeds[2];
    for (size_t i = 0; i < 2; i++) {
        seeds[i] = vlk__os_seed();
        usleep(2000);
    }
    cr_expect_neq(seeds[0], seeds[1]);
}
