/* Atomic operations on a word, for what readers of a document fill in while sharing it. A load sees
 * everything that the thread which stored the value wrote before. MSVC has no <stdatomic.h>. */
#ifndef VLK_BASE_ATOMIC_H
#define VLK_BASE_ATOMIC_H

#include "base/compiler.h"

#include <stdbool.h>

/* NOLINTBEGIN(readability-non-const-parameter): the linter does not see these builtins write. */
VLK_INLINE uint32_t vlk__atomic_load(uint32_t *word)
{
#if defined(__GNUC__)
    return __atomic_load_n(word, __ATOMIC_ACQUIRE);
#else
    return (uint32_t)_InterlockedCompareExchange((volatile long *)word, 0, 0);
#endif
}

VLK_INLINE void vlk__atomic_store(uint32_t *word, uint32_t value)
{
#if defined(__GNUC__)
    __atomic_store_n(word, value, __ATOMIC_RELEASE);
#else
    _InterlockedExchange((volatile long *)word, (long)value);
#endif
}

/* Stores `value` if the word is `expected`, and returns whether it was. */
VLK_INLINE bool vlk__atomic_swap_if(uint32_t *word, uint32_t expected, uint32_t value)
{
#if defined(__GNUC__)
    return __atomic_compare_exchange_n(word, &expected, value, false, __ATOMIC_ACQ_REL,
                                       __ATOMIC_ACQUIRE);
#else
    return _InterlockedCompareExchange((volatile long *)word, (long)value, (long)expected) ==
           (long)expected;
#endif
}
/* NOLINTEND(readability-non-const-parameter) */

#endif
