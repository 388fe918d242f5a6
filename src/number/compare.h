/* Comparing two numbers by their digits, since two long ones can read as the same double. */
#ifndef VLK_NUMBER_COMPARE_H
#define VLK_NUMBER_COMPARE_H

#include <valkor/valkor.h>

/* Whether both are decimal or hex numbers, of exactly the same value. */
bool vlk__numbers_are_equal(vlk_text one, vlk_text other);

#endif
