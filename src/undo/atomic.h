/* Making an edit of many steps whole or not at all. */
#ifndef VLK_UNDO_ATOMIC_H
#define VLK_UNDO_ATOMIC_H

#include <valkor/undo.h>

/* Opens a transaction of the library's own. It fails as vlk_doc_begin does. */
bool vlk__begin_atomic(vlk_doc *doc);

/* Closes it, and returns `succeeded`. If that is false the edits are taken back, though the
 * remembered error stays. Otherwise they count as one plain edit: they join the caller's
 * transaction, and outside any they clear the history. */
bool vlk__end_atomic(vlk_doc *doc, bool succeeded);

#endif
