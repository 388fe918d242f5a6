/* Reversing and discarding a chain of recorded changes. Neither needs memory. */
#ifndef VLK_UNDO_REVERSE_H
#define VLK_UNDO_REVERSE_H

#include "tree/change.h"

/* Reverses the changes from `first` up to `end`, which is left out and may be NULL. Returns them
 * as a chain of their own in the opposite order, which reversing once more undoes. */
vlk__change *vlk__reverse_changes(vlk_doc *doc, vlk__change *first, const vlk__change *end);

/* Frees a chain, which may be empty, with all that only its changes hold. */
void vlk__discard_changes(vlk_doc *doc, vlk__change *first);

#endif
