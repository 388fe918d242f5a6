/* Nothing is quadratic. No test here reads a clock: each is so large that quadratic time would be
 * billions of steps, and so meet the timeout. */
#include "support/documents.h"

DOCUMENT_SUITE(scale);

enum {
    MILLION = 1000000,
    MANY = 150000
};

static const char *key_for(size_t number)
{
    static char key[8];
    for (size_t i = 0; i < 5; i++, number /= 16)
        key[i] = (char)('a' + number % 16);
    return key;
}

static size_t size_written(vlk_write_options options)
{
    vlk_buffer text = {0};
    cr_expect(vlk_write(doc, &text, &options, &error), "%s", error.message);
    size_t size = text.size;
    vlk_buffer_free(&text);
    return size;
}

static vlk_value load_repeated(const char *head, const char *part, size_t count, const char *foot)
{
    test_text text = {0};
    append(&text, "%s", head);
    repeat(&text, part, count);
    append(&text, "%s", foot);
    vlk_value root = load(text.data);
    free(text.data);
    return root;
}

Test(scale, a_million_keys_are_added_one_by_one)
{
    vlk_value root = start(VLK_STYLE_DEFAULT);
    for (size_t i = 0; i < MILLION; i++)
        vlk_pair(root, key_for(i));
    cr_expect(vlk_size(root) == MILLION && vlk_index(vlk_find(root, key_for(MANY))) == MANY);
}

Test(scale, keys_are_found_renamed_and_removed_beside_a_duplicate)
{
    test_text text = {0};
    append(&text, "{");
    for (size_t i = 0; i < MANY; i++) {
        repeat(&text, ":", 1);
        repeat(&text, key_for(i), 1);
        repeat(&text, ":1 ", 1);
    }
    append(&text, ":Twin:1 :Twin:2}");
    vlk_value root = load(text.data);
    free(text.data);
    size_t done = 0;
    for (size_t i = 0; i < MANY; i++)
        done += vlk_index(vlk_find(root, key_for(i))) == i;
    for (size_t i = 0; i < MANY; i++)
        done += vlk_rename(vlk_at(root, i), key_for(MANY + i));
    for (size_t i = 0; i < MANY; i++)
        done += vlk_remove_key(root, key_for(MANY + i));
    cr_expect(done == 3 * (size_t)MANY);
    expect_tree("{Twin:1,Twin:2}");
}

/* Keys that differ in a few bytes, wherever those stand, must not fall on a few hashes. */
Test(scale, keys_that_are_nearly_alike_do_not_collide)
{
    static const size_t places[] = {0, 17, 35};
    for (size_t place = 0; place < COUNT_OF(places); place++) {
        char pair[] = ":Assets/Levels/Harbour/Props/Crates/Small:1 ";
        test_text text = {0};
        append(&text, "{");
        for (size_t i = 0; i < MANY / 2; i++) {
            memcpy(pair + 1 + places[place], key_for(i), 5);
            repeat(&text, pair, 1);
        }
        append(&text, "}");
        vlk_value root = load(text.data);
        free(text.data);
        cr_expect(vlk_index(vlk_pair(root, "New")) == MANY / 2);
    }
}

Test(scale, pairs_that_all_have_one_key_are_read_and_removed)
{
    vlk_value root = load_repeated("{", ":A:1 ", MANY, "}");
    for (size_t i = 0; i < MANY / 3; i++) {
        vlk_remove(vlk_find(root, "A"));
        vlk_pop(root);
    }
    cr_expect(vlk_size(root) == MANY / 3 && vlk_remove_key(root, "A") && vlk_size(root) == 0);
}

Test(scale, an_array_serves_as_a_queue)
{
    vlk_value root = load_repeated("[", "1,", MANY, "]");
    size_t done = 0;
    for (size_t i = 0; i < MANY; i++)
        done += vlk_move(vlk_at(root, 0), root, MANY - 1, NULL);
    cr_expect(done == MANY && size_written((vlk_write_options){0}) == 2 * MANY + 2);
}

Test(scale, an_array_grows_at_its_front)
{
    vlk_value root = start(VLK_STYLE_DEFAULT);
    vlk_value first = vlk_push(root);
    for (size_t i = 0; i < MANY; i++)
        vlk_insert(root, 0, NULL);
    cr_expect(vlk_index(first) == MANY);
}

Test(scale, a_million_comments_are_read_and_formatted)
{
    vlk_value root = load_repeated("[", "/**/", MILLION, "1]");
    cr_expect(vlk_get_comment(vlk_at(root, 0), VLK_COMMENT_ABOVE, NULL, 0) == MILLION - 1);
    cr_expect(size_written((vlk_write_options){.format = true}) == 7 * MILLION + 8);
}

Test(scale, one_enormous_line_is_edited_saved_and_filled)
{
    vlk_value root = load_repeated("[", "1,/**/", MANY / 2, "]");
    for (size_t i = 0; i < MANY / 2; i += 2)
        vlk_set_int(vlk_at(root, i), 22);
    cr_expect(size_written((vlk_write_options){0}) == 3 * MANY + MANY / 4 + 2);
    load_repeated("[", "1,", MANY, "]");
    cr_expect(size_written((vlk_write_options){.width = 10 * MANY}) == 3 * MANY + 5);
}

static void keep_column(void *context, const vlk_finding *finding)
{
    *(uint32_t *)context = finding->position.column;
}

Test(scale, errors_are_logged_all_along_one_enormous_line)
{
    uint32_t column = 0;
    vlk_log log = {.callback = keep_column, .context = &column};
    vlk_explorer root = vlk_explore(load_repeated("[", "\"\xC3\xA9\",", MILLION, "]").doc, &log);
    for (size_t i = 0; i < MILLION; i += 50)
        vlk_ex_int(vlk_ex_at(root, i), 0);
    cr_expect(log.count == MILLION / 50 && column == 4 * (MILLION - 50) + 2);
}

Test(scale, a_number_with_a_million_digits_is_read_exactly)
{
    double real = 0;
    int64_t integer = 0;
    cr_expect(!vlk_get(load_repeated("9007199254740993.", "0", MILLION, "1"), VLK_DOUBLE, &real));
    cr_expect(real == 9007199254740994.0);
    cr_expect(!vlk_get(load_repeated("1", "0", MILLION, "e-999999"), VLK_INT64, &integer));
    cr_expect(integer == 10);
    cr_expect(vlk_get(load_repeated("0x", "F", MILLION, ""), VLK_DOUBLE, &real) == VLK_ERROR_RANGE);
}
