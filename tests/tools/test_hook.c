/* The pre-commit hooks, under the real git and the real pre-commit. */
#include "shell.h"

#include <stdlib.h>

static void expect_success(const char *command)
{
    outcome result = run(command);
    cr_assert_eq(result.status, 0, "%s\n%s%s", command, result.out, result.err);
}

static void enter_with_hook(void)
{
    scratch_enter();
    setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1);
    setenv("GIT_CONFIG_NOSYSTEM", "1", 1);
    expect_success("git init -q && git config user.name test && git config core.safecrlf false &&"
                   "git config user.email test@example.invalid &&"
                   "cp '" SOURCE_ROOT "/packaging/git-pre-commit.sh' .git/hooks/pre-commit");
}

TestSuite(hook, .init = enter_with_hook, .fini = scratch_leave);

static void put_project_with_assets(void)
{
    put(".valkor", "{:Schemas: {:maps/: 'rules/map rules.txt'}}");
    put("rules/map rules.txt", "{:Schema: 1 :Root: 'file[]'}");
    put("art/é oak.png", "pixels");
    put("maps/a.vlk", "[\"../art/é oak.png\"]\n");
}

Test(hook, finds_assets_that_are_staged_linked_or_ignored_and_no_others)
{
    put_project_with_assets();
    put(".gitignore", "/baked/\n");
    put("baked/light.bin", "");
    put("maps/b.vlk", "[\"../baked/light.bin\", \"art/é oak.png\"]\n");
    expect_success("ln -s ../art maps/art && git add . && git commit -qm first");
    put("art/new.png", "");
    put("maps/C.VLK", "[\"../art/new.png\"]\n");
    expect_refusal("git add maps && git commit -qm forgotten", 1, "there is no such file");
    expect_success("git add art && git commit -qm added");
}

Test(hook, works_in_a_sparse_checkout)
{
    put_project_with_assets();
    expect_success("git add . && git commit -qm first &&"
                   "git sparse-checkout set --sparse-index maps && test ! -e rules");
    put("maps/b.vlk", "[\"../art/é oak.png\"]\n");
    expect_success("git add maps && git commit -qm good");
    put("maps/b.vlk", "[[]]\n");
    expect_refusal("git commit -qam bad", 1, "maps/b.vlk:1:2: error");
}

Test(hook, leaves_line_endings_to_git_only_where_git_converts_them)
{
    put(".valkor", "{:Layout: {:Eol: 'lf'}}");
    put("crlf/.valkor", "{:Layout: {:Eol: 'crlf'}}");
    put("a.vlk", TIDY);
    put("crlf/a.vlk", "{\r\n  :A: 1\r\n}\r\n");
    expect_success("git config core.autocrlf true && git add . && git commit -qm converted");
    put("crlf/a.vlk", "{\r\n  :A: 2\r\n}\r\n");
    expect_success("git config core.autocrlf input && git commit -qam input");
    put("a.vlk", UNTIDY);
    expect_refusal("git commit -qam unformatted", 1, "+  :A: 1");
    put("a.vlk", "{\r\n  :A: 2\r\n}\r\n");
    expect_refusal("git config --unset core.autocrlf && git add a.vlk && git commit -qm wrong", 1,
                   "+++ b/a.vlk");
}

Test(hook, passes_over_excluded_files)
{
    put(".valkor", "{:Exclude: ['baked/']}");
    put("baked/a.vlk", INVALID);
    put("baked/b.vlk", UNTIDY);
    expect_success("cp '" SOURCE_ROOT
                   "/.pre-commit-hooks.yaml' . && git add . && git commit -qm a");
    if (run("command -v pre-commit").status != 0)
        cr_skip_test("pre-commit is not installed");
    expect_success("PRE_COMMIT_HOME=$PWD/.git/cache pre-commit try-repo . --all-files");
    cr_expect_str_eq(contents("baked/b.vlk"), UNTIDY);
}
