/* Getting and setting comments. */
#include "support/documents.h"

DOCUMENT_SUITE(comments);

Test(comments, each_comment_is_found_in_its_place)
{
    vlk_value root = load("// top\r\n{ // first\r\n  :A: /* between */ 1 /*x*/ // y \t\r\n"
                          "  /* two\r\nlines */\r\n  :B: [1,/* one */ 2\r\n//\r\n//  end\r\n]\r\n"
                          "} // after\r\n// below");
    for (int edited = 0; edited < 2; edited++) {
        expect_text(comment_at(root, VLK_COMMENT_ABOVE), "top");
        expect_text(comment_at(root, VLK_COMMENT_AFTER), "after");
        expect_text(comment_at(root, VLK_COMMENT_BELOW), "below");
        expect_text(comment_at(root, VLK_COMMENT_INSIDE), "");
        expect_text(comment_at(at("A"), VLK_COMMENT_ABOVE), "between");
        expect_text(comment_at(root, VLK_COMMENT_OPENER), "first");
        expect_text(comment_at(at("A"), VLK_COMMENT_AFTER), "x\ny");
        expect_text(comment_at(at("A"), VLK_COMMENT_INSIDE), "");
        expect_text(comment_at(at("A"), VLK_COMMENT_BELOW), "");
        expect_text(comment_at(at("A"), (vlk_comment_place)9), "");
        expect_text(comment_at(at("B"), VLK_COMMENT_ABOVE), "two\nlines");
        expect_text(comment_at(at("B"), VLK_COMMENT_INSIDE), "\n end");
        expect_text(comment_at(at("B[0]"), VLK_COMMENT_AFTER), "one");
        expect_text(comment_at(at("B[1]"), VLK_COMMENT_ABOVE), "");
        vlk_move(at("A"), root, 1, NULL);
        vlk_push(at("B"));
    }
}

Test(comments, a_short_buffer_gets_what_fits_and_the_whole_size)
{
    char text[4] = "???";
    cr_expect(vlk_get_comment(load("1 // abcdef"), VLK_COMMENT_AFTER, text, sizeof text) == 6);
    expect_text(text, "abc");
    cr_expect(vlk_get_comment(at(""), VLK_COMMENT_AFTER, NULL, 0) == 6);
}

Test(comments, what_is_set_reads_back_after_a_save)
{
    static const char *const texts[] = {"a", "a\nb", "*/ /*", "a\n\nb", " indented", "\\"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        vlk_value pair = vlk_pair(start(VLK_STYLE_DEFAULT), "A");
        cr_expect(vlk_set_comment(pair, VLK_COMMENT_ABOVE, texts[i]));
        expect_text(comment_at(pair, VLK_COMMENT_ABOVE), texts[i]);
        expect_text(comment_at(vlk_at(other(written(NULL)), 0), VLK_COMMENT_ABOVE), texts[i]);
    }
    vlk_set_comment(at("A"), VLK_COMMENT_ABOVE, "a\r\nb\n");
    vlk_rename(at("A"), "B");
    expect_save("{\n  // a\n  // b\n  :B: {}\n}\n");
}

Test(comments, text_that_would_end_a_comment_is_refused)
{
    load("{:A: 1}");
    expect_failure(vlk_set_comment(at("A"), VLK_COMMENT_AFTER, "a\n:B: 2"), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_set_comment(at("A"), VLK_COMMENT_ABOVE, "a\rb"), VLK_ERROR_ENCODING);
    expect_failure(vlk_set_comment(at("A"), VLK_COMMENT_ABOVE, "a\r"), VLK_ERROR_ENCODING);
    expect_failure(vlk_set_comment(at("A"), VLK_COMMENT_ABOVE, "\xFF"), VLK_ERROR_ENCODING);
}

Test(comments, a_place_that_a_value_lacks_is_refused)
{
    load("{:A: 1}");
    expect_failure(vlk_set_comment(at("A"), VLK_COMMENT_INSIDE, "a"), VLK_ERROR_FORM);
    expect_failure(vlk_set_comment(at("A"), VLK_COMMENT_BELOW, "a"), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_set_comment(at("A"), (vlk_comment_place)9, "a"), VLK_ERROR_ARGUMENT);
}

Test(comments, a_varkor_document_can_lose_its_comments)
{
    cr_expect(vlk_set_comment(load("'1' // one"), VLK_COMMENT_AFTER, NULL));
    cr_expect(vlk_set_comment(at(""), VLK_COMMENT_ABOVE, NULL));
    expect_save("'1'");
}
