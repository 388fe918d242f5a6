/* What transactions and the history promise. tests/properties holds them against a model. */
#include "support/documents.h"

#include <valkor/undo.h>

DOCUMENT_SUITE(undo);

static const char level[] = BOM "{ :Name: 'Cave' // by hand\r\n\r\n  // Lights\r\n\r\n"
                                "  :Lamps: [ {:Id: 1 :On: true},{:Id: 0x2} ]\r\n  :Empty: <> }";

static void commit_number(const char *key, int64_t number)
{
    cr_assert(vlk_doc_begin(doc) && vlk_set_int(vlk_pair(at(""), key), number) &&
              vlk_doc_commit(doc));
}

static void expect_steps(size_t undo_steps, size_t redo_steps)
{
    cr_expect_eq(vlk_doc_history(doc).undo_steps, undo_steps);
    cr_expect_eq(vlk_doc_history(doc).redo_steps, redo_steps);
}

Test(undo, brings_back_the_text_and_the_handles_of_what_was_removed)
{
    load(level);
    vlk_value on = at("Lamps[0].On");
    vlk_doc_begin(doc);
    vlk_remove(at("Lamps"));
    vlk_value blob = vlk_pair(at("Empty"), "Blob");
    vlk_set_blob(blob, "abc", 3);
    vlk_doc_commit(doc);
    for (int round = 0; round < 2; round++) {
        cr_assert(!vlk_valid(on) && vlk_valid(blob));
        expect_tree("{Name:\"Cave\",Empty:{Blob:\"base64:YWJj\"}}");
        cr_assert(vlk_doc_undo(doc));
        expect_save(level);
        cr_assert(vlk_same(on, at("Lamps[0].On")) && !vlk_valid(blob));
        cr_assert(vlk_doc_redo(doc));
    }
}

Test(undo, a_handle_that_cannot_return_never_reaches_another_value)
{
    vlk_value root = load("[]");
    vlk_value stale[3];
    vlk_doc_begin(doc);
    stale[0] = vlk_push(root);
    vlk_doc_rollback(doc);
    for (size_t i = 1; i < 3; i++) {
        vlk_doc_begin(doc);
        stale[i] = vlk_push(root);
        vlk_doc_commit(doc);
        vlk_doc_undo(doc);
    }
    vlk_resize(root, 10);
    cr_expect(!vlk_valid(stale[0]) && !vlk_valid(stale[1]) && !vlk_valid(stale[2]));
}

Test(undo, an_inner_transaction_ends_alone_and_joins_the_outer_one)
{
    load("{}");
    vlk_doc_begin(doc);
    commit_number("A", 1);
    vlk_doc_begin(doc);
    commit_number("B", 2);
    cr_expect_eq(vlk_doc_history(doc).open_transactions, 2);
    vlk_doc_rollback(doc);
    cr_expect(!vlk_doc_undo(doc));
    commit_number("C", 3);
    vlk_doc_commit(doc);
    expect_tree("{A:1,C:3}");
    expect_steps(1, 0);
    cr_expect(vlk_doc_undo(doc));
    expect_save("{}");
}

Test(undo, only_a_commit_that_changes_something_drops_what_could_be_redone)
{
    load("{:A: 1}");
    commit_number("A", 2);
    vlk_doc_undo(doc);
    commit_number("A", 1);
    vlk_doc_begin(doc);
    vlk_reset(at(""));
    vlk_doc_rollback(doc);
    expect_steps(0, 1);
    commit_number("A", 3);
    expect_steps(1, 0);
}

Test(undo, an_edit_outside_a_transaction_empties_the_history_if_it_changes_something)
{
    vlk_value root = load("{:A: 1}");
    commit_number("A", 2);
    vlk_set_int(vlk_pair(root, "A"), 2);
    vlk_update(root, other("{:A: 2}"), NULL, NULL);
    vlk_push(root);
    vlk_doc_clear_error(doc);
    expect_steps(1, 0);
    vlk_update(root, other("{:A: 3}"), NULL, NULL);
    expect_steps(0, 0);
    commit_number("A", 4);
    vlk_doc_set_style(doc, VLK_STYLE_VARKOR);
    expect_steps(0, 0);
    cr_expect_eq(vlk_doc_history(doc).memory, 0);
}

Test(undo, covers_the_style_and_the_remembered_error)
{
    load("[1]");
    vlk_fail_edit(at(""), "first");
    vlk_doc_begin(doc);
    vlk_doc_clear_error(doc);
    vlk_fail_edit(at(""), "second");
    vlk_doc_set_style(doc, VLK_STYLE_VARKOR);
    vlk_doc_commit(doc);
    cr_assert(vlk_doc_undo(doc));
    cr_expect(strstr(vlk_doc_error(doc)->message, "first"));
    cr_expect_eq(vlk_doc_style(doc), VLK_STYLE_STANDARD);
    cr_assert(vlk_doc_redo(doc));
    cr_expect(strstr(vlk_doc_error(doc)->message, "second"));
    cr_expect_eq(vlk_doc_style(doc), VLK_STYLE_VARKOR);
}

Test(undo, leaves_an_error_that_came_after_the_step)
{
    load("{}");
    commit_number("A", 1);
    vlk_push(at("A"));
    cr_expect(vlk_doc_undo(doc) && vlk_doc_error(doc));
}

Test(undo, the_limit_drops_the_oldest_steps_and_bounds_the_memory)
{
    load("{:A: 0}");
    vlk_doc_set_history_limit(doc, 10000);
    for (int i = 1; i <= 20000; i++)
        commit_number("A", i);
    cr_expect_lt(heap.peak, 40000);
    size_t steps = vlk_doc_history(doc).undo_steps;
    cr_expect(steps > 50 && vlk_doc_history(doc).memory <= 10000);
    while (vlk_doc_undo(doc))
        continue;
    cr_expect_eq(strtoul(vlk_get_text(at("A")).data, NULL, 10), 20000 - steps);
    expect_steps(0, steps);
}

Test(undo, a_step_beyond_the_limit_can_be_rolled_back_but_not_undone)
{
    vlk_value root = load("[]");
    vlk_doc_set_history_limit(doc, 1000);
    vlk_doc_begin(doc);
    vlk_resize(root, 1000);
    vlk_doc_rollback(doc);
    expect_save("[]");
    vlk_doc_begin(doc);
    vlk_resize(root, 1000);
    cr_expect(vlk_doc_commit(doc) && !vlk_doc_undo(doc) && vlk_size(root) == 1000);
}

Test(undo, finds_room_in_a_list_that_was_used_as_a_queue)
{
    vlk_value root = start(VLK_STYLE_STANDARD);
    for (int i = 0; i < 60; i++)
        vlk_set_int(vlk_push(root), i);
    char *before = strdup(written(NULL));
    vlk_doc_begin(doc);
    for (int i = 0; i < 500; i++) {
        vlk_remove(vlk_at(root, 0));
        if (i >= 57)
            vlk_push(root);
    }
    vlk_doc_commit(doc);
    cr_assert(vlk_doc_undo(doc) && vlk_doc_redo(doc) && vlk_doc_undo(doc));
    expect_save(before);
    free(before);
}

Test(undo, a_call_with_nothing_to_do_returns_false)
{
    load("1");
    vlk_doc *docs[] = {doc, NULL};
    for (size_t i = 0; i < 2; i++) {
        vlk_doc_clear_history(docs[i]);
        cr_expect(!vlk_doc_commit(docs[i]) && !vlk_doc_rollback(docs[i]) &&
                  !vlk_doc_undo(docs[i]) && !vlk_doc_redo(docs[i]));
    }
    cr_expect(!vlk_doc_begin(NULL) && !vlk_doc_error(doc));
}
