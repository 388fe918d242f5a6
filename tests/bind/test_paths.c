/* The paths of prefabs on a real file system. Each test runs in a folder of its own. */
#include "rig.h"

#include <sys/stat.h>
#include <unistd.h>

static vlk_binder *on_disk;

static void start_on_disk(void)
{
    rig_start();
    on_disk = vlk_binder_new(&(vlk_binder_options){.allocator = heap_allocator(&rig.heap)});
}

static void stop_on_disk(void)
{
    vlk_binder_free(on_disk);
    rig_stop();
}

TestSuite(paths, .init = start_on_disk, .fini = stop_on_disk, .timeout = 20);

static void enter_folder(const char *name, const char *setup)
{
    char command[1024];
    (void)snprintf(command, sizeof command, "rm -rf %s && mkdir %s && cd %s && %s", name, name,
                   name, setup);
    cr_assert_eq(chdir(BUILD_ROOT), 0);
    cr_assert_eq(system(command), 0); /* NOLINT(cert-env33-c) */
    cr_assert_eq(chdir(name), 0);
}

static bool load_file(const char *path)
{
    vlk_doc_free(rig.doc);
    rig.doc = vlk_read_file(path, NULL, NULL);
    rig_forget_findings();
    return vlk_bind_load(on_disk, VLK_TABLE(Node), &rig.node, rig.doc, &rig.log);
}

static const char *saved_path(vlk_binder *binder, vlk_doc *doc, const char *file)
{
    static char path[256];
    cr_assert(vlk_bind_save_file(binder, VLK_TABLE(Node), &rig.node, doc, file, NULL, &rig.log),
              "%s", rig.messages);
    vlk_doc *saved = vlk_read_file(file, NULL, NULL);
    (void)snprintf(path, sizeof path, "%s", vlk_get_text(vlk_find(vlk_root(saved), "Prefab")).data);
    vlk_doc_free(saved);
    return path;
}

#define LINKED_LEVELS                                                                              \
    "mkdir -p shared/levels game/saves && ln -s ../shared/levels game/levels && "                  \
    "echo '{ :Prefab: \"../crate.vlk\" }' >shared/levels/a.vlk && "                                \
    "echo '{ :Name: \"beside the link\" }' >game/crate.vlk"

Test(paths, climbs_out_of_a_linked_folder_as_the_system_does)
{
    enter_folder("bind_linked", LINKED_LEVELS " && echo '{ :Name: \"real\" }' >shared/crate.vlk");
    cr_assert(load_file("game/levels/a.vlk"), "%s", rig.messages);
    expect_text(rig.node.name, "real");
    expect_text(saved_path(on_disk, rig.doc, "game/levels/b.vlk"), "../crate.vlk");
    expect_text(saved_path(on_disk, NULL, "shared/levels/c.vlk"), "../crate.vlk");
    saved_path(on_disk, rig.doc, "game/saves/d.vlk");
    cr_assert(load_file("game/saves/d.vlk"), "%s", rig.messages);
    expect_text(rig.node.name, "real");
}

Test(paths, saves_a_path_that_works_from_inside_a_linked_folder)
{
    enter_folder("bind_into_link",
                 LINKED_LEVELS " && echo '{ :Prefab: \"crate.vlk\" }' >game/a.vlk");
    cr_assert(load_file("game/a.vlk"));
    expect_text(saved_path(on_disk, rig.doc, "game/levels/b.vlk"), "../../game/crate.vlk");
}

Test(paths, takes_back_a_linked_step_if_the_system_finds_nothing)
{
    enter_folder("bind_by_text", LINKED_LEVELS);
    cr_assert(load_file("game/levels/a.vlk"), "%s", rig.messages);
    expect_text(rig.node.name, "beside the link");
}

Test(paths, finds_a_cycle_through_a_link)
{
    enter_folder("bind_cycle",
                 LINKED_LEVELS " && echo '{ :Prefab: \"levels/a.vlk\" }' >shared/crate.vlk");
    cr_expect(!load_file("game/levels/a.vlk"));
    expect_text(rig.rules, "1:12 prefab-cycle");
}

Test(paths, refuses_a_pipe_without_waiting)
{
    enter_folder("bind_pipe", "mkfifo pipe.vlk && echo '{ :Prefab: \"pipe.vlk\" }' >a.vlk");
    cr_expect(!load_file("a.vlk"));
    expect_text(rig.rules, "1:12 bad-prefab");
    expect_message("pipe or a device");
}

Test(paths, leaves_what_read_prefab_supplies_apart_from_the_current_folder)
{
    enter_folder("bind_supplied", "mkdir inner");
    cr_assert_eq(chdir("inner"), 0);
    must_load("{ :Prefab: \"cart\" }");
    expect_text(saved_path(rig.binder, rig.doc, BUILD_ROOT "/bind_supplied/a.vlk"), "cart");
    expect_text(saved_path(rig.binder, rig.doc, "../b.vlk"), "cart");
    expect_text(saved_path(rig.binder, NULL, "../c.vlk"), "cart");
}
