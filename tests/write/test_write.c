/* New documents, and the places that text is written to. */
#include "support/documents.h"

DOCUMENT_SUITE(write);

static void build_level(vlk_value root)
{
    vlk_set_int(vlk_pair(root, "Integer"), 10);
    vlk_set_float(vlk_pair(root, "Float"), 1.0F);
    vlk_set_string(vlk_pair(root, "String"), "it's");
    vlk_value grid = vlk_pair(root, "Grid");
    vlk_shape(grid, 2, (size_t[]){2, 3});
    for (size_t i = 0; i < 6; i++)
        vlk_set_double(vlk_at(vlk_at(grid, i / 3), i % 3), 0.5);
    vlk_set_bool(vlk_push(vlk_pair(root, "Flags")), true);
    vlk_pair(root, "Unused");
}

Test(write, a_new_document_is_written_in_its_style)
{
    start(VLK_STYLE_DEFAULT);
    expect_save("{}\n");
    build_level(vlk_root(doc));
    expect_save("{\n  :Integer: 10\n  :Float: 1.0\n  :String: \"it's\"\n  :Grid: [\n"
                "    [0.5, 0.5, 0.5],\n    [0.5, 0.5, 0.5],\n  ]\n"
                "  :Flags: [true]\n  :Unused: {}\n}\n");
    const char *varkor = "{\n  :Integer: '10'\n  :Float: '1.0'\n  :String: 'it\\'s'\n  :Grid: [\n"
                         "    ['0.5', '0.5', '0.5'],\n    ['0.5', '0.5', '0.5']\n  ]\n"
                         "  :Flags: ['1']\n  :Unused: {}\n}";
    expect_text(written(&(vlk_write_options){.style = VLK_STYLE_VARKOR}), varkor);
    build_level(start(VLK_STYLE_VARKOR));
    expect_save(varkor);
}

Test(write, keys_and_strings_are_quoted_and_escaped_as_they_need)
{
    static const char *const keys[] = {"a b", "", "a:b", "\"a", "a\"", "a\n", "a\tb", "//"};
    vlk_value root = start(VLK_STYLE_DEFAULT);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        vlk_set_string(vlk_pair(root, keys[i]), keys[i]);
    vlk_set_text(vlk_pair_text(root, (vlk_text){"\0", 1}), (vlk_text){"\0\x1F\\\r", 4});
    expect_save(
        "{\n  :a b: \"a b\"\n  :\"\": \"\"\n  :\"a:b\": \"a:b\"\n  :\"\\\"a\": \"\\\"a\"\n"
        "  :\"a\\\"\": \"a\\\"\"\n  :\"a\\n\": \"a\\n\"\n  :a\tb: \"a\\tb\"\n  :\"//\": \"//\"\n"
        "  :\"\\u0000\": \"\\u0000\\u001f\\\\\\r\"\n}\n");
}

Test(write, every_ascii_character_reads_back_in_a_key_and_a_string)
{
    vlk_value root = start(VLK_STYLE_DEFAULT);
    for (int byte = 0; byte < 128; byte++) {
        vlk_text text = {(char[]){(char)byte, 'x', (char)byte}, 3};
        cr_expect(vlk_set_text(vlk_pair_text(root, text), text));
    }
    cr_expect(vlk_size(other(written(NULL))) == 128);
}

Test(write, one_value_is_written_without_its_key_or_surroundings)
{
    load(BOM "{\n// above\n:A: {:B:'1' // b\n} // after\n:C: 'x'}\n");
    vlk_buffer text = {0};
    cr_assert(vlk_write_value(at("A"), &text, NULL, NULL));
    expect_text(text.data, "{\n  :B: '1' // b\n}");
    cr_assert(
        vlk_write_value(at("C"), &text, &(vlk_write_options){.style = VLK_STYLE_STANDARD}, NULL));
    expect_text(text.data, "\"x\"");
    cr_expect(!vlk_write_value(vlk_find(at("A"), "None"), &text, NULL, &error));
    cr_expect(error.code == VLK_ERROR_ARGUMENT);
    vlk_push(at("C"));
    cr_expect(!vlk_write_value(at("A"), &text, NULL, &error) && error.code == VLK_ERROR_FORM);
    vlk_buffer_free(&text);
}

Test(write, a_buffer_is_reused_and_keeps_its_first_allocator)
{
    vlk_buffer text = {0};
    load("[1, 2, 3]");
    cr_assert(vlk_write(doc, &text, NULL, &error) && error.code == VLK_OK);
    const char *data = text.data;
    size_t requests = heap.requests;
    cr_assert(vlk_write(other("1").doc, &text, NULL, NULL));
    cr_expect(text.data == data && text.size == 1 && heap.requests == requests);
    expect_text(text.data, "1");
    vlk_buffer_free(&text);
    cr_expect(!text.data && text.size == 0);
}

Test(write, a_stream_gets_the_whole_text_or_nothing)
{
    FILE *stream = tmpfile();
    cr_assert(stream);
    load("[1,2]");
    cr_expect(vlk_write_stream(doc, stream, NULL, &error));
    vlk_pair(vlk_root(doc), "Key");
    cr_expect(!vlk_write_stream(doc, stream, NULL, &error) && error.code == VLK_ERROR_FORM);
    char text[16] = "";
    rewind(stream);
    cr_expect(fread(text, 1, sizeof text - 1, stream) == 5);
    expect_text(text, "[1,2]");
    fclose(stream);
}

Test(write, bad_arguments_are_refused)
{
    static const vlk_write_options options[] = {
        {.indent = 17}, {.style = (vlk_style)3}, {.eol = (vlk_eol)3}};
    load("1");
    vlk_buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        cr_expect(!vlk_write(doc, &text, &options[i], &error) && error.code == VLK_ERROR_ARGUMENT);
    cr_expect(!vlk_write(NULL, &text, NULL, &error) && error.code == VLK_ERROR_ARGUMENT);
    cr_expect(!vlk_write(doc, NULL, NULL, NULL));
    cr_expect(!vlk_write_stream(doc, NULL, NULL, &error) && error.code == VLK_ERROR_ARGUMENT);
    cr_expect(!vlk_write_file(doc, NULL, NULL, &error) && error.code == VLK_ERROR_ARGUMENT);
    cr_expect(!vlk_write_file(NULL, "unwritten.vlk", NULL, &error));
}

static vlk_code code_of_writing(vlk_write_options options)
{
    vlk_buffer text = {0};
    bool done = vlk_write(doc, &text, &options, &error);
    cr_expect(done == (error.code == VLK_OK) && done == (text.size > 0));
    vlk_buffer_free(&text);
    return error.code;
}

Test(write, text_past_the_size_limit_is_refused)
{
    load("[1,2,3]");
    cr_expect(code_of_writing((vlk_write_options){.max_size = 7}) == VLK_OK);
    cr_expect(code_of_writing((vlk_write_options){.max_size = 6}) == VLK_ERROR_TOO_LARGE);
    expect_text(error.message, "f.vlk: error: the text would pass the limit of 6 bytes");
}

/* The buffer first has to grow at another kind of token for each length of the first string. */
Test(write, the_size_limit_stops_formatting_wherever_it_is_passed)
{
    for (size_t shift = 0; shift < 400; shift += 3) {
        test_text text = {0};
        append(&text, "[\"%*s\",", (int)shift, "");
        repeat(&text, "{:A:[[1],'x']:\"B\":{:C:\"\\n\"}:D:[{/**/}]},", 3);
        append(&text, "]");
        load(text.data);
        free(text.data);
        vlk_write_options options = {.indent = 16, .max_size = 10};
        cr_expect(code_of_writing(options) == VLK_ERROR_TOO_LARGE);
        options.style = VLK_STYLE_STANDARD;
        cr_expect(code_of_writing(options) == VLK_ERROR_TOO_LARGE);
    }
}

Test(write, nesting_past_the_limit_is_refused_at_its_bracket)
{
    for (int edits = 0; edits < 4; edits++) {
        static const char *const arrays[] = {"", "", "[1]", "[1][1]"};
        load("[1,[2,[3]]]");
        if (edits > 0)
            vlk_set_int(vlk_at(at(arrays[edits]), 0), 9);
        for (int format = 0; format < 2; format++) {
            vlk_write_options options = {.format = format, .max_depth = 3};
            cr_expect(code_of_writing(options) == VLK_OK);
            options.max_depth = 2;
            cr_expect(code_of_writing(options) == VLK_ERROR_TOO_DEEP);
            expect_text(error.message,
                        "f.vlk:1:7: error: {}[1][1]: containers are nested more than 2 deep");
        }
    }
}
