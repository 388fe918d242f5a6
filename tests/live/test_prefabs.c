/* Spawning instances, and asking about, reverting and applying their overrides. */
#include "live_rig.h"

TestSuite(prefabs, .init = rig_start, .fini = live_stop);

#define LEVEL                                                                                      \
    "{ :Named: { :a: { :Prefab: 'cart' :Name: 'Mine' :Route: [{}] :Scores: { :a: null :c: 3 }\n"   \
    "  :Parts: { :Tyre: { :Radius: 4 } } } } }"

static bool is_overridden(const char *path)
{
    return vlk_live_is_overridden(live, path, NULL, &rig.log);
}

Test(prefabs, tells_what_is_overridden)
{
    live_load(LEVEL, 0);
    static const char *const overridden[] = {
        "Named.a",          "Named.a.Name",     "Named.a.Route[0].X",
        "Named.a.Scores.a", "Named.a.Scores.c", "Named.a.Parts.Tyre.Radius"};
    static const char *const inherited[] = {"Name",
                                            "Named.a.Prefab",
                                            "Named.a.Speed",
                                            "Named.a.Scores.b",
                                            "Named.a.Parts.Tyre.Brand",
                                            "Named.a.Named.horse",
                                            "Named.a.Extra.load.X"};
    for (size_t i = 0; i < sizeof overridden / sizeof *overridden; i++)
        cr_expect(is_overridden(overridden[i]), "%s", overridden[i]);
    for (size_t i = 0; i < sizeof inherited / sizeof *inherited; i++)
        cr_expect(!is_overridden(inherited[i]), "%s", inherited[i]);
    expect_text(rig.rules, "");
    const char *prefab = NULL;
    cr_expect(!vlk_live_is_overridden(live, "Named.a.Speed", &prefab, &rig.log));
    expect_text(prefab, "cart");
    cr_expect(!is_overridden("Named.a.Sped") && !vlk_live_revert(live, "Name", &rig.log));
    expect_text(rig.rules, "0:0 unknown-path, 0:0 bad-argument");
}

Test(prefabs, reverts_in_the_object_and_in_its_file)
{
    live_load(LEVEL, 0);
    static const char *const paths[] = {"Named.a.Route[0].X", "Named.a.Scores.a",
                                        "Named.a.Scores.c", "Named.a.Parts.Tyre.Radius"};
    for (size_t i = 0; i < 4; i++)
        must(vlk_live_revert(live, paths[i], &rig.log));
    live_save();
    vlk_value instance = vlk_find_path(vlk_root(rig.doc), "Named.a");
    cr_expect(vlk_size(instance) == 2 && vlk_valid(vlk_find(instance, "Name")), "%s",
              rig.text.data);
    must(vlk_live_revert(live, "Named.a", &rig.log));
    cr_expect(!is_overridden("Named.a"));
    must(vlk_live_undo(live, &rig.log));
    cr_expect(is_overridden("Named.a.Name"));
    must(vlk_live_redo(live, &rig.log));
    live_save();
    cr_expect_eq(vlk_size(instance), 1, "%s", rig.text.data);
}

Test(prefabs, applies_overrides_to_the_prefab)
{
    live_load(LEVEL, 0);
    Node *other = vlk_live_spawn(live, "Named", "b", "cart", NULL, &rig.log);
    vlk_doc *cart = vlk_read(CART_TEXT, strlen(CART_TEXT), &(vlk_options){.name = "cart"}, NULL);
    static const char *const paths[] = {"Named.a.Name", "Named.a.Route", "Named.a.Scores.a",
                                        "Named.a.Scores.c", "Named.a.Parts.Tyre.Radius"};
    for (size_t i = 0; i < 5; i++)
        must(vlk_live_apply(live, paths[i], cart, &rig.log));
    vlk_buffer text = {0};
    cr_assert(vlk_write(cart, &text, NULL, NULL));
    rig_file("cart", text.data);
    must(live_reload(LEVEL));
    expect_text(other->name, "Mine");
    cr_expect(other->route.count == 1 && !is_overridden("Named.a") && !is_overridden("Named.b"));
    live_save();
    cr_expect_eq(vlk_size(vlk_find_path(vlk_root(rig.doc), "Named.a.Scores")), 0, "%s",
                 rig.text.data);
    cr_expect(!vlk_valid(vlk_find_path(vlk_root(rig.doc), "Named.a.Name")), "%s", rig.text.data);
    vlk_buffer_free(&text);
    vlk_doc_free(cart);
}

Test(prefabs, applying_keeps_what_else_changed_in_the_prefab)
{
    static const char *const paths[] = {"Named.a", "Named.a.Scores"};
    static const char edited[] = "{ :Name: \"Cart\" :Scores: { :a: 7 :b: 2 :new: 5 } }";
    rig_file("cart", "{ :Name: 'Cart' :Scores: { :a: 1 :b: 2 } }");
    live_load("{ :Named: { :a: { :Prefab: 'cart' :Scores: { :b: 3 } } } }", 0);
    for (size_t i = 0; i < 2; i++) {
        vlk_doc *cart = vlk_read(edited, strlen(edited), NULL, NULL);
        must(vlk_live_apply(live, paths[i], cart, &rig.log));
        vlk_buffer text = {0};
        cr_assert(vlk_write(cart, &text, NULL, NULL));
        expect_text(text.data, "{ :Name: \"Cart\" :Scores: { :a: 7 :b: 3 :new: 5 } }");
        vlk_buffer_free(&text);
        vlk_doc_free(cart);
    }
}

Test(prefabs, what_was_reverted_follows_its_prefab_before_a_save)
{
    static const char *const paths[] = {"{Named}{a}{Name}", "Named.a"};
    for (size_t i = 0; i < 2; i++) {
        rig_file("cart", "{ :Name: 'Cart' }");
        live_load(LEVEL, 0);
        must(vlk_live_revert(live, paths[i], &rig.log));
        rig_file("cart", "{ :Name: 'Wagon' }");
        must(live_reload(LEVEL));
        expect_text(rig.node.named.items[0].value->name, "Wagon");
        live_save();
        cr_expect(!vlk_valid(vlk_find_path(vlk_root(rig.doc), "Named.a.Name")));
    }
}

Test(prefabs, a_renamed_entry_keeps_its_text_but_for_what_was_reverted)
{
    live_load("{ :Named: { :a: { :Prefab: 'cart' :Name: 'Mine' :Odd: 0x1 } /* kept */ } }", 0);
    must(vlk_live_revert(live, "Named.a.Name", &rig.log));
    must(vlk_live_rename(live, "Named.a", "b", &rig.log));
    must(vlk_live_rename(live, "Named.b", "c.d", &rig.log));
    expect_text(live_save(), "{ :Named: { :c.d: { :Prefab: 'cart' :Odd: 0x1 } /* kept */ } }");
    must(vlk_live_undo(live, &rig.log));
    expect_text(live_save(), "{ :Named: { :b: { :Prefab: 'cart' :Odd: 0x1 } /* kept */ } }");
}

Test(prefabs, spawns_an_instance_as_a_whole_link_would_have_it)
{
    live_load("{ :Id: 'top' :Named: { :a: { :Prefab: 'cart' } } }", 0);
    rig_file("cart", "not read again");
    rig_file("kid", "{ :Link: 'toy' :Named: { :toy: { :Link: '.' } } }");
    for (int i = 0; i < 20; i++) {
        char key[16];
        snprintf(key, sizeof key, "n%d", i);
        Node *node = vlk_live_spawn(live, "Named", key, "cart", "{ :Link: 'a/horse' }", &rig.log);
        Node *kid = vlk_live_spawn(live, "Named.a.Kids", NULL, "kid", NULL, &rig.log);
        must(node && kid);
        cr_expect(node == vlk_live_find(live, VLK_TABLE(Node), key) && node->parent == &rig.node);
        cr_expect_eq(node->link.target, rig.node.named.items[0].value->named.items[0].value);
        cr_expect(kid->parent == rig.node.named.items[0].value &&
                  kid->link.target == kid->named.items[0].value);
        cr_expect_eq(kid->parent->kids.items[0].link.target->link.target, kid->parent->kids.items);
    }
}

/* clang-format off */
#define CRATE(F) F(vlk_prefab, prefab, "Prefab") F(int, mass, "Mass")
VLK_STRUCT(Crate, CRATE);
VLK_MAP(Crates, Crate);
/* clang-format on */

Test(prefabs, knows_the_keys_of_a_map_without_ids)
{
    rig_file("crate", "{ :Mass: 4 }");
    Crates crates = {0};
    vlk_live *store = vlk_live_load(rig.binder, VLK_TABLE(Crates), &crates, rig_read("{ :a: {} }"),
                                    NULL, &rig.log);
    for (char key[] = "b"; *key < 'h'; key[0]++)
        must(vlk_live_spawn(store, "", key, "crate", NULL, &rig.log));
    cr_expect(!vlk_live_spawn(store, "", "a", "crate", NULL, &rig.log) &&
              !vlk_live_spawn(store, "", "g", "crate", NULL, &rig.log));
    must(vlk_live_remove(store, "a", &rig.log) && vlk_live_rename(store, "g", "h", &rig.log));
    must(vlk_live_spawn(store, "", "a", "crate", NULL, &rig.log) &&
         vlk_live_spawn(store, "", "g", "crate", NULL, &rig.log));
    cr_expect(!vlk_live_spawn(store, "", "h", "crate", NULL, &rig.log) && crates.count == 8);
    vlk_live_free(store);
    vlk_bind_free(rig.binder, VLK_TABLE(Crates), &crates);
}

Test(prefabs, refuses_a_wrong_spawn)
{
    live_load("{ :Id: 'top' :Named: { :a: {} } }", 0);
    static const char *const cases[][5] = {
        {"Named", "a", "cart", "{}", "0:0 duplicate-key"},
        {"Named", "top", "cart", "{}", "1:1 duplicate-id"},
        {"Named", "b", "cart", "{ :Link: 'x' }", "1:10 dangling-reference"},
        {"Named", "b", "cart", "[]", "1:1 wrong-form"},
        {"Named", NULL, "cart", "{}", "0:0 bad-argument"},
        {"Route", NULL, "cart", "{}", "0:0 bad-argument"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        rig_forget_findings();
        cr_expect(
            !vlk_live_spawn(live, cases[i][0], cases[i][1], cases[i][2], cases[i][3], &rig.log));
        expect_text(rig.rules, cases[i][4]);
    }
    cr_expect(!vlk_live_spawn(live, "Named", "b", "gone", NULL, &rig.log));
    expect_message("there is no such prefab");
    cr_expect(rig.node.named.count == 1 && !vlk_live_find(live, VLK_TABLE(Node), "b"));
}
