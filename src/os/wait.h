/* Pointers that threads share, and a lock that waits without using the processor. */
#ifndef VLK_OS_WAIT_H
#define VLK_OS_WAIT_H

#include <stddef.h>

#ifndef __GNUC__
#include <intrin.h>
#endif

/* Call this each time that a lock is found taken, with the number of earlier `tries`. The first few
 * calls yield the processor, which is enough if the holder is running. Later ones sleep briefly. */
void vlk__os_back_off(unsigned tries);

static inline void *vlk__os_load_shared(void **slot)
{
#if defined(__GNUC__)
    return __atomic_load_n(slot, __ATOMIC_ACQUIRE);
#else
    return _InterlockedCompareExchangePointer(slot, NULL, NULL);
#endif
}

static inline void *vlk__os_exchange_shared(void **slot, void *pointer)
{
#if defined(__GNUC__)
    return __atomic_exchange_n(slot, pointer, __ATOMIC_ACQ_REL);
#else
    return _InterlockedExchangePointer(slot, pointer);
#endif
}

/* A lock is a pointer, which is NULL while it is free. */
static inline void vlk__os_lock(void **lock)
{
    for (unsigned tries = 0; vlk__os_exchange_shared(lock, lock); tries++)
        vlk__os_back_off(tries);
}

static inline void vlk__os_unlock(void **lock)
{
    vlk__os_exchange_shared(lock, NULL);
}

#endif
