/* Integers of either sign, over the whole range of both 64-bit types. */
#ifndef VLK_NUMBER_WHOLE_H
#define VLK_NUMBER_WHOLE_H

#include <stdbool.h>
#include <stdint.h>

/* Any int64 or uint64. A negative one is in two's complement. */
typedef struct vlk__whole {
    uint64_t bits;
    bool negative;
} vlk__whole;

static inline bool vlk__whole_below(vlk__whole a, vlk__whole b)
{
    return a.negative != b.negative ? a.negative : a.bits < b.bits;
}

#endif
