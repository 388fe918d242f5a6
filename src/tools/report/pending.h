/* Findings that wait, so that those of a later check can be put among them in reading order. */
#ifndef VLK_TOOLS_REPORT_PENDING_H
#define VLK_TOOLS_REPORT_PENDING_H

#include <valkor/valkor.h>

/* Start with `to`, and the rest zeroed. */
typedef struct held_findings {
    vlk_log *to;
    struct held_copy *first, *last;
} held_findings;

/* A log that holds what it gets. */
vlk_log held_log(held_findings *held);
/* A log that passes each finding on, after the held ones that stand before it. */
vlk_log held_merging_log(held_findings *held);
/* Passes on the rest. */
void held_finish(held_findings *held);

#endif
