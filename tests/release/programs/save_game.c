/* save_game write FOLDER: saves a bound struct there as text and as .vlkb, with its schema.
 * save_game read FOLDER: checks that those files give that struct, and pass that schema. */
#include "require.h"

#include <unistd.h>
#include <valkor/bind.h>
#include <valkor/schema.h>

/* clang-format off */
VLK_ARRAY(Vec3, float, 3);
VLK_CHARS(Code, 8);
VLK_MAP(Scores, int);

#define MOODS(N) N(MOOD_CALM, "Calm") N(MOOD_ANGRY, "Angry")
VLK_ENUM(Mood, MOODS);
#define SKILLS(N) N(SKILL_SWIM, "Swim") N(SKILL_ROW, "Row") N(SKILL_FISH, "Fish")
VLK_FLAGS(Skills, SKILLS);
#define SHAPES(C) C(SHAPE_SPHERE, float, radius, "Sphere") C(SHAPE_BOX, Vec3, size, "Box")
VLK_UNION(Shape, SHAPES);

#define ITEM(F)                                                                                    \
    F(vlk_string, id, "Id", VLK_ID, VLK_REQUIRED)                                                  \
    F(uint8_t, count, "Count", VLK_RANGE(1, 99), VLK_DEFAULT("1"))                                 \
    F(Shape, shape, "Shape")
VLK_STRUCT(Item, ITEM);
VLK_LIST(Items, Item);
VLK_REFERENCE(ItemRef, Item);
VLK_POINTER(ItemPointer, Item);

#define SAVE(F)                                                                                    \
    F(vlk_string, name, "Name", VLK_REQUIRED, VLK_TOOLTIP("Shown in the menu."))                   \
    F(Code, code, "Code")                                                                          \
    F(bool, hard, "Hard")                                                                          \
    F(uint64_t, seed, "Seed")                                                                      \
    F(double, seconds, "Seconds", VLK_WAS("Time"))                                                 \
    F(Vec3, position, "Position")                                                                  \
    F(Mood, mood, "Mood")                                                                          \
    F(Skills, skills, "Skills")                                                                    \
    F(Items, items, "Items")                                                                       \
    F(ItemRef, held, "Held")                                                                       \
    F(ItemPointer, pet, "Pet")                                                                     \
    F(Scores, scores, "Scores")                                                                    \
    F(vlk_blob, explored, "Explored")
VLK_STRUCT(Save, SAVE);
/* clang-format on */

static Item items[] = {{"rope", 3, {SHAPE_SPHERE, {.radius = 0.25F}}},
                       {"chest", 1, {SHAPE_BOX, {.size = {1, 0.5F, 0.1F}}}}};
static Item pet = {"crab", 1, {Shape_NONE, {0}}};
static ScoresEntry scores[] = {{"Harbour", 1200}, {"Reef", -5}};
static uint8_t explored[] = {1, 0, 255, 128};
static const Save original = {.name = "Ærø \"2\"",
                              .code = "A-17",
                              .hard = true,
                              .seed = UINT64_MAX - 58,
                              .seconds = 0.1 + 0.2,
                              .position = {4.25F, -0.1F, 1e-8F},
                              .mood = MOOD_ANGRY,
                              .skills = SKILL_SWIM | SKILL_FISH,
                              .items = {items, 2, 2},
                              .held = {"chest", &items[1]},
                              .pet = &pet,
                              .scores = {scores, 2, 2},
                              .explored = {explored, sizeof explored}};

static void write_files(vlk_binder *binder)
{
    REQUIRE(vlk_bind_save_file(binder, VLK_TABLE(Save), &original, NULL, "save.vlk", NULL, NULL));
    REQUIRE(vlk_bind_save_file(binder, VLK_TABLE(Save), &original, NULL, "save.vlkb", NULL, NULL));
    vlk_doc *schema = vlk_schema_export(binder, VLK_TABLE(Save), NULL);
    REQUIRE(schema && vlk_write_file(schema, "save.schema.vlk", NULL, NULL));
    vlk_doc_free(schema);
}

static void read_file(vlk_binder *binder, const vlk_schema *schema, const char *path)
{
    vlk_doc *doc = vlk_read_file(path, NULL, NULL);
    REQUIRE(doc && vlk_validate(vlk_root(doc), schema, NULL, NULL));
    Save save = {0};
    REQUIRE(vlk_bind_load(binder, VLK_TABLE(Save), &save, doc, NULL));
    REQUIRE(vlk_bind_equal(VLK_TABLE(Save), &save, &original));
    REQUIRE(save.seed == original.seed && save.skills == original.skills);
    REQUIRE(save.held.target == &save.items.items[1] && save.scores.items[1].value == -5);

    REQUIRE(vlk_bind_set(binder, VLK_TABLE(Save), &save, "Items[0].Count", "7", NULL));
    vlk_view view = vlk_inspect(VLK_TABLE(Save), &save);
    REQUIRE(vlk_view_find(&view, "Items[0].Count").address == &save.items.items[0].count);
    REQUIRE(vlk_bind_save(binder, VLK_TABLE(Save), &save, doc, NULL));
    REQUIRE(vlk_ex_int(vlk_ex_path(vlk_explore(doc, NULL), "Items[0].Count"), 0) == 7);

    vlk_log log = {0};
    REQUIRE(vlk_set_int(vlk_find_path(vlk_root(doc), "Items[0].Count"), 100));
    REQUIRE(!vlk_validate(vlk_root(doc), schema, NULL, &log) && log.count == 1);
    REQUIRE(!vlk_bind_load(binder, VLK_TABLE(Save), &save, doc, &log) && log.count == 2);
    REQUIRE(save.items.items[0].count == 7);
    vlk_bind_free(binder, VLK_TABLE(Save), &save);
    vlk_doc_free(doc);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 3 && chdir(argv[2]) == 0);
    vlk_binder *binder = vlk_binder_new(&(vlk_binder_options){.strict = true, .version = 2});
    REQUIRE(binder && vlk_binder_settings(binder)->version == 2);
    if (strcmp(argv[1], "write") == 0) {
        write_files(binder);
    } else {
        vlk_schema *schema = vlk_schema_read_file("save.schema.vlk", NULL, NULL);
        REQUIRE(schema);
        read_file(binder, schema, "save.vlk");
        read_file(binder, schema, "save.vlkb");
        vlk_schema_free(schema);
    }
    vlk_binder_free(binder);
    return 0;
}
