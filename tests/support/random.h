/* Seeded random numbers (SplitMix64), the same on every platform. */
#ifndef VLK_SUPPORT_RANDOM_H
#define VLK_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Any state is a good seed: `test_random random = {1};` */
typedef struct test_random {
    uint64_t state;
} test_random;

static inline uint64_t random_next(test_random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* From 0 to `limit` - 1, or 0 if `limit` is 0. */
static inline size_t random_below(test_random *random, size_t limit)
{
    return limit ? (size_t)(random_next(random) % limit) : 0;
}

static inline bool random_chance(test_random *random, unsigned percent)
{
    return random_below(random, 100) < percent;
}

static inline double random_real(test_random *random, double low, double high)
{
    return low + (high - low) * ((double)(random_next(random) >> 11) * 0x1p-53);
}

#endif
