#include "base/text.h"
#include "os/os.h"
#include "sandbox.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

SANDBOXED_SUITE(devices);

Test(devices, a_pipe_is_written_to_and_stays_a_pipe)
{
    char *text = large_text(500000);
    cr_assert(mkfifo("pipe", 0600) == 0 && symlink("pipe", "link") == 0);
    pid_t reader = start_child();
    if (reader == 0) {
        alarm(60);
        _exit(!file_holds("pipe", text));
    }
    expect_saved("link", text);
    cr_expect_eq(wait_for(reader), 0);
    cr_expect(S_ISFIFO(status_of("pipe").st_mode));
    cr_expect_eq(count_entries("."), 2);
    free(text);
}

Test(devices, a_pipe_that_does_not_block_is_waited_for)
{
    char *text = large_text(500000);
    int ends[2];
    char paths[2][32];
    cr_assert(pipe(ends) == 0 && fcntl(ends[1], F_SETFL, O_NONBLOCK) == 0);
    for (size_t i = 0; i < 2; i++)
        snprintf(paths[i], sizeof paths[i], "/dev/fd/%d", ends[i]);
    pid_t reader = start_child();
    if (reader == 0) {
        close(ends[1]);
        usleep(50000);
        char *found = calloc(500002, 1);
        _exit(fread(found, 1, 500001, fdopen(ends[0], "rb")) != 500000 || strcmp(found, text) != 0);
    }
    close(ends[0]);
    expect_saved(paths[1], text);
    close(ends[1]);
    cr_expect_eq(wait_for(reader), 0);
    free(text);
}

Test(devices, a_pipe_without_a_reader_is_an_error)
{
    int ends[2];
    cr_assert(pipe(ends) == 0 && close(ends[0]) == 0);
    signal(SIGPIPE, SIG_IGN);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[1]);
    expect_refused(path, "cannot write: Broken pipe");
}

/* The tests below give up root, so that a broken save could not replace anything in /dev. */

Test(devices, a_device_is_written_to_and_stays_a_device)
{
    give_up_root();
    expect_saved("/dev/null", NEW_TEXT);
    cr_expect(S_ISCHR(status_of("/dev/null").st_mode));
}

Test(devices, standard_output_sent_to_a_file_is_added_to)
{
    give_up_root();
    put_file("log", "earlier\n");
    pid_t child = start_child();
    if (child == 0)
        _exit(dup2(open("log", O_WRONLY | O_APPEND), STDOUT_FILENO) < 0 ||
              !save("/dev/stdout", NEW_TEXT, NULL) || write(STDOUT_FILENO, "later\n", 6) != 6);
    cr_expect_eq(wait_for(child), 0);
    cr_expect(file_holds("log", "earlier\n" NEW_TEXT "later\n"));
}

#ifdef __linux__
Test(devices, a_descriptor_is_written_to_under_either_of_its_names)
{
    give_up_root();
    put_file("log", "");
    int log = open("log", O_WRONLY | O_APPEND);
    char path[64];
    snprintf(path, sizeof path, "/dev/fd/%d", log);
    cr_expect(save(path, OLD_TEXT, NULL));
    snprintf(path, sizeof path, "/proc/self/fd/%d", log);
    cr_expect(save(path, NEW_TEXT, NULL));
    cr_expect(close(log) == 0 && file_holds("log", OLD_TEXT NEW_TEXT));
    cr_expect_not(save(path, NEW_TEXT, NULL), "it is closed by now");
    cr_expect_not(save("/dev/fd/1x", NEW_TEXT, NULL) || save("/dev/fd/4294967297", NEW_TEXT, NULL));
}

Test(devices, a_full_device_is_an_error)
{
    give_up_root();
    expect_refused("/dev/full", "cannot write: No space left on device");
}

Test(devices, a_failed_write_to_a_stream_is_an_error_however_it_is_buffered)
{
    const int modes[] = {_IOFBF, _IOLBF, _IONBF};
    for (size_t i = 0; i < 3; i++) {
        FILE *stream = fopen("/dev/full", "r+b");
        cr_assert(stream && setvbuf(stream, NULL, modes[i], BUFSIZ) == 0);
        vlk_error error;
        cr_assert_not(vlk__os_write_stream(stream, "<out>", VLK_LITERAL(NEW_TEXT), &error));
        cr_expect_str_eq(error.message, "<out>: error: cannot write: No space left on device");
        fclose(stream);
    }
}
#endif

Test(devices, a_stream_is_flushed)
{
    FILE *stream = fopen("out", "wb");
    cr_expect(vlk__os_write_stream(stream, "out", (vlk_text){0}, NULL));
    cr_expect(vlk__os_write_stream(stream, "out", VLK_LITERAL(NEW_TEXT), NULL));
    cr_expect(file_holds("out", NEW_TEXT));
    fclose(stream);
}
