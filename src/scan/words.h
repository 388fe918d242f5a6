/* Tests on the eight bytes of a word at once. A byte is marked by setting its top bit. */
#ifndef VLK_SCAN_WORDS_H
#define VLK_SCAN_WORDS_H

#include "base/compiler.h"

#include <string.h>

enum {
    VLK_WORD = 8
};

#define VLK_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (uint8_t)(byte))

/* The first byte is the lowest, whatever the byte order. */
VLK_INLINE uint32_t vlk__half_word_load(const char *at)
{
    uint32_t half;
    memcpy(&half, at, sizeof half);
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    half = __builtin_bswap32(half);
#endif
    return half;
}

VLK_INLINE uint64_t vlk__word_load(const char *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

/* `limit` is at most 0x80. */
VLK_INLINE uint64_t vlk__word_below(uint64_t word, int limit)
{
    uint64_t reached = (word & VLK_EACH_BYTE(0x7F)) + VLK_EACH_BYTE(0x80 - limit);
    return ~(reached | word) & VLK_EACH_BYTE(0x80);
}

VLK_INLINE uint64_t vlk__word_equal(uint64_t word, char byte)
{
    return vlk__word_below(word ^ VLK_EACH_BYTE(byte), 1);
}

/* The marks as eight bits, the first byte lowest. */
VLK_INLINE uint32_t vlk__word_bits(uint64_t marks)
{
    return (uint32_t)((marks * UINT64_C(0x0002040810204081)) >> 56);
}

#endif
