#include "tools/report/pending.h"

#include "tools/cli/output.h"

#include <stdlib.h>
#include <string.h>

typedef struct held_copy {
    vlk_finding finding;
    struct held_copy *next;
    char strings[];
} held_copy;

static void hold(void *context, const vlk_finding *finding)
{
    held_findings *held = context;
    vlk_finding kept = *finding;
    const char **strings[] = {&kept.rule,   &kept.file, &kept.path,
                              &kept.reason, &kept.hint, &kept.message};
    size_t size = 0;
    for (size_t i = 0; i < sizeof strings / sizeof *strings; i++)
        size += strlen(*strings[i]) + 1;
    held_copy *copy = must_have(calloc(1, sizeof *copy + size));
    char *room = copy->strings;
    for (size_t i = 0; i < sizeof strings / sizeof *strings; i++) {
        size = strlen(*strings[i]) + 1;
        *strings[i] = memcpy(room, *strings[i], size);
        room += size;
    }
    copy->finding = kept;
    *(held->first ? &held->last->next : &held->first) = copy;
    held->last = copy;
}

/* A finding without a position counts as standing at the end. */
static size_t offset_of(const vlk_finding *finding)
{
    return finding->position.line > 0 ? finding->position.offset : SIZE_MAX;
}

static void pass_on_up_to(held_findings *held, size_t offset)
{
    while (held->first && offset_of(&held->first->finding) <= offset) {
        held_copy *copy = held->first;
        held->first = copy->next;
        held->to->callback(held->to->context, &copy->finding);
        free(copy);
    }
}

static void merge(void *context, const vlk_finding *finding)
{
    held_findings *held = context;
    pass_on_up_to(held, offset_of(finding));
    held->to->callback(held->to->context, finding);
}

vlk_log held_log(held_findings *held)
{
    return (vlk_log){.callback = hold, .context = held};
}

vlk_log held_merging_log(held_findings *held)
{
    return (vlk_log){.callback = merge, .context = held};
}

void held_finish(held_findings *held)
{
    pass_on_up_to(held, SIZE_MAX);
}
