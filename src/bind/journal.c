/* Recording changes to live objects, and keeping them or taking them back. */
#include "bind/journal.h"

#include "bind/link.h"
#include "bind/load.h"

typedef enum journal_action {
    JOURNAL_KEEP,
    JOURNAL_SWAP_SAVED,
    JOURNAL_SWAP,
    JOURNAL_SWAP_ELEMENTS,
    JOURNAL_GROW,     /* `other` is the container with the old block */
    JOURNAL_APPEND,   /* `from` is the old count */
    JOURNAL_MOVE,     /* from `from` to `to` */
    JOURNAL_PERMUTE,  /* `other` holds the `from` places that reverse it */
    JOURNAL_TRUNCATE, /* `from` is the new count */
    JOURNAL_ADD_KEY,  /* `other` is the key */
    JOURNAL_ERASE_KEY
} journal_action;

typedef struct journal_step {
    journal_action action;
    const vlk_table *table;
    void *object, *other;
    size_t from, to;
} journal_step;

vlk__object_journal vlk__start_journal(vlk__bind_context *context)
{
    return (vlk__object_journal){context, {.allocator = *context->allocator}};
}

/* Returns whether the change may now be made. */
static bool record_step(vlk__object_journal *journal, journal_step step)
{
    if (journal->context->errors == 0 && !vlk__buffer_append(&journal->steps, &step, sizeof step))
        vlk__bind_out_of_memory(journal->context, VLK_NO_VALUE);
    return journal->context->errors == 0;
}

void *vlk__journal_keep(vlk__object_journal *journal, const vlk_table *table, void *object)
{
    if (!object)
        vlk__bind_out_of_memory(journal->context, VLK_NO_VALUE);
    if (record_step(journal,
                    (journal_step){.action = JOURNAL_KEEP, .table = table, .object = object}))
        return object;
    vlk__delete_object(journal->context->allocator, table, object);
    return NULL;
}

void vlk__journal_swap_saved(vlk__object_journal *journal, const vlk_table *table, void *a, void *b)
{
    if (record_step(journal, (journal_step){JOURNAL_SWAP_SAVED, table, a, b, 0, 0}))
        vlk__swap_saved(table, a, b);
}

void vlk__journal_swap(vlk__object_journal *journal, const vlk_table *table, void *a, void *b)
{
    if (record_step(journal, (journal_step){JOURNAL_SWAP, table, a, b, 0, 0}))
        vlk__swap_objects(table, a, b);
}

void vlk__journal_swap_elements(vlk__object_journal *journal, const vlk_table *table, char *a,
                                char *b)
{
    if (record_step(journal, (journal_step){JOURNAL_SWAP_ELEMENTS, table, a, b, 0, 0}))
        vlk__swap_elements(table, a, b);
}

/* ---- Containers that are not iterated ---- */

/* The two have the same count. Afterwards each has its own elements, in the other's block. */
static void trade_blocks(const vlk_table *table, void *a, void *b)
{
    vlk__vector left = vlk__elements_of(table, a);
    char *right = vlk__elements_of(table, b).items;
    size_t stride = vlk__stride_of(table);
    for (size_t at = 0; at < left.count * stride; at += stride)
        vlk__swap_elements(table, left.items + at, right + at);
    vlk__swap_objects(table, a, b);
}

/* The old block is kept, since references point into it until the call succeeds. */
static void grow_container(vlk__object_journal *journal, const vlk_table *table, void *object,
                           size_t count, size_t capacity)
{
    const vlk_allocator *allocator = journal->context->allocator;
    void *larger = vlk__journal_keep(journal, table, vlk__new_blank(allocator, table));
    if (larger && !vlk__reserve_elements(allocator, table, larger, capacity))
        vlk__bind_out_of_memory(journal->context, VLK_NO_VALUE);
    if (!record_step(journal, (journal_step){JOURNAL_GROW, table, object, larger, 0, 0}))
        return;
    if (count > 0)
        vlk__append_elements(table, larger, count);
    trade_blocks(table, object, larger);
}

char *vlk__journal_append(vlk__object_journal *journal, const vlk_table *table, void *object,
                          size_t count)
{
    vlk__vector row = vlk__elements_of(table, object);
    if (row.count + count > row.capacity)
        grow_container(journal, table, object, row.count, 2 * row.count + count);
    return record_step(journal, (journal_step){JOURNAL_APPEND, table, object, NULL, row.count, 0})
               ? vlk__append_elements(table, object, count)
               : NULL;
}

static void shift_element(const vlk_table *table, void *object, size_t from, size_t to)
{
    char *items = vlk__elements_of(table, object).items;
    size_t stride = vlk__stride_of(table);
    while (from != to) {
        size_t next = from < to ? from + 1 : from - 1;
        vlk__swap_elements(table, items + from * stride, items + next * stride);
        from = next;
    }
}

void vlk__journal_move(vlk__object_journal *journal, const vlk_table *table, void *object,
                       size_t from, size_t to)
{
    if (record_step(journal, (journal_step){JOURNAL_MOVE, table, object, NULL, from, to}))
        shift_element(table, object, from, to);
}

void vlk__journal_permute(vlk__object_journal *journal, const vlk_table *table, void *object,
                          size_t *places)
{
    size_t count = vlk__elements_of(table, object).count;
    size_t *back =
        count > 0 && journal->context->errors == 0
            ? vlk__bind_allocate_array(journal->context, count, sizeof *back, VLK_NO_VALUE)
            : NULL;
    if (!back ||
        !record_step(journal, (journal_step){JOURNAL_PERMUTE, table, object, back, count, 0})) {
        vlk__release(journal->context->allocator, back, count * sizeof *back);
        return;
    }
    for (size_t i = 0; i < count; i++)
        back[places[i]] = i;
    vlk__permute_elements(table, object, places);
}

void vlk__journal_truncate(vlk__object_journal *journal, const vlk_table *table, void *object,
                           size_t count)
{
    if (record_step(journal, (journal_step){JOURNAL_TRUNCATE, table, object, NULL, count, 0}))
        vlk__hide_elements(journal->context, object, count);
}

/* ---- Iterated maps ---- */

static bool record_key(vlk__object_journal *journal, journal_action action, const vlk_table *table,
                       void *object, const char *key)
{
    char *copy = vlk__bind_copy_string(journal->context, vlk__text(key), VLK_NO_VALUE);
    if (record_step(journal, (journal_step){action, table, object, copy, 0, 0}))
        return true;
    vlk__delete_string(journal->context->allocator, copy);
    return false;
}

void *vlk__journal_add_key(vlk__object_journal *journal, const vlk_table *table, void *object,
                           const char *key)
{
    return record_key(journal, JOURNAL_ADD_KEY, table, object, key)
               ? vlk__add_key(journal->context, table, object, key, VLK_NO_VALUE)
               : NULL;
}

void vlk__journal_erase_key(vlk__object_journal *journal, const vlk_table *table, void *object,
                            const char *key)
{
    if (record_key(journal, JOURNAL_ERASE_KEY, table, object, key))
        vlk__hide_entry(journal->context, table->own.operations->find(table, object, key));
}

/* ---- Ending ---- */

static void end_step(const vlk_allocator *allocator, const journal_step *step, bool keeps)
{
    const vlk_table *table = step->table;
    switch (step->action) {
    case JOURNAL_KEEP:
        vlk__delete_object(allocator, table, step->object);
        break;
    case JOURNAL_SWAP_SAVED:
        if (!keeps)
            vlk__swap_saved(table, step->object, step->other);
        break;
    case JOURNAL_SWAP:
        if (!keeps)
            vlk__swap_objects(table, step->object, step->other);
        break;
    case JOURNAL_SWAP_ELEMENTS:
        if (!keeps)
            vlk__swap_elements(table, step->object, step->other);
        break;
    case JOURNAL_GROW:
        if (!keeps)
            trade_blocks(table, step->object, step->other);
        break;
    case JOURNAL_APPEND:
    case JOURNAL_TRUNCATE:
        if (keeps == (step->action == JOURNAL_TRUNCATE))
            vlk__truncate_elements(allocator, table, step->object, step->from);
        break;
    case JOURNAL_MOVE:
        if (!keeps)
            shift_element(table, step->object, step->to, step->from);
        break;
    case JOURNAL_PERMUTE:
        if (!keeps)
            vlk__permute_elements(table, step->object, step->other);
        vlk__release(allocator, step->other, step->from * sizeof(size_t));
        break;
    case JOURNAL_ADD_KEY:
    case JOURNAL_ERASE_KEY:
        if (keeps == (step->action == JOURNAL_ERASE_KEY))
            vlk__erase_key(allocator, table, step->object, step->other);
        vlk__delete_string(allocator, step->other);
        break;
    }
}

bool vlk__end_journal(vlk__object_journal *journal)
{
    vlk__bind_context *context = journal->context;
    const journal_step *steps = (const void *)journal->steps.data;
    for (size_t i = journal->steps.size / sizeof *steps; i-- > 0;)
        end_step(context->allocator, &steps[i], context->errors == 0);
    vlk_buffer_free(&journal->steps);
    vlk__map_free(&context->hidden, context->allocator);
    return context->errors == 0;
}
