/* The hash of a key in the index of a .vlkb file, which the format fixes. */
#include "tree/image_format.h"

#define XXH_INLINE_ALL
#define XXH_NO_STDLIB
#include <xxhash.h>

uint32_t vlk__key_hash(vlk_text key)
{
    return (uint32_t)(XXH3_64bits(key.data, key.size) >> 32);
}
