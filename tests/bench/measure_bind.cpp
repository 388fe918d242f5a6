// The scene workload into structs: through its tables, and through simdjson code written by hand.
// Both sides allocate the same blocks with malloc, and are freed outside the clock.
#include "bench.hpp"
#include "scene_structs.hpp"

#include <cstring>
#include <simdjson.h>

namespace
{

namespace dom = simdjson::dom;

// ---- By hand. Each object is walked once, which is quicker than looking its keys up. ----

template <typename T> T as(dom::element value)
{
    T result{};
    if (auto error = value.get(result))
        give_up("simdjson", simdjson::error_message(error));
    return result;
}

template <typename T> T *allocate(size_t count)
{
    void *block = malloc(count * sizeof(T));
    if (!block)
        give_up("simdjson", "out of memory");
    return static_cast<T *>(block);
}

char *copy_of(std::string_view text)
{
    char *copy = allocate<char>(text.size() + 1);
    memcpy(copy, text.data(), text.size());
    copy[text.size()] = '\0';
    return copy;
}

void fill(float &number, dom::element value)
{
    number = static_cast<float>(as<double>(value));
}

void fill(int32_t &number, dom::element value)
{
    number = static_cast<int32_t>(as<int64_t>(value));
}

void fill(char *&string, dom::element value)
{
    string = copy_of(as<std::string_view>(value));
}

template <size_t count> void fill(float (&numbers)[count], dom::element value)
{
    auto array = as<dom::array>(value);
    if (array.size() != count)
        give_up("simdjson", "a vector has the wrong size");
    float *next = numbers;
    for (dom::element element : array)
        fill(*next++, element);
}

void fill(Ids &ids, dom::element value)
{
    auto array = as<dom::array>(value);
    ids.capacity = array.size();
    ids.items = ids.capacity > 0 ? allocate<int32_t>(ids.capacity) : nullptr;
    if (ids.items)
        for (dom::element element : array)
            fill(ids.items[ids.count++], element);
}

void fill(Transform &transform, dom::element value)
{
    for (auto [key, member] : as<dom::object>(value)) {
        if (key == "Scale")
            fill(transform.scale, member);
        else if (key == "Rotation")
            fill(transform.rotation, member);
        else if (key == "Translation")
            fill(transform.translation, member);
    }
}

void fill(Mesh &mesh, dom::element value)
{
    for (auto [key, member] : as<dom::object>(value)) {
        if (key == "MeshId")
            fill(mesh.mesh, member);
        else if (key == "MaterialId")
            fill(mesh.material, member);
        else if (key == "Visible")
            mesh.visible = as<int64_t>(member) != 0;
    }
}

void fill(Diffuse &diffuse, dom::element value)
{
    for (auto [key, member] : as<dom::object>(value)) {
        if (key == "Color")
            fill(diffuse.color, member);
        else if (key == "Intensity")
            fill(diffuse.intensity, member);
    }
}

void fill(Light &light, dom::element value)
{
    for (auto [key, member] : as<dom::object>(value)) {
        if (key == "Diffuse")
            fill(light.diffuse, member);
        else if (key == "Linear")
            fill(light.linear, member);
        else if (key == "Quadratic")
            fill(light.quadratic, member);
    }
}

void fill(Relationship &relationship, dom::element value)
{
    for (auto [key, member] : as<dom::object>(value)) {
        if (key == "Parent")
            fill(relationship.parent, member);
        else if (key == "Children")
            fill(relationship.children, member);
    }
}

template <typename T> void fill_new(T *&pointer, dom::element value)
{
    pointer = new (allocate<T>(1)) T{};
    fill(*pointer, value);
}

void fill(Entity &entity, dom::element value)
{
    for (auto [key, member] : as<dom::object>(value)) {
        if (key == "Name")
            fill(entity.name, member);
        else if (key == "Transform")
            fill(entity.transform, member);
        else if (key == "Mesh")
            fill_new(entity.mesh, member);
        else if (key == "PointLight")
            fill_new(entity.light, member);
        else if (key == "Relationship")
            fill_new(entity.relationship, member);
    }
}

void fill(Scene &scene, dom::element root)
{
    auto metadata = as<dom::object>(root["Metadata"]);
    fill(scene.metadata.name, metadata["Name"]);
    fill(scene.metadata.camera, metadata["CameraId"]);
    auto members = as<dom::object>(root["Space"]);
    Space &space = scene.space;
    space.capacity = members.size();
    space.items = allocate<SpaceEntry>(space.capacity);
    for (auto [key, member] : members) {
        SpaceEntry &entry = space.items[space.count++];
        entry = {copy_of(key), {}};
        fill(entry.value, member);
    }
}

// ---- Checking ----

void add_up(const vlk_view &view, checksum &seen)
{
    seen.count++;
    seen.length += view.name ? strlen(view.name) : 0;
    if (view.address && view.table == VLK_TABLE(vlk_string))
        seen.length += strlen(*static_cast<char **>(view.address));
    else if (view.table == VLK_TABLE(float))
        seen.sum += *static_cast<float *>(view.address);
    else if (view.table == VLK_TABLE(int32_t))
        seen.sum += *static_cast<int32_t *>(view.address);
    else if (view.table == VLK_TABLE(bool))
        seen.sum += *static_cast<bool *>(view.address);
    for (size_t i = 0; i < vlk_view_size(&view); i++)
        add_up(vlk_view_at(&view, i), seen);
}

checksum checksum_of(Scene &scene)
{
    checksum seen{};
    add_up(vlk_inspect(VLK_TABLE(Scene), &scene), seen);
    return seen;
}

void race_scene(Bench &bench, const Workload &workload, vlk_binder *binder)
{
    Scene ours{}, theirs{};
    dom::parser parser;
    vlk_text json = workload.json;
    auto by_tables = [&] {
        vlk_doc *doc = valkor_read(workload.vlk);
        if (!vlk_bind_load(binder, VLK_TABLE(Scene), &ours, doc, nullptr))
            give_up("Valkor", "the scene does not fit its structs");
        vlk_doc_free(doc);
    };
    auto by_hand = [&] { fill(theirs, parser.parse(json.data, json.size, false)); };
    auto free_both = [&] {
        vlk_bind_free(binder, VLK_TABLE(Scene), &ours);
        vlk_bind_free(binder, VLK_TABLE(Scene), &theirs);
        // glibc puts off merging small freed blocks until the next large request.
        void *volatile large = malloc(1 << 20);
        free(large);
    };

    by_tables();
    by_hand();
    require_equal("Valkor's structs", checksum_of(ours), checksum_of(theirs));
    if (!vlk_bind_equal(VLK_TABLE(Scene), &ours, &theirs))
        give_up("Valkor", "its structs differ from simdjson's");
    bench.compare("bind", workload.name, workload.vlk.size(),
                  {{"Valkor", by_tables, free_both}, {"simdjson", by_hand, free_both}},
                  {Target::at_least, 1.0});
    free_both();
}

} // namespace

void measure_bind(Bench &bench)
{
    vlk_binder_options options{};
    options.strict = true;
    vlk_binder *binder = vlk_binder_new(&options);
    if (!binder)
        give_up("Valkor", "out of memory");
    for (const Workload &workload : bench.workloads)
        if (workload.name == "scene")
            race_scene(bench, workload, binder);
    vlk_binder_free(binder);
}
