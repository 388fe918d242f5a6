#include "base/text.h"
#include "os/os.h"
#include "sandbox.h"
#include "support/allocator.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

SANDBOXED_SUITE(permissions);

static void put_owned_file(const char *path, uid_t user, gid_t group, mode_t mode)
{
    put_file(path, OLD_TEXT);
    if (geteuid() != 0 || chown(path, user, group) != 0)
        cr_skip_test("only root can give a file away");
    cr_assert(chmod(path, mode) == 0);
}

Test(permissions, the_mode_is_kept_whatever_the_umask)
{
    const mode_t modes[] = {0600, 0640, 0666, 0755, 04755};
    umask(077);
    put_file("level.vlk", OLD_TEXT);
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        cr_assert(chmod("level.vlk", modes[i]) == 0);
        expect_saved("level.vlk", NEW_TEXT);
        cr_expect_eq(mode_of("level.vlk"), modes[i]);
    }
}

Test(permissions, a_new_file_follows_the_umask)
{
    umask(002);
    expect_saved("shared", NEW_TEXT);
    umask(077);
    expect_saved("private", NEW_TEXT);
    cr_expect_eq(mode_of("shared"), 0664);
    cr_expect_eq(mode_of("private"), 0600);
}

Test(permissions, root_keeps_the_owner)
{
    put_owned_file("level.vlk", 1234, 5678, 0640);
    expect_saved("level.vlk", NEW_TEXT);
    cr_expect_eq(status_of("level.vlk").st_uid, 1234);
    cr_expect_eq(status_of("level.vlk").st_gid, 5678);
}

Test(permissions, a_new_owner_does_not_inherit_set_id_bits)
{
    put_owned_file("level.vlk", 1234, 5678, 06777);
    give_up_root();
    expect_saved("level.vlk", NEW_TEXT);
    cr_expect_eq(status_of("level.vlk").st_uid, ORDINARY_ID);
    cr_expect_eq(mode_of("level.vlk"), 0777);
}

Test(permissions, a_colleague_keeps_the_group)
{
    put_owned_file("level.vlk", 1234, ORDINARY_ID, 0664);
    /* New files in this folder start in another group. */
    give_up_root();
    regain_root();
    cr_assert(chown(".", ORDINARY_ID, 5678) == 0 && chmod(".", 02700) == 0);
    cr_assert(setegid(ORDINARY_ID) == 0 && seteuid(ORDINARY_ID) == 0);
    expect_saved("level.vlk", NEW_TEXT);
    cr_expect_eq(status_of("level.vlk").st_gid, ORDINARY_ID);
    cr_expect_eq(mode_of("level.vlk"), 0664);
}

Test(permissions, a_read_only_file_is_refused_by_name_even_for_root)
{
    const char *reason = "cannot write: the file is read-only (check it out, or make it writable)";
    put_file("level.vlk", OLD_TEXT);
    cr_assert(chmod("level.vlk", 0444) == 0 && symlink("level.vlk", "link") == 0);
    expect_refused("level.vlk", reason);
    expect_refused("link", reason);
    give_up_root();
    expect_refused("level.vlk", reason);
    cr_expect(file_holds("level.vlk", OLD_TEXT));
    cr_expect_eq(count_entries("."), 2);
}

Test(permissions, a_writable_folder_does_not_unlock_the_file_of_another_user)
{
    put_owned_file("level.vlk", 1234, 5678, 0644);
    give_up_root();
    expect_refused("level.vlk", "cannot write: Permission denied");
    cr_expect(file_holds("level.vlk", OLD_TEXT));
}

Test(permissions, a_read_only_folder_is_refused_rather_than_written_in_place)
{
    give_up_root();
    cr_assert(mkdir("a", 0700) == 0);
    put_file("a/level.vlk", OLD_TEXT);
    cr_assert(chmod("a", 0500) == 0);
    expect_refused("a/level.vlk", "cannot create a file in its folder: Permission denied");
    cr_assert(chmod("a", 0700) == 0);
    cr_expect(file_holds("a/level.vlk", OLD_TEXT));
}

Test(permissions, a_folder_that_cannot_be_listed_takes_a_save)
{
    give_up_root();
    cr_assert(mkdir("a", 0300) == 0);
    expect_saved("a/level.vlk", NEW_TEXT);
    cr_assert(chmod("a", 0700) == 0);
    cr_expect(file_holds("a/level.vlk", NEW_TEXT));
    cr_expect_eq(count_entries("a"), 1);
}

#ifdef __linux__
/* In the kernel's little-endian format: a version, then tag, rights and id for each entry. */
static const char access_list[] = "\x02\0\0\0"
                                  "\x01\0\x06\0\xFF\xFF\xFF\xFF" /* user::rw- */
                                  "\x02\0\x06\0\xD2\x04\0\0"     /* user:1234:rw- */
                                  "\x04\0\0\0\xFF\xFF\xFF\xFF"   /* group::--- */
                                  "\x10\0\x06\0\xFF\xFF\xFF\xFF" /* mask::rw- */
                                  "\x20\0\0\0\xFF\xFF\xFF\xFF";  /* other::--- */

static void set_list(const char *path, const char *name)
{
    if (setxattr(path, name, access_list, sizeof access_list - 1, 0) != 0)
        cr_skip_test("this file system has no access control lists");
}

Test(permissions, an_access_control_list_is_kept)
{
    put_file("level.vlk", OLD_TEXT);
    set_list("level.vlk", "system.posix_acl_access");
    expect_saved("level.vlk", NEW_TEXT);
    char found[sizeof access_list] = "";
    cr_expect_gt(getxattr("level.vlk", "system.posix_acl_access", found, sizeof found), 0);
    cr_expect_arr_eq(found, access_list, sizeof found);
}

Test(permissions, a_list_is_not_dropped_for_lack_of_memory)
{
    put_file("level.vlk", OLD_TEXT);
    set_list("level.vlk", "system.posix_acl_access");
    for (size_t request = 1, saved = false; !saved; request++) {
        test_heap heap = {.fail_at = request};
        vlk_allocator allocator = heap_allocator(&heap);
        saved = vlk__os_replace_file("level.vlk", VLK_LITERAL(NEW_TEXT), NULL, &allocator, NULL);
        cr_assert(file_holds("level.vlk", heap.failures ? OLD_TEXT : NEW_TEXT));
        cr_assert_gt(getxattr("level.vlk", "system.posix_acl_access", NULL, 0), 0);
        cr_assert(heap.live == 0 && count_entries(".") == 1);
    }
}

Test(permissions, a_file_does_not_gain_the_default_list_of_its_folder)
{
    put_file("level.vlk", OLD_TEXT);
    set_list(".", "system.posix_acl_default");
    expect_saved("level.vlk", NEW_TEXT);
    cr_expect(getxattr("level.vlk", "system.posix_acl_access", NULL, 0) < 0 && errno == ENODATA);
    cr_expect_eq(mode_of("level.vlk"), 0644);
}
#endif
