/* Edits of many steps: an update and a struct save. */
#include "support/documents.h"
#include "support/random.h"

#include <valkor/bind.h>
#include <valkor/undo.h>

DOCUMENT_SUITE(whole_edits);

/* Large enough for a key index, with keys that repeat and headings. */
static void write_any_pairs(test_random *random, test_text *text, int depth)
{
    append(text, "{\n");
    for (size_t left = random_below(random, depth == 0 ? 40 : 5); left > 0; left--) {
        append(text, "%s:k%zu: ", random_chance(random, 10) ? "\n// h\n\n" : "",
               random_below(random, 20));
        if (depth < 2 && random_chance(random, 20))
            write_any_pairs(random, text, depth + 1);
        else if (random_chance(random, 20))
            append(text, "[%zu, %zu]\n", random_below(random, 3), random_below(random, 3));
        else
            append(text, "%zu\n", random_below(random, 9));
    }
    append(text, "}\n");
}

static vlk_value any_source(test_random *random)
{
    test_text text = {0};
    write_any_pairs(random, &text, 0);
    vlk_value source = other(text.data);
    free(text.data);
    return source;
}

static vlk_value start_with_any(test_random *random)
{
    test_text text = {0};
    write_any_pairs(random, &text, 0);
    bool is_copied = random_chance(random, 30);
    vlk_value root = load(is_copied ? "{}" : text.data);
    cr_assert(!is_copied || vlk_copy(root, other(text.data)));
    free(text.data);
    return root;
}

static void expect_state(const char *text)
{
    vlk_value root = vlk_root(doc);
    expect_save(text);
    for (size_t i = 0; i < vlk_size(root); i++)
        cr_assert_leq(vlk_index(vlk_find_text(root, vlk_name(vlk_at(root, i)))), i);
}

Test(whole_edits, any_updates_can_be_undone_and_redone)
{
    test_random random = {1};
    for (int round = 0; round < 100; round++) {
        vlk_value root = start_with_any(&random);
        char *texts[3];
        texts[0] = strdup(written(NULL));
        for (size_t i = 1; i < 3; i++) {
            vlk_doc_begin(doc);
            cr_assert(vlk_update(root, any_source(&random), NULL, NULL));
            vlk_set_int(vlk_pair(root, "Round"), (int64_t)i);
            vlk_doc_commit(doc);
            texts[i] = strdup(written(NULL));
        }
        for (size_t i = 2; i-- > 0;) {
            cr_assert(vlk_doc_undo(doc));
            expect_state(texts[i]);
        }
        for (size_t i = 1; i < 3; i++) {
            cr_assert(vlk_doc_redo(doc));
            expect_state(texts[i]);
        }
        for (size_t i = 0; i < 3; i++)
            free(texts[i]);
    }
}

/* Returns whether the update went through. */
static bool update_with_requests(uint64_t seed, size_t requests)
{
    test_random random = {seed};
    vlk_value root = start_with_any(&random);
    vlk_value source = any_source(&random);
    cr_assert(seed % 2 || (vlk_doc_begin(doc) && vlk_set_int(vlk_pair(root, "Earlier"), 1)));
    char *before = strdup(written(NULL));
    heap.fail_from = heap.requests + requests + 1;
    bool done = vlk_update(root, source, NULL, &error);
    heap.fail_from = 0;
    cr_assert_eq(error.code, done ? VLK_OK : VLK_ERROR_MEMORY);
    cr_assert_eq(vlk_doc_history(doc).open_transactions, 1 - seed % 2);
    vlk_doc_clear_error(doc);
    if (!done)
        expect_state(before);
    free(before);
    return done;
}

Test(whole_edits, an_update_that_lacks_memory_changes_nothing)
{
    for (uint64_t seed = 1; seed <= 20; seed++) {
        size_t requests = 0;
        while (!update_with_requests(seed, requests))
            requests++;
        cr_expect_gt(requests, 0);
    }
}

#define LAMP(F)                                                                                    \
    F(int32_t, id, "Id")                                                                           \
    F(float, power, "Power", VLK_WAS("Watts"))
VLK_STRUCT(Lamp, LAMP);
VLK_LIST(Lamps, Lamp);

Test(whole_edits, a_struct_save_can_be_undone_and_redone)
{
    const char *text = "[\n  {:Id: 1 :Watts: 5}, // hall\n  {:Id: 2},\n  {:Id: 3}, // attic\n]\n";
    load(text);
    vlk_value hall = at("[0]");
    vlk_binder *binder = vlk_binder_new(NULL);
    Lamps lamps = {.items = (Lamp[]){{3, 7}, {4, 1}, {1, 6}}, .count = 3};
    vlk_doc_begin(doc);
    cr_assert(vlk_bind_save(binder, VLK_TABLE(Lamps), &lamps, doc, NULL));
    vlk_doc_commit(doc);
    vlk_binder_free(binder);
    char *saved = strdup(written(NULL));
    cr_expect_eq(vlk_index(hall), 2);
    cr_assert(vlk_doc_undo(doc));
    expect_save(text);
    cr_assert(vlk_doc_redo(doc));
    expect_save(saved);
    free(saved);
}
