/* Cursors, over each way that a document can hold a container, inline and through the library. */
#include "support/documents.h"
#include "support/random.h"

#include <stdio.h>

DOCUMENT_SUITE(cursor);

typedef enum storage {
    AS_TEXT,
    EDITED,
    BESIDE_AN_EDIT,
    AS_BINARY,
    STORAGES
} storage;

/* Called with each item, once its text is recorded. */
typedef void edit(vlk_value item, char name);

/* Walks the Value at :Items:, and joins the first letter of each item's text. */
static const char *walk(const char *text, storage stored, bool inlined, edit *change)
{
    vlk_value root = load(text);
    vlk_doc *binary = NULL;
    if (stored == EDITED)
        cr_assert(vlk_move(vlk_at(at("Items"), 0), at("Items"), 0, NULL) &&
                  vlk_remove(vlk_insert(at("Items"), 0,
                                        vlk_form_of(at("Items")) == VLK_PAIR_ARRAY ? "z" : NULL)));
    if (stored == BESIDE_AN_EDIT)
        cr_assert(vlk_set_int(vlk_pair(root, "Other"), 1));
    if (stored == AS_BINARY) {
        vlk_buffer bytes = {0};
        cr_assert(
            vlk_write(doc, &bytes, &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL));
        root = vlk_root(binary = vlk_read(bytes.data, bytes.size, NULL, NULL));
        vlk_buffer_free(&bytes);
    }

    static char seen[32];
    size_t count = 0;
    vlk_log log = {0};
    vlk_explorer items = vlk_ex_key(vlk_explore_value(root, &log), "Items");
    vlk_cursor cursor = inlined ? vlk_ex_items(items) : (vlk_ex_items)(items);
    vlk_explorer item;
    while (inlined ? vlk_ex_next(&cursor, &item) : (vlk_ex_next)(&cursor, &item)) {
        cr_assert_lt(count, sizeof seen - 1);
        seen[count++] = vlk_ex_text(item).data[0];
        if (change)
            change(vlk_ex_value(item), seen[count - 1]);
    }
    cr_expect(!vlk_ex_next(&cursor, &item) && log.count == 0 && !vlk_doc_error(root.doc));
    seen[count] = '\0';
    vlk_doc_free(binary);
    return seen;
}

static void expect_walk(edit *change, const char *expected)
{
    static const char *const texts[] = {"{:Items: [1, 2, 3, 4, 5, 6]}",
                                        "{:Items: [\"1\\n\", 2, 3, '4', 5, 6]}",
                                        "{:Items: {:a: 1 :b: 2 :c: 3 :d: 4 :e: 5 :f: 6}}"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        for (int stored = 0; stored < STORAGES; stored++)
            for (int inlined = 0; inlined < 2; inlined++)
                cr_expect_str_eq(walk(texts[i], (storage)stored, inlined, change), expected,
                                 "%s, storage %d, inline %d", texts[i], stored, inlined);
}

static vlk_value neighbour(vlk_value item, size_t distance)
{
    return vlk_at(vlk_parent(item), vlk_index(item) + distance);
}

static void insert_zero(vlk_value container, size_t index)
{
    char key[24];
    snprintf(key, sizeof key, "k%zu", vlk_size(container));
    vlk_set_int(vlk_insert(container, index, vlk_form_of(container) == VLK_PAIR_ARRAY ? key : NULL),
                0);
}

static void set_next(vlk_value item, char name)
{
    if (name == '2')
        vlk_set_int(neighbour(item, 1), 9);
}

static void remove_each(vlk_value item, char name)
{
    (void)name;
    vlk_remove(item);
}

static void remove_next(vlk_value item, char name)
{
    if (name == '2')
        vlk_remove(neighbour(item, 1));
}

static void remove_this_and_next(vlk_value item, char name)
{
    remove_next(item, name);
    if (name == '2')
        vlk_remove(item);
}

static void insert_before_and_after(vlk_value item, char name)
{
    (void)name;
    insert_zero(vlk_parent(item), 0);
    insert_zero(vlk_parent(item), vlk_index(item) + 1);
}

static void append_once(vlk_value item, char name)
{
    if (name == '2')
        insert_zero(vlk_parent(item), 6);
}

static void remove_container(vlk_value item, char name)
{
    if (name == '2')
        vlk_remove(vlk_parent(item));
}

static void make_container_a_number(vlk_value item, char name)
{
    vlk_value container = vlk_parent(item);
    if (name == '2' && vlk_reset(container))
        vlk_set_int(container, 7);
}

Test(cursor, gives_each_item_in_order)
{
    expect_walk(NULL, "123456");
}

Test(cursor, sees_changes_to_what_lies_ahead)
{
    expect_walk(set_next, "129456");
    expect_walk(append_once, "1234560");
}

Test(cursor, neither_skips_nor_repeats_an_item_when_others_come_and_go)
{
    expect_walk(remove_each, "123456");
    expect_walk(remove_next, "12456");
    expect_walk(remove_this_and_next, "12456");
    expect_walk(insert_before_and_after, "123456");
}

Test(cursor, ends_with_its_container)
{
    expect_walk(remove_container, "12");
    expect_walk(make_container_a_number, "12");
}

Test(cursor, finds_no_items_in_what_is_empty_or_absent_and_logs_a_true_value)
{
    vlk_log log = {0};
    vlk_explorer root = vlk_explore_value(load("{:A: [] :B: {} :C: 1}"), &log);
    vlk_cursor cursors[] = {vlk_ex_items(vlk_ex_key(root, "A")),
                            vlk_ex_items(vlk_ex_key(root, "B")),
                            vlk_ex_items(vlk_ex_try(root, "D")),
                            vlk_ex_items(vlk_explore(NULL, &log)),
                            {.step = 0},
                            vlk_ex_items(vlk_ex_key(root, "C"))};
    cr_expect_eq(log.count, 1);
    for (size_t i = 0; i < COUNT_OF(cursors); i++) {
        vlk_explorer item = root;
        cr_expect(!vlk_ex_next(&cursors[i], &item) && !(vlk_ex_next)(&cursors[i], &item));
        cr_expect_eq(item.ref, root.ref);
    }
}

static void expect_one_item(vlk_explorer container, const char *name)
{
    vlk_cursor cursor = vlk_ex_items(container);
    vlk_explorer item;
    cr_assert(vlk_ex_next(&cursor, &item));
    cr_expect_str_eq(vlk_ex_name(item).data, name);
    cr_expect_eq(vlk_ex_name(item).size, strlen(name));
    cr_expect_not(vlk_ex_next(&cursor, &item));
}

Test(cursor, sees_a_quoted_key_and_empty_braces_as_they_are_before_and_after_an_edit)
{
    vlk_buffer file = {0};
    cr_assert(vlk_write(load("{:\"a:\\n\": {}}").doc, &file,
                        &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL));
    vlk_doc *docs[] = {doc, vlk_read(file.data, file.size, NULL, NULL)};
    for (size_t i = 0; i < 2; i++) {
        vlk_log log = {0};
        vlk_explorer root = vlk_explore(docs[i], &log);
        vlk_explorer empty = vlk_ex_at(root, 0);
        expect_one_item(root, "a:\n");
        vlk_cursor cursor = vlk_ex_items(empty);
        cr_expect_not(vlk_ex_next(&cursor, &(vlk_explorer){0}));
        cr_assert(vlk_rename(vlk_ex_value(empty), "b") &&
                  vlk_set_int(vlk_pair(vlk_ex_value(empty), "c"), 1));
        cr_expect_str_eq(vlk_ex_name(empty).data, "b");
        expect_one_item(empty, "c");
        cr_expect_eq(log.count, 0);
    }
    vlk_doc_free(docs[1]);
    vlk_buffer_free(&file);
}

static void edit_at_random(test_random *random, vlk_value items)
{
    size_t index = random_below(random, vlk_size(items) + 1);
    size_t choice = random_below(random, 12);
    if (choice == 0 && index < vlk_size(items))
        vlk_remove(vlk_at(items, index));
    else if (choice == 1)
        insert_zero(items, index);
    else if (choice == 2 && index < vlk_size(items))
        vlk_move(vlk_at(items, index), items, 0, NULL);
    else if (choice == 3)
        vlk_set_int(vlk_pair(vlk_parent(items), "Other"), 1);
}

Test(cursor, inline_steps_and_those_of_the_library_can_be_mixed_while_editing)
{
    static const char *const texts[] = {
        "{:Items: [1, 2, 3, 4, 5, 6]}", "{:Items: [[1], \"2\\n\", {}, '4', 5.5, []]}",
        "{:Items: [[1, 2], [3, 4], [5, 6]]}", "{:Items: {:a: 1 :\"b\": \"2\" :c: [3] :d: 4}}"};
    test_random random = {1};
    vlk_buffer bytes = {0};
    for (size_t round = 0; round < 2000; round++) {
        load(texts[round / 2 % COUNT_OF(texts)]);
        vlk_write_options options = {.encoding = VLK_ENCODING_BINARY};
        cr_assert(vlk_write(doc, &bytes, round % 2 ? &options : NULL, NULL));
        vlk_doc *read = vlk_read(bytes.data, bytes.size, NULL, NULL);
        vlk_buffer_free(&bytes);
        vlk_explorer items = vlk_ex_key(vlk_explore(read, NULL), "Items");
        vlk_cursor mixed = random_chance(&random, 50) ? vlk_ex_items(items) : (vlk_ex_items)(items);
        vlk_cursor called = (vlk_ex_items)(items);
        for (bool goes_on = true; goes_on; edit_at_random(&random, vlk_ex_value(items))) {
            vlk_explorer item = items;
            vlk_explorer expected = items;
            goes_on = random_chance(&random, 70) ? vlk_ex_next(&mixed, &item)
                                                 : (vlk_ex_next)(&mixed, &item);
            cr_assert_eq(goes_on, (vlk_ex_next)(&called, &expected), "round %zu", round);
            cr_assert(vlk_same(vlk_ex_value(item), vlk_ex_value(expected)), "round %zu", round);
        }
        vlk_doc_free(read);
    }
}

Test(cursor, stays_at_its_end_when_items_are_added_later)
{
    for (int inlined = 0; inlined < 2; inlined++) {
        vlk_value list = load("[1, 2]");
        vlk_cursor cursor = vlk_ex_items(vlk_explore_value(list, NULL));
        vlk_explorer item;
        cr_assert(vlk_ex_next(&cursor, &item) && vlk_pop(list));
        cr_assert_not(inlined ? vlk_ex_next(&cursor, &item) : (vlk_ex_next)(&cursor, &item));
        cr_assert(vlk_set_int(vlk_push(list), 3));
        cr_expect_not(vlk_ex_next(&cursor, &item), "inline %d", inlined);
    }
}
