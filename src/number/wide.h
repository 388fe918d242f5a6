/* Integer operations that C lacks. */
#ifndef VLK_NUMBER_WIDE_H
#define VLK_NUMBER_WIDE_H

#include "base/compiler.h"

typedef struct vlk__wide {
    uint64_t high, low;
} vlk__wide;

VLK_INLINE vlk__wide vlk__wide_product(uint64_t a, uint64_t b)
{
#if !defined(VLK_PORTABLE) && defined(__SIZEOF_INT128__)
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (vlk__wide){(uint64_t)(product >> 64), (uint64_t)product};
#elif !defined(VLK_PORTABLE) && (defined(_M_X64) || defined(_M_ARM64))
    return (vlk__wide){__umulh(a, b), a * b};
#else
    uint64_t a_low = (uint32_t)a;
    uint64_t b_low = (uint32_t)b;
    uint64_t first = (a >> 32) * b_low + (a_low * b_low >> 32);
    uint64_t second = a_low * (b >> 32) + (uint32_t)first;
    return (vlk__wide){(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), a * b};
#endif
}

/* `bits` must not be 0. */
VLK_INLINE unsigned vlk__leading_zeros(uint64_t bits)
{
#if defined(__GNUC__)
    return (unsigned)__builtin_clzll(bits);
#else
    unsigned long index;
    if (_BitScanReverse(&index, (uint32_t)(bits >> 32)))
        return 31 - index;
    _BitScanReverse(&index, (uint32_t)bits);
    return 63 - index;
#endif
}

#endif
