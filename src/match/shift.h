/* Telling a list whose elements slid along, as in a map that was scrolled, from one whose elements
 * changed where they stand. */
#ifndef VLK_MATCH_SHIFT_H
#define VLK_MATCH_SHIFT_H

#include "match/digest.h"

/* Each version is `count` digests side by side. */
bool vlk__may_have_shifted(vlk__comparison *c, const vlk__digest *before, const vlk__digest *after,
                           uint32_t count);

/* Gives a signature only to the places that differ, and returns how many do. */
uint32_t vlk__sign_changed_places(vlk__pairing *pairing, const vlk__digest *before,
                                  const vlk__digest *after);

#endif
