/* Small helpers for vlk_text. */
#ifndef VLK_BASE_TEXT_H
#define VLK_BASE_TEXT_H

#include <string.h>
#include <valkor/valkor.h>

#define VLK_LITERAL(string) ((vlk_text){string, sizeof(string) - 1})

/* NULL gives the empty text. */
static inline vlk_text vlk__text(const char *string)
{
    return string ? (vlk_text){string, strlen(string)} : VLK_LITERAL("");
}

static inline vlk_text vlk__text_between(const char *start, const char *end)
{
    return (vlk_text){start, (size_t)(end - start)};
}

static inline bool vlk__text_equal(vlk_text a, vlk_text b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool vlk__text_is(vlk_text text, const char *string)
{
    return vlk__text_equal(text, vlk__text(string));
}

/* `lower` has only small ASCII letters. */
static inline bool vlk__is_word_in_any_case(vlk_text text, const char *lower)
{
    for (size_t i = 0; i < text.size; i++)
        if ((text.data[i] | ('a' - 'A')) != lower[i])
            return false;
    return lower[text.size] == '\0';
}

static inline bool vlk__text_starts(vlk_text text, const char *prefix)
{
    size_t size = strlen(prefix);
    return text.size >= size && memcmp(text.data, prefix, size) == 0;
}

static inline bool vlk__text_has(vlk_text text, char byte)
{
    return text.size > 0 && memchr(text.data, byte, text.size) != NULL;
}

/* As memcpy, without a call for the short text that keys mostly are. Returns the end of the copy.
 */
static inline char *vlk__copy_text(char *out, vlk_text text)
{
    size_t size = text.size;
    if (size > 16) {
        memcpy(out, text.data, size);
    } else if (size >= 8) {
        memcpy(out, text.data, 8);
        memcpy(out + size - 8, text.data + size - 8, 8);
    } else if (size >= 4) {
        memcpy(out, text.data, 4);
        memcpy(out + size - 4, text.data + size - 4, 4);
    } else if (size > 0) {
        out[0] = text.data[0];
        out[size / 2] = text.data[size / 2];
        out[size - 1] = text.data[size - 1];
    }
    return out + size;
}

/* The size of the byte order mark that the text starts with, or 0. */
static inline size_t vlk__bom_size(vlk_text text)
{
    return vlk__text_starts(text, "\xEF\xBB\xBF") ? 3 : 0;
}

static inline bool vlk__is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

#endif
