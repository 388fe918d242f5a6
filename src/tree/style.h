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

/* The top bit of a byte stays set only if it is from '-' to '~', and no slash or colon. A sum
 * carries into the next byte only from one that fails. */
VLK_INLINE uint64_t vlk__simple_key_bytes(uint64_t word)
{
    return ~(word | (word + VLK_EACH_BYTE(1))) & (word + VLK_EACH_BYTE(0x80 - '-')) &
           ((word ^ VLK_EACH_BYTE('/')) + VLK_EACH_BYTE(0x7F)) &
           ((word ^ VLK_EACH_BYTE(':')) + VLK_EACH_BYTE(0x7F));
}

/* A quick test that most keys pass, with up to 64 of those bytes. Such a key is valid, and plain in
 * any style. */
VLK_INLINE bool vlk__is_simple_key(vlk_text key)
{
    if (key.size - 1 >= 64)
        return false;
    uint64_t simple = 0;
    if (key.size <= 8) {
        simple = vlk__simple_key_bytes(vlk__short_word(key) |
                                       (key.size < 4 ? VLK_EACH_BYTE('x') << 24 : 0));
    } else {
        simple = vlk__simple_key_bytes(vlk__native64(key.data + key.size - 8));
        size_t at = 0;
        do
            simple &= vlk__simple_key_bytes(vlk__native64(key.data + at));
        while (VLK_UNLIKELY((at += 8) < key.size - 8));
    }
    return (~simple & VLK_EACH_BYTE(0x80)) == 0;
}

#endif
