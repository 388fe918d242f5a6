/* Spelling a changed TrueValue in the manner of the one that it replaces. */
#ifndef VLK_TREE_MANNER_H
#define VLK_TREE_MANNER_H

#include "tree/style.h"

/* Respells `scalar`, which is about to replace the Value at `ref`, if that is a hex number or a
 * string that spans lines and `scalar` can be one too. Returns whether it did: then its text may be
 * in `room`, where it may also have been before, and it needs no converting to the document's
 * style. */
bool vlk__keep_manner(const vlk_doc *doc, uint64_t ref, vlk__scalar *scalar,
                      char room[VLK_NUMBER_ROOM]);

#endif
