// A project whose files refer to each other: checking it beside checking its syntax alone, and what
// a keystroke costs the language server. The files are in the page cache.
#include "bench.hpp"

static const char schema[] = R"vlk({
  :Schema: 1
  :Shared: ["Item"]
  :Root: {:Items: "Item[]"}
  :Types: {:Item: {:Id: "id(Item)" :Price: "int(0..)" :Parts: "ref(Item)[]"}}
})vlk";

// Four ids and twenty references, with little else to parse. `typed` is added to both.
static std::string items_file(size_t file, size_t files, const std::string &typed = {})
{
    std::string text = "{\n  :Items: [\n";
    for (size_t item = 4 * file; item < 4 * file + 4; item++) {
        text += format("    {\n      :Id: \"item_%zu\"\n      :Price: %zu\n      :Parts: [", item,
                       item % 97);
        for (size_t part = 0; part < 5; part++)
            text +=
                format("%s\"item_%zu\"", part ? ", " : "", (5 * item + part) * 7919 % (4 * files));
        text += "]\n    },\n";
    }
    if (!typed.empty())
        text += "    {:Id: \"new_" + typed + "\" :Price: 1 :Parts: [\"item_" + typed + "\"]},\n";
    return text + "  ]\n}\n";
}

// Only one of the two project files names the schema.
static std::string write_project(size_t files, bool has_schema)
{
    std::string folder = scratch_folder() + format("/project-%zu-%d", files, has_schema);
    if (!std::filesystem::create_directories(folder + "/data"))
        return folder;
    write_input(folder + "/.valkor",
                Input(has_schema ? "{:Schemas: {:data/: \"schema.vlk\"}}\n" : "{}\n"));
    write_input(folder + "/schema.vlk", Input(schema));
    for (size_t file = 0; file < files; file++) {
        const std::string below = folder + format("/data/%zu", file / 100);
        std::filesystem::create_directory(below);
        write_input(below + format("/%zu.vlk", file), Input(items_file(file, files)));
    }
    return folder;
}

static Runner checker(size_t files, bool has_schema)
{
    const std::string folder = write_project(files, has_schema);
    return {"vlkcheck", [folder] { run_quietly({TOOLS_DIR "/vlkcheck", folder}); }};
}

static std::string frame(const std::string &fields)
{
    return format("Content-Length: %zu\r\n\r\n{", fields.size() + 2) + fields + "}";
}

static std::string json_string(const std::string &text)
{
    std::string quoted = "\"";
    for (char byte : text)
        quoted += byte == '\n' ? "\\n" : byte == '"' ? "\\\"" : std::string(1, byte);
    return quoted + "\"";
}

// Each keystroke changes an id, leaves a reference dangling, and asks for completion there.
static Runner typist(size_t files, size_t keystrokes)
{
    const std::string folder = write_project(files, true);
    const std::string document = "\"params\": {\"textDocument\": {\"uri\": " +
                                 json_string("file://" + folder + "/data/0/0.vlk");
    std::string script = frame(R"("id": 0, "method": "initialize")") +
                         frame(R"("method": "textDocument/didOpen", )" + document +
                               ", \"text\": " + json_string(items_file(0, files)) + "}}");
    for (size_t i = 0; i < keystrokes; i++) {
        const std::string text = json_string(items_file(0, files, format("%zux", 100 + i % 100)));
        std::string change = R"("method": "textDocument/didChange", )" + document;
        change.append("}, \"contentChanges\": [{\"text\": ").append(text).append("}]}");
        script +=
            frame(change) + frame(R"("id": 1, "method": "textDocument/completion", )" + document +
                                  R"(}, "position": {"line": 22, "character": 47}})");
    }
    const std::string path = folder + format("-%zu.in", keystrokes);
    write_input(path, Input(script + frame(R"("id": 2, "method": "shutdown")") +
                            frame(R"("method": "exit")")));
    return {
        "vlk lsp", [path] {
            run_quietly({"sh", "-c", R"("$0" lsp < "$1")", std::string(TOOLS_DIR) + "/vlk", path});
        }};
}

void measure_project(Bench &bench)
{
    const size_t files = bench.scaled(5000), tenth = (files + 9) / 10,
                 keystrokes = bench.scaled(1000);
    const std::string name = format("%zu files", files);
    auto times =
        bench.race({checker(files, true), checker(files, false), checker(10 * files, true)});
    bench.report({"project", name, "syntax", times[0] / times[1], {Target::at_most, 2}},
                 format("%.1f ms, %.1f ms for syntax alone", times[0] * 1e3, times[1] * 1e3),
                 "the time");
    bench.report({"project, tenfold", name, "itself", times[2] / times[0], {Target::at_most, 15}},
                 format("%.1f ms for ten times the files", times[2] * 1e3), "the time");

    times = bench.race(
        {typist(files, keystrokes), typist(files, 0), typist(tenth, keystrokes), typist(tenth, 0)});
    const double large = (times[0] - times[1]) / static_cast<double>(keystrokes);
    const double small = (times[2] - times[3]) / static_cast<double>(keystrokes);
    bench.report({"keystroke", name, "a tenth", large / small, {Target::at_most, 1.5}},
                 format("%.0f us, %.0f us with a tenth of the files", large * 1e6, small * 1e6),
                 "the time", format("opening takes %.0f ms", times[1] * 1e3));
}
