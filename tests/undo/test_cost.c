/* A transaction costs what its edits do. No test here reads a clock: each is so large that a cost
 * which grew with the document would meet the timeout. */
#include "support/documents.h"

#include <valkor/undo.h>

DOCUMENT_SUITE(cost);

enum {
    MANY = 150000
};

static void load_rows(vlk_encoding encoding)
{
    test_text text = {0};
    append(&text, "{:Rows: [");
    repeat(&text, "[1, \"a\"],", MANY);
    append(&text, "]}");
    load(text.data);
    free(text.data);
    vlk_buffer file = {0};
    cr_assert(vlk_write(doc, &file, &(vlk_write_options){.encoding = encoding}, NULL));
    vlk_doc_free(doc);
    doc = vlk_read(file.data, file.size, &(vlk_options){.allocator = heap_allocator(&heap)}, NULL);
    vlk_buffer_free(&file);
}

static void expect_cost_of_the_edit(vlk_encoding encoding)
{
    load_rows(encoding);
    vlk_value rows = at("Rows");
    vlk_value cell = at("Rows[7][1]");
    vlk_doc_begin(doc);
    vlk_remove(rows);
    vlk_doc_commit(doc);
    cr_expect(!vlk_valid(cell) && vlk_doc_history(doc).memory < 1000);
    cr_assert(vlk_doc_undo(doc) && vlk_valid(cell));

    for (size_t i = 0; i < MANY / 3; i++) {
        vlk_doc_begin(doc);
        vlk_set_int(vlk_at(vlk_at(rows, i), 0), 2);
        vlk_remove(vlk_at(rows, 0));
        vlk_push(rows);
        vlk_doc_commit(doc);
    }
    cr_expect_lt(vlk_doc_history(doc).memory / (MANY / 3), 600);
    for (size_t i = 0; i < MANY / 3; i++)
        cr_assert(vlk_doc_undo(doc));
    cr_expect(vlk_same(cell, at("Rows[7][1]")) && vlk_size(rows) == MANY);
}

Test(cost, is_that_of_the_edit_in_a_huge_list)
{
    expect_cost_of_the_edit(VLK_ENCODING_TEXT);
}

Test(cost, is_that_of_the_edit_in_a_binary_document)
{
    expect_cost_of_the_edit(VLK_ENCODING_BINARY);
}

Test(cost, any_depth_of_values_and_of_transactions_needs_no_stack)
{
    vlk_value root = start(VLK_STYLE_STANDARD);
    vlk_value deepest = root;
    for (size_t i = 0; i < MANY; i++)
        deepest = vlk_push(deepest);
    for (size_t i = 0; i < MANY / 10; i++)
        vlk_doc_begin(doc);
    vlk_reset(root);
    cr_expect(!vlk_valid(deepest));
    while (vlk_doc_rollback(doc))
        continue;
    cr_expect(vlk_valid(deepest));
}

Test(cost, removing_a_repeated_key_is_undone_in_linear_time)
{
    test_text text = {0};
    append(&text, "{");
    repeat(&text, ":A: 1 :B: 2 ", MANY / 2);
    append(&text, "}");
    vlk_value root = load(text.data);
    free(text.data);
    vlk_doc_begin(doc);
    vlk_remove_key(root, "A");
    cr_expect_eq(vlk_size(root), MANY / 2);
    vlk_doc_rollback(doc);
    cr_expect(vlk_size(root) == MANY && vlk_index(at("A")) == 0 && vlk_index(at("B")) == 1);
}
