// Reading and writing text: the measures that go through the library.
#include "bench.hpp"
#include "rapidjson_side.hpp"
#include "support/random.h"

#include <malloc.h>

using Load = checksum (*)(vlk_text);
using Doc = std::unique_ptr<vlk_doc, decltype(&vlk_doc_free)>;

static Target at_least(double ratio)
{
    return {Target::at_least, ratio};
}

static Target at_most(double ratio)
{
    return {Target::at_most, ratio};
}

static double ratio_of(size_t a, size_t b)
{
    return static_cast<double>(a) / static_cast<double>(b);
}

static std::string megabytes(size_t bytes)
{
    return format("%8.2f MB", ratio_of(bytes, 1000000));
}

// Every round's checksum is compared, so no library's work can be optimised away.
static Runner loader(const std::string &name, Load load, vlk_text text, checksum expected)
{
    return {name, [=] { require_equal(name, load(text), expected); }};
}

static std::vector<Runner> loaders(const Workload &workload)
{
    checksum expected = simdjson_load(workload.json);
    return {loader("Valkor", valkor_load, workload.vlk, expected),
            loader("simdjson", simdjson_load, workload.json, expected),
#ifdef HAVE_YYJSON
            loader("yyjson", yyjson_load, workload.json, expected),
#endif
            loader("RapidJSON", rapidjson_load, workload.json, expected),
            loader("cJSON", cjson_load, workload.json, expected)};
}

static std::vector<Runner> parsers(const Workload &workload)
{
    return {{"Valkor", [&] { valkor_parse(workload.vlk); }},
            {"simdjson", [&] { simdjson_parse(workload.json); }},
#ifdef HAVE_YYJSON
            {"yyjson", [&] { yyjson_parse(workload.json); }},
#endif
            {"RapidJSON", [&] { rapidjson_parse(workload.json); }},
            {"cJSON", [&] { cjson_parse(workload.json); }}};
}

// Races two ways to produce text, after reading back what each of them writes.
static void compare_writers(Bench &bench, const std::string &measure, const Workload &workload,
                            const std::function<vlk_buffer()> &ours,
                            const std::function<void(const Inspect &)> &theirs, Target target)
{
    checksum expected = simdjson_load(workload.json);
    vlk_buffer saved = ours();
    size_t size = saved.size;
    require_equal("Valkor's output", valkor_load({saved.data, size}), expected);
    vlk_buffer_free(&saved);
    theirs([&](vlk_text text) {
        require_equal("RapidJSON's output", rapidjson_load(text), expected);
    });

    auto run_ours = [&] {
        vlk_buffer text = ours();
        vlk_buffer_free(&text);
    };
    bench.compare(measure, workload.name, size,
                  {{"Valkor", run_ours}, {"RapidJSON", [&] { theirs({}); }}}, target);
}

static void compare_saves(Bench &bench, const Workload &workload, Target target)
{
    Doc doc(valkor_read(workload.vlk), vlk_doc_free);
    auto ours = [&] { return valkor_save(doc.get()); };
    compare_writers(bench, "save", workload, ours, rapidjson_saver(workload.json), target);
}

static void report_memory(Bench &bench, const Workload &workload, Target target)
{
    size_t peak = valkor_peak_memory(workload.vlk);
    bench.report({"memory", workload.name, "", ratio_of(peak, workload.vlk.size()), target},
                 megabytes(peak), "the file's size");
}

// Reports how many times as long as the second runner the first one takes.
static void compare_own(Bench &bench, const std::string &measure, const std::string &workload,
                        const Runner &runner, const Runner &baseline, double limit)
{
    std::vector<double> times = bench.race({runner, baseline});
    bench.report({measure, workload, "", times[0] / times[1], at_most(limit)},
                 format("%8.2f ms", times[0] * 1e3),
                 format("%s (%.2f ms)", baseline.name.c_str(), times[1] * 1e3));
}

void measure_parse(Bench &bench)
{
    for (const Workload &workload : bench.workloads)
        bench.compare("parse", workload.name, workload.vlk.size(), parsers(workload),
                      workload.converted ? Target{} : at_least(1.5));
    puts("(The peers convert every number while they parse. Valkor reads the digits of most then, "
         "given AVX2, and finishes the conversion when a number is read.)");
}

void measure_load(Bench &bench)
{
    bench.mean_targets[{"load", "simdjson"}] = at_least(1.3);
    for (const Workload &workload : bench.workloads)
        bench.compare("load", workload.name, workload.vlk.size(), loaders(workload),
                      at_least(workload.converted ? 1 : 1.25));
}

void measure_minified(Bench &bench)
{
    for (Workload workload : bench.workloads) {
        std::string json(workload.json.size(), '\0');
        json.resize(simdjson_minify(workload.json, json.data()));
        workload.json = Input(json);
        bench.compare("load, minified", workload.name, workload.vlk.size(), loaders(workload));
    }
}

void measure_unpacked(Bench &bench)
{
    for (Workload workload : bench.workloads) {
        if (!workload.converted)
            continue;
        Doc doc(valkor_read(workload.vlk), vlk_doc_free);
        vlk_buffer text = valkor_save(doc.get());
        workload.vlk = Input({text.data, text.size});
        vlk_buffer_free(&text);
        bench.compare("load, unpacked", workload.name, workload.vlk.size(), loaders(workload));
    }
}

void measure_vectors(Bench &bench)
{
    for (const Workload &workload : bench.workloads) {
        // In a real file, an array of strings may read as numbers too, which the peers would not
        // see.
        if (workload.converted)
            continue;
        std::vector<Runner> runners = loaders(workload);
        runners[0] =
            loader("Valkor", valkor_load_vectors, workload.vlk, simdjson_load(workload.json));
        bench.compare("load vectors", workload.name, workload.vlk.size(), {runners[0], runners[1]});
    }
}

// As in a program's first load, no parser is reused, and every page is new from the system.
void measure_cold(Bench &bench)
{
    for (const Workload &workload : bench.workloads) {
        std::vector<Runner> runners = loaders(workload);
        for (Runner &runner : runners) {
            runner.prepare = [] {
                simdjson_forget();
                malloc_trim(0);
            };
        }
        bench.compare("cold load", workload.name, workload.vlk.size(), runners);
    }
}

void measure_save(Bench &bench)
{
    for (const Workload &workload : bench.workloads)
        compare_saves(bench, workload, workload.converted ? Target{} : at_least(4));
}

// "build" sets one Value at a time; "build arrays" hands over each numeric array in one call.
void measure_build(Bench &bench)
{
    for (bool whole_arrays : {false, true}) {
        for (const Workload &workload : bench.workloads) {
            Data data = data_of(workload.json);
            const datum *list = data.list.data();
            compare_writers(
                bench, whole_arrays ? "build arrays" : "build", workload,
                [&] { return valkor_build_and_save(list, whole_arrays); },
                [&](const Inspect &inspect) { rapidjson_build_and_save(list, inspect); },
                whole_arrays || workload.converted ? Target{} : at_least(1.5));
        }
    }
}

void measure_memory(Bench &bench)
{
    for (const Workload &workload : bench.workloads)
        report_memory(bench, workload, workload.converted ? Target{} : at_most(3));
}

// The same number of lookups whatever the number of keys, each key as often as the others, in a
// shuffled order.
static Runner key_finder(size_t key_count, size_t lookups, bool edited)
{
    auto key = [](size_t index) { return format("Key%06zu", index); };
    std::string text = "{\n";
    for (size_t i = 0; i < key_count; i++)
        text += "  :" + key(i) + ": 1\n";
    std::shared_ptr<vlk_doc> doc(valkor_read(Input(text + "}\n")), vlk_doc_free);
    // After an edit, a PairArray has the same kind of index as one that a program built.
    if (edited && !vlk_set_int(vlk_at(vlk_root(doc.get()), 0), 2))
        give_up("Valkor", "an edit failed");

    test_random random = {1};
    std::vector<size_t> order;
    for (size_t i = 0; i < lookups; i++) {
        order.push_back(i % key_count);
        std::swap(order[i], order[random_below(&random, i + 1)]);
    }
    std::string keys;
    for (size_t index : order)
        keys += key(index) + '\0';
    return {format("%zu keys", key_count),
            [=] { valkor_look_up(doc.get(), keys.data(), keys.size() / lookups, lookups); }};
}

void measure_lookup(Bench &bench)
{
    const size_t many = 100000;
    for (bool edited : {false, true})
        compare_own(bench, edited ? "lookup, edited" : "lookup", "100000 keys",
                    key_finder(many, many, edited), key_finder(10, many, edited), 3);
}

static checksum load_all(Load load, const std::vector<Input> &files)
{
    checksum total{};
    for (const Input &file : files) {
        checksum seen = load(file);
        total = {total.count + seen.count, total.sum + seen.sum, total.length + seen.length};
    }
    return total;
}

void measure_small(Bench &bench)
{
    std::vector<Input> vlk, json;
    size_t bytes = 0;
    for (size_t i = 0; i < bench.scaled(10000); i++) {
        vlk.push_back(generate_small(Syntax::standard, i));
        json.push_back(generate_small(Syntax::json, i));
        bytes += vlk.back().size();
    }
    checksum expected = load_all(simdjson_load, json);
    auto runner = [&](const char *name, Load load, const std::vector<Input> &files) -> Runner {
        return {name, [=, &files] { require_equal(name, load_all(load, files), expected); }};
    };
    bench.compare("small files", format("%zu x %zu B", vlk.size(), bytes / vlk.size()), bytes,
                  {runner("Valkor", valkor_load, vlk), runner("simdjson", simdjson_load, json),
                   runner("RapidJSON", rapidjson_load, json), runner("cJSON", cjson_load, json)},
                  at_least(1));
}

void measure_varkor(Bench &bench)
{
    for (const Workload &workload : bench.workloads) {
        if (workload.varkor.size() == 0)
            continue;
        compare_own(bench, "Varkor parse", workload.name,
                    {"Varkor style", [&] { valkor_parse(workload.varkor); }},
                    {"standard", [&] { valkor_parse(workload.vlk); }}, 1.25);
        checksum expected = simdjson_load(workload.json);
        compare_own(bench, "Varkor load", workload.name,
                    loader("Varkor style", valkor_load_varkor, workload.varkor, expected),
                    loader("standard", valkor_load, workload.vlk, expected), 1.25);
    }
}

static void compare_sizes(Bench &bench, const std::string &name, vlk_text once, vlk_text tenfold)
{
    compare_own(bench, "10x load", name, {"10x", [&] { valkor_load(tenfold); }},
                {"1x", [&] { valkor_load(once); }}, 12);
    size_t peak = valkor_peak_memory(tenfold);
    bench.report({"10x memory", name, "", ratio_of(peak, valkor_peak_memory(once)), at_most(11)},
                 megabytes(peak), "1x",
                 format("  the text is %.2fx", ratio_of(tenfold.size, once.size)));
}

void measure_tenfold(Bench &bench)
{
    if (!bench.tenfold_folder.empty()) {
        for (const Workload &workload : bench.workloads)
            compare_sizes(bench, workload.name, workload.vlk,
                          read_input(bench.tenfold_folder + "/" + workload.name + ".vlk"));
        return;
    }
    for (const std::string &name : main_workloads)
        if (bench.wants_workload(name))
            compare_sizes(bench, name, generate(name, Syntax::standard, bench.scale),
                          generate(name, Syntax::standard, bench.scale * 10));
}

void measure_shapes(Bench &bench)
{
    for (const std::string &name : other_shapes) {
        if (!bench.wants_workload(name))
            continue;
        Workload workload{name, generate(name, Syntax::standard, bench.scale), Input(),
                          generate(name, Syntax::json, bench.scale)};
        std::vector<Runner> parse = parsers(workload), load = loaders(workload);
        bench.compare("parse", name, workload.vlk.size(), {parse[0], parse[1]});
        bench.compare("load", name, workload.vlk.size(), {load[0], load[1]});
        compare_saves(bench, workload, {});
        report_memory(bench, workload, {});
    }
}
