/* What the reader accepts, where it points when it does not, and where text can come from. */
#include "support/documents.h"
#include "support/random.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

DOCUMENT_SUITE(read);

Test(read, every_spelling_gives_its_tree)
{
    static const char *const cases[][2] = {
        {"0", "0"},
        {BOM " \t\r\n-007.50E+3/**/", "-007.50E+3"},
        {"[true,false,null,inf,-inf,nan,0xaF,]", "[true,false,null,inf,-inf,nan,0xaF]"},
        {"[1//\n,2/**/,3\t,4\r\n]", "[1,2,3,4]"},
        {"<:A:<:B:1>:C:{:D:2}>", "{A:{B:1},C:{D:2}}"},
        {"{: a b :1 ://:2 :a\"b:3 :\\n:4}", "{ a b :1,//:2,a\"b:3,\\n:4}"},
        {"{:\"res:Mesh\":1 :\"\":2 :\"\\t\":3}", "{res:Mesh:1,:2,\t:3}"},
        {"\"\\\"\\\\\\/\\b\\f\\n\\r\\t\t'\"", "\"\"\\/\b\f\n\r\t\t'\""},
        {"\"\\u00e9\\u20AC\\uD83D\\uDE00\"", "\"\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80\""},
        {"'\\'\\\\\"\r\n\n// x'", "\"'\\\"\n\n// x\""},
        {"/* /* */ [[], {}, [[1], 2]] // /*", "[[],{},[[1],2]]"},
        {"{:A:{:A:{:A:{:A:<:A:<:A:<:A:<:A:<:A:<:A:<:A:1>>>>>>>}}}}",
         "{A:{A:{A:{A:{A:{A:{A:{A:{A:{A:{A:1}}}}}}}}}}}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(outline(load(cases[i][0])), cases[i][1]);
}

Test(read, an_error_points_at_the_first_fault)
{
    static const struct {
        const char *text;
        uint32_t line, column;
    } cases[] = {
        {"", 1, 1},
        {"1 2", 1, 3},
        {BOM "\t\"\xC3\xA9\" ]", 1, 6},
        {"[12:30:45]", 1, 2},
        {"[1.]", 1, 2},
        {"[-0x1]", 1, 2},
        {"[1\"a\"]", 1, 2},
        {"[1,,2]", 1, 4},
        {"[,]", 1, 2},
        {"[1 2]", 1, 4},
        {"<:A: 1}", 1, 7},
        {"{:A: 1, :B: 2}", 1, 7},
        {"{:: 1}", 1, 2},
        {"{:\"a\" : 1}", 1, 2},
        {"{\r\n :A 1\r\n}", 2, 2},
        {"{\n :A:\n :B: 1}", 2, 2},
        {"{:A: }", 1, 2},
        {"[\n \"a\n\"]", 2, 2},
        {"[\n 'a\n]", 2, 2},
        {"1 /* a\n", 1, 3},
        {"{:A: [[1],\n", 1, 6},
        {"\"ab\\x\"", 1, 4},
        {"'a\n\\n'", 2, 1},
        {"\"\\uDC00\"", 1, 2},
        {"\"\\uD800\\u0041\"", 1, 2},
        {"\"\\u12\"", 1, 2},
        {"1 // \xC3", 1, 6},
        {"\"a\x01\"", 1, 3},
        {"[1,\r2]", 1, 4},
        {"[x, \"\xFF\"]", 1, 2},
        {"[\"\xFF\", x]", 1, 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vlk_options options = {.allocator = heap_allocator(&heap), .name = "f.vlk"};
        cr_expect(!vlk_read(cases[i].text, strlen(cases[i].text), &options, &error));
        char head[32];
        snprintf(head, sizeof head, "f.vlk:%u:%u: error: ", (unsigned)cases[i].line,
                 (unsigned)cases[i].column);
        cr_expect(error.line == cases[i].line && error.column == cases[i].column &&
                      strstr(error.message, head) == error.message,
                  "%s gave %s", cases[i].text, error.message);
    }
}

Test(read, tokens_of_every_length_are_read_and_saved_whole)
{
    for (size_t size = 1; size < 66000; size = size == 70      ? 65533
                                               : size == 65537 ? 66000
                                                               : size + 1) {
        test_text digits = {0};
        test_text text = {0};
        repeat(&digits, "1", size);
        const char *run = digits.data;
        append(&text, "{:%s: [%s, \"%s\", '%s', \"%s\\n\", %s]}", run, run, run, run, run, run);
        vlk_value array = vlk_find(load(text.data), run);
        for (size_t i = 0; i < 5; i++) {
            vlk_text read = vlk_get_text(vlk_at(array, i));
            cr_expect(read.size == size + (i == 3) && strlen(read.data) == read.size);
        }
        expect_save(text.data);
        cr_expect(strlen(written(&(vlk_write_options){.format = true})) == text.size + 4);
        free(digits.data);
        free(text.data);
    }
}

Test(read, the_text_is_copied_and_needs_no_nul)
{
    char *text = malloc(2);
    cr_assert(text);
    memcpy(text, "12", 2);
    doc = vlk_read(text, 2, NULL, &error);
    free(text);
    cr_expect(error.code == VLK_OK && !*error.message);
    expect_tree("12");
    cr_expect(!vlk_read("1\0", 2, NULL, &error) && error.code == VLK_ERROR_ENCODING);
    cr_expect(!vlk_read(NULL, 0, NULL, &error) && error.code == VLK_ERROR_SYNTAX);
    cr_expect(!vlk_read(NULL, 1, NULL, &error) && error.code == VLK_ERROR_ARGUMENT);
    cr_expect(!vlk_read_file(NULL, NULL, &error) && error.code == VLK_ERROR_ARGUMENT);
    cr_expect(!vlk_read_stream(NULL, NULL, NULL));
}

Test(read, an_option_refuses_the_first_duplicate_in_reading_order)
{
    vlk_options options = {.refuse_duplicates = true, .name = "f.vlk"};
    const char *text = "{:A: [{:B: 1\n:\"B\": 2}] :A: 3}";
    cr_expect(!vlk_read(text, strlen(text), &options, &error));
    cr_expect(error.code == VLK_ERROR_DUPLICATE_KEY && error.line == 2 && error.column == 1);
    cr_expect(strstr(error.message, "the first is at 1:8"), "%s", error.message);
    text = "{:A: [{:A: 1}, {:A: 2}] :B: {}}";
    cr_expect(doc = vlk_read(text, strlen(text), &options, &error));
}

Test(read, an_option_sets_the_style_of_new_values)
{
    doc = vlk_read("['1']", 5, &(vlk_options){.style = VLK_STYLE_STANDARD}, NULL);
    vlk_set_int(vlk_push(vlk_root(doc)), 2);
    expect_save("['1', 2]");
}

/* The token stream counts as it goes, while a document works positions out on demand. */
Test(read, positions_agree_with_the_token_stream)
{
    static const char *const gaps[] = {" ", "\n", "\r\n", "\t", " /*\xE2\x82\xAC\n\xC3\xA9*/ "};
    static const char *const values[] = {"1", "\"\xF0\x9F\x98\x80\"", "'a\r\n\\''", "[]", "true"};
    test_random random = {1};
    test_text text = {0};
    append(&text, BOM "{");
    for (int i = 0; i < 4000; i++) {
        bool is_long_line = i / 1000 % 2 == 0;
        append(&text, i % 7 ? ":\xC3\xA9%d:%s%s%s" : ":\"%d\":%s%s%s", i,
               is_long_line ? "" : gaps[random_below(&random, 5)],
               values[random_below(&random, is_long_line ? 2 : 5)],
               is_long_line ? " " : gaps[random_below(&random, 5)]);
    }
    append(&text, "}");
    vlk_value root = load(text.data);
    vlk_tokenizer tokenizer = vlk_tokenize(text.data, text.size);
    size_t keys = 0;
    for (vlk_token token; vlk_next_token(&tokenizer, &token, NULL);) {
        vlk_position found = token.position;
        if (token.kind == VLK_TOKEN_KEY)
            found = vlk_locate_key(vlk_at(root, keys++));
        else if (token.kind == VLK_TOKEN_TRUE_VALUE || token.kind == VLK_TOKEN_OPEN_BRACKET)
            found = vlk_locate(vlk_at(root, keys - 1));
        else if (token.kind == VLK_TOKEN_OPEN_BRACE)
            found = vlk_locate_key(root);
        cr_assert(!memcmp(&found, &token.position, sizeof found), "%zu", token.position.offset);
    }
    cr_expect(keys == 4000);
    free(text.data);
}

Test(read, a_position_outlives_edits_and_a_new_value_has_none)
{
    vlk_value root = load("{\n  :A: 1\n  :B: [2]\n}");
    vlk_value value = at("A");
    vlk_set_string(value, "longer");
    vlk_move(value, at("B"), 0, NULL);
    cr_expect(vlk_locate(value).line == 2 && vlk_locate(value).column == 7);
    cr_expect(vlk_locate(vlk_pair(root, "C")).line == 0 && vlk_locate_key(at("C")).line == 0);
}

/* ---- Pipes ---- */

static int pipe_ends[2];

/* Writes an array of `count` elements, or as many as are taken. */
static void *feed_pipe(void *count)
{
    FILE *stream = fdopen(pipe_ends[1], "w");
    fputs("[", stream);
    for (size_t i = 0; i < *(size_t *)count && !ferror(stream); i++)
        fputs("12345,\n", stream);
    fputs("]", stream);
    fclose(stream);
    return NULL;
}

static vlk_doc *read_from_pipe(size_t count, size_t max_size)
{
    pthread_t feeder;
    signal(SIGPIPE, SIG_IGN);
    cr_assert(pipe(pipe_ends) == 0);
    cr_assert(pthread_create(&feeder, NULL, feed_pipe, &count) == 0);
    FILE *stream = fdopen(pipe_ends[0], "r");
    vlk_options options = {.allocator = heap_allocator(&heap), .max_size = max_size};
    vlk_doc *read = vlk_read_stream(stream, &options, &error);
    fclose(stream);
    pthread_join(feeder, NULL);
    return read;
}

Test(read, a_pipe_is_read_to_its_end)
{
    doc = read_from_pipe(50000, 0);
    cr_expect(vlk_size(vlk_root(doc)) == 50000, "%s", error.message);
}

Test(read, an_endless_pipe_is_refused_at_the_size_limit)
{
    cr_expect(!read_from_pipe(SIZE_MAX, 100000) && error.code == VLK_ERROR_TOO_LARGE);
    cr_expect(heap.peak < 300000);
}
