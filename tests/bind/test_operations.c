/* Everything that binding does, for types that are reached only through their own operations. */
#include "own_types.h"
#include "rig.h"

#include <valkor/live.h>
#include <valkor/schema.h>

#define THING VLK_TABLE(Thing)
#define THING_TEXT                                                                                 \
    "{ :Name: 'top' :Link: 'b/x' :Tags: ['z', 'a'] :Either: { :Text: \"a\\u0000b\" }\n"            \
    "  :Row: [{ :Name: 'r' :CText: 'c' }, { :Name: null }] :Duo: ['d', 2] :Box: { :Link: 'r' }\n"  \
    "  :Plain: [{ :Name: 'p' }]\n"                                                                 \
    "  :Named: { :b: { :Prefab: 'base' :Named: { :y: null :z: { :Prefab: null } } } :a: {} } }"

static Thing thing, other;

static void start(void)
{
    rig_start();
    rig_file("base",
             "{ :Size: 1 :Tags: ['t'] :Named: { :x: { :CText: 'x' } :y: { :CText: 'y' } } }");
    construct_as(THING, &thing);
    construct_as(THING, &other);
}

static void stop(void)
{
    vlk_bind_free(rig.binder, THING, &thing);
    vlk_bind_free(rig.binder, THING, &other);
    destroy_as(THING, &thing);
    destroy_as(THING, &other);
    rig_stop();
    cr_assert_eq(own_objects, 0);
}

TestSuite(operations, .init = start, .fini = stop);

#define must(call) cr_assert(call, "%s", rig.messages)

static const char *saved_text(void)
{
    must(vlk_bind_save(rig.binder, THING, &thing, rig.doc, &rig.log));
    must(vlk_bind_load(rig.binder, THING, &other, rig.doc, &rig.log));
    cr_assert(vlk_write(rig.doc, &rig.text, NULL, NULL));
    cr_expect(vlk_bind_equal(THING, &thing, &other), "%s", rig.text.data);
    return rig.text.data;
}

Test(operations, load_save_and_copy)
{
    must(vlk_bind_load(rig.binder, THING, &thing, rig_read(THING_TEXT), &rig.log));
    expect_text(rig.rules, "");
    cr_expect(thing.size == 7 && thing.weight == 3 && thing.duo.number == 2);
    expect_text(((Thing *)thing.link.target)->c_text, "x");
    expect_text(saved_text(), THING_TEXT);
    must(vlk_bind_copy(rig.binder, THING, &other, &thing, &rig.log));
    cr_expect(vlk_bind_equal(THING, &thing, &other) && other.link.target != thing.link.target);
    rig_read("{}");
    saved_text();
}

Test(operations, report_what_a_container_cannot_hold)
{
    cr_expect(!vlk_bind_load(
        rig.binder, THING, &thing,
        rig_read("{ :Tags: ['a', 'a'] :Named: { :a key that is too long: {} } :Duo: ['x'] }"),
        &rig.log));
    expect_text(rig.rules, "1:16 repeated-element, 1:56 wrong-type, 1:67 wrong-count");
}

Test(operations, export_a_schema_that_accepts_the_file)
{
    vlk_doc *source = vlk_schema_export(rig.binder, THING, &rig.log);
    vlk_schema *schema = vlk_schema_compile(source, NULL, &rig.log);
    must(schema && vlk_validate(vlk_root(rig_read(THING_TEXT)), schema, NULL, &rig.log));
    cr_expect(!vlk_validate(vlk_root(rig_read("{ :Duo: ['a', 'b'] }")), schema, NULL, &rig.log));
    vlk_schema_free(schema);
    vlk_doc_free(source);
}

static bool edit_thing(vlk_live *live, int step)
{
    static const char *const sets[][2] = {
        {"Tags[2]", "'m'"}, {"Tags[0]", "'zz'"}, {"Named.c", "{ :Link: 'a' }"},
        {"Row[2]", "{}"},   {"Plain[1]", "{}"},  {"Either", "{ :Number: 4 }"},
        {"Box", "null"},    {"Duo[0]", "'e'"}};
    vlk_log *log = &rig.log;
    switch (step) {
    case 8:
        return vlk_live_rename(live, "Named.b", "B", log);
    case 9:
        return vlk_live_remove(live, "Named.c", log);
    case 10:
        return vlk_live_move(live, "Row[0]", 2, log);
    case 11:
        return vlk_live_remove(live, "Tags[1]", log);
    case 12:
        return vlk_live_revert(live, "Named.B.Named.y", log);
    default:
        return vlk_live_set(live, sets[step][0], sets[step][1], log);
    }
}

/* Each allocation of each edit fails in turn. */
Test(operations, edit_and_undo)
{
    vlk_live *live = vlk_live_load(rig.binder, THING, &thing, rig_read(THING_TEXT), NULL, &rig.log);
    for (int step = 0; step <= 12; step++) {
        must(vlk_bind_copy(rig.binder, THING, &other, &thing, &rig.log));
        for (size_t n = 1; rig.heap.fail_at = rig.heap.requests + n, !edit_thing(live, step); n++) {
            cr_assert_eq(rig.code, VLK_ERROR_MEMORY, "%d: %s", step, rig.messages);
            cr_assert(vlk_bind_equal(THING, &thing, &other));
            rig_forget_findings();
        }
        rig.heap.fail_at = 0;
        cr_expect(!vlk_bind_equal(THING, &thing, &other), "%d", step);
    }
    expect_text(own(&thing.link)->data, "B/x");
    saved_text();
    while (vlk_live_can_undo(live))
        must(vlk_live_undo(live, &rig.log));
    rig_read(THING_TEXT);
    expect_text(saved_text(), THING_TEXT);
    vlk_live_free(live);
}

Test(operations, reload_and_spawn)
{
    static const char edited[] =
        "{ :Tags: ['b'] :Row: [{ :Name: 'n' }, { :Name: 'r' :Size: 2 }]"
        "  :Plain: [{}, { :Name: 'p' }] :Named: { :b: { :Prefab: 'base' } :c: {} } }";
    vlk_live *live = vlk_live_load(rig.binder, THING, &thing, rig_read(THING_TEXT), NULL, &rig.log);
    Thing *b = vlk_live_find(live, THING, "b");
    Thing *spawned = vlk_live_spawn(live, "Named", "s", "base", NULL, &rig.log);
    must(spawned && vlk_live_spawn(live, "Row", NULL, "base", NULL, &rig.log));
    ((Thing *)vlk_live_find(live, THING, "r"))->frames = 99;
    rig_file("base", "{ :Size: 5 :Named: { :x: {} } }");
    must(vlk_bind_copy(rig.binder, THING, &other, &thing, &rig.log));
    for (size_t n = 1; rig.heap.fail_at = rig.heap.requests + n,
                !vlk_live_reload(live, rig_read(edited), &rig.log);
         n++) {
        cr_assert_eq(rig.code, VLK_ERROR_MEMORY, "%s", rig.messages);
        cr_assert(vlk_bind_equal(THING, &thing, &other));
    }
    rig.heap.fail_at = 0;
    const Thing *r = vlk_live_find(live, THING, "r");
    cr_expect(r->frames == 99 && r->size == 2 && own(&thing.row)->count == 3);
    cr_expect(vlk_live_find(live, THING, "b") == b && b->size == 5 && spawned->size == 5);
    cr_expect(vlk_live_find(live, THING, "s/x") && !vlk_live_find(live, THING, "s/y"));
    saved_text();
    vlk_live_free(live);
}

Test(operations, are_needed_by_a_struct_that_holds_such_a_type)
{
    vlk_table plain = *VLK_TABLE(Duo);
    plain.own.operations = NULL;
    cr_expect(!vlk_bind_register(rig.binder, &plain, &rig.log));
    expect_message("has the operation destroy, and lacks it");
    vlk_table list = *VLK_TABLE(Row);
    list.own.operations = &text_operations;
    cr_expect(!vlk_bind_register(rig.binder, &list, &rig.log));
    expect_message("do not suit its kind");
}
