/* The recipes of docs/git.md, under the real git. */
#include "shell.h"

#include <stdlib.h>

static void expect_success(const char *command)
{
    outcome result = run(command);
    cr_assert_eq(result.status, 0, "%s\n%s%s", command, result.out, result.err);
}

static void enter_repository(void)
{
    scratch_enter();
    setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1);
    setenv("GIT_CONFIG_NOSYSTEM", "1", 1);
    put(".gitattributes", "*.vlk text merge=valkor\n");
    expect_success("git init -q -b main && git config user.name test &&"
                   "git config user.email test@example.invalid &&"
                   "sed -n '/^git config merge.valkor.driver/,/^git config "
                   "merge.valkor.recursive/p' '" SOURCE_ROOT "/docs/git.md' | sh -e &&"
                   "git add .gitattributes && git commit -qm start");
}

TestSuite(git, .init = enter_repository, .fini = scratch_leave);

static void commit_level(const char *text)
{
    put("my level.vlk", text);
    expect_success("git add 'my level.vlk' && git commit -qm edit");
}

/* Without a base, both branches add the file. */
static void make_branches(const char *base, const char *ours, const char *theirs)
{
    if (base)
        commit_level(base);
    expect_success("git checkout -qb side");
    commit_level(theirs);
    expect_success("git checkout -q main");
    commit_level(ours);
}

Test(git, merges_objects_that_two_people_added_in_one_place)
{
    make_branches("[\n  {:Id: 1},\n]\n", "[\n  {:Id: 1},\n  {:Id: 2}, // ours\n]\n",
                  "[\n  {:Id: 1 :X: 5},\n  // theirs\n  {:Id: 3},\n]\n");
    expect_success("git merge -q --no-edit side && git diff --exit-code HEAD");
    cr_expect_str_eq(contents("my level.vlk"),
                     "[\n  {:Id: 1 :X: 5},\n  {:Id: 2}, // ours\n  // theirs\n  {:Id: 3},\n]\n");
}

Test(git, rebases_a_file_that_both_branches_added)
{
    make_branches(NULL, "{:A: 1}", "{:B: 2}");
    expect_success("git rebase -q side");
    cr_expect_str_eq(contents("my level.vlk"), "{:B: 2 :A: 1}");
}

Test(git, stops_at_a_real_conflict)
{
    make_branches("{\n  :A: 1\n  :B: 1\n}\n", "{\n  :A: 2\n  :B: 1\n}\n",
                  "{\n  :A: 3\n  :B: 4\n}\n");
    outcome result = run("git merge side");
    cr_expect_eq(result.status, 1);
    expect_part(result.err, "my level.vlk:2:1: error: {}{A}: changed by both sides");
    expect_output("git diff --name-only --diff-filter=U", 0, "my level.vlk\n");
    cr_expect_str_eq(contents("my level.vlk"),
                     "{\n<<<<<<< ours\n  :A: 2\n=======\n  :A: 3\n>>>>>>> theirs\n  :B: 4\n}\n");
}

Test(git, follows_the_conflict_style)
{
    make_branches("[1]\n", "[2]\n", "[3]\n");
    cr_expect_eq(run("git -c merge.conflictStyle=diff3 merge side").status, 1);
    cr_expect_str_eq(contents("my level.vlk"),
                     "<<<<<<< ours\n[2]\n||||||| base\n[1]\n=======\n[3]\n>>>>>>> theirs\n");
}

Test(git, marks_the_differences_when_vlk_is_missing)
{
    make_branches("{\n  :A: 1\n}\n", "{\n  :A: 2\n}\n", "{\n  :A: 3\n}\n");
    cr_expect_eq(run("mkdir .git/bin && ln -s \"$(command -v git)\" .git/bin && PATH=$PWD/.git/bin "
                     "git merge side")
                     .status,
                 1);
    expect_part(contents("my level.vlk"),
                "<<<<<<< ours\n  :A: 2\n=======\n  :A: 3\n>>>>>>> theirs\n");
}

/* Each branch merges the other's first commit, so they have two common ancestors. */
static void cross_branches(const char *ours, const char *theirs)
{
    expect_success("git branch first && git merge -q --no-commit side; true");
    commit_level(ours);
    expect_success("git checkout -q side && git merge -q --no-commit first; true");
    commit_level(theirs);
    expect_success("git checkout -q main");
}

Test(git, keeps_a_revert_after_a_criss_cross_merge)
{
    make_branches("{:A: 1 :B: 1 :C: 1}", "{:A: 2 :B: 1 :C: 1}", "{:A: 1 :B: 2 :C: 1}");
    cross_branches("{:A: 2 :B: 2 :C: 3}", "{:A: 1 :B: 1 :C: 1}");
    expect_success("git merge -q --no-edit side");
    cr_expect_str_eq(contents("my level.vlk"), "{:A: 1 :B: 1 :C: 3}");
}

Test(git, conflicts_where_a_criss_cross_merge_was_settled_both_ways)
{
    make_branches("{:A: 1}\n", "{:A: 2}\n", "{:A: 3}\n");
    cross_branches("{:A: 1}\n", "{:A: 3}\n");
    cr_expect_eq(run("git merge side").status, 1);
    cr_expect_str_eq(contents("my level.vlk"),
                     "<<<<<<< ours\n{:A: 1}\n=======\n{:A: 3}\n>>>>>>> theirs\n");
}

Test(git, shows_both_sides_when_one_is_invalid)
{
    make_branches("[1]\n", "[2]\n", INVALID);
    cr_expect_eq(run("git merge side").status, 1);
    cr_expect_str_eq(contents("my level.vlk"),
                     "<<<<<<< ours\n[2]\n=======\n" INVALID ">>>>>>> theirs\n");
}

Test(git, shows_changes_by_path_through_difftool)
{
    commit_level(TIDY);
    put("my level.vlk", "{:A: 2}");
    expect_part(run("git difftool --no-prompt --extcmd 'vlk diff'").out, "~ {}{A}: 1 -> 2\n");
}

Test(git, hook_judges_what_is_staged_by_the_project_file)
{
    expect_success("cp '" SOURCE_ROOT "/packaging/git-pre-commit.sh' .git/hooks/pre-commit");
    put(".valkor", "{:Layout: {:Indent: 4}}");
    expect_success("git add .valkor && git commit -qm settings");
    put("a b/-c.vlk", INVALID);
    expect_success("git add 'a b'");
    put("a b/-c.vlk", TIDY);
    expect_refusal("git commit -qm invalid", 1, "a b/-c.vlk:1:4: error");
    expect_refusal("git commit -qam unformatted", 1, "+    :A: 1");
    expect_success("vlkfmt -w 'a b' && git commit -qam formatted");
    expect_success("git rm -qr 'a b' && git commit -qm removed");
}

Test(git, hooks_run_under_the_pre_commit_framework)
{
    if (run("command -v pre-commit").status != 0)
        cr_skip_test("pre-commit is not installed");
    put("good.vlk", UNTIDY);
    put("bad.lyr", INVALID);
    put("other.txt", INVALID);
    expect_success(
        "cp '" SOURCE_ROOT "/.pre-commit-hooks.yaml' . &&"
        "git add .pre-commit-hooks.yaml good.vlk bad.lyr other.txt && git commit -qm all");
    outcome result = run("PRE_COMMIT_HOME=$PWD/.git/cache pre-commit try-repo . --all-files");
    cr_expect_eq(result.status, 1, "%s%s", result.out, result.err);
    expect_part(result.out, "hook id: vlkcheck");
    expect_part(result.out, "bad.lyr:1:4: error");
    cr_expect_null(strstr(result.out, "other.txt"));
    cr_expect_str_eq(contents("good.vlk"), TIDY);
}
