/* Derived classes, references and prefabs; and reloading, spawning and undo. */
#include "world.hpp"

#include <random>
#include <valkor/live.hpp>

using Parts = std::vector<std::unique_ptr<Part>>;

struct Chain {
    std::vector<Chain> links;
    vlk::Parent<Chain> above;
};
VLK_CLASS(Chain, links, above);

Test(objects, keep_their_real_type_without_a_binder)
{
    Balance balance;
    const char *text = R"([{:Kind: "Sail" :label: "main" :area: 3}, null, )"
                       R"({:Kind: "Gun" :label: "plain"}])";
    auto parts = read_as<Parts>(text);
    cr_expect(parts.at(0)->Weight() == 3 && parts.at(2)->Weight() == 500);
    expect(written(parts), text);
    expect_part(errors_as<Parts>(R"([{:Kind: "Part"}])"), "not a known kind of Part");
}

Test(objects, of_a_class_that_is_not_described_or_not_registered_stop_the_save)
{
    struct Jib : Sail {
    };
    Balance balance;
    Parts parts;
    parts.push_back(std::make_unique<Jib>());
    expect_part(written(parts), "holds a class without VLK_DERIVED");

    parts[0] = std::make_unique<Sail>();
    Log log;
    vlk::Document doc;
    cr_expect_not(vlk::Binder().Save(parts, doc, &log));
    expect_part(log.text, "holds a Sail, which is not a registered kind of Part");
}

Test(objects, are_linked_and_save_only_what_differs_from_their_prefab)
{
    Balance balance;
    const char *prefab = R"({:health: 7 :parts: {:Gun: {:target: "mate"}} :crew: {:mate: {}}})";
    vlk::Binder binder = binder_with_prefab(prefab);
    vlk::Document doc = parsed(R"({:actors: {:a: {:prefab: "p"} :b: {:prefab: "p" :health: 8}}})");
    World world;
    cr_assert(binder.Load(world, doc));
    Actor &a = *world.actors.at("a");
    cr_expect(a.health == 7 && world.actors.at("b")->health == 8);
    cr_expect(std::string(a.prefab.Path()) == "p" && !a.parts.Find<Sail>());
    cr_expect(a.parts.Find<Cannon>()->target.target == &a.crew.at("mate"));
    cr_expect(a.crew.at("mate").ship->health == 7 && !a.ship);

    a.crew.at("mate").health = 1;
    cr_assert(binder.Save(world, doc));
    expect(text_of(doc), R"({:actors: {:a: {:prefab: "p" :crew: {:mate: {:health: 1}}} )"
                         R"(:b: {:prefab: "p" :health: 8}}})");

    World copy;
    cr_assert(binder.Copy(copy, world));
    Actor &twin = *copy.actors.at("a");
    cr_expect(twin.parts.Find<Cannon>()->target.target == &twin.crew.at("mate"));
}

Test(objects, point_into_the_result_of_as)
{
    Balance balance;
    vlk::Document doc = parsed(R"({:actors: {:a: {:parts: {:Gun: {:target: "a"}}}}})");
    World world = doc.Explore().As<World>();
    Actor *a = world.actors.at("a").get();
    cr_expect(a->parts.Find<Cannon>()->target.target == a);
    vlk::Document links = parsed("{:links: [{}]}");
    Chain chain = links.Explore().As<Chain>();
    cr_expect(chain.links.at(0).above.target == &chain);
    expect_part(errors_as<World>(R"({:spares: [{:Kind: "Gun" :target: "b"}]})"), "\"b\"");
}

Test(live, a_reload_keeps_objects_and_their_state)
{
    Balance balance;
    const char *prefab = "{:health: 7 :parts: {:Sail: {}}}";
    vlk::Binder binder = binder_with_prefab(prefab);
    vlk::Document doc = parsed(R"({:actors: {:a: {:prefab: "p"} :gone: {}}})");
    World world;
    vlk::Live<World> live(binder, world, doc);
    Actor *a = live.Find<Actor>("a");
    cr_assert(a && a == world.actors.at("a").get());
    Sail *sail = a->parts.Find<Sail>();
    sail->counted.mark = 1;
    sail->label = "torn";

    // NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): the binder reads it
    prefab = "{:health: 9 :parts: {:Gun: {} :Sail: {}}}";
    doc = parsed(R"({:actors: {:b: {} :a: {:prefab: "p"
                     :parts: {:Gun: {:target: "b"} :Sail: {:area: 2}}}}})");
    cr_assert(live.Reload(doc));
    cr_expect(a == world.actors.at("a").get() && a->health == 9 && !world.actors.count("gone"));
    cr_expect(a->parts.Find<Sail>() == sail && sail->area == 2);
    cr_expect(sail->counted.mark == 1 && sail->label == "torn");
    cr_expect(a->parts.Find<Cannon>()->target.target == world.actors.at("b").get());
}

Test(live, spawns_overrides_and_undoes)
{
    Balance balance;
    const char *prefab = "{:health: 7 :parts: {:Sail: {}}}";
    vlk::Binder binder = binder_with_prefab(prefab);
    vlk::Document doc = parsed("{:actors: {:a: {}}}");
    World world;
    vlk::Live<World> live(binder, world, doc);
    Actor *spawned = live.Spawn<Actor>("actors", "b", "p", "{:health: 8}");
    cr_assert(spawned && spawned->health == 8 && live.IsOverridden("actors.b.health"));
    cr_expect(live.Revert("actors.b.health") && spawned->health == 7);

    live.BeginGroup();
    cr_expect(live.Remove("actors.b.parts.Sail") && live.Rename("actors.a", "c"));
    cr_expect(live.Insert("spares[0]", R"({:Kind: "Sail"})") && live.Set("spares[0].area", "1"));
    live.EndGroup();
    cr_expect(spawned->parts.empty() && world.actors.count("c") && world.spares[0]->Weight() == 1);
    cr_expect(live.Undo() && spawned->parts.size() == 1 && world.actors.count("a"));
    cr_expect(world.spares.empty() && live.CanRedo() && live.Redo() && world.spares.size() == 1);

    cr_assert(live.Save(doc));
    World saved;
    cr_expect(binder.Load(saved, doc) && vlk::Equal(saved, world));
}

static std::string random_actor(std::mt19937 &random, const std::string &id)
{
    const char *const parts[] = {"", ":Sail: {:area: 1}", ":Gun: {} :Sail: {}",
                                 ":Sail: {:label: \"longer than a short string\"} :Gun: {}"};
    std::string text = ":" + id + ": {:health: " + std::to_string(random() % 3) + " :parts: {" +
                       parts[random() % 4] + "} :crew: {";
    for (const char *ending : {"x", "y"})
        if (id.size() < 3 && random() % 2)
            text += random_actor(random, id + ending);
    return text + "}} ";
}

Test(live, any_reload_gives_what_a_load_gives)
{
    Balance balance;
    const char *prefab = "";
    vlk::Binder binder = binder_with_prefab(prefab);
    vlk::Document doc = parsed("{}");
    World world;
    vlk::Live<World> live(binder, world, doc);
    std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): a failure must repeat
    for (int round = 0; round < 100; round++) {
        std::string text = "{:actors: {";
        for (const char *id : {"a", "b", "c"})
            text += random() % 3 ? random_actor(random, id) : "";
        text += "} :spares: [";
        for (auto count = random() % 4; count > 0; count--)
            text += random() % 2 ? "{:Kind: \"Sail\"}," : "{:Kind: \"Gun\"},";
        doc = parsed(text + "]}");
        World loaded;
        cr_assert(live.Reload(doc) && binder.Load(loaded, doc));
        cr_assert(vlk::Equal(world, loaded), "%s", text.c_str());
    }
}
