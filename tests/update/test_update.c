/* vlk_update, and through it what the matcher decides for a save. */
#include "support/documents.h"
#include "support/random.h"

DOCUMENT_SUITE(update);

static const vlk_update_options partial = {.keep_missing = true};

static const char *updated(const char *to, const char *from, const vlk_update_options *options)
{
    vlk_value root = load(to);
    cr_assert(vlk_update(root, other(from), options, &error), "%s", error.message);
    return written(NULL);
}

Test(update, keeps_spellings_that_mean_the_same)
{
    const char *text = "{:A: 1.0 :B: 0xFF :C: 1e3 :D: 0.10 :E: 'x' :F: {} :G: -0.0}";
    expect_text(updated(text, "{:A: 1 :B: 255 :C: 1000 :D: 0.1 :E: \"x\" :F: [] :G: -0}", NULL),
                text);
    expect_text(updated("['1.50', '1', '2']", "[1.5, true, 3]", NULL), "['1.50', '1', '3']");
}

Test(update, keeps_the_manner_of_what_it_changes)
{
    expect_text(updated("[0xFF, 'a\nb', 0x10]", "[171, \"a\\nc\", \"7\"]", NULL),
                "[0xAB, 'a\nc', \"7\"]");
}

Test(update, changes_what_only_looks_the_same)
{
    expect_text(
        updated("[0, \"1.0\", 1, 2, \"3\", null]", "[-0.0, \"1\", true, \"2\", 3, \"null\"]", NULL),
        "[-0.0, \"1\", true, \"2\", 3, \"null\"]");
    expect_text(updated("100000000000000000000000", "100000000000000000000001", NULL),
                "100000000000000000000001");
}

Test(update, tells_long_hex_numbers_apart_by_every_digit)
{
    expect_text(updated("0x1E000000000000000001", "0x1E000000000000000002", NULL),
                "0x1E000000000000000002");
    expect_text(updated("0x10000000000000000", "18446744073709551616", NULL),
                "0x10000000000000000");
}

Test(update, lets_comments_follow_ids_contents_and_renamed_keys)
{
    expect_text(updated("[\n  {:uid: 1 :X: 1}, // a\n  {:uid: 2 :X: 2}, // b\n]",
                        "[{:uid: 2 :X: 1}, {:uid: 1 :X: 2}]", NULL),
                "[\n  {:uid: 2 :X: 1}, // b\n  {:uid: 1 :X: 2}, // a\n]");
    expect_text(updated("[\n  \"a\", // a\n  \"b\", // b\n]", "[\"b\"]", NULL),
                "[\n  \"b\", // b\n]");
    expect_text(updated("{\n  :Hp: 30 // c\n}", "{:Health: 30}", NULL), "{\n  :Health: 30 // c\n}");
    expect_text(updated("[\n  {:K: 1 :X: 1}, // a\n  {:K: 2 :X: 2}, // b\n]", "[{:K: 2 :X: 1}]",
                        &(vlk_update_options){.id_keys = (const char *[]){"K", NULL}}),
                "[\n  {:K: 2 :X: 1}, // b\n]");
}

Test(update, lets_comments_follow_numbers_that_change_places)
{
    const char *text = "[\n  11, // axe\n  25, // bow\n  37, // cap\n]";
    expect_text(updated(text, "[37, 25, 11]", NULL),
                "[\n  37, // cap\n  25, // bow\n  11, // axe\n]");
    expect_text(updated(text, "[25, 37, 40]", NULL), "[\n  25, // bow\n  37, // cap\n  40,\n]");
    expect_text(updated(text, "[25, 30, 37]", NULL),
                "[\n  25, // axe\n  30, // bow\n  37, // cap\n]");
}

Test(update, leaves_a_heading_where_it_stands)
{
    const char *text = "{\n  // Arms\n\n  :Axe: 1\n  :Bow: 2\n  :Club: 3\n}";
    expect_text(updated(text, "{:Bow: 2 :Club: 3}", NULL),
                "{\n  // Arms\n\n  :Bow: 2\n  :Club: 3\n}");
    expect_text(updated(text, "{:Bow: 2 :Club: 3 :Axe: 1}", NULL),
                "{\n  // Arms\n\n  :Bow: 2\n  :Club: 3\n  :Axe: 1\n}");
}

Test(update, gives_a_stranger_no_comment_and_no_unknown_field)
{
    static const char *const cases[][2] = {
        {"[{:Id: 1 :X: 1 :Old: 1}]", "[{:Id: 2 :X: 1}]"},
        {"[{:X: 1 :Y: 1 :Old: 1}, {:X: 1 :Y: 1 :Old: 2}]", "[{:X: 1 :Y: 1}]"},
        {"[{:X: 1 :Y: 1 :Z: 1} /* Old */]", "[{:X: 1 :Y: 7 :Z: 1}, {:X: 4 :Y: 1 :Z: 1}]"},
        {"[{:K: \"tree\" :X: 1 :Y: 1 :Old: 1}]", "[{:K: \"rock\" :X: 5 :Y: 1}]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_null(strstr(updated(cases[i][0], cases[i][1], &partial), "Old"), "case %zu", i);
    expect_text(updated("[{:X: 1 :Old: 1}, {:X: 1 :Old: 1}]", "[{:X: 1}]", &partial),
                "[{:X: 1 :Old: 1}]");
}

Test(update, can_keep_the_pairs_that_the_source_lacks_and_their_order)
{
    expect_text(updated("{:B: 1 :Old: {:C: 1} :A: [1, 2]}", "{:A: [1] :B: 2 :N: 3}", &partial),
                "{:B: 2 :Old: {:C: 1} :A: [1] :N: 3}");
}

/* A grid of objects that are all edited while the first goes, so no single field tells them apart.
 */
Test(update, follows_edited_elements_at_any_length)
{
    test_text texts[3] = {0};
    for (size_t i = 0; i < 3; i++)
        append(&texts[i], "[\n");
    for (unsigned i = 0; i < 150 * 150; i++) {
        append(&texts[0], "  {:X: %u :Y: %u :Hp: 5}, // %u\n", i % 150, i / 150, i);
        if (i == 0)
            continue;
        append(&texts[1], "{:X: %u :Y: %u :Hp: 6},", i % 150, i / 150);
        append(&texts[2], "  {:X: %u :Y: %u :Hp: 6}, // %u\n", i % 150, i / 150, i);
    }
    for (size_t i = 0; i < 3; i++)
        append(&texts[i], "]");
    cr_expect(strcmp(updated(texts[0].data, texts[1].data, NULL), texts[2].data) == 0);
    for (size_t i = 0; i < 3; i++)
        free(texts[i].data);
}

Test(update, changes_nothing_if_the_style_refuses_any_of_it)
{
    vlk_value root = load("{:A: '1' :B: '2'}");
    expect_failure(vlk_update(root, other("{:A: 5 :B: null}"), NULL, &error), VLK_ERROR_STYLE);
    expect_failure(vlk_update(root, other("{:A: 5 :\"\": 2}"), NULL, &error), VLK_ERROR_STYLE);
    expect_failure(vlk_update(root, vlk_at(root, 7), NULL, &error), VLK_ERROR_ARGUMENT);
}

Test(update, takes_a_value_from_within_itself)
{
    vlk_value root = load("{:A: {:A: 1 :B: 2} :C: 3}");
    cr_assert(vlk_update(root, at("A"), NULL, NULL));
    expect_save("{:A: 1 :B: 2}");
}

Test(update, reports_every_failed_allocation_and_then_refuses_to_save)
{
    bool done = false;
    for (size_t ahead = 1; !done; ahead++) {
        heap.fail_at = 0;
        vlk_value root = load("{:L: [{:X: '1' :Y: '2'}, '0', '0'] :Old: ['7'] :A: '1'}");
        vlk_value from = other("{:A: 2 :L: [0, {:X: 1 :Y: 3}, 5] :New: [7]}");
        heap.failures = 0;
        heap.fail_at = heap.requests + ahead;
        done = vlk_update(root, from, NULL, &error);
        cr_assert_eq(error.code, heap.failures ? VLK_ERROR_MEMORY : VLK_OK, "at %zu", ahead);
        cr_assert_eq(vlk_doc_error(doc) == NULL, done);
    }
    heap.fail_at = 0;
}

static void write_any_value(test_random *random, test_text *text, int depth)
{
    static const char *const keys[] = {"Id", "Name", "A", "B", "C"};
    size_t shape = random_below(random, depth == 0 ? 2 : 4);
    if (shape >= 2 || depth == 3) {
        append(text, random_chance(random, 70) ? "%zu" : "\"t%zu\"", random_below(random, 3));
        return;
    }
    append(text, shape ? "[" : "{");
    for (size_t left = random_below(random, 6); left > 0; left--) {
        if (!shape)
            append(text, " :%s: ", keys[random_below(random, COUNT_OF(keys))]);
        write_any_value(random, text, depth + 1);
        append(text, "%s%s", shape ? "," : "", random_chance(random, 10) ? " // c\n" : "");
    }
    append(text, shape ? "]" : "}");
}

Test(update, makes_any_value_equal_to_any_other)
{
    test_random random = {1};
    for (int round = 0; round < 1000; round++) {
        test_text texts[2] = {0};
        for (size_t i = 0; i < 2; i++)
            write_any_value(&random, &texts[i], 0);
        updated(texts[0].data, texts[1].data, NULL);
        cr_assert(vlk_equal(vlk_root(doc), other(texts[1].data)), "%s\n%s", texts[0].data,
                  texts[1].data);
        free(texts[0].data);
        free(texts[1].data);
    }
}
