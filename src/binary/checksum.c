/* Everything that uses xxHash. */
#include "binary/format.h"

#include "base/text.h"
#include "scan/scan.h"

#define XXH_INLINE_ALL
#define XXH_NO_STDLIB
#include <xxhash.h>

enum {
    SWEEP_STRETCH = 16384
};

uint64_t vlk__checksum(const void *data, size_t size)
{
    return XXH3_64bits(data, size);
}

uint64_t vlk__sweep_image(const uint8_t *data, uint8_t *copy, size_t size, size_t text,
                          bool *is_utf8)
{
    const vlk__scanner *scanner = vlk__best_scanner();
    const char *swept = (const char *)(copy ? copy : data);
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    *is_utf8 = true;
    for (size_t at = 0, end = 0; at < size; at = end) {
        end = size - at > SWEEP_STRETCH ? at + SWEEP_STRETCH : size;
        if (copy)
            memcpy(copy + at, data + at, end - at);
        XXH3_64bits_update(&state, swept + at, end - at);
        if (end <= text)
            continue;
        /* The last character may go on in the next stretch, so it waits for that one. */
        size_t whole = end;
        if (end < size)
            for (whole--; whole > text && end - whole < 4 && vlk__is_continuation(swept[whole]);)
                whole--;
        *is_utf8 &= scanner->is_utf8(swept + text, whole - text);
        text = whole;
    }
    return XXH3_64bits_digest(&state);
}

uint32_t vlk__key_bucket(vlk_text key, uint32_t count)
{
    return (uint32_t)((XXH3_64bits(key.data, key.size) >> 32) * (count / 2) >> 32);
}
