/* The rig of the binding tests, with its Node kept live. */
#ifndef VLK_TESTS_LIVE_RIG_H
#define VLK_TESTS_LIVE_RIG_H

#include "bind/rig.h"

#include <valkor/live.h>

extern vlk_live *live;
/* "+path", "~path", ">path" or "-path" for each object that the last reload added, changed, moved
 * or removed, with a space between. */
extern char live_events[4096];

void live_stop(void);
void live_load(const char *text, size_t max_undo_bytes);
bool live_reload(const char *text);
/* Saves into the rig's document, and returns its text. */
const char *live_save(void);

#define must(call) cr_assert(call, "%s", rig.messages)

#endif
