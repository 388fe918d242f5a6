/* Loading each kind of field, and the errors for what does not fit. */
#include "rig.h"

#include <math.h>

TestSuite(load, .init = rig_start, .fini = rig_stop);

Test(load, fills_every_kind_of_field)
{
    must_load(FULL_TEXT);
    const Node *node = &rig.node;
    expect_text(rig.rules, "");
    expect_text(node->name, "Top");
    cr_expect(node->speed == 0.1F && node->size[1] == -2.5F);
    cr_expect(node->counts.count == 2 && node->counts.items[0] == 16);
    expect_text(node->scores.items[0].key, "b");
    cr_expect_eq(node->scores.items[1].value, 1);
    expect_text(node->code, "abc");
    cr_expect(node->mood == MOOD_ANGRY && node->marks == (MARK_OLD | MARK_WET));
    cr_expect(node->bytes.size == 4 && memcmp(node->bytes.data, "\0\1\2\xFF", 4) == 0);
    cr_expect_eq(node->word.size, 5);
    cr_expect(node->goal.tag == GOAL_TEXT && strcmp(node->goal.as.text, "rest") == 0);
    cr_expect_eq(*(int32_t *)node->extra.items[0].value.value, 4);
    cr_expect_null(node->extra.items[1].value.value);
}

#define SCALARS(F)                                                                                 \
    F(bool, truth, "b")                                                                            \
    F(int8_t, i8, "i8")                                                                            \
    F(int16_t, i16, "i16")                                                                         \
    F(int64_t, i64, "i64")                                                                         \
    F(uint8_t, u8, "u8")                                                                           \
    F(uint16_t, u16, "u16")                                                                        \
    F(uint32_t, u32, "u32")                                                                        \
    F(uint64_t, u64, "u64")                                                                        \
    F(double, real, "d")                                                                           \
    F(long, wide, "l", VLK_RANGE(-5, -1))
VLK_STRUCT(Scalars, SCALARS);

Test(load, reads_every_scalar_to_its_limit)
{
    Scalars s = {0};
    rig_read("{ :b: '1' :i8: -128 :i16: 32767 :i64: -9223372036854775808 :u8: 255 :u16: 65535 "
             ":u32: 0xFFFFFFFF :u64: 18446744073709551615 :d: 1e300 :l: -5 }");
    cr_assert(vlk_bind_load(rig.binder, VLK_TABLE(Scalars), &s, rig.doc, &rig.log));
    cr_expect(s.truth && s.i8 == INT8_MIN && s.i16 == INT16_MAX && s.i64 == INT64_MIN);
    cr_expect(s.u8 == 255 && s.u16 == 65535 && s.u32 == UINT32_MAX && s.u64 == UINT64_MAX);
    cr_expect(s.real == 1e300 && s.wide == -5);
    rig_read("{ :u8: 256 :l: -6 }");
    cr_expect(!vlk_bind_load(rig.binder, VLK_TABLE(Scalars), &s, rig.doc, &rig.log));
    expect_text(rig.rules, "1:8 out-of-range, 1:16 out-of-range");
}

typedef long long Ticks;
typedef unsigned char Byte;
VLK_DESCRIBE_INTEGER(Ticks);
VLK_DESCRIBE_INTEGER(Byte);

Test(load, knows_the_width_and_sign_of_a_described_integer)
{
    cr_expect(VLK_TABLE(Ticks) == VLK_TABLE(int64_t) && VLK_TABLE(Byte) == VLK_TABLE(uint8_t));
}

#define WIDE(F)                                                                                    \
    F(int64_t, low, "Low", VLK_RANGE(INT64_MIN + 1, 9007199254740993))                             \
    F(uint64_t, high, "High", VLK_RANGE(UINT64_MAX - 2, UINT64_MAX - 1))                           \
    F(int8_t, cut, "Cut", VLK_RANGE(-2.5, 0.5))                                                    \
    F(uint64_t, open, "Open", VLK_RANGE(-INFINITY, 1e30))
VLK_STRUCT(Wide, WIDE);

static const char *load_wide(Wide *wide, const char *text)
{
    vlk_bind_load(rig.binder, VLK_TABLE(Wide), wide, rig_read(text), &rig.log);
    return rig.rules;
}

Test(load, holds_integers_to_the_exact_ends_of_their_range)
{
    Wide wide = {0};
    expect_text(load_wide(&wide, "{ :Low: -9223372036854775807 :High: 18446744073709551613 "
                                 ":Cut: -2 :Open: 18446744073709551615 }"),
                "");
    expect_text(load_wide(&wide, "{ :Low: 9007199254740993 :High: 18446744073709551614 }"), "");
    wide.low++;
    cr_expect(!vlk_bind_save(rig.binder, VLK_TABLE(Wide), &wide, rig.doc, &rig.log));
    expect_message("9007199254740994, which is not from -9223372036854775807 to 9007199254740993");
    expect_text(
        load_wide(&wide, "{\n:Low: -9223372036854775808\n:High: 18446744073709551612\n:Cut: -3 }"),
        "2:7 out-of-range, 3:8 out-of-range, 4:7 out-of-range");
    expect_text(
        load_wide(&wide, "{\n:Low: 9007199254740994\n:High: 18446744073709551615\n:Cut: 1 }"),
        "2:7 out-of-range, 3:8 out-of-range, 4:7 out-of-range");
    expect_message("is 1, which is not from -2 to 0");
}

Test(load, requires_a_field_without_a_default_whose_range_leaves_out_zero)
{
    expect_text(load_wide(&(Wide){0}, "{}"), "1:1 missing-key");
    expect_message(":High:");
}

#define HOLDER(F) F(Stats, bare, "Bare") F(Stats, filled, "Filled", VLK_DEFAULT("{ :Level: 1 }"))
VLK_STRUCT(Holder, HOLDER);

Test(load, requires_a_struct_without_a_default_that_has_a_required_field)
{
    cr_expect(
        !vlk_bind_load(rig.binder, VLK_TABLE(Holder), &(Holder){0}, rig_read("{}"), &rig.log));
    expect_text(rig.rules, "1:1 missing-key");
    expect_message(":Bare:");
}

Test(load, gives_a_missing_field_its_default_also_on_reloading)
{
    must_load(FULL_TEXT);
    must_load("{ :Home: { :X: 5 } :Route: [{}] }");
    expect_text(rig.node.name, "nobody");
    cr_expect(rig.node.speed == 0.05F && rig.node.counts.items[0] == 7 && !rig.node.away);
    cr_expect(rig.node.home.x == 5 && rig.node.home.y == 9 && rig.node.route.items[0].y == 2);
}

Test(load, takes_pairs_in_any_order_and_under_old_keys)
{
    must_load("{ :Mood: \"Angry\" :Called: \"old\" :Code: \"x\" :Id: \"a\" }");
    cr_expect(rig.node.mood == MOOD_ANGRY && rig.node.code[0] == 'x' && rig.node.id[0] == 'a');
    expect_text(rig.node.name, "old");
}

/* Parsed text takes shortcuts, and a copy of it does not. */
Test(load, treats_parsed_and_edited_values_alike)
{
    static const char *const cases[][2] = {
        {":Title: 'a' :Note: 'b' :Alive: true :Level: -9 :A rather long key, two: 2 "
         ":Place: [1.5, 2] :Slots: [1, -2147483648] :Spot: { :Y: 5 } :Aim: { :X: 6 }",
         ""},
        {":Note: null :Alive: '0' :Level: 0x1 :Place: [1e1, '2'] :Slots: [1, 2.0] :Aim: null", ""},
        {":Note: \"a\\tb\" :Alive: false :Level: 1 :Slots: [] :Spot: {} :Aim: {}", ""},
        {":Slots: [1] :Level: 1 :Note: 12", ""},
        {":Note: \"a\\u0000\" :Level: 1", "wrong-type"},
        {":Alive: 'truth' :Level: 1", "wrong-type"},
        {":Alive: 2 :Level: 1", "wrong-type"},
        {":Level: 10", "out-of-range"},
        {":Level: 1 :Slots: [1, 2147483648]", "out-of-range"},
        {":Level: 1 :Slots: [1, [2]]", "wrong-form"},
        {":Level: 1 :Place: [1.0]", "wrong-count"},
        {":Level: 1 :Aim: [1]", "wrong-form"},
        {":Level: 1 :Level: 1", "duplicate-key"},
        {":Level: 1 :A rather long key, six: 1", "unknown-field"},
        {":Note: 'a'", "missing-key"},
        {":Place: [1.0, 2.0]", "missing-key"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[256];
        snprintf(text, sizeof text, "[{ :Level: 0 :Slots: [0] }, { %s }]", cases[i][0]);
        vlk_doc *docs[] = {rig_read(text), vlk_doc_new(NULL)};
        cr_assert(vlk_copy(vlk_root(docs[1]), vlk_root(docs[0])));
        StatsList lists[2] = {{0}, {0}};
        for (size_t way = 0; way < 2; way++) {
            rig_forget_findings();
            vlk_bind_load(rig.binder, VLK_TABLE(StatsList), &lists[way], docs[way], &rig.log);
            expect_text(*rig.rules ? strchr(rig.rules, ' ') + 1 : "", cases[i][1]);
        }
        cr_expect(vlk_bind_equal(VLK_TABLE(StatsList), &lists[0], &lists[1]), "%s", text);
        vlk_bind_free(rig.binder, VLK_TABLE(StatsList), &lists[0]);
        vlk_bind_free(rig.binder, VLK_TABLE(StatsList), &lists[1]);
        vlk_doc_free(docs[1]);
    }
}

Test(load, refuses_a_field_that_is_set_twice)
{
    expect_refused("{ :Speed: 0 :Speed: 0 }", "1:13 duplicate-key");
    expect_refused("{ :Name: 1 :Title: 2 }", "1:12 duplicate-key");
    expect_refused("{ :Title: 2 :Name: 1 }", "1:3 duplicate-key");
    expect_refused("{ :Mood: 'Calm' :Id: 1 :Id: 2 }", "1:24 duplicate-key");
    expect_refused("{ :Scores: { :a: 1 :a: 2 } }", "1:20 duplicate-key");
}

Test(load, refuses_a_repeated_key_in_a_large_map)
{
    char text[2048] = "{ :Scores: {";
    for (int i = 0; i <= 100; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "\n:%d: 1%s", i % 100,
                 i < 100 ? "" : "}}");
    expect_refused(text, "102:1 duplicate-key");
}

#define SIGN(F)                                                                                    \
    F(vlk_string, text, "Text")                                                                    \
    F(SpotPointer, aim, "Aim") F(Ints, ints, "Ints") F(int, rank, "Rank", VLK_DEFAULT("7"))
VLK_STRUCT(Sign, SIGN);
VLK_MAP(Signs, Sign);

static const char sign_letters[] = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                   "zyxwvutsrqponmlkjihgfedcba9876543210";

/* A key and a string of each length up to that of `sign_letters`, with `more` in their midst. */
static vlk_doc *read_signs(const char *more)
{
    static char text[32768];
    memcpy(text, "{", 2);
    for (int size = 1; size < (int)sizeof sign_letters; size++)
        snprintf(strchr(text, '\0'), 300,
                 ":%.*s: { :Text: \"%.*s\" :Aim: { :X: 3 } :Ints: [1] } %s%s", size, sign_letters,
                 size, sign_letters, size == 20 ? more : "", sign_letters[size] ? "" : "}");
    return rig_read(text);
}

Test(load, fills_a_large_map_of_structs_with_text_of_every_length)
{
    Signs signs = {0};
    cr_assert(
        vlk_bind_load(rig.binder, VLK_TABLE(Signs), &signs, read_signs(":empty: {}"), &rig.log));
    cr_assert_eq(signs.count, sizeof sign_letters);
    expect_text(signs.items[20].key, "empty");
    for (size_t size = 1; size < sizeof sign_letters; size++) {
        const SignsEntry *entry = &signs.items[size - (size <= 20)];
        cr_expect(strlen(entry->key) == size && memcmp(entry->key, sign_letters, size) == 0);
        expect_text(entry->value.text, entry->key);
        cr_expect(entry->value.rank == 7 && entry->value.aim->x == 3 && entry->value.aim->y == 2);
    }
    cr_expect(!vlk_bind_load(rig.binder, VLK_TABLE(Signs), &signs,
                             read_signs(":x: 1 :y: { :Rank: 'z' }"), &rig.log));
    cr_expect(rig.log.count == 2 && signs.count == sizeof sign_letters, "%s", rig.messages);
    vlk_bind_free(rig.binder, VLK_TABLE(Signs), &signs);
}

Test(load, leaves_a_large_map_empty_whichever_allocation_fails)
{
    Signs signs = {0};
    cr_assert(vlk_bind_register(rig.binder, VLK_TABLE(Signs), &rig.log));
    read_signs("");
    size_t passing = 0;
    for (;; passing++) {
        rig_forget_findings();
        rig.heap.fail_from = rig.heap.requests + passing + 1;
        if (vlk_bind_load(rig.binder, VLK_TABLE(Signs), &signs, rig.doc, &rig.log))
            break;
        cr_assert(signs.count == 0 && rig.log.count == 1 && rig.code == VLK_ERROR_MEMORY);
    }
    cr_expect_gt(passing, 4 * signs.count);
    vlk_bind_free(rig.binder, VLK_TABLE(Signs), &signs);
}

Test(load, reads_the_binary_form_in_place)
{
    must_load(FULL_TEXT);
    Node from_binary = {0};
    vlk_write_options binary = {.encoding = VLK_ENCODING_BINARY};
    cr_assert(vlk_write(rig.doc, &rig.text, &binary, NULL));
    vlk_doc *doc = vlk_open(rig.text.data, rig.text.size, VLK_VERIFIED, NULL, NULL);
    cr_expect(vlk_bind_load(rig.binder, VLK_TABLE(Node), &from_binary, doc, &rig.log));
    cr_expect(vlk_bind_equal(VLK_TABLE(Node), &from_binary, &rig.node), "%s", rig.messages);
    vlk_bind_free(rig.binder, VLK_TABLE(Node), &from_binary);
    vlk_doc_free(doc);
}

Test(load, warns_of_an_unknown_field_with_a_suggestion_unless_strict)
{
    must_load("{ :Sped: 0 :Frames: 1 }");
    expect_text(rig.rules, "1:3 unknown-field, 1:12 unknown-field");
    expect_message("did you mean :Speed:?");
    cr_expect(rig.log.warnings == 2 && rig.log.count == 0);
    rig_restart((vlk_binder_options){.strict = true});
    expect_refused("{ :Sped: 0 }", "1:3 unknown-field");
}

Test(load, reports_every_mistake_in_one_pass)
{
    expect_refused("{\n:Speed: 0.2\n:Size: [11, 'x']\n:Counts: [1, 1.5, 'y']\n:Code: 'abcd'\n"
                   ":Mood: 'Angyr'\n:Marks: ['Dry']\n:Bytes: 'abc'\n:Word: ''\n:Home: []\n"
                   ":Name: \"\\u0000\"\n:Link: 'gone'\n}",
                   "2:9 out-of-range, 3:9 out-of-range, 3:13 wrong-type, 4:14 wrong-type, "
                   "4:19 wrong-type, 5:8 out-of-range, 6:8 unknown-name, 7:10 unknown-name, "
                   "8:9 wrong-type, 9:8 content, 10:8 wrong-form, 11:8 wrong-type, "
                   "12:8 dangling-reference");
    expect_message("did you mean \"Angry\"?");
    expect_message("write one of Wet, Hot, Old");
    expect_refused("{ :Size: [1] :Speed: nan }", "1:10 wrong-count, 1:22 out-of-range");
}

Test(load, leaves_the_object_as_it_was_after_a_failure)
{
    must_load(FULL_TEXT);
    unsigned char before[sizeof(Node)];
    memcpy(before, &rig.node, sizeof before);
    cr_expect(!rig_load("{ :Name: 'new' :Speed: 9 }"));
    cr_expect(!rig_load("{ :Name: 'new' :Link: 'gone' }"));
    cr_expect_arr_eq(before, &rig.node, sizeof before);
    cr_expect_eq(rig.node.kids.items[0].link.target, &rig.node);
}

typedef struct engine_body {
    void *physics;
    float size[2];
    char *name;
    int frames;
    int kind;
    union {
        float radius;
        char *mesh;
    } u;
} engine_body;
#define ENGINE_BODY(F)                                                                             \
    F(Vec2, size, "Size") F(vlk_string, name, "Name") F(int, frames, "Frames", VLK_UNSAVED)
VLK_DESCRIBE(engine_body, ENGINE_BODY);
typedef engine_body engine_shape;
#define ENGINE_SHAPE(C) C(0, float, u.radius, "Ball") C(-7, vlk_string, u.mesh, "Mesh")
VLK_DESCRIBE_UNION(engine_shape, kind, ENGINE_SHAPE);

Test(load, keeps_the_members_of_an_existing_struct_that_are_not_saved)
{
    engine_body body = {.physics = &rig, .frames = 60};
    rig_read("{ :Body: { :Size: [1, 2] :Name: 'b' } }");
    cr_assert(vlk_bind_load_value(rig.binder, VLK_TABLE(engine_body), &body,
                                  vlk_ex_key(vlk_explore(rig.doc, &rig.log), "Body")));
    cr_expect(body.physics == &rig && body.frames == 60 && body.size[1] == 2);
    vlk_bind_free(rig.binder, VLK_TABLE(engine_body), &body);
    cr_expect(body.physics == &rig && !body.name);
}

Test(load, fills_an_existing_union)
{
    engine_shape shape = {0};
    rig_read("{ :Mesh: 'rock' }");
    cr_assert(vlk_bind_load(rig.binder, VLK_TABLE(engine_shape), &shape, rig.doc, &rig.log));
    cr_expect(shape.kind == -7 && strcmp(shape.u.mesh, "rock") == 0);
    vlk_bind_free(rig.binder, VLK_TABLE(engine_shape), &shape);
}

Test(load, builds_derived_types_over_several_tiers)
{
    must_load("{ :Spares: [{ :Radius: 2 :Type: 'Tyre' }] :Parts: { :Horn: { :Sound: 'beep' } } }");
    const Tyre *tyre = (const Tyre *)rig.node.spares.items[0];
    cr_expect(vlk_table_is(tyre->wheel.part.type, VLK_TABLE(Wheel)));
    cr_expect(!vlk_table_is(tyre->wheel.part.type, VLK_TABLE(Horn)));
    cr_expect(tyre->wheel.part.mass == 5 && tyre->wheel.radius == 2);
    expect_text(tyre->brand, "plain");
    expect_text(((const Horn *)rig.node.parts.items[0])->sound.target, "the beep");
    expect_text(vlk_bind_type_at(rig.binder, 1)->name, "Tyre");
    cr_expect(!vlk_bind_type_at(rig.binder, 4) && vlk_bind_find_type(rig.binder, "uint8"));
}

Test(load, refuses_a_type_or_case_that_does_not_fit)
{
    expect_refused("{ :Spares: [{}, { :Type: 'Tire' }, { :Type: 'Spot' }] }",
                   "1:13 missing-key, 1:26 unknown-type, 1:45 unknown-type");
    expect_message("did you mean \"Tyre\"?");
    expect_refused("{ :Parts: { :Horn: {} :Wheel: { :Type: 'Tyre' } } }",
                   "1:20 missing-key, 1:40 wrong-type");
    expect_refused("{ :Parts: { :Horn: { :Sound: 'toot' } } }", "1:30 missing-asset");
    expect_refused("{ :Goal: { :Txt: 1 } }", "1:18 unknown-name");
    expect_refused("{ :Goal: { :Text: 1 :Spot: {} } }", "1:10 wrong-count");
    expect_refused("{ :Extra: { :a: {} :b: { :Type: 'bool' :Value: 2 } } }",
                   "1:17 missing-key, 1:48 wrong-type");
}

Test(load, copies_deeply_and_compares_what_is_saved)
{
    must_load(FULL_TEXT);
    Node copy = {0};
    cr_assert(vlk_bind_copy(rig.binder, VLK_TABLE(Node), &copy, &rig.node, &rig.log));
    copy.frames++;
    cr_expect(vlk_bind_equal(VLK_TABLE(Node), &copy, &rig.node));
    cr_expect(copy.kids.items[0].link.target == &copy && copy.kids.items[0].parent == &copy);

    static const char *const changes[][2] = {
        {"Name", "'x'"},        {"Size[1]", "0"},         {"Counts[2]", "1"},
        {"Scores.a", "5"},      {"Code", "''"},           {"Bytes", "'base64:AAEC/g=='"},
        {"Word", "'hullo'"},    {"Away", "null"},         {"Goal", "{}"},
        {"Extra.gold", "null"}, {"Spares[0].Brand", "1"}, {"Parts.Wheel.Mass", "0"}};
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        cr_assert(vlk_bind_copy(rig.binder, VLK_TABLE(Node), &rig.node, &copy, &rig.log));
        must_set(changes[i][0], changes[i][1]);
        cr_expect(!vlk_bind_equal(VLK_TABLE(Node), &copy, &rig.node), "%s", changes[i][0]);
    }
    vlk_bind_free(rig.binder, VLK_TABLE(Node), &copy);
}

Test(load, refuses_null_arguments)
{
    cr_expect(!vlk_bind_load(NULL, VLK_TABLE(Node), &rig.node, rig_read("{}"), &rig.log));
    cr_expect(!vlk_bind_load(rig.binder, VLK_TABLE(Node), &rig.node, NULL, &rig.log));
    expect_text(rig.rules, "0:0 bad-argument, 0:0 bad-argument");
}

Test(load, names_a_thousands_separator_as_the_cause_of_a_wrong_count)
{
    expect_refused("{ :Size: [1,000, 2] }", "1:10 wrong-count");
    expect_message("1000");
}
