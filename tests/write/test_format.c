/* The layout rules, the options that change them, and converting between styles. */
#include "support/documents.h"

DOCUMENT_SUITE(format);

typedef const char *const text_pair[2];

/* Gives every container an item of its own, so that the writer cannot take its quick path. */
static void touch_all(vlk_value value)
{
    vlk_form form = vlk_form_of(value);
    if (form != VLK_VALUE_ARRAY && form != VLK_PAIR_ARRAY)
        return;
    vlk_remove(form == VLK_VALUE_ARRAY ? vlk_push(value) : vlk_pair(value, "Touched"));
    for (size_t i = 0; i < vlk_size(value); i++)
        touch_all(vlk_at(value, i));
}

static void expect_all(vlk_write_options options, const text_pair *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        vlk_value root = load(cases[i][0]);
        expect_text(written(&options), cases[i][1]);
        touch_all(root);
        expect_text(written(&options), cases[i][1]);
        load(cases[i][1]);
        expect_text(written(&options), cases[i][1]);
    }
}

static const vlk_write_options plainly = {.format = true};

/* No two elements fit a width of 1, but asking for one rules the quick path out. */
static void expect_paths_agree(void)
{
    test_text general = {0};
    repeat(&general, written(&(vlk_write_options){.width = 1}), 1);
    expect_text(written(&plainly), general.data);
    free(general.data);
}

Test(format, the_fast_path_agrees_on_every_short_run_of_trivia)
{
    static const char *const trivia[] = {
        "", " \t", "\n", "\r\n", "// a \n", "//\r\n", "/*b*/", "/*c\nd*/", "// vlkfmt: keep\n"};
    static const char *const frames[] = {
        "[%s%s%s1,[2,3]]",       "[1%s%s%s,[2,3]]",  "[1%s,%s%s[2,3],{}]", "[{},'a'%s%s,%s]",
        "{:A:1 %s%s%s:B:[2,3]}", "{:A:%s%s[2,3]%s}", "[[%s%s],1%s]"};
    size_t count = COUNT_OF(trivia);
    for (size_t frame = 0; frame < COUNT_OF(frames); frame++) {
        for (size_t pick = 0; pick < count * count * count; pick++) {
            test_text text = {0};
            size_t left = pick;
            for (const char *at = frames[frame]; *at; at++) {
                if (*at == 's') {
                    append(&text, "%s", trivia[left % count]);
                    left /= count;
                } else if (*at != '%') {
                    append(&text, "%c", *at);
                }
            }
            load(text.data);
            free(text.data);
            expect_paths_agree();
        }
    }
}

Test(format, a_new_string_is_escaped_wherever_it_needs_to_be)
{
    static const char specials[] = {'"', '\\', '\n', '\0', 0x1F, 0x7F};
    for (size_t size = 0; size <= 100; size++) {
        vlk_value root = start(VLK_STYLE_DEFAULT);
        char text[100];
        for (size_t at = 0; at < size; at++) {
            memset(text, 'x', sizeof text);
            text[at] = specials[(at + size) % sizeof specials];
            vlk_set_text(vlk_push(root), (vlk_text){text, size});
        }
        memset(text, 1, sizeof text);
        vlk_set_text(vlk_push(root), (vlk_text){text, size});
        expect_paths_agree();
    }
}

Test(format, a_comment_in_a_built_document_is_written_at_any_depth)
{
    vlk_value root = start(VLK_STYLE_DEFAULT);
    vlk_value inner = vlk_pair(root, "A");
    for (int i = 0; i < 3; i++)
        vlk_set_int(vlk_push(vlk_push(vlk_pair(inner, (const char *[]){"B", "C", "D"}[i]))), i);
    vlk_set_comment(at("A.B[0][0]"), VLK_COMMENT_AFTER, "b");
    vlk_set_comment(at("A.C[0]"), VLK_COMMENT_INSIDE, "c");
    expect_save("{\n  :A: {\n    :B: [\n      [\n        0, // b\n      ],\n    ]\n"
                "    :C: [\n      [\n        1,\n        // c\n      ],\n    ]\n"
                "    :D: [[2]]\n  }\n}\n");
}

Test(format, pairs_take_a_line_each_and_two_spaces_a_level)
{
    static text_pair cases[] = {
        {"{:A:1 :B:{:C:{ }:D:[\n]}}\n", "{\n  :A: 1\n  :B: {\n    :C: {}\n    :D: []\n  }\n}\n"},
        {"  1  ", "1"},
        {"\n\n{\n\n}\n\n\n", "{}\n"},
    };
    expect_all(plainly, cases, COUNT_OF(cases));
}

Test(format, an_array_of_up_to_five_true_values_goes_on_one_line)
{
    static text_pair cases[] = {
        {"[1,2,3,4,5,]", "[1, 2, 3, 4, 5]"},
        {"[[1,2],\n\n[],[[3],4,\"5\\n\"]]", "[[1, 2], [], [[3], 4, \"5\\n\"]]"},
        {"[1,2,3,4,5,6]", "[\n  1,\n  2,\n  3,\n  4,\n  5,\n  6,\n]"},
        {"[[1,2,3],[4,5,6]]", "[\n  [1, 2, 3],\n  [4, 5, 6],\n]"},
        {"[[{}]]", "[\n  [\n    {},\n  ],\n]"},
        {"[{:A:1}]", "[\n  {\n    :A: 1\n  },\n]"},
        {"[['a\nb']]", "[\n  [\n    'a\nb'\n  ]\n]"},
        {"[[1/*c*/]]", "[\n  [\n    1, /*c*/\n  ],\n]"},
        {"[[/*c*/]]", "[\n  [ /*c*/\n  ],\n]"},
    };
    expect_all(plainly, cases, COUNT_OF(cases));
}

Test(format, a_comment_goes_with_the_item_it_belongs_to)
{
    static text_pair cases[] = {
        {"[1/*a*/,/*b*/2//c\n,3]", "[\n  1, /*a*/ /*b*/\n  2, //c\n  3,\n]"},
        {"[ // a\n1]", "[ // a\n  1,\n]"},
        {"[/*a*/ //b\r\n\r\n1]", "[ /*a*/ //b\r\n\r\n  1,\r\n]"},
        {"[/*a\nb*/1]", "[ /*a\nb*/\n  1,\n]"},
        {"[/*a*/1]", "[\n  /*a*/\n  1,\n]"},
        {"[\n// a\n1]", "[\n  // a\n  1,\n]"},
        {"[1\n/*a*/,/*b*/2]", "[\n  1,\n  /*a*/\n  /*b*/\n  2,\n]"},
        {"{//a\n:A://b\n\n/*c*/1//d\n//e\n}", "{ //a\n  //b\n  /*c*/\n  :A: 1 //d\n  //e\n}"},
        {"/*a*/ //b\n1/*c*/ //d\n//e", "/*a*/\n//b\n1 /*c*/ //d\n//e"},
        {"{:A:1 /*a\n b*/ /*c*/ :B:2}", "{\n  :A: 1 /*a\n b*/\n  /*c*/\n  :B: 2\n}"},
        {"{:A:{:B:1}//a\n}", "{\n  :A: {\n    :B: 1\n  } //a\n}"},
        {"{:A:{/*a*/}}", "{\n  :A: { /*a*/\n  }\n}"},
    };
    expect_all(plainly, cases, COUNT_OF(cases));
}

Test(format, one_blank_line_between_items_or_comments_is_kept)
{
    static text_pair cases[] = {
        {"{\n\n:A:1\n\n\n:B:2\n\n}", "{\n  :A: 1\n\n  :B: 2\n}"},
        {"{\r\n:A:1\r\n \t\r\n:B:2\r\n}", "{\r\n  :A: 1\r\n\r\n  :B: 2\r\n}"},
        {"\n//a\n\n\n//b\n\n1\n\n\n//c\n\n", "//a\n\n//b\n\n1\n\n//c\n"},
        {"[{},\n\n{}\n,\n{}]", "[\n  {},\n\n  {},\n  {},\n]"},
        {"{:A:\n\n1}", "{\n  :A: 1\n}"},
        {"{:A:1\n\n//a\n\n}", "{\n  :A: 1\n\n  //a\n}"},
    };
    expect_all(plainly, cases, COUNT_OF(cases));
}

Test(format, spellings_brackets_and_the_marks_of_the_file_stay)
{
    static text_pair cases[] = {
        {BOM "<:\"A\":[0xfF,007,1E+3,'\\'',\"\\u00e9\\/\"]:B :<>>",
         BOM "<\n  :\"A\": [0xfF, 007, 1E+3, '\\'', \"\\u00e9\\/\"]\n  :B : <>\n>"},
        {BOM "//a\n1", BOM "//a\n1"},
        {"{\r\n:A:'a\nb'/*c\nd*/\n}\n", "{\r\n  :A: 'a\r\nb' /*c\r\nd*/\r\n}\r\n"},
        {"{\n:A:'a\r\nb'//c\r\n}\r\n", "{\n  :A: 'a\nb' //c\n}\n"},
        {"{:A key that is longer than thirty-two bytes:\"a text of twenty bytes\"}",
         "{\n  :A key that is longer than thirty-two bytes: \"a text of twenty bytes\"\n}"},
    };
    expect_all(plainly, cases, COUNT_OF(cases));
}

Test(format, a_keep_comment_leaves_the_layout_of_the_next_value_alone)
{
    static text_pair cases[] = {
        {"{\n// vlkfmt: keep\n:M:[1,0,\n     0,1]:N:[1,0]}",
         "{\n  // vlkfmt: keep\n  :M: [1,0,\n     0,1]\n  :N: [1, 0]\n}"},
        {"/*  vlkfmt: keep */<:A:1 /*c*/>", "/*  vlkfmt: keep */\n<:A:1 /*c*/>"},
        {"{\n//vlkfmt: keep\n:A:1 :B:[1,2]}", "{\n  //vlkfmt: keep\n  :A: 1\n  :B: [1, 2]\n}"},
        {"{:A:{\n// vlkfmt: keep\n}:B:[1,2]}",
         "{\n  :A: {\n    // vlkfmt: keep\n  }\n  :B: [1, 2]\n}"},
        {"// vlkfmt: keeps\n[1,2]", "// vlkfmt: keeps\n[1, 2]"},
        {"// vlkfmt: keep\r\n[1,\n2]", "// vlkfmt: keep\r\n[1,\r\n2]"},
    };
    expect_all(plainly, cases, COUNT_OF(cases));
}

Test(format, a_kept_value_is_still_converted_and_edited)
{
    load("// vlkfmt: keep\n<:A:'1':B:'it\\'s\n' :C:[1,2]>");
    vlk_set_int(at("C[1]"), 3);
    expect_text(written(&(vlk_write_options){.style = VLK_STYLE_STANDARD}),
                "// vlkfmt: keep\n{:A:1 :B:\"it's\\n\" :C:[1,3]}\n");
    vlk_value root = start(VLK_STYLE_DEFAULT);
    vlk_set_comment(root, VLK_COMMENT_ABOVE, "vlkfmt: keep");
    vlk_set_int(vlk_push(root), 1);
    expect_save("// vlkfmt: keep\n[1]\n");
}

Test(format, an_edited_number_that_loses_its_quotes_is_set_off_from_the_next_key)
{
    load("// vlkfmt: keep\n{:A:'x':B:'2':C:'y':D:{}}");
    vlk_set_int(at("A"), 1);
    expect_text(written(&(vlk_write_options){.style = VLK_STYLE_STANDARD}),
                "// vlkfmt: keep\n{:A:1 :B:2 :C:\"y\" :D:{}}\n");
}

Test(format, a_comment_set_inside_a_container_that_was_read_is_written)
{
    load("{:A:[1]:B:{:C:1}:D:[2\n//old\n]}");
    vlk_set_comment(at("A"), VLK_COMMENT_INSIDE, "a");
    vlk_set_comment(at("B"), VLK_COMMENT_INSIDE, "b");
    vlk_set_comment(at("D"), VLK_COMMENT_INSIDE, NULL);
    expect_text(
        written(&plainly),
        "{\n  :A: [\n    1,\n    // a\n  ]\n  :B: {\n    :C: 1\n    // b\n  }\n  :D: [2]\n}");
}

Test(format, width_fills_long_arrays_of_true_values)
{
    static text_pair cases[] = {
        {"[10,20,30,40,50,60,70]", "[\n  10, 20, 30,\n  40, 50, 60,\n  70,\n]"},
        {"[100,20,30,4,5,6]", "[\n  100, 20,\n  30, 4, 5,\n  6,\n]"},
        {"['1','2','3','4','5','666']", "[\n  '1', '2',\n  '3', '4',\n  '5', '666'\n]"},
        {"[\"\xC3\xA9\xC3\xA9\",\"\xC3\xA9\xC3\xA9\",\"longer than a line\",1,2,3]",
         "[\n  \"\xC3\xA9\xC3\xA9\", \"\xC3\xA9\xC3\xA9\",\n  \"longer than a line\",\n  1, 2, "
         "3,\n]"},
        {"[1,2,//a\n3,\n//b\n4,5,\n\n6]", "[\n  1, 2, //a\n  3,\n  //b\n  4, 5,\n\n  6,\n]"},
        {"[1000,2000,3000,4000]", "[1000, 2000, 3000, 4000]"},
        {"[1,{}]", "[\n  1,\n  {},\n]"},
        {"[1,'a\nb']", "[\n  1,\n  'a\nb',\n]"},
    };
    expect_all((vlk_write_options){.width = 13}, cases, COUNT_OF(cases));
}

Test(format, indent_and_eol_lay_the_document_out_afresh)
{
    static text_pair deep[] = {{"{:A:{:B:{:C:1}}}", "{\n       :A: {\n              :B: {\n"
                                                    "                     :C: 1\n"
                                                    "              }\n       }\n}"}};
    static text_pair to_crlf[] = {{"{:A:'a\nb'/*\n*/}\n", "{\r\n  :A: 'a\r\nb' /*\r\n*/\r\n}\r\n"}};
    static text_pair to_lf[] = {{"{:A:'a\r\nb'//c\r\n}\r\n", "{\n  :A: 'a\nb' //c\n}\n"}};
    expect_all((vlk_write_options){.indent = 7}, deep, 1);
    expect_all((vlk_write_options){.eol = VLK_EOL_CRLF}, to_crlf, 1);
    expect_all((vlk_write_options){.eol = VLK_EOL_LF}, to_lf, 1);
}

Test(format, converting_to_standard_bares_json_numbers_and_quotes_the_rest)
{
    static text_pair cases[] = {
        {"['1','-0.5e3','007','0x1','true']", "[1, -0.5e3, \"007\", \"0x1\", \"true\"]\n"},
        {"['null','inf','','it\\'s \"\\\\\t\n/']",
         "[\"null\", \"inf\", \"\", \"it's \\\"\\\\\\t\\n/\"]\n"},
        {"[0x1,007,\"1\",\"\\u0041\"]", "[0x1, 007, \"1\", \"\\u0041\"]\n"},
        {BOM "//a\r\n<:\"A\":['1',<>]>",
         "//a\r\n{\r\n  :\"A\": [\r\n    1,\r\n    {},\r\n  ]\r\n}\r\n"},
    };
    expect_all((vlk_write_options){.style = VLK_STYLE_STANDARD}, cases, COUNT_OF(cases));
}

Test(format, converting_to_varkor_gives_what_the_engine_reads)
{
    static text_pair cases[] = {
        {"[0xFF,1e3,-2.5e1,1.5e-3,1.0]\n", "['255', '1000', '-25', '1.5e-3', '1.0']"},
        {"[true,false,\"true\",\"0xFF\",'null']", "['1', '0', 'true', '0xFF', 'null']"},
        {"[\"it's\\t\\\\\\\"\",\"a\\nb\"]", "[\n  'it\\'s\t\\\\\"',\n  'a\nb'\n]"},
        {BOM "<\r\n:\"A\":1\r\n\r\n:B:<>>\r\n", "{\r\n  :A: '1'\r\n\r\n  :B: {}\r\n}"},
    };
    expect_all((vlk_write_options){.style = VLK_STYLE_VARKOR}, cases, COUNT_OF(cases));
}

Test(format, what_the_engine_cannot_hold_is_an_error_at_its_place)
{
    static text_pair cases[] = {
        {"[1, null]", "1:5: error: {}[1]: the Varkor style cannot hold null"},
        {"[inf]", "inf or nan"},
        {"[-inf]", "inf or nan"},
        {"[nan]", "inf or nan"},
        {"[1e999]", "a number this large"},
        {"[\"\\r\"]", "a control character"},
        {"{:\"a:b\": 1}", "a key that needs quotes"},
        {"{:\"\": 1}", "a key that needs quotes"},
        {"[1 // one\n]", "a comment"},
        {"// vlkfmt: keep\n[1]", "a comment"},
        {"1\n// end", "a comment"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        load(cases[i][0]);
        vlk_buffer text = {0};
        cr_expect(!vlk_write(doc, &text, &(vlk_write_options){.style = VLK_STYLE_VARKOR}, &error));
        cr_expect(error.code == VLK_ERROR_STYLE && error.line > 0 && text.size == 0 &&
                      strstr(error.message, cases[i][1]),
                  "%s: %s", cases[i][0], error.message);
        vlk_buffer_free(&text);
    }
}
