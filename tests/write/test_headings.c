/* Headings, and comments after an opening bracket, belong to their container. */
#include "support/documents.h"

DOCUMENT_SUITE(headings);

static const char armoury[] = "{ // stock\n  // Weapons\n\n  // sharp\n  :Axe: 1\n  :Bow: 2\n\n"
                              "  // Armour\n\n  :Cap: 3\n}\n";

static void expect_saved_and_formatted(const char *expected)
{
    expect_save(expected);
    expect_text(written(&(vlk_write_options){.format = true}), expected);
}

Test(headings, they_outlive_the_item_below)
{
    load(armoury);
    vlk_remove(at("Axe"));
    expect_saved_and_formatted(
        "{ // stock\n  // Weapons\n\n  :Bow: 2\n\n  // Armour\n\n  :Cap: 3\n}\n");
    vlk_remove(at("Bow"));
    expect_saved_and_formatted("{ // stock\n  // Weapons\n\n  // Armour\n\n  :Cap: 3\n}\n");
    vlk_pop(at(""));
    expect_saved_and_formatted("{ // stock\n  // Weapons\n\n  // Armour\n}\n");
}

Test(headings, an_item_that_takes_the_place_of_another_goes_below_them)
{
    load(armoury);
    vlk_remove(at("Cap"));
    vlk_set_int(vlk_pair(at(""), "Helm"), 4);
    expect_saved_and_formatted("{ // stock\n  // Weapons\n\n  // sharp\n  :Axe: 1\n  :Bow: 2\n\n"
                               "  // Armour\n\n  :Helm: 4\n}\n");
}

Test(headings, they_stay_when_the_item_moves)
{
    vlk_value root = load(armoury);
    vlk_move(at("Axe"), root, 2, NULL);
    expect_text(comment_at(at("Axe"), VLK_COMMENT_ABOVE), "sharp");
    expect_saved_and_formatted("{ // stock\n  // Weapons\n\n  :Bow: 2\n\n  // Armour\n\n  :Cap: 3\n"
                               "  // sharp\n  :Axe: 1\n}\n");
}

Test(headings, the_one_at_the_top_stays_above_a_new_first_item)
{
    vlk_set_int(vlk_insert(load("[\n  // Waves\n\n  1,\n]"), 0, NULL), 0);
    expect_saved_and_formatted("[\n  // Waves\n\n  0,\n  1,\n]");
}

Test(headings, they_keep_their_margin_and_line_endings)
{
    vlk_remove(vlk_at(load("[\r\n\t0,\r\n\r\n// A\r\n\r\n\t1,\r\n\t2\r\n]"), 1));
    expect_save("[\r\n\t0,\r\n\r\n// A\r\n\r\n\t2\r\n]");
}

Test(headings, a_copy_of_an_item_neither_brings_nor_replaces_one)
{
    load(armoury);
    vlk_copy(at("Cap"), at("Axe"));
    expect_saved_and_formatted("{ // stock\n  // Weapons\n\n  // sharp\n  :Axe: 1\n  :Bow: 2\n\n"
                               "  // Armour\n\n  // sharp\n  :Cap: 1\n}\n");
}

Test(headings, a_copy_of_their_container_has_each_once)
{
    vlk_copy(load(armoury), other(armoury));
    expect_saved_and_formatted(armoury);
}

Test(headings, setting_the_comments_above_replaces_what_getting_them_gave)
{
    load("[\n  // Waves\n\n  1,\n]");
    expect_text(comment_at(at("[0]"), VLK_COMMENT_ABOVE), "Waves");
    vlk_set_comment(at("[0]"), VLK_COMMENT_ABOVE, "first");
    expect_saved_and_formatted("[\n  // first\n  1,\n]");
}

Test(headings, a_comment_after_an_opener_can_be_set)
{
    vlk_set_comment(load("[ 1, 2 ]"), VLK_COMMENT_OPENER, "in order");
    expect_save("[ // in order\n  1, 2 ]");
    expect_failure(vlk_set_comment(at(""), VLK_COMMENT_OPENER, "a\nb"), VLK_ERROR_ARGUMENT);
    expect_failure(vlk_set_comment(at("[0]"), VLK_COMMENT_OPENER, "a"), VLK_ERROR_FORM);
}

static vlk_value copy_armoury(void)
{
    vlk_value root = start(VLK_STYLE_STANDARD);
    cr_assert(vlk_copy(root, other(armoury)));
    return root;
}

Test(headings, those_that_were_copied_outlive_the_item_below_too)
{
    copy_armoury();
    vlk_remove(at("Axe"));
    expect_save("{ // stock\n  // Weapons\n\n  :Bow: 2\n\n  // Armour\n\n  :Cap: 3\n}\n");
    vlk_remove_key(at(""), "Bow");
    expect_save("{ // stock\n  // Weapons\n\n  // Armour\n\n  :Cap: 3\n}\n");
    vlk_pop(at(""));
    expect_save("{ // stock\n  // Weapons\n\n  // Armour\n}\n");
}

Test(headings, those_that_were_copied_stay_through_a_move_an_update_and_a_copy)
{
    vlk_value root = copy_armoury();
    vlk_move(at("Axe"), root, 1, NULL);
    expect_save("{ // stock\n  // Weapons\n\n  :Bow: 2\n  // sharp\n  :Axe: 1\n\n  // Armour\n\n"
                "  :Cap: 3\n}\n");
    root = copy_armoury();
    vlk_update(root, other("{:Bow: 2 :Cap: 3}"), NULL, NULL);
    expect_save("{ // stock\n  // Weapons\n\n  :Bow: 2\n\n  // Armour\n\n  :Cap: 3\n}\n");
    vlk_copy(at("Cap"), other("// steel\n4"));
    expect_save(
        "{ // stock\n  // Weapons\n\n  :Bow: 2\n\n  // Armour\n\n  // steel\n  :Cap: 4\n}\n");
}

Test(headings, those_that_were_copied_outlive_a_shorter_array)
{
    vlk_value root = start(VLK_STYLE_STANDARD);
    vlk_copy(root, other("[\n1,\n\n// B\n\n2,\n\n// C\n\n3,\n\n// D\n\n4]"));
    vlk_resize(root, 3);
    vlk_set_array(root, VLK_INT8, (int8_t[]){5}, 1);
    expect_save("[\n  5,\n\n  // B\n\n  // C\n\n  // D\n]\n");
}
