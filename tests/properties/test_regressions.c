/* The smallest cases of faults that the oracles have found. */
#include <criterion/criterion.h>
#include <string.h>
#include <valkor/valkor.h>

static vlk_value read_root(const char *text)
{
    vlk_doc *doc = vlk_read(text, strlen(text), NULL, NULL);
    cr_assert(doc);
    return vlk_root(doc);
}

/* Frees the document. */
static void expect_written(vlk_value root, vlk_write_options options, const char *expected)
{
    vlk_buffer out = {0};
    cr_assert(vlk_write(root.doc, &out, &options, NULL));
    cr_expect_str_eq(out.data, expected);
    vlk_buffer_free(&out);
    vlk_doc_free(root.doc);
}

Test(regressions, a_comment_set_inside_an_untouched_array_is_written)
{
    for (int format = 0; format < 2; format++) {
        vlk_value root = read_root("[]");
        cr_assert(vlk_set_comment(root, VLK_COMMENT_INSIDE, "none yet"));
        expect_written(root, (vlk_write_options){.format = format}, "[\n  // none yet\n]");
    }
}

Test(regressions, a_value_written_alone_is_laid_out_the_same_after_a_byte_order_mark)
{
    vlk_value root = read_root("\xEF\xBB\xBF{//\n:a: 1}");
    vlk_buffer out = {0};
    cr_assert(vlk_write_value(root, &out, NULL, NULL));
    cr_expect_str_eq(out.data, "{ //\n  :a: 1\n}");
    vlk_buffer_free(&out);
    vlk_doc_free(root.doc);
}

Test(regressions, the_size_limit_counts_only_the_finished_text)
{
    const char *filled = "[\n                1, 1, 1, 1, 1, 1,\n]";
    expect_written(read_root("[1, 1, 1, 1, 1, 1]"),
                   (vlk_write_options){.indent = 16, .width = 40, .max_size = strlen(filled)},
                   filled);

    const char *kept = "// vlkfmt: keep\n[1,1,1,1,1,1,1,1,1,1,1,1]\n";
    vlk_value root =
        read_root("// vlkfmt: keep\n['1','1','1','1','1','1','1','1','1','1','1','0']");
    cr_assert(vlk_set_int(vlk_at(root, 11), 1));
    expect_written(root, (vlk_write_options){.style = VLK_STYLE_STANDARD, .max_size = strlen(kept)},
                   kept);
}
