/* A sequence of edits. After each, the document and its saved text must both match the model. */
#include "properties/editing.h"
#include "properties/spares.h"
#include "support/sweep.h"

#include <stdarg.h>
#include <valkor/undo.h>

enum {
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
    /* Among duplicates, the first is the one in the key index. */
    if (picked->key.data && mood > 5)
        picked = node_find(picked->parent, picked->key);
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

static vlk_code write_freely(editing *e, const vlk_write_options *options, vlk_buffer *out)
{
    test_heap paused = heap_pause(e->heap);
    vlk_error error;
    bool done = vlk_write(e->doc, out, options, &error);
    REQUIRE(done == (error.code == VLK_OK));
    heap_resume(e->heap, paused);
    exhibit("written", buffer_text(out));
    return error.code;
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

/* The old TrueValue may have touched the Key after it, where the new one needs a space. */
static void require_one_token_changed(vlk_text before, vlk_text after)
{
    vlk_tokenizer old_tokens = vlk_tokenize(before.data, before.size);
    vlk_tokenizer new_tokens = vlk_tokenize(after.data, after.size);
    vlk_token was;
    vlk_token is;
    do {
        REQUIRE(vlk_next_token(&old_tokens, &was, NULL) && vlk_next_token(&new_tokens, &is, NULL));
    } while (vlk__text_equal(was.text, is.text));
    REQUIRE(was.kind == VLK_TOKEN_TRUE_VALUE && is.kind == VLK_TOKEN_TRUE_VALUE);
    before = vlk__text_between(was.text.data + was.text.size, before.data + before.size);
    after = vlk__text_between(is.text.data + is.text.size, after.data + after.size);
    size_t old_space = vlk__text_starts(before, " :");
    size_t new_space = vlk__text_starts(after, " :");
    REQUIRE(vlk__text_equal((vlk_text){before.data + old_space, before.size - old_space},
                            (vlk_text){after.data + new_space, after.size - new_space}));
}

static bool has_line_endings(vlk_text text, vlk_eol eol)
{
    for (size_t i = 0; eol != VLK_EOL_DEFAULT && i < text.size; i++)
        if (text.data[i] == '\n' && (i > 0 && text.data[i - 1] == '\r') != (eol == VLK_EOL_CRLF))
            return false;
    return true;
}

/* A heading that was copied is handed on when its item leaves. The model takes note of where. */
static void follow_heading(editing *e, node *heir, vlk_comment_place place)
{
    vlk_text own = place == VLK_COMMENT_ABOVE ? node_own_comments(heir) : heir->comments[place];
    size_t size = vlk_get_comment(heir->handle, place, NULL, 0) + 1;
    if (size == 1 || size <= own.size)
        return;
    char *found = model_allocate(&e->model, size);
    vlk_get_comment(heir->handle, place, found, size);
    found[size - 1] = '\n';
    heir->comments[place] = model_join(&e->model, (vlk_text){found, size - own.size}, own);
    if (place == VLK_COMMENT_ABOVE) {
        heir->heading_size = size - own.size;
        heir->had_heading = true;
    }
}

static void follow_headings(editing *e, node *top)
{
    for (node *child = top->first; child; child = child->next) {
        if (top->held_heading)
            follow_heading(e, child, VLK_COMMENT_ABOVE);
        follow_headings(e, child);
    }
    if (top->held_heading)
        follow_heading(e, top, VLK_COMMENT_INSIDE);
}

/* Returns whether the saved text changed. */
static bool check_state(editing *e)
{
    REQUIRE(vlk_doc_style(e->doc) == e->model.style);
    /* The text of a number in a .vlkb file is allocated when it is first asked for. */
    test_heap paused = heap_pause(e->heap);
    require_held(e->model.root, vlk_root(e->doc));
    heap_resume(e->heap, paused);
    for (size_t i = 0; i < e->node_count; i++)
        REQUIRE(vlk_valid(e->nodes[i]->handle) == !e->nodes[i]->removed);

    vlk_buffer saved = {0};
    exhibit("saved before", buffer_text(&e->saved));
    REQUIRE(write_freely(e, NULL, &saved) == VLK_OK);
    if (e->changed)
        require_text_holds_model(e, buffer_text(&saved));
    else
        REQUIRE(vlk__text_equal(buffer_text(&saved), buffer_text(&e->saved)));
    /* In a packed file, the layout of a new container depends on the length of what it holds. */
    e->was_reshaped |= e->changed && !e->only_respelled;
    bool may_reflow = e->was_reshaped && saved.size != e->saved.size;
    if (e->changed && e->only_respelled && !e->is_binary && !may_reflow)
        require_one_token_changed(buffer_text(&e->saved), buffer_text(&saved));
    REQUIRE(has_line_endings(buffer_text(&saved), e->eol));
    bool differs = !vlk__text_equal(buffer_text(&saved), buffer_text(&e->saved));
    vlk_buffer_free(&e->saved);
    e->saved = saved;
    e->changed = e->only_respelled = false;
    return differs;
}

static void check_formatted(editing *e)
{
    vlk_write_options options = {
        .format = true, .width = 20 * (unsigned)(e->node_count % 3), .pack = e->node_count % 2};
    vlk_buffer text = {0};
    record(e, " format, width %u", options.width);
    REQUIRE(write_freely(e, &options, &text) == VLK_OK);
    require_text_holds_model(e, buffer_text(&text));
    vlk_buffer_free(&text);
}

static void check_converted(editing *e, vlk_style style)
{
    model expected = {0};
    model read = {0};
    vlk_buffer text = {0};
    record(e, ", style %d", (int)style);
    expected.root = node_clone(&expected, e->model.root);
    bool fits = node_convert(&expected, expected.root, style);
    vlk_code code = write_freely(e, &(vlk_write_options){.style = style}, &text);
    if (style != VLK_STYLE_VARKOR || !node_held_heading(e->model.root))
        REQUIRE(code == (fits ? VLK_OK : VLK_ERROR_STYLE));
    if (fits && code == VLK_OK) {
        REQUIRE(model_read(&read, buffer_text(&text)));
        require_reread(&read, expected.root, read.root);
    }
    vlk_buffer_free(&text);
    model_free(&expected);
    model_free(&read);
}

static void check_depth_limit(editing *e, bool format)
{
    size_t depth = node_depth(e->model.root);
    vlk_buffer text = {0};
    for (size_t limit = depth; limit > 0 && limit + 1 >= depth; limit--) {
        vlk_write_options options = {.format = format, .max_depth = limit};
        record(e, ", depth %zu", limit);
        REQUIRE(write_freely(e, &options, &text) == (limit == depth ? VLK_OK : VLK_ERROR_TOO_DEEP));
    }
    vlk_buffer_free(&text);
}

/* Few edits reach the allocator, since a document keeps spare items and blocks. Using up nearly all
 * of those lets an edit run out at any of its steps. */
static void make_edit_with_little_memory(editing *e, node *target)
{
    size_t items = choose(&e->from, 8);
    size_t bytes = 16 * choose(&e->from, 12);
    record(e, " (%zu items, %zu bytes)", items, bytes);
    e->wasted_items += waste_spares(e->doc, items, bytes);

    size_t fail_from = e->heap->fail_from;
    e->heap->fail_from = e->heap->requests + 1 + choose(&e->from, 3);
    make_edit(e, target);
    e->heap->fail_from = fail_from;
}

static void run_edits(editing *e)
{
    if (has_line_endings(buffer_text(&e->saved), VLK_EOL_LF))
        e->eol = VLK_EOL_LF;
    else if (!e->changed && has_line_endings(buffer_text(&e->saved), VLK_EOL_CRLF))
        e->eol = VLK_EOL_CRLF;
    check_state(e);
    snapshots kept = {.limit = VLK_DEFAULT_HISTORY_LIMIT};
    for (size_t i = 0; i < MOST_EDITS && e->from.rest.size > 0; i++) {
        if (!list_new_nodes(e, e->model.root) || node_depth(e->model.root) > MOST_DEPTH)
            break;
        if (e->has_history && make_history_step(e, &kept)) {
            check_state(e);
            continue;
        }
        if (choose(&e->from, 8) == 7)
            make_edit_with_little_memory(e, pick_node(e));
        else
            make_edit(e, pick_node(e));
        follow_headings(e, e->model.root);
        follow_edit(e, &kept, check_state(e));
    }
    while (e->has_history && list_new_nodes(e, e->model.root) && unwind_history(e, &kept))
        check_state(e);
    check_formatted(e);
    check_converted(e, VLK_STYLE_STANDARD);
    check_converted(e, VLK_STYLE_VARKOR);
    check_depth_limit(e, false);
    check_depth_limit(e, true);

    /* No edit has left an item behind, whether it failed or not. */
    heap_pause(e->heap);
    while (vlk_doc_commit(e->doc))
        continue;
    REQUIRE(vlk_reset(vlk_root(e->doc)) && items_in_use(e->doc) == 1 + e->wasted_items);
}

/* Reads the binary form of `text`, and makes what that prints as the text saved last. */
static vlk_doc *read_as_binary(editing *e, const vlk_doc *text, const vlk_options *options)
{
    vlk_buffer file = {0};
    REQUIRE(vlk_write(text, &file, &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL));
    vlk_doc *opened = vlk_open(file.data, file.size, VLK_VERIFIED, NULL, NULL);
    REQUIRE(opened && vlk_write(opened, &e->saved, NULL, NULL));
    vlk_doc *doc = vlk_read(file.data, file.size, options, NULL);
    vlk_doc_free(opened);
    vlk_buffer_free(&file);
    return doc;
}

static void check_edits_from(vlk_text input, test_heap *heap, bool is_binary, bool has_history)
{
    editing e = {.from = {split_input(&input)},
                 .heap = heap,
                 .is_binary = is_binary,
                 .has_history = has_history};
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
    if (starts_empty)
        e.doc = vlk_doc_new(&options);
    else if (is_binary)
        e.doc = read_as_binary(&e, other, &options);
    else
        e.doc = vlk_read(e.saved.data, e.saved.size, &options, NULL);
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

void check_edits(vlk_text input, test_heap *heap)
{
    check_edits_from(input, heap, false, false);
}

void check_binary_edits(vlk_text input, test_heap *heap)
{
    check_edits_from(input, heap, true, false);
}

void check_undo(vlk_text input, test_heap *heap, bool is_binary)
{
    check_edits_from(input, heap, is_binary, true);
}
