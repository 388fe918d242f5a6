/* Struct binding, where padding, the width of an enum and byte order differ between platforms. */
#include "transcript.h"

#include <valkor/bind.h>

#define MOODS(N) N(MOOD_CALM, "Calm") N(MOOD_ANGRY, "Angry")
VLK_ENUM(Mood, MOODS);

#define TRAITS(N) N(TRAIT_FLIES, "Flies") N(TRAIT_SWIMS, "Swims")
VLK_FLAGS(Traits, TRAITS);

#define REWARDS(C) C(REWARD_GOLD, uint16_t, gold, "Gold") C(REWARD_ITEM, vlk_string, item, "Item")
VLK_UNION(Reward, REWARDS);

VLK_ARRAY(Point, float, 3);
VLK_LIST(Route, Point);
VLK_MAP(Rewards, Reward);

#define CREATURE(F)                                                                                \
    F(int8_t, rank, "Rank", VLK_RANGE(-5, 5))                                                      \
    F(double, mass, "Mass", VLK_DEFAULT("0.1"))                                                    \
    F(bool, tame, "Tame")                                                                          \
    F(uint64_t, seed, "Seed")                                                                      \
    F(vlk_string, name, "Name", VLK_REQUIRED)                                                      \
    F(Mood, mood, "Mood")                                                                          \
    F(Traits, traits, "Traits")                                                                    \
    F(Route, route, "Route")                                                                       \
    F(Rewards, rewards, "Rewards")
VLK_STRUCT(Creature, CREATURE);

void try_binding(void)
{
    const vlk_table *table = VLK_TABLE(Creature);
    vlk_binder *binder = vlk_binder_new(NULL);
    vlk_log log = recording_log();
    vlk_doc *doc = doc_of("{:Rank: -3 :Tame: true :Seed: 0x0102030405060708 :Name: \"Möwe\"\n"
                          " :Mood: \"Angry\" :Traits: [\"Swims\"] :Route: [[1, 2, 3.5]]\n"
                          " :Rewards: {:First: {:Gold: 258} :Second: {:Item: \"egg\"}}}");
    Creature gull = {0};
    REQUIRE(binder && vlk_bind_load(binder, table, &gull, doc, &log));
    REQUIRE(gull.rank == -3 && gull.tame && gull.seed == UINT64_C(0x0102030405060708));
    REQUIRE(gull.mood == MOOD_ANGRY && gull.traits == TRAIT_SWIMS);
    REQUIRE(gull.route.count == 1 && gull.route.items[0][2] == 3.5F);
    REQUIRE(gull.rewards.count == 2 && gull.rewards.items[0].value.tag == REWARD_GOLD);
    REQUIRE(gull.rewards.count == 2 && gull.rewards.items[0].value.as.gold == 258);

    Creature twin = {0};
    REQUIRE(vlk_bind_copy(binder, table, &twin, &gull, &log));
    REQUIRE(vlk_bind_equal(table, &twin, &gull));
    REQUIRE(vlk_bind_set(binder, table, &twin, "Route[1]", "[4, 5, 6]", &log));
    twin.traits |= TRAIT_FLIES;
    twin.mood = MOOD_CALM;
    twin.mass = 1e-7;
    REQUIRE(vlk_bind_save(binder, table, &twin, doc, &log));
    record_doc(doc, NULL);
    vlk_doc_free(doc);

    doc = doc_of("{:Rank: 6 :Mood: \"Angyr\" :Route: [[1, 2]] :Seed: -1 :Mas: 2}");
    REQUIRE(!vlk_bind_load(binder, table, &twin, doc, &log));
    vlk_doc_free(doc);
    vlk_bind_free(binder, table, &twin);
    vlk_bind_free(binder, table, &gull);
    vlk_binder_free(binder);
}
