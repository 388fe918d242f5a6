/* Copying Values, within a document and between styles. */
#include "support/documents.h"

DOCUMENT_SUITE(copy);

Test(copy, a_copy_is_deep_and_outlives_its_source)
{
    load("{:To: 1}");
    cr_expect(
        vlk_copy(at("To"), other("{:A: [0x1, \"a string too long to be small\", {}] :A: []}")));
    other("0");
    expect_tree("{To:{A:[0x1,\"a string too long to be small\",{}],A:[]}}");
}

Test(copy, a_value_can_be_copied_into_or_over_its_own_family)
{
    vlk_value root = load("{:A: {:B: [1]}}");
    cr_expect(vlk_copy(root, root) && vlk_copy(at("A.B[0]"), root));
    expect_tree("{A:{B:[{A:{B:[1]}}]}}");
    cr_expect(vlk_copy(root, at("A.B[0].A")));
    expect_tree("{B:[1]}");
    cr_expect(vlk_copy(vlk_pair(root, "C"), at("B")) && vlk_set_int(at("C[0]"), 2));
    expect_tree("{B:[1],C:[2]}");
}

Test(copy, a_copy_takes_the_style_of_its_new_document)
{
    cr_expect(vlk_copy(start(VLK_STYLE_VARKOR), other("[true, 0x10, 1e2, \"it's\", '1']")));
    expect_save("['1', '16', '100', 'it\\'s', '1']");
    cr_expect(vlk_copy(start(VLK_STYLE_STANDARD), other("['1.5', '007', 'a\nb', 0x10]")));
    expect_save("[1.5, \"007\", \"a\\nb\", 0x10]\n");
}

Test(copy, a_copy_that_the_style_cannot_hold_changes_nothing)
{
    static const char *const sources[] = {"[1, [null]]", "{:A: 1 :\"a:b\": 2}", "[1 // c\n]",
                                          "// c\n1", "[\"\\b\"]"};
    load("{:To: ['1']}");
    vlk_value kept = at("To[0]");
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        expect_failure(vlk_copy(at("To"), other(sources[i])), VLK_ERROR_STYLE);
    cr_expect(vlk_valid(kept));
}

Test(copy, comments_come_along_and_replace_only_their_like)
{
    load("{\n  // old above\n  :To: 1 // old after\n}");
    vlk_value from = other("{\n\n// new\n:From: {:A: /*a*/\n/*b*/ 1 // aa\n\n:B: 2\n// end\n}}");
    cr_expect(vlk_copy(at("To"), vlk_find(from, "From")));
    expect_save("{\n  // new\n  :To: {\n    /*a*/\n    /*b*/\n    :A: 1 // aa\n\n    :B: 2\n"
                "    // end\n  } // old after\n}");
}

Test(copy, comments_below_a_root_are_not_lost)
{
    cr_expect(vlk_copy(start(VLK_STYLE_DEFAULT), other("[1\n// inside\n]\n// below")));
    expect_save("[\n  1,\n  // inside\n]\n// below\n");
    cr_expect(
        vlk_copy(vlk_pair(start(VLK_STYLE_DEFAULT), "A"), other("[1\n// inside\n]\n// below")));
    expect_save("{\n  :A: [\n    1,\n    // inside\n\n    // below\n  ]\n}\n");
    cr_expect(vlk_copy(vlk_pair(start(VLK_STYLE_DEFAULT), "A"), other("1\n// below")));
    expect_save("{\n  // below\n  :A: 1\n}\n");
}

Test(copy, copying_what_a_true_value_already_holds_keeps_its_spelling)
{
    load("[\"\\u0041\", \"1\"]");
    cr_expect(vlk_copy(at("[0]"), other("'A'")) && vlk_copy(at("[1]"), other("1")));
    expect_save("[\"\\u0041\", 1]");
}
