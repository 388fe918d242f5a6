/* An edit to a .vlkb document costs what it touches. tests/properties checks what edits mean. */
#include "files.h"

#include "support/allocator.h"

enum {
    CELLS = 100000,
    /* Far less than one byte for each cell. */
    SMALL_COST = 32 * 1024
};

static vlk_doc *read_counted(vlk_buffer file, test_heap *heap)
{
    vlk_options options = {.allocator = heap_allocator(heap)};
    vlk_doc *doc = vlk_read(file.data, file.size, &options, NULL);
    cr_assert_not_null(doc);
    return doc;
}

static vlk_buffer flat_map(uint8_t cells[CELLS])
{
    for (size_t i = 0; i < CELLS; i++)
        cells[i] = (uint8_t)(i % 251);
    vlk_doc *doc = doc_of_text("{:Name: \"cave\"}");
    cr_assert(vlk_set_array(vlk_pair(vlk_root(doc), "Tiles"), VLK_UINT8, cells, CELLS));
    return binary_of_doc(doc);
}

Test(editing, setting_cells_of_a_flat_array_leaves_the_rest_in_the_file)
{
    static uint8_t cells[CELLS];
    vlk_buffer file = flat_map(cells);
    test_heap heap = {0};
    vlk_doc *doc = read_counted(file, &heap);
    vlk_value tiles = vlk_find(vlk_root(doc), "Tiles");
    vlk_value untouched = vlk_at(tiles, 70001);
    cells[70000] = cells[5] = 255;
    cr_assert(vlk_set_int(vlk_at(tiles, 70000), 255) && vlk_resize(tiles, CELLS));
    cr_assert(vlk_set_array(tiles, VLK_UINT8, cells, CELLS));
    cr_assert(vlk_rename(tiles, "Cells") && vlk_set_int(vlk_pair(vlk_root(doc), "Level"), 2));
    cr_assert(vlk_index(untouched) == 70001 && vlk_same(vlk_parent(untouched), tiles));
    cr_assert_lt(heap.peak, file.size + SMALL_COST);

    vlk_buffer saved = {0};
    cr_assert(vlk_write(doc, &saved, AS_BINARY, NULL));
    cr_assert_lt(heap.peak, 4 * file.size + SMALL_COST);
    vlk_doc *again = doc_of_bytes(saved.data, saved.size);
    size_t count = 0;
    const void *packed = vlk_get_packed(vlk_find(vlk_root(again), "Cells"), &(vlk_type){0}, &count);
    cr_assert(packed && count == CELLS && memcmp(packed, cells, CELLS) == 0);

    cr_assert(vlk_remove(tiles) && !vlk_valid(untouched));
    cr_assert_lt(heap.live, file.size + saved.capacity + SMALL_COST);
    vlk_doc_free(again);
    vlk_buffer_free(&saved);
    vlk_doc_free(doc);
    vlk_buffer_free(&file);
}

Test(editing, handles_hold_while_cell_after_cell_is_set_and_one_is_inserted)
{
    vlk_doc *doc = vlk_doc_new(NULL);
    cr_assert(vlk_set_array(vlk_root(doc), VLK_UINT8, (uint8_t[200]){0}, 200));
    doc = through_binary(doc);
    vlk_value cells[200];
    for (size_t i = 0; i < 200; i++)
        cells[i] = vlk_at(vlk_root(doc), i);
    for (size_t i = 0; i < 200; i++)
        cr_assert(vlk_set_uint(cells[i * 7 % 200], i * 7 % 200 + 1000));
    cr_assert(vlk_set_null(vlk_insert(vlk_root(doc), 0, NULL)));
    for (size_t i = 0; i < 200; i++) {
        uint64_t number = 0;
        cr_assert(vlk_get(cells[i], VLK_UINT64, &number) == VLK_OK && number == i + 1000);
        cr_assert_eq(vlk_index(cells[i]), i + 1);
    }
    vlk_doc_free(doc);
}

Test(editing, a_long_key_stays_shared_however_many_of_its_pairs_are_edited)
{
    enum {
        RECORDS = 200,
        KEY_SIZE = 20000
    };
    static char key[KEY_SIZE + 1];
    memset(key, 'k', KEY_SIZE);
    vlk_doc *doc = vlk_doc_new(NULL);
    for (int i = 0; i < RECORDS; i++)
        vlk_set_int(vlk_pair(vlk_push(vlk_root(doc)), key), i);
    vlk_buffer file = binary_of_doc(doc);
    test_heap heap = {0};
    doc = read_counted(file, &heap);
    for (size_t i = 0; i < RECORDS; i++) {
        vlk_value record = vlk_at(vlk_root(doc), i);
        cr_assert(vlk_set_bool(vlk_pair(record, key), true) && vlk_set_null(vlk_pair(record, "B")));
        cr_assert_eq(vlk_name(vlk_at(record, 0)).size, KEY_SIZE);
    }
    cr_assert_lt(heap.peak, RECORDS * KEY_SIZE / 20);
    vlk_doc_free(doc);
    vlk_buffer_free(&file);
}

Test(editing, an_edit_that_changes_nothing_costs_nothing_and_keeps_the_bytes)
{
    vlk_buffer file = binary_of_text("{:A: [1.10, 2.5, 3.5, 4.5] :B: {} :C: \"c\"}");
    test_heap heap = {0};
    vlk_doc *doc = read_counted(file, &heap);
    size_t requests = heap.requests;
    vlk_value root = vlk_root(doc);
    cr_assert(vlk_set_array(vlk_pair(root, "A"), VLK_DOUBLE, (double[]){1.1, 2.5, 3.5, 4.5}, 4));
    cr_assert(vlk_resize(vlk_pair(root, "B"), 0) && vlk_set_string(vlk_pair(root, "C"), "c"));
    cr_assert_eq(heap.requests, requests);
    vlk_buffer saved = {0};
    cr_assert(vlk_write(doc, &saved, AS_BINARY, NULL));
    cr_assert(saved.size == file.size && memcmp(saved.data, file.data, file.size) == 0);
    vlk_buffer_free(&saved);
    vlk_doc_free(doc);
    vlk_buffer_free(&file);
}
