// The benchmark's command line.
#include "bench.hpp"

#include <algorithm>
#include <filesystem>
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
    {"cold", measure_cold, true, "load, with a new parser and untouched memory"},
    {"save", measure_save, true, "a loaded tree to formatted text"},
    {"build", measure_build, true, "C values to a tree to formatted text"},
    {"memory", measure_memory, true, "the peak of a load"},
    {"bind", measure_bind, true, "the scene into structs, beside simdjson code written by hand"},
    {"lookup", measure_lookup, false, "finding a key among 100,000, and among 10"},
    {"small", measure_small, false, "loading 10,000 files of about 1 KB"},
    {"varkor", measure_varkor, true, "Varkor style against the standard style"},
    {"tenfold", measure_tenfold, true, "ten times the input"},
    {"shapes", measure_shapes, false, "other shapes of data and layout"},
    {"schema", measure_schema, true, "checking with a schema against checking without"},
    {"binary", measure_binary, true, ".vlkb: its size and load, beside text and MessagePack"},
    {"tools", measure_tools, false, "vlkcheck and vlkfmt --check beside jq (3 rounds at most)"},
};

void print_help()
{
    puts("Usage: bench [OPTION...] [FOLDER]\n\n"
         "FOLDER holds pairs of NAME.vlk and NAME.json, and perhaps NAME.varkor.vlk.\n"
         "Without it the benchmark makes its own scene, mesh and dialogue.\n\n"
         "  --only MEASURE,...    run only these\n"
         "  --workload NAME,...   use only these workloads or shapes\n"
         "  --peers NAME,...      race only these: simdjson, RapidJSON, cJSON, jq, or none\n"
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

Names names_in(const std::string &folder)
{
    Names names;
    std::error_code error;
    for (const auto &entry : std::filesystem::directory_iterator(folder, error))
        if (entry.path().extension() == ".json")
            names.push_back(entry.path().stem());
    if (names.empty())
        give_up(folder.c_str(), error ? error.message().c_str() : "it holds no NAME.json");
    std::sort(names.begin(), names.end());
    return names;
}

Workload workload_of(const Bench &bench, const std::string &name)
{
    if (bench.folder.empty())
        return {name, generate(name, Syntax::standard, bench.scale),
                generate(name, Syntax::varkor, bench.scale),
                generate(name, Syntax::json, bench.scale)};
    std::string stem = bench.folder + "/" + name, varkor = stem + ".varkor.vlk";
    return {name, read_input(stem + ".vlk"),
            std::filesystem::exists(varkor) ? read_input(varkor) : Input(),
            read_input(stem + ".json")};
}

void run(Bench &bench, const Names &only)
{
    for (const std::string &name : only)
        if (std::none_of(std::begin(measures), std::end(measures),
                         [&](const Measure &measure) { return name == measure.name; }))
            give_up(name.c_str(), "there is no such measure; see --help");
    Names names = bench.folder.empty() ? main_workloads : names_in(bench.folder);
    for (const std::string &name : bench.only_workloads)
        if (!contains(names, name) && !contains(other_shapes, name))
            give_up(name.c_str(), "there is no such workload; see --help");

    printf("Valkor %s, simdjson %s (%s), best of %d\n\n", vlk_version(), simdjson_version(),
           simdjson_kernel(), bench.rounds);
    for (const Measure &measure : measures) {
        if (!only.empty() && !contains(only, measure.name))
            continue;
        if (measure.uses_workloads && bench.workloads.empty())
            for (const std::string &name : names)
                if (bench.wants_workload(name))
                    bench.workloads.push_back(workload_of(bench, name));
        measure.run(bench);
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
    if (optind < argc)
        bench.folder = argv[optind++];
    if (optind < argc)
        give_up(argv[optind], "only one folder can be given");

    run(bench, only);
    if (!chart.empty())
        draw_chart(bench.results, chart);
    return 0;
}
