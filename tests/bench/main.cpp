// The benchmark's command line.
#include "bench.hpp"

#include <algorithm>
#include <getopt.h>
#include <malloc.h>

namespace
{

using Names = std::vector<std::string>;

struct Measure {
    const char *name;
    void (*run)(Bench &);
    bool uses_workloads;
    const char *summary;
};

const Measure measures[] = {
    {"parse", measure_parse, true, "text to tree, and freeing it"},
    {"load", measure_load, true, "parse, visit every Value, convert every number"},
    {"minified", measure_minified, true, "load, while the peers read minified JSON"},
    {"unpacked", measure_unpacked, true, "load, of real files in the default layout"},
    {"vectors", measure_vectors, true, "load, reading each short array of numbers in one call"},
    {"cold", measure_cold, true, "load, with a new parser and untouched memory"},
    {"save", measure_save, true, "a loaded tree to formatted text"},
    {"build", measure_build, true, "C values to a tree to formatted text"},
    {"memory", measure_memory, true, "the peak of a load"},
    {"bind", measure_bind, true, "the scene into structs, beside simdjson code written by hand"},
    {"classes", measure_classes, true, "the scene into C++ classes, beside C structs and nlohmann"},
    {"compile", measure_compile, false, "a file that binds 20 classes (3 rounds at most)"},
    {"spawn", measure_spawn, false, "spawning an instance among 100,000 objects, and among 100"},
    {"lookup", measure_lookup, false, "finding a key among 100,000, and among 10"},
    {"small", measure_small, false, "loading 10,000 files of about 1 KB"},
    {"varkor", measure_varkor, true, "Varkor style against the standard style"},
    {"tenfold", measure_tenfold, true, "ten times the input"},
    {"shapes", measure_shapes, false, "other shapes of data and layout"},
    {"json", measure_json, true, "loading the JSON itself"},
    {"schema", measure_schema, true, "checking with a schema against checking without"},
    {"binary", measure_binary, true, ".vlkb: its size and load, beside text and MessagePack"},
    {"tools", measure_tools, false, "vlkcheck and vlkfmt --check beside jq (3 rounds at most)"},
    {"project", measure_project, false, "ids across files against syntax alone, and a keystroke"},
};

void print_help()
{
    puts("Usage: bench [OPTION...] [FOLDER...]\n\n"
         "A FOLDER holds JSON files: NAME.json, .gltf, .ldtk or .tmj. Valkor reads NAME.vlk, and\n"
         "NAME.varkor.vlk, if they are there, and otherwise what `vlk convert --pack` makes.\n"
         "Without a folder the benchmark makes its own scene, mesh and dialogue.\n\n"
         "  --only MEASURE,...    run only these\n"
         "  --workload NAME,...   use only these workloads or shapes\n"
         "  --peers NAME,...      race only these: simdjson, yyjson, RapidJSON, cJSON, nlohmann,\n"
         "                        structs, jq, or none\n"
         "  --rounds N            keep the best of N (11)\n"
         "  --scale X             multiply the size of generated data (1)\n"
         "  --tenfold FOLDER      the same workloads at ten times the size; else generated\n"
         "  --chart FILE.svg      draw the headline ratios\n\n"
         "Measures:");
    for (const Measure &measure : measures)
        printf("  %-9s %s\n", measure.name, measure.summary);
    printf("\nShapes:");
    for (const std::string &name : other_shapes)
        printf(" %s", name.c_str());
    puts("\n\nUnequal checksums give exit 1. A missed target does not.");
}

Names split(const std::string &list)
{
    Names names(1);
    for (char c : list) {
        if (c == ',')
            names.emplace_back();
        else
            names.back() += c;
    }
    return names;
}

bool contains(const Names &names, const std::string &name)
{
    return std::find(names.begin(), names.end(), name) != names.end();
}

double number_within(const char *flag, const char *text, double least, double most)
{
    char *end = nullptr;
    double number = strtod(text, &end);
    if (*end != '\0' || !(number >= least && number <= most))
        give_up(flag, format("it takes a number from %g to %g", least, most).c_str());
    return number;
}

// Returns the workloads' names, and reads those that are wanted if `reads`.
Names find_workloads(Bench &bench, bool reads)
{
    Names names;
    for (const std::string &folder : bench.folders) {
        for (const std::filesystem::path &json : json_files_in(folder)) {
            names.push_back(json.stem());
            if (reads && bench.wants_workload(names.back()))
                bench.workloads.push_back(read_workload(json));
        }
    }
    if (!names.empty())
        return names;
    for (const std::string &name : main_workloads)
        if (reads && bench.wants_workload(name))
            bench.workloads.push_back({name, generate(name, Syntax::standard, bench.scale),
                                       generate(name, Syntax::varkor, bench.scale),
                                       generate(name, Syntax::json, bench.scale)});
    return main_workloads;
}

void print_versions(const Bench &bench)
{
    printf("Valkor %s, simdjson %s (%s), ", vlk_version(), simdjson_version(), simdjson_kernel());
#ifdef HAVE_YYJSON
    printf("yyjson %s, ", yyjson_version_text());
#endif
    printf("best of %d\n\n", bench.rounds);
}

void run(Bench &bench, const Names &only)
{
    for (const std::string &name : only)
        if (std::none_of(std::begin(measures), std::end(measures),
                         [&](const Measure &measure) { return name == measure.name; }))
            give_up(name.c_str(), "there is no such measure; see --help");
    Names names = find_workloads(bench, false);
    for (const std::string &name : bench.only_workloads)
        if (!contains(names, name) && !contains(other_shapes, name))
            give_up(name.c_str(), "there is no such workload; see --help");

    print_versions(bench);
    for (const Measure &measure : measures) {
        if (!only.empty() && !contains(only, measure.name))
            continue;
        if (measure.uses_workloads && bench.workloads.empty())
            find_workloads(bench, true);
        size_t first = bench.results.size();
        measure.run(bench);
        bench.summarise(first);
    }

    size_t targets = 0, met = 0;
    for (const Result &result : bench.results) {
        if (result.target.kind != Target::none) {
            targets++;
            met += meets_target(result);
        }
    }
    printf("\n%zu of %zu targets met\n", met, targets);
}

} // namespace

int main(int argc, char **argv)
{
    // Freed memory stays with the process, to keep page faults out of the times.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);

    const option flags[] = {{"only", required_argument, nullptr, 'o'},
                            {"workload", required_argument, nullptr, 'w'},
                            {"peers", required_argument, nullptr, 'p'},
                            {"rounds", required_argument, nullptr, 'r'},
                            {"scale", required_argument, nullptr, 's'},
                            {"tenfold", required_argument, nullptr, 't'},
                            {"chart", required_argument, nullptr, 'c'},
                            {"help", no_argument, nullptr, 'h'},
                            {}};
    Bench bench;
    Names only;
    std::string chart;
    for (int flag; (flag = getopt_long(argc, argv, "", flags, nullptr)) != -1;) {
        switch (flag) {
        case 'o':
            only = split(optarg);
            break;
        case 'w':
            bench.only_workloads = split(optarg);
            break;
        case 'p':
            bench.only_peers = split(optarg);
            break;
        case 'r':
            bench.rounds = static_cast<int>(number_within("--rounds", optarg, 1, 1e6));
            break;
        case 's':
            bench.scale = number_within("--scale", optarg, 0.001, 8);
            break;
        case 't':
            bench.tenfold_folder = optarg;
            break;
        case 'c':
            chart = optarg;
            break;
        case 'h':
            print_help();
            return 0;
        default:
            return 2;
        }
    }
    bench.folders.assign(argv + optind, argv + argc);

    run(bench, only);
    if (!chart.empty())
        draw_chart(bench.results, chart);
    return 0;
}
