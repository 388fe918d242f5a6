/* Eight decimal digits in one 64-bit word, the first digit in the lowest byte. */
#ifndef VLK_NUMBER_DIGIT_WORDS_H
#define VLK_NUMBER_DIGIT_WORDS_H

#include "scan/words.h"

#include <stdbool.h>
#include <string.h>

/* Takes '0' off eight characters, so that each digit becomes its value. */
VLK_INLINE uint64_t vlk__load_digits(const char *at)
{
    return vlk__word_load(at) ^ VLK_EACH_BYTE('0');
}

VLK_INLINE void vlk__store_digits(char *at, uint64_t digits)
{
    uint64_t word = digits ^ VLK_EACH_BYTE('0');
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    memcpy(at, &word, sizeof word);
}

VLK_INLINE bool vlk__all_digits(uint64_t digits)
{
    return (((digits + VLK_EACH_BYTE(0x80 - 10)) | digits) & VLK_EACH_BYTE(0x80)) == 0;
}

/* Joins neighbours into numbers of two digits, then four, then eight. */
VLK_INLINE uint32_t vlk__join_digits(uint64_t digits)
{
    uint64_t twos = (digits * (1 + (10U << 8)) >> 8) & 0x00FF00FF00FF00FFU;
    uint64_t fours = (twos * (1 + (100U << 16)) >> 16) & 0x0000FFFF0000FFFFU;
    return (uint32_t)(fours * (1 + (UINT64_C(10000) << 32)) >> 32);
}

VLK_INLINE uint32_t vlk__join_four_digits(uint32_t digits)
{
    uint32_t twos = (digits * (1 + (10U << 8)) >> 8) & 0x00FF00FFU;
    return twos * (1 + (100U << 16)) >> 16;
}

/* The reverse of vlk__join_digits, for a number below 10^8. Each step divides all its fields at
 * once, multiplying by a reciprocal that is exact over the field's range. */
VLK_INLINE uint64_t vlk__split_digits(uint32_t number)
{
    uint64_t upper = number / 10000;
    uint64_t fours = ((uint64_t)number << 32) - upper * ((UINT64_C(10000) << 32) - 1);
    upper = (fours * 10486 >> 20) & 0x0000007F0000007FU;
    uint64_t twos = (fours << 16) - upper * ((100U << 16) - 1);
    upper = (twos * 103 >> 10) & 0x000F000F000F000FU;
    return (twos << 8) - upper * ((10U << 8) - 1);
}

#endif
