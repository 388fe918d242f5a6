// The scene workload into C++ classes: beside the same scene as C structs, and beside
// nlohmann/json. Objects are destroyed outside the clock.
#include "bench.hpp"
#include "scene_structs.hpp"

#include <nlohmann/json.hpp>
#include <valkor/bind.hpp>

VLK_FROM_C(Scene);

namespace classes
{

struct Transform {
    std::array<float, 3> scale{};
    std::array<float, 4> rotation{};
    std::array<float, 3> translation{};
};
VLK_CLASS(Transform, (scale, "Scale"), (rotation, "Rotation"), (translation, "Translation"));

struct Mesh {
    std::string mesh, material;
    bool visible = false;
};
VLK_CLASS(Mesh, (mesh, "MeshId"), (material, "MaterialId"), (visible, "Visible"));

struct Diffuse {
    std::array<float, 3> color{};
    float intensity = 0;
};
VLK_CLASS(Diffuse, (color, "Color"), (intensity, "Intensity"));

struct Light {
    Diffuse diffuse;
    float linear = 0, quadratic = 0;
};
VLK_CLASS(Light, (diffuse, "Diffuse"), (linear, "Linear"), (quadratic, "Quadratic"));

struct Relationship {
    int32_t parent = 0;
    std::vector<int32_t> children;
};
VLK_CLASS(Relationship, (parent, "Parent"), (children, "Children"));

struct Entity {
    std::string name;
    Transform transform;
    std::optional<Mesh> mesh;
    std::optional<Light> light;
    std::optional<Relationship> relationship;
};
VLK_CLASS(Entity, (name, "Name"), (transform, "Transform"), (mesh, "Mesh"), (light, "PointLight"),
          (relationship, "Relationship"));

struct Metadata {
    std::string name;
    int32_t camera = 0;
};
VLK_CLASS(Metadata, (name, "Name"), (camera, "CameraId"));

template <typename Space> struct Scene {
    Metadata metadata;
    Space space;
};

// The first has its entities in a row, as the C structs do; nlohmann/json fills the second.
using SceneInRow = Scene<vlk::OrderedMap<Entity>>;
using SceneInTree = Scene<std::map<std::string, Entity>>;
VLK_CLASS(SceneInRow, (metadata, "Metadata"), (space, "Space"));
VLK_CLASS(SceneInTree, (metadata, "Metadata"), (space, "Space"));

// ---- The same for nlohmann/json ----

using nlohmann::json;

template <typename T> void get_optional(const json &from, const char *key, std::optional<T> &to)
{
    if (auto found = from.find(key); found != from.end())
        found->get_to(to.emplace());
}

void from_json(const json &from, Transform &to)
{
    from.at("Scale").get_to(to.scale);
    from.at("Rotation").get_to(to.rotation);
    from.at("Translation").get_to(to.translation);
}

void from_json(const json &from, Mesh &to)
{
    from.at("MeshId").get_to(to.mesh);
    from.at("MaterialId").get_to(to.material);
    to.visible = from.at("Visible").get<int>() != 0;
}

void from_json(const json &from, Light &to)
{
    const json &diffuse = from.at("Diffuse");
    diffuse.at("Color").get_to(to.diffuse.color);
    diffuse.at("Intensity").get_to(to.diffuse.intensity);
    from.at("Linear").get_to(to.linear);
    from.at("Quadratic").get_to(to.quadratic);
}

void from_json(const json &from, Relationship &to)
{
    from.at("Parent").get_to(to.parent);
    from.at("Children").get_to(to.children);
}

void from_json(const json &from, Entity &to)
{
    from.at("Name").get_to(to.name);
    from.at("Transform").get_to(to.transform);
    get_optional(from, "Mesh", to.mesh);
    get_optional(from, "PointLight", to.light);
    get_optional(from, "Relationship", to.relationship);
}

void from_json(const json &from, SceneInTree &to)
{
    from.at("Metadata").at("Name").get_to(to.metadata.name);
    from.at("Metadata").at("CameraId").get_to(to.metadata.camera);
    from.at("Space").get_to(to.space);
}

} // namespace classes

namespace
{

template <typename T> Runner loader(const char *name, vlk::Binder &binder, vlk_text text, T &scene)
{
    auto load = [&binder, text, &scene] {
        vlk::Document doc(valkor_read(text));
        if (!binder.Load(scene, doc))
            give_up("Valkor", "the scene does not fit its classes");
    };
    auto empty = [&binder, &scene] {
        binder.Free(scene);
        scene = T();
        // glibc puts off merging small freed blocks until the next large request.
        void *volatile large = malloc(1 << 20);
        free(large);
    };
    return {name, load, empty};
}

void race_classes(Bench &bench, const Workload &workload)
{
    vlk_binder_options options{};
    options.strict = true;
    vlk::Binder binder(options);
    Scene structs{};
    classes::SceneInRow row;
    classes::SceneInTree tree, theirs;
    Runner into_structs = loader("structs", binder, workload.vlk, structs);
    Runner into_row = loader("Valkor", binder, workload.vlk, row);
    Runner into_tree = loader("Valkor", binder, workload.vlk, tree);
    Runner by_nlohmann = loader("nlohmann", binder, workload.vlk, theirs);
    by_nlohmann.run = [&theirs, text = vlk_text(workload.json)] {
        nlohmann::json::parse(text.data, text.data + text.size).get_to(theirs);
    };

    for (const Runner &runner : {into_structs, into_row, into_tree, by_nlohmann})
        runner.run();
    vlk::Document from_structs, from_row;
    from_structs.Root() = structs;
    from_row.Root() = row;
    if (from_row.Error() || !from_row.Root().Equals(from_structs.Root()))
        give_up("Valkor", "its classes differ from its structs");
    if (!vlk::Equal(tree, theirs))
        give_up("Valkor", "its classes differ from nlohmann's");

    size_t bytes = workload.vlk.size();
    bench.compare("classes", workload.name, bytes, {into_row, into_structs},
                  {Target::at_least, 0.8});
    bench.compare("classes, map", workload.name, bytes, {into_tree, by_nlohmann, into_structs},
                  {Target::at_least, 5});
    binder.Free(structs);
}

} // namespace

void measure_classes(Bench &bench)
{
    for (const Workload &workload : bench.workloads)
        if (workload.name == "scene")
            race_classes(bench, workload);
}
