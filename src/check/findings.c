#include "check/findings.h"

#include "base/memory.h"
#include "base/message.h"

#include <string.h>

typedef struct held_finding {
    vlk_code code;
    vlk_severity severity;
    const char *rule;
    vlk_position position;
    size_t noticed;
    size_t words; /* where the reason starts; the hint follows its NUL */
} held_finding;

void vlk__findings_start(vlk__findings *findings, size_t limit, const vlk_allocator *allocator)
{
    *findings = (vlk__findings){.limit = limit, .words.allocator = *allocator};
    for (size_t pass = 0; pass < VLK_PASS_COUNT; pass++)
        findings->held[pass].allocator = *allocator;
}

void vlk__findings_add(vlk__findings *findings, vlk__pass pass, const vlk_finding *finding,
                       size_t noticed)
{
    if (!vlk__findings_want(findings, pass, finding->severity))
        return;
    held_finding held = {finding->code,     finding->severity, finding->rule,
                         finding->position, noticed,           findings->words.size};
    if (vlk__buffer_append(&findings->words, finding->reason, strlen(finding->reason) + 1) &&
        vlk__buffer_append(&findings->words, finding->hint, strlen(finding->hint) + 1) &&
        vlk__buffer_append(&findings->held[pass], &held, sizeof held))
        findings->counts[pass][finding->severity]++;
    else
        findings->out_of_memory = true;
}

/* `taken` holds, for each pass, the bytes already used. */
static const held_finding *take_earliest(const vlk__findings *findings, size_t *taken)
{
    const held_finding *earliest = NULL;
    size_t from = 0;
    for (size_t pass = 0; pass < VLK_PASS_COUNT; pass++) {
        if (taken[pass] == findings->held[pass].size)
            continue;
        const held_finding *next = (const void *)(findings->held[pass].data + taken[pass]);
        if (!earliest || next->noticed < earliest->noticed) {
            earliest = next;
            from = pass;
        }
    }
    if (earliest)
        taken[from] += sizeof *earliest;
    return earliest;
}

static void log_held(const vlk__findings *findings, size_t errors, const char *file, vlk_log *log)
{
    size_t room[2];
    room[VLK_SEVERITY_ERROR] = errors < findings->limit ? errors : findings->limit;
    room[VLK_SEVERITY_WARNING] = findings->limit - room[VLK_SEVERITY_ERROR];
    size_t taken[VLK_PASS_COUNT] = {0};
    bool left_out = false;
    for (const held_finding *held = take_earliest(findings, taken); held;
         held = take_earliest(findings, taken)) {
        if (room[held->severity] == 0) {
            left_out = true;
            continue;
        }
        room[held->severity]--;
        const char *reason = findings->words.data + held->words;
        vlk__log(log, &(vlk_finding){.code = held->code,
                                     .severity = held->severity,
                                     .rule = held->rule,
                                     .file = file,
                                     .position = held->position,
                                     .reason = reason,
                                     .hint = reason + strlen(reason) + 1});
    }
    if (left_out)
        vlk__log_left_out(log, file,
                          errors > findings->limit ? VLK_SEVERITY_ERROR : VLK_SEVERITY_WARNING,
                          findings->limit);
}

bool vlk__findings_finish(vlk__findings *findings, const char *file, vlk_log *log)
{
    size_t errors = 0;
    for (size_t pass = 0; pass < VLK_PASS_COUNT; pass++)
        errors += findings->counts[pass][VLK_SEVERITY_ERROR];
    log_held(findings, errors, file, log);
    if (findings->out_of_memory)
        vlk__log(log, &(vlk_finding){.code = VLK_ERROR_MEMORY,
                                     .rule = "out-of-memory",
                                     .file = file,
                                     .reason = "out of memory, so the check is incomplete"});
    for (size_t pass = 0; pass < VLK_PASS_COUNT; pass++)
        vlk_buffer_free(&findings->held[pass]);
    vlk_buffer_free(&findings->words);
    return errors == 0 && !findings->out_of_memory;
}
