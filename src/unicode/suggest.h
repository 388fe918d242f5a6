/* Finding the name that a misspelled one was probably meant to be. */
#ifndef VLK_UNICODE_SUGGEST_H
#define VLK_UNICODE_SUGGEST_H

#include <valkor/valkor.h>

enum {
    /* Names longer than this many code points neither get nor make suggestions. */
    VLK_SUGGEST_LONGEST = 64
};

/* Start one, offer it each candidate, then read `best`. Nothing is allocated, and the cost of an
 * offer is bounded. Case and Unicode normal form do not count as differences. */
typedef struct vlk__suggestion {
    vlk_text best; /* data is NULL while no candidate is near enough */
    size_t distance;
    size_t length;
    int32_t wanted[VLK_SUGGEST_LONGEST];
} vlk__suggestion;

void vlk__suggest_start(vlk__suggestion *suggestion, vlk_text wanted);
void vlk__suggest_offer(vlk__suggestion *suggestion, vlk_text candidate);

#endif
