// sample-scene-cpp takes the arguments of sample-scene, and saves the same bytes. It is built
// without exceptions and RTTI.
#include "../print.h"
#include "world.hpp"

namespace
{

// ---- What the binder needs from the engine ----

void *FindMesh(void *, const vlk_table *, const char *path, const char *)
{
    static Mesh meshes[] = {{"meshes/boat", 2140}, {"meshes/gate", 860},   {"meshes/keeper", 5200},
                            {"meshes/pier", 1300}, {"meshes/lantern", 96}, {"meshes/post", 24}};
    for (Mesh &mesh : meshes)
        if (mesh.path == path)
            return &mesh;
    return nullptr;
}

// Version 1 had :Position: directly in the entity.
void AddTransform(vlk::Value entity)
{
    if (vlk::Value position = entity.Find("Position"); position.Valid())
        position.Move(entity.Insert(position.Index(), "Transform"), 0);
    for (vlk::Value child : entity.Find("Children"))
        AddTransform(child);
}

bool FromVersion1(void *, vlk_value root, const vlk_table *table, vlk_log *)
{
    if (vlk_table_is(table, vlk::Table<Entity>()))
        AddTransform(root);
    else
        for (vlk::Value entity : vlk::Value(root).Find("Entities"))
            AddTransform(entity);
    return true;
}

vlk::Binder MakeBinder()
{
    static const vlk_migration migrations[] = {FromVersion1};
    vlk_binder_options options{};
    options.version = 2;
    options.migrations = migrations;
    options.find_asset = FindMesh;
    return vlk::Binder(options);
}

bool Fail(const vlk_error &error)
{
    std::fprintf(stderr, "%s\n", error.message);
    return false;
}

// The document is kept beside the world, as saving into it keeps its comments and layout.
class Level
{
  public:
    bool Load(const char *path)
    {
        vlk_error error;
        path_ = path;
        doc_ = vlk::Document::ReadFile(path, &error);
        if (!doc_.Valid())
            return Fail(error);
        return binder_.Register<Model, Light, SpotLight, Collider, Switch, Vec3>() &&
               binder_.Load(world_, doc_);
    }

    bool Save(const char *path)
    {
        return binder_.SaveFile(world_, &doc_, path);
    }

    bool Print()
    {
        return print_object(binder_.Handle(), vlk::Table<World>(), &world_);
    }

    bool ShowQuicksave()
    {
        World original;
        std::string slot;
        if (!binder_.Copy(original, world_) || !Quicksave(slot))
            return false;
        std::printf("Quicksaved %zu bytes.\n", slot.size());
        Play();
        Compare("After playing", original);
        if (!Quickload(slot))
            return false;
        Compare("After quickloading", original);
        return true;
    }

  private:
    // A quicksave has the level's name, as the paths of prefabs start from there.
    vlk_options AsLevel() const
    {
        vlk_options options{};
        options.name = path_.c_str();
        return options;
    }

    bool Quicksave(std::string &slot)
    {
        vlk_options options = AsLevel();
        vlk::Document doc(vlk_doc_new(&options));
        vlk_write_options binary{};
        binary.encoding = VLK_ENCODING_BINARY;
        vlk_error error;
        return binder_.Save(world_, doc) && (doc.Write(slot, &error, &binary) || Fail(error));
    }

    bool Quickload(const std::string &slot)
    {
        vlk_options options = AsLevel();
        vlk_error error;
        vlk::Document doc = vlk::Document::Read(slot, &error, &options);
        return doc.Valid() ? binder_.Load(world_, doc) : Fail(error);
    }

    void Play()
    {
        world_.gravity.y = 0;
        for (auto &[id, entity] : world_.entities)
            if (entity)
                entity->transform.position.y += 10;
    }

    void Compare(const char *moment, const World &original) const
    {
        std::printf("%s, gravity is %g and the world is %s.\n", moment, double{world_.gravity.y},
                    vlk::Equal(world_, original) ? "as it was saved" : "different");
    }

    vlk::Binder binder_ = MakeBinder();
    std::string path_;
    vlk::Document doc_;
    World world_;
};

} // namespace

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3) {
        std::fputs("Usage: sample-scene-cpp FILE [OUT]\n       sample-scene-cpp --quicksave FILE\n",
                   stderr);
        return 2;
    }
    Level level;
    bool done = false;
    if (argc == 2)
        done = level.Load(argv[1]) && level.Print();
    else if (std::string_view(argv[1]) == "--quicksave")
        done = level.Load(argv[2]) && level.ShowQuicksave();
    else
        done = level.Load(argv[1]) && level.Save(argv[2]);
    return done ? 0 : 1;
}
