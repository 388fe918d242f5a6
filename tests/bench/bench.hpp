// The benchmark's frame. To add a measure, write a function that races and reports, declare it at
// the end of this file, and list it in main.cpp.
#ifndef VLK_BENCH_BENCH_HPP
#define VLK_BENCH_BENCH_HPP

#include "sides.h"

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

// ---- Inputs (workloads.cpp, inputs.cpp) ----

// Text with padding after it.
class Input
{
  public:
    explicit Input(std::string text = {}) : bytes(std::move(text.append(INPUT_PADDING, '\0')))
    {
    }
    size_t size() const
    {
        return bytes.size() - INPUT_PADDING;
    }
    operator vlk_text() const
    {
        return {bytes.data(), size()};
    }

  private:
    std::string bytes;
};

enum class Syntax {
    standard,
    varkor,
    json
};

// The same data three times. `varkor` may be empty.
struct Workload {
    std::string name;
    Input vlk, varkor, json;
    bool converted = false; // a real file: `vlk` is what `vlk convert --pack` made of `json`
};

extern const std::vector<std::string> main_workloads, other_shapes;

// One of the names above. A scale of 1 gives roughly 10 MB.
Input generate(const std::string &name, Syntax syntax, double scale);
// A scene of about 1 KB.
Input generate_small(Syntax syntax, uint64_t seed);
Input read_input(const std::string &path);
void write_input(const std::string &path, vlk_text text);
std::vector<std::filesystem::path> json_files_in(const std::string &folder);
Workload read_workload(const std::filesystem::path &json);
// It is removed at exit.
const std::string &scratch_folder();
// Gives up unless the command exits with 0.
void run_quietly(std::vector<std::string> command);

// ---- Racing and reporting (race.cpp, chart.cpp) ----

struct Runner {
    std::string name;
    std::function<void()> run;
    std::function<void()> prepare = {}; // before each run, outside the clock
};

struct Target {
    enum {
        none,
        at_least,
        at_most
    } kind = none;
    double ratio = 0;
};

struct Result {
    std::string measure, workload, peer;
    double ratio;
    Target target;
};

struct Bench {
    std::vector<std::string> only_workloads, only_peers; // empty for all
    std::vector<std::string> folders;
    std::string tenfold_folder;
    double scale = 1;
    int rounds = 11;
    std::vector<Workload> workloads;
    std::vector<Result> results;

    bool wants_workload(const std::string &name) const;
    size_t scaled(size_t count) const;

    // The runners take turns. Returns the best time of one run of each, in seconds. A runner
    // without `prepare` is repeated until its turn takes a millisecond.
    std::vector<double> race(const std::vector<Runner> &runners) const;
    // Races the first runner against the rest, and reports how many times as fast it is. The
    // target applies to the second runner; `bytes` is the size of the first one's text.
    void compare(const std::string &measure, const std::string &workload, size_t bytes,
                 std::vector<Runner> runners, Target target = {});
    // Prints one line: the figures, the ratio with its meaning, the target, and a remark.
    void report(const Result &result, const std::string &figures, const std::string &meaning,
                const std::string &remark = {});
    // Prints the geometric mean and the range of the results from `first` on, for each measure and
    // peer that has several for real files.
    void summarise(size_t first);
    // The target for the mean of a measure against a peer.
    std::map<std::pair<std::string, std::string>, Target> mean_targets;
};

std::string format(const char *pattern, ...) VLK_PRINTF(1, 2);
bool meets_target(const Result &result);
// Gives up unless the two are equal.
void require_equal(const std::string &who, checksum seen, checksum expected);
void draw_chart(const std::vector<Result> &results, const std::string &path);

// ---- Measures ----

void measure_parse(Bench &bench);
void measure_load(Bench &bench);
void measure_vectors(Bench &bench);
void measure_minified(Bench &bench);
void measure_unpacked(Bench &bench);
void measure_cold(Bench &bench);
void measure_save(Bench &bench);
void measure_build(Bench &bench);
void measure_memory(Bench &bench);
void measure_lookup(Bench &bench);
void measure_small(Bench &bench);
void measure_varkor(Bench &bench);
void measure_tenfold(Bench &bench);
void measure_shapes(Bench &bench);
void measure_json(Bench &bench);
void measure_schema(Bench &bench);
void measure_binary(Bench &bench);
void measure_bind(Bench &bench);
void measure_classes(Bench &bench);
void measure_compile(Bench &bench);
void measure_spawn(Bench &bench);
void measure_tools(Bench &bench);
void measure_project(Bench &bench);

#endif
