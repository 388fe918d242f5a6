/* Edits to the shape of the tree, and the handles that live through them. */
#include "support/documents.h"

DOCUMENT_SUITE(edits);

Test(edits, the_first_use_fixes_the_form_until_a_reset)
{
    vlk_value root = load("{:T: 1 :V: [1] :P: {:A: 1} :E: []}");
    expect_failure(vlk_valid(vlk_push(at("T"))), VLK_ERROR_FORM);
    expect_text(error.message, "f.vlk:1:6: error: {}{T} is a TrueValue, and cannot be used as a "
                               "ValueArray until reset");
    expect_failure(vlk_valid(vlk_pair(at("T"), "A")), VLK_ERROR_FORM);
    expect_failure(vlk_valid(vlk_pair(at("E"), "A")), VLK_ERROR_FORM);
    expect_failure(vlk_valid(vlk_insert(at("V"), 0, "A")), VLK_ERROR_FORM);
    expect_failure(vlk_valid(vlk_insert(at("P"), 0, NULL)), VLK_ERROR_FORM);
    expect_failure(vlk_set_int(at("V"), 1), VLK_ERROR_FORM);
    expect_failure(vlk_set_string(at("P"), ""), VLK_ERROR_FORM);
    expect_failure(vlk_set_null(at("E")), VLK_ERROR_FORM);
    expect_failure(vlk_resize(at("P"), 0), VLK_ERROR_FORM);
    expect_failure(vlk_shape(at("T"), 1, (size_t[]){1}), VLK_ERROR_FORM);
    expect_failure(vlk_set_array(at("P"), VLK_BOOL, NULL, 0), VLK_ERROR_FORM);
    expect_failure(vlk_pop(at("T")), VLK_ERROR_FORM);
    expect_failure(vlk_remove_key(at("V"), "A"), VLK_ERROR_FORM);
    expect_failure(vlk_rename(at("V[0]"), "A"), VLK_ERROR_FORM);
    vlk_pop(at("P"));
    cr_expect(!vlk_valid(vlk_find(at("P"), "A")));
    expect_failure(vlk_valid(vlk_push(at("P"))), VLK_ERROR_FORM);
    for (size_t i = 0; i < vlk_size(root); i++)
        cr_expect(vlk_reset(vlk_at(root, i)) && vlk_form_of(vlk_at(root, i)) == VLK_NO_FORM);
    vlk_push(at("T"));
    vlk_pair(at("V"), "A");
    vlk_set_int(at("P"), 1);
    expect_tree("{T:[{}],V:{A:{}},P:1,E:{}}");
}

Test(edits, a_parsed_empty_brace_can_become_anything)
{
    load("[{}, {}, <>]");
    cr_expect(vlk_set_int(at("[0]"), 1) && vlk_valid(vlk_push(at("[1]"))));
    cr_expect(vlk_valid(vlk_pair(at("[2]"), "A")));
    expect_tree("[1,[{}],{A:{}}]");
}

Test(edits, the_first_failure_is_remembered_until_cleared)
{
    vlk_value root = load("{:A: 1}");
    cr_expect(!vlk_set_int(vlk_push(vlk_pair(vlk_push(root), "B")), 1));
    cr_expect(!vlk_set_string(at("A"), "\xFF") && vlk_set_int(at("A"), 2));
    cr_assert(vlk_doc_error(doc) && vlk_doc_error(doc)->code == VLK_ERROR_FORM);
    vlk_buffer text = {0};
    cr_expect(!vlk_write(doc, &text, NULL, NULL));
    vlk_doc_clear_error(doc);
    expect_save("{:A: 2}");
}

Test(edits, every_edit_of_an_invalid_handle_is_remembered)
{
    vlk_value none = vlk_find(load("{:A: 1}"), "B");
    expect_failure(vlk_set_int(none, 1), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_set_string(none, ""), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_set_null(none), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_set_array(none, VLK_BOOL, NULL, 0), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_valid(vlk_pair(none, "A")), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_valid(vlk_push(none)), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_valid(vlk_insert(none, 0, NULL)), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_resize(none, 1), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_shape(none, 1, (size_t[]){1}), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_pop(none), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_remove(none), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_remove_key(none, "A"), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_reset(none), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_rename(none, "A"), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_move(none, at(""), 0, "C"), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_move(at("A"), none, 0, NULL), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_copy(none, at("A")), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_copy(at("A"), none), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_set_comment(none, VLK_COMMENT_ABOVE, ""), VLK_ERROR_ARGUMENT);
}

Test(edits, bad_text_and_bad_arguments_change_nothing)
{
    vlk_value root = load("{:A: 1 :B: {} :C: [1, [2]]}");
    expect_failure(vlk_set_string(at("A"), "\xC0\x80"), VLK_ERROR_ENCODING);
    expect_failure(vlk_valid(vlk_pair(at("B"), "\xED\xA0\x80")), VLK_ERROR_ENCODING);
    expect_failure(vlk_valid(vlk_insert(root, 0, "\xFF")), VLK_ERROR_ENCODING);
    expect_failure(vlk_rename(at("A"), "\xE2\x82"), VLK_ERROR_ENCODING);
    expect_failure(vlk_move(at("A"), at("B"), 0, "\xFF"), VLK_ERROR_ENCODING);
    expect_failure(vlk_set_string(at("A"), NULL), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_set_text(at("A"), (vlk_text){NULL, 1}), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_set_text(at("A"), (vlk_text){"", SIZE_MAX}), VLK_ERROR_TOO_LARGE);
    expect_failure(vlk_valid(vlk_pair(root, NULL)), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_rename(at("A"), NULL), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_set(at("A"), VLK_INT8, NULL), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_set(at("A"), (vlk_type)99, ""), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_set_array(at("B"), VLK_INT8, NULL, 1), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_set_array(at("C"), VLK_INT8, (int8_t[]){5, 6}, 2), VLK_ERROR_FORM);
    expect_failure(vlk_valid(vlk_insert(at("B"), 1, NULL)), VLK_ERROR_MISSING);
    expect_failure(vlk_pop(at("B")), VLK_ERROR_MISSING);
    expect_failure(vlk_remove(root), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_resize(at("B"), SIZE_MAX), VLK_ERROR_MEMORY);
    cr_expect(vlk_form_of(at("B")) == VLK_NO_FORM);
}

Test(edits, the_varkor_style_refuses_what_the_engine_cannot_hold)
{
    vlk_value root = load("{:A: '1' :B: ['1', '2']}");
    double infinite = strtod("inf", NULL);
    expect_failure(vlk_set_null(at("A")), VLK_ERROR_STYLE);
    expect_failure(vlk_set_double(at("A"), infinite), VLK_ERROR_STYLE);
    expect_failure(vlk_set_array(at("B"), VLK_DOUBLE, (double[]){5, infinite}, 2), VLK_ERROR_STYLE);
    expect_failure(vlk_set_string(at("A"), "a\r\nb"), VLK_ERROR_STYLE);
    expect_failure(vlk_valid(vlk_pair(root, "a:b")), VLK_ERROR_STYLE);
    expect_failure(vlk_rename(at("A"), ""), VLK_ERROR_STYLE);
    expect_failure(vlk_set_comment(root, VLK_COMMENT_ABOVE, "note"), VLK_ERROR_STYLE);
}

Test(edits, arrays_grow_and_shrink_at_any_place)
{
    vlk_value root = load("[1, 2]");
    vlk_set_int(vlk_insert(root, 1, NULL), 3);
    cr_expect(vlk_resize(root, 5));
    expect_tree("[1,3,2,{},{}]");
    cr_expect(vlk_pop(root) && vlk_remove(at("[0]")) && vlk_resize(root, 2));
    expect_tree("[3,2]");
    cr_expect(vlk_set_array(root, VLK_UINT8, (uint8_t[]){3, 4, 5}, 3));
    expect_tree("[3,4,5]");
    cr_expect(vlk_set_array(root, VLK_UINT8, (uint8_t[]){3}, 1));
    expect_tree("[3]");
    cr_expect(vlk_resize(start(VLK_STYLE_DEFAULT), 0));
    expect_tree("[]");
}

Test(edits, shapes_have_any_dimensions_and_can_turn_jagged)
{
    cr_expect(vlk_shape(load("[]"), 3, (size_t[]){2, 1, 2}));
    expect_tree("[[[{},{}]],[[{},{}]]]");
    expect_failure(vlk_shape(at(""), 1, (size_t[]){1}), VLK_ERROR_FORM);
    cr_expect(vlk_shape(load("{}"), 3, (size_t[]){2, 0, 5}) && vlk_resize(at("[1]"), 1));
    expect_tree("[[],[{}]]");
    expect_failure(vlk_shape(at("[0]"), 0, (size_t[]){1}), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_shape(at("[0]"), 1, NULL), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_shape(at("[0]"), 2, (size_t[]){1 << 16, 1 << 16}), VLK_ERROR_TOO_LARGE);
}

Test(edits, handles_follow_their_values)
{
    vlk_value root = load("{:A: [1, {:Deep: [2]}] :B: {}}");
    vlk_value deep = at("A[1].Deep[0]");
    vlk_value holder = at("A[1]");
    vlk_value added = vlk_insert(at("A"), 0, NULL);
    vlk_rename(at("A"), "Z");
    expect_text(path_of(deep), "{}{Z}[2]{Deep}[0]");
    vlk_move(holder, at("B"), 0, "Moved");
    vlk_move(added, root, 0, "Added");
    vlk_remove(at("Z"));
    expect_text(path_of(deep), "{}{B}{Moved}{Deep}[0]");
    cr_expect(vlk_set_int(deep, 3) && vlk_set_int(added, 4) &&
              vlk_same(deep, at("B.Moved.Deep[0]")));
    expect_tree("{Added:4,B:{Moved:{Deep:[3]}}}");
}

static bool take_away(int how, vlk_value array)
{
    switch (how) {
    case 0:
        return vlk_remove(array);
    case 1:
        return vlk_reset(array);
    case 2:
        return vlk_resize(array, 0);
    case 3:
        return vlk_remove_key(vlk_parent(array), "A");
    default:
        return vlk_copy(array, other("[[[1]], 2]"));
    }
}

Test(edits, a_handle_to_a_removed_value_never_reaches_another)
{
    for (int how = 0; how < 10; how++) {
        vlk_value root = load("{:A: [[[1]], 2]}");
        vlk_value gone[] = {at("A[0]"), at("A[0][0]"), at("A[0][0][0]"), at("A[1]"), at("A[1]")};
        if (how >= 5)
            gone[4] = vlk_push(gone[1]);
        cr_assert(take_away(how % 5, at("A")));
        vlk_resize(vlk_pair(root, "New"), 50);
        for (size_t i = 0; i < COUNT_OF(gone); i++)
            expect_failure(vlk_reset(gone[i]), VLK_ERROR_ARGUMENT);
    }
}

Test(edits, a_move_counts_its_index_in_the_result)
{
    vlk_value root = load("[0, 1, 2, 3]");
    cr_expect(vlk_move(at("[0]"), root, 3, NULL) && vlk_move(at("[2]"), root, 0, NULL));
    cr_expect(vlk_move(at("[1]"), root, 1, NULL));
    expect_tree("[3,1,2,0]");
    expect_failure(vlk_move(at("[0]"), root, 4, NULL), VLK_ERROR_MISSING);
}

Test(edits, a_move_keeps_drops_or_changes_the_key)
{
    vlk_value root = load("{:A: 1 :B: 2 :List: [3] :Empty: {} :Other: {}}");
    cr_expect(vlk_move(at("A"), at("Empty"), 0, NULL) && vlk_move(at("B"), at("List"), 0, NULL));
    expect_failure(vlk_move(at("List[0]"), root, 0, NULL), VLK_ERROR_FORM);
    expect_failure(vlk_move(at("Empty"), at("List"), 0, "Key"), VLK_ERROR_FORM);
    cr_expect(vlk_move(at("List[1]"), at("Other"), 0, NULL));
    cr_expect(vlk_move(at("List[0]"), root, 0, "C") && vlk_move(at("C"), root, 1, "C"));
    expect_tree("{List:[],C:2,Empty:{A:1},Other:[3]}");
    expect_save("{:List: [] :C: 2 :Empty: {\n  :A: 1\n} :Other: [3]}");
}

Test(edits, a_value_cannot_move_into_itself_or_to_another_document)
{
    vlk_value root = load("[[[]], 1]");
    expect_failure(vlk_move(at("[0]"), at("[0]"), 0, NULL), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_move(at("[0]"), at("[0][0]"), 0, NULL), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_move(root, at("[0]"), 0, NULL), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_move(at("[1]"), other("[]"), 0, NULL), VLK_ERROR_ARGUMENT);
}

Test(edits, no_edit_makes_a_duplicate_key)
{
    vlk_value root = load("{:A: 1 :B: {:A: 2}}");
    cr_expect(vlk_same(vlk_pair(root, "A"), at("A")));
    expect_failure(vlk_valid(vlk_insert(root, 0, "A")), VLK_ERROR_DUPLICATE_KEY);
    expect_failure(vlk_rename(at("B"), "A"), VLK_ERROR_DUPLICATE_KEY);
    expect_failure(vlk_move(at("B.A"), root, 0, NULL), VLK_ERROR_DUPLICATE_KEY);
    expect_failure(vlk_move(at("B"), root, 0, "A"), VLK_ERROR_DUPLICATE_KEY);
}

Test(edits, duplicates_are_kept_the_first_is_found_and_all_are_removed)
{
    for (size_t padding = 0; padding <= 40; padding += 40) {
        test_text text = {0};
        append(&text, "{:A: 1 :B: 0 :A: 2 :A: 3 :A: 4 :A: 5");
        for (size_t i = 0; i < padding; i++)
            append(&text, " :%zu: 0", i);
        append(&text, "}");
        vlk_value root = load(text.data);
        free(text.data);
        expect_text(outline(at("A")), "1");
        vlk_move(at("[3]"), root, 0, NULL);
        expect_text(outline(at("A")), "3");
        vlk_remove(at("A"));
        expect_text(outline(at("A")), "1");
        vlk_rename(at("A"), "C");
        expect_text(outline(at("A")), "2");
        vlk_remove(at("[3]"));
        cr_expect(vlk_remove_key(root, "A") && !vlk_valid(vlk_find(root, "A")));
        cr_expect(vlk_size(root) == 2 + padding && vlk_index(at("B")) == 1);
    }
}
