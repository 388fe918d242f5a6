/* Reads and writes the selectors that only a patch has, and leaves the rest to src/select. */
#include "patch/patch_path.h"

#include "base/memory.h"
#include "patch/fingerprint.h"
#include "token/tokenizer.h"

#include <inttypes.h>

static bool skip_patch_path_byte(vlk__path_reader *reader, char byte)
{
    bool found = reader->at < reader->end && *reader->at == byte;
    reader->at += found;
    return found;
}

/* Reads at most `most` digits, and returns how many there were. */
static size_t read_selector_digits(vlk__path_reader *reader, size_t base, size_t most,
                                   uint64_t *number)
{
    static const char digits[] = "0123456789abcdef";
    size_t count = 0;
    *number = 0;
    for (const char *digit; count < most && reader->at < reader->end &&
                            (digit = memchr(digits, *reader->at, base)) != NULL;
         count++, reader->at++)
        *number = *number * base + (uint64_t)(digit - digits);
    return count;
}

/* The reader stands after the opening bracket. */
static bool read_fingerprint_selector(vlk__path_reader *reader, vlk__patch_selector *selector)
{
    const size_t most_digits = 10;
    uint64_t index = 0;
    uint64_t count = 0;
    if (read_selector_digits(reader, 10, most_digits, &index) == 0 || index > UINT32_MAX)
        return false;
    if (skip_patch_path_byte(reader, '/')) {
        read_selector_digits(reader, 10, most_digits, &count);
        if (count <= index || count > UINT32_MAX)
            return false;
    }
    selector->has_fingerprint = true;
    selector->plain.step.index = (size_t)index;
    selector->count = (size_t)count;
    return skip_patch_path_byte(reader, '#') &&
           read_selector_digits(reader, 16, VLK_FINGERPRINT_DIGITS, &selector->fingerprint) ==
               VLK_FINGERPRINT_DIGITS;
}

vlk__patch_selector vlk__next_patch_selector(vlk__path_reader *reader)
{
    vlk__path_reader ahead = {reader->at, reader->end, false};
    vlk__patch_selector own = {.plain = {.kind = VLK_SELECTOR_STEP, .step.kind = VLK_STEP_INDEX}};
    if (skip_patch_path_byte(&ahead, '[')) {
        own.is_new_element = skip_patch_path_byte(&ahead, '+');
        if ((own.is_new_element || read_fingerprint_selector(&ahead, &own)) &&
            skip_patch_path_byte(&ahead, ']')) {
            own.plain.spelling = vlk__text_between(reader->at, ahead.at);
            *reader = ahead;
            return own;
        }
    }
    return (vlk__patch_selector){.plain = vlk__next_selector(reader)};
}

bool vlk__append_fingerprint_selector(vlk_buffer *out, size_t index, size_t count,
                                      uint64_t fingerprint)
{
    char total[24] = "";
    char selector[64];
    if (count > 0)
        (void)snprintf(total, sizeof total, "/%lu", (unsigned long)count);
    (void)snprintf(selector, sizeof selector, "[%lu%s#%0*" PRIx64 "]", (unsigned long)index, total,
                   (int)VLK_FINGERPRINT_DIGITS, fingerprint);
    return vlk__buffer_append(out, selector, strlen(selector));
}

bool vlk__selector_word(const vlk__selector *selector, vlk_buffer *room, vlk_text *word)
{
    bool is_filter = selector->kind == VLK_SELECTOR_FILTER;
    *word = is_filter ? selector->wanted : selector->step.key;
    if (word->size == 0 ||
        (is_filter ? !selector->quote : selector->step.kind != VLK_STEP_ESCAPED_KEY))
        return true;
    char quote = '"';
    if (is_filter)
        quote = selector->quote;
    const char *end = word->data + word->size;
    room->size = 0;
    for (const char *at = word->data; at < end;) {
        vlk__character character = vlk__read_character(at, end, quote);
        if (!vlk__buffer_append(room, character.bytes, character.size))
            return false;
        at += character.taken;
    }
    *word = (vlk_text){room->data, room->size};
    return true;
}
