/* vlk_select, and the writers of its steps. */
#include "select/select.h"
#include "support/sweep.h"

/* Its globals would be shadowed by the parameters in the headers above. */
#include "support/documents.h"

DOCUMENT_SUITE(select);

static const char shop[] = "{:Items: [{:Id: \"sword\" :Price: 10 :Stats: {:Tier: 2}},\n"
                           "          {:Id: \"hat\"}, 7, {:Id: \"axe\" :Price: 0x1E}]\n"
                           " :ByName: {:a: {:Price: 1} :b: {:Price: 2} :*: 3}}";

/* The outlines of what the path selects in `doc`, each followed by a space. */
static const char *selected(const char *path)
{
    static char text[512];
    vlk_selection found = {0};
    cr_assert(vlk_select(vlk_root(doc), path, &found, &error), "%s", error.message);
    size_t size = 0;
    text[0] = '\0';
    for (size_t i = 0; i < found.count; i++)
        size += (size_t)snprintf(text + size, sizeof text - size, "%s ", outline(found.values[i]));
    vlk_selection_free(&found);
    return text;
}

Test(select, takes_every_child_of_either_container)
{
    load(shop);
    expect_text(selected("Items[*].Price"), "10 0x1E ");
    expect_text(selected("{}{ByName}[*]{Price}"), "1 2 ");
    expect_text(selected("[*][*].Price"), "10 0x1E 1 2 ");
    expect_text(selected("Items[2][*]"), "");
}

Test(select, filters_by_a_field)
{
    load(shop);
    const char *paths[] = {"Items[Id=sword].Price",          "Items[ Id = sword ].Price",
                           "Items[\"Id\"=\"sword\"].Price",  "Items[{Id}='sword']{Price}",
                           "Items[Stats.Tier=2].Price",      "Items[[0]=sword].Price",
                           "Items[Id=\"\\u0073word\"].Price"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        expect_text(selected(paths[i]), "10 ");
    expect_text(selected("Items[Id=Sword]"), "");
    expect_text(selected("Items[=7]"), "7 ");
    expect_text(selected("ByName[Price=2]"), "{Price:2} ");
}

Test(select, compares_numbers_exactly_and_strings_by_their_text)
{
    load("[16, 0x10, 1.6e1, '16.0', \"16\", \"16.0\", '016', -16, null, \"null\",\n"
         " 9007199254740993, 9007199254740992]");
    expect_text(selected("[=16]"), "16 0x10 1.6e1 \"16.0\" \"16\" ");
    expect_text(selected("[=\"16\"]"), "16 \"16\" ");
    expect_text(selected("[=null]"), "null ");
    expect_text(selected("[=\"null\"]"), "\"null\" ");
    expect_text(selected("[=9007199254740993]"), "9007199254740993 ");
}

Test(select, reads_a_plain_path_as_vlk_find_path_does)
{
    vlk_value root = load("{:*: 1 :a=b: [2, 3] :\"x[*]\": 4 :a=b: 5}");
    const char *paths[] = {"", "{}", "*", "a=b[1]", "{x[*]}", "\"x[*]\"", "[3]", ".*"};
    vlk_selection found = {0};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        cr_assert(vlk_select(root, paths[i], &found, NULL));
        cr_assert_eq(found.count, 1, "%s", paths[i]);
        cr_assert(vlk_same(found.values[0], vlk_find_path(root, paths[i])), "%s", paths[i]);
    }
    vlk_selection_free(&found);
}

Test(select, refuses_what_is_no_path)
{
    vlk_value root = load(shop);
    const char *paths[] = {"a[",     "a[]",      "a[*",         "a[Id]",
                           "a[Id=]", "a[Id==x]", "a[Id!=x]",    "a[P>=5]",
                           "a[*]b",  "a[Id=x",   "a[Id=\"x]",   "a[Id=\"x\"y]",
                           "a[-1]",  "a[.=x]",   "a[b].c[d=1]", NULL};
    vlk_selection found = {0};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        cr_assert(vlk_select(root, "Items[*]", &found, NULL));
        cr_assert_not(vlk_select(root, paths[i], &found, &error), "%s", paths[i]);
        cr_assert(error.code == VLK_ERROR_ARGUMENT && found.count == 0);
    }
    cr_assert_not(vlk_select((vlk_value){0}, "a", &found, NULL));
    vlk_selection_free(&found);
}

Test(select, gives_handles_that_outlast_edits)
{
    vlk_selection found = {0};
    cr_assert(vlk_select(load("[1, 2, 1, 3, 1]"), "[=1]", &found, NULL));
    for (size_t i = 0; i < found.count; i++)
        cr_assert(vlk_remove(found.values[i]));
    vlk_selection_free(&found);
    expect_text(selected("[*]"), "2 3 ");
}

Test(select, reads_back_the_steps_that_it_writes)
{
    const char *texts[] = {"plain", "",  "a b", " a", "a]b", "a=b",  "a.b",  "\"", "'", "\\",
                           "*",     "é", "a!",  "\n", "12",  "12.0", "null", "{}", "0"};
    for (size_t k = 0; k < COUNT_OF(texts); k++) {
        vlk_text key = vlk__text(texts[k]);
        vlk_value list = vlk_pair_text(start(VLK_STYLE_STANDARD), key);
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            vlk_set_string(vlk_pair_text(vlk_push(list), key), texts[i]);
        vlk_set_null(vlk_pair_text(vlk_push(list), key));
        vlk_set_double(vlk_pair_text(vlk_push(list), key), -1.5e300);
        for (size_t i = 0; i < vlk_size(list); i++) {
            vlk_buffer path = {0};
            vlk_selection found = {0};
            cr_assert(vlk__append_key_selector(&path, key) &&
                      vlk__append_filter(&path, key, vlk_at(vlk_at(list, i), 0)));
            cr_assert(vlk_select(vlk_root(doc), path.data, &found, NULL), "%s", path.data);
            cr_assert(found.count == 1 && vlk_index(found.values[0]) == i, "%s", path.data);
            vlk_selection_free(&found);
            vlk_buffer_free(&path);
        }
    }
}

static void select_prices(test_heap *memory, void *unused)
{
    (void)unused;
    test_heap paused = heap_pause(memory);
    vlk_options options = {.allocator = heap_allocator(memory)};
    vlk_doc *read = vlk_read(shop, strlen(shop), &options, NULL);
    heap_resume(memory, paused);
    vlk_selection found = {0};
    if (vlk_select(vlk_root(read), "[*][*].Price", &found, &error))
        cr_assert_eq(found.count, 4);
    else
        cr_assert(ran_out_of_memory(memory, &error) && found.count == 0);
    vlk_selection_free(&found);
    vlk_doc_free(read);
}

Test(select, survives_lack_of_memory)
{
    cr_assert_gt(sweep_allocations(select_prices, NULL), 1);
}
