/* Integers of either sign, over the whole range of both 64-bit types. */
#ifndef VLK_NUMBER_INTEGER_H
#define VLK_NUMBER_INTEGER_H

#include <stdbool.h>
#include <stdint.h>

/* Any int64 or uint64. A negative one is in two's complement. */
typedef struct vlk__integer {
    uint64_t bits;
    bool negative;
} vlk__integer;

static inline bool vlk__integer_below(vlk__integer a, vlk__integer b)
{
    return a.negative != b.negative ? a.negative : a.bits < b.bits;
}

#endif
