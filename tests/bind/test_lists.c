/* A simulation of saving edited lists. Each item has a serial number that is not saved, and its
 * element has that number as a comment and as an unknown field. */
#include "base/memory.h"
#include "rig.h"
#include "support/random.h"

TestSuite(lists, .init = rig_start, .fini = rig_stop);

/* clang-format off */
#define PROP(F)                                                                                    \
    F(vlk_prefab, prefab, "Prefab") F(int, x, "X") F(int, y, "Y") F(int, z, "Z")                   \
    F(int, health, "Health", VLK_DEFAULT("5"), VLK_WAS("Hp")) F(int, serial, "Serial", VLK_UNSAVED)
VLK_STRUCT(Prop, PROP);
VLK_LIST(Props, Prop);
#define KEYED(F) F(Prop, prop, VLK_BASE) F(int, key, "Key", VLK_ID)
VLK_STRUCT(Keyed, KEYED);
VLK_LIST(KeyedProps, Keyed);
/* clang-format on */

typedef struct scenario {
    bool has_ids, has_prefabs;
    size_t spread; /* of each coordinate; a small one makes twins */
} scenario;

typedef struct tally {
    size_t survivors, kept, strangers;
    /* A new item that stands just where another was removed looks like an edit of that one. */
    size_t replacements;
} tally;

static int coordinate(test_random *random, scenario how)
{
    return (int)random_below(random, how.spread);
}

static vlk_doc *read_props(test_random *random, scenario how, size_t count)
{
    vlk_buffer text = {0};
    cr_assert(vlk__buffer_append(&text, "[\n", 2));
    for (size_t i = 0; i < count; i++) {
        char line[160];
        int x = coordinate(random, how), y = coordinate(random, how), z = coordinate(random, how);
        int size = snprintf(
            line, sizeof line, "  { %s:%s: %zu :X: %d :Y: 0x%X :Z: %d %s:Mine: %zu }, // %zu\n",
            how.has_prefabs ? ":Prefab: \"prop\" " : "", how.has_ids ? "Key" : "Also", i, x,
            (unsigned)y, z, i % 3 ? "" : ":Hp: 5 ", i, i);
        cr_assert(vlk__buffer_append(&text, line, (size_t)size));
    }
    cr_assert(vlk__buffer_append(&text, "]\n", 2));
    rig_read(text.data);
    vlk_buffer_free(&text);
    return rig.doc;
}

/* Removes, adds, moves and edits. `items` has room for `edits` more. Returns the new count. */
static size_t edit_props(test_random *random, scenario how, Keyed *items, size_t count,
                         size_t edits)
{
    for (size_t edit = 0; edit < edits; edit++) {
        size_t action = random_below(random, 4), at = random_below(random, count);
        Keyed item = items[at];
        if (action == 0) {
            items[at].prop.x = coordinate(random, how);
            continue;
        }
        if (action == 1)
            item = (Keyed){{item.prop.prefab, coordinate(random, how), coordinate(random, how),
                            coordinate(random, how), 5, -1},
                           -1 - (int)edit};
        else
            memmove(&items[at], &items[at + 1], (--count - at) * sizeof *items);
        if (action == 2 && count > 0)
            continue;
        at = random_below(random, count + 1);
        memmove(&items[at + 1], &items[at], (count++ - at) * sizeof *items);
        items[at] = item;
    }
    bool hurts_all = random_below(random, 2);
    for (size_t i = 0; hurts_all && i < count; i++)
        items[i].prop.health--;
    return count;
}

/* Whether the item is new, `serial` is gone, and a neighbour of one is on that side of the other.
 */
static bool replaces_in_place(const Keyed *items, size_t count, size_t index, int serial)
{
    for (size_t i = 0; i < count; i++)
        if (items[i].prop.serial == serial)
            return false;
    return items[index].prop.serial < 0 &&
           (index == 0 || items[index - 1].prop.serial < serial || index + 1 == count ||
            items[index + 1].prop.serial > serial);
}

static void count_extras(tally *seen, const Keyed *items, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        vlk_value element = vlk_at(vlk_root(rig.doc), i);
        char comment[16];
        int mine = -1;
        vlk_get(vlk_find(element, "Mine"), VLK_INT32, &mine);
        bool has_comment = vlk_get_comment(element, VLK_COMMENT_AFTER, comment, sizeof comment) > 0;
        cr_assert_eq(has_comment ? strtol(comment, NULL, 10) : -1, mine);
        seen->survivors += items[i].prop.serial >= 0;
        seen->kept += mine >= 0 && mine == items[i].prop.serial;
        if (mine >= 0 && mine != items[i].prop.serial)
            (*(replaces_in_place(items, count, i, mine) ? &seen->replacements
                                                        : &seen->strangers))++;
    }
}

static void simulate(tally *seen, test_random *random, scenario how, size_t count)
{
    const vlk_table *table = how.has_ids ? VLK_TABLE(KeyedProps) : VLK_TABLE(Props);
    size_t stride = table->item()->size, edits = 1 + random_below(random, 2 + count / 8);
    vlk_doc *doc = read_props(random, how, count);
    vlk_log log = {0};
    Props loaded = {0}, again = {0};
    cr_assert(vlk_bind_load(rig.binder, table, &loaded, doc, &log));

    /* The edited list borrows what the loaded one owns. */
    Keyed *items = calloc(count + edits, sizeof *items);
    Props edited = {calloc(count + edits, stride), 0, count + edits};
    cr_assert(items && edited.items);
    for (size_t i = 0; i < count; i++) {
        memcpy(&items[i], (char *)loaded.items + i * stride, stride);
        items[i].prop.serial = (int)i;
    }
    edited.count = edit_props(random, how, items, count, edits);
    for (size_t i = 0; i < edited.count; i++)
        memcpy((char *)edited.items + i * stride, &items[i], stride);

    cr_assert(vlk_bind_save(rig.binder, table, &edited, doc, &log));
    count_extras(seen, items, edited.count);
    vlk_binder *roomy = node_binder(
        (vlk_binder_options){.allocator = heap_allocator(&rig.heap), .context = rig.files}, NULL);
    cr_assert(vlk_bind_load(roomy, table, &again, doc, &log) &&
              vlk_bind_equal(table, &again, &edited));
    vlk_bind_free(roomy, table, &again);
    vlk_binder_free(roomy);
    vlk_bind_free(rig.binder, table, &loaded);
    free(edited.items);
    free(items);
}

static tally simulate_many(scenario how)
{
    test_random random = {how.spread};
    tally seen = {0};
    rig_file("prop", "{ :Health: 7 }");
    for (int round = 0; round < 50; round++)
        simulate(&seen, &random, how, 8 + random_below(&random, 60));
    simulate(&seen, &random, how, 1200);
    return seen;
}

Test(lists, follows_every_item_that_has_an_id_even_among_twins)
{
    tally seen = simulate_many((scenario){.has_ids = true, .spread = 1});
    cr_expect(seen.strangers + seen.replacements == 0 && seen.kept == seen.survivors, "%zu %zu %zu",
              seen.strangers, seen.kept, seen.survivors);
}

Test(lists, gives_nothing_to_a_stranger_without_ids)
{
    for (int has_prefabs = 0; has_prefabs < 2; has_prefabs++) {
        tally seen = simulate_many((scenario){.has_prefabs = has_prefabs, .spread = 1000000});
        cr_expect(seen.strangers == 0 && seen.replacements <= seen.survivors / 500 &&
                      seen.kept * 100 >= seen.survivors * 99,
                  "%zu %zu %zu", seen.strangers, seen.kept, seen.survivors);
    }
}

Test(lists, follows_instances_that_together_use_up_max_expansion)
{
    char text[4096] = "{ :Kids: [\n";
    for (int i = 0; i < 40; i++)
        (void)snprintf(strchr(text, '\0'), 80, "  { :Prefab: \"cart\" :Code: \"%d\" }, // %d\n%s",
                       i, i, i < 39 ? "" : "] }");
    size_t budget = 1024;
    do
        rig_restart((vlk_binder_options){.max_expansion = budget += budget / 16});
    while (!rig_load(text));
    must_remove("Kids[0]");
    rig_save();
    for (int i = 1; i < 40; i++) {
        (void)snprintf(text, sizeof text, ":Code: \"%d\" }, // %d\n", i, i);
        cr_expect(strstr(rig.text.data, text), "%s", text);
    }
}

Test(lists, drops_the_comments_of_twins_when_either_may_be_the_one_that_went)
{
    must_load("{ :Route: [\n  { :X: 3 }, // a\n  { :X: 3 }, // b\n  { :X: 4 }, // c\n] }");
    must_remove("Route[0]");
    cr_expect(strstr(rig_save(), "// c") && !strstr(rig.text.data, "// a"), "%s", rig.text.data);

    must_load("{ :Route: [\n  { :X: 3 }, // a\n  { :X: 3 }, // a\n] }");
    must_remove("Route[0]");
    expect_text(rig_save(), "{ :Route: [\n  { :X: 3 }, // a\n] }");
}
