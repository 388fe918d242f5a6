/* A seeded hash, so that the author of a file cannot choose keys that collide. */
#ifndef VLK_HASH_HASH_H
#define VLK_HASH_HASH_H

#include "base/compiler.h"

#include <string.h>
#include <valkor/valkor.h>

/* The two halves of the 128-bit product, folded together. */
VLK_INLINE uint64_t vlk__fold_product(uint64_t a, uint64_t b)
{
#if defined(__SIZEOF_INT128__)
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    uint64_t low = (a & UINT32_MAX) * (b & UINT32_MAX);
    uint64_t middle = (a >> 32) * (b & UINT32_MAX) + (low >> 32);
    uint64_t other = (a & UINT32_MAX) * (b >> 32) + (middle & UINT32_MAX);
    return (a * b) ^ ((a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32));
#endif
}

VLK_INLINE uint64_t vlk__native64(const char *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

VLK_INLINE uint64_t vlk__native32(const char *at)
{
    uint32_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

/* Text of up to eight bytes as one word: equal words and sizes mean equal text. */
VLK_INLINE uint64_t vlk__short_word(vlk_text text)
{
    if (text.size >= 4)
        return vlk__native32(text.data) << 32 | vlk__native32(text.data + text.size - 4);
    if (text.size == 0)
        return 0;
    const uint8_t *bytes = (const uint8_t *)text.data;
    return (uint64_t)bytes[0] << 16 | (uint64_t)bytes[text.size / 2] << 8 | bytes[text.size - 1];
}

/* Keys are mostly short, where a call to memcmp would cost more than the comparison. */
VLK_INLINE bool vlk__keys_equal(vlk_text a, vlk_text b)
{
    if (a.size != b.size)
        return false;
    if (a.size <= 8)
        return vlk__short_word(a) == vlk__short_word(b);
    if (vlk__native64(a.data + a.size - 8) != vlk__native64(b.data + a.size - 8))
        return false;
    return a.size <= 16 ? vlk__native64(a.data) == vlk__native64(b.data)
                        : memcmp(a.data, b.data, a.size - 8) == 0;
}

#define VLK_GOLDEN UINT64_C(0x9E3779B97F4A7C15)

/* `state` must depend on the seed too, and in another way, or the two words could be swapped. */
VLK_INLINE uint64_t vlk__hash_words(uint64_t seed, uint64_t word, uint64_t state)
{
    return vlk__fold_product(vlk__fold_product(word ^ seed, state ^ VLK_GOLDEN), VLK_GOLDEN);
}

VLK_INLINE uint64_t vlk__hash(uint64_t seed, vlk_text text)
{
    uint64_t state = (seed + text.size) * VLK_GOLDEN;
    if (text.size <= 8)
        return vlk__hash_words(seed, vlk__short_word(text), state);
    size_t at = 0;
    for (; VLK_UNLIKELY(at + 16 < text.size); at += 8)
        state += vlk__fold_product(vlk__native64(text.data + at) ^ seed, state ^ VLK_GOLDEN);
    return vlk__hash_words(seed, vlk__native64(text.data + text.size - 8),
                           state ^ vlk__native64(text.data + at));
}

#endif
