/* Stepping through text that may hold invalid UTF-8. */
#ifndef VLK_UNICODE_CHARACTER_H
#define VLK_UNICODE_CHARACTER_H

#include "base/text.h"

#include <utf8proc.h>

/* A byte of invalid UTF-8 is a character of size 1 and code point -1. Beyond either end of the text
 * the size is 0 as well. */
typedef struct vlk__unichar {
    int32_t code_point;
    size_t size;
} vlk__unichar;

static inline vlk__unichar vlk__character_at(vlk_text text, size_t offset)
{
    if (offset >= text.size)
        return (vlk__unichar){-1, 0};
    size_t rest = text.size - offset;
    int32_t code_point = -1;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text.data + offset,
                                             rest < 4 ? (utf8proc_ssize_t)rest : 4, &code_point);
    return size > 0 ? (vlk__unichar){code_point, (size_t)size} : (vlk__unichar){-1, 1};
}

/* Where the character that holds the byte at `offset` starts. */
static inline size_t vlk__character_start(vlk_text text, size_t offset)
{
    for (size_t back = 1; back <= 3 && back <= offset; back++) {
        if (!vlk__is_continuation(text.data[offset - back]))
            return vlk__character_at(text, offset - back).size > back ? offset - back : offset;
    }
    return offset;
}

static inline vlk__unichar vlk__character_before(vlk_text text, size_t offset)
{
    if (offset == 0)
        return (vlk__unichar){-1, 0};
    return vlk__character_at(text, vlk__character_start(text, offset - 1));
}

#endif
