/* Each call with each of its allocations failing in turn. */
#include "live_rig.h"

TestSuite(memory, .init = rig_start, .fini = live_stop);

#define EDITED_TEXT                                                                                \
    "{ :Id: 'top' :Spares: [null, { :Type: 'Wheel' }, { :Type: 'Tyre' :Mass: 2 }] :Word: 'bye'"    \
    "  :Parts: { :Tyre: {} :Horn: { :Sound: 'beep' } } :Kids: [{ :Id: 'x' }, { :Id: 'kid' }]"      \
    "  :Extra: { :gold: { :Type: 'int32' :Value: 5 } } :Named: { :one: { :Prefab: 'cart' } } }"

enum {
    STEP_COUNT = 14
};

static bool take_step(int step)
{
    vlk_log *log = &rig.log;
    switch (step) {
    case 0:
        return vlk_live_spawn(live, "Named", "s", "cart", "{ :Name: 'S' }", log) != NULL;
    case 1:
        return vlk_live_spawn(live, "Kids", NULL, "cart", NULL, log) != NULL;
    case 2:
        return vlk_live_rename(live, "Named.one", "two", log);
    case 3:
    case 8:
        return vlk_live_undo(live, log);
    case 4:
        return vlk_live_insert(live, "Route[0]", "{}", log);
    case 5:
        return vlk_live_move(live, "Route[0]", 1, log);
    case 6:
        return vlk_live_revert(live, "Named.one.Scores.a", log);
    case 7:
        return vlk_live_remove(live, "Parts.Wheel", log);
    case 9:
        return vlk_live_redo(live, log);
    case 10:
        return vlk_live_revert(live, "Named.s", log);
    case 11:
        return vlk_live_save(live, rig.doc, log);
    case 12:
        rig_file("cart", "{ :Name: 'Wagon' :Named: { :mule: {} :driver: {} } }");
        return live_reload(EDITED_TEXT);
    default:
        return vlk_live_link(live, log);
    }
}

Test(memory, a_call_that_runs_out_changes_nothing)
{
    const vlk_table *table = VLK_TABLE(Node);
    vlk_doc *doc = rig_read(FULL_TEXT);
    for (size_t n = 1; !live; n++) {
        cr_assert(!rig.node.name);
        rig.heap.fail_at = rig.heap.requests + n;
        live = vlk_live_load(rig.binder, table, &rig.node, doc, NULL, &rig.log);
    }
    rig.heap.fail_at = 0;
    live_load(FULL_TEXT, 0);
    for (int step = 0; step < STEP_COUNT; step++) {
        Node before = {0};
        must(vlk_bind_copy(rig.binder, table, &before, &rig.node, &rig.log));
        for (size_t n = 1;; n++) {
            const Node *kids = rig.node.kids.items, *linked = rig.node.link.target;
            size_t failures = rig.heap.failures;
            rig_forget_findings();
            rig.heap.fail_at = rig.heap.requests + n;
            bool done = take_step(step);
            rig.heap.fail_at = 0;
            if (done)
                break;
            cr_assert(rig.heap.failures > failures && rig.log.count > 0, "step %d, %zu", step, n);
            cr_assert_eq(rig.code, VLK_ERROR_MEMORY, "step %d: %s", step, rig.messages);
            cr_assert(vlk_bind_equal(table, &before, &rig.node), "step %d, %zu", step, n);
            cr_assert(kids == rig.node.kids.items && linked == rig.node.link.target);
        }
        vlk_bind_free(rig.binder, table, &before);
    }
    cr_expect(vlk_live_find(live, table, "one/mule"));
}

Test(memory, applying_that_runs_out_can_be_tried_again)
{
    static const char *const prefabs[] = {CART_TEXT, "{ :Word: 'edited' :Scores: { :z: 1 } }"};
    live_load("{ :Named: { :a: { :Prefab: 'cart' :Name: 'Mine' :Scores: { :c: 3 } } } }", 0);
    for (size_t i = 0; i < 2; i++) {
        bool done = false;
        for (size_t n = 1; !done; n++) {
            vlk_doc *cart = vlk_read(prefabs[i], strlen(prefabs[i]), NULL, NULL);
            rig_forget_findings();
            rig.heap.fail_at = rig.heap.requests + n;
            done = vlk_live_apply(live, "Named.a", cart, &rig.log);
            rig.heap.fail_at = 0;
            if (done)
                expect_text(vlk_get_text(vlk_find_path(vlk_root(cart), "Scores.c")).data, "3");
            else
                cr_assert_eq(rig.code, VLK_ERROR_MEMORY, "%zu: %s", n, rig.messages);
            cr_assert(n > 1 || !done);
            vlk_doc_free(cart);
        }
    }
}

Test(memory, unregistering_that_runs_out_keeps_every_type)
{
    must(vlk_bind_register(rig.binder, VLK_TABLE(Stats), &rig.log));
    bool done = false;
    for (size_t n = 1; !done; n++) {
        cr_assert(vlk_bind_find_type(rig.binder, "Stats"));
        rig_forget_findings();
        rig.heap.fail_at = rig.heap.requests + n;
        done = vlk_bind_unregister(rig.binder, "Stats", &rig.log);
        rig.heap.fail_at = 0;
        cr_assert(done ? n > 1 : rig.code == VLK_ERROR_MEMORY, "%zu: %s", n, rig.messages);
        cr_assert(vlk_bind_find_type(rig.binder, "Wheel"));
    }
    cr_expect(!vlk_bind_find_type(rig.binder, "Stats"));
    must_load(FULL_TEXT);
}
