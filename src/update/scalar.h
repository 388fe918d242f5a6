/* Updating one TrueValue from another, which may be in a document of the other style. */
#ifndef VLK_UPDATE_SCALAR_H
#define VLK_UPDATE_SCALAR_H

#include "match/digest.h"

/* Whether the spelling of `to` already means `from`. The digests are of VLK_EQUAL_DATA. */
bool vlk__spells_the_same(vlk__subtree to, vlk__subtree from);

/* Whether `from` is what the number `to` becomes as an exact integer or as a double. */
bool vlk__becomes_plain(vlk__subtree to, vlk__subtree from);

/* Sets a TrueValue, or a Value without a form. Its comments stay. */
bool vlk__assign_scalar(vlk_value to, vlk__subtree from);

#endif
