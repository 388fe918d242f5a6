/* What differs between compilers: inlining hints and bit counting. */
#ifndef VLK_BASE_COMPILER_H
#define VLK_BASE_COMPILER_H

#include <stdint.h>

#if defined(__GNUC__)
/* Unoptimised, each forced copy keeps its own locals, which bloats the recursive frames. */
#if defined(__OPTIMIZE__)
#define VLK_INLINE static inline __attribute__((always_inline))
#else
#define VLK_INLINE static inline
#endif
#define VLK_NOINLINE __attribute__((noinline))
#define VLK_INLINES_ALL_CALLS __attribute__((flatten))
#define VLK_COLD __attribute__((noinline, cold))
#define VLK_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define VLK_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define VLK_PREFETCH(address) __builtin_prefetch(address)
#define VLK_ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
/* Hides what a variable holds from the optimiser. */
#define VLK_BARRIER(variable) __asm__("" : "+r"(variable))
#define VLK_UNROLL_4 _Pragma("GCC unroll 4")
#define VLK_IS_CONSTANT(value) __builtin_constant_p(value)
#else
#define VLK_INLINE static __forceinline
#define VLK_NOINLINE __declspec(noinline)
#define VLK_INLINES_ALL_CALLS
#define VLK_COLD __declspec(noinline)
#define VLK_LIKELY(condition) (condition)
#define VLK_UNLIKELY(condition) (condition)
#if defined(_M_X64)
#define VLK_PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define VLK_PREFETCH(address) ((void)(address))
#endif
#define VLK_ASSUME(condition) __assume(condition)
#define VLK_BARRIER(variable) ((void)0)
#define VLK_UNROLL_4
#define VLK_IS_CONSTANT(value) 0
#include <intrin.h>
#endif

/* The address may lie outside the object, where a pointer could not go. */
#define VLK_PREFETCH_BEYOND(at, distance)                                                          \
    VLK_PREFETCH(                                                                                  \
        (const void *)((uintptr_t)(at) + (distance))) /* NOLINT(performance-no-int-to-ptr) */

/* For a table that another file defines, so that it is reached directly and not through the GOT. */
#if defined(__GNUC__) && !defined(_WIN32)
#define VLK_HIDDEN __attribute__((visibility("hidden")))
#else
#define VLK_HIDDEN
#endif

#define VLK_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* `bits` must not be 0. */
VLK_INLINE unsigned vlk__lowest_bit(uint32_t bits)
{
#if defined(__GNUC__)
    return (unsigned)__builtin_ctz(bits);
#else
    unsigned long index;
    _BitScanForward(&index, bits);
    return index;
#endif
}

/* `bits` must not be 0. */
VLK_INLINE unsigned vlk__lowest_bit64(uint64_t bits)
{
#if defined(__GNUC__)
    return (unsigned)__builtin_ctzll(bits);
#else
    return (uint32_t)bits ? vlk__lowest_bit((uint32_t)bits)
                          : 32 + vlk__lowest_bit((uint32_t)(bits >> 32));
#endif
}

VLK_INLINE unsigned vlk__count_bits(uint64_t bits)
{
    bits -= (bits >> 1) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2) & 0x3333333333333333U);
    return (unsigned)((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >> 56);
}

#endif
