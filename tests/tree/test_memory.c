/* Documents that live long, or in a fixed buffer. */
#include "support/documents.h"
#include "support/random.h"

DOCUMENT_SUITE(memory);

static const char world[] =
    "{\n  :Name: \"Harbour\" // a port\n  :Queue: [1, 2, 3]\n  :Things: {}\n}";

/* Ten edits, which leave the document no larger than some bound. */
static bool churn(vlk_value root, test_random *random)
{
    static char letters[5000];
    if (!letters[0])
        memset(letters, 'x', sizeof letters);
    char key[] = "Thing ?";
    key[6] = (char)('A' + random_below(random, 26));
    size_t size = random_below(random, random_chance(random, 1) ? sizeof letters : 60);
    vlk_value queue = vlk_at(root, 1);
    vlk_value things = vlk_at(root, 2);
    vlk_value thing = vlk_pair(things, key);
    vlk_set_text(vlk_at(root, 0), (vlk_text){letters, size});
    vlk_set_uint(vlk_push(queue), random_next(random));
    vlk_remove(vlk_at(queue, 0));
    vlk_copy(thing, queue);
    vlk_set_comment(thing, VLK_COMMENT_ABOVE, key + random_below(random, sizeof key));
    vlk_rename(thing, "Passing");
    vlk_move(thing, things, 0, key);
    (random_chance(random, 20) ? vlk_remove : vlk_reset)(thing);
    return !vlk_doc_error(root.doc);
}

Test(memory, a_million_edits_do_not_grow_a_document)
{
    test_random random = {1};
    vlk_value root = load(world);
    size_t early_peak = 0;
    bool succeeded = true;
    for (int round = 0; round < 100000; round++) {
        succeeded &= churn(root, &random);
        if (round == 10000)
            early_peak = heap.peak;
    }
    cr_expect(succeeded && heap.peak <= early_peak + 1024 && heap.peak < 100000, "%zu, then %zu",
              early_peak, heap.peak);
}

Test(memory, a_document_lives_in_a_fixed_buffer)
{
    static char memory[128 * 1024];
    test_random random = {2};
    vlk_options options = {.allocator = vlk_fixed_allocator(memory, sizeof memory)};
    for (int life = 0; life < 10; life++) {
        vlk_doc *fixed = vlk_read(world, sizeof world - 1, &options, &error);
        for (int round = 0; round < 500; round++)
            cr_assert(fixed && churn(vlk_root(fixed), &random));
        vlk_buffer text = {0};
        cr_assert(vlk_write(fixed, &text, NULL, &error));
        cr_expect(text.data > memory && text.data < memory + sizeof memory);
        cr_expect(vlk_equal(load(text.data), vlk_root(fixed)));
        vlk_buffer_free(&text);
        vlk_doc_free(fixed);
    }
}

Test(memory, a_programs_allocator_is_not_asked_for_nodes_that_the_text_lacks)
{
    static char text[100 * 1024];
    memset(text, 'a', sizeof text);
    text[0] = text[1] = '/';
    text[sizeof text - 2] = '\n';
    text[sizeof text - 1] = '7';
    doc = vlk_read(text, sizeof text, &(vlk_options){.allocator = heap_allocator(&heap)}, &error);
    cr_assert_not_null(doc, "%s", error.message);
    cr_expect_lt(heap.peak, sizeof text * 3 / 2);
}

Test(memory, a_full_buffer_fails_an_edit_and_keeps_the_tree)
{
    static char memory[32 * 1024];
    doc = vlk_doc_new(&(vlk_options){.allocator = vlk_fixed_allocator(memory, sizeof memory)});
    vlk_value root = vlk_root(doc);
    size_t count = 0;
    while (vlk_set_uint(vlk_push(root), count))
        count++;
    cr_assert(count > 100 && vlk_size(root) == count);
    cr_expect(vlk_doc_error(doc)->code == VLK_ERROR_MEMORY);
    cr_expect(vlk_resize(root, 2) && vlk_set_int(vlk_push(root), 2));
    expect_tree("[0,1,2]");
}
