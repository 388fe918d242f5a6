/* Holding what the passes of a check find, until it can be logged in reading order. */
#ifndef VLK_CHECK_FINDINGS_H
#define VLK_CHECK_FINDINGS_H

#include <valkor/valkor.h>

/* Each pass finds things in reading order. At one offset, an earlier pass is logged first. */
typedef enum vlk__pass {
    VLK_PASS_SYNTAX,
    VLK_PASS_DIALECT,
    VLK_PASS_TREE,
    VLK_PASS_CHARACTERS,
    VLK_PASS_NUMBERS,
    VLK_PASS_COUNT
} vlk__pass;

typedef struct vlk__findings {
    size_t limit;
    const char *const *ignore; /* the rules whose warnings are left out */
    bool out_of_memory;
    size_t counts[VLK_PASS_COUNT][2]; /* by severity; each stops at one past the limit */
    vlk_buffer queues[VLK_PASS_COUNT];
    vlk_buffer strings; /* the reasons and hints */
} vlk__findings;

void vlk__findings_start(vlk__findings *findings, size_t limit, const char *const *ignore,
                         const vlk_allocator *allocator);

/* False once another such finding could not change what is logged. */
static inline bool vlk__findings_want(const vlk__findings *findings, vlk__pass pass,
                                      vlk_severity severity)
{
    return findings->counts[pass][severity] <= findings->limit && !findings->out_of_memory;
}

/* Copies the reason and the hint; the rule has to outlive the findings. */
void vlk__findings_add(vlk__findings *findings, vlk__pass pass, const vlk_finding *finding,
                       size_t noticed);

/* Logs the first errors up to the limit and, in the room that they leave, the first warnings. Frees
 * everything, and returns whether there was no error. */
bool vlk__findings_finish(vlk__findings *findings, const char *file, vlk_log *log);

#endif
