/* JSON with comments and trailing commas. */
#include "convert.h"

static converted from_jsonc(const char *json, vlk_options options)
{
    return converted_by(vlk_read_jsonc, json, options);
}

static const vlk_options plain;

Test(jsonc, keeps_each_comment_with_its_value)
{
    expect_text(
        from_jsonc(
            "// Crates\n{\n\t// In kilograms\n\t\"Mass\": 20, // or so\n\n"
            "\t\"Size\": [\n\t\t1/* x */,\n\t\t2, // y\n\t],\n\t/* more to come */\n}\n// End",
            plain),
        "// Crates\n{\n  // In kilograms\n  :Mass: 20 // or so\n\n"
        "  :Size: [\n    1, /* x */\n    2, // y\n  ]\n  /* more to come */\n}\n// End\n");
}

Test(jsonc, takes_comments_between_any_two_tokens)
{
    converted result =
        from_jsonc("/*1*/{/*2*/\"a\"/*3*/:/*4*/true/*5*/,/*6*/\"//\":[/*7*/]//8\n,}//9", plain);
    for (int mark = '1'; mark <= '9'; mark++)
        cr_expect(strchr(result.text, mark), "%c is not in %s", mark, result.text);
    expect_text(to_json(result.text, (vlk_write_options){0}),
                "{\n  \"a\": true,\n  \"//\": []\n}\n");
}

Test(jsonc, takes_any_line_ending)
{
    expect_text(from_jsonc("\xEF\xBB\xBF[ \r\n1, // a\r\n2]", plain),
                "[\r\n  1, // a\r\n  2,\r\n]\r\n");
    expect_text(from_jsonc("[\r1, // a\r2]", plain), "[\n  1, // a\n  2,\n]\n");
}

Test(jsonc, refuses_the_rest_at_its_position)
{
    expect_error(from_jsonc("[1, /* a", plain), "a.json:1:5:", "never closed");
    expect_error(from_jsonc("[1 // a]", plain), "a.json:1:1:", "this [");
    expect_error(from_jsonc("[1,,]", plain), "a.json:1:4:", "found ,");
    expect_error(from_jsonc("{,}", plain), "a.json:1:2:", "a key");
    expect_error(from_jsonc("// only", plain), "a.json:1:8:", "end of the file");
    expect_error(from_jsonc("1 // \xFF", plain), "a.json:1:6:", "UTF-8");
    expect_error(from_jsonc("[1 /* a */ 2]", plain), "a.json:1:12:", "a comma");
    expect_error(from_jsonc("[1] // a", (vlk_options){.style = VLK_STYLE_VARKOR}),
                 "a.json:1:5:", "a comment");
}

Test(jsonc, is_the_hint_of_strict_json)
{
    const char *const texts[] = {"// a\n1", "[1/* a */]",  "{\"a\": 1 // b\n}",
                                 "[1,]",    "{\"a\": 1,}", "1 //"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        expect_error(from_json(texts[i], plain), "a.json:1:", "--from jsonc");
}
