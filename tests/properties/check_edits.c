/* A sequence of edits. After each, the document and its saved text must both match the model. */
#include "properties/editing.h"
#include "support/sweep.h"

#include <stdarg.h>

enum {
    MOST_EDITS = 48,
    /* One edit can double the depth, which has to stay within what can be written. */
    MOST_DEPTH = VLK_DEFAULT_MAX_DEPTH / 4
};

void record(editing *e, const char *format, ...)
{
    char line[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    append(&e->history, vlk__text(line));
    exhibit("edits", buffer_text(&e->history));
}

node *pick_node(editing *e)
{
    node *picked = e->nodes[choose(&e->from, e->node_count)];
    /* Most nodes are TrueValues, and many are gone, which leaves few edits that they can take. */
    size_t mood = choose(&e->from, 16);
    while (picked->removed && mood > 0)
        picked = picked->parent;
    if (picked->parent && picked->form == VLK_TRUE_VALUE && mood > 9)
        picked = picked->parent;
    char path[64];
    vlk_path(picked->handle, path, sizeof path);
    record(e, " %s", picked->removed ? "(removed)" : path);
    return picked;
}

/* Lists the nodes that are new, and returns whether there was room. */
static bool list_new_nodes(editing *e, node *top)
{
    if (!top->is_listed) {
        if (e->node_count == MOST_NODES)
            return false;
        top->is_listed = true;
        e->nodes[e->node_count++] = top;
    }
    for (node *child = top->first; child; child = child->next)
        if (!list_new_nodes(e, child))
            return false;
    return true;
}

static void write_freely(editing *e, const vlk_write_options *options, vlk_buffer *out)
{
    test_heap paused = heap_pause(e->heap);
    REQUIRE(vlk_write(e->doc, out, options, NULL));
    heap_resume(e->heap, paused);
    exhibit("written", buffer_text(out));
}

static void require_text_holds_model(editing *e, vlk_text text)
{
    model read = {0};
    REQUIRE(model_read(&read, text));
    require_reread(&read, e->model.root, read.root);
    model_free(&read);
    vlk_doc *again = vlk_read(text.data, text.size, NULL, NULL);
    REQUIRE(again && vlk_equal(vlk_root(again), vlk_root(e->doc)) &&
            vlk_equal(vlk_root(e->doc), vlk_root(again)));
    vlk_doc_free(again);
}

static void check_state(editing *e)
{
    REQUIRE(vlk_doc_style(e->doc) == e->model.style);
    require_held(e->model.root, vlk_root(e->doc));
    for (size_t i = 0; i < e->node_count; i++)
        REQUIRE(vlk_valid(e->nodes[i]->handle) == !e->nodes[i]->removed);

    vlk_buffer saved = {0};
    exhibit("saved before", buffer_text(&e->saved));
    write_freely(e, NULL, &saved);
    if (e->changed)
        require_text_holds_model(e, buffer_text(&saved));
    else
        REQUIRE(vlk__text_equal(buffer_text(&saved), buffer_text(&e->saved)));
    vlk_buffer_free(&e->saved);
    e->saved = saved;
    e->changed = false;
}

static void check_formatted(editing *e)
{
    vlk_write_options options = {.format = true, .width = 20 * (unsigned)(e->node_count % 3)};
    vlk_buffer text = {0};
    record(e, " format, width %u", options.width);
    write_freely(e, &options, &text);
    require_text_holds_model(e, buffer_text(&text));
    vlk_buffer_free(&text);
}

static void run_edits(editing *e)
{
    check_state(e);
    for (size_t i = 0; i < MOST_EDITS && e->from.rest.size > 0; i++) {
        if (!list_new_nodes(e, e->model.root) || node_depth(e->model.root) > MOST_DEPTH)
            break;
        make_edit(e, pick_node(e));
        check_state(e);
    }
    check_formatted(e);
}

void check_edits(vlk_text input, test_heap *heap)
{
    editing e = {.from = {split_input(&input)}, .heap = heap};
    bool starts_empty = false;
    if (model_read(&e.other, input)) {
        append(&e.saved, input);
    } else {
        starts_empty = choose(&e.from, 16) == 15;
        make_document(&e.from, &e.saved);
        model_free(&e.other);
        REQUIRE(model_read(&e.other, buffer_text(&e.saved)));
    }
    exhibit("read", buffer_text(&e.saved));
    record(&e, "%s", starts_empty ? " start empty\n" : "");
    vlk_doc *other = vlk_read(e.saved.data, e.saved.size, NULL, NULL);
    REQUIRE(other);
    require_held(e.other.root, vlk_root(other));

    vlk_options options = {.allocator = heap_allocator(heap)};
    e.doc =
        starts_empty ? vlk_doc_new(&options) : vlk_read(e.saved.data, e.saved.size, &options, NULL);
    e.changed = starts_empty;
    e.failures_seen = heap->failures;
    REQUIRE(model_read(&e.model, starts_empty ? VLK_LITERAL("{}") : buffer_text(&e.saved)));
    REQUIRE(e.doc || heap->failures > 0);
    if (e.doc)
        run_edits(&e);

    vlk_buffer_free(&e.saved);
    vlk_buffer_free(&e.history);
    vlk_doc_free(e.doc);
    vlk_doc_free(other);
    model_free(&e.model);
    model_free(&e.other);
    REQUIRE(heap->live == 0);
}
