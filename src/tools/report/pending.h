/* Findings that wait, so that those of a later check can be put among them in reading order. */
#ifndef VLK_TOOLS_REPORT_PENDING_H
#define VLK_TOOLS_REPORT_PENDING_H

#include <valkor/valkor.h>

/* Start with `to`, and the rest zeroed. */
typedef struct pending_findings {
    vlk_log *to;
    struct pending_finding *first, *last;
} pending_findings;

/* A log that queues what it gets. */
vlk_log pending_queue_log(pending_findings *pending);
/* A log that passes each finding on, after the pending ones that stand before it. */
vlk_log pending_merge_log(pending_findings *pending);
/* Passes on the rest. */
void pending_flush(pending_findings *pending);

#endif
