/* Unsigned integers of a few thousand bits, for the rare numbers that 64 bits cannot settle. */
#ifndef VLK_NUMBER_BIG_H
#define VLK_NUMBER_BIG_H

#include <stddef.h>
#include <stdint.h>

/* Callers keep their numbers within this many limbs; nothing here checks. */
enum {
    VLK_BIG_LIMBS = 96
};

typedef struct vlk__big {
    size_t count; /* the last limb is never 0, so zero has none */
    uint32_t limb[VLK_BIG_LIMBS];
} vlk__big;

void vlk__big_set(vlk__big *big, uint64_t number);

/* `factor` must not be 0. */
void vlk__big_multiply_add(vlk__big *big, uint32_t factor, uint32_t addend);

/* Multiplies by 2^twos * 5^fives. */
void vlk__big_scale(vlk__big *big, unsigned twos, unsigned fives);

/* Returns the remainder. */
uint32_t vlk__big_divide(vlk__big *big, uint32_t divisor);

/* Returns -1, 0 or 1. */
int vlk__big_compare(const vlk__big *a, const vlk__big *b);

#endif
