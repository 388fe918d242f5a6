/* Changing live objects so that a call which fails can put everything back, at the same addresses
 * and without allocating. Each change is recorded as it is made, and none is made once the call has
 * an error. What is removed stays in its container, hidden from linking, until the call succeeds.
 */
#ifndef VLK_BIND_JOURNAL_H
#define VLK_BIND_JOURNAL_H

#include "bind/context.h"

typedef struct vlk__object_journal {
    vlk__bind_context *context;
    vlk_buffer steps;
} vlk__object_journal;

vlk__object_journal vlk__start_journal(vlk__bind_context *context);
/* Keeps the changes if the call has no error, and otherwise takes them back. Returns which. */
bool vlk__end_journal(vlk__object_journal *journal);

/* Takes an object, which may be NULL, to delete at the end. Returns it, or NULL after an error. */
void *vlk__journal_keep(vlk__object_journal *journal, const vlk_table *table, void *object);
/* Swap the saved members of two objects, all of them, or two elements of such containers. */
void vlk__journal_swap_saved(vlk__object_journal *journal, const vlk_table *table, void *a,
                             void *b);
void vlk__journal_swap(vlk__object_journal *journal, const vlk_table *table, void *a, void *b);
void vlk__journal_swap_elements(vlk__object_journal *journal, const vlk_table *table, char *a,
                                char *b);

/* ---- A container that is not iterated ---- */

/* Adds blank elements, and returns the first; or NULL. The others move if there is no room. */
char *vlk__journal_append(vlk__object_journal *journal, const vlk_table *table, void *object,
                          size_t count);
/* Moves one element, and shifts those between. */
void vlk__journal_move(vlk__object_journal *journal, const vlk_table *table, void *object,
                       size_t from, size_t to);
/* As vlk__permute_elements. */
void vlk__journal_permute(vlk__object_journal *journal, const vlk_table *table, void *object,
                          size_t *places);
/* Removes the elements from `count` on. The container must not move afterwards. */
void vlk__journal_truncate(vlk__object_journal *journal, const vlk_table *table, void *object,
                           size_t count);

/* ---- An iterated map ---- */

/* Returns the new blank value, or NULL. */
void *vlk__journal_add_key(vlk__object_journal *journal, const vlk_table *table, void *object,
                           const char *key);
void vlk__journal_erase_key(vlk__object_journal *journal, const vlk_table *table, void *object,
                            const char *key);

#endif
