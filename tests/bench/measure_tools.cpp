// The command-line tools beside jq, from start to exit, with the files in the page cache. The tools
// use every core; jq uses one.
#include "bench.hpp"

#include <filesystem>

using Words = std::vector<std::string>;

static Runner command(const std::string &name, Words words, const Words &files)
{
    words.insert(words.end(), files.begin(), files.end());
    return {name, [words] { run_quietly(words); }};
}

// `jq empty` reads and checks; `jq .` reads and formats.
static void compare_tools(Bench &bench, const std::string &workload, size_t bytes,
                          const std::string &vlk, const Words &json)
{
    bench.compare("vlkcheck", workload, bytes,
                  {command("vlkcheck", {TOOLS_DIR "/vlkcheck"}, {vlk}),
                   command("jq", {"jq", "empty"}, json)});
    bench.compare("vlkfmt --check", workload, bytes,
                  {command("vlkfmt", {TOOLS_DIR "/vlkfmt", "--check"}, {vlk}),
                   command("jq", {"jq", "."}, json)});
}

static void compare_on_many(Bench &bench, const std::string &folder)
{
    std::filesystem::create_directory(folder + "/vlk");
    Words json;
    size_t bytes = 0;
    for (size_t i = 0; i < bench.scaled(10000); i++) {
        Input text = generate_small(Syntax::standard, i);
        bytes += text.size();
        write_input(folder + format("/vlk/%zu.vlk", i), text);
        json.push_back(folder + format("/%zu.json", i));
        write_input(json.back(), generate_small(Syntax::json, i));
    }
    compare_tools(bench, format("%zu files", json.size()), bytes, folder + "/vlk", json);
}

static void compare_on_large(Bench &bench, const std::string &folder)
{
    const double scale = 11.6 * bench.scale; // 100 MB
    const std::string vlk = folder + "/large.vlk", json = folder + "/large.json";
    write_input(vlk, generate("scene", Syntax::standard, scale));
    write_input(json, generate("scene", Syntax::json, scale));
    size_t bytes = std::filesystem::file_size(vlk);
    compare_tools(bench, format("%.0f MB", static_cast<double>(bytes) / 1e6), bytes, vlk, {json});
}

void measure_tools(Bench &bench)
{
    // jq takes seconds for each round.
    const int rounds = bench.rounds;
    bench.rounds = std::min(rounds, 3);
    compare_on_many(bench, scratch_folder());
    compare_on_large(bench, scratch_folder());
    bench.rounds = rounds;
}
