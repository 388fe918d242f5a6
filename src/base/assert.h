/* VLK_ASSERT states an invariant of the library's own data, never a fact about a user's input.
 *
 * It is checked only if VLK_ASSERTIONS is defined, which the build does for -Dtests=enabled and
 * -Dfuzz=true. Otherwise the condition must compile but is not evaluated, so a user's build never
 * aborts, whatever NDEBUG says. */
#ifndef VLK_BASE_ASSERT_H
#define VLK_BASE_ASSERT_H

#if defined(VLK_ASSERTIONS)
#include <stdio.h>
#include <stdlib.h>

static inline _Noreturn void vlk__assertion_failed(const char *file, int line, const char *text)
{
    (void)fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, text);
    abort();
}

#define VLK_ASSERT(condition)                                                                      \
    ((condition) ? (void)0 : vlk__assertion_failed(__FILE__, __LINE__, #condition))
#else
#define VLK_ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
