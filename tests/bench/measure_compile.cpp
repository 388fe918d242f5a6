// The time to compile a file that describes 20 classes, and loads and saves each: with bind.hpp,
// and with nlohmann/json. Its members are of the types that both libraries take as they are.
#include "bench.hpp"

namespace
{

struct Library {
    const char *name, *header, *describe, *load_and_save;
};

const Library valkor = {"Valkor", "valkor/bind.hpp", "VLK_CLASS",
                        "(vlk::Value value) { value = value.As<Type>(); }"};
const Library nlohmann = {"nlohmann", "nlohmann/json.hpp", "NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE",
                          "(nlohmann::json &value) { value = value.get<Type>(); }"};

// Each class holds the one before it: by value, in a vector or in a map.
std::string source_for(const Library &library, size_t classes)
{
    const char *const holders[][2] = {
        {"", ""}, {"std::vector<", ">"}, {"std::map<std::string, ", ">"}};
    std::string source = format("#include <%s>\nusing Type0 = std::string;\n", library.header);
    for (size_t i = 1; i <= classes; i++) {
        const auto &[before, after] = holders[i % std::size(holders)];
        source += format("struct Type%zu { std::string name; int count = 0; float mass = 1; "
                         "bool active = true; std::array<float, 3> position{}; "
                         "std::vector<int> tags; %sType%zu%s inner; };\n",
                         i, before, i - 1, after);
        source += format("%s(Type%zu, name, count, mass, active, position, tags, inner);\n",
                         library.describe, i);
        source += format("namespace use%zu { using Type = Type%zu; void load_and_save%s }\n", i, i,
                         library.load_and_save);
    }
    return source;
}

Runner compiler_of(const Library &library, size_t classes, const char *level)
{
    std::string path = scratch_folder() + "/" + library.name + ".cpp";
    write_input(path, Input(source_for(library, classes)));
    return {library.name, [path, level] {
                run_quietly({COMPILER, "-std=c++17", level, "-I", INCLUDE_DIR, "-c", path, "-o",
                             path + ".o"});
            }};
}

} // namespace

void measure_compile(Bench &bench)
{
    const int rounds = bench.rounds;
    bench.rounds = std::min(rounds, 3);
    size_t classes = bench.scaled(20);
    for (const char *level : {"-O0", "-O2"})
        bench.compare("compile", format("%zu at %s", classes, level),
                      source_for(valkor, classes).size(),
                      {compiler_of(valkor, classes, level), compiler_of(nlohmann, classes, level)},
                      {Target::at_least, 1});
    bench.rounds = rounds;
}
