/* Documents that remember their file. */
#include "base/text.h"
#include "os/os.h"
#include "sandbox.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

SANDBOXED_SUITE(documents);

/* As long as OLD_TEXT. */
#define RIVAL_TEXT "{\n  :Version: 7\n}\n"
#define EDITED_TEXT "{\n  :Version: 2\n}\n"

static const vlk_write_options careful = {.refuse_changed = true};
static vlk_error error;

static vlk_doc *read_and_edit(void)
{
    put_file("level.vlk", OLD_TEXT);
    vlk_doc *doc = vlk_read_file("level.vlk", NULL, &error);
    cr_assert(doc, "%s", error.message);
    cr_assert(vlk_set_int(vlk_find(vlk_root(doc), "Version"), 2));
    return doc;
}

Test(documents, a_changed_file_is_refused_under_any_name)
{
    vlk_doc *doc = read_and_edit();
    put_file("level.vlk", NEW_TEXT);
    cr_assert(symlink("level.vlk", "link") == 0);
    const char *names[] = {"level.vlk", "./level.vlk", "link"};
    for (size_t i = 0; i < 3; i++) {
        cr_expect_not(vlk_write_file(doc, names[i], &careful, &error));
        cr_expect_eq(error.code, VLK_ERROR_CHANGED);
        cr_expect(strstr(error.message, "level.vlk: error: the file changed") == error.message,
                  "%s", error.message);
    }
    cr_expect(file_holds("level.vlk", NEW_TEXT));
    cr_expect_eq(count_entries("."), 2);

    cr_expect(vlk_write_file(doc, "level.vlk", NULL, &error));
    cr_expect(file_holds("level.vlk", EDITED_TEXT));
    vlk_doc_free(doc);
}

Test(documents, a_change_that_keeps_size_and_date_is_noticed)
{
    vlk_doc *doc = read_and_edit();
    time_t date = status_of("level.vlk").st_mtime;
    put_file("level.vlk", RIVAL_TEXT);
    cr_assert(utimensat(AT_FDCWD, "level.vlk", (struct timespec[]){{date, 0}, {date, 0}}, 0) == 0);
    cr_expect_not(vlk_write_file(doc, "level.vlk", &careful, &error));
    cr_expect_eq(error.code, VLK_ERROR_CHANGED);
    cr_expect(file_holds("level.vlk", RIVAL_TEXT));
    vlk_doc_free(doc);
}

Test(documents, a_file_rewritten_with_the_same_text_has_not_changed)
{
    vlk_doc *doc = read_and_edit();
    expect_saved("level.vlk", OLD_TEXT);
    cr_expect(vlk_write_file(doc, "level.vlk", &careful, &error), "%s", error.message);
    cr_expect(file_holds("level.vlk", EDITED_TEXT));
    vlk_doc_free(doc);
}

Test(documents, its_own_saves_are_not_changes_but_later_ones_are)
{
    vlk_doc *doc = read_and_edit();
    for (int version = 10; version < 13; version++) {
        vlk_set_int(vlk_find(vlk_root(doc), "Version"), version);
        cr_expect(vlk_write_file(doc, "level.vlk", &careful, &error), "%s", error.message);
    }
    put_file("level.vlk", OLD_TEXT);
    cr_expect_not(vlk_write_file(doc, "level.vlk", &careful, &error));
    vlk_doc_free(doc);
}

Test(documents, a_failed_save_can_be_tried_again)
{
    vlk_doc *doc = read_and_edit();
    cr_assert(chmod("level.vlk", 0444) == 0);
    cr_expect_not(vlk_write_file(doc, "level.vlk", &careful, &error));
    cr_assert(chmod("level.vlk", 0644) == 0);
    cr_expect(vlk_write_file(doc, "level.vlk", &careful, &error), "%s", error.message);
    cr_expect(file_holds("level.vlk", EDITED_TEXT));
    vlk_doc_free(doc);
}

Test(documents, saving_a_copy_leaves_the_own_file_guarded)
{
    vlk_doc *doc = read_and_edit();
    put_file("level.vlk", RIVAL_TEXT);
    put_file("copy.vlk", NEW_TEXT);
    cr_expect(vlk_write_file(doc, "copy.vlk", &careful, &error), "%s", error.message);
    cr_expect(file_holds("copy.vlk", EDITED_TEXT));
    cr_expect_not(vlk_write_file(doc, "level.vlk", &careful, &error));
    cr_expect(file_holds("level.vlk", RIVAL_TEXT));
    vlk_doc_free(doc);
}

static void expect_changed(vlk_doc *doc, const char *path)
{
    put_file(path, RIVAL_TEXT);
    cr_expect_not(vlk_write_file(doc, path, &careful, &error), "%s", path);
    cr_expect_eq(error.code, VLK_ERROR_CHANGED);
    cr_expect(file_holds(path, RIVAL_TEXT));
}

Test(documents, every_file_that_it_was_saved_to_is_guarded)
{
    vlk_doc *docs[] = {vlk_doc_new(NULL), read_and_edit()};
    for (size_t i = 0; i < 2; i++) {
        cr_assert(vlk_write_file(docs[i], "a.vlk", NULL, &error));
        cr_assert(vlk_write_file(docs[i], "b.vlkb", &careful, &error));
        vlk_set_int(vlk_pair(vlk_root(docs[i]), "Version"), 3);
        cr_expect(vlk_write_file(docs[i], "./a.vlk", &careful, &error), "%s", error.message);
        cr_expect(vlk_write_file(docs[i], "a.vlk", &careful, &error), "%s", error.message);
        expect_changed(docs[i], "b.vlkb");
        expect_changed(docs[i], "a.vlk");
        expect_changed(docs[i], "./a.vlk");
        vlk_doc_free(docs[i]);
    }
}

Test(documents, a_change_of_the_current_folder_leaves_its_files_guarded)
{
    vlk_doc *doc = read_and_edit();
    cr_assert(vlk_write_file(doc, "copy.vlk", NULL, &error));
    cr_assert(mkdir("sub", 0777) == 0 && chdir("sub") == 0);
    cr_expect(vlk_write_file(doc, "level.vlk", &careful, &error), "%s", error.message);
    cr_expect(vlk_write_file(doc, "../level.vlk", &careful, &error), "%s", error.message);
    expect_changed(doc, "../level.vlk");
    expect_changed(doc, "../copy.vlk");
    cr_assert(chdir("..") == 0);
    vlk_doc_free(doc);
}

static bool add_one(void)
{
    for (bool saved = false; !saved;) {
        vlk_doc *doc = vlk_read_file("level.vlk", NULL, &error);
        int version = 0;
        vlk_get(vlk_find(vlk_root(doc), "Version"), VLK_INT32, &version);
        vlk_set_int(vlk_find(vlk_root(doc), "Version"), version + 1);
        saved = vlk_write_file(doc, "level.vlk", &careful, &error);
        vlk_doc_free(doc);
        if (!saved && error.code != VLK_ERROR_CHANGED)
            return false;
    }
    return true;
}

Test(documents, writers_that_run_at_once_lose_nothing)
{
    put_file("level.vlk", OLD_TEXT);
    pid_t writers[4];
    for (size_t i = 0; i < 4; i++) {
        if ((writers[i] = start_child()) != 0)
            continue;
        int added = 0;
        while (added < 25 && add_one())
            added++;
        _exit(added < 25);
    }
    for (size_t i = 0; i < 4; i++)
        cr_expect_eq(wait_for(writers[i]), 0);
    cr_expect(file_holds("level.vlk", "{\n  :Version: 101\n}\n"));
    cr_expect_eq(count_entries("."), 1);
}

static bool folder_is_locked(void *unused, vlk_error *unused_error)
{
    (void)unused;
    (void)unused_error;
    int folder = open(".", O_RDONLY);
    bool is_locked = flock(folder, LOCK_EX | LOCK_NB) != 0;
    close(folder);
    return is_locked;
}

Test(documents, the_folder_is_locked_during_the_check_and_no_longer)
{
    put_file("level.vlk", OLD_TEXT);
    vlk__save_guard guard = {folder_is_locked, NULL};
    cr_expect(vlk__os_replace_file("level.vlk", vlk__text(NEW_TEXT), &guard, &(vlk_allocator){0},
                                   &error));
    cr_expect_not(folder_is_locked(NULL, NULL));
}

Test(documents, a_pipe_is_refused_where_only_a_regular_file_will_do)
{
    cr_assert(mkfifo("pipe", 0666) == 0);
    put_file("level.vlk", OLD_TEXT);
    vlk__input_options options = {.name = "pipe", .max_size = 100};
    vlk_buffer text = {0};
    cr_expect_not(vlk__os_read_regular_file("pipe", &options, &text, &error));
    cr_expect_str_eq(error.message,
                     "pipe: error: cannot read: it is a pipe or a device, not a file");
    cr_expect(vlk__os_read_regular_file("level.vlk", &options, &text, &error));
    cr_expect_str_eq(text.data, OLD_TEXT);
    vlk_buffer_free(&text);
}

Test(documents, a_deleted_file_is_written_again)
{
    vlk_doc *doc = read_and_edit();
    cr_assert(remove("level.vlk") == 0);
    cr_expect(vlk_write_file(doc, "level.vlk", &careful, &error), "%s", error.message);
    cr_expect(file_holds("level.vlk", EDITED_TEXT));
    vlk_doc_free(doc);
}

Test(documents, a_document_lives_in_a_fixed_buffer_of_any_size_or_says_that_it_is_full)
{
    static char memory[40000];
    size_t saves = 0;
    size_t rounds = 0;
    for (size_t size = 0; size < sizeof memory; size += 1 + size / 40, rounds++) {
        put_file("level.vlk", OLD_TEXT);
        vlk_options options = {.allocator = vlk_fixed_allocator(memory + 1, size)};
        vlk_doc *doc = vlk_read_file("level.vlk", &options, &error);
        if (doc)
            vlk_set_int(vlk_pair(vlk_root(doc), "Version"), 2);
        bool saved = doc && vlk_write_file(doc, "level.vlk", &careful, &error);
        cr_assert_eq(error.code, saved ? VLK_OK : VLK_ERROR_MEMORY, "%s", error.message);
        cr_assert(file_holds("level.vlk", saved ? EDITED_TEXT : OLD_TEXT));
        cr_assert_eq(count_entries("."), 1);
        saves += saved;
        vlk_doc_free(doc);
    }
    cr_expect(saves > 0 && saves < rounds);
}
