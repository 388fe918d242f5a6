/* Following a selecting path, for callers that hold it as text or need to say why it failed. */
#ifndef VLK_SELECT_SELECT_H
#define VLK_SELECT_SELECT_H

#include "select/selector.h"

#include <valkor/select.h>

/* As vlk_select. */
bool vlk__select(vlk_value from, vlk_text path, vlk_selection *out, vlk_error *error);

/* Replaces each Value of the selection with those that one valid step leads to. If memory runs out
 * it returns false, and the selection is empty. */
bool vlk__narrow_selection(vlk_selection *selection, const vlk__selector *selector);

/* For a valid path that selects nothing. The first returns the size of the part before the step
 * where it ends, and the second logs one error about that step. */
size_t vlk__reach_of_path(vlk_value from, vlk_text path);
void vlk__explain_empty_selection(vlk_value from, vlk_text path, vlk_log *log);

#endif
