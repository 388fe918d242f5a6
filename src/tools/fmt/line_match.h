/* Which lines of a text are still there after an edit. */
#ifndef VLK_TOOLS_FMT_LINE_MATCH_H
#define VLK_TOOLS_FMT_LINE_MATCH_H

#include "match/pairing.h"

/* Pairs equal lines, in the same order on both sides. Returns false when memory runs out. */
bool match_lines(vlk__pairing *lines, vlk__scratch *scratch, vlk_text old_text, vlk_text new_text);

#endif
