/* vlk rename. */
#include "game.h"

TOOL_SUITE(vlk_rename);

static void expect_unchanged(const char *command, int status, const char *words)
{
    expect_refusal(command, status, words);
    cr_expect_str_eq(contents("items/weapons.vlk"), WEAPONS);
    cr_expect_str_eq(contents("levels/cave.vlk"), CAVE);
}

Test(vlk_rename, only_the_id_and_its_references_change)
{
    put_game();
    put("levels/hill.vlk", "\xEF\xBB\xBF{\r\n\t:Loot: ['sword'] // sword\r\n}");
    expect_output("cd levels && vlk rename Item sword blade", 0, "changed 3 of 3 files\n");
    cr_expect_str_eq(contents("items/weapons.vlk"),
                     "[\n  // The first one.\n  {:Id: \"blade\"   :Name: \"sword\"},\n]\n");
    cr_expect_str_eq(contents("levels/cave.vlk"),
                     "{:Loot: [\"blade\", \"apple\"] :Prices: {:blade: 3}}\n");
    cr_expect_str_eq(contents("levels/hill.vlk"),
                     "\xEF\xBB\xBF{\r\n\t:Loot: ['blade'] // sword\r\n}");
    expect_output("vlkcheck .", 0, "");
}

Test(vlk_rename, a_dry_run_prints_a_patch)
{
    put_game();
    expect_output("vlk rename --dry-run Item sword blade > d.patch", 0, "");
    cr_expect_str_eq(contents("levels/cave.vlk"), CAVE);
    expect_part(contents("d.patch"), "+{:Loot: [\"blade\", \"apple\"] :Prices: {:blade: 3}}\n");
    expect_part(contents("d.patch"), "-  {:Id: \"sword\"   :Name: \"sword\"},\n");
}

Test(vlk_rename, nothing_is_written_unless_all_is_well)
{
    put_game();
    expect_unchanged("vlk rename Item sword apple", 1, "is taken, at items/food.vlk:1");
    expect_unchanged("vlk rename Item swrod blade", 1, "(did you mean \"sword\"?)");
    expect_unchanged("vlk rename Itme sword blade", 2, "(did you mean Item?)");
    expect_unchanged("vlk rename Item sword Blade", 1, "that matches [a-z_]+");
    expect_unchanged("vlk rename Item sword nothing", 1, "levels/cave.vlk:1:10: error: ");
    expect_unchanged("vlk rename Item sword ''", 2, "the new id is empty");
    put("levels/z.vlk", "{:Loot: ['sword' 'apple']}");
    expect_unchanged("vlk rename Item sword blade", 1, "levels/z.vlk:1:18: error: ");
    put("levels/z.vlk", "{:Lot: ['sword']}");
    expect_unchanged("vlk rename Item sword blade", 1, "levels/z.vlk:1:9: error: {}{Lot}[0]: may");
    put("levels/z.vlk", "{:Loot: [] :Prices: {:sword: 1 :blade: 2}}");
    expect_unchanged("vlk rename Item sword blade", 1, "levels/z.vlk:1:");
    put("levels/z.vlk", "{:Loot: []}");
    put("items/z.vlk", "[{:Id: 'sword'}]");
    expect_unchanged("vlk rename Item sword blade", 1, "items/weapons.vlk:3 and items/z.vlk:1");
}

Test(vlk_rename, an_unrelated_mistake_does_not_stop_it)
{
    put_game();
    put("levels/z.vlk", "{:Loot: ['gone'] :Extra: 1}");
    expect_output("vlk rename Item sword blade", 0, "changed 2 of 2 files\n");
}

Test(vlk_rename, a_failed_write_names_what_was_written)
{
    put_game();
    expect_output("{ echo \"{:Loot: ['sword']}\"; seq 9000 | sed 's|^|// |'; } > levels/big.vlk", 0,
                  "");
    outcome failed = run("ulimit -f 8; vlk rename Item sword blade");
    cr_expect_eq(failed.status, 2);
    expect_part(failed.err, "written: items/weapons.vlk\nnot written: levels/big.vlk\n"
                            "not written: levels/cave.vlk\n");
}

Test(vlk_rename, a_kind_that_is_not_shared_is_renamed_in_one_file)
{
    put_game();
    put("levels/a.vlk", "{:Loot: [] :Rooms: [7] :Start: 7}");
    put("levels/b.vlk", "{:Loot: [] :Rooms: [7]}");
    expect_refusal("vlk rename Room 7 8", 1, "such as levels/a.vlk and levels/b.vlk");
    expect_output("vlk rename Room 7 8 levels/a.vlk && vlk rename Room 7 hall", 0, "");
    cr_expect_str_eq(contents("levels/a.vlk"), "{:Loot: [] :Rooms: [8] :Start: 8}");
    cr_expect_str_eq(contents("levels/b.vlk"), "{:Loot: [] :Rooms: [\"hall\"]}");
}

Test(vlk_rename, it_needs_a_project)
{
    expect_refusal("vlk rename Item a b", 2, "it needs a .valkor file");
    expect_refusal("vlk rename Item a b absent", 2, "there is no such file or folder");
}
