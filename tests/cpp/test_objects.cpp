/* Derived classes, references and prefabs. */
#include "world.hpp"

using Parts = std::vector<std::unique_ptr<Part>>;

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
    expect_part(errors_as<World>(R"({:spares: [{:Kind: "Gun" :target: "b"}]})"), "\"b\"");
}
