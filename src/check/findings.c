/* Queues each pass's findings, and merges the queues into the log. */
#include "check/findings.h"

#include "base/memory.h"
#include "base/message.h"
#include "check/ignore.h"

#include <string.h>

typedef struct queued_finding {
    vlk_code code;
    vlk_severity severity;
    const char *rule;
    vlk_position position;
    size_t noticed;
    size_t strings; /* where the reason starts; the hint follows its NUL */
} queued_finding;

void vlk__findings_start(vlk__findings *findings, size_t limit, const char *const *ignore,
                         const vlk_allocator *allocator)
{
    *findings = (vlk__findings){.limit = limit, .ignore = ignore, .strings.allocator = *allocator};
    for (size_t pass = 0; pass < VLK_PASS_COUNT; pass++)
        findings->queues[pass].allocator = *allocator;
}

void vlk__findings_add(vlk__findings *findings, vlk__pass pass, const vlk_finding *finding,
                       size_t noticed)
{
    if (!vlk__findings_want(findings, pass, finding->severity))
        return;
    queued_finding queued = {finding->code,     finding->severity, finding->rule,
                             finding->position, noticed,           findings->strings.size};
    if (vlk__buffer_append(&findings->strings, finding->reason, strlen(finding->reason) + 1) &&
        vlk__buffer_append(&findings->strings, finding->hint, strlen(finding->hint) + 1) &&
        vlk__buffer_append(&findings->queues[pass], &queued, sizeof queued))
        findings->counts[pass][finding->severity]++;
    else
        findings->out_of_memory = true;
}

/* `taken` holds, for each pass, the bytes already used. */
static const queued_finding *take_earliest(const vlk__findings *findings, size_t *taken)
{
    const queued_finding *earliest = NULL;
    size_t from = 0;
    for (size_t pass = 0; pass < VLK_PASS_COUNT; pass++) {
        if (taken[pass] == findings->queues[pass].size)
            continue;
        const queued_finding *next = (const void *)(findings->queues[pass].data + taken[pass]);
        if (!earliest || next->noticed < earliest->noticed) {
            earliest = next;
            from = pass;
        }
    }
    if (earliest)
        taken[from] += sizeof *earliest;
    return earliest;
}

static void log_queued(const vlk__findings *findings, size_t errors, const char *file, vlk_log *log)
{
    size_t room[2];
    room[VLK_SEVERITY_ERROR] = errors < findings->limit ? errors : findings->limit;
    room[VLK_SEVERITY_WARNING] = findings->limit - room[VLK_SEVERITY_ERROR];
    size_t taken[VLK_PASS_COUNT] = {0};
    bool left_out = false;
    for (const queued_finding *queued = take_earliest(findings, taken); queued;
         queued = take_earliest(findings, taken)) {
        if (room[queued->severity] == 0) {
            left_out = true;
            continue;
        }
        room[queued->severity]--;
        const char *reason = findings->strings.data + queued->strings;
        vlk__log(log, &(vlk_finding){.code = queued->code,
                                     .severity = queued->severity,
                                     .rule = queued->rule,
                                     .file = file,
                                     .position = queued->position,
                                     .reason = reason,
                                     .hint = reason + strlen(reason) + 1});
    }
    if (left_out &&
        (errors > findings->limit || !vlk__rule_is_listed(findings->ignore, "too-many-findings")))
        vlk__log_left_out(log, file,
                          errors > findings->limit ? VLK_SEVERITY_ERROR : VLK_SEVERITY_WARNING,
                          findings->limit);
}

bool vlk__findings_finish(vlk__findings *findings, const char *file, vlk_log *log)
{
    size_t errors = 0;
    for (size_t pass = 0; pass < VLK_PASS_COUNT; pass++)
        errors += findings->counts[pass][VLK_SEVERITY_ERROR];
    log_queued(findings, errors, file, log);
    if (findings->out_of_memory)
        vlk__log(log, &(vlk_finding){.code = VLK_ERROR_MEMORY,
                                     .rule = "out-of-memory",
                                     .file = file,
                                     .reason = "out of memory, so the check is incomplete"});
    for (size_t pass = 0; pass < VLK_PASS_COUNT; pass++)
        vlk_buffer_free(&findings->queues[pass]);
    vlk_buffer_free(&findings->strings);
    return errors == 0 && !findings->out_of_memory;
}
