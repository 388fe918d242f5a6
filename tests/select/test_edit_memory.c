/* The bulk edits with each request for memory refused: they give the right text, or say why not. */
#include "select/edit.h"
#include "support/sweep.h"
#include "update/rounded.h"

#include <criterion/criterion.h>

TestSuite(edit_memory, .timeout = 90);

#define ID "12345678901234567"

typedef struct edit_case {
    bool (*edit)(vlk_value root, vlk_error *error);
    const char *after;
} edit_case;

static void run_edit(test_heap *heap, void *context)
{
    static const char before[] = "[{:N: " ID "81 :K: \"a\" :P: 1}, {:N: " ID "82 :K: \"b\" :P: 2}]";
    const edit_case *tried = context;
    test_heap paused = heap_pause(heap);
    vlk_doc *doc =
        vlk_read(before, strlen(before), &(vlk_options){.allocator = heap_allocator(heap)}, NULL);
    heap_resume(heap, paused);
    vlk_error error;
    vlk_buffer text = {0};
    if (tried->edit(vlk_root(doc), &error) && vlk_write(doc, &text, NULL, &error))
        cr_assert_str_eq(text.data, tried->after, "%s", text.data);
    else
        cr_assert(ran_out_of_memory(heap, &error), "%s", error.message);
    vlk_buffer_free(&text);
    vlk_doc_free(doc);
}

static bool fill_with_one(void *unused, vlk_value added, vlk_value like)
{
    (void)unused;
    (void)like;
    return vlk_set_int(added, 1);
}

/* A failure is remembered by the document, and so stops the write. */
static bool add_and_remove(vlk_value root, vlk_error *unused)
{
    (void)unused;
    vlk__add_selected(root, VLK_LITERAL("[*].\"\\u0057\""),
                      &(vlk__addition){.fill = fill_with_one});
    vlk__remove_selected(root, VLK_LITERAL("[K=a]"));
    return true;
}

static bool update_prices(vlk_value root, vlk_error *error)
{
    static const char text[] =
        "[{:N: 1234567890123456800 :K: \"a\" :P: 5}, {:N: 1234567890123456800 :K: \"b\" :P: 6}]";
    vlk_doc *rounded = vlk_read(text, strlen(text), NULL, NULL);
    size_t kept = 0;
    bool done = vlk__update_from_rounded(root, vlk_root(rounded), NULL, &kept, error);
    vlk_doc_free(rounded);
    return done;
}

Test(edit_memory, adding_and_removing)
{
    edit_case tried = {add_and_remove, "[{:N: " ID "82 :K: \"b\" :P: 2 :W: 1}]"};
    cr_assert_gt(sweep_allocations(run_edit, &tried), 3);
}

Test(edit_memory, updating_from_rounded_numbers)
{
    edit_case tried = {update_prices,
                       "[{:N: " ID "81 :K: \"a\" :P: 5}, {:N: " ID "82 :K: \"b\" :P: 6}]"};
    cr_assert_gt(sweep_allocations(run_edit, &tried), 3);
}
