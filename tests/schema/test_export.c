/* Exporting the schema of a struct. */
#include "support/random.h"
#include "support/sweep.h"
#include "validation.h"

#include <valkor/bind.h>

/* clang-format off */
#define WOODS(N) N(OAK, "Oak") N(PINE, "Pine")
VLK_ENUM(Wood, WOODS);
#define MARKS(N) N(FRAGILE, "Fragile") N(HEAVY, "Heavy")
VLK_FLAGS(Marks, MARKS);
VLK_ARRAY(Colour, float, 3);
VLK_CHARS(Code, 4);
VLK_LIST(Colours, Colour);
VLK_LIST(Words, vlk_string);
VLK_MAP(Counts, int16_t);
VLK_POINTER(MaybeCount, uint8_t);
#define SHAPES(C) C(SPHERE, float, radius, "Sphere") C(BOX, Colour, size, "Box")
VLK_UNION(Shape, SHAPES);

#define PART(F) F(vlk_tag, type, "Type") F(bool, on, "On")
VLK_STRUCT(Part, PART);
#define LAMP(F) F(Part, part, VLK_BASE) F(Colour, colour, "Colour", VLK_REQUIRED, VLK_RANGE(0, 1))
VLK_STRUCT(Lamp, LAMP);
#define HINGE(F) F(Part, part, VLK_BASE) F(double, angle, "Angle", VLK_RANGE(-0.1, 180))
VLK_STRUCT(Hinge, HINGE);
VLK_POINTER(AnyPart, Part);
VLK_MIXED(Parts, Part);

VLK_FORWARD(Crate);
VLK_LIST(Crates, Crate);
VLK_REFERENCE(CrateRef, Crate);
#define CRATE(F)                                                                       \
    F(uint16_t, id, "Id", VLK_ID, VLK_REQUIRED)                                        \
    F(vlk_string, name, "Name", VLK_REQUIRED, VLK_TOOLTIP("Shown to the player."))     \
    F(float, mass, "Mass", VLK_RANGE(0.1, 500), VLK_DEFAULT("1"), VLK_WAS("Weight"))   \
    F(int8_t, layer, "Layer", VLK_RANGE(-2.5, 1000))                                   \
    F(uint64_t, seed, "$Seed?")                                                        \
    F(Wood, wood, "Wood")                                                              \
    F(Marks, marks, "Marks")                                                           \
    F(vlk_blob, bytes, "Bytes")                                                        \
    F(int64_t, stamp, "Stamp", VLK_RANGE(-9007199254740993, INT64_MAX - 1))            \
    F(Code, code, "Code")                                                              \
    F(Colours, colours, "Colours", VLK_RANGE(0, 1))                                    \
    F(Words, words, "Words")                                                           \
    F(Counts, counts, "Counts", VLK_RANGE(0, 9))                                       \
    F(MaybeCount, nails, "Nails")                                                      \
    F(Shape, shape, "Shape")                                                           \
    F(AnyPart, lid, "Lid")                                                             \
    F(Parts, parts, "Parts")                                                           \
    F(vlk_properties, extra, "Extra")                                                  \
    F(CrateRef, on, "On")                                                              \
    F(Crates, inside, "Inside")                                                        \
    F(int, cache, "Cache", VLK_UNSAVED)
VLK_DEFINE(Crate, CRATE);

#define DOOR(F)                                      \
    F(vlk_prefab, prefab, "Prefab")                  \
    F(vlk_string, name, "Name", VLK_REQUIRED)        \
    F(Parts, parts, "Parts")                         \
    F(AnyPart, lock, "Lock")
VLK_STRUCT(Door, DOOR);

#define FAULTY(F) F(int, one, "Same") F(int, other, "Same")
VLK_STRUCT(Faulty, FAULTY);
/* clang-format on */

static const char crate_text[] =
    "{:Id: 1 :Name: 'big' :Mass: 0.1 :Layer: -2 :$Seed?: 18446744073709551615 :Wood: 'Oak'"
    " :Marks: ['Heavy'] :Code: 'abc' :Colours: [[0, 0.5, 1]] :Words: ['a', null] :Counts: {:a: 9}"
    " :Bytes: 'base64:Zg==' :Stamp: -9007199254740993"
    " :Nails: 3 :Shape: {:Box: [1, 2, 3]} :Lid: {:Type: 'Hinge' :Angle: 90 :On: true}"
    " :Parts: {:Lamp: {:Colour: [1, 1, 1]} :Hinge: {:Type: 'Hinge'}}"
    " :Extra: {:a: {:Type: 'uint8' :Label: 'A' :Value: 3} :b: {:Type: 'Lamp' :Value: null}}"
    " :On: 2 :Inside: [{:Id: 2 :Name: null :Weight: 5 :On: 1}]}";

static vlk_doc *read_oak_door(void *context, const char *path, const vlk_options *options,
                              vlk_error *error)
{
    static const char text[] = "{:Name: 'Oak' :Parts: {:Lamp: {:Colour: [1, 1, 1]}} "
                               ":Lock: {:Type: 'Hinge'}}";
    (void)context;
    (void)path;
    return vlk_read(text, sizeof text - 1, options, error);
}

static vlk_binder *new_binder(vlk_binder_options options, vlk_log *log)
{
    options.strict = true;
    options.read_prefab = read_oak_door;
    vlk_binder *binder = vlk_binder_new(&options);
    if (binder && vlk_bind_register(binder, VLK_TABLE(Lamp), log) &&
        vlk_bind_register(binder, VLK_TABLE(Hinge), log))
        return binder;
    vlk_binder_free(binder);
    return NULL;
}

typedef struct judges {
    vlk_binder *binder;
    const vlk_table *table;
    vlk_buffer text;
    vlk_schema *schema;
} judges;

static judges judges_of(const vlk_table *table, uint32_t version)
{
    judges both = {new_binder((vlk_binder_options){.version = version}, NULL), table, {0}, NULL};
    vlk_doc *source = vlk_schema_export(both.binder, table, NULL);
    cr_assert(source && vlk_write(source, &both.text, NULL, NULL));
    vlk_doc_free(source);
    both.schema = schema_of(both.text.data);
    return both;
}

static void judges_free(judges *both)
{
    vlk_schema_free(both->schema);
    vlk_buffer_free(&both->text);
    vlk_binder_free(both->binder);
}

/* Fails the test unless both give this same answer. */
static bool agreed_verdict(const judges *both, vlk_doc *doc)
{
    validation checked;
    validation loaded;
    vlk_buffer text = {0};
    cr_assert(vlk_write(doc, &text, NULL, NULL));
    void *object = calloc(1, both->table->size);
    bool passes = vlk_validate(vlk_root(doc), both->schema, NULL, validation_log(&checked));
    validation_log(&loaded);
    loaded.hints_optional = true;
    bool loads = vlk_bind_load(both->binder, both->table, object, doc, &loaded.log);
    cr_assert_eq(passes, loads, "%s\nschema: %s\nloader: %s", text.data, checked.messages,
                 loaded.messages);
    vlk_bind_free(both->binder, both->table, object);
    free(object);
    vlk_buffer_free(&text);
    return passes;
}

static void expect_verdict(const judges *both, const char *text, bool expected)
{
    vlk_doc *doc = document_of(text);
    cr_expect_eq(agreed_verdict(both, doc), expected, "%s", text);
    vlk_doc_free(doc);
}

static vlk_value random_descendant(vlk_value value, test_random *random)
{
    do
        value = vlk_at(value, random_below(random, vlk_size(value)));
    while (vlk_size(value) > 0 && random_chance(random, 75));
    return value;
}

/* Removes, renames or replaces one Value. */
static void mutate(vlk_doc *doc, vlk_value replacements, test_random *random)
{
    static const char *const keys[] = {"Mas", "Cache", "Sphere", "Lamp", "Angle", "Value", "Nails"};
    vlk_value value = random_descendant(vlk_root(doc), random);
    size_t how = random_below(random, 5);
    if (how == 0)
        vlk_remove(value);
    else if (how == 1)
        vlk_rename(value, keys[random_below(random, sizeof keys / sizeof *keys)]);
    else
        vlk_copy(value, vlk_at(replacements, random_below(random, vlk_size(replacements))));
    vlk_doc_clear_error(doc);
}

Test(export, the_schema_and_the_loader_agree_on_mutated_files)
{
    judges both = judges_of(VLK_TABLE(Crate), 0);
    expect_verdict(&both, crate_text, true);
    vlk_doc *replacements =
        document_of("[0, 1, 2, -3, 10, 128, 256, 70000, 0.09, -0.1, 1.5, 500.5, 1e99, nan, true, "
                    "null, '', 'abcd', "
                    "'Pine', 'Fragile', 'Lamp', 'Part', 'float', 'string', {}, [], [1], [1, 1, 1], "
                    "{:Sphere: 1}, "
                    "{:Sphere: 1 :Box: [1, 1, 1]}, {:Type: 'Lamp'}, {:Id: 1 :Name: 'twin'}]");
    test_random random = {11};
    size_t verdicts[2] = {0};
    for (int round = 0; round < 4000; round++) {
        vlk_doc *doc = document_of(crate_text);
        mutate(doc, vlk_root(replacements), &random);
        verdicts[agreed_verdict(&both, doc)]++;
        vlk_doc_free(doc);
    }
    cr_expect(verdicts[false] > 1000 && verdicts[true] > 500);
    vlk_doc_free(replacements);
    judges_free(&both);
}

Test(export, an_instance_needs_only_its_overrides)
{
    judges both = judges_of(VLK_TABLE(Door), 0);
    expect_verdict(&both, "{:Name: 'a'}", true);
    expect_verdict(&both, "{}", false);
    expect_verdict(&both, "{:Name: 'a' :Parts: {:Lamp: {}}}", false);
    expect_verdict(&both, "{:Prefab: 'oak' :Parts: {:Lamp: {:On: 1}} :Lock: {:Angle: 1}}", true);
    expect_verdict(&both, "{:Prefab: 'oak' :Parts: {:Lamp: null}}", true);
    expect_verdict(&both, "{:Prefab: 'oak' :Parts: {:Lamp: {:Onn: 1}}}", false);
    judges_free(&both);
}

Test(export, only_overrides_may_give_an_order_or_null_entries)
{
    judges both = judges_of(VLK_TABLE(Door), 0);
    expect_verdict(&both, "{:Prefab: 'oak' :Parts: {:$order: ['Lamp']}}", true);
    expect_verdict(&both, "{:Prefab: 'oak' :Parts: {:$null: []}}", true);
    expect_verdict(&both, "{:Prefab: 'oak' :Parts: {:$order: 'Lamp'}}", false);
    expect_verdict(&both, "{:Prefab: 'oak' :Parts: {:$null: [[]]}}", false);
    expect_verdict(&both, "{:Name: 'a' :Parts: {:$order: []}}", false);
    expect_verdict(&both, "{:Name: 'a' :Parts: {:$null: []}}", false);
    judges_free(&both);
}

Test(export, the_root_may_have_a_version)
{
    judges both = judges_of(VLK_TABLE(Crate), 2);
    expect_verdict(&both, "{:Version: 2 :Id: 1 :Name: 'a'}", true);
    expect_verdict(&both, "{:Version: 3 :Id: 1 :Name: 'a'}", false);
    expect_verdict(&both, "{:Id: 1 :Name: 'a' :Inside: [{:Version: 2 :Id: 2 :Name: 'b'}]}", false);
    judges_free(&both);
}

Test(export, tooltips_become_descriptions_and_old_keys_are_deprecated)
{
    judges both = judges_of(VLK_TABLE(Crate), 0);
    cr_expect(strstr(both.text.data, "// Shown to the player.\n    :Name: \"text | null\""), "%s",
              both.text.data);
    expect_messages(both.text.data, "{:Id: 1 :Name: 'a' :Weight: 2}",
                    "d:1:20: warning: {}{Weight} is deprecated (write :Mass:)");
    judges_free(&both);
}

Test(export, a_faulty_table_is_refused)
{
    validation result;
    vlk_binder *binder = vlk_binder_new(NULL);
    cr_expect_null(vlk_schema_export(binder, VLK_TABLE(Faulty), validation_log(&result)));
    cr_expect_str_eq(result.summary, "0:0 bad-table");
    vlk_binder_free(binder);
}

static void export_job(test_heap *heap, void *expected)
{
    validation result;
    test_heap paused = heap_pause(heap);
    vlk_binder *binder = new_binder((vlk_binder_options){.allocator = heap_allocator(heap)}, NULL);
    heap_resume(heap, paused);
    validation_log(&result);
    result.hints_optional = true;
    vlk_doc *source = vlk_schema_export(binder, VLK_TABLE(Crate), &result.log);
    cr_assert(source ? vlk_equal(vlk_root(source), vlk_root(expected))
                     : heap->failures > 0 && strstr(result.messages, "memory"));
    vlk_doc_free(source);
    vlk_binder_free(binder);
}

Test(export, exporting_survives_every_failed_allocation)
{
    judges both = judges_of(VLK_TABLE(Crate), 0);
    vlk_doc *expected = document_of(both.text.data);
    cr_expect_gt(sweep_allocations(export_job, expected), 10);
    vlk_doc_free(expected);
    judges_free(&both);
}
