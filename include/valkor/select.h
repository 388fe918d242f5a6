/* Paths that select any number of Values. The conventions of valkor.h hold here too. */
#ifndef VALKOR_SELECT_H
#define VALKOR_SELECT_H

#include "valkor.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Start from a zeroed one. Selecting into it again replaces its contents and reuses its memory,
 * which comes from the allocator of the first document that it was used with. */
typedef struct vlk_selection {
    const vlk_value *values; /* in reading order; none of them holds another */
    size_t count;
    vlk_buffer memory; /* private */
    void *reserved[2];
} vlk_selection;

/* Finds every Value that `path` leads to, starting at `from`. Any path of vlk_find_path will do,
 * and these steps choose among the children of a container of either kind:
 *
 *   [*]              all of them
 *   [Id=sword]       those whose :Id: is this text, or the same number in another spelling
 *   [Id="a]b"]       the same for exactly this text, in quotes and with escapes
 *   [Stats.Tier=2]   any path of vlk_find_path may stand before the `=`, such as "a key"
 *   [=rare]          those that are this text or number themselves
 *
 * A Value from which the rest of the path leads nowhere is left out, and finding nothing is no
 * failure. The call fails, and leaves `out` empty, for an invalid path or handle or lack of memory.
 * The handles follow their Values through edits, so the caller may change or remove each in turn.
 */
VLK_API bool vlk_select(vlk_value from, const char *path, vlk_selection *out, vlk_error *error);
VLK_API void vlk_selection_free(vlk_selection *selection);

#ifdef __cplusplus
}
#endif

#endif
