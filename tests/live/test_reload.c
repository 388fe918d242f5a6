/* Reloading a file into objects that the game has changed meanwhile. */
#include "live_rig.h"

#include "support/small_stack.h"

#include <valkor/patch.h>

TestSuite(reload, .init = rig_start, .fini = live_stop);

static Node *named(const char *id)
{
    return vlk_live_find(live, VLK_TABLE(Node), id);
}

Test(reload, writes_only_what_changed_in_the_file)
{
    live_load("{ :Named: { :a: { :Size: [1, 1] :Name: 'Ann' } :b: {} } }", 0);
    Node *a = named("a");
    a->size[0] = 5;
    a->frames = 99;
    must(live_reload("{ :Named: { :a: { :Size: [1.0, 1] :Name: 'Anna' } :b: {} } } // new"));
    cr_expect(named("a") == a && a->size[0] == 5 && a->frames == 99);
    expect_text(a->name, "Anna");
    expect_text(live_events, "~Named.a");
    must(live_reload("{ :Speed: 0 :Named: { :a: { :Size: [1, 2] :Name: 'Anna' } :b: {} } }"));
    cr_expect(a->size[0] == 1 && a->size[1] == 2);
    expect_text(live_events, "~Named.a ~");
}

Test(reload, changes_nothing_for_the_same_file)
{
    live_load(FULL_TEXT, 0);
    must(live_reload(FULL_TEXT));
    expect_text(live_events, "");
    expect_text(rig_save(), FULL_TEXT);
}

Test(reload, reaches_every_kind_of_member)
{
    live_load("{}", 0);
    must(live_reload(FULL_TEXT));
    expect_text(rig_save(), FULL_TEXT);
    must(live_reload(CART_TEXT));
    expect_text(rig_save(), CART_TEXT);
}

Test(reload, reports_each_object_and_links_again)
{
    live_load("{ :Link: 'a' :Named: { :a: { :Parts: { :Wheel: {} } } :b: {} } }", 0);
    Node *b = named("b");
    must(live_reload("{ :Link: 'c.d' :Named: { :c.d: { :Link: 'b' :Away: {} } :b: {} } }"));
    expect_text(live_events, "-Named.a.Parts.Wheel -Named.a +Named.\"c.d\" +Named.\"c.d\".Away ~");
    cr_expect(rig.node.link.target == named("c.d") && named("c.d")->link.target == b);
    cr_expect(named("c.d")->parent == &rig.node && !named("a"));
}

Test(reload, changes_nothing_for_a_file_with_an_error)
{
    static const char good[] = "{ :Link: 'a' :Kids: [{ :Id: 'a' }] }";
    live_load(good, 0);
    Node *kids = rig.node.kids.items;
    cr_expect(!live_reload("{ :Name: 'x' :Speed: 7 }"));
    expect_text(rig.rules, "1:22 out-of-range");
    cr_expect(!live_reload("{ :Name: 'x' :Link: 'a' }"));
    expect_text(rig.rules, "1:21 dangling-reference");
    /* This one is sound by itself, and clashes only with what the game added. */
    must(vlk_live_set(live, "Named.b", "{}", &rig.log));
    cr_expect(!live_reload("{ :Link: 'a' :Kids: [{ :Id: 'b' }, { :Id: 'a' }] }"));
    expect_text(rig.rules, "0:0 duplicate-id");
    cr_expect(rig.node.kids.items == kids && rig.node.link.target == kids &&
              rig.node.kids.count == 1);
    expect_text(live_events, "");
}

Test(reload, moves_the_elements_of_a_list_with_their_unsaved_members)
{
    live_load("{ :Link: 'b' :Kids: [{ :Id: 'a' }, { :Id: 'b' }] }", 0);
    rig.node.kids.items[1].frames = 7;
    must(live_reload("{ :Link: 'b' :Kids: [{ :Id: 'b' }, { :Id: 'c' }] }"));
    expect_text(live_events, "-Kids[0] >Kids[0] +Kids[1]");
    cr_expect(rig.node.kids.items[0].frames == 7 && rig.node.link.target == rig.node.kids.items);
}

Test(reload, recognises_elements_without_ids)
{
    live_load("{ :Spares: [{ :Type: 'Wheel' :Radius: 1 }, { :Type: 'Tyre' :Brand: 'x' }] }", 0);
    Part *tyre = rig.node.spares.items[1];
    tyre->mass = 50;
    must(live_reload("{ :Spares: [{ :Type: 'Horn' :Sound: 'beep' }, { :Type: 'Wheel' :Radius: 1 },"
                     " { :Type: 'Tyre' :Brand: 'x' :Radius: 3 }] }"));
    expect_text(live_events, "+Spares[0] ~Spares[2]");
    cr_expect(rig.node.spares.items[2] == tyre && tyre->mass == 50);
}

Test(reload, keeps_what_the_game_added_and_removed)
{
    live_load("{ :Named: { :a: {} :b: {} } }", 0);
    Node *spawned = vlk_live_spawn(live, "Named", "s", "cart", "{ :Link: '/b' }", &rig.log);
    must(spawned && vlk_live_remove(live, "Named.a", &rig.log));
    must(live_reload("{ :Named: { :a: { :Name: 'back?' } :c: {} } }"));
    cr_expect(named("s") == spawned && !named("a") && named("c") && !spawned->link.target);
    /* The reference that lost its target stands in the way of no other edit. */
    must(vlk_live_set(live, "Link", "'c'", &rig.log));
    cr_expect(!vlk_live_set(live, "Link", "'a'", &rig.log));
}

Test(reload, takes_its_own_save_for_no_change)
{
    live_load("{ :Route: [{ :X: 5 }] }", 0);
    must(vlk_live_insert(live, "Route[0]", "{ :X: 6 }", &rig.log) &&
         vlk_live_set(live, "Named.a", "{}", &rig.log));
    char text[4096];
    snprintf(text, sizeof text, "%s", rig_save());
    must(live_reload(text));
    expect_text(live_events, "");
    cr_expect(rig.node.route.count == 2 && rig.node.named.count == 1);
}

static const char *deepest_text(const char *innermost)
{
    static char text[2048];
    int size = 0;
    for (int i = 1; i < VLK_BIND_DEFAULT_MAX_DEPTH / 2 - 1; i++)
        size += sprintf(text + size, "{ :Kids: [");
    size += sprintf(text + size, "%s", innermost);
    for (int i = 1; i < VLK_BIND_DEFAULT_MAX_DEPTH / 2 - 1; i++)
        size += sprintf(text + size, "] }");
    return text;
}

static void *reload_the_greatest_depth(void *unused)
{
    live_load(deepest_text("{ :Name: 'a' }"), 0);
    must(live_reload(deepest_text("{ :Name: 'b' }")));
    return unused;
}

Test(reload, works_to_the_binders_depth_on_a_small_stack)
{
    on_a_small_stack(reload_the_greatest_depth, NULL);
    cr_expect(live_events[0] == '~' && !strchr(live_events, ' '), "%s", live_events);
}

static bool reload_with_mod(const char *steps)
{
    char text[256];
    snprintf(text, sizeof text, "{ :Patch: 1\n  :Steps: [%s] }", steps);
    vlk_doc *mod = vlk_read(text, strlen(text), &(vlk_options){.name = "mods/m"}, NULL);
    vlk_error error;
    cr_assert(vlk_add_layer(rig_read("{ :Speed: 0 :Named: { :a: {} } }"), mod, NULL, &error), "%s",
              error.message);
    vlk_doc_free(mod);
    return vlk_live_reload(live, rig.doc, &rig.log);
}

Test(reload, takes_positions_and_paths_from_the_layer_that_supplied_them)
{
    live_load("{ :Named: { :a: {} } }", 0);
    cr_expect(!reload_with_mod("{ :Set: 'Speed' :To: 4 }"));
    expect_message("mods/m:2:33: error: {}{Speed} is 4");
    cr_expect(!reload_with_mod("{ :Add: 'Kids' :Value: [{ :Link: 'b' }] }"));
    expect_message("mods/m:2:45: error: {}{Kids}[0]{Link}: refers to");
    rig_file("mods/cart", "{ :Name: 'Modded' }");
    must(reload_with_mod("{ :Add: 'Named.b' :Value: { :Prefab: 'cart' } }"));
    expect_text(named("b")->name, "Modded");
}

Test(reload, brings_a_changed_prefab_to_its_instances)
{
    static const char level[] = "{ :Named: { :a: { :Prefab: 'p' } :b: { :Prefab: 'p' :Name: 'own' }"
                                " :c: { :Prefab: 'p' } } }";
    rig_file("p", "{ :Name: 'old' :Named: { :x: {} :y: { :Prefab: 'q' } } }");
    rig_file("q", "{ :Speed: 0.01 }");
    live_load(level, 0);
    must(vlk_live_spawn(live, "Named", "s", "p", NULL, &rig.log));
    must(vlk_live_spawn(live, "Named", "t", "p", "{ :Name: 'mine' }", &rig.log));
    must(vlk_live_set(live, "Named.c.Name", "'unsaved'", &rig.log));
    Node *y = named("s/y");
    rig_file("p", "{ :Name: 'new' :Named: { :y: { :Prefab: 'q' } :z: {} } }");
    rig_file("q", "{ :Speed: 0.02 }");
    must(live_reload(level));
    static const char *const names[][2] = {
        {"a", "new"}, {"b", "own"}, {"c", "unsaved"}, {"s", "new"}, {"t", "mine"}};
    for (size_t i = 0; i < 5; i++) {
        const Node *node = named(names[i][0]);
        expect_text(node->name, names[i][1]);
        cr_expect(node->named.count == 2 && node->named.items[0].value->speed == 0.02F);
    }
    cr_expect(named("s/y") == y && named("s/z") && !named("s/x"));
    cr_expect(strstr(live_events, "~Named.s.Named.y +Named.s.Named.z ~Named.s "), "%s",
              live_events);
    cr_expect(!vlk_live_is_overridden(live, "Named.s", NULL, &rig.log));
}
