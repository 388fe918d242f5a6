/* Saving changes only what was edited. */
#include "support/documents.h"

DOCUMENT_SUITE(save);

static const char *const odd_layouts[] = {
    "1",
    " \t\n'a\r\nb' // end",
    (BOM "{:A:1 :B:\"x\":C:[1,2,]:D:<>}"),
    "/*a*/{/*b*/:A:/*c*/1/*d*/:\"B\\u0041\"://e\n[/*f*/2/*g*/,/*h*/3//i\n]/*j*/}/*k*/\n\n//l\n\n",
    "{\r\n\t:A: 1\r\n\r\n\r\n\t:B:\t[\r\n\t\t  0x1F\r\n\t\t, 1e3\n\t]   \r\n}\r\n",
    "[ true , null , -inf , 007 , \"\\t\\/\" , 'it\\'s' , [ ] , { } , ]",
};

Test(save, any_layout_comes_back_byte_for_byte)
{
    for (size_t i = 0; i < COUNT_OF(odd_layouts); i++) {
        load(odd_layouts[i]);
        expect_save(odd_layouts[i]);
    }
}

static void add_and_take_back(vlk_value value)
{
    if (vlk_form_of(value) == VLK_TRUE_VALUE || vlk_form_of(value) == VLK_NO_FORM)
        return;
    const char *key = vlk_form_of(value) == VLK_PAIR_ARRAY ? "New" : NULL;
    cr_expect(vlk_remove(vlk_insert(value, 0, key)));
    for (size_t i = 0; i < vlk_size(value); i++)
        add_and_take_back(vlk_at(value, i));
}

Test(save, an_edit_that_is_taken_back_leaves_no_trace)
{
    for (size_t i = 0; i < COUNT_OF(odd_layouts); i++) {
        add_and_take_back(load(odd_layouts[i]));
        expect_save(odd_layouts[i]);
    }
}

Test(save, a_changed_true_value_replaces_its_own_text_only)
{
    load(BOM "// top\r\n<\r\n\t:A:   0x10 // was\r\n\r\n\r\n\t:B:[1 ,2,\t3]:C: 'x'\r\n>");
    vlk_set_int(at("A"), 17);
    vlk_set_string(at("B[1]"), "two");
    vlk_set_double(at("C"), 0.5);
    expect_save(BOM
                "// top\r\n<\r\n\t:A:   0x11 // was\r\n\r\n\r\n\t:B:[1 ,\"two\",\t3]:C: 0.5\r\n>");
    vlk_set_int(load(" 1 // one"), 2);
    expect_save(" 2 // one");
}

Test(save, a_number_that_replaces_a_string_is_kept_apart_from_the_next_key)
{
    load("{:A:\"x\":B:\"y\"}");
    vlk_set_int(at("A"), 1);
    vlk_set_int(at("B"), 2);
    expect_save("{:A:1 :B:2}");
}

Test(save, setting_what_a_value_already_reads_as_changes_nothing)
{
    const char *text = "['1', 0x10, 1e3, \"\\u0041\", '1', 20, 'nan', null, [1.0, '2'], {}, 0.10]";
    load(text);
    vlk_set_float(at("[0]"), 1.0F);
    vlk_set_int(at("[1]"), 16);
    vlk_set_uint(at("[2]"), 1000);
    vlk_set_string(at("[3]"), "A");
    vlk_set_bool(at("[4]"), true);
    vlk_set_string(at("[5]"), "20");
    vlk_set_double(at("[6]"), -strtod("nan", NULL));
    vlk_set_float(at("[6]"), -strtof("nan", NULL));
    vlk_set_null(at("[7]"));
    vlk_set_array(at("[8]"), VLK_INT8, (int8_t[]){1, 2}, 2);
    vlk_set_array(at("[9]"), VLK_INT8, NULL, 0);
    vlk_set_float(at("[10]"), 0.1F);
    expect_save(text);
}

Test(save, a_new_pair_is_indented_like_its_neighbours)
{
    static const char *const cases[][2] = {
        {"{\n  :A: 1\n}\n", "{\n  :A: 1\n  :N: {\n    :M: 2\n  }\n}\n"},
        {"{\n\t:A: 1\n}", "{\n\t:A: 1\n\t:N: {\n\t\t:M: 2\n\t}\n}"},
        {"{\r\n    :A: 1\r\n}\r\n",
         "{\r\n    :A: 1\r\n    :N: {\r\n        :M: 2\r\n    }\r\n}\r\n"},
        {"{\n:A: 1\n}", "{\n:A: 1\n:N: {\n  :M: 2\n}\n}"},
        {"<\n  :A: 1 // a\n\n  // end\n>",
         "<\n  :A: 1 // a\n  :N: {\n    :M: 2\n  }\n\n  // end\n>"},
        {"{}", "{\n  :N: {\n    :M: 2\n  }\n}"},
        {"< /* none */ >", "< /* none */\n  :N: {\n    :M: 2\n  }\n>"},
        {"{\n  :A: '1'\n}", "{\n  :A: '1'\n  :N: {\n    :M: '2'\n  }\n}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vlk_set_int(vlk_pair(vlk_pair(load(cases[i][0]), "N"), "M"), 2);
        expect_save(cases[i][1]);
    }
}

Test(save, an_empty_container_is_filled_with_the_indentation_of_its_file)
{
    load("{\n\t:A: {\n\t\t:B: {}\n\t}\n}\n");
    vlk_set_int(vlk_pair(at("A.B"), "C"), 1);
    expect_save("{\n\t:A: {\n\t\t:B: {\n\t\t\t:C: 1\n\t\t}\n\t}\n}\n");
}

Test(save, a_pair_joins_a_container_on_one_line)
{
    vlk_set_int(vlk_pair(load("{ :A: 1 :B: 2 }"), "C"), 3);
    expect_save("{ :A: 1 :B: 2 :C: 3 }");
    vlk_set_int(vlk_insert(load("{ :A: 1 }"), 0, "C"), 3);
    expect_save("{ :C: 3 :A: 1 }");
    vlk_set_int(vlk_pair(load("{:A: 1 // a\n}"), "C"), 3);
    expect_save("{:A: 1 // a\n  :C: 3\n}");
}

typedef struct array_case {
    const char *before;
    size_t index;
    const char *after;
} array_case;

Test(save, an_inserted_element_follows_the_commas_of_its_array)
{
    static const array_case cases[] = {
        {"[1, 2]", 0, "[9, 1, 2]"},
        {"[1, 2]", 1, "[1, 9, 2]"},
        {"[1, 2]", 2, "[1, 2, 9]"},
        {"[ 1, 2 ]", 0, "[ 9, 1, 2 ]"},
        {"[ 1, 2 ]", 2, "[ 1, 2, 9 ]"},
        {"[]", 0, "[9]"},
        {"{}", 0, "[9]"},
        {"[\n  1,\n  2,\n]", 2, "[\n  1,\n  2,\n  9,\n]"},
        {"[\n  1,\n  2\n]", 2, "[\n  1,\n  2,\n  9\n]"},
        {"[\r\n\t1,\r\n\t2\r\n]", 0, "[\r\n\t9,\r\n\t1,\r\n\t2\r\n]"},
        {"[\r\n\t1,\r\n\t2\r\n]", 2, "[\r\n\t1,\r\n\t2,\r\n\t9\r\n]"},
        {"[\n  1 // one\n]", 1, "[\n  1, // one\n  9\n]"},
        {"[\n  // one\n  1,\n]", 0, "[\n  9,\n  // one\n  1,\n]"},
        {"[/* one */ 1]", 0, "[9,\n  /* one */ 1]"},
        {"[\n  1, 2,\n  3, 4,\n]", 4, "[\n  1, 2,\n  3, 4, 9,\n]"},
        {"[1, 2, 3, 4, 5, 6]", 6, "[1, 2, 3, 4, 5, 6, 9]"},
        {"[1, 2, 3, 4, 5]", 5, "[\n  1,\n  2,\n  3,\n  4,\n  5,\n  9,\n]"},
        {"[ 1\n, 2\n]", 2, "[ 1\n, 2\n, 9\n]"},
        {"[ 1\n, 2\n]", 1, "[ 1\n, 9\n, 2\n]"},
        {"[ 1\n, 2\n]", 0, "[ 9\n, 1\n, 2\n]"},
        {"[\n    1 // one\n  , 2 // two\n]", 2, "[\n    1 // one\n  , 2 // two\n  , 9\n]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vlk_set_int(vlk_insert(load(cases[i].before), cases[i].index, NULL), 9);
        expect_save(cases[i].after);
    }
}

Test(save, a_removed_item_takes_its_line_and_comments_and_no_more)
{
    static const array_case cases[] = {
        {"[1, 2, 3]", 0, "[2, 3]"},
        {"[1, 2, 3]", 1, "[1, 3]"},
        {"[1, 2, 3]", 2, "[1, 2]"},
        {"[1,2,3]", 1, "[1,3]"},
        {"[ 1 , 2 , 3 ]", 2, "[ 1 , 2 ]"},
        {"[ 1, 2 ]", 0, "[ 2 ]"},
        {"{:A:1 :B:\"x\":C:3}", 1, "{:A:1 :C:3}"},
        {"{\r\n  :A: 1\r\n\r\n  :B: 2\r\n  :C: 3\r\n}", 1, "{\r\n  :A: 1\r\n\r\n  :C: 3\r\n}"},
        {"[1]", 0, "[]"},
        {"<\n  :A: 1\n>", 0, "<>"},
        {"{\n  :A: 1\n  // end\n}", 0, "{\n  // end\n}"},
        {"[\n  1,\n  2\n]", 1, "[\n  1\n]"},
        {"[\n  1, // one\n  2 // two\n]", 1, "[\n  1 // one\n]"},
        {"[1, // one\n 2]", 1, "[1 // one\n]"},
        {"[\r\n\t1,\r\n\t2,\r\n]", 1, "[\r\n\t1,\r\n]"},
        {"[\n  1, 2,\n  3, 4,\n]", 0, "[\n  2,\n  3, 4,\n]"},
        {"[\n  1, 2,\n  3, 4,\n]", 2, "[\n  1, 2,\n  4,\n]"},
        {"[ 1\n, 2\n, 3\n]", 0, "[ 2\n, 3\n]"},
        {"[ 1\n, 2\n, 3\n]", 1, "[ 1\n, 3\n]"},
        {"[ 1\n, 2\n, 3\n]", 2, "[ 1\n, 2\n]"},
        {"[ 1\n// two\n, 2\n]", 0, "[\n// two\n  2\n]"},
        {"[ 1\r\n, 2\r\n  ,3\r\n]", 1, "[ 1\r\n  ,3\r\n]"},
        {"[\n    1\n  , 2\n]", 0, "[\n    2\n]"},
        {"{ :A: 1 :B: 2 :C: 3 }", 1, "{ :A: 1 :C: 3 }"},
        {"{\n\t// a\n\t:A: 1 // aa\n\t// b\n\t:B: /* bb */ 2 // bbb\n\t// c\n\t:C: 3\n}", 1,
         "{\n\t// a\n\t:A: 1 // aa\n\t// c\n\t:C: 3\n}"},
        {"{\n  :A: 1\n\n  :B: 2\n}", 0, "{\n  :B: 2\n}"},
        {"{\r\n  :A: 1\r\n\r\n  :B: 2\r\n}", 0, "{\r\n  :B: 2\r\n}"},
        {"{\n  :A: 1\n\n  :B: 2\n}", 1, "{\n  :A: 1\n}"},
        {"{\n  :A: 1\n\n  :B: 2\n\n  :C: 3\n}", 1, "{\n  :A: 1\n\n  :C: 3\n}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vlk_remove(vlk_at(load(cases[i].before), cases[i].index));
        expect_save(cases[i].after);
    }
}

Test(save, an_array_with_its_commas_first_keeps_them_there)
{
    vlk_value root = load("[ 1 // one\n, 2\n/* three */\n, 3\n]");
    vlk_move(at("[0]"), root, 2, NULL);
    expect_save("[ 2\n/* three */\n, 3\n, 1 // one\n]");
    vlk_set_comment(at("[1]"), VLK_COMMENT_ABOVE, "new");
    expect_save("[ 2\n// new\n, 3\n, 1 // one\n]");
    vlk_insert(load("[ // one\n  1\n, 2\n]"), 0, NULL);
    expect_save("[ // one\n{}\n, 1\n, 2\n]");
}

Test(save, a_move_on_one_line_stays_on_it)
{
    vlk_value root = load("{ :A: 1 :B: [1,2] }");
    vlk_move(at("B"), root, 0, NULL);
    vlk_move(at("B[1]"), at("B"), 0, NULL);
    expect_save("{ :B: [2, 1] :A: 1 }");
    root = load("[ [1], 2 ]");
    vlk_move(at("[1]"), at("[0]"), 0, NULL);
    vlk_set_array(vlk_push(root), VLK_INT8, (int8_t[]){3, 4}, 2);
    expect_save("[ [2, 1], [3, 4] ]");
}

Test(save, renaming_changes_the_key_alone)
{
    load("{\n\t// a\n\t:A:\t/* b */ [1,2] // c\n\t:\"B\":  2\n}");
    vlk_rename(at("A"), "res:Mesh");
    vlk_rename(at("B"), "B");
    expect_save("{\n\t// a\n\t:\"res:Mesh\":\t/* b */ [1,2] // c\n\t:\"B\":  2\n}");
}

Test(save, a_value_moved_among_its_neighbours_keeps_its_text_and_comments)
{
    vlk_value root = load("{\n\t// a\n\t:A:  [1,2] // aa\n\t:B: 0x2 // bb\n\t// end\n}");
    vlk_move(at("A"), root, 1, NULL);
    expect_save("{\n\t:B: 0x2 // bb\n\t// a\n\t:A:  [1,2] // aa\n\t// end\n}");
    root = load("[\n  1, // one\n  2 // two\n]");
    vlk_move(at("[1]"), root, 0, NULL);
    expect_save("[\n  2, // two\n  1 // one\n]");
}

Test(save, a_value_moved_elsewhere_is_laid_out_for_its_new_place)
{
    load("{\n\t// a\n\t:A: <\n\t\t:X: 0x1 // x\n\t> // aa\n\t:B: {\n\t\t:C: 1\n\t}\n}");
    vlk_move(at("A"), at("B"), 0, NULL);
    expect_save(
        "{\n\t:B: {\n\t\t// a\n\t\t:A: <\n\t\t\t:X: 0x1 // x\n\t\t> // aa\n\t\t:C: 1\n\t}\n}");
    load("{\n  :A: /* a */ 1 // aa\n  :B: [\n    2,\n  ]\n}");
    vlk_move(at("A"), at("B"), 1, NULL);
    expect_save("{\n  :B: [\n    2,\n    /* a */\n    1, // aa\n  ]\n}");
}

Test(save, a_reset_value_keeps_its_key_place_and_comments)
{
    load("{\n\t// above\n\t:A:  [\n\t\t1,\n\t\t// inside\n\t] // after\n\t:B: 2\n}");
    vlk_reset(at("A"));
    expect_save("{\n\t// above\n\t:A:  {\n\t\t// inside\n\t} // after\n\t:B: 2\n}");
    vlk_set_int(at("A"), 5);
    expect_save("{\n\t// above\n\t// inside\n\t:A:  5 // after\n\t:B: 2\n}");
    vlk_reset(at("B"));
    vlk_set_float(vlk_push(at("B")), 2.0F);
    expect_save("{\n\t// above\n\t// inside\n\t:A:  5 // after\n\t:B: [2.0]\n}");
    vlk_reset(load("// top\n[1 // one\n// inside\n] // end\n"));
    vlk_set_int(vlk_root(doc), 1);
    expect_save("// top\n// inside\n1 // end\n");
}

Test(save, a_whole_array_is_set_without_losing_its_layout)
{
    vlk_set_array(load("[\n  1.0, 0.0, // row\n  0x0, 1e0,\n]"), VLK_FLOAT, (float[]){1, 5, 0, 1},
                  4);
    expect_save("[\n  1.0, 5.0, // row\n  0x0, 1e0,\n]");
    vlk_set_array(load("[ 1, 2, 3 ]"), VLK_INT32, (int32_t[]){7, 2}, 2);
    expect_save("[ 7, 2 ]");
}

Test(save, a_formatted_line_that_is_outgrown_is_formatted_again)
{
    load("[[1, 2], [3, 4, 5]]");
    vlk_set_int(at("[0][0]"), 0);
    expect_save("[[0, 2], [3, 4, 5]]");
    vlk_set_int(vlk_push(at("[1]")), 6);
    expect_save("[\n  [0, 2],\n  [3, 4, 5, 6],\n]");
    load("[[1], 2]");
    vlk_reset(at("[1]"));
    expect_save("[\n  [1],\n  {},\n]");
    load("[['1'], '2']");
    vlk_set_string(at("[1]"), "a\nb");
    expect_save("[['1'], 'a\nb']");
}

Test(save, a_string_that_spans_lines_follows_the_line_ending_of_its_file)
{
    load("{\r\n  :A: 'x'\r\n}");
    vlk_set_string(at("A"), "a\nb");
    expect_save("{\r\n  :A: 'a\r\nb'\r\n}");
}

Test(save, a_changed_comment_leaves_the_rest_alone)
{
    load("{\n\t:A:  1\n\n\t/* old */\n\t:B:/* between */2   // kept\n\t:C: [1,2]\n}");
    vlk_set_comment(at("A"), VLK_COMMENT_AFTER, "one");
    vlk_set_comment(at("B"), VLK_COMMENT_ABOVE, "new\n\nlines");
    vlk_set_comment(at("B"), VLK_COMMENT_AFTER, "kept");
    vlk_set_comment(at(""), VLK_COMMENT_INSIDE, "end");
    expect_save("{\n\t:A:  1 // one\n\n\t// new\n\t//\n\t// lines\n\t:B: 2   // kept\n"
                "\t:C: [1,2]\n\t// end\n}");
    vlk_set_comment(at("B"), VLK_COMMENT_ABOVE, NULL);
    vlk_set_comment(at("B"), VLK_COMMENT_AFTER, "");
    vlk_set_comment(at(""), VLK_COMMENT_INSIDE, NULL);
    expect_save("{\n\t:A:  1 // one\n\n\t:B: 2\n\t:C: [1,2]\n}");
}

Test(save, a_comment_on_one_line_breaks_it_where_it_must)
{
    load("[ 1,2,3 ]");
    vlk_set_comment(at("[0]"), VLK_COMMENT_AFTER, "one");
    expect_save("[ 1, // one\n  2,3 ]");
    load("[ 1,2 ]");
    vlk_set_comment(at("[1]"), VLK_COMMENT_ABOVE, "two");
    vlk_set_comment(at("[1]"), VLK_COMMENT_AFTER, "last");
    expect_save("[ 1,\n  // two\n  2 // last\n]");
    vlk_set_comment(load("[1, 2]"), VLK_COMMENT_INSIDE, "end");
    expect_save("[\n  1,\n  2,\n  // end\n]");
    vlk_set_comment(load("[]"), VLK_COMMENT_INSIDE, "none");
    expect_save("[\n  // none\n]");
    vlk_set_comment(load("[ // none\n]"), VLK_COMMENT_OPENER, NULL);
    expect_save("[]");
}

Test(save, the_root_has_comments_on_every_side)
{
    vlk_value root = load(BOM "[1,2]\r\n");
    vlk_set_comment(root, VLK_COMMENT_ABOVE, "top");
    expect_save(BOM "// top\r\n[1,2]\r\n");
    vlk_set_comment(root, VLK_COMMENT_BELOW, "end");
    expect_save(BOM "// top\r\n[1,2]\r\n// end\r\n");
    vlk_set_comment(root, VLK_COMMENT_AFTER, "after");
    expect_save(BOM "// top\r\n[1,2] // after\r\n// end\r\n");
}

Test(save, a_comment_on_one_side_of_the_root_leaves_the_other_alone)
{
    vlk_set_comment(load("[1]   // after\n\n\n   // below\n\n"), VLK_COMMENT_AFTER, "new");
    expect_save("[1] // new\n\n\n   // below\n\n");
    vlk_set_comment(load("[1]   // after\n\n\n   // below\n"), VLK_COMMENT_BELOW, "new");
    expect_save("[1]   // after\n\n// new\n");
    vlk_set_comment(load("[1] /* a\n */ /* below */"), VLK_COMMENT_AFTER, "new");
    expect_save("[1] // new\n/* below */");
}

Test(save, saving_twice_gives_the_same_text)
{
    vlk_set_int(vlk_pair(load("{\n\t:A: 1 // a\n}"), "B"), 2);
    expect_save("{\n\t:A: 1 // a\n\t:B: 2\n}");
    expect_save("{\n\t:A: 1 // a\n\t:B: 2\n}");
}
