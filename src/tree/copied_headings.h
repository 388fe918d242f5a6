/* Keeping a heading that came with a copy, when the item below it leaves.
 *
 * A heading that was read is found again in the text (trivia.h). One that was copied exists only
 * among the item's own comments, so it has to be handed on. */
#ifndef VLK_TREE_COPIED_HEADINGS_H
#define VLK_TREE_COPIED_HEADINGS_H

#include "tree/node.h"

/* These return false, and change nothing that can be seen, when memory runs out. */

/* To be called before the children of an open item from `first` up to `end` are removed or moved.
 * Their headings go to the child after them, or else to the end of the container. */
bool vlk__hand_on_headings(vlk_doc *doc, uint32_t open, size_t first, size_t end);
/* The same for one child. */
bool vlk__hand_on_heading(vlk_doc *doc, uint32_t child);
/* To be called before the comments above `copy` replace those of the item `id`. */
bool vlk__keep_heading(vlk_doc *doc, uint32_t id, uint32_t copy);

#endif
