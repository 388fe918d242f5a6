/* The fixture that the tests of live objects share. */
#include "live_rig.h"

vlk_live *live;
char live_events[4096];

static void keep_event(void *context, const vlk_live_event *event)
{
    (void)context;
    size_t size = strlen(live_events);
    snprintf(live_events + size, sizeof live_events - size, "%s%c%s", size ? " " : "",
             " +~>-"[event->kind], event -> path);
    /* Reads all of it, for the sanitizer. */
    cr_expect(vlk_bind_equal(event->table, event->object, event->object));
}

void live_stop(void)
{
    vlk_live_free(live);
    rig_stop();
}

void live_load(const char *text, size_t max_undo_bytes)
{
    vlk_live_options options = {.on_reload = keep_event, .max_undo_bytes = max_undo_bytes};
    vlk_live_free(live);
    live =
        vlk_live_load(rig.binder, VLK_TABLE(Node), &rig.node, rig_read(text), &options, &rig.log);
    must(live);
}

bool live_reload(const char *text)
{
    live_events[0] = '\0';
    return vlk_live_reload(live, rig_read(text), &rig.log);
}

const char *live_save(void)
{
    must(vlk_live_save(live, rig.doc, &rig.log));
    return rig_save();
}
