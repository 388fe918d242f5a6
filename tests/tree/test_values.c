/* Looking at Values, and setting TrueValues. */
#include "support/documents.h"

#include <math.h>

DOCUMENT_SUITE(values);

Test(values, each_value_tells_its_form_size_and_quoting)
{
    vlk_value root = load("{:A: 1 :B: \"null\" :C: 'x' :D: null :E: [] :F: {} :G: <:H: 1>}");
    static const vlk_form forms[] = {VLK_TRUE_VALUE, VLK_TRUE_VALUE,  VLK_TRUE_VALUE,
                                     VLK_TRUE_VALUE, VLK_VALUE_ARRAY, VLK_NO_FORM,
                                     VLK_PAIR_ARRAY};
    for (int edited = 0; edited < 2; edited++) {
        for (size_t i = 0; i < COUNT_OF(forms); i++) {
            vlk_value value = vlk_at(root, i);
            cr_expect(vlk_form_of(value) == forms[i] && vlk_size(value) == (i == 6));
            cr_expect(vlk_is_quoted(value) == (i == 1 || i == 2) && vlk_is_null(value) == (i == 3));
            cr_expect(vlk_name(value).size == 1 && vlk_name(value).data[0] == (char)('A' + i));
            cr_expect((vlk_get_text(value).size > 0) == (i < 4));
        }
        vlk_pair(root, "New");
    }
    cr_expect(!vlk_valid(vlk_parent(root)) && vlk_index(root) == 0 && vlk_name(root).size == 0);
}

Test(values, an_invalid_handle_answers_with_nothing)
{
    vlk_value handles[] = {{0}, vlk_root(NULL), vlk_at(load("[1]"), 1), at("[0]")};
    vlk_remove(handles[3]);
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        vlk_value none = handles[i];
        int32_t number = 7;
        cr_expect(!vlk_valid(none) && !vlk_same(none, none) && !vlk_equal(none, none));
        cr_expect(!vlk_equal(vlk_root(doc), none) && vlk_form_of(none) == VLK_NO_FORM);
        cr_expect(vlk_size(none) == 0 && vlk_index(none) == 0 && vlk_locate(none).line == 0);
        cr_expect(!vlk_valid(vlk_at(none, 0)) && !vlk_valid(vlk_find(none, "A")));
        cr_expect(!vlk_valid(vlk_parent(none)) && !vlk_valid(vlk_find_path(none, "")));
        cr_expect(!vlk_is_null(none) && !vlk_is_quoted(none));
        cr_expect(!*vlk_name(none).data && !*vlk_get_text(none).data && !*path_of(none));
        cr_expect(!*comment_at(none, VLK_COMMENT_ABOVE));
        cr_expect(vlk_get(none, VLK_INT32, &number) == VLK_ERROR_MISSING);
        cr_expect(vlk_get_array(none, VLK_INT32, &number, 1) == VLK_ERROR_MISSING && number == 7);
    }
    cr_expect(!vlk_doc_error(doc));
}

Test(values, a_failed_lookup_adds_nothing_and_is_not_remembered)
{
    vlk_value root = load("{:A: 1 :B: [] :C: {}}");
    cr_expect(!vlk_valid(vlk_find(root, "a")) && !vlk_valid(vlk_find(root, NULL)));
    cr_expect(!vlk_valid(vlk_at(root, 3)) && !vlk_valid(vlk_at(at("A"), 0)));
    cr_expect(!vlk_valid(vlk_find(at("B"), "A")) && !vlk_valid(vlk_find(at("C"), "A")));
    cr_expect(!vlk_remove_key(root, "D") && !vlk_doc_error(doc));
    expect_save("{:A: 1 :B: [] :C: {}}");
}

Test(values, keys_compare_byte_for_byte)
{
    vlk_value root = load("{:\xC3\xA9: 1 :e\xCC\x81: 2 :\"a\\u0000b\": 3 :a: 4 : a: 5}");
    cr_expect(vlk_index(vlk_find(root, "e\xCC\x81")) == 1 && vlk_index(vlk_find(root, "a")) == 3);
    cr_expect(vlk_index(vlk_find_text(root, (vlk_text){"a\0b", 3})) == 2);
    cr_expect(vlk_index(vlk_find(root, " a")) == 4);
}

typedef union any_number {
    bool truth;
    int8_t int8;
    int16_t int16;
    int32_t int32;
    int64_t int64;
    uint8_t uint8;
    uint16_t uint16;
    uint32_t uint32;
    uint64_t uint64;
    float single;
    double wide;
} any_number;

static const struct {
    vlk_type type;
    any_number number;
    const char *text, *beyond;
} extremes[] = {
    {VLK_INT8, {.int8 = INT8_MIN}, "-128", "-129"},
    {VLK_INT8, {.int8 = INT8_MAX}, "127", "128"},
    {VLK_INT16, {.int16 = INT16_MIN}, "-32768", "-32769"},
    {VLK_INT16, {.int16 = INT16_MAX}, "32767", "32768"},
    {VLK_INT32, {.int32 = INT32_MIN}, "-2147483648", "-2147483649"},
    {VLK_INT32, {.int32 = INT32_MAX}, "2147483647", "0xFFFFFFFF"},
    {VLK_INT64, {.int64 = INT64_MIN}, "-9223372036854775808", "-9223372036854775809"},
    {VLK_INT64, {.int64 = INT64_MAX}, "9223372036854775807", "9223372036854775808"},
    {VLK_UINT8, {.uint8 = 0}, "0", "-1"},
    {VLK_UINT8, {.uint8 = UINT8_MAX}, "255", "256"},
    {VLK_UINT16, {.uint16 = UINT16_MAX}, "65535", "65536"},
    {VLK_UINT32, {.uint32 = UINT32_MAX}, "4294967295", "4294967296"},
    {VLK_UINT64, {.uint64 = UINT64_MAX}, "18446744073709551615", "18446744073709551616"},
    {VLK_FLOAT, {.single = 3.4028235e38F}, "3.4028235e38", "1e99"},
    {VLK_DOUBLE, {.wide = -1e308}, "-1e308", "-1e309"},
};

Test(values, every_width_holds_its_extremes_and_nothing_beyond)
{
    for (size_t i = 0; i < COUNT_OF(extremes); i++) {
        vlk_type type = extremes[i].type;
        cr_expect(vlk_set(start(VLK_STYLE_DEFAULT), type, &extremes[i].number));
        expect_tree(extremes[i].text);
        any_number read = {.uint64 = 0};
        cr_expect(vlk_get(load(extremes[i].text), type, &read) == VLK_OK);
        cr_expect(vlk_get(load(extremes[i].beyond), type, &read) == VLK_ERROR_RANGE);
        cr_expect(read.uint64 == extremes[i].number.uint64, "%s", extremes[i].text);
    }
}

Test(values, the_reader_decides_the_type)
{
    vlk_value root = load("[20, \"20\", '20', 2e1, 20.0, 0x14, 020, \"\\u00320\"]");
    for (size_t i = 0; i < vlk_size(root); i++) {
        any_number read[3];
        cr_expect(!vlk_get(vlk_at(root, i), VLK_UINT8, &read[0]) && read[0].uint8 == 20);
        cr_expect(!vlk_get(vlk_at(root, i), VLK_FLOAT, &read[1]) && read[1].single == 20);
        cr_expect(!vlk_get(vlk_at(root, i), VLK_DOUBLE, &read[2]) && read[2].wide == 20);
    }
    bool truths[6];
    cr_expect(!vlk_get_array(load("[true, 1, '1', false, 0, \"false\"]"), VLK_BOOL, truths, 6));
    cr_expect(!memcmp(truths, (bool[]){true, true, true, false, false, false}, sizeof truths));
}

Test(values, what_does_not_read_as_a_type_is_an_error_and_never_a_zero)
{
    vlk_value root = load("[\" 1\", \"1 \", \"\", \"1,5\", null, \"+1\", '1.', \"x\"]");
    any_number read = {.uint64 = 7};
    for (size_t i = 0; i < vlk_size(root); i++)
        for (int type = VLK_BOOL; type <= VLK_DOUBLE; type++)
            cr_expect(vlk_get(vlk_at(root, i), (vlk_type)type, &read) == VLK_ERROR_TYPE);
    cr_expect(vlk_get(root, VLK_INT8, &read) == VLK_ERROR_FORM);
    cr_expect(vlk_get(load("1.5"), VLK_INT64, &read) != VLK_OK);
    cr_expect(vlk_get(load("2"), VLK_BOOL, &read) == VLK_ERROR_TYPE);
    cr_expect(vlk_get(at(""), (vlk_type)99, &read) == VLK_ERROR_ARGUMENT);
    cr_expect(vlk_get(at(""), VLK_INT8, NULL) == VLK_ERROR_ARGUMENT && read.uint64 == 7);
}

Test(values, an_array_is_read_whole_or_not_at_all)
{
    for (size_t count = 3; count < 400; count *= 5) {
        int16_t numbers[400];
        int16_t read[400] = {0};
        for (size_t i = 0; i < count; i++)
            numbers[i] = (int16_t)(i + 1);
        vlk_value array = start(VLK_STYLE_DEFAULT);
        cr_assert(vlk_set_array(array, VLK_INT16, numbers, count));
        cr_expect(vlk_get_array(array, VLK_INT16, read, count - 1) == VLK_ERROR_RANGE);
        vlk_set_string(vlk_push(array), "x");
        cr_expect(vlk_get_array(array, VLK_INT16, read, count + 1) == VLK_ERROR_TYPE);
        cr_expect(read[0] == 0);
        vlk_pop(array);
        cr_expect(vlk_get_array(array, VLK_INT16, read, count) == VLK_OK);
        cr_expect(!memcmp(read, numbers, count * sizeof *read) && read[count] == 0);
    }
    int8_t one = 0;
    cr_expect(vlk_get_array(load("{}"), VLK_INT8, NULL, 0) == VLK_OK);
    cr_expect(vlk_get_array(load("{:A: 1}"), VLK_INT8, &one, 1) == VLK_ERROR_FORM);
    cr_expect(vlk_get_array(load("[[1]]"), VLK_INT8, &one, 1) == VLK_ERROR_FORM);
    cr_expect(vlk_get_array(at(""), VLK_INT8, NULL, 1) == VLK_ERROR_ARGUMENT);
    cr_expect(vlk_get_array(at(""), (vlk_type)99, &one, 1) == VLK_ERROR_ARGUMENT);
}

Test(values, long_numbers_in_an_array_are_read_exactly_or_not_at_all)
{
    vlk_value array = load("[0.10000000000000001, '-2.5', 1.2345678901234567e-8, 0x10]");
    double wide[4] = {0};
    float narrow[4] = {0};
    cr_expect(vlk_get_array(array, VLK_DOUBLE, wide, 4) == VLK_OK);
    cr_expect(wide[0] == 0.1 && wide[1] == -2.5 && wide[2] == 1.2345678901234567e-8 &&
              wide[3] == 16);
    cr_expect(vlk_get_array(array, VLK_FLOAT, narrow, 4) == VLK_OK);
    cr_expect(narrow[0] == 0.1F && narrow[2] == 1.2345678901234567e-8F && narrow[3] == 16);

    array = load("[7.0000000000000001, 1.2345678901234567e300]");
    cr_expect(vlk_get_array(array, VLK_FLOAT, narrow, 2) == VLK_ERROR_RANGE && narrow[0] == 0.1F);
    cr_expect(vlk_get(vlk_at(array, 1), VLK_FLOAT, narrow) == VLK_ERROR_RANGE && narrow[0] == 0.1F);
    cr_expect(vlk_get(vlk_at(array, 1), VLK_DOUBLE, wide) == VLK_OK);
    cr_expect(wide[0] == 1.2345678901234567e300);
    array = load("[7.0000000000000001, true]");
    cr_expect(vlk_get_array(array, VLK_DOUBLE, wide, 2) == VLK_ERROR_TYPE && wide[0] != 7);
}

Test(values, setters_spell_each_type)
{
    vlk_value root = start(VLK_STYLE_DEFAULT);
    vlk_set_array(root, VLK_DOUBLE, (double[]){1, -0.0, 1e-30, 1e21, NAN, -INFINITY}, 6);
    vlk_set_float(vlk_push(root), 0.1F);
    vlk_set_uint(vlk_push(root), UINT64_MAX);
    vlk_set_bool(vlk_push(root), false);
    vlk_set_null(vlk_push(root));
    vlk_set_string(vlk_push(root), "12");
    vlk_set_text(vlk_push(root), (vlk_text){NULL, 0});
    expect_tree("[1.0,-0.0,1e-30,1e21,nan,-inf,0.1,18446744073709551615,false,null,\"12\",\"\"]");
}

Test(values, null_and_zero_are_told_from_their_look_alikes)
{
    load("[null, \"null\", 0.0, 1, nan, nan]");
    vlk_set_string(at("[0]"), "null");
    vlk_set_null(at("[1]"));
    vlk_set_double(at("[2]"), -0.0);
    vlk_set_float(at("[3]"), NAN);
    vlk_set_float(at("[4]"), 1);
    vlk_set_double(at("[5]"), 1);
    expect_tree("[\"null\",null,-0.0,nan,1.0,1.0]");
}

Test(values, text_of_any_length_can_be_set_from_part_of_itself)
{
    test_text text = {0};
    repeat(&text, "0123456789", 500);
    vlk_value root = start(VLK_STYLE_DEFAULT);
    vlk_set_string(root, text.data);
    for (size_t size = text.size; size > 0; size = size * 7 / 8) {
        vlk_text held = vlk_get_text(root);
        cr_assert(vlk_set_text(root, (vlk_text){held.data + held.size - size, size}));
        expect_text(vlk_get_text(root).data, text.data + text.size - size);
    }
    free(text.data);
}

Test(values, text_stays_where_it_is_while_other_values_change)
{
    vlk_value root = load("{:Old: \"parsed\"}");
    vlk_set_string(vlk_pair(root, "New"), "set");
    const char *texts[] = {vlk_get_text(at("Old")).data, vlk_get_text(at("New")).data,
                           vlk_name(at("Old")).data, vlk_name(at("New")).data};
    vlk_resize(vlk_insert(root, 0, "Many"), 2000);
    vlk_set_comment(at("New"), VLK_COMMENT_ABOVE, "note");
    vlk_move(at("New"), root, 0, NULL);
    cr_expect(!strcmp(texts[0], "parsed") && !strcmp(texts[1], "set"));
    cr_expect(!strcmp(texts[2], "Old") && !strcmp(texts[3], "New"));
}

Test(values, equality_ignores_quoting_comments_and_layout_and_nothing_else)
{
    static const struct {
        const char *a, *b;
        bool equal;
    } cases[] = {
        {"{:A: [1, \"x\"]}", "< // c\n:\"A\":['1','x',]>", true},
        {"[{}, [[]], 1]", "[[], [<>], 1]", true},
        {"\"\\u0041\"", "'A'", true},
        {"null", "\"null\"", false},
        {"1", "1.0", false},
        {"1", "[1]", false},
        {"\"\"", "{}", false},
        {"[1]", "{:A: 1}", false},
        {"[1]", "[1, 1]", false},
        {"{:A: 1 :B: 1}", "{:B: 1 :A: 1}", false},
        {"[[1, [2]], [3]]", "[[1, [2]], [4]]", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vlk_value a = load(cases[i].a);
        vlk_value b = other(cases[i].b);
        for (int copies = 0; copies < 3; copies++) {
            cr_expect(vlk_equal(a, b) == cases[i].equal && vlk_equal(b, a) == cases[i].equal, "%s",
                      cases[i].a);
            cr_expect(vlk_equal(a, a) && !vlk_same(a, b));
            /* What was built is held differently from what was read. */
            vlk_doc *spare = vlk_doc_new(NULL);
            vlk_copy(vlk_root(spare), copies ? b : a);
            vlk_copy(copies ? b : a, vlk_root(spare));
            vlk_doc_free(spare);
        }
    }
}

Test(values, a_document_has_the_style_of_its_first_true_value_until_it_is_set)
{
    cr_expect(vlk_doc_style(load("[{}, [], 1, '1']").doc) == VLK_STYLE_STANDARD);
    cr_expect(vlk_doc_style(load("{}").doc) == VLK_STYLE_STANDARD);
    cr_expect(vlk_doc_style(load("[{}, {:\"A\": ['1']}, 1]").doc) == VLK_STYLE_VARKOR);
    vlk_set_int(vlk_push(load("['1']")), 2);
    vlk_doc_set_style(doc, VLK_STYLE_STANDARD);
    vlk_doc_set_style(doc, VLK_STYLE_DEFAULT);
    vlk_set_int(vlk_push(at("")), 3);
    vlk_doc_set_style(doc, VLK_STYLE_VARKOR);
    vlk_set_bool(vlk_push(at("")), false);
    vlk_set_double(vlk_push(at("")), 1e21);
    expect_save("['1', '2', 3, '0', '1e21']");
}

Test(values, a_null_document_is_harmless)
{
    vlk_doc_set_style(NULL, VLK_STYLE_VARKOR);
    vlk_doc_clear_error(NULL);
    vlk_doc_free(NULL);
    cr_expect(vlk_doc_style(NULL) == VLK_STYLE_DEFAULT && !vlk_doc_error(NULL));
    cr_expect(!vlk_set_int(vlk_pair(vlk_root(NULL), "A"), 1));
    expect_text(vlk_version(), VLK_VERSION);
}
