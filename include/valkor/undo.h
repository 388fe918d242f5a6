/* Transactions, undo and redo for a document. The conventions of valkor.h hold here too.
 *
 * A transaction covers every edit, the document's style and its remembered error. Taking it back
 * makes the document save byte for byte as before, and the handles of the Values that return work
 * again. Text that was got from a Value which the transaction changed does not outlive that.
 *
 * An edit outside any transaction empties the history, if it changes anything. */
#ifndef VALKOR_UNDO_H
#define VALKOR_UNDO_H

#include "valkor.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Opens a transaction, inside the one that is open if there is one. When memory runs out it opens
 * none, and fails as an edit does. */
VLK_API bool vlk_doc_begin(vlk_doc *doc);

/* These close the innermost transaction, and return false only if none is open.
 *
 * Committing the outermost one makes it a step of the history, in place of the steps that could be
 * redone, unless it changed nothing. An inner one becomes part of the one around it. */
VLK_API bool vlk_doc_commit(vlk_doc *doc);
/* Takes back all that happened since the transaction began, and leaves the history as it is. */
VLK_API bool vlk_doc_rollback(vlk_doc *doc);

/* These return false only if there is no such step, or a transaction is open. */
VLK_API bool vlk_doc_undo(vlk_doc *doc);
VLK_API bool vlk_doc_redo(vlk_doc *doc);

typedef struct vlk_history {
    size_t undo_steps, redo_steps;
    size_t open_transactions;
    size_t memory; /* the bytes that count against the limit */
    void *reserved[4];
} vlk_history;

VLK_API vlk_history vlk_doc_history(const vlk_doc *doc);

#define VLK_DEFAULT_HISTORY_LIMIT ((size_t)64 << 20)

/* The oldest steps are dropped until the history fits in `bytes`, so 0 keeps none. Open
 * transactions have no limit. Returns false when memory runs out. */
VLK_API bool vlk_doc_set_history_limit(vlk_doc *doc, size_t bytes);
/* Drops every step. Open transactions go on. */
VLK_API void vlk_doc_clear_history(vlk_doc *doc);

#ifdef __cplusplus
}
#endif

#endif
