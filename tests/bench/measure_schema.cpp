// What a schema adds to vlk_check. It has ranges, ids and references, as a game's would.
#include "bench.hpp"

#include <valkor/schema.h>

static const char scene_schema[] = R"vlk({
  :Schema: 1
  :Root: {
    :Metadata: {:Name: "string" :CameraId: "ref(Entity)"}
    :Space: {:$keys: "id(Entity)" :$other: "Entity"}
  }
  :Types: {
    :Entity: {
      :Name: "string(1..64)"
      :Transform: {:Scale: "float(0..)[3]" :Rotation: "float(-1..1)[4]" :Translation: "float[3]"}
      :Mesh?: {:MeshId: "string" :MaterialId: "string" :Visible: "bool"}
      :PointLight?: {
        :Diffuse: {:Color: "float(0..1)[3]" :Intensity: "float(0..)"}
        :Linear: "float(0..1)"
        :Quadratic: "float(0..1)"
      }
      :Relationship?: {:Parent: "ref(Entity)" :Children: "ref(Entity)[]"}
    }
  }
})vlk";

static void check(vlk_text text)
{
    if (!vlk_check(text.data, text.size, nullptr, nullptr, nullptr))
        give_up("vlk_check", "the scene has an error");
}

static void check_with_schema(vlk_text text)
{
    vlk_doc *source = vlk_read(scene_schema, sizeof scene_schema - 1, nullptr, nullptr);
    vlk_schema *schema = vlk_schema_compile(source, nullptr, nullptr);
    vlk_doc *doc = nullptr;
    if (!vlk_check(text.data, text.size, nullptr, nullptr, &doc) ||
        !vlk_validate(vlk_root(doc), schema, nullptr, nullptr))
        give_up("vlk_validate", "the scene does not satisfy its schema");
    vlk_doc_free(doc);
    vlk_schema_free(schema);
    vlk_doc_free(source);
}

static void compare_checks(Bench &bench, const std::string &measure, vlk_text text)
{
    std::vector<double> seconds = bench.race(
        {{"with", [text] { check_with_schema(text); }}, {"without", [text] { check(text); }}});
    bench.report({measure, "scene", "", seconds[0] / seconds[1], {Target::at_most, 2}},
                 format("%8.2f ms", seconds[0] * 1e3),
                 format("without (%.2f ms)", seconds[1] * 1e3));
}

void measure_schema(Bench &bench)
{
    for (const Workload &workload : bench.workloads) {
        if (workload.name != "scene")
            continue;
        compare_checks(bench, "schema", workload.vlk);
        if (workload.varkor.size() > 0)
            compare_checks(bench, "Varkor schema", workload.varkor);
    }
}
