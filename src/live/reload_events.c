/* What a reload has added, changed and removed. It is kept until the reload has succeeded. */
#include "live/reload.h"

typedef struct kept_event {
    vlk_live_event_kind kind;
    const vlk_table *table;
    void *object;
    size_t path; /* its offset in the paths */
} kept_event;

void vlk__add_event(vlk__reload *reload, vlk_live_event_kind kind, const vlk__object_member *member)
{
    kept_event event = {kind, member->table, member->address, reload->paths.size};
    if (reload->wants_events && reload->context->errors == 0 &&
        (!vlk__spell_member_path(&reload->paths, member->path) ||
         !vlk__buffer_append(&reload->paths, "", 1) ||
         !vlk__buffer_append(&reload->events, &event, sizeof event)))
        vlk__bind_out_of_memory(reload->context, VLK_NO_VALUE);
}

typedef struct event_walk {
    vlk__reload *reload;
    vlk_live_event_kind kind;
} event_walk;

/* An object is added before those that it holds, and removed after them. */
static void add_event_of_each(void *data, const vlk__object_member *member)
{
    event_walk *walk = data;
    bool is_object = member->is_held && member->table->kind == VLK_TABLE_STRUCT &&
                     vlk__is_object_type(member->table);
    if (is_object && walk->kind == VLK_LIVE_ADDED)
        vlk__add_event(walk->reload, walk->kind, member);
    vlk__visit_members(member, add_event_of_each, walk);
    if (is_object && walk->kind != VLK_LIVE_ADDED)
        vlk__add_event(walk->reload, walk->kind, member);
}

void vlk__add_events_within(vlk__reload *reload, vlk_live_event_kind kind,
                            const vlk__object_member *member)
{
    if (reload->wants_events && reload->context->errors == 0)
        add_event_of_each(&(event_walk){reload, kind}, member);
}

void vlk__deliver_events(const vlk__reload *reload, const vlk_live_options *options, bool removals)
{
    const kept_event *events = (const void *)reload->events.data;
    for (size_t i = 0; reload->context->errors == 0 && i < reload->events.size / sizeof *events;
         i++)
        if ((events[i].kind == VLK_LIVE_REMOVED) == removals)
            options->on_reload(options->context,
                               &(vlk_live_event){.kind = events[i].kind,
                                                 .table = events[i].table,
                                                 .object = events[i].object,
                                                 .path = reload->paths.data + events[i].path});
}
