/* vlk diff --patch, vlk patch and vlk patch --check. */
#include "shell.h"

TOOL_SUITE(vlk_patch);

#define BASE "{ :Gold: 1 // kept\n  :Items: [{:Id: \"a\" :N: 1}] }\n"
#define PATCHED "{ :Gold: 2 // kept\n  :Items: [{:Id: \"a\" :N: 1}] }\n"
#define PATCH_OF(steps) "{:Patch: 1 :Steps: [\n" steps "]}\n"
#define SET_GOLD PATCH_OF("{:Set: \"Gold\" :To: 2}")

Test(vlk_patch, a_diff_prints_a_patch_with_the_status_of_any_diff)
{
    put("a.vlk", BASE);
    put("b.json", "{\"Gold\": 2, \"Items\": [{\"Id\": \"a\", \"N\": 1}]}");
    expect_output("vlk diff --patch a.vlk b.json", 1,
                  "{\n  :Patch: 1\n  :Steps: [{:Set: \"Gold\" :To: 2}]\n}\n");
    expect_output("vlk diff --patch a.vlk a.vlk", 0, "{\n  :Patch: 1\n  :Steps: []\n}\n");
    expect_output("vlk diff --patch -q a.vlk b.json", 1, "");
    expect_refusal("vlk diff --patch --exact a.vlk b.json", 2, "--exact");
    expect_output("vlk diff --patch a.vlk b.json | vlk patch a.vlk -", 0, "");
    cr_assert_str_eq(contents("a.vlk"), PATCHED);
}

Test(vlk_patch, takes_standard_input_a_binary_file_and_a_dry_run)
{
    put("a.vlk", BASE);
    put("p.vlk", SET_GOLD);
    expect_output("vlk patch - p.vlk <a.vlk", 0, PATCHED);
    expect_part(run("vlk patch --dry-run a.vlk p.vlk").out, "+{ :Gold: 2 // kept\n");
    cr_assert_str_eq(contents("a.vlk"), BASE);
    expect_output("vlk convert a.vlk a.vlkb && vlk patch a.vlkb p.vlk && vlk get a.vlkb Gold", 0,
                  "2\n");
    expect_refusal("vlk patch -n a.vlkb p.vlk", 2, "--dry-run");
}

Test(vlk_patch, a_step_that_fails_is_shown_and_the_file_stays)
{
    put("a.vlk", BASE);
    put("p.vlk", PATCH_OF("{:Set: \"Gold\" :To: 2},\n{:Remove: \"Itms\"}"));
    expect_refusal("vlk patch a.vlk p.vlk", 1,
                   "p.vlk:3:2: error: {} has nothing at Itms (did you mean Items?)\n"
                   "{:Remove: \"Itms\"}]}\n ^\n");
    expect_refusal("vlk patch p.vlk a.vlk", 1, "a.vlk:1:1: error: this is not a patch");
    expect_refusal("vlk patch a.vlk absent.vlk", 2, "absent.vlk");
    expect_refusal("vlk patch - -", 2, "only one of the files");
    cr_assert(run("vlk patch a.vlk").status == 2 && run("vlk patch --check a.vlk").status == 2);
    cr_assert_str_eq(contents("a.vlk"), BASE);
}

Test(vlk_patch, writers_that_compete_lose_nothing)
{
    put("a.vlk", "[]\n");
    put("p.vlk", PATCH_OF("{:Add: \"[+]\" :Value: 1}"));
    expect_output("for i in 1 2 3 4 5; do vlk patch a.vlk p.vlk & done; wait; cat a.vlk", 0,
                  "[1, 1, 1, 1, 1]\n");
}

Test(vlk_patch, a_check_reports_what_two_mods_both_set_and_goes_on_after_a_broken_one)
{
    put("a.vlk", BASE);
    put("one.vlk", SET_GOLD);
    put("two.vlk", PATCH_OF("{:Set: \"Items[Id=a].N\" :To: 2}"));
    put("bad.vlk", PATCH_OF("{:Set: \"Items[Id=a].N\" :To: 3}, {:Add: \"Items\" :Value: 1}"));
    put("three.vlk", PATCH_OF("\n{:Set: \"Gold\" :To: 3}"));
    expect_output("vlk patch --check a.vlk one.vlk two.vlk", 0, "");
    outcome found = run("vlk patch --check a.vlk one.vlk bad.vlk two.vlk three.vlk");
    cr_assert_eq(found.status, 1);
    expect_part(found.err, "bad.vlk:2:34: error: {} has Items already");
    expect_part(found.out, "three.vlk:3:2: warning: {}{Gold} is also set by one.vlk:2");
    cr_assert(!strstr(found.out, "two.vlk"), "%s", found.out);
    cr_assert_str_eq(contents("a.vlk"), BASE);
}
