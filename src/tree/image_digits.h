/* Doubles whose text has 17 significant digits, as C's %.17g writes them. Many programs save JSON
 * so, and a .vlkb file can hold such a number without its text. */
#ifndef VLK_TREE_IMAGE_DIGITS_H
#define VLK_TREE_IMAGE_DIGITS_H

#include "base/assert.h"
#include "number/number.h"
#include "number/wide.h"

VLK_INLINE uint64_t vlk__power_of_five(unsigned exponent)
{
    static const uint64_t powers[] = {1,
                                      5,
                                      25,
                                      125,
                                      625,
                                      3125,
                                      15625,
                                      78125,
                                      390625,
                                      1953125,
                                      9765625,
                                      48828125,
                                      244140625,
                                      1220703125,
                                      6103515625,
                                      30517578125,
                                      152587890625,
                                      762939453125,
                                      3814697265625,
                                      19073486328125,
                                      95367431640625,
                                      476837158203125,
                                      2384185791015625};
    VLK_ASSERT(exponent < VLK_COUNT_OF(powers));
    return powers[exponent];
}

/* As %.17g for zero, and from 1e-4 up to 1e15. Any other double gets its shortest text. */
size_t vlk__print_seventeen_digits(uint64_t bits, char out[VLK_NUMBER_ROOM]);

#endif
