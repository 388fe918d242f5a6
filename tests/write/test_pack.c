/* The packed layout, and new Values in a packed file. */
#include "support/documents.h"

DOCUMENT_SUITE(pack);

typedef const char *const text_pair[2];

static void expect_packed(unsigned width, const text_pair *cases, size_t count)
{
    vlk_write_options options = {.pack = true, .width = width};
    for (size_t i = 0; i < count; i++) {
        const char *expected = cases[i][1] ? cases[i][1] : cases[i][0];
        load(cases[i][0]);
        expect_text(written(&options), expected);
        load(expected);
        expect_text(written(&options), expected);
    }
}

Test(pack, a_container_below_the_root_that_fits_goes_on_one_line)
{
    static text_pair cases[] = {
        {"{:A:{\n:B:1\n\n:C:<:D:[]>}}", "{\n  :A: {:B: 1 :C: <:D: []>}\n}"},
        {"[{:A:1},{:A:2}]", "[\n  {:A: 1},\n  {:A: 2},\n]"},
        {"[1,2]", "[1, 2]"},
        {"{:A:[\n1,\n2,\n3,\n4,\n5,\n6,\n]}", "{\n  :A: [1, 2, 3, 4, 5, 6]\n}"},
        {"{:A:{:B:1 // b\n}}", "{\n  :A: {\n    :B: 1 // b\n  }\n}"},
        {"{:A:{:B:'a\nb'}}", "{\n  :A: {\n    :B: 'a\nb'\n  }\n}"},
        {"{\n  // vlkfmt: keep\n  :A: { :B:\n1 }\n}", NULL},
    };
    expect_packed(0, cases, COUNT_OF(cases));
}

Test(pack, the_width_counts_code_points_and_the_comma)
{
    static text_pair cases[] = {
        {"{\n  :A: {:\xE9\x80\x9F: 12345678}\n}", NULL},
        {"{:A:{:B:123456789}}", "{\n  :A: {\n    :B: 123456789\n  }\n}"},
        {"[\n  {:B: 12345678901},\n]", NULL},
        {"[{:B:123456789012}]", "[\n  {\n    :B: 123456789012\n  },\n]"},
    };
    expect_packed(20, cases, COUNT_OF(cases));
}

Test(pack, numbers_and_a_line_of_names_fill_their_lines)
{
    static text_pair cases[] = {
        {"{:A:[100,200,300,400,true]}", "{\n  :A: [\n    100, 200, 300,\n    400, true,\n  ]\n}"},
        {"{:A:['100','200','300']}", "{\n  :A: [\n    '100', '200',\n    '300'\n  ]\n}"},
        {"{:A:[\"ab\",\"c\",\"def\"]}", "{\n  :A: [\n    \"ab\", \"c\",\n    \"def\",\n  ]\n}"},
        {"{:A:[\"abcd\",\"efghi\"]}", "{\n  :A: [\n    \"abcd\", \"efghi\",\n  ]\n}"},
        {"{:A:[\"#.#\",\"...\",\"#.#\"]}",
         "{\n  :A: [\n    \"#.#\",\n    \"...\",\n    \"#.#\",\n  ]\n}"},
        {"{:A:[\"ab\",\n\"c\",\n\"def\"]}",
         "{\n  :A: [\n    \"ab\",\n    \"c\",\n    \"def\",\n  ]\n}"},
    };
    expect_packed(20, cases, COUNT_OF(cases));
}

#define TIGHT "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0"

Test(pack, rows_are_kept_whatever_the_width)
{
    static text_pair cases[] = {
        {"{:A:{:M:[1,0,\n0,1]}}", "{\n  :A: {\n    :M: [\n      1, 0,\n      0, 1,\n    ]\n  }\n}"},
        {"[\n  1, 2, 3, // top\n\n  4,\n  5, 6,\n]", NULL},
        {"[\n  [1000000, 2000000, 3000000, 4000000],\n  [0],\n]", NULL},
        {"{\n  :P: [\n    \"WW\",\n    \"W.\",\n  ]\n}", NULL},
        {"{\n  :P: [\n    \" #\",\n    \"#\",\n  ]\n}", NULL},
        {"{:P:[\n\"axe\",\n\"club\"]}", "{\n  :P: [\"axe\", \"club\"]\n}"},
        {"[\n  " TIGHT ",\n  0,1,\n]", NULL},
        {"[\n  [" TIGHT "],\n  [" TIGHT "],\n]", NULL},
        {"[\n  " TIGHT ",\n  1, 000,1,001,\n]", NULL},
        {"[\n  [" TIGHT ",1, 000],\n  [0],\n]", NULL},
        {"{\n  :P: [\n    \"\u2588\u2588\",\n    \"\u2588\",\n  ]\n}", NULL},
    };
    expect_packed(30, cases, COUNT_OF(cases));
}

#define LONG_RECORD "{:A: 1000000 :B: 2000000}"

Test(pack, an_element_keeps_its_own_line_whatever_the_others_are)
{
    static text_pair cases[] = {
        {"[\n  null,\n  " LONG_RECORD ",\n]", NULL},
        {"[\n  " LONG_RECORD ",\n  {\n    :A: 1000000\n    :B: 2000000\n  },\n]", NULL},
        {"[" LONG_RECORD ",\n{\n:A: 1}]", "[\n  " LONG_RECORD ",\n  {:A: 1},\n]"},
        {"[\n" LONG_RECORD "\n]", "[\n  {\n    :A: 1000000\n    :B: 2000000\n  },\n]"},
        {"[1, " LONG_RECORD "]", "[\n  1,\n  {\n    :A: 1000000\n    :B: 2000000\n  },\n]"},
        {"{:T: [\nnull,\n{:A: 1}]}", "{\n  :T: [null, {:A: 1}]\n}"},
    };
    expect_packed(22, cases, COUNT_OF(cases));
}

Test(pack, a_changed_cell_reflows_no_other)
{
    load("{\n  :A: [\n    100, 200, 300,\n    400, 500,\n  ]\n}");
    vlk_set_int(at("A[0]"), 100000);
    const char *expected = "{\n  :A: [\n    100000, 200, 300,\n    400, 500,\n  ]\n}";
    expect_save(expected);
    expect_text(written(&(vlk_write_options){.pack = true, .width = 20}), expected);
}

static void add_point(vlk_value value)
{
    vlk_set_int(vlk_pair(value, "X"), 1);
}

Test(pack, new_values_are_packed_like_their_neighbours)
{
    load("{\n  :T: [\n    {:X: 0},\n    {:X: 0},\n  ]\n  :E: []\n  :N: [1, 2, 3, 4, 5]\n}");
    add_point(vlk_push(at("T")));
    add_point(vlk_pair(at("T[0]"), "In"));
    add_point(vlk_push(at("E")));
    vlk_set_int(vlk_push(at("N")), 6);
    add_point(vlk_pair(at(""), "P"));
    expect_save("{\n  :T: [\n    {:X: 0 :In: {:X: 1}},\n    {:X: 0},\n    {:X: 1},\n  ]\n"
                "  :E: [{:X: 1}]\n  :N: [1, 2, 3, 4, 5, 6]\n  :P: {:X: 1}\n}");
}

Test(pack, new_values_beside_unpacked_ones_are_not)
{
    add_point(vlk_pair(load("{\n  :A: {:X: 0}\n  :B: {\n    :X: 0\n  }\n}"), "C"));
    expect_save("{\n  :A: {:X: 0}\n  :B: {\n    :X: 0\n  }\n  :C: {\n    :X: 1\n  }\n}");
    add_point(vlk_pair(load("{\n  // vlkfmt: keep\n  :A: {:X: 0}\n}"), "C"));
    expect_save("{\n  // vlkfmt: keep\n  :A: {:X: 0}\n  :C: {\n    :X: 1\n  }\n}");
}

Test(pack, a_save_can_be_told_the_width)
{
    load("{\n  :E: []\n}");
    add_point(vlk_pair(at(""), "P"));
    expect_text(written(&(vlk_write_options){.pack_width = 12}),
                "{\n  :E: []\n  :P: {\n    :X: 1\n  }\n}");
    expect_text(written(&(vlk_write_options){.pack_width = 13}), "{\n  :E: []\n  :P: {:X: 1}\n}");
}

Test(pack, new_elements_continue_the_rows)
{
    load("{\n  :A: [\n    1, 2,\n    3,\n  ]\n}");
    vlk_set_array(at("A"), VLK_INT8, (int8_t[]){1, 2, 3, 4, 5, 6, 7}, 7);
    const char *expected = "{\n  :A: [\n    1, 2,\n    3, 4,\n    5, 6,\n    7,\n  ]\n}";
    expect_save(expected);
    expect_text(written(&(vlk_write_options){.pack = true}), expected);
}

Test(pack, a_new_column_joins_each_row)
{
    load("{\n  :A: [\n    1, 2,\n    3, 4,\n    5, 6,\n  ]\n}");
    for (size_t row = 0; row < 3; row++)
        vlk_set_int(vlk_insert(at("A"), 3 * row + 2, NULL), 0);
    expect_save("{\n  :A: [\n    1, 2, 0,\n    3, 4, 0,\n    5, 6, 0,\n  ]\n}");
}

#define FORTY "0123456789012345678901234567890123456789"

Test(pack, a_line_that_is_outgrown_is_broken_up)
{
    load("{\n  :A: {:B: \"" FORTY "\" :C: {:X: 0}}\n}");
    vlk_set_string(vlk_pair(at("A"), "D"), FORTY);
    expect_save("{\n  :A: {\n    :B: \"" FORTY "\"\n    :C: {:X: 0}\n    :D: \"" FORTY
                "\"\n  }\n}");
}

static void expect_packed_save(unsigned width, const char *expected)
{
    expect_text(written(&(vlk_write_options){.pack_width = (uint16_t)width}), expected);
    load(expected);
    expect_text(written(&(vlk_write_options){.pack = true, .width = width}), expected);
}

Test(pack, a_new_record_takes_one_long_line_if_its_neighbour_does)
{
    load("[\n  {:X: 0},\n  " LONG_RECORD ",\n]");
    vlk_set_string(vlk_pair(vlk_insert(at(""), 1, NULL), "A"), "0123456789abcd");
    vlk_set_string(vlk_pair(vlk_push(at("")), "A"), "0123456789abcd");
    vlk_set_string(vlk_pair(vlk_push(at("")), "A"), FORTY FORTY);
    expect_packed_save(20,
                       "[\n  {:X: 0},\n  {\n    :A: \"0123456789abcd\"\n  },\n  " LONG_RECORD
                       ",\n  {:A: \"0123456789abcd\"},\n  {\n    :A: \"" FORTY FORTY "\"\n  },\n]");
}

Test(pack, a_matrix_that_grows_wider_keeps_its_rows)
{
    load("[\n  [1, 1, 1, 1, 1, 1],\n  [2, 2, 2, 2, 2, 2],\n]");
    vlk_set_int(vlk_push(at("[0]")), 1);
    vlk_set_int(vlk_push(at("[1]")), 2);
    vlk_set_array(vlk_push(at("")), VLK_INT8, (int8_t[]){3, 3, 3, 3, 3, 3, 3}, 7);
    expect_packed_save(
        21, "[\n  [1, 1, 1, 1, 1, 1, 1],\n  [2, 2, 2, 2, 2, 2, 2],\n  [3, 3, 3, 3, 3, 3, 3],\n]");
}

Test(pack, new_numbers_fill_their_lines_from_the_margin_of_the_file)
{
    load("{\n  :A: {:X: 0}\n}");
    vlk_set_array(vlk_pair(at(""), "N"), VLK_INT8, (int8_t[]){1, 2, 3, 4, 5, 6, 7}, 7);
    expect_packed_save(20, "{\n  :A: {:X: 0}\n  :N: [\n    1, 2, 3, 4, 5,\n    6, 7,\n  ]\n}");
}
