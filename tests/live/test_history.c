/* Inserting, moving and renaming, and undoing and redoing them. */
#include "live_rig.h"

TestSuite(history, .init = rig_start, .fini = live_stop);

Test(history, takes_back_every_kind_of_edit)
{
    live_load(FULL_TEXT, 0);
    Part *horn = rig.node.parts.items[0];
    vlk_log *log = &rig.log;
    must(vlk_live_set(live, "Name", "'New'", log) && vlk_live_set(live, "Extra.gold", "5", log) &&
         vlk_live_insert(live, "Kids[0]", "{ :Id: 'first' }", log) &&
         vlk_live_move(live, "Scores.a", 0, log) && vlk_live_remove(live, "Parts.Horn", log) &&
         vlk_live_rename(live, "Named.one", "two", log) &&
         vlk_live_set(live, "Away", "null", log) &&
         vlk_live_set(live, "Kids[0].Id", "'second'", log));
    expect_text(rig.node.link.id, "two/horse");
    Node edited = {0};
    must(vlk_bind_copy(rig.binder, VLK_TABLE(Node), &edited, &rig.node, log));
    size_t count = 0;
    while (vlk_live_undo(live, log))
        count++;
    cr_expect(count == 8 && rig.node.parts.items[0] == horn);
    expect_text(rig_save(), FULL_TEXT);
    while (vlk_live_redo(live, log))
        count--;
    cr_expect(count == 0 && vlk_bind_equal(VLK_TABLE(Node), &edited, &rig.node));
    vlk_bind_free(rig.binder, VLK_TABLE(Node), &edited);
}

Test(history, renames_an_id_in_a_list_and_its_references)
{
    live_load("{ :Link: 'a/horse' :Kids: [{ :Id: 'a' :Prefab: 'cart' }, { :Link: '/a' }] }", 0);
    must(vlk_live_rename(live, "Kids[0]", "b", &rig.log));
    expect_text(rig_save(),
                "{ :Link: 'b/horse' :Kids: [{ :Id: 'b' :Prefab: 'cart' }, { :Link: '/b' }] }");
    cr_expect(!vlk_live_rename(live, "Kids[1]", "c", &rig.log));
    must(vlk_live_undo(live, &rig.log));
    expect_text(rig.node.link.id, "a/horse");
    cr_expect_eq(rig.node.kids.items[1].link.target, rig.node.kids.items);
}

Test(history, refuses_a_wrong_edit_and_records_nothing)
{
    live_load(FULL_TEXT, 0);
    vlk_log *log = &rig.log;
    cr_expect(!vlk_live_insert(live, "Scores.a", "1", log) &&
              !vlk_live_insert(live, "Name", "'x'", log) &&
              !vlk_live_insert(live, "Counts[3]", "1", log) &&
              !vlk_live_move(live, "Counts[0]", 2, log) &&
              !vlk_live_move(live, "Size[0]", 1, log) &&
              !vlk_live_rename(live, "Scores.a", "b", log) &&
              !vlk_live_rename(live, "Parts.Horn", "Tyre", log) &&
              !vlk_live_rename(live, "Named.one", "kid", log));
    expect_text(rig.rules,
                "0:0 duplicate-key, 0:0 bad-argument, 0:0 unknown-path, 0:0 bad-argument, "
                "0:0 bad-argument, 0:0 duplicate-key, 0:0 bad-argument, 0:0 duplicate-id, 0:0 "
                "dangling-reference");
    cr_expect(!vlk_live_can_undo(live));
    expect_text(rig_save(), FULL_TEXT);
}

Test(history, undoes_a_group_as_one_and_forgets_the_redo_at_a_new_edit)
{
    live_load("{}", 0);
    must(vlk_live_set(live, "Home.X", "2", &rig.log));
    vlk_live_begin_group(live);
    must(vlk_live_set(live, "Home.X", "3", &rig.log) &&
         vlk_live_set(live, "Home.Y", "4", &rig.log));
    vlk_live_end_group(live);
    cr_expect(vlk_live_undo(live, &rig.log) && rig.node.home.x == 2 && rig.node.home.y == 9);
    cr_expect(vlk_live_redo(live, &rig.log) && rig.node.home.x == 3 && rig.node.home.y == 4);
    must(vlk_live_undo(live, &rig.log) && vlk_live_set(live, "Home.X", "5", &rig.log));
    cr_expect(!vlk_live_can_redo(live));
}

Test(history, finds_its_target_after_a_reload_or_says_that_it_is_gone)
{
    live_load("{ :Kids: [{ :Id: 'a' }, { :Id: 'b' }] }", 0);
    must(vlk_live_set(live, "Kids[1].Name", "'B'", &rig.log) &&
         vlk_live_set(live, "Kids[0].Name", "'A'", &rig.log));
    must(live_reload("{ :Kids: [{ :Id: 'c' }, { :Id: 'd' }, { :Id: 'b' }] }"));
    cr_expect(!vlk_live_undo(live, &rig.log));
    expect_message("cannot be undone, as what it changed is gone");
    must(vlk_live_undo(live, &rig.log));
    expect_text(rig.node.kids.items[2].name, "nobody");
}

Test(history, stays_within_its_limit)
{
    live_load("{}", 4000);
    size_t before = rig.heap.live;
    for (int i = 0; i < 300; i++) {
        char text[600];
        snprintf(text, sizeof text, "'%0500d'", i);
        must(vlk_live_set(live, "Name", text, &rig.log));
    }
    cr_expect_lt(rig.heap.live - before, 8000);
    int count = 0;
    while (vlk_live_undo(live, &rig.log))
        count++;
    cr_expect(count >= 4 && count < 8 && strtol(rig.node.name, NULL, 10) == 299 - count, "%d",
              count);
}
