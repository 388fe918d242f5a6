/* vlk init, under the real git. */
#include "shell.h"

#include <stdlib.h>

#define ATTRIBUTES "*.vlk text merge=valkor\n*.lyr text merge=valkor\n*.vlkb binary\n"

static void enter_new_repository(void)
{
    scratch_enter();
    setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1);
    setenv("GIT_CONFIG_NOSYSTEM", "1", 1);
    expect_output("git init -q -b main && git config user.name test &&"
                  "git config user.email test@example.invalid",
                  0, "");
}

TestSuite(init, .init = enter_new_repository, .fini = scratch_leave);

Test(init, sets_up_a_project_that_git_merges_by_structure)
{
    expect_output("vlk init", 0,
                  "wrote .valkor\nwrote .gitattributes\nset merge.valkor.driver\n"
                  "set merge.valkor.recursive\n");
    cr_expect_str_eq(contents(".gitattributes"), ATTRIBUTES);
    expect_output("vlkfmt --check .valkor", 0, "");
    put("a.vlk", "[{:A:1\n:B:1}]");
    expect_output("vlkfmt -w a.vlk && git add a.vlk .gitattributes && git commit -qm start &&"
                  "git checkout -qb side && vlk set a.vlk '[0].A' 2 && git commit -qam a &&"
                  "git checkout -q main && vlk set a.vlk '[0].B' 3 && git commit -qam b &&"
                  "git merge -q --no-edit side > /dev/null && cat a.vlk",
                  0, "[\n  {:A: 2 :B: 3},\n]");
}

Test(init, keeps_the_recipe_of_the_manual_as_its_own)
{
    expect_output(
        "sed -n '/^git config merge.valkor.driver/,/^git config merge.valkor.recursive/p' "
        "'" SOURCE_ROOT "/docs/git.md' | sh -e && vlk init > /dev/null && vlk init",
        0,
        "kept .valkor\nkept .gitattributes\nkept merge.valkor.driver\n"
        "kept merge.valkor.recursive\n");
}

Test(init, overwrites_nothing)
{
    put(".valkor", "{:Extensions: [\"vlk\", \".prefab\"]}");
    put(".gitattributes", "*.vlk merge=mine\r\n*.prefab -text\r\n*.vlkb filter=lfs -text");
    expect_part(run("git config merge.valkor.driver mine && vlk init").out,
                "kept merge.valkor.driver, which is not");
    expect_output("git config merge.valkor.driver", 0, "mine\n");
    cr_expect_str_eq(contents(".valkor"), "{:Extensions: [\"vlk\", \".prefab\"]}");
    cr_expect_str_eq(contents(".gitattributes"), "*.vlk merge=mine\r\n*.prefab -text\r\n"
                                                 "*.vlkb filter=lfs -text\r\n"
                                                 "*.prefab merge=valkor\r\n");
    expect_part(run("mkdir 'sub folder' && vlk init 'sub folder' && test ! -e sub*/.valkor").out,
                "kept .valkor\nwrote sub folder/.gitattributes\n");
}

Test(init, does_not_write_through_a_link)
{
    put("other", "mine\n");
    outcome result = run("ln -s other .gitattributes && vlk init");
    cr_expect_eq(result.status, 2);
    expect_part(result.err, "not a link");
    cr_expect_str_eq(contents("other"), "mine\n");
}

Test(init, says_why_it_set_no_driver)
{
    outcome result = run("GIT_DIR=absent vlk init");
    cr_expect_eq(result.status, 0);
    expect_part(result.err, "no repository here");
    cr_expect_str_eq(contents(".gitattributes"), ATTRIBUTES);
    expect_part(run("vlk=$(command -v vlk) && PATH=/absent \"$vlk\" init").err, "could not be run");
    expect_refusal("vlk init absent", 2, "no such folder");
}
