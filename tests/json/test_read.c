/* Reading strict JSON. */
#include "base/compiler.h"
#include "base/memory.h"
#include "convert.h"
#include "support/random.h"

static const vlk_options plain;

Test(read, gives_a_formatted_document)
{
    expect_text(from_json("{\"a\":[1,2],\"b\":{\"c\":null,\"d\":\"true\"},\"e\":true}", plain),
                "{\n  :a: [1, 2]\n  :b: {\n    :c: null\n    :d: \"true\"\n  }\n  :e: true\n}\n");
}

Test(read, keeps_the_digits_of_numbers)
{
    expect_text(from_json("[-0,1.10,1E+2,1e999,123456789012345678901234567890]", plain),
                "[-0, 1.10, 1E+2, 1e999, 123456789012345678901234567890]\n");
}

Test(read, tells_an_empty_array_from_an_empty_object)
{
    expect_text(from_json("[[],{}]", plain), "[\n  [],\n  {},\n]\n");
}

Test(read, decodes_escapes_and_quotes_the_keys_that_need_it)
{
    expect_text(from_json("{\"a:b\":\"\\u00e9\\/\\ud83d\\ude00\\u0000\",\"\":1,\"\\n\":2}", plain),
                "{\n  :\"a:b\": \"é/😀\\u0000\"\n  :\"\": 1\n  :\"\\n\": 2\n}\n");
}

Test(read, keeps_duplicate_keys_unless_told_to_refuse_them)
{
    const char *json = "{\"a\":1,\"a\":2}";
    expect_text(from_json(json, plain), "{\n  :a: 1\n  :a: 2\n}\n");
    expect_error(from_json(json, (vlk_options){.refuse_duplicates = true}), "a.json:1:8:", "again");
}

Test(read, skips_a_byte_order_mark_and_follows_the_line_endings)
{
    expect_text(from_json("\xEF\xBB\xBF{\r\n\t\"a\"\r:1}", plain), "{\r\n  :a: 1\r\n}\r\n");
}

Test(read, converts_to_the_varkor_style_or_says_where_it_cannot)
{
    vlk_options varkor = {.style = VLK_STYLE_VARKOR};
    expect_text(from_json("[1e2,true,\"it's\"]", varkor), "['100', '1', 'it\\'s']");
    expect_error(from_json("[1,\n null]", varkor), "a.json:2:2:", "cannot hold null");
    expect_error(from_json("{\"a:\":1}", varkor), "a.json:1:2:", "needs quotes");
}

Test(read, refuses_what_is_not_json_at_its_position)
{
    static const char *const cases[][3] = {
        {"", "1:1", "end of the file"},
        {"[1,]", "1:3", "comma before ]"},
        {"{\"a\":1 ,}", "1:8", "comma before }"},
        {"[,1]", "1:2", "found ,"},
        {"[1 2]", "1:4", "a comma or ]"},
        {"[1}", "1:3", "a comma or ]"},
        {"{\"a\":1 \"b\":2}", "1:8", "a comma or }"},
        {"{a:1}", "1:2", "key in double quotes"},
        {"{\"a\" 1}", "1:6", "colon"},
        {"{\"a\":}", "1:6", "a JSON value"},
        {"[[1],\n [2", "2:2", "this ["},
        {"1 2", "1:3", "expected the end"},
        {"{\"a\":1,000}", "1:8", "thousands separator; write 1000"},
        {"[01]", "1:2", "leading zeros"},
        {"0x10", "1:1", "decimal"},
        {"inf", "1:1", "finite"},
        {"[1.]", "1:2", "found 1."},
        {"[.5]", "1:2", "found .5"},
        {"+1", "1:1", "found +1"},
        {"-", "1:1", "found -"},
        {"1e", "1:1", "found 1e"},
        {"True", "1:1", "found True"},
        {"nullx", "1:1", "found nullx"},
        {"['a']", "1:2", "double quotes"},
        {"// c\n1", "1:1", "no comments"},
        {"[\"a", "1:2", "never closed"},
        {"[\"a\\", "1:2", "never closed"},
        {"[\"a\nb\"]", "1:2", "never closed"},
        {"\"a\tb\"", "1:3", "raw tab"},
        {"\"a\x01\"", "1:3", "control"},
        {"\"é\\q\"", "1:3", "escape"},
        {"\"\\'\"", "1:2", "escape"},
        {"\"\\u12\"", "1:2", "\\u"},
        {"\"a\\ud800\"", "1:3", "surrogate"},
        {"\"\\udc00\\ud800\"", "1:2", "surrogate"},
        {"\"é\xC3\"", "1:3", "UTF-8"},
        {"\"\xED\xA0\x80\"", "1:2", "UTF-8"},
        {"\xFF\xFE[", "1:1", "UTF-16"},
        {"\xEF\xBB\xBF[x]", "1:2", "found x"},
        {"[\r\n1,\r2,\n\x0C]", "4:1", "control"},
    };
    for (size_t i = 0; i < VLK_COUNT_OF(cases); i++) {
        char place[64];
        snprintf(place, sizeof place, "a.json:%s: error: ", cases[i][1]);
        expect_error(from_json(cases[i][0], plain), place, cases[i][2]);
    }
}

Test(read, refuses_every_cut_of_a_document_without_reading_past_it)
{
    const char json[] = "{\"é\\n\":[-1.5e3,true,\"\\ud83d\\ude00\",{}],\"b\":null}";
    for (size_t size = 0; size < sizeof json; size++) {
        char *exact = malloc(size + (size == 0));
        cr_assert_not_null(exact);
        memcpy(exact, json, size);
        vlk_doc *doc = vlk_read_json(exact, size, NULL, NULL);
        cr_expect_eq(doc != NULL, size == sizeof json - 1, "%zu bytes", size);
        vlk_doc_free(doc);
        free(exact);
    }
}

static void add(vlk_buffer *text, const char *part)
{
    cr_assert(vlk__buffer_append(text, part, strlen(part)));
}

static void add_random_string(vlk_buffer *text, test_random *random)
{
    static const char *const parts[] = {"a",       ":",   "é",    "😀",   "\\\"", "\\\\",
                                        "\\n",     "\\r", "\x7F", "\\t", "1.0",  "'",
                                        "\\u0000", "//",  "/*",   "null"};
    add(text, "\"");
    for (size_t left = random_below(random, 4); left > 0; left--)
        add(text, parts[random_below(random, VLK_COUNT_OF(parts))]);
    add(text, "\"");
}

/* Without any spaces, and spelled as the writer spells. */
static void add_random_json(vlk_buffer *text, test_random *random, int depth)
{
    static const char *const words[] = {"0", "-0.0", "1E400", "1.50e-07", "true", "false", "null"};
    size_t shape = random_below(random, depth < 4 ? 4 : 2);
    if (shape == 0)
        add(text, words[random_below(random, VLK_COUNT_OF(words))]);
    if (shape == 1)
        add_random_string(text, random);
    if (shape < 2)
        return;
    add(text, shape == 2 ? "[" : "{");
    for (size_t left = random_below(random, 8); left > 0; left--) {
        if (shape == 3) {
            add_random_string(text, random);
            add(text, ":");
        }
        add_random_json(text, random, depth + 1);
        add(text, left > 1 ? "," : "");
    }
    add(text, shape == 2 ? "]" : "}");
}

static void remove_layout(char *text)
{
    char *kept = text;
    for (; *text; text++)
        if (*text != ' ' && *text != '\n')
            *kept++ = *text;
    *kept = '\0';
}

/* Refusing duplicates turns the shortcuts off, so that reading is the judge of the usual one. */
Test(read, gives_the_same_document_or_error_without_its_shortcuts)
{
    const char json[] =
        "{\r\n\t\"a\": [0, -1.50,2e3 ,\n    true\n,null,false],\n \"b c\" : \"x\\/\\u00e9\\n\"\n,\n"
        "\"long key of more than one vector\":{\"é\":\"é\", \"e\":[ "
        "]},\"d\":12345678901234567.890123,"
        "\"/a/path/as/a/key/that/goes/on/for/more/than/four/of/the/vectors/of/16.png\":1,"
        "\"z\":\"                                                                \"}";
    const char bytes[] = " \n\t,:\"\\/[]{}0-.ex'\x01\x7F\xC3";
    size_t refused = 0;
    for (size_t at = 0; at < sizeof json - 70; at++) {
        for (size_t i = 0; i < sizeof bytes - 1; i++) {
            char changed[sizeof json];
            memcpy(changed, json, sizeof json);
            changed[at] = bytes[i];
            converted quick = from_json(changed, plain);
            converted exact = from_json(changed, (vlk_options){.refuse_duplicates = true});
            if (strcmp(quick.text, exact.text) != 0)
                cr_assert_fail("%s\n%s\n%s", changed, quick.text, exact.text);
            refused += quick.text[0] == 'a';
        }
    }
    cr_expect(refused > 1000 && refused < (sizeof json - 70) * (sizeof bytes - 1) - 500);
}

Test(read, reads_nothing_past_a_text_that_ends_in_a_key)
{
    for (size_t size = 3; size < 200; size++) {
        char *json = malloc(size);
        cr_assert_not_null(json);
        memset(json, 'k', size);
        json[0] = '{';
        json[1] = '"';
        vlk_error error;
        cr_assert_null(vlk_read_json(json, size, NULL, &error));
        cr_assert_eq(error.code, VLK_ERROR_SYNTAX);
        free(json);
    }
}

Test(read, gives_values_no_position_and_formats_after_an_edit)
{
    vlk_doc *doc = vlk_read_json("{\"a\":1\n,\n\n\"b\":2}", 16, NULL, NULL);
    vlk_value value = vlk_find(vlk_root(doc), "a");
    cr_expect(vlk_locate(value).line == 0 && vlk_locate_key(value).line == 0);
    vlk_set_int(value, 3);
    vlk_buffer out = {0};
    vlk_error error;
    vlk_write(doc, &out, NULL, &error);
    expect_text(finish_conversion(doc, &out, &error), "{\n  :a: 3\n  :b: 2\n}\n");
}

Test(read, finds_a_duplicate_however_it_is_spelled_and_before_a_later_error)
{
    vlk_options refusing = {.refuse_duplicates = true};
    expect_error(from_json("{\"\\u0061\":{\"a\":\"\\n\"},\"a\":x}", refusing),
                 "a.json:1:22:", "again");
}

Test(read, brings_random_json_back_through_valkor_text)
{
    test_random random = {1};
    for (int round = 0; round < 500; round++) {
        vlk_buffer json = {0};
        vlk_buffer text = {0};
        add_random_json(&json, &random, 0);
        vlk_doc *first = vlk_read_json(json.data, json.size, NULL, NULL);
        cr_assert(first && vlk_write(first, &text, NULL, NULL), "%s", json.data);
        vlk_doc *second = vlk_read(text.data, text.size, NULL, NULL);
        cr_assert(second && vlk_write_json(vlk_root(second), &text, NULL, NULL), "%s", json.data);
        remove_layout(text.data);
        cr_assert_str_eq(text.data, json.data);
        vlk_doc_free(first);
        vlk_doc_free(second);
        vlk_buffer_free(&json);
        vlk_buffer_free(&text);
    }
}
