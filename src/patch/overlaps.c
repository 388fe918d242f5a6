/* Records what a layer supplies, and warns where it overrides an earlier layer. */
#include "patch/patcher.h"
#include "patch/walk.h"

void vlk__warn_of_overlap(const vlk__patcher *p, vlk_value value, const vlk__layer_record *earlier,
                          const char *verb, const char *hint)
{
    if (!p->overlaps)
        return;
    char path[VLK_PATH_ROOM];
    char name[VLK_HINT_SIZE];
    char reason[VLK_REASON_SIZE];
    vlk__escape(name, sizeof name, vlk__text(earlier->layer->name), true);
    if (name[0] == '\0')
        (void)snprintf(name, sizeof name, "layer %lu", (unsigned long)earlier->layer->number);
    int size = snprintf(reason, sizeof reason, "%s by %s", verb, name);
    if (earlier->position.line > 0 && size > 0 && (size_t)size < sizeof reason)
        (void)snprintf(reason + size, sizeof reason - (size_t)size, ":%lu",
                       (unsigned long)earlier->position.line);
    vlk_finding finding = vlk__finding_at(value, false, path);
    finding.code = VLK_ERROR_CONFLICT;
    finding.severity = VLK_SEVERITY_WARNING;
    finding.rule = "layer-overlap";
    finding.file = p->steps.doc->name;
    finding.position = vlk_locate_key(p->step.path);
    finding.reason = reason;
    finding.hint = hint;
    vlk__log(p->overlaps, &finding);
}

static const char *outcome_of_overlap(const vlk__walk *walk, vlk_value top, vlk_value replacement)
{
    if (!replacement.ref)
        return "this step removes it";
    if (!vlk_same(walk->at, top))
        return "this step replaces what holds it";
    return vlk_equal(top, replacement) ? "both give it the same value" : "this step wins";
}

/* Only items can have records, so the walk stays out of what is still as it was read. */
bool vlk__warn_of_overlaps(vlk__patcher *p, vlk_value value, vlk_value replacement)
{
    if (!p->is_layer || !p->overlaps)
        return true;
    vlk__walk walk = vlk__start_walk(value, (vlk_value){NULL, 0});
    for (bool goes_on = true; goes_on;) {
        uint64_t ref = vlk__current_ref(walk.at);
        const vlk__layer_record *earlier = vlk__find_record(p->doc, VLK_RECORD_VALUE, ref);
        if (earlier)
            vlk__warn_of_overlap(p, walk.at, earlier, "is also set",
                                 outcome_of_overlap(&walk, value, replacement));
        goes_on =
            vlk__walk_on(&walk, !earlier && vlk__is_item(ref) && !vlk__as_parsed(p->doc, ref));
    }
    return vlk__end_walk(&walk) || vlk__patcher_lacks_memory(p);
}

static bool record_for_item(vlk__patcher *p, vlk__record_kind kind, vlk_value value,
                            vlk_position position)
{
    uint32_t id = vlk__promote_alone(p->doc, value.ref);
    uint64_t ref = id ? vlk__item_ref(p->doc, id) : 0;
    return (ref && vlk__add_record(p->doc, kind, ref, ref, position)) ||
           vlk__patcher_lacks_memory(p);
}

bool vlk__record_key(vlk__patcher *p, vlk_value value, vlk_value in_patch)
{
    return !p->is_layer || record_for_item(p, VLK_RECORD_KEY, value, vlk_locate(in_patch));
}

bool vlk__record_supplied(vlk__patcher *p, vlk_value value, vlk_value twin)
{
    if (!p->is_layer)
        return true;
    vlk__walk walk = vlk__start_walk(value, twin);
    bool done = record_for_item(p, VLK_RECORD_VALUE, value, vlk_locate(twin));
    while (done && vlk__walk_on(&walk, true))
        done = record_for_item(p, VLK_RECORD_VALUE, walk.at, vlk_locate(walk.twin)) &&
               record_for_item(p, VLK_RECORD_KEY, walk.at, vlk_locate_key(walk.twin));
    return (vlk__end_walk(&walk) || vlk__patcher_lacks_memory(p)) && done;
}
