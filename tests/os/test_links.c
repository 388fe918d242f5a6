#include "os/os.h"
#include "sandbox.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

SANDBOXED_SUITE(links);

static void make_link(const char *path, const char *target)
{
    cr_assert(symlink(target, path) == 0);
}

static bool is_link(const char *path)
{
    return S_ISLNK(status_of(path).st_mode);
}

Test(links, a_chain_is_followed_and_kept)
{
    cr_assert(mkdir("a", 0755) == 0 && mkdir("b", 0755) == 0);
    put_file("b/level.vlk", OLD_TEXT);
    cr_assert(chmod("b/level.vlk", 0604) == 0);
    char absolute[PATH_MAX];
    cr_assert(realpath("b/level.vlk", absolute));
    make_link("first", "a/second");
    make_link("a/second", "../b/third");
    make_link("b/third", absolute);

    expect_saved("first", NEW_TEXT);
    cr_expect(file_holds("b/level.vlk", NEW_TEXT));
    cr_expect_eq(mode_of("b/level.vlk"), 0604);
    cr_expect(is_link("first") && is_link("a/second") && is_link("b/third"));
    cr_expect_eq(count_entries(".") + count_entries("a") + count_entries("b"), 6);
}

Test(links, a_dangling_link_gets_its_file)
{
    cr_assert(mkdir("a", 0755) == 0);
    make_link("first", "a/second");
    make_link("a/second", "level.vlk");
    expect_saved("first", NEW_TEXT);
    cr_expect(file_holds("a/level.vlk", NEW_TEXT));
    cr_expect(is_link("first") && is_link("a/second"));
}

Test(links, dot_dot_starts_from_where_the_link_really_is)
{
    cr_assert(mkdir("a", 0755) == 0 && mkdir("a/b", 0755) == 0);
    make_link("shortcut", "a/b");
    make_link("a/b/link", "../level.vlk");
    expect_saved("shortcut/link", NEW_TEXT);
    cr_expect(file_holds("a/level.vlk", NEW_TEXT));
    cr_expect_eq(count_entries("."), 2);
}

Test(links, a_link_that_leads_nowhere_is_refused_and_kept)
{
    make_link("ping", "pong");
    make_link("pong", "ping");
    make_link("lost", "absent/level.vlk");
    make_link("folder", ".");
    expect_refused("ping", "cannot write: Too many levels of symbolic links");
    expect_refused("lost", "cannot write: No such file or directory");
    expect_refused("folder", "cannot write: it is a folder, not a file");
    cr_expect(is_link("ping") && is_link("lost") && is_link("folder"));
    cr_expect_eq(count_entries("."), 4);
}

Test(links, another_hard_link_keeps_the_old_text)
{
    put_file("level.vlk", OLD_TEXT);
    cr_assert(link("level.vlk", "backup") == 0);
    expect_saved("level.vlk", NEW_TEXT);
    cr_expect(file_holds("backup", OLD_TEXT));
}

Test(links, one_file_is_known_under_any_name)
{
    const vlk_allocator allocator = {0};
    put_file("level.vlk", OLD_TEXT);
    put_file("copy", OLD_TEXT);
    make_link("link", "level.vlk");
    cr_expect(vlk__os_same_file("./level.vlk", "link", &allocator));
    cr_expect_not(vlk__os_same_file("level.vlk", "copy", &allocator));
    cr_expect_not(vlk__os_same_file("level.vlk", "absent", &allocator));
    cr_expect_not(vlk__os_same_file("absent", "absent", &allocator));
}
