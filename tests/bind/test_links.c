/* References, parents and prefab instances. */
#include "rig.h"

TestSuite(links, .init = rig_start, .fini = rig_stop);

static Node *node_at(const char *path)
{
    vlk_view root = vlk_inspect(VLK_TABLE(Node), &rig.node);
    Node *node = vlk_view_find(&root, path).address;
    cr_assert(node, "%s", path);
    return node;
}

Test(links, binds_forward_references_cycles_and_parents)
{
    must_load("{ :Id: 'top' :Link: 'b' :Parts: { :Tyre: {} }\n"
              "  :Kids: [{ :Id: 'a' :Link: 'b' :Named: { :b: { :Link: 'a' } } }] }");
    Node *a = node_at("Kids[0]"), *b = node_at("Kids[0].Named.b");
    cr_expect(rig.node.link.target == b && a->link.target == b && b->link.target == a);
    cr_expect(!rig.node.parent && a->parent == &rig.node && b->parent == a);
    cr_expect_eq(((Wheel *)rig.node.parts.items[0])->owner, &rig.node);
}

Test(links, reports_a_bad_reference_or_id_at_its_position)
{
    expect_refused("{ :Id: 'harbour'\n:Kids: [{ :Link: 'harbor' }] }", "2:18 dangling-reference");
    expect_message("did you mean \"harbour\"?");
    expect_refused("{ :Id: 'a' :Spot: 'a' }", "1:19 wrong-target");
    expect_refused("{ :Id: 'a'\n:Kids: [{ :Id: 'a' }] }", "2:16 duplicate-id");
    expect_message("the first is on line 1");
}

VLK_FORWARD(Cell);
VLK_REFERENCE(CellRef, Cell);
#define CELL(F) F(int16_t, id, "Id", VLK_ID) F(CellRef, next, "Next")
VLK_DEFINE(Cell, CELL);
VLK_LIST(Cells, Cell);

Test(links, takes_integers_as_ids)
{
    Cells cells = {0};
    rig_read("[{ :Id: 0x10 :Next: -3 }, { :Id: -3 }]");
    cr_assert(vlk_bind_load(rig.binder, VLK_TABLE(Cells), &cells, rig.doc, &rig.log));
    cr_expect_eq(cells.items[0].next.target, &cells.items[1]);
    cr_assert(vlk_bind_set(rig.binder, VLK_TABLE(Cells), &cells, "[1].Next", "16", &rig.log));
    cr_expect_eq(cells.items[1].next.target, &cells.items[0]);
    cr_assert(vlk_bind_get(rig.binder, VLK_TABLE(Cells), &cells, "[1].Next", &rig.text, &rig.log));
    expect_text(rig.text.data, "16");
    vlk_bind_free(rig.binder, VLK_TABLE(Cells), &cells);
}

Test(links, knows_an_integer_id_in_any_spelling)
{
    Cells cells = {0};
    rig_read("[{ :Id: 0x10 :A: 1 :Next: -03 }, { :Id: -3.0 :B: 1 :Next: 0x10 }]");
    cr_assert(vlk_bind_load(rig.binder, VLK_TABLE(Cells), &cells, rig.doc, &rig.log));
    cr_expect(cells.items[0].next.target == &cells.items[1] &&
              cells.items[1].next.target == &cells.items[0]);
    Cell first = cells.items[0];
    cells.items[0] = cells.items[1];
    cells.items[1] = first;
    cr_assert(vlk_bind_save(rig.binder, VLK_TABLE(Cells), &cells, rig.doc, &rig.log));
    cr_assert(vlk_write(rig.doc, &rig.text, NULL, NULL));
    expect_text(rig.text.data, "[{ :Id: -3.0 :B: 1 :Next: 0x10 }, { :Id: 0x10 :A: 1 :Next: -03 }]");
    vlk_bind_free(rig.binder, VLK_TABLE(Cells), &cells);
}

Test(links, saves_a_long_list_that_was_reversed)
{
    enum {
        COUNT = 30000
    };
    Cells cells = {0};
    vlk_value root = vlk_root(rig_read("[]"));
    for (int i = 0; i < COUNT; i++)
        vlk_set_int(vlk_pair(vlk_push(root), "Id"), i);
    vlk_value was_first = vlk_at(root, 0);
    cr_assert(vlk_bind_load(rig.binder, VLK_TABLE(Cells), &cells, rig.doc, &rig.log));
    for (int i = 0; i < COUNT; i++)
        cells.items[i].id = (int16_t)(COUNT - 1 - i);
    cr_assert(vlk_bind_save(rig.binder, VLK_TABLE(Cells), &cells, rig.doc, &rig.log));
    cr_expect(vlk_size(root) == COUNT && vlk_index(was_first) == COUNT - 1);
    vlk_bind_free(rig.binder, VLK_TABLE(Cells), &cells);
}

Test(links, follows_objects_that_the_program_moved)
{
    must_load("{ :Id: 'top' :Kids: [{ :Link: 'top' }] }");
    Node moved = rig.node;
    cr_assert(vlk_bind_link(rig.binder, VLK_TABLE(Node), &moved, &rig.log));
    cr_expect(moved.kids.items[0].link.target == &moved && moved.kids.items[0].parent == &moved);
}

/* ---- Prefabs ---- */

Test(links, binds_references_in_an_instance_to_that_instance)
{
    must_load("{ :Link: 'b/horse' :Named: { :horse: {} :a: { :Prefab: 'cart' :Id: 'first' }\n"
              ":b: { :Prefab: 'cart' :Named: { :driver: { :Link: '/horse' } :dog: { :Link: 'a' } } "
              "} } }");
    Node *a = node_at("Named.a"), *b = node_at("Named.b");
    cr_expect(a->link.target == node_at("Named.a.Named.horse"));
    cr_expect(b->link.target == node_at("Named.b.Named.horse") &&
              rig.node.link.target == b->link.target);
    cr_expect(a->link.target->link.target == a && b->link.target->link.target == b);
    cr_expect(node_at("Named.a.Named.driver")->link.target == a);
    cr_expect(node_at("Named.b.Named.driver")->link.target == node_at("Named.horse"));
    cr_expect(node_at("Named.b.Named.dog")->link.target == a);
    expect_text(vlk_prefab_path(a->prefab), "cart");
}

Test(links, lets_instances_share_an_inherited_id_until_it_is_used)
{
    must_load("{ :Link: 'cart' :Kids: [{ :Prefab: 'cart' }] }");
    must_load("{ :Kids: [{ :Prefab: 'cart' }, { :Prefab: 'cart' }] }");
    expect_refused("{ :Link: 'cart' :Kids: [{ :Prefab: 'cart' }, { :Prefab: 'cart' }] }",
                   "1:10 duplicate-id");
}

Test(links, lays_overrides_over_nested_prefabs)
{
    rig_file("sets/pair", "{ :Named: { :left: { :Prefab: '../cart' :Name: 'Left' } } }");
    must_load("{ :Prefab: 'sets/pair' :Named: { :left: { :Goal: { :Spot: { :Y: 0 } }\n"
              ":Route: [{}] :Away: { :Y: 0 } :Extra: { :load: { :Value: { :Y: 0 } } }\n"
              ":Parts: { :Horn: { :Mass: 1 } :Tyre: null } } } }");
    const Node *left = node_at("Named.left");
    expect_text(left->name, "Left");
    cr_expect(left->goal.as.spot.x == 4 && left->goal.as.spot.y == 0);
    cr_expect(left->away->x == 8 && left->route.count == 1 && left->scores.count == 2);
    expect_text(rig_get("Named.left.Extra.load.X"), "6");
    cr_expect(left->parts.count == 1 && left->parts.items[0]->mass == 1);
}

Test(links, saves_only_the_overrides_of_an_instance)
{
    must_load("{\n  :Prefab: \"cart\"\n}");
    must_set("Parts.Tyre.Radius", "3");
    must_set("Name", "'nobody'");
    must_set("Extra.load.Y", "0");
    must_set("Away", "null");
    must_remove("Scores.a");
    static const char wanted[] =
        "{\n  :Prefab: \"cart\"\n  :Name: \"nobody\"\n  :Scores: {\n    :a: null\n  }\n"
        "  :Away: null\n  :Parts: {\n    :Tyre: {\n      :Radius: 3.0\n    }\n  }\n"
        "  :Extra: {\n    :load: {\n      :Value: {\n        :Y: 0\n      }\n    }\n  }\n}";
    expect_text(rig_save(), wanted);
    vlk_doc_free(rig.doc);
    rig.doc = vlk_doc_new(NULL);
    cr_expect(strncmp(rig_save(), wanted, strlen(wanted)) == 0, "%s", rig.text.data);
}

Test(links, makes_no_overrides_of_a_prefab_that_changed_after_the_load)
{
    must_load("{ :Prefab: 'cart' }");
    rig_file("cart", "{ :Name: 'New' }");
    cr_assert(vlk_bind_save(rig.binder, VLK_TABLE(Node), &rig.node, rig.doc, &rig.log));
    cr_expect_eq(vlk_size(vlk_root(rig.doc)), 1);
}

Test(links, writes_the_path_of_a_prefab_from_the_file_that_is_saved)
{
    rig_file("sets/pair", "{ :Kids: [{ :Prefab: 'parts\\\\axle' }] }");
    rig_file("sets/parts/axle", "{}");
    must_load("{ :Prefab: 'sets/pair' }");
    must_set("Kids[0].Speed", "0");
    cr_expect(strstr(rig_save(), "sets/parts/axle"), "%s", rig.text.data);

    static const char *const cases[][2] = {{"levels/a/b", "../../sets/pair"},
                                           {"./sets/b", "pair"},
                                           {"setsx/b", "../sets/pair"},
                                           {"../b", ""},
                                           {"/abs/b", ""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        vlk_doc *doc = vlk_doc_new(&(vlk_options){.name = cases[i][0]});
        bool saved = vlk_bind_save(rig.binder, VLK_TABLE(Node), &rig.node, doc, &rig.log);
        cr_expect_eq(saved, *cases[i][1] != '\0');
        expect_text(vlk_get_text(vlk_find(vlk_root(doc), "Prefab")).data, cases[i][1]);
        vlk_doc_free(doc);
    }
}

Test(links, lets_an_override_swap_or_detach_a_nested_instance)
{
    rig_file("pair", "{ :Named: { :a: { :Prefab: 'cart' } :b: { :Prefab: 'cart' } } }");
    rig_file("boat", "{ :Name: 'Boat' }");
    must_load("{ :Prefab: \"pair\" }");
    must_set("Named.a", "{ :Prefab: 'boat' }");
    must_set("Named.b", "{ :Speed: 0 }");
    cr_expect(strstr(rig_save(), ":Prefab: null"), "%s", rig.text.data);
    expect_text(rig_get("Named.a.Name"), "\"Boat\"");
}

Test(links, shows_the_chain_of_a_cycle_of_prefabs)
{
    rig_file("a", "{ :Kids: [{ :Prefab: 'd/b' }] }");
    rig_file("d/b", "{\n:Prefab: '../a' }");
    expect_refused("{ :Prefab: 'a' }", "2:10 prefab-cycle");
    expect_message("d/b:2:10");
    expect_message("a -> d/b -> a");
}

Test(links, reports_a_broken_prefab_once_and_in_its_own_file)
{
    rig_file("bad", "{\n\n:Link: 'gone' }");
    expect_refused("{ :Link: 'a/x' :Named: { :a: { :Prefab: 'bad' } :b: { :Prefab: 'bad' } } }",
                   "3:8 dangling-reference");
    expect_message("bad:3:8");
    expect_refused("{ :Prefab: 'absent' }", "1:12 bad-prefab");
    rig_file("torn", "{ :A: ");
    expect_refused("{ :Prefab: 'torn' }", "1:12 bad-prefab");
    expect_message("torn:1:");
}
