/* Save games: structs through the binary form, between two builds of one game. */
#include "files.h"

#include "support/allocator.h"

#include <valkor/bind.h>

/* clang-format off */
/* NOLINTBEGIN(bugprone-sizeof-expression): the tables take the size of pointer fields. */
VLK_FORWARD(Actor);
VLK_REFERENCE(ActorRef, Actor);
VLK_ARRAY(Place, float, 3);
#define ACTOR(F) F(vlk_tag, type, "Type") F(int, id, "Id", VLK_ID) F(Place, place, "Place")
VLK_DEFINE(Actor, ACTOR);
#define BEAST(F) F(Actor, actor, VLK_BASE) F(ActorRef, prey, "Prey")
VLK_STRUCT(Beast, BEAST);
#define WOLF(F) F(Beast, beast, VLK_BASE) F(double, hunger, "Hunger") F(vlk_blob, memory, "Memory")
VLK_STRUCT(Wolf, WOLF);
VLK_POINTER(ActorPointer, Actor);
VLK_LIST(Actors, ActorPointer);

#define OLD_GAME(F)                                                                                \
    F(int, coins, "Coins") F(Actors, actors, "Actors") F(vlk_string, cheat, "Cheat")               \
    F(vlk_properties, extras, "Extras")
VLK_STRUCT(OldGame, OLD_GAME);

/* It has its fields in another order, one wider, one gone and one added. */
#define NEW_GAME(F)                                                                                \
    F(vlk_properties, extras, "Extras") F(float, mana, "Mana", VLK_DEFAULT("50"))                  \
    F(Actors, actors, "Actors") F(int64_t, coins, "Coins")
VLK_STRUCT(NewGame, NEW_GAME);
/* NOLINTEND(bugprone-sizeof-expression) */
/* clang-format on */

static vlk_binder *binder;

static void start_game(void)
{
    binder = vlk_binder_new(NULL);
    const vlk_table *types[] = {VLK_TABLE(Actor), VLK_TABLE(Beast), VLK_TABLE(Wolf),
                                VLK_TABLE(Place)};
    for (size_t i = 0; i < 4; i++)
        cr_assert(vlk_bind_register(binder, types[i], NULL));
}

static void end_game(void)
{
    vlk_binder_free(binder);
}

TestSuite(saves, .init = start_game, .fini = end_game);

/* Returns the number of warnings. */
static size_t save_and_load(const vlk_table *saved_as, const void *from, const vlk_table *loaded_as,
                            void *to)
{
    vlk_doc *doc = vlk_doc_new(NULL);
    cr_assert(vlk_bind_save(binder, saved_as, from, doc, NULL));
    vlk_buffer file = binary_of_doc(doc);
    doc = vlk_open(file.data, file.size, VLK_VERIFIED, NULL, NULL);
    vlk_log log = {0};
    cr_assert(vlk_bind_load(binder, loaded_as, to, doc, &log));
    vlk_doc_free(doc);
    vlk_buffer_free(&file);
    return log.warnings;
}

static void expect_whole(const Actors *actors, const vlk_properties *extras)
{
    cr_assert_eq(actors->count, 2);
    cr_assert_str_eq(actors->items[0]->type->name, "Wolf");
    cr_assert_str_eq(actors->items[1]->type->name, "Actor");
    const Wolf *wolf = (const void *)actors->items[0];
    cr_assert(wolf->hunger == 0.1 && wolf->beast.actor.place[1] == 0.1F);
    cr_assert(wolf->memory.size == 3 && wolf->memory.data[2] == 0xFF);
    cr_assert_eq(wolf->beast.prey.target, actors->items[1]);
    cr_assert_eq(extras->count, 1);
    cr_assert_str_eq(extras->items[0].key, "Home");
    cr_assert_str_eq(extras->items[0].value.label, "Where the den is");
    cr_assert_str_eq(extras->items[0].value.type->name, "Place");
    cr_assert(((const float *)extras->items[0].value.value)[2] == 6.5F);
}

Test(saves, each_build_takes_the_fields_that_both_know)
{
    OldGame old = {0};
    vlk_doc *doc = doc_of_text("{:Coins: 7 :Cheat: \"fly\" :Actors: ["
                               "{:Type: \"Wolf\" :Id: 1 :Place: [0, 0.1, 0] :Prey: 2 :Hunger: 0.1"
                               " :Memory: \"base64:AAH/\"}, {:Type: \"Actor\" :Id: 2}]}");
    cr_assert(vlk_bind_load(binder, VLK_TABLE(OldGame), &old, doc, NULL));
    vlk_doc_free(doc);
    cr_assert(vlk_bind_add_property(binder, &old.extras, "Home", "Where the den is",
                                    VLK_TABLE(Place), (Place){4, 5, 6.5F}, NULL));

    NewGame updated = {0};
    cr_assert_eq(save_and_load(VLK_TABLE(OldGame), &old, VLK_TABLE(NewGame), &updated), 1);
    cr_assert(updated.coins == 7 && updated.mana == 50);
    expect_whole(&updated.actors, &updated.extras);

    updated.coins = 8;
    updated.mana = 1;
    cr_assert_eq(save_and_load(VLK_TABLE(NewGame), &updated, VLK_TABLE(OldGame), &old), 1);
    cr_assert(old.coins == 8 && !old.cheat);
    expect_whole(&old.actors, &old.extras);
    vlk_bind_free(binder, VLK_TABLE(OldGame), &old);
    vlk_bind_free(binder, VLK_TABLE(NewGame), &updated);
}

Test(saves, a_string_is_never_loaded_empty_for_lack_of_memory)
{
    vlk_buffer file = binary_of_text("{:Cheat: '42'}");
    test_heap heap = {.fail_at = 2};
    vlk_doc *doc = vlk_open(file.data, file.size, VLK_VERIFIED,
                            &(vlk_options){.allocator = heap_allocator(&heap)}, NULL);
    OldGame game = {0};
    cr_assert_not(vlk_bind_load(binder, VLK_TABLE(OldGame), &game, doc, &(vlk_log){0}));
    cr_assert(vlk_bind_load(binder, VLK_TABLE(OldGame), &game, doc, NULL));
    cr_assert_str_eq(game.cheat, "42");
    vlk_bind_free(binder, VLK_TABLE(OldGame), &game);
    vlk_doc_free(doc);
    vlk_buffer_free(&file);
}

/* Runs in a copy of samples/scene. */
static void expect_success(const char *commands)
{
    char script[1024];
    (void)snprintf(script, sizeof script,
                   "set -e; copy=$(mktemp -d); trap 'rm -r $copy' EXIT; cd $copy; cp -r '%s'/. .;"
                   "scene() { '%s' \"$@\"; }; %s",
                   SOURCE_ROOT "/samples/scene", BUILD_ROOT "/samples/scene/sample-scene",
                   commands);
    cr_assert_eq(system(script), 0, "%s", commands); /* NOLINT(cert-env33-c) */
}

Test(saves, the_sample_writes_and_reads_binary_by_extension)
{
    expect_success("scene world.vlk a.vlkb; head -c 5 a.vlkb | grep -q VLKB; scene a.vlkb a.vlk;"
                   "grep -q :Player: a.vlk; scene world.vlk >seen; scene a.vlkb | cmp - seen;"
                   "scene a.vlk | cmp - seen");
}

Test(saves, the_sample_quickloads_the_world_that_it_quicksaved)
{
    expect_success("scene --quicksave world.vlk >said; grep -q 'playing.*different' said;"
                   "grep -q 'quickloading.*as it was saved' said");
}
