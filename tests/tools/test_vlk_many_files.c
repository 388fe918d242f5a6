/* Paths that select, over several files and folders. */
#include "shell.h"

#define WEAPONS "{:Items: [{:Id: \"sword\" :Price: 0x10}, {:Id: \"axe\" :Price: 7}]} // sharp\n"
#define FOOD "{:Items: {:pie: {:Price: '2'}}}\n"

static void enter_shop(void)
{
    scratch_enter();
    put("shop/food.vlk", FOOD);
    put("shop/sign.vlk", "{:Text: \"Open\"}\n");
    put("shop/weapons.vlk", WEAPONS);
}

TestSuite(many_files, .init = enter_shop, .fini = scratch_leave);

static void expect_shop_unchanged(void)
{
    cr_expect_str_eq(contents("shop/food.vlk"), FOOD);
    cr_expect_str_eq(contents("shop/weapons.vlk"), WEAPONS);
}

Test(many_files, get_names_the_file_unless_it_was_the_only_operand)
{
    expect_output("vlk get shop/weapons.vlk 'Items[*].Id'", 0, "sword\naxe\n");
    expect_output("vlk get shop 'Items[*].Price'", 0,
                  "shop/food.vlk: 2\nshop/weapons.vlk: 0x10\nshop/weapons.vlk: 7\n");
    expect_output("vlk get --json shop 'Items[*].Price'", 0, "\"2\"\n16\n7\n");
    expect_output("vlk get --paths --no-filename shop/*.vlk 'Items[Price=16].Id'", 0,
                  "{}{Items}[0]{Id}: sword\n");
}

Test(many_files, set_keeps_the_spelling_of_each_value)
{
    expect_output("vlk set shop 'Items[*].Price' 255", 0, "changed 2 of 3 files\n");
    cr_expect_str_eq(contents("shop/food.vlk"), "{:Items: {:pie: {:Price: '255'}}}\n");
    cr_expect_str_eq(
        contents("shop/weapons.vlk"),
        "{:Items: [{:Id: \"sword\" :Price: 0xFF}, {:Id: \"axe\" :Price: 255}]} // sharp\n");
}

Test(many_files, no_match_at_all_names_the_file_that_came_nearest)
{
    expect_refusal("vlk get shop 'Items[Id=axe].Prise'", 1, "shop/weapons.vlk:1:40: error");
    expect_refusal("vlk set shop 'Items[*].Prise' 1", 1, "did you mean Price?");
    expect_refusal("vlk rm shop Absent", 1, "no file has anything at 'Absent'");
}

Test(many_files, nothing_is_written_unless_everything_can_be)
{
    expect_refusal("vlk set shop absent.vlk 'Items[*].Price' 1", 2, "no file was changed");
    expect_refusal("vlk set shop 'Items[*].Price' cheap", 2, "shop/weapons.vlk:1:33: error");
    expect_refusal("vlk set shop/weapons.vlk shop 'Items[*].Price' null", 1, "cannot hold null");
    expect_refusal("vlk add shop 'Items[*].Id' x", 1, "is there already");
    expect_refusal("vlk rm shop - Items", 2, "together with other files");
    expect_refusal("chmod a-w shop/weapons.vlk && vlk rm shop Items", 2, "read-only");
    put("shop/zoo.vlk", INVALID);
    expect_refusal("chmod u+w shop/weapons.vlk && vlk rm shop Items", 1, "zoo.vlk:1:4: error");
    expect_shop_unchanged();
}

Test(many_files, a_failed_write_says_which_files_were_written)
{
    outcome result = run("printf '{:Items: 1 :Pad: \"%09000d\"}' 0 > shop/pad.vlk &&"
                         "ulimit -f 4 && vlk rm shop Items");
    cr_expect_eq(result.status, 2);
    expect_part(result.err, "\nwritten: shop/food.vlk\nnot written: shop/pad.vlk\n"
                            "not written: shop/weapons.vlk\n");
    cr_expect_str_eq(contents("shop/food.vlk"), "{}\n");
    cr_expect_str_eq(contents("shop/weapons.vlk"), WEAPONS);
}

Test(many_files, a_file_that_is_reached_twice_is_edited_once)
{
    expect_output("ln -s weapons.vlk shop/link.vlk && vlk rm shop shop/weapons.vlk 'Items[0]' &&"
                  "vlk get shop/link.vlk 'Items[*].Id'",
                  0, "changed 2 of 3 files\naxe\n");
}

Test(many_files, one_named_file_needs_no_project_file)
{
    put(".valkor", INVALID);
    expect_output("vlk set shop/sign.vlk Text Shut && vlk get shop/sign.vlk Text", 0, "Shut\n");
    expect_refusal("vlk set shop Text Open", 2, ".valkor");
}

Test(many_files, a_dry_run_prints_a_diff_that_gives_the_same_result)
{
    expect_output(
        "awk 'BEGIN { print \"{:Items: [\"; for (i = 0; i < 3000; i++) print \"{\\n:Id: \""
        "i \"\\n:Price: 1\\n},\"; print \"]}\" }' > shop/long.vlk && cp -R shop copy &&"
        "vlk rm --dry-run shop 'Items[*].Price' > diff && diff -r shop copy &&"
        "grep -c '^[-+]' diff && patch -sp1 < diff && vlk rm copy 'Items[*].Price' &&"
        "diff -r shop copy",
        0, "3010\nchanged 3 of 4 files\n");
    put("a.vlk", "[\n  1,\n  2,\n]\n");
    expect_output("vlk add -n a.vlk '[1]' 5", 0,
                  "--- a/a.vlk\n+++ b/a.vlk\n@@ -1,4 +1,5 @@\n [\n   1,\n+  5,\n   2,\n ]\n");
}

Test(many_files, writers_at_once_lose_nothing)
{
    expect_output(
        "for i in 1 2 3 4 5 6; do (vlk add shop K$i $i > /dev/null || echo failed) & done;"
        "wait; cat shop/* | grep -o ':K[1-6]:' | wc -l | tr -d ' '",
        0, "18\n");
}
