/* What valkor/inline_binary.h calls, and what it takes for granted. */
#include "binary/stored_number.h"

#define INLINE_AGREES(name) ((int)VLK_INLINE_##name == (int)VLK_##name)

_Static_assert(offsetof(vlk_doc, inline_image) == offsetof(vlk_inline_doc, image) &&
                   INLINE_AGREES(TAG_KIND) && INLINE_AGREES(TAG_STORAGE_SHIFT) &&
                   INLINE_AGREES(STORED_TEXT) && INLINE_AGREES(SPAN_LENGTH) &&
                   INLINE_AGREES(SHAPE_STRIDE) && INLINE_AGREES(SHAPE_MEMBERS) &&
                   INLINE_AGREES(MEMBER_SYMBOL) && INLINE_AGREES(MEMBER_OFFSET) &&
                   INLINE_AGREES(MEMBER_DETAIL) && INLINE_AGREES(MEMBER_SIZE),
               "built programs read images through valkor/inline_binary.h");

vlk_inline_number vlk_inline_stored_double(unsigned storage, const uint8_t *at)
{
    if (!vlk__stores_number(storage))
        return (vlk_inline_number){0, false};
    return (vlk_inline_number){vlk__stored_double(storage, at), true};
}
