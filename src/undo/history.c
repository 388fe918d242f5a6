/* A document's open transactions, and the committed ones that can be undone and redone. All of it
 * lives in the document's pool, so freeing a document calls nothing here. */
#include "tree/edit.h"
#include "undo/atomic.h"
#include "undo/reverse.h"

/* While it is open, its fields say how things stood when it began. Once it is a step of the
 * history, it has its own changes, and the settings that the document does not have now. */
typedef struct transaction {
    struct transaction *earlier, *later; /* while it is open, `earlier` is the one around it */
    vlk__change *changes;
    size_t size;
    vlk_error *failure; /* NULL if the remembered error is left as it is */
    vlk_style style;
    bool has_trivia;
} transaction;

typedef struct vlk__history {
    vlk__doc_journal journal;
    transaction *open; /* the innermost */
    transaction *oldest, *newest;
    transaction *to_undo; /* the steps after it have been undone */
    vlk_history totals;
    size_t limit;
} vlk__history;

/* Edits take their shortcuts only while the document has no journal. */
static void attach_journal(vlk_doc *doc)
{
    vlk__history *history = doc->history;
    history->journal.is_recording = history->open != NULL;
    doc->journal = history->open || history->oldest ? &history->journal : NULL;
}

static vlk__history *need_history(vlk_doc *doc)
{
    if (doc->history)
        return doc->history;
    doc->history = vlk__pool_take(&doc->pool, &doc->allocator, sizeof *doc->history);
    if (doc->history)
        *doc->history = (vlk__history){.journal.clear_history = vlk_doc_clear_history,
                                       .limit = VLK_DEFAULT_HISTORY_LIMIT};
    return doc->history;
}

static void drop_failure(vlk_doc *doc, transaction *t)
{
    vlk__pool_give(&doc->pool, &doc->allocator, t->failure, sizeof *t->failure);
    t->failure = NULL;
}

static void free_transaction(vlk_doc *doc, transaction *t)
{
    drop_failure(doc, t);
    vlk__pool_give(&doc->pool, &doc->allocator, t, sizeof *t);
}

/* Only the code of an error is set while there is none. */
static void copy_failure(vlk_error *to, const vlk_error *from)
{
    if (from->code != VLK_OK)
        *to = *from;
    to->code = from->code;
}

static void exchange_settings(vlk_doc *doc, transaction *t)
{
    transaction held = *t;
    t->style = doc->style;
    t->has_trivia = doc->has_trivia;
    doc->style = held.style;
    doc->has_trivia = held.has_trivia;
    if (!t->failure)
        return;
    vlk_error failure;
    copy_failure(&failure, t->failure);
    copy_failure(t->failure, &doc->failure);
    copy_failure(&doc->failure, &failure);
}

/* ---- Steps ---- */

/* For the oldest step if it is done, or the newest. */
static void drop_step(vlk_doc *doc, transaction *step, size_t *count)
{
    vlk__history *history = doc->history;
    *(step->earlier ? &step->earlier->later : &history->oldest) = step->later;
    *(step->later ? &step->later->earlier : &history->newest) = step->earlier;
    if (history->to_undo == step)
        history->to_undo = step->earlier;
    history->totals.memory -= step->size;
    --*count;
    vlk__discard_changes(doc, step->changes);
    free_transaction(doc, step);
}

static void trim_history(vlk_doc *doc, size_t limit)
{
    vlk__history *history = doc->history;
    while (history->totals.memory > limit) {
        if (history->to_undo)
            drop_step(doc, history->oldest, &history->totals.undo_steps);
        else
            drop_step(doc, history->newest, &history->totals.redo_steps);
    }
    attach_journal(doc);
}

static void add_step(vlk_doc *doc, transaction *step)
{
    vlk__history *history = doc->history;
    while (history->newest != history->to_undo)
        drop_step(doc, history->newest, &history->totals.redo_steps);
    step->earlier = history->newest;
    *(step->earlier ? &step->earlier->later : &history->oldest) = step;
    history->newest = history->to_undo = step;
    history->totals.memory += step->size;
    history->totals.undo_steps++;
}

static void reverse_step(vlk_doc *doc, transaction *step)
{
    step->changes = vlk__reverse_changes(doc, step->changes, NULL);
    exchange_settings(doc, step);
}

bool vlk_doc_undo(vlk_doc *doc)
{
    vlk__history *history = doc ? doc->history : NULL;
    if (!history || history->open || !history->to_undo)
        return false;
    reverse_step(doc, history->to_undo);
    history->to_undo = history->to_undo->earlier;
    history->totals.undo_steps--;
    history->totals.redo_steps++;
    return true;
}

bool vlk_doc_redo(vlk_doc *doc)
{
    vlk__history *history = doc ? doc->history : NULL;
    if (!history || history->open || history->to_undo == history->newest)
        return false;
    history->to_undo = history->to_undo ? history->to_undo->later : history->oldest;
    reverse_step(doc, history->to_undo);
    history->totals.undo_steps++;
    history->totals.redo_steps--;
    return true;
}

vlk_history vlk_doc_history(const vlk_doc *doc)
{
    return doc && doc->history ? doc->history->totals : (vlk_history){0};
}

bool vlk_doc_set_history_limit(vlk_doc *doc, size_t bytes)
{
    if (!doc || !need_history(doc))
        return false;
    doc->history->limit = bytes;
    trim_history(doc, bytes);
    return true;
}

void vlk_doc_clear_history(vlk_doc *doc)
{
    if (doc && doc->history)
        trim_history(doc, 0);
}

/* ---- Transactions ---- */

static bool open_transaction(vlk_doc *doc, bool covers_failure)
{
    vlk__history *history = need_history(doc);
    transaction *t = history ? vlk__pool_take(&doc->pool, &doc->allocator, sizeof *t) : NULL;
    if (!t)
        return vlk__edit_lacks_memory(vlk_root(doc));
    *t = (transaction){.earlier = history->open,
                       .changes = history->journal.changes,
                       .size = history->journal.size,
                       .style = doc->style,
                       .has_trivia = doc->has_trivia};
    if (covers_failure) {
        t->failure = vlk__pool_take(&doc->pool, &doc->allocator, sizeof *t->failure);
        if (!t->failure) {
            free_transaction(doc, t);
            return vlk__edit_lacks_memory(vlk_root(doc));
        }
        copy_failure(t->failure, &doc->failure);
    }
    history->open = t;
    history->totals.open_transactions++;
    attach_journal(doc);
    return true;
}

/* Returns the innermost transaction, or NULL if none is open. */
static transaction *close_transaction(vlk_doc *doc)
{
    vlk__history *history = doc ? doc->history : NULL;
    transaction *t = history ? history->open : NULL;
    if (!t)
        return NULL;
    history->open = t->earlier;
    history->totals.open_transactions--;
    vlk__doc_journal *journal = &history->journal;
    for (; journal->spare_count > 0; journal->spare_count--) {
        vlk__change *spare = journal->spares;
        journal->spares = spare->next;
        vlk__pool_give(&doc->pool, &doc->allocator, spare, sizeof *spare);
    }
    return t;
}

static bool failures_are_equal(const vlk_error *a, const vlk_error *b)
{
    return a->code == b->code && (a->code == VLK_OK || strcmp(a->message, b->message) == 0);
}

/* Hands the journal's changes to the outermost transaction. Returns whether it changed anything. */
static bool take_changes(vlk_doc *doc, transaction *t)
{
    vlk__doc_journal *journal = &doc->history->journal;
    if (t->failure && failures_are_equal(t->failure, &doc->failure))
        drop_failure(doc, t);
    t->changes = journal->changes;
    t->size = journal->size + sizeof *t + (t->failure ? sizeof *t->failure : 0);
    journal->changes = NULL;
    journal->size = 0;
    return t->changes || t->failure || t->style != doc->style;
}

/* If the step is not to be kept, the history before it is of no use either. */
static bool commit_transaction(vlk_doc *doc, bool keeps_step)
{
    transaction *t = close_transaction(doc);
    if (!t)
        return false;
    bool is_step = !t->earlier && take_changes(doc, t);
    if (is_step)
        add_step(doc, t);
    else
        free_transaction(doc, t);
    trim_history(doc, is_step && !keeps_step ? 0 : doc->history->limit);
    return true;
}

bool vlk_doc_begin(vlk_doc *doc)
{
    return doc && open_transaction(doc, true);
}

bool vlk_doc_commit(vlk_doc *doc)
{
    return commit_transaction(doc, true);
}

bool vlk_doc_rollback(vlk_doc *doc)
{
    transaction *t = close_transaction(doc);
    if (!t)
        return false;
    vlk__doc_journal *journal = &doc->history->journal;
    vlk__discard_changes(doc, vlk__reverse_changes(doc, journal->changes, t->changes));
    journal->changes = t->changes;
    journal->size = t->size;
    exchange_settings(doc, t);
    free_transaction(doc, t);
    attach_journal(doc);
    return true;
}

bool vlk__begin_atomic(vlk_doc *doc)
{
    return open_transaction(doc, false);
}

bool vlk__end_atomic(vlk_doc *doc, bool succeeded)
{
    if (succeeded)
        commit_transaction(doc, false);
    else
        vlk_doc_rollback(doc);
    return succeeded;
}
