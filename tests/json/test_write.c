/* Writing JSON. */
#include "convert.h"

static const vlk_write_options plain;

Test(write, makes_bare_numbers_numbers_and_quoted_text_strings)
{
    expect_text(to_json("[1.50, \"1.50\", '1.50', true, \"null\"]", plain),
                "[1.50, \"1.50\", \"1.50\", true, \"null\"]\n");
}

Test(write, unquotes_single_quoted_numbers_for_the_standard_style)
{
    expect_text(
        to_json("['1.50', \"2\", '007', 'true']", (vlk_write_options){.style = VLK_STYLE_STANDARD}),
        "[1.50, \"2\", \"007\", \"true\"]\n");
}

Test(write, respells_hex_and_leading_zeros_with_the_same_value)
{
    expect_text(to_json("[007, -00.50, 00, 00e05, -0]", plain), "[7, -0.50, 0, 0e05, -0]\n");
    expect_text(to_json("[0x0, 0xfF, 0x10000000000000000]", plain),
                "[0, 255, 18446744073709551616]\n");
}

Test(write, refuses_a_hex_number_too_long_to_respell)
{
    char hex[400] = "0x";
    memset(hex + 2, 'f', 390);
    expect_error(to_json(hex, plain), "a.vlk:1:1: error: ", "too long");
}

Test(write, refuses_inf_and_nan_at_their_position)
{
    expect_error(to_json("{\n  :A: [1, inf]\n}", plain), "a.vlk:2:11: error: {}{A}[1]",
                 "cannot hold inf");
    expect_error(to_json("-inf", plain), "a.vlk:1:1: error: ", "cannot hold inf");
    expect_error(to_json("[null, nan]", plain), "a.vlk:1:8: error: ", "nan");
    expect_text(to_json("\"nan\"", plain), "\"nan\"\n");
}

Test(write, escapes_only_what_json_needs_escaped)
{
    expect_text(to_json("{:a\tb\\: 'é\n\"\\'/'}", plain),
                "{\n  \"a\\tb\\\\\": \"é\\n\\\"'/\"\n}\n");
}

Test(write, keeps_duplicates_and_empty_brackets_and_leaves_out_comments)
{
    expect_text(to_json("< :a: {} // one\n :a: [] :b: [[1], <>] >", plain),
                "{\n  \"a\": {},\n  \"a\": [],\n  \"b\": [\n    [1],\n    {}\n  ]\n}\n");
}

Test(write, follows_the_layout_options)
{
    const char *six = "[1, 22, 333, 4, 5, 6]";
    expect_text(to_json(six, (vlk_write_options){.indent = 1, .eol = VLK_EOL_CRLF}),
                "[\r\n 1,\r\n 22,\r\n 333,\r\n 4,\r\n 5,\r\n 6\r\n]\r\n");
    expect_text(to_json(six, (vlk_write_options){.width = 9}),
                "[\n  1, 22,\n  333, 4,\n  5, 6\n]\n");
    expect_error(to_json(six, (vlk_write_options){.indent = 17}), "a.vlk: error: ", "range");
    expect_error(to_json(six, (vlk_write_options){.style = VLK_STYLE_VARKOR}), "a.vlk", "Varkor");
}

Test(write, takes_any_value_of_an_edited_document_until_an_edit_fails)
{
    vlk_doc *doc = vlk_read("{:A: [1]}", 9, NULL, NULL);
    vlk_value array = vlk_find(vlk_root(doc), "A");
    cr_assert(vlk_set_string(vlk_push(array), "x"));
    vlk_buffer out = {0};
    vlk_error error;
    cr_assert(vlk_write_json(array, &out, NULL, &error));
    cr_expect_str_eq(out.data, "[1, \"x\"]\n");
    cr_expect_not(vlk_write_json(vlk_at(array, 5), &out, NULL, &error));
    cr_expect_eq(error.code, VLK_ERROR_ARGUMENT);
    cr_expect_not(vlk_set_int(array, 1));
    cr_expect_not(vlk_write_json(array, &out, NULL, &error));
    cr_expect_eq(error.code, VLK_ERROR_FORM);
    vlk_buffer_free(&out);
    vlk_doc_free(doc);
}
