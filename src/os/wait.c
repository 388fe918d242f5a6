/* Yielding and sleeping, on Windows and on POSIX systems. */
#include "os/feature_macros.h"

#include "os/wait.h"

#ifdef _WIN32
#include "os/windows_path.h"
#else
#include <sched.h>
#include <time.h>
#endif

enum {
    YIELDS_BEFORE_SLEEP = 4
};

void vlk__os_back_off(unsigned tries)
{
#ifdef _WIN32
    Sleep(tries < YIELDS_BEFORE_SLEEP ? 0 : 1);
#else
    if (tries < YIELDS_BEFORE_SLEEP)
        sched_yield();
    else
        nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
#endif
}
