/* The fuzzers' oracles, on seeded input. */
#include "properties/inputs.h"

#include <criterion/criterion.h>

/* A document, or one with a few bytes gone wrong. */
static void make_text(test_random *random, vlk_buffer *text)
{
    static const char slips[] = "{}[]<>:,\"'\\/*\n\r\t .-ex#\xC3\xFF";
    char bytes[INPUT_ROOM];
    text->size = 0;
    make_document(&(choices){random_input(random, bytes)}, text);
    for (size_t faults = random_below(random, 4); faults > 0; faults--) {
        size_t at = random_below(random, text->size);
        if (random_chance(random, 15))
            text->size = at;
        else
            text->data[at] = slips[random_below(random, sizeof slips)];
    }
}

static void check_texts(void (*check)(vlk_text), int count)
{
    test_random random = {1};
    vlk_buffer text = {0};
    for (int i = 0; i < count; i++) {
        make_text(&random, &text);
        check(buffer_text(&text));
    }
    vlk_buffer_free(&text);
}

Test(properties, tokens_cover_any_text_and_know_their_positions)
{
    check_texts(check_tokens, 2000);
}

Test(properties, reading_checking_and_the_grammar_agree_on_any_text)
{
    check_texts(check_parser, 2000);
}

Test(properties, formatting_loses_nothing_and_is_idempotent)
{
    check_texts(check_format, 1000);
}

Test(properties, a_path_leads_back_to_its_value)
{
    static const char *const parts[] = {"{}", "{a}", ".b",      "[0]", "[1]", "{\"x:y\"}", "a",
                                        "{",  "\"",  "\\u0000", "]",   ".",   "\n",        "c d"};
    test_random random = {2};
    vlk_buffer input = {0};
    for (int i = 0; i < 1000; i++) {
        make_text(&random, &input);
        append(&input, VLK_LITERAL("\0"));
        for (size_t count = random_below(&random, 4); count > 0; count--)
            append(&input, vlk__text(parts[random_below(&random, sizeof parts / sizeof *parts)]));
        check_paths(buffer_text(&input));
    }
    vlk_buffer_free(&input);
}

Test(properties, the_key_index_follows_edits_among_duplicates)
{
    test_random random = {6};
    vlk_buffer input = {0};
    char bytes[INPUT_ROOM];
    for (int i = 0; i < 100; i++) {
        input.size = 0;
        for (int pair = 0; pair < 24; pair++) {
            snprintf(bytes, sizeof bytes, "%s:k%zu: 1", pair ? " " : "{", random_below(&random, 3));
            append(&input, vlk__text(bytes));
        }
        append(&input, VLK_LITERAL("}\0"));
        append(&input, random_input(&random, bytes));
        check_edits(buffer_text(&input), &(test_heap){0});
    }
    vlk_buffer_free(&input);
}

Test(properties, edits_follow_the_model_and_comments_stay_with_their_values)
{
    test_random random = {3};
    char bytes[INPUT_ROOM];
    for (int i = 0; i < 600; i++)
        check_edits(random_input(&random, bytes), &(test_heap){0});
}

Test(properties, a_key_before_a_key_with_a_bad_byte_is_blamed_first)
{
    vlk_text text = VLK_LITERAL("{:A: :\xFF: 1}");
    check_parser(text);
    vlk_error error;
    cr_expect_null(vlk_read(text.data, text.size, NULL, &error));
    cr_expect_eq(error.column, 2);
}
