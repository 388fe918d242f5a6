/* A small world with derived classes, references and prefabs, all of which count their objects. */
#ifndef VLK_TESTS_CPP_WORLD_HPP
#define VLK_TESTS_CPP_WORLD_HPP

#include "counted.hpp"

#include <valkor/bind.hpp>

struct Actor;

class Part
{
  public:
    virtual ~Part() = default;
    virtual int Weight() const = 0;

    std::string label = "plain";
    Counted counted;
};
VLK_CLASS((Part, "Part", "Kind"), label);

struct Sail : Part {
    int Weight() const override
    {
        return area;
    }

    int area = 10;
};
VLK_DERIVED(Sail, Part, area);

struct Aimed {
    vlk::Ref<Actor> target;
};
VLK_CLASS(Aimed, target);

/* The compiler puts the base with virtual functions first. */
struct Cannon final : Aimed, Part {
    int Weight() const override
    {
        return 500;
    }
};
VLK_DERIVED((Cannon, "Gun"), (Aimed, Part));

/* It can be neither copied nor moved, though the standard's traits say that it can. */
struct Actor {
    ~Actor() // NOLINT(modernize-use-equals-default)
    {
    }

    vlk::Prefab prefab;
    int health = 100;
    vlk::Mixed<Part> parts;
    std::map<std::string, Actor> crew;
    vlk::Parent<Actor> ship;
    Counted counted;
};
VLK_CLASS(Actor, prefab, health, parts, (crew, VLK_ID), ship);

struct World {
    std::unordered_map<std::string, std::unique_ptr<Actor>> actors;
    std::vector<std::unique_ptr<Part>> spares;
};
VLK_CLASS(World, (actors, VLK_ID), spares);

/* Every prefab has this text. */
inline vlk::Binder binder_with_prefab(const char *const &text)
{
    vlk_binder_options options{};
    options.context = const_cast<const char **>(&text);
    options.read_prefab = [](void *context, const char *, const vlk_options *how,
                             vlk_error *error) {
        return vlk::Document::Read(*static_cast<const char **>(context), error, how).Release();
    };
    vlk::Binder binder(options);
    cr_assert((binder.Register<Sail, Cannon>()));
    return binder;
}

#endif
