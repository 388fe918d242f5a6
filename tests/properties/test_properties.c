/* The fuzzers' oracles, on seeded input. */
#include "base/compiler.h"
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

/* Overwrites `count` bytes at random, each with one of `slips`. */
static void make_slips(test_random *random, vlk_buffer *text, const char *slips, size_t count)
{
    for (; count > 0; count--) {
        size_t at = random_below(random, text->size);
        text->data[at] = slips[random_below(random, strlen(slips))];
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

Test(properties, every_width_of_vector_reads_any_text_alike)
{
    check_texts(check_vectors, 1000);
}

Test(properties, a_chunk_may_end_anywhere_in_any_text)
{
    check_texts(check_chunks, 1500);
}

static void append_number(test_random *random, vlk_buffer *text, const char *quote)
{
    char word[24];
    size_t size = 1 + random_below(random, random_chance(random, 80) ? 10 : sizeof word);
    size_t zeros = random_chance(random, 20) ? random_below(random, size + 1) : 0;
    for (size_t at = 0; at < size; at++)
        word[at] = (char)('0' + (at < zeros ? 0 : random_below(random, 10)));
    if (size > 2 && random_chance(random, 70))
        word[1 + random_below(random, size - 2)] = '.';
    append(text, vlk__text(quote));
    append(text, vlk__text(random_chance(random, 40) ? "-" : ""));
    append(text, (vlk_text){word, size});
    append(text, vlk__text(quote));
}

/* Lines as the fast path expects them, with keys, strings, indentation and vectors on both sides of
 * the sizes at which it gives up. */
static void make_usual_lines(test_random *random, vlk_buffer *text)
{
    const char *quote = random_chance(random, 30) ? "'" : "";
    const char *line_break = random_chance(random, 30) ? "\r\n" : "\n";
    char blank = random_chance(random, 30) ? '\t' : ' ';
    size_t margin = random_below(random, 40);
    char run[300];
    append(text, VLK_LITERAL("{:first: [0]"));
    for (size_t lines = random_below(random, 90); lines > 0; lines--) {
        append(text, vlk__text(line_break));
        append(text, (vlk_text){memset(run, blank, margin), margin});
        append(text, VLK_LITERAL(":"));
        append(text, (vlk_text){memset(run, 'k', sizeof run), 1 + random_below(random, 40)});
        append(text, VLK_LITERAL(": "));
        if (random_chance(random, 20)) {
            append_number(random, text, quote);
        } else if (random_chance(random, 20)) {
            append(text, vlk__text(*quote ? quote : "\""));
            for (size_t escapes = random_below(random, 4); escapes > 0; escapes--) {
                static const char *const spellings[] = {"\\\"", "\\\\", "\\n", "\\u00e9", ""};
                append(text,
                       (vlk_text){
                           run, random_below(random, random_chance(random, 50) ? 3 : sizeof run)});
                append(text, vlk__text(*quote ? "\\'" : spellings[random_below(random, 5)]));
            }
            append(text, vlk__text(*quote ? quote : "\""));
        } else {
            append(text, VLK_LITERAL("["));
            for (size_t count = 1 + random_below(random, 6); count > 0; count--) {
                append_number(random, text, quote);
                append(text, vlk__text(count > 1 ? ", " : "]"));
            }
        }
    }
    append(text, VLK_LITERAL("}"));
}

/* A Value as a packed file has it, with several items to a line. */
static void append_packed(test_random *random, vlk_buffer *text, size_t depth,
                          const char *line_break)
{
    static const char *const words[] = {
        "true", "false",    "null",         "0",      "7",     "12345678", "123456789",
        "1e5",  "-2.5E-10", "1e+123456789", "0x1F",   "inf",   "\"\"",     "\"a\\/\\t\"",
        "'a'",  "'nan'",    "'5'",          "'-1.5'", "'1e3'", "[]",       "{}"};
    size_t choice = random_below(random, depth < 4 ? 10 : 6);
    if (depth > 0 && choice < 6) {
        if (choice < 3)
            append_number(random, text, "");
        else
            append(text, vlk__text(words[random_below(random, sizeof words / sizeof *words)]));
        return;
    }
    bool is_pairs = choice % 2;
    bool is_numbers = !is_pairs && random_chance(random, 40);
    char run[160];
    append(text, vlk__text(is_pairs ? "{" : "["));
    size_t count = random_below(random, random_chance(random, 15) ? 40 : 6);
    for (size_t i = 0; i < count; i++) {
        if (random_chance(random, 25)) {
            append(text, vlk__text(line_break));
            append(text, (vlk_text){memset(run, ' ', sizeof run), depth * 12});
        } else if (i > 0) {
            append(text, VLK_LITERAL(" "));
        }
        if (is_pairs) {
            append(text, VLK_LITERAL(":"));
            append(text, (vlk_text){
                             memset(run, "k1k*"[i % 4], sizeof run),
                             1 + random_below(random, random_chance(random, 10) ? sizeof run : 8)});
            append(text, VLK_LITERAL(": "));
        }
        if (is_numbers)
            append_number(random, text, "");
        else
            append_packed(random, text, depth + 1, line_break);
        append(text, vlk__text(is_pairs || (i + 1 == count && count % 3) ? "" : ","));
    }
    append(text, vlk__text(is_pairs ? "}" : "]"));
}

Test(properties, every_width_of_vector_reads_packed_text_and_its_slips_alike)
{
    static const char slips[] = "[]{}>,, ..--'\"\\e:\n0/";
    test_random random = {5};
    vlk_buffer text = {0};
    for (int i = 0; i < 400; i++) {
        text.size = 0;
        append_packed(&random, &text, 0, i % 3 ? "\n" : "\r\n");
        make_slips(&random, &text, slips, i % 2 ? 0 : 1 + text.size / 300);
        check_vectors(buffer_text(&text));
    }
    vlk_buffer_free(&text);
}

Test(properties, every_width_of_vector_reads_the_usual_lines_and_their_slips_alike)
{
    static const char slips[] = "[],, ..--'\"\\e:\n0";
    test_random random = {3};
    vlk_buffer text = {0};
    for (int i = 0; i < 1200; i++) {
        text.size = 0;
        make_usual_lines(&random, &text);
        make_slips(&random, &text, slips, i % 2 ? 0 : 1 + text.size / 200);
        check_vectors(buffer_text(&text));
        if (i % 8 < 2)
            check_parser(buffer_text(&text));
    }
    vlk_buffer_free(&text);
}

/* Mostly short, and often about as long as a window or a block. */
static void append_letters(test_random *random, vlk_buffer *text)
{
    static const size_t least[] = {0, 0, 0, 1, 12, 26, 26, 56, 122};
    size_t size = least[random_below(random, VLK_COUNT_OF(least))] + random_below(random, 10);
    for (; size > 0; size--)
        append(text, (vlk_text){&"k7k/"[random_below(random, 4)], 1});
}

static void append_string(test_random *random, vlk_buffer *text)
{
    static const char *const odd[] = {"\\\"", "\\n", "\\u00e9", "\xC3\xA9", ": ", ", 1]"};
    append(text, VLK_LITERAL("\""));
    append_letters(random, text);
    if (random_chance(random, 15))
        append(text, vlk__text(odd[random_below(random, VLK_COUNT_OF(odd))]));
    append(text, VLK_LITERAL("\""));
}

static void append_integer(test_random *random, vlk_buffer *text)
{
    for (size_t size = 1 + random_below(random, 11); size > 0; size--)
        append(text, (vlk_text){&"0123456789999"[random_below(random, 13)], 1});
}

static void append_tuple(test_random *random, vlk_buffer *text, const char *line_break)
{
    static const char *const others[] = {"true", "'5'", "[]", "[\"a\", 1]", "{}", "1e3"};
    const char *const separators[] = {",", ",  ", " , ", line_break};
    append(text, VLK_LITERAL("["));
    for (size_t i = 0, count = 1 + random_below(random, 6); i < count; i++) {
        size_t choice = random_below(random, i == 0 ? 7 : 12);
        if (choice < 5)
            append_string(random, text);
        else if (choice < 10)
            append_integer(random, text);
        else if (choice < 11)
            append_number(random, text, "");
        else
            append(text, vlk__text(others[random_below(random, VLK_COUNT_OF(others))]));
        if (i + 1 == count && random_chance(random, 85))
            break;
        const char *separator =
            random_chance(random, 90) ? ", " : separators[random_below(random, 4)];
        append(text, vlk__text(separator == line_break ? "," : ""));
        append(text, vlk__text(separator));
    }
    append(text, VLK_LITERAL("]"));
}

/* Tuples such as ["iron", 2] and integers, after keys of any size, with and without quotes. */
static void make_records(test_random *random, vlk_buffer *text, const char *line_break)
{
    static const char *const others[] = {"null", "false", "'5'", "{}", "{:\"a:b\": 1}", "[]"};
    append(text, VLK_LITERAL("{"));
    for (size_t pairs = random_below(random, 30); pairs > 0; pairs--) {
        append(text, vlk__text(random_chance(random, 80) ? line_break : ""));
        bool is_quoted = random_chance(random, 30);
        append(text, vlk__text(is_quoted ? "  :" : "  :k"));
        if (is_quoted)
            append_string(random, text);
        else
            append_letters(random, text);
        append(text, VLK_LITERAL(": "));
        size_t choice = random_below(random, 12);
        if (choice < (is_quoted ? 3 : 1)) {
            append_string(random, text);
        } else if (choice == 10) {
            append_number(random, text, "");
        } else if (choice == 11) {
            append(text, vlk__text(others[random_below(random, VLK_COUNT_OF(others))]));
        } else if (choice % 5 == 2) {
            append_integer(random, text);
        } else {
            append(text, vlk__text(choice == 9 ? "[" : ""));
            append_tuple(random, text, line_break);
            append(text, vlk__text(choice == 9 ? "]" : ""));
        }
    }
    append(text, VLK_LITERAL("}"));
}

Test(properties, every_width_of_vector_reads_tuples_and_quoted_keys_and_their_slips_alike)
{
    static const char slips[] = "[]{},, .-'\"\"\\::\n\r\t0";
    test_random random = {8};
    vlk_buffer text = {0};
    for (int i = 0; i < 600; i++) {
        text.size = 0;
        make_records(&random, &text, i % 3 ? "\n" : "\r\n");
        if (i % 2 == 0) {
            vlk_doc *doc = vlk_read(text.data, text.size, NULL, NULL);
            cr_assert_not_null(doc, "%s", text.data);
            vlk_doc_free(doc);
        } else if (i % 8 == 1) {
            text.size = random_below(&random, text.size);
        } else {
            make_slips(&random, &text, slips, 1);
        }
        check_vectors(buffer_text(&text));
        check_chunks(buffer_text(&text));
    }
    vlk_buffer_free(&text);
}

/* These take more words than the parser expects of their size, so that they often fill its room. */
Test(properties, tuples_quoted_keys_and_tight_rows_fit_the_room_that_is_kept_for_an_item)
{
    static const char *const pairs[] = {
        ":\"\": \"\" ", ":k: [\"\", 1, \"\", 2] ",
        ":\"0123456789012345678901234567890\": \"\" :k: [[], []] ",
        ":\"012345678901234567890123456789012345678901234567890123456789012\": [] ",
        ":k: [0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9] "};
    vlk_buffer text = {0};
    for (size_t count = 0; count < 150; count++) {
        text.size = 0;
        append(&text, VLK_LITERAL("{"));
        for (size_t i = 0; i < count; i++)
            append(&text, vlk__text(pairs[count % VLK_COUNT_OF(pairs)]));
        append(&text, VLK_LITERAL("}"));
        check_vectors(buffer_text(&text));
    }
    vlk_buffer_free(&text);
}

Test(properties, every_width_of_vector_reads_rows_without_spaces_alike)
{
    test_random random = {9};
    vlk_buffer text = {0};
    for (unsigned zeros = 0; zeros < 100; zeros++) {
        text.size = 0;
        append(&text, VLK_LITERAL("["));
        for (size_t count = random_below(&random, 1500); count > 0; count--) {
            if (random_chance(&random, zeros))
                append(&text, VLK_LITERAL("0"));
            else if (random_chance(&random, 80))
                append_integer(&random, &text);
            else
                append_number(&random, &text, "");
            append(&text, vlk__text(random_chance(&random, 3) ? ",\n  " : ","));
        }
        append(&text, VLK_LITERAL("]"));
        check_vectors(buffer_text(&text));
    }
    vlk_buffer_free(&text);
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

Test(properties, edits_to_a_binary_document_follow_the_model)
{
    test_random random = {7};
    char bytes[INPUT_ROOM];
    for (int i = 0; i < 400; i++)
        check_binary_edits(random_input(&random, bytes), &(test_heap){0});
}

Test(properties, a_key_before_a_key_with_a_bad_byte_is_blamed_first)
{
    vlk_text text = VLK_LITERAL("{:A: :\xFF: 1}");
    check_parser(text);
    vlk_error error;
    cr_expect_null(vlk_read(text.data, text.size, NULL, &error));
    cr_expect_eq(error.column, 2);
}

Test(properties, undo_and_rollback_bring_back_the_text_and_the_handles)
{
    test_random random = {7};
    for (int i = 0; i < 600; i++) {
        char bytes[INPUT_ROOM];
        check_undo(random_input(&random, bytes), &(test_heap){0}, i % 3 == 0);
    }
}
