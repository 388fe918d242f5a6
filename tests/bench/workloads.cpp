// The data: seeded, so that every syntax of one workload holds the same Values.
#include "emitter.hpp"
#include "support/random.h"

#include <cmath>

namespace
{

using Words = std::vector<const char *>;

const Words props = {"Barrel", "Torch", "Gate", "Sentry Turret"};
const Words english = {"we",    "can't", "cross",     "the",  "bridge", "before",    "someone",
                       "wakes", "old",   "\"ferry\"", "from", "its",    "afternoon", "nap"};
const Words german = {"über", "die",      "Brücke", "kommt",  "niemand", "bevor",  "der",
                      "müde", "Fährmann", "aus",    "seinem", "Schlaf",  "erwacht"};
const Words japanese = {"橋を",     "渡るには",     "船頭を", "起こさなければ",
                        "ならない", "日暮れまでに", "戻れ"};

class Generator : public Emitter
{
  public:
    Generator(Syntax chosen_syntax, Layout chosen_layout, uint64_t seed)
        : Emitter(chosen_syntax, chosen_layout), random{seed}
    {
    }

    // A level: one wide PairArray of small entities.
    void scene(size_t count)
    {
        pairs([&] {
            key("Metadata").pairs([&] {
                key("Name").string("River Crossing");
                key("CameraId").integer(0);
            });
            key("Space").pairs([&] {
                for (size_t id = 0; id < count; id++)
                    key(std::to_string(id)).pairs([&] { entity(id); });
            });
        });
    }

    void mesh(size_t count)
    {
        mesh_with(count, 6);
    }

    void long_doubles(size_t count)
    {
        mesh_with(count, 17);
    }

    void dialogue(size_t count)
    {
        array(count, false, [&](size_t line) {
            pairs([&] {
                key("Id").string(format("act%zu.speech%zu", line / 40, line % 40));
                key("En").string(sentence(english, 4 + below(20)));
                key("De").string(sentence(german, 4 + below(20)));
                key("Ja").string(sentence(japanese, 4 + below(20)));
            });
        });
    }

    void long_strings(size_t count)
    {
        const Words *languages[] = {&english, &german, &japanese};
        array(count, count <= 5, [&](size_t i) { string(sentence(*languages[i % 3], 8000)); });
    }

    void deep(size_t count)
    {
        array(count, false, [&](size_t) { branch(100); });
    }

    void wide(size_t count)
    {
        pairs([&] {
            for (size_t i = 0; i < count; i++)
                key("Asset" + std::to_string(i)).integer(below(1000000));
        });
    }

  private:
    Generator &key(std::string_view name)
    {
        write_key(name);
        return *this;
    }

    size_t below(size_t limit)
    {
        return random_below(&random, limit);
    }

    void vector(size_t size, double low, double high, int digits = 6)
    {
        array(size, true, [&](size_t) { real(random_real(&random, low, high), digits); });
    }

    void indexes(size_t size, size_t limit)
    {
        array(size, size <= 5, [&](size_t) { integer(below(limit)); });
    }

    std::string sentence(const Words &words, size_t count)
    {
        std::string line = words[below(words.size())];
        while (--count > 0)
            line.append(" ").append(words[below(words.size())]);
        return line;
    }

    void entity(size_t id)
    {
        key("Name").string(format("%s %zu", props[below(props.size())], id));
        key("Transform").pairs([&] {
            key("Scale").vector(3, 0.2, 16);
            key("Rotation").vector(4, -1, 1);
            key("Translation").vector(3, -400, 400);
        });
        if (random_chance(&random, 80))
            key("Mesh").pairs([&] { model(); });
        if (random_chance(&random, 15))
            key("PointLight").pairs([&] { light(); });
        if (id > 0 && random_chance(&random, 50))
            key("Relationship").pairs([&] {
                key("Parent").integer(below(id));
                key("Children").indexes(below(8), id);
            });
    }

    void model()
    {
        size_t pack = below(50);
        key("MeshId").string(format("art/models/kit%zu:Part%zu", pack, below(250)));
        key("MaterialId").string(format("art/materials:Finish%zu", below(80)));
        key("Visible").integer(below(2));
    }

    void light()
    {
        key("Diffuse").pairs([&] {
            key("Color").vector(3, 0, 1);
            key("Intensity").real(random_real(&random, 0, 8), 6);
        });
        key("Linear").real(random_real(&random, 0, 1), 6);
        key("Quadratic").real(random_real(&random, 0, 1), 6);
    }

    // At least three rows, or the layout rules would put them on one line.
    void mesh_with(size_t count, int digits)
    {
        size_t rows = count + 2;
        pairs([&] {
            key("Positions").array(rows, false, [&](size_t) { vector(3, -64, 64, digits); });
            key("Normals").array(rows, false, [&](size_t) { vector(3, -1, 1, digits); });
            key("Uvs").array(rows, false, [&](size_t) { vector(2, 0, 1, digits); });
            key("Triangles").array(rows, false, [&](size_t) { indexes(3, rows); });
        });
    }

    void branch(size_t depth)
    {
        pairs([&] {
            key("Weight").integer(below(100));
            if (depth > 0)
                key("Children").array(1, false, [&](size_t) { branch(depth - 1); });
        });
    }

    test_random random;
};

struct Recipe {
    const char *name;
    void (Generator::*make)(size_t);
    double count; // at scale 1
    Layout layout;
};

const Recipe recipes[] = {
    {"scene", &Generator::scene, 20000, {}},
    {"mesh", &Generator::mesh, 80000, {}},
    {"dialogue", &Generator::dialogue, 18000, {}},
    {"long-strings", &Generator::long_strings, 120, {}},
    {"deep", &Generator::deep, 80, {}},
    {"comments", &Generator::scene, 8000, {"  ", "\n", true}},
    {"crlf", &Generator::scene, 20000, {"  ", "\r\n", false}},
    {"tabs", &Generator::scene, 20000, {"\t", "\n", false}},
    {"one-line", &Generator::scene, 20000, {"", " ", false}},
    {"long-doubles", &Generator::long_doubles, 45000, {}},
    {"wide", &Generator::wide, 400000, {}},
};

} // namespace

const std::vector<std::string> main_workloads = {"scene", "mesh", "dialogue"};
const std::vector<std::string> other_shapes = {"long-strings", "deep",     "comments",     "crlf",
                                               "tabs",         "one-line", "long-doubles", "wide"};

Input generate(const std::string &name, Syntax syntax, double scale)
{
    for (const Recipe &recipe : recipes) {
        if (name != recipe.name)
            continue;
        Generator generator(syntax, recipe.layout, 1);
        (generator.*recipe.make)(static_cast<size_t>(std::ceil(recipe.count * scale)));
        return generator.finish();
    }
    give_up(name.c_str(), "there is no such workload");
    return Input();
}

Input generate_small(Syntax syntax, uint64_t seed)
{
    Generator generator(syntax, {}, seed);
    generator.scene(2 + seed % 2);
    return generator.finish();
}
