// Whether spawning an instance costs more in a large world than in a small one.
#include "bench.hpp"

#include <cstring>
#include <valkor/live.h>

namespace
{

// clang-format off
VLK_ARRAY(Place, float, 3);
VLK_FORWARD(Actor);
VLK_POINTER(ActorPointer, Actor);
VLK_MAP(Actors, ActorPointer);
VLK_REFERENCE(ActorRef, Actor);
VLK_PARENT(ActorParent, Actor);
#define ACTOR(F)                                                                                   \
    F(vlk_prefab, prefab, "Prefab") F(vlk_string, name, "Name") F(Place, place, "Place")           \
    F(ActorRef, target, "Target") F(Actors, children, "Children", VLK_ID)                          \
    F(ActorParent, parent, "Parent")
VLK_DEFINE(Actor, ACTOR);
// clang-format on

vlk_doc *read_archer(void *, const char *, const vlk_options *options, vlk_error *error)
{
    const char *text = R"({:Name: "Archer" :Children: {:bow: {:Target: "."} :quiver: {}}})";
    return vlk_read(text, std::strlen(text), options, error);
}

// The same spawns go into either world, and what they added is taken out again off the clock.
class World
{
  public:
    static constexpr size_t spawns = 50;

    explicit World(size_t count) : size(count)
    {
        std::string text = "{:Children: {";
        for (size_t i = 0; i < count; i++)
            text += format(":a%zu: {:Target: \"a%zu\"} ", i, i / 2);
        text += "}}";
        vlk_binder_options options = {};
        options.read_prefab = read_archer;
        binder = vlk_binder_new(&options);
        vlk_doc *doc = vlk_read(text.data(), text.size(), nullptr, nullptr);
        live = vlk_live_load(binder, VLK_TABLE(Actor), &root, doc, nullptr, nullptr);
        vlk_doc_free(doc);
    }
    World(const World &) = delete;
    World &operator=(const World &) = delete;
    ~World()
    {
        vlk_live_free(live);
        vlk_bind_free(binder, VLK_TABLE(Actor), &root);
        vlk_binder_free(binder);
    }

    // The first spawn into a map indexes its keys, which is done once for all that follow.
    void reset()
    {
        for (Actors &all = root.children; all.count > size;) {
            ActorsEntry &entry = all.items[--all.count];
            vlk_bind_free(binder, VLK_TABLE(vlk_string), &entry.key);
            vlk_bind_free(binder, VLK_TABLE(ActorPointer), &entry.value);
        }
        vlk_live_link(live, nullptr);
        spawn("first");
    }

    void spawn_all()
    {
        for (size_t i = 0; i < spawns; i++)
            spawn(format("s%zu", i));
    }

  private:
    void spawn(const std::string &key)
    {
        void *made = vlk_live_spawn(live, "Children", key.c_str(), "archer",
                                    R"({:Place: [1, 2, 3] :Target: "a7"})", nullptr);
        if (!made || static_cast<Actor *>(made)->target.target != root.children.items[7].value)
            give_up("vlk_live_spawn", "the instance is not linked");
    }

    size_t size;
    vlk_binder *binder = nullptr;
    vlk_live *live = nullptr;
    Actor root = {};
};

} // namespace

void measure_spawn(Bench &bench)
{
    World large(100000), small(100);
    std::vector<double> seconds =
        bench.race({{"large", [&] { large.spawn_all(); }, [&] { large.reset(); }},
                    {"small", [&] { small.spawn_all(); }, [&] { small.reset(); }}});
    bench.report({"spawn", "100,000 objects", "", seconds[0] / seconds[1], {Target::at_most, 1.5}},
                 format("%8.2f us", seconds[0] * 1e6 / World::spawns),
                 format("into 100 (%.2f us)", seconds[1] * 1e6 / World::spawns));
}
