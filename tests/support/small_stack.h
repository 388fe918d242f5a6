/* Runs a job on the stack that docs/limits.md promises is enough for this kind of build. */
#ifndef VLK_SUPPORT_SMALL_STACK_H
#define VLK_SUPPORT_SMALL_STACK_H

#include <criterion/criterion.h>
#include <pthread.h>

static inline void on_a_small_stack(void *(*job)(void *), void *context)
{
    pthread_attr_t attributes;
    pthread_t thread;
    cr_assert(!pthread_attr_init(&attributes) &&
              !pthread_attr_setstacksize(&attributes, (size_t)SMALL_STACK_KIB * 1024));
    /* A large frame could step over the usual guard of one page. */
    cr_assert(!pthread_attr_setguardsize(&attributes, (size_t)1 << 20));
    cr_assert(!pthread_create(&thread, &attributes, job, context) && !pthread_join(thread, NULL));
    pthread_attr_destroy(&attributes);
}

#endif
