/* Types that come and go while the program runs, references into other files, and cached prefabs.
 */
#include "rig.h"

#include <valkor/live.h>
#include <valkor/operations.h>

TestSuite(run_time, .init = rig_start, .fini = rig_stop);

#define must(call) cr_assert(call, "%s", rig.messages)

/* clang-format off */
#define MISSING(F) F(Part, part, VLK_BASE) F(vlk_unknown, kept, "Kept")
VLK_STRUCT(Missing, MISSING);
/* clang-format on */

#define PLUG_IN_TEXT                                                                               \
    "{ :Parts: { :Laser: { :Watts: 0x10 // hot\n } :Wheel: {} }\n"                                 \
    "  :Spares: [{ :Type: 'Radar' :Range: [1, 2] }] }"

Test(run_time, keeps_components_of_unknown_types)
{
    expect_refused(PLUG_IN_TEXT, "1:21 unknown-type, 3:22 unknown-type");
    must(vlk_bind_register(rig.binder, VLK_TABLE(Missing), &rig.log));
    must_load(PLUG_IN_TEXT);
    expect_text(((Missing *)rig.node.parts.items[0])->kept.type, "Laser");
    expect_text(rig_save(), PLUG_IN_TEXT);
    rig_read("{}");
    const char *text = rig_save();
    cr_expect(strstr(text, ":Laser:") && strstr(text, ":Watts: 0x10 // hot") &&
                  strstr(text, "Radar"),
              "%s", text);

    rig_file("ship", PLUG_IN_TEXT);
    must_load("{ :Prefab: 'ship' :Parts: { :Laser: { :Watts: 1 } :Sonar: {} } }");
    expect_text(rig.rules, "");
    expect_text(rig_save(), "{ :Prefab: 'ship' :Parts: { :Laser: { :Watts: 1 } :Sonar: {} } }");
}

/* A script's number, which is stored times the factor in its table's context. */
static bool load_scaled(const vlk_table *table, vlk_explorer from, void *object,
                        const vlk_allocator *allocator)
{
    (void)allocator;
    bool loaded = vlk_ex_get(from, VLK_INT32, object);
    *(int32_t *)object *= *(int *)table->own.context;
    return loaded;
}

static bool save_scaled(const vlk_table *table, vlk_value to, const void *object)
{
    return vlk_set_int(to, *(const int32_t *)object / *(int *)table->own.context);
}

typedef struct script_type {
    vlk_table table, number;
    vlk_field fields[2];
    vlk_note notes[2];
    int factor;
} script_type;

static script_type *make_laser(int factor)
{
    static const vlk_operations scaled = {.load = load_scaled, .save = save_scaled};
    script_type *made = malloc(sizeof *made);
    *made = (script_type){
        .table = {.kind = VLK_TABLE_STRUCT,
                  .name = "Laser",
                  .size = sizeof(Part) + 8,
                  .count = 2,
                  .fields = made->fields},
        .number = {.kind = VLK_TABLE_CUSTOM,
                   .name = "Scaled",
                   .size = 4,
                   .own = {&scaled, &made->factor}},
        .fields = {{NULL, vlk_table_of_Part, 0, NULL}, {"Watts", NULL, sizeof(Part), made->notes}},
        .notes = {VLK_TYPE(&made->number)},
        .factor = factor};
    return made;
}

Test(run_time, makes_and_unregisters_types)
{
    for (int factor = 2; factor <= 3; factor++) {
        script_type *laser = make_laser(factor);
        must(vlk_bind_register(rig.binder, &laser->table, &rig.log));
        must_load("{ :Parts: { :Laser: { :Watts: 5 } } }");
        cr_expect_eq(*(int32_t *)(void *)(rig.node.parts.items[0] + 1), 5 * factor);
        expect_text(rig_get("Parts.Laser.Watts"), "5");
        must_load("{}");
        must(vlk_bind_unregister(rig.binder, "Laser", &rig.log));
        free(laser);
        expect_refused("{ :Parts: { :Laser: {} :Wheel: {} } }", "1:21 unknown-type");
    }
    must(vlk_bind_register(rig.binder, VLK_TABLE(Stats), &rig.log));
    cr_expect(!vlk_bind_unregister(rig.binder, "Laser", &rig.log) &&
              !vlk_bind_unregister(rig.binder, "Spot", &rig.log));
    expect_message("Spot is still used by Stats");
}

Test(run_time, replaces_a_stand_in_at_the_reload_after_its_type_is_registered)
{
    script_type *laser = make_laser(2);
    must(vlk_bind_register(rig.binder, VLK_TABLE(Missing), &rig.log));
    vlk_live *live = vlk_live_load(rig.binder, VLK_TABLE(Node), &rig.node, rig_read(PLUG_IN_TEXT),
                                   NULL, &rig.log);
    must(vlk_bind_register(rig.binder, &laser->table, &rig.log) &&
         vlk_live_reload(live, rig.doc, &rig.log));
    cr_expect(rig.node.parts.count == 2 && rig.node.parts.items[0]->type == &laser->table);
    vlk_live_free(live);
    rig_restart((vlk_binder_options){0});
    free(laser);
}

static vlk_live *town;

static void *find_in_town(void *context, const vlk_table *wanted, vlk_text file, const char *id)
{
    (void)context;
    cr_expect(file.size == 8 && memcmp(file.data, "town.vlk", 8) == 0);
    return vlk_live_find(town, wanted, id);
}

Test(run_time, binds_a_reference_into_another_file_once_that_is_loaded)
{
    static const char text[] = "{ :Link: 'town.vlk#gate' }";
    expect_refused(text, "1:10 dangling-reference");
    rig_restart((vlk_binder_options){.find_reference = find_in_town});
    must_load(text);
    cr_expect_null(rig.node.link.target);
    expect_text(rig_save(), text);
    Node other = {0};
    town = vlk_live_load(rig.binder, VLK_TABLE(Node), &other, rig_read("{ :Named: { :gate: {} } }"),
                         NULL, &rig.log);
    must(vlk_bind_link(rig.binder, VLK_TABLE(Node), &rig.node, &rig.log));
    cr_expect_eq(rig.node.link.target, other.named.items[0].value);
    vlk_live_free(town);
    vlk_bind_free(rig.binder, VLK_TABLE(Node), &other);
}

Test(run_time, caches_prefabs_from_one_load_to_the_next)
{
    rig_restart((vlk_binder_options){.cache_prefabs = 1});
    must_load("{ :Prefab: 'cart' }");
    rig_file("cart", "{ :Name: 'Wagon' }");
    must_load("{ :Prefab: 'cart' }");
    expect_text(rig.node.name, "Cart");
    vlk_bind_forget_prefabs(rig.binder);
    must_load("{ :Prefab: 'cart' }");
    expect_text(rig.node.name, "Wagon");
}
