/* Recognising a container, such as a level's layer, by what the containers inside it kept. */
#ifndef VLK_MATCH_NESTED_EDIT_H
#define VLK_MATCH_NESTED_EDIT_H

#include "match/digest.h"

/* Whether the two have the same keys and plain Values, and differ only inside containers that each
 * kept at least half of their children. */
bool vlk__is_nested_edit(const vlk__comparison *c, vlk__subtree before, vlk__subtree after);

#endif
