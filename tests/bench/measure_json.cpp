// Loading the JSON itself with vlk_read_json, against simdjson on the same bytes.
#include "bench.hpp"

void measure_json(Bench &bench)
{
    bench.mean_targets[{"load JSON", "simdjson"}] = {Target::at_least, 0.5};
    for (const Workload &workload : bench.workloads) {
        vlk_text json = workload.json;
        checksum expected = simdjson_load(json);
        bench.compare(
            "load JSON", workload.name, json.size,
            {{"Valkor", [=] { require_equal("Valkor", valkor_load_json(json), expected); }},
             {"simdjson", [=] { require_equal("simdjson", simdjson_load(json), expected); }}});
    }
}
