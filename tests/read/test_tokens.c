/* The public token stream. */
#include "support/documents.h"

DOCUMENT_SUITE(tokens);

/* A letter for each token. Together they must spell the text. */
static const char *kinds_of(const char *text)
{
    static char letters[64];
    size_t count = 0;
    size_t offset = strncmp(text, BOM, 3) == 0 ? 3 : 0;
    vlk_tokenizer tokenizer = vlk_tokenize(text, strlen(text));
    vlk_token token;
    while (count < sizeof letters - 1 && vlk_next_token(&tokenizer, &token, &error)) {
        cr_expect(token.text.data == text + offset && token.position.offset == offset);
        cr_expect((token.kind == VLK_TOKEN_INVALID) == (error.code != VLK_OK));
        offset += token.text.size;
        letters[count++] = "._ckv{}[],!"[token.kind];
    }
    cr_expect(offset == strlen(text) && !vlk_next_token(&tokenizer, &token, NULL));
    cr_expect(token.kind == VLK_TOKEN_END && token.text.size == 0);
    letters[count] = '\0';
    return letters;
}

Test(tokens, the_stream_covers_the_text_with_whitespace_and_comments)
{
    expect_text(kinds_of("{\n  :IntegerArray: [10, 11]\n}"), "{_k_[v,_v]_}");
    expect_text(kinds_of(BOM "<:\"a:b\":'x\n'/* /* */>// c\r\n"), "{kvc}c_");
    expect_text(kinds_of("true,-inf/**/0xF]\"\\\"\""), "v,vcv]v");
    expect_text(kinds_of("]]:a b::c:"), "]]kk");
    expect_text(kinds_of(""), "");
    vlk_tokenizer nothing = vlk_tokenize(NULL, 0);
    cr_expect(!vlk_next_token(&nothing, &(vlk_token){0}, NULL));
}

Test(tokens, the_stream_goes_on_after_an_invalid_token)
{
    expect_text(kinds_of("[1.0f, \"a\\qb\", 2]"), "[!,_!,_v]");
    expect_text(kinds_of("\"open\n1 :open\n2 /* open"), "!_v_!_v_!");
    expect_text(kinds_of("# c\n\"\xFF\" //\x01\n1"), "!_!_!_v");
}

Test(tokens, a_position_counts_lines_and_code_points)
{
    const char *text = BOM "'\xE2\x82\xAC\r\n\xF0\x9F\x98\x80'\t1";
    static const vlk_position expected[] = {{1, 1, 3}, {2, 3, 14}, {2, 4, 15}, {2, 5, 16}};
    vlk_tokenizer tokenizer = vlk_tokenize(text, strlen(text));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        vlk_token token;
        vlk_next_token(&tokenizer, &token, NULL);
        cr_expect(!memcmp(&token.position, &expected[i], sizeof *expected), "%zu", i);
    }
}

Test(tokens, an_invalid_token_is_blamed_where_the_reader_blames_it)
{
    static const char *const texts[] = {
        "\"\xC3\xA9\\q\"", "\"a\xFF\\q\"", "\"\\q\xFF\"", "'a\n\x01'", "\"\\uD800\"", "12:30:45",
        "/*\n\xFF*/",      "\"open",       "/* open",     "\xFF",      "\r"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        vlk_tokenizer tokenizer = vlk_tokenize(texts[i], strlen(texts[i]));
        vlk_token token;
        vlk_error read;
        cr_expect(vlk_next_token(&tokenizer, &token, &error) && token.kind == VLK_TOKEN_INVALID);
        cr_expect(!vlk_read(texts[i], strlen(texts[i]), NULL, &read));
        cr_expect(error.code == read.code && error.offset == read.offset &&
                      error.line == read.line && error.column == read.column,
                  "%s\n%s", error.message, read.message);
    }
}
