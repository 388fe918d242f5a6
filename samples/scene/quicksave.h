/* Saving the whole world to memory, and restoring it from there. */
#ifndef SCENE_QUICKSAVE_H
#define SCENE_QUICKSAVE_H

#include "world.h"

/* `level` is the path that the world was loaded from, which its prefabs are relative to. A failure
 * is printed, and leaves the slot, or the world, as it was. */
bool quicksave(vlk_binder *binder, const World *world, const char *level, vlk_buffer *slot);
bool quickload(vlk_binder *binder, World *world, const char *level, const vlk_buffer *slot);

/* Quicksaves, plays a little, and quickloads, saying what happens. */
bool show_quicksave(vlk_binder *binder, World *world, const char *level);

#endif
