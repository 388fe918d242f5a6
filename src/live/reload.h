/* Reloading compares three versions of each member: the live one, and the file's before and after.
 * What differs between the last two is copied into the first, through a journal. */
#ifndef VLK_LIVE_RELOAD_H
#define VLK_LIVE_RELOAD_H

#include "live/live.h"
#include "live/members.h"

typedef struct vlk__reload {
    vlk__bind_context *context;
    vlk__object_journal journal;
    const vlk_buffer *reverted; /* as in vlk_live; NULL if there are none */
    bool wants_events;
    vlk_buffer events, paths;
    bool changed; /* in the nearest object around */
} vlk__reload;

typedef struct vlk__versions {
    const struct vlk__versions *outer; /* the container, with any pointer to it followed */
    vlk__type_info *type;
    char *live;
    const char *before, *after;
    const vlk__member_path *path;
    bool are_prefabs; /* `before` and `after` are, or are in, the two versions of a prefab */
} vlk__versions;

/* reload.c. The second is for the root and what a pointer, list or map holds, and reports it. */
void vlk__reload_member(vlk__reload *reload, const vlk__versions *member);
void vlk__reload_held(vlk__reload *reload, vlk__versions *held);
/* Takes the file's value as a whole, if that has changed. */
void vlk__reload_whole(vlk__reload *reload, const vlk__versions *member);
/* Bring the instances in what the file does not have up to date with their prefabs. The second
 * is a visitor, whose data is the reload; it also reports a member that is held. */
void vlk__refresh_instances(vlk__reload *reload, const vlk__object_member *member);
void vlk__refresh_held(void *data, const vlk__object_member *member);

/* reload_elements.c: a LIST, MAP or MIXED. */
void vlk__reload_elements(vlk__reload *reload, const vlk__versions *container);

/* reload_events.c. The second also reports the objects inside. */
void vlk__add_event(vlk__reload *reload, vlk_live_event_kind kind,
                    const vlk__object_member *member);
void vlk__add_events_within(vlk__reload *reload, vlk_live_event_kind kind,
                            const vlk__object_member *member);
/* Hands over those for removed objects, or all the others. */
void vlk__deliver_events(const vlk__reload *reload, const vlk_live_options *options, bool removals);

/* Whether it is a struct that events are about, or a pointer to one. */
VLK_INLINE bool vlk__is_object_type(const vlk_table *table)
{
    table = table->kind == VLK_TABLE_POINTER ? vlk_table_item(table) : table;
    return table->kind == VLK_TABLE_STRUCT && !vlk__operations(table)->positional;
}

#endif
