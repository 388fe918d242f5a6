/* Characters that cannot be seen, and whether the text around one gives it a purpose. */
#ifndef VLK_UNICODE_INVISIBLE_H
#define VLK_UNICODE_INVISIBLE_H

#include <valkor/valkor.h>

typedef enum vlk__visibility {
    VLK_VISIBLE,           /* or it shapes its neighbours, as a joiner in an emoji does */
    VLK_INVISIBLE_TYPESET, /* prose has a use for it here, as for a soft hyphen; a name has none */
    VLK_INVISIBLE_STRAY
} vlk__visibility;

/* Judges the character at `offset` by its neighbours, at bounded cost. */
vlk__visibility vlk__visibility_at(vlk_text text, size_t offset);

/* The offset of the first VLK_INVISIBLE_STRAY character from `from` on, or the size of the text. */
size_t vlk__find_stray(vlk_text text, size_t from);

/* Whether the character has no shape and no width, wherever it stands. */
bool vlk__is_never_drawn(int32_t code_point);
bool vlk__changes_direction(int32_t code_point);

/* Such as "zero width space". */
const char *vlk__invisible_name(int32_t code_point);

#endif
