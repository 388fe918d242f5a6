/* Reading, writing and reporting, as far as they are the same on every system. */
#include "os/feature_macros.h"

#include "os/common.h"

#include "base/memory.h"
#include "base/message.h"
#include "os/path.h"

#include <errno.h>
#include <string.h>

enum {
    UNSIZED_INPUT_STEP = 4096,
    TOLERATED_SPARE_CAPACITY = 64
};

bool vlk__os_fail(vlk_error *error, const char *name, const char *action, const char *reason)
{
    return vlk__fail(error, VLK_ERROR_IO, name, "cannot %s: %s", action, reason);
}

bool vlk__os_fail_errno(vlk_error *error, const char *name, const char *action, int number)
{
    if (number == EISDIR)
        return vlk__os_fail(error, name, action, VLK_OS_IS_FOLDER);
    char words[128] = "unknown error";
    const char *reason = words;
#if defined(_WIN32)
    (void)strerror_s(words, sizeof words, number);
#elif defined(__USE_GNU) && !(defined(__ANDROID__) && __ANDROID_API__ < 23)
    reason = strerror_r(number, words, sizeof words);
#else
    (void)strerror_r(number, words, sizeof words);
#endif
    return vlk__os_fail(error, name, action, reason);
}

static bool refuse_large_input(const char *name, size_t limit, vlk_error *error)
{
    return vlk__fail(error, VLK_ERROR_TOO_LARGE, name,
                     "the input is larger than the size limit of %zu bytes", limit);
}

static bool set_input_capacity(vlk_buffer *out, size_t capacity)
{
    char *data = vlk__reallocate(&out->allocator, out->data, out->capacity, capacity);
    if (!data)
        return false;
    out->data = data;
    out->capacity = capacity;
    return true;
}

/* There is always room for one byte more than is expected: asking for it finds the end. */
static bool read_to_end(const vlk__byte_source *source, const vlk__input_options *options,
                        vlk_buffer *out, vlk_error *error)
{
    size_t margin = options->margin;
    size_t addressable = SIZE_MAX / 2 - 2 * margin - 1;
    size_t limit = options->max_size < addressable ? options->max_size : addressable;
    if (source->expected_size > limit)
        return refuse_large_input(source->name, limit, error);

    size_t size = 0;
    size_t expected = source->expected_size ? (size_t)source->expected_size : UNSIZED_INPUT_STEP;
    for (; size <= limit; expected = size + size / 2 + UNSIZED_INPUT_STEP) {
        size_t room = (expected < limit ? expected : limit) + 1;
        if (!set_input_capacity(out, margin + room + margin))
            return vlk__fail_memory(error, source->name);
        while (size < room) {
            size_t step = room - size;
            if (step > VLK_OS_LARGEST_TRANSFER)
                step = VLK_OS_LARGEST_TRANSFER;
            if (!source->read(source, out->data + margin + size, &step, error))
                return false;
            if (step == 0) {
                out->size = margin + size;
                return true;
            }
            size += step;
        }
    }
    return refuse_large_input(source->name, limit, error);
}

bool vlk__os_read_source(const vlk__byte_source *source, const vlk__input_options *options,
                         vlk_buffer *out, vlk_error *error)
{
    if (!read_to_end(source, options, out, error)) {
        vlk_buffer_free(out);
        return false;
    }
    out->data[out->size] = '\0';
    size_t needed = out->size + options->margin + 1;
    /* A block that cannot shrink serves as it is. */
    if (out->capacity - needed > TOLERATED_SPARE_CAPACITY)
        (void)set_input_capacity(out, needed);
    return true;
}

static bool read_from_stdio(const vlk__byte_source *source, char *into, size_t *size,
                            vlk_error *error)
{
    FILE *stream = source->handle;
    size_t wanted = *size;
    *size = 0;
    /* Reading on after the end would make a terminal wait for a second one. */
    while (*size == 0 && !feof(stream)) {
        errno = 0;
        *size = fread(into, 1, wanted, stream);
        if (*size == wanted || feof(stream))
            break;
        if (errno != EINTR)
            return vlk__os_fail_errno(error, source->name, "read", errno ? errno : EIO);
        clearerr(stream);
    }
    return true;
}

bool vlk__os_read_stdio(FILE *stream, uint64_t expected_size, const vlk__input_options *options,
                        vlk_buffer *out, vlk_error *error)
{
    vlk__byte_source source = {read_from_stdio, stream, options->name, expected_size};
    return vlk__os_read_source(&source, options, out, error);
}

/* An interrupted write is not repeated, since stdio does not say how much of its buffer it lost. */
bool vlk__os_write_stdio(FILE *stream, const char *name, vlk_text contents, vlk_error *error)
{
    errno = 0;
    bool written =
        contents.size == 0 || fwrite(contents.data, 1, contents.size, stream) == contents.size;
    if (written && fflush(stream) == 0 && !ferror(stream))
        return true;
    return vlk__os_fail_errno(error, name, "write", errno ? errno : EIO);
}

bool vlk__os_full_path(const char *path, vlk_buffer *out)
{
    vlk_text given = {path, strlen(path)};
    vlk_code code = vlk__is_absolute_path(given) ? VLK_OK : vlk__os_current_folder(out);
    return code != VLK_ERROR_MEMORY && vlk__buffer_append(out, given.data, given.size);
}

static uint64_t mix_seed(uint64_t state, uint64_t more)
{
    state ^= more;
    for (int round = 0; round < 2; round++)
        state = (state ^ (state >> 32)) * UINT64_C(0x9E3779B97F4A7C15);
    return state ^ (state >> 32);
}

uint64_t vlk__os_seed_from(uint64_t time)
{
    static const char in_image = 0;
    return mix_seed(mix_seed(mix_seed(0, time), (uintptr_t)&time), (uintptr_t)&in_image);
}

void vlk__os_temporary_name(char out[VLK_OS_TEMPORARY_NAME_SIZE], uint64_t salt)
{
    unsigned long bits = (uint32_t)mix_seed(vlk__os_seed(), salt);
    (void)snprintf(out, VLK_OS_TEMPORARY_NAME_SIZE, ".vlk-%08lx.tmp", bits);
}
