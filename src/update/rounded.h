/* Updating from data that has been through a program which holds each number as a double. */
#ifndef VLK_UPDATE_ROUNDED_H
#define VLK_UPDATE_ROUNDED_H

#include <valkor/valkor.h>

/* As vlk_update, but a long number of `to`, such as a 19-digit id, is not replaced with its own
 * rounding. `kept` counts where that would have happened. If `from` itself has a number that no
 * double prints as, nothing was rounded, and it is taken as it is.
 *
 * It fails with VLK_ERROR_CONFLICT where several numbers round alike and `from` does not show which
 * is which. `from` is edited too, and after a failure neither document is of any use. */
bool vlk__update_from_rounded(vlk_value to, vlk_value from, const vlk_update_options *options,
                              size_t *kept, vlk_error *error);

#endif
