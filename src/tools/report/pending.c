/* Queues the findings of one check, and merges those of a second among them by position. */
#include "tools/report/pending.h"

#include "tools/cli/output.h"

#include <stdlib.h>
#include <string.h>

typedef struct pending_finding {
    vlk_finding finding;
    struct pending_finding *next;
    char strings[];
} pending_finding;

static void enqueue(void *context, const vlk_finding *finding)
{
    pending_findings *pending = context;
    vlk_finding kept = *finding;
    const char **strings[] = {&kept.rule,   &kept.file, &kept.path,
                              &kept.reason, &kept.hint, &kept.message};
    size_t size = 0;
    for (size_t i = 0; i < sizeof strings / sizeof *strings; i++)
        size += strlen(*strings[i]) + 1;
    pending_finding *copy = must_have(calloc(1, sizeof *copy + size));
    char *room = copy->strings;
    for (size_t i = 0; i < sizeof strings / sizeof *strings; i++) {
        size = strlen(*strings[i]) + 1;
        *strings[i] = memcpy(room, *strings[i], size);
        room += size;
    }
    copy->finding = kept;
    *(pending->first ? &pending->last->next : &pending->first) = copy;
    pending->last = copy;
}

/* A finding without a position counts as standing at the end. */
static size_t offset_of(const vlk_finding *finding)
{
    return finding->position.line > 0 ? finding->position.offset : SIZE_MAX;
}

static void flush_up_to(pending_findings *pending, size_t offset)
{
    while (pending->first && offset_of(&pending->first->finding) <= offset) {
        pending_finding *copy = pending->first;
        pending->first = copy->next;
        pending->to->callback(pending->to->context, &copy->finding);
        free(copy);
    }
}

static void merge(void *context, const vlk_finding *finding)
{
    pending_findings *pending = context;
    flush_up_to(pending, offset_of(finding));
    pending->to->callback(pending->to->context, finding);
}

vlk_log pending_queue_log(pending_findings *pending)
{
    return (vlk_log){.callback = enqueue, .context = pending};
}

vlk_log pending_merge_log(pending_findings *pending)
{
    return (vlk_log){.callback = merge, .context = pending};
}

void pending_flush(pending_findings *pending)
{
    flush_up_to(pending, SIZE_MAX);
}
