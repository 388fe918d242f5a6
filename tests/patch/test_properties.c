/* Patches between random documents, which are a plain model's before and after random edits; and
 * patches under lack of memory, at the depth limit, and on long lists. */
#include "support/sweep.h" /* first, as its parameters are named like the globals below */

#include "patch/patches.h"
#include "support/random.h"
#include "support/small_stack.h"

DOCUMENT_SUITE(properties);

/* ---- The model, which knows nothing of the library ---- */

enum {
    MOST_CHILDREN = 12,
    MOST_NODES = 4000
};

typedef struct model {
    const char *key;  /* as spelled; ignored in a list */
    const char *text; /* without quotes; NULL for a container */
    bool is_list;
    size_t count;
    struct model *children[MOST_CHILDREN];
} model;

static model nodes[MOST_NODES];
static size_t node_count;

static const char *random_key(test_random *random)
{
    static const char *const keys[] = {"Id", "Id", "Name", "A", "B", "C", "D", "a.b", "[0]", "x y"};
    return keys[random_below(random, COUNT_OF(keys))];
}

static model *random_model(test_random *random, size_t depth)
{
    static const char *const texts[] = {"0", "1", "1.0",  "0x1",  "2",   "3", "-4",
                                        "5", "6", "true", "null", "1e3", "a", "b]"};
    cr_assert_lt(node_count, MOST_NODES);
    model *made = &nodes[node_count++];
    *made = (model){.key = random_key(random), .is_list = random_chance(random, 45)};
    if (depth == 0 || random_chance(random, 25))
        made->text = texts[random_below(random, COUNT_OF(texts))];
    for (size_t count = made->text ? 0 : random_below(random, 6); made->count < count;)
        made->children[made->count++] = random_model(random, depth - 1);
    return made;
}

static model *take_child(model *parent, size_t index)
{
    model *taken = parent->children[index];
    for (parent->count--; index < parent->count; index++)
        parent->children[index] = parent->children[index + 1];
    return taken;
}

static void put_child(model *parent, size_t index, model *child)
{
    for (size_t i = parent->count++; i > index; i--)
        parent->children[i] = parent->children[i - 1];
    parent->children[index] = child;
}

static void edit_model(test_random *random, model *node)
{
    while (node->count > 0 && random_chance(random, 60))
        node = node->children[random_below(random, node->count)];
    size_t index = random_below(random, node->count);
    size_t edit = node->text ? 0 : node->count == 0 ? 1 : random_below(random, 6);
    if (edit == 0) {
        const char *key = node->key;
        *node = *random_model(random, random_below(random, 2));
        node->key = key;
    } else if (edit == 1 && node->count < MOST_CHILDREN) {
        put_child(node, random_below(random, node->count + 1), random_model(random, 2));
    } else if (edit == 2) {
        take_child(node, index);
    } else if (edit == 3) {
        node->children[index]->key = random_key(random);
    } else {
        model *moved = take_child(node, index);
        put_child(node, random_below(random, node->count + 1), moved);
    }
}

static void print_model(test_text *out, const model *node, bool is_varkor, test_random *comments)
{
    if (node->text) {
        bool is_word = node->text[0] == 'a' || node->text[0] == 'b';
        const char *quote = is_word ? "\"" : "";
        append(out, "%s%s%s", is_varkor ? "'" : quote, node->text, is_varkor ? "'" : quote);
        return;
    }
    append(out, node->is_list ? "[" : "{");
    for (size_t i = 0; i < node->count; i++) {
        if (!is_varkor && random_chance(comments, 10))
            append(out, "\n// note %zu\n", out->size);
        if (!node->is_list)
            append(out, ":%s: ", node->children[i]->key);
        print_model(out, node->children[i], is_varkor, comments);
        append(out, node->is_list && i + 1 < node->count ? ", " : " ");
    }
    append(out, node->is_list ? "]" : "}");
}

static vlk_doc *read_in_some_form(const char *text, test_random *random)
{
    vlk_doc *read = read_named("a.vlk", text);
    if (!random_chance(random, 25))
        return read;
    vlk_buffer bytes = {0};
    cr_assert(vlk_write(read, &bytes, &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL));
    vlk_doc_free(read);
    read = vlk_read(bytes.data, bytes.size, NULL, NULL);
    vlk_buffer_free(&bytes);
    return read;
}

static vlk_doc *through_text(vlk_doc *written_doc, vlk_buffer *text, size_t max_depth)
{
    cr_assert(vlk_write(written_doc, text, &(vlk_write_options){.max_depth = max_depth}, &error),
              "%s", error.message);
    vlk_doc_free(written_doc);
    return vlk_read(text->data, text->size, &(vlk_options){.max_depth = max_depth}, NULL);
}

/* Frees both, and returns the size of the patch. */
static size_t expect_round_trip(vlk_doc *before, vlk_doc *after, bool as_layer, const char *shown)
{
    size_t steps = 0;
    vlk_buffer texts[2] = {{0}};
    vlk_doc *patch = vlk_make_patch(vlk_root(before), vlk_root(after), NULL, &steps, &error);
    cr_assert(patch && (steps == 0) == vlk_equal(vlk_root(before), vlk_root(after)), "%s", shown);
    patch = through_text(patch, &texts[0], VLK_DEFAULT_MAX_DEPTH + VLK_PATCH_DEPTH);
    vlk_log overlaps = {0};
    cr_assert(as_layer ? vlk_add_layer(before, patch, &overlaps, &error)
                       : vlk_apply_patch(vlk_root(before), patch, &error),
              "%s\n%.2000s\n%s", shown, texts[0].data, error.message);
    cr_assert_eq(overlaps.warnings, 0);
    before = through_text(before, &texts[1], 0);
    cr_assert(vlk_equal(vlk_root(before), vlk_root(after)), "%s\n%.2000s\n%.2000s", shown,
              texts[0].data, texts[1].data);
    size_t size = texts[0].size;
    vlk_buffer_free(&texts[0]);
    vlk_buffer_free(&texts[1]);
    vlk_doc_free(patch);
    vlk_doc_free(before);
    vlk_doc_free(after);
    return size;
}

Test(properties, the_patched_document_equals_the_edited_model)
{
    const char *asked = getenv("VLK_PATCH_ROUNDS");
    for (uint64_t seed = 0; seed < (asked ? strtoull(asked, NULL, 10) : 1000); seed++) {
        test_random random = {seed};
        test_text texts[3] = {{0}};
        node_count = 0;
        model *root = random_model(&random, 3);
        print_model(&texts[0], root, random_chance(&random, 25), &random);
        for (size_t edits = 1 + random_below(&random, 8); edits > 0; edits--)
            edit_model(&random, root);
        print_model(&texts[1], root, random_chance(&random, 25), &random);
        append(&texts[2], "%s\n%s", texts[0].data, texts[1].data);
        vlk_doc *before = read_in_some_form(texts[0].data, &random);
        expect_round_trip(before, read_in_some_form(texts[1].data, &random), seed % 2,
                          texts[2].data);
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            free(texts[i].data);
    }
}

/* Each row has a line of its own, with odd spacing that no writer would choose. */
static void print_rows(test_text *out, const int *rows, size_t count, const char *key, int edited)
{
    append(out, "[\n");
    for (size_t i = 0; i < count; i++)
        append(out, "  { :%s:  %d :Kind: \"row\" :Of: %d :N: %d },\n", key, rows[i], rows[i] * 7,
               rows[i] == edited);
    append(out, "]\n");
}

Test(properties, only_the_right_row_changes_after_the_base_grew_and_was_shuffled)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        test_random random = {seed};
        const char *key = seed % 2 ? "Id" : "X";
        int rows[] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
        int edited = (int)random_below(&random, 6);
        test_text texts[4] = {{0}};
        print_rows(&texts[0], rows, 6, key, -1);
        print_rows(&texts[1], rows, 6, key, edited);
        for (size_t i = COUNT_OF(rows); i-- > 1;) {
            size_t other_index = random_below(&random, i + 1);
            int row = rows[i];
            rows[i] = rows[other_index];
            rows[other_index] = row;
        }
        print_rows(&texts[2], rows, COUNT_OF(rows), key, -1);
        print_rows(&texts[3], rows, COUNT_OF(rows), key, edited);
        vlk_buffer patch = patch_between(texts[0].data, texts[1].data);
        expect_patched(texts[2].data, patch.data, texts[3].data);
        vlk_buffer_free(&patch);
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            free(texts[i].data);
    }
}

/* ---- Memory ---- */

static const char swept_before[] =
    "{:L: [{:Id: \"a\\\"\" :N: 1}, // one\n{:Id: 2}, {:X: [[1], {:Y: 2}] :K: 1}, 3, 3] "
    ":Old: \"a long text of no meaning\" :T: [1] :M: {:P: 1}}";
static const char swept_after[] =
    "{:New: \"a long text of no meaning\" :T: {:U: [\"another text that is long\"]} "
    ":L: [{:Id: 2}, {:Id: \"a\\\"\" :N: 5}, {:X: [[1], {:Y: 3}] :K: 1}, /* new */ {:Id: 9}, 3] "
    ":M: {:P: 1}}";

static void make_on_heap(test_heap *on, void *before_text)
{
    test_heap paused = heap_pause(on);
    vlk_doc *before = vlk_read(before_text, strlen(before_text),
                               &(vlk_options){.allocator = heap_allocator(on)}, NULL);
    heap_resume(on, paused);
    vlk_doc *patch = vlk_make_patch(vlk_root(before), other(swept_after), NULL, NULL, &error);
    cr_assert(patch || ran_out_of_memory(on, &error));
    paused = heap_pause(on);
    cr_assert(!patch || (vlk_apply_patch(vlk_root(before), patch, NULL) &&
                         vlk_equal(vlk_root(before), other(swept_after))));
    vlk_doc_free(patch);
    vlk_doc_free(before);
    heap_resume(on, paused);
}

Test(properties, making_a_patch_survives_any_failed_allocation)
{
    char texts[][sizeof swept_before] = {"", "{:L: ['1']}"};
    memcpy(texts[0], swept_before, sizeof swept_before);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        cr_assert_gt(sweep_allocations(make_on_heap, texts[i]), 20);
}

typedef struct swept_patch {
    vlk_buffer base;
    vlk_doc *patch;
    bool as_layer;
} swept_patch;

static void apply_on_heap(test_heap *on, void *context)
{
    const swept_patch *swept = context;
    test_heap paused = heap_pause(on);
    vlk_doc *target = vlk_read(swept->base.data, swept->base.size,
                               &(vlk_options){.allocator = heap_allocator(on)}, NULL);
    vlk_buffer texts[2] = {{0}};
    vlk_value kept = vlk_find_path(vlk_root(target), "T[0]");
    cr_assert(vlk_write(target, &texts[0], NULL, NULL));
    heap_resume(on, paused);
    bool done = swept->as_layer ? vlk_add_layer(target, swept->patch, &(vlk_log){0}, &error)
                                : vlk_apply_patch(vlk_root(target), swept->patch, &error);
    cr_assert(done || ran_out_of_memory(on, &error), "%s", error.message);
    paused = heap_pause(on);
    cr_assert(vlk_write(target, &texts[1], NULL, &error), "%s", error.message);
    cr_assert_eq(vlk_layer_count(target), done && swept->as_layer);
    if (done) {
        cr_assert(vlk_equal(vlk_root(target), other(swept_after)), "%s", texts[1].data);
    } else {
        expect_text(texts[1].data, texts[0].data);
        cr_assert(vlk_valid(kept));
    }
    vlk_buffer_free(&texts[0]);
    vlk_buffer_free(&texts[1]);
    vlk_doc_free(target);
    heap_resume(on, paused);
}

Test(properties, a_patch_applies_whole_or_not_at_all_whichever_allocation_fails)
{
    vlk_buffer made = patch_between(swept_before, swept_after);
    test_text written_by_hand = {0};
    append(&written_by_hand,
           STEPS("{:Move: \"M.P\" :Into: \"L\" :Before: \"[0]\"}, {:Remove: \"T[*]\"},"
                 "{:Find: \"{}\" :As: 1}, {:In: 1 :Set: \"{}\" :To: %s}"),
           swept_after);
    vlk_doc *base = read_named("a.vlk", swept_before);
    for (unsigned variant = 0; variant < 8; variant++) {
        swept_patch swept = {
            .patch = read_named("mod.vlk", variant & 1 ? made.data : written_by_hand.data),
            .as_layer = variant & 2};
        vlk_write_options form = {.encoding =
                                      variant & 4 ? VLK_ENCODING_BINARY : VLK_ENCODING_TEXT};
        cr_assert(vlk_write(base, &swept.base, &form, NULL));
        cr_assert_gt(sweep_allocations(apply_on_heap, &swept), 10);
        vlk_buffer_free(&swept.base);
        vlk_doc_free(swept.patch);
    }
    vlk_doc_free(base);
    free(written_by_hand.data);
    vlk_buffer_free(&made);
}

/* ---- Size ---- */

static vlk_doc *nested_lists(size_t depth, int number)
{
    test_text text = {0};
    for (size_t i = 0; i < depth; i++)
        append(&text, "[%d, ", number);
    repeat(&text, "]", depth);
    vlk_doc *read = read_named("deep.vlk", text.data);
    free(text.data);
    return read;
}

static void *patch_deep_documents(void *unused)
{
    size_t shallow = expect_round_trip(nested_lists(51, 1), nested_lists(51, 2), true, "");
    size_t deep = expect_round_trip(nested_lists(512, 1), nested_lists(512, 2), true, "");
    cr_assert_lt(deep, 12 * shallow);
    expect_round_trip(nested_lists(1, 1), nested_lists(512, 2), true, "");
    expect_round_trip(read_named("a.vlk", "1"), nested_lists(512, 2), false, "");
    return unused;
}

Test(properties, a_change_at_each_of_512_levels_takes_little_stack_and_a_patch_in_step)
{
    on_a_small_stack(patch_deep_documents, NULL);
}

Test(properties, a_long_list_is_reversed_thinned_and_edited)
{
    enum {
        COUNT = 5000
    };
    test_text texts[2] = {{0}};
    append(&texts[0], "[");
    append(&texts[1], "[");
    for (int i = 0; i < COUNT; i++) {
        append(&texts[0], "{:Id: %d :N: 0},", i);
        append(&texts[1], "{:Id: %d :N: 1},", i % 7 ? COUNT - i : COUNT + i);
    }
    append(&texts[0], "]");
    append(&texts[1], "]");
    expect_round_trip(read_named("a.vlk", texts[0].data), read_named("b.vlk", texts[1].data), true,
                      "");
    free(texts[0].data);
    free(texts[1].data);
}
