// The binary form: its size against MessagePack, its load against simdjson, text and msgpack-c, and
// writing it against writing text.
#include "bench.hpp"

#include <algorithm>
#include <cstdlib>

struct Encodings {
    Input vlkb, msgpack;
};

static Encodings encode(vlk_text text)
{
    vlk_doc *doc = valkor_read(text);
    vlk_write_options options = {};
    options.encoding = VLK_ENCODING_BINARY;
    vlk_buffer file = {};
    vlk_error error;
    if (!vlk_write(doc, &file, &options, &error))
        give_up("Valkor", error.message);
    vlk_text packed = msgpack_of_doc(doc);
    Encodings encodings = {Input({file.data, file.size}), Input({packed.data, packed.size})};
    free(const_cast<char *>(packed.data));
    vlk_buffer_free(&file);
    vlk_doc_free(doc);
    return encodings;
}

static void report_size(Bench &bench, const Workload &workload, const Encodings &encodings)
{
    double ours = static_cast<double>(encodings.vlkb.size());
    double theirs = static_cast<double>(encodings.msgpack.size());
    Target target =
        workload.name == "dialogue" || workload.converted ? Target{} : Target{Target::at_most, 1};
    bench.report({"vlkb size", workload.name, "MessagePack", ours / theirs, target},
                 format("%8.3g MB", ours / 1e6), format("MessagePack (%.3g MB)", theirs / 1e6));
}

// Each way to load is timed with both walks. Every ratio is between the faster walk of each side,
// and the line shows the other one too.
static void report_loads(Bench &bench, const Workload &workload, const Encodings &encodings)
{
    checksum expected = simdjson_load(workload.json);
    std::vector<Runner> runners;
    auto add = [&](const char *name, vlk_text file, bool in_place) {
        for (bool whole_arrays : {false, true})
            runners.push_back({name, [=] {
                                   require_equal(name, valkor_load_as(file, in_place, whole_arrays),
                                                 expected);
                               }});
    };
    add("vlkb copied", encodings.vlkb, false);
    add("vlkb in place", encodings.vlkb, true);
    add("text", workload.vlk, false);
    runners.push_back({"msgpack-c", [&] {
                           require_equal("msgpack-c", msgpack_load(encodings.msgpack), expected);
                       }});
    std::vector<double> times = bench.race(runners);
    double text = std::min(times[4], times[5]);
    double msgpack = times[6];
    for (size_t way = 0; way < 4; way += 2) {
        double ours = std::min(times[way], times[way + 1]);
        std::string figure = format("%8.2f ms", ours * 1e3);
        bench.report({runners[way].name, workload.name, "text", text / ours, {Target::at_least, 3}},
                     figure, format("text (%.2f ms)", text * 1e3),
                     format("  by Value %.2f ms, %.2fx; by array %.2f ms, %.2fx", times[way] * 1e3,
                            times[4] / times[way], times[way + 1] * 1e3,
                            times[5] / times[way + 1]));
        bench.report(
            {runners[way].name, workload.name, "msgpack-c", msgpack / ours, {Target::at_least, 1}},
            figure, format("msgpack-c (%.2f ms)", msgpack * 1e3),
            format("  by Value %.2fx", msgpack / times[way]));
    }
}

static void report_verified_load(Bench &bench, const Workload &workload, vlk_text file)
{
    checksum expected = simdjson_load(workload.json);
    bench.compare(
        "vlkb load", workload.name, file.size,
        {{"Valkor", [&] { require_equal("Valkor", valkor_load(file), expected); }},
         {"simdjson", [&] { require_equal("simdjson", simdjson_load(workload.json), expected); }}},
        {Target::at_least, 2});
}

static void report_write(Bench &bench, const Workload &workload)
{
    vlk_doc *doc = valkor_read(workload.vlk);
    auto writer = [doc](vlk_encoding encoding) {
        return [=] {
            vlk_write_options options = {};
            options.format = true;
            options.encoding = encoding;
            vlk_buffer out = {};
            vlk_error error;
            if (!vlk_write(doc, &out, &options, &error))
                give_up("Valkor", error.message);
            vlk_buffer_free(&out);
        };
    };
    std::vector<double> times =
        bench.race({{"vlkb", writer(VLK_ENCODING_BINARY)}, {"text", writer(VLK_ENCODING_TEXT)}});
    bench.report({"vlkb write", workload.name, "text", times[0] / times[1], {Target::at_most, 3}},
                 format("%8.4g ms", times[0] * 1e3),
                 format("text's time (%.4g ms)", times[1] * 1e3));
    vlk_doc_free(doc);
}

void measure_binary(Bench &bench)
{
    for (const Workload &workload : bench.workloads) {
        Encodings encodings = encode(workload.vlk);
        report_size(bench, workload, encodings);
        report_verified_load(bench, workload, encodings.vlkb);
        if (!workload.converted)
            report_loads(bench, workload, encodings);
        report_write(bench, workload);
    }
    puts("(A .vlkb load verifies the checksum, the structure and the UTF-8; msgpack-c checks only "
         "the structure, and copies nothing. \"By array\" reads each array of numbers in one "
         "call.)");
}
