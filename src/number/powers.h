/* Powers of ten in binary, shared by reading and printing. */
#ifndef VLK_NUMBER_POWERS_H
#define VLK_NUMBER_POWERS_H

#include "number/wide.h"

#include <stdbool.h>

enum {
    VLK_LEAST_POWER = -342,
    VLK_GREATEST_POWER = 324
};

extern const vlk__wide vlk__powers_of_ten[VLK_GREATEST_POWER - VLK_LEAST_POWER + 1];

/* The first 128 bits of 10^power, rounded down. */
VLK_INLINE vlk__wide vlk__power_of_ten(int power)
{
    return vlk__powers_of_ten[power - VLK_LEAST_POWER];
}

/* From 0 to 22: those that a double holds exactly. */
VLK_INLINE double vlk__exact_power_of_ten(int power)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    return powers[power];
}

/* The logarithms are rounded down, and exact over the exponents of a double. Each adds an
 * integer before its shift, because shifting a negative number is not portable. */

VLK_INLINE int vlk__log2_of_ten_to(int power)
{
    return ((power * 1741647 + (2048 << 19)) >> 19) - 2048;
}

/* Of 2^power, or of three quarters of that. */
VLK_INLINE int vlk__log10_of_two_to(int power, bool three_quarters)
{
    return ((power * 315653 - (three_quarters ? 131008 : 0) + (512 << 20)) >> 20) - 512;
}

#endif
