/* Everything for Windows except paths and saving a file. */
#include "os/windows_path.h"

#ifdef _WIN32

#include "base/memory.h"

#include <fcntl.h>
#include <io.h>
#include <string.h>

static uint64_t size_left_in_handle(HANDLE file, int64_t position)
{
    LARGE_INTEGER size;
    if (position < 0 || GetFileType(file) != FILE_TYPE_DISK || !GetFileSizeEx(file, &size))
        return 0;
    return size.QuadPart > position ? (uint64_t)(size.QuadPart - position) : 0;
}

static bool read_from_handle(const vlk__byte_source *source, char *into, size_t *size,
                             vlk_error *error)
{
    DWORD count = 0;
    if (!ReadFile(source->handle, into, (DWORD)*size, &count, NULL)) {
        DWORD code = GetLastError();
        /* A pipe ends by breaking, and may hand over a message in parts. */
        if (code != ERROR_BROKEN_PIPE && code != ERROR_HANDLE_EOF && code != ERROR_MORE_DATA)
            return vlk__os_fail_windows(error, source->name, "read", code);
    }
    *size = count;
    return true;
}

static HANDLE open_to_read(const wchar_t *path, const char *name, vlk_error *error)
{
    for (unsigned attempt = 0;; attempt++) {
        HANDLE file = CreateFileW(path, GENERIC_READ, VLK_OS_SHARE_ALL, NULL, OPEN_EXISTING,
                                  FILE_FLAG_SEQUENTIAL_SCAN, NULL);
        if (file != INVALID_HANDLE_VALUE)
            return file;
        DWORD code = GetLastError();
        DWORD attributes = GetFileAttributesW(path);
        if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY))
            vlk__os_fail(error, name, "read", VLK_OS_IS_FOLDER);
        else if (code != ERROR_ACCESS_DENIED && vlk__os_wait_if_held(code, attempt))
            continue;
        else
            vlk__os_fail_windows(error, name, "read", code);
        return INVALID_HANDLE_VALUE;
    }
}

static bool read_windows_file(const char *path, bool regular_only,
                              const vlk__input_options *options, vlk_buffer *out, vlk_error *error)
{
    vlk_buffer wide = {.allocator = out->allocator};
    DWORD code = vlk__os_widen_path(path, &wide);
    HANDLE file = INVALID_HANDLE_VALUE;
    if (code != ERROR_SUCCESS)
        vlk__os_fail_windows(error, options->name, "read", code);
    else if (regular_only && vlk__os_wide_starts(vlk__os_wide(&wide), L"\\\\.\\"))
        vlk__os_fail(error, options->name, "read", VLK_OS_IS_NOT_REGULAR);
    else
        file = open_to_read(vlk__os_wide(&wide), options->name, error);
    vlk_buffer_free(&wide);
    if (file == INVALID_HANDLE_VALUE)
        return false;

    vlk__byte_source source = {read_from_handle, file, options->name, size_left_in_handle(file, 0)};
    bool done = regular_only && GetFileType(file) != FILE_TYPE_DISK
                    ? vlk__os_fail(error, options->name, "read", VLK_OS_IS_NOT_REGULAR)
                    : vlk__os_read_source(&source, options, out, error);
    (void)CloseHandle(file);
    return done;
}

bool vlk__os_read_file(const char *path, const vlk__input_options *options, vlk_buffer *out,
                       vlk_error *error)
{
    return read_windows_file(path, false, options, out, error);
}

bool vlk__os_read_regular_file(const char *path, const vlk__input_options *options, vlk_buffer *out,
                               vlk_error *error)
{
    return read_windows_file(path, true, options, out, error);
}

/* Text mode would change line endings, and stop reading at a Ctrl-Z. */
bool vlk__os_read_stream(FILE *stream, const vlk__input_options *options, vlk_buffer *out,
                         vlk_error *error)
{
    int descriptor = _fileno(stream);
    uint64_t expected_size = 0;
    if (descriptor >= 0 && _setmode(descriptor, _O_BINARY) != -1)
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        expected_size = size_left_in_handle((HANDLE)_get_osfhandle(descriptor), _ftelli64(stream));
    return vlk__os_read_stdio(stream, expected_size, options, out, error);
}

bool vlk__os_write_stream(FILE *stream, const char *name, vlk_text contents, vlk_error *error)
{
    /* What the stream already holds goes out in the mode that it was written for. */
    if (!vlk__os_write_stdio(stream, name, (vlk_text){"", 0}, error))
        return false;
    int descriptor = _fileno(stream);
    if (descriptor >= 0)
        (void)_setmode(descriptor, _O_BINARY);
    return vlk__os_write_stdio(stream, name, contents, error);
}

static bool identify_file(const char *path, const vlk_allocator *allocator, DWORD identity[3])
{
    vlk_buffer wide = {.allocator = *allocator};
    HANDLE file = INVALID_HANDLE_VALUE;
    /* Opening a device only to ask about it would use up an instance of a named pipe. */
    if (vlk__os_widen_path(path, &wide) == ERROR_SUCCESS &&
        !vlk__os_wide_starts(vlk__os_wide(&wide), L"\\\\.\\"))
        file = vlk__os_open_to_ask(vlk__os_wide(&wide));
    vlk_buffer_free(&wide);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    BY_HANDLE_FILE_INFORMATION about = {0};
    bool known = GetFileInformationByHandle(file, &about) != 0;
    (void)CloseHandle(file);
    identity[0] = about.dwVolumeSerialNumber;
    identity[1] = about.nFileIndexHigh;
    identity[2] = about.nFileIndexLow;
    return known;
}

bool vlk__os_same_file(const char *a, const char *b, const vlk_allocator *allocator)
{
    DWORD first[3];
    DWORD second[3];
    return identify_file(a, allocator, first) && identify_file(b, allocator, second) &&
           memcmp(first, second, sizeof first) == 0;
}

vlk_code vlk__os_find_file(const char *path, const vlk_allocator *allocator)
{
    vlk_buffer wide = {.allocator = *allocator};
    DWORD code = vlk__os_widen_path(path, &wide);
    DWORD attributes = INVALID_FILE_ATTRIBUTES;
    if (code == ERROR_SUCCESS && !vlk__os_wide_starts(vlk__os_wide(&wide), L"\\\\.\\"))
        attributes = GetFileAttributesW(vlk__os_wide(&wide));
    vlk_buffer_free(&wide);
    if (code == ERROR_OUTOFMEMORY)
        return VLK_ERROR_MEMORY;
    return attributes == INVALID_FILE_ATTRIBUTES || attributes & FILE_ATTRIBUTE_DIRECTORY
               ? VLK_ERROR_MISSING
               : VLK_OK;
}

vlk_code vlk__os_current_folder(vlk_buffer *out)
{
    vlk_buffer wide = {.allocator = out->allocator};
    DWORD room = GetCurrentDirectoryW(0, NULL);
    vlk_code code = VLK_ERROR_MEMORY;
    /* A UTF-16 unit takes up to three bytes. */
    if (vlk__buffer_reserve(&wide, room * sizeof(wchar_t)) &&
        vlk__buffer_reserve(out, 3 * (size_t)room + 1)) {
        DWORD units = GetCurrentDirectoryW(room, vlk__os_wide(&wide));
        int size = units > 0 && units < room
                       ? WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, vlk__os_wide(&wide),
                                             (int)units, out->data + out->size, (int)(3 * room),
                                             NULL, NULL)
                       : 0;
        out->size += (size_t)size;
        bool needs_slash = size > 0 && !vlk__os_is_separator(out->data[out->size - 1]);
        code = size > 0 && vlk__buffer_append(out, "/", needs_slash) ? VLK_OK : VLK_ERROR_IO;
    }
    vlk_buffer_free(&wide);
    return code;
}

uint64_t vlk__os_seed(void)
{
    LARGE_INTEGER now;
    (void)QueryPerformanceCounter(&now);
    return vlk__os_seed_from((uint64_t)now.QuadPart ^ ((uint64_t)GetCurrentThreadId() << 44));
}

#endif
