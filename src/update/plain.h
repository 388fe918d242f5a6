/* Updating from plain data, in which a number is an exact integer or a double, with no spelling. */
#ifndef VLK_UPDATE_PLAIN_H
#define VLK_UPDATE_PLAIN_H

#include <valkor/valkor.h>

/* As vlk_update, but a number also stays where `from` has just what loading it gives, such as 0 for
 * -0. */
bool vlk__update_from_plain(vlk_value to, vlk_value from, const vlk_update_options *options,
                            vlk_error *error);

#endif
