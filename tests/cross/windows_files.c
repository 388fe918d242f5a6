/* What docs/saving.md promises for Windows alone. It runs in an empty folder. */
#include <valkor/valkor.h>

#include <stdlib.h>
#include <windows.h>

#define REQUIRE(condition) require(condition, #condition, __LINE__)

static vlk_error error;

static void require(bool holds, const char *condition, int line)
{
    if (holds)
        return;
    (void)fprintf(stderr, "%s:%d: failed: %s (%s)\n", __FILE__, line, condition, error.message);
    exit(EXIT_FAILURE);
}

static bool save(const char *path, int number)
{
    vlk_doc *doc = vlk_doc_new(NULL);
    vlk_set_int(vlk_root(doc), number);
    bool saved = vlk_write_file(doc, path, NULL, &error);
    vlk_doc_free(doc);
    return saved;
}

static bool holds(const char *path, int number)
{
    vlk_doc *doc = vlk_read_file(path, NULL, &error);
    bool same = doc && vlk_ex_int(vlk_explore(doc, NULL), -1) == number;
    vlk_doc_free(doc);
    return same;
}

static HANDLE hold(const wchar_t *path, DWORD sharing)
{
    HANDLE file = CreateFileW(path, GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
    REQUIRE(file != INVALID_HANDLE_VALUE);
    return file;
}

static DWORD WINAPI close_soon(void *file)
{
    Sleep(300);
    return (DWORD)CloseHandle(file);
}

static void hold_briefly(const wchar_t *path, DWORD sharing)
{
    REQUIRE(CloseHandle(CreateThread(NULL, 0, close_soon, hold(path, sharing), 0, NULL)));
}

static void a_file_that_is_held_briefly_is_waited_for(void)
{
    REQUIRE(save("brief.vlk", 1));
    hold_briefly(L"brief.vlk", FILE_SHARE_READ);
    REQUIRE(save("brief.vlk", 2));
    hold_briefly(L"brief.vlk", 0);
    REQUIRE(save("brief.vlk", 3));
    hold_briefly(L"brief.vlk", 0);
    REQUIRE(holds("brief.vlk", 3));
}

static void a_file_that_stays_held_is_refused_and_kept(void)
{
    REQUIRE(save("held.vlk", 1));
    HANDLE file = hold(L"held.vlk", FILE_SHARE_READ);
    REQUIRE(!save("held.vlk", 2) && strstr(error.message, "held.vlk: error: cannot replace"));
    REQUIRE(CloseHandle(file) && holds("held.vlk", 1));
}

static void a_read_only_file_is_refused_and_kept(void)
{
    REQUIRE(save("locked.vlk", 1) && SetFileAttributesW(L"locked.vlk", FILE_ATTRIBUTE_READONLY));
    REQUIRE(!save("locked.vlk", 2) && strstr(error.message, "read-only"));
    REQUIRE(holds("locked.vlk", 1));
}

static void names_are_utf8(void)
{
    REQUIRE(save("\xC3\xA9\xF0\x9F\x98\x80.vlk", 1));
    REQUIRE(GetFileAttributesW(L"\u00E9\U0001F600.vlk") != INVALID_FILE_ATTRIBUTES);
    REQUIRE(!save("\xE9.vlk", 1) && strstr(error.message, "not valid UTF-8"));
}

static void a_path_may_pass_260_characters(void)
{
    char path[256];
    memset(path, 'n', sizeof path - 1);
    path[sizeof path - 1] = '\0';
    REQUIRE(GetCurrentDirectoryW(0, NULL) + strlen(path) > MAX_PATH);
    REQUIRE(save(path, 1) && save(path, 2) && holds(path, 2));
}

static void both_separators_and_devices_work(void)
{
    REQUIRE(CreateDirectoryW(L"folder", NULL));
    REQUIRE(save("folder\\a.vlk", 1) && holds("folder/../folder/A.VLK", 1));
    REQUIRE(save("NUL", 1));
}

static void text_streams_are_put_in_binary_mode(void)
{
    static const char text[] = "[\r\n  1\r\n]\r\n";
    vlk_doc *doc = vlk_read(text, sizeof text - 1, NULL, &error);
    FILE *stream = fopen("stream.vlk", "wt");
    REQUIRE(doc && stream && vlk_write_stream(doc, stream, NULL, &error));
    REQUIRE(ftell(stream) == (long)sizeof text - 1);
    REQUIRE(fputc('\x1A', stream) != EOF && fclose(stream) == 0);
    vlk_doc_free(doc);

    stream = fopen("stream.vlk", "rt");
    REQUIRE(stream && !vlk_read_stream(stream, NULL, &error));
    REQUIRE(error.code == VLK_ERROR_ENCODING && error.offset == sizeof text - 1);
    REQUIRE(fclose(stream) == 0);
}

static DWORD WINAPI add_ten(void *unused)
{
    (void)unused;
    for (int added = 0; added < 10;) {
        vlk_error own_error;
        int number = 0;
        vlk_doc *doc = vlk_read_file("count.vlk", NULL, &own_error);
        vlk_get(vlk_root(doc), VLK_INT32, &number);
        vlk_set_int(vlk_root(doc), number + 1);
        added += doc && vlk_write_file(doc, "count.vlk",
                                       &(vlk_write_options){.refuse_changed = true}, &own_error);
        vlk_doc_free(doc);
        if (own_error.code != VLK_OK && own_error.code != VLK_ERROR_CHANGED)
            return 1;
    }
    return 0;
}

static void writers_that_run_at_once_lose_nothing(void)
{
    HANDLE writers[4];
    REQUIRE(save("count.vlk", 0));
    for (size_t i = 0; i < 4; i++)
        writers[i] = CreateThread(NULL, 0, add_ten, NULL, 0, NULL);
    REQUIRE(WaitForMultipleObjects(4, writers, TRUE, INFINITE) == WAIT_OBJECT_0);
    REQUIRE(holds("count.vlk", 40));
}

int main(void)
{
    a_file_that_is_held_briefly_is_waited_for();
    a_file_that_stays_held_is_refused_and_kept();
    a_read_only_file_is_refused_and_kept();
    names_are_utf8();
    a_path_may_pass_260_characters();
    both_separators_and_devices_work();
    text_streams_are_put_in_binary_mode();
    writers_that_run_at_once_lose_nothing();
    WIN32_FIND_DATAW leftover;
    REQUIRE(FindFirstFileW(L"*.tmp", &leftover) == INVALID_HANDLE_VALUE);
    return EXIT_SUCCESS;
}
