/* The two binary formats, described so that one piece of code serves both. */
#ifndef VLK_NUMBER_IEEE_H
#define VLK_NUMBER_IEEE_H

#include "base/compiler.h"

#include <float.h>
#include <stdbool.h>
#include <string.h>

/* Whether each operation on doubles is rounded once, to a double. It is not on the x87, nor where
 * the compiler may rewrite a division. 16 only says how half-precision floats are treated. */
#if defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 0 || FLT_EVAL_METHOD == 16) &&                 \
    !defined(__FAST_MATH__) && !defined(_M_FP_FAST)
#define VLK_EXACT_DOUBLES 1
#else
#define VLK_EXACT_DOUBLES 0
#endif

_Static_assert(sizeof 1.0 == sizeof(double),
               "numbers would be wrong under -fsingle-precision-constant");

/* Returns a number of which the optimiser knows nothing. Flags such as -fassociative-math let it
 * merge operations that must each be rounded, and not every compiler says that they are on. */
VLK_INLINE double vlk__opaque_double(double number)
{
#if defined(__GNUC__) && defined(__SSE2_MATH__)
    __asm__("" : "+x"(number));
    return number;
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__("" : "+w"(number));
    return number;
#else
    volatile double stored = number;
    return stored;
#endif
}

/* A division that is done as written, whatever the flags. */
VLK_INLINE double vlk__divide(double dividend, double divisor)
{
    return vlk__opaque_double(vlk__opaque_double(dividend) / vlk__opaque_double(divisor));
}

typedef struct vlk__ieee {
    int fraction_bits;
    int exponent_bits;
    int least_exponent; /* the smallest subnormal is two to this */
} vlk__ieee;

#define VLK_IEEE_DOUBLE ((vlk__ieee){52, 11, -1074})
#define VLK_IEEE_FLOAT ((vlk__ieee){23, 8, -149})

/* significand * 2^exponent */
typedef struct vlk__binary_number {
    uint64_t significand;
    int exponent;
} vlk__binary_number;

VLK_INLINE bool vlk__ieee_is_float(vlk__ieee format)
{
    return format.fraction_bits == VLK_IEEE_FLOAT.fraction_bits;
}

VLK_INLINE double vlk__ieee_value(vlk__ieee format, uint64_t bits)
{
    if (vlk__ieee_is_float(format)) {
        uint32_t narrow = (uint32_t)bits;
        float single;
        memcpy(&single, &narrow, sizeof single);
        return single;
    }
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

VLK_INLINE uint64_t vlk__ieee_sign(vlk__ieee format)
{
    return UINT64_C(1) << (format.fraction_bits + format.exponent_bits);
}

VLK_INLINE uint64_t vlk__ieee_least_normal(vlk__ieee format)
{
    return UINT64_C(1) << format.fraction_bits;
}

VLK_INLINE uint64_t vlk__ieee_infinity(vlk__ieee format)
{
    return vlk__ieee_sign(format) - vlk__ieee_least_normal(format);
}

/* `bits` has no sign. */
VLK_INLINE vlk__binary_number vlk__ieee_unpack(vlk__ieee format, uint64_t bits)
{
    uint64_t hidden = vlk__ieee_least_normal(format);
    if (VLK_UNLIKELY(bits < hidden))
        return (vlk__binary_number){bits, format.least_exponent};
    return (vlk__binary_number){hidden | (bits & (hidden - 1)),
                                (int)(bits >> format.fraction_bits) - 1 + format.least_exponent};
}

/* The hidden bit, and any carry from rounding, add themselves to the exponent's field. A number
 * that is too large gives the bits of infinity or more. */
VLK_INLINE uint64_t vlk__ieee_pack(vlk__ieee format, uint64_t significand, int exponent)
{
    return ((uint64_t)(exponent - format.least_exponent) << format.fraction_bits) + significand;
}

#endif
