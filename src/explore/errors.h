/* What the Explorer logs. Each takes an Explorer whose ref is current, and not 0. */
#ifndef VLK_EXPLORE_ERRORS_H
#define VLK_EXPLORE_ERRORS_H

#include "tree/path.h"

VLK_COLD void vlk__ex_form_error(vlk_explorer at, const char *wanted);
VLK_COLD void vlk__ex_step_error(vlk_explorer at, vlk__step step);
/* `code` is how reading the Value as `type` failed. */
VLK_COLD void vlk__ex_type_error(vlk_explorer at, vlk_type type, vlk_code code);
VLK_COLD void vlk__ex_count_error(vlk_explorer at, size_t wanted);
VLK_COLD void vlk__ex_memory_error(vlk_explorer at);
VLK_COLD void vlk__ex_argument_error(vlk_explorer at, const char *what, vlk_text given);

#endif
