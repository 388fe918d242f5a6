/* Visiting a Value and all within it in reading order, without recursion. A second Value of the
 * same shape can be walked alongside.
 *
 *     vlk__walk walk = vlk__start_walk(value, twin);
 *     do
 *         ... walk.at, walk.twin ...
 *     while (vlk__walk_on(&walk, true));
 *     if (!vlk__end_walk(&walk))
 *         ... memory ran out ... */
#ifndef VLK_PATCH_WALK_H
#define VLK_PATCH_WALK_H

#include "base/memory.h"
#include "tree/node.h"

typedef struct vlk__walk_level {
    vlk_value container, twin;
    size_t next;
} vlk__walk_level;

typedef struct vlk__walk {
    vlk_value at, twin;
    vlk_buffer levels;
    bool failed;
} vlk__walk;

/* `twin` may be an invalid handle. */
static inline vlk__walk vlk__start_walk(vlk_value top, vlk_value twin)
{
    return (vlk__walk){top, twin, {.allocator = top.doc->allocator}, false};
}

/* Goes to the next Value, which is within this one only if it `descends`. False at the end. */
static inline bool vlk__walk_on(vlk__walk *walk, bool descends)
{
    vlk__walk_level entered = {walk->at, walk->twin, 0};
    if (descends && vlk_size(walk->at) > 0)
        walk->failed |= !vlk__buffer_append(&walk->levels, &entered, sizeof entered);
    for (; walk->levels.size > 0 && !walk->failed; walk->levels.size -= sizeof entered) {
        vlk__walk_level *level =
            (vlk__walk_level *)(void *)(walk->levels.data + walk->levels.size) - 1;
        if (level->next < vlk_size(level->container)) {
            walk->at = vlk_at(level->container, level->next);
            walk->twin = vlk_at(level->twin, level->next++);
            return true;
        }
    }
    return false;
}

static inline bool vlk__end_walk(vlk__walk *walk)
{
    vlk_buffer_free(&walk->levels);
    return !walk->failed;
}

static inline uint64_t vlk__current_ref(vlk_value value)
{
    return vlk__resolve(value.doc, value.ref);
}

#endif
