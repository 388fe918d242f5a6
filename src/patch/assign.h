/* Making one Value exactly equal to another. vlk_update alone would keep 1.0 where 1 is wanted. */
#ifndef VLK_PATCH_ASSIGN_H
#define VLK_PATCH_ASSIGN_H

#include <valkor/valkor.h>

/* Whether the assignment would go into `to`, and keep what already agrees with `from`. */
bool vlk__assigns_by_update(vlk_value to, vlk_value from);

/* `from` is in another document, and is converted to the style of this one. A failure is remembered
 * like that of any edit. */
bool vlk__assign_exactly(vlk_value to, vlk_value from);

#endif
