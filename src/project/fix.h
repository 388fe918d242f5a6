/* Carrying out a finding's hint, where that says exactly what to write. */
#ifndef VLK_PROJECT_FIX_H
#define VLK_PROJECT_FIX_H

#include <valkor/valkor.h>

/* Puts the whole mended text into the empty buffer, which is to be freed either way. Returns false
 * if the hint leaves a choice, or memory runs out. A hint may have cut a long name short, so check
 * the result before offering it. */
bool vlk__apply_hint(vlk_text text, const vlk_finding *finding, vlk_buffer *mended);

#endif
