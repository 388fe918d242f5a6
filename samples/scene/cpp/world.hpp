// The types of ../world.h as a C++ engine would write them. The declaration after each is all the
// saving and loading code.
#ifndef SCENE_CPP_WORLD_HPP
#define SCENE_CPP_WORLD_HPP

#include <valkor/bind.hpp>

struct Vec3 {
    float x = 0, y = 0, z = 0;
};
VLK_AS(Vec3, vlk::AsArray<Vec3, float, 3>);

// The engine owns its meshes; a file names one by its path.
struct Mesh {
    std::string_view path;
    int triangles;
};

struct Entity;
using Entities = vlk::OrderedMap<std::unique_ptr<Entity>>;

// ---- Components ----

struct Component {
    virtual ~Component() = default;

    bool enabled = true;
};
VLK_CLASS(Component, (enabled, "Enabled"));

struct Model : Component {
    vlk::Asset<Mesh> mesh;
};
VLK_DERIVED(Model, Component, (mesh, "Mesh", VLK_REQUIRED));

enum class Shadows {
    Off,
    Hard,
    Soft
};
VLK_ENUM_CLASS(Shadows, Off, Hard, Soft);

struct Light : Component {
    Vec3 color{1, 1, 1};
    float power = 60;
    Shadows shadows = Shadows::Off;
};
VLK_DERIVED(Light, Component, (color, "Color", VLK_RANGE(0, 1), VLK_WAS("Tint")),
            (power, "Power", VLK_RANGE(0, 5000), VLK_TOOLTIP("In watts")), (shadows, "Shadows"));

struct SpotLight : Light {
    float cone = 45;
    vlk::Ref<Entity> follows;
};
VLK_DERIVED(SpotLight, Light, (cone, "Cone", VLK_RANGE(1, 179), VLK_LABEL("Cone angle")),
            (follows, "Follows"));

using Shape = std::variant<std::monostate, float, Vec3>;
VLK_VARIANT(Shape, "Sphere", "Box");

enum class Layers {
    Walkers = 1,
    Boats = 2,
    Camera = 4
};
VLK_FLAGS_CLASS(Layers, Walkers, Boats, Camera);

struct Collider : Component {
    Shape shape;
    Layers blocks = Layers::Walkers;
};
VLK_DERIVED(Collider, Component, (shape, "Shape", VLK_REQUIRED), (blocks, "Blocks"));

class Switch : public Component
{
  public:
    const std::vector<vlk::Ref<Entity>> &Press()
    {
        presses_++;
        return targets_;
    }

  private:
    std::vector<vlk::Ref<Entity>> targets_;
    int presses_ = 0;
};
VLK_DERIVED(Switch, Component, (targets_, "Targets", VLK_TOOLTIP("What it turns on and off")),
            (presses_, "Presses", VLK_UNSAVED));

// ---- The world ----

struct Transform {
    Vec3 position;
    float heading = 0;
    float scale = 1;
};
VLK_CLASS(Transform, (position, "Position"), (heading, "Heading", VLK_RANGE(-360, 360)),
          (scale, "Scale"));

struct Entity {
    vlk::Prefab prefab;
    Transform transform;
    vlk::Mixed<Component> components;
    vlk::Properties properties;
    Entities children;
    vlk::Parent<Entity> parent;
};
VLK_CLASS(Entity, (prefab, "Prefab"), (transform, "Transform"), (components, "Components"),
          (properties, "Properties"), (children, "Children", VLK_ID), (parent, "Parent"));

struct World {
    std::string name;
    Vec3 gravity{0, -9.8F, 0};
    vlk::Ref<Entity> player;
    Entities entities;
};
VLK_CLASS(World, (name, "Name", VLK_REQUIRED), (gravity, "Gravity"), (player, "Player"),
          (entities, "Entities", VLK_ID));

#endif
