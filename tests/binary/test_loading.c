/* Reading, opening and editing .vlkb files; packed arrays and blobs. */
#include "files.h"

#include "base/memory.h"
#include "support/allocator.h"

#include <math.h>
#include <pthread.h>
#include <unistd.h>

static void expect_text(const vlk_doc *doc, const char *expected)
{
    vlk_buffer text = {0};
    cr_assert(vlk_write(doc, &text, NULL, NULL));
    cr_assert_str_eq(text.data, expected);
    vlk_buffer_free(&text);
}

static void keep_last_message(void *context, const vlk_finding *finding)
{
    (void)snprintf(context, 200, "%s", finding->message);
}

Test(loading, the_explorer_names_the_path_where_there_is_no_line)
{
    vlk_buffer file = binary_of_text("{:Crate: {:Mass: 1.5 :Grid: [[1, 2], [3, 300]]}}");
    vlk_doc *doc = vlk_open(file.data, file.size, VLK_TRUSTED, &(vlk_options){.name = "a"}, NULL);
    char said[200];
    vlk_log log = {.callback = keep_last_message, .context = said};
    vlk_explorer crate = vlk_ex_key(vlk_explore(doc, &log), "Crate");
    vlk_ex_key(crate, "Mas");
    cr_assert_str_eq(
        said, "a: error: {}{Crate} did not contain Pair with key :Mas: (did you mean :Mass:?)");
    uint8_t row[2] = {9, 9};
    cr_assert_not(vlk_ex_array(vlk_ex_path(crate, "Grid[1]"), VLK_UINT8, row, 2));
    cr_assert_str_eq(said, "a: error: {}{Crate}{Grid}[1][1] is 300, which does not fit a uint8");
    cr_assert_not(vlk_ex_array(vlk_ex_path(crate, "Grid[0]"), VLK_UINT16, row, 1));
    cr_assert(row[0] == 9 && row[1] == 9 && log.count == 3);
    vlk_doc_free(doc);
    vlk_buffer_free(&file);
}

Test(loading, handles_and_texts_outlive_the_first_edit)
{
    vlk_doc *doc = through_binary(doc_of_text("{:A: [[1, 2], [3, 4]] :B: 0.5 :C: \"c\"}"));
    vlk_value root = vlk_root(doc);
    vlk_value rows[] = {vlk_find_path(root, "A[0]"), vlk_find_path(root, "A[1]")};
    vlk_value numbers[] = {vlk_at(rows[0], 1), vlk_at(rows[1], 0)};
    vlk_explorer b = vlk_ex_key(vlk_explore(doc, &(vlk_log){0}), "B");
    const char *texts[] = {vlk_ex_string(b, ""), vlk_get_text(vlk_find(root, "C")).data};

    cr_assert(vlk_set_int(numbers[1], -7) && vlk_remove(rows[0]));
    cr_assert(!vlk_valid(rows[0]) && !vlk_valid(numbers[0]));
    cr_assert(vlk_set_bool(vlk_push(rows[1]), true) && vlk_move(vlk_ex_value(b), root, 0, "Z"));
    cr_assert(!vlk_valid(numbers[0]) && vlk_same(vlk_parent(numbers[1]), rows[1]));
    cr_assert(strcmp(texts[0], "0.5") == 0 && strcmp(texts[1], "c") == 0);
    cr_assert(vlk_reset(vlk_ex_value(b)) && vlk_set_comment(root, VLK_COMMENT_ABOVE, "Hi."));
    cr_assert_eq(vlk_ex_form(b), VLK_NO_FORM);
    cr_assert_str_eq(vlk_ex_name(b).data, "Z");
    expect_text(doc, "// Hi.\n{\n  :Z: {}\n  :A: [[-7, 4, true]]\n  :C: \"c\"\n}\n");
    vlk_doc_free(doc);
}

Test(loading, a_document_opened_in_place_refuses_edits_but_can_be_copied)
{
    vlk_buffer file = binary_of_text("{:A: [1, 2]}");
    vlk_doc *doc = vlk_open(file.data, file.size, VLK_VERIFIED, NULL, NULL);
    vlk_error error;
    cr_assert_not(vlk_write(doc, &file, AS_BINARY, &error));
    cr_assert_eq(error.code, VLK_ERROR_ARGUMENT);
    cr_assert_not(vlk_set_int(vlk_find_path(vlk_root(doc), "A[1]"), 3));
    cr_assert_not_null(
        strstr(vlk_doc_error(doc)->message, "{}{A}[1]: a document that was opened in place"));
    vlk_doc *copy = vlk_doc_new(NULL);
    cr_assert(vlk_copy(vlk_root(copy), vlk_root(doc)));
    expect_text(copy, "{\n  :A: [1, 2]\n}\n");
    vlk_doc_free(copy);
    vlk_doc_free(doc);
    vlk_buffer_free(&file);
}

Test(loading, opening_and_reading_numbers_and_strings_takes_one_allocation)
{
    vlk_buffer file = bytes_of_file(GOLDEN("standard.vlkb"));
    test_heap heap = {0};
    vlk_options options = {.allocator = heap_allocator(&heap)};
    vlk_doc *doc = vlk_open(file.data, file.size, VLK_VERIFIED, &options, NULL);
    vlk_explorer root = vlk_explore(doc, NULL);
    cr_assert(vlk_ex_double(vlk_ex_path(root, "Floats[0]"), 0) == 11.4272);
    cr_assert_eq(vlk_ex_int(vlk_ex_path(root, "Rows[1][1]"), 0), 4);
    const char *string = vlk_ex_string(vlk_ex_key(root, "Long"), "");
    cr_assert(string > file.data && string < file.data + file.size);
    cr_assert(vlk_equal(vlk_find(vlk_root(doc), "Rows"), vlk_find(vlk_root(doc), "Rows")));
    cr_assert_eq(heap.requests, 1);
    vlk_doc_free(doc);
    vlk_buffer_free(&file);
}

Test(packed, c_floats_come_back_as_a_pointer_to_the_same_floats)
{
    const float floats[] = {1, -0.0F, 0.1F, 1e-45F, 3.4028235e38F, 16777216, INFINITY, NAN};
    vlk_doc *doc = vlk_doc_new(NULL);
    vlk_set_array(vlk_push(vlk_root(doc)), VLK_FLOAT, floats, 8);
    vlk_set_array(vlk_push(vlk_root(doc)), VLK_FLOAT, floats, 1);
    vlk_value beside_doubles = vlk_push(vlk_root(doc));
    vlk_set_array(vlk_push(beside_doubles), VLK_DOUBLE, (double[]){1.0 / 3, 1}, 2);
    vlk_set_array(vlk_push(beside_doubles), VLK_FLOAT, floats, 2);
    vlk_doc_set_style(doc, VLK_STYLE_VARKOR);
    vlk_set_array(vlk_push(vlk_root(doc)), VLK_FLOAT, floats, 6);
    vlk_buffer file = binary_of_doc(doc);
    doc = vlk_open(file.data, file.size, VLK_VERIFIED, NULL, NULL);

    static const char *const paths[] = {"[0]", "[1]", "[2][1]", "[3]"};
    static const size_t counts[] = {8, 1, 2, 6};
    for (size_t i = 0; i < VLK_COUNT_OF(paths); i++) {
        vlk_type type = VLK_BOOL;
        size_t count = 0;
        const char *at = vlk_get_packed(vlk_find_path(vlk_root(doc), paths[i]), &type, &count);
        cr_assert(at > file.data && at < file.data + file.size, "%s", paths[i]);
        cr_assert(type == VLK_FLOAT && count == counts[i]);
        cr_assert_arr_eq(at, floats, count * sizeof(float));
    }
    vlk_doc_free(doc);
    vlk_buffer_free(&file);
}

Test(packed, floats_set_over_other_spellings_are_packed_as_those_are)
{
    const float floats[] = {1, 2};
    vlk_doc *doc = doc_of_text("[[1, 2], \"\", [1, 2]]");
    vlk_value emptied = vlk_at(vlk_root(doc), 2);
    cr_assert(vlk_set_array(vlk_at(vlk_root(doc), 0), VLK_FLOAT, floats, 2));
    cr_assert(vlk_resize(emptied, 0) && vlk_set_array(emptied, VLK_FLOAT, floats, 2));
    doc = through_binary(doc);
    vlk_type type = VLK_BOOL;
    size_t count = 0;
    cr_assert(vlk_get_packed(vlk_at(vlk_root(doc), 0), &type, &count) && type == VLK_UINT8);
    cr_assert(vlk_get_packed(vlk_at(vlk_root(doc), 2), &type, &count) && type == VLK_FLOAT);
    vlk_doc_free(doc);
}

Test(packed, rows_are_one_run_of_the_narrowest_type_until_an_edit)
{
    vlk_doc *doc = doc_of_text("[[1, 2, 3], [4, 5, 600]]");
    vlk_type type = VLK_BOOL;
    size_t count = 0;
    cr_assert_null(vlk_get_packed(vlk_root(doc), &type, &count));
    doc = through_binary(doc);
    const uint16_t *all = vlk_get_packed(vlk_root(doc), &type, &count);
    cr_assert(all && type == VLK_UINT16 && count == 6 && all[5] == 600);
    cr_assert(vlk_get_packed(vlk_at(vlk_root(doc), 1), &type, &count) == all + 3 && count == 3);
    cr_assert_null(vlk_get_packed(vlk_find_path(vlk_root(doc), "[0][0]"), &type, &count));
    vlk_push(vlk_root(doc));
    cr_assert(!vlk_get_packed(vlk_at(vlk_root(doc), 1), &type, &count) && all[5] == 600);
    vlk_doc_free(doc);
}

Test(packed, arrays_are_aligned_in_objects_of_one_shape_and_in_deeper_grids)
{
    vlk_doc *doc = through_binary(
        doc_of_text("[true, [{:A: null :B: [0.1234567890123]}, {:A: true :B: [0.3210987654321]}],"
                    " [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]]"));
    vlk_type type = VLK_BOOL;
    size_t count = 0;
    const double *second = vlk_get_packed(vlk_find_path(vlk_root(doc), "[1][1].B"), &type, &count);
    cr_assert(second && type == VLK_DOUBLE && count == 1 && *second == 0.3210987654321);
    cr_assert_null(vlk_get_packed(vlk_at(vlk_root(doc), 1), &type, &count));
    const uint8_t *cube = vlk_get_packed(vlk_at(vlk_root(doc), 2), &type, &count);
    cr_assert(cube && type == VLK_UINT8 && count == 8 && cube[7] == 8);
    vlk_doc_free(doc);
}

Test(packed, a_misaligned_buffer_is_read_but_gives_no_pointers)
{
    vlk_buffer file = binary_of_text("[0.5, 1.5]");
    cr_assert(vlk__buffer_reserve(&file, 1));
    memmove(file.data + 1, file.data, file.size);
    vlk_doc *doc = vlk_open(file.data + 1, file.size, VLK_VERIFIED, NULL, NULL);
    float floats[2];
    cr_assert_null(vlk_get_packed(vlk_root(doc), &(vlk_type){0}, &(size_t){0}));
    cr_assert(vlk_get_array(vlk_root(doc), VLK_FLOAT, floats, 2) == VLK_OK && floats[1] == 1.5F);
    vlk_doc_free(doc);
    vlk_buffer_free(&file);
}

static void expect_blob(vlk_value value, const uint8_t *bytes, size_t size)
{
    uint8_t out[300];
    size_t seen = 0;
    cr_assert(vlk_get_blob(value, NULL, 0, &seen) == VLK_OK && seen == size);
    cr_assert(vlk_get_blob(value, out, size, &seen) == VLK_OK && !memcmp(out, bytes, size));
    cr_assert(size == 0 || vlk_get_blob(value, out, size - 1, &seen) == VLK_ERROR_RANGE);
}

Test(blobs, are_base64_in_text_and_plain_aligned_bytes_in_binary)
{
    uint8_t bytes[260];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(255 - i);
    for (size_t size = 0; size <= sizeof bytes; size += size == 4 ? 253 : 1) {
        vlk_doc *doc = vlk_doc_new(NULL);
        cr_assert(vlk_set_blob(vlk_root(doc), bytes, size));
        expect_blob(vlk_root(doc), bytes, size);
        if (size == 4)
            expect_text(doc, "\"base64://79/A==\"\n");
        doc = through_binary(doc);
        expect_blob(vlk_root(doc), bytes, size);
        vlk_type type = VLK_BOOL;
        size_t count = 0;
        const void *in_place = vlk_get_packed(vlk_root(doc), &type, &count);
        cr_assert(in_place && (uintptr_t)in_place % 8 == 0 && type == VLK_UINT8 && count == size);
        cr_assert_eq(memcmp(in_place, bytes, size), 0);
        vlk_doc_free(doc);
    }
}

Test(blobs, other_values_are_not_blobs)
{
    vlk_doc *doc = through_binary(doc_of_text("[\"base64:A\", 1]"));
    vlk_value root = vlk_root(doc);
    size_t size = 0;
    cr_assert_eq(vlk_get_blob(root, NULL, 0, &size), VLK_ERROR_FORM);
    cr_assert_eq(vlk_get_blob(vlk_at(root, 0), NULL, 0, &size), VLK_ERROR_TYPE);
    cr_assert_eq(vlk_get_blob(vlk_at(root, 1), NULL, 0, &size), VLK_ERROR_TYPE);
    cr_assert_eq(vlk_get_blob(vlk_at(root, 2), NULL, 0, &size), VLK_ERROR_MISSING);
    cr_assert_not(vlk_set_blob(vlk_at(root, 0), NULL, 1));
    vlk_doc_free(doc);
}

enum {
    SHARED_NUMBERS = 5000
};

typedef struct text_reader {
    vlk_value array;
    const char *texts[SHARED_NUMBERS];
} text_reader;

static void *read_texts(void *context)
{
    text_reader *reader = context;
    for (size_t i = 0; i < SHARED_NUMBERS; i++)
        reader->texts[i] = vlk_get_text(vlk_at(reader->array, i)).data;
    return NULL;
}

Test(loading, threads_get_one_lasting_text_for_each_packed_number)
{
    vlk_doc *doc = vlk_doc_new(NULL);
    for (int i = 0; i < SHARED_NUMBERS; i++)
        vlk_set_int(vlk_push(vlk_root(doc)), i);
    doc = through_binary(doc);
    static text_reader readers[4];
    pthread_t threads[4];
    for (size_t i = 0; i < 4; i++) {
        readers[i].array = vlk_root(doc);
        cr_assert_eq(pthread_create(&threads[i], NULL, read_texts, &readers[i]), 0);
    }
    for (size_t i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    size_t wrong = 0;
    for (long i = 0; i < SHARED_NUMBERS; i++)
        for (size_t j = 0; j < 4; j++)
            wrong += readers[j].texts[i] != readers[0].texts[i] ||
                     strtol(readers[j].texts[i], NULL, 10) != i;
    cr_assert_eq(wrong, 0);
    vlk_doc_free(doc);
}

Test(loading, a_file_is_binary_by_its_extension_and_is_guarded_like_text)
{
    char path[] = "/tmp/valkor-XXXXXX/save.VLKB";
    char *slash = strrchr(path, '/');
    *slash = '\0';
    cr_assert_not_null(mkdtemp(path));
    *slash = '/';
    vlk_doc *other = doc_of_text("[1]");
    cr_assert(vlk_write_file(other, path, NULL, NULL));
    vlk_doc *doc = vlk_read_file(path, NULL, NULL);
    cr_assert_not_null(vlk_get_packed(vlk_root(doc), &(vlk_type){0}, &(size_t){0}));
    vlk_write_options guarded = {.refuse_changed = true};
    cr_assert(vlk_set_int(vlk_push(vlk_root(doc)), 2) && vlk_write_file(doc, path, &guarded, NULL));

    vlk_error error;
    cr_assert(vlk_write_file(other, path, &(vlk_write_options){.encoding = VLK_ENCODING_TEXT}, 0));
    cr_assert(!vlk_write_file(doc, path, &guarded, &error) && error.code == VLK_ERROR_CHANGED);
    vlk_buffer kept = bytes_of_file(path);
    cr_assert(kept.size == 3 && kept.data[0] == '[');
    vlk_buffer_free(&kept);
    vlk_doc_free(doc);
    vlk_doc_free(other);
    cr_assert_eq(unlink(path), 0);
    *slash = '\0';
    cr_assert_eq(rmdir(path), 0);
}
