/* Transactions, undo and redo, against a model that keeps a full snapshot for each. */
#include "properties/editing.h"
#include "support/sweep.h"

#include <valkor/undo.h>

struct snapshot {
    node *nodes;
    size_t node_count;
    vlk_style style;
    vlk_text saved, binary;
};

static vlk_text binary_form(editing *e)
{
    test_heap paused = heap_pause(e->heap);
    vlk_buffer out = {0};
    REQUIRE(vlk_write(e->doc, &out, &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL));
    vlk_text kept = model_join(&e->model, buffer_text(&out), VLK_LITERAL(""));
    vlk_buffer_free(&out);
    heap_resume(e->heap, paused);
    return kept;
}

static snapshot *take_snapshot(editing *e)
{
    snapshot *taken = model_allocate(&e->model, sizeof *taken);
    *taken = (snapshot){
        model_allocate(&e->model, e->node_count * sizeof(node)), e->node_count, e->model.style,
        model_join(&e->model, buffer_text(&e->saved), VLK_LITERAL("")), binary_form(e)};
    for (size_t i = 0; i < e->node_count; i++)
        taken->nodes[i] = *e->nodes[i];
    return taken;
}

/* The next check of the state holds the text and every handle to this. */
static void return_to(editing *e, const snapshot *taken)
{
    for (size_t i = 0; i < e->node_count; i++) {
        if (i < taken->node_count)
            *e->nodes[i] = taken->nodes[i];
        else
            e->nodes[i]->removed = true;
    }
    e->model.style = taken->style;
    e->saved.size = 0;
    append(&e->saved, taken->saved);
    REQUIRE(vlk__text_equal(binary_form(e), taken->binary));
}

/* These three must not even ask for memory. */
static bool reverse(editing *e, bool (*call)(vlk_doc *))
{
    size_t requests = e->heap->requests;
    bool done = call(e->doc);
    REQUIRE(e->heap->requests == requests);
    return done;
}

static void begin(editing *e, snapshots *kept)
{
    if (kept->open_count == MOST_TRANSACTIONS)
        return;
    if (vlk_doc_begin(e->doc)) {
        kept->open[kept->open_count++] = take_snapshot(e);
        return;
    }
    REQUIRE(vlk_doc_error(e->doc)->code == VLK_ERROR_MEMORY &&
            e->heap->failures > e->failures_seen);
    e->failures_seen = e->heap->failures;
    vlk_doc_clear_error(e->doc);
}

static bool is_unchanged_since(const editing *e, const snapshot *taken)
{
    return e->model.style == taken->style && vlk__text_equal(buffer_text(&e->saved), taken->saved);
}

/* Edits that cancel out, or change nothing, may or may not make a step. */
static void commit(editing *e, snapshots *kept)
{
    vlk_history before = vlk_doc_history(e->doc);
    REQUIRE(vlk_doc_commit(e->doc) == (kept->open_count > 0));
    if (kept->open_count == 0 || --kept->open_count > 0)
        return;
    vlk_history after = vlk_doc_history(e->doc);
    bool looks_the_same = after.undo_steps == before.undo_steps &&
                          after.redo_steps == before.redo_steps && after.memory == before.memory;
    if (looks_the_same && kept->limit < VLK_DEFAULT_HISTORY_LIMIT) {
        /* The step may have pushed out one of its own size. */
        vlk_doc_clear_history(e->doc);
        kept->undo_count = kept->redo_count = 0;
    } else if (looks_the_same) {
        REQUIRE(is_unchanged_since(e, kept->open[0]));
    } else {
        kept->undo[kept->undo_count++] = kept->open[0];
        kept->redo_count = 0;
    }
}

static void roll_back(editing *e, snapshots *kept)
{
    /* The remembered error goes too. */
    if (kept->open_count > 0)
        vlk_fail_edit(vlk_root(e->doc), "given up");
    REQUIRE(reverse(e, vlk_doc_rollback) == (kept->open_count > 0));
    if (kept->open_count > 0)
        return_to(e, kept->open[--kept->open_count]);
}

static void undo(editing *e, snapshots *kept)
{
    bool can = kept->open_count == 0 && kept->undo_count > 0;
    if (can)
        kept->redo[kept->redo_count++] = take_snapshot(e);
    REQUIRE(reverse(e, vlk_doc_undo) == can);
    if (can)
        return_to(e, kept->undo[--kept->undo_count]);
}

static void redo(editing *e, snapshots *kept)
{
    bool can = kept->open_count == 0 && kept->redo_count > 0;
    if (can)
        kept->undo[kept->undo_count++] = take_snapshot(e);
    REQUIRE(reverse(e, vlk_doc_redo) == can);
    if (can)
        return_to(e, kept->redo[--kept->redo_count]);
}

static void set_limit(editing *e, snapshots *kept)
{
    size_t limit = choose(&e->from, 2) ? 256 * choose(&e->from, 16) : VLK_DEFAULT_HISTORY_LIMIT;
    record(e, " %zu", limit);
    test_heap paused = heap_pause(e->heap);
    REQUIRE(vlk_doc_set_history_limit(e->doc, limit));
    heap_resume(e->heap, paused);
    kept->limit = limit;
}

/* The steps that are furthest from the present are the ones that go. */
static void keep_nearest(snapshot **steps, size_t *count, size_t kept)
{
    REQUIRE(kept <= *count);
    for (size_t i = 0; i < kept; i++)
        steps[i] = steps[*count - kept + i];
    *count = kept;
}

static void follow_dropped_steps(editing *e, snapshots *kept, bool may_drop)
{
    vlk_history history = vlk_doc_history(e->doc);
    REQUIRE(history.open_transactions == kept->open_count && history.memory <= kept->limit);
    REQUIRE(may_drop ||
            (history.undo_steps == kept->undo_count && history.redo_steps == kept->redo_count));
    keep_nearest(kept->undo, &kept->undo_count, history.undo_steps);
    keep_nearest(kept->redo, &kept->redo_count, history.redo_steps);
}

bool make_history_step(editing *e, snapshots *kept)
{
    static const struct history_step {
        const char *name;
        void (*make)(editing *, snapshots *);
    } inside[] = {{"commit", commit}, {"commit", commit},      {"commit", commit},
                  {"begin", begin},   {"rollback", roll_back}, {"undo", undo}},
      outside[] = {{"begin", begin}, {"begin", begin}, {"begin", begin},    {"begin", begin},
                   {"begin", begin}, {"undo", undo},   {"undo", undo},      {"undo", undo},
                   {"redo", redo},   {"redo", redo},   {"limit", set_limit}};
    if (choose(&e->from, 24) < (kept->open_count > 0 ? 16U : 1U))
        return false;
    struct history_step step =
        kept->open_count > 0 ? CHOOSE_FROM(&e->from, inside) : CHOOSE_FROM(&e->from, outside);
    record(e, " %s", step.name);
    step.make(e, kept);
    record(e, "\n");
    follow_dropped_steps(e, kept,
                         kept->limit < VLK_DEFAULT_HISTORY_LIMIT &&
                             (step.make == commit || step.make == set_limit));
    return true;
}

void follow_edit(editing *e, snapshots *kept, bool changed_text)
{
    vlk_history history = vlk_doc_history(e->doc);
    bool is_empty = history.undo_steps + history.redo_steps == 0;
    REQUIRE(kept->open_count > 0 || !changed_text || is_empty);
    follow_dropped_steps(e, kept, kept->open_count == 0 && is_empty);
}

bool unwind_history(editing *e, snapshots *kept)
{
    bool has_more = kept->open_count + kept->undo_count > 0;
    record(e, " unwind\n");
    (kept->open_count > 0 ? roll_back : undo)(e, kept);
    return has_more;
}
