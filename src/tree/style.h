/* What each style can hold, and how a TrueValue changes on its way into one. */
#ifndef VLK_TREE_STYLE_H
#define VLK_TREE_STYLE_H

#include "hash/hash.h"
#include "number/number.h"
#include "scan/words.h"
#include "tree/doc.h"

typedef struct vlk__scalar {
    vlk__kind kind;
    vlk_text text;
} vlk__scalar;

/* These return NULL, or what the style cannot hold, to follow "the Varkor style cannot hold". The
 * converted text may be in `digits`. */
const char *vlk__convert_scalar(vlk_style style, vlk__scalar *scalar,
                                char digits[VLK_PLAIN_DIGITS_ROOM]);
const char *vlk__key_style_error(vlk_style style, vlk_text key);

/* Whether the key cannot be written without quotes. */
bool vlk__key_needs_quotes(vlk_text key);
/* The same, or it would draw a warning without them. */
bool vlk__key_wants_quotes(vlk_text key);

/* A quick test that most keys pass, with every byte from '0' to '~' and no colon. Such a key is
 * valid, and plain in any style. */
VLK_INLINE bool vlk__is_simple_key(vlk_text key)
{
    if (key.size - 1 >= 16)
        return false;
    uint64_t first = 0;
    uint64_t last = 0;
    if (key.size >= 8) {
        first = vlk__native64(key.data);
        last = vlk__native64(key.data + key.size - 8);
    } else {
        first = last = vlk__short_word(key) | (key.size < 4 ? VLK_EACH_BYTE('x') << 24 : 0);
    }
    return !((first | last | (first + VLK_EACH_BYTE(1)) | (last + VLK_EACH_BYTE(1))) &
             VLK_EACH_BYTE(0x80)) &&
           !(vlk__word_below(first, '0') | vlk__word_equal(first, ':') |
             vlk__word_below(last, '0') | vlk__word_equal(last, ':'));
}

#endif
