/* What the Explorer logs. Each takes an Explorer whose ref is current, and not 0. */
#ifndef VLK_EXPLORE_ERRORS_H
#define VLK_EXPLORE_ERRORS_H

#include "tree/path.h"

VLK_COLD void vlk__complain_of_form(vlk_explorer at, const char *wanted);
VLK_COLD void vlk__complain_of_step(vlk_explorer at, vlk__step step);
/* `code` is how reading the Value as `type` failed. */
VLK_COLD void vlk__complain_of_type(vlk_explorer at, vlk_type type, vlk_code code);
VLK_COLD void vlk__complain_of_count(vlk_explorer at, size_t wanted);
VLK_COLD void vlk__complain_of_memory(vlk_explorer at);
VLK_COLD void vlk__complain_of_argument(vlk_explorer at, const char *what, vlk_text given);

#endif
