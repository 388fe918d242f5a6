/* vlkcheck on ids that are shared between files. */
#include "game.h"

TOOL_SUITE(shared_ids);

Test(shared_ids, a_reference_finds_its_id_however_the_file_is_named)
{
    put_game();
    expect_output("vlkcheck . && vlkcheck levels/cave.vlk && vlkcheck levels items", 0, "");
    expect_output("cd levels && vlkcheck cave.vlk && vlkcheck .. && vlkcheck .", 0, "");
    expect_output("vlkcheck --schema schemas/level.vlk - < levels/cave.vlk", 0, "");
    expect_output("vlkcheck --schema schemas/item.vlk - < items/food.vlk", 0, "");
    expect_output("vlkcheck --schema schemas/item.vlk items/food.vlk", 0, "");
    put("items/more.dat", "[{:Id: 'sword'}]");
    expect_part(run("vlkcheck --ext dat .").out, "also on line 3 of items/weapons.vlk");
}

Test(shared_ids, a_dangling_reference_has_its_place_and_a_suggestion)
{
    put_game();
    put("levels/cave.vlk", "{:Loot: [\"swrod\"]}");
    const char *report =
        "levels/cave.vlk:1:10: error: {}{Loot}[0] is \"swrod\", but no Item has that id\n"
        "{:Loot: [\"swrod\"]}\n         ^\nhint: did you mean \"sword\"?\n";
    expect_output("vlkcheck .", 1, report);
    expect_output("vlkcheck levels/cave.vlk", 1, report);
}

Test(shared_ids, a_duplicate_is_reported_in_each_file_with_the_other_place)
{
    put_game();
    put("items/more.vlk", "[{:Id: 'sword'}]");
    expect_output("vlkcheck -j4 . | grep error", 0,
                  "items/more.vlk:1:8: error: {}[0]{Id} has the Item id \"sword\", which is also "
                  "on line 3 of items/weapons.vlk\n"
                  "items/weapons.vlk:3:9: error: {}[0]{Id} has the Item id \"sword\", which is "
                  "also on line 1 of items/more.vlk\n");
    expect_part(run("cd items && vlkcheck more.vlk").out, "line 3 of ../items/weapons.vlk");
}

Test(shared_ids, a_duplicate_within_one_file_is_reported_once)
{
    put_game();
    put("items/food.vlk", "[{:Id: 'apple'},\n{:Id: 'apple'}]");
    expect_output("vlkcheck . | grep error", 0,
                  "items/food.vlk:2:7: error: {}[1]{Id} has the Item id \"apple\", which is also "
                  "on line 1\n");
}

Test(shared_ids, a_syntax_error_does_not_break_the_files_that_refer_to_it)
{
    put_game();
    put("items/food.vlk", "[{:Id: \"apple\"} {:Id: \"pear\"}]");
    put("levels/hill.vlk", "{:Loot: ['pear', 'plum']}");
    expect_output("vlkcheck . | grep error | cut -d: -f1-3", 0,
                  "items/food.vlk:1:17\nlevels/hill.vlk:1:18\n");
}

Test(shared_ids, copies_and_other_projects_do_not_count)
{
    put_game();
    put("items/old/weapons.vlk", "[{:Id: 'sword'}, {:Id: 'axe'}]");
    put("mod/.valkor", "{:Schemas: {:*.vlk: '../schemas/item.vlk'}}");
    put("mod/a.vlk", "[{:Id: 'sword'}, {:Id: 'axe'}]");
    expect_output("vlk convert items/food.vlk items/food.vlkb && vlkcheck .", 0, "");
    expect_output("vlkcheck items/old/weapons.vlk items/food.vlkb items/food.vlk", 0, "");
    put("levels/hill.vlk", "{:Loot: ['axe']}");
    cr_expect_eq(run("vlkcheck levels/hill.vlk").status, 1);
}

Test(shared_ids, a_kind_that_is_not_shared_stays_within_its_file)
{
    put_game();
    put("levels/a.vlk", "{:Loot: [] :Rooms: ['hall'] :Start: 'hall'}");
    put("levels/b.vlk", "{:Loot: [] :Rooms: ['hall']}");
    expect_output("vlkcheck .", 0, "");
    put("levels/c.vlk", "{:Loot: [] :Start: 'hall'}");
    expect_part(run("vlkcheck .").out, "levels/c.vlk:1:20: error: ");
}

Test(shared_ids, without_a_project_file_the_named_files_are_the_project)
{
    put("s.vlk", "{:Schema: 1 :Shared: ['A'] :Root: {:Id: 'id(A)' :Next: 'ref(A)'}}");
    put("a.vlk", "{:Id: 'a' :Next: 'b'}");
    put("b.vlk", "{:Id: 'b' :Next: 'a'}");
    expect_output("vlkcheck --schema s.vlk a.vlk b.vlk", 0, "");
    cr_expect_eq(run("vlkcheck --schema s.vlk a.vlk").status, 1);
    put(".valkor", "{}");
    expect_output("vlkcheck --schema s.vlk a.vlk", 0, "");
}

Test(shared_ids, a_mistake_in_an_import_is_shown_in_that_file)
{
    put_game();
    put("schemas/common.vlk", "{:Schema: 1 :Shared: ['Item']\n:Types: {:ItemId: 'strng'}}");
    expect_refusal("vlkcheck levels", 2,
                   "schemas/common.vlk:2:19: error: {}{Types}{ItemId} has the unknown type strng\n"
                   ":Types: {:ItemId: 'strng'}}\n");
    put("schemas/item.vlk", "{:Schema: 1 :Import: ['notes.txt'] :Root: 'any'}");
    put("schemas/notes.txt", "private words");
    outcome refused = run("vlkcheck --schema schemas/item.vlk items");
    expect_part(refused.err, "cannot be imported: this is not a Valkor file");
    cr_expect_null(strstr(refused.err, "private"));
}
